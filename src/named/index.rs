//! Finds strings by hash. A general map would wait for memory on every name; this one fetches ahead
//! while it looks up many.

use super::Strings;
use crate::graph::{NONE, pick};
use crate::machine::prefetch::{AHEAD, prefetch};
use std::hash::{BuildHasher, Hasher};
use std::mem;

/// How many of the latest strings `Pending` can tell again.
const RECENT: usize = 256;

/// How many ids a bucket holds: with their hashes they fill a cache line.
const SLOTS: usize = 8;
/// The most ids for each bucket, on average. About one in forty is then not in its first bucket.
const LOAD: usize = 5;

/// An open-addressed table of ids, whose strings are kept elsewhere.
#[derive(Debug)]
pub struct Index {
    /// A hash chooses the bucket, so the table grows without reading a string. What a full bucket
    /// cannot take goes to the next.
    buckets: Vec<Bucket>,
    used: usize,
}

/// Its slots are filled in order. They are compared all at once, since the processor could not
/// foresee where a loop over them would end.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket {
    hashes: [u32; SLOTS],
    /// Each id plus 1, or 0 in a free slot.
    entries: [u32; SLOTS],
}

#[inline]
pub fn hash(text: &str) -> u32 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    hasher.write(text.as_bytes());
    hasher.finish() as u32
}

impl Bucket {
    #[inline]
    fn len(&self) -> usize {
        let filled = self.entries.iter().map(|&entry| u32::from(entry != 0));
        filled.sum::<u32>() as usize
    }

    /// The id with this `hash`, or `NONE`. Several ids give a number that means nothing.
    #[inline]
    fn guess(&self, hash: u32) -> u32 {
        let mut entry = 0;
        for slot in 0..SLOTS {
            let mask = u32::from(self.hashes[slot] == hash).wrapping_neg();
            entry |= self.entries[slot] & mask;
        }
        entry.wrapping_sub(1)
    }

    /// The hash and the id in each slot that is filled.
    #[inline]
    fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.len()).map(|slot| (self.hashes[slot], self.entries[slot] - 1))
    }
}

impl Index {
    /// An index that takes so many `ids` before it grows.
    pub fn with_capacity(ids: usize) -> Self {
        Self {
            buckets: vec![Bucket::default(); ids.div_ceil(LOAD).max(1)],
            used: 0,
        }
    }

    /// The bucket at which the search for a `hash` starts.
    #[inline]
    fn first_bucket(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.buckets, self.first_bucket(hash));
    }

    /// Nearly always the id that `find` would return, or `NONE` if there is none. It may be any
    /// number, so it must be checked.
    #[inline]
    fn guess(&self, hash: u32) -> u32 {
        self.buckets[self.first_bucket(hash)].guess(hash)
    }

    /// The id with this `hash` that `matches`, or else the free slot where it would go.
    #[inline]
    pub fn find(&self, hash: u32, matches: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let mut at = self.first_bucket(hash);
        loop {
            let bucket = &self.buckets[at];
            if bucket.guess(hash) != NONE
                && let Some((_, id)) = bucket.iter().find(|&(own, id)| own == hash && matches(id))
            {
                return Ok(id);
            }
            if bucket.len() < SLOTS {
                return Err(at * SLOTS + bucket.len());
            }
            at = (at + 1) % self.buckets.len();
        }
    }

    /// Fills the free `slot` that `find` has just returned.
    #[inline]
    pub fn fill(&mut self, slot: usize, hash: u32, id: u32) {
        self.put(slot, hash, id);
        self.used += 1;
        if self.used > LOAD * self.buckets.len() {
            self.grow();
        }
    }

    #[inline]
    fn put(&mut self, slot: usize, hash: u32, id: u32) {
        let bucket = &mut self.buckets[slot / SLOTS];
        bucket.hashes[slot % SLOTS] = hash;
        bucket.entries[slot % SLOTS] = id + 1;
    }

    #[cold]
    fn grow(&mut self) {
        let count = 2 * self.buckets.len();
        let old = mem::replace(&mut self.buckets, vec![Bucket::default(); count]);
        // The lengths are kept apart, since counting a bucket's slots stalls on its last write.
        let mut lengths = vec![0u8; count];
        for bucket in &old {
            for (hash, id) in bucket.iter() {
                let mut at = self.first_bucket(hash);
                while usize::from(lengths[at]) == SLOTS {
                    at = (at + 1) % count;
                }
                self.put(at * SLOTS + usize::from(lengths[at]), hash, id);
                lengths[at] += 1;
            }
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
    /// A search reads a bucket, then a string's place, then its bytes, each found through the last.
    /// So the three are fetched at three distances ahead.
    pub fn intern_all(&mut self, pending: &Pending) -> Vec<u32> {
        let Pending { texts, hashes, .. } = pending;
        let mut ids = vec![NONE; hashes.len()];
        for at in 0..hashes.len() {
            if at + 2 * AHEAD < hashes.len() {
                self.index.prefetch(hashes[at + 2 * AHEAD]);
                // Until its turn comes, an id is a guess by the hash alone.
                ids[at + AHEAD] = self.index.guess(hashes[at + AHEAD]);
                // For a new string there is nothing to fetch, but a branch would cost more.
                let within = |id: u32| self.strings.len().min(id as usize);
                self.strings.prefetch_place(within(ids[at + AHEAD]));
                self.strings.prefetch_text(within(ids[at + AHEAD / 2]));
            }
            let text = texts.get(at);
            let guess = ids[at] as usize;
            if guess >= self.strings.len() || !self.strings.is_at(guess, text) {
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
    use std::collections::{HashMap, HashSet};

    #[test]
    fn strings_get_the_ids_that_a_plain_map_gives_them() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut interner = Interner::default();
        let mut plain = HashMap::new();
        for (count, kinds) in [(0, 1), (5, 3), (5000, 40), (300_000, 1 << 20), (5000, 1000)] {
            let name = |_| format!("é{}", random.u32(..kinds)).replace("é0", "");
            let texts: Vec<String> = (0..count).map(name).collect();
            let ids = texts.iter().map(|text| {
                let next = plain.len() as u32;
                *plain.entry(text.clone()).or_insert(next)
            });
            assert!(ids.eq(interner.intern_all(&texts.iter().collect())));
        }
        for (text, &id) in &plain {
            assert_eq!(interner.find(text), Some(id));
        }
        assert_eq!(interner.find("absent"), None);
        // Some names had equal hashes, so a guess was wrong.
        let hashes = HashSet::<u32>::from_iter(interner.strings().iter().map(hash));
        assert!(hashes.len() < interner.strings().len());
    }
}
