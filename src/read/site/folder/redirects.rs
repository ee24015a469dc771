//! Applies a host's rules to the addresses of a draft.

use super::host::Host;
use super::links::Gathered;
use super::rules::{Action, Rule, Rules};
use super::target::Target;
use crate::message::Result;
use crate::named::words::{count, quote};
use crate::read::site::addresses::composed;
use crate::read::site::dialect::short_path;
use crate::read::site::draft::UrlStatus;
use crate::read::site::route::MOST_HOPS;
use std::collections::BTreeMap;

/// Hosts refuse an address of more bytes than this.
const LONGEST_ADDRESS: usize = 8192;

/// A rule, and the link that it gives.
type RuleMatch<'a> = (&'a Rule, String);

/// Why a rule has not taken a visitor anywhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RuleWarning {
    Conditions,
    Endless,
}

/// The first line and address that a warning is about, and the number of addresses.
struct Occurrences {
    line: u64,
    address: u32,
    addresses: usize,
}

pub struct Router<'a> {
    rules: &'a Rules,
    host: &'a Host<'a>,
    pub gathered: &'a mut Gathered,
    /// Where visitors start.
    start: Option<u32>,
    /// How many addresses have been routed.
    routed: u32,
    warnings: BTreeMap<RuleWarning, Occurrences>,
}

impl<'a> Router<'a> {
    pub fn new(
        rules: &'a Rules,
        host: &'a Host<'a>,
        gathered: &'a mut Gathered,
        start: Option<u32>,
    ) -> Self {
        Self {
            rules,
            host,
            gathered,
            start,
            routed: 0,
            warnings: BTreeMap::new(),
        }
    }

    /// Sets the status of each address that is new since the last call, and returns those.
    pub fn route_new(&mut self) -> Result<std::ops::Range<u32>> {
        let first = self.routed;
        for address in first..self.address_count() {
            self.follow(address)?;
        }
        self.routed = self.address_count();
        Ok(first..self.routed)
    }

    pub fn finish(self) {
        for (&warning, seen) in &self.warnings {
            let paths = count(seen.addresses, "path");
            let paths = format!("{paths}, such as {}", self.quoted(seen.address));
            let text = match warning {
                RuleWarning::Conditions => format!(
                    "only a rule with conditions is for {paths}, so other visitors are not \
                     redirected"
                ),
                RuleWarning::Endless => format!("the rules redirect without end for {paths}"),
            };
            self.gathered
                .draft
                .warnings
                .push(self.rules.warning(seen.line, text));
        }
    }

    fn address_count(&self) -> u32 {
        self.gathered.draft.statuses.len() as u32
    }

    fn quoted(&self, address: u32) -> String {
        quote(&format!(
            "/{}",
            self.gathered.draft.name(address).trim_start_matches('/')
        ))
    }

    /// Routes an address, and the new ones that it leads through.
    fn follow(&mut self, first: u32) -> Result<()> {
        let mut address = first;
        let mut hops = 0;
        while let Some((rule, link)) = self.rule_for(address)? {
            hops += 1;
            if hops > MOST_HOPS || link.len() > LONGEST_ADDRESS {
                self.note(RuleWarning::Endless, rule, first);
                break;
            }
            let next_new = self.address_count();
            self.route(address, rule, &link);
            if self.address_count() == next_new {
                break;
            }
            address = next_new;
        }
        Ok(())
    }

    fn rule_for(&mut self, address: u32) -> Result<Option<RuleMatch<'a>>> {
        if (address as usize) < self.host.files.pages.len() {
            self.rule_for_file(address)
        } else if self.gathered.draft.status(address) == UrlStatus::Failed {
            self.rule_for_missing(address)
        } else {
            Ok(None)
        }
    }

    fn rule_for_file(&mut self, page: u32) -> Result<Option<RuleMatch<'a>>> {
        let path = composed(self.gathered.draft.name(page));
        let mut paths = vec![path.as_str()];
        if self.host.find(short_path(&path)) == Some(page) {
            paths.push(short_path(&path));
        }
        let rules = self.rules;
        let host = self.host;
        // A rule may only change how the page's address is spelled.
        let leads_away = |(rule, link): &RuleMatch<'_>| {
            rule.action == Action::Fail || host.resolve_from_top(link) != Target::Page(page)
        };
        // A rule that matches its own target would loop on Cloudflare, so it must be Netlify's.
        if let Some((rule, link)) = rules.matching(&paths, |_| true).find(leads_away)
            && rule.action == Action::Redirect
            && !self.rules.is_for_netlify
            && rule.route.follow(link.trim_start_matches('.')).is_none()
            && self.gathered.draft.status(page) == UrlStatus::Page
        {
            let text = format!(
                "there is both a rule and a file for {}, and Netlify would serve the file where \
                 Cloudflare Pages would redirect; delete one of them, or end the status with !",
                self.quoted(page)
            );
            return Err(self.rules.error(rule.line, text));
        }
        let forced = rules.matching(&paths, |rule| rule.is_forced && !rule.needs_query);
        self.first_for_all(forced.filter(leads_away), page)
    }

    fn rule_for_missing(&mut self, address: u32) -> Result<Option<RuleMatch<'a>>> {
        let path = self.gathered.draft.name(address).to_owned();
        let paths = [path.as_str()];
        let host = self.host;
        let is_start = Some(address) == self.start;
        // A rule that sends every missing path to one page leaves the link as broken as it was.
        let matches = self
            .rules
            .matching(&paths, |_| true)
            .filter(|(rule, link)| {
                let is_fallback = rule.route.is_site_wide()
                    && rule.route.is_catch_all()
                    && matches!(host.resolve_from_top(link), Target::Page(_));
                !is_fallback || is_start
            });
        self.first_for_all(matches, address)
    }

    /// The first of the `matches` that holds for a visitor with no language, country or cookie.
    fn first_for_all(
        &mut self,
        matches: impl Iterator<Item = RuleMatch<'a>>,
        address: u32,
    ) -> Result<Option<RuleMatch<'a>>> {
        let mut matches = matches.peekable();
        let Some(&(first, _)) = matches.peek() else {
            return Ok(None);
        };
        let general = matches.find(|(rule, _)| !rule.has_conditions);
        if general.is_none() && first.needs_query {
            let text = format!(
                "where {} leads depends on its query, which is not followed; link to this rule's \
                 target, or add a rule without a query after it",
                self.quoted(address)
            );
            return Err(self.rules.error(first.line, text));
        }
        if general.is_none() {
            self.note(RuleWarning::Conditions, first, address);
        }
        Ok(general)
    }

    fn route(&mut self, address: u32, rule: &Rule, link: &str) {
        if rule.action == Action::Fail {
            self.gathered.draft.set_status(address, UrlStatus::Failed);
            return;
        }
        let target = self.host.resolve_from_top(link);
        let status = match self.gathered.address_from(address, target) {
            // A rule that adds a slash to a missing path leaves it missing.
            Some(next) if next == address => UrlStatus::Failed,
            Some(next) if rule.action == Action::Rewrite => UrlStatus::Same(next),
            Some(next) => UrlStatus::Redirect(next),
            None => UrlStatus::Nothing,
        };
        self.gathered.draft.set_status(address, status);
    }

    fn note(&mut self, warning: RuleWarning, rule: &Rule, address: u32) {
        let seen = self.warnings.entry(warning).or_insert(Occurrences {
            line: rule.line,
            address,
            addresses: 0,
        });
        seen.addresses += 1;
    }
}
