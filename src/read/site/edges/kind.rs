//! The types that crawlers give the rows of their exports.

/// What a row stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Link,
    Redirect,
    /// An image, a script, a canonical address: nothing that a visitor clicks.
    Other,
}

const LINKS: &[&str] = &["hyperlink", "ahref", "href"];
const OTHERS: &[&str] = &[
    "image",
    "img",
    "css",
    "js",
    "javascript",
    "iframe",
    "misc",
    "canonical",
    "html canonical",
    "http canonical",
    "hreflang",
    "html hreflang",
    "rel next",
    "rel prev",
];
/// Redirects have many names, such as "HTTP Redirect" and "Meta Refresh", so a part is enough.
const REDIRECT_PARTS: &[&str] = &["redirect", "refresh", "hsts"];

impl Kind {
    /// `None` for a type that is not known.
    pub fn of(cell: &str) -> Option<Self> {
        let is_among = |names: &[&str]| names.iter().any(|name| cell.eq_ignore_ascii_case(name));
        if is_among(LINKS) {
            return Some(Self::Link);
        }
        if is_among(OTHERS) {
            return Some(Self::Other);
        }
        let cell = cell.to_lowercase();
        let is_redirect = REDIRECT_PARTS.iter().any(|part| cell.contains(part));
        is_redirect.then_some(Self::Redirect)
    }
}
