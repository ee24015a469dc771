//! Names that a setting lists, and the nodes that they mean.

use super::input::Input;
use super::provenance::Provenance;
use crate::message::{Error, Place, Result, setting};
use crate::named::words::trim;
use crate::named::{Names, Unknown};
use crate::read::plan::NameList;
use std::path::Path;
use std::sync::Arc;

/// Some nodes, by name. An array or a `Vec` of names converts into it.
///
/// A space and an underscore match each other, a label that only one node has serves as its name,
/// and `name#N` is the node at position N of the input.
#[derive(Debug, Clone, Default)]
pub struct Selection(Vec<Part>);

#[derive(Debug, Clone)]
enum Part {
    Name(String),
    /// Names between commas, unless the whole is a name.
    Typed(String),
    File(Arc<NameList>, Provenance),
}

impl Selection {
    /// Reads names as the command takes them: `a,b,c`, or `@file` with a name a line.
    pub fn parse(text: &str) -> Result<Self> {
        match text.strip_prefix('@') {
            Some(path) => Self::read(Input::path(path)),
            None => Ok(Self(vec![Part::Typed(text.into())])),
        }
    }

    /// Reads a name a line, or the first column of a table.
    pub fn read(input: Input) -> Result<Self> {
        let (list, provenance) = input.read_with(NameList::read)?;
        Ok(Self(vec![Part::File(Arc::new(list), provenance)]))
    }

    pub(super) fn add(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    /// Whether the setting was never given. One that names an empty file was.
    pub(super) fn is_unset(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &Provenance> {
        self.0.iter().filter_map(|part| match part {
            Part::File(_, provenance) => Some(provenance),
            _ => None,
        })
    }

    /// The nodes named, ascending. Messages say that they are those of the setting called
    /// `purpose`.
    pub(super) fn nodes(&self, purpose: &str, names: &Names) -> Result<Vec<u32>> {
        let mut nodes = Vec::new();
        for part in &self.0 {
            match part {
                Part::Name(name) => nodes.push(find_typed(name, purpose, names)?),
                Part::Typed(text) => {
                    for name in split(text, names) {
                        nodes.push(find_typed(name, purpose, names)?);
                    }
                }
                Part::File(list, provenance) => {
                    let found = find_all(list, names).map_err(|(place, Unknown(why))| {
                        place
                            .error(format!("{}: {why}", setting(purpose)))
                            .within(&provenance.file, None)
                    });
                    nodes.extend(found?);
                }
            }
        }
        nodes.sort_unstable();
        nodes.dedup();
        Ok(nodes)
    }
}

/// The names in a typed `text`.
fn split<'a>(text: &'a str, names: &Names) -> Vec<&'a str> {
    if text.contains(',') && names.find(trim(text)).is_ok() {
        return vec![trim(text)];
    }
    text.split(',')
        .map(trim)
        .filter(|name| !name.is_empty())
        .collect()
}

fn find_typed(name: &str, purpose: &str, names: &Names) -> Result<u32> {
    names.find(name).map_err(|Unknown(mut why)| {
        if Path::new(name).is_file() {
            why += &format!("; to read that file, write @{name}");
        }
        Error::of_setting(purpose, why)
    })
}

/// The node for each name of the `list`, or the line of the first that has none.
pub fn find_all(list: &NameList, names: &Names) -> std::result::Result<Vec<u32>, (Place, Unknown)> {
    let mut nodes = Vec::with_capacity(list.lines.len());
    for (name, &line) in list.names.iter().zip(&list.lines) {
        nodes.push(
            names
                .find(name)
                .map_err(|unknown| (Place::line(line), unknown))?,
        );
    }
    Ok(nodes)
}

impl<Name: AsRef<str>> FromIterator<Name> for Selection {
    fn from_iter<I: IntoIterator<Item = Name>>(names: I) -> Self {
        Self(
            names
                .into_iter()
                .map(|name| Part::Name(name.as_ref().into()))
                .collect(),
        )
    }
}

impl<Name: AsRef<str>> From<Vec<Name>> for Selection {
    fn from(names: Vec<Name>) -> Self {
        names.into_iter().collect()
    }
}

impl<Name: AsRef<str>, const N: usize> From<[Name; N]> for Selection {
    fn from(names: [Name; N]) -> Self {
        names.into_iter().collect()
    }
}
