//! The cost of a vote at each threshold.

use super::vote::Vote;
use crate::ask::solved::Traced;
use crate::error::Error;
use crate::named::{Chosen, Points, Score};
use crate::problem::quorum::Options;
use crate::problem::threshold::{Rule, Threshold};
use crate::solve::quorum::trace;
use std::time::Duration;

impl Vote {
    pub fn curve(&self) -> Result<Points, Error> {
        // Where the common threshold applies to no node, one solve gives every point.
        let last = if self.has_own_thresholds() { 1 } else { 100 };
        let mut scores =
            self.scores(&self.options, &Vec::from_iter(1..=last), Options::threshold)?;
        scores.resize(100, scores[0]);
        Ok((1..).zip(scores).collect())
    }

    pub fn curve_around(&self, score: Score, time: Duration) -> Traced {
        let root = self.root_to_vary();
        let chosen = chosen(root.unwrap_or(self.options.threshold), score);
        let set: fn(Options, Threshold) -> Options = match root {
            Some(_) => |options, threshold| options.node_threshold(0, threshold),
            None => Options::threshold,
        };
        let percents = sample(self, chosen.at);
        let scores = self.scores(&self.options.clone().time_limit(time), &percents, set)?;
        let percents = percents.into_iter().map(|percent| percent as usize);
        Ok((percents.zip(scores).collect(), chosen))
    }

    /// The root's threshold, if the curve around a plan varies that because no node takes the
    /// common one.
    pub fn root_to_vary(&self) -> Option<Threshold> {
        let root = self.options.own_thresholds.get(&0);
        root.copied().filter(|_| self.has_own_thresholds())
    }

    fn scores(
        &self,
        options: &Options,
        percents: &[u32],
        set: fn(Options, Threshold) -> Options,
    ) -> Result<Vec<Option<Score>>, Error> {
        trace(&self.hierarchy.tree, options, percents, set, |solution| {
            self.score(solution)
        })
    }
}

fn chosen(threshold: Threshold, score: Score) -> Chosen {
    let at = match threshold.0 {
        Rule::AtLeast {
            numerator,
            denominator,
        }
        | Rule::Above {
            numerator,
            denominator,
        } => Some(100.0 * numerator as f64 / denominator as f64),
        Rule::Count(_) => None,
    };
    Chosen {
        at,
        is_above: matches!(threshold.0, Rule::Above { .. }),
        score,
    }
}

/// The percentages beside the `chosen` one, and as many others as are cheap.
fn sample(vote: &Vote, chosen: Option<f64>) -> Vec<u32> {
    let step = match work_of_a_solve(vote) {
        ..400_000 => 1,
        400_000..16_000_000 => 10,
        _ => 50,
    };
    let is_near =
        |percent: u32| chosen.is_some_and(|chosen| (f64::from(percent) - chosen).abs() <= 1.0);
    (1..=100)
        .filter(|&percent| percent == 1 || percent % step == 0 || is_near(percent))
        .collect()
}

/// A rough count of steps. A knapsack with costs holds no more teams than there are sums of
/// weights, and its bounds usually keep far fewer. Where they do not, the time limit ends it.
fn work_of_a_solve(vote: &Vote) -> u128 {
    let options = &vote.options;
    let nodes = vote.hierarchy.tree.node_count() as u128;
    let per_node = match (&options.weights, &options.costs) {
        _ if options.sharing.is_some() => 2000,
        (Some(weights), Some(_)) => {
            let sums = weights.iter().copied().fold(0, u128::saturating_add);
            sums.min(nodes * nodes)
        }
        (Some(_), None) => 32,
        (None, _) => 8,
    };
    nodes * per_node
}
