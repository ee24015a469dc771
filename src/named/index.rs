//! Finds strings by hash. A general map would wait for memory on every name; this one fetches ahead
//! while it looks up many.

use super::Strings;
use crate::machine::prefetch::{AHEAD, prefetch};
use std::hash::{BuildHasher, Hasher};
use std::mem;

/// An open-addressed table of ids, whose strings are kept elsewhere.
#[derive(Debug)]
pub struct Index {
    /// A hash in the high half and an id plus 1 in the low, or 0. The hash's top bits choose the
    /// slot, so the table grows without reading a string.
    slots: Vec<u64>,
    used: usize,
}

#[inline]
pub fn hash(text: &str) -> u32 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    hasher.write(text.as_bytes());
    hasher.finish() as u32
}

impl Index {
    /// An index that takes so many `ids` before it is two thirds full.
    pub fn with_capacity(ids: usize) -> Self {
        Self {
            slots: vec![0; (ids + ids / 2 + 8).next_power_of_two()],
            used: 0,
        }
    }

    /// The slot at which the search for a `hash` starts.
    #[inline]
    fn first_slot(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.slots, self.first_slot(hash));
    }

    /// The id with this `hash` that `matches`, or else the free slot where it would go.
    #[inline]
    pub fn find(&self, hash: u32, matches: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let mut at = self.first_slot(hash);
        loop {
            match self.slots[at] {
                0 => return Err(at),
                slot if (slot >> 32) as u32 == hash && matches(slot as u32 - 1) => {
                    return Ok(slot as u32 - 1);
                }
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Fills the free `slot` that `find` has just returned.
    #[inline]
    pub fn fill(&mut self, slot: usize, hash: u32, id: u32) {
        self.slots[slot] = u64::from(hash) << 32 | u64::from(id + 1);
        self.used += 1;
        if self.used * 8 > self.slots.len() * 5 {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let doubled = vec![0; self.slots.len() * 2];
        let old = mem::replace(&mut self.slots, doubled);
        for entry in old.into_iter().filter(|&entry| entry != 0) {
            let hash = (entry >> 32) as u32;
            let slot = self.find(hash, |_| false).expect_err("nothing matches");
            self.slots[slot] = entry;
        }
    }
}

/// Gives each distinct string a number, in order of first sight.
#[derive(Debug)]
pub struct Interner {
    strings: Strings,
    index: Index,
}

impl Default for Interner {
    fn default() -> Self {
        Self {
            strings: Strings::default(),
            index: Index::with_capacity(0),
        }
    }
}

impl Interner {
    pub fn strings(&self) -> &Strings {
        &self.strings
    }

    pub fn into_strings(self) -> Strings {
        self.strings
    }

    pub fn find(&self, text: &str) -> Option<u32> {
        self.index
            .find(hash(text), |id| self.strings.get(id as usize) == text)
            .ok()
    }

    pub fn intern(&mut self, text: &str) -> u32 {
        self.intern_hashed(text, hash(text))
    }

    #[inline]
    fn intern_hashed(&mut self, text: &str, hash: u32) -> u32 {
        let is_text = |id: u32| self.strings.get(id as usize) == text;
        match self.index.find(hash, is_text) {
            Ok(id) => id,
            Err(slot) => {
                let id = self.strings.len() as u32;
                self.strings.push(text);
                self.index.fill(slot, hash, id);
                id
            }
        }
    }

    /// Interns each of the `texts`, and returns their ids.
    ///
    /// A search reads a slot, then a string's place, then its bytes, each found through the last.
    /// So the three are fetched at three distances ahead.
    pub fn intern_all(&mut self, texts: &[&str]) -> Vec<u32> {
        let hashes: Vec<u32> = texts.iter().map(|text| hash(text)).collect();
        let mut ids = vec![0; texts.len()];
        for at in 0..texts.len() {
            if at + 2 * AHEAD < texts.len() {
                self.index.prefetch(hashes[at + 2 * AHEAD]);
                // Until its turn comes, an id is a guess by the hash alone.
                ids[at + AHEAD] = self.index.find(hashes[at + AHEAD], |_| true).unwrap_or(0);
                self.strings.prefetch_place(ids[at + AHEAD] as usize);
                self.strings.prefetch_text(ids[at + AHEAD / 2] as usize);
            }
            ids[at] = self.intern_hashed(texts[at], hashes[at]);
        }
        ids
    }
}
