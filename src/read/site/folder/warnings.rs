//! Warns of links and files in a folder that may have been misread.

use super::base::{Base, BaseVotes, Evidence};
use super::host::{Host, Target};
use crate::named::words::{agree, count, quote};
use crate::options::BASE_URL;
use crate::read::site::addresses::within;
use crate::read::site::draft::{Draft, UrlStatus};

/// What was noticed while reading pages. It becomes warnings once redirects are followed.
#[derive(Default)]
pub struct PendingWarnings {
    pub votes: BaseVotes,
    /// The first page with a link in an unknown encoding.
    pub with_stray_bytes: Option<u32>,
    /// The links that would lead to pages if the site were served at another address, and those
    /// pages.
    lookalikes: Vec<(String, u32)>,
    /// The path of the first program that a link leads to.
    linked_program: Option<String>,
}

impl PendingWarnings {
    pub fn note(&mut self, target: &Target) {
        match target {
            Target::Lookalike(url, page) => self.lookalikes.push((url.clone(), *page)),
            Target::Program(path) if self.linked_program.is_none() => {
                self.linked_program = Some(path.clone());
            }
            _ => {}
        }
    }

    /// `ends` is from [`Draft::follow_redirects`].
    pub fn add_to(mut self, draft: &mut Draft, ends: &[u32], host: &Host<'_>, base: Option<&Base>) {
        let evidence = base.map(|base| base.evidence);
        self.note_broken_lookalikes(draft, host);
        let warnings = [
            self.lookalike_warning(draft, ends, evidence),
            self.server_code_warning(host),
            self.encoding_warning(draft),
            base.and_then(|base| canonical_warning(self.votes, base, draft)),
        ];
        for warning in warnings.into_iter().flatten() {
            draft.warn(warning);
        }
    }

    fn note_broken_lookalikes(&mut self, draft: &Draft, host: &Host<'_>) {
        for &(_, target) in &draft.links {
            if draft.status(target) == UrlStatus::Failed
                && let Some(page) = host.page_at_end(draft.name(target))
            {
                self.lookalikes
                    .push((format!("/{}", draft.name(target)), page));
            }
        }
    }

    fn lookalike_warning(
        &self,
        draft: &Draft,
        ends: &[u32],
        evidence: Option<Evidence>,
    ) -> Option<String> {
        let mut example = &self.lookalikes.first()?.0;
        // A few are to be expected, since other sites have an about.html too.
        if self.lookalikes.len() * 10 <= draft.links.len() {
            if evidence == Some(Evidence::BaseUrlOption) {
                return None;
            }
            example = self.lookalike_of_orphan(draft, ends)?;
        }
        Some(format!(
            "{} not counted, such as to {}; if that is this site, say with {BASE_URL} where it \
             is served",
            count(self.lookalikes.len(), "link"),
            quote(example)
        ))
    }

    /// A lookalike that would be the only link to its page.
    fn lookalike_of_orphan(&self, draft: &Draft, ends: &[u32]) -> Option<&String> {
        let mut is_linked = vec![false; ends.len()];
        for &(source, target) in &draft.links {
            let end = ends[target as usize];
            is_linked[end as usize] |= end != source;
        }
        let is_orphan =
            |page: u32| draft.status(page) == UrlStatus::Page && !is_linked[page as usize];
        let (url, _) = self.lookalikes.iter().find(|(_, page)| is_orphan(*page))?;
        Some(url)
    }

    fn server_code_warning(&self, host: &Host<'_>) -> Option<String> {
        let path = host
            .files
            .with_code
            .first()
            .or(self.linked_program.as_ref())?;
        Some(format!(
            "{} holds a server's code, which is not run, so pages and links may be missing; pass \
             a mirror or a crawl of the running site",
            quote(path)
        ))
    }

    fn encoding_warning(&self, draft: &Draft) -> Option<String> {
        Some(format!(
            "{} has a link that is not UTF-8, and was read as Windows-1252; declare the page's \
             encoding with <meta charset>",
            quote(draft.name(self.with_stray_bytes?))
        ))
    }
}

/// The warning for a `base` that is taken from canonical links which disagree.
fn canonical_warning(votes: BaseVotes, base: &Base, draft: &Draft) -> Option<String> {
    if base.evidence != Evidence::CanonicalLinks {
        return None;
    }
    let mut ranked = votes.ranked().into_iter();
    let other = ranked.find(|vote| within(&vote.base, &base.url) != Some(""))?;
    Some(format!(
        "the canonical links disagree: the site is taken to be at {}, but {}, such as {}, {} it at \
         {}; say with {BASE_URL} where it is served",
        quote(base.url.as_str()),
        count(other.pages, "page"),
        quote(draft.name(other.first_page)),
        agree(other.pages, "puts", "put"),
        quote(other.base.as_str())
    ))
}
