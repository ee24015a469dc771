//! The fewest new links that put every page within K clicks of home.
//!
//! A new link is never worse for starting at home, so a plan is a set of pages, each of which
//! serves itself and whatever lies within K - 1 links of it.

#[cfg(any(test, feature = "files"))]
pub(crate) mod assignment;
pub(crate) mod curve;
pub(crate) mod link_budget;
mod many;
#[cfg(feature = "files")]
pub(crate) mod off_home;
mod single;
pub(crate) mod spread;

use super::budget::Budget;
use crate::error::Error;
use crate::graph::{Links, Targets};
use crate::problem::estimate::Estimate;
use crate::problem::reach::Options;

/// The fewest pages to link that were found, ascending, and their number.
pub type Solution = super::solution::Solution<usize>;

/// Finds the fewest pages to link from home so that no page is too deep.
///
/// # Constraints
/// The clicks are at least 1. Home and the ignored pages exist.
///
/// # Complexity
/// O(n) time and space if no page has more than one link. Otherwise the problem is NP-hard: the
/// search stops at about the [time limit](Options::time_limit), and [`Solution::is_optimal`] says
/// whether it finished. It holds O(n + m) for m links, and at most about 1 GiB more.
///
/// ```
/// use rootward::{Links, reach};
///
/// // 0 → 1 → 2 → 3 → 4 → 2
/// let site = Links::from_targets([1, 2, 3, 4, 2])?;
/// let solution = reach::solve(&site, &reach::Options::new().clicks(2))?;
/// assert_eq!((solution.value(), solution.plan(), solution.is_optimal()), (1, vec![3], true));
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn solve(links: &Links, options: &Options) -> Result<Solution, Error> {
    solve_within(links, options, &mut Budget::new(options.time_limit))
}

/// The same, with a `budget` in place of the options' time limit.
fn solve_within(links: &Links, options: &Options, budget: &mut Budget) -> Result<Solution, Error> {
    options.validate(links)?;
    Ok(match &links.outgoing {
        Targets::Single(targets) => {
            let swept = single::solve(targets, options);
            Solution::new(Estimate::exact(swept.value), move || swept.plan())
        }
        Targets::Many(lists) => {
            let cover = many::solve(links, lists, options, many::PAIR_LIMITS, budget);
            let estimate = Estimate {
                value: cover.sets.len(),
                bound: cover.bound,
            };
            Solution::new(estimate, move || cover.sets.clone())
        }
    })
}
