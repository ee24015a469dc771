//! Errors and warnings for the user, with the places and the options that they name.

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
