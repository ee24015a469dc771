//! The line on which each address of a table first stands, for messages to name.

use crate::message::{Error, Place};

/// By address. Those that the table lacks come last, and have none.
#[derive(Default)]
pub struct FirstLines(Vec<u32>);

impl FirstLines {
    /// Notes the `line` if the `address` is new. Addresses are numbered as they are met.
    #[inline]
    pub fn note(&mut self, address: u32, line: u64) {
        if address as usize == self.0.len() {
            self.0.push(line.try_into().unwrap_or(u32::MAX));
        }
    }

    pub fn of(&self, address: u32) -> Option<u64> {
        self.0.get(address as usize).map(|&line| line.into())
    }

    pub fn error(&self, address: u32, text: String) -> Error {
        match self.of(address) {
            Some(line) => Place::line(line).error(text),
            None => Error::new(text),
        }
    }
}
