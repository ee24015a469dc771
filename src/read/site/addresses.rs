//! Web addresses: which spellings mean the same page, and which lie within a site.

use crate::named::words::is_whole_address;
use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;
use url::{Position, Url};

/// The address of a folder whose own is not known. No real link leads there.
pub const NOWHERE: &str = "http://folder.invalid/";

/// What to do for a site that is not at hand as files.
pub const HOW_TO_CRAWL: &str = "mirror the running site with `wget -mkE ADDRESS` and name the \
    folder, or crawl it with advertools; docs/reach.md has both under \"A site on a server\"";

/// Reads where a site is served: a whole address, one without its scheme, or a path alone.
pub fn base_url(text: &str) -> Result<Url, String> {
    let whole = if text.starts_with('/') {
        format!("{NOWHERE}{}", text.trim_start_matches('/'))
    } else if text.contains("://") {
        text.into()
    } else {
        format!("https://{text}")
    };
    let mut url = absolute(&whole).ok_or("write an address such as https://example.org/docs/")?;
    // What is copied from a browser is the address of a page, not of its folder.
    let folder = url
        .path()
        .trim_end_matches("index.html")
        .trim_end_matches('/');
    url.set_path(&format!("{folder}/"));
    url.set_query(None);
    Ok(url)
}

/// The text as an address, if it starts with `http://` or `https://`.
pub fn absolute(text: &str) -> Option<Url> {
    // This spares parsing the many names that are no addresses.
    if !is_whole_address(text) {
        return None;
    }
    Url::parse(text).ok().filter(is_web)
}

/// A whole address, or a path from the top as one under [`NOWHERE`].
pub fn absolute_or_rooted(link: &str) -> Option<Url> {
    match link.strip_prefix('/') {
        Some(rest) if rest.starts_with('/') => absolute(&format!("https:{link}")),
        Some(path) => absolute(&format!("{NOWHERE}{path}")),
        None => absolute(link),
    }
}

pub fn has_real_host(url: &Url) -> bool {
    !url.as_str().starts_with(NOWHERE)
}

/// The address as people know it: one under [`NOWHERE`] is a path.
pub fn shown(url: &Url) -> &str {
    if has_real_host(url) {
        url.as_str()
    } else {
        &url[Position::BeforePath..]
    }
}

/// The scheme that a browser would see at the start of a `link`.
pub fn scheme(link: &str) -> Option<&str> {
    let (scheme, _) = link.split_once(':')?;
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "+-.".contains(letter);
    let starts_with_letter = scheme.starts_with(|letter: char| letter.is_ascii_alphabetic());
    (starts_with_letter && scheme.chars().all(is_allowed)).then_some(scheme)
}

/// A `#` in a name that is no address is part of the name.
pub fn without_fragment(name: &str) -> &str {
    let Some(at) = memchr::memchr(b'#', name.as_bytes()) else {
        return name;
    };
    let page = &name[..at];
    let is_like_address = page.starts_with('/') || page.contains("://") || page.contains(".htm");
    if is_like_address { page } else { name }
}

/// The addresses that differ from this `name` only by a last slash, `www` or the scheme, the
/// nearest first. Most servers take them for one page, but none has to.
pub fn near_spellings(name: &str) -> Vec<String> {
    let mut spellings = vec![name.to_owned(), with_other_slash(name)];
    if is_whole_address(name) {
        for swapped in [["://www.", "://"], ["https:", "http:"]] {
            for at in 0..spellings.len() {
                spellings.push(swap(&spellings[at], swapped));
            }
        }
    }
    spellings.retain(|spelling| spelling != name && !spelling.is_empty());
    spellings
}

/// The `name` with a last slash if it has none, and else without.
pub fn with_other_slash(name: &str) -> String {
    let (page, query) = name.split_at(name.find('?').unwrap_or(name.len()));
    match page.strip_suffix('/') {
        Some(page) => [page, query].concat(),
        None => [page, "/", query].concat(),
    }
}

/// The whole `address` with one of two ways to start in place of the other.
fn swap(address: &str, [long, short]: [&str; 2]) -> String {
    // An address may have another in its query.
    match address.find(long) {
        Some(at) if at <= "https".len() => address.replacen(long, short, 1),
        _ => address.replacen(short, long, 1),
    }
}

pub fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// The host and any unusual port.
pub fn host(url: &Url) -> &str {
    &url[Position::BeforeHost..Position::AfterPort]
}

pub fn host_without_www(url: &Url) -> &str {
    host(url).strip_prefix("www.").unwrap_or(host(url))
}

/// The address's path below that of `base`, still encoded, if it is there. The scheme and a `www`
/// do not matter.
pub fn within<'a>(url: &'a Url, base: &Url) -> Option<&'a str> {
    if !is_web(url) || host_without_www(url) != host_without_www(base) {
        return None;
    }
    // The top may be written without its last slash.
    if base.path().strip_suffix('/') == Some(url.path()) {
        return Some("");
    }
    url.path().strip_prefix(base.path())
}

/// The text without percent-encoding, and with its accents composed.
pub fn decoded(text: &str) -> String {
    if !text.contains('%') {
        return composed(text);
    }
    composed(&percent_decode_str(text).decode_utf8_lossy())
}

/// The text with its accents composed, since some file systems store them apart.
pub fn composed(text: &str) -> String {
    if text.is_ascii() {
        text.into()
    } else {
        text.nfc().collect()
    }
}

/// What all spellings of one address have in common. An encoded `/`, `?` or `&` stays apart from a
/// plain one.
pub fn key(url: &Url) -> Cow<'_, str> {
    let text = &url[..Position::AfterQuery];
    if !text.contains('%') {
        return text.into();
    }
    let parts: Vec<String> = text.split(['/', '?', '&']).map(decoded).collect();
    parts.join("\0").into()
}
