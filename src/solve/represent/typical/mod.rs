//! So many tips that make the sum of all tips' distances the least: the k-median.
//!
//! Give each kept tip a price, and drop the limit on their number. That is quick to solve, and what
//! it costs, less the price of M tips, is a bound on every plan of M. At the right price the
//! cheapest plan usually has just M tips, and so meets the bound. Otherwise the program runs again
//! for each size, and keeps only the partial plans that are within a gap of the cheapest. It then
//! finds every plan within that gap of the bound, and the gap grows until there is one.
//!
//! Lengths may differ by any factor. Every sum is of terms that are not negative, so its rounding
//! is small beside the sum itself. Only a bound is a difference, and one that comes from far larger
//! sums is lowered by their rounding. So no proof rests on digits that were lost.

mod envelope;
mod lloyd;
mod program;
mod tip_sets;

use super::{Choice, Estimate, Instance, Solution, with_instance};
use crate::error::Error;
use crate::graph::Tree;
use crate::problem::prune::Options;
use crate::solve::budget::Budget;
use lloyd::Rated;
use program::{Pass, Program};

/// More than the share of a sum that rounding takes from it in a pass.
const ROUNDING: f64 = 1e-12;
/// A total that passes a bound by less than this share of itself meets it.
const TOLERANCE: f64 = 2e-14;
/// A difference of sums that are at most so many times as large has lost only its last digit.
const HARMLESS_CANCELLING: f64 = 8.0;
/// Prices are lowered by this factor, so that a tie goes to the plan with more tips. Its total is
/// the smaller, so no digits cancel in its bound.
const DISCOUNT: f64 = 1.0 - TOLERANCE / 4.0;

/// The size of some plan, and its total distance.
#[derive(Clone, Copy)]
struct Sample {
    size: usize,
    total: f64,
}

/// A price, and the plan of any size that then costs the least.
#[derive(Clone, Copy)]
struct Floor {
    price: f64,
    cheapest: Sample,
}

struct Search<'a> {
    instance: Instance<'a>,
    program: Program<'a>,
    size: usize,
    best: Rated,
    bound: f64,
    /// What has been learnt on the way, which bears on other sizes too.
    samples: Vec<Sample>,
    floors: Vec<Floor>,
}

/// Finds so many `tips`, or every candidate if there are fewer, that make the sum of all tips'
/// distances to a chosen one the least. The value is that sum, and is exact to about 13 digits.
///
/// # Constraints
/// As for [`rank`](crate::prune::rank), but candidates may be given, and are tips. Excluded tips
/// need no kept one near them. `tips` is at least 1. No plan exists if it is less than the number
/// kept, or if there is no candidate.
///
/// # Complexity
/// A pass over the tree for each price that is tried. A pass sorts the partial plans that may still
/// be best, which on real trees are a few for each node, and holds at most 512 MiB of them. The
/// search stops at about the [time limit](Options::time_limit), and [`Solution::is_optimal`] says
/// whether it finished.
///
/// ```
/// use rootward::{Tree, prune};
///
/// // ((3:1, 4:2):3, 2:4) in Newick.
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// let options = prune::Options::new().lengths([0.0, 3.0, 4.0, 1.0, 2.0]);
/// let found = prune::typical(&tree, &options, 1)?;
/// assert_eq!((found.plan(), found.value()), (vec![3], 11.0));
/// assert_eq!(prune::check_typical(&tree, &options, 1, &[4])?, 12.0);
/// let curve = prune::typical_curve(&tree, &options, 3)?;
/// assert!(curve.iter().flatten().map(|point| point.value()).eq([11.0, 3.0, 0.0]));
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn typical(tree: &Tree, options: &Options, tips: usize) -> Result<Solution<f64>, Error> {
    with_instance(tree, options, |instance, budget| {
        solve(instance, tips, budget).map(Choice::finish)
    })
}

/// The value of [`typical`] for 1 to so many `tips`, or to every candidate; `None` where more must
/// be kept.
///
/// # Constraints
/// As for [`typical`].
///
/// # Complexity
/// One pass that keeps a cost for every size. If that would take most of the time limit, the points
/// come from a search for `tips`, and may miss their bounds.
pub fn typical_curve(
    tree: &Tree,
    options: &Options,
    tips: usize,
) -> Result<Vec<Option<Estimate<f64>>>, Error> {
    with_instance(tree, options, |instance, budget| {
        trace(instance, tips, budget)
    })
}

pub(super) fn solve(
    instance: Instance<'_>,
    tips: usize,
    budget: &mut Budget,
) -> Result<Choice<f64>, Error> {
    let search = Search::run(instance, instance.plan_size(tips)?, budget)?;
    let estimate = Estimate {
        value: search.best.total,
        bound: search.bound,
    };
    Ok(Choice {
        plan: search.best.plan,
        estimate,
    })
}

pub(super) fn trace(
    instance: Instance<'_>,
    tips: usize,
    budget: &mut Budget,
) -> Result<Vec<Option<Estimate<f64>>>, Error> {
    let most = instance.plan_size(tips)?;
    let mut curve = vec![None; most];
    if most == 0 {
        return Ok(curve);
    }
    let pass = Pass::Costs { most: most as u32 };
    let whole = |budget: &mut Budget| Program::new(instance).run(0.0, pass, budget);
    if let Some(found) = budget.lend(budget.share(0.7), whole) {
        for line in found.best {
            curve[line.count as usize - 1] = Some(Estimate::exact(line.cost));
        }
        return Ok(curve);
    }

    let mut search = Search::run(instance, most, budget)?;
    let fewest = instance.options.kept.len().max(1);
    let doubling = std::iter::successors(Some(fewest), |size| Some(size * 2));
    for size in doubling.take_while(|&size| size < most) {
        let total = lloyd::improved(instance, lloyd::spread(instance, size), budget).total;
        search.samples.push(Sample { size, total });
    }
    for size in fewest..=most {
        curve[size - 1] = Some(search.estimate(size));
    }
    Ok(curve)
}

impl Sample {
    /// The price at which this plan and a `larger` one cost the same.
    fn price_against(self, larger: Self) -> f64 {
        (self.total - larger.total).max(0.0) / (larger.size - self.size) as f64
    }

    /// The total at which a plan of this `size` would cost as much as this one, at the `price`.
    fn total_at(self, size: usize, price: f64) -> f64 {
        self.total + price * (self.size as f64 - size as f64)
    }
}

impl Floor {
    /// But for rounding, no plan of this `size` has a smaller total distance.
    fn least(self, size: usize) -> f64 {
        self.cheapest.total_at(size, self.price)
    }

    /// How large the sums are that this rests on.
    fn scale(self, size: usize) -> f64 {
        let tips = 1 + self.cheapest.size.abs_diff(size);
        self.cheapest.total + self.price * tips as f64
    }

    /// No plan of this `size` has a smaller total distance.
    fn bound(self, size: usize) -> f64 {
        let least = self.least(size);
        let scale = self.scale(size);
        if scale <= HARMLESS_CANCELLING * least {
            least
        } else {
            least - ROUNDING * scale
        }
    }
}

/// The `bound`, or the `total` of a plan if that meets it.
fn capped(bound: f64, total: f64) -> f64 {
    if bound >= total * (1.0 - TOLERANCE) {
        total
    } else {
        bound
    }
}

impl<'a> Search<'a> {
    fn run(instance: Instance<'a>, size: usize, budget: &mut Budget) -> Result<Self, Error> {
        let all = sample(instance, &instance.service.candidates);
        let mut search = Self {
            instance,
            program: Program::new(instance),
            size,
            best: lloyd::improved(instance, lloyd::spread(instance, size), budget),
            bound: 0.0,
            samples: Vec::new(),
            floors: Vec::new(),
        };
        search.note_floor(0.0, all);
        if let Some(floor) = search.find_price(all, budget)? {
            search.close_gap(floor, budget)?;
        }
        let total = search.best.total;
        search.samples.push(Sample { size, total });
        Ok(search)
    }

    fn is_proved(&self) -> bool {
        self.bound == self.best.total
    }

    fn raise(&mut self, bound: f64) {
        self.bound = capped(self.bound.max(bound), self.best.total);
    }

    /// Notes which plan is the `cheapest` at this `price`, and the bound that follows.
    fn note_floor(&mut self, price: f64, cheapest: Sample) -> Floor {
        let floor = Floor { price, cheapest };
        self.floors.push(floor);
        self.samples.push(cheapest);
        self.raise(floor.bound(self.size));
        floor
    }

    fn offer(&mut self, plan: Vec<u32>, budget: &mut Budget) -> Result<(), Error> {
        let padded = self.instance.padded(plan, self.size)?;
        let rated = lloyd::improved(self.instance, padded, budget);
        if rated.total < self.best.total {
            self.best = rated;
        }
        Ok(())
    }

    /// The price with the highest bound, unless the search ends first. Each round tries the price
    /// at which a plan that is too `large` ties with one that is not.
    fn find_price(
        &mut self,
        mut large: Sample,
        budget: &mut Budget,
    ) -> Result<Option<Floor>, Error> {
        let mut small = None;
        while !self.is_proved() {
            let best = Sample {
                size: self.size,
                total: self.best.total,
            };
            let prices = small
                .iter()
                .chain([&best])
                .map(|plan| plan.price_against(large));
            let price = DISCOUNT * prices.fold(f64::INFINITY, f64::min);
            let Some(found) = self.program.run(price, Pass::AnySize, budget) else {
                break;
            };
            let plan = found.tip_sets.tips(found.best[0].parts[0]);
            let cheapest = sample(self.instance, &plan);
            if cheapest.size <= self.size {
                self.offer(plan, budget)?;
            }
            let floor = self.note_floor(price, cheapest);
            let saved = large.total_at(self.size, price) - floor.least(self.size);
            if saved <= ROUNDING * floor.scale(self.size) {
                return Ok(Some(floor));
            }
            if cheapest.size > self.size {
                large = cheapest;
            } else {
                small = Some(cheapest);
            }
        }
        Ok(None)
    }

    fn close_gap(&mut self, floor: Floor, budget: &mut Budget) -> Result<(), Error> {
        let least = floor.least(self.size);
        // A gap that rounds to 0 would never grow.
        let mut gap = ((self.best.total - least) / 256.0).max(f64::MIN_POSITIVE);
        while !self.is_proved() {
            // The slack only keeps more plans, and those of one size are compared without prices.
            let slack = ROUNDING * (floor.least(0) + gap);
            let pass = Pass::EachSize {
                most: self.size as u32,
                gap: gap + slack,
            };
            let Some(found) = self.program.run(floor.price, pass, budget) else {
                break;
            };
            if let Some(largest) = found.best.last() {
                self.offer(found.tip_sets.tips(largest.parts[0]), budget)?;
            }
            self.raise(least + gap);
            gap = (4.0 * gap).min(self.best.total - least);
        }
        Ok(())
    }

    /// What is known of plans of another `size`.
    fn estimate(&self, size: usize) -> Estimate<f64> {
        let fitting = self.samples.iter().filter(|sample| sample.size <= size);
        let value = fitting
            .map(|sample| sample.total)
            .fold(f64::INFINITY, f64::min);
        let bounds = self.floors.iter().map(|floor| floor.bound(size));
        let bound = capped(bounds.fold(self.bound, f64::max), value);
        Estimate { value, bound }
    }
}

fn sample(instance: Instance<'_>, plan: &[u32]) -> Sample {
    Sample {
        size: plan.len(),
        total: instance.total_distance(&instance.nearest(plan)),
    }
}
