//! Which paths a host's rule is for, and where it sends each.

use super::sieve::{Needs, Sieve};
use crate::named::Route;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// Rules can make new addresses without end. Browsers give up after this many.
pub const MOST_HOPS: usize = 20;
/// What must be encoded again when a part of a path goes into an address.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'?').add(b'#').add(b'\\');

/// The name of each placeholder, and the part of a path that it stands for.
type Captures<'a> = Vec<(&'a str, &'a str)>;

/// Finds the few of some routes that may be for a path.
pub struct RouteIndex(Sieve);

impl Default for RouteIndex {
    fn default() -> Self {
        Self::of([].into_iter())
    }
}

impl RouteIndex {
    pub fn of<'a>(routes: impl Iterator<Item = &'a Route>) -> Self {
        Self(Sieve::of(routes.map(Route::needs)))
    }

    /// In order, the places of the routes that may be for one of these `paths`.
    pub fn places_for(&self, paths: &[&str]) -> impl Iterator<Item = usize> + use<> {
        let paths = Vec::from_iter(paths.iter().map(|path| between_slashes(path)));
        self.0.rules_for(&paths).into_iter().map(|at| at as usize)
    }
}

impl Route {
    /// The link that it gives for a `path`, if it is for that. Slashes at the ends do not matter.
    pub(crate) fn follow(&self, path: &str) -> Option<String> {
        Some(self.target(&self.captures(path.trim_start_matches('/'))?))
    }

    fn is_pattern(&self) -> bool {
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

    /// What it needs of a path that stands `between_slashes`.
    fn needs(&self) -> Needs {
        let from = between_slashes(&self.from);
        if !self.is_pattern() {
            return Needs::Whole(from);
        }
        let mut parts = from.split(':');
        let start = parts.next().into_iter();
        let plain = start.chain(parts.map(|part| part.trim_start_matches(is_in_name)));
        // An empty segment is also found past the end of a path.
        let pieces = plain.flat_map(|part| part.split("//"));
        let pieces = pieces.flat_map(|part| part.split('*'));
        Needs::Pieces(pieces.map(String::from).collect())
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

/// With one slash at each end, a piece of a pattern can say that it starts or ends the `path`.
fn between_slashes(path: &str) -> String {
    format!("/{}/", path.trim_matches('/'))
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

#[cfg(test)]
mod tests {
    use super::*;

    fn route(from: &str) -> Route {
        Route {
            from: from.trim_matches('/').into(),
            to: String::new(),
        }
    }

    /// Every text of up to so many `parts`.
    fn texts(parts: &[&str], most: usize) -> Vec<String> {
        let mut all = vec![String::new()];
        for _ in 0..most {
            let longer =
                |text: &String| Vec::from_iter(parts.iter().map(|it| format!("{text}{it}")));
            all = all.iter().flat_map(longer).chain([String::new()]).collect();
        }
        all
    }

    #[test]
    fn the_index_misses_no_route() {
        let paths = texts(&["a", "-", "/", ":"], 4);
        for from in texts(&["a", "-", "/", "*", ":x", ":"], 4) {
            let route = route(&from);
            let index = RouteIndex::of([&route].into_iter());
            for path in paths.iter().filter(|path| route.follow(path).is_some()) {
                assert_eq!(index.places_for(&[path]).count(), 1, "{from} for {path}");
            }
        }
    }

    #[test]
    fn a_path_is_tried_against_few_of_many_routes() {
        for (from, path) in [
            ("old/N/*", "old/N/a"),
            (":lang/old/N/:page", "en/old/N/a"),
            ("posts/:slug-N.html", "posts/a-N.html"),
            ("*.N", "a/b.N"),
            ("old/N", "/old/N/"),
        ] {
            let numbered = |number: usize| route(&from.replace('N', &number.to_string()));
            let routes = Vec::from_iter((0..1000).map(numbered));
            let index = RouteIndex::of(routes.iter());
            let places = index.places_for(&[&path.replace('N', "123")]);
            assert_eq!(Vec::from_iter(places), [123], "{from}");
        }
    }
}
