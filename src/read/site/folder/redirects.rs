//! Applies a host's rules to the addresses of a draft.

use super::files::short_path;
use super::host::{Host, Target};
use super::links::address_of;
use super::rules::{Action, Rule, Rules};
use super::warnings::PendingWarnings;
use crate::graph::flags;
use crate::named::words::{count, quote};
use crate::read::site::addresses::composed;
use crate::read::site::draft::{Draft, UrlStatus};
use std::collections::BTreeMap;

/// Rules can make new addresses without end. Browsers give up after this many.
const MOST_HOPS: usize = 20;
/// Hosts refuse an address of more bytes than this.
const LONGEST_ADDRESS: usize = 8192;

/// Why a rule may not do what is meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RuleWarning {
    Conditions,
    Shadowed,
    CatchAll,
    Endless,
}

impl RuleWarning {
    fn text(self, paths: &str) -> String {
        match self {
            Self::Conditions => format!(
                "a rule with conditions is not followed for {paths}; add one without them for all \
                 other visitors"
            ),
            Self::Shadowed => format!(
                "there is both a rule and a file for {paths}; the file is read, as on Netlify, but \
                 Cloudflare Pages would redirect; delete one of them, or end the status with !"
            ),
            Self::CatchAll => format!(
                "only a catch-all rule answers for {paths}, so links there may be broken; mend \
                 them, or give each path a rule"
            ),
            Self::Endless => format!("the rules redirect without end for {paths}; mend them"),
        }
    }
}

/// The first line and address that a warning is about, and the number of addresses.
struct Tally {
    line: u64,
    address: u32,
    addresses: usize,
}

/// Sets the status of each address that a rule holds for. Visitors `start` at one of them.
pub fn apply(
    rules: &Rules,
    draft: &mut Draft,
    host: &Host<'_>,
    start: Option<u32>,
    link_warnings: &mut PendingWarnings,
) {
    if rules.is_empty() {
        return;
    }
    let known = draft.statuses.len() as u32;
    let mut router = Router {
        rules,
        host,
        start,
        is_listed: flags(known as usize, &draft.listed),
        draft,
        link_warnings,
        warnings: BTreeMap::new(),
    };
    for address in 0..known {
        router.follow(address);
    }
    for (warning, tally) in router.warnings {
        let path = format!("/{}", draft.name(tally.address).trim_start_matches('/'));
        let paths = count(tally.addresses, "path");
        let text = warning.text(&format!("{paths}, such as {}", quote(&path)));
        draft.warnings.push(rules.warning(tally.line, text));
    }
}

struct Router<'a> {
    rules: &'a Rules,
    host: &'a Host<'a>,
    start: Option<u32>,
    is_listed: Vec<bool>,
    draft: &'a mut Draft,
    /// A rule's target may need the same warnings as a link's.
    link_warnings: &'a mut PendingWarnings,
    warnings: BTreeMap<RuleWarning, Tally>,
}

impl<'a> Router<'a> {
    /// Routes an address, and the new ones that it leads through.
    fn follow(&mut self, first: u32) {
        let mut address = first;
        for hop in 1.. {
            let Some((rule, link)) = self.rule_for(address) else {
                return;
            };
            if hop > MOST_HOPS || link.len() > LONGEST_ADDRESS {
                self.note(RuleWarning::Endless, rule, first);
                return;
            }
            let next_new = self.draft.statuses.len();
            self.route(address, rule, &link);
            if self.draft.statuses.len() == next_new {
                return;
            }
            address = next_new as u32;
        }
    }

    fn rule_for(&mut self, address: u32) -> Option<(&'a Rule, String)> {
        if (address as usize) < self.host.files.pages.len() {
            self.rule_for_file(address)
        } else if self.draft.status(address) == UrlStatus::Failed {
            self.rule_for_missing(address)
        } else {
            None
        }
    }

    fn rule_for_file(&mut self, page: u32) -> Option<(&'a Rule, String)> {
        let path = composed(self.draft.name(page));
        let mut paths = vec![path.as_str()];
        if self.host.find(short_path(&path)) == Some(page) {
            paths.push(short_path(&path));
        }
        let mut matches = self.rules.matching(&paths);
        // A rule may only change how the page's address is spelled.
        matches.retain(|(rule, link)| {
            rule.action == Action::Fail || self.host.resolve_from_top(link) != Target::Page(page)
        });
        if let Some((rule, _)) = matches.first()
            && rule.action == Action::Redirect
            && !self.rules.is_for_netlify
            && self.draft.status(page) == UrlStatus::Page
        {
            self.note(RuleWarning::Shadowed, rule, page);
        }
        matches.retain(|(rule, _)| rule.is_forced);
        self.first_for_all(matches, page)
    }

    fn rule_for_missing(&mut self, address: u32) -> Option<(&'a Rule, String)> {
        let matches = self.rules.matching(&[self.draft.name(address)]);
        let (rule, link) = self.first_for_all(matches, address)?;
        let is_hidden = rule.is_catch_all()
            && rule.action != Action::Fail
            && matches!(self.host.resolve_from_top(&link), Target::Page(_));
        if is_hidden {
            // A listed page must be reached itself.
            if self.is_listed.get(address as usize) == Some(&true) && Some(address) != self.start {
                return None;
            }
            self.note(RuleWarning::CatchAll, rule, address);
        }
        Some((rule, link))
    }

    /// The first of the `matches` that holds for every visitor.
    fn first_for_all(
        &mut self,
        matches: Vec<(&'a Rule, String)>,
        address: u32,
    ) -> Option<(&'a Rule, String)> {
        let &(first, _) = matches.first()?;
        let general = matches.into_iter().find(|(rule, _)| !rule.has_conditions);
        // A rule for the other visitors settles it, unless that is only a catch-all.
        if first.has_conditions && general.as_ref().is_none_or(|(rule, _)| rule.is_catch_all()) {
            self.note(RuleWarning::Conditions, first, address);
        }
        general
    }

    fn route(&mut self, address: u32, rule: &Rule, link: &str) {
        if rule.action == Action::Fail {
            self.draft.set_status(address, UrlStatus::Failed);
            return;
        }
        let target = self.host.resolve_from_top(link);
        self.link_warnings.note(&target);
        let status = match address_of(self.draft, target) {
            // A rule that adds a slash to a missing path leaves it missing.
            Some(next) if next == address => UrlStatus::Failed,
            Some(next) if rule.action == Action::Rewrite => UrlStatus::Same(next),
            Some(next) => UrlStatus::Redirect(next),
            None => UrlStatus::Nothing,
        };
        self.draft.set_status(address, status);
    }

    fn note(&mut self, warning: RuleWarning, rule: &Rule, address: u32) {
        let tally = self.warnings.entry(warning).or_insert(Tally {
            line: rule.line,
            address,
            addresses: 0,
        });
        tally.addresses += 1;
    }
}
