//! Judges by the first rows which columns hold the ids and the parents.

use super::key::forgiving;
use crate::message::{Error, Result, setting, setting_to};
use crate::named::Role;
use crate::read::table::header::{Header, SAMPLE_ROWS};
use crate::read::table::vocabulary::is_null;
use crate::read::table::{Row, Table};
use std::collections::HashSet;

/// Past this many columns, trying every pair by its contents would be slow and would prove little.
const MAX_GUESSED: usize = 40;
/// What may join the parts of a path, the likeliest first.
const SEPARATORS: [&str; 5] = ["/", "\\", " > ", "::", "."];

/// The columns of a table's ids and of their parents.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    pub id: usize,
    pub parent: usize,
}

/// The first rows of data, with their header.
pub struct Sample<'a> {
    header: &'a Header,
    rows: Vec<Row<'a>>,
    /// Whether these are all the rows. If not, the root and many parents may be missing.
    is_whole: bool,
}

impl<'a> Sample<'a> {
    pub fn of(table: &'a Table, header: &'a Header) -> Result<Self> {
        let rows: Vec<Row<'_>> = table
            .first
            .rows()
            .skip(header.start)
            .take(SAMPLE_ROWS)
            .collect();
        if rows.is_empty() && table.is_whole {
            let place = table.first.row(header.start - 1).place();
            return Err(place.error("there is a header but no rows; check the export"));
        }
        let is_whole = table.is_whole && rows.len() < SAMPLE_ROWS;
        Ok(Self {
            header,
            rows,
            is_whole,
        })
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |row| row.get(column))
    }

    /// The column of ids, where those are paths: the first in which the `separator` occurs.
    pub fn path_column(&self, separator: &str) -> usize {
        let usual = self.header.usual(Role::Id);
        let mut likeliest_first = usual.iter().copied().chain(0..self.header.width);
        likeliest_first
            .find(|&column| self.cells(column).any(|cell| cell.contains(separator)))
            .or(usual.first().copied())
            .unwrap_or(0)
    }

    /// The column that names nested rows, if one does. It is best if every row has a name.
    pub fn name_column(&self) -> Option<usize> {
        let usual = [self.header.usual(Role::Id), self.header.usual(Role::Label)].concat();
        let is_full = |&column: &usize| self.cells(column).all(|cell| !cell.is_empty());
        self.header
            .titled(&["name"])
            .or_else(|| usual.iter().copied().find(is_full))
            .or(usual.first().copied())
    }

    /// The columns of the ids and the parents, of which the user may have named either.
    pub fn id_and_parent(
        &self,
        named_id: Option<usize>,
        named_parent: Option<usize>,
    ) -> Result<Pair> {
        let ids = self.candidates(named_id, Role::Id);
        let parents = self.candidates(named_parent, Role::Parent);
        if let Some(pair) = self.settled_by_titles(&ids, &parents) {
            return Ok(pair);
        }

        let every: Vec<usize> = (0..self.header.width.min(MAX_GUESSED)).collect();
        let tried_ids = if ids.is_empty() { &every } else { &ids };
        let tried_parents = if parents.is_empty() { &every } else { &parents };
        let mut fitting = self.fitting(tried_ids, tried_parents, parents.is_empty());
        if fitting.is_empty() && named_id.is_none() && !parents.is_empty() {
            // The parents may refer to a column whose title is not usual for ids.
            fitting = self.fitting(&every, &parents, true);
        }

        let Some((&best, others)) = fitting.split_first() else {
            // No pair makes a tree. Reading the likeliest gives an error with a line.
            let likeliest = self.likeliest(ids.first().copied(), parents.first().copied());
            return likeliest.ok_or_else(|| self.no_parents());
        };
        if others.iter().any(|&other| self.are_rivals(best, other)) && !self.is_conventional(best) {
            return Err(self.header.unclear(&[Role::Id, Role::Parent]));
        }
        Ok(best)
    }

    fn candidates(&self, named: Option<usize>, role: Role) -> Vec<usize> {
        match named {
            Some(column) => vec![column],
            None => self.header.usual(role),
        }
    }

    /// The only pair that the titles allow, where the contents could not point to another: there is
    /// no third column, or the sample is only a part.
    fn settled_by_titles(&self, ids: &[usize], parents: &[usize]) -> Option<Pair> {
        let (&[id], &[parent]) = (ids, parents) else {
            return None;
        };
        let is_settled = id != parent && (self.header.width == 2 || !self.is_whole);
        is_settled.then_some(Pair { id, parent })
    }

    /// Whether this is a long table with no header that has the id first and the parent second.
    fn is_conventional(&self, pair: Pair) -> bool {
        pair == Pair { id: 0, parent: 1 } && self.header.titles.is_empty() && !self.is_whole
    }

    /// Whether two pairs share a column and disagree in the other. A manager's id beside a
    /// manager's name says the same thing twice, which is no ambiguity.
    fn are_rivals(&self, one: Pair, other: Pair) -> bool {
        let differ = |left, right| self.cells(left).ne(self.cells(right));
        (one.id == other.id && differ(one.parent, other.parent))
            || (one.parent == other.parent && differ(one.id, other.id))
    }

    /// The pair that titles alone suggest, or the order of a table with two columns.
    fn likeliest(&self, id: Option<usize>, parent: Option<usize>) -> Option<Pair> {
        let has_two_columns = self.header.width == 2;
        let has_header = !self.header.titles.is_empty();
        match (id, parent) {
            (Some(id), Some(parent)) if id != parent => Some(Pair { id, parent }),
            (_, Some(parent)) if has_two_columns => Some(Pair {
                id: 1 - parent,
                parent,
            }),
            (id, None) if has_two_columns && !has_header => {
                let id = id.unwrap_or(0);
                Some(Pair { id, parent: 1 - id })
            }
            _ => None,
        }
    }

    /// The pairs in which about the most parents are ids. A pair that no title vouches for
    /// `must_make_tree`.
    fn fitting(&self, ids: &[usize], parents: &[usize], must_make_tree: bool) -> Vec<Pair> {
        let parent_keys: Vec<Vec<String>> =
            parents.iter().map(|&column| self.keys(column)).collect();
        let mut scored = Vec::new();
        for &id in ids {
            let own = self.keys(id);
            let known: HashSet<&String> = own.iter().filter(|key| !key.is_empty()).collect();
            let are_distinct = known.len() == own.len();
            for (&parent, above) in parents.iter().zip(&parent_keys) {
                if parent == id {
                    continue;
                }
                let hits = known_parents(&own, above, &known);
                let hangs_together = has_root(&own, above) && hits * 2 >= own.len();
                let makes_tree = are_distinct && (hangs_together || !self.is_whole);
                if hits > 0 && (makes_tree || !must_make_tree) {
                    scored.push((hits, Pair { id, parent }));
                }
            }
        }

        // A part of a table is weaker evidence, so more pairs stay in the running.
        let tenths = if self.is_whole { 9 } else { 5 };
        let most = scored.iter().map(|&(hits, _)| hits).max().unwrap_or(0);
        scored.retain(|&(hits, _)| hits * 10 >= most * tenths);
        scored.into_iter().map(|(_, pair)| pair).collect()
    }

    fn keys(&self, column: usize) -> Vec<String> {
        self.cells(column).map(forgiving).collect()
    }

    fn no_parents(&self) -> Error {
        let Some(separator) = SEPARATORS
            .into_iter()
            .find(|separator| self.has_paths(separator))
        else {
            return self.header.unclear(&[Role::Id, Role::Parent]);
        };
        Error::new(format!(
            "no column holds parents; {}; if the ids are paths, pass {}, and otherwise {} and {}",
            self.header.listing(),
            setting_to("path_separator", separator),
            setting("id_column"),
            setting("parent_column"),
        ))
    }

    /// Whether most cells hold the `separator`, in some column that may be the ids.
    fn has_paths(&self, separator: &str) -> bool {
        let mut columns = self.header.usual(Role::Id).into_iter().chain([0]);
        columns.any(|column| {
            let paths = self.cells(column).filter(|cell| cell.contains(separator));
            paths.count() * 2 > self.rows.len()
        })
    }
}

/// The number of rows whose parent is one of the `known` ids, and not the row's own.
fn known_parents(ids: &[String], parents: &[String], known: &HashSet<&String>) -> usize {
    let rows = ids.iter().zip(parents);
    rows.filter(|&(id, parent)| parent != id && known.contains(parent))
        .count()
}

/// Whether some row has no parent, in one of the ways in which tables say so.
fn has_root(ids: &[String], parents: &[String]) -> bool {
    let mut rows = ids.iter().zip(parents);
    rows.any(|(id, parent)| parent == id || is_null(parent) || parent == "0")
}
