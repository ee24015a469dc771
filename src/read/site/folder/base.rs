//! Where a folder is served: as the user says, or as a list of pages or the canonical links show.

use super::files::Files;
use super::host::Host;
use super::page::{PageReader, ParsedFile};
use crate::message::Result;
use crate::named::Fact;
use crate::options::files::PageLists;
use crate::read::site::SiteSettings;
use crate::read::site::addresses::{self, NOWHERE, absolute, decoded, within};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use url::Url;

/// How many listed pages are enough to tell where a site is served.
const LISTED_SAMPLE: usize = 1000;
/// How many files are read ahead for their canonical links, besides the top one.
const FILE_SAMPLE: usize = 32;

/// The address of the top of the folder.
pub struct Base {
    pub url: Url,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    BaseUrlOption,
    ListedPages,
    CanonicalLinks,
}

impl Base {
    pub fn find(files: &Files, settings: &SiteSettings) -> Result<Option<Self>> {
        let (url, evidence) = if let Some(url) = &settings.options.base_url {
            (Some(url.clone()), Evidence::BaseUrlOption)
        } else if let Some(url) = by_listed_pages(files, &settings.options.pages) {
            (Some(url), Evidence::ListedPages)
        } else {
            (by_canonical_links(files)?, Evidence::CanonicalLinks)
        };
        Ok(url.map(|url| Self { url, evidence }))
    }

    pub fn fact(&self) -> Fact {
        let evidence = match self.evidence {
            Evidence::BaseUrlOption => "",
            Evidence::ListedPages => ", by the listed pages",
            Evidence::CanonicalLinks => ", by the pages' canonical links",
        };
        let address = self.url.as_str().replace(NOWHERE, "/");
        ("Served at", address + evidence)
    }
}

/// The address under which the most listed `pages` are files, if they are whole addresses.
fn by_listed_pages(files: &Files, pages: &PageLists) -> Option<Url> {
    let urls: Vec<Url> = pages
        .lists
        .iter()
        .flat_map(|(list, _)| list.names(|_| false))
        .filter_map(|(page, _)| absolute(page))
        .take(LISTED_SAMPLE)
        .collect();
    let is_served = |url: &Url, base: &Url| {
        within(url, base).is_some_and(|path| files.serve(&decoded(path)).is_some())
    };
    // The base is one of the folders that the first page is in. A tie goes to the highest.
    let deepest = urls.first()?.join("./").ok();
    std::iter::successors(deepest, folder_above)
        .max_by_key(|base| urls.iter().filter(|url| is_served(url, base)).count())
}

fn folder_above(folder: &Url) -> Option<Url> {
    let above = folder.join("../").ok()?;
    (above != *folder).then_some(above)
}

/// The address that most of a sample of pages give in their canonical links. Only a sample is read,
/// since links cannot be resolved until this is known.
fn by_canonical_links(files: &Files) -> Result<Option<Url>> {
    let host = Host::new(files, None);
    let top = host.find("./");
    let total = files.pages.len();
    let spread = (0..total as u32).step_by(total.div_ceil(FILE_SAMPLE));
    let mut sample = Vec::from_iter(top);
    sample.extend(spread.filter(|&page| Some(page) != top));

    let mut reader = PageReader::new(&host, false);
    let mut votes = BaseVotes::default();
    let mut pages = 0;
    for page in sample {
        if let ParsedFile::Page(content) = reader.read(page as usize)? {
            pages += 1;
            if let Some(base) = content.claimed_base {
                votes.add(base, page);
            }
        }
    }
    // An article that was copied from a folder of another site must not move this one there.
    let speaks_for_site = |vote: &BaseVote| {
        vote.base.path() == "/" || Some(vote.first_page) == top || vote.pages * 2 > pages
    };
    let commonest = votes.ranked().into_iter().find(speaks_for_site);
    Ok(commonest.map(|vote| vote.base))
}

/// An address at which some pages say that the site is served.
pub struct BaseVote {
    pub base: Url,
    pub pages: usize,
    pub first_page: u32,
}

/// By host and path, since the scheme does not matter.
#[derive(Default)]
pub struct BaseVotes(BTreeMap<String, BaseVote>);

impl BaseVotes {
    pub fn add(&mut self, base: Url, page: u32) {
        let key = [addresses::host(&base), base.path()].concat();
        let vote = self.0.entry(key).or_insert(BaseVote {
            base,
            pages: 0,
            first_page: page,
        });
        vote.pages += 1;
    }

    /// The commonest first.
    pub fn ranked(self) -> Vec<BaseVote> {
        let mut votes: Vec<BaseVote> = self.0.into_values().collect();
        votes.sort_by_key(|vote| Reverse(vote.pages));
        votes
    }
}
