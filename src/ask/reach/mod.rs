//! The question `reach`: its settings, and how they apply to a site.

mod links;
mod story;
mod table;

use super::call::Question;
use super::goal::Goal;
use super::graphs::{self, Cases, NamedLinks};
use super::input::Input;
use super::pose::{Pose, Posing};
use super::provenance::Provenance;
use crate::graph::{flags, nodes_where};
use crate::message::{Error, Result, Warning, setting_to};
use crate::named::Site;
use crate::named::words::printable;
use crate::problem::reach::Options;
use globset::{Glob, GlobMatcher};
use links::FewestLinks;
use std::sync::Arc;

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

    /// The pages that the globs match or that are reached with another, ascending.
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
        graphs::sites(input)
    }

    fn files(&self) -> Vec<&Provenance> {
        Vec::new()
    }

    fn pose(&self, links: &NamedLinks, posing: &mut Posing) -> Result<Arc<dyn Goal>> {
        if self.clicks == Some(0) {
            return Err(Error::of_setting(
                "clicks",
                "write a whole number from 1 up",
            ));
        }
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
        Ok(Arc::new(FewestLinks::new(site, options)))
    }
}
