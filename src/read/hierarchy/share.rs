//! Makes one node of the rows that have one id. Each further parent gets an echo of it.

use super::link::DROPPED;
use super::order::cycle;
use super::records::Records;
use crate::graph::{NONE, Sharing, Tree, pick};
use crate::message::{Error, Result};
use crate::named::words::{count, quote};
use crate::named::{Decimal, Role, Strings};
use std::collections::{BTreeMap, HashMap};

/// A row that is an echo, and the row of its node.
pub struct Echo {
    row: u32,
    original: u32,
}

/// The `roles` are those of the columns of amounts. In a layout that `is_unfolded`, a shared node's
/// rows may come again under each of its places.
pub fn merge(
    records: &mut Records,
    parents: &mut [u32],
    roles: &[Role],
    is_unfolded: bool,
) -> Result<Vec<Echo>> {
    let originals = originals(records, parents);
    let mut is_shared = vec![false; parents.len()];
    for (row, &original) in (0..).zip(&originals) {
        is_shared[original as usize] |= row != original;
    }
    for parent in parents.iter_mut().filter(|parent| **parent < DROPPED) {
        *parent = originals[*parent as usize];
    }
    let weights = roles.iter().position(|&role| role == Role::Weight);

    let mut first_rows = HashMap::new();
    let mut echoes = Vec::new();
    let mut repeats = Vec::new();
    let rows = (0..parents.len()).filter(|&row| is_shared[originals[row] as usize]);
    for row in rows.clone() {
        let original = originals[row];
        let first = *first_rows.entry((original, parents[row])).or_insert(row);
        if row == original as usize {
            continue;
        }
        if first == row && ![NONE, original].contains(&parents[row]) {
            echoes.push(Echo {
                row: row as u32,
                original,
            });
            continue;
        }
        if first != row {
            if weights.is_some_and(|at| records.cells[at].get(row) != records.cells[at].get(first))
            {
                return Err(conflict(records, row, first, Role::Weight));
            }
            repeats.push((row, first));
        }
        parents[row] = DROPPED;
    }
    if let Some(&(row, first)) = repeats.first().filter(|_| !is_unfolded) {
        let text = format!(
            "this row repeats line {}; {} counted once",
            records.lines[first],
            count(repeats.len(), "repeated row")
        );
        records.warnings.push(records.place(row).warning(text));
    }

    let members: Vec<(usize, usize)> = rows.map(|row| (row, originals[row] as usize)).collect();
    for (at, &role) in roles
        .iter()
        .enumerate()
        .filter(|&(at, _)| Some(at) != weights)
    {
        records.cells[at] = pooled(records, &records.cells[at], &members, role)?;
    }
    if !records.labels.is_empty() {
        records.labels = pooled(records, &records.labels, &members, Role::Label)?;
    }
    let nameless = records.ids.intern("");
    for echo in &echoes {
        records.id_of_row[echo.row as usize] = nameless;
        if let Some(length) = records.id_lengths.get_mut(echo.row as usize) {
            *length = 0;
        }
    }
    Ok(echoes)
}

/// For each row, the first of its id that has a parent, or else the first.
fn originals(records: &Records, parents: &[u32]) -> Vec<u32> {
    let keys = records.identities.as_ref().unwrap_or(&records.id_of_row);
    let blank = if records.identities.is_some() {
        Some(NONE)
    } else {
        records.ids.find("")
    };
    let key = |row: usize| keys.get(row).copied().filter(|&key| Some(key) != blank);
    let mut first = vec![NONE; keys.len().max(records.ids.strings().len())];
    for needs_parent in [true, false] {
        for (row, &parent) in parents.iter().enumerate() {
            let is_placed = parent < DROPPED && key(parent as usize) != key(row);
            if let Some(key) = key(row)
                && first[key as usize] == NONE
                && (is_placed || !needs_parent)
            {
                first[key as usize] = row as u32;
            }
        }
    }
    (0..parents.len())
        .map(|row| key(row).map_or(row as u32, |key| first[key as usize]))
        .collect()
}

/// The `cells` with each of the `members`' moved to the row of its node, where they must agree.
fn pooled(
    records: &Records,
    cells: &Strings,
    members: &[(usize, usize)],
    role: Role,
) -> Result<Strings> {
    let mut sources: BTreeMap<usize, usize> = BTreeMap::new();
    for &(row, original) in members.iter().filter(|&&(row, _)| !cells.is_blank(row)) {
        let source = *sources.entry(original).or_insert(row);
        let [one, other] = [row, source].map(|row| cells.get(row));
        let is_one_number =
            Decimal::parse(one).is_some_and(|one| Some(one) == Decimal::parse(other));
        if one != other && !is_one_number {
            return Err(conflict(records, row, source, role));
        }
    }
    let mut pooled: Vec<&str> = cells.iter().collect();
    for &(row, _) in members {
        pooled[row] = sources.get(&row).map_or("", |&source| cells.get(source));
    }
    Ok(pooled.into_iter().collect())
}

fn conflict(records: &Records, row: usize, first: usize, role: Role) -> Error {
    records.place(row).error(format!(
        "{} is also on line {}, with another {}; make them the same, or leave one empty",
        quote(records.id(row)),
        records.lines[first],
        role.word()
    ))
}

/// The sharing in a `tree` whose nodes have these `rows`.
pub fn sharing(records: &Records, tree: &Tree, rows: &[u32], echoes: &[Echo]) -> Result<Sharing> {
    let mut node_of_row = vec![NONE; records.len()];
    for (node, &row) in (0..).zip(rows) {
        node_of_row[row as usize] = node;
    }
    let mut originals = Vec::from_iter(0..rows.len() as u32);
    for echo in echoes {
        originals[node_of_row[echo.row as usize] as usize] = node_of_row[echo.original as usize];
    }
    Sharing::new(tree, originals).map_err(|members| cycle(records, &pick(rows, &members)))
}
