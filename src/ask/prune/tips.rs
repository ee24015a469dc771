//! The goals that keep some tips.

use crate::ask::solved::{Details, Found, Solved, Traced};
use crate::check::prune::{check_retain, check_tips};
use crate::check::represent::{check_balanced, check_farthest, check_radius, check_typical};
use crate::error::Error;
use crate::graph::pick;
use crate::named::words::{count, grouped, quote};
use crate::named::{Chosen, Figure, Groups, Hierarchy, Points, Rooting, Score};
use crate::problem::groups::GroupLimits;
use crate::problem::prune::Options;
use crate::solve::balance::{balanced, balanced_curve, rank_among};
use crate::solve::prune::{Ranking, rank, rank_first};
use crate::solve::represent::{self, Nearest};
use crate::solve::solution::Solution;
use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

/// A tree whose tips are to be chosen from.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Tips {
    pub hierarchy: Arc<Hierarchy>,
    pub options: Options,
    pub rooting: Rooting,
    pub groups: Option<Groups>,
    pub aim: Aim,
}

/// A goal, with the number of tips, the share or the distance that it is for.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Aim {
    Length(usize),
    Retain(f64),
    Balanced(usize, GroupLimits),
    Radius(f64),
    Farthest(usize),
    Typical(usize),
}

impl Tips {
    pub fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        let tree = &self.hierarchy.tree;
        let options = &self.options;
        let (score, plan) = match self.aim {
            // Sorting only the tips that are wanted saves much of the time.
            Aim::Length(tips) => {
                let ranking = rank_first(tree, options, tips)?;
                let score = Score::exact(Figure::Real(ranking.value(tips)?));
                return ranked(score, &ranking, tips, &ranking);
            }
            Aim::Retain(share) => {
                let ranking = rank(tree, options)?;
                let tips = ranking.tips_to_retain(share)?;
                return ranked(Score::exact(tips.into()), &ranking, tips, &ranking);
            }
            Aim::Balanced(tips, ref limits) => {
                let (score, plan) = parts(balanced(tree, options, limits, tips)?, Figure::Real);
                let ranking = rank_among(tree, options, &plan)?;
                return ranked(score, &ranking, tips, &rank_first(tree, options, 1)?);
            }
            Aim::Radius(radius) => parts(represent::radius(tree, options, radius)?, Figure::from),
            Aim::Farthest(tips) => parts(represent::farthest(tree, options, tips)?, Figure::Real),
            Aim::Typical(tips) => parts(represent::typical(tree, options, tips)?, Figure::Real),
        };
        Ok(Solved::new(score, move || self.by_tips_served(plan)))
    }

    pub fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        let tree = &self.hierarchy.tree;
        let options = &self.options;
        match self.aim {
            Aim::Length(tips) => check_tips(tree, options, tips, plan).map(Figure::Real),
            Aim::Retain(share) => check_retain(tree, options, share, plan).map(Figure::from),
            Aim::Balanced(tips, ref limits) => {
                check_balanced(tree, options, limits, tips, plan).map(Figure::Real)
            }
            Aim::Radius(radius) => check_radius(tree, options, radius, plan).map(Figure::from),
            Aim::Farthest(tips) => check_farthest(tree, options, tips, plan).map(Figure::Real),
            Aim::Typical(tips) => check_typical(tree, options, tips, plan).map(Figure::Real),
        }
    }

    pub fn curve(&self) -> Result<Points, Error> {
        let last = match self.aim {
            Aim::Length(_) | Aim::Retain(_) => usize::MAX,
            Aim::Balanced(tips, _) | Aim::Farthest(tips) | Aim::Typical(tips) => tips,
            Aim::Radius(radius) => represent::radius(&self.hierarchy.tree, &self.options, radius)?
                .value()
                .max(1),
        };
        self.points(&self.options, last)
    }

    pub fn curve_around(&self, found: &Found, score: Score, time: Duration) -> Traced {
        let tips = found.plan.len();
        let value = match (&self.aim, &found.details) {
            (Aim::Retain(_), details) => Figure::Real(details.lengths().0),
            (Aim::Radius(_), Details::Served { farthest, .. }) => {
                Figure::Real(farthest.iter().copied().fold(0.0, f64::max))
            }
            _ => score.value,
        };
        // A few tips out of a million would be lost in the corner of the whole curve.
        let last = match self.aim {
            Aim::Length(_) | Aim::Retain(_) => 50.max(5 * tips),
            _ => 20.max(2 * tips),
        };
        let points = self.points(&self.options.clone().time_limit(time), last)?;
        Ok((points, Chosen::at(tips, value)))
    }

    /// The curve from 1 tip to the `last`.
    fn points(&self, options: &Options, last: usize) -> Result<Points, Error> {
        let tree = &self.hierarchy.tree;
        let estimates = match &self.aim {
            Aim::Length(_) | Aim::Retain(_) => {
                return Ok(Points::Lengths {
                    lengths: rank_first(tree, options, last)?.spans(last),
                    first: options.kept.len(),
                });
            }
            Aim::Balanced(_, limits) => balanced_curve(tree, options, limits, last)?,
            Aim::Radius(_) | Aim::Farthest(_) => represent::farthest_curve(tree, options, last)?,
            Aim::Typical(_) => represent::typical_curve(tree, options, last)?,
        };
        let scores = estimates
            .into_iter()
            .map(|point| point.map(|point| point.map(Figure::Real)));
        Ok((1..).zip(scores).collect())
    }

    pub fn explain(&self, error: &Error) -> String {
        match (error, &self.groups) {
            (&Error::GroupSize { group, size, limit }, Some(groups)) => format!(
                "it has {} of the group {}, whose {} is {}",
                count(size, "tip"),
                quote(&groups.names[group as usize]),
                if size < limit { "minimum" } else { "maximum" },
                grouped(limit)
            ),
            _ => self.hierarchy.names.explain(error),
        }
    }

    /// The `plan` in the order of how many tips each stands for.
    fn by_tips_served(&self, mut plan: Vec<u32>) -> Found {
        let tree = &self.hierarchy.tree;
        let nearest = Nearest::of(tree, &self.options, &plan);
        let mut served = vec![0u32; tree.node_count()];
        let mut farthest = vec![0.0f64; tree.node_count()];
        for tip in self.options.allowed(tree) {
            let kept = nearest.tips[tip as usize] as usize;
            served[kept] += 1;
            farthest[kept] = farthest[kept].max(nearest.distances[tip as usize]);
        }
        plan.sort_unstable_by_key(|&tip| (Reverse(served[tip as usize]), tip));
        let details = Details::Served {
            tips: pick(&served, &plan),
            farthest: pick(&farthest, &plan),
        };
        Found { plan, details }
    }
}

fn parts<V: Copy + PartialEq>(solution: Solution<V>, unit: fn(V) -> Figure) -> (Score, Vec<u32>) {
    (solution.estimate.map(unit), solution.plan())
}

/// The first `tips` of a `ranking`, with what each adds toward the length of `all`.
fn ranked(score: Score, ranking: &Ranking, tips: usize, all: &Ranking) -> Result<Solved, Error> {
    let plan = ranking.plan(tips)?.to_vec();
    let details = Details::Gains {
        gains: ranking.gains()[..plan.len()].to_vec(),
        totals: ranking.spans(tips),
        whole: all.value(usize::MAX)?,
    };
    Ok(Solved::new(score, || Found { plan, details }))
}
