//! Finds the links in HTML.
//!
//! This follows the standard's tokenizer but builds no tokens, which makes it several times faster than a general
//! one. A test holds it equal to `html5gum`, which also decodes the entities.

use encoding_rs::Encoding;
use memchr::{memchr, memmem};
use std::borrow::Cow;

/// Elements whose content is text, whatever it looks like. No script is run, so `noscript` is not among them.
const RAW_TEXT: [&[u8]; 8] = [
    b"script",
    b"style",
    b"title",
    b"textarea",
    b"iframe",
    b"noframes",
    b"noembed",
    b"xmp",
];

/// A refresh that waits this many seconds ends a session, and is no redirect.
const SESSION: f64 = 60.0;

/// Whether this is one of our own reports, which is no page of the site in whose folder it lies.
pub fn is_report(html: &[u8]) -> bool {
    memmem::find(
        &html[..html.len().min(128)],
        br#"<meta name="generator" content="rootward">"#,
    )
    .is_some()
}

/// The encoding that the start of a page declares.
pub fn charset(html: &[u8]) -> Option<&'static Encoding> {
    let start = html[..html.len().min(1024)].to_ascii_lowercase();
    let label = &start[memmem::find(&start, b"charset=")? + 8..];
    let label = label
        .split(|byte| b"\"' ;/>".contains(byte))
        .find(|part| !part.is_empty())?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

/// Attribute values as they are written.
#[derive(Debug, Default)]
pub struct Found<'a> {
    /// Of `a` and `area`.
    pub links: Vec<&'a [u8]>,
    pub base: Option<&'a [u8]>,
    /// The content of the first meta refresh, and whether it is only for browsers without scripts.
    refresh: Option<(&'a [u8], bool)>,
}

pub fn scan(html: &[u8]) -> Found<'_> {
    let (mut found, mut rest, mut templates, mut in_noscript) =
        (Found::default(), html, 0usize, false);
    while let Some(open) = if rest.starts_with(b"<") {
        Some(0)
    } else {
        memchr(b'<', rest)
    } {
        rest = &rest[open + 1..];
        let is_end = matches!(rest, [b'/', letter, ..] if letter.is_ascii_alphabetic());
        if !is_end && !rest.first().is_some_and(u8::is_ascii_alphabetic) {
            rest = after_comment(rest);
            continue;
        }
        let (name, attributes) = split_where(&rest[is_end.into()..], ends_name);
        let is = |known: &[u8]| name.eq_ignore_ascii_case(known);
        let (mut href, mut equivalent, mut content) = (None, None, None);
        let Some((after, is_empty)) = each_attribute(attributes, |key, value| match key.len() {
            4 | 10 if key.eq_ignore_ascii_case(b"href") || key == b"xlink:href" => {
                href = href.or(Some(value))
            }
            7 if key.eq_ignore_ascii_case(b"content") => content = content.or(Some(value)),
            10 if key.eq_ignore_ascii_case(b"http-equiv") => {
                equivalent = equivalent.or(Some(value))
            }
            _ => {}
        }) else {
            break;
        };
        rest = after;
        match () {
            () if is(b"template") => {
                templates = if is_end {
                    templates.saturating_sub(1)
                } else {
                    templates + 1
                }
            }
            () if is(b"noscript") => in_noscript = !is_end,
            () if is_end => {}
            // A page that works at all means `<script/>` or `<title/>` as XHTML or SVG does.
            () if name.len() > 2 && !is_empty && RAW_TEXT.into_iter().any(is) => {
                rest = after_raw_text(rest, name)
            }
            () if templates > 0 => {}
            () if is(b"a") || is(b"area") => found.links.extend(href),
            () if is(b"base") => found.base = found.base.or(href),
            () if is(b"meta")
                && equivalent
                    .is_some_and(|header| header.trim_ascii().eq_ignore_ascii_case(b"refresh")) =>
            {
                found.refresh = found
                    .refresh
                    .or(content.map(|content| (content, in_noscript)));
            }
            () => {}
        }
    }
    found
}

#[derive(Debug, PartialEq)]
pub struct Refresh {
    pub address: String,
    pub is_delayed: bool,
    /// Whether it is only for browsers without scripts.
    pub in_noscript: bool,
}

impl Found<'_> {
    pub fn refresh(&self) -> Option<Refresh> {
        let (content, in_noscript) = self.refresh?;
        let content = text(content);
        let (delay, rest) = content.trim_start().split_once([';', ',', ' '])?;
        let rest = rest.trim_start_matches([';', ',', ' ']);
        let named = rest
            .split_once('=')
            .filter(|(key, _)| key.trim().eq_ignore_ascii_case("url"));
        let address = named.map_or(rest, |(_, address)| address).trim();
        let address = match address.chars().next()? {
            quote @ ('"' | '\'') => address[1..].split(quote).next()?,
            _ => address,
        };
        let delay = delay.parse::<f64>().ok().filter(|&delay| delay < SESSION)?;
        Some(Refresh {
            address: address.into(),
            is_delayed: delay > 0.0,
            in_noscript,
        })
    }
}

/// An attribute's value with its entities decoded. What is not UTF-8 is Windows-1252.
pub fn text(value: &[u8]) -> Cow<'_, str> {
    let text = str::from_utf8(value).map_or_else(
        |_| {
            encoding_rs::WINDOWS_1252
                .decode_without_bom_handling(value)
                .0
        },
        Cow::from,
    );
    if !text.contains('&') {
        return text;
    }
    let tag = format!("<a a=\"{}\">", text.replace('"', "&quot;"));
    match html5gum::Tokenizer::new(&tag).next() {
        Some(Ok(html5gum::Token::StartTag(tag))) => tag
            .attributes
            .values()
            .map(|value| String::from_utf8_lossy(value))
            .collect::<String>()
            .into(),
        _ => text,
    }
}

/// A written link without its fragment. A `#` after `&` starts a character's number instead.
pub fn without_fragment(link: &[u8]) -> &[u8] {
    &link[..(0..link.len())
        .find(|&at| link[at] == b'#' && !link[..at].ends_with(b"&"))
        .unwrap_or(link.len())]
}

#[inline]
fn split_where(bytes: &[u8], is_end: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    bytes.split_at(
        bytes
            .iter()
            .position(|&byte| is_end(byte))
            .unwrap_or(bytes.len()),
    )
}

#[inline]
fn ends_name(byte: u8) -> bool {
    byte == b'>' || byte == b'/' || byte.is_ascii_whitespace()
}

/// Visits a tag's attributes. Returns what follows the tag and whether it closes itself, unless the input ends first.
#[inline]
fn each_attribute<'a>(
    mut rest: &'a [u8],
    mut visit: impl FnMut(&[u8], &'a [u8]),
) -> Option<(&'a [u8], bool)> {
    loop {
        match rest {
            [] => return None,
            [b'>', after @ ..] => return Some((after, false)),
            [b'/', b'>', after @ ..] => return Some((after, true)),
            [byte, after @ ..] if ends_name(*byte) => rest = after,
            [_, tail @ ..] => {
                let (key, after) = rest.split_at(
                    1 + split_where(tail, |byte| byte == b'=' || ends_name(byte))
                        .0
                        .len(),
                );
                let value;
                (value, rest) = match after
                    .trim_ascii_start()
                    .strip_prefix(b"=")
                    .map(<[u8]>::trim_ascii_start)
                {
                    None => after.split_at(0),
                    Some([quote @ (b'"' | b'\''), quoted @ ..]) => {
                        let length = memchr(*quote, quoted)?;
                        (&quoted[..length], &quoted[length + 1..])
                    }
                    Some(bare) => {
                        split_where(bare, |byte| byte == b'>' || byte.is_ascii_whitespace())
                    }
                };
                visit(key, value);
            }
        }
    }
}

/// Skips a comment or a declaration, given what follows a `<` that opens no tag.
fn after_comment(rest: &[u8]) -> &[u8] {
    let mut ends = memchr::memchr_iter(b'>', rest);
    let end = match rest {
        [b'!', b'-', b'-', ..] => {
            ends.find(|&end| rest[..end].ends_with(b"--") || rest[3..end].ends_with(b"--!"))
        }
        [b'!' | b'?' | b'/', ..] => ends.next(),
        _ => return rest,
    };
    end.map_or(&[], |end| &rest[end + 1..])
}

/// Skips to the end tag of the element called `name`. Within `<!--` in a script, `<script>` hides the next one.
fn after_raw_text<'a>(rest: &'a [u8], name: &[u8]) -> &'a [u8] {
    let has_name = |tag: &[u8]| {
        tag.len() > name.len()
            && tag[..name.len()].eq_ignore_ascii_case(name)
            && ends_name(tag[name.len()])
    };
    let (is_script, mut comment_end, mut is_hidden) =
        (name.eq_ignore_ascii_case(b"script"), 0, false);
    for open in memchr::memchr_iter(b'<', rest) {
        let (tag, in_comment) = (&rest[open + 1..], open < comment_end);
        is_hidden &= in_comment;
        if tag.strip_prefix(b"/").is_some_and(has_name) && !std::mem::take(&mut is_hidden) {
            return &rest[open..];
        } else if in_comment {
            is_hidden |= has_name(tag);
        } else if is_script && tag.starts_with(b"!--") {
            comment_end = memmem::find(tag, b"-->").map_or(rest.len(), |end| open + end + 1);
        }
    }
    &[]
}

#[cfg(test)]
mod tests {
    use html5gum::{DefaultEmitter, Token, Tokenizer};

    #[test]
    fn the_links_are_those_that_a_full_tokenizer_finds() {
        let pieces: Vec<&str> =
            "<a |<A |<area |<b |</a |<|>|>|>| |href=|href=|HREF = |href|x=|=|\"|'|p|q#r|/ |<!--|-->|--!>|-|<!|<?|\
            <script>|</script>|</SCRIPT |<style>|</style>|<title>|</title>|&amp;|&#47;|&copy=|é|<a href=z>"
                .split('|')
                .collect();
        let (mut random, mut total) = (fastrand::Rng::with_seed(5), 0);
        for _ in 0..60_000 {
            let html: String = (0..random.usize(..24))
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect();
            let mut emitter = DefaultEmitter::default();
            emitter.naively_switch_states(true);
            let link = |token| match token {
                Ok(Token::StartTag(tag)) if *tag.name == b"a" || *tag.name == b"area" => tag
                    .attributes
                    .get(&b"href"[..])
                    .map(|href| String::from_utf8_lossy(href).into_owned()),
                _ => None,
            };
            let expected: Vec<String> = Tokenizer::new_with_emitter(&html, emitter)
                .filter_map(link)
                .collect();
            let found: Vec<_> = super::scan(html.as_bytes())
                .links
                .into_iter()
                .map(super::text)
                .collect();
            assert_eq!(found, expected, "{html}");
            total += found.len();
        }
        assert!(total > 10_000);
    }

    #[test]
    fn a_refresh_is_read_in_every_spelling() {
        let redirect = |content: &str| {
            super::scan(format!("<META CONTENT=\"{content}\" http-equiv=Refresh>").as_bytes())
                .refresh()
                .map(|refresh| (refresh.is_delayed, refresh.address))
        };
        for content in [
            "0; url=a.html",
            "0;URL='a.html'",
            "0, a.html",
            " 0 ; Url = a.html ",
            "0;url=&quot;a.html&quot;",
        ] {
            assert_eq!(
                redirect(content),
                Some((false, "a.html".into())),
                "{content}"
            );
        }
        assert_eq!(
            redirect("2.5;a.html?x=1"),
            Some((true, "a.html?x=1".into()))
        );
        assert_eq!(
            ["30", "30; url=", "soon; url=a.html", "60; url=a.html"].map(redirect),
            [None, None, None, None]
        );
    }
}
