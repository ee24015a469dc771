//! The one page that would spare most of the links into a numbered listing.
//!
//! The entries of a listing move with every new one, so links to its numbered pages do not last. An
//! archive page that home links to puts them all two clicks from home.

use super::linking::Linking;
use crate::ask::solved::ArchivePage;
use crate::check::reach::depths;
use crate::graph::{Links, NONE, nodes_where};
use crate::named::Unlisted;
use crate::problem::estimate::Estimate;
use crate::solve::reach::solve;
use std::cmp::Reverse;
use std::collections::BTreeMap;

impl Linking {
    /// The archive page, if it leaves fewer links to add than are `planned`.
    pub(super) fn archive(&self, planned: usize) -> Option<ArchivePage> {
        let Self { site, options, .. } = self;
        let fits_question = options.clicks > 1 && !options.entry_points && self.budget.is_none();
        if planned == 0 || !fits_question || !site.names.are_pages() {
            return None;
        }
        let mut numbered = self.unlisted.clone();
        numbered.retain(|&(_, why)| why == Unlisted::Listing);
        if numbered.is_empty() {
            return None;
        }
        let pages = site.links.page_count();
        let today = depths(&site.links, options, &[]);
        let numbered = numbered.into_iter().map(|(page, _)| page);
        let numbered = Vec::from_iter(numbered.filter(|&page| today[page as usize] != NONE));
        let is_deep = self.hanging_on(&numbered, &today);
        let deep_among = |entries: &[u32]| {
            let deep = entries.iter().filter(|&&page| is_deep[page as usize]);
            deep.count()
        };
        let mut ranked = Vec::from_iter(self.entries_by_listing(&numbered, &today));
        ranked.sort_by_cached_key(|(name, entries)| (Reverse(deep_among(entries)), name.len()));

        // Listings by tag repeat the entries of the main one, and need no mention.
        let mut is_entry = vec![false; pages];
        let mut listings = Vec::new();
        for (name, entries) in ranked {
            let is_new = |&page: &u32| is_deep[page as usize] && !is_entry[page as usize];
            if entries.iter().any(is_new) {
                listings.push(name);
                for page in entries {
                    is_entry[page as usize] = true;
                }
            }
        }
        let entries = nodes_where(pages, |page| is_entry[page]);
        if entries.is_empty() {
            return None;
        }
        let links_left = self.links_with_archive(&entries)?;
        (links_left.value < planned).then(|| ArchivePage {
            listings,
            deep: deep_among(&entries),
            entries,
            links_left,
        })
    }

    /// Whether each page is too deep `today`, with a `numbered` page on its shortest way.
    fn hanging_on(&self, numbered: &[u32], today: &[u32]) -> Vec<bool> {
        let is_required = self.options.required(today.len());
        let mut hangs = vec![false; today.len()];
        for &page in numbered {
            let depth = today[page as usize] + 1;
            for &entry in self.site.links.targets(page) {
                let entry = entry as usize;
                hangs[entry] |=
                    is_required[entry] && today[entry] == depth && depth > self.options.clicks;
            }
        }
        hangs
    }

    /// The required pages that each listing links to. Those within two clicks `today` are left out,
    /// since an archive page brings no page nearer than that.
    fn entries_by_listing(&self, numbered: &[u32], today: &[u32]) -> BTreeMap<String, Vec<u32>> {
        let site = &self.site;
        let is_required = self.required();
        let mut listings: BTreeMap<String, Vec<u32>> = BTreeMap::new();
        for &page in numbered {
            if let Some(listing) = site.listing(page) {
                let targets = site.links.targets(page).iter();
                let entries =
                    targets.filter(|&&page| is_required[page as usize] && today[page as usize] > 2);
                listings.entry(listing).or_default().extend(entries);
            }
        }
        for entries in listings.values_mut() {
            entries.sort_unstable();
            entries.dedup();
        }
        listings
    }

    fn links_with_archive(&self, entries: &[u32]) -> Option<Estimate<usize>> {
        let links = &self.site.links;
        let archive = links.page_count() as u32;
        let mut pairs = vec![(self.options.home, archive)];
        pairs.extend(entries.iter().map(|&entry| (archive, entry)));
        for page in 0..archive {
            pairs.extend(links.targets(page).iter().map(|&target| (page, target)));
        }
        let links = Links::from_pairs(archive as usize + 1, &pairs).ok()?;
        let mut options = self.options.clone();
        options.weights = None;
        Some(solve(&links, &options).ok()?.estimate)
    }
}
