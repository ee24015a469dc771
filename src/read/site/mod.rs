//! Sites: a folder of HTML, an edge list or a crawler's export.
//!
//! Each reader, `folder` or `edges`, makes a `draft` of every address that it meets. Then `finish`
//! decides which of them are pages, and `losses` says what was left out.

mod addresses;
mod draft;
mod edges;
mod finish;
mod folder;
mod home;
pub mod html;
mod losses;
pub mod pages;

pub use addresses::base_url;
pub use edges::from_table;
pub use folder::{from_folder, has_page};

use super::table::header::Wanted;
use super::table::vocabulary::Role;
use url::Url;

/// What the user has said about a site.
#[derive(Default)]
pub struct SiteSettings {
    pub sheet: Option<String>,
    pub columns: Vec<(Role, String)>,
    pub home: Option<String>,
    /// Further pages that must be reached.
    pub pages: Vec<String>,
    /// Where the site is served. Its path ends in a slash.
    pub base_url: Option<Url>,
}

impl SiteSettings {
    pub fn wanted(&self) -> Wanted<'_> {
        Wanted {
            ends: [Role::Source, Role::Target],
            named: &self.columns,
            path_separator: None,
        }
    }
}
