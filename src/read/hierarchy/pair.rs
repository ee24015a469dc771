//! Which columns hold the ids and the parents.
//!
//! An option or a title names the parents, and the ids are in the column that holds their values.
//! With no such title, the cells decide only if just one tree can be read from them.

use super::sample::SampleRows;
use crate::message::Result;
use crate::named::Role;
use crate::named::matcher::{Match, Matcher};
use crate::read::table::vocabulary::{holds_parent_title, is_null};
use std::collections::HashSet;

/// Past this many columns, trying every pair by its cells would be slow and would prove little.
const MOST_TRIED: usize = 40;

/// The columns of a table's ids and of their parents.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    pub id: usize,
    pub parent: usize,
}

/// The columns that could serve in each role, the likeliest first.
pub struct Candidates<'a> {
    sample: &'a SampleRows<'a>,
    /// Those that an option names, or else those with a usual title.
    ids: Vec<usize>,
    parents: Vec<usize>,
    /// Those that nothing rules out as ids.
    other_ids: Vec<usize>,
    /// Those whose title contains a usual one for parents, as "Reports to Senior Post" does.
    other_parents: Vec<usize>,
}

/// The links that a pair of columns would give in the sample.
struct Trial {
    pair: Pair,
    /// By row: the rows that its parent matches.
    parents: Vec<Match>,
    /// How many rows have another for their parent.
    links: usize,
}

impl<'a> Candidates<'a> {
    pub fn new(sample: &'a SampleRows<'a>, id: Option<usize>, parent: Option<usize>) -> Self {
        let header = sample.header;
        let mut candidates = Self {
            sample,
            ids: id.map_or_else(|| header.usual(Role::Id), |id| vec![id]),
            parents: parent.map_or_else(|| header.usual(Role::Parent), |parent| vec![parent]),
            other_ids: Vec::new(),
            other_parents: Vec::new(),
        };
        candidates.ids.retain(|&column| Some(column) != parent);
        for column in sample.besides_amounts() {
            if candidates.ids.contains(&column) || candidates.parents.contains(&column) {
                continue;
            }
            let title = header.titles.get(column);
            if parent.is_none() && title.is_some_and(|title| holds_parent_title(title)) {
                candidates.other_parents.push(column);
            } else if id.is_none() && candidates.other_ids.len() < MOST_TRIED {
                candidates.other_ids.push(column);
            }
        }
        candidates
    }

    pub fn has_parents(&self) -> bool {
        !self.parents.is_empty()
    }

    /// The pair in which the parents are ids, if there is one.
    pub fn linked_pair(&self) -> Result<Option<Pair>> {
        if let (&[id], &[parent], [], []) = (
            &self.ids[..],
            &self.parents[..],
            &self.other_ids[..],
            &self.other_parents[..],
        ) {
            return Ok(Some(Pair { id, parent }));
        }
        for parents in [&self.parents, &self.other_parents] {
            let trials = self.by_title(parents);
            if !trials.is_empty() {
                return self.best_pair(&trials);
            }
        }
        if self.has_parents() {
            return Ok(None);
        }
        // Numbers such as years of service may all match ids by chance, so a pair of numbers can
        // contradict another but is never chosen.
        let is_of_numbers = |trial: &Trial| self.sample.has_numbers(trial.pair.id);
        let mut trials = self.by_cells();
        if trials.iter().all(is_of_numbers) {
            return Ok(None);
        }
        trials.sort_by_cached_key(is_of_numbers);
        let pair = self.best_pair(&trials)?;
        Ok(pair.filter(|pair| !self.sample.has_numbers(pair.id)))
    }

    /// The pair that titles alone suggest, when no parent in the sample is an id. Either all rows
    /// have one parent, which has no row, or reading them gives an error with a line.
    pub fn titled_pair(&self) -> Option<Pair> {
        let parent = match self.other_parents[..] {
            [only] if !self.has_parents() => only,
            _ => *self.parents.first()?,
        };
        let id = match self.other_ids[..] {
            [only] if self.ids.is_empty() => only,
            _ => *self.ids.first()?,
        };
        (id != parent).then_some(Pair { id, parent })
    }

    /// Whether some column may hold parents, though nothing settles that it does: its title says
    /// so, or most of what it holds is the ids of other rows.
    pub fn may_link(&self) -> bool {
        let sample = self.sample;
        let mut columns = sample.besides_amounts();
        columns.retain(|&column| !sample.numbers_rows(column));
        columns.truncate(MOST_TRIED);
        let holds_ids = |trial: &Trial| {
            let cells = sample.cells(trial.pair.parent);
            let filled = cells.filter(|cell| !is_null(cell)).count();
            2 * trial.links >= filled
        };
        self.has_parents()
            || self
                .try_pairs(&self.distinct(&columns), &columns)
                .iter()
                .any(holds_ids)
    }

    /// The trials of each of these titled `parents` with the columns that hold its values.
    fn by_title(&self, parents: &[usize]) -> Vec<Trial> {
        let parents = &parents[..parents.len().min(MOST_TRIED)];
        let mut titled = self.try_pairs(&self.ids, parents);
        // In a part of a table, a column of row numbers may hold more parents than the ids do.
        if !self.sample.is_whole && !titled.is_empty() {
            return titled;
        }
        let mut others = self.try_pairs(&self.distinct(&self.other_ids), parents);
        others.retain(|other| {
            let mut rivals = titled
                .iter()
                .filter(|it| it.pair.parent == other.pair.parent);
            rivals.all(|rival| other.links > 2 * rival.links)
        });
        titled.append(&mut others);
        titled
    }

    /// The trials of any two columns that place most of the rows.
    fn by_cells(&self) -> Vec<Trial> {
        let mut columns = self.sample.besides_amounts();
        columns.truncate(MOST_TRIED);
        let ids = self.distinct(&[&self.ids[..], &self.other_ids].concat());
        let mut trials = self.try_pairs(&ids, &columns);
        trials.retain(|trial| {
            let cells = self.sample.cells(trial.pair.parent).zip(&trial.parents);
            let tops = cells.filter(|(_, parent)| **parent == Match::None);
            let tops: HashSet<&str> = tops.map(|(cell, _)| cell).collect();
            let has_one_top = tops.len() == 1 && !tops.into_iter().any(is_null);
            !self.sample.is_whole || has_one_top || 2 * trial.links >= self.sample.rows.len()
        });
        trials
    }

    /// Those of the `columns` in which most cells differ. Not all need to: two people who share a
    /// job have one id.
    fn distinct(&self, columns: &[usize]) -> Vec<usize> {
        let mut columns = columns.to_vec();
        columns.retain(|&column| {
            let cells: HashSet<&str> = self.sample.cells(column).collect();
            2 * cells.len() > self.sample.rows.len()
        });
        columns
    }

    /// Tries each of the `ids` with each of the `parents`, and keeps the trials that link some
    /// rows.
    fn try_pairs(&self, ids: &[usize], parents: &[usize]) -> Vec<Trial> {
        let mut trials = Vec::new();
        for &id in ids.iter().take(MOST_TRIED) {
            let rows = self.sample.cells(id).zip(0..);
            let matcher = Matcher::of(rows.filter(|(cell, _)| !is_null(cell)));
            for &parent in parents.iter().filter(|&&parent| parent != id) {
                let mut trial = Trial {
                    pair: Pair { id, parent },
                    parents: Vec::new(),
                    links: 0,
                };
                for (row, at) in self.sample.rows.iter().zip(0..) {
                    let found = matcher.find(row.get(parent));
                    let is_own = found == Match::One(at) || row.get(parent) == row.get(id);
                    trial.links += usize::from(found != Match::None && !is_own);
                    trial.parents.push(found);
                }
                if trial.links > 0 {
                    trials.push(trial);
                }
            }
        }
        trials
    }

    /// The likeliest of the `trials` that link about the most rows. It is an error if another
    /// contradicts it. A manager's id beside a manager's name gives the same tree, and so is no
    /// ambiguity.
    fn best_pair(&self, trials: &[Trial]) -> Result<Option<Pair>> {
        // A part of a table is weaker evidence, so more trials stay in the running.
        let tenths = if self.sample.is_whole { 9 } else { 5 };
        let most = trials.iter().map(|trial| trial.links).max();
        let is_full = |trial: &Trial| Some(10 * trial.links / tenths) >= most;
        let Some(best) = trials.iter().find(|trial| is_full(trial)) else {
            return Ok(None);
        };
        let header = self.sample.header;
        for other in trials.iter().filter(|other| other.contradicts(best)) {
            if other.pair.parent != best.pair.parent {
                header.only(&[best.pair.parent, other.pair.parent], Role::Parent)?;
            } else if is_full(other) {
                header.only(&[best.pair.id, other.pair.id], Role::Id)?;
            }
        }
        Ok(Some(best.pair))
    }
}

impl Trial {
    /// Whether it gives some row another parent than the `other` does, or has the two columns
    /// swapped.
    fn contradicts(&self, other: &Self) -> bool {
        let mut both = self.parents.iter().zip(&other.parents);
        self.pair.id == other.pair.parent
            || both.any(|both| matches!(both, (Match::One(one), Match::One(other)) if one != other))
    }
}
