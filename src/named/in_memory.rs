//! Inputs that the caller holds in memory: columns, a network or an array of numbers.

use super::Columns;
use crate::graph::NONE;
use crate::machine::{pages, threads};

pub enum InMemory {
    /// Messages count the titles as line 1.
    Columns(Columns),
    Network(Network),
    Numbers(NumberArray),
}

/// What the order of an edge's two ends says in a tree. In a site the first links to the second.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    ChildFirst,
    ParentFirst,
    Undirected,
}

pub struct Network {
    /// The names first, and then attributes. Nodes that have an edge may be left out.
    pub nodes: Columns,
    /// The two ends first, and then attributes.
    pub edges: Columns,
    pub direction: Direction,
}

/// In place of a number that is too great to be a node.
const HUGE: u32 = NONE - 1;

pub struct NumberArray {
    /// Whether the array starts with a negative number, which `rest` then lacks.
    pub starts_with_none: bool,
    /// `NONE` stands for a negative number.
    pub rest: Vec<u32>,
}

impl NumberArray {
    pub fn new<T: Copy + Into<i64> + Sync>(numbers: &[T]) -> Self {
        let starts_with_none = numbers.first().is_some_and(|&first| first.into() < 0);
        let numbers = &numbers[usize::from(starts_with_none)..];
        let mut rest = pages::zeroed(numbers.len());
        let parts = threads::parts(&mut rest);
        let shares = parts.into_iter().zip(threads::shares(numbers.len()));
        threads::map(shares.collect(), |(part, share)| {
            for (narrow, &wide) in part.iter_mut().zip(&numbers[share]) {
                *narrow = wide.into().clamp(-1, HUGE.into()) as u32;
            }
        });
        Self {
            starts_with_none,
            rest,
        }
    }
}
