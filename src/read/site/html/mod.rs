//! Finds the links in HTML.
//!
//! `tags` follows the standard's tokenizer but builds no tokens, which makes it several times
//! faster than a general one. A test holds it equal to `html5gum`, which also decodes the entities.

mod encoding;
mod refresh;
mod tags;

pub use encoding::{text, to_utf8};
pub use refresh::Refresh;

use super::indexing::UNFOLLOWED;
use memchr::memmem;
use tags::{Tag, Tags};

/// The elements that do not end a page's head.
const HEAD: [&[u8]; 9] = [
    b"meta",
    b"link",
    b"script",
    b"style",
    b"title",
    b"base",
    b"head",
    b"html",
    b"noframes",
];

/// Whether this is one of our own reports, which is no page of the site in whose folder it lies.
pub fn is_report(html: &[u8]) -> bool {
    const MARK: &[u8] = br#"<meta name="generator" content="rootward">"#;
    memmem::find(&html[..html.len().min(128)], MARK).is_some()
}

/// Attribute values as they are written.
#[derive(Debug, Default)]
pub struct PageTags<'a> {
    /// Of `a` and `area`.
    pub links: Vec<&'a [u8]>,
    /// Of each `meta` for robots.
    pub directives: Vec<&'a [u8]>,
    /// Of `frame` and `iframe`.
    pub frames: Vec<&'a [u8]>,
    /// Of the first canonical `link` in the head.
    pub canonical: Option<&'a [u8]>,
    /// Of the first `base`.
    pub base: Option<&'a [u8]>,
    /// The content of the first meta refresh.
    refresh: Option<&'a [u8]>,
    is_refresh_in_noscript: bool,
    is_past_head: bool,
}

/// What a page says of where it leads, to a visitor or to one that `is_robot`.
pub fn scan(html: &[u8], is_robot: bool) -> PageTags<'_> {
    let mut found = PageTags::default();
    // What is in a template is not shown until a script copies it.
    let mut open_templates = 0usize;
    let mut in_noscript = false;
    for tag in Tags::new(html) {
        if tag.is(b"template") {
            if tag.is_end {
                open_templates = open_templates.saturating_sub(1);
            } else if open_templates > 0 || !is_shadow_root(&tag) {
                open_templates += 1;
            }
        } else if tag.is(b"noscript") {
            in_noscript = !tag.is_end;
        } else if !tag.is_end && open_templates == 0 {
            found.take(&tag, in_noscript, is_robot);
        }
    }
    found
}

impl<'a> PageTags<'a> {
    #[inline(always)]
    fn take(&mut self, tag: &Tag<'a>, in_noscript: bool, is_robot: bool) {
        if !self.is_past_head && !in_noscript {
            self.is_past_head = !HEAD.iter().any(|name| tag.is(name));
        }
        if tag.is(b"a") || tag.is(b"area") {
            let has_relation = |word: &&str| tag.has_word(b"rel", word.as_bytes());
            if !(is_robot && UNFOLLOWED.iter().any(has_relation)) {
                self.links.extend(tag.href);
            }
        } else if tag.is(b"base") {
            self.base = self.base.or(tag.href);
        } else if tag.is(b"link") {
            if !self.is_past_head && self.canonical.is_none() && tag.has_word(b"rel", b"canonical")
            {
                self.canonical = tag.href;
            }
        } else if tag.is(b"meta") {
            if tag.has_word(b"name", b"robots") || tag.has_word(b"name", b"googlebot") {
                self.directives.extend(tag.attribute(b"content"));
            }
            if self.refresh.is_none() && tag.has_word(b"http-equiv", b"refresh") {
                self.refresh = tag.attribute(b"content");
                self.is_refresh_in_noscript = in_noscript;
            }
        } else if tag.is(b"frame") || (tag.is(b"iframe") && tag.attribute(b"srcdoc").is_none()) {
            self.frames.extend(tag.attribute(b"src"));
        }
    }

    /// Where the page soon sends its visitors, if it does.
    pub fn refresh(&self) -> Option<Refresh> {
        Refresh::parse(&text(self.refresh?), self.is_refresh_in_noscript)
    }
}

/// Whether a browser shows what is in this `template` without any script.
fn is_shadow_root(template: &Tag<'_>) -> bool {
    template.has_word(b"shadowrootmode", b"open") || template.has_word(b"shadowrootmode", b"closed")
}

/// A written link without its fragment. A `#` after `&` starts a character's number instead.
pub fn without_fragment(link: &[u8]) -> &[u8] {
    let starts_fragment = |&at: &usize| link[at] == b'#' && !link[..at].ends_with(b"&");
    let end = (0..link.len()).find(starts_fragment).unwrap_or(link.len());
    &link[..end]
}

#[cfg(test)]
mod tests {
    use super::{Refresh, scan, text};
    use html5gum::{DefaultEmitter, Token, Tokenizer};

    /// What random pages are made of, separated by bars.
    const PIECES: &str = "<a |<A |<area |<b |</a |<|>|>|>| |href=|href=|HREF = |href|x=|=|\"|'|p|\
        q#r|/ |<!--|-->|--!>|-|<!|<?|<script>|</script>|</SCRIPT |<style>|</style>|<title>|\
        </title>|&amp;|&#47;|&copy=|é|<a href=z>|<frame |<iframe |</iframe>|src=|\
        <frame SRC=y>";

    /// The values of the attribute `key` in the `elements`.
    fn by_full_tokenizer(html: &str, elements: [&[u8]; 2], key: &[u8]) -> Vec<String> {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let mut links = Vec::new();
        for token in Tokenizer::new_with_emitter(html, emitter) {
            if let Ok(Token::StartTag(tag)) = token
                && elements.contains(&tag.name.as_slice())
                && let Some(href) = tag.attributes.get(key)
            {
                links.push(String::from_utf8_lossy(href).into_owned());
            }
        }
        links
    }

    #[test]
    fn the_links_and_frames_are_those_that_a_full_tokenizer_finds() {
        let pieces: Vec<&str> = PIECES.split('|').collect();
        let mut rng = fastrand::Rng::with_seed(5);
        let mut total = 0;
        for _ in 0..90_000 {
            let length = rng.usize(..24);
            let html: String = (0..length)
                .map(|_| pieces[rng.usize(..pieces.len())])
                .collect();
            let found = scan(html.as_bytes(), false);
            let links: Vec<_> = found.links.into_iter().map(text).collect();
            let frames: Vec<_> = found.frames.into_iter().map(text).collect();
            let expected = by_full_tokenizer(&html, [b"a", b"area"], b"href");
            assert_eq!(links, expected, "{html}");
            let expected = by_full_tokenizer(&html, [b"frame", b"iframe"], b"src");
            assert_eq!(frames, expected, "{html}");
            total += links.len();
        }
        assert!(total > 10_000);
    }

    fn refresh(content: &str) -> Option<Refresh> {
        let html = format!("<META CONTENT=\"{content}\" http-equiv=Refresh>");
        scan(html.as_bytes(), false).refresh()
    }

    #[test]
    fn a_refresh_is_read_in_every_spelling() {
        for content in [
            "0; url=a.html",
            "0;URL='a.html'",
            "0, a.html",
            " 0 ; Url = a.html ",
            "0\n;\r\n\turl=a.html\n",
            "0;url=&quot;a.html&quot;",
        ] {
            let at_once = refresh(content).expect(content);
            assert_eq!(at_once.address, "a.html", "{content}");
            assert!(!at_once.is_delayed, "{content}");
        }
        let delayed = refresh("2.5;a.html?x=1").unwrap();
        assert_eq!(delayed.address, "a.html?x=1");
        assert!(delayed.is_delayed);
    }

    #[test]
    fn a_refresh_needs_an_address_and_a_short_delay() {
        for content in ["30", "30; url=", "soon; url=a.html", "60; url=a.html"] {
            assert_eq!(refresh(content), None, "{content}");
        }
    }
}
