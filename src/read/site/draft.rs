//! Addresses and links as they were found, before redirects are followed and what is no page is
//! dropped.

use crate::graph::{NONE, nodes_where};
use crate::message::Warning;
use crate::named::{Claims, Fact, Interner, Pending, words};

/// What is known of an address.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UrlStatus {
    Page,
    /// A page if a link leads to it. A crawl also mentions images and scripts.
    Mentioned,
    /// Another spelling of this address.
    Same(u32),
    /// It sends visitors on to this address, or to an unknown one (`NONE`).
    Redirect(u32),
    /// It cannot be fetched, so a link to it is broken.
    Failed,
    /// It is on another site.
    Outside,
    /// It is no page and not worth a mention: an empty cell, a mail address, a redirect to a
    /// download.
    Nothing,
}

/// A site as it is being read. An address is an index into `names`.
#[derive(Default)]
pub struct Draft {
    pub names: Interner,
    /// By address.
    pub statuses: Vec<UrlStatus>,
    /// The source and target of each link.
    pub links: Vec<(u32, u32)>,
    /// The addresses that the user listed as further pages.
    pub listed: Vec<u32>,
    /// Whether the input shows which addresses fail.
    pub shows_failures: bool,
    pub claims: Claims,
    pub facts: Vec<Fact>,
    pub warnings: Vec<Warning>,
}

impl Draft {
    /// The address called `name`, which gets this `status` if it is new.
    pub fn add(&mut self, name: &str, status: UrlStatus) -> u32 {
        let address = self.names.intern(name);
        self.statuses.resize(self.names.strings().len(), status);
        address
    }

    /// As `add`, for many `names` at once, which is faster.
    pub fn add_all(&mut self, names: &Pending, status: UrlStatus) -> Vec<u32> {
        let addresses = self.names.intern_all(names);
        self.statuses.resize(self.names.strings().len(), status);
        addresses
    }

    pub fn name(&self, address: u32) -> &str {
        self.names.strings().get(address as usize)
    }

    #[inline]
    pub fn status(&self, address: u32) -> UrlStatus {
        self.statuses[address as usize]
    }

    #[inline]
    pub fn set_status(&mut self, address: u32, status: UrlStatus) {
        self.statuses[address as usize] = status;
    }

    /// The addresses that are known to be pages.
    pub fn pages(&self) -> Vec<u32> {
        nodes_where(self.statuses.len(), |address| {
            self.statuses[address] == UrlStatus::Page
        })
    }

    /// By address: whether some link has it as its target.
    pub fn target_flags(&self) -> Vec<bool> {
        let mut is_target = vec![false; self.statuses.len()];
        for &(_, target) in &self.links {
            is_target[target as usize] = true;
        }
        is_target
    }

    pub fn warn(&mut self, text: String) {
        self.warnings.push(Warning::new(text));
    }

    /// Where a visitor to each address ends up. A loop is reported, and ends at a member that
    /// counts as failed.
    pub fn follow_redirects(&mut self) -> Vec<u32> {
        const ON_PATH: u32 = NONE - 1;
        let mut ends = vec![NONE; self.statuses.len()];
        let mut path = Vec::new();
        for start in 0..ends.len() as u32 {
            // The walk stops at any address that was seen before, so each is passed once.
            let mut at = start;
            while ends[at as usize] == NONE {
                ends[at as usize] = ON_PATH;
                path.push(at);
                match self.status(at) {
                    UrlStatus::Same(next) | UrlStatus::Redirect(next) if next != NONE => at = next,
                    _ => ends[at as usize] = at,
                }
            }
            if ends[at as usize] == ON_PATH {
                self.break_loop(&path, at);
                ends[at as usize] = at;
            }
            let end = ends[at as usize];
            for address in path.drain(..) {
                ends[address as usize] = end;
            }
        }
        ends
    }

    /// Ends the loop that a `path` of redirects has entered at `entry`.
    fn break_loop(&mut self, path: &[u32], entry: u32) {
        let members = path.iter().skip_while(|&&member| member != entry);
        let names = words::list(members.map(|&member| self.name(member)));
        self.warn(format!("a redirect loop leads to no page: {names}"));
        self.set_status(entry, UrlStatus::Failed);
    }
}
