//! The nearest tips to each of some focal tips.
//!
//! If a tip is among the k nearest to a focal tip, it is among the k nearest to every node on the
//! path between them. So it is enough to keep k tips at each node, and only at the focal tips and
//! the forks between them, which are the *stations*. Every tip is offered to the two stations
//! beside the place where it hangs, and the stations then pass their lists up and down.
//!
//! Distances are whole numbers of a decimal unit, so that 0.1 + 0.2 ties with 0.3.

use crate::error::{Error, require};
use crate::graph::{NONE, Tree, flags};
use crate::problem::prune::Options;
use crate::problem::{ascending, distinct_leaves};

/// The most focal tips times neighbours. Their lists take up to about 1 GiB.
const MOST_PAIRS: usize = 10_000_000;
/// The significant digits of a length that count.
const DIGITS: i32 = 14;
/// The greatest depth has at most so many digits, so that four times it fits in 96 bits.
const DEPTH_DIGITS: i32 = 28;

/// Finds the `count` tips nearest to each `focal` tip, other than itself, and returns all of those
/// in ascending order. They are chosen `among` some tips, and a tie goes to the earlier of those.
///
/// # Constraints
/// As for [`rank`](crate::prune::rank), though only the lengths count, each to 14 digits. `focal`
/// and `among` hold tips, and `among` none twice. Unless `count` takes in all, it times the number
/// of focal tips is at most 10^7.
///
/// # Complexity
/// O(n + f k) space and about that time, for f focal tips and k neighbours.
///
/// ```
/// use rootward::{Tree, prune};
///
/// // ((3:1, 4:2):3, 2:4) in Newick.
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// let options = prune::Options::new().lengths([0.0, 3.0, 4.0, 1.0, 2.0]);
/// assert_eq!(prune::neighbours(&tree, &options, &[2], &tree.leaves(), 1)?, [3]);
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn neighbours(
    tree: &Tree,
    options: &Options,
    focal: &[u32],
    among: &[u32],
    count: usize,
) -> Result<Vec<u32>, Error> {
    options.validate(tree)?;
    distinct_leaves(tree, &[focal, among].concat(), &[])?;
    let focal = ascending(focal);
    if count >= among.len() && focal.len() > 1 {
        return Ok(ascending(among));
    }
    let count = count.min(among.len());
    require(
        count.saturating_mul(focal.len()) <= MOST_PAIRS,
        "the focal tips times their neighbours",
        "at most 10,000,000",
    )?;

    let stations = Stations::new(tree, &focal);
    let lists = stations.nearest(&whole_depths(tree, options), among, count + 1);
    let mut found = Vec::new();
    for tip in focal {
        let list = &lists[stations.above[tip as usize] as usize];
        let tips = list.entries.iter().map(|&entry| among[place(entry)]);
        found.extend(tips.filter(|&other| other != tip).take(count));
    }
    Ok(ascending(found))
}

/// The root, the focal tips and the forks between them, numbered from the top down.
struct Stations {
    /// By station: its node, and the station above it.
    nodes: Vec<u32>,
    parents: Vec<u32>,
    /// By node: the nearest node at or above it that has a focal tip below it, or else the root.
    junctions: Vec<u32>,
    /// By junction: the nearest station at or above it, and at or below it.
    above: Vec<u32>,
    below: Vec<u32>,
}

impl Stations {
    fn new(tree: &Tree, focal: &[u32]) -> Self {
        let mut is_station = flags(tree.node_count(), focal);
        let mut is_junction = is_station.clone();
        for (node, parent) in tree.branches().rev() {
            is_station[parent] |= is_junction[node] & is_junction[parent];
            is_junction[parent] |= is_junction[node];
        }
        let mut stations = Self {
            nodes: vec![0],
            parents: vec![NONE],
            junctions: vec![0; tree.node_count()],
            above: vec![0; tree.node_count()],
            below: vec![0; tree.node_count()],
        };
        for (node, parent) in tree.branches() {
            if !is_junction[node] {
                stations.junctions[node] = stations.junctions[parent];
                continue;
            }
            stations.junctions[node] = node as u32;
            stations.above[node] = stations.above[parent];
            if is_station[node] {
                stations.above[node] = stations.nodes.len() as u32;
                stations.below[node] = stations.above[node];
                stations.nodes.push(node as u32);
                stations.parents.push(stations.above[parent]);
            }
        }
        for (node, parent) in tree.branches().rev() {
            if is_junction[node] && !is_station[parent] && parent > 0 {
                stations.below[parent] = stations.below[node];
            }
        }
        stations
    }

    /// By station, the `count` nearest of the tips `among`.
    fn nearest(&self, depths: &[u128], among: &[u32], count: usize) -> Vec<Shortlist> {
        let depth = |station: usize| depths[self.nodes[station] as usize];
        let mut lists = vec![Shortlist::new(count); self.nodes.len()];
        for (place, &tip) in among.iter().enumerate() {
            let junction = self.junctions[tip as usize] as usize;
            let hanging = depths[tip as usize] - depths[junction];
            for station in [self.above[junction], self.below[junction]] {
                let distance = hanging + depths[junction].abs_diff(depth(station as usize));
                lists[station as usize].offer(entry(distance, place));
            }
        }
        let branches = (1..lists.len()).map(|station| [station, self.parents[station] as usize]);
        let downward = branches.clone().map(|[station, parent]| [parent, station]);
        for ends in branches.rev().chain(downward) {
            let length = entry(depth(ends[0]).abs_diff(depth(ends[1])), 0);
            let [from, to] = lists.get_disjoint_mut(ends).expect("a branch has two ends");
            from.settle();
            for &entry in &from.entries {
                to.offer(entry + length);
            }
        }
        for list in &mut lists {
            list.settle();
        }
        lists
    }
}

/// A tip's `distance` and its `place` among the tips, in a number that sorts by both.
fn entry(distance: u128, place: usize) -> u128 {
    distance << 32 | place as u128
}

fn place(entry: u128) -> usize {
    entry as u32 as usize
}

/// The `count` least of the entries that are offered, with each tip once.
#[derive(Clone)]
struct Shortlist {
    count: usize,
    entries: Vec<u128>,
    /// An entry that is not less than this cannot be among them.
    limit: u128,
    is_settled: bool,
}

impl Shortlist {
    fn new(count: usize) -> Self {
        Self {
            count,
            entries: Vec::new(),
            limit: u128::MAX,
            is_settled: true,
        }
    }

    #[inline]
    fn offer(&mut self, entry: u128) {
        if entry < self.limit {
            self.entries.push(entry);
            self.is_settled = false;
            if self.entries.len() >= 2 * self.count {
                self.settle();
            }
        }
    }

    /// Leaves just those entries, ascending.
    fn settle(&mut self) {
        if std::mem::replace(&mut self.is_settled, true) {
            return;
        }
        // The tips come to the top of each number, so that sorting brings a tip's entries together.
        let by_tip = |entry: &u128| entry.rotate_right(32);
        self.entries.sort_unstable_by_key(by_tip);
        self.entries.dedup_by_key(|entry| place(*entry));
        self.entries.sort_unstable();
        self.entries.truncate(self.count);
        if let Some(&last) = self.entries.get(self.count - 1) {
            self.limit = last;
        }
    }
}

/// Each node's distance from the root, in units of a power of ten.
fn whole_depths(tree: &Tree, options: &Options) -> Vec<u128> {
    let mut real = vec![0.0; tree.node_count()];
    for (node, parent) in tree.branches() {
        real[node] = real[parent] + options.length_of(node);
    }
    let deepest = real.into_iter().fold(1e-270, f64::max);
    let places = DEPTH_DIGITS - deepest.log10().ceil() as i32;
    // A length below a `limit`, times the `factor`, has at most `DIGITS` digits before the point.
    // It is rounded there, and the remaining zeros are added as an integer, which is exact.
    let scales = Vec::from_iter((0..=DEPTH_DIGITS - DIGITS + 1).map(|zeros| {
        let factor = 10f64.powi(places - zeros);
        let limit = 10f64.powi(DIGITS) / factor;
        (limit, factor, 10u128.pow(zeros as u32))
    }));
    let mut depths = vec![0; tree.node_count()];
    for (node, parent) in tree.branches() {
        let length = options.length_of(node);
        let (_, factor, unit) = scales[scales.partition_point(|&(limit, ..)| limit <= length)];
        depths[node] = depths[parent] + u128::from((length * factor + 0.5) as u64) * unit;
    }
    depths
}
