//! Trades a plan's pages for others, so that fewer of its links must be on home itself.
//!
//! A link one click from home serves pages within K - 2 links of its target, and not K - 1. So each
//! link in turn looks for a target that has within K - 2 all the pages that only it serves.

use super::spread::Spread;
use crate::graph::{Links, NONE, flags};
use crate::problem::reach::Options;

/// The work that is allowed whatever the size of the site.
const LEAST_WORK: usize = 1 << 24;

/// A plan of the same size that serves every page that the `plan` does, with the links that must be
/// on home first. No page that `is_unfit` comes into it.
pub fn move_off_home(
    links: &Links,
    options: &Options,
    plan: &[u32],
    is_unfit: impl Fn(u32) -> bool,
) -> Vec<u32> {
    let radius = options.clicks - 1;
    if radius == 0 || options.entry_points {
        return plan.to_vec();
    }
    let pages = links.page_count();
    let mut state = State {
        links,
        spread: Spread::new(pages),
        servers: vec![0; pages],
        work_left: LEAST_WORK + 8 * pages,
    };
    for &target in plan {
        if state.work_left == 0 {
            return plan.to_vec();
        }
        state.add(target, radius);
    }

    let too_deep = state.spread.too_deep(links, options);
    let mut is_barred = flags(pages, &[plan, &options.ignored].concat());
    let mut on_home = Vec::new();
    let mut others = Vec::new();
    for &target in plan {
        if state.work_left == 0 {
            on_home.push(target);
            continue;
        }
        state.remove(target, radius);
        let is_own = |&page: &u32| too_deep[page as usize] && state.servers[page as usize] == 0;
        let own: Vec<u32> = state
            .spread
            .found
            .iter()
            .rev()
            .copied()
            .filter(is_own)
            .collect();
        let stand_in = match own.first() {
            Some(&farthest) if state.spread.distance[farthest as usize] == radius => {
                let near = state.near_all(&own, radius - 1);
                near.into_iter()
                    .find(|&page| !is_barred[page as usize] && !is_unfit(page))
            }
            _ => Some(target),
        };
        match stand_in {
            Some(page) => {
                is_barred[page as usize] = true;
                state.add(page, radius - 1);
                others.push(page);
            }
            None => {
                state.add(target, radius);
                on_home.push(target);
            }
        }
    }
    others.sort_unstable();
    [on_home, others].concat()
}

struct State<'a> {
    links: &'a Links,
    spread: Spread,
    /// By page: how many links serve it.
    servers: Vec<u32>,
    work_left: usize,
}

impl State<'_> {
    /// Adds a link that serves the pages within a `radius` of the `target`.
    fn add(&mut self, target: u32, radius: u32) {
        let next = |page| self.links.targets(page);
        self.spread.fill(next, &[target], radius);
        self.count(1);
    }

    /// Takes such a link away, and leaves its pages in `spread` as they were found.
    fn remove(&mut self, target: u32, radius: u32) {
        let next = |page| self.links.targets(page);
        self.spread.search(next, &[target], radius, |_, _| true);
        self.count(-1);
    }

    /// Adds a `change` to the servers of the pages in `spread`.
    fn count(&mut self, change: i32) {
        for &page in &self.spread.found {
            let servers = &mut self.servers[page as usize];
            *servers = servers.wrapping_add_signed(change);
        }
        self.work_left = self.work_left.saturating_sub(4 * self.spread.found.len());
    }

    /// The pages that have all the `wanted` within a `radius`, ascending.
    fn near_all(&mut self, wanted: &[u32], radius: u32) -> Vec<u32> {
        let sources = self.links.sources();
        let mut near = Vec::new();
        for (at, &page) in wanted.iter().enumerate() {
            self.spread
                .fill(|page| &sources[page as usize], &[page], radius);
            self.work_left = self.work_left.saturating_sub(4 * self.spread.found.len());
            if at == 0 {
                near.clone_from(&self.spread.found);
            }
            near.retain(|&page| self.spread.distance[page as usize] != NONE);
            if near.is_empty() || self.work_left == 0 {
                return Vec::new();
            }
        }
        near.sort_unstable();
        near
    }
}
