//! Graphs as people know them, with names and amounts: what readers make and writers show.

mod amounts;
mod attribute;
mod columns;
mod dates;
mod fact;
mod groups;
mod hierarchy;
mod index;
mod junk;
pub mod matcher;
mod names;
mod role;
mod rooting;
mod site;
mod strings;
mod subtree;
mod teams;
pub mod words;

pub use crate::problem::decimal::Decimal;
pub use crate::problem::quota::Quota;
pub use amounts::Amounts;
pub use attribute::Attribute;
pub use columns::Columns;
pub use dates::Dates;
pub use fact::Fact;
pub use groups::{Groups, NO_VALUE};
pub use hierarchy::{Hierarchy, Subject};
pub use index::Interner;
pub use junk::Junk;
pub use names::{Names, Unknown, hybrid_mark, split_support};
pub use role::Role;
pub use rooting::Rooting;
pub use site::Site;
pub use strings::Strings;
pub use teams::{TeamWeight, Teams};
