//! The nodes that the options of a question name.

use super::lookup::Lookup;
use super::request::{Notes, Request};
use crate::error::ErrorKind;
use crate::message::{Error, Place, Result, Warning};
use crate::named::words::{self, agree, count, printable, trim};
use crate::named::{AnyGraph, Graph, List, Names, UnknownName};
use crate::options::files::{Listed, Selection};
use crate::options::{Opt, SKIP_UNKNOWN};
use std::path::Path;

pub struct Finder<'a> {
    graph: &'a AnyGraph,
    /// Whether a name that no node has gets a warning, and not an error.
    skip_unknown: bool,
    notes: &'a mut Notes,
}

impl<'a> Finder<'a> {
    pub fn new(request: Request<'_>, graph: &'a AnyGraph, notes: &'a mut Notes) -> Self {
        Self {
            graph,
            skip_unknown: request.options.skip_unknown,
            notes,
        }
    }

    /// The nodes of the `selections` that were given to an `option`.
    pub fn nodes(&mut self, option: &Opt, selections: &[Selection]) -> Result<Vec<u32>> {
        let mut nodes = Vec::new();
        for Selection(listed) in selections {
            nodes.extend(match listed {
                Listed::Names(list) => self.find_all(option, list, None)?,
                Listed::Typed(text) => {
                    self.find_all(option, &split(text, self.graph.names()), None)?
                }
                Listed::File(list, from) => self.find_all(option, list, Some(&from.file))?,
                Listed::Mask(mask) => self.masked(mask),
            });
        }
        Ok(nodes)
    }

    /// The nodes whose rows of the metadata the `mask` picks. The titles are line 1.
    fn masked(&self, mask: &[bool]) -> Vec<u32> {
        let Graph::Tree(tree) = &self.graph.graph else {
            return Vec::new();
        };
        let lines = tree.metadata_lines.iter();
        let picked = lines.filter(|&&(line, _)| mask[line as usize - 2]);
        picked.map(|&(_, node)| node).collect()
    }

    /// The nodes of a `list`, which may be from a `file`.
    pub fn find_all(&mut self, option: &Opt, list: &List, file: Option<&str>) -> Result<Vec<u32>> {
        let say = |place: Place, text: String| {
            let text = format!("{option}: {text}");
            match file {
                Some(file) => place.warning(text).within(file, None),
                None => Warning::new(text),
            }
        };
        let found = Lookup::of(list, self.graph);
        found.count_respelled(self.graph.names(), &mut self.notes.respelled);
        if let Some((place, UnknownName(why))) = found.ambiguous {
            return Err(Error::of_kind(ErrorKind::BadInput, say(place, why)));
        }
        let absent: Vec<&str> = found.absent.iter().map(|&(_, name)| name).collect();
        match found.absent.first() {
            None => {}
            Some(&(place, _)) if self.skip_unknown => {
                self.notes.warnings.push(say(place, skipped(&absent)))
            }
            Some(&(place, _)) => {
                return Err(Error::of_kind(
                    ErrorKind::BadInput,
                    say(place, self.refused(&absent)),
                ));
            }
        }
        Ok(found.nodes)
    }

    /// Names all the `absent` names, so that one run is enough to mend a list.
    fn refused(&self, absent: &[&str]) -> String {
        const SHOWN: usize = 100;
        let UnknownName(mut why) = self.graph.names().absent(absent[0]);
        if Path::new(absent[0]).is_file() {
            why += &format!("; to read that file, write @{}", printable(absent[0]));
        }
        let others = &absent[1..];
        if !others.is_empty() {
            why += &format!(
                "; nor {} {}",
                agree(others.len(), "is", "are"),
                words::list_first(SHOWN, others.iter())
            );
        }
        format!(
            "{why}; correct {}, or pass {SKIP_UNKNOWN}",
            agree(absent.len(), "it", "them")
        )
    }
}

fn skipped(absent: &[&str]) -> String {
    let are = agree(absent.len(), "is", "are");
    format!(
        "{} {are} not in the input, and {are} skipped: {}",
        count(absent.len(), "name"),
        words::list(absent.iter())
    )
}

/// `a,b` is like `a_b`, so it is one name only if it is spelled so, or if its parts are none.
fn is_one_name(text: &str, names: &Names) -> bool {
    let is_known = |name: &str| matches!(names.try_find(trim(name)), Ok(Some(_)));
    names.has(text) || is_known(text) && !text.split(',').all(is_known)
}

/// The names in a typed `text`.
fn split(text: &str, names: &Names) -> List {
    if text.contains(',') && is_one_name(trim(text), names) {
        return List::from_iter([trim(text)]);
    }
    text.split(',')
        .map(trim)
        .filter(|name| !name.is_empty())
        .collect()
}
