//! What each link of a plan is for.

use super::spread::Spread;
use crate::graph::{Links, NONE};
use crate::problem::reach::Options;
use std::cmp::Reverse;

/// One new link, and the too-deep pages for which its target is the nearest.
#[derive(Debug, Clone, Copy)]
pub struct Duty {
    pub target: u32,
    pub pages: u32,
    /// How deep the page that carries the link may be, and still keep the farthest of those pages
    /// within the limit. No page is counted on for two links, so all these depths hold together.
    pub source_depth: u32,
}

/// The duties of a valid `plan`, most pages first, and for each page the target it is assigned to
/// (or `NONE`). Of targets that are equally near, the first gets the page.
pub fn assign(links: &Links, options: &Options, plan: &[u32]) -> (Vec<Duty>, Vec<u32>) {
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
    let mut duties: Vec<Duty> = plan
        .iter()
        .map(|&target| Duty {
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
        let duty = &mut duties[*owner as usize];
        duty.pages += 1;
        duty.source_depth = duty.source_depth.min(radius - spread.distance[page]);
        *owner = duty.target;
    }
    duties.sort_by_key(|duty| (Reverse(duty.pages), duty.target));
    (duties, owners)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_deep_page_goes_to_its_nearest_target() {
        let chain = Links::from_targets([1, 2, 3, 4, 5, 6, 7, 8, 8]).unwrap();
        let (duties, owners) = assign(&chain, &Options::new().clicks(4), &[3, 6]);
        assert_eq!(owners, [NONE, NONE, NONE, NONE, NONE, 3, 6, 6, 6]);
        let duties: Vec<_> = duties
            .iter()
            .map(|duty| (duty.target, duty.pages, duty.source_depth))
            .collect();
        assert_eq!(duties, [(6, 3, 1), (3, 1, 1)]);
    }
}
