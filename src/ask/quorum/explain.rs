//! Why a vote has no plan, or why a plan fails, in its own names and units.

use super::vote::Vote;
use super::words;
use crate::error::Error;
use crate::named::words::{agree, count, grouped};

impl Vote {
    pub fn explain(&self, error: &Error) -> String {
        let certainty = u8::from(self.options.block);
        if let Error::Forbidden { node, .. } = *error
            && self.is_impossible(node)
        {
            let name = self.hierarchy.names.display(node);
            return format!("{name} has a probability of {certainty}, so it is in no plan");
        }
        let words = words::of(&self.hierarchy);
        if let Error::WrongOutcome {
            agreeing,
            total,
            blocking,
        } = *error
        {
            let top = self.hierarchy.names.display(0);
            let outcome = match blocking {
                true => format!("still {}", words.inner_does[0]),
                false => format!("does not {}", words.inner_can[0]),
            };
            let [agreeing, total] = [agreeing, total].map(|units| grouped(self.weight(units)));
            return format!("the top, {top}, {outcome}: it gets {agreeing} of {total}");
        }
        let message = error.describe(&|node| self.hierarchy.names.display(node), &|units| {
            grouped(self.weight(units))
        });
        let Error::Unattainable { node, .. } = *error else {
            return message;
        };
        // A root alone is its own team.
        let is_in_team = |leaf: &&u32| self.hierarchy.tree.parent(**leaf).unwrap_or(0) == node;
        let absent = self.options.excluded.iter().filter(is_in_team);
        let impossible = absent
            .clone()
            .filter(|&&leaf| self.is_impossible(leaf))
            .count();
        let excluded = absent.count() - impossible;
        let mut causes = Vec::new();
        if excluded > 0 {
            let are = agree(excluded, "is", "are");
            causes.push(format!(
                "{} under it {are} excluded",
                count(excluded, words.leaf)
            ));
        }
        if impossible > 0 {
            let leaves = count(impossible, words.leaf);
            let have = agree(impossible, "has", "have");
            causes.push(format!(
                "{leaves} under it {have} a probability of {certainty}"
            ));
        }
        if causes.is_empty() {
            causes.push(format!("its {} can give no more", words.members));
        }
        let outcome = words.inner_can[usize::from(self.options.block)];
        format!(
            "{message}, so it cannot {outcome}: {}",
            causes.join(", and ")
        )
    }
}
