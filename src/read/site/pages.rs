//! Further pages: a name a line, or a sitemap.

use crate::named::words::trim;
use crate::read::plan::NameList;
use crate::read::window::Window;
use crate::read::xml::{self, Node};
use crate::read::{Error, Result, Source};

pub fn read(source: Source) -> Result<Vec<String>> {
    if !source.head().trim_ascii_start().starts_with(b"<") {
        return Ok(NameList::read(source)?
            .names
            .iter()
            .map(String::from)
            .collect());
    }
    let (mut pages, mut path) = (Vec::<String>::new(), Vec::<String>::new());
    xml::visit(Window::whole(source)?.trim_start().as_bytes(), |node| {
        match node {
            Node::Open("sitemapindex", _) => {
                return Err(Error::new(
                    "this is an index of sitemaps; pass each sitemap that it lists with --pages",
                ));
            }
            Node::Open(name, _) if path.is_empty() && name != "urlset" => {
                return Err(Error::new(
                    "this is no sitemap, which starts with <urlset>; pass one, or a name a line",
                ));
            }
            Node::Open(name, _) => {
                path.push(name.into());
                pages.extend(is_address(&path).then(String::new));
            }
            Node::Close(_) => drop(path.pop()),
            Node::Text(text) => pages
                .last_mut()
                .filter(|_| is_address(&path))
                .into_iter()
                .for_each(|page| *page += text),
        }
        Ok(())
    })?;
    Ok(pages
        .iter()
        .map(|page| trim(page).to_owned())
        .filter(|page| !page.is_empty())
        .collect())
}

/// Images and videos have a `loc` too, one level further in.
fn is_address(path: &[String]) -> bool {
    path == ["urlset", "url", "loc"]
}
