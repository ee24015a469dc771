//! Where each page stands today, and with the plan.

use super::SitePlan;
use crate::check::reach::depths;
use crate::graph::{NONE, flags, nodes_where};
use crate::machine::threads;
use std::cmp::Reverse;

/// By page.
pub struct Survey {
    /// The clicks from home, or `NONE` if nothing leads to it.
    pub before: Vec<u32>,
    pub after: Vec<u32>,
    pub is_required: Vec<bool>,
    pub is_target: Vec<bool>,
    pub clicks: u32,
}

impl Survey {
    pub fn of(plan: &SitePlan<'_>) -> Self {
        let linking = plan.linking;
        let mut before = Vec::new();
        let mut after = Vec::new();
        threads::both(
            || before = depths(&linking.site.links, &linking.options, &[]),
            || after = plan.depths_with_first(plan.plan.len()),
        );
        Self {
            is_target: flags(before.len(), plan.plan),
            before,
            after,
            is_required: linking.required(),
            clicks: linking.options.clicks,
        }
    }

    pub fn is_deep_today(&self, page: u32) -> bool {
        self.is_required[page as usize] && self.before[page as usize] > self.clicks
    }

    pub fn stays_deep(&self, page: u32) -> bool {
        self.is_required[page as usize] && self.after[page as usize] > self.clicks
    }
}

impl SitePlan<'_> {
    /// The pages that pass a `test`, the heaviest first.
    pub(super) fn pages_where(&self, test: impl Fn(u32) -> bool) -> Vec<u32> {
        let count = self.linking.site.links.page_count();
        self.heaviest_first(nodes_where(count, |page| test(page as u32)))
    }

    pub(super) fn heaviest_first(&self, mut pages: Vec<u32>) -> Vec<u32> {
        if let Some(weights) = &self.linking.site.weights {
            pages.sort_by_key(|&page| Reverse(weights.units[page as usize]));
        }
        pages
    }

    /// By page: how many pages link to it.
    pub(super) fn inlinks(&self) -> Vec<u32> {
        let links = &self.linking.site.links;
        let mut inlinks = vec![0; links.page_count()];
        for page in 0..links.page_count() as u32 {
            for &target in links.targets(page) {
                inlinks[target as usize] += 1;
            }
        }
        inlinks
    }

    /// The pages that are required and that no link leads to.
    pub(super) fn orphans(&self) -> Vec<u32> {
        let is_required = self.linking.required();
        let inlinks = self.inlinks();
        nodes_where(inlinks.len(), |page| {
            is_required[page] && inlinks[page] == 0 && page as u32 != self.linking.site.home
        })
    }

    /// By page: the first page that links to it from one less of these `depths`, or `NONE`.
    pub(super) fn ways(&self, depths: &[u32]) -> Vec<u32> {
        let mut ways = vec![NONE; depths.len()];
        // Backward, so that the first of equal ways is the one that stays.
        for page in (0..depths.len()).rev().filter(|&page| depths[page] != NONE) {
            for &target in self.linking.site.links.targets(page as u32) {
                if depths[target as usize] == depths[page] + 1 {
                    ways[target as usize] = page as u32;
                }
            }
        }
        ways
    }
}
