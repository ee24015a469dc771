//! What the children of each node weigh together, and thresholds such as `2 of 3` that contradict
//! it.

use super::hierarchy::Hierarchy;
use super::words::{count, grouped};
use crate::problem::decimal::Decimal;
use crate::problem::written::WrittenThreshold;

impl Hierarchy {
    /// By node: what its children weigh together, in the units of the weights.
    pub fn team_weights(&self) -> Vec<u128> {
        let mut totals = vec![0u128; self.tree.node_count()];
        for (node, parent) in self.tree.branches() {
            let weight = self.weight_of(node as u32);
            totals[parent] = totals[parent].saturating_add(weight);
        }
        totals
    }

    /// The first node whose threshold is like `2 of 3` while its team is not of 3, and why that
    /// is refused.
    pub fn first_misfit(
        &self,
        thresholds: impl Iterator<Item = (u32, WrittenThreshold)>,
    ) -> Option<(u32, String)> {
        let mut teams = None;
        for (node, written) in thresholds {
            let WrittenThreshold::Count {
                weight: needed,
                out_of: Some(stated),
                ..
            } = written
            else {
                continue;
            };
            let teams = teams.get_or_insert_with(|| self.team_weights());
            let total = self.weight(teams[node as usize]);
            let stated = Decimal::whole(stated.into());
            if total == stated {
                continue;
            }
            let name = self.names.display(node);
            let team = match self.weights {
                Some(_) => format!("the children of {name} weigh {}", grouped(total)),
                None => format!("{name} has {}", count(total.units as usize, "child")),
            };
            let why = format!(
                "{needed} of {stated} does not fit, since {team}; write {needed} for a count, or \
                 {needed}/{stated} for a share"
            );
            return Some((node, why));
        }
        None
    }
}
