//! The elements of all the files of a model, in one list, and where each stands.

use crate::message::{Error, Place, Result, Warning};
use crate::named::words::{one_line, printable, shorten};
use crate::read::xml::{self, Element};

/// The most bytes in a name.
const LONGEST_NAME: usize = 4095;

#[derive(Default)]
pub struct Document {
    pub elements: Vec<Element>,
    /// Where each file's elements start, and its name unless it is the input.
    files: Vec<(usize, Option<String>)>,
}

impl Document {
    /// Adds the `text` of the input or of a further `file`, and returns its outermost element.
    pub fn add(&mut self, text: &str, file: Option<&str>) -> Result<usize> {
        let start = self.elements.len();
        self.files.push((start, file.map(String::from)));
        let outermost = xml::read(text, &mut self.elements);
        match outermost.map_err(|error| self.in_file(error, start))?[..] {
            [only] => Ok(only),
            _ => Err(self.no_model(start)),
        }
    }

    /// The error for the file that has this element.
    pub fn no_model(&self, at: usize) -> Error {
        let error = Place::START.error("this is no Open-PSA model, which is one <opsa-mef>");
        self.in_file(error, at)
    }

    pub fn tag(&self, at: usize) -> &str {
        &self.elements[at].tag
    }

    pub fn attribute(&self, at: usize, name: &str) -> Option<&str> {
        self.elements[at].attribute(name)
    }

    /// What is inside an element, less the notes on it.
    pub fn content(&self, at: usize) -> impl DoubleEndedIterator<Item = usize> {
        let children = self.elements[at].children.iter().copied();
        children.filter(|&child| !matches!(self.tag(child), "label" | "attributes"))
    }

    /// The one element inside a definition, if there is any.
    pub fn body(&self, at: usize) -> Result<Option<usize>> {
        let mut content = self.content(at);
        match (content.next(), content.next()) {
            (body, None) => Ok(body),
            (_, Some(second)) => Err(self.error(
                second,
                "a definition holds one formula or value; remove this",
            )),
        }
    }

    pub fn name(&self, at: usize) -> Result<&str> {
        let name = self.attribute(at, "name");
        let name = name.filter(|name| (1..=LONGEST_NAME).contains(&name.len()));
        name.ok_or_else(|| self.fault(at, "has no name; give it one"))
    }

    pub fn label(&self, at: usize) -> String {
        let mut children = self.elements[at].children.iter();
        let label = children.find(|&&child| self.tag(child) == "label");
        let text = label.map_or("", |&label| &self.elements[label].text);
        one_line(&shorten(text.trim(), 500)).into_owned()
    }

    /// The value of a `<constant>`.
    pub fn truth(&self, at: usize) -> Result<bool> {
        match (self.tag(at), self.attribute(at, "value")) {
            ("constant" | "bool", Some("true" | "1")) => Ok(true),
            ("constant" | "bool", Some("false" | "0")) => Ok(false),
            _ => Err(self.not_modelled(at, "write a <constant> whose value is true or false")),
        }
    }

    pub fn not_modelled(&self, at: usize, advice: &str) -> Error {
        self.fault(at, &format!("is not modelled; {advice}"))
    }

    /// The error that starts with an element's tag, and goes on with this `text`.
    pub fn fault(&self, at: usize, text: &str) -> Error {
        let tag = shorten(self.tag(at), 60);
        self.error(at, format!("<{}> {text}", printable(&tag)))
    }

    pub fn error(&self, at: usize, text: impl Into<String>) -> Error {
        self.in_file(self.place(at).error(text), at)
    }

    pub fn warning(&self, at: usize, text: String) -> Warning {
        let warning = self.place(at).warning(text);
        match self.file(at) {
            Some(file) => warning.within(file, None),
            None => warning,
        }
    }

    pub fn place(&self, at: usize) -> Place {
        Place::line(self.elements[at].line)
    }

    /// The name of the file of an element, unless that is the input.
    pub fn file(&self, at: usize) -> Option<&str> {
        let later = self.files.partition_point(|&(start, _)| start <= at);
        self.files[later - 1].1.as_deref()
    }

    fn in_file(&self, error: Error, at: usize) -> Error {
        match self.file(at) {
            Some(file) => error.within(file, None),
            None => error,
        }
    }
}
