//! The elements of an XML text, in one flat list, each with its line.

use crate::message::{Place, Result};
use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

pub struct Element {
    pub tag: String,
    attributes: Vec<(String, String)>,
    /// What stands before its first child.
    pub text: String,
    /// Their places in the list.
    pub children: Vec<usize>,
    pub line: u64,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, _)| key == name);
        found.map(|(_, value)| value.trim())
    }

    fn new(tag: &BytesStart<'_>, line: u64) -> std::result::Result<Self, quick_xml::Error> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = quick_xml::escape::unescape(&attribute.value)?;
            attributes.push((attribute.key.as_ref().into(), value.into_owned()));
        }
        Ok(Self {
            tag: tag.local_name().as_ref().into(),
            attributes,
            text: String::new(),
            children: Vec::new(),
            line,
        })
    }
}

/// Adds the elements of the `text` to the `list`, and returns the places of the outermost.
pub fn read(text: &str, list: &mut Vec<Element>) -> Result<Vec<usize>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    // Sitemaps that are made by hand often leave the & of a query as it is.
    reader.config_mut().allow_dangling_amp = true;
    let mut outermost = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut line = 1;
    let mut counted = 0;
    loop {
        let start = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..start]).count() as u64;
        counted = start;
        let damaged = |cause: quick_xml::Error| {
            Place::line(line).error(format!("the XML is damaged ({cause}); correct it"))
        };
        let words = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => {
                let place = list.len();
                list.push(Element::new(&tag, line).map_err(damaged)?);
                match open.last() {
                    Some(&parent) => list[parent].children.push(place),
                    None => outermost.push(place),
                }
                open.push(place);
                continue;
            }
            Event::End(_) => {
                open.pop();
                continue;
            }
            Event::Eof if open.is_empty() => return Ok(outermost),
            Event::Eof => {
                return Err(
                    Place::line(line).error("the XML is damaged or cut short; save it again")
                );
            }
            Event::Text(words) => words.xml10_content().into_owned(),
            Event::CData(words) => String::from(&*words),
            Event::GeneralRef(reference) => resolved(&reference),
            _ => continue,
        };
        if let Some(&element) = open.last().filter(|&&at| list[at].children.is_empty()) {
            list[element].text += &words;
        }
    }
}

/// The tag of the element that a `text` starts with, after any declaration and comments.
pub fn first_tag(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.local_name().as_ref().into()),
            Event::Text(words) if words.xml10_content().trim().is_empty() => {}
            Event::Decl(_) | Event::Comment(_) | Event::DocType(_) | Event::PI(_) => {}
            _ => return None,
        }
    }
}

/// The text that `&#38;` or `&amp;` stands for. An unknown reference stands for itself.
fn resolved(reference: &BytesRef<'_>) -> String {
    if let Ok(Some(letter)) = reference.resolve_char_ref() {
        return letter.into();
    }
    resolve_predefined_entity(reference).map_or_else(|| format!("&{};", &**reference), String::from)
}

/// The encoding in the declaration that an XML text starts with. The declaration was just read as
/// ASCII, so it is wrong if it says UTF-16.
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
