//! What markup or a crawler says of pages, for search engines.

use std::collections::BTreeMap;

/// What is said of a page.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Claim {
    NoIndex,
    /// This address is the canonical one.
    Canonical(String),
    /// Some other address is.
    Duplicate,
    /// By `robots.txt`.
    Disallowed,
}

/// The claims about each page, by its name.
#[derive(Debug, Clone, Default)]
pub struct Claims(pub BTreeMap<String, Vec<Claim>>);

impl Claims {
    pub fn add(&mut self, page: &str, claim: Claim) {
        let is_own = matches!(&claim, Claim::Canonical(address) if address == page);
        // A crawl repeats them in every row about the page.
        let is_known = self.0.get(page).is_some_and(|known| known.contains(&claim));
        if !is_own && !is_known {
            self.0.entry(page.into()).or_default().push(claim);
        }
    }
}
