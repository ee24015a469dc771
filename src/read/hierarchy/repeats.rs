//! Makes one node of the rows that have one id, if the amounts in use agree. Where nodes are
//! shared, a row with a further parent becomes an echo: a leaf that stands for the node. Otherwise
//! it is refused.

use super::link::Linked;
use super::order::cycle;
use super::records::{DROPPED, Records};
use crate::graph::{NONE, Sharing, Tree, pick};
use crate::message::{Error, Result};
use crate::named::words::quote;
use crate::named::{Decimal, Role, Strings};
use crate::options::{ID_COLUMN, SHARED};
use crate::read::TreeSettings;
use std::collections::{BTreeMap, HashMap};

/// One of the rows of a node that has several, and the row that stands for them all.
#[derive(Clone, Copy)]
pub struct RepeatedRow {
    row: usize,
    original: usize,
}

/// Merges rows whose amounts have these `roles`, and returns the echoes. `is_stored` says whether a
/// workbook holds the id on a line as a number.
pub fn merge(
    records: &mut Records,
    Linked { parents, keys }: &mut Linked,
    roles: &[Role],
    is_stored: impl Fn(u32) -> bool,
    settings: &TreeSettings,
) -> Result<Vec<RepeatedRow>> {
    let members = members(keys, parents);
    if members.is_empty() {
        return Ok(members);
    }
    let mut first_rows = HashMap::new();
    let mut echoes = Vec::new();
    let mut repeats = Vec::new();
    for &member @ RepeatedRow { row, original } in &members {
        let first = *first_rows.entry((original, parents[row])).or_insert(row);
        if row == original {
            continue;
        }
        let id = records.identity(row);
        if is_stored(records.lines[row]) || id.contains("E+") && Decimal::parse(id).is_some() {
            let why = "but a spreadsheet drops a number's last zeros and digits; store the column \
                       as text";
            return Err(conflict(records, row, original, why));
        }
        if first != row {
            repeats.push(RepeatedRow {
                row,
                original: first,
            });
        } else if !settings.options.shared {
            return Err(two_parents(records, parents, member));
        } else if ![NONE, original as u32].contains(&parents[row]) {
            echoes.push(member);
            continue;
        }
        parents[row] = DROPPED;
    }

    let is_inner = records.inner_flags(parents);
    for (at, &role) in roles.iter().enumerate() {
        // A weight or a length belongs to the edge from one parent, and the other amounts to the
        // node.
        let mut rows = if role.is_of_place() {
            repeats.clone()
        } else {
            members.clone()
        };
        rows.retain(|it| role.counts_for(!is_inner[it.original], parents[it.original] == NONE));
        records.cells[at] = pooled(records, &records.cells[at], &rows, Some(&role.word()))?;
    }
    let group = (!settings.uses.is_all).then_some("group");
    for at in 0..records.attributes.len() {
        records.attributes[at] = pooled(records, &records.attributes[at], &members, group)?;
    }
    if !records.labels.is_empty() {
        // Labels may differ, since two people may share a job.
        records.labels = pooled(records, &records.labels, &members, None)?;
    }
    let nameless = records.ids.intern("");
    for echo in &echoes {
        records.id_of_row[echo.row] = nameless;
        if let Some(length) = records.id_lengths.get_mut(echo.row) {
            *length = 0;
        }
    }
    if let Some(first) = repeats.first().map(|repeat| records.place(repeat.row)) {
        records.note_skipped(repeats.len(), "with the id of an earlier one", first);
    }
    Ok(echoes)
}

/// The rows whose `keys` others have too. Each node's original is its first row that has a parent,
/// or else its first, and the `parents` are made to name that.
fn members(keys: &[u32], parents: &mut [u32]) -> Vec<RepeatedRow> {
    let key = |row: usize| {
        keys.get(row)
            .map(|&key| key as usize)
            .filter(|&key| key != NONE as usize)
    };
    let rows = (0..keys.len()).filter_map(|row| Some((row, key(row)?)));
    let size = rows.clone().map(|(_, key)| key + 1).max().unwrap_or(0);
    let mut counts = vec![0u32; size];
    let mut originals = vec![NONE; size];
    for (row, own) in rows.clone() {
        counts[own] += 1;
        if parents[row] != NONE && key(parents[row] as usize) != Some(own) {
            originals[own] = originals[own].min(row as u32);
        }
    }
    let mut members = Vec::new();
    for (row, key) in rows.filter(|&(_, key)| counts[key] > 1) {
        if originals[key] == NONE {
            originals[key] = row as u32;
        }
        members.push(RepeatedRow {
            row,
            original: originals[key] as usize,
        });
    }
    for parent in parents {
        if let Some(key) = key(*parent as usize).filter(|&key| counts[key] > 1) {
            *parent = originals[key];
        }
    }
    members
}

/// The `cells`, with the first filled cell among a node's `members` moved to its original. If the
/// column is in use, `detail` names it for the error when two cells differ.
fn pooled(
    records: &Records,
    cells: &Strings,
    members: &[RepeatedRow],
    detail: Option<&str>,
) -> Result<Strings> {
    let mut sources = BTreeMap::new();
    for &RepeatedRow { row, original } in members.iter().filter(|it| !cells.is_blank(it.row)) {
        let own = if cells.is_blank(original) {
            row
        } else {
            original
        };
        let source = *sources.entry(original).or_insert(own);
        let [one, other] = [row, source].map(|row| cells.get(row));
        let is_one_number = Decimal::parse(one).is_some_and(|it| Some(it) == Decimal::parse(other));
        if let Some(detail) = detail.filter(|_| one != other && !is_one_number) {
            let why = format!("with another {detail}; keep one row, or give each its own id");
            return Err(conflict(records, row, source, &why));
        }
    }
    let source = |row| sources.get(&row).copied().unwrap_or(row);
    Ok((0..cells.len()).map(|row| cells.get(source(row))).collect())
}

fn conflict(records: &Records, row: usize, other: usize, why: &str) -> Error {
    let id = quote(records.identity(row));
    let line = records.lines[other];
    records
        .place(row)
        .error(format!("{id} is also on line {line}, {why}"))
}

fn two_parents(
    records: &Records,
    parents: &[u32],
    RepeatedRow { row, original }: RepeatedRow,
) -> Error {
    let [here, there] = [row, original].map(|row| match parents[row] {
        NONE => "at the top".into(),
        parent => format!("under {}", quote(records.id(parent as usize))),
    });
    let mut why = format!(
        "{there} there and {here} here; if it is one node that counts toward both, pass {SHARED} \
         to quorum; if not, give each its own id"
    );
    if records.identities.is_some() {
        why += &format!(", or pass a column of names to {ID_COLUMN}");
    }
    conflict(records, row, original, &why)
}

/// The sharing in a `tree` whose nodes have these `rows`.
pub fn sharing(
    records: &Records,
    tree: &Tree,
    rows: &[u32],
    echoes: &[RepeatedRow],
) -> Result<Sharing> {
    let mut node_of_row = vec![NONE; records.len()];
    for (node, &row) in (0..).zip(rows) {
        node_of_row[row as usize] = node;
    }
    let mut originals = Vec::from_iter(0..rows.len() as u32);
    for echo in echoes {
        originals[node_of_row[echo.row] as usize] = node_of_row[echo.original];
    }
    Sharing::new(tree, originals).map_err(|members| cycle(records, &pick(rows, &members)))
}
