//! Pages and links with names.

use super::words::{is_whole_address, origin_of, printable, shorten};
use super::{Amounts, Fact, Names, Unlisted};
use crate::graph::Links;
use crate::message::Warning;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::borrow::Cow;
use std::collections::BTreeSet;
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
    /// The address or the path at which a folder is served, if that is known. It ends in a slash.
    pub base: Option<String>,
    /// What the markup, a crawler or `robots.txt` holds against each page.
    pub marks: BTreeSet<(u32, Unlisted)>,
    /// Whether it was read as a search engine sees it.
    pub is_indexable: bool,
    /// Each broken link, if the input can show that a link is broken.
    pub broken: Option<Vec<BrokenLink>>,
    /// The host's redirects, in their order. They hold for addresses that nothing links to, too.
    pub moves: Vec<Route>,
    pub weights: Option<Amounts>,
    /// The title of their column, if they have one.
    pub weight_title: String,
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

#[derive(Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct BrokenLink {
    pub page: u32,
    pub address: Arc<str>,
}

/// The two ends of a host's rule. Both may have placeholders.
#[derive(Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    /// A decoded path within the folder, without a slash at either end.
    pub from: String,
    /// A link from the top of the folder.
    pub to: String,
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
            marks: BTreeSet::new(),
            is_indexable: false,
            broken: None,
            moves: Vec::new(),
            weights: None,
            weight_title: String::new(),
            judge_clicks: None,
            format: format.into(),
            facts: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn link_count(&self) -> usize {
        let pages = 0..self.links.page_count() as u32;
        pages.map(|page| self.links.targets(page).len()).sum()
    }

    /// The page's address on the web, if that is known.
    pub fn url(&self, page: u32) -> Option<Cow<'_, str>> {
        let name = self.names.raw(page);
        if is_whole_address(&name) {
            return Some(name);
        }
        let base = self.base.as_ref().filter(|base| is_whole_address(base))?;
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

    /// The `name` of a page or of a link's target for a person, who knows the site's own address.
    pub fn display(&self, name: &str) -> String {
        let home = self.names.raw(self.home);
        let path = name
            .strip_prefix(origin_of(&home))
            .filter(|path| path.starts_with('/'));
        printable(&shorten(path.unwrap_or(name), 300)).into_owned()
    }
}
