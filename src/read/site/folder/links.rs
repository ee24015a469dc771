//! Reads all the pages of a folder on several threads, and adds their links to a draft in order.

use super::host::{Host, Target};
use super::page::{Page, PageReader, ParsedFile};
use super::warnings::PendingWarnings;
use crate::machine::{control, pipeline};
use crate::message::{Error, Result};
use crate::read::site::draft::{Draft, UrlStatus};
use std::ops::Range;

/// How many files a thread takes at a time.
const BATCH: usize = 256;

/// The page that has each frame, and the address that it shows.
type Frames = Vec<(u32, u32)>;

/// Adds links and redirects to a `draft` whose first addresses are the pages of the `host`. Returns
/// the frames, and what may need a warning.
pub fn read(
    draft: &mut Draft,
    host: &Host<'_>,
    is_robot: bool,
) -> Result<(Frames, PendingWarnings)> {
    let total = host.files.pages.len();
    control::expect(total as u64);
    let batches = (0..total)
        .step_by(BATCH)
        .map(|start| start..total.min(start + BATCH));
    let mut collector = Collector {
        draft,
        next_page: 0,
        frames: Vec::new(),
        warnings: PendingWarnings::default(),
    };
    let mut result = Ok(());
    pipeline::run(
        batches,
        |pages| read_batch(PageReader::new(host, is_robot), pages),
        |contents| {
            // Batches that were under way still arrive after an error.
            if result.is_ok() {
                result = contents.map(|contents| collector.add_batch(contents));
            }
            result.is_ok()
        },
    );
    result?;
    Ok((collector.frames, collector.warnings))
}

fn read_batch(mut reader: PageReader<'_>, pages: Range<usize>) -> Result<Vec<ParsedFile>> {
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
    next_page: u32,
    frames: Frames,
    warnings: PendingWarnings,
}

impl Collector<'_> {
    fn add_batch(&mut self, contents: Vec<ParsedFile>) {
        for content in contents {
            match content {
                ParsedFile::Redirect(target) => self.add_redirect(self.next_page, target),
                ParsedFile::Page(content) => self.add_page(self.next_page, content),
            }
            self.next_page += 1;
        }
    }

    fn add_redirect(&mut self, page: u32, target: Target) {
        let status = self
            .address_of(target)
            .map_or(UrlStatus::Nothing, UrlStatus::Redirect);
        self.draft.set_status(page, status);
    }

    fn add_page(&mut self, page: u32, content: Page) {
        for target in content.links {
            if let Some(address) = self.address_of(target) {
                self.draft.links.push((page, address));
            }
        }
        for target in content.frames {
            if let Some(address) = self.address_of(target) {
                self.frames.push((page, address));
            }
        }
        if let Some(claim) = content.claim {
            let name = self.draft.name(page).to_owned();
            self.draft.claims.add(&name, claim);
        }
        if let Some(base) = content.claimed_base {
            self.warnings.votes.add(base, page);
        }
        if content.has_stray_bytes {
            self.warnings.with_stray_bytes.get_or_insert(page);
        }
    }

    fn address_of(&mut self, target: Target) -> Option<u32> {
        self.warnings.note(&target);
        address_of(self.draft, target)
    }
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
