//! Depths grouped into the few bands that a table or a picture has room for.

use crate::graph::NONE;

/// The most bands within the limit, not counting home's, and the number past it.
const WITHIN: u32 = 6;
const BEYOND: u32 = 3;

/// The bands in order of depth. The last is for pages that nothing leads to.
pub struct Bands {
    /// The least depth of each band but that last.
    starts: Vec<u32>,
    clicks: u32,
}

impl Bands {
    pub fn new(home_depth: u32, clicks: u32, pages: usize) -> Self {
        // No page is deeper than there are pages, however many clicks are allowed.
        let last = clicks.min(pages as u32);
        let depths_a_band = last.div_ceil(WITHIN) as usize;
        let mut starts = vec![home_depth];
        starts.extend((home_depth + 1..=last).step_by(depths_a_band));
        starts.extend((last + 1..=last + BEYOND).filter(|&depth| depth > clicks));
        Self { starts, clicks }
    }

    pub fn clicks(&self) -> u32 {
        self.clicks
    }

    pub fn len(&self) -> usize {
        self.starts.len() + 1
    }

    /// The number of bands within the limit.
    pub fn allowed(&self) -> usize {
        self.starts.partition_point(|&start| start <= self.clicks)
    }

    /// The band of a `depth`, which is `NONE` for a page that nothing leads to.
    pub fn of(&self, depth: u32) -> usize {
        if depth == NONE {
            self.starts.len()
        } else {
            self.starts.partition_point(|&start| start <= depth) - 1
        }
    }

    /// The number of pages in each band, of those that are not `ignored`.
    pub fn sizes(&self, depths: &[u32], ignored: &[bool]) -> Vec<usize> {
        let mut sizes = vec![0; self.len()];
        for (&depth, &is_ignored) in depths.iter().zip(ignored) {
            sizes[self.of(depth)] += usize::from(!is_ignored);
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

    /// The title with the word "depth", for use outside a column of depths.
    pub fn heading(&self, band: usize) -> String {
        let is_unreachable = band + 1 == self.len();
        if is_unreachable {
            self.title(band)
        } else {
            format!("depth {}", self.title(band))
        }
    }
}
