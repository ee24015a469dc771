//! So many tips that leave the farthest tip as near as it can be.
//!
//! The fewest tips for a radius never grow with it, so the least radius is found by halving. Each
//! sweep also says for which other radii it would have gone the same way. So the two ends move to
//! distances that occur in the tree, and they meet exactly.

use super::radius::Sweep;
use super::{Choice, Estimate, Field};
use crate::error::Error;
use crate::solve::budget::Budget;
use std::collections::VecDeque;
use std::ops::Range;

/// Some sizes of plans, whose least radii all lie from `low` to `high`.
#[derive(Clone)]
struct Bracket {
    sizes: Range<usize>,
    low: f64,
    high: f64,
}

/// The best `tips` tips. It takes at most 65 sweeps, and usually about 25.
pub fn farthest(field: Field<'_>, tips: usize, budget: &mut Budget) -> Result<Choice, Error> {
    let size = field.plan_size(tips)?;
    let mut sweep = Sweep::new(field);
    let Estimate { value, bound } = narrow(field, &mut sweep, size..size + 1, budget)[0];
    let plan = field.padded(sweep.cover(value).plan, size)?;
    let measured = field.greatest_distance(&field.nearest(&plan));
    let estimate = Estimate {
        value: measured,
        // The two sums of one path may differ in their last digit.
        bound: if bound < value {
            bound.min(measured)
        } else {
            measured
        },
    };
    Ok(Choice { plan, estimate })
}

/// The least radius for 1 to so many `tips`; `None` where more must be kept.
pub fn farthest_curve(
    field: Field<'_>,
    tips: usize,
    budget: &mut Budget,
) -> Result<Vec<Option<Estimate>>, Error> {
    let most = field.plan_size(tips)?;
    let fewest = field.options.kept.len().max(1);
    let mut curve = vec![None; fewest - 1];
    let estimates = narrow(field, &mut Sweep::new(field), fewest..most + 1, budget);
    curve.extend(estimates.into_iter().map(Some));
    Ok(curve)
}

/// Searches for all the `sizes` at once, since each sweep parts them in two.
fn narrow(
    field: Field<'_>,
    sweep: &mut Sweep<'_>,
    sizes: Range<usize>,
    budget: &mut Budget,
) -> Vec<Estimate> {
    let least = sweep.least_radius();
    let whole = Bracket {
        sizes: sizes.clone(),
        low: least,
        high: sweep.cover(f64::MAX).from.max(least),
    };
    let mut estimates = vec![Estimate::exact(0.0); sizes.len()];
    let mut waiting = VecDeque::from([whole]);
    while let Some(bracket) = waiting.pop_front() {
        let Bracket { low, high, .. } = bracket;
        let Range { start, end } = bracket.sizes;
        if start >= end {
            continue;
        }
        if low >= high || !budget.spend(4 * field.tree.node_count()) {
            estimates[start - sizes.start..end - sizes.start].fill(Estimate {
                value: high,
                bound: low.min(high),
            });
            continue;
        }
        let cover = sweep.cover(between(low, high));
        let enough = cover.plan.len().clamp(start, end);
        waiting.push_back(Bracket {
            sizes: start..enough,
            low: cover.until,
            high,
        });
        waiting.push_back(Bracket {
            sizes: enough..end,
            low,
            high: cover.from.max(least),
        });
    }
    estimates
}

/// At least `low`, and below `high`. Halving the bits takes few steps at any scale.
fn between(low: f64, high: f64) -> f64 {
    f64::from_bits(low.to_bits().midpoint(high.to_bits()))
}
