//! Which paths a host's rule is for, and where it sends each.

use crate::named::Route;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// Rules can make new addresses without end. Browsers give up after this many.
pub const MOST_HOPS: usize = 20;
/// What must be encoded again when a part of a path goes into an address.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'?').add(b'#').add(b'\\');

/// The name of each placeholder, and the part of a path that it stands for.
type Captures<'a> = Vec<(&'a str, &'a str)>;

impl Route {
    /// The link that it gives for a `path`, if it is for that. Slashes at the ends do not matter.
    pub(crate) fn follow(&self, path: &str) -> Option<String> {
        Some(self.target(&self.captures(path.trim_start_matches('/'))?))
    }

    pub(crate) fn is_pattern(&self) -> bool {
        self.from.contains('*') || has_placeholder(&self.from)
    }

    /// Whether it sends any number of paths to one target.
    pub(crate) fn is_catch_all(&self) -> bool {
        self.is_pattern() && !has_placeholder(&self.to)
    }

    /// Whether it is for any path at the top of the site.
    pub(crate) fn is_site_wide(&self) -> bool {
        self.from == "*"
            || self
                .from
                .strip_prefix(':')
                .is_some_and(|name| name.chars().all(is_in_name))
    }

    fn captures<'a>(&'a self, mut path: &'a str) -> Option<Captures<'a>> {
        let mut captures = Vec::new();
        let mut pattern = self.from.as_str();
        while !pattern.is_empty() {
            let (wanted, later) = pattern.split_once('/').unwrap_or((pattern, ""));
            if let Some(star) = wanted.find('*') {
                let mut splat = path.strip_prefix(&pattern[..star])?;
                let end = &pattern[star + 1..];
                if !end.is_empty() {
                    splat = splat.trim_end_matches('/').strip_suffix(end)?;
                }
                captures.push(("splat", splat));
                return Some(captures);
            }
            let (part, rest) = path.split_once('/').unwrap_or((path, ""));
            capture_segment(wanted, part, &mut captures)?;
            pattern = later;
            path = rest;
        }
        path.is_empty().then_some(captures)
    }

    fn target(&self, captures: &Captures<'_>) -> String {
        let mut pieces = self.to.split(':');
        let mut target = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            // One name may be the start of another, as `id` is of `idea`.
            let named = captures.iter().filter(|(name, _)| piece.starts_with(name));
            match named.max_by_key(|(name, _)| name.len()) {
                Some((name, value)) => {
                    target.extend(utf8_percent_encode(value, RESERVED));
                    target += &piece[name.len()..];
                }
                None => target.extend([":", piece]),
            }
        }
        target
    }
}

/// Matches one `part` of a path with a `pattern` such as `post-:slug.html`.
fn capture_segment<'a>(pattern: &'a str, part: &'a str, captures: &mut Captures<'a>) -> Option<()> {
    if !has_placeholder(pattern) {
        return (pattern == part).then_some(());
    }
    let mut pieces = pattern.split(':').peekable();
    let mut rest = part.strip_prefix(pieces.next()?)?;
    while let Some(piece) = pieces.next() {
        let after = piece.trim_start_matches(is_in_name);
        let (value, later) = match pieces.peek() {
            Some(_) => rest.split_once(after)?,
            None => (rest.strip_suffix(after)?, ""),
        };
        if value.is_empty() {
            return None;
        }
        captures.push((&piece[..piece.len() - after.len()], value));
        rest = later;
    }
    Some(())
}

fn has_placeholder(text: &str) -> bool {
    let mut after_colons = text.split(':').skip(1);
    after_colons.any(|piece| piece.starts_with(char::is_alphabetic))
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
