//! What each family of goals says of a plan.

use crate::named::Names;
use crate::write::{Listing, Outcome, Pruned, Scene, Summary, Table};

pub trait Description<'a> {
    /// The plan, with the figures of each entry.
    fn outcome(&self) -> Outcome<'a>;

    /// The same as a table.
    fn plan_table(&self, names: &'a Names) -> Table<'a> {
        self.outcome().into_table(names)
    }

    fn summary(&self) -> Summary;

    /// The plan, and then any other long lists, each with at `most` so many rows.
    fn lists(&self, names: &Names, most: usize) -> Vec<Listing> {
        vec![self.outcome().listing(names, most)]
    }

    /// What those lists leave out, so that a search of a report can say what became of any name.
    fn others(&self, most: usize) -> Listing;

    fn scene(&self) -> Scene<'a>;

    /// A row for every tip, page or node.
    fn table(&self) -> Table<'a>;

    /// What the plan leaves of the tree, if it is a plan to prune one and leaves anything.
    fn pruned(&self) -> Option<Pruned<'a>> {
        None
    }
}
