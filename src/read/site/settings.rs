//! What the user has said about a site's file or folder.

use super::marks::Claims;
use crate::message::{Error, Result};
use crate::named::Role;
use crate::named::words::quote;
use crate::read::list::List;
use crate::read::table::header::Wanted;
use crate::read::table::vocabulary::is_address;
use url::Url;

/// What the user has said about a site.
#[derive(Default)]
pub struct SiteSettings {
    pub sheet: Option<String>,
    pub columns: Vec<(Role, String)>,
    pub home: Option<String>,
    /// Further pages that must be reached.
    pub pages: Vec<List>,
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
            known_name: self.home.as_deref(),
        }
    }

    /// The further pages, for a site that says what `is_page` of it already.
    pub fn listed(&self, is_page: impl Fn(&str) -> bool) -> Result<Vec<&str>> {
        let mut pages = Vec::new();
        for list in &self.pages {
            let names = list.names(&is_page);
            // Any other setting refuses a title as a name that the input lacks.
            if let Some(&(first, line)) = names.first().filter(|_| list.may_have_title)
                && !is_address(first)
                && !is_page(first)
            {
                return Err(Error::of_setting(
                    "pages",
                    format!(
                        "{} on line {line} may be a title or a page; give the column the title \"URL\"",
                        quote(first)
                    ),
                ));
            }
            pages.extend(names.into_iter().map(|(name, _)| name));
        }
        Ok(pages)
    }
}
