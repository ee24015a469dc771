//! Results into bytes. Each format has its own file, and all read the types of `results`.

pub mod answer;
mod bands;
pub mod csv;
mod figure;
pub mod html;
pub mod json;
pub mod list;
pub mod newick;
mod picture;
mod results;
pub mod summary;
pub mod svg;

pub use bands::Bands;
pub use figure::Figure;
pub use picture::{Layers, Scene, Sides, Terms};
pub use results::{Case, Chosen, Column, Curve, Outcome, Point, Pruned, Story, Table, Verdict};
