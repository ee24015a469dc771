//! From a page's bytes to text: its encoding, and the entities in its attributes.

use super::tags::{Tag, Tags};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use html5gum::{Token, Tokenizer};
use memchr::memmem;
use std::borrow::Cow;

/// Converts a page that shows or declares another encoding.
pub fn to_utf8(html: &mut Vec<u8>) {
    if let Some(encoding) = other_encoding(html) {
        let (text, ..) = encoding.decode(html);
        *html = text.into_owned().into_bytes();
    }
}

fn other_encoding(html: &[u8]) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(html) {
        return Some(marked).filter(|&marked| marked != UTF_8);
    }
    // A page that was converted to UTF-8 often keeps its old declaration.
    charset(html).filter(|&declared| declared != UTF_8 && str::from_utf8(html).is_err())
}

/// The encoding that a `meta` element declares before the page's body.
fn charset(html: &[u8]) -> Option<&'static Encoding> {
    Tags::new(html)
        .take_while(|tag| !tag.is(b"body") && !tag.is(b"a"))
        .filter(|tag| tag.is(b"meta") && !tag.is_end)
        .find_map(|meta| Encoding::for_label(label_in(&meta)?))
        // The declaration was just read as ASCII, so it is wrong if it says UTF-16.
        .filter(|encoding| encoding.is_ascii_compatible())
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
