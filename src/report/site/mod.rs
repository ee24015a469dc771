//! How a site's plan is told and drawn.

mod bands;
mod findings;
mod gate;
mod lists;
mod scene;
mod sentences;
mod sheet;
mod survey;

pub use sentences::left_too_deep;

use super::description::Description;
use crate::ask::reach::Linking;
use crate::ask::solved::Advice;
use crate::check::reach::{depths, depths_with_pairs};
use crate::graph::NONE;
use crate::named::words::count;
use crate::named::{Figure, Names, Points, Score};
use crate::write::picture::Scene;
use crate::write::{Cell, Column, Listing, Outcome, Sheet, Summary, Table};
use std::collections::BTreeMap;
use survey::Survey;

/// Unless the plan is listed whole, the lists after it have at most so many rows.
const BRIEF_ROWS: usize = 10;

#[derive(Clone, Copy)]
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
        facts.extend(self.numbered_pages());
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
        if let Some(gate) = &self.linking.gate {
            return vec![plan, self.fault_listing(gate)];
        }
        let others = if most == usize::MAX { most } else { BRIEF_ROWS };
        vec![
            plan,
            self.deep_pages(others),
            self.orphan_listing(others),
            self.broken_listing(others),
        ]
    }

    fn scene(&self) -> Scene<'a> {
        scene::of(*self)
    }

    fn sheet(&self, most: usize) -> Sheet {
        sheet::of(*self, most)
    }

    fn remarks(&self, points: Option<&Points>) -> Vec<String> {
        let next = points.and_then(|points| self.one_more_link(points));
        next.into_iter().chain(self.today()).collect()
    }

    fn table(&self) -> Table<'a> {
        let site = &self.linking.site;
        let pages = site.links.page_count();
        let Survey {
            before,
            after,
            is_required,
            ..
        } = Survey::of(self);
        let inlinks = self.inlinks();
        let via = self.ways(&before);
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
        table.add("required", move |page| Cell::Flag(is_required[page]));
        let broken = self.broken_targets();
        table.add("broken", move |page| match broken.get(&(page as u32)) {
            Some(targets) => Cell::Text(targets.join(" ").into()),
            None => Cell::Empty,
        });
        table
    }
}

impl SitePlan<'_> {
    /// What the plan adds.
    fn noun(&self) -> &'static str {
        match self.linking.options.entry_points {
            true => "new entry point",
            false => "new link",
        }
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

    /// What people call a page.
    fn page(&self, page: u32) -> String {
        let site = &self.linking.site;
        site.display(&site.names.spell(page))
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
}

/// "4 clicks deep", or "unreachable".
fn clicks(depth: u32) -> String {
    match depth {
        NONE => "unreachable".into(),
        depth => format!("{} deep", count(depth as usize, "click")),
    }
}
