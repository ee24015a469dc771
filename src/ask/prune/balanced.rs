//! The goal of spanning the greatest length with so many tips from each group.

use super::span::{self, ranked};
use super::tips::{Tips, score, series};
use crate::ask::clock::Clock;
use crate::ask::goal::{Goal, Solved};
use crate::check::represent::check_groups;
use crate::error::Error;
use crate::named::Names;
use crate::named::words::{count, grouped, quote};
use crate::problem::represent::Limits;
use crate::solve::balance::{Balance, rank_among};
use crate::solve::budget::Budget;
use crate::solve::prune::rank_first;
use crate::write::{Chosen, Figure, Format, Listing, Outcome, Pruned, Scene, Series, Story, Table};
use std::sync::Arc;

pub struct Balanced {
    pub tips: Tips,
    pub limits: Limits,
    pub allowed: Vec<u32>,
    pub size: usize,
    pub clock: Clock,
}

impl Balanced {
    fn balance(&self) -> Balance<'_> {
        Balance {
            tree: &self.tips.hierarchy.tree,
            options: &self.tips.options,
            limits: &self.limits,
            allowed: &self.allowed,
        }
    }

    fn series(&self, tips: usize, budget: &mut Budget) -> Result<Series, Error> {
        let most = tips.min(self.limits.most.iter().sum());
        Ok(series(
            "length spanned",
            self.balance().curve(most, budget)?,
        ))
    }
}

impl Goal for Balanced {
    fn names(&self) -> &Names {
        &self.tips.hierarchy.names
    }

    fn measure(&self) -> &'static str {
        "length"
    }

    fn is_maximised(&self) -> bool {
        true
    }

    fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        let balance = self.balance();
        let choice = self
            .clock
            .search(|budget| balance.solve(self.size, budget))?;
        let score = score(choice.estimate);
        let ranking = rank_among(balance.tree, balance.options, &choice.plan)?;
        let outcome = ranked(score, &ranking, self.size)?;
        Ok(Solved::new(score, || outcome))
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        let Balance { tree, options, .. } = self.balance();
        check_groups(tree, options, &self.limits, self.size, plan).map(Figure::Real)
    }

    fn curve(&self) -> Result<Series, Error> {
        self.clock.search(|budget| self.series(self.size, budget))
    }

    fn curve_around(&self, outcome: &Outcome) -> Result<Series, Error> {
        Ok(Series {
            chosen: Some(Chosen::at(self.size, outcome.score.value)),
            ..self.series(20.max(2 * self.size), &mut self.clock.budget_for_report())?
        })
    }

    fn story(&self, outcome: &Outcome) -> Story {
        let Balance { tree, options, .. } = self.balance();
        let whole = rank_first(tree, options, 1).and_then(|all| all.value(usize::MAX));
        let lengths = [outcome.score.value.to_f64(), whole.unwrap_or_default()];
        let goal = format!(
            "the greatest length that {} can span within the groups' limits",
            count(self.size, "tip")
        );
        span::story(&self.tips, goal, lengths, &outcome.plan)
    }

    fn others(&self, outcome: &Outcome, most: usize) -> Listing {
        self.tips.dropped(&outcome.plan, most)
    }

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a> {
        self.tips.scene(&outcome.plan, "length spanned")
    }

    fn table<'a>(&'a self, outcome: &'a Outcome) -> Table<'a> {
        self.tips.table(&outcome.plan)
    }

    fn loss_in(&self, format: Format) -> Option<&'static str> {
        self.tips.loss_in(format)
    }

    fn pruned(&self, outcome: &Outcome) -> Option<Pruned<'_>> {
        self.tips.pruned(&outcome.plan)
    }

    fn describe(&self, error: &Error) -> String {
        match (error, &self.tips.groups) {
            (&Error::GroupSize { group, size, limit }, Some(groups)) => format!(
                "it has {} of the group {}, whose {} is {}",
                count(size, "tip"),
                quote(&groups.names[group as usize]),
                if size < limit { "minimum" } else { "maximum" },
                grouped(limit)
            ),
            _ => self.tips.describe(error),
        }
    }
}
