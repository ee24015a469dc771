//! Finds strings by hash. A general map would wait for memory on every name; this one fetches ahead
//! while it looks up many.

use super::Strings;
use crate::graph::{NONE, pick};
use crate::machine::prefetch::{AHEAD, prefetch};
use std::hash::{BuildHasher, Hasher};
use std::mem;

/// How many of the latest strings `Pending` can tell again.
const RECENT: usize = 256;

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
            .find(hash(text), |id| self.strings.is_at(id as usize, text))
            .ok()
    }

    pub fn intern(&mut self, text: &str) -> u32 {
        self.intern_hashed(text, hash(text))
    }

    #[inline]
    fn intern_hashed(&mut self, text: &str, hash: u32) -> u32 {
        let is_text = |id: u32| self.strings.is_at(id as usize, text);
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

    /// Interns each of the `pending` strings, and returns their ids.
    ///
    /// A search reads a slot, then a string's place, then its bytes, each found through the last.
    /// So the three are fetched at three distances ahead.
    pub fn intern_all(&mut self, pending: &Pending) -> Vec<u32> {
        let Pending { texts, hashes, .. } = pending;
        let mut ids = vec![NONE; hashes.len()];
        for at in 0..hashes.len() {
            if at + 2 * AHEAD < hashes.len() {
                self.index.prefetch(hashes[at + 2 * AHEAD]);
                // Until its turn comes, an id is a guess by the hash alone.
                let guess = self.index.find(hashes[at + AHEAD], |_| true);
                ids[at + AHEAD] = guess.unwrap_or(NONE);
                self.strings.prefetch_place(guess.unwrap_or(0) as usize);
                self.strings.prefetch_text(ids[at + AHEAD / 2] as usize);
            }
            let text = texts.get(at);
            if ids[at] == NONE || !self.strings.is_at(ids[at] as usize, text) {
                ids[at] = self.intern_hashed(text, hashes[at]);
            }
        }
        pick(&ids, &pending.places)
    }
}

/// Strings that wait to be interned. One thread can hash them while another interns earlier ones.
pub struct Pending {
    texts: Strings,
    hashes: Vec<u32>,
    /// For each string that was pushed, its place in `texts`.
    places: Vec<u32>,
    /// By the low bits of a hash, the latest place that has them. Sorted rows repeat a name many
    /// times on end, and this spares those searches.
    recent: [u32; RECENT],
}

impl Default for Pending {
    fn default() -> Self {
        Self {
            texts: Strings::default(),
            hashes: Vec::new(),
            places: Vec::new(),
            recent: [NONE; RECENT],
        }
    }
}

impl Pending {
    #[inline]
    pub fn push(&mut self, text: &str) {
        let hash = hash(text);
        let place = &mut self.recent[hash as usize % RECENT];
        let at = *place as usize;
        if self.hashes.get(at) != Some(&hash) || !self.texts.is_at(at, text) {
            *place = self.hashes.len() as u32;
            self.texts.push(text);
            self.hashes.push(hash);
        }
        self.places.push(*place);
    }
}

impl<S: AsRef<str>> FromIterator<S> for Pending {
    fn from_iter<I: IntoIterator<Item = S>>(texts: I) -> Self {
        let mut pending = Self::default();
        for text in texts {
            pending.push(text.as_ref());
        }
        pending
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn many_at_once_get_the_ids_that_they_get_one_by_one() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut at_once = Interner::default();
        let mut one_by_one = Interner::default();
        for (count, kinds) in [(0, 1), (5, 3), (5000, 40), (300_000, 1 << 20), (5000, 1000)] {
            let name = |_| format!("é{}", random.u32(..kinds)).replace("é0", "");
            let texts: Vec<String> = (0..count).map(name).collect();
            let ids = texts.iter().map(|text| one_by_one.intern(text));
            assert!(ids.eq(at_once.intern_all(&texts.iter().collect())));
        }
        // Some names had equal hashes, so a guess was wrong.
        let hashes = HashSet::<u32>::from_iter(at_once.strings().iter().map(hash));
        assert!(hashes.len() < at_once.strings().len());
    }
}
