//! An input as a series of numbers, each of which can say where it stood.

use super::chunks::{Chunk, Chunks, Scanner};
use super::scan::{self, BAD};
use crate::machine::pipeline;
use crate::named::words::quote;
use crate::read::{Error, Place, Result, Source};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

/// A chunk and its numbers fit a core's own cache.
const CHUNK: usize = 192 << 10;
/// Reading at least this many numbers in one go is shared between threads.
const MANY: usize = 200_000;

pub struct Numbers {
    chunks: Chunks,
    scanner: Scanner,
    cursor: Cursor,
}

/// The chunks that are scanned and not yet used up.
struct Cursor {
    chunk: Chunk,
    start: Place,
    /// The index in `chunk` of the next number.
    at: usize,
    later: VecDeque<Chunk>,
    spare: Arc<Mutex<Vec<Chunk>>>,
}

/// Why `Numbers::take` stopped.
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
        Self::with(source, CHUNK, scan::scan)
    }

    pub fn with(source: Source, chunk_size: usize, scanner: Scanner) -> Self {
        let chunks = Chunks::new(source, chunk_size);
        let (later, spare) = (VecDeque::new(), chunks.spare.clone());
        Self {
            chunks,
            scanner,
            cursor: Cursor {
                chunk: Chunk::default(),
                start: Place::START,
                at: 0,
                later,
                spare,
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

    /// Appends numbers to `out` until it holds `count`. `first_refused` sees each stretch of them first, with the
    /// length of `out` so far. Memory grows with the numbers that arrive, whatever `count` claims.
    pub fn take(
        &mut self,
        count: usize,
        out: &mut Vec<u32>,
        mut first_refused: impl FnMut(usize, &[u32]) -> Option<usize> + Send,
    ) -> Result<Stop> {
        out.reserve_exact(count.min(1 << 20).saturating_sub(out.len()));
        let mut drain = |cursor: &mut Cursor, out: &mut Vec<u32>| {
            while out.len() < count {
                let unread = cursor.unread();
                let wanted = Some(&unread[..unread.len().min(count - out.len())])
                    .filter(|wanted| !wanted.is_empty())?;
                let refused = first_refused(out.len(), wanted);
                let accepted = refused.unwrap_or(wanted.len());
                if out.capacity() < out.len() + accepted {
                    out.reserve_exact((3 * out.len()).max(accepted).min(count - out.len()));
                }
                out.extend_from_slice(&wanted[..accepted]);
                cursor.at += accepted;
                if refused.is_some() {
                    return Some(Stop::Refused);
                }
            }
            Some(Stop::Done)
        };
        let mut stop = drain(&mut self.cursor, out);
        if stop.is_none() && count - out.len() >= MANY {
            let (cursor, scanner) = (&mut self.cursor, self.scanner);
            pipeline::run(
                self.chunks.by_ref(),
                |chunk| chunk.scanned(scanner),
                |chunk| {
                    cursor.later.push_back(chunk);
                    stop = stop.take().or_else(|| drain(cursor, out));
                    stop.is_none()
                },
            );
        }
        while stop.is_none() && self.peek()?.is_some() {
            stop = drain(&mut self.cursor, out);
        }
        Ok(stop.unwrap_or(Stop::Ended))
    }

    /// The text of the next number, which `peek` has shown.
    pub fn word(&self) -> String {
        String::from_utf8_lossy(self.cursor.chunk.word(self.cursor.at).0).into_owned()
    }

    /// An error at the next number, or at the end if there is none.
    pub fn error(&self, message: String) -> Error {
        let Cursor {
            chunk, start, at, ..
        } = &self.cursor;
        let offset = if *at < chunk.numbers.len() {
            chunk.word(*at).1
        } else {
            chunk.text().len()
        };
        start.after(&chunk.text()[..offset]).error(message)
    }

    /// An error that says that the next word cannot be `what`, which must be as the `rule` says.
    pub fn refuse(&self, what: &str, rule: &str) -> Error {
        let word = self.word();
        let is_number =
            scan::value(word.as_bytes()) != BAD || word.bytes().all(|byte| byte.is_ascii_digit());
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

impl Cursor {
    /// The next numbers; none if every scanned chunk is used up.
    fn unread(&mut self) -> &[u32] {
        while self.at == self.chunk.numbers.len() {
            let Some(next) = self.later.pop_front() else {
                break;
            };
            self.start = self.chunk.end(self.start);
            self.spare
                .lock()
                .expect("no holder panics")
                .push(std::mem::replace(&mut self.chunk, next));
            self.at = 0;
        }
        &self.chunk.numbers[self.at..]
    }
}
