//! Results into bytes. Each format has its own file, and all read the types of `results` and
//! `series`.

pub mod answer;
mod bands;
pub mod csv;
pub mod destination;
mod figure;
mod format;
pub mod html;
pub mod json;
pub mod list;
pub mod location;
pub mod newick;
mod picture;
pub mod replace;
mod results;
mod series;
pub mod summary;
pub mod svg;
mod table;
mod tradeoff;

pub use bands::Bands;
pub use figure::Figure;
pub use format::Format;
pub use picture::{Layers, Scene, Sides, Terms};
pub use results::{Case, Cells, Column, Judgement, Listing, Outcome, Pruned, Score, Story};
pub use series::{Chosen, Point, Series};
pub use table::{Cell, Table};
