//! How a site's plan is told and drawn.

mod findings;
mod gate;
mod lists;
mod sentences;

use super::description::Description;
use crate::ask::reach::Linking;
use crate::ask::solved::Advice;
use crate::check::reach::{depths, depths_with_pairs, too_deep};
use crate::graph::{NONE, flags, nodes_where};
use crate::machine::threads;
use crate::named::words::{count, grouped};
use crate::named::{Figure, Names, Score};
use crate::write::{
    Bands, Cell, Column, Listing, Outcome, Scene, SiteScene, Summary, Table, anchor,
};
use std::collections::BTreeMap;

/// In a summary, the lists after the plan have at most so many rows.
const BRIEF_ROWS: usize = 10;

pub struct SitePlan<'a> {
    pub linking: &'a Linking,
    pub plan: &'a [u32],
    pub advice: &'a Advice,
    pub score: Score,
}

impl<'a> Description<'a> for SitePlan<'a> {
    fn outcome(&self) -> Outcome<'a> {
        let links = &self.advice.assignments;
        let pages = |at: usize| (links[at].pages as usize).into();
        let columns = vec![Column::new("pages", "brings in", pages)];
        let mut outcome = Outcome::new(self.score, "page", self.plan, columns);
        if !self.linking.options.entry_points {
            let depths = |at: usize| (links[at].source_depth as usize).into();
            outcome
                .columns
                .push(Column::new("source_depth", "from depth at most", depths));
            outcome.sources = Some(&self.advice.sources);
        }
        outcome
    }

    fn summary(&self) -> Summary {
        let mut facts = self.facts();
        facts.extend(self.first_few());
        facts.extend(self.series());
        let mut summary = Summary {
            lead: Vec::from_iter(self.archive_advice()),
            headline: self.headline(),
            facts,
            listings: Vec::new(),
        };
        match &self.linking.gate {
            Some(gate) => summary.lead.insert(0, gate.in_words(&self.linking.options)),
            None => summary.listings.push(self.pages_by_depth()),
        }
        summary
    }

    fn lists(&self, names: &Names, most: usize) -> Vec<Listing> {
        let plan = if self.linking.options.entry_points {
            self.outcome().listing(names, most)
        } else {
            self.links_to_add(most)
        };
        let is_brief = most < 100;
        if let Some(gate) = &self.linking.gate {
            // A log of CI may be all that is kept, so it has every fault.
            let most = if is_brief { usize::MAX } else { most };
            return vec![plan, self.faults(gate, most)];
        }
        let others = if is_brief { BRIEF_ROWS } else { most };
        vec![
            plan,
            self.deep_pages(others),
            self.orphans(others),
            self.broken_links(others),
        ]
    }

    /// The pages that are within the limit already, or need not be.
    fn others(&self, most: usize) -> Listing {
        let site = &self.linking.site;
        let today = depths(&site.links, &self.linking.options, &[]);
        let is_deep = flags(today.len(), &too_deep(&self.linking.options, &today));
        let pages = nodes_where(today.len(), |page| !is_deep[page]);
        let title = format!(
            "Near enough or not required: {}",
            count(pages.len(), "page")
        );
        let row = |&page: &u32| vec![self.page(page), clicks(today[page as usize])];
        Listing::of_first(most, title, vec!["page", "clicks"], pages.iter().map(row))
    }

    fn scene(&self) -> Scene<'a> {
        let Linking { site, options, .. } = self.linking;
        Scene::Site(SiteScene {
            bands: self.bands(),
            home: options.home,
            entry_points: options.entry_points,
            plan: self.plan,
            sources: &self.advice.sources,
            depths: [depths(&site.links, options, &[]), self.depths_after()],
            brought_in_by: self.advice.brought_in_by.clone(),
            ignored: self.spared(),
        })
    }

    fn table(&self) -> Table<'a> {
        let Linking { site, options, .. } = self.linking;
        let links = &site.links;
        let pages = links.page_count();
        let mut before = Vec::new();
        let mut after = Vec::new();
        threads::both(
            || before = depths(links, options, &[]),
            || after = self.depths_after(),
        );
        let mut inlinks = vec![0u32; pages];
        let mut via = vec![NONE; pages];
        // Backward, so that the first of equal ways is the one that stays.
        for page in (0..pages).rev() {
            for &target in links.targets(page as u32) {
                inlinks[target as usize] += 1;
                if before[page] != NONE && before[target as usize] == before[page] + 1 {
                    via[target as usize] = page as u32;
                }
            }
        }
        let planned = &self.advice.brought_in_by;

        let some = |number: u32| (number != NONE).then_some(number);
        let count = move |number: u32| Cell::from(some(number).map(|n| Figure::from(n as usize)));
        let mut table = Table::of_nodes(&site.names, pages, |row| row as u32);
        table.add("url", |page| {
            site.url(page as u32).map_or(Cell::Empty, Cell::Text)
        });
        table.add("depth", move |page| count(before[page]));
        table.add("depth_after", move |page| count(after[page]));
        table.add("inlinks", move |page| count(inlinks[page]));
        table.add_nodes("via", move |page| some(via[page]));
        table.add_nodes("planned", move |page| some(planned[page]));
        let required = self.linking.required();
        table.add("required", move |page| Cell::Flag(required[page]));
        let broken = self.broken_targets();
        table.add("broken", move |page| match broken.get(&(page as u32)) {
            Some(targets) => Cell::Text(targets.join(" ").into()),
            None => Cell::Empty,
        });
        table
    }
}

impl SitePlan<'_> {
    /// Whether each page need not be reached.
    fn spared(&self) -> Vec<bool> {
        let required = self.linking.required().into_iter();
        required.map(|is_required| !is_required).collect()
    }

    fn depths_after(&self) -> Vec<u32> {
        self.depths_with_first(self.plan.len())
    }

    /// Each page's depth with the first so many `links` of the plan, each where it is advised.
    fn depths_with_first(&self, links: usize) -> Vec<u32> {
        let Linking { site, options, .. } = self.linking;
        let targets = &self.plan[..links];
        if options.entry_points {
            return depths(&site.links, options, targets);
        }
        depths_with_pairs(&site.links, options, &self.advice.sources[..links], targets)
    }

    /// The page in a cell of a listing.
    fn page(&self, page: u32) -> String {
        let site = &self.linking.site;
        let name = site.display(&site.names.spell(page));
        match site.url(page) {
            Some(address) => anchor(&name, &address),
            None => name,
        }
    }

    /// The targets of each page's broken links, without spaces.
    fn broken_targets(&self) -> BTreeMap<u32, Vec<String>> {
        let mut targets: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        for link in &self.linking.broken {
            let target = link.address.replace(' ', "%20");
            targets.entry(link.page).or_default().push(target);
        }
        targets
    }

    fn bands(&self) -> Bands {
        let Linking { site, options, .. } = self.linking;
        Bands::new(
            options.home_depth(),
            options.clicks,
            site.links.page_count(),
        )
    }
}

fn clicks(depth: u32) -> String {
    match depth {
        NONE => "unreachable".into(),
        depth => grouped(depth),
    }
}
