//! Reads the cells of costs, weights, thresholds and lengths, and says what is doubtful in them.

mod column;
mod exact;
mod thresholds;
mod units;

pub use column::AmountColumn;

use crate::graph::Tree;
use crate::message::{Place, Result, Warning};
use crate::named::words::{agree, count, quote};
use crate::named::{Hierarchy, Role, Strings};
use crate::read::lengths;
use crate::read::table::Locale;
use crate::read::table::numbers::{DecimalMark, Notation};
use column::AmountReader;

impl AmountColumn<'_> {
    /// Gives the `hierarchy` these amounts, with what was assumed in reading them.
    pub fn read_into(
        &self,
        hierarchy: &mut Hierarchy,
        mark: Option<DecimalMark>,
        locale: Locale,
    ) -> Result<()> {
        let all_cells = self.beside.iter().flat_map(Strings::iter);
        let reader = AmountReader {
            column: self,
            notation: Notation::of(self.texts(), all_cells, mark, locale),
            is_leaf: hierarchy.tree.leaf_flags(),
            sharing: hierarchy.sharing.clone(),
        };
        reader.require_calculated()?;
        if let Some(doubt) = doubt_of_mark(&reader) {
            hierarchy.warn_of(self.role, doubt);
        }
        match self.role {
            // Thresholds are not added up, so they may differ in kind or share a cell.
            Role::Threshold => return thresholds::read_into(&reader, hierarchy),
            Role::Length => lengths::settle(hierarchy, read_lengths(&reader)?),
            Role::Probability => hierarchy.probabilities = Some(read_probabilities(&reader)?),
            Role::Cost => {
                hierarchy.costs = Some(exact::decimals(&reader)?);
                report_gaps(&reader, hierarchy);
            }
            _ => {
                read_weights(&reader, hierarchy)?;
                report_gaps(&reader, hierarchy);
            }
        }
        let doubt_of_units = units::check(&reader, &hierarchy.tree)?;
        for doubt in doubt_of_units.into_iter().chain(doubt_of_merge(&reader)) {
            hierarchy.warn_of(self.role, doubt);
        }
        Ok(())
    }
}

fn read_lengths(reader: &AmountReader<'_>) -> Result<Vec<f64>> {
    let mut all = vec![lengths::MISSING; reader.is_leaf.len()];
    for (node, cell) in reader.filled() {
        let length = lengths::parse(&reader.plain(node, cell)?);
        all[node] = length.ok_or_else(|| reader.column.no_number(node))?;
    }
    Ok(all)
}

fn read_probabilities(reader: &AmountReader<'_>) -> Result<Vec<f64>> {
    let mut all = vec![f64::NAN; reader.is_leaf.len()];
    for (node, cell) in reader.filled() {
        let probability = lengths::parse(&reader.plain(node, cell)?);
        let why = || {
            format!(
                "{} is no probability; write a number from 0 to 1",
                quote(cell)
            )
        };
        let valid = probability.filter(|probability| (0.0..=1.0).contains(probability));
        all[node] = valid.ok_or_else(|| reader.column.error(node, &why()))?;
    }
    Ok(all)
}

fn read_weights(reader: &AmountReader<'_>, hierarchy: &mut Hierarchy) -> Result<()> {
    let Some((weights, denominator)) = exact::fractions(reader) else {
        hierarchy.weights = Some(exact::decimals(reader)?);
        return Ok(());
    };
    hierarchy.weights = Some(weights);
    hierarchy.weight_denominator = denominator;
    let fact = format!("exact fractions, in units of 1/{denominator}");
    hierarchy.facts.push(("Weights", fact));
    Ok(())
}

/// A warning about the first cell whose decimal mark is a guess.
fn doubt_of_mark(reader: &AmountReader<'_>) -> Option<Warning> {
    if reader.notation.is_settled() {
        return None;
    }
    reader.filled().find_map(|(node, cell)| {
        let why = reader.notation(node).doubt(cell)?;
        Some(reader.column.warning(node, &why))
    })
}

/// An amount that is merged over several rows may be that of each, or their total.
fn doubt_of_merge(reader: &AmountReader<'_>) -> Option<Warning> {
    let node = reader.first_noted(|note| note.is_copy)?;
    let why = "this cell is merged with the one above, and each row is given the whole amount; if \
               they share it, unmerge them and write each row's part";
    Some(reader.column.warning(node, why))
}

/// Says how many nodes were given the amount 1: in a warning, if that may be a slip.
fn report_gaps(reader: &AmountReader<'_>, hierarchy: &mut Hierarchy) {
    let is_constant = |node: usize| {
        hierarchy
            .constants
            .iter()
            .any(|&(leaf, _)| leaf as usize == node)
    };
    let gaps = reader
        .gaps()
        .filter(|&(node, _)| !is_constant(node))
        .count();
    if gaps == 0 {
        return;
    }
    let role = reader.column.role;
    let noun = if role == Role::Cost { "leaf" } else { "node" };
    let assumed = format!(
        "{} {} no {}, so 1 is assumed",
        count(gaps, noun),
        agree(gaps, "has", "have"),
        role.word()
    );
    match first_odd_gap(reader, &hierarchy.tree) {
        Some(node) => {
            let place = Place::line(reader.column.line(node));
            hierarchy.warn_of(role, place.warning(format!("{assumed}, as in this row")));
        }
        None => hierarchy.facts.push(("Assumed", assumed)),
    }
}

/// Whole teams without weights are usual. Any other gap, or a cell that says "n/a", is odd.
fn first_odd_gap(reader: &AmountReader<'_>, tree: &Tree) -> Option<usize> {
    let parent = |node: usize| tree.parent(node as u32).unwrap_or(0) as usize;
    let mut has_filled_child = vec![false; tree.node_count()];
    for (node, _) in reader.filled() {
        has_filled_child[parent(node)] = true;
    }
    let is_cost = reader.column.role == Role::Cost;
    reader
        .gaps()
        .find(|&(node, cell)| is_cost || !cell.is_empty() || has_filled_child[parent(node)])
        .map(|(node, _)| node)
}
