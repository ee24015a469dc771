//! The files of the sitemaps that an index lists. Nothing is fetched.

use crate::message::{Error, Result};
use crate::named::words::{self, agree, count};
use crate::options::PAGES;
use crate::read::site::addresses::decoded;
use std::collections::{HashSet, VecDeque};
use std::path::{Component, Path, PathBuf};

/// The sitemaps that are still to be read.
#[derive(Default)]
pub struct SitemapQueue {
    waiting: VecDeque<PathBuf>,
    /// The files already matched. None serves two addresses, or `/fr/sitemap.xml` would match the
    /// index `sitemap.xml` itself.
    taken: HashSet<PathBuf>,
    /// An address that is listed again is read once, so indexes that list each other come to an
    /// end.
    addresses: HashSet<String>,
}

impl SitemapQueue {
    pub fn take(&mut self) -> Option<PathBuf> {
        self.waiting.pop_front()
    }

    /// Adds the files for the `addresses` in an `index`, which has a path unless it is a stream.
    pub(super) fn add(&mut self, index: Option<&Path>, addresses: &[String]) -> Result<()> {
        let folder = index.and_then(Path::parent);
        self.taken.extend(index.map(PathBuf::from));
        let mut missing = Vec::new();
        for address in addresses {
            if !self.addresses.insert(address.clone()) {
                continue;
            }
            match folder.and_then(|folder| self.find(folder, address)) {
                Some(file) => {
                    self.taken.insert(file.clone());
                    self.waiting.push_back(file);
                }
                None => missing.push(address),
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        Err(Error::new(format!(
            "this is an index, and {} that it lists {} not beside it: {}; save each in the \
             index's folder, or pass each with {PAGES}",
            count(missing.len(), "sitemap"),
            agree(missing.len(), "is", "are"),
            words::list(missing.iter())
        )))
    }

    /// The file under the `folder` whose path is the longest end of the `address`, packed or not.
    fn find(&self, folder: &Path, address: &str) -> Option<PathBuf> {
        let address = decoded(address);
        let address = address.strip_suffix(".gz").unwrap_or(&address);
        let after_slashes = address.match_indices('/').map(|(at, _)| at + 1);
        for start in std::iter::once(0).chain(after_slashes) {
            let end = &address[start..];
            if !stays_inside(Path::new(end)) {
                continue;
            }
            for file in [folder.join(end), folder.join(format!("{end}.gz"))] {
                if file.is_file() && !self.taken.contains(&file) {
                    return Some(file);
                }
            }
        }
        None
    }
}

/// An index may come from anywhere, and must not name files outside its folder.
fn stays_inside(path: &Path) -> bool {
    path.components()
        .all(|part| matches!(part, Component::Normal(_)))
}
