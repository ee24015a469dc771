//! Makes one node of the rows that have one id. Each further parent gets an echo of it.

use super::order::cycle;
use super::records::{DROPPED, Records};
use super::repeats::{agree, conflict};
use crate::graph::{NONE, Sharing, Tree, pick};
use crate::message::Result;
use crate::named::{Role, Strings};
use std::collections::{BTreeMap, HashMap};

/// A row that is an echo, and the row of its node.
pub struct Echo {
    row: u32,
    original: u32,
}

/// The `roles` are those of the columns of amounts.
pub fn merge(records: &mut Records, parents: &mut [u32], roles: &[Role]) -> Result<Vec<Echo>> {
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
        let weights = weights.map(|at| &records.cells[at]);
        if weights.is_some_and(|cells| !agree(cells.get(row), cells.get(first))) {
            return Err(conflict(records, row, first, "weight"));
        }
        parents[row] = DROPPED;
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
    let keys = records.identity_numbers();
    let key = |row: usize| Some(keys[row]).filter(|&key| key != NONE);
    let mut first = vec![NONE; keys.len()];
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
        // Two people may share a job.
        if role != Role::Label && !agree(cells.get(row), cells.get(source)) {
            return Err(conflict(records, row, source, &role.word()));
        }
    }
    let mut pooled: Vec<&str> = cells.iter().collect();
    for &(row, _) in members {
        pooled[row] = sources.get(&row).map_or("", |&source| cells.get(source));
    }
    Ok(pooled.into_iter().collect())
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
