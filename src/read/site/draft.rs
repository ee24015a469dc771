//! Addresses and links as they were found, before redirects are followed and what is no page is dropped.

use crate::graph::{Links, NONE, flags, nodes_where};
use crate::named::words::{self, agree, count, quote};
use crate::named::{Fact, Interner, Names, Site};
use crate::read::{Error, Result};

/// What is known of an address.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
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
    /// It is no page and not worth a mention: an empty cell, a mail address, a redirect to a download.
    Nothing,
}

#[derive(Default)]
pub struct Draft {
    pub names: Interner,
    /// By address.
    pub fates: Vec<Fate>,
    pub links: Vec<(u32, u32)>,
    /// The addresses that `--pages` named.
    pub listed: Vec<u32>,
    pub facts: Vec<Fact>,
    pub warnings: Vec<crate::message::Warning>,
}

impl Draft {
    /// The address called `name`, which gets this `fate` if it is new.
    pub fn add(&mut self, name: &str, fate: Fate) -> u32 {
        let address = self.names.intern(name);
        self.fates.resize(self.names.strings().len(), fate);
        address
    }

    pub fn name(&self, address: u32) -> &str {
        self.names.strings().get(address as usize)
    }

    /// Where a visitor to each address ends up. A loop is reported, and ends at a member that counts as failed.
    pub fn follow_redirects(&mut self) -> Vec<u32> {
        const OPEN: u32 = NONE - 1;
        let (mut ends, mut path) = (vec![NONE; self.fates.len()], Vec::new());
        for start in 0..ends.len() as u32 {
            let mut at = start;
            while ends[at as usize] == NONE {
                ends[at as usize] = OPEN;
                path.push(at);
                match self.fates[at as usize] {
                    Fate::Same(next) | Fate::Redirect(next) if next != NONE => at = next,
                    _ => ends[at as usize] = at,
                }
            }
            if ends[at as usize] == OPEN {
                let members = words::list(
                    path.iter()
                        .skip_while(|&&member| member != at)
                        .map(|&member| self.name(member)),
                );
                self.warnings.push(crate::message::Warning::new(format!(
                    "a redirect loop leads to no page: {members}"
                )));
                (self.fates[at as usize], ends[at as usize]) = (Fate::Failed, at);
            }
            let end = ends[at as usize];
            path.drain(..)
                .for_each(|address| ends[address as usize] = end);
        }
        ends
    }

    /// The site whose visitors start at `home`. `ends` is the result of `follow_redirects`.
    pub fn into_site(mut self, ends: &[u32], home: u32, format: &'static str) -> Result<Site> {
        let end_of_home = ends[home as usize] as usize;
        if !matches!(self.fates[end_of_home], Fate::Page | Fate::Mentioned) {
            return Err(self.no_home(&format!(
                "home, {}, fails or redirects to no page",
                quote(self.name(home))
            )));
        }
        let mut is_wanted = flags(ends.len(), &self.listed);
        self.links
            .iter()
            .map(|link| link.1)
            .chain([home])
            .for_each(|address| is_wanted[address as usize] = true);
        for address in nodes_where(ends.len(), |address| is_wanted[address]) {
            let fate = &mut self.fates[ends[address as usize] as usize];
            if *fate == Fate::Mentioned {
                *fate = Fate::Page;
            }
        }
        self.note_losses(ends);
        let pages = nodes_where(ends.len(), |address| self.fates[address] == Fate::Page);
        let mut page_of = vec![NONE; ends.len()];
        (0..)
            .zip(&pages)
            .for_each(|(page, &address)| page_of[address as usize] = page);
        let leads_to: Vec<u32> = ends.iter().map(|&end| page_of[end as usize]).collect();
        self.links.retain_mut(|link| {
            *link = (page_of[link.0 as usize], leads_to[link.1 as usize]);
            link.0 != NONE && link.1 != NONE
        });
        let (links, home) = (
            Links::from_pairs(pages.len(), &self.links)?,
            page_of[end_of_home],
        );
        if pages.len() > 1 && links.targets(home).is_empty() {
            self.warnings.push(crate::message::Warning::new(
                "home links to no other page; if that is wrong, see --home and --base-url",
            ));
        }
        let aliases = nodes_where(ends.len(), |address| {
            page_of[address] == NONE && leads_to[address] != NONE
        });
        let aliases = aliases
            .into_iter()
            .map(|alias| (self.name(alias).into(), leads_to[alias as usize]))
            .collect();
        let names = Names::new(self.names.into_strings(), pages).with_aliases(aliases);
        Ok(Site {
            links,
            names,
            home,
            judge_clicks: None,
            format,
            facts: self.facts,
            warnings: self.warnings,
        })
    }

    /// Says what was left out, so that nothing goes missing unseen.
    fn note_losses(&mut self, ends: &[u32]) {
        let fate = |address: u32| self.fates[ends[address as usize] as usize];
        let redirects = self
            .fates
            .iter()
            .filter(|fate| matches!(fate, Fate::Redirect(_)))
            .count();
        let mut facts = Vec::from_iter((redirects > 0).then(|| {
            (
                "Redirects",
                format!("{}, at no click", words::grouped(redirects)),
            )
        }));
        let losses = [
            ("Broken", Fate::Failed),
            ("Dead ends", Fate::Redirect(NONE)),
            ("Outside", Fate::Outside),
        ];
        for (topic, wanted) in losses
            .into_iter()
            .filter(|(_, wanted)| self.fates.contains(wanted))
        {
            let mut links = self.links.iter().filter(|link| fate(link.1) == wanted);
            if let Some(&(source, target)) = links.next() {
                let (links, [source, target]) = (
                    count(1 + links.count(), "link"),
                    [source, target].map(|end| quote(self.name(end))),
                );
                let kind = if wanted == Fate::Redirect(NONE) {
                    " to redirects that the file does not follow"
                } else {
                    ""
                };
                facts.push((
                    topic,
                    format!("{links}{kind}, such as from {source} to {target}"),
                ));
            }
        }
        let lost: Vec<&str> = self
            .listed
            .iter()
            .filter(|&&page| fate(page) != Fate::Page)
            .map(|&page| self.name(page))
            .collect();
        let warning = lost.first().map(|first| {
            let (pages, verb) = (
                count(lost.len(), "listed page"),
                agree(lost.len(), "is", "are"),
            );
            format!(
                "{pages} {verb} left out, as failed or outside the site, such as {}",
                quote(first)
            )
        });
        self.warnings
            .extend(warning.map(crate::message::Warning::new));
        self.facts.extend(facts);
    }

    /// The error for a `--home` that names no address.
    pub fn unknown_home(&self, name: &str) -> Error {
        self.no_home(&format!(
            "home, {}, is not a page{}",
            quote(name),
            words::suggest(name, self.names.strings().iter())
        ))
    }

    /// An error with the pages that are likeliest to be home: near the top, named like it, and with many links.
    pub fn no_home(&self, cause: &str) -> Error {
        let mut links = vec![0u32; self.fates.len()];
        self.links
            .iter()
            .for_each(|link| links[link.0 as usize] += 1);
        let mut pages = nodes_where(links.len(), |address| self.fates[address] == Fate::Page);
        pages.sort_by_cached_key(|&page| {
            let name = self.name(page).trim_end_matches('/').to_lowercase();
            let is_homely = ["index", "home", "main", "default", "start"]
                .iter()
                .any(|word| name.contains(word));
            (
                name.matches('/').count(),
                !is_homely,
                std::cmp::Reverse(links[page as usize]),
            )
        });
        let candidates = words::list(pages.iter().take(5).map(|&page| self.name(page)));
        let example = if pages.is_empty() {
            String::new()
        } else {
            format!(", such as {candidates}")
        };
        Error::new(format!(
            "{cause}; pass --home with the page that visitors start from{example}"
        ))
    }
}
