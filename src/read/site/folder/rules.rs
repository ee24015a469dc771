//! The rules of a `_redirects` file, as Netlify and Cloudflare Pages read it.

use crate::message::{Error, Place, Result, Warning};
use crate::named::words::{count, is_address, trim};
use crate::read::site::addresses::{absolute, decoded, within};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::collections::HashMap;
use std::path::Path;
use url::Url;

/// The file of rules, at the top of the folder.
pub const FILE: &str = "_redirects";

/// What must be encoded again when a part of a path goes into an address.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'?').add(b'#').add(b'\\');

/// The name of each placeholder, and the part of a path that it stands for.
type Captures<'a> = Vec<(&'a str, &'a str)>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Redirect,
    /// Serves the target under the address that was asked for.
    Rewrite,
    Fail,
}

pub struct Rule {
    pub line: u64,
    /// A decoded path within the folder, without a slash at either end.
    from: String,
    /// A link from the top of the folder.
    to: String,
    pub action: Action,
    /// Whether it holds even where there is a file.
    pub is_forced: bool,
    /// Whether it holds only for some queries, countries, languages, roles or cookies.
    pub has_conditions: bool,
}

#[derive(Default)]
pub struct Rules {
    file: String,
    rules: Vec<Rule>,
    /// The entries of `rules` that are for one path, by that path.
    exact: HashMap<String, Vec<usize>>,
    /// The other entries.
    patterns: Vec<usize>,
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
                "this is no rule, and is skipped ({} in all); write one as /old /new 301",
                count(faulty.len(), "line")
            );
            warnings.push(rules.warning(line, text));
        }
        Ok(rules)
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    pub fn warning(&self, line: u64, text: String) -> Warning {
        Place::line(line).warning(text).within(&self.file, None)
    }

    /// The rules for any of these `paths`, in the file's order, each with where it leads.
    pub fn matching(&self, paths: &[&str]) -> Vec<(&Rule, String)> {
        let mut matches = Vec::new();
        for path in paths {
            let exact = self.exact.get(path.trim_matches('/'));
            for &entry in exact.into_iter().flatten().chain(&self.patterns) {
                let rule = &self.rules[entry];
                if let Some(captures) = rule.captures(path.trim_start_matches('/')) {
                    matches.push((rule, rule.target(&captures)));
                }
            }
        }
        matches.sort_by_key(|(rule, _)| rule.line);
        matches
    }

    /// `None` unless the `words` are a source, any parameters, a target, perhaps a status, and any
    /// conditions.
    fn add(&mut self, words: &[&str], line: u64, base: &Url) -> Option<()> {
        let is_condition = |word: &&str| word.contains('=') && !is_address(word);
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
            self.push(Rule {
                line,
                from: path.trim_matches('/').into(),
                to: link_from_top(to, base),
                action,
                is_forced,
                has_conditions: !conditions.is_empty() || from.contains('?'),
            });
        }
        Some(())
    }

    fn push(&mut self, rule: Rule) {
        let entries = if rule.is_pattern() {
            &mut self.patterns
        } else {
            self.exact.entry(rule.from.clone()).or_default()
        };
        entries.push(self.rules.len());
        self.rules.push(rule);
    }
}

impl Rule {
    /// Whether it sends any number of paths to one target.
    pub fn is_catch_all(&self) -> bool {
        let mut after_colons = self.to.split(':').skip(1);
        self.is_pattern() && !after_colons.any(|piece| piece.starts_with(char::is_alphabetic))
    }

    fn is_pattern(&self) -> bool {
        self.from.contains(['*', ':'])
    }

    /// `None` unless the rule is for this `path`, whose last slash does not matter.
    fn captures<'a>(&'a self, mut path: &'a str) -> Option<Captures<'a>> {
        let mut captures = Vec::new();
        let mut pattern = self.from.as_str();
        while !pattern.is_empty() {
            let (wanted, later) = pattern.split_once('/').unwrap_or((pattern, ""));
            if let Some(star) = wanted.find('*') {
                let mut splat = path.strip_prefix(&pattern[..star])?;
                let end = &pattern[star + 1..];
                if !end.is_empty() {
                    splat = splat.trim_end_matches('/').strip_suffix(end)?;
                }
                captures.push(("splat", splat));
                return Some(captures);
            }
            let (part, rest) = path.split_once('/').unwrap_or((path, ""));
            match wanted.strip_prefix(':') {
                Some(name) if !part.is_empty() => captures.push((name, part)),
                _ if wanted == part => {}
                _ => return None,
            }
            pattern = later;
            path = rest;
        }
        path.is_empty().then_some(captures)
    }

    fn target(&self, captures: &Captures<'_>) -> String {
        let mut pieces = self.to.split(':');
        let mut target = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            // One name may be the start of another, as `id` is of `idea`.
            let named = captures.iter().filter(|(name, _)| piece.starts_with(name));
            match named.max_by_key(|(name, _)| name.len()) {
                Some((name, value)) => {
                    target.extend(utf8_percent_encode(value, RESERVED));
                    target += &piece[name.len()..];
                }
                None => target.extend([":", piece]),
            }
        }
        target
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
