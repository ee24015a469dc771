//! Web addresses: which spellings mean the same page, and which lie within a site.

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;
use url::{Position, Url};

/// The address of a folder whose own is not known. No real link leads there.
pub const NOWHERE: &str = "http://folder.invalid/";

/// Reads `--base-url`: a whole address, one without its scheme, or a path alone.
pub fn base_url(text: &str) -> Result<Url, String> {
    let whole = match text {
        _ if text.starts_with('/') => format!("{NOWHERE}{}", text.trim_start_matches('/')),
        _ if text.contains("://") => text.into(),
        _ => format!("https://{text}"),
    };
    let mut url = absolute(&whole).ok_or("write an address such as https://example.org/docs/")?;
    let path = url
        .path()
        .trim_end_matches("index.html")
        .trim_end_matches('/');
    url.set_path(&format!("{path}/"));
    url.set_query(None);
    Ok(url)
}

/// The text as an address, if it starts with `http://` or `https://`.
pub fn absolute(text: &str) -> Option<Url> {
    let has_scheme = text.get(..4)?.eq_ignore_ascii_case("http") && text.contains("://");
    has_scheme
        .then(|| Url::parse(text).ok())?
        .filter(|url| matches!(url.scheme(), "http" | "https"))
}

/// The host and any unusual port.
pub fn host(url: &Url) -> &str {
    &url[Position::BeforeHost..Position::AfterPort]
}

/// The address's path below that of `base`, still encoded, if it is there. The scheme does not matter.
pub fn within<'a>(url: &'a Url, base: &Url) -> Option<&'a str> {
    let (path, top) = (url.path(), base.path());
    let is_web = matches!(url.scheme(), "http" | "https");
    path.strip_prefix(top)
        .or((path == &top[..top.len() - 1]).then_some(""))
        .filter(|_| is_web && host(url) == host(base))
}

/// The text without percent-encoding, and with its accents composed.
pub fn decoded(text: &str) -> String {
    composed(&percent_decode_str(text).decode_utf8_lossy())
}

pub fn composed(text: &str) -> String {
    if text.is_ascii() {
        text.into()
    } else {
        text.nfc().collect()
    }
}

/// What all spellings of one address have in common. An encoded `/`, `?` or `&` stays apart from a plain one.
pub fn key(url: &Url) -> String {
    let text = &url[..Position::AfterQuery];
    if !text.contains('%') {
        return text.into();
    }
    text.split(['/', '?', '&'])
        .map(decoded)
        .collect::<Vec<_>>()
        .join("\0")
}
