//! The host of each address, and the first spelling of each that is whole.

use crate::named::{Interner, Pending};
use crate::read::site::addresses::{host, key};
use url::Url;

/// The number of the host of a name that is no whole address.
pub const NO_HOST: usize = 0;

pub struct Spellings {
    /// What the spellings of one address have in common.
    keys: Interner,
    /// By key: its first address.
    firsts: Vec<u32>,
    host_names: Interner,
    /// By address.
    hosts: Vec<u32>,
}

impl Spellings {
    pub fn new() -> Self {
        let mut host_names = Interner::default();
        host_names.intern("");
        Self {
            keys: Interner::default(),
            firsts: Vec::new(),
            host_names,
            hosts: Vec::new(),
        }
    }

    /// Adds the next addresses, each with its URL if it is whole. Returns those that are only new
    /// spellings, each with the first one.
    pub fn add(&mut self, urls: &[Option<Url>]) -> Vec<(u32, u32)> {
        let keys: Pending = urls.iter().flatten().map(key).collect();
        let mut keys = self.keys.intern_all(&keys).into_iter();
        let mut respelled = Vec::new();
        for url in urls {
            let address = self.hosts.len() as u32;
            let Some((url, key)) = url.as_ref().and_then(|url| Some((url, keys.next()?))) else {
                self.hosts.push(NO_HOST as u32);
                continue;
            };
            self.hosts.push(self.host_names.intern(host(url)));
            match self.firsts.get(key as usize) {
                Some(&first) => respelled.push((address, first)),
                None => self.firsts.push(address),
            }
        }
        respelled
    }

    /// The number of addresses, whole or not.
    pub fn len(&self) -> u32 {
        self.hosts.len() as u32
    }

    pub fn has_whole_addresses(&self) -> bool {
        !self.firsts.is_empty()
    }

    /// The first address that is a spelling of the `url`.
    pub fn first(&self, url: &Url) -> Option<u32> {
        let key = self.keys.find(&key(url))?;
        Some(self.firsts[key as usize])
    }

    /// The number of the host that the `address` is on.
    pub fn host_of(&self, address: u32) -> usize {
        self.hosts[address as usize] as usize
    }

    /// The number of the host of the `url`, if any address is on that.
    pub fn find_host(&self, url: &Url) -> Option<usize> {
        self.host_names.find(host(url)).map(|host| host as usize)
    }

    pub fn host_count(&self) -> usize {
        self.host_names.strings().len()
    }
}
