//! Sites where no page has more than one link: trees that drain into cycles. Linear time.
//!
//! A page's *spare* is how many pages, from it on, are served by the best link above it. In a tree,
//! a page with no spare must be served by a new link to it or above it, and the page itself is
//! best, since everything above is served already and it carries the most spare onward. That greedy
//! choice settles the trees, and leaves each cycle with gaps to be covered by the fewest arcs of K
//! pages.
//!
//! Following links one by one would wait for memory at every step, so the work is arranged to have
//! many loads in flight: `peel` works on all the trees' leaves at once, and where too few are left
//! for that, `runs` has many walkers contract the remaining chains. What is left for `cover` to
//! follow link by link is small.

mod cell;
mod cover;
mod cycle;
mod peel;
mod runs;

use crate::graph::nodes_where;
use crate::problem::reach::Options;
use cell::{Cells, State};
use runs::Run;

/// The fewest links, and the state from which they can be listed.
#[derive(Debug)]
pub struct Swept {
    pub value: usize,
    cells: Cells,
    runs: Vec<Run>,
    clicks: u32,
}

pub fn solve(targets: &[u32], options: &Options) -> Swept {
    // More clicks than pages change nothing, and would not fit in a cell.
    let clicks = options.clicks.min(targets.len() as u32);
    let cells = Cells::new(targets);
    // A spared page needs no link, which is to say that it serves itself. Nor is it worth one,
    // since the next page that is needed serves all that it would.
    for page in options.spared() {
        cells.grant(page, 1);
    }
    cells.grant(options.home, clicks + 1 - options.home_depth());
    let in_trees = peel::peel(&cells, clicks);
    let runs = runs::contract(&cells);
    let value = in_trees + cover::cover(&runs, clicks, None);
    Swept {
        value,
        cells,
        runs,
        clicks,
    }
}

impl Swept {
    /// The pages to link, ascending.
    pub fn plan(&self) -> Vec<u32> {
        // The runs are laid end to end, with a flag for each of their pages.
        let mut starts = Vec::with_capacity(self.runs.len());
        let mut pages = 0;
        for run in &self.runs {
            starts.push(pages);
            pages += run.length;
        }
        let mut linked = vec![false; pages as usize];
        let mut mark = |run: usize, offset: u32| linked[(starts[run] + offset) as usize] = true;
        cover::cover(&self.runs, self.clicks, Some(&mut mark));
        nodes_where(self.cells.len(), |page| {
            let cell = self.cells.get(page as u32);
            if cell.state() == State::PEELED {
                return cell.spare() == 0;
            }
            let (run, offset) = runs::place(&self.cells, page as u32);
            linked[(starts[run as usize] + offset) as usize]
        })
    }
}
