//! Makes a draft of the links, redirects and statuses that the rows give.

use super::lines::FirstLines;
use super::row_type::RowType;
use super::rows::Edges;
use super::targets::Resolver;
use crate::graph::NONE;
use crate::machine::prefetch::{AHEAD, prefetch};
use crate::message::{Error, Place, Result};
use crate::read::site::draft::{Draft, UrlStatus};
use crate::read::site::http::HttpStatus;
use crate::read::table::vocabulary::NESTED;
use std::collections::HashSet;

/// The edges of a table, as far as it is read.
pub struct Collector {
    draft: Draft,
    lines: FirstLines,
    /// For each response that is no success: the source of its row, the address that gave it, and
    /// the response.
    unsuccessful: Vec<(u32, u32, HttpStatus)>,
    /// The indexes in `draft.links` of the links that are not followed.
    unfollowed: Vec<usize>,
}

impl Collector {
    pub fn new(draft: Draft) -> Self {
        Self {
            draft,
            lines: FirstLines::default(),
            unsuccessful: Vec::new(),
            unfollowed: Vec::new(),
        }
    }

    pub fn add(&mut self, Edges { edges, names }: Edges) {
        let addresses = self.draft.add_all(&names, UrlStatus::Mentioned);
        for (at, (edge, &ends)) in edges.iter().zip(addresses.as_chunks().0).enumerate() {
            if let Some(&later_source) = addresses.get(2 * (at + AHEAD)) {
                prefetch(&self.draft.statuses, later_source as usize);
            }
            if edge.kind == RowType::Link && !edge.is_followed {
                self.unfollowed.push(self.draft.links.len());
            }
            add_edge(&mut self.draft, edge.kind, ends);
            for (address, status) in ends.into_iter().zip(edge.statuses) {
                self.lines.note(address, edge.line);
                if let Some(status) = status.filter(|&status| status != HttpStatus::Works) {
                    self.unsuccessful.push((ends[0], address, status));
                }
            }
        }
    }

    /// The `moved_assets` redirect, though only rows that were skipped say so.
    pub fn finish(mut self, moved_assets: &HashSet<String>) -> Result<(Draft, FirstLines)> {
        let mut draft = self.draft;
        if draft.statuses.is_empty() {
            return Err(Error::new(
                "there is a header but no links; check the export",
            ));
        }
        if let Some(nested) = draft.names.find(NESTED)
            && let Some(line) = self.lines.of(nested)
        {
            return Err(Place::line(line).error(
                "a list or an object stands for a page; write a row a link, with two names, or \
                 put @@ between the targets",
            ));
        }
        // One relative target may work on one page and fail on another.
        let mut resolver = Resolver::new(&mut draft, &mut self.lines);
        for (source, address, _) in &mut self.unsuccessful {
            *address = resolver.follow(*source, *address);
        }
        resolver.resolve_links();
        // An unfollowed link becomes a loop on its target. That keeps the target a page, and loops
        // are dropped later.
        for &place in &self.unfollowed {
            let (source, target) = &mut draft.links[place];
            *source = *target;
        }
        for (_, address, status) in self.unsuccessful {
            note_status(&mut draft, address, status);
        }
        for asset in moved_assets {
            if let Some(address) = draft.names.find(asset) {
                note_status(&mut draft, address, HttpStatus::Redirects);
            }
        }
        redirect_along_links(&mut draft);
        Ok((draft, self.lines))
    }
}

fn add_edge(draft: &mut Draft, kind: RowType, [source, target]: [u32; 2]) {
    if kind == RowType::Redirect {
        draft.set_status(source, UrlStatus::Redirect(target));
        return;
    }
    if draft.status(source) == UrlStatus::Mentioned {
        draft.set_status(source, UrlStatus::Page);
    }
    draft.links.push((source, target));
}

fn note_status(draft: &mut Draft, address: u32, response: HttpStatus) {
    let status = match response {
        HttpStatus::Works => return,
        HttpStatus::Redirects => UrlStatus::Redirect(NONE),
        HttpStatus::Fails => UrlStatus::Failed,
    };
    // A row that has shown where the address leads says more than its status.
    if matches!(
        draft.status(address),
        UrlStatus::Page | UrlStatus::Mentioned | UrlStatus::Failed
    ) {
        draft.set_status(address, status);
    }
}

/// Where only its status says that an address redirects, its one link shows where to. If it has
/// several, the crawler has followed the redirect and kept the old name for the page.
fn redirect_along_links(draft: &mut Draft) {
    if !draft.statuses.contains(&UrlStatus::Redirect(NONE)) {
        return;
    }
    let before = draft.statuses.clone();
    for &(source, target) in &draft.links {
        if before[source as usize] != UrlStatus::Redirect(NONE)
            || before[target as usize] == UrlStatus::Nothing
        {
            continue;
        }
        let status = &mut draft.statuses[source as usize];
        *status = match *status {
            UrlStatus::Redirect(earlier) if earlier == NONE || earlier == target => {
                UrlStatus::Redirect(target)
            }
            _ => UrlStatus::Page,
        };
    }
    let statuses = &draft.statuses;
    draft
        .links
        .retain(|&(source, _)| !matches!(statuses[source as usize], UrlStatus::Redirect(_)));
}
