//! Cuts an input into chunks that end between words, so that each can be scanned alone.

use super::scan::Scanner;
use super::words::{self, MARGIN};
use crate::message::{Error, Place};
use crate::read::source::Source;
use crate::read::window::MAX_FIELD;
use std::io::{self, Read};
use std::sync::{Arc, Mutex};

/// A stretch of the input and, once it is scanned, its numbers.
#[derive(Default)]
pub struct Chunk {
    /// The text with its margins, and then stale bytes: keeping the length spares clearing them
    /// again.
    buffer: Vec<u8>,
    length: usize,
    pub numbers: Vec<u32>,
    breaks: u64,
    /// Why the input could not be read past this chunk.
    pub failure: Option<Error>,
}

impl Chunk {
    pub fn text(&self) -> &[u8] {
        self.buffer
            .get(MARGIN..MARGIN + self.length)
            .unwrap_or_default()
    }

    pub fn scanned(mut self, scanner: Scanner) -> Self {
        self.numbers.clear();
        self.breaks = scanner(&self.buffer[..self.length + 2 * MARGIN], &mut self.numbers);
        self
    }

    /// The place after a chunk that begins at `start`.
    pub fn end(&self, start: Place) -> Place {
        start.after_breaks(self.text(), self.breaks)
    }

    /// The word behind `numbers[index]`.
    pub fn word(&self, index: usize) -> &[u8] {
        let span = words::spans(self.text()).nth(index);
        &self.text()[span.expect("every number is a word")]
    }

    /// The text before `numbers[index]`, or all of it if there is no such number.
    pub fn text_before(&self, index: usize) -> &[u8] {
        match words::spans(self.text()).nth(index) {
            Some(span) => &self.text()[..span.start],
            None => self.text(),
        }
    }

    /// Room for a text of this `length`, between margins.
    fn room(&mut self, length: usize) -> &mut [u8] {
        if self.buffer.len() < length + 2 * MARGIN {
            // Lengths differ by a carried word, which must not move the buffer each time.
            let padded = (length + 2 * MARGIN).next_multiple_of(4096);
            self.buffer.resize(padded, b' ');
        }
        &mut self.buffer[MARGIN..MARGIN + length]
    }

    /// Ends the text at this `length`, with a margin.
    fn close(&mut self, length: usize) {
        self.length = length;
        self.buffer[MARGIN + length..][..MARGIN].fill(b' ');
    }
}

/// Used chunks, kept so that their buffers are reused while still in the cache. Clones share them.
#[derive(Clone, Default)]
pub struct ChunkPool(Arc<Mutex<Vec<Chunk>>>);

impl ChunkPool {
    pub fn put(&self, chunk: Chunk) {
        self.0.lock().expect("no holder panics").push(chunk);
    }

    fn take(&self) -> Chunk {
        let spare = self.0.lock().expect("no holder panics").pop();
        spare.unwrap_or_default()
    }
}

/// The chunks of an input, not yet scanned.
pub struct Chunks {
    /// `None` once it has ended or failed.
    source: Option<Source>,
    /// How much to read for the next chunk: the head at first, so that a tiny input needs only a
    /// tiny buffer.
    next_size: usize,
    size: usize,
    /// The start of a word, or a CR, that the last chunk left for the next.
    carried: Vec<u8>,
    pool: ChunkPool,
}

impl Chunks {
    pub fn new(source: Source, size: usize, pool: ChunkPool) -> Self {
        let next_size = size.min(source.head().len() + 1);
        Self {
            source: Some(source),
            next_size,
            size,
            carried: Vec::new(),
            pool,
        }
    }
}

impl Iterator for Chunks {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        let source = self.source.as_mut()?;
        let size = std::mem::replace(&mut self.next_size, self.size);
        let carried = self.carried.len();
        let mut chunk = self.pool.take();
        let room = chunk.room(carried + size);
        room[..carried].copy_from_slice(&self.carried);
        let (read, result) = fill(source, &mut room[carried..]);
        let text = &room[..carried + read];

        let has_ended = read < size && result.is_ok();
        let length = if has_ended {
            text.len()
        } else {
            complete_length(text)
        };
        text[length..].clone_into(&mut self.carried);
        chunk.close(length);
        chunk.failure = result.err().map(Error::from);
        if self.carried.len() > MAX_FIELD {
            chunk.failure = Some(Error::new(
                "a word passes the limit of 1 MiB; put white space between the numbers",
            ));
        }
        if has_ended || chunk.failure.is_some() {
            self.source = None;
        }
        Some(chunk)
    }
}

/// The length of the part of a `text` that can be scanned without knowing what follows it.
fn complete_length(text: &[u8]) -> usize {
    // An LF may follow, and the two are one line break.
    if let Some(before) = text.strip_suffix(b"\r") {
        return before.len();
    }
    let last_space = text.iter().rposition(u8::is_ascii_whitespace);
    last_space.map_or(0, |at| at + 1)
}

/// Reads until the buffer is full or the input ends, and says how far it got even if it failed.
fn fill(source: &mut Source, buffer: &mut [u8]) -> (usize, io::Result<()>) {
    let mut filled = 0;
    while filled < buffer.len() {
        match source.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return (filled, Err(error)),
        }
    }
    (filled, Ok(()))
}
