//! How a removal of nodes is told and drawn.

use super::description::Description;
use super::tree;
use crate::ask::prune::Removal;
use crate::graph::nodes_where;
use crate::named::Score;
use crate::named::words::{count, grouped};
use crate::problem::prune::Options;
use crate::write::{Listing, Outcome, Pruned, Scene, Summary, Table, Terms, TreeScene};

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

    fn others(&self, most: usize) -> Listing {
        let left = self.left();
        let nodes = nodes_where(left.len(), |node| left[node]);
        let title = format!("Not removed: {}", count(nodes.len(), "node"));
        let rows = nodes
            .iter()
            .map(|&node| vec![self.removal.hierarchy.names.display(node)]);
        Listing::of_first(most, title, vec!["node"], rows)
    }

    fn scene(&self) -> Scene<'a> {
        Scene::Tree(TreeScene {
            tree: &self.removal.hierarchy.tree,
            lengths: self.removal.hierarchy.lengths(),
            groups: None,
            sharing: None,
            plan: self.plan,
            is_on: self.left(),
            note: Box::new(|_| String::new()),
            terms: Terms {
                unit: "node",
                on: "kept",
                off: "removed",
                is_cut: true,
                inner: None,
                branch: "branch kept",
            },
        })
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
