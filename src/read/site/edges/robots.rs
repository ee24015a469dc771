//! What the rows of a crawl say to search engines.

use super::columns::LinkColumns;
use super::row_type::CANONICAL_PARTS;
use crate::named::{Claim, Claims};
use crate::read::site::indexing::{IndexingColumns, UNFOLLOWED, forbids};
use crate::read::table::Row;
use crate::read::table::header::Header;
use crate::read::table::vocabulary::parse_bool;

pub struct Robots {
    of_source: IndexingColumns,
    of_target: IndexingColumns,
    kind: Option<usize>,
    /// Set only where links that are not followed are left out.
    follows: Option<Follows>,
}

/// The columns that say whether a link is followed.
struct Follows {
    is_followed: Option<usize>,
    is_not_followed: Option<usize>,
    relation: Option<usize>,
}

impl Robots {
    /// A title that does not say which end it means is of the page whose links a row lists, or else
    /// of the target, as a status is.
    pub fn find(header: &Header, columns: &LinkColumns, indexable: bool) -> Self {
        let mut source = vec!["source", "from"];
        let mut target = vec!["target", "destination", "to"];
        if columns.lists_links(header) {
            source.push("");
        } else {
            target.push("");
        }
        let follows = indexable.then(|| Follows {
            is_followed: header.titled("follow dofollow isfollow"),
            is_not_followed: header.titled("nofollow isnofollow linksnofollow"),
            relation: header.titled("rel linkrel"),
        });
        Self {
            of_source: IndexingColumns::find(header, &source),
            of_target: IndexingColumns::find(header, &target),
            kind: columns.kind,
            follows,
        }
    }

    #[inline]
    pub fn note(&self, row: Row<'_>, [source, target]: [&str; 2], claims: &mut Claims) {
        self.of_source.note_row(row, source, claims);
        self.of_target.note_row(row, target, claims);
    }

    /// Notes a `row` that is no link, if its type says that it is a canonical address.
    pub fn note_other(&self, row: Row<'_>, [source, target]: [&str; 2], claims: &mut Claims) {
        let kind = self.kind.map_or("", |column| row.get(column));
        let kind = kind.to_lowercase();
        if CANONICAL_PARTS.split(' ').any(|part| kind.contains(part)) {
            claims.add(source, Claim::Canonical(target.into()));
        }
    }

    /// Whether the link at this `place` among those of the `row` counts.
    #[inline]
    pub fn counts(&self, row: Row<'_>, place: usize) -> bool {
        let Some(follows) = &self.follows else {
            return true;
        };
        let cell = |column: Option<usize>| {
            let joined = column.map_or("", |column| row.get(column));
            joined.split("@@").nth(place).unwrap_or_default()
        };
        parse_bool(cell(follows.is_followed)) != Some(false)
            && parse_bool(cell(follows.is_not_followed)) != Some(true)
            && !UNFOLLOWED
                .iter()
                .any(|word| forbids(cell(follows.relation), word))
            && !self.of_source.stops_links(row)
    }
}
