//! The best value for each number of tips.

use super::rules::GroupRules;
use super::{Aim, Tips};
use crate::ask::solved::{Details, Found, Traced};
use crate::error::Error;
use crate::machine::control::is_cancelled;
use crate::named::{Chosen, Figure, Points, Score};
use crate::problem::estimate::Estimate;
use crate::problem::groups::GroupLimits;
use crate::problem::prune::Options;
use crate::solve::balance::balanced_curve;
use crate::solve::prune::rank_first;
use crate::solve::represent::{self, coverage_curve, farthest_curve, typical_curve};
use std::time::{Duration, Instant};

/// From 1 tip on; `None` where no plan exists.
type Estimates = Vec<Option<Estimate<f64>>>;

impl Tips {
    pub fn curve(&self) -> Result<Points, Error> {
        let tree = &self.hierarchy.tree;
        let mut options = self.options.clone();
        let started = Instant::now();
        let last = match self.aim {
            Aim::Length(tips) if self.limits.is_some() => tips,
            Aim::Length(_) | Aim::Retain(_) => usize::MAX,
            Aim::Coverage(_, tips) | Aim::Farthest(tips) | Aim::Typical(tips) => tips,
            Aim::Radius(radius) => represent::radius(tree, &options, radius)?.value().max(1),
            Aim::CoverShare(radius, share) => {
                let fewest = represent::cover_share(tree, &options, radius, share)?.value();
                // The plan has had its own search, and the curve has what is left.
                options.time_limit = options.time_limit.saturating_sub(started.elapsed());
                fewest.max(1)
            }
        };
        self.points(&options, last)
    }

    pub fn curve_around(&self, found: &Found, score: Score, time: Duration) -> Traced {
        let tips = found.plan.len();
        // Where the goal is the fewest tips, the curve shows what they achieve.
        let achieved = match (self.aim, &found.details) {
            (Aim::Retain(_), details) => Some(Figure::Real(details.lengths().0)),
            (Aim::Radius(_), Details::Served { farthest, .. }) => {
                Some(Figure::Real(farthest.iter().copied().fold(0.0, f64::max)))
            }
            (Aim::CoverShare(..), details) => Some(self.weight_unit()(details.weight_served())),
            _ => None,
        };
        // A few tips out of a million would be lost in the corner of the whole curve.
        let last = match (self.aim, &self.limits) {
            (Aim::Length(_) | Aim::Retain(_), None) => 50.max(5 * tips),
            _ => 20.max(2 * tips),
        };
        let points = self.points(&self.options.clone().time_limit(time), last)?;
        Ok((
            points,
            Chosen::at(tips, achieved.map_or(score, Score::exact)),
        ))
    }

    /// The curve from 1 tip to the `last`.
    fn points(&self, options: &Options, last: usize) -> Result<Points, Error> {
        let estimates = match (self.aim, &self.limits, &self.rules) {
            (Aim::Length(_) | Aim::Retain(_), None, _) => {
                return Ok(Points::Lengths {
                    lengths: rank_first(&self.hierarchy.tree, options, last)?.spans(last),
                    first: options.kept.len(),
                });
            }
            (.., Some(rules)) if rules.is_even => self.even_estimates(rules, options, last)?,
            (_, limits, _) => self.estimates(options, limits.as_ref(), last)?,
        };
        let unit = match self.aim {
            Aim::Coverage(..) | Aim::CoverShare(..) => self.weight_unit(),
            _ => Figure::Real,
        };
        let scores = estimates.into_iter().map(|point| Some(point?.map(unit)));
        Ok((1..).zip(scores).collect())
    }

    fn estimates(
        &self,
        options: &Options,
        limits: Option<&GroupLimits>,
        last: usize,
    ) -> Result<Estimates, Error> {
        let tree = &self.hierarchy.tree;
        match self.aim {
            Aim::Length(_) | Aim::Retain(_) => {
                let limits = limits.expect("without limits, the lengths are ranked");
                balanced_curve(tree, options, limits, last)
            }
            Aim::Coverage(radius, _) | Aim::CoverShare(radius, _) => {
                coverage_curve(tree, options, radius, last)
            }
            Aim::Radius(_) | Aim::Farthest(_) => farthest_curve(tree, options, last),
            Aim::Typical(_) => typical_curve(tree, options, last),
        }
    }

    /// Each number of tips is spread evenly in its own right. A stretch of numbers shares its
    /// limits, and ends just before every group would be full.
    fn even_estimates(
        &self,
        rules: &GroupRules,
        options: &Options,
        last: usize,
    ) -> Result<Estimates, Error> {
        let tree = &self.hierarchy.tree;
        let full = |limits: Option<&GroupLimits>| limits.map_or(0, |it| it.most.iter().sum());
        let last = last.min(full(rules.apply(tree, options, usize::MAX)?.1.as_ref()));
        let started = Instant::now();
        let mut estimates = Estimates::new();
        while estimates.len() < last {
            let time_left = options.time_limit.saturating_sub(started.elapsed());
            let is_over = time_left.is_zero() || is_cancelled();
            if let Some(&Some(Estimate { value, .. })) = estimates.last().filter(|_| is_over) {
                // A plan can always be given a further tip, and is then no worse.
                let bound = self.ideal()?;
                estimates.resize(last, Some(Estimate { value, bound }));
                break;
            }
            let first = estimates.len() + 1;
            let (options, limits) = rules.apply(tree, options, first)?;
            let end = full(limits.as_ref()).saturating_sub(1).clamp(first, last);
            let stretch = self.estimates(&options.time_limit(time_left), limits.as_ref(), end)?;
            estimates.extend_from_slice(&stretch[first - 1..]);
        }
        Ok(estimates)
    }

    /// The value if every tip were kept.
    fn ideal(&self) -> Result<f64, Error> {
        match self.aim {
            Aim::Length(_) | Aim::Retain(_) => self.whole_length(),
            Aim::Coverage(..) | Aim::CoverShare(..) => Ok(self.whole_weight()),
            Aim::Radius(_) | Aim::Farthest(_) | Aim::Typical(_) => Ok(0.0),
        }
    }
}
