//! Clicks through the site.

use super::{forbid, members};
use crate::error::Error;
use crate::graph::{Links, NONE, flags};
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
    options.validate(links)?;
    members(links.page_count(), plan)?;
    let ignored = flags(links.page_count(), &options.ignored);
    forbid(plan, "is ignored, so it may not be linked", |page| {
        ignored[page]
    })?;
    for (page, depth) in depths(links, options, plan).into_iter().enumerate() {
        let is_reached = depth != NONE;
        let is_near = is_reached && depth <= options.clicks;
        if !is_near && !ignored[page] {
            return Err(Error::TooDeep {
                page: page as u32,
                depth: is_reached.then_some(depth),
                clicks: options.clicks,
            });
        }
    }
    Ok(plan.len())
}

/// The depth of each page once the `plan` is carried out, or `NONE` if nothing leads to it.
pub(crate) fn depths(links: &Links, options: &Options, plan: &[u32]) -> Vec<u32> {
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
        for &target in links.targets(page) {
            if depth[target as usize] == NONE {
                depth[target as usize] = clicks + 1;
                queue.push_back((target, clicks + 1));
            }
        }
    }
    depth
}
