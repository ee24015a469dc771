//! Why a run ends early.

use crate::ask;

pub enum Failure {
    Usage(String),
    Library(ask::Error),
}

impl From<ask::Error> for Failure {
    fn from(error: ask::Error) -> Self {
        Self::Library(error)
    }
}
