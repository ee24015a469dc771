//! Bytes into graphs with names.
//!
//! `source` and `window` give every format plain text. Each format has its own file. Those that hold rows all yield
//! a `table`, from which `hierarchy` makes a tree and `site` a link graph.

mod delimited;
mod detect;
mod error;
#[cfg(any(test, fuzzing))]
pub mod exercise;
mod hierarchy;
mod json;
mod judge;
mod lengths;
mod log;
mod phylogeny;
pub mod plan;
pub mod quota;
mod site;
mod source;
mod table;
mod window;
mod xlsx;
mod xml;

pub use detect::Format;
pub use error::{Error, Place, Result};
pub use log::Log;
pub use site::{SiteSettings, base_url, from_folder as folder, has_page, pages};
pub use source::Source;
pub use table::numbers::Mark;
pub use table::vocabulary::Role;

use crate::named::{Hierarchy, Site};
use std::iter::once;
use table::Table;
use table::header::Wanted;

pub type Cases = Box<dyn Iterator<Item = Result<Hierarchy>> + Send>;

/// What a hierarchy is read for. That decides the judge's format, and which amounts are read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Quorum,
    Removal,
    Tips,
}

/// What the user has said about a hierarchy's file.
#[derive(Default)]
pub struct TreeSettings {
    pub purpose: Purpose,
    pub sheet: Option<String>,
    pub columns: Vec<(Role, String)>,
    pub path_separator: Option<String>,
    pub decimal_mark: Option<Mark>,
    pub subtree: Option<String>,
}

impl TreeSettings {
    fn wanted(&self) -> Wanted<'_> {
        Wanted {
            ends: [Role::Id, Role::Parent],
            named: &self.columns,
            path_separator: self.path_separator.as_deref(),
        }
    }
}

/// The likeliest format of an input that holds trees, or else links. Options for a table say that it is one.
pub fn detect(source: &Source, of_trees: bool, has_table_options: bool) -> Format {
    match detect::format(source, of_trees) {
        Format::Judge | Format::Newick if has_table_options => Format::Table,
        format => format,
    }
}

/// The trees of an input, each read when it is asked for.
pub fn hierarchies(source: Source, format: Format, settings: &TreeSettings) -> Result<Cases> {
    source.require_content()?;
    let cases: Cases = match format {
        Format::Judge if settings.purpose == Purpose::Quorum => {
            Box::new(judge::quorum_cases(source))
        }
        Format::Judge => Box::new(once(judge::prune_case(source))),
        Format::Newick => Box::new(phylogeny::newick(source, settings.purpose)?),
        Format::Nexus => Box::new(phylogeny::nexus(source, settings.purpose)?),
        _ => {
            let table = table(
                source,
                format,
                settings.sheet.as_deref(),
                &settings.wanted(),
            )?;
            Box::new(once(hierarchy::from_table(table, settings)))
        }
    };
    let Some(top) = settings.subtree.clone() else {
        return Ok(cases);
    };
    Ok(Box::new(cases.map(move |case| {
        let whole = case?;
        let top = whole
            .names
            .find(&top)
            .map_err(|unknown| Error::new(format!("--subtree: {}", unknown.0)))?;
        Ok(whole.subtree(top))
    })))
}

/// The site in a file.
pub fn site(source: Source, format: Format, settings: &SiteSettings) -> Result<Site> {
    source.require_content()?;
    match format {
        Format::Judge if !settings.pages.is_empty() => {
            Err(Error::new("a judge's file has no room for --pages; if it is an edge list, pass --input-format table"))
        }
        Format::Judge => {
            let site = judge::reach_case(source)?;
            let home = settings.home.as_deref().map_or(Ok(0), |home| site.names.find(home));
            Ok(Site { home: home.map_err(|unknown| Error::new(format!("--home: {}", unknown.0)))?, ..site })
        }
        Format::Newick | Format::Nexus => Err(Place::START.error("this is a tree, and reach needs links; try prune")),
        _ if source.head().trim_ascii_start().starts_with(b"<") => Err(Place::START
            .error("this is one page or a sitemap; name the site's folder, and pass a sitemap with --pages")),
        _ => site::from_table(table(source, format, settings.sheet.as_deref(), &settings.wanted())?, settings),
    }
}

fn table(
    source: Source,
    format: Format,
    sheet: Option<&str>,
    wanted: &Wanted<'_>,
) -> Result<Table> {
    if sheet.is_some() && format != Format::Xlsx {
        source
            .log
            .warn("--sheet has no effect, since this is no workbook");
    }
    match format {
        Format::Xlsx => xlsx::table(source, sheet, wanted),
        Format::Json => json::table(source),
        _ => delimited::table(source, wanted),
    }
}

/// Calls `next` until it gives nothing or an error.
fn until_error<T>(mut next: impl FnMut() -> Result<Option<T>>) -> impl Iterator<Item = Result<T>> {
    let mut ended = false;
    std::iter::from_fn(move || {
        let item = if ended { None } else { next().transpose() };
        ended = !matches!(item, Some(Ok(_)));
        item
    })
}

/// An error of the JSON parser, whose text began at `start`, with its place in front like all others.
fn json_error(error: &serde_json::Error, start: Place) -> Error {
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause);
    let advice = if error.is_data() {
        ""
    } else {
        "; this is not valid JSON, so mend it or export it again"
    };
    let (below, column) = (error.line().saturating_sub(1) as u64, error.column() as u64);
    let place = Place {
        line: start.line + below,
        column: if below == 0 {
            start.column - 1 + column
        } else {
            column
        },
    };
    place.error(format!(
        "{}{advice}",
        crate::named::words::shorten(cause, 200)
    ))
}
