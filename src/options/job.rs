//! The options that say what the command does with a question. In Rust and Python they are methods
//! of questions and replies.

use super::choices::Format;
use super::define::prelude::*;
use super::files::Unread;
use super::goal::Problem;
use super::question::gates_have_rules;
use std::path::PathBuf;

options! {
    pub struct JobOptions;

    /// What to write; by default answer for a judge's input, csv for a curve, and otherwise
    /// summary.
    FORMAT = [] format() as Option<Format> {
        is_common: true,
        foreign_choices: |problem| match problem {
            Problem::Quorum => &["newick", "nexus", "baseline"],
            Problem::Prune => &["baseline"],
            Problem::Reach => &["newick", "nexus"],
        },
    }

    /// Write to this file, whole or not at all; its extension picks the format.
    OUTPUT = [] output() as Vec<PathBuf> { short: Some('o'), is_common: true }

    /// Give the optimum for every value of the parameter.
    CURVE = [] curve() as bool {
        is_common: true,
        inputs: |inputs| !inputs.is_fault_tree(),
        excludes: &[&CHECK],
        advice: Some(gates_have_rules),
    }

    /// Judge a plan (a list of names, or JSON): is it valid, and how far from the optimum?
    CHECK = [] check() as Option<Unread> { value_name: "PLAN", is_common: true }
}
