//! The long lists about a site: the links to add, and the pages that are too deep or badly linked.

use super::{SitePlan, clicks};
use crate::ask::reach::Linking;
use crate::check::reach::{depths, too_deep};
use crate::graph::{NONE, nodes_where};
use crate::named::words::{count, grouped};
use crate::write::Listing;
use std::cmp::Reverse;

impl SitePlan<'_> {
    pub(super) fn links_to_add(&self, most: usize) -> Listing {
        let advice = self.advice;
        let rows = advice
            .assignments
            .iter()
            .zip(&advice.sources)
            .map(|(link, &source)| {
                let action = self.edit(source, link.target);
                vec![action, grouped(link.pages), grouped(link.source_depth)]
            });
        let title = format!("The plan: {}", count(advice.assignments.len(), "link"));
        Listing::of_first(
            most,
            title,
            vec!["what to do", "brings in", "from depth at most"],
            rows,
        )
    }

    pub(super) fn edit(&self, source: u32, target: u32) -> String {
        format!("link {} from {}", self.page(target), self.page(source))
    }

    /// The heaviest come first.
    pub(super) fn deep_pages(&self, most: usize) -> Listing {
        let site = &self.linking.site;
        let today = depths(&site.links, &self.linking.options, &[]);
        let mut pages = too_deep(&self.linking.options, &today);
        let mut header = vec!["page", "mended by the link to", "clicks"];
        if let Some(weights) = &site.weights {
            pages.sort_by_key(|&page| Reverse(weights.units[page as usize]));
            header.push("weight");
        }
        let row = |&page: &u32| {
            let mended_by = match self.advice.brought_in_by[page as usize] {
                NONE => "not mended".into(),
                target if target == page => "itself".into(),
                target => self.page(target),
            };
            let clicks = clicks(today[page as usize]);
            let weight = site
                .weights
                .as_ref()
                .map(|weights| grouped(weights.get(page as usize)));
            [self.page(page), mended_by, clicks]
                .into_iter()
                .chain(weight)
                .collect()
        };
        let title = format!("Too deep today: {}", count(pages.len(), "page"));
        Listing::of_first(most, title, header, pages.iter().map(row)).with_two_texts()
    }

    /// The pages that are required and that no link leads to.
    pub(super) fn orphans(&self, most: usize) -> Listing {
        let site = &self.linking.site;
        let mut is_excused = self.spared();
        let linked = (0..is_excused.len() as u32).flat_map(|page| site.links.targets(page));
        for &page in linked.chain([&site.home]) {
            is_excused[page as usize] = true;
        }
        let orphans = nodes_where(is_excused.len(), |page| !is_excused[page]);
        let title = format!("{}, which no page links to", count(orphans.len(), "orphan"));
        let rows = orphans.iter().map(|&page| vec![self.page(page)]);
        Listing::of_first(most, title, vec!["page"], rows)
    }

    pub(super) fn broken_links(&self, most: usize) -> Listing {
        let site = &self.linking.site;
        let broken = self.linking.broken.iter();
        let rows = broken.map(|link| vec![site.display(&link.address), self.page(link.page)]);
        let title = count(rows.len(), "broken link");
        Listing::of_first(most, title, vec!["to", "on the page"], rows).with_two_texts()
    }

    pub(super) fn pages_by_depth(&self) -> Listing {
        let Linking { site, options, .. } = self.linking;
        let spared = self.spared();
        let bands = self.bands();
        let before = bands.sizes(&depths(&site.links, options, &[]), &spared);
        let after = bands.sizes(&self.depths_after(), &spared);
        let mut rows = Vec::new();
        for band in 0..bands.len() {
            if before[band] + after[band] > 0 {
                rows.push(vec![
                    bands.title(band),
                    grouped(before[band]),
                    grouped(after[band]),
                ]);
            }
        }
        let header = vec!["clicks", "before", "after"];
        Listing::of_first(
            usize::MAX,
            "Pages by depth".into(),
            header,
            rows.into_iter(),
        )
    }
}
