//! What each family of goals says of a plan.

use crate::named::{Names, Points};
use crate::write::picture::Scene;
use crate::write::{Listing, Outcome, Pruned, Sheet, Summary, Table};

pub trait Description<'a> {
    /// The plan, with the figures of each entry.
    fn outcome(&self) -> Outcome<'a>;

    /// The same as a table.
    fn plan_table(&self, names: &'a Names) -> Table<'a> {
        self.outcome().into_table(names)
    }

    fn summary(&self) -> Summary;

    /// The plan, and then any other long lists, each with at `most` so many rows. A whole
    /// summary asks for `usize::MAX`.
    fn lists(&self, names: &Names, most: usize) -> Vec<Listing> {
        vec![self.outcome().listing(names, most)]
    }

    fn scene(&self) -> Scene<'a>;

    /// A row for every tip, page or node, for programs.
    fn table(&self) -> Table<'a>;

    /// The same for people, with room for so many rows at `most`. Its first view is the plan.
    fn sheet(&self, most: usize) -> Sheet;

    /// What a report says under its headline, for a reader who did not ask the question. It may
    /// have the `points` of a curve.
    fn remarks(&self, _points: Option<&Points>) -> Vec<String> {
        Vec::new()
    }

    /// What the plan leaves of the tree, if it is a plan to prune one and leaves anything.
    fn pruned(&self) -> Option<Pruned<'a>> {
        None
    }
}
