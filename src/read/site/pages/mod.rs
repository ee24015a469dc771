//! Lists of pages: a name a line, a table, a sitemap or an index of sitemaps.

mod columns;
mod list;
mod parts;
mod sitemap;
mod text;

pub use parts::Parts;

use super::marks::Claims;
use crate::message::Result;
use crate::named::Role;
use crate::read::source::Source;
use crate::read::table::header::Wanted;
use crate::read::{json, xlsx};
use sitemap::Sitemap;
use std::path::Path;

const WANTED: Wanted<'static> = Wanted {
    ends: [Role::Page, Role::Page],
    named: &[],
    path_separator: None,
};

/// The names or addresses of the pages, in order. An index has none: it adds the sitemaps beside
/// its `path` to the `parts` that are still to be read. A table may add to the `claims`.
pub fn read(
    source: Source,
    path: Option<&Path>,
    parts: &mut Parts,
    claims: &mut Claims,
) -> Result<Vec<String>> {
    if source.head().trim_ascii_start().starts_with(b"<") {
        let sitemap = Sitemap::read(source)?;
        if !sitemap.is_index {
            return Ok(sitemap.addresses);
        }
        parts.add(path, &sitemap.addresses)?;
        return Ok(Vec::new());
    }
    let log = source.log.clone();
    let is_csv = source.extension == "csv";
    let table = if source.is_zip() {
        xlsx::table(source, None, &WANTED)?
    } else if is_json(source.head()) {
        json::table(source, &WANTED)?
    } else {
        text::table(source, &WANTED)?
    };
    list::pages(table, is_csv, claims, &log)
}

/// An object, or an array of them. A name may start with a bracket too.
fn is_json(head: &[u8]) -> bool {
    let marks = head.iter().filter(|byte| !byte.is_ascii_whitespace());
    let opening: Vec<u8> = marks.take(2).copied().collect();
    opening == b"{\"" || opening == b"[{"
}
