//! What is said to the user of an input or a question: errors and warnings, with their places and
//! settings.

mod error;
mod place;
pub mod printable;
mod setting;
mod warning;

pub use error::{Error, Result};
pub use place::Place;
pub use setting::{Setting, Spelling};
pub(crate) use setting::{marked, spell};
pub use warning::Warning;
