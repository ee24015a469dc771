//! Breadth-first search to a limited depth, for a caller who searches many times.

use crate::graph::{Links, NONE, nodes_where};
use crate::machine::prefetch::{AHEAD, prefetch};
use crate::problem::reach::Options;

/// A layer with more than one in so many of all pages repays a sweep that sorts it, since its lists
/// are then read in the order in which they lie in memory.
const WIDE_SHARE: usize = 16;

/// In what order the pages of a layer must be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    AsFound,
    Any,
}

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
        step: impl FnMut(u32, u32) -> bool,
    ) -> bool {
        self.by_layers(next, starts, radius, Order::AsFound, step)
    }

    /// Finds all the pages within `radius` steps of the `starts`. Those that are equally far are in
    /// no set order.
    #[inline]
    pub fn fill<'a>(&mut self, next: impl Fn(u32) -> &'a [u32], starts: &[u32], radius: u32) {
        self.by_layers(next, starts, radius, Order::Any, |_, _| true);
    }

    #[inline]
    fn by_layers<'a>(
        &mut self,
        next: impl Fn(u32) -> &'a [u32],
        starts: &[u32],
        radius: u32,
        order: Order,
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
        let mut lists: [&[u32]; AHEAD] = [&[]; AHEAD];
        while !layer.is_empty() && distance < radius {
            distance += 1;
            for start in layer.clone().step_by(AHEAD) {
                let places = start..layer.end.min(start + AHEAD);
                // The lists of several pages are fetched together, so their cache misses overlap.
                for (list, &from) in lists.iter_mut().zip(&self.found[places.clone()]) {
                    *list = next(from);
                    prefetch(list, 0);
                    prefetch(list, list.len());
                }
                for (list, at) in lists.iter().zip(places) {
                    let from = self.found[at];
                    for &page in *list {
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
            layer = layer.end..self.found.len();
            let is_wide = layer.len() > self.distance.len() / WIDE_SHARE;
            if order == Order::Any && is_wide && distance < radius {
                self.sort_layer(layer.start, distance);
            }
        }
        true
    }

    /// Sorts the last layer, which starts at this place in `found` and lies at this `distance`.
    fn sort_layer(&mut self, start: usize, distance: u32) {
        let layer = nodes_where(self.distance.len(), |page| self.distance[page] == distance);
        self.found[start..].copy_from_slice(&layer);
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The pages within the `radius` of page 0 in the order of a plain queue, and their distances.
    fn plain(links: &Links, radius: u32) -> (Vec<u32>, Vec<u32>) {
        let mut distance = vec![NONE; links.page_count()];
        distance[0] = 0;
        let mut found = vec![0];
        let mut at = 0;
        while let Some(&from) = found.get(at) {
            for &page in links.targets(from) {
                if distance[page as usize] == NONE && distance[from as usize] < radius {
                    distance[page as usize] = distance[from as usize] + 1;
                    found.push(page);
                }
            }
            at += 1;
        }
        (found, distance)
    }

    #[test]
    fn both_searches_find_what_a_plain_queue_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for pages in [1, 10, 300, 5000] {
            let pair = |_| (random.u32(..pages), random.u32(..pages));
            let pairs: Vec<_> = (0..4 * pages).map(pair).collect();
            let links = Links::from_pairs(pages as usize, &pairs).unwrap();
            let mut spread = Spread::new(pages as usize);
            for radius in 0..12 {
                let (mut found, distance) = plain(&links, radius);
                spread.search(|page| links.targets(page), &[0], radius, |_, _| true);
                assert_eq!((&spread.found, &spread.distance), (&found, &distance));

                spread.fill(|page| links.targets(page), &[0], radius);
                assert_eq!(spread.distance, distance);
                assert!(
                    spread
                        .found
                        .is_sorted_by_key(|&page| distance[page as usize])
                );
                spread.found.sort_unstable();
                found.sort_unstable();
                assert_eq!(spread.found, found);
            }
        }
    }
}
