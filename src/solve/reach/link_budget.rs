//! So many new links that leave the least weight too deep: a maximum coverage, in which each page
//! is the set of those that a link to it would serve.
//!
//! If that is too large to write down, the heaviest pages are. The bound takes the rest for served.

use super::many::PAIR_LIMITS;
use super::solve_within;
use super::spread::Spread;
use crate::error::Error;
use crate::graph::{Links, Lists, NONE, flags, nodes_where};
use crate::problem::estimate::Estimate;
use crate::problem::reach::Options;
use crate::solve::budget::Budget;
use crate::solve::coverage::Coverage;
use crate::solve::solution::{Choice, Solution};
use std::cmp::Reverse;

/// The most of a search that may go to writing the pages down, and to a plan that serves them all.
const WRITING_SHARE: f64 = 0.4;
const COVER_SHARE: f64 = 0.01;

/// Finds at `most` so many pages, ascending, whose links from home leave the least weight too deep.
/// The value is that [weight](Options::weights).
///
/// # Constraints
/// As for [`solve`](super::solve). The weights have an entry for each page, and sum to less than
/// 2^120.
///
/// # Complexity
/// The problem is NP-hard. The search stops at about the [time limit](Options::time_limit), and
/// [`Solution::is_optimal`] says whether it finished. It holds O(n + m) for m links, and at most
/// about 1 GiB more.
///
/// ```
/// use rootward::{Links, reach};
///
/// // Nothing leads from home to 1 → 2, or to the much visited page 3.
/// let site = Links::from_pairs(4, &[(1, 2)])?;
/// let options = reach::Options::new().weights([1, 1, 1, 5]);
/// let found = reach::budget(&site, &options, 1)?;
/// assert_eq!((found.plan(), found.value()), (vec![3], 2));
/// assert_eq!(reach::check_budget(&site, &options, 1, &[1])?, 5);
/// let curve = reach::budget_curve(&site, &options, 2)?;
/// assert!(curve.iter().map(|point| point.value()).eq([7, 2, 0]));
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn budget(links: &Links, options: &Options, most: usize) -> Result<Solution<u128>, Error> {
    let budget = &mut Budget::new(options.time_limit);
    Ok(LinkBudget::new(links, options, budget)?
        .solve(most, budget)
        .finish())
}

/// The value of [`budget`] for each number of links from 0 to the `most`, or to the number of pages
/// if that is less.
///
/// # Constraints
/// As for [`budget`].
///
/// # Complexity
/// That of [`budget`] for each number of links, until none is left too deep. They share one time
/// limit.
pub fn budget_curve(
    links: &Links,
    options: &Options,
    most: usize,
) -> Result<Vec<Estimate<u128>>, Error> {
    let budget = &mut Budget::new(options.time_limit);
    let most = most.min(links.page_count());
    Ok(LinkBudget::new(links, options, budget)?.curve(most, budget))
}

struct LinkBudget<'a> {
    links: &'a Links,
    radius: u32,
    /// The pages that are too deep and have a weight, with those weights.
    needy: Vec<(u32, u128)>,
    /// A plan that leaves nothing too deep.
    cover: Vec<u32>,
    coverage: Coverage,
    written_weight: u128,
}

impl<'a> LinkBudget<'a> {
    fn new(links: &'a Links, options: &Options, budget: &mut Budget) -> Result<Self, Error> {
        options.validate(links)?;
        let pages = links.page_count();
        let weight = |page: usize| options.weight_of(page as u32);
        let mut options = options.clone();
        options
            .optional
            .extend(nodes_where(pages, |page| weight(page) == 0));
        let brief = &mut budget.of_search(budget.share(COVER_SHARE));
        let cover = solve_within(links, &options, brief)?.plan();

        let mut spread = Spread::new(pages);
        let too_deep = spread.too_deep(links, &options);
        let needy = nodes_where(pages, |page| too_deep[page]).into_iter();
        let mut needy: Vec<_> = needy.map(|page| (page, weight(page as usize))).collect();
        needy.sort_by_key(|&(_, weight)| Reverse(weight));
        let radius = options.clicks - 1;
        let sources = links.sources();
        let ignored = flags(pages, &options.ignored);
        let mut servers = Lists::new();
        let mut writing = budget.of_work(budget.share(WRITING_SHARE));
        for &(page, _) in &needy {
            spread.fill(|page| &sources[page as usize], &[page], radius);
            spread.found.sort_unstable();
            let is_allowed = |&page: &u32| !ignored[page as usize];
            servers.push(spread.found.iter().copied().filter(is_allowed));
            // A small site is written whole, however short the time.
            let is_late = !writing.spend(32 * spread.found.len()) && servers.total() > 1 << 16;
            if is_late || servers.total() > PAIR_LIMITS.most / 2 {
                break;
            }
        }
        let written: Vec<u128> = needy[..servers.len()]
            .iter()
            .map(|&(_, weight)| weight)
            .collect();
        Ok(Self {
            links,
            radius,
            needy,
            cover,
            written_weight: written.iter().sum(),
            coverage: Coverage::new(servers, pages, written, budget),
        })
    }

    /// The best plan of at `most` so many links.
    fn solve(&self, most: usize, budget: &mut Budget) -> Choice<u128> {
        if self.cover.len() <= most {
            return Choice {
                plan: self.cover.clone(),
                estimate: Estimate::exact(0),
            };
        }
        let covered = self.coverage.solve(most, budget);
        let mut plan = covered.sets;
        plan.sort_unstable();
        let mut spread = Spread::new(self.links.page_count());
        spread.fill(|page| self.links.targets(page), &plan, self.radius);
        let left = self
            .needy
            .iter()
            .filter(|&&(page, _)| spread.distance[page as usize] == NONE);
        let estimate = Estimate {
            value: left.map(|(_, weight)| weight).sum(),
            bound: self.written_weight - covered.bound,
        };
        Choice { plan, estimate }
    }

    /// The best for each number of links from 0 to `most`.
    fn curve(&self, most: usize, budget: &mut Budget) -> Vec<Estimate<u128>> {
        let searched = most.min(self.cover.len());
        let each = budget.share(4.0 / (searched + 1) as f64);
        let mut curve = vec![Estimate::exact(0); most + 1];
        let mut value = u128::MAX;
        for (links, point) in curve[..=searched].iter_mut().enumerate() {
            if links == 0 || links == searched || !budget.is_spent() {
                let found = budget.lend(each, |budget| self.solve(links, budget));
                value = value.min(found.estimate.value);
                point.bound = found.estimate.bound;
            }
            point.value = value;
        }
        // Fewer links never leave less.
        for links in (0..most).rev() {
            curve[links].bound = curve[links].bound.max(curve[links + 1].bound);
        }
        curve
    }
}
