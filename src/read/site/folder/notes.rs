//! Where the links of a Markdown note lead.

use super::files::{Files, Served};
use super::target::Target;
use super::wiki::WikiNames;
use crate::read::site::addresses::{composed, decoded, scheme};
use crate::read::site::dialect::NOTES;
use crate::read::site::markdown::NoteLink;
use std::path::Path;
use std::sync::OnceLock;

/// The notes at the top that may be home, in order and in any case.
const HOMES: [&str; 4] = ["README", "index", "Home", "SUMMARY"];
/// The notes that a wiki shows beside every page.
const SURROUNDINGS: [&str; 2] = ["_Sidebar", "_Footer"];

/// What starts the part of a link that a template fills in.
const TEMPLATE: &str = "{{";

/// Whose rules hold where Markdown has none.
#[derive(Clone, Copy, PartialEq)]
enum Flavour {
    Plain,
    /// Obsidian's: any link may give a name alone, and properties hold links.
    Vault,
    /// GitHub's: any link may give a name alone, and the label of a wiki link comes first.
    Wiki,
    /// It has a wiki's home, as many vaults do too.
    WikiOrVault,
}

pub struct NoteResolver<'a> {
    files: &'a Files,
    /// The folder's own path on disk. A link may leave the folder and come back.
    above: String,
    flavour: Flavour,
    names: OnceLock<WikiNames>,
}

impl<'a> NoteResolver<'a> {
    pub fn new(root: &Path, files: &'a Files) -> Self {
        let real = root.canonicalize().unwrap_or_default();
        let flavour = if root.join(".obsidian").is_dir() {
            Flavour::Vault
        } else if real
            .extension()
            .is_some_and(|extension| extension == "wiki")
        {
            Flavour::Wiki
        } else if files.serve("Home.md").is_some() {
            Flavour::WikiOrVault
        } else {
            Flavour::Plain
        };
        Self {
            files,
            above: composed(&real.to_string_lossy()).replace('\\', "/") + "/",
            flavour,
            names: OnceLock::new(),
        }
    }

    pub fn home(&self) -> Option<u32> {
        HOMES.iter().find_map(|name| self.on_top(name))
    }

    pub fn surroundings(&self) -> impl Iterator<Item = u32> {
        SURROUNDINGS.iter().filter_map(|name| self.on_top(name))
    }

    fn on_top(&self, name: &str) -> Option<u32> {
        let mut top = self
            .files
            .pages
            .iter()
            .take_while(|page| !page.path.contains('/'));
        let is_it = |stem: &str| stem.eq_ignore_ascii_case(name);
        let page = top.position(|page| NOTES.stem(&page.path).is_some_and(is_it))?;
        Some(page as u32)
    }

    /// Where a `link` leads from a note in this `folder`, which ends in a slash unless it is empty.
    /// `from_top` resolves an absolute address.
    pub fn resolve(
        &self,
        folder: &str,
        link: &NoteLink<'_>,
        from_top: impl Fn(&str) -> Target,
    ) -> Target {
        match *link {
            NoteLink::Address(ref address)
                if address.starts_with('/') || scheme(address).is_some() =>
            {
                from_top(address)
            }
            NoteLink::Address(ref address) => self.by_relative_path(folder, address.trim()),
            NoteLink::Wiki(inside) => self.by_wiki_link(folder, inside),
            NoteLink::Property(inside) if self.flavour == Flavour::Vault => {
                self.by_wiki_link(folder, inside)
            }
            NoteLink::Property(_) => Target::Other,
            NoteLink::Embed(inside) => match self.by_wiki_link(folder, inside) {
                // A picture is no link, whether it is there or not.
                Target::Missing(name) if name.contains('.') && NOTES.stem(&name).is_none() => {
                    Target::Other
                }
                target => target,
            },
        }
    }

    fn by_relative_path(&self, folder: &str, address: &str) -> Target {
        let end = memchr::memchr2(b'#', b'?', address.as_bytes());
        let written = &address[..end.unwrap_or(address.len())];
        if written.is_empty() || written.contains(TEMPLATE) {
            return Target::Other;
        }
        let written = decoded(written);
        let Some(path) = self.join(folder, &written) else {
            return Target::Other;
        };
        let mut served = self.files.serve(&path);
        if served.is_none() && self.flavour != Flavour::Plain {
            served = self.by_name(folder, &written);
        }
        Target::of(served, path)
    }

    fn by_wiki_link(&self, folder: &str, inside: &str) -> Target {
        let (mut first, second) = inside.split_once('|').unwrap_or((inside, inside));
        if self.flavour == Flavour::Wiki {
            first = second;
        }
        // In a table the bar has a backslash before it.
        let name = composed(without_heading(first.trim_end_matches('\\')));
        let find = |name: &str| {
            if name.starts_with('.') {
                return self.files.serve(&self.join(folder, name)?);
            }
            self.by_name(folder, name)
        };
        let mut served = find(&name);
        if served.is_none() && self.flavour == Flavour::WikiOrVault {
            // The first part may have been a label.
            served = find(&composed(without_heading(second)));
        }
        // A shell's `[[ -f x ]]` and a matrix are prose.
        let is_prose = || inside.starts_with(' ') || inside.contains([']', '[']);
        if served.is_none()
            && (name.is_empty() || is_prose() || inside.contains("://") || name.contains(TEMPLATE))
        {
            return Target::Other;
        }
        Target::of(served, name)
    }

    fn by_name(&self, folder: &str, name: &str) -> Option<Served> {
        let names = self.names.get_or_init(|| WikiNames::of(self.files));
        names.find(folder, name)
    }

    /// The path that a `relative` one means in this `folder`, unless that is outside the notes.
    fn join(&self, folder: &str, relative: &str) -> Option<String> {
        let mut path = String::with_capacity(self.above.len() + folder.len() + relative.len() + 1);
        path.extend([&self.above, folder]);
        for part in relative.split_inclusive('/') {
            match part.trim_end_matches('/') {
                "" | "." => {}
                ".." => path.truncate(path[..path.len() - 1].rfind('/')? + 1),
                _ => path += part,
            }
        }
        path.starts_with(&self.above)
            .then(|| path.split_off(self.above.len()))
    }
}

fn without_heading(name: &str) -> &str {
    name.split('#').next().unwrap_or(name).trim()
}
