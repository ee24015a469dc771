//! Bytes into graphs with names.
//!
//! `source` and `window` give every format plain text. Each format has its own file. Those that
//! hold rows all yield a `table`, from which `hierarchy` makes a tree and `site` a link graph.

mod allowance;
mod baseline;
mod compression;
mod data_frame;
mod delimited;
mod detect;
#[cfg(any(test, fuzzing))]
pub mod exercise;
mod hierarchy;
pub mod input;
mod json;
mod judge;
mod lengths;
mod list;
mod memory;
mod metadata;
mod open;
mod open_psa;
mod options;
mod phylogeny;
pub mod plan;
mod settings;
mod sheet_room;
mod site;
mod source;
mod stream;
mod table;
mod window;
mod xlsx;
mod xml;

pub use settings::Uses;
pub use site::{MovedPages, find_page, folder_reads};
pub use table::crowds::is_crowd;
pub use table::vocabulary::{is_alike, is_null};

use crate::message::{Error, Place, Result};
use crate::named::{Hierarchy, Site};
use crate::options::{HOME, InputFormat, PAGES, Problem};
use settings::TreeSettings;
use site::{SiteSettings, pages};
use source::Source;
use std::iter::once;

pub type Hierarchies = Box<dyn Iterator<Item = Result<Hierarchy>> + Send>;

/// The format of a `source` of trees, unless one was `asked` for.
fn tree_format(
    source: &Source,
    asked: Option<InputFormat>,
    settings: &TreeSettings,
) -> Result<InputFormat> {
    source.require_content()?;
    asked.map_or_else(|| detect::format(source, &settings.wanted()), Ok)
}

/// The trees of an input, each read when it is asked for.
fn hierarchies(
    source: Source,
    format: InputFormat,
    settings: &TreeSettings,
) -> Result<Hierarchies> {
    let whole: Hierarchies = match (format, settings.problem) {
        (InputFormat::Newick, _) => Box::new(phylogeny::newick(source)?),
        (InputFormat::Nexus, _) => Box::new(phylogeny::nexus(source)?),
        (InputFormat::Judge, Some(Problem::Quorum)) => Box::new(judge::quorum_cases(source)),
        (InputFormat::Judge, Some(_)) => Box::new(once(judge::prune_case(source))),
        (InputFormat::Judge, None) => {
            return Err(Place::START.error(
                "a judge's file means one thing to quorum and another to prune; have the question \
                 read it",
            ));
        }
        (InputFormat::OpenPsa, _) => {
            return Ok(Box::new(once(open_psa::hierarchy(source, settings))));
        }
        _ => {
            let sheet = settings.options.sheet.as_deref();
            let table = open::table(source, format, sheet, &settings.wanted())?;
            return Ok(Box::new(once(hierarchy::from_table(table, settings))));
        }
    };
    // A further `map` would copy each tree's fields, which slows a file of many small cases.
    if settings.options.subtree.is_none() {
        return Ok(whole);
    }
    let settings = settings.clone();
    Ok(Box::new(whole.map(move |tree| settings.part_of(tree?))))
}

/// The format of a `source` of links, unless one was `asked` for.
fn site_format(
    source: &Source,
    asked: Option<InputFormat>,
    settings: &SiteSettings,
) -> Result<InputFormat> {
    source.require_content()?;
    match asked.map_or_else(|| detect::format(source, &settings.wanted()), Ok) {
        _ if source.extension == "md" && asked.is_none() => {
            Err(Place::START.error("this is one note; name its folder"))
        }
        Ok(InputFormat::Newick | InputFormat::Nexus | InputFormat::OpenPsa) => {
            Err(Place::START.error("this is a tree, and reach needs links; try prune or quorum"))
        }
        _ if source.head().starts_with(b"WARC/") => Err(Place::START.error(
            "this is a web archive (WARC), which is not read; unpack its pages into a folder, or \
             export the crawl's links as a table",
        )),
        _ if source.head().trim_ascii_start().starts_with(b"<") => {
            Err(Place::START.error(format!(
                "this is one page or a sitemap; name the site's folder, and pass a sitemap with \
                 {PAGES}"
            )))
        }
        format => format,
    }
}

/// The site in a file.
fn site(source: Source, format: InputFormat, settings: &SiteSettings) -> Result<Site> {
    if format == InputFormat::Judge {
        return with_home(judge::reach_case(source)?, settings);
    }
    let sheet = settings.options.sheet.as_deref();
    let table = open::table(source, format, sheet, &settings.wanted())?;
    site::from_table(table, settings)
}

/// Finds home in a site of numbered pages.
fn with_home(mut site: Site, settings: &SiteSettings) -> Result<Site> {
    if let Some(home) = &settings.options.home {
        let found = site.names.find(home);
        site.home = found.map_err(|unknown| Error::new(format!("{HOME}: {}", unknown.0)))?;
    }
    Ok(site)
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
