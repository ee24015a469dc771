//! Pages and links with names.

use super::{Fact, Names};
use crate::graph::Links;
use crate::message::Warning;
use std::borrow::Cow;

/// Pages and links, with whatever their source says about the site.
pub struct Site {
    pub links: Links,
    pub names: Names,
    pub home: u32,
    /// Pairs of a page and another that it shows in a frame. The first has the second's links.
    pub framed: Vec<(u32, u32)>,
    /// The depth allowed that a judge's file states.
    pub judge_clicks: Option<u32>,
    pub format: &'static str,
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
            judge_clicks: None,
            format,
            facts: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The page's address on the web, if that is known.
    pub fn url(&self, page: u32) -> Option<Cow<'_, str>> {
        let name = self.names.raw(page);
        (name.starts_with("https://") || name.starts_with("http://")).then_some(name)
    }
}
