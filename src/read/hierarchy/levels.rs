//! Rows that are paths, with a column for each level.

use super::link::Linked;
use super::records::Records;
use super::trie::{self, Node, Trie};
use crate::graph::NONE;
use crate::message::{Place, Result};
use crate::named::Strings;
use crate::read::table::vocabulary::is_null;

/// Links each row to the prefix of its path, and adds rows for the prefixes that have none. Each
/// row has a cell from each of these `columns`.
pub fn link(records: &mut Records, columns: &[usize]) -> Result<Linked> {
    let levels = columns.len();
    let cells = std::mem::take(&mut records.levels);
    let mut reader = PathReader::new(records.ids.strings(), &cells, levels);
    reader.is_pivot &= columns.is_sorted();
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
    Ok(trie::link_rows(records, &nodes, node_of_row))
}

/// Makes a path of each row's cells, which are numbers in `names`.
struct PathReader<'a> {
    names: &'a Strings,
    /// The last row's path, a cell for each level, of which some may be empty.
    path: Vec<u32>,
    /// Whether the levels run from left to right, and the top one is never written twice running.
    is_pivot: bool,
    /// By level: whether it holds codes such as `EU`, of which `NA` may be one.
    has_codes: Vec<bool>,
}

impl<'a> PathReader<'a> {
    fn new(names: &'a Strings, cells: &[u32], levels: usize) -> Self {
        let name = |&cell: &u32| names.get(cell as usize);
        let tops = cells.iter().step_by(levels).map(name);
        let mut neighbours = tops.clone().zip(tops.skip(1));
        let is_code =
            |name: &str| name != "NA" && matches!(name.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z']);
        let has_codes = |level| {
            let column = cells.iter().skip(level).step_by(levels);
            column.map(name).any(is_code)
        };
        Self {
            names,
            path: Vec::new(),
            is_pivot: !neighbours.any(|(top, next)| top == next && !top.is_empty()),
            has_codes: (0..levels).map(has_codes).collect(),
        }
    }

    fn name(&self, cell: u32) -> &'a str {
        self.names.get(cell as usize)
    }

    /// Reads a row that has some filled cell. Trailing cells such as `NULL` count as empty.
    fn read(&mut self, cells: &[u32], place: Place) -> Result<()> {
        let is_blank = |&&cell: &&u32| self.name(cell).is_empty();
        let start = cells.iter().take_while(is_blank).count();
        self.inherit(start, place)?;
        let mut end = cells.len();
        while end > start + 1 && is_null(self.name(cells[end - 1])) {
            end -= 1;
            if self.name(cells[end]) == "NA" && self.has_codes[end] {
                return Err(place.error(
                    "\"NA\" may be a code like others of its column, or mean nothing; spell the \
                     name out, or leave the cell empty",
                ));
            }
        }
        self.path.extend(&cells[start..end]);
        Ok(())
    }

    /// A pivot table leaves the first `levels` blank where they are as in the row above.
    fn inherit(&mut self, levels: usize, place: Place) -> Result<()> {
        if levels > self.path.len() {
            return Err(place.error(
                "this row starts with an empty level, which the row above lacks too; fill it in",
            ));
        }
        if levels > 0 && !self.is_pivot {
            return Err(place.error(
                "this row starts with an empty level, though this is no pivot table; fill it in",
            ));
        }
        self.path.truncate(levels);
        Ok(())
    }

    /// The last path's parts, each as its number and its text. An empty level is left out.
    fn parts(&self) -> impl Iterator<Item = (u32, &'a str)> {
        let cells = self.path.iter().map(|&cell| (cell, self.name(cell)));
        cells.filter(|(_, name)| !name.is_empty())
    }
}
