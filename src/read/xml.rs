//! XML as a flat series of tags and text, without namespaces or entities. Sitemaps are read so.

use crate::message::{Error, Result};
use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, Event};
use std::fmt::Display;
use std::io::{BufReader, Read};

pub enum Node<'a> {
    /// With the element's name.
    Open(&'a str),
    Close,
    Text(&'a str),
}

/// Shows each node to `visit`, in order. An empty element is opened and closed like any other.
pub fn visit(xml: impl Read, mut visit: impl FnMut(Node<'_>) -> Result<()>) -> Result<()> {
    let mut reader = Reader::from_reader(BufReader::new(xml));
    reader.config_mut().expand_empty_elements = true;
    // Sitemaps that are made by hand often leave the & of a query as it is.
    reader.config_mut().allow_dangling_amp = true;
    let mut buffer = Vec::new();
    let mut depth = 0usize;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => {
                depth += 1;
                visit(Node::Open(tag.local_name().as_ref()))?;
            }
            Event::End(_) => {
                depth -= 1;
                visit(Node::Close)?;
            }
            Event::Text(text) => visit(Node::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(Node::Text(&text))?,
            Event::GeneralRef(reference) => visit(Node::Text(&resolved(&reference)))?,
            Event::Eof if depth > 0 => return Err(damaged("it is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The encoding in the declaration that an XML text starts with. That was just read as ASCII, so
/// one of UTF-16 is false.
pub fn declared_encoding(head: &[u8]) -> Option<&'static Encoding> {
    if !head.starts_with(b"<?xml") {
        return None;
    }
    let Ok(Event::Decl(declaration)) = Reader::from_reader(head).read_event() else {
        return None;
    };
    let label = declaration.encoding()?.ok()?;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}

/// The text that `&#38;` or `&amp;` stands for. An unknown reference stands for itself.
pub fn resolved(reference: &BytesRef<'_>) -> String {
    if let Ok(Some(letter)) = reference.resolve_char_ref() {
        return letter.into();
    }
    match resolve_predefined_entity(reference) {
        Some(text) => text.into(),
        None => format!("&{};", &**reference),
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!("the XML in it is damaged ({cause}); save it again"))
}
