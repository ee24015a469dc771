//! Results into bytes. Each format has its own file, and all read the types of `results`.

pub mod answer;
mod bands;
pub mod csv;
mod figure;
pub mod json;
pub mod list;
pub mod newick;
mod results;
pub mod summary;

pub use bands::Bands;
pub use figure::Figure;
pub use results::{Case, Column, Curve, Outcome, Point, Pruned, Story, Table, Verdict};
