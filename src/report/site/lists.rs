//! The long lists about a site: the links to add, and the pages that are too deep or badly linked.

use super::SitePlan;
use super::bands::Bands;
use super::sentences::weight_title;
use super::survey::Survey;
use crate::ask::reach::Linking;
use crate::check::reach::{depths, too_deep};
use crate::graph::NONE;
use crate::named::words::{count, grouped};
use crate::write::Listing;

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
        let pages = self.heaviest_first(too_deep(&self.linking.options, &today));
        let noun = weight_title(self.linking);
        let mut header = vec!["page", "mended by the link to", "clicks"];
        if site.weights.is_some() {
            header.push(&noun);
        }
        let row = |&page: &u32| {
            let mended_by = match self.advice.brought_in_by[page as usize] {
                NONE => "not mended".into(),
                target if target == page => "itself".into(),
                target => self.page(target),
            };
            let clicks = match today[page as usize] {
                NONE => "unreachable".into(),
                depth => grouped(depth),
            };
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
        Listing::of_first(most, title, header, pages.iter().map(row)).with_texts(2)
    }

    pub(super) fn orphan_listing(&self, most: usize) -> Listing {
        let orphans = self.orphans();
        let title = format!("{}, which no page links to", count(orphans.len(), "orphan"));
        let rows = orphans.iter().map(|&page| vec![self.page(page)]);
        Listing::of_first(most, title, vec!["page"], rows)
    }

    pub(super) fn broken_listing(&self, most: usize) -> Listing {
        let site = &self.linking.site;
        let broken = self.linking.broken.iter();
        let rows = broken.map(|link| vec![site.display(&link.address), self.page(link.page)]);
        let title = count(rows.len(), "broken link");
        Listing::of_first(most, title, vec!["to", "on the page"], rows).with_texts(2)
    }

    pub(super) fn pages_by_depth(&self) -> Listing {
        let Linking { site, options, .. } = self.linking;
        let survey = Survey::of(self);
        let pages = site.links.page_count();
        let bands = Bands::new(options.home_depth(), options.clicks, pages);
        let before = bands.sizes(&survey.before, &survey.is_required);
        let after = bands.sizes(&survey.after, &survey.is_required);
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
