//! What the user has said about a site's file or folder.

use super::marks::Claims;
use crate::named::Role;
use crate::read::table::header::Wanted;
use url::Url;

/// What the user has said about a site.
#[derive(Default)]
pub struct SiteSettings {
    pub sheet: Option<String>,
    pub columns: Vec<(Role, String)>,
    pub home: Option<String>,
    /// Further pages that must be reached.
    pub pages: Vec<String>,
    /// What the tables of those pages say to search engines.
    pub claims: Claims,
    /// Whether a link that search engines do not follow is left out.
    pub indexable: bool,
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
