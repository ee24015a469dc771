//! What an input may unpack to, and the memory that it may take, for its size on disk.
//!
//! A byte of text may become a node or an element of a hundred, so a limit on the unpacked size is
//! not enough. Each reader also says what it holds as it goes. No input that is not packed comes
//! near either limit.

use crate::message::{Error, Result};
use crate::named::words::grouped;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fmt, io};

/// Any input may come to so many bytes, and beyond them to so many times its packed size.
pub struct Limit {
    pub free: u64,
    pub ratio: u64,
}

const UNPACKED: Limit = Limit {
    free: 256 << 20,
    ratio: 200,
};

/// This has room for a ladder of 10^7 tips however well it packs, and keeps a run that is refused
/// within 512 MiB.
pub const HELD: Limit = Limit {
    free: 416 << 20,
    ratio: 1000,
};

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let free = grouped(self.free >> 20);
        let ratio = grouped(self.ratio);
        write!(out, "{free} MiB or {ratio} times the packed size")
    }
}

/// The limits of one input, which grow as it is read. Clones share them.
#[derive(Clone, Default)]
pub struct Allowance {
    packed_size: Arc<AtomicU64>,
}

impl Allowance {
    /// Notes that so many more `bytes` have been read, as they are stored.
    pub fn add(&self, bytes: usize) {
        self.packed_size.fetch_add(bytes as u64, Relaxed);
    }

    pub fn allows(&self, limit: &Limit, size: u64) -> bool {
        size <= limit.free.max(limit.ratio * self.packed_size.load(Relaxed))
    }

    /// Refuses an input that unpacks to this `size`, if that is too much.
    pub fn require_unpacked(&self, size: u64) -> io::Result<()> {
        if self.allows(&UNPACKED, size) {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "it unpacks past the limit, which is {UNPACKED}; if it is genuine, unpack it yourself"
        )))
    }

    /// Refuses an input whose `parts`, such as its rows, take so many `bytes`, if that is too much.
    pub fn require_held(&self, bytes: u64, parts: &str) -> Result<()> {
        if self.allows(&HELD, bytes) {
            return Ok(());
        }
        Err(Error::new(format!(
            "it unpacks to so many {parts} that they would pass the limit on memory, which is \
             {HELD}; if it is genuine, unpack it yourself"
        )))
    }
}

/// About how much memory a format takes that is read from its whole text.
pub struct TextCost {
    /// What the `marks` start, in words.
    pub parts: &'static str,
    marks: [u8; 3],
    per_mark: u64,
    /// For the text and its copies.
    per_byte: u64,
}

impl TextCost {
    pub const JSON: Self = Self {
        parts: "values",
        marks: *b",[{",
        per_mark: 48,
        per_byte: 2,
    };
    pub const XML: Self = Self {
        parts: "elements",
        marks: *b"<=&",
        per_mark: 224,
        per_byte: 3,
    };
    pub const LIST: Self = Self {
        parts: "names",
        marks: *b"\n,\t",
        per_mark: 80,
        per_byte: 8,
    };

    pub fn of(&self, text: &str) -> u64 {
        let [first, second, third] = self.marks;
        // Sums that fit a byte compile to vector instructions.
        let is_mark = |&byte: &u8| u8::from((byte == first) | (byte == second) | (byte == third));
        let in_chunk = |chunk: &[u8]| u64::from(chunk.iter().map(is_mark).sum::<u8>());
        let marks: u64 = text.as_bytes().chunks(128).map(in_chunk).sum();
        marks * self.per_mark + text.len() as u64 * self.per_byte
    }
}
