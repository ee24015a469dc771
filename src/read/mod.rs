//! Bytes into graphs with names.
//!
//! `source` and `window` give every format plain text. Each format has its own file. Those that hold rows all yield
//! a `table`, from which `hierarchy` makes a tree and `site` a link graph.

mod delimited;
mod detect;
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

pub use crate::message::{Error, Place, Result, Warning};
pub use detect::InputFormat;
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

/// The contest whose format a judge's file of trees is in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Contest {
    /// Cases of `N T` and N bosses.
    #[default]
    AnotherCrisis,
    /// `n k` and n - 1 parents.
    LosingLeaves,
}

/// What the user has said about a hierarchy's file.
#[derive(Default)]
pub struct TreeSettings {
    pub contest: Contest,
    /// The columns of amounts that are wanted, if a table has them.
    pub amounts: Vec<Role>,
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
pub fn detect(source: &Source, of_trees: bool, has_table_options: bool) -> InputFormat {
    match detect::format(source, of_trees) {
        InputFormat::Judge | InputFormat::Newick if has_table_options => InputFormat::Table,
        format => format,
    }
}

/// The trees of an input, each read when it is asked for.
pub fn hierarchies(source: Source, format: InputFormat, settings: &TreeSettings) -> Result<Cases> {
    source.require_content()?;
    let cases: Cases = match format {
        InputFormat::Judge if settings.contest == Contest::AnotherCrisis => {
            Box::new(judge::quorum_cases(source))
        }
        InputFormat::Judge => Box::new(once(judge::prune_case(source))),
        InputFormat::Newick => Box::new(phylogeny::newick(source)?),
        InputFormat::Nexus => Box::new(phylogeny::nexus(source)?),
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
pub fn site(source: Source, format: InputFormat, settings: &SiteSettings) -> Result<Site> {
    source.require_content()?;
    match format {
        InputFormat::Judge if !settings.pages.is_empty() => {
            Err(Error::new("a judge's file has no room for --pages; if it is an edge list, pass --input-format table"))
        }
        InputFormat::Judge => {
            let site = judge::reach_case(source)?;
            let home = settings.home.as_deref().map_or(Ok(0), |home| site.names.find(home));
            Ok(Site { home: home.map_err(|unknown| Error::new(format!("--home: {}", unknown.0)))?, ..site })
        }
        InputFormat::Newick | InputFormat::Nexus => Err(Place::START.error("this is a tree, and reach needs links; try prune")),
        _ if source.head().trim_ascii_start().starts_with(b"<") => Err(Place::START
            .error("this is one page or a sitemap; name the site's folder, and pass a sitemap with --pages")),
        _ => site::from_table(table(source, format, settings.sheet.as_deref(), &settings.wanted())?, settings),
    }
}

fn table(
    source: Source,
    format: InputFormat,
    sheet: Option<&str>,
    wanted: &Wanted<'_>,
) -> Result<Table> {
    if sheet.is_some() && format != InputFormat::Xlsx {
        source
            .log
            .warn("--sheet has no effect, since this is no workbook");
    }
    match format {
        InputFormat::Xlsx => xlsx::table(source, sheet, wanted),
        InputFormat::Json => json::table(source),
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
