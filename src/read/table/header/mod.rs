//! The row that names a table's columns.
//!
//! `wanted` is what a reader looks for, `find` seeks the header among the title rows, and `titles`
//! finds columns in it.

mod find;
mod titles;
mod wanted;

pub use titles::Header;
pub use wanted::{SAMPLE_ROWS, TITLE_ROWS, Wanted};
