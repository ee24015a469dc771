//! Every page of a site, before and after its plan.

use super::goal::Linking;
use crate::check::reach::depths;
use crate::graph::NONE;
use crate::machine::threads;
use crate::write::{Cell, Figure, Table};

pub fn table<'a>(goal: &'a Linking, plan: &[u32]) -> Table<'a> {
    let Linking { site, options, .. } = goal;
    let links = &site.links;
    let pages = links.page_count();
    let mut before = Vec::new();
    let mut after = Vec::new();
    threads::both(
        || before = depths(links, options, &[]),
        || after = depths(links, options, plan),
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
    let planned = &goal.advice().rescuers;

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
    table
}
