//! Lists of the best plans, in a vote's own units.

use super::listed::Listed;
use super::vote::{SAME_SURPRISAL, Vote};
use crate::ask::solved::PlanList;
use crate::error::Error;
use crate::named::words::grouped;
use crate::named::{Figure, Score};
use crate::options::value::Cutoff;
use crate::options::{LIKELIEST, TIME_LIMIT};
use crate::solve::quorum::list::{MOST_LEAVES, MOST_PLANS};
use crate::solve::quorum::{plans, solve};
use std::time::Duration;

/// Whether more time would help a search that has ended without a proof.
pub fn advice_on_time(has_time_left: bool) -> String {
    match has_time_left {
        true => "a knapsack has reached its limit of work, so more time would not help".into(),
        false => format!("a longer {TIME_LIMIT} may help"),
    }
}

impl Vote {
    /// The plans that are `listed`, of which there may be none.
    pub fn list(&self, listed: Listed, time_limit: Duration) -> Result<PlanList, Error> {
        let up_to = listed.up_to.map_or(u128::MAX, |up_to| self.units_of(up_to));
        let options = self.options.clone().time_limit(time_limit);
        let found = plans(&self.hierarchy.tree, &options, listed.most, up_to)?;
        let solutions = found.solutions().iter();
        let mut plans = Vec::from_iter(solutions.map(|each| (self.score(each), self.plan(each))));
        if self.is_likeliest() {
            let is_proved = found.solutions().first().is_some_and(|it| it.is_optimal());
            self.rank_by_probability(&mut plans, is_proved);
        }
        let mut list = PlanList {
            leaves: Vec::new(),
            starts: vec![0],
            scores: Vec::new(),
            floor: found.floor().map(|floor| self.value_of(floor)),
        };
        for (score, plan) in plans {
            list.leaves.extend(plan);
            list.starts.push(list.leaves.len());
            list.scores.push(score);
        }
        Ok(list)
    }

    /// The greatest cost, in the solver's units, of a plan whose value is as good as this.
    fn units_of(&self, value: Cutoff) -> u128 {
        let Some(unit) = self.surprisal_unit else {
            let scale = self.hierarchy.costs.as_ref().map_or(0, |costs| costs.scale);
            let exact = value.exact.and_then(|exact| exact.in_units(scale));
            let rough = value.number * 10f64.powi(scale as i32);
            return exact.map_or(rough as u128, |(units, _)| units);
        };
        // A product that equals the value on paper may be a little less in floats.
        let rounding = f64::from(value.number < 1.0) * f64::EPSILON;
        ((rounding - value.number.ln() * (1.0 + SAME_SURPRISAL)) / unit) as u128
    }

    /// Puts the `plans` in the order of the probabilities that are shown, and makes ties of those
    /// that differ only by rounding from a best that `is_proved`.
    fn rank_by_probability(&self, plans: &mut [(Score, Vec<u32>)], is_proved: bool) {
        let least = plans.first().map_or(0.0, |(_, plan)| self.surprisal(plan));
        plans.sort_by(|one, other| other.0.value.to_f64().total_cmp(&one.0.value.to_f64()));
        let best = plans.first().map_or(0.0, |(score, _)| score.value.to_f64());
        for (score, plan) in plans.iter_mut().filter(|_| is_proved) {
            score.bound = match self.surprisal(plan) - least <= SAME_SURPRISAL * least {
                true => score.value,
                false => Figure::Real(best.max(score.value.to_f64().next_up())),
            };
        }
    }

    /// Why no plan is as good as this `value`. The best is named if it is proved in so much `time`.
    pub fn none_within(&self, value: Cutoff, time: Duration) -> String {
        let best = solve(&self.hierarchy.tree, &self.options.clone().time_limit(time));
        let best = best.ok().filter(|best| best.is_optimal());
        let best = best.map(|best| {
            format!(
                "; the best has {}",
                grouped(self.score(&best).value.shown())
            )
        });
        let number = value.number;
        let value = grouped(value.figure());
        let is_counted = !self.is_likeliest() && self.options.costs.is_none();
        let hint = match number {
            1.0 if self.is_likeliest() => format!("; without {LIKELIEST}, the value is a size"),
            ..1.0 if is_counted => format!("; with {LIKELIEST}, the value is a probability"),
            _ => String::new(),
        };
        format!(
            "none has a value of {value} or better{}{hint}",
            best.unwrap_or_default()
        )
    }
}

impl PlanList {
    /// Why the list is not complete, if it is not.
    pub fn shortfall(&self, has_time_left: bool) -> Option<String> {
        self.floor?;
        let cause = if self.scores.len() == MOST_PLANS {
            format!("a list holds at most {} plans", grouped(MOST_PLANS))
        } else if self.leaves.len() >= MOST_LEAVES {
            format!("a list holds about {} names", grouped(MOST_LEAVES))
        } else {
            advice_on_time(has_time_left)
        };
        Some(format!("the list may lack some plans; {cause}"))
    }
}
