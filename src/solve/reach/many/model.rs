//! The part of the cover that is written down: for some needy pages, every page whose link would
//! serve them.

use super::demand::Demand;
use crate::graph::Lists;
use crate::solve::budget::Budget;

/// The work of finding one server and sorting it in.
const WORK_PER_SERVER: usize = 16;

pub struct Model {
    servers: Lists,
    /// By page.
    is_written: Vec<bool>,
}

impl Model {
    pub fn new(demand: &Demand<'_>) -> Self {
        Self {
            servers: Lists::new(),
            is_written: vec![false; demand.pages()],
        }
    }

    pub fn pages(&self) -> usize {
        self.servers.len()
    }

    pub fn pairs(&self) -> usize {
        self.servers.total()
    }

    pub fn servers(&self) -> Lists {
        self.servers.clone()
    }

    /// Writes down some of the `missed` pages, until there are about `room` more pairs. Returns
    /// whether any were.
    ///
    /// Pages with few servers say the most, so they go first. A page near one that is already
    /// written mostly says the same again, so it waits for a second pass.
    pub fn add(
        &mut self,
        demand: &mut Demand<'_>,
        missed: &[u32],
        room: usize,
        budget: &mut Budget,
    ) -> bool {
        let pages_before = self.pages();
        let most_pairs = self.pairs() + room;
        let every_page: Vec<u32> = (0..demand.pages() as u32).collect();
        let estimates = demand.count_walks(demand.incoming(), &every_page);
        let estimate = |&page: &u32| estimates[page as usize] as usize;
        let mut missed = missed.to_vec();
        missed.sort_by_key(estimate);
        if missed.iter().map(estimate).sum::<usize>() > room {
            self.write(demand, &missed, Spacing::Apart, most_pairs, budget);
        }
        self.write(demand, &missed, Spacing::Any, most_pairs, budget);
        self.pages() > pages_before
    }

    /// Writes the `pages` down in order, until the model has `most_pairs`.
    fn write(
        &mut self,
        demand: &mut Demand<'_>,
        pages: &[u32],
        spacing: Spacing,
        most_pairs: usize,
        budget: &mut Budget,
    ) {
        let incoming = demand.incoming();
        let Demand {
            radius,
            ignored,
            spread,
            ..
        } = demand;
        // By page: whether the pages that it would serve must wait.
        let mut is_obstacle = vec![false; ignored.len()];
        let mut servers = Vec::new();
        for &page in pages {
            if self.is_written[page as usize] {
                continue;
            }
            if self.pairs() >= most_pairs {
                return;
            }
            let sources = |page: u32| &incoming[page as usize];
            let is_clear = |source: u32, _| !is_obstacle[source as usize];
            if spread.search(sources, &[page], *radius, is_clear) {
                let is_allowed = |server: &&u32| !ignored[**server as usize];
                servers.extend(spread.found.iter().filter(is_allowed));
                servers.sort_unstable();
                self.servers.push(servers.drain(..));
                self.is_written[page as usize] = true;
                is_obstacle[page as usize] = spacing == Spacing::Apart;
            }
            if !budget.spend(WORK_PER_SERVER * spread.found.len()) {
                return;
            }
        }
    }
}

/// Whether a pass skips each page that is served by one that it has written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    Apart,
    Any,
}
