//! The pages that need not be reached.

use crate::ask::finder::Finder;
use crate::ask::request::{Notes, Request};
use crate::graph::{flags, nodes_where};
use crate::message::Result;
use crate::named::words::{path_of, printable};
use crate::named::{AnyGraph, BrokenLink, Site, Unlisted};
use crate::options::{ALL_PAGES, IGNORE, INDEXABLE, REQUIRE};
use globset::GlobMatcher;
use std::collections::BTreeMap;

/// How many pages the default spares for each reason.
pub type LeftOut = BTreeMap<Unlisted, usize>;

pub struct Spared {
    /// These are never proposed either.
    pub ignored: Vec<u32>,
    pub optional: Vec<u32>,
    pub left_out: LeftOut,
    /// The broken links whose targets are not ignored.
    pub broken: Vec<BrokenLink>,
}

impl Spared {
    pub fn find(
        request: Request<'_>,
        graph: &AnyGraph,
        site: &Site,
        unlisted: &[(u32, Unlisted)],
        notes: &mut Notes,
    ) -> Result<Self> {
        let asked = request.options;
        if asked.all_pages && site.is_indexable {
            return Err(ALL_PAGES.conflict(&INDEXABLE));
        }
        let mut spared = Self {
            ignored: Vec::new(),
            optional: Vec::new(),
            left_out: LeftOut::new(),
            broken: site.broken.clone().unwrap_or_default(),
        };
        for glob in &asked.ignore {
            spared.ignore(site, glob, notes);
        }
        let named = named_as_required(request, graph, notes)?;
        if let Some(named) = &named {
            spared.optional = nodes_where(named.len(), |page| !named[page]);
        }
        if !asked.all_pages {
            for &(page, why) in unlisted {
                if named.as_ref().is_none_or(|named| !named[page as usize]) {
                    spared.leave_out(page, why);
                }
            }
        }
        spared.ignore_framed(site);
        Ok(spared)
    }

    fn ignore(&mut self, site: &Site, glob: &GlobMatcher, notes: &mut Notes) {
        let pages = nodes_where(site.links.page_count(), |page| {
            matches(glob, &site.names.raw(page as u32))
        });
        let is_ignored = |link: &BrokenLink| matches(glob, &link.address);
        if pages.is_empty() && !site.broken.iter().flatten().any(is_ignored) {
            let asked = IGNORE.to(printable(glob.glob().glob()));
            notes.warn(format!("{asked} matches no page"));
        }
        self.ignored.extend(pages);
        self.broken.retain(|link| !is_ignored(link));
    }

    fn leave_out(&mut self, page: u32, why: Unlisted) {
        *self.left_out.entry(why).or_default() += 1;
        if why.takes_links() {
            self.optional.push(page);
        } else {
            self.ignored.push(page);
        }
    }

    /// A page in a frame is reached with the page that shows it, and a link to that one brings in
    /// no less. So it may be ignored, unless that one need not be reached.
    fn ignore_framed(&mut self, site: &Site) {
        if site.framed.is_empty() {
            return;
        }
        let spared = [&self.ignored[..], &self.optional].concat();
        let mut is_spared = flags(site.links.page_count(), &spared);
        for &(outer, inner) in &site.framed {
            if inner != site.home && (outer == site.home || !is_spared[outer as usize]) {
                is_spared[inner as usize] = true;
                self.ignored.push(inner);
            }
        }
    }
}

/// Whether the user's lists name each page, if there are any lists.
fn named_as_required(
    request: Request<'_>,
    graph: &AnyGraph,
    notes: &mut Notes,
) -> Result<Option<Vec<bool>>> {
    let lists = &request.options.require.lists;
    if lists.is_empty() {
        return Ok(None);
    }
    let mut finder = Finder::new(request, graph, notes);
    let mut pages = Vec::new();
    for (list, from) in lists {
        pages.extend(finder.find_all(&REQUIRE, list, Some(&from.file))?);
    }
    Ok(Some(flags(graph.size(), &pages)))
}

/// A crawl's pages are whole addresses, but people write patterns for their paths, with or without
/// the first slash.
fn matches(glob: &GlobMatcher, name: &str) -> bool {
    let path = path_of(name).trim_start_matches('/');
    glob.is_match(name) || glob.is_match(path) || glob.is_match(format!("/{path}"))
}
