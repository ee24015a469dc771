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
use super::cover::Cover;
use crate::error::Error;
use crate::graph::{Links, Targets};
use crate::problem::reach::Options;

/// The best plan found, and how good any plan could be.
#[derive(Debug)]
pub struct Solution(Found);

#[derive(Debug)]
enum Found {
    Swept(single::Swept),
    Searched(Cover),
}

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
    Ok(Solution(match &links.outgoing {
        Targets::Single(targets) => Found::Swept(single::solve(targets, options)),
        Targets::Many(lists) => {
            let cover = many::solve(links, lists, options, many::PAIR_LIMITS, budget);
            Found::Searched(cover)
        }
    }))
}

impl Solution {
    /// The number of links in the plan.
    pub fn value(&self) -> usize {
        match &self.0 {
            Found::Searched(cover) => cover.sets.len(),
            Found::Swept(swept) => swept.value,
        }
    }

    /// No plan has fewer links than this.
    pub fn bound(&self) -> usize {
        match &self.0 {
            Found::Searched(cover) => cover.bound,
            Found::Swept(swept) => swept.value,
        }
    }

    /// Whether the plan is proved to have the fewest links: its value meets the bound.
    pub fn is_optimal(&self) -> bool {
        self.value() == self.bound()
    }

    /// The pages to link from home, ascending.
    ///
    /// # Complexity
    /// O(n) time and space.
    pub fn plan(&self) -> Vec<u32> {
        match &self.0 {
            Found::Searched(cover) => cover.sets.clone(),
            Found::Swept(swept) => swept.plan(),
        }
    }
}
