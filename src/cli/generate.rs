//! The flags of `generate`.

use super::common::Failure;
use super::values::OneOf;
use crate::ask::{Generator, Shape};

pub const EXAMPLES: &str = "\
Examples:
  rootward generate prune --nodes 1000000 --shape deep --seed 7 > deep.in
  rootward generate quorum --nodes 8 --cases 100 | rootward quorum --strict";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Problem {
    Quorum,
    Prune,
    Reach,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Whose judge's format to write
    problem: Problem,

    /// The first number of a case: its employees, nodes or pages
    #[arg(long, value_name = "N")]
    nodes: u32,

    /// The shape; map, ring, rings and tails are for reach
    #[arg(long, default_value = "random", value_parser = OneOf::new(Shape::ALL, Shape::name))]
    shape: Shape,

    /// The same seed gives the same input
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// The second number of a case: T, k or K [default: drawn from the seed]
    #[arg(long, value_name = "NUMBER")]
    parameter: Option<u32>,

    /// The number of cases, for quorum
    #[arg(long, value_name = "COUNT", default_value_t = 1)]
    cases: u32,
}

impl Arguments {
    pub fn run(&self) -> Result<(), Failure> {
        let mut generator = match self.problem {
            Problem::Quorum => Generator::quorum(self.nodes),
            Problem::Prune => Generator::prune(self.nodes),
            Problem::Reach => Generator::reach(self.nodes),
        };
        generator = generator
            .shape(self.shape)
            .seed(self.seed)
            .cases(self.cases);
        if let Some(parameter) = self.parameter {
            generator = generator.parameter(parameter);
        }
        Ok(generator.write(std::io::stdout().lock())?)
    }
}
