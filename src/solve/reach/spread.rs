//! Breadth-first search to a limited depth, for a caller who searches many times.

use crate::graph::{Links, NONE};
use crate::problem::reach::Options;

/// The pages that the latest search found. Starting a new one costs only the size of the last.
pub struct Spread {
    /// By page; `NONE` if it was not found.
    pub distance: Vec<u32>,
    /// Nearest first.
    pub found: Vec<u32>,
}

impl Spread {
    pub fn new(pages: usize) -> Self {
        Self {
            distance: vec![NONE; pages],
            found: Vec::new(),
        }
    }

    /// Finds the pages within `radius` steps of the `starts`. `step` sees each page found with the
    /// one it came from, and ends the search by returning false; so does this function then.
    #[inline]
    pub fn search<'a>(
        &mut self,
        next: impl Fn(u32) -> &'a [u32],
        starts: &[u32],
        radius: u32,
        mut step: impl FnMut(u32, u32) -> bool,
    ) -> bool {
        for page in self.found.drain(..) {
            self.distance[page as usize] = NONE;
        }
        for &page in starts {
            self.distance[page as usize] = 0;
        }
        self.found.extend(starts);
        // The places in `found` of the pages at the greatest distance so far.
        let mut layer = 0..self.found.len();
        let mut distance = 0;
        while !layer.is_empty() && distance < radius {
            distance += 1;
            for at in layer.clone() {
                let from = self.found[at];
                for &page in next(from) {
                    if self.distance[page as usize] == NONE {
                        self.distance[page as usize] = distance;
                        self.found.push(page);
                        if !step(page, from) {
                            return false;
                        }
                    }
                }
            }
            layer = layer.end..self.found.len();
        }
        true
    }

    /// Finds all the pages within `radius` steps of the `starts`.
    #[inline]
    pub fn fill<'a>(&mut self, next: impl Fn(u32) -> &'a [u32], starts: &[u32], radius: u32) {
        self.search(next, starts, radius, |_, _| true);
    }

    /// Whether each page is too deep as the site stands.
    pub fn too_deep(&mut self, links: &Links, options: &Options) -> Vec<bool> {
        let radius = options.clicks - options.home_depth();
        self.fill(|page| links.targets(page), &[options.home], radius);
        self.distance
            .iter()
            .zip(options.required(links.page_count()))
            .map(|(&distance, is_required)| distance == NONE && is_required)
            .collect()
    }
}
