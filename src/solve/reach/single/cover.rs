//! Places the links on the runs: greedily on those in trees, and then on each cycle.

use super::cycle::Cycle;
use super::runs::Run;
use crate::graph::nodes_where;

/// In place of a count of the runs waited for: the run has its links.
const DONE: u32 = u32::MAX;

/// A callback for each link, given as a run and an offset in it.
pub type OnLink<'a> = Option<&'a mut dyn FnMut(usize, u32)>;

/// The fewest links that serve the `runs`.
pub fn cover(runs: &[Run], clicks: u32, on_link: OnLink<'_>) -> usize {
    let mut waiting = vec![0; runs.len()];
    for run in runs {
        waiting[run.next as usize] += 1;
    }
    let spare = runs.iter().map(|run| run.spare).collect();
    let mut sweep = Sweep {
        runs,
        clicks,
        on_link,
        spare,
        waiting,
    };
    let in_trees = sweep.cover_trees();
    in_trees + sweep.cover_cycles()
}

struct Sweep<'a, 'b> {
    runs: &'a [Run],
    clicks: u32,
    on_link: OnLink<'b>,
    /// By run: the most spare that has reached its first page.
    spare: Vec<u32>,
    /// By run: how many of those that lead to it are not yet served, or `DONE`.
    waiting: Vec<u32>,
}

impl Sweep<'_, '_> {
    /// Serves each run once all above it are served, which leaves the cycles. Returns the links
    /// added.
    fn cover_trees(&mut self) -> usize {
        let mut links = 0;
        let mut ready = nodes_where(self.runs.len(), |run| self.waiting[run] == 0);
        let mut served = 0;
        while let Some(&at) = ready.get(served) {
            let at = at as usize;
            let run = self.runs[at];
            let spare = self.spare[at];
            let added = run.length.saturating_sub(spare).div_ceil(self.clicks);
            if let Some(on_link) = &mut self.on_link {
                for link in 0..added {
                    on_link(at, spare + link * self.clicks);
                }
            }
            let next = run.next as usize;
            self.spare[next] = self.spare[next].max(spare + added * self.clicks - run.length);
            self.waiting[at] = DONE;
            self.waiting[next] -= 1;
            if self.waiting[next] == 0 {
                ready.push(run.next);
            }
            links += added as usize;
            served += 1;
        }
        links
    }

    /// Returns the links added.
    fn cover_cycles(&mut self) -> usize {
        let mut links = 0;
        // There may be millions of cycles, so their buffers are reused.
        let mut members = Vec::new();
        let mut cycle = Cycle::default();
        for mut at in 0..self.runs.len() {
            members.clear();
            while self.waiting[at] != DONE {
                self.waiting[at] = DONE;
                members.push(at);
                at = self.runs[at].next as usize;
            }
            self.carry_spare_round(&members);
            cycle.measure(members.iter().map(|&at| (self.runs[at], self.spare[at])));
            if let Some((start, added)) = cycle.best_start(self.clicks) {
                links += added;
                if self.on_link.is_some() {
                    self.report(&members, cycle.links_from(start, self.clicks).take(added));
                }
            }
        }
        links
    }

    fn carry_spare_round(&mut self, members: &[usize]) {
        // Spare that enters late in the cycle reaches its early pages only on the second lap.
        for &at in members.iter().chain(members) {
            let run = &self.runs[at];
            let next = run.next as usize;
            self.spare[next] = self.spare[next].max(self.spare[at].saturating_sub(run.length));
        }
    }

    /// Calls `on_link` for the links at these ascending `positions` on the cycle of the `members`.
    fn report(&mut self, members: &[usize], positions: impl Iterator<Item = u64>) {
        let Some(on_link) = &mut self.on_link else {
            return;
        };
        let length = |member: usize| u64::from(self.runs[members[member]].length);
        let mut member = 0;
        let mut run_start = 0;
        for position in positions {
            while run_start + length(member) <= position {
                run_start += length(member);
                member += 1;
                if member == members.len() {
                    member = 0;
                }
            }
            on_link(members[member], (position - run_start) as u32);
        }
    }
}
