//! A sitemap, which lists pages, or an index, which lists sitemaps.

use crate::message::{Error, Result};
use crate::named::words::trim;
use crate::read::allowance::TextCost;
use crate::read::source::Source;
use crate::read::window::Window;
use crate::read::xml;

pub struct Sitemap {
    pub is_index: bool,
    pub addresses: Vec<String>,
}

impl Sitemap {
    pub fn read(source: Source) -> Result<Self> {
        let mut elements = Vec::new();
        let outermost = xml::read(&Window::whole(source, &TextCost::XML)?, &mut elements)?;
        let top = elements.first().map_or("", |top| &top.tag);
        if top != "urlset" && top != "sitemapindex" {
            return Err(Error::new(
                "this is no sitemap, which starts with <urlset>; pass one, or a name a line",
            ));
        }
        // Images and videos have a `loc` too, one level further in.
        let children = |&at: &usize| &elements[at].children;
        let fields = outermost.iter().flat_map(children).flat_map(children);
        let places = fields.filter(|&&at| elements[at].tag == "loc");
        let addresses = places.map(|&at| trim(&elements[at].text));
        Ok(Self {
            is_index: top == "sitemapindex",
            addresses: addresses
                .filter(|text| !text.is_empty())
                .map(String::from)
                .collect(),
        })
    }
}
