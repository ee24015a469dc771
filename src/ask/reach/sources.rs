//! Chooses the page that should carry each new link.
//!
//! Of the pages that are shallow enough today, it is the one nearest to the target in the path,
//! then the one that shares most links with it, and then the one that has been given fewest.

use crate::graph::{flags, nodes_where};
use crate::named::words::path_of;
use crate::named::{Site, Unlisted};
use crate::problem::reach::Options;
use crate::solve::reach::assignment::LinkAssignment;
use crate::solve::reach::spread::Spread;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// How many pages that are equally near in the path are compared by their links.
const MOST_COMPARED: usize = 32;

/// The pages in one folder, by how many levels further down they are. Each list is by depth.
type Tiers = BTreeMap<usize, Vec<u32>>;
type Folders = foldhash::HashMap<String, Tiers>;

struct Chooser<'a> {
    site: &'a Site,
    /// By page, as deep as any source may be.
    depths: Vec<u32>,
    folders: Folders,
    /// By page: how many links it has been given.
    loads: Vec<u32>,
}

/// The source of each of the `assignments`.
pub fn choose(
    site: &Site,
    options: &Options,
    unlisted: &[(u32, Unlisted)],
    assignments: &[LinkAssignment],
) -> Vec<u32> {
    let Some(deepest) = assignments.iter().map(|link| link.source_depth).max() else {
        return Vec::new();
    };
    let mut spread = Spread::new(site.links.page_count());
    spread.fill(|page| site.links.targets(page), &[options.home], deepest);
    let depths = spread.distance;
    let mut is_barred = flags(depths.len(), &options.ignored);
    for &(page, why) in unlisted {
        is_barred[page as usize] |= !why.takes_links();
    }
    let mut shallow = nodes_where(depths.len(), |page| {
        depths[page] <= deepest && !is_barred[page]
    });
    shallow.sort_by_key(|&page| depths[page as usize]);
    let mut chooser = Chooser {
        site,
        loads: vec![0; depths.len()],
        depths,
        folders: folders_above(site, assignments, &shallow),
    };
    let turns = assignments.iter().enumerate();
    turns
        .map(|(turn, link)| chooser.choose(link, turn))
        .collect()
}

/// Sorts the `shallow` pages into the folders above the targets. No other folder is looked into.
fn folders_above(site: &Site, assignments: &[LinkAssignment], shallow: &[u32]) -> Folders {
    let mut folders = Folders::default();
    for link in assignments {
        let name = site.names.raw(link.target);
        for folder in lineage(&name).skip(1) {
            folders.entry(folder.into()).or_default();
        }
    }
    for &page in shallow {
        let name = site.names.raw(page);
        for (levels, folder) in lineage(&name).enumerate() {
            let Some(tiers) = folders.get_mut(folder) else {
                continue;
            };
            // Home is no nearer to a page than the other pages at the top are.
            let tier = if folder.is_empty() {
                levels.max(1)
            } else {
                levels
            };
            tiers.entry(tier).or_default().push(page);
        }
    }
    folders
}

/// The path of a page and of each folder above it, down to nothing. An index stands for its folder.
fn lineage(name: &str) -> impl Iterator<Item = &str> {
    let path = path_of(name);
    let path = path
        .strip_suffix(".html")
        .or(path.strip_suffix(".md"))
        .unwrap_or(path);
    let folder = path.strip_suffix("index").or(path.strip_suffix("README"));
    let folder = folder.filter(|rest| rest.is_empty() || rest.ends_with('/'));
    let above = |path: &&str| (!path.is_empty()).then(|| path.rfind(['/', '?']).unwrap_or(0));
    let own = folder.unwrap_or(path).trim_matches('/');
    std::iter::successors(Some(own), move |path| {
        Some(own[..above(path)?].trim_end_matches('/'))
    })
}

impl Chooser<'_> {
    fn choose(&mut self, link: &LinkAssignment, turn: usize) -> u32 {
        let Site { links, home, .. } = self.site;
        let near = self.nearest(link);
        // Each turn looks at other pages of a long list, which spreads the links over it.
        let compared = (0..near.len().min(MOST_COMPARED))
            .map(|at| near[(turn * MOST_COMPARED + at) % near.len()]);
        let theirs = links.targets(link.target);
        let rank = |&page: &u32| {
            let shared = shared_links(theirs, links.targets(page));
            let links_back = usize::from(page != *home && theirs.binary_search(&page).is_ok());
            (
                Reverse(shared + links_back),
                self.loads[page as usize],
                page == *home,
                page,
            )
        };
        let source = compared
            .filter(|&page| page != link.target)
            .min_by_key(rank)
            .unwrap_or(*home);
        self.loads[source as usize] += 1;
        source
    }

    /// The pages that are shallow enough and nearest to the target in the path.
    fn nearest(&self, link: &LinkAssignment) -> &[u32] {
        let name = self.site.names.raw(link.target);
        // A page below the target would be an odd way into it.
        let above = lineage(&name).skip(1);
        let folders = above.filter_map(|folder| self.folders.get(folder));
        let is_shallow = |&page: &u32| self.depths[page as usize] <= link.source_depth;
        let tiers = folders.flat_map(|tiers| tiers.values());
        let mut lists = tiers.map(|pages| &pages[..pages.partition_point(is_shallow)]);
        lists
            .find(|pages| pages.iter().any(|&page| page != link.target))
            .unwrap_or_default()
    }
}

/// Both lists are ascending.
fn shared_links(one: &[u32], other: &[u32]) -> usize {
    let (short, long) = if one.len() < other.len() {
        (one, other)
    } else {
        (other, one)
    };
    short
        .iter()
        .filter(|page| long.binary_search(page).is_ok())
        .count()
}
