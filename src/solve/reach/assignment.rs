//! What each link of a plan is for.

use super::spread::Spread;
use crate::graph::{Links, NONE};
use crate::problem::reach::Options;
use std::cmp::Reverse;

/// One new link, and the too-deep pages for which its target is the nearest.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct LinkAssignment {
    pub target: u32,
    pub pages: u32,
    /// How deep the page that carries the link may be, and still keep the farthest of those pages
    /// within the limit. No page is counted on for two links, so all these depths hold together.
    pub source_depth: u32,
}

/// The assignments of a valid `plan`, most pages first, and for each page the target it is assigned
/// to (or `NONE`). Of targets that are equally near, the first gets the page.
pub fn assign(links: &Links, options: &Options, plan: &[u32]) -> (Vec<LinkAssignment>, Vec<u32>) {
    let radius = options.clicks - 1;
    let mut spread = Spread::new(links.page_count());
    let too_deep = spread.too_deep(links, options);
    // By page: at first the place in the plan of the nearest target, and then that target.
    let mut owners = vec![NONE; links.page_count()];
    for (place, &target) in (0..).zip(plan) {
        owners[target as usize] = place;
    }
    let inherit = |page: u32, from: u32| {
        owners[page as usize] = owners[from as usize];
        true
    };
    spread.search(|page| links.targets(page), plan, radius, inherit);
    let mut assignments: Vec<LinkAssignment> = plan
        .iter()
        .map(|&target| LinkAssignment {
            target,
            pages: 0,
            source_depth: radius,
        })
        .collect();
    for (page, owner) in owners.iter_mut().enumerate() {
        if *owner == NONE || !too_deep[page] {
            *owner = NONE;
            continue;
        }
        let link = &mut assignments[*owner as usize];
        link.pages += 1;
        link.source_depth = link.source_depth.min(radius - spread.distance[page]);
        *owner = link.target;
    }
    assignments.sort_by_key(|link| (Reverse(link.pages), link.target));
    (assignments, owners)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_deep_page_goes_to_its_nearest_target() {
        let chain = Links::from_targets([1, 2, 3, 4, 5, 6, 7, 8, 8]).unwrap();
        let (assignments, owners) = assign(&chain, &Options::new().clicks(4), &[3, 6]);
        assert_eq!(owners, [NONE, NONE, NONE, NONE, NONE, 3, 6, 6, 6]);
        let assignments: Vec<_> = assignments
            .iter()
            .map(|link| (link.target, link.pages, link.source_depth))
            .collect();
        assert_eq!(assignments, [(6, 3, 1), (3, 1, 1)]);
    }
}
