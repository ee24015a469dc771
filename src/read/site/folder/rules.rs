//! The rules of a `_redirects` file, as Netlify and Cloudflare Pages read it.

use crate::message::{Error, Place, Result, Warning};
use crate::named::Route;
use crate::named::words::{count, is_address, trim};
use crate::read::site::addresses::{absolute, decoded, within};
use crate::read::site::route::RouteIndex;
use std::path::Path;
use url::Url;

/// The file of rules, at the top of the folder.
pub const FILE: &str = "_redirects";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Redirect,
    /// Serves the target under the address that was asked for.
    Rewrite,
    Fail,
}

pub struct Rule {
    pub line: u64,
    pub route: Route,
    pub action: Action,
    /// Whether it holds even where there is a file.
    pub is_forced: bool,
    /// Whether it holds only for some queries, countries, languages, roles or cookies.
    pub has_conditions: bool,
    /// Whether the queries are among those.
    pub needs_query: bool,
}

#[derive(Default)]
pub struct Rules {
    file: String,
    rules: Vec<Rule>,
    index: RouteIndex,
    /// Whether a rule is written as only Netlify reads it.
    pub is_for_netlify: bool,
}

impl Rules {
    /// The rules, if any, of the folder at `root`, which is served at `base`.
    pub fn read(root: &Path, base: &Url, warnings: &mut Vec<Warning>) -> Result<Self> {
        let path = root.join(FILE);
        let mut rules = Self {
            file: path.display().to_string(),
            ..Self::default()
        };
        if !path.is_file() {
            return Ok(rules);
        }
        let bytes = std::fs::read(&path)
            .map_err(|error| Error::new(format!("_redirects cannot be read: {error}")))?;
        let mut faulty = Vec::new();
        for (text, line) in String::from_utf8_lossy(&bytes).lines().zip(1..) {
            let words = trim(text).split_whitespace();
            let words: Vec<&str> = words.take_while(|word| !word.starts_with('#')).collect();
            if !words.is_empty() && rules.add(&words, line, base).is_none() {
                faulty.push(line);
            }
        }
        if let Some(&line) = faulty.first() {
            let text = format!(
                "this is no rule, and hosts skip it ({} in all); write one as /old /new 301",
                count(faulty.len(), "line")
            );
            warnings.push(rules.warning(line, text));
        }
        rules.index = RouteIndex::of(rules.rules.iter().map(|rule| &rule.route));
        Ok(rules)
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    pub fn warning(&self, line: u64, text: String) -> Warning {
        Place::line(line).warning(text).within(&self.file, None)
    }

    pub fn error(&self, line: u64, text: String) -> Error {
        Place::line(line).error(text).within(&self.file, None)
    }

    /// The routes that send every visitor from an address to one of its own.
    pub fn into_moves(self) -> Vec<Route> {
        let is_move = |rule: &Rule| {
            rule.action != Action::Fail && !rule.has_conditions && !rule.route.is_catch_all()
        };
        self.rules
            .into_iter()
            .filter(is_move)
            .map(|rule| rule.route)
            .collect()
    }

    /// The `wanted` rules for any of these `paths`, in the file's order, each with where it leads.
    pub fn matching<'a>(
        &'a self,
        paths: &[&str],
        wanted: impl Fn(&Rule) -> bool,
    ) -> impl Iterator<Item = (&'a Rule, String)> {
        let rules = self.index.places_for(paths).map(|at| &self.rules[at]);
        rules.filter(move |rule| wanted(rule)).flat_map(|rule| {
            let links = paths.iter().filter_map(|path| rule.route.follow(path));
            links.map(move |link| (rule, link))
        })
    }

    /// `None` unless the `words` are a source, any parameters, a target, perhaps a status, and any
    /// conditions.
    fn add(&mut self, words: &[&str], line: u64, base: &Url) -> Option<()> {
        let is_condition = |word: &&str| word.contains('=') && !is_address(word);
        // Parameters of the query stand before the target, and other conditions after it.
        let has_parameters = words.get(1).is_some_and(is_condition);
        let (conditions, words): (Vec<&str>, Vec<&str>) =
            words.iter().copied().partition(is_condition);
        let (from, to, status) = match words[..] {
            [from, to] if is_address(to) => (from, to, "301"),
            [from, to, status] => (from, to, status),
            _ => return None,
        };
        if !is_address(from) {
            return None;
        }
        let action = match status.trim_end_matches('!').parse().ok()? {
            200u16 => Action::Rewrite,
            300..400 => Action::Redirect,
            400..600 => Action::Fail,
            _ => return None,
        };
        let is_forced = status.ends_with('!');
        self.is_for_netlify |= is_forced || action == Action::Fail || !conditions.is_empty();
        if let Some(path) = own_path(from, base) {
            self.rules.push(Rule {
                line,
                route: Route {
                    from: path.trim_matches('/').into(),
                    to: link_from_top(to, base),
                },
                action,
                is_forced,
                has_conditions: !conditions.is_empty() || from.contains('?'),
                needs_query: has_parameters || from.contains('?'),
            });
        }
        Some(())
    }
}

/// The path within the folder that a rule is for, unless it is for another host or scheme.
fn own_path(from: &str, base: &Url) -> Option<String> {
    if from.starts_with('/') {
        return Some(decoded(below(from.split(['?', '#']).next()?, base)));
    }
    let url = absolute(from).filter(|url| url.scheme() == base.scheme())?;
    within(&url, base).map(decoded)
}

fn link_from_top(to: &str, base: &Url) -> String {
    if to.starts_with('/') && !to.starts_with("//") {
        format!("./{}", below(to, base))
    } else {
        to.into()
    }
}

/// A rule's paths start at the top of the folder, with or without the path of the `base`.
fn below<'a>(path: &'a str, base: &Url) -> &'a str {
    path.strip_prefix(base.path()).unwrap_or(&path[1..])
}
