//! Cuts an input into chunks that end between words, so that each can be scanned alone.

use super::scan::{self, MARGIN};
use crate::read::window::MAX_FIELD;
use crate::read::{Error, Place, Source};
use std::io::{self, Read};
use std::sync::{Arc, Mutex};

pub type Scanner = fn(&[u8], &mut Vec<u32>) -> u64;

#[derive(Default)]
pub struct Chunk {
    /// The text with its margins, and then stale bytes: keeping the length spares clearing them again.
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

    /// The word behind `numbers[index]`, and its offset.
    pub fn word(&self, index: usize) -> (&[u8], usize) {
        let word = scan::words(self.text())
            .nth(index)
            .expect("every number is a word");
        (&self.text()[word.clone()], word.start)
    }
}

pub struct Chunks {
    source: Option<Source>,
    /// How much to read for the next chunk: the head at first, so that a tiny input needs only a tiny buffer.
    next_size: usize,
    size: usize,
    /// The start of a word, or a CR, that the last chunk left for the next.
    carried: Vec<u8>,
    /// Used chunks, whose memory is warm.
    pub spare: Arc<Mutex<Vec<Chunk>>>,
}

impl Chunks {
    pub fn new(source: Source, size: usize) -> Self {
        let next_size = size.min(source.head().len() + 1);
        Self {
            source: Some(source),
            next_size,
            size,
            carried: Vec::new(),
            spare: Arc::default(),
        }
    }
}

impl Iterator for Chunks {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        let source = self.source.as_mut()?;
        let mut chunk = self
            .spare
            .lock()
            .expect("no holder panics")
            .pop()
            .unwrap_or_default();
        let (carried, size) = (
            self.carried.len(),
            std::mem::replace(&mut self.next_size, self.size),
        );
        chunk
            .buffer
            .resize(chunk.buffer.len().max(carried + size + 2 * MARGIN), b' ');
        let text = &mut chunk.buffer[MARGIN..MARGIN + carried + size];
        text[..carried].copy_from_slice(&self.carried);
        let (read, result) = fill(source, &mut text[carried..]);
        let text = &text[..carried + read];

        chunk.failure = result.err().map(Error::from);
        chunk.length = match text.iter().rposition(u8::is_ascii_whitespace) {
            _ if read < size && chunk.failure.is_none() => text.len(),
            Some(last) if last + 1 == text.len() && text[last] == b'\r' => last,
            Some(last) => last + 1,
            None => 0,
        };
        text[chunk.length..].clone_into(&mut self.carried);
        if self.carried.len() > MAX_FIELD {
            chunk.failure = Some(Error::new(
                "a word passes the limit of 1 MiB; put white space between the numbers",
            ));
        }
        if read < size || chunk.failure.is_some() {
            self.source = None;
        }
        chunk.buffer[MARGIN + chunk.length..][..MARGIN].fill(b' ');
        Some(chunk)
    }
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
