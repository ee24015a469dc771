//! Streams of bytes, and a way to watch what passes through one.

use std::io::{self, Read};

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
