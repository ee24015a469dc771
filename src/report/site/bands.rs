//! Depths grouped into the few bands that a table has room for.

use crate::graph::NONE;

/// The most bands within the limit, not counting home's, and the number past it.
const WITHIN: u32 = 6;
const BEYOND: u32 = 3;

/// The bands in order of depth. The last is for pages that nothing leads to.
pub struct Bands {
    /// The least depth of each band but that last.
    starts: Vec<u32>,
}

impl Bands {
    pub fn new(home_depth: u32, clicks: u32, pages: usize) -> Self {
        // No page is deeper than there are pages, however many clicks are allowed.
        let last = clicks.min(pages as u32);
        let depths_a_band = last.div_ceil(WITHIN) as usize;
        let mut starts = vec![home_depth];
        starts.extend((home_depth + 1..=last).step_by(depths_a_band));
        starts.extend((last + 1..=last + BEYOND).filter(|&depth| depth > clicks));
        Self { starts }
    }

    pub fn len(&self) -> usize {
        self.starts.len() + 1
    }

    /// The band of a `depth`, which is `NONE` for a page that nothing leads to.
    fn of(&self, depth: u32) -> usize {
        if depth == NONE {
            self.starts.len()
        } else {
            self.starts.partition_point(|&start| start <= depth) - 1
        }
    }

    /// The number of pages in each band, of those that `is_required`.
    pub fn sizes(&self, depths: &[u32], is_required: &[bool]) -> Vec<usize> {
        let mut sizes = vec![0; self.len()];
        for (&depth, &is_required) in depths.iter().zip(is_required) {
            sizes[self.of(depth)] += usize::from(is_required);
        }
        sizes
    }

    /// The depths of a band, in words.
    pub fn title(&self, band: usize) -> String {
        match (self.starts.get(band), self.starts.get(band + 1)) {
            (None, _) => "unreachable".into(),
            (Some(start), None) => format!("{start} or more"),
            (Some(start), Some(next)) if start + 1 == *next => start.to_string(),
            (Some(start), Some(next)) => format!("{start} to {}", next - 1),
        }
    }
}
