//! Web addresses: which spellings mean the same page, and which lie within a site.

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;
use url::{Position, Url};

/// The address of a folder whose own is not known. No real link leads there.
pub const NOWHERE: &str = "http://folder.invalid/";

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
    let has_scheme = text.get(..4)?.eq_ignore_ascii_case("http") && text.contains("://");
    if !has_scheme {
        return None;
    }
    Url::parse(text).ok().filter(is_web)
}

fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// The host and any unusual port.
pub fn host(url: &Url) -> &str {
    &url[Position::BeforeHost..Position::AfterPort]
}

/// The address's path below that of `base`, still encoded, if it is there. The scheme does not
/// matter.
pub fn within<'a>(url: &'a Url, base: &Url) -> Option<&'a str> {
    if !is_web(url) || host(url) != host(base) {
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
pub fn key(url: &Url) -> String {
    let text = &url[..Position::AfterQuery];
    if !text.contains('%') {
        return text.into();
    }
    let parts: Vec<String> = text.split(['/', '?', '&']).map(decoded).collect();
    parts.join("\0")
}
