//! Which columns of a table of links hold what.

use super::kind::Kind;
use crate::message::{Result, setting};
use crate::read::site::SiteSettings;
use crate::read::table::Table;
use crate::read::table::header::Header;
use crate::read::table::vocabulary::{Role, plain};

pub struct LinkColumns {
    pub source: usize,
    pub target: usize,
    /// A crawler's type of each row.
    pub kind: Option<usize>,
    /// The HTTP status of each target.
    pub status: Option<usize>,
}

impl LinkColumns {
    /// The user's word comes first, then a usual title, and then a column's position.
    pub fn choose(table: &Table, header: &Header, settings: &SiteSettings) -> Result<Self> {
        let wanted = settings.wanted();
        let source = header.named(&wanted, Role::Source)?;
        let target = header.named(&wanted, Role::Target)?;
        let source = source.or_else(|| usual_besides(header, Role::Source, target));
        let target = target.or_else(|| usual_besides(header, Role::Target, source));
        if source.is_none() && target.is_none() {
            refuse_list_of_pages(table, header)?;
        }
        let Some((source, target)) = complete_by_position(header, source, target) else {
            return Err(header.unclear(&[Role::Source, Role::Target]));
        };
        let kind = header.titled(&["type", "linktype"]);
        Ok(Self {
            source,
            target,
            kind: kind.filter(|&column| has_crawlers_types(table, column)),
            status: header.titled(&["statuscode"]),
        })
    }
}

/// The column with the most usual title for the `role`, other than one that is `taken`.
fn usual_besides(header: &Header, role: Role, taken: Option<usize>) -> Option<usize> {
    header
        .usual(role)
        .into_iter()
        .find(|&column| Some(column) != taken)
}

/// A crawler also exports its pages, with a status for each but no source or target.
fn refuse_list_of_pages(table: &Table, header: &Header) -> Result<()> {
    let top = table.first.row(header.start.saturating_sub(1));
    if top.filled().any(|title| plain(title) == "statuscode") {
        return Err(top.place().error(format!(
            "this is a list of pages, not of links; export the crawl's links (\"All Inlinks\"), \
             and pass this file with {}",
            setting("pages")
        )));
    }
    Ok(())
}

/// The source and the target. In a table of two columns, or of more without titles, those that are
/// not known are among the first two.
fn complete_by_position(
    header: &Header,
    source: Option<usize>,
    target: Option<usize>,
) -> Option<(usize, usize)> {
    let is_plain = header.width == 2 || (header.width > 2 && header.titles.is_empty());
    match (source, target) {
        (Some(source), Some(target)) if source != target => Some((source, target)),
        (Some(source @ 0..2), None) if is_plain => Some((source, 1 - source)),
        (None, Some(target @ 0..2)) if is_plain => Some((1 - target, target)),
        (None, None) if is_plain => Some((0, 1)),
        _ => None,
    }
}

/// Other edge lists have a type too, which says nothing of clicks.
fn has_crawlers_types(table: &Table, column: usize) -> bool {
    let mut kinds = table.first.rows().map(|row| Kind::of(row.get(column)));
    kinds.any(|kind| matches!(kind, Some(Kind::Link | Kind::Other)))
}
