//! What a page's markup, or a crawler's columns, say to search engines.

use super::lookup::find_page;
use crate::named::words::path_of;
use crate::named::{Claim, Claims, Site, Unlisted};
use crate::read::table::Row;
use crate::read::table::header::Header;
use crate::read::table::vocabulary::{normalized, parse_bool};

/// The values of `rel` for which search engines do not follow a link.
pub const UNFOLLOWED: [&str; 3] = ["nofollow", "ugc", "sponsored"];

#[derive(Clone, Copy)]
enum IndexingField {
    /// Words such as `noindex, follow`, or `Non-Indexable`.
    Directives,
    IsNoIndex,
    IsIndexable,
    Canonical,
}

/// The columns that speak of one page in each row.
#[derive(Default)]
pub struct IndexingColumns(Vec<(usize, IndexingField)>);

impl Claims {
    /// Marks the pages of the `site`. What is said of a redirect is not said of its target.
    pub fn mark(&self, site: &mut Site) {
        for (name, claims) in &self.0 {
            let Some(page) = find_page(site, name).filter(|_| !site.names.is_alias(name)) else {
                continue;
            };
            for claim in claims {
                let unlisted = match claim {
                    Claim::Disallowed => Unlisted::Disallowed,
                    Claim::NoIndex => Unlisted::NoIndex,
                    Claim::Canonical(address) if !is_another(site, page, address) => continue,
                    Claim::Canonical(_) | Claim::Duplicate => Unlisted::Duplicate,
                };
                site.marks.insert((page, unlisted));
            }
        }
    }
}

/// Whether the canonical `address` of a `page` is another page. Its own path on another host is
/// not, as a preview of the site has that.
fn is_another(site: &Site, page: u32, address: &str) -> bool {
    match find_page(site, address) {
        Some(other) => other != page,
        None => path_of(address) != path_of(&site.names.raw(page)),
    }
}

impl IndexingColumns {
    /// The columns whose titles start with one of the `ends`, which name an end of a link, such as
    /// "source", or are empty.
    pub fn find(header: &Header, ends: &[&str]) -> Self {
        let mut columns = Vec::new();
        for (column, title) in header.titles.iter().enumerate() {
            let title = normalized(title);
            let title = title.trim_end_matches(|letter: char| letter.is_ascii_digit());
            let title = title.strip_prefix("is").unwrap_or(title);
            let mut rests = ends.iter().filter_map(|end| title.strip_prefix(end));
            columns.extend(rests.find_map(IndexingField::of).map(|kind| (column, kind)));
        }
        Self(columns)
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&(column, _)| column)
    }

    #[inline]
    pub fn note_row(&self, row: Row<'_>, page: &str, claims: &mut Claims) {
        self.note(|column| row.get(column), page, claims);
    }

    /// Notes what the `cell` of each column says of the `page`.
    #[inline]
    pub fn note<'a>(&self, cell: impl Fn(usize) -> &'a str, page: &str, claims: &mut Claims) {
        for &(column, kind) in &self.0 {
            let cell = cell(column);
            let claim = match kind {
                IndexingField::Directives if cell.eq_ignore_ascii_case("canonicalised") => {
                    Claim::Duplicate
                }
                IndexingField::Directives if forbids(cell, "noindex") => Claim::NoIndex,
                IndexingField::Directives if cell.eq_ignore_ascii_case("non-indexable") => {
                    Claim::NoIndex
                }
                IndexingField::IsNoIndex if parse_bool(cell) == Some(true) => Claim::NoIndex,
                IndexingField::IsIndexable if parse_bool(cell) == Some(false) => Claim::NoIndex,
                IndexingField::Canonical if cell.contains(['/', '.']) => {
                    Claim::Canonical(cell.into())
                }
                _ => continue,
            };
            claims.add(page, claim);
        }
    }

    /// Whether the `row` says that no link of its page is to be followed.
    pub fn stops_links(&self, row: Row<'_>) -> bool {
        let mut directives = self
            .0
            .iter()
            .filter(|(_, kind)| matches!(kind, IndexingField::Directives));
        directives.any(|&(column, _)| forbids(row.get(column), "nofollow"))
    }
}

impl IndexingField {
    fn of(title: &str) -> Option<Self> {
        Some(match title.strip_prefix("is").unwrap_or(title) {
            "metarobots" | "robots" | "xrobotstag" | "indexability" | "indexabilitystatus" => {
                Self::Directives
            }
            "noindex" => Self::IsNoIndex,
            "indexable" | "indexablepage" => Self::IsIndexable,
            "canonical" | "canonicalurl" | "canonicallinkelement" => Self::Canonical,
            _ => return None,
        })
    }
}

/// Whether some `directives` hold this `word`, or `none`, which means both `noindex` and
/// `nofollow`.
pub fn forbids(directives: &str, word: &str) -> bool {
    // In `max-image-preview:none` it is a value.
    let mut parts = directives.split([',', ';']).map(str::trim);
    let mut words = directives.split(|letter: char| !letter.is_ascii_alphabetic());
    parts.any(|part| part.eq_ignore_ascii_case("none"))
        || words.any(|each| each.eq_ignore_ascii_case(word))
}
