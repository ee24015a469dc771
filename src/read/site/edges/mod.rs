//! Links as the rows of a table: a plain edge list, or a crawler's export with a type and a status
//! in each row.

mod columns;
mod crawl;
mod kind;
mod rows;

use super::SiteSettings;
use super::draft::Draft;
use crate::message::{Error, Result};
use crate::named::Site;
use crate::named::words::count;
use crate::read::table::Table;
use crate::read::table::header::Header;
use columns::LinkColumns;
use crawl::Crawl;

/// The site whose links are the rows of the `table`.
pub fn from_table(table: Table, settings: &SiteSettings) -> Result<Site> {
    let header = Header::find(&table, &settings.wanted())?;
    let columns = LinkColumns::choose(&table, &header, settings)?;
    let is_export = columns.kind.is_some();
    let format = if is_export {
        "a crawler's export"
    } else {
        table.format
    };

    let mut draft = Draft::default();
    if let Some(sheet) = &table.sheet {
        draft.facts.push(("Sheet", sheet.clone()));
    }
    note_columns(&mut draft, &header, &columns, settings);
    read_rows(&mut draft, table, &header, &columns)?;

    let mut crawl = Crawl::new(draft, settings.base_url.as_ref());
    let home = crawl.home(settings.home.as_deref())?;
    for name in &settings.pages {
        crawl.list(rows::without_fragment(name));
    }
    crawl.into_site(home, is_export, format)
}

/// Says which columns are read, and what is doubtful about that.
fn note_columns(
    draft: &mut Draft,
    header: &Header,
    columns: &LinkColumns,
    settings: &SiteSettings,
) {
    let source = header.title(columns.source);
    let target = header.title(columns.target);
    draft
        .facts
        .push(("Columns", format!("source = {source}, target = {target}")));
    draft.warnings.extend(header.doubt.clone());
    if header.titles.is_empty() && header.width > 2 && settings.columns.is_empty() {
        draft.warn(format!(
            "{}; only the first two are read, as source and target",
            header.listing()
        ));
    }
}

fn read_rows(
    draft: &mut Draft,
    table: Table,
    header: &Header,
    columns: &LinkColumns,
) -> Result<()> {
    let mut skipped = 0;
    table.stream(header.start, |batch| {
        skipped += rows::add(draft, batch, header, columns)?;
        Ok(())
    })?;
    if draft.fates.is_empty() {
        return Err(Error::new(
            "there is a header but no links; check the export",
        ));
    }
    if skipped > 0 {
        let rows = count(skipped, "row");
        draft
            .facts
            .push(("Skipped", format!("{rows} of a type that is no link")));
    }
    Ok(())
}
