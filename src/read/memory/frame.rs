//! Columns as the rows of a table.

use crate::message::{Error, Place, Result};
use crate::named::words::{count, quote};
use crate::named::{Columns, Strings};
use crate::read::table::{Batch, Locale, Table};
use crate::read::window::MAX_FIELD;

/// The line of the first row, as in a file that has the titles on its first.
const FIRST_LINE: u64 = 2;

pub fn table(Columns(columns): Columns) -> Result<Table> {
    let height = common_height(&columns)?;
    let mut header = Batch::default();
    for (title, _) in &columns {
        header.push(title);
    }
    header.keep_row(FIRST_LINE - 1);
    let frame = Frame {
        columns,
        height,
        next_row: 0,
        header: Some(header),
    };
    let mut table = Table::new(Box::new(frame), "a table in memory", Locale::Typed)?;
    table.has_header = true;
    Ok(table)
}

pub(super) fn common_height(columns: &[(String, Strings)]) -> Result<usize> {
    let Some((first_title, first)) = columns.first() else {
        return Err(Error::new("the input is empty; it has no column"));
    };
    match columns.iter().find(|(_, cells)| cells.len() != first.len()) {
        None => Ok(first.len()),
        Some((title, cells)) => Err(Error::new(format!(
            "column {} has {}, and column {} has {}; give every column the same number",
            quote(title),
            count(cells.len(), "cell"),
            quote(first_title),
            first.len()
        ))),
    }
}

/// Gives the rows in batches, the first of which starts with the header.
struct Frame {
    columns: Vec<(String, Strings)>,
    height: usize,
    next_row: usize,
    header: Option<Batch>,
}

impl Frame {
    fn fill(&mut self, mut batch: Batch) -> Result<Batch> {
        while self.next_row < self.height && !batch.is_full() {
            let row = self.next_row;
            self.next_row += 1;
            if self.columns.iter().all(|(_, cells)| cells.is_blank(row)) {
                continue;
            }
            let line = FIRST_LINE + row as u64;
            for (_, cells) in &self.columns {
                let cell = cells.get(row);
                if cell.len() > MAX_FIELD {
                    let text = format!("a cell passes the limit of {} MiB", MAX_FIELD >> 20);
                    return Err(Place::line(line).error(text));
                }
                batch.push(cell);
            }
            batch.keep_row(line);
        }
        Ok(batch)
    }
}

impl Iterator for Frame {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        let batch = match self.header.take() {
            Some(header) => header,
            None if self.next_row < self.height => Batch::default(),
            None => return None,
        };
        Some(self.fill(batch))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::{Held, SiteSettings, TreeSettings};

    fn column<S: AsRef<str>>(title: &str, cells: impl IntoIterator<Item = S>) -> (String, Strings) {
        (title.into(), cells.into_iter().collect())
    }

    #[test]
    fn a_long_chain_is_read_across_batches_and_cut_at_the_subtree() {
        let ids: Vec<String> = (0..50_000).map(|node| format!("node {node}")).collect();
        let parents = std::iter::once("").chain(ids[..ids.len() - 1].iter().map(String::as_str));
        let columns = vec![column("parent", parents), column("id", &ids)];
        let settings = TreeSettings {
            subtree: Some("node 10".into()),
            ..TreeSettings::default()
        };
        let hierarchy = Held::Columns(Columns(columns)).hierarchy(settings).unwrap();
        assert_eq!(hierarchy.tree.node_count(), 49_990);
    }

    #[test]
    fn links_are_read() {
        let columns = vec![
            column("source", ["/", "/a"]),
            column("target", ["/a", "/b"]),
        ];
        let site = Held::Columns(Columns(columns))
            .site(SiteSettings::default())
            .unwrap();
        assert_eq!(site.links.page_count(), 3);
    }

    #[test]
    fn rows_are_counted_from_line_2() {
        let columns = vec![column("id", ["r", "", ""]), column("parent", ["", "", "r"])];
        let error = Held::Columns(Columns(columns))
            .hierarchy(TreeSettings::default())
            .err()
            .unwrap();
        assert_eq!(error.place(), Some(Place::line(4u8)));
    }

    #[test]
    fn unequal_columns_are_refused() {
        let error = table(Columns(vec![
            column("id", ["r", "a"]),
            column("parent", [""]),
        ]))
        .err()
        .unwrap();
        assert!(
            error.to_string().contains("\"parent\" has 1 cell"),
            "{error}"
        );
    }
}
