//! Which of a host's many rules may be for a path, so that no path is tried against them all.
//!
//! Any path that a pattern is for holds all its plain pieces. So each pattern is filed under the
//! piece that fewest others have, and one search of a path finds all the pieces in it.

use crate::graph::Lists;
use crate::named::Interner;
use aho_corasick::{AhoCorasick, AhoCorasickKind};
use std::cmp::Reverse;
use std::collections::HashMap;

/// What a rule needs of a path.
pub enum Needs {
    Whole(String),
    /// That it holds each of these. With none, the rule may be for any path.
    Pieces(Vec<String>),
}

pub struct Sieve {
    by_whole: HashMap<String, Vec<u32>>,
    /// `None` if the pieces are too long to be indexed, and so any may be in a path.
    finder: Option<AhoCorasick>,
    by_piece: Lists,
}

impl Sieve {
    /// The sieve of some rules, which are numbered from 0 and have these `needs`.
    pub fn of(needs: impl Iterator<Item = Needs>) -> Self {
        let mut by_whole: HashMap<String, Vec<u32>> = HashMap::new();
        let mut patterns = Vec::new();
        for (need, rule) in needs.zip(0..) {
            match need {
                Needs::Whole(path) => by_whole.entry(path).or_default().push(rule),
                Needs::Pieces(pieces) => patterns.push((pieces, rule)),
            }
        }
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for piece in patterns.iter().flat_map(|(pieces, _)| pieces) {
            *uses.entry(piece).or_default() += 1;
        }
        let mut keys = Interner::default();
        let mut filed = Vec::new();
        for (pieces, rule) in &patterns {
            let pieces = pieces.iter().map(String::as_str);
            let rank = |&piece: &&str| (piece.is_empty(), uses[piece], Reverse(piece.len()));
            let rarest = pieces.min_by_key(rank).unwrap_or_default();
            filed.push((keys.intern(rarest), *rule));
        }
        // The default for a few pieces is a table, which would be huge for long ones.
        let finder = AhoCorasick::builder()
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .build(keys.strings().iter());
        Self {
            by_whole,
            finder: finder.ok(),
            by_piece: Lists::grouped(keys.strings().len(), filed.into_iter()),
        }
    }

    /// In order, every rule that is for one of these `paths`, and perhaps a few that are not.
    pub fn rules_for(&self, paths: &[impl AsRef<str>]) -> Vec<u32> {
        let mut rules = Vec::new();
        let mut pieces = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            rules.extend(self.by_whole.get(path).into_iter().flatten());
            if let Some(finder) = &self.finder {
                let found = finder.find_overlapping_iter(path);
                pieces.extend(found.map(|piece| piece.pattern().as_usize()));
            } else {
                pieces.extend(0..self.by_piece.len());
            }
        }
        pieces.sort_unstable();
        pieces.dedup();
        for piece in pieces {
            rules.extend_from_slice(self.by_piece.get(piece).unwrap_or_default());
        }
        // This sort merges the runs, which are in order already.
        rules.sort();
        rules.dedup();
        rules
    }
}
