//! Rows that are paths, with a column for each level.

use super::records::Records;
use super::trie::{self, Node, Trie};
use crate::graph::NONE;
use crate::message::{Place, Result, Warning};
use crate::named::Strings;
use crate::named::words::quote;
use crate::read::table::vocabulary::is_null;

/// Links each row to the start of its path, and adds rows for the starts that have none. Each row
/// has so many `levels`.
pub fn link(records: &mut Records, levels: usize) -> Result<Vec<u32>> {
    let cells = std::mem::take(&mut records.levels);
    let mut reader = PathReader::new(records.ids.strings());
    let mut trie = Trie::default();
    let mut node_of_row = Vec::with_capacity(records.len());
    for (row, cells) in cells.chunks(levels).enumerate() {
        reader.read(cells, records.place(row))?;
        let mut node = NONE;
        for (id, name) in reader.parts() {
            let next = Node {
                parent: node,
                id,
                length: name.len() as u32,
            };
            node = trie.reach(next, name);
        }
        node_of_row.push(node);
    }
    let nodes = trie.into_nodes();
    records.warnings.extend(reader.into_doubts());
    trie::link_rows(records, &nodes, node_of_row)
}

/// Makes a path of each row's cells, which are numbers in `names`. It keeps the first doubt of each
/// kind.
struct PathReader<'a> {
    names: &'a Strings,
    /// The last row's path, a cell for each level, of which some may be empty.
    path: Vec<u32>,
    of_null: Option<Warning>,
    of_blank_start: Option<Warning>,
    of_gap: Option<Warning>,
}

impl<'a> PathReader<'a> {
    fn new(names: &'a Strings) -> Self {
        Self {
            names,
            path: Vec::new(),
            of_null: None,
            of_blank_start: None,
            of_gap: None,
        }
    }

    fn name(&self, cell: u32) -> &'a str {
        self.names.get(cell as usize)
    }

    /// Reads a row, some cell of which is filled.
    fn read(&mut self, cells: &[u32], place: Place) -> Result<()> {
        let is_blank = |&&cell: &&u32| self.name(cell).is_empty();
        let start = cells.iter().take_while(is_blank).count();
        self.inherit(start, place)?;
        let own = self.without_tail(&cells[start..], place);
        if own.iter().any(|&cell| self.name(cell).is_empty()) {
            self.of_gap.get_or_insert_with(|| {
                place.warning(
                    "a level between two others is empty, and is left out of the path, here and in \
                     any other such row; if the path has that level, fill it in",
                )
            });
        }
        self.path.extend(own);
        Ok(())
    }

    /// A pivot table leaves the first `levels` blank where they are as in the row above.
    fn inherit(&mut self, levels: usize, place: Place) -> Result<()> {
        if levels > self.path.len() {
            return Err(place.error(
                "this row starts with an empty level, which the row above lacks too; fill it in",
            ));
        }
        if levels > 0 {
            self.of_blank_start.get_or_insert_with(|| {
                place.warning(
                    "the empty levels that this row starts with are taken from the row above, here \
                     and in any other such row; fill them in to settle that",
                )
            });
        }
        self.path.truncate(levels);
        Ok(())
    }

    /// The `cells` without those at the end that are blank, or that say so as a database does.
    fn without_tail<'c>(&mut self, mut cells: &'c [u32], place: Place) -> &'c [u32] {
        while let [rest @ .., last] = cells
            && !rest.is_empty()
            && is_null(self.name(*last))
        {
            let word = self.name(*last);
            if !word.is_empty() {
                self.of_null.get_or_insert_with(|| {
                    place.warning(format!(
                        "{} is taken for an empty cell, which ends the path; leave such cells \
                         empty, or if it is a name, spell it otherwise",
                        quote(word)
                    ))
                });
            }
            cells = rest;
        }
        cells
    }

    /// The last path's parts, each as its number and its text.
    fn parts(&self) -> impl Iterator<Item = (u32, &'a str)> {
        let cells = self.path.iter().map(|&cell| (cell, self.name(cell)));
        cells.filter(|(_, name)| !name.is_empty())
    }

    fn into_doubts(self) -> Vec<Warning> {
        let doubts = [self.of_blank_start, self.of_gap, self.of_null];
        doubts.into_iter().flatten().collect()
    }
}
