//! A vote as a goal.

use super::vote::NamedVote;
use super::{curve, story, table, words};
use crate::ask::goal::{Goal, Solved};
use crate::check::quorum::check;
use crate::error::Error;
use crate::named::words::{agree, count, grouped};
use crate::named::{Amounts, Names};
use crate::write::{Cells, Column, Figure, Listing, Outcome, Scene, Series, Story, Table};
use std::sync::Arc;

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

    fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        let found = self
            .clock
            .search(|budget| self.search(&self.options, budget))?;
        let score = self.score(&found, &self.options);
        Ok(Solved::new(score, move || {
            let noun = words::of(self.hierarchy.subject).leaf;
            let mut outcome = Outcome::new(score, noun, self.plan(&found, &self.options));
            if self.is_likeliest {
                let each = outcome.plan.iter().map(|&leaf| self.probability_of(leaf));
                let cells = Cells::Lengths(each.collect());
                outcome
                    .columns
                    .push(Column::new("probability", "probability", cells));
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
        let message = error.describe(&|node| self.names().display(node), &|units| {
            grouped(self.weight(units))
        });
        let Error::Unattainable { node, .. } = *error else {
            return message;
        };
        // A root alone is its own team.
        let is_in_team = |leaf: &&u32| self.hierarchy.tree.parent(**leaf).unwrap_or(0) == node;
        let cause = match self.options.excluded.iter().filter(is_in_team).count() {
            0 => "its children can give no more".into(),
            excluded => format!(
                "{} under it {} excluded",
                count(excluded, "leaf"),
                agree(excluded, "is", "are")
            ),
        };
        let outcome = if self.options.block {
            "be stopped"
        } else {
            "fire"
        };
        format!("{message}, so it cannot {outcome}: {cause}")
    }
}

impl NamedVote {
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
