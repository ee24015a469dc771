//! Results into bytes. Each format has its own file, and all read the types of `results` and
//! `series`.

mod anchor;
pub mod answer;
mod bands;
pub mod baseline;
pub mod csv;
pub mod destination;
mod findings;
mod format;
pub mod html;
pub mod json;
pub mod list;
pub mod location;
pub mod newick;
pub mod nexus;
mod picture;
pub mod replace;
mod results;
mod series;
pub mod summary;
pub mod svg;
mod table;
mod tradeoff;

pub use anchor::anchor;
pub use bands::Bands;
pub use findings::{Archive, Finding, Findings, Gate, Link};
pub use picture::{Scene, SiteScene, Terms, TreeScene};
pub use results::{Case, Column, Listing, Outcome, Pruned, Summary};
pub use series::Series;
pub use table::{Cell, Table};
