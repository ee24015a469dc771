//! What an input holds, and how that is opened.

use crate::message::{Error, Result};
use crate::read::{Beside, Held, Source};
use encoding_rs::Encoding;
use std::io::Read;
use std::path::PathBuf;

pub enum Content {
    Path(PathBuf),
    Stream(Box<dyn Read + Send>),
    Held(Held),
}

impl Content {
    /// Its bytes or its columns, for a file that is called by this `name`.
    pub fn open(self, name: &str, encoding: Option<&'static Encoding>) -> Result<Beside> {
        match self {
            Self::Path(path) => Source::open(&path, encoding).map(Beside::File),
            Self::Stream(stream) => Source::new(stream, name, encoding).map(Beside::File),
            Self::Held(Held::Columns(columns)) => Ok(Beside::Columns(columns)),
            Self::Held(_) => Err(Error::new(
                "a list of names is read from a file, a stream or columns",
            )),
        }
    }
}
