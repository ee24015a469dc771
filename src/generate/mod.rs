//! Seeded inputs in the judges' formats, for testing other solutions.

mod dice;
mod shape;
mod sizes;

pub use shape::Shape;
pub use sizes::Sizes;

use crate::graph::MAX_NODES;
use crate::options::Problem;
use crate::options::define::prelude::*;
use dice::Dice;
use shape::site;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

/// Writes a judge's input. The same options give the same bytes on every machine, and within the
/// statement's limits they pass [`Input::strict`](crate::ask::Input::strict).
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
    #[doc(hidden)]
    pub problem: Problem,
    #[doc(hidden)]
    pub options: GeneratorOptions,
}

options! {
    #[allow(missing_docs, reason = "only the front ends see it")]
    pub struct GeneratorOptions;

    /// The first number of a case: its employees, nodes or pages. With a range such as 2..100,
    /// each case draws its own from the seed, both ends included.
    NODES = [] nodes() as Option<Sizes> { value_name: "N", is_common: true }

    /// The shape, by default random; map, ring, rings and tails are for reach.
    SHAPE = [Generator] shape(Shape) as Option<Shape> { is_common: true }

    /// The same seed gives the same input; by default 1.
    SEED = [Generator] seed(u64) as Option<u64> { is_common: true }

    /// The second number of a case: T, k or K. By default it is drawn from the seed.
    PARAMETER = [Generator] parameter(u32) as Option<u32> { value_name: "NUMBER", is_common: true }

    /// The number of cases, of which only quorum may have several.
    CASES = [Generator] cases(u32) as Option<u32> { value_name: "COUNT", is_common: true }
}

impl Generator {
    fn new(problem: Problem, nodes: Sizes) -> Self {
        let options = GeneratorOptions {
            nodes: Some(nodes),
            ..GeneratorOptions::default()
        };
        Self { problem, options }
    }

    /// "Another Crisis", with so many `employees` beside the owner.
    pub fn quorum(employees: impl Into<Sizes>) -> Self {
        Self::new(Problem::Quorum, employees.into())
    }

    /// "Losing Leaves", with so many `nodes`.
    pub fn prune(nodes: impl Into<Sizes>) -> Self {
        Self::new(Problem::Prune, nodes.into())
    }

    /// "K-Reachable Website", with so many `pages`.
    pub fn reach(pages: impl Into<Sizes>) -> Self {
        Self::new(Problem::Reach, pages.into())
    }

    /// Writes the input to `out`. A closed pipe ends it quietly.
    pub fn write(&self, out: impl Write) -> Result<()> {
        let recipe = Recipe {
            problem: self.problem,
            sizes: self.options.nodes.unwrap_or_default(),
            shape: self.options.shape.unwrap_or(Shape::Random),
            seed: self.options.seed.unwrap_or(1),
            parameter: self.options.parameter,
            cases: self.options.cases.unwrap_or(1),
        };
        recipe.validate()?;
        match recipe.write_cases(&mut BufWriter::with_capacity(1 << 16, out)) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::of_output(error)),
            _ => Ok(()),
        }
    }
}

/// The options, with their defaults filled in.
struct Recipe {
    problem: Problem,
    sizes: Sizes,
    shape: Shape,
    seed: u64,
    parameter: Option<u32>,
    cases: u32,
}

impl Recipe {
    fn validate(&self) -> Result<()> {
        let is_site = self.problem == Problem::Reach;
        if !is_site && !self.shape.is_tree() {
            let why = format!("{} is a shape of sites, for reach", self.shape.name());
            return Err(SHAPE.error(why));
        }
        let Sizes { least, most } = self.sizes;
        for size in [least, most] {
            require(&NODES, size, 1 + u32::from(is_site)..=MAX_NODES as u32 - 1)?;
        }
        if least > most {
            return Err(NODES.error("a range starts at its smaller end"));
        }
        if self.cases != 1 && self.problem != Problem::Quorum {
            return Err(CASES.error("this judge's input holds one case"));
        }
        require(&CASES, self.cases, 1..=u32::MAX)?;
        let Some(parameter) = self.parameter else {
            return Ok(());
        };
        // It must fit every size, or else some seeds would fail and others not.
        let fitting = self.parameters(least);
        let is_tied_to_size = fitting != self.parameters(most);
        match require(&PARAMETER, parameter, fitting) {
            Err(error) if is_tied_to_size => Err(error.and(&format!(", to fit the least {NODES}"))),
            result => result,
        }
    }

    fn parameters(&self, nodes: u32) -> RangeInclusive<u32> {
        match self.problem {
            Problem::Quorum => 1..=100,
            Problem::Prune => 0..=nodes - 1,
            Problem::Reach => 1..=nodes,
        }
    }

    fn draw_parameter(&self, nodes: u32, dice: &mut Dice) -> u32 {
        let (least, mut most) = self.parameters(nodes).into_inner();
        if self.problem == Problem::Reach {
            // With many clicks nearly every answer is 0 or 1, so each size of K is as likely.
            most >>= dice.below(most.ilog2() + 1);
        }
        least + dice.below(most - least + 1)
    }

    fn write_cases(&self, out: &mut impl Write) -> io::Result<()> {
        let shape = self.shape;
        let mut dice = Dice(self.seed);
        // With dice of their own, drawing the parameter and the size does not change the graph.
        let mut parameter_dice = Dice(!self.seed);
        let mut size_dice = Dice(self.seed ^ (1 << 63));
        for _ in 0..self.cases {
            let nodes = self.sizes.draw(&mut size_dice);
            let drawn = self.draw_parameter(nodes, &mut parameter_dice);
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

fn require(option: &Opt, value: u32, range: RangeInclusive<u32>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let why = format!("it must be from {} to {}", range.start(), range.end());
    Err(option.error(why))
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
