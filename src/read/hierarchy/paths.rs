//! Ids that are paths.

use crate::named::words::trim;

/// The path without any separators at its end, unless it is nothing else.
pub fn without_end<'a>(path: &'a str, separator: &'a str) -> &'a str {
    match trim(path.trim_end_matches(separator)) {
        "" => separator,
        trimmed => trimmed,
    }
}

/// The path without its last part, which is empty at the top. Above `/usr` is `/`.
pub fn parent<'a>(path: &'a str, separator: &'a str) -> &'a str {
    match path.rsplit_once(separator) {
        Some((before, _)) if path != separator => without_end(trim(before), separator),
        _ => "",
    }
}
