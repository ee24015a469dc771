//! How a removal of nodes is told and drawn.

use super::description::Description;
use super::tree;
use crate::ask::prune::Removal;
use crate::named::words::{count, grouped};
use crate::named::{Hierarchy, Score};
use crate::problem::prune::Options;
use crate::write::picture::{Look, Scene, Shape, Symbol, Tone};
use crate::write::{Outcome, Pruned, Sheet, Summary, Table};

pub struct RemovalPlan<'a> {
    pub removal: &'a Removal,
    pub plan: &'a [u32],
    pub score: Score,
}

impl RemovalPlan<'_> {
    /// Whether each node is left once the plan is carried out.
    fn left(&self) -> Vec<bool> {
        let mut left = vec![true; self.removal.hierarchy.tree.node_count()];
        for &node in self.plan {
            left[node as usize] = false;
        }
        left
    }
}

impl<'a> Description<'a> for RemovalPlan<'a> {
    fn outcome(&self) -> Outcome<'a> {
        Outcome::new(self.score, "node", self.plan, Vec::new())
    }

    fn summary(&self) -> Summary {
        let headline = format!(
            "Removing {} takes the leaves from {} to {}.",
            count(self.plan.len(), "node"),
            grouped(self.removal.hierarchy.leaf_count()),
            grouped(self.score.value)
        );
        Summary {
            lead: Vec::new(),
            headline,
            facts: tree::facts(&self.removal.hierarchy, ["node", "leaf"]),
            listings: Vec::new(),
        }
    }

    fn scene(&self) -> Scene<'a> {
        let left = self.left();
        let look = move |node: u32| {
            let (shape, tone) = match left[node as usize] {
                true => (Shape::Dot, Tone::On),
                false => (Shape::Cross, Tone::Bad),
            };
            let branch = (node > 0).then_some(tone);
            Look {
                branch,
                shape,
                tone,
            }
        };
        Scene {
            legend: vec![
                (Symbol::Mark(Shape::Cross), Tone::Bad, "removed".into()),
                (Symbol::Mark(Shape::Dot), Tone::On, "stays".into()),
            ],
            ..tree::scene(&self.removal.hierarchy, self.plan.to_vec(), look)
        }
    }

    fn sheet(&self, most: usize) -> Sheet {
        let Hierarchy { tree, names, .. } = &*self.removal.hierarchy;
        let left = self.left();
        let mut is_leaf = left.clone();
        for (node, parent) in tree.branches() {
            is_leaf[parent] &= !left[node];
        }
        let mut sheet = Sheet::new("Every node", self.plan, 0..left.len() as u32, most);
        sheet.names("node", names);
        sheet.texts("under", |node| {
            let parent = tree.parent(node);
            parent.map_or(String::new(), |parent| names.display(parent))
        });
        sheet.texts("with this plan", |node| match node as usize {
            node if is_leaf[node] => "stays, as a leaf",
            node if left[node] => "stays",
            _ => "removed",
        });
        sheet.view("the plan", |node| !left[node as usize]);
        sheet.view("the leaves left", |node| is_leaf[node as usize]);
        sheet
    }

    fn table(&self) -> Table<'a> {
        let hierarchy = &self.removal.hierarchy;
        let left = self.left();
        let mut staying = hierarchy.tree.leaves();
        staying.retain(|&tip| left[tip as usize]);
        let mut options = Options::new();
        options.lengths = hierarchy.lengths.clone();
        tree::table_of_tips(hierarchy, &options, None, &staying)
    }

    fn pruned(&self) -> Option<Pruned<'a>> {
        Some(tree::pruned(&self.removal.hierarchy, self.left()))
    }
}
