//! Questions in names and units, asked of files, streams and columns. This needs the feature
//! `files`.
//!
//! A [`Question`] ([`Quorum`], [`Prune`] or [`Reach`]) reads an [`Input`], and then solves it,
//! checks a [`Plan`] or traces a curve. Each [`Reply`] owns its data, and can be written in any
//! [`Format`].
//!
//! ```
//! use rootward::ask::{Format, Input, Question, Quorum, Reply};
//!
//! let question = Quorum::new().threshold("60%")?.exclude(["E07"]);
//! let company = question.read(Input::path("examples/staff.csv"))?;
//! let answer = question.solve(&company)?;
//! assert_eq!(answer.value(), 5.into());
//! assert!(question.check(&company, answer.plan())?.is_valid());
//! answer.write(Format::Summary, std::io::stdout())?;
//! # Ok::<(), rootward::ask::Error>(())
//! ```
//!
//! Settings have the names of the command's options. A [`Call`] sets threads, a time limit and a
//! [`Monitor`], and a [`Job`] answers every case of a file as the command does.

mod answer;
mod call;
mod clock;
mod curve;
mod generator;
mod goal;
mod graphs;
mod input;
mod job;
mod lookup;
mod output;
mod plan;
mod pose;
mod provenance;
mod prune;
mod quorum;
mod reach;
mod render;
mod selection;
mod trees;
mod unused;
mod verdict;

pub use crate::machine::control::Monitor;
pub use crate::message::{Error, Place, Result, Setting, Spelling, Warning};
pub use crate::named::{Columns, Decimal, TeamWeight};
pub use crate::read::{DecimalMark, InputFormat};
pub use crate::write::{Cell, Figure, Format, Point, Table};
pub use answer::Answer;
pub use call::{Call, Question, Reply};
pub use curve::Curve;
pub use generator::{Generator, Shape};
pub use graphs::{Cases, NamedLinks, NamedTree};
pub use input::Input;
pub use job::{Job, Task};
pub use output::Output;
pub use plan::Plan;
pub use prune::{Objective, Prune};
pub use quorum::Quorum;
pub use reach::Reach;
pub use selection::Selection;
pub use verdict::Verdict;
