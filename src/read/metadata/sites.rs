//! Gives a site the weights in its metadata, and the pages that it marks as not indexed.

use super::{LoadedTable, Metadata};
use crate::message::Result;
use crate::named::words::quote;
use crate::named::{Amounts, Claims, Decimal, Site};
use crate::options::{DecimalMark, InputOptions, WEIGHT_COLUMN};
use crate::problem::quorum::MAX_SUM;
use crate::read::find_page;
use crate::read::site::indexing::IndexingColumns;
use crate::read::table::notes::{CellType, HOW_TO_CALCULATE};
use crate::read::table::numbers::Notation;

pub struct SiteMetadata {
    table: LoadedTable,
    weights: Option<usize>,
    indexing: IndexingColumns,
    decimal_mark: Option<DecimalMark>,
}

impl Metadata {
    /// The `options` may name the column of weights, and the decimal mark.
    pub fn for_site(self, options: &InputOptions) -> Result<SiteMetadata> {
        let weights = match options.weight_column.as_deref() {
            Some("none") => None,
            Some(name) => Some(self.header.column(name, &WEIGHT_COLUMN)?),
            // Only these titles count here: for a page, "Shares" and "Votes" are statistics like
            // its visits.
            None => self.header.titled("weight weights"),
        };
        let indexing = IndexingColumns::find(&self.header, &[""]);
        Ok(SiteMetadata {
            table: self.load(weights.as_slice(), indexing.columns())?,
            weights,
            indexing,
            decimal_mark: options.decimal_mark,
        })
    }
}

impl SiteMetadata {
    pub fn join(&self, site: &mut Site) -> Result<()> {
        let table = &self.table;
        let matches = table.matches(&site.names, |name| find_page(site, name))?;
        if self.weights.is_none() && self.indexing.columns().next().is_none() {
            let advice = format!("name that of the pages' weights with {WEIGHT_COLUMN}");
            return Err(table.unused(&advice));
        }
        site.facts.extend(matches.facts);
        let mut claims = Claims::default();
        for row in 0..table.row_count() {
            let cell = |column| table.cells[&column].get(row);
            self.indexing.note(cell, cell(matches.column), &mut claims);
        }
        claims.mark(site);
        if let Some(column) = self.weights {
            self.weigh(site, column, &matches.nodes)?;
        }
        Ok(())
    }

    /// An export may have several rows for a page, such as one for each fragment. They are added.
    fn weigh(&self, site: &mut Site, column: usize, pages: &[Option<u32>]) -> Result<()> {
        let table = &self.table;
        let cells = &table.cells[&column];
        let title = table.header.title(column);
        let written = Notation::of(
            cells.iter(),
            std::iter::empty(),
            self.decimal_mark,
            table.locale,
        );
        let fault = |row, why: &str| table.error(row, format!("in {title}, {why}"));
        let mut numbers = Vec::new();
        for (row, &page) in pages.iter().enumerate() {
            let cell = cells.get(row);
            let Some(page) = page else {
                continue;
            };
            let notation = match table.notes.get(table.lines[row], column).content {
                CellType::Text => &written,
                CellType::Uncalculated => {
                    let why = format!("the formula was never calculated; {HOW_TO_CALCULATE}");
                    return Err(fault(row, &why));
                }
                _ => &Notation::STORED,
            };
            let plain = notation.plain(cell).map_err(|why| fault(row, &why))?;
            let why = || format!("{} is no weight; write a number from 0 up", quote(cell));
            let number = Decimal::parse(&plain).ok_or_else(|| fault(row, &why()))?;
            numbers.push((row, page, number));
        }

        let scales = numbers.iter().map(|(_, _, number)| number.scale);
        let scale = scales.max().unwrap_or(0);
        let mut units = vec![0; site.links.page_count()];
        let mut total = 0u128;
        for (row, page, number) in numbers {
            let weight = number.in_units(scale).map_or(MAX_SUM, |(units, _)| units);
            total = total.saturating_add(weight);
            if total >= MAX_SUM {
                let why = "the sum is over 36 digits long; round the column";
                return Err(fault(row, why));
            }
            units[page as usize] += weight;
        }
        site.weights = Some(Amounts {
            units: units.into(),
            scale,
        });
        site.facts.push(("Weights", title));
        Ok(())
    }
}
