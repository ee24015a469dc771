//! The definitions in the files of a model.

use crate::message::{Error, Place, Result};
use crate::named::words::{one_line, printable, quote, shorten};
use crate::options::INCLUDE;
use crate::read::xml::{self, Element};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Model {
    pub elements: Vec<Element>,
    /// Where each included file's elements start, and its name.
    files: Vec<(usize, String)>,
    /// The definitions of gates, in order.
    pub gates: Vec<usize>,
    /// The definition of each gate and event.
    pub events: HashMap<String, usize>,
    parameters: HashMap<String, usize>,
    trees: HashSet<String>,
}

impl Model {
    /// Adds the `text` of the input, or of an included `file`.
    pub fn add(&mut self, text: &str, file: Option<&str>) -> Result<()> {
        if let Some(file) = file {
            self.files.push((self.elements.len(), file.into()));
        }
        let outermost = xml::read(text, &mut self.elements);
        let mut waiting = outermost.map_err(|error| self.in_file(error, usize::MAX))?;
        if !matches!(waiting[..], [only] if self.elements[only].tag == "opsa-mef") {
            let error = Place::START.error("this is no Open-PSA model, which is one <opsa-mef>");
            return Err(self.in_file(error, usize::MAX));
        }
        while let Some(at) = waiting.pop() {
            let element = &self.elements[at];
            match element.tag.as_str() {
                "opsa-mef" | "model-data" | "define-fault-tree" => {
                    self.trees
                        .extend(element.attribute("name").map(String::from));
                    waiting.extend(self.content(at).rev());
                }
                "define-gate" | "define-basic-event" | "define-house-event"
                | "define-parameter" => {
                    self.define(at)?;
                }
                "include" => {
                    let advice = format!("remove it, and pass the file to {INCLUDE}");
                    return Err(self.error(at, format!("<include> is not followed; {advice}")));
                }
                _ => return Err(self.not_modelled(at, "only fault trees are")),
            }
        }
        Ok(())
    }

    fn define(&mut self, at: usize) -> Result<()> {
        let name = self.name(at)?.to_owned();
        let tag = self.elements[at].tag.as_str();
        if tag == "define-gate" {
            self.gates.push(at);
        }
        let names = if tag == "define-parameter" {
            &mut self.parameters
        } else {
            &mut self.events
        };
        let Some(first) = names.insert(name.clone(), at) else {
            return Ok(());
        };
        let line = self.elements[first].line;
        let text = format!("{} is also defined on line {line}; keep one", quote(&name));
        Err(self.error(at, text))
    }

    /// What is inside an element, less the notes on it.
    pub fn content(&self, at: usize) -> impl DoubleEndedIterator<Item = usize> {
        let children = self.elements[at].children.iter().copied();
        children.filter(|&child| !matches!(&*self.elements[child].tag, "label" | "attributes"))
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
        let element = &self.elements[at];
        let name = element
            .attribute("name")
            .filter(|name| !name.is_empty() && name.len() < 4096);
        name.ok_or_else(|| self.error(at, format!("{} has no name; give it one", self.tag(at))))
    }

    /// The name that a reference means. It may start with that of a fault tree and a dot.
    pub fn referred(&self, at: usize) -> Result<&str> {
        let name = self.name(at)?;
        Ok(match name.split_once('.') {
            Some((tree, rest)) if self.trees.contains(tree) && !self.events.contains_key(name) => {
                rest
            }
            _ => name,
        })
    }

    pub fn label(&self, at: usize) -> String {
        let children = self.elements[at].children.iter();
        let mut children = children.map(|&child| &self.elements[child]);
        let label = children.find(|child| child.tag == "label");
        let text = label.map_or("", |label| &label.text);
        one_line(&shorten(text.trim(), 500)).into_owned()
    }

    /// The constant probability in the definition of a basic event, as it is written.
    pub fn probability(&self, definition: usize) -> Result<&str> {
        let mut next = self.body(definition)?;
        // A chain of parameters that is longer than their number is a loop.
        for _ in 0..=self.parameters.len() {
            let Some(at) = next else { return Ok("") };
            match self.elements[at].tag.as_str() {
                "float" | "int" => return self.constant_probability(at),
                "parameter" => {
                    let parameter = self.parameters.get(self.referred(at)?);
                    next = self.body(*parameter.ok_or_else(|| self.undefined(at))?)?;
                }
                _ => {
                    let advice = "a probability must be a constant, a <float>";
                    return Err(self.not_modelled(at, advice));
                }
            }
        }
        Err(self.error(definition, "its parameters form a loop; give one a value"))
    }

    fn constant_probability(&self, at: usize) -> Result<&str> {
        let value = self.elements[at].attribute("value").unwrap_or_default();
        if value.parse().is_ok_and(|it: f64| (0.0..=1.0).contains(&it)) {
            return Ok(value);
        }
        let advice = "write a number from 0 to 1";
        Err(self.error(at, format!("{} is no probability; {advice}", quote(value))))
    }

    /// The value of a `<constant>`.
    pub fn truth(&self, at: usize) -> Result<bool> {
        let element = &self.elements[at];
        match (element.tag.as_str(), element.attribute("value")) {
            ("constant" | "bool", Some("true" | "1")) => Ok(true),
            ("constant" | "bool", Some("false" | "0")) => Ok(false),
            _ => Err(self.not_modelled(at, "write a <constant> whose value is true or false")),
        }
    }

    fn tag(&self, at: usize) -> String {
        format!("<{}>", printable(&shorten(&self.elements[at].tag, 60)))
    }

    pub fn not_modelled(&self, at: usize, advice: &str) -> Error {
        self.error(at, format!("{} is not modelled; {advice}", self.tag(at)))
    }

    pub fn undefined(&self, at: usize) -> Error {
        let name = quote(self.elements[at].attribute("name").unwrap_or_default());
        let tag = self.tag(at);
        let advice = format!("define it, or pass the file that does to {INCLUDE}");
        self.error(at, format!("{tag} {name} is not defined; {advice}"))
    }

    pub fn error(&self, at: usize, text: impl Into<String>) -> Error {
        self.in_file(Place::line(self.elements[at].line).error(text), at)
    }

    /// Names the file of an element, if that is an included one.
    fn in_file(&self, error: Error, at: usize) -> Error {
        match self.files.iter().rfind(|(start, _)| *start <= at) {
            Some((_, file)) => error.within(file, None),
            None => error,
        }
    }
}
