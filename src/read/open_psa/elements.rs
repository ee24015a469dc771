//! The elements of an XML text, in one flat list, each with its line.

use crate::message::{Place, Result};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

pub struct Element {
    pub tag: String,
    attributes: Vec<(String, String)>,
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
                open.last()
                    .map_or(&mut outermost, |&parent| &mut list[parent].children)
                    .push(place);
                open.push(place);
                continue;
            }
            Event::End(_) => {
                open.pop();
                continue;
            }
            Event::Eof if open.is_empty() => return Ok(outermost),
            Event::Eof => {
                return Err(Place::line(line).error("the XML is cut short; save it again"));
            }
            Event::Text(words) => words.xml10_content().into_owned(),
            Event::CData(words) => String::from(&*words),
            Event::GeneralRef(reference) => crate::read::xml::resolved(&reference),
            _ => continue,
        };
        if let Some(&element) = open.last().filter(|&&element| list[element].tag == "label") {
            list[element].text += &words;
        }
    }
}
