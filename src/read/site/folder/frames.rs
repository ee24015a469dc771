//! Gives each page the links of those that it shows in frames, however deep.
//!
//! What only frames lead to is part of other pages, and no page itself.

use crate::graph::{Lists, NONE, flags};
use crate::message::{Error, Result};
use crate::named::words::{count, grouped, quote};
use crate::options::HOME;
use crate::read::site::draft::{Draft, UrlStatus};
use std::collections::HashSet;

/// The most links that pages may get from frames. Each takes 16 bytes while a site is built.
const MOST_COPIES: usize = 50_000_000;

/// Pairs of a page and an address.
type Pairs = Vec<(u32, u32)>;

/// Joins the `frames` to their pages, and returns the pairs of a page and another that it shows.
/// `ends` is from [`Draft::follow_redirects`].
pub fn join(draft: &mut Draft, ends: &[u32], frames: &[(u32, u32)], start: u32) -> Result<Pairs> {
    if frames.is_empty() {
        return Ok(Vec::new());
    }
    let home = ends[start as usize];
    let inner = to_pages(draft, ends, frames);
    let links = to_pages(draft, ends, &draft.links);
    let is_framed = flags(ends.len(), inner.items());
    let mut is_page = flags(ends.len(), links.items());
    for &address in draft.listed.iter().chain([&start]) {
        is_page[ends[address as usize] as usize] = true;
    }

    let mut walk = FrameWalk {
        inner: &inner,
        links: &links,
        home,
        shown_by: vec![NONE; inner.len()],
        shown: Vec::new(),
        copies: 0,
    };
    let others = draft.pages().into_iter().filter(|&page| page != home);
    let (pages, parts): (Vec<u32>, Vec<u32>) =
        others.partition(|&page| is_page[page as usize] || !is_framed[page as usize]);
    for page in [home].into_iter().chain(pages) {
        walk.enter(page, draft)?;
    }
    for part in parts {
        if walk.is_shown(part) {
            draft.set_status(part, UrlStatus::Nothing);
        } else {
            // Frames that only show each other would all vanish unless one stood for them.
            walk.enter(part, draft)?;
        }
    }
    let broken = walk.broken_links(draft, ends, frames);
    let framed = walk.copy_links(draft);
    draft.links.extend(broken);
    note(draft, &is_framed, &framed, home);
    Ok(framed)
}

/// For each page, the other pages at which its `pairs` end.
fn to_pages(draft: &Draft, ends: &[u32], pairs: &[(u32, u32)]) -> Lists {
    let is_page = |address| draft.status(address) == UrlStatus::Page;
    let followed = pairs
        .iter()
        .map(|&(page, address)| (page, ends[address as usize]));
    let between_pages =
        followed.filter(|&(page, end)| page != end && is_page(page) && is_page(end));
    Lists::grouped(ends.len(), between_pages)
}

fn note(draft: &mut Draft, is_framed: &[bool], pairs: &[(u32, u32)], home: u32) {
    let framed = is_framed.iter().filter(|&&is_framed| is_framed).count();
    if framed == 0 {
        return;
    }
    let mut text = format!("{} shown in others, at no click", count(framed, "file"));
    let inner = pairs.iter().map(|&(_, inner)| inner);
    let pages: HashSet<u32> = inner.filter(|&page| page != home).collect();
    if !pages.is_empty() {
        text += &format!(
            "; {} among them, ignored as reached with those",
            count(pages.len(), "page")
        );
    }
    draft.facts.push(("Frames", text));
}

/// Finds all that each page shows.
struct FrameWalk<'a> {
    /// By page, what its own frames show.
    inner: &'a Lists,
    links: &'a Lists,
    home: u32,
    /// By address, the last page that was found to show it.
    shown_by: Vec<u32>,
    shown: Pairs,
    copies: usize,
}

impl FrameWalk<'_> {
    fn is_shown(&self, address: u32) -> bool {
        self.shown_by[address as usize] != NONE
    }

    /// Records every frame that the `page` shows. Home must be entered first: a link from home is
    /// the shortest way to its target, so no other page needs the links of a frame that home shows.
    /// A sidebar on every page is thus copied once.
    fn enter(&mut self, page: u32, draft: &Draft) -> Result<()> {
        Error::if_cancelled()?;
        let mut waiting = self.inner[page as usize].to_vec();
        while let Some(frame) = waiting.pop() {
            let shown_by = &mut self.shown_by[frame as usize];
            if frame == page || *shown_by == page || *shown_by == self.home {
                continue;
            }
            *shown_by = page;
            self.shown.push((page, frame));
            self.copies += 1 + self.links[frame as usize].len();
            if self.copies > MOST_COPIES {
                return Err(too_many_copies(draft.name(frame)));
            }
            waiting.extend_from_slice(&self.inner[frame as usize]);
        }
        Ok(())
    }

    /// The `frames` without a file, and the broken links in what is no page itself, each with a
    /// page that shows it.
    fn broken_links(&self, draft: &Draft, ends: &[u32], frames: &[(u32, u32)]) -> Pairs {
        let is_part = |file: u32| draft.status(file) == UrlStatus::Nothing && self.is_shown(file);
        let in_parts = draft.links.iter().filter(|&&(file, _)| is_part(file));
        let mut broken = Vec::new();
        for &(file, address) in in_parts.chain(frames) {
            if draft.status(ends[address as usize]) == UrlStatus::Failed {
                let page = if is_part(file) {
                    self.shown_by[file as usize]
                } else {
                    file
                };
                broken.push((page, address));
            }
        }
        broken
    }

    /// Gives each page the links of its frames. Returns the pairs of a page and a frame that is a
    /// page too.
    fn copy_links(mut self, draft: &mut Draft) -> Pairs {
        draft.links.reserve_exact(self.copies);
        for &(page, frame) in &self.shown {
            let targets = self.links[frame as usize].iter();
            draft.links.extend(targets.map(|&target| (page, target)));
        }
        self.shown
            .retain(|&(_, frame)| draft.status(frame) == UrlStatus::Page);
        self.shown
    }
}

fn too_many_copies(frame: &str) -> Error {
    Error::new(format!(
        "frames such as {} give the pages more than {} links; pass {HOME} with a page that \
         shows it",
        quote(frame),
        grouped(MOST_COPIES)
    ))
}
