//! The goals in which the kept tips stand for the rest.

use super::tips::{Tips, score, series};
use crate::ask::clock::Clock;
use crate::ask::goal::{Goal, Solved};
use crate::check::represent::{check_radius, check_size};
use crate::error::Error;
use crate::graph::pick;
use crate::named::Names;
use crate::named::words::{agree, count, grouped};
use crate::problem::represent::Service;
use crate::solve::budget::Budget;
use crate::solve::prune::Sum;
use crate::solve::represent::{self, Field};
use crate::write::{
    Cells, Chosen, Column, Figure, Format, Listing, Outcome, Pruned, Scene, Score, Series, Story,
    Table,
};
use std::cmp::Reverse;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Aim {
    Radius(f64),
    Farthest(usize),
    Typical(usize),
}

pub struct Represent {
    pub tips: Tips,
    pub service: Service,
    pub aim: Aim,
    pub clock: Clock,
}

impl Represent {
    fn field(&self) -> Field<'_> {
        Field {
            tree: &self.tips.hierarchy.tree,
            options: &self.tips.options,
            service: &self.service,
        }
    }

    /// The `plan` in the order of how many tips each stands for.
    fn outcome(&self, score: Score, mut plan: Vec<u32>) -> Outcome {
        let nearest = self.tips.nearest(&plan);
        let mut served = vec![0u32; nearest.tips.len()];
        let mut farthest = vec![0.0f64; nearest.tips.len()];
        for &tip in &self.service.clients {
            let kept = nearest.tips[tip as usize] as usize;
            served[kept] += 1;
            farthest[kept] = farthest[kept].max(nearest.distances[tip as usize]);
        }
        plan.sort_unstable_by_key(|&tip| (Reverse(served[tip as usize]), tip));
        let served = Cells::Counts(pick(&served, &plan));
        let farthest = Cells::Lengths(pick(&farthest, &plan));
        let mut outcome = Outcome::new(score, "tip", plan);
        outcome
            .columns
            .push(Column::new("represents", "stands for", served));
        outcome
            .columns
            .push(Column::new("farthest", "within", farthest));
        outcome
    }

    /// The curve up to so many `tips`.
    fn series(&self, tips: usize, budget: &mut Budget) -> Result<Series, Error> {
        let field = self.field();
        Ok(match self.aim {
            Aim::Typical(_) => series(
                "sum of distances",
                represent::typical_curve(field, tips, budget)?,
            ),
            _ => series(
                "greatest distance",
                represent::farthest_curve(field, tips, budget)?,
            ),
        })
    }
}

impl Goal for Represent {
    fn names(&self) -> &Names {
        &self.tips.hierarchy.names
    }

    fn measure(&self) -> &'static str {
        match self.aim {
            Aim::Radius(_) => "number of tips",
            Aim::Farthest(_) => "greatest distance",
            Aim::Typical(_) => "sum of distances",
        }
    }

    fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        let field = self.field();
        let (score, plan) = self.clock.search(|budget| {
            let choice = match self.aim {
                Aim::Radius(radius) => {
                    let plan = represent::within(field, radius)?;
                    return Ok((Score::optimum(plan.len()), plan));
                }
                Aim::Farthest(tips) => represent::farthest(field, tips, budget)?,
                Aim::Typical(tips) => represent::typical(field, tips, budget)?,
            };
            Ok::<_, Error>((score(choice.estimate), choice.plan))
        })?;
        Ok(Solved::new(score, move || self.outcome(score, plan)))
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        let Field {
            tree,
            options,
            service,
        } = self.field();
        let distances = |tips| check_size(tree, options, service, tips, plan);
        Ok(match self.aim {
            Aim::Radius(radius) => check_radius(tree, options, service, radius, plan)?.into(),
            Aim::Farthest(tips) => Figure::Real(distances(tips)?.into_iter().fold(0.0, f64::max)),
            Aim::Typical(tips) => Figure::Real(Sum::of(distances(tips)?)),
        })
    }

    fn curve(&self) -> Result<Series, Error> {
        let tips = match self.aim {
            Aim::Radius(radius) => represent::within(self.field(), radius)?.len(),
            Aim::Farthest(tips) | Aim::Typical(tips) => tips,
        };
        self.clock.search(|budget| self.series(tips, budget))
    }

    fn curve_around(&self, outcome: &Outcome) -> Result<Series, Error> {
        let tips = outcome.plan.len();
        let value = match self.aim {
            Aim::Radius(_) => Figure::Real(self.tips.distances(&outcome.plan).greatest),
            _ => outcome.score.value,
        };
        Ok(Series {
            chosen: Some(Chosen::at(tips, value)),
            ..self.series(20.max(2 * tips), &mut self.clock.budget_for_report())?
        })
    }

    fn story(&self, outcome: &Outcome) -> Story {
        let size = outcome.plan.len();
        let shown = |length: f64| grouped(Figure::Real(length).brief());
        let value = outcome.score.value.to_f64();
        let some = self.tips.some_of_all(size);
        let within = |radius| {
            format!(
                "{some} {} every tip within {} of a kept one.",
                agree(size, "puts", "put"),
                shown(radius)
            )
        };
        let (headline, goal) = match self.aim {
            Aim::Radius(radius) => (within(radius), "the fewest tips for this radius".into()),
            Aim::Farthest(_) => (
                within(value),
                format!("the least radius for {}", count(size, "tip")),
            ),
            Aim::Typical(_) => (
                format!(
                    "{some} {} for the rest at a mean distance of {}, which is {} in all.",
                    agree(size, "stands", "stand"),
                    shown(value / self.service.clients.len().max(1) as f64),
                    shown(value)
                ),
                format!("the least sum of distances to {}", count(size, "kept tip")),
            ),
        };
        let mut story = self.tips.story(headline, goal, &outcome.plan);
        let candidates = self.service.candidates.len();
        if candidates < self.service.clients.len() {
            story.facts.push(("Candidates", count(candidates, "tip")));
        }
        story
    }

    fn others(&self, outcome: &Outcome, most: usize) -> Listing {
        self.tips.dropped(&outcome.plan, most)
    }

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a> {
        self.tips.scene(&outcome.plan, "branch kept")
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
}
