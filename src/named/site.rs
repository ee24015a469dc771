//! Pages and links with names.

use super::words::{printable, shorten};
use super::{Amounts, Fact, Names, Unlisted};
use crate::graph::Links;
use crate::message::Warning;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a file's name may hold and an address may not.
const UNSAFE: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'%')
    .add(b'<')
    .add(b'>')
    .add(b'?');

/// Pages and links, with whatever their source says about the site.
#[derive(Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Site {
    pub links: Links,
    pub names: Names,
    pub home: u32,
    /// Pairs of a page and another that it shows in a frame. The first has the second's links.
    pub framed: Vec<(u32, u32)>,
    /// The address at which a folder is served, if that is known. It ends in a slash.
    pub base: Option<String>,
    /// The pages that their markup or a crawler rules out.
    pub marked: BTreeMap<u32, Unlisted>,
    /// Whether it was read as a search engine sees it.
    pub is_indexable: bool,
    /// Each broken link, as its page and its address.
    pub broken: Vec<(u32, Arc<str>)>,
    pub weights: Option<Amounts>,
    /// The depth allowed that a judge's file states.
    pub judge_clicks: Option<u32>,
    pub format: Cow<'static, str>,
    #[cfg_attr(
        feature = "transfer",
        serde(deserialize_with = "super::fact::deserialize")
    )]
    pub facts: Vec<Fact>,
    pub warnings: Vec<Warning>,
}

impl Site {
    /// A site whose home is its first page.
    pub fn new(links: Links, names: Names, format: &'static str) -> Self {
        Self {
            links,
            names,
            home: 0,
            framed: Vec::new(),
            base: None,
            marked: BTreeMap::new(),
            is_indexable: false,
            broken: Vec::new(),
            weights: None,
            judge_clicks: None,
            format: format.into(),
            facts: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The page's address on the web, if that is known.
    pub fn url(&self, page: u32) -> Option<Cow<'_, str>> {
        let name = self.names.raw(page);
        if name.starts_with("https://") || name.starts_with("http://") {
            return Some(name);
        }
        let base = self.base.as_ref()?;
        let path = name.trim_start_matches('/');
        // A name that starts with a slash is encoded already. Any other is a file's name.
        if path.len() < name.len() {
            return Some(format!("{base}{path}").into());
        }
        let folder = path.strip_suffix("index.html");
        let path = folder
            .filter(|rest| rest.is_empty() || rest.ends_with('/'))
            .unwrap_or(path);
        Some(format!("{base}{}", utf8_percent_encode(path, UNSAFE)).into())
    }

    /// The page for a person: its address if that is known, and otherwise its name.
    pub fn display(&self, page: u32) -> String {
        match self.url(page) {
            Some(url) => printable(&shorten(&url, 300)).into_owned(),
            None => self.names.display(page),
        }
    }

    /// Why a search engine would leave the page out. Home is never left out.
    pub fn unlisted(&self, page: u32) -> Option<Unlisted> {
        let by_name = Unlisted::by_name(&self.names.raw(page));
        by_name
            .or(self.marked.get(&page).copied())
            .filter(|_| page != self.home)
    }
}
