//! Lists of pages: any list, a sitemap or an index of sitemaps.

mod columns;
mod parts;
mod sitemap;

pub use parts::SitemapQueue;
pub(super) use sitemap::Sitemap;

use crate::message::{Result, Warning};
use crate::named::{Claims, List};
use crate::read::list::{self, ListFile};
use crate::read::open::FileOrColumns;
use std::path::Path;

/// The names or addresses of the pages. An index has none: it adds the sitemaps beside its `path`
/// to the `parts` that are still to be read. A table may add to the `claims`.
pub fn read(
    input: FileOrColumns,
    path: Option<&Path>,
    parts: &mut SitemapQueue,
    claims: &mut Claims,
    warnings: &mut Vec<Warning>,
) -> Result<List> {
    match input {
        FileOrColumns::File(source) if source.head().trim_ascii_start().starts_with(b"<") => {
            let sitemap = Sitemap::read(source)?;
            if !sitemap.is_index {
                return Ok(sitemap.addresses.into_iter().collect());
            }
            parts.add(path, &sitemap.addresses)?;
            Ok(List::default())
        }
        other => match list::open(other, None)? {
            ListFile::Lists(lists) => list::only(lists),
            ListFile::Rows(rows) => columns::pages(&rows, claims, warnings),
        },
    }
}
