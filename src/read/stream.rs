//! Streams of bytes, and a way to count what passes through one.

use std::io::{self, Read};

pub type Stream = Box<dyn Read + Send>;

/// A `stream` that passes the length of each read to `on_read`.
pub struct Counted<F> {
    pub stream: Stream,
    pub on_read: F,
}

impl<F: FnMut(usize)> Read for Counted<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        (self.on_read)(count);
        Ok(count)
    }
}
