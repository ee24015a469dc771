//! Which columns hold the ids and the parents. Titles that are known settle that; the first rows
//! choose among several such, and are a guess where there is none.

use super::key::forgiving;
use super::sample::{Choice, Sample};
use crate::message::Result;
use crate::named::Role;
use crate::read::table::vocabulary::is_null;
use std::collections::{HashMap, HashSet};

/// Past this many columns, trying every pair by its contents would be slow and would prove little.
const MAX_GUESSED: usize = 40;

/// The columns of a table's ids and of their parents.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    pub id: usize,
    pub parent: usize,
}

/// The columns that a setting or a usual title offers for each role, the likeliest first.
pub struct Offered<'a> {
    sample: &'a Sample<'a>,
    ids: Vec<usize>,
    parents: Vec<usize>,
    is_id_named: bool,
    is_parent_named: bool,
}

impl<'a> Offered<'a> {
    pub fn new(sample: &'a Sample<'a>, id: Option<usize>, parent: Option<usize>) -> Self {
        let offered = |named: Option<usize>, role| match named {
            Some(column) => vec![column],
            None => sample.header.usual(role),
        };
        Self {
            sample,
            ids: offered(id, Role::Id),
            parents: offered(parent, Role::Parent),
            is_id_named: id.is_some(),
            is_parent_named: parent.is_some(),
        }
    }

    pub fn has_parents(&self) -> bool {
        !self.parents.is_empty()
    }

    /// The pair in which the parents are ids, if there is one.
    pub fn linked_pair(&self) -> Result<Option<Choice<Pair>>> {
        if let Some(pair) = self.only_pair() {
            return Ok(Some(self.judged(pair)));
        }
        let fitting = self.fitting_pairs();
        let Some((&best, others)) = fitting.split_first() else {
            return Ok(None);
        };
        if others.iter().any(|&other| self.are_rivals(best, other)) && !self.is_conventional(best) {
            return Err(self.sample.header.unclear(&[Role::Id, Role::Parent]));
        }
        Ok(Some(self.judged(best)))
    }

    /// The pair that titles alone suggest, or the order of a table with two columns. Where no pair
    /// is linked, reading this one gives an error with a line.
    pub fn likeliest_pair(&self) -> Option<Choice<Pair>> {
        let has_two_columns = self.sample.header.width == 2;
        let has_header = !self.sample.header.titles.is_empty();
        let pair = match (self.ids.first(), self.parents.first()) {
            (Some(&id), Some(&parent)) if id != parent => Pair { id, parent },
            (_, Some(&parent)) if has_two_columns => Pair {
                id: 1 - parent,
                parent,
            },
            (id, None) if has_two_columns && !has_header => {
                let id = id.copied().unwrap_or(0);
                Pair { id, parent: 1 - id }
            }
            _ => return None,
        };
        Some(self.judged(pair))
    }

    /// The `pair`, with a doubt about each column that only its contents vouch for.
    fn judged(&self, pair: Pair) -> Choice<Pair> {
        if !self.is_parent_named && self.sample.may_be_row(pair.id, pair.parent) {
            return self.sample.with_doubtful_header(pair);
        }
        // Beside a column of parents, the only other one holds the ids.
        let is_id_left_over = self.sample.header.width == 2 && self.has_parents();
        let mut guesses = Vec::new();
        if !self.ids.contains(&pair.id) && !is_id_left_over {
            guesses.push((Role::Id, pair.id));
        }
        if !self.parents.contains(&pair.parent) || self.is_contradicted(pair) {
            guesses.push((Role::Parent, pair.parent));
        }
        let mut choice = self.sample.guessed(pair, &guesses);
        if !self.has_parents() && may_be_depths(self.sample, pair.parent) {
            let advice = format!(", or {} if it holds depths", Role::Depth.setting());
            choice.doubt = choice.doubt.map(|doubt| doubt.and(&advice));
        }
        choice
    }

    /// The only pair that is offered, where the contents could not point to another: there is no
    /// third column, or the sample is only a part.
    fn only_pair(&self) -> Option<Pair> {
        let (&[id], &[parent]) = (&self.ids[..], &self.parents[..]) else {
            return None;
        };
        let is_settled = id != parent && (self.sample.header.width == 2 || !self.sample.is_whole);
        is_settled.then_some(Pair { id, parent })
    }

    fn fitting_pairs(&self) -> Vec<Pair> {
        let mut others = self.sample.besides_numbers();
        others.truncate(MAX_GUESSED);
        let ids = if self.ids.is_empty() {
            &others
        } else {
            &self.ids
        };
        if !self.has_parents() {
            return fitting(self.sample, ids, &others, true);
        }
        let pairs = fitting(self.sample, ids, &self.parents, false);
        if pairs.is_empty() && !self.is_id_named {
            // The parents may refer to a column whose title is not usual for ids.
            return fitting(self.sample, &others, &self.parents, true);
        }
        pairs
    }

    /// Whether this is a long table with no header that has the id first and the parent second.
    fn is_conventional(&self, pair: Pair) -> bool {
        let has_header = !self.sample.header.titles.is_empty();
        pair == Pair { id: 0, parent: 1 } && !has_header && !self.sample.is_whole
    }

    /// Whether two pairs share a column and disagree in the other. A manager's id beside a
    /// manager's name says the same thing twice, which is no ambiguity.
    fn are_rivals(&self, one: Pair, other: Pair) -> bool {
        let differ = |left, right| self.sample.cells(left).ne(self.sample.cells(right));
        (one.id == other.id && differ(one.parent, other.parent))
            || (one.parent == other.parent && differ(one.id, other.id))
    }

    /// Whether another column that is titled for parents, such as a supervisor's beside a
    /// manager's, puts some row under another than the `pair` does.
    fn is_contradicted(&self, pair: Pair) -> bool {
        let others = self.parents.iter().filter(|&&other| other != pair.parent);
        for &parent in others.take(MAX_GUESSED) {
            let ours = parent_rows(self.sample, pair);
            for &id in self.ids.iter().take(MAX_GUESSED) {
                let theirs = parent_rows(self.sample, Pair { id, parent });
                let mut both = ours
                    .iter()
                    .zip(theirs)
                    .filter_map(|(one, other)| one.zip(other));
                if both.any(|(one, other)| one != other) {
                    return true;
                }
            }
        }
        false
    }
}

/// The pairs in which about the most parents are ids. A pair that no title vouches for
/// `must_make_tree`.
fn fitting(
    sample: &Sample<'_>,
    ids: &[usize],
    parents: &[usize],
    must_make_tree: bool,
) -> Vec<Pair> {
    let keys = |&column: &usize| -> Vec<String> { sample.cells(column).map(forgiving).collect() };
    let parent_keys: Vec<Vec<String>> = parents.iter().map(keys).collect();
    let mut scored = Vec::new();
    for &id in ids {
        let own = keys(&id);
        let known: HashSet<&String> = own.iter().filter(|key| !key.is_empty()).collect();
        let are_distinct = known.len() == own.len();
        for (&parent, above) in parents.iter().zip(&parent_keys) {
            if parent == id {
                continue;
            }
            let hits = known_parents(&own, above, &known);
            let hangs_together = has_root(&own, above) && hits * 2 >= own.len();
            let makes_tree = are_distinct && (hangs_together || !sample.is_whole);
            if hits > 0 && (makes_tree || !must_make_tree) {
                scored.push((hits, Pair { id, parent }));
            }
        }
    }

    // A part of a table is weaker evidence, so more pairs stay in the running.
    let tenths = if sample.is_whole { 9 } else { 5 };
    let most = scored.iter().map(|&(hits, _)| hits).max().unwrap_or(0);
    scored.retain(|&(hits, _)| hits * 10 >= most * tenths);
    scored.into_iter().map(|(_, pair)| pair).collect()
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

/// Whether the `column` has whole numbers that never rise by more than 1, as an outline's do.
fn may_be_depths(sample: &Sample<'_>, column: usize) -> bool {
    let numbers: Option<Vec<u16>> = sample.cells(column).map(|cell| cell.parse().ok()).collect();
    let is_step = |pair: &[u16]| pair[1].saturating_sub(pair[0]) <= 1;
    numbers.is_some_and(|numbers| numbers.windows(2).all(is_step))
}

/// For each row, the row of its parent, if just one row has that id.
fn parent_rows(sample: &Sample<'_>, pair: Pair) -> Vec<Option<usize>> {
    let mut row_of_id = HashMap::new();
    for (row, id) in sample.cells(pair.id).enumerate() {
        let is_alone = !id.is_empty() && !row_of_id.contains_key(id);
        row_of_id.insert(id, is_alone.then_some(row));
    }
    let parents = sample.cells(pair.parent);
    parents.map(|parent| *row_of_id.get(parent)?).collect()
}
