//! What an input holds, and how that is opened.

use crate::message::{Error, Result};
use crate::read::{self, Held, Log, Source};
use encoding_rs::Encoding;
use std::io::{Cursor, Read};
use std::path::PathBuf;

pub enum Content {
    Path(PathBuf),
    Stream(Box<dyn Read + Send>),
    Held(Held),
}

impl Content {
    /// Its bytes, for a file that is called by this `name`.
    pub fn open(
        self,
        name: &str,
        encoding: Option<&'static Encoding>,
        log: &Log,
    ) -> Result<Source> {
        match self {
            Self::Path(path) => Source::open(&path, encoding, log),
            Self::Stream(stream) => Source::new(stream, name, encoding, log),
            Self::Held(Held::Columns(columns)) => {
                let text = Cursor::new(read::as_csv(columns)?);
                Source::new(Box::new(text), "table.csv", None, log)
            }
            Self::Held(_) => Err(Error::new(
                "a list of names is read from a file, a stream or columns",
            )),
        }
    }
}
