//! From a page's bytes to text: its encoding, and the entities in its attributes.

use super::tags::{Tag, Tags};
use crate::read::xml::declared_encoding;
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use html5gum::{Token, Tokenizer};
use memchr::memmem;
use std::borrow::Cow;

/// Converts a page that shows or declares another encoding, or that is in a `usual` one and
/// declares none.
pub fn to_utf8(html: &mut Vec<u8>, usual: Option<&'static Encoding>) {
    if let Some(encoding) = other_encoding(html, usual) {
        let (text, ..) = encoding.decode(html);
        *html = text.into_owned().into_bytes();
    }
}

fn other_encoding(html: &[u8], usual: Option<&'static Encoding>) -> Option<&'static Encoding> {
    let shown = match html {
        [b'<', 0, ..] => Some(UTF_16LE),
        [0, b'<', ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(html).map(|(marked, _)| marked),
    };
    if let Some(shown) = shown {
        return Some(shown).filter(|&shown| shown != UTF_8);
    }
    let declared = charset(html)
        .or_else(|| declared_encoding(html))
        .or(usual)?;
    // A page that was converted to UTF-8 often keeps its old declaration. All of ISO-2022-JP would
    // pass for UTF-8.
    let is_converted = || declared != ISO_2022_JP && str::from_utf8(html).is_ok();
    (declared != UTF_8 && !is_converted()).then_some(declared)
}

/// The encoding that a `meta` element declares before the page's body.
fn charset(html: &[u8]) -> Option<&'static Encoding> {
    Tags::new(html)
        .take_while(|tag| !tag.is(b"body") && !tag.is(b"a"))
        .filter(|tag| tag.is(b"meta") && !tag.is_end)
        .find_map(|meta| Encoding::for_label(label_in(&meta)?))
        // The declaration was just read as ASCII, so it is wrong if it says UTF-16.
        .filter(|&encoding| encoding.is_ascii_compatible() || encoding == ISO_2022_JP)
}

fn label_in<'a>(meta: &Tag<'a>) -> Option<&'a [u8]> {
    const KEY: &[u8] = b"charset";
    if let Some(label) = meta.attribute(KEY) {
        // Without quotes, the slash of `/>` is part of the value.
        return Some(label.strip_suffix(b"/").unwrap_or(label));
    }
    if !meta.has_word(b"http-equiv", b"content-type") {
        return None;
    }
    let content = meta.attribute(b"content")?;
    let start = memmem::find(&content.to_ascii_lowercase(), KEY)? + KEY.len();
    content[start..]
        .split(|byte| b"=\"' ;/".contains(byte))
        .find(|part| !part.is_empty())
}

/// An attribute's value with its entities decoded. What is not UTF-8 is Windows-1252.
pub fn text(value: &[u8]) -> Cow<'_, str> {
    let text = match str::from_utf8(value) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(value).0,
    };
    if !text.contains('&') {
        return text;
    }
    without_entities(&text).map_or(text, Cow::Owned)
}

/// Entities have rules of their own in an attribute, so the tokenizer is given one.
fn without_entities(value: &str) -> Option<String> {
    let html = format!("<a a=\"{}\">", value.replace('"', "&quot;"));
    let Ok(Token::StartTag(tag)) = Tokenizer::new(&html).next()? else {
        return None;
    };
    let decoded = tag.attributes.values().next()?;
    Some(String::from_utf8_lossy(decoded).into_owned())
}
