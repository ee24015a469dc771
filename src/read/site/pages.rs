//! Further pages: a name a line, or a sitemap.

use crate::message::{Error, Result, setting};
use crate::named::words::trim;
use crate::read::plan::NameList;
use crate::read::source::Source;
use crate::read::window::Window;
use crate::read::xml::{self, Node};

/// The names or addresses of the pages, in order.
pub fn read(source: Source) -> Result<Vec<String>> {
    if source.head().trim_ascii_start().starts_with(b"<") {
        return read_sitemap(source);
    }
    let list = NameList::read(source)?;
    Ok(list.names.iter().map(String::from).collect())
}

fn read_sitemap(source: Source) -> Result<Vec<String>> {
    let text = Window::whole(source)?;
    let mut sitemap = Sitemap::default();
    xml::visit(text.trim_start().as_bytes(), |node| sitemap.take(node))?;
    let addresses = sitemap.addresses.iter().map(|address| trim(address));
    Ok(addresses
        .filter(|address| !address.is_empty())
        .map(String::from)
        .collect())
}

/// A sitemap as far as it is read.
#[derive(Default)]
struct Sitemap {
    /// The names of the open elements, the outermost first.
    open: Vec<String>,
    addresses: Vec<String>,
}

impl Sitemap {
    fn take(&mut self, node: Node<'_>) -> Result<()> {
        match node {
            Node::Open(name, _) => self.enter(name)?,
            Node::Close(_) => {
                self.open.pop();
            }
            // An entity splits an address into several texts.
            Node::Text(text) => {
                if self.is_in_address()
                    && let Some(address) = self.addresses.last_mut()
                {
                    address.push_str(text);
                }
            }
        }
        Ok(())
    }

    fn enter(&mut self, element: &str) -> Result<()> {
        if element == "sitemapindex" {
            return Err(Error::new(format!(
                "this is an index of sitemaps; pass each sitemap that it lists with {}",
                setting("pages")
            )));
        }
        if self.open.is_empty() && element != "urlset" {
            return Err(Error::new(
                "this is no sitemap, which starts with <urlset>; pass one, or a name a line",
            ));
        }
        self.open.push(element.into());
        if self.is_in_address() {
            self.addresses.push(String::new());
        }
        Ok(())
    }

    /// Images and videos have a `loc` too, one level further in.
    fn is_in_address(&self) -> bool {
        self.open == ["urlset", "url", "loc"]
    }
}
