//! The taxa of a NEXUS file, which its trees may give by a key or a number instead of by name.

use super::lexer::Word;
use crate::message::Warning;
use crate::named::words::loose;
use crate::named::{Interner, Strings};
use std::cell::Cell;
use std::collections::HashMap;
use std::sync::OnceLock;

/// A tip's name as it was written.
#[derive(Clone, Copy)]
pub struct Taxon<'a> {
    pub name: &'a str,
    pub was_quoted: bool,
}

impl<'a> From<&'a Word<'_>> for Taxon<'a> {
    #[inline]
    fn from(word: &'a Word<'_>) -> Self {
        Self {
            name: &word.text,
            was_quoted: word.was_quoted,
        }
    }
}

/// Taxa in order, each under a key: those of a translate table, or those of a TAXA block under
/// their own names.
#[derive(Default)]
pub struct Taxa {
    keys: Interner,
    /// The first place of each key without its case, built when a label is first no key as it
    /// stands.
    folded: OnceLock<HashMap<String, usize>>,
    names: Strings,
    was_quoted: Vec<bool>,
}

impl Taxa {
    /// Returns false, and adds nothing, if the key is taken.
    pub fn add(&mut self, key: &str, taxon: Taxon<'_>) -> bool {
        let is_new = self.keys.intern(key) as usize == self.names.len();
        if is_new {
            self.names.push(taxon.name);
            self.was_quoted.push(taxon.was_quoted);
        }
        is_new
    }

    /// Adds the next taxon of a TAXA block.
    pub fn declare(&mut self, taxon: Taxon<'_>) {
        if !self.add(taxon.name, taxon) {
            // A repeated name still takes up a number, so it goes in under a key that no label can
            // be.
            self.add(&format!("\0{}", self.names.len()), taxon);
        }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// NEXUS knows no case, and no difference between an underscore and a space.
    fn by_key(&self, key: &str) -> Option<Taxon<'_>> {
        if let Some(at) = self.keys.find(key) {
            return Some(self.get(at as usize));
        }
        let fold = |key: &str| loose(key).to_lowercase();
        let folded = self.folded.get_or_init(|| {
            let keys = self.keys.strings();
            (0..keys.len())
                .rev()
                .map(|at| (fold(keys.get(at)), at))
                .collect()
        });
        Some(self.get(*folded.get(&fold(key))?))
    }

    /// The taxon that a `label` gives by its number from 1.
    fn by_number(&self, label: &str) -> Option<Taxon<'_>> {
        let at = label.parse::<usize>().ok()?.checked_sub(1)?;
        (at < self.len()).then(|| self.get(at))
    }

    fn get(&self, at: usize) -> Taxon<'_> {
        Taxon {
            name: self.names.get(at),
            was_quoted: self.was_quoted[at],
        }
    }
}

/// Finds the taxa that the labels of one tree's tips stand for.
pub struct Translator<'a> {
    declared: Option<&'a Taxa>,
    /// Whether the file leaves no doubt that the tree's taxa are the `declared` ones.
    is_sure: bool,
    translation: Option<&'a Taxa>,
    /// The first tip that is a number and may have been given the wrong name.
    first_doubtful: Cell<Option<u64>>,
}

impl<'a> Translator<'a> {
    /// The `declared` taxa serve where there is no `translation`.
    pub fn new(declared: Option<&'a Taxa>, is_sure: bool, translation: Option<&'a Taxa>) -> Self {
        Self {
            declared,
            is_sure,
            translation,
            first_doubtful: Cell::new(None),
        }
    }

    /// `None` if the `label` stands for itself.
    pub fn translate(&self, label: &str) -> Option<Taxon<'a>> {
        let taxon = match (self.translation, self.declared) {
            (Some(translation), _) => translation.by_key(label),
            (None, Some(declared)) if declared.keys.find(label).is_some() => return None,
            (None, Some(declared)) => declared.by_number(label),
            (None, None) if self.is_sure => return None,
            (None, None) => None,
        };
        // A tree may mix names with keys, but a number is hardly a name.
        let is_settled = taxon.is_some() && (self.is_sure || self.translation.is_some());
        if !is_settled && self.first_doubtful.get().is_none() {
            self.first_doubtful.set(label.parse().ok());
        }
        taxon
    }

    /// The warning to give if some tip's number may have been misread.
    pub fn doubt(&self) -> Option<Warning> {
        let tip = self.first_doubtful.get()?;
        let doubt = match (self.translation, self.declared) {
            (Some(_), _) => "is not in the translate table; is an entry or a comma missing?",
            (None, Some(_)) if self.is_sure => "is the number of no taxon, so it is read as a name",
            (None, Some(_)) => "is looked up in the last of several TAXA blocks; add LINK TAXA",
            (None, None) => "is read as a name, since the matrix cannot be read; add a TAXA block",
        };
        Some(Warning::new(format!("tip {tip} {doubt}")))
    }
}
