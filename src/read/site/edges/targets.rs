//! Cells that are not the names of pages as they stand: blanks, relative links and mail addresses.

use super::lines::FirstLines;
use crate::named::words::{is_address, is_whole_address};
use crate::read::site::addresses::{NOWHERE, absolute, is_web, scheme};
use crate::read::site::draft::{Draft, UrlStatus};
use crate::read::table::vocabulary::{is_null, is_one_of};
use url::{Position, Url};

/// Among plain names only these are schemes without a `//`, since "Help:Contents" is a page.
const SCHEMES: &str = "mailto tel sms fax callto skype javascript data blob about geo magnet";
/// How many names show whether a table is one of addresses.
const SAMPLE: usize = 1000;

/// Where a link leads.
enum Resolution {
    AsWritten,
    Nowhere,
    To(String),
}

/// Marks empty names and words such as `null` as no pages. In a table of addresses that holds for
/// sources too, such as the `-` of a log's referer.
fn drop_blanks(draft: &mut Draft) {
    let names = draft.names.strings();
    let sample = names.iter().take(SAMPLE);
    let addresses = sample.filter(|name| is_address(name)).count();
    let has_addresses = 2 * addresses > names.len().min(SAMPLE);
    for (name, status) in names.iter().zip(&mut draft.statuses) {
        let may_be_null = has_addresses || *status != UrlStatus::Page;
        if name.is_empty() || may_be_null && is_null(name) {
            *status = UrlStatus::Nothing;
        }
    }
}

/// By address: whether what it means may depend on the source.
fn relative_flags(draft: &Draft) -> Vec<bool> {
    let names = draft.names.strings().iter().zip(&draft.statuses);
    let mut sources = names
        .clone()
        .filter(|&(_, &status)| status != UrlStatus::Mentioned);
    let has_whole_sources = sources.any(|(name, _)| is_whole_address(name));
    // A path from the top takes nothing from its source but the host.
    let is_settled = if has_whole_sources {
        is_whole_address
    } else {
        is_address
    };
    names
        .map(|(name, &status)| status == UrlStatus::Mentioned && !is_settled(name))
        .collect()
}

/// Finds where a browser would go from the source of each link. A name that has links of its own
/// stays as it is, however it is called.
pub struct Resolver<'a> {
    draft: &'a mut Draft,
    lines: &'a mut FirstLines,
    /// By address.
    is_relative: Vec<bool>,
    /// Each target that was resolved, and to what.
    replaced: Vec<(u32, u32)>,
}

impl<'a> Resolver<'a> {
    pub fn new(draft: &'a mut Draft, lines: &'a mut FirstLines) -> Self {
        drop_blanks(draft);
        let is_relative = relative_flags(draft);
        Self {
            draft,
            lines,
            is_relative,
            replaced: Vec::new(),
        }
    }

    /// Makes each link and redirect lead to the address that it means.
    pub fn resolve_links(mut self) {
        if !self.is_relative.contains(&true) {
            return;
        }
        for at in 0..self.draft.links.len() {
            let (source, target) = self.draft.links[at];
            self.draft.links[at].1 = self.follow(source, target);
        }
        for source in 0..self.is_relative.len() as u32 {
            if let UrlStatus::Redirect(target) = self.draft.status(source) {
                let target = self.follow(source, target);
                self.draft.set_status(source, UrlStatus::Redirect(target));
            }
        }
        self.keep_names_as_written();
    }

    /// The address that a `target` means on the page `source`.
    #[inline]
    pub fn follow(&mut self, source: u32, target: u32) -> u32 {
        if !self.is_relative[target as usize] {
            return target;
        }
        let (name, status) = match self.resolution(self.draft.name(source), self.draft.name(target))
        {
            Resolution::AsWritten => return target,
            Resolution::Nowhere => (String::new(), UrlStatus::Nothing),
            Resolution::To(name) => (name, UrlStatus::Mentioned),
        };
        let address = self.draft.add(&name, status);
        if let Some(line) = self.lines.of(target) {
            self.lines.note(address, line);
        }
        self.replaced.push((target, address));
        address
    }

    fn resolution(&self, source: &str, target: &str) -> Resolution {
        if let Some(page) = absolute(source) {
            return match page.join(target) {
                Ok(url) if is_web(&url) => Resolution::To(url[..Position::AfterQuery].into()),
                _ => Resolution::Nowhere,
            };
        }
        if is_foreign(source, target) {
            return Resolution::Nowhere;
        }
        // Beside paths, a bare word may be a plain name.
        if source.starts_with('/')
            && !target.starts_with('/')
            && let Some(path) = join_paths(source, target)
            && (target.starts_with(['.', '?', '#']) || self.draft.names.find(&path).is_some())
        {
            return Resolution::To(path);
        }
        Resolution::AsWritten
    }

    /// Lets a plan name a page as the table spells it, unless some link still means it as written.
    fn keep_names_as_written(self) {
        let mut is_used = self.draft.target_flags();
        for (written, address) in self.replaced {
            if written != address && !is_used[written as usize] {
                is_used[written as usize] = true;
                self.draft.set_status(written, UrlStatus::Same(address));
            }
        }
    }
}

/// Whether the `target` has a scheme that leads to no page of the site that `source` is on.
fn is_foreign(source: &str, target: &str) -> bool {
    let Some(own) = scheme(target) else {
        return false;
    };
    let is_scheme =
        is_address(source) || target[own.len()..].starts_with("://") || is_one_of(own, SCHEMES);
    is_scheme && scheme(source) != Some(own)
}

fn join_paths(source: &str, target: &str) -> Option<String> {
    let page = Url::parse(NOWHERE).ok()?.join(source).ok()?;
    let url = page.join(target).ok()?;
    Some(url[Position::BeforePath..Position::AfterQuery].into())
}
