//! Bytes into graphs with names.
//!
//! `source` and `window` give every format plain text. Each format has its own file. Those that
//! hold rows all yield a `table`, from which `hierarchy` makes a tree and `site` a link graph.

mod delimited;
mod detect;
mod encoding;
#[cfg(any(test, fuzzing))]
pub mod exercise;
mod format;
mod hierarchy;
mod items;
mod json;
mod judge;
mod lengths;
mod log;
mod memory;
mod metadata;
pub mod names;
mod open_psa;
mod packing;
mod phylogeny;
pub mod plan;
pub mod quota;
mod settings;
mod site;
mod source;
mod stream;
mod table;
mod window;
mod xlsx;
mod xml;

pub use crate::message::{Error, Place, Result, Warning};
pub use format::InputFormat;
pub use judge::validated;
pub use log::Log;
pub use memory::{Direction, Held, Network, Numbers, as_csv};
pub use metadata::Metadata;
pub use settings::{Contest, TreeSettings, Uses};
pub use site::marks::Claims;
pub use site::{SiteSettings, base_url, find_page, folder_reads, from_folder as folder, pages};
pub use source::Source;
pub use table::numbers::DecimalMark;
pub use table::vocabulary::is_alike;

use crate::message::{setting, setting_to};
use crate::named::{Hierarchy, Site};
use items::until_error;
use std::iter::once;
use table::Table;
use table::header::Wanted;

pub type Hierarchies = Box<dyn Iterator<Item = Result<Hierarchy>> + Send>;

/// The trees of an input, each read when it is asked for. Without a `format`, it is detected.
pub fn hierarchies(
    source: Source,
    format: Option<InputFormat>,
    settings: &TreeSettings,
) -> Result<Hierarchies> {
    source.require_content()?;
    let wanted = settings.wanted();
    // A column that may be the metadata's does not show that the input is a table.
    let mut own = settings.columns.clone();
    own.retain(|(role, _)| !settings.has_metadata || role.is_placing());
    let detected = || {
        detect::format(
            &source,
            &Wanted {
                named: &own,
                ..wanted
            },
        )
    };
    let format = format.unwrap_or_else(detected);
    if format != InputFormat::OpenPsa && !settings.includes.is_empty() {
        return Err(Error::of_setting(
            "include",
            "it is for Open-PSA models, and this is none",
        ));
    }
    let cases: Hierarchies = match format {
        InputFormat::OpenPsa => Box::new(once(open_psa::hierarchy(source, settings))),
        InputFormat::Judge => match settings.contest {
            Some(Contest::AnotherCrisis) => Box::new(judge::quorum_cases(source)),
            Some(Contest::LosingLeaves) => Box::new(once(judge::prune_case(source))),
            _ => {
                let text = "a judge's file means one thing to quorum and another to prune; have \
                            the question read it";
                return Err(Place::START.error(text));
            }
        },
        InputFormat::Newick => Box::new(phylogeny::newick(source)?),
        InputFormat::Nexus => Box::new(phylogeny::nexus(source)?),
        format => {
            let table = table(source, format, settings.sheet.as_deref(), &wanted)?;
            Box::new(once(hierarchy::from_table(table, settings)))
        }
    };
    let Some(top) = settings.subtree.clone() else {
        return Ok(cases);
    };
    Ok(Box::new(cases.map(move |case| subtree(case?, &top))))
}

fn subtree(whole: Hierarchy, top: &str) -> Result<Hierarchy> {
    match whole.names.find(top) {
        Ok(top) => Ok(whole.subtree(top)),
        Err(unknown) => Err(Error::new(format!("{}: {}", setting("subtree"), unknown.0))),
    }
}

/// All the text of a file.
pub fn text(source: Source) -> Result<String> {
    source.require_text()?;
    window::Window::whole(source)
}

/// The site in a file. Without a `format`, it is detected.
pub fn site(source: Source, format: Option<InputFormat>, settings: &SiteSettings) -> Result<Site> {
    source.require_content()?;
    let wanted = settings.wanted();
    match format.unwrap_or_else(|| detect::format(&source, &wanted)) {
        InputFormat::Judge => judge_site(source, settings),
        InputFormat::Newick | InputFormat::Nexus | InputFormat::OpenPsa => {
            Err(Place::START.error("this is a tree, and reach needs links; try prune or quorum"))
        }
        _ if source.head().starts_with(b"WARC/") => Err(Place::START.error(
            "this is a web archive (WARC), which is not read; unpack its pages into a folder, or \
             export the crawl's links as a table",
        )),
        _ if source.head().trim_ascii_start().starts_with(b"<") => {
            Err(Place::START.error(format!(
                "this is one page or a sitemap; name the site's folder, and pass a sitemap with {}",
                setting("pages")
            )))
        }
        format => {
            let table = table(source, format, settings.sheet.as_deref(), &wanted)?;
            site::from_table(table, settings)
        }
    }
}

fn judge_site(source: Source, settings: &SiteSettings) -> Result<Site> {
    if !settings.pages.is_empty() {
        return Err(Error::new(format!(
            "a judge's file has no room for {}; if it is an edge list, pass {}",
            setting("pages"),
            setting_to("input_format", "table")
        )));
    }
    with_home(judge::reach_case(source)?, settings)
}

/// Finds home in a site of numbered pages.
fn with_home(mut site: Site, settings: &SiteSettings) -> Result<Site> {
    if let Some(home) = &settings.home {
        let found = site.names.find(home);
        site.home =
            found.map_err(|unknown| Error::new(format!("{}: {}", setting("home"), unknown.0)))?;
    }
    Ok(site)
}

fn table(
    source: Source,
    format: InputFormat,
    sheet: Option<&str>,
    wanted: &Wanted<'_>,
) -> Result<Table> {
    if sheet.is_some() && format != InputFormat::Xlsx {
        let text = format!(
            "{} has no effect, since this is no workbook",
            setting("sheet")
        );
        source.log.warn(Warning::new(text));
    }
    match format {
        InputFormat::Xlsx => xlsx::table(source, sheet, wanted),
        InputFormat::Json => json::table(source, wanted),
        _ => delimited::table(source, wanted),
    }
}
