//! A tree as a list of steps for a stack: push a tip, or merge the top two.
//!
//! The largest child comes first, which keeps the stack low. A polytomy's children are merged
//! with others of about their size.

use crate::graph::NONE;
use crate::problem::represent::Service;
use std::cmp::Reverse;
use std::ops::Range;

/// A tree is cut into at least so many clades, to keep all threads busy to the end.
pub const CLADES: usize = 32;
/// A clade of fewer steps is not worth a job of its own.
const FEWEST_STEPS: usize = 1 << 8;
/// A tree of fewer steps is not worth a second thread.
const FEWEST_TO_CUT: usize = 1 << 15;

#[derive(Clone, Copy)]
pub struct Step {
    /// `NONE` for a merge.
    pub tip: u32,
    /// How many steps make its subtree. They end with this one.
    count: u32,
    /// How far up the point of view then moves.
    pub length: f64,
}

pub struct Schedule {
    pub steps: Vec<Step>,
    /// The steps of some clades that can be solved apart, ascending. They do not depend on the
    /// number of threads.
    pub clades: Vec<Range<usize>>,
}

impl Schedule {
    pub fn new(service: &Service) -> Self {
        let mut schedule = Self {
            steps: steps(service),
            clades: Vec::new(),
        };
        if schedule.steps.len() >= FEWEST_TO_CUT {
            schedule.clades = schedule.largest(|_| 0.0, |_, _| true);
            schedule.clades.retain(|steps| steps.len() >= FEWEST_STEPS);
        }
        schedule
    }

    /// The steps of the largest subtrees that `fit`, ascending. Each is judged by the `weight` of
    /// its tips and by its height, and none is larger than a clade.
    pub fn largest(
        &self,
        weight: impl Fn(u32) -> f64,
        fit: impl Fn(f64, f64) -> bool,
    ) -> Vec<Range<usize>> {
        let most = self.steps.len().max(FEWEST_TO_CUT) / CLADES;
        let mut found: Vec<Range<usize>> = Vec::new();
        let mut stack: Vec<(f64, f64)> = Vec::new();
        for (at, step) in self.steps.iter().enumerate() {
            if step.tip != NONE {
                stack.push((weight(step.tip), step.length));
                continue;
            }
            let [one, other] = [(); 2].map(|()| stack.pop().expect("a merge has two halves"));
            let weight = one.0 + other.0;
            let height = one.1.max(other.1);
            stack.push((weight, height + step.length));
            let steps = at + 1 - step.count as usize..at + 1;
            if steps.len() <= most && fit(weight, height) {
                while found.pop_if(|inner| inner.start >= steps.start).is_some() {}
                found.push(steps);
            }
        }
        found
    }
}

fn steps(service: &Service) -> Vec<Step> {
    let tree = &service.tree;
    let mut tips: Vec<u32> = tree.leaf_flags().into_iter().map(u32::from).collect();
    for (node, parent) in tree.branches().rev() {
        tips[parent] += tips[node];
    }
    let count = |node: u32| 2 * tips[node as usize] - 1;
    let merge = Step {
        tip: NONE,
        count: 1,
        length: 0.0,
    };
    let mut steps = vec![merge; count(0) as usize];
    let mut starts = vec![0; tree.node_count()];
    let children = tree.children();
    let mut team = Vec::new();
    // The counts of the children, and of their merges, that are on the stack.
    let mut stack: Vec<u32> = Vec::new();
    for node in 0..tree.node_count() as u32 {
        let mut next = starts[node as usize] as usize;
        children.of(node).clone_into(&mut team);
        if team.is_empty() {
            steps[next].tip = node;
        }
        team.sort_by_key(|&child| Reverse(count(child)));
        stack.clear();
        for (place, &child) in team.iter().enumerate() {
            starts[child as usize] = next as u32;
            next += count(child) as usize;
            steps[next - 1].length += service.options.length_of(child as usize);
            let is_last = place + 1 == team.len();
            let mut top = count(child);
            while let Some(below) = stack.pop_if(|below| is_last || *below <= 2 * top) {
                top += below + 1;
                steps[next].count = top;
                next += 1;
            }
            stack.push(top);
        }
    }
    steps
}
