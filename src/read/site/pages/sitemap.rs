//! A sitemap, which lists pages, or an index, which lists sitemaps.

use crate::message::{Error, Result};
use crate::named::words::trim;
use crate::read::source::Source;
use crate::read::window::Window;
use crate::read::xml::{self, Node};

#[derive(Default)]
pub struct Sitemap {
    pub is_index: bool,
    pub addresses: Vec<String>,
    /// The names of the open elements, the outermost first.
    open: Vec<String>,
    /// The address that is being read, which an entity splits into several texts.
    text: String,
}

impl Sitemap {
    pub fn read(source: Source) -> Result<Self> {
        let text = Window::whole(source)?;
        let mut sitemap = Self::default();
        xml::visit(text.trim_start().as_bytes(), |node| sitemap.take(node))?;
        Ok(sitemap)
    }

    fn take(&mut self, node: Node<'_>) -> Result<()> {
        match node {
            Node::Open(name) => self.enter(name)?,
            Node::Close => self.leave(),
            Node::Text(text) if self.is_in_address() => self.text.push_str(text),
            Node::Text(_) => {}
        }
        Ok(())
    }

    fn enter(&mut self, element: &str) -> Result<()> {
        if self.open.is_empty() {
            self.is_index = element == "sitemapindex";
            if !self.is_index && element != "urlset" {
                return Err(Error::new(
                    "this is no sitemap, which starts with <urlset>; pass one, or a name a line",
                ));
            }
        }
        self.open.push(element.into());
        Ok(())
    }

    fn leave(&mut self) {
        let address = trim(&self.text);
        if self.is_in_address() && !address.is_empty() {
            self.addresses.push(address.into());
            self.text.clear();
        }
        self.open.pop();
    }

    /// Images and videos have a `loc` too, one level further in.
    fn is_in_address(&self) -> bool {
        self.open == ["urlset", "url", "loc"] || self.open == ["sitemapindex", "sitemap", "loc"]
    }
}
