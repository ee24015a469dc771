//! An earlier table of a site's pages, with the depth that each then had.

use super::Metadata;
use crate::message::{Error, Place, Result};
use crate::named::words::quote;
use crate::options::FORMAT;

impl Metadata {
    /// Each page's name and its depth, or `None` if nothing led to it.
    pub fn into_depths(mut self) -> Result<Vec<(String, Option<u32>)>> {
        let Some(column) = self.header.titled("depth") else {
            return Err(Error::new(format!(
                "no column is titled depth; write the baseline with {}",
                FORMAT.to("table")
            )));
        };
        let names = self.header.titled("name").unwrap_or(0);
        self.id = Some(names);
        let table = self.load(&[column], std::iter::empty())?;
        let mut depths = Vec::new();
        for row in 0..table.row_count() {
            let cell = table.cells[&column].get(row);
            let depth = cell.trim_end_matches(".0").parse().ok();
            if depth.is_none() && !cell.is_empty() {
                let cell = quote(cell);
                let why = format!("{cell} is no depth; write a whole number, or nothing");
                return Err(Place::line(table.lines[row]).error(why));
            }
            depths.push((table.cells[&names].get(row).into(), depth));
        }
        Ok(depths)
    }
}
