//! Which of today's faults a baseline excuses.

use super::faults::PageFault;
use super::linking::Linking;
use crate::ask::request::Notes;
use crate::message::Warning;
use crate::named::Site;
use crate::named::words::{self, agree, count, guarded};
use crate::options::files::{Baseline, FormerFault};
use crate::options::{Fault, SAVE_BASELINE};
use crate::read::MovedPages;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A fault's kind, its page, and the target of a broken link as a file spells it.
type Key = (Fault, Option<u32>, String);

pub struct Excuses {
    site: Arc<Site>,
    keys: BTreeSet<Key>,
}

impl Excuses {
    /// Warns of those in the `baseline` that no fault of `today` needs.
    pub fn new(
        linking: &Linking,
        baseline: &Baseline,
        today: &[PageFault],
        notes: &mut Notes,
    ) -> Self {
        let site = &linking.site;
        let today: BTreeSet<Key> = today.iter().map(|fault| key_of(site, fault)).collect();
        let mut keys = BTreeSet::new();
        let mut mended = Vec::new();
        let pages = MovedPages::of(site);
        for (name, former) in baseline.faults.iter() {
            let (kind, target) = match former {
                FormerFault::Deep(Some(depth)) if *depth <= linking.options.clicks => continue,
                FormerFault::Deep(_) => (Fault::Deep, ""),
                FormerFault::Unreachable => (Fault::Unreachable, ""),
                FormerFault::Broken(target) => (Fault::Broken, target.as_str()),
            };
            let page = pages.find(name);
            let key = page.map(|page| key(site, kind, page, target));
            if linking.fails_on(kind) && key.as_ref().is_none_or(|key| !today.contains(key)) {
                mended.push(name);
            }
            keys.extend(key);
        }
        if !mended.is_empty() {
            let text = format!(
                "the baseline could be tightened: {} {} gone, of {}; write it again with \
                 {SAVE_BASELINE}",
                count(mended.len(), "fault"),
                agree(mended.len(), "is", "are"),
                words::list_first(5, BTreeSet::from_iter(&mended).into_iter()),
            );
            let warning = Warning::new(text).within(&baseline.file.file, None);
            notes.warnings.push(warning);
        }
        Self {
            site: site.clone(),
            keys,
        }
    }

    pub fn cover(&self, fault: &PageFault) -> bool {
        let Self { site, keys } = self;
        // An unreachable page is too deep as well, so a first link to it is no new fault.
        let was_worse = || keys.contains(&key(site, Fault::Unreachable, fault.page, ""));
        keys.contains(&key_of(site, fault)) || fault.kind == Fault::Deep && was_worse()
    }
}

fn key_of(site: &Site, fault: &PageFault) -> Key {
    let target = fault.target.as_deref().unwrap_or_default();
    key(site, fault.kind, fault.page, target)
}

fn key(site: &Site, kind: Fault, page: u32, target: &str) -> Key {
    // Each new entry moves the others along a listing, with any links in their summaries.
    let is_moving = kind == Fault::Broken && site.listing(page).is_some();
    let page = Some(page).filter(|_| !is_moving);
    (kind, page, guarded(target).replace(' ', "%20"))
}
