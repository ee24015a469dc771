//! The content of a meta refresh, such as `0; url=new.html`.

/// A refresh that waits this many seconds or more is a session's timeout, and no redirect.
const SESSION: f64 = 60.0;
/// What may stand between the delay and the address.
const SEPARATORS: [char; 7] = [';', ',', ' ', '\t', '\n', '\x0c', '\r'];

#[derive(Debug, PartialEq)]
pub struct Refresh {
    pub address: String,
    pub is_delayed: bool,
    /// Whether it is only for browsers without scripts.
    pub in_noscript: bool,
}

impl Refresh {
    /// `None` unless the `content` sends visitors to an address soon.
    pub(super) fn parse(content: &str, in_noscript: bool) -> Option<Self> {
        let (delay, rest) = content.trim_start().split_once(SEPARATORS)?;
        let delay: f64 = delay.parse().ok()?;
        let address = address_in(rest.trim_start_matches(SEPARATORS))?;
        (delay < SESSION).then(|| Self {
            address: address.into(),
            is_delayed: delay > 0.0,
            in_noscript,
        })
    }
}

/// The address in what follows the delay, where both `url=` and quotes are optional.
fn address_in(text: &str) -> Option<&str> {
    let address = match text.split_once('=') {
        Some((key, value)) if key.trim().eq_ignore_ascii_case("url") => value.trim(),
        _ => text.trim(),
    };
    match address.chars().next()? {
        quote @ ('"' | '\'') => address[1..].split(quote).next(),
        _ => Some(address),
    }
}
