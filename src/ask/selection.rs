//! Names that a setting lists, and the nodes that they mean.

use super::input::Input;
use super::lookup::{Lookup, Other};
use super::pose::Posing;
use super::provenance::Provenance;
use crate::error::ErrorKind;
use crate::message::{Error, Place, Result, Warning, setting};
use crate::named::words::{self, agree, count, printable, trim};
use crate::named::{Names, Unknown};
use crate::read::Claims;
use crate::read::list::{self, List};
use std::path::Path;
use std::sync::Arc;

/// Some nodes, by name. An array or a `Vec` of names converts into it.
///
/// Case and punctuation need not match, a label that only one node has serves as its name, and `name#N` is the node at position N of the input.
#[derive(Debug, Clone, Default)]
pub struct Selection(Vec<Part>);

#[derive(Debug, Clone)]
enum Part {
    Names(Arc<List>),
    /// Names between commas, unless the whole is a name.
    Typed(String),
    File(Arc<List>, Provenance),
}

impl Selection {
    /// Reads names as the command takes them: `a,b,c`, or `@file` with a name a line.
    pub fn parse(text: &str) -> Result<Self> {
        match text.strip_prefix('@') {
            Some(path) => Self::read(Input::path(path)),
            None => Ok(Self(vec![Part::Typed(text.into())])),
        }
    }

    /// Reads a name a line, a column of a table, or an array in JSON.
    pub fn read(input: Input) -> Result<Self> {
        let (list, provenance) = input.read_with(list::read)?;
        Ok(Self(vec![Part::File(Arc::new(list), provenance)]))
    }

    /// Reads a list of pages, a table or a sitemap.
    pub(super) fn read_pages(input: Input) -> Result<Self> {
        let lists = input.read_pages(&mut Claims::default())?;
        let parts = lists
            .into_iter()
            .map(|(list, file)| Part::File(Arc::new(list), file));
        Ok(Self(parts.collect()))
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
}

/// Finds the nodes that the settings of one question name in one graph.
pub struct Finder<'a> {
    pub names: &'a Names,
    pub other: Other<'a>,
    /// Whether a name that no node has gets a warning, and not an error.
    pub skip_unknown: bool,
    pub posing: &'a mut Posing,
}

impl Finder<'_> {
    /// The nodes of the `selection`, ascending. Messages say that they are those of the setting
    /// called `purpose`.
    pub fn nodes(&mut self, purpose: &str, selection: &Selection) -> Result<Vec<u32>> {
        let mut nodes = Vec::new();
        for part in &selection.0 {
            nodes.extend(match part {
                Part::Names(list) => self.find_all(purpose, list, None)?,
                Part::Typed(text) => self.find_all(purpose, &split(text, self.names), None)?,
                Part::File(list, provenance) => {
                    self.find_all(purpose, list, Some(&provenance.file))?
                }
            });
        }
        nodes.sort_unstable();
        nodes.dedup();
        Ok(nodes)
    }

    fn find_all(&mut self, purpose: &str, list: &List, file: Option<&str>) -> Result<Vec<u32>> {
        let say = |place: Place, text: String| {
            let text = format!("{}: {text}", setting(purpose));
            match file {
                Some(file) => place.warning(text).within(file, None),
                None => Warning::new(text),
            }
        };
        let found = Lookup::of(list, self.names, self.other);
        found.count_respelled(self.names, &mut self.posing.respelled);
        if let Some((place, Unknown(why))) = found.ambiguous {
            return Err(Error::of_kind(ErrorKind::BadInput, say(place, why)));
        }
        let absent: Vec<&str> = found.absent.iter().map(|&(_, name)| name).collect();
        match found.absent.first() {
            None => {}
            Some(&(place, _)) if self.skip_unknown => {
                self.posing.warnings.push(say(place, skipped(&absent)))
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
        let Unknown(mut why) = self.names.absent(absent[0]);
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
            "{why}; correct {}, or pass {}",
            agree(absent.len(), "it", "them"),
            setting("skip_unknown")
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

impl<Name: AsRef<str>> FromIterator<Name> for Selection {
    fn from_iter<I: IntoIterator<Item = Name>>(names: I) -> Self {
        Self(vec![Part::Names(Arc::new(names.into_iter().collect()))])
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
