//! An earlier table of a site's pages, for the faults that it shows.

use super::Metadata;
use crate::message::{Error, Place, Result};
use crate::named::words::quote;
use crate::options::SAVE_BASELINE;
use crate::options::files::FormerFault;
use crate::read::table::vocabulary::parse_bool;

impl Metadata {
    /// The depth of each page that was required, and each broken link.
    pub fn into_faults(mut self) -> Result<Vec<(String, FormerFault)>> {
        let Some(depths) = self.header.titled("depth") else {
            return Err(Error::new(format!(
                "this is no baseline, nor a table with a column titled depth; write one with \
                 {SAVE_BASELINE}"
            )));
        };
        let names = self.header.titled("name").unwrap_or(0);
        let others = ["required", "planned", "broken"].map(|title| self.header.titled(title));
        self.id = Some(names);
        let table = self.load(&[depths], others.into_iter().flatten())?;
        let mut faults = Vec::new();
        for row in 0..table.row_count() {
            let cell = |column: usize| table.cells[&column].get(row);
            let [required, planned, broken] = others.map(|column| column.map(cell));
            let fault = match cell(depths).trim_end_matches(".0").parse() {
                Ok(depth) => FormerFault::Deep(Some(depth)),
                Err(_) if cell(depths).is_empty() => FormerFault::Unreachable,
                Err(_) => {
                    let cell = quote(cell(depths));
                    let why = format!("{cell} is no depth; write a whole number, or nothing");
                    return Err(Place::line(table.lines[row]).error(why));
                }
            };
            // Where no column says it, a deep page was required if the plan brought it in.
            let was_required = match required {
                Some(required) => parse_bool(required) != Some(false),
                None => planned != Some(""),
            };
            if was_required {
                faults.push((cell(names).into(), fault));
            }
            for target in broken.unwrap_or_default().split_whitespace() {
                faults.push((cell(names).into(), FormerFault::Broken(target.into())));
            }
        }
        Ok(faults)
    }
}
