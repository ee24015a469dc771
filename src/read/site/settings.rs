//! What the user has said about a site's file or folder.

use crate::message::Result;
use crate::named::Role;
use crate::named::words::{is_address, quote};
use crate::options::{InputOptions, PAGES};
use crate::read::table::header::Wanted;

#[derive(Default)]
pub struct SiteSettings {
    /// Those that the options name in the input, and not in its metadata.
    columns: Vec<(Role, String)>,
    pub options: InputOptions,
}

impl SiteSettings {
    pub fn new(options: InputOptions) -> Self {
        let mut columns = options.columns();
        columns.retain(|(role, _)| role.is_placing());
        Self { columns, options }
    }

    pub fn wanted(&self) -> Wanted<'_> {
        Wanted {
            ends: [Role::Source, Role::Target],
            named: &self.columns,
            path_separator: None,
            known_name: self.options.home.as_deref(),
        }
    }

    /// The names in the lists of further pages. `is_page` says whether the site already has a name.
    pub fn listed(&self, is_page: impl Fn(&str) -> bool) -> Result<Vec<&str>> {
        let mut pages = Vec::new();
        for (list, _) in &self.options.pages.lists {
            let names = list.names(&is_page);
            // Other options refuse a title as an unknown name. Here it would silently become a new
            // page.
            if let Some(&(first, line)) = names.first().filter(|_| list.may_have_title)
                && !is_address(first)
                && !is_page(first)
            {
                return Err(PAGES.error(format!(
                    "{} on line {line} may be a title or a page; give the column the title \"URL\"",
                    quote(first)
                )));
            }
            pages.extend(names.into_iter().map(|(name, _)| name));
        }
        Ok(pages)
    }
}
