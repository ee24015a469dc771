//! The goals that keep some tips.

use super::limits::overfull;
use super::rules::GroupRules;
use crate::ask::solved::{Details, Found, Solved};
use crate::check::groups::{check_balanced, check_balanced_share};
use crate::check::prune::{check_retain, check_tips};
use crate::check::represent::{
    check_cover_share, check_coverage, check_farthest, check_radius, check_typical,
};
use crate::error::Error;
use crate::graph::{NONE, pick};
use crate::named::words::{count, grouped, quote};
use crate::named::{Figure, Groups, Hierarchy, Rooting, Score};
use crate::options::{BALANCE, EXCLUDE, NEAR, TIME_LIMIT};
use crate::problem::groups::GroupLimits;
use crate::problem::prune::Options;
use crate::problem::represent::with_tolerance;
use crate::solve::balance::{balanced, balanced_share};
use crate::solve::prune::{Ranking, missed_length, rank, rank_among, rank_first};
use crate::solve::represent::{self, Nearest};
use crate::solve::solution::Solution;
use crate::solve::sum::Sum;
use std::cmp::Reverse;
use std::sync::Arc;

/// A tree whose tips are to be chosen from.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Tips {
    pub hierarchy: Arc<Hierarchy>,
    pub options: Options,
    pub rooting: Rooting,
    pub groups: Option<Groups>,
    pub rules: Option<GroupRules>,
    /// What the rules come to for the size of the aim. For a goal that measures distances, the
    /// options have them too.
    pub limits: Option<GroupLimits>,
    pub focus: Option<Focus>,
    pub aim: Aim,
}

/// Focal tips, which are kept with so many neighbours `each`. Both lists are ascending.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Focus {
    pub tips: Vec<u32>,
    /// Those that are not focal themselves.
    pub neighbours: Vec<u32>,
    pub each: usize,
}

/// A goal, with the distance and the number of tips or the share that it is for.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Aim {
    Length(usize),
    Retain(f64),
    Radius(f64),
    Coverage(f64, usize),
    CoverShare(f64, f64),
    Farthest(usize),
    Typical(usize),
}

impl Tips {
    pub fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        let tree = &self.hierarchy.tree;
        let options = &self.options;
        let (score, plan) = match (self.aim, &self.limits) {
            // Sorting only the tips that are wanted saves much of the time.
            (Aim::Length(tips), None) => {
                let ranking = rank_first(tree, options, tips)?.with_whole(tree, options)?;
                let score = Score::exact(Figure::Real(ranking.value(tips)?));
                return ranked(score, &ranking, tips, ranking.whole());
            }
            (Aim::Retain(share), None) => {
                let ranking = rank(tree, options)?;
                let tips = ranking.tips_to_retain(share)?;
                return ranked(Score::exact(tips.into()), &ranking, tips, ranking.whole());
            }
            (Aim::Length(tips), Some(limits)) => {
                return self.by_gains(parts(balanced(tree, options, limits, tips)?, Figure::Real));
            }
            (Aim::Retain(share), Some(limits)) => {
                let solution = balanced_share(tree, options, limits, share)?;
                return self.by_gains(parts(solution, Figure::from));
            }
            (Aim::Radius(radius), _) => {
                parts(represent::radius(tree, options, radius)?, Figure::from)
            }
            (Aim::Coverage(radius, tips), _) => parts(
                represent::coverage(tree, options, radius, tips)?,
                self.weight_unit(),
            ),
            (Aim::CoverShare(radius, share), _) => parts(
                represent::cover_share(tree, options, radius, share)?,
                Figure::from,
            ),
            (Aim::Farthest(tips), _) => {
                parts(represent::farthest(tree, options, tips)?, Figure::Real)
            }
            (Aim::Typical(tips), _) => {
                parts(represent::typical(tree, options, tips)?, Figure::Real)
            }
        };
        Ok(Solved::new(score, move || self.by_tips_served(plan)))
    }

    pub fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        let tree = &self.hierarchy.tree;
        let options = &self.options;
        match (self.aim, &self.limits) {
            (Aim::Length(tips), None) => check_tips(tree, options, tips, plan).map(Figure::Real),
            (Aim::Retain(share), None) => {
                check_retain(tree, options, share, plan).map(Figure::from)
            }
            (Aim::Length(tips), Some(limits)) => {
                check_balanced(tree, options, limits, tips, plan).map(Figure::Real)
            }
            (Aim::Retain(share), Some(limits)) => {
                check_balanced_share(tree, options, limits, share, plan).map(Figure::from)
            }
            (Aim::Radius(radius), _) => check_radius(tree, options, radius, plan).map(Figure::from),
            (Aim::Coverage(radius, tips), _) => {
                check_coverage(tree, options, radius, tips, plan).map(self.weight_unit())
            }
            (Aim::CoverShare(radius, share), _) => {
                check_cover_share(tree, options, radius, share, plan).map(Figure::from)
            }
            (Aim::Farthest(tips), _) => check_farthest(tree, options, tips, plan).map(Figure::Real),
            (Aim::Typical(tips), _) => check_typical(tree, options, tips, plan).map(Figure::Real),
        }
    }

    /// How a weight of tips is shown: as a count, unless they have weights.
    pub fn weight_unit(&self) -> fn(f64) -> Figure {
        match self.options.weights {
            Some(_) => Figure::Real,
            None => |tips| (tips.round() as usize).into(),
        }
    }

    /// The weight of the tips that are not excluded.
    pub fn whole_weight(&self) -> f64 {
        let tips = self.options.allowed(&self.hierarchy.tree);
        Sum::of(tips.into_iter().map(|tip| self.options.weight_of(tip)))
    }

    /// The length that those tips span.
    pub fn whole_length(&self) -> Result<f64, Error> {
        missed_length(&self.hierarchy.tree, &self.options, &[])
    }

    pub fn explain(&self, error: &Error) -> String {
        let text = self.hierarchy.names.explain(error);
        match (error, &self.groups, &self.focus) {
            (&Error::GroupSize { group, size, limit }, Some(groups), _) => format!(
                "it has {} of the group {}, whose {} is {}{}",
                count(size, "tip"),
                quote(&groups.names[group as usize]),
                if size < limit { "minimum" } else { "maximum" },
                grouped(limit),
                match &self.rules {
                    Some(rules) if rules.is_even => format!(" under {BALANCE}"),
                    _ => String::new(),
                }
            ),
            (
                &Error::GroupOverfull {
                    group,
                    needed,
                    most,
                },
                Some(groups),
                _,
            ) => overfull(groups, group, needed, most, "this radius"),
            (
                &Error::OutOfReach {
                    node,
                    radius: f64::INFINITY,
                    ..
                },
                Some(groups),
                _,
            ) if self.limits.is_some() => format!(
                "{text}, since a tip is served within its group and {} may keep none; pass such \
                 tips to {EXCLUDE}",
                quote(groups.name_of(node))
            ),
            (Error::TooManyKept { .. }, _, Some(focus)) => format!(
                "{text}; {NEAR} keeps {} and {}",
                count(focus.tips.len(), "focal tip"),
                count(focus.neighbours.len(), "neighbour")
            ),
            (Error::OutOfTime, ..) => format!("{text}; a longer {TIME_LIMIT} may help"),
            _ => text,
        }
    }

    /// The `plan` in the order of the length that each tip adds.
    fn by_gains(&self, (score, plan): (Score, Vec<u32>)) -> Result<Solved, Error> {
        let ranking = rank_among(&self.hierarchy.tree, &self.options, &plan)?;
        ranked(score, &ranking, plan.len(), self.whole_length()?)
    }

    /// The `plan` in the order of how much each tip stands for. Where the goal has a radius, a tip
    /// stands only for those within it.
    fn by_tips_served(&self, mut plan: Vec<u32>) -> Found {
        let tree = &self.hierarchy.tree;
        let radius = match self.aim {
            Aim::Coverage(radius, _) | Aim::CoverShare(radius, _) => with_tolerance(radius),
            _ => f64::INFINITY,
        };
        let nearest = Nearest::of(tree, &self.options, &plan);
        let mut served = vec![0u32; tree.node_count()];
        let mut weights = vec![0.0f64; tree.node_count()];
        let mut farthest = vec![0.0f64; tree.node_count()];
        for tip in self.options.allowed(tree) {
            let kept = nearest.tips[tip as usize];
            let distance = nearest.distances[tip as usize];
            if kept != NONE && distance <= radius {
                let kept = kept as usize;
                served[kept] += 1;
                weights[kept] += self.options.weight_of(tip);
                farthest[kept] = farthest[kept].max(distance);
            }
        }
        plan.sort_unstable_by_key(|&tip| (Reverse(weights[tip as usize].to_bits()), tip));
        let details = Details::Served {
            tips: pick(&served, &plan),
            weights: pick(&weights, &plan),
            farthest: pick(&farthest, &plan),
        };
        Found { plan, details }
    }
}

fn parts<V: Copy + PartialEq>(solution: Solution<V>, unit: fn(V) -> Figure) -> (Score, Vec<u32>) {
    (solution.estimate.map(unit), solution.plan())
}

/// The first `tips` of a `ranking`, with what each adds toward the `whole` length.
fn ranked(score: Score, ranking: &Ranking, tips: usize, whole: f64) -> Result<Solved, Error> {
    let plan = ranking.plan(tips)?.to_vec();
    let details = Details::Gains {
        gains: ranking.gains()[..plan.len()].to_vec(),
        totals: ranking.spans(tips),
        whole,
    };
    Ok(Solved::new(score, || Found { plan, details }))
}
