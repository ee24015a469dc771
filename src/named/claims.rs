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
}

/// The first claim about each page, by its name.
#[derive(Debug, Clone, Default)]
pub struct Claims(pub BTreeMap<String, Claim>);

impl Claims {
    pub fn add(&mut self, page: &str, claim: Claim) {
        let is_own = matches!(&claim, Claim::Canonical(address) if address == page);
        if !is_own && !self.0.contains_key(page) {
            self.0.insert(page.into(), claim);
        }
    }
}
