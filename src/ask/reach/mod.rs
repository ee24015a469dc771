//! The question `reach`: its settings, and how they apply to a site.

mod advice;
mod baseline;
mod curve;
mod goal;
mod lists;
mod sources;
mod story;
mod table;

use super::call::Question;
use super::clock::Clock;
use super::goal::Goal;
use super::graphs::{self, Cases, NamedLinks};
use super::input::Input;
use super::pose::{Pose, Posing};
use super::provenance::Provenance;
use super::selection::{Finder, Selection};
use super::unused;
use crate::graph::{flags, nodes_where};
use crate::message::{Error, Result, Warning, setting_to};
use crate::named::Site;
use crate::named::words::printable;
use crate::problem::reach::Options;
use crate::read::find_page;
use baseline::Baseline;
use globset::{Glob, GlobMatcher};
use goal::Linking;
use std::sync::{Arc, OnceLock};

/// Which fewest new links put every page within some clicks of home?
///
/// The value is the number of links, the plan is the pages to link, and the curve runs from 1 click
/// up to the limit.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Reach {
    clicks: Option<u32>,
    entry_points: bool,
    ignored: Vec<GlobMatcher>,
    links: Option<usize>,
    required: Selection,
    baseline: Option<Arc<Baseline>>,
    skip_unknown: bool,
}

impl Reach {
    /// Asks that every page be within 3 clicks of home, or as many as a judge's file says.
    pub fn new() -> Self {
        Self::default()
    }

    /// The depth allowed, at least 1.
    pub fn clicks(mut self, clicks: u32) -> Self {
        self.clicks = Some(clicks);
        self
    }

    /// Adds entry points beside home instead of links from it: home is then at depth 1, like each
    /// planned page.
    pub fn entry_points(mut self, entry_points: bool) -> Self {
        self.entry_points = entry_points;
        self
    }

    /// Adds a `glob` for pages that need not be reached and are never proposed. It is matched
    /// against a page's name and its path, and `*` matches `/` too.
    pub fn ignore(mut self, glob: &str) -> Result<Self> {
        let glob = Glob::new(glob)
            .map_err(|why| Error::of_setting("ignore", printable(&why.to_string())))?;
        self.ignored.push(glob.compile_matcher());
        Ok(self)
    }

    /// Asks instead which `links`, at most so many, leave the least weight too deep. That weight
    /// is then the value, and the curve runs from no link up.
    pub fn links(mut self, links: usize) -> Self {
        self.links = Some(links);
        self
    }

    /// Reads pages that must be reached: a list, a table or a sitemap. If there are any, no others
    /// need be, though any may be proposed.
    pub fn require(mut self, pages: Input) -> Result<Self> {
        self.required.add(Selection::read_pages(pages)?);
        Ok(self)
    }

    /// Reads an earlier answer in the format `table`. Pages that were too deep in it need not be
    /// reached.
    pub fn baseline(mut self, table: Input) -> Result<Self> {
        self.baseline = Some(Baseline::read(table)?.into());
        Ok(self)
    }

    /// Warns of required pages that the site lacks, instead of refusing them.
    pub fn skip_unknown(mut self, skip_unknown: bool) -> Self {
        self.skip_unknown = skip_unknown;
        self
    }

    /// Refuses what is wrong whatever the input is.
    fn validate(&self) -> Result<()> {
        if self.clicks == Some(0) {
            return Err(Error::of_setting(
                "clicks",
                "write a whole number from 1 up",
            ));
        }
        if self.skip_unknown && self.required.is_unset() {
            return Err(unused::skip_unknown(&["require"]));
        }
        Ok(())
    }

    /// The pages that need not be reached, but may be proposed, ascending.
    fn optional(&self, site: &Site, options: &Options, posing: &mut Posing) -> Result<Vec<u32>> {
        let mut optional = Vec::new();
        if !self.required.is_unset() {
            let mut finder = Finder {
                names: &site.names,
                other: &|name| find_page(site, name),
                skip_unknown: self.skip_unknown,
                posing,
            };
            let is_required = flags(
                site.links.page_count(),
                &finder.nodes("require", &self.required)?,
            );
            optional = nodes_where(is_required.len(), |page| !is_required[page]);
        }
        if let Some(baseline) = &self.baseline {
            optional.extend(baseline.excused(site, options, &mut posing.warnings));
            optional.sort_unstable();
            optional.dedup();
        }
        Ok(optional)
    }

    /// The pages that the globs match, that a search engine leaves out where that is asked, or that
    /// are reached with another, ascending.
    fn ignored(&self, site: &Site, warnings: &mut Vec<Warning>) -> Vec<u32> {
        let mut ignored = Vec::new();
        for glob in &self.ignored {
            let pages = nodes_where(site.links.page_count(), |page| {
                matches(glob, &site.names.raw(page as u32))
            });
            if pages.is_empty() {
                let asked = setting_to("ignore", printable(glob.glob().glob()));
                warnings.push(Warning::new(format!("{asked} matches no page")));
            }
            ignored.extend(pages);
        }
        if site.is_indexable {
            let is_junk = |page: usize| site.junk(page as u32).is_some();
            ignored.extend(nodes_where(site.links.page_count(), is_junk));
        }
        add_framed(site, &mut ignored);
        ignored.sort_unstable();
        ignored.dedup();
        ignored
    }
}

/// A page in a frame is reached with the page that shows it, and a link to that one brings in no
/// less. So it may be ignored, unless that one is.
fn add_framed(site: &Site, ignored: &mut Vec<u32>) {
    if site.framed.is_empty() {
        return;
    }
    let mut is_ignored = flags(site.links.page_count(), ignored);
    for &(outer, inner) in &site.framed {
        if inner != site.home && (outer == site.home || !is_ignored[outer as usize]) {
            is_ignored[inner as usize] = true;
            ignored.push(inner);
        }
    }
}

/// A crawl's pages are whole addresses, but people write patterns for their paths, with or without
/// the first slash.
fn matches(glob: &GlobMatcher, name: &str) -> bool {
    let after_host = name
        .split_once("://")
        .and_then(|(_, rest)| rest.split_once('/'));
    let path = after_host.map_or(name.trim_start_matches('/'), |(_, path)| path);
    glob.is_match(name) || glob.is_match(path) || glob.is_match(format!("/{path}"))
}

impl Question for Reach {
    type Graph = NamedLinks;
}

impl Pose<NamedLinks> for Reach {
    const PROBLEM: &'static str = "reach";

    fn cases(&self, input: Input) -> Result<Cases<NamedLinks>> {
        self.validate()?;
        graphs::sites(input)
    }

    fn files(&self) -> Vec<&Provenance> {
        let baseline = self.baseline.as_ref().map(|baseline| &baseline.file);
        self.required.files().chain(baseline).collect()
    }

    fn pose(&self, links: &NamedLinks, posing: &mut Posing) -> Result<Arc<dyn Goal>> {
        self.validate()?;
        let site = links.site.clone();
        posing.warnings.extend_from_slice(&site.warnings);
        let mut options = Options::new()
            .home(site.home)
            .entry_points(self.entry_points)
            .ignore(self.ignored(&site, &mut posing.warnings))
            .time_limit(posing.time_limit);
        if let Some(clicks) = self.clicks.or(site.judge_clicks) {
            options = options.clicks(clicks);
        }
        options.optional = self.optional(&site, &options, posing)?;
        Ok(Arc::new(Linking {
            site,
            options,
            budget: self.links,
            clock: Clock::new(posing.time_limit),
            advice: OnceLock::new(),
        }))
    }
}
