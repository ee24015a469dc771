//! The pages that need not be reached.

use crate::ask::request::Notes;
use crate::check::reach::depths;
use crate::graph::{flags, nodes_where};
use crate::message::Warning;
use crate::named::Site;
use crate::named::words::{self, agree, count, printable};
use crate::options::files::Baseline;
use crate::options::{FORMAT, IGNORE};
use crate::problem::reach::Options;
use crate::read::find_page;
use globset::GlobMatcher;

/// The pages that the `globs` match, that a search engine leaves out where that is asked, or that
/// are reached with another.
pub fn ignored(site: &Site, globs: &[GlobMatcher], notes: &mut Notes) -> Vec<u32> {
    let mut ignored = Vec::new();
    for glob in globs {
        let pages = nodes_where(site.links.page_count(), |page| {
            matches(glob, &site.names.raw(page as u32))
        });
        if pages.is_empty() {
            let asked = IGNORE.to(printable(glob.glob().glob()));
            notes.warn(format!("{asked} matches no page"));
        }
        ignored.extend(pages);
    }
    if site.is_indexable {
        let is_unlisted = |page: usize| site.unlisted(page as u32).is_some();
        ignored.extend(nodes_where(site.links.page_count(), is_unlisted));
    }
    add_framed(site, &mut ignored);
    ignored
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

/// The pages that were too deep in a `baseline`. Warns if some of those are now in reach or gone.
pub fn excused(site: &Site, options: &Options, baseline: &Baseline, notes: &mut Notes) -> Vec<u32> {
    let today = depths(&site.links, options, &[]);
    let mut excused = Vec::new();
    let mut mended = Vec::new();
    for (name, depth) in baseline.depths.iter() {
        if depth.is_some_and(|depth| depth <= options.clicks) {
            continue;
        }
        // A page that now redirects is gone, and excuses no other.
        let page = find_page(site, name).filter(|_| !site.names.is_alias(name));
        match page.filter(|&page| today[page as usize] > options.clicks) {
            Some(page) => excused.push(page),
            None => mended.push(name),
        }
    }
    if !mended.is_empty() {
        let text = format!(
            "the baseline could be tightened: {} that {} too deep {} now in reach or gone ({}); \
                 write it again with {}",
            count(mended.len(), "page"),
            agree(mended.len(), "was", "were"),
            agree(mended.len(), "is", "are"),
            words::list(mended.iter()),
            FORMAT.to("table")
        );
        notes
            .warnings
            .push(Warning::new(text).within(&baseline.file.file, None));
    }
    excused
}
