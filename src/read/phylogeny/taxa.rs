//! The taxa of a NEXUS file, which its trees may give by a key or a number instead of by name.

use super::lexer::Word;
use crate::message::Warning;
use crate::named::{Interner, Strings};
use std::cell::Cell;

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

    fn by_key(&self, key: &str) -> Option<Taxon<'_>> {
        Some(self.get(self.keys.find(key)? as usize))
    }

    /// The taxon that a `label` gives by its number from 1, unless that is some taxon's name.
    fn by_number(&self, label: &str) -> Option<Taxon<'_>> {
        let at = label.parse::<usize>().ok()?.checked_sub(1)?;
        let is_number = at < self.names.len() && self.keys.find(label).is_none();
        is_number.then(|| self.get(at))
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
    declared: &'a Taxa,
    translation: Option<&'a Taxa>,
    /// The first number that the translate table turned out to lack.
    first_missing: Cell<Option<u64>>,
}

impl<'a> Translator<'a> {
    /// The `declared` taxa serve where there is no `translation`.
    pub fn new(declared: &'a Taxa, translation: Option<&'a Taxa>) -> Self {
        Self {
            declared,
            translation,
            first_missing: Cell::new(None),
        }
    }

    /// `None` if the `label` stands for itself.
    pub fn translate(&self, label: &str) -> Option<Taxon<'a>> {
        let Some(translation) = self.translation else {
            return self.declared.by_number(label);
        };
        let taxon = translation.by_key(label);
        // A tree may mix names with keys, but a number is hardly a name.
        if taxon.is_none() && self.first_missing.get().is_none() {
            self.first_missing.set(label.parse().ok());
        }
        taxon
    }

    /// The warning to give if the translate table seems to lack a tip.
    pub fn doubt(&self) -> Option<Warning> {
        let tip = self.first_missing.get()?;
        Some(Warning::new(format!(
            "tip {tip} is not in the translate table; is an entry or a comma missing?"
        )))
    }
}
