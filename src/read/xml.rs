//! XML as a flat series of tags and text, without namespaces or entities.

use super::{Error, Result};
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use std::borrow::Cow;
use std::io::{BufReader, Read};

pub enum Node<'a> {
    Open(&'a str, Tag<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub struct Tag<'a>(&'a BytesStart<'a>);

impl Tag<'_> {
    /// The value of the attribute with this local name; empty if there is none.
    pub fn get(&self, name: &str) -> Cow<'_, str> {
        let attribute = self
            .0
            .attributes()
            .with_checks(false)
            .flatten()
            .find(|attribute| attribute.key.local_name().as_ref() == name);
        attribute
            .and_then(|attribute| {
                attribute
                    .normalized_value(quick_xml::XmlVersion::Implicit1_0)
                    .ok()
            })
            .unwrap_or_default()
    }
}

pub fn visit(xml: impl Read, mut visit: impl FnMut(Node<'_>) -> Result<()>) -> Result<()> {
    let (mut reader, mut buffer, mut depth) = (
        quick_xml::Reader::from_reader(BufReader::new(xml)),
        Vec::new(),
        0usize,
    );
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let malformed = |cause: &dyn std::fmt::Display| {
        Error::new(format!("the XML in it is damaged ({cause}); save it again"))
    };
    loop {
        buffer.clear();
        let event = reader
            .read_event_into(&mut buffer)
            .map_err(|error| match error {
                quick_xml::Error::Io(error) => Error::new(format!("cannot be read: {error}")),
                other => malformed(&other),
            });
        match event? {
            Event::Start(tag) => {
                depth += 1;
                visit(Node::Open(tag.local_name().as_ref(), Tag(&tag)))?;
            }
            Event::End(tag) => {
                depth -= 1;
                visit(Node::Close(tag.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(Node::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(Node::Text(&text))?,
            Event::GeneralRef(entity) => match entity.resolve_char_ref().ok().flatten() {
                Some(letter) => visit(Node::Text(letter.encode_utf8(&mut [0; 4])))?,
                None => visit(Node::Text(
                    resolve_predefined_entity(&entity).unwrap_or(&format!("&{};", &*entity)),
                ))?,
            },
            Event::Eof if depth > 0 => return Err(malformed(&"it is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
