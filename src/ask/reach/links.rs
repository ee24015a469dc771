//! The goal of bringing every page within reach by the fewest links.

use super::{story, table};
use crate::ask::clock::Clock;
use crate::ask::goal::{Goal, Solved};
use crate::check::reach::check;
use crate::error::Error;
use crate::named::{Names, Site};
use crate::problem::reach::Options;
use crate::solve::reach::curve::{Best, trace};
use crate::solve::reach::{duties, solve};
use crate::write::{
    Cells, Chosen, Column, Figure, Outcome, Point, Scene, Score, Series, Story, Table,
};
use std::sync::Arc;

/// A curve ends at the number of pages, past which nothing changes, but not before this many
/// clicks.
const CURVE_CLICKS: usize = 1000;

pub struct FewestLinks {
    site: Arc<Site>,
    options: Options,
    clock: Clock,
}

impl FewestLinks {
    pub fn new(site: Arc<Site>, options: Options) -> Self {
        Self {
            site,
            clock: Clock::new(options.time_limit),
            options,
        }
    }

    /// The `plan` in the order of what each link brings in.
    fn outcome(&self, score: Score, plan: &[u32]) -> Outcome {
        let (duties, _) = duties::assign(&self.site.links, &self.options, plan);
        let mut outcome = Outcome::new(
            score,
            "page",
            duties.iter().map(|duty| duty.target).collect(),
        );
        let pages = duties.iter().map(|duty| duty.pages).collect();
        outcome
            .columns
            .push(Column::new("pages", "brings in", Cells::Counts(pages)));
        if !self.options.entry_points {
            let depths = Cells::Counts(duties.iter().map(|duty| duty.source_depth).collect());
            outcome.columns.push(Column::new(
                "source_depth",
                "link from depth at most",
                depths,
            ));
        }
        outcome
    }

    fn series(
        &self,
        options: &Options,
        limits: &[u32],
        known: Option<Best>,
    ) -> Result<Series, Error> {
        let mut points = Vec::new();
        for (best, &clicks) in trace(&self.site.links, options, limits, known)?
            .iter()
            .zip(limits)
        {
            let score = Score {
                value: best.value.into(),
                bound: best.bound.into(),
            };
            points.push(Point {
                at: clicks as usize,
                score: Some(score),
            });
        }
        Ok(Series::of_points(
            "clicks",
            ["clicks allowed", "links to add"],
            points,
        ))
    }
}

/// The limits that a report solves for: those beside the chosen `clicks`, and a few from 1 to half
/// as many again.
fn limits_around(clicks: u32) -> Vec<u32> {
    let mut limits = vec![1];
    limits.extend(clicks.saturating_sub(2)..=clicks.saturating_add(2));
    limits.extend((1..=6).map(|quarters| (clicks / 4).saturating_mul(quarters)));
    limits.retain(|&limit| limit > 0);
    limits.sort_unstable();
    limits.dedup();
    limits
}

impl Goal for FewestLinks {
    fn names(&self) -> &Names {
        &self.site.names
    }

    fn measure(&self) -> &'static str {
        if self.options.entry_points {
            "number of entry points"
        } else {
            "number of links"
        }
    }

    fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        let solution = self
            .clock
            .search(|_| solve(&self.site.links, &self.options))?;
        let score = Score {
            value: solution.value().into(),
            bound: solution.bound().into(),
        };
        Ok(Solved::new(score, move || {
            let plan = solution.plan();
            // Its arrays are as large as those that the duties need next.
            drop(solution);
            self.outcome(score, &plan)
        }))
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        check(&self.site.links, &self.options, plan).map(Figure::from)
    }

    fn curve(&self) -> Result<Series, Error> {
        let last = self
            .options
            .clicks
            .min(self.site.links.page_count().max(CURVE_CLICKS) as u32);
        self.series(&self.options, &Vec::from_iter(1..=last), None)
    }

    fn curve_around(&self, outcome: &Outcome) -> Result<Series, Error> {
        let clicks = self.options.clicks;
        let options = self
            .options
            .clone()
            .time_limit(self.clock.time_for_report());
        let known = Best {
            value: outcome.plan.len(),
            bound: outcome.score.bound.to_f64() as usize,
        };
        let series = self.series(&options, &limits_around(clicks), Some(known))?;
        Ok(Series {
            chosen: Some(Chosen::at(clicks as usize, outcome.score.value)),
            ..series
        })
    }

    fn story(&self, outcome: &Outcome) -> Story {
        story::story(&self.site, &self.options, &outcome.plan)
    }

    fn table<'a>(&'a self, outcome: &'a Outcome) -> Table<'a> {
        table::table(&self.site, &self.options, &outcome.plan)
    }

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a> {
        story::scene(&self.site, &self.options, &outcome.plan)
    }
}
