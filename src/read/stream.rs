//! Streams of bytes, and a way to watch what passes through one.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub type Stream = Box<dyn Read + Send>;

/// The same bytes as `stream`. Each block is shown to `watch`, which may fail the read.
pub fn watched<R: Read, F: FnMut(&[u8]) -> io::Result<()>>(stream: R, watch: F) -> Watched<R, F> {
    Watched { stream, watch }
}

pub struct Watched<R, F> {
    stream: R,
    watch: F,
}

impl<R: Read, F: FnMut(&[u8]) -> io::Result<()>> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        (self.watch)(&buffer[..count])?;
        Ok(count)
    }
}

/// A count that the watcher of a decoder's input shares with the reader of its output.
#[derive(Clone, Default)]
pub struct Tally(Arc<AtomicU64>);

impl Tally {
    pub fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}
