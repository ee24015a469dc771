//! Where a link in a folder leads.

use super::files::Served;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    /// The entry of `Files::pages`.
    Page(u32),
    /// A path within the site at which there is no file.
    Missing(String),
    /// An address outside the site whose path is that of this page in it.
    Lookalike(String, u32),
    /// The path of a server's program.
    Program(String),
    Other,
}

impl Target {
    /// Where a link leads for whose `path` this is `served`.
    pub fn of(served: Option<Served>, path: String) -> Self {
        match served {
            Some(Served::Page(page)) => Self::Page(page),
            Some(Served::Program) => Self::Program(path),
            Some(Served::Asset) => Self::Other,
            None => Self::Missing(path),
        }
    }
}
