//! Links as the rows of a table: a plain edge list, or a crawler's export with a type and a status in each row.

use super::SiteSettings;
use super::crawl::Crawl;
use super::draft::{Draft, Fate};
use crate::graph::NONE;
use crate::named::Site;
use crate::named::words::count;
use crate::read::table::header::Header;
use crate::read::table::vocabulary::{Role, plain};
use crate::read::table::{Batch, Row, Table};
use crate::read::{Error, Result};

pub fn from_table(table: Table, settings: &SiteSettings) -> Result<Site> {
    let header = Header::find(&table, &settings.wanted())?;
    let columns = Columns::choose(&table, &header, settings)?;
    let format = if columns.kind.is_some() {
        "a crawler's export"
    } else {
        table.format
    };
    let mut draft = Draft::default();
    draft
        .facts
        .extend(table.sheet.clone().map(|sheet| ("Sheet", sheet)));
    draft.facts.push((
        "Columns",
        format!(
            "source = {}, target = {}",
            header.title(columns.source),
            header.title(columns.target)
        ),
    ));
    draft
        .warnings
        .extend(header.doubt.clone().map(crate::message::Warning::new));
    if header.titles.is_empty() && header.width > 2 && settings.columns.is_empty() {
        draft.warnings.push(crate::message::Warning::new(format!(
            "{}; only the first two are read, as source and target",
            header.listing()
        )));
    }
    let mut skipped = 0;
    table.stream(header.start, |batch| {
        columns
            .take(batch, &header, &mut draft)
            .map(|more| skipped += more)
    })?;
    draft.facts.extend((skipped > 0).then(|| {
        (
            "Skipped",
            format!("{} of a type that is no link", count(skipped, "row")),
        )
    }));
    if draft.fates.is_empty() {
        return Err(Error::new(
            "there is a header but no links; check the export",
        ));
    }

    let mut crawl = Crawl::new(draft, settings.base_url.as_ref());
    let home = crawl.home(settings.home.as_deref())?;
    settings
        .pages
        .iter()
        .for_each(|name| crawl.list(without_fragment(name)));
    crawl.into_site(home, columns.kind.is_some(), format)
}

struct Columns {
    source: usize,
    target: usize,
    kind: Option<usize>,
    status: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Link,
    Redirect,
    /// An image, a script, a canonical address: nothing that a visitor clicks.
    Other,
}

const NO_LINKS: &[&str] = &[
    "image",
    "img",
    "css",
    "js",
    "javascript",
    "iframe",
    "misc",
    "canonical",
    "html canonical",
    "http canonical",
    "hreflang",
    "html hreflang",
    "rel next",
    "rel prev",
];

fn kind(cell: &str) -> Option<Kind> {
    let is = |names: &[&str]| names.iter().any(|name| cell.eq_ignore_ascii_case(name));
    match () {
        () if is(&["hyperlink", "ahref", "href"]) => Some(Kind::Link),
        () if is(NO_LINKS) => Some(Kind::Other),
        () => ["redirect", "refresh", "hsts"]
            .iter()
            .any(|word| cell.to_lowercase().contains(word))
            .then_some(Kind::Redirect),
    }
}

impl Columns {
    fn choose(table: &Table, header: &Header, settings: &SiteSettings) -> Result<Self> {
        let named = |role| header.named(&settings.wanted(), role);
        let (source, target) = (named(Role::Source)?, named(Role::Target)?);
        let source = source.or(header
            .usual(Role::Source)
            .into_iter()
            .find(|&column| Some(column) != target));
        let target = target.or(header
            .usual(Role::Target)
            .into_iter()
            .find(|&column| Some(column) != source));
        let top = table.first.row(header.start.saturating_sub(1));
        if source.or(target).is_none() && top.filled().any(|title| plain(title) == "statuscode") {
            let advice =
                "export the crawl's links (\"All Inlinks\"), and pass this file with --pages";
            return Err(top
                .place()
                .error(format!("this is a list of pages, not of links; {advice}")));
        }
        let is_plain = header.width == 2 || header.width > 2 && header.titles.is_empty();
        let (source, target) = match (source, target) {
            (Some(source), Some(target)) if source != target => (source, target),
            (Some(source @ 0..2), None) if is_plain => (source, 1 - source),
            (None, Some(target @ 0..2)) if is_plain => (1 - target, target),
            (None, None) if is_plain => (0, 1),
            _ => return Err(header.unclear(&[Role::Source, Role::Target])),
        };
        // Other edge lists have a type too, which says nothing of clicks.
        let is_crawlers = |&column: &usize| {
            table
                .first
                .rows()
                .any(|row| kind(row.get(column)).is_some_and(|kind| kind != Kind::Redirect))
        };
        Ok(Self {
            source,
            target,
            kind: header.titled(&["type", "linktype"]).filter(is_crawlers),
            status: header.titled(&["statuscode"]),
        })
    }

    /// Returns the number of rows that are no links.
    fn take<'a>(&self, batch: &'a Batch, header: &Header, draft: &mut Draft) -> Result<usize> {
        // A crawler, which also gives a status, has many types that are no links. Others have their own kinds of link.
        let unknown = if self.status.is_some() {
            Kind::Other
        } else {
            Kind::Link
        };
        let kind = |row: Row<'_>| {
            self.kind.map_or(Kind::Link, |column| {
                kind(row.get(column)).unwrap_or(unknown)
            })
        };
        let is_note = |row: Row<'_>| {
            row.get(0) == "#"
                || row.get(0).starts_with("# ")
                || header.is_repeated_in(row, [self.source, self.target])
        };
        let (rows, others): (Vec<Row<'_>>, Vec<_>) = batch
            .rows()
            .filter(|&row| !is_note(row))
            .partition(|&row| kind(row) != Kind::Other);
        if self.kind.is_none() {
            rows.iter().try_for_each(|&row| header.require_width(row))?;
        }
        let ends = |row: &Row<'a>| {
            [self.source, self.target].map(|column| without_fragment(row.get(column)))
        };
        let addresses = draft
            .names
            .intern_all(rows.iter().map(ends).collect::<Vec<_>>().as_flattened());
        draft
            .fates
            .resize(draft.names.strings().len(), Fate::Mentioned);
        for (&row, &[source, target]) in rows.iter().zip(addresses.as_chunks().0) {
            let fates = &mut draft.fates;
            match (kind(row), fates[source as usize]) {
                // Whatever a redirecting address leads to is its target.
                (Kind::Redirect, _) | (_, Fate::Redirect(NONE)) => {
                    fates[source as usize] = Fate::Redirect(target)
                }
                (_, fate) => {
                    fates[source as usize] = if fate == Fate::Mentioned {
                        Fate::Page
                    } else {
                        fate
                    };
                    draft.links.push((source, target));
                }
            }
            let status = self
                .status
                .and_then(|column| row.get(column).parse::<f32>().ok());
            match (status.map(|status| status as u16), fates[target as usize]) {
                (None | Some(200..300 | 304), _) | (_, Fate::Redirect(_)) => {}
                (Some(300..400), _) => fates[target as usize] = Fate::Redirect(NONE),
                _ => fates[target as usize] = Fate::Failed,
            }
        }
        Ok(others.len())
    }
}

/// A `#` in a name that is no address is part of the name.
fn without_fragment(name: &str) -> &str {
    match memchr::memchr(b'#', name.as_bytes()).map(|at| &name[..at]) {
        Some(address)
            if address.starts_with('/') || address.contains("://") || address.contains(".htm") =>
        {
            address
        }
        _ => name,
    }
}
