//! Reads the cells of costs, weights, thresholds, lengths and probabilities.

mod column;
mod exact;
mod gaps;
mod thresholds;
mod units;

pub use column::AmountColumn;

use crate::message::Result;
use crate::named::words::quote;
use crate::named::{Hierarchy, Role, Strings};
use crate::options::TeamWeight;
use crate::read::table::Locale;
use crate::read::table::numbers::Notation;
use crate::read::{TreeSettings, lengths};
use column::AmountReader;

impl AmountColumn<'_> {
    /// How the numbers are written, which all the rows show together.
    pub fn notation(&self, settings: &TreeSettings, locale: Locale) -> Notation {
        let all_cells = self.all_amounts.iter().flat_map(Strings::iter);
        let asked = settings.options.decimal_mark;
        Notation::of(self.texts(), all_cells, asked, locale)
    }

    /// Gives the `hierarchy` these amounts.
    pub fn read_into(
        &self,
        hierarchy: &mut Hierarchy,
        settings: &TreeSettings,
        notation: Notation,
    ) -> Result<()> {
        let reader = AmountReader {
            column: self,
            notation,
            is_leaf: hierarchy.tree.leaf_flags(),
            sharing: hierarchy.sharing.clone(),
        };
        reader.require_plain_cells()?;
        match self.role {
            // Thresholds are not added up, so they skip the check of units below.
            Role::Threshold => return thresholds::read_into(&reader, hierarchy),
            Role::Length => lengths::assign(hierarchy, read_lengths(&reader)?),
            Role::Probability => hierarchy.probabilities = Some(read_probabilities(&reader)?),
            Role::Cost => {
                hierarchy.costs = Some(exact::decimals(&reader)?);
                gaps::in_costs(&reader, hierarchy)?;
            }
            _ => {
                read_weights(&reader, hierarchy)?;
                gaps::in_weights(&reader, hierarchy, settings.options.team_weight)?;
            }
        }
        let is_by_team =
            self.role == Role::Weight && settings.options.team_weight != Some(TeamWeight::Sum);
        units::require_one(&reader, is_by_team.then_some(&hierarchy.tree))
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
    let column = reader.column;
    let unit = column.title.split_once(['(', '[']).unwrap_or_default().1;
    let is_scaled = ["10", "1e", "1E", "‰", "ppm"]
        .iter()
        .any(|it| unit.contains(it));
    let sign = if column.is_in_percent() { "%" } else { "" };
    let mut all = vec![f64::NAN; reader.is_leaf.len()];
    for (node, cell) in reader.filled() {
        let cell = cell.to_owned() + if cell.ends_with('%') { "" } else { sign };
        let probability = lengths::parse(&reader.plain(node, &cell)?);
        let valid = probability.filter(|it| (0.0..=1.0).contains(it) && !is_scaled);
        let why = "is no probability; write a number from 0 to 1, under a title without a scale";
        all[node] = valid.ok_or_else(|| column.error(node, &format!("{} {why}", quote(&cell))))?;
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
