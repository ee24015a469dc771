//! The nodes that the entries of a list mean.

use crate::message::{Place, Warning};
use crate::named::words::quote;
use crate::named::{Names, Unknown};
use crate::read::names::{Entries, NameList, is_name_title, without_comment};

/// Finds a node by a name that is none of its own.
pub type Other<'a> = &'a dyn Fn(&str) -> Option<u32>;

#[derive(Default)]
pub struct Lookup<'a> {
    pub nodes: Vec<u32>,
    /// The names that no node has, and where each stands.
    pub absent: Vec<(Place, &'a str)>,
    /// The first name that several nodes have.
    pub ambiguous: Option<(Place, Unknown)>,
    pub doubt: Option<Warning>,
    has_title: bool,
}

impl<'a> Lookup<'a> {
    /// Reads the `list` as lines, unless it makes more sense as a table.
    pub fn of(list: &'a NameList, names: &Names, other: Other<'_>) -> Self {
        let lines = Self::of_entries(list, names, other);
        match &list.as_table {
            Some(cells) if !lines.absent.is_empty() => {
                let table = Self::of_entries(cells, names, other);
                let is_better = table.nodes.len() > lines.nodes.len()
                    || table.nodes.len() == lines.nodes.len()
                        && table.has_title
                        && (table.doubt.is_none() || !table.nodes.is_empty());
                if is_better { table } else { lines }
            }
            _ => lines,
        }
    }

    fn of_entries(list: &'a NameList, names: &Names, other: Other<'_>) -> Self {
        let mut lookup = Self::default();
        let find = |name| match list.entries {
            Entries::Names | Entries::Lines => names.try_find(name),
            Entries::Cells | Entries::CellsBelowTitle => names.try_find_cell(name),
        };
        for (mut name, &line) in list.names.iter().zip(&list.lines) {
            let mut found = find(name);
            if matches!(found, Ok(None)) && list.entries != Entries::Names {
                let was_comment = !name.is_empty();
                name = without_comment(name);
                // A row of pairs must keep its place.
                if name.is_empty() && (list.entries != Entries::CellsBelowTitle || was_comment) {
                    continue;
                }
                found = find(name);
            }
            let place = Place::line(line);
            match found.map(|found| found.or_else(|| other(name).filter(|_| !name.is_empty()))) {
                Ok(Some(node)) => lookup.nodes.push(node),
                Ok(None) => lookup.note_absent(place, name, list.entries),
                Err(unknown) => {
                    lookup.ambiguous.get_or_insert((place, unknown));
                }
            }
        }
        lookup
    }

    /// The first entry may be a title instead.
    fn note_absent(&mut self, place: Place, name: &'a str, entries: Entries) {
        let is_first = self.nodes.is_empty() && self.absent.is_empty() && !self.has_title;
        match entries {
            Entries::Lines | Entries::Cells if is_first && is_name_title(name) => {
                self.has_title = true
            }
            Entries::Cells if is_first => {
                self.has_title = true;
                self.doubt = Some(place.warning(format!(
                    "{} is not in the input, and is taken for a title; if it is one, call it \"name\"",
                    quote(name)
                )));
            }
            _ => self.absent.push((place, name)),
        }
    }

    /// The first entry that means no single node, and why.
    pub fn first_fault(&mut self, names: &Names) -> Option<(Place, Unknown)> {
        let absent = self
            .absent
            .first()
            .map(|&(place, name)| (place, names.absent(name)));
        [absent, self.ambiguous.take()]
            .into_iter()
            .flatten()
            .min_by_key(|(place, _)| place.line)
    }
}
