//! The part of the cover that is written down: for some needy pages, every page whose link would serve them.

use super::site::Site;
use crate::graph::Lists;
use crate::solve::budget::Budget;

pub struct Model {
    servers: Lists,
    /// By page.
    is_written: Vec<bool>,
}

impl Model {
    pub fn new(site: &Site<'_>) -> Self {
        Self {
            servers: Lists::new(),
            is_written: vec![false; site.pages()],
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

    /// Writes down some of the `missed` pages, until there are about `room` more pairs. Returns whether any were.
    ///
    /// Pages with few servers say the most, so they go first. A page near one that is already written mostly says the
    /// same again, so it waits for a second pass.
    pub fn add(
        &mut self,
        site: &mut Site<'_>,
        missed: &[u32],
        room: usize,
        budget: &mut Budget,
    ) -> bool {
        let (before, limit) = (self.pages(), self.pairs() + room);
        let estimate = site.count_walks(
            &site.incoming,
            &(0..site.pages() as u32).collect::<Vec<_>>(),
        );
        let mut missed = missed.to_vec();
        missed.sort_by_key(|&page| estimate[page as usize]);
        let is_tight = missed
            .iter()
            .map(|&page| estimate[page as usize] as usize)
            .sum::<usize>()
            > room;
        let (mut is_fresh, mut servers) = (vec![false; site.pages()], Vec::new());
        for apart in [true, false]
            .into_iter()
            .filter(|&apart| is_tight || !apart)
        {
            for &page in &missed {
                if self.is_written[page as usize] {
                    continue;
                }
                if self.pairs() >= limit || !budget.spend(16 * site.spread.found.len()) {
                    break;
                }
                let sources = |page: u32| &site.incoming[page as usize];
                if site
                    .spread
                    .search(sources, &[page], site.radius, |source, _| {
                        !(apart && is_fresh[source as usize])
                    })
                {
                    servers.extend(
                        site.spread
                            .found
                            .iter()
                            .filter(|&&server| !site.ignored[server as usize]),
                    );
                    servers.sort_unstable();
                    self.servers.push(servers.drain(..));
                    (self.is_written[page as usize], is_fresh[page as usize]) = (true, true);
                }
            }
        }
        self.pages() > before
    }
}
