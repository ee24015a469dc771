//! Clicks through the site.

use super::{forbid, members};
use crate::error::Error;
use crate::graph::{Links, NONE, flags, nodes_where};
use crate::problem::reach::Options;
use std::collections::VecDeque;

/// Links the pages of `plan` from home, and returns their number if no page is then too deep.
///
/// # Constraints
/// As for [`solve`](crate::reach::solve). A plan that leaves a page too deep, or holds a repeated
/// or ignored page, gives an error of the kind [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n + m) time for m links, and O(n) space.
///
/// ```
/// use rootward::{Links, reach};
///
/// let site = Links::from_targets([1, 2, 3, 4, 2])?;
/// let options = reach::Options::new().clicks(2);
/// assert_eq!(reach::check(&site, &options, &[3])?, 1);
/// assert!(reach::check(&site, &options, &[]).is_err());
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn check(links: &Links, options: &Options, plan: &[u32]) -> Result<usize, Error> {
    require_allowed(links, options, plan)?;
    let depths = depths(links, options, plan);
    match too_deep(options, &depths).first() {
        None => Ok(plan.len()),
        Some(&page) => Err(fault(options, page, depths[page as usize])),
    }
}

/// Links the pages of `plan` from home, and returns the weight that is then too deep.
///
/// # Constraints
/// As for [`budget`](crate::reach::budget). A plan of more than the `most` links, or with a
/// repeated or ignored page, gives an error of the kind
/// [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n + m) time for m links, and O(n) space.
pub fn check_budget(
    links: &Links,
    options: &Options,
    most: usize,
    plan: &[u32],
) -> Result<u128, Error> {
    require_within(most, plan)?;
    require_allowed(links, options, plan)?;
    Ok(weight_too_deep(options, &depths(links, options, plan)))
}

pub(crate) fn require_within(limit: usize, plan: &[u32]) -> Result<(), Error> {
    let size = plan.len();
    if size > limit {
        return Err(Error::OverBudget { size, limit });
    }
    Ok(())
}

pub(crate) fn weight_too_deep(options: &Options, depths: &[u32]) -> u128 {
    let pages = too_deep(options, depths).into_iter();
    pages.map(|page| options.weight_of(page)).sum()
}

/// Refuses a `plan` that holds a repeated or ignored page.
pub(crate) fn require_allowed(links: &Links, options: &Options, plan: &[u32]) -> Result<(), Error> {
    options.validate(links)?;
    members(links.page_count(), plan)?;
    let ignored = flags(links.page_count(), &options.ignored);
    forbid(plan, "is ignored, so it may not be linked", |page| {
        ignored[page]
    })
}

/// The pages that must be reached, and that these `depths` put beyond the limit.
pub(crate) fn too_deep(options: &Options, depths: &[u32]) -> Vec<u32> {
    let required = options.required(depths.len());
    let is_near = |depth: u32| depth != NONE && depth <= options.clicks;
    nodes_where(depths.len(), |page| {
        required[page] && !is_near(depths[page])
    })
}

/// What is wrong with a `page` at this `depth`.
pub(crate) fn fault(options: &Options, page: u32, depth: u32) -> Error {
    Error::TooDeep {
        page,
        depth: (depth != NONE).then_some(depth),
        clicks: options.clicks,
    }
}

/// The depth of each page once each of the `sources` links to the target at the same place.
#[cfg(feature = "files")]
pub(crate) fn depths_with_pairs(
    links: &Links,
    options: &Options,
    sources: &[u32],
    targets: &[u32],
) -> Vec<u32> {
    let pairs = sources.iter().copied().zip(targets.iter().copied());
    let added = crate::graph::Lists::grouped(links.page_count(), pairs);
    click_through(links, options, &[], |page| &added[page as usize])
}

/// The depth of each page once the `plan` is carried out, or `NONE` if nothing leads to it.
pub(crate) fn depths(links: &Links, options: &Options, plan: &[u32]) -> Vec<u32> {
    click_through(links, options, plan, |_| &[])
}

/// The same, where each page also has some `added` links.
fn click_through<'a>(
    links: &Links,
    options: &Options,
    plan: &[u32],
    added: impl Fn(u32) -> &'a [u32],
) -> Vec<u32> {
    let mut depth = vec![NONE; links.page_count()];
    // Home is no deeper than a planned page, so the queue starts in order of depth.
    depth[options.home as usize] = options.home_depth();
    let mut queue = VecDeque::from([(options.home, options.home_depth())]);
    for &page in plan {
        if page != options.home {
            depth[page as usize] = 1;
            queue.push_back((page, 1));
        }
    }
    while let Some((page, clicks)) = queue.pop_front() {
        for &target in links.targets(page).iter().chain(added(page)) {
            if depth[target as usize] == NONE {
                depth[target as usize] = clicks + 1;
                queue.push_back((target, clicks + 1));
            }
        }
    }
    depth
}
