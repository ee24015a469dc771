//! Depths grouped into the few bands that a table or a picture has room for.

/// The most bands within the limit, home's apart, and the number past it.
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
        let clicks = clicks.min(pages as u32);
        let within = (home_depth + 1..=clicks).step_by(clicks.div_ceil(WITHIN) as usize);
        Self { starts: [home_depth].into_iter().chain(within).chain(clicks + 1..=clicks + BEYOND).collect(), clicks }
    }

    pub fn len(&self) -> usize {
        self.starts.len() + 1
    }

    /// The number of bands within the limit.
    pub fn allowed(&self) -> usize {
        self.starts.partition_point(|&start| start <= self.clicks)
    }

    pub fn of(&self, depth: Option<u32>) -> usize {
        depth.map_or(self.starts.len(), |depth| self.starts.partition_point(|&start| start <= depth) - 1)
    }

    pub fn title(&self, band: usize) -> String {
        match (self.starts.get(band), self.starts.get(band + 1)) {
            (None, _) => "unreachable".into(),
            (Some(start), None) => format!("{start} or more"),
            (Some(start), Some(next)) if start + 1 == *next => start.to_string(),
            (Some(start), Some(next)) => format!("{start} to {}", next - 1),
        }
    }
}
