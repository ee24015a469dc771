//! The values of options that name files. `read::options` says how each is read.

use crate::named::words::trim;
use crate::named::{AnyGraph, Claims, InMemory, List, Provenance, WHERE};
use encoding_rs::Encoding;
use std::fmt;
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// What there is to read.
pub enum Content {
    Path(PathBuf),
    Stream(Box<dyn Read + Send>),
    InMemory(InMemory),
    /// A tree or a site that has been read, and may still be given metadata.
    Graph(AnyGraph),
}

/// What an option names beside the input.
pub struct File {
    pub(crate) content: Content,
    pub(crate) provenance: Provenance,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) sheet: Option<String>,
}

/// Some nodes, by name. An array or a `Vec` of names converts into it.
///
/// Case and punctuation need not match, a label that only one node has serves as its name, and
/// `name#N` is the node at position N of the input. An inner node stands for the leaves under it,
/// and `where:region=Asia,year>=2020` for those whose rows meet the conditions.
#[derive(Debug, Clone)]
pub struct Selection(pub(crate) Selected);

#[derive(Debug, Clone)]
pub(crate) enum Selected {
    Names(Arc<List>),
    /// A text, and the names between its commas, which are meant unless the whole is a name.
    Typed(Arc<str>, Arc<List>),
    File(Arc<List>, Provenance),
    /// Whether each row of the metadata, which is a table in memory, is picked.
    Mask(Arc<[bool]>),
}

impl Selection {
    /// Each text in it that starts as conditions do, though it may turn out to be a name.
    pub(crate) fn conditions(&self) -> Vec<&str> {
        match &self.0 {
            Selected::Names(list) | Selected::File(list, _) | Selected::Typed(_, list) => {
                list.conditions().collect()
            }
            Selected::Mask(_) => Vec::new(),
        }
    }
}

impl Selected {
    pub(crate) fn typed(text: &str) -> Self {
        Self::Typed(text.into(), List::from_iter(typed_items(text)).into())
    }
}

/// The parts of a `text` between commas. Conditions run on to the next that start with `where:`.
fn typed_items(mut text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    while !text.is_empty() {
        let starts_conditions = |text: &str| text.trim_start().starts_with(WHERE);
        let mut commas = text.match_indices(',').map(|(at, _)| at);
        let end = commas.find(|&at| !starts_conditions(text) || starts_conditions(&text[at + 1..]));
        let (item, rest) = text.split_at(end.unwrap_or(text.len()));
        items.push(trim(item));
        text = rest.strip_prefix(',').unwrap_or(rest);
    }
    items.retain(|item| !item.is_empty());
    items
}

impl<Name: AsRef<str>> FromIterator<Name> for Selection {
    fn from_iter<I: IntoIterator<Item = Name>>(names: I) -> Self {
        Self(Selected::Names(Arc::new(names.into_iter().collect())))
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

/// Lists of pages. An index of sitemaps gives one for each.
#[derive(Debug, Clone, Default)]
pub struct PageLists {
    pub(crate) lists: Vec<(Arc<List>, Provenance)>,
    /// What the tables among them say to search engines.
    pub(crate) claims: Claims,
}

/// What was wrong with a site at an earlier time.
#[derive(Debug, Clone)]
pub struct Baseline {
    /// Each with the name of its page.
    pub(crate) faults: Arc<[(String, FormerFault)]>,
    pub(crate) file: Provenance,
}

#[derive(Debug, Clone)]
pub(crate) enum FormerFault {
    Unreachable,
    /// A table gives the depth, which may be within the limit.
    Deep(Option<u32>),
    /// With the link's target.
    Broken(String),
}

/// A further file of an Open-PSA model.
#[derive(Debug, Clone)]
pub struct ModelFile {
    pub(crate) text: Arc<str>,
    pub(crate) file: Provenance,
}

/// A file that is read later, since other options say how. Its clones share the one reading.
#[derive(Clone)]
pub struct Unread {
    file: Arc<Mutex<Option<File>>>,
    pub(super) provenance: Provenance,
}

impl Unread {
    pub(super) fn new(file: File) -> Self {
        Self {
            provenance: file.provenance.clone(),
            file: Arc::new(Mutex::new(Some(file))),
        }
    }

    /// `None` if it has been taken before.
    pub fn take(&self) -> Option<File> {
        self.file.lock().expect("no holder panics").take()
    }
}

impl fmt::Debug for Unread {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.provenance.file.fmt(out)
    }
}
