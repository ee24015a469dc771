//! Gives a site the weights in its metadata, and the pages that it marks as not indexed.

use super::{LoadedTable, Matches, Metadata};
use crate::message::Result;
use crate::named::words::{self, is_whole_address, path_of, quote};
use crate::named::{Amounts, Claims, Decimal, Site};
use crate::options::{BASE_URL, DecimalMark, InputOptions, WEIGHT_COLUMN};
use crate::problem::quorum::MAX_SUM;
use crate::read::find_page;
use crate::read::site::indexing::IndexingColumns;
use crate::read::site::{absolute, host_without_www};
use crate::read::table::notes::{CellType, never_calculated};
use crate::read::table::numbers::Notation;
use crate::read::table::vocabulary::is_number;
use std::collections::{BTreeMap, HashMap};

/// The normalized titles of a column that says which visitors or days a row counts.
const SEGMENT_TITLES: &str = "segment segmentname comparison daterange datecomparison";

pub struct SiteMetadata {
    table: LoadedTable,
    weights: Option<usize>,
    segments: Option<usize>,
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
        if let Some(column) = weights {
            self.require_one_column(column, options)?;
        }
        let segments = self.header.titled(SEGMENT_TITLES);
        let indexing = IndexingColumns::find(&self.header, &[""]);
        Ok(SiteMetadata {
            table: self.load(weights.as_slice(), indexing.columns().chain(segments))?,
            weights,
            segments,
            indexing,
            decimal_mark: options.decimal_mark,
        })
    }

    /// Analytics repeats a title for each segment. A number picks one of those columns.
    fn require_one_column(&self, column: usize, options: &InputOptions) -> Result<()> {
        let titles = &self.header.titles;
        let repeats = titles
            .iter()
            .filter(|&title| *title == titles[column])
            .count();
        if repeats == 1 || options.weight_column.as_deref().is_some_and(is_number) {
            return Ok(());
        }
        Err(self.header.place.error(format!(
            "{repeats} columns are titled {}, as for several segments; pass the number of one, \
             such as {}",
            self.header.title(column),
            WEIGHT_COLUMN.to(column + 1)
        )))
    }
}

impl SiteMetadata {
    pub fn join(&self, site: &mut Site) -> Result<()> {
        let table = &self.table;
        let top = self.top_of_paths(site);
        let is_ours = |name: &&str| !name.starts_with('/') || name.starts_with(top);
        let mut matches = table.matches(&table.all_rows(), &site.names, |name| {
            find_page(site, Some(name).filter(is_ours)?)
        })?;
        if self.weights.is_none() && self.indexing.columns().next().is_none() {
            let advice = format!("name that of the pages' weights with {WEIGHT_COLUMN}");
            return Err(table.unused(&advice));
        }
        self.require_one_host(site, &matches)?;
        site.facts.append(&mut matches.facts);
        let mut claims = Claims::default();
        for row in 0..table.row_count() {
            let cell = |column| table.cells[&column].get(row);
            self.indexing.note(cell, cell(matches.column), &mut claims);
        }
        claims.mark(site);
        if let Some(column) = self.weights {
            self.keep_one_segment(site, &mut matches)?;
            self.require_one_table(&matches)?;
            self.weigh(site, column, &matches.nodes)?;
        }
        Ok(())
    }

    /// How the site's own paths start in the table. If any has the path at which the site is
    /// served, they start at the top of the host, and the others are not ours.
    fn top_of_paths<'a>(&self, site: &'a Site) -> &'a str {
        let top = path_of(site.base.as_deref().unwrap_or("/"));
        let mut names = self
            .table
            .ids
            .iter()
            .flat_map(|column| self.table.cells[column].iter());
        if names.any(|name| name.starts_with(top)) {
            top.trim_end_matches('/')
        } else {
            ""
        }
    }

    /// Where the site's host is not known, rows of any host match its paths.
    fn require_one_host(&self, site: &Site, matches: &Matches) -> Result<()> {
        let base = site.base.as_deref().unwrap_or_default();
        if is_whole_address(base) || is_whole_address(&site.names.raw(site.home)) {
            return Ok(());
        }
        let names = &self.table.cells[&matches.column];
        let hosts = first_rows(matches, |row| {
            Some(host_without_www(&absolute(names.get(row))?).to_owned())
        });
        match hosts.values().max().filter(|_| hosts.len() > 1) {
            None => Ok(()),
            Some(&row) => Err(self.table.error(row, format!(
                "rows of several hosts match the site's paths: {}; say with {BASE_URL} which is \
                 its own",
                words::list(hosts.keys())
            ))),
        }
    }

    /// Segments overlap, so they are never added. If one is of all users, the others are skipped.
    fn keep_one_segment(&self, site: &mut Site, matches: &mut Matches) -> Result<()> {
        let table = &self.table;
        let Some(column) = self.segments else {
            return Ok(());
        };
        let cells = &table.cells[&column];
        let segments = first_rows(matches, |row| Some(cells.get(row)));
        let Some(&row) = segments.values().max().filter(|_| segments.len() > 1) else {
            return Ok(());
        };
        let Some(&all) = segments
            .keys()
            .find(|name| name.eq_ignore_ascii_case("All Users"))
        else {
            let segments = words::list(segments.keys());
            let why = format!("there are several segments, {segments}; keep the rows of one");
            return Err(table.error(row, why));
        };
        for (row, page) in matches.nodes.iter_mut().enumerate() {
            page.take_if(|_| cells.get(row) != all);
        }
        site.facts.push(("Segment", quote(all)));
        Ok(())
    }

    /// Analytics exports each comparison as a table of its own, below the first. Tables that were
    /// only joined have each address once.
    fn require_one_table(&self, matches: &Matches) -> Result<()> {
        let names = &self.table.cells[&matches.column];
        let title = &self.table.header.titles[matches.column];
        let mut tables = 0;
        let mut table_of = HashMap::new();
        for (row, page) in matches.nodes.iter().enumerate() {
            let name = names.get(row);
            tables += usize::from(name == title);
            if page.is_some() && *table_of.entry(name).or_insert(tables) != tables {
                let name = quote(name);
                let why =
                    format!("{name} is in two tables, as for several segments; keep one table");
                return Err(self.table.error(row, why));
            }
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
                CellType::Uncalculated => return Err(fault(row, &never_calculated())),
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
        site.weight_title = table.header.text(column).into();
        site.facts.push(("Weights", title));
        Ok(())
    }
}

/// The first row with each `key`, among those that are about a page.
fn first_rows<Key: Ord>(
    matches: &Matches,
    key: impl Fn(usize) -> Option<Key>,
) -> BTreeMap<Key, usize> {
    let mut rows = BTreeMap::new();
    for (row, page) in matches.nodes.iter().enumerate() {
        if let Some(key) = page.and_then(|_| key(row)) {
            rows.entry(key).or_insert(row);
        }
    }
    rows
}
