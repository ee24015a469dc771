//! Bytes into graphs with names. Each format has its own file, on top of the shared `source` and `window`.

mod detect;
mod error;
mod judge;
mod log;
pub mod plan;
pub mod quota;
mod source;
mod window;

pub use detect::Format;
pub use error::{Error, Place, Result};
pub use log::Log;
pub use source::Source;

use crate::named::{Hierarchy, Site};

pub type Cases = Box<dyn Iterator<Item = Result<Hierarchy>> + Send>;

/// Which command reads a hierarchy. That decides the judge's format, and which columns matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Quorum,
    Prune,
}

/// The format that was asked for, or else the likeliest.
pub fn format_of(source: &Source, asked: Option<Format>, of_trees: bool) -> Format {
    asked.unwrap_or_else(|| detect::format(source, of_trees))
}

pub fn hierarchies(source: Source, format: Format, purpose: Purpose) -> Result<Cases> {
    Ok(match (format, purpose) {
        (_, Purpose::Quorum) => Box::new(judge::quorum_cases(source)),
        (_, Purpose::Prune) => Box::new(std::iter::once(judge::prune_case(source))),
    })
}

pub fn site(source: Source) -> Result<Site> {
    judge::reach_case(source)
}

/// Calls `next` until it gives nothing or an error.
fn until_error<T>(mut next: impl FnMut() -> Result<Option<T>>) -> impl Iterator<Item = Result<T>> {
    let mut ended = false;
    std::iter::from_fn(move || {
        let item = if ended { None } else { next().transpose() };
        ended = !matches!(item, Some(Ok(_)));
        item
    })
}

/// An error of the JSON parser, with its place in front like all others.
fn json_error(error: serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let advice = if error.is_data() { "" } else { "; this is not valid JSON, so mend it or export it again" };
    Place { line: error.line() as u64, column: error.column() as u64 }.error(format!("{cause}{advice}"))
}
