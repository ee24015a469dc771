//! A vote as a goal.

use super::likelihood::Chance;
use super::vote::NamedVote;
use super::{curve, story, table, words};
use crate::ask::goal::{Goal, Solved};
use crate::check::quorum::check;
use crate::error::Error;
use crate::named::words::{agree, count, grouped};
use crate::named::{Amounts, Names};
use crate::write::{Cells, Column, Figure, Listing, Outcome, Scene, Series, Story, Table};
use std::sync::Arc;

/// Two surprisals that differ by less than this share are the same but for rounding.
const SAME_SURPRISAL: f64 = 1e-14;

impl Goal for NamedVote {
    fn names(&self) -> &Names {
        &self.hierarchy.names
    }

    fn measure(&self) -> &'static str {
        if self.is_likeliest {
            "probability"
        } else {
            "cost"
        }
    }

    fn is_maximised(&self) -> bool {
        self.is_likeliest
    }

    fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        let found = self
            .clock
            .search(|budget| self.search(&self.options, budget))?;
        let score = self.score(&found, &self.options);
        Ok(Solved::new(score, move || {
            let noun = words::of(self.hierarchy.subject).leaf;
            let mut outcome = Outcome::new(score, noun, self.plan(&found, &self.options));
            if self.is_likeliest {
                outcome.columns = self.chances_of(&outcome.plan);
            } else if self.options.costs.is_some() || !self.named[0].is_empty() {
                // Where every leaf of the plan costs 1, a column would say nothing.
                outcome.columns.push(self.costs_of(&outcome.plan));
            }
            outcome
        }))
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        let cost = check(&self.hierarchy.tree, &self.options, plan)?;
        Ok(if self.is_likeliest {
            Figure::Real(self.probability(plan))
        } else {
            self.cost(cost)
        })
    }

    fn fine_gap(&self, plan: &[u32], optimum: Solved) -> Option<f64> {
        if !self.is_likeliest {
            return None;
        }
        let ours = self.surprisal(&(optimum.outcome)().plan);
        let theirs = self.surprisal(plan);
        let excess = theirs - ours;
        if excess.abs() <= SAME_SURPRISAL * ours {
            return Some(0.0);
        }
        let gap = -(-excess).exp_m1() * optimum.score.value.to_f64();
        // A gap between probabilities that are too small for a float is a gap all the same.
        let size = gap.abs().max(f64::MIN_POSITIVE);
        Some(Figure::Real(size).brief().to_f64().copysign(excess))
    }

    fn curve(&self) -> Result<Series, Error> {
        curve::whole(self)
    }

    fn curve_around(&self, outcome: &Outcome) -> Result<Series, Error> {
        curve::around(self, outcome)
    }

    fn story(&self, outcome: &Outcome) -> Story {
        story::story(self, outcome)
    }

    fn others(&self, outcome: &Outcome, most: usize) -> Listing {
        story::others(self, &outcome.plan, most)
    }

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a> {
        story::scene(self, outcome)
    }

    fn table<'a>(&'a self, outcome: &'a Outcome) -> Table<'a> {
        table::table(self, &outcome.plan)
    }

    fn describe(&self, error: &Error) -> String {
        let certainty = u8::from(self.options.block);
        if let Error::Forbidden { node, .. } = *error
            && self.is_impossible(node)
        {
            let name = self.names().display(node);
            return format!("{name} has a probability of {certainty}, so it is in no plan");
        }
        let message = error.describe(&|node| self.names().display(node), &|units| {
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
                count(excluded, "leaf")
            ));
        }
        if impossible > 0 {
            let leaves = count(impossible, "leaf");
            let have = agree(impossible, "has", "have");
            causes.push(format!(
                "{leaves} under it {have} a probability of {certainty}"
            ));
        }
        if causes.is_empty() {
            causes.push("its children can give no more".into());
        }
        let outcome = if self.options.block {
            "be stopped"
        } else {
            "fire"
        };
        format!(
            "{message}, so it cannot {outcome}: {}",
            causes.join(", and ")
        )
    }
}

impl NamedVote {
    /// The last of these columns has the factors of the plan's probability.
    fn chances_of(&self, plan: &[u32]) -> Vec<Column> {
        let cells = |figure: fn(Chance) -> f64| {
            Cells::Lengths(plan.iter().map(|&leaf| figure(self.chance(leaf))).collect())
        };
        let own = cells(|chance| chance.probability);
        let mut columns = vec![Column::new("probability", "probability", own)];
        if self.options.block {
            columns.push(Column::new("complement", "1 - p", cells(Chance::factor)));
        }
        columns
    }

    fn costs_of(&self, plan: &[u32]) -> Column {
        let cost = |leaf: &u32| match self.options.given.binary_search(leaf) {
            Ok(_) => 0,
            Err(_) => self.options.cost_of(*leaf as usize),
        };
        let costs = Amounts {
            units: Arc::new(plan.iter().map(cost).collect()),
            scale: self.cost_scale(),
        };
        Column::new("cost", "cost", Cells::Amounts(costs))
    }
}
