//! Results into bytes. Each format has its own file, and reads the types that are listed below.
//! `destination`, `location` and `replace` put the bytes in place.

pub mod answer;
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
mod packed;
pub mod picture;
pub mod replace;
mod results;
mod series;
pub mod sheet;
pub mod summary;
pub mod svg;
mod table;
mod tradeoff;

pub use findings::{Archive, Finding, Findings, Gate, Link};
pub use results::{Case, Column, Heading, Listing, Outcome, Pruned, Summary};
pub use series::Series;
pub use sheet::Sheet;
pub use table::{Cell, Table};
