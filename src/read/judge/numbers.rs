//! An input as a series of numbers, each of which can say where it stood.

use super::chunks::{Chunk, ChunkPool, Chunks};
use super::scan::{self, Scanner};
use super::words::{self, BAD};
use crate::machine::pipeline;
use crate::message::{Error, Place, Result};
use crate::named::words::quote;
use crate::read::source::Source;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// A chunk and its numbers fit a core's own cache.
const CHUNK: usize = 128 << 10;
/// Reading at least this many numbers in one go is shared between threads. Fewer take less time
/// than waking another core and warming its buffers.
const MANY: usize = 1 << 21;
/// The most numbers for which room is reserved before they arrive, since a header's count may be
/// false.
const TRUSTED: usize = 1 << 20;

pub struct Numbers {
    chunks: Chunks,
    scanner: Scanner,
    cursor: ChunkCursor,
}

/// Why [`Numbers::take`] stopped.
#[derive(PartialEq, Eq)]
pub enum Stop {
    Done,
    /// The input ended first.
    Ended,
    /// The next number was refused.
    Refused,
}

impl Numbers {
    pub fn new(source: Source) -> Self {
        Self::with(source, CHUNK, scan::fastest)
    }

    pub fn with(source: Source, chunk_size: usize, scanner: Scanner) -> Self {
        let pool = ChunkPool::default();
        Self {
            chunks: Chunks::new(source, chunk_size, pool.clone()),
            scanner,
            cursor: ChunkCursor {
                chunk: Chunk::default(),
                start: Place::START,
                at: 0,
                later: VecDeque::new(),
                pool,
            },
        }
    }

    /// The next number, left in place; `BAD` for any other word.
    pub fn peek(&mut self) -> Result<Option<u32>> {
        while self.cursor.unread().is_empty() {
            if let Some(failure) = &self.cursor.chunk.failure {
                return Err(failure.clone());
            }
            let Some(chunk) = self.chunks.next() else {
                return Ok(None);
            };
            self.cursor.later.push_back(chunk.scanned(self.scanner));
        }
        Ok(Some(self.cursor.unread()[0]))
    }

    /// Moves past the number that `peek` has shown.
    pub fn skip(&mut self) {
        self.cursor.at += 1;
    }

    /// Reads one number, which must lie in the `range`. An error calls it `what`.
    pub fn next_in(&mut self, range: RangeInclusive<u32>, what: &str) -> Result<u32> {
        let Some(number) = self.peek()? else {
            return Err(self.error(format!(
                "the input ends where {what} should be; is it cut short?"
            )));
        };
        if !range.contains(&number) {
            let rule = format!("from {} to {}", range.start(), range.end());
            return Err(self.refuse(what, &rule));
        }
        self.skip();
        Ok(number)
    }

    /// Fails if anything follows what was read, which an error calls `last`.
    pub fn require_end(&mut self, last: &str) -> Result<()> {
        if self.peek()?.is_none() {
            return Ok(());
        }
        let word = quote(&self.word());
        Err(self.error(format!(
            "too many numbers: {word} follows {last}; remove it or correct the count"
        )))
    }

    /// Appends numbers to `out` until it holds `count`. `first_refused` sees each stretch of them
    /// first, with the length of `out` so far. Memory grows with the numbers that arrive, whatever
    /// `count` claims.
    pub fn take(
        &mut self,
        count: usize,
        out: &mut Vec<u32>,
        mut first_refused: impl FnMut(usize, &[u32]) -> Option<usize> + Send,
    ) -> Result<Stop> {
        out.reserve_exact(count.min(TRUSTED).saturating_sub(out.len()));
        let mut stop = self.cursor.drain(count, out, &mut first_refused);
        if stop.is_none() && count - out.len() >= MANY {
            pipeline::run(
                self.chunks.by_ref(),
                |chunk| chunk.scanned(self.scanner),
                |chunk| {
                    // Chunks that arrive after the stop are kept for whatever is read next.
                    self.cursor.later.push_back(chunk);
                    if stop.is_none() {
                        stop = self.cursor.drain(count, out, &mut first_refused);
                    }
                    stop.is_none()
                },
            );
        }
        while stop.is_none() && self.peek()?.is_some() {
            stop = self.cursor.drain(count, out, &mut first_refused);
        }
        Ok(stop.unwrap_or(Stop::Ended))
    }

    /// The text of the next number, which `peek` has shown.
    pub fn word(&self) -> String {
        String::from_utf8_lossy(self.cursor.chunk.word(self.cursor.at)).into_owned()
    }

    /// An error at the next number, or at the end if there is none.
    pub fn error(&self, message: String) -> Error {
        self.cursor.place().error(message)
    }

    /// An error that says that the next word cannot be `what`, which must be as the `rule` says.
    pub fn refuse(&self, what: &str, rule: &str) -> Error {
        let word = self.word();
        let is_number =
            words::value(word.as_bytes()) != BAD || word.bytes().all(|byte| byte.is_ascii_digit());
        let fault = if is_number {
            "out of range"
        } else {
            "not a whole number in digits"
        };
        self.error(format!(
            "{} is {fault}; {what} must be {rule}",
            quote(&word)
        ))
    }
}

/// The chunks that are scanned and not yet used up.
struct ChunkCursor {
    chunk: Chunk,
    /// Where `chunk` begins.
    start: Place,
    /// The index in `chunk` of the next number.
    at: usize,
    later: VecDeque<Chunk>,
    pool: ChunkPool,
}

impl ChunkCursor {
    /// The next numbers; none if every scanned chunk is used up.
    fn unread(&mut self) -> &[u32] {
        while self.at == self.chunk.numbers.len() {
            let Some(next) = self.later.pop_front() else {
                break;
            };
            self.start = self.chunk.end(self.start);
            self.pool.put(std::mem::replace(&mut self.chunk, next));
            self.at = 0;
        }
        &self.chunk.numbers[self.at..]
    }

    /// As [`Numbers::take`], or `None` if the scanned chunks run out first.
    fn drain(
        &mut self,
        count: usize,
        out: &mut Vec<u32>,
        first_refused: &mut impl FnMut(usize, &[u32]) -> Option<usize>,
    ) -> Option<Stop> {
        while out.len() < count {
            let missing = count - out.len();
            let unread = self.unread();
            if unread.is_empty() {
                return None;
            }
            let wanted = &unread[..unread.len().min(missing)];
            let refused = first_refused(out.len(), wanted);
            let accepted = refused.unwrap_or(wanted.len());
            // Growing fourfold moves the numbers seldom, and the cap leaves no room unused.
            if out.capacity() < out.len() + accepted {
                out.reserve_exact((3 * out.len()).clamp(accepted, missing));
            }
            out.extend_from_slice(&wanted[..accepted]);
            self.at += accepted;
            if refused.is_some() {
                return Some(Stop::Refused);
            }
        }
        Some(Stop::Done)
    }

    fn place(&self) -> Place {
        self.start.after(self.chunk.text_before(self.at))
    }
}
