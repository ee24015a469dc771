//! Reads the cells of costs, weights, thresholds and lengths.

use crate::graph::Tree;
use crate::message::{Error, Place, Result, Warning, setting_to};
use crate::named::words::{agree, count, quote};
use crate::named::{Amounts, Decimal, Hierarchy, Quota, Role, Strings};
use crate::read::table::Locale;
use crate::read::table::numbers::{DecimalMark, Notation};
use crate::read::table::vocabulary::is_null;
use crate::read::{lengths, quota};
use std::borrow::Cow;

/// One column of amounts. `cells` and `lines` go by row, and `rows` by node.
pub struct AmountColumn<'a> {
    pub role: Role,
    pub title: String,
    pub cells: &'a Strings,
    /// The cells of every column of amounts.
    pub beside: &'a [Strings],
    pub lines: &'a [u32],
    pub rows: &'a [u32],
}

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
            notation: Notation::of(self.cells.iter(), mark, locale).or(all_cells),
            is_leaf: hierarchy.tree.leaf_flags(),
        };
        if let Some(doubt) = reader.doubt_of_mark() {
            hierarchy.warn_of(self.role, doubt);
        }
        match self.role {
            Role::Threshold => hierarchy.thresholds = reader.thresholds()?,
            Role::Length => lengths::settle(hierarchy, reader.lengths()?),
            Role::Cost => {
                hierarchy.costs = Some(reader.decimals()?);
                reader.report_gaps(hierarchy);
            }
            _ => {
                hierarchy.weights = Some(reader.decimals()?);
                reader.report_gaps(hierarchy);
            }
        }
        Ok(())
    }

    fn cell(&self, node: usize) -> &str {
        self.cells.get(self.rows[node] as usize)
    }

    fn place(&self, node: usize) -> Place {
        Place::line(self.lines[self.rows[node] as usize])
    }

    fn error(&self, node: usize, why: &str) -> Error {
        self.place(node).error(format!("in {}, {why}", self.title))
    }

    fn no_number(&self, node: usize) -> Error {
        let cell = self.cell(node);
        let fault = if cell.starts_with(['-', '−']) && self.role != Role::Length {
            "is negative"
        } else {
            "is not a number of at most 36 digits"
        };
        let advice = "write a plain number, or leave the cell empty";
        self.error(node, &format!("{} {fault}; {advice}", quote(cell)))
    }

    fn too_long(&self, node: usize, scale: u32) -> Error {
        let why = format!(
            "with {scale} decimal places, as another cell has, this number is too long; round the \
             column"
        );
        self.error(node, &why)
    }

    fn is_titled_in_percent(&self) -> bool {
        let title = self.title.to_lowercase();
        ["%", "pct", "percent"]
            .iter()
            .any(|unit| title.contains(unit))
    }
}

/// A column, with what it takes to read its cells.
struct AmountReader<'a> {
    column: &'a AmountColumn<'a>,
    notation: Notation,
    is_leaf: Vec<bool>,
}

impl AmountReader<'_> {
    /// The nodes whose cells count, with those cells: a cost on a leaf, a threshold above one, and
    /// the others below the root. No other cell is read.
    fn counted(&self) -> impl Iterator<Item = (usize, &str)> {
        let counts = |&node: &usize| match self.column.role {
            Role::Cost => self.is_leaf[node],
            Role::Threshold => !self.is_leaf[node],
            _ => node > 0,
        };
        (0..self.is_leaf.len())
            .filter(counts)
            .map(|node| (node, self.column.cell(node)))
    }

    fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.counted().filter(|(_, cell)| !is_null(cell))
    }

    fn gaps(&self) -> impl Iterator<Item = (usize, &str)> {
        self.counted().filter(|(_, cell)| is_null(cell))
    }

    /// The node's `cell` in the form that programs read.
    #[inline]
    fn plain<'c>(&self, node: usize, cell: &'c str) -> Result<Cow<'c, str>> {
        self.notation
            .plain(cell)
            .map_err(|why| self.column.error(node, &why))
    }

    /// A warning about the first cell whose decimal mark is a guess.
    fn doubt_of_mark(&self) -> Option<Warning> {
        let (node, cell) = self
            .filled()
            .find(|(_, cell)| self.notation.guesses(cell))?;
        Some(self.column.place(node).warning(format!(
            "in {}, {} is read with a decimal point; if that marks thousands, pass {}",
            self.column.title,
            quote(cell),
            setting_to("decimal_mark", "comma"),
        )))
    }

    fn thresholds(&self) -> Result<Vec<(u32, Quota)>> {
        let is_in_percent = self.column.is_titled_in_percent();
        let mut thresholds = Vec::new();
        for (node, cell) in self.filled() {
            let mut text = if is_bare_number(cell) {
                self.plain(node, cell)?
            } else {
                cell.into()
            };
            // Under a title in percent, 0.6 is as unclear as ever.
            if is_in_percent && is_one_or_more(&text) {
                text.to_mut().push('%');
            }
            let unrounded = quota::unrounded(&text);
            let quota = quota::parse(unrounded.as_deref().unwrap_or(&text))
                .map_err(|why| self.column.error(node, &why))?;
            thresholds.push((node as u32, quota));
        }
        Ok(thresholds)
    }

    fn lengths(&self) -> Result<Vec<f64>> {
        let mut all = vec![lengths::MISSING; self.is_leaf.len()];
        for (node, cell) in self.filled() {
            let length = lengths::parse(&self.plain(node, cell)?);
            all[node] = length.ok_or_else(|| self.column.no_number(node))?;
        }
        Ok(all)
    }

    /// Costs or weights, 1 where there is none, in the unit of the cell with most decimal places.
    fn decimals(&self) -> Result<Amounts> {
        // A vector of `Decimal` would take twice the memory, and could not become the result.
        let mut units = vec![1; self.is_leaf.len()];
        let mut scales = vec![0u8; self.is_leaf.len()];
        for (node, cell) in self.filled() {
            let number = Decimal::parse(&self.plain(node, cell)?);
            let number = number.ok_or_else(|| self.column.no_number(node))?;
            units[node] = number.units;
            scales[node] = number.scale as u8;
        }

        let scale = u32::from(scales.iter().copied().max().unwrap_or(0));
        if scale > 0 {
            for (node, (units, own_scale)) in units.iter_mut().zip(scales).enumerate() {
                let number = Decimal {
                    units: *units,
                    scale: own_scale.into(),
                };
                let Some((scaled, _)) = number.in_units(scale) else {
                    return Err(self.column.too_long(node, scale));
                };
                *units = scaled;
            }
        }
        Ok(Amounts {
            units: units.into(),
            scale,
        })
    }

    /// Says how many nodes were given the amount 1: in a warning, if that may be a slip.
    fn report_gaps(&self, hierarchy: &mut Hierarchy) {
        let gaps = self.gaps().count();
        if gaps == 0 {
            return;
        }
        let role = self.column.role;
        let noun = if role == Role::Cost { "leaf" } else { "node" };
        let assumed = format!(
            "{} {} no {}, so 1 is assumed",
            count(gaps, noun),
            agree(gaps, "has", "have"),
            role.word()
        );
        match self.first_odd_gap(&hierarchy.tree) {
            Some(node) => {
                let place = self.column.place(node);
                hierarchy.warn_of(role, place.warning(format!("{assumed}, as in this row")));
            }
            None => hierarchy.facts.push(("Assumed", assumed)),
        }
    }

    /// Whole teams without weights are usual. Any other gap, or a cell that says "n/a", is odd.
    fn first_odd_gap(&self, tree: &Tree) -> Option<usize> {
        let parent = |node: usize| tree.parent(node as u32).unwrap_or(0) as usize;
        let mut has_filled_child = vec![false; tree.node_count()];
        for (node, _) in self.filled() {
            has_filled_child[parent(node)] = true;
        }
        let is_cost = self.column.role == Role::Cost;
        self.gaps()
            .find(|&(node, cell)| is_cost || !cell.is_empty() || has_filled_child[parent(node)])
            .map(|(node, _)| node)
    }
}

/// Whether a threshold is a number alone, and no word, share or comparison.
fn is_bare_number(cell: &str) -> bool {
    !cell.contains(|letter: char| letter.is_alphabetic() || "%/>≥".contains(letter))
}

/// Whether a threshold is a number of at least 1, perhaps after `>` or `>=`.
fn is_one_or_more(text: &str) -> bool {
    Decimal::parse(text.trim_start_matches(['>', '='])).is_some_and(|number| number.to_f64() >= 1.0)
}
