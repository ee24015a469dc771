//! The taxa of a NEXUS file, which its trees may give by a key or a number instead of by name.

use crate::named::matcher::{Match, Matcher, Respelled};
use crate::named::words::quote;
use crate::named::{Fact, Interner, Strings};
use std::cell::RefCell;
use std::sync::OnceLock;

/// Taxa in order, each under a key: those of a translate table, or those of a TAXA block under
/// their own names.
#[derive(Default)]
pub struct Taxa {
    keys: Interner,
    /// Built on the first label that matches no key exactly.
    matcher: OnceLock<Matcher>,
    names: Strings,
}

impl Taxa {
    /// Returns false, and adds nothing, if the key is taken.
    pub fn add(&mut self, key: &str, name: &str) -> bool {
        let is_new = self.keys.intern(key) as usize == self.names.len();
        if is_new {
            self.names.push(name);
        }
        is_new
    }

    /// Adds the next taxon of a TAXA block.
    pub fn declare(&mut self, name: &str) {
        if !self.add(name, name) {
            // A repeated name still takes up a number, so it goes in under a key that no label can
            // be.
            self.add(&format!("\0{}", self.names.len()), name);
        }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// The taxon whose key is like the `label`, and that key.
    fn by_like_key(&self, label: &str) -> Result<Option<(&str, &str)>, String> {
        let keys = self.keys.strings();
        let key = |at: u32| keys.get(at as usize);
        let build = || Matcher::of(keys.iter().zip(0..));
        match self.matcher.get_or_init(build).find(label) {
            Match::None => Ok(None),
            Match::One(at) => Ok(Some((self.names.get(at as usize), key(at)))),
            Match::Several([one, other]) => Err(format!(
                "the tip {} may be {} or {}; spell it as one of them",
                quote(label),
                quote(key(one)),
                quote(key(other))
            )),
        }
    }

    /// The taxon that a `label` gives by its number from 1.
    fn by_number(&self, label: &str) -> Option<&str> {
        let at = label.parse::<usize>().ok()?.checked_sub(1)?;
        (at < self.len()).then(|| self.names.get(at))
    }
}

/// Finds the taxa that the labels of one tree's tips stand for.
pub struct Translator<'a> {
    declared: Option<&'a Taxa>,
    /// Whether the tree's taxa are certainly the `declared` ones.
    is_sure: bool,
    translation: Option<&'a Taxa>,
    respelled: RefCell<Respelled>,
}

impl<'a> Translator<'a> {
    /// The `declared` taxa serve where there is no `translation`.
    pub fn new(declared: Option<&'a Taxa>, is_sure: bool, translation: Option<&'a Taxa>) -> Self {
        Self {
            declared,
            is_sure,
            translation,
            respelled: RefCell::default(),
        }
    }

    /// `None` if the `label` stands for itself.
    pub fn translate(&self, label: &str) -> Result<Option<&'a str>, String> {
        let taxa = self.translation.or(self.declared);
        if let Some(taxa) = taxa
            && let Some(at) = taxa.keys.find(label)
        {
            return Ok(Some(taxa.names.get(at as usize)));
        }
        let is_number = label.bytes().all(|byte| byte.is_ascii_digit());
        if is_number && self.translation.is_none() {
            return self.by_number(label);
        }
        if let Some((taxon, key)) = taxa.map_or(Ok(None), |taxa| taxa.by_like_key(label))? {
            self.respelled.borrow_mut().add(label, key);
            return Ok(Some(taxon));
        }
        // A tree may mix names with keys, but a number is hardly a name.
        if is_number {
            return Err(format!(
                "tip {label} is not in the translate table; add its entry"
            ));
        }
        Ok(None)
    }

    fn by_number(&self, number: &str) -> Result<Option<&'a str>, String> {
        let why = match (self.declared, self.is_sure) {
            (None, true) => return Ok(None),
            (Some(declared), true) => match declared.by_number(number) {
                Some(taxon) => return Ok(Some(taxon)),
                None => "is the number of no taxon; add it to the TAXA block",
            },
            (Some(_), false) => "may be of any of several TAXA blocks; add LINK TAXA",
            (None, false) => "stands for a row of a matrix that cannot be read; add a TAXA block",
        };
        Err(format!("tip {number} {why}"))
    }

    /// What the summary says of tips that are spelled unlike their taxa.
    pub fn into_fact(self) -> Option<Fact> {
        Some(("Matched", self.respelled.into_inner().describe("tip")?))
    }
}
