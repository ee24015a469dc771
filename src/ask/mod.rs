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
//! Each option of the command is a method. A [`Call`] sets threads, a time limit and a
//! [`Monitor`], and a [`Job`] answers every case of a file as the command does.

mod answer;
mod cases;
mod columns;
mod conditions;
mod curve;
mod finder;
mod graphs;
mod group_keys;
mod group_names;
pub(crate) mod instance;
mod lookup;
mod plan;
pub(crate) mod prepared;
pub(crate) mod prune;
mod question;
pub(crate) mod quorum;
pub(crate) mod reach;
pub(crate) mod request;
pub(crate) mod solved;
mod verdict;
mod wanted;

pub use answer::Answer;
pub use cases::Cases;
pub use curve::Curve;
pub use graphs::{NamedLinks, NamedTree};
pub use plan::Plan;
pub use question::Question;
pub use verdict::Verdict;

// This is also the public face of the other floors that need `files`.
pub use crate::generate::{Generator, Shape, Sizes};
pub use crate::job::{Job, Output, Reply, Task};
pub use crate::machine::control::Monitor;
pub use crate::message::{Error, Place, Result, Setting, Spelling, Warning};
pub use crate::named::{Columns, Decimal, Figure, Point};
pub use crate::options::call::Call;
pub use crate::options::choices::{DecimalMark, Fault, Format, InputFormat, Objective, TeamWeight};
pub use crate::options::files::Selection;
pub use crate::options::input::Input;
pub use crate::options::question::{Prune, Quorum, Reach};
pub use crate::write::{Archive, Cell, Finding, Gate, Link, Table};
#[doc(hidden)] // For a front end, which learns the problem and the task as it runs.
pub use crate::{generate::GeneratorOptions, job::AnyReply, named::AnyGraph};
