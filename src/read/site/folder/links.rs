//! Reads all the pages of a folder on several threads, and adds their links to a draft in order.

use super::host::Host;
use super::page::{Page, PageReader, ParsedFile};
use super::target::Target;
use crate::machine::{control, pipeline};
use crate::message::{Error, Result};
use crate::read::site::SiteSettings;
use crate::read::site::draft::{Draft, UrlStatus};
use std::ops::Range;

/// How many files a thread takes at a time.
const BATCH: usize = 256;

/// What the pages hold, as far as they are read.
pub struct Gathered {
    /// Its first addresses are the pages of the host.
    pub draft: Draft,
    /// The page that has each frame, and the address that it shows.
    pub frames: Vec<(u32, u32)>,
    pub lookalikes: Vec<Lookalike>,
    /// The path of the first program that a link leads to.
    pub linked_program: Option<String>,
}

/// A link that would lead to a page if the site were served at another address.
pub struct Lookalike {
    /// The address that has the link, or redirects along it.
    pub source: u32,
    pub link: String,
    pub page: u32,
}

impl Gathered {
    pub fn read(draft: Draft, host: &Host<'_>, settings: &SiteSettings) -> Result<Self> {
        let total = host.files.pages.len() as u32;
        control::expect(total.into());
        let batches = (0..total)
            .step_by(BATCH)
            .map(|start| start..total.min(start + BATCH as u32));
        let mut gathered = Self {
            draft,
            frames: Vec::new(),
            lookalikes: Vec::new(),
            linked_program: None,
        };
        let mut result = Ok(());
        pipeline::run(
            batches,
            |pages| {
                (
                    pages.start,
                    read_batch(PageReader::new(host, settings), pages),
                )
            },
            |(first, contents)| {
                // Batches that were under way still arrive after an error.
                if result.is_ok() {
                    result = contents.map(|contents| gathered.add_batch(first, contents));
                }
                result.is_ok()
            },
        );
        result.map(|()| gathered)
    }

    fn add_batch(&mut self, first: u32, contents: Vec<ParsedFile>) {
        for (page, content) in (first..).zip(contents) {
            match content {
                ParsedFile::Redirect(target) => {
                    let next = self.address_from(page, target);
                    let status = next.map_or(UrlStatus::Nothing, UrlStatus::Redirect);
                    self.draft.set_status(page, status);
                }
                ParsedFile::Page(content) => self.add_page(page, content),
            }
        }
    }

    fn add_page(&mut self, page: u32, content: Page) {
        self.add_links(page, content.links);
        for target in content.frames {
            if let Some(address) = self.address_from(page, target) {
                self.frames.push((page, address));
            }
        }
        for claim in content.claims {
            let name = self.draft.name(page).to_owned();
            self.draft.claims.add(&name, claim);
        }
    }

    pub fn add_links(&mut self, page: u32, links: Vec<Target>) {
        for target in links {
            if let Some(address) = self.address_from(page, target) {
                self.draft.links.push((page, address));
            }
        }
    }

    /// As [`address_of`], for a `target` that this `source` leads to.
    pub fn address_from(&mut self, source: u32, target: Target) -> Option<u32> {
        match target {
            Target::Lookalike(link, page) => self.lookalikes.push(Lookalike { source, link, page }),
            Target::Program(path) => _ = self.linked_program.get_or_insert(path),
            _ => return address_of(&mut self.draft, target),
        }
        None
    }
}

fn read_batch(mut reader: PageReader<'_>, pages: Range<u32>) -> Result<Vec<ParsedFile>> {
    let mut contents = Vec::with_capacity(pages.len());
    for page in pages {
        Error::if_cancelled()?;
        contents.push(reader.read(page)?);
        control::advance(1);
    }
    Ok(contents)
}

/// The address of a page or of a missing path, and `None` for anything else. A missing path counts
/// as failed until a rule redirects it.
pub fn address_of(draft: &mut Draft, target: Target) -> Option<u32> {
    match target {
        Target::Page(page) => Some(page),
        Target::Missing(path) if path.is_empty() => Some(draft.add("/", UrlStatus::Failed)),
        Target::Missing(path) => Some(draft.add(&path, UrlStatus::Failed)),
        Target::Lookalike(..) | Target::Program(_) | Target::Other => None,
    }
}
