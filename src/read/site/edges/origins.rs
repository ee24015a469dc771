//! Which site a table of links is of, where the user has not said.

use crate::named::Interner;
use crate::read::site::addresses::{absolute, host_without_www};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use url::{Position, Url};

/// The pages of each scheme and host.
#[derive(Default)]
pub struct Origins {
    names: Interner,
    /// By name.
    origins: Vec<Origin>,
    /// The top page of each host that has one among them.
    tops: BTreeMap<String, u32>,
}

struct Origin {
    has_top: bool,
    pages: usize,
    first_address: u32,
}

impl Origins {
    pub fn count(&mut self, url: &Url, address: u32) {
        let name = self.names.intern(&url[..Position::BeforePath]) as usize;
        if name == self.origins.len() {
            self.origins.push(Origin {
                has_top: false,
                pages: 0,
                first_address: address,
            });
        }
        let origin = &mut self.origins[name];
        origin.pages += 1;
        if &url[Position::BeforePath..] == "/" {
            origin.has_top = true;
            self.tops
                .entry(host_without_www(url).into())
                .or_insert(address);
        }
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// The top pages, of which any could be home.
    pub fn tops(&self) -> Vec<u32> {
        self.tops.values().copied().collect()
    }

    /// The one with the most pages, of those that have their top. A tie goes by input order.
    pub fn commonest(&self) -> Option<Url> {
        let rank = |origin: &Origin| (origin.has_top, origin.pages, Reverse(origin.first_address));
        let named = self.names.strings().iter().zip(&self.origins);
        let (name, _) = named.max_by_key(|(_, origin)| rank(origin))?;
        absolute(name)
    }
}
