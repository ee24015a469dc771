//! Which site a table of links is of, where the user has not said.

use crate::read::site::addresses::absolute;
use std::cmp::Reverse;
use std::collections::HashMap;
use url::{Position, Url};

/// How many pages each scheme and host has.
#[derive(Default)]
pub struct Origins(HashMap<String, Origin>);

struct Origin {
    pages: usize,
    first_address: u32,
}

impl Origins {
    pub fn count(&mut self, url: &Url, address: u32) {
        let origin = url[..Position::BeforePath].to_owned();
        let unseen = Origin {
            pages: 0,
            first_address: address,
        };
        self.0.entry(origin).or_insert(unseen).pages += 1;
    }

    pub fn are_several(&self) -> bool {
        self.0.len() > 1
    }

    /// A tie goes by input order, never by the map's.
    pub fn commonest(&self) -> Option<Url> {
        let rank = |origin: &Origin| (origin.pages, Reverse(origin.first_address));
        let (origin, _) = self.0.iter().max_by_key(|(_, origin)| rank(origin))?;
        absolute(origin)
    }
}
