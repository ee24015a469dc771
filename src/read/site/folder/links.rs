//! Reads all the pages of a folder on several threads, and adds their links to a draft in order.

use super::host::{Host, Target};
use super::page::{Content, PageReader};
use crate::machine::{control, pipeline};
use crate::message::{Error, Result, setting};
use crate::named::words::{count, quote};
use crate::read::site::draft::{Draft, Fate};
use std::ops::Range;

/// How many files a thread takes at a time.
const BATCH: usize = 256;

/// Adds links and redirects to a `draft` whose first addresses are the pages of the `host`.
pub fn read(draft: &mut Draft, host: &Host<'_>) -> Result<()> {
    let total = host.files.pages.len();
    control::expect(total as u64);
    let batches = (0..total)
        .step_by(BATCH)
        .map(|start| start..total.min(start + BATCH));
    let mut collector = Collector {
        draft,
        host,
        next_page: 0,
        lookalikes: Vec::new(),
    };
    let mut result = Ok(());
    pipeline::run(
        batches,
        |pages| read_batch(host, pages),
        |contents| {
            // Batches that were under way still arrive after an error.
            if result.is_ok() {
                result = contents.map(|contents| collector.add_batch(contents));
            }
            result.is_ok()
        },
    );
    result?;
    collector.warn_of_lookalikes();
    Ok(())
}

fn read_batch(host: &Host<'_>, pages: Range<usize>) -> Result<Vec<Content>> {
    let mut reader = PageReader::new(host);
    let mut contents = Vec::with_capacity(pages.len());
    for page in pages {
        Error::if_cancelled()?;
        contents.push(reader.read(page)?);
        control::advance(1);
    }
    Ok(contents)
}

struct Collector<'a> {
    draft: &'a mut Draft,
    host: &'a Host<'a>,
    next_page: u32,
    /// The links that would lead to pages if the site were served at another address.
    lookalikes: Vec<String>,
}

impl Collector<'_> {
    fn add_batch(&mut self, contents: Vec<Content>) {
        for content in contents {
            match content {
                Content::Redirect(target) => self.add_redirect(self.next_page, target),
                Content::Links(targets) => self.add_links(self.next_page, targets),
            }
            self.next_page += 1;
        }
    }

    fn add_redirect(&mut self, page: u32, target: Target) {
        let fate = self
            .address_of(target)
            .map_or(Fate::Nothing, Fate::Redirect);
        self.draft.set_fate(page, fate);
    }

    fn add_links(&mut self, page: u32, targets: Vec<Target>) {
        for target in targets {
            if let Some(address) = self.address_of(target) {
                self.draft.links.push((page, address));
            }
        }
    }

    /// `None` for what is neither a page nor a broken link. Lookalikes are noted on the way.
    fn address_of(&mut self, target: Target) -> Option<u32> {
        match target {
            Target::Page(page) => Some(page),
            Target::Missing(path) => {
                if self.host.ends_as_page(&path) {
                    self.lookalikes.push(format!("/{path}"));
                }
                Some(self.draft.add(&path, Fate::Failed))
            }
            Target::Lookalike(url) => {
                self.lookalikes.push(url);
                None
            }
            Target::Other => None,
        }
    }

    fn warn_of_lookalikes(self) {
        // A few are to be expected, since other sites have an about.html too.
        if self.lookalikes.len() * 10 <= self.draft.links.len() {
            return;
        }
        let links = count(self.lookalikes.len(), "link");
        let first = quote(&self.lookalikes[0]);
        self.draft.warn(format!(
            "{links} not counted, such as to {first}; if that is this site, say with {} where it \
             is served",
            setting("base_url")
        ));
    }
}
