//! Breadth-first search to a limited depth, for a caller who searches many times.

use crate::graph::{Links, NONE, flags};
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

    /// Finds the pages within `radius` steps of the `starts`. `step` sees each page found with the one it came from,
    /// and ends the search by returning false; so does this function then.
    #[inline]
    pub fn search<'a>(
        &mut self,
        next: impl Fn(u32) -> &'a [u32],
        starts: &[u32],
        radius: u32,
        mut step: impl FnMut(u32, u32) -> bool,
    ) -> bool {
        self.found
            .drain(..)
            .for_each(|page| self.distance[page as usize] = NONE);
        starts
            .iter()
            .for_each(|&page| self.distance[page as usize] = 0);
        self.found.extend(starts);
        let (mut done, mut distance) = (0, 0);
        while done < self.found.len() && distance < radius {
            distance += 1;
            for at in std::mem::replace(&mut done, self.found.len())..done {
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
        }
        true
    }

    /// Whether each page is too deep as the site stands.
    pub fn too_deep(&mut self, links: &Links, options: &Options) -> Vec<bool> {
        self.search(
            |page| links.targets(page),
            &[options.home],
            options.clicks - options.home_depth(),
            |_, _| true,
        );
        let ignored = flags(links.page_count(), &options.ignored);
        self.distance
            .iter()
            .zip(ignored)
            .map(|(&distance, ignored)| distance == NONE && !ignored)
            .collect()
    }
}
