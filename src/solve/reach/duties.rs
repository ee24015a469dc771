//! What each link of a plan is for.

use super::spread::Spread;
use crate::graph::{Links, NONE};
use crate::problem::reach::Options;

/// One new link, and the too-deep pages for which its target is the nearest.
#[derive(Debug, Clone, Copy)]
pub struct Duty {
    pub target: u32,
    pub pages: u32,
    /// How deep the page that carries the link may be, and still keep the farthest of those pages within the limit.
    /// No page is counted on for two links, so all these depths hold together.
    pub source_depth: u32,
}

/// The duties of a valid `plan`, most pages first, and for each page the target it is assigned to (or `NONE`).
pub fn assign(links: &Links, options: &Options, plan: &[u32]) -> (Vec<Duty>, Vec<u32>) {
    let (mut spread, radius) = (Spread::new(links.page_count()), options.clicks - 1);
    let too_deep = spread.too_deep(links, options);
    let mut owner = vec![NONE; links.page_count()];
    (0..)
        .zip(plan)
        .for_each(|(link, &target)| owner[target as usize] = link);
    spread.search(
        |page| links.targets(page),
        plan,
        radius,
        |page, from| {
            owner[page as usize] = owner[from as usize];
            true
        },
    );
    let mut duties: Vec<Duty> = plan
        .iter()
        .map(|&target| Duty {
            target,
            pages: 0,
            source_depth: radius,
        })
        .collect();
    for (page, owner) in owner.iter_mut().enumerate() {
        *owner = duties
            .get_mut(*owner as usize)
            .filter(|_| too_deep[page])
            .map_or(NONE, |duty| {
                duty.pages += 1;
                duty.source_depth = duty.source_depth.min(radius - spread.distance[page]);
                duty.target
            });
    }
    duties.sort_by_key(|duty| std::cmp::Reverse(duty.pages));
    (duties, owner)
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
