//! The rules of a `robots.txt` that a search engine follows.
//!
//! `robotstxt` parses its whole text for each address. So the rules are picked out once, and it is
//! given only those that may be for the address.

use crate::named::words::trim;
use crate::read::site::sieve::{Needs, Sieve};
use percent_encoding::{AsciiSet, utf8_percent_encode};
use robotstxt::{DefaultMatcher, RobotsParseHandler, get_path_params_query, parse_robotstxt};
use std::mem::take;

/// Whose rules hold. Without a group of its own, it follows those for all.
const AGENT: &str = "Googlebot";

pub struct CrawlRules {
    rules: Vec<CrawlRule>,
    sieve: Sieve,
}

struct CrawlRule {
    key: &'static str,
    pattern: String,
}

impl CrawlRules {
    pub fn of(text: &str) -> Self {
        // The standard compares encoded paths, and the parser is safe only on ASCII.
        let text = utf8_percent_encode(trim(text), &AsciiSet::EMPTY).to_string();
        let mut groups = AgentGroups::default();
        parse_robotstxt(&text, &mut groups);
        let rules = groups.own.unwrap_or(groups.for_all);
        let sieve = Sieve::of(rules.iter().map(CrawlRule::needs));
        Self { rules, sieve }
    }

    pub fn allow(&self, address: &str) -> bool {
        let mut text = String::from("User-agent: *\n");
        for at in self.sieve.rules_for(&[get_path_params_query(address)]) {
            let CrawlRule { key, pattern } = &self.rules[at as usize];
            text.extend([key, ": ", pattern, "\n"]);
        }
        DefaultMatcher::default().one_agent_allowed_by_robots(&text, AGENT, address)
    }
}

impl CrawlRule {
    fn needs(&self) -> Needs {
        // A rule that allows an index file allows its folder too.
        let pieces = self.pattern.split("index.htm").take(1);
        let pieces = pieces.flat_map(|start| start.split(['*', '$']));
        Needs::Pieces(pieces.map(String::from).collect())
    }
}

/// The rules of the groups that concern the agent, as the parser comes to them.
#[derive(Default)]
struct AgentGroups {
    /// `None` unless some group names the agent.
    own: Option<Vec<CrawlRule>>,
    for_all: Vec<CrawlRule>,
    /// Whom the open group names.
    is_own: bool,
    is_for_all: bool,
    /// Whether its agents have ended, so that the next starts another group.
    has_body: bool,
}

impl AgentGroups {
    fn add(&mut self, key: &'static str, pattern: &str) {
        self.has_body = true;
        let rule = CrawlRule {
            key,
            pattern: pattern.into(),
        };
        if self.is_own {
            self.own.get_or_insert_default().push(rule);
        } else if self.is_for_all {
            self.for_all.push(rule);
        }
    }
}

impl RobotsParseHandler for AgentGroups {
    fn handle_robots_start(&mut self) {}

    fn handle_robots_end(&mut self) {}

    fn handle_user_agent(&mut self, _: u32, agent: &str) {
        if take(&mut self.has_body) {
            self.is_own = false;
            self.is_for_all = false;
        }
        self.is_for_all |= agent.split_whitespace().next() == Some("*");
        // A version may follow the name, as in `Googlebot/2.1`.
        let ends_name = |letter: char| !letter.is_ascii_alphabetic() && !"-_".contains(letter);
        let name = agent.split(ends_name).next().unwrap_or_default();
        if name.eq_ignore_ascii_case(AGENT) {
            self.is_own = true;
            self.own.get_or_insert_default();
        }
    }

    fn handle_allow(&mut self, _: u32, pattern: &str) {
        self.add("Allow", pattern);
    }

    fn handle_disallow(&mut self, _: u32, pattern: &str) {
        self.add("Disallow", pattern);
    }

    fn handle_sitemap(&mut self, _: u32, _: &str) {
        self.has_body = true;
    }

    fn handle_unknown_action(&mut self, _: u32, _: &str, _: &str) {
        self.has_body = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rules_that_are_picked_out_decide_as_the_whole_text_does() {
        let lines = "User-agent: *|User-agent: googlebot/2.1|User-agent: Googlebot-News|\
                     Crawl-delay: 1|Sitemap: /s.xml|Disallow:|Disallow: /|Disallow: /a|\
                     Disallow: /*.x$|Disallow: *b|Disallow: /%c3%a9|Allow: /a/index.html|\
                     Allow: /a/b|Allow: /$";
        let lines = Vec::from_iter(lines.split('|'));
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let text = Vec::from_iter((0..7).map(|_| lines[rng.usize(..lines.len())])).join("\n");
            let rules = CrawlRules::of(&text);
            for path in ["", "a/", "a/b", "a/b.x", "b.xy", "%C3%A9"] {
                let address = format!("https://e.org/{path}");
                let mut matcher = DefaultMatcher::default();
                let is_allowed = matcher.one_agent_allowed_by_robots(&text, AGENT, &address);
                assert_eq!(rules.allow(&address), is_allowed, "{path} under {text}");
            }
        }
    }

    #[test]
    fn an_address_is_tried_against_few_of_many_rules() {
        let lines = (0..1000).map(|number| format!("Disallow: /*/{number}/*.pdf$\n"));
        let rules = CrawlRules::of(&format!("User-agent: *\n{}", String::from_iter(lines)));
        assert_eq!(rules.sieve.rules_for(&["/en/123/a.pdf"]), [123]);
    }
}
