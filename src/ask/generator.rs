//! Seeded inputs in the judges' formats, for testing other solutions.

use crate::graph::MAX_NODES;
use crate::message::{Error, Result};
use crate::named::words::quote;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The shape of a generated input. In a site, a tree's branches are links toward its root.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Each node's parent is any earlier node.
    Random,
    /// Each node's parent is one of the 20 before it.
    Deep,
    /// One chain.
    Path,
    /// Every node is a child of the root.
    Star,
    /// A complete binary tree.
    Binary,
    /// A chain of half the nodes, with the rest at its end.
    Broom,
    /// A chain with a leaf on every node.
    Caterpillar,
    /// Sites only: each page links to any other.
    Map,
    /// Sites only: one cycle.
    Ring,
    /// Sites only: cycles of about 50 pages.
    Rings,
    /// Sites only: a cycle of half the pages, with random trees that lead into it.
    Tails,
}

impl Shape {
    /// Every shape.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Deep,
        Self::Path,
        Self::Star,
        Self::Binary,
        Self::Broom,
        Self::Caterpillar,
        Self::Map,
        Self::Ring,
        Self::Rings,
        Self::Tails,
    ];

    /// What the command calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Deep => "deep",
            Self::Path => "path",
            Self::Star => "star",
            Self::Binary => "binary",
            Self::Broom => "broom",
            Self::Caterpillar => "caterpillar",
            Self::Map => "map",
            Self::Ring => "ring",
            Self::Rings => "rings",
            Self::Tails => "tails",
        }
    }

    fn is_tree(self) -> bool {
        !matches!(self, Self::Map | Self::Ring | Self::Rings | Self::Tails)
    }

    /// The parent of a `node` other than the root.
    fn parent(self, node: u32, count: u32, dice: &mut Dice) -> u32 {
        match self {
            Self::Deep => node - 1 - dice.below(node.min(20)),
            Self::Path => node - 1,
            Self::Star => 0,
            Self::Binary => (node - 1) / 2,
            Self::Broom => (node - 1).min(count / 2),
            Self::Caterpillar => (node - 1) & !1,
            _ => dice.below(node),
        }
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|shape| shape.name() == text);
        found.copied().ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|shape| shape.name()).collect();
            Error::new(format!(
                "{} is no shape; choose from {}",
                quote(text),
                names.join(", ")
            ))
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Problem {
    Quorum,
    Prune,
    Reach,
}

/// Writes a judge's input. The same settings give the same bytes on every machine, and within the
/// statement's limits they pass [`Input::strict`](super::Input::strict).
///
/// ```
/// use rootward::ask::{Generator, Shape};
///
/// let mut text = Vec::new();
/// Generator::quorum(3).shape(Shape::Path).parameter(50).write(&mut text)?;
/// assert_eq!(text, b"3 50\n0 1 2\n0 0\n");
/// # Ok::<(), rootward::ask::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Generator {
    problem: Problem,
    nodes: u32,
    shape: Shape,
    seed: u64,
    parameter: Option<u32>,
    cases: u32,
}

impl Generator {
    fn new(problem: Problem, nodes: u32) -> Self {
        Self {
            problem,
            nodes,
            shape: Shape::Random,
            seed: 1,
            parameter: None,
            cases: 1,
        }
    }

    /// "Another Crisis", with so many `employees` beside the owner.
    pub fn quorum(employees: u32) -> Self {
        Self::new(Problem::Quorum, employees)
    }

    /// "Losing Leaves", with so many `nodes`.
    pub fn prune(nodes: u32) -> Self {
        Self::new(Problem::Prune, nodes)
    }

    /// "K-Reachable Website", with so many `pages`.
    pub fn reach(pages: u32) -> Self {
        Self::new(Problem::Reach, pages)
    }

    /// The shape; by default random.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The seed; by default 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The second number of a case: T, k or K. By default it is drawn from the seed.
    pub fn parameter(self, parameter: u32) -> Self {
        Self {
            parameter: Some(parameter),
            ..self
        }
    }

    /// The number of cases, of which only `quorum` may have several.
    pub fn cases(self, cases: u32) -> Self {
        Self { cases, ..self }
    }

    /// Writes the input to `out`. A closed pipe ends it quietly.
    pub fn write(&self, out: impl Write) -> Result<()> {
        self.validate()?;
        match self.write_cases(&mut BufWriter::with_capacity(1 << 16, out)) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::new(format!("cannot write the output: {error}")))
            }
            _ => Ok(()),
        }
    }

    fn validate(&self) -> Result<()> {
        let is_site = self.problem == Problem::Reach;
        if !is_site && !self.shape.is_tree() {
            let why = format!("{} is a shape of sites, for reach", self.shape.name());
            return Err(Error::of_setting("shape", why));
        }
        require(
            "nodes",
            self.nodes,
            1 + u32::from(is_site)..=MAX_NODES as u32 - 1,
        )?;
        if self.cases != 1 && self.problem != Problem::Quorum {
            return Err(Error::of_setting(
                "cases",
                "this judge's input holds one case",
            ));
        }
        require("cases", self.cases, 1..=u32::MAX)?;
        match self.parameter {
            Some(parameter) => require("parameter", parameter, self.parameters()),
            None => Ok(()),
        }
    }

    fn parameters(&self) -> RangeInclusive<u32> {
        match self.problem {
            Problem::Quorum => 1..=100,
            Problem::Prune => 0..=self.nodes - 1,
            Problem::Reach => 1..=self.nodes,
        }
    }

    fn draw_parameter(&self, dice: &mut Dice) -> u32 {
        let (least, mut most) = self.parameters().into_inner();
        if self.problem == Problem::Reach {
            // With many clicks nearly every answer is 0 or 1, so each size of K is as likely.
            most >>= dice.below(most.ilog2() + 1);
        }
        least + dice.below(most - least + 1)
    }

    fn write_cases(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { nodes, shape, .. } = *self;
        let mut dice = Dice(self.seed);
        // With dice of its own, choosing the parameter does not change the graph.
        let mut own_dice = Dice(!self.seed);
        for _ in 0..self.cases {
            let drawn = self.draw_parameter(&mut own_dice);
            write_line(out, [nodes, self.parameter.unwrap_or(drawn)])?;
            let mut parent = |node| shape.parent(node, nodes, &mut dice);
            match self.problem {
                Problem::Quorum => write_line(out, (1..=nodes).map(parent))?,
                Problem::Prune => {
                    for node in 1..nodes {
                        write_line(out, [parent(node)])?;
                    }
                }
                Problem::Reach => write_line(out, site(shape, nodes, &mut dice))?,
            }
        }
        if self.problem == Problem::Quorum {
            write_line(out, [0, 0])?;
        }
        out.flush()
    }
}

fn require(setting: &str, value: u32, range: RangeInclusive<u32>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let why = format!("it must be from {} to {}", range.start(), range.end());
    Err(Error::of_setting(setting, why))
}

fn write_line(out: &mut impl Write, numbers: impl IntoIterator<Item = u32>) -> io::Result<()> {
    let mut separator: &[u8] = b"";
    for number in numbers {
        out.write_all(separator)?;
        out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
        separator = b" ";
    }
    out.write_all(b"\n")
}

/// Each page's target, from 1. Pages are shuffled, so their numbers say nothing of the shape.
fn site(shape: Shape, count: u32, dice: &mut Dice) -> Vec<u32> {
    let mut pages = Vec::from_iter(0..count);
    for place in (1..count).rev() {
        pages.swap(place as usize, dice.below(place + 1) as usize);
    }
    let mut targets = vec![0; pages.len()];
    let mut ring_start = 0;
    let half = (count / 2).max(2);
    for place in 0..count {
        let next = match shape {
            Shape::Map => (place + 1 + dice.below(count - 1)) % count,
            Shape::Ring => (place + 1) % count,
            Shape::Rings => {
                // No ring may be left with one page.
                let may_close = place > ring_start && place + 2 < count;
                if place + 1 == count || (may_close && dice.below(50) == 0) {
                    std::mem::replace(&mut ring_start, place + 1)
                } else {
                    place + 1
                }
            }
            Shape::Tails if place < half => (place + 1) % half,
            _ if place == 0 => count - 1,
            _ => shape.parent(place, count, dice),
        };
        targets[pages[place as usize] as usize] = pages[next as usize] + 1;
    }
    targets
}

/// SplitMix64. It is written out because a seed must give the same input in every release.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^= mixed >> 31;
        (((mixed >> 32) * u64::from(bound)) >> 32) as u32
    }
}
