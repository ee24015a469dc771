//! Reads the cells of costs, weights, thresholds and lengths.

use crate::named::words::{agree, count, quote};
use crate::named::{Amounts, Decimal, Hierarchy, Strings};
use crate::read::table::Locale;
use crate::read::table::numbers::{Mark, Notation};
use crate::read::table::vocabulary::{Role, is_null};
use crate::read::{Error, Place, Result, lengths, quota};

/// One column of amounts. `cells` and `lines` go by row, and `rows` by node.
pub struct Column<'a> {
    pub role: Role,
    pub title: String,
    pub cells: &'a Strings,
    /// The cells of every column of amounts.
    pub beside: &'a [Strings],
    pub lines: &'a [u32],
    pub rows: &'a [u32],
}

impl Column<'_> {
    /// Only the cells that count are read: a cost on a leaf, a threshold above one, the others below the root.
    pub fn read_into(
        &self,
        hierarchy: &mut Hierarchy,
        mark: Option<Mark>,
        locale: Locale,
    ) -> Result<()> {
        let leaf = hierarchy.tree.leaf_flags();
        let counts = |&node: &usize| match self.role {
            Role::Cost => leaf[node],
            Role::Threshold => !leaf[node],
            _ => node > 0,
        };
        let counted = || {
            (0..self.rows.len())
                .filter(counts)
                .map(|node| (node, self.cell(node)))
        };
        let filled = || counted().filter(|(_, cell)| !is_null(cell));
        let notation = Notation::of(self.cells.iter(), mark, locale)
            .or(self.beside.iter().flat_map(Strings::iter));
        if let Some((node, cell)) = filled().find(|(_, cell)| notation.guesses(cell)) {
            let doubt = format!(
                "{} is read with a decimal point; if that marks thousands, pass --decimal-mark comma",
                quote(cell)
            );
            hierarchy.warn_of(
                self.role,
                crate::message::Warning::new(self.error(node, doubt).to_string()),
            );
        }
        let plain = |node: usize| {
            notation
                .plain(self.cell(node))
                .map_err(|why| self.error(node, why))
        };
        let no_number = |node: usize| {
            let fault = if self.cell(node).starts_with(['-', '−']) && self.role != Role::Length {
                "is negative"
            } else {
                "is not a number of at most 36 digits"
            };
            self.error(
                node,
                format!(
                    "{} {fault}; write a plain number, or leave the cell empty",
                    quote(self.cell(node))
                ),
            )
        };

        if self.role == Role::Threshold {
            let in_percent = ["%", "pct", "percent"]
                .iter()
                .any(|unit| self.title.to_lowercase().contains(unit));
            for (node, cell) in filled() {
                let is_count = cell
                    .chars()
                    .all(|letter| !letter.is_alphabetic() && !"%/>≥".contains(letter));
                let mut text = if is_count { plain(node)? } else { cell.into() };
                // Under a title in percent, 0.6 is as unclear as ever.
                if in_percent
                    && Decimal::parse(text.trim_start_matches(['>', '=']))
                        .is_some_and(|number| number.to_f64() >= 1.0)
                {
                    text.to_mut().push('%');
                }
                let quota = quota::parse(quota::unrounded(&text).as_deref().unwrap_or(&text));
                hierarchy
                    .thresholds
                    .push((node as u32, quota.map_err(|why| self.error(node, why))?));
            }
            return Ok(());
        }
        if self.role == Role::Length {
            let mut all = vec![lengths::MISSING; self.rows.len()];
            for (node, _) in filled() {
                all[node] = lengths::parse(&plain(node)?).ok_or_else(|| no_number(node))?;
            }
            lengths::settle(hierarchy, all);
            return Ok(());
        }

        let (mut units, mut scales) = (vec![1; self.rows.len()], vec![0u8; self.rows.len()]);
        for (node, _) in filled() {
            let number = Decimal::parse(&plain(node)?).ok_or_else(|| no_number(node))?;
            (units[node], scales[node]) = (number.units, number.scale as u8);
        }
        let scale = scales.iter().copied().max().unwrap_or(0).into();
        for (node, (units, own)) in units
            .iter_mut()
            .zip(scales)
            .enumerate()
            .filter(|_| scale > 0)
        {
            let too_long = || {
                self.error(
                    node,
                    format!(
                        "with {scale} decimal places, as another cell has, this number is too long; round the column"
                    ),
                )
            };
            *units = Decimal {
                units: *units,
                scale: own.into(),
            }
            .in_units(scale)
            .ok_or_else(too_long)?
            .0;
        }
        *(if self.role == Role::Cost {
            &mut hierarchy.costs
        } else {
            &mut hierarchy.weights
        }) = Some(Amounts {
            units: units.into(),
            scale,
        });

        let mut empty = counted().filter(|(_, cell)| is_null(cell));
        if empty.clone().next().is_some() {
            let (number, noun) = (
                empty.clone().count(),
                if self.role == Role::Cost {
                    "leaf"
                } else {
                    "node"
                },
            );
            let assumed = format!(
                "{} {} no {}, so 1 is assumed",
                count(number, noun),
                agree(number, "has", "have"),
                self.role.word()
            );
            // Whole teams without weights are usual. Any other gap, or a cell that says "n/a", may be a slip.
            let parent = |node: usize| hierarchy.tree.parent(node as u32).unwrap_or(0) as usize;
            let mut has_filled_child = vec![false; self.rows.len()];
            filled().for_each(|(node, _)| has_filled_child[parent(node)] = true);
            match empty.find(|&(node, cell)| {
                self.role == Role::Cost || !cell.is_empty() || has_filled_child[parent(node)]
            }) {
                Some((node, _)) => hierarchy.warn_of(
                    self.role,
                    crate::message::Warning::new(format!(
                        "{assumed}, as on line {}",
                        self.lines[self.rows[node] as usize]
                    )),
                ),
                None => hierarchy.facts.push(("Assumed", assumed)),
            }
        }
        Ok(())
    }

    fn cell(&self, node: usize) -> &str {
        self.cells.get(self.rows[node] as usize)
    }

    fn error(&self, node: usize, why: String) -> Error {
        Place::line(self.lines[self.rows[node] as usize]).error(format!("in {}, {why}", self.title))
    }
}
