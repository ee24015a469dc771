//! Links as the rows of a table: a plain edge list, or a crawler's export with a type and a status
//! in each row.
//!
//! `columns` says what stands where, `rows` reads the names as they are written, `collect` makes a
//! draft of them, `targets` resolves those that depend on their source, `crawl` finds which names
//! mean one page, and `unclear` refuses names that may mean something else.

mod collect;
mod columns;
mod crawl;
mod lines;
mod origins;
mod robots;
mod row_type;
mod rows;
mod spellings;
mod targets;
mod unclear;

use super::SiteSettings;
use super::draft::Draft;
use crate::message::Result;
use crate::named::Site;
use crate::read::table::Table;
use crate::read::table::header::Header;
use collect::Collector;
use columns::LinkColumns;
use crawl::Crawl;
use robots::Robots;
use row_type::{RowType, TypeColumn};
use rows::RowReader;

/// The site whose links are the rows of the `table`.
pub fn from_table(table: Table, settings: &SiteSettings) -> Result<Site> {
    let header = Header::find(&table, &settings.wanted())?;
    let columns = LinkColumns::choose(&table, &header, settings)?;
    table.require_names(header.start, &[columns.source, columns.target])?;
    let kinds = columns.crawler_types(&table, &header);
    let is_export = kinds.iter().any(|&kind| kind != RowType::Redirect);
    let format = if is_export {
        "a crawler's export"
    } else {
        table.format
    };
    let has_statuses = columns.target_status.is_some();
    let types = columns
        .kind
        .map(|column| TypeColumn::new(column, &kinds, has_statuses));

    let mut collector = Collector::new(draft_of_columns(&table, &header, &columns));
    let robots = Robots::find(&header, &columns, settings.options.indexable);
    let mut rows = RowReader::new(&header, &columns, types, robots, is_export);
    table.stream_in_stages(
        header.start,
        |batch| rows.read(batch),
        |edges| collector.add(edges),
    )?;
    let (mut draft, lines) = collector.finish(&rows.moved_assets)?;
    rows.finish(&mut draft)?;

    let mut crawl = Crawl::new(
        draft,
        lines,
        settings.options.base_url.as_ref(),
        has_statuses,
    );
    let home = crawl.home(settings.options.home.as_deref())?;
    if !is_export {
        unclear::refuse(&crawl, home, settings.options.base_url.is_some())?;
    }
    if columns.lists_links(&header) {
        crawl.note_uncrawled(home);
    }
    let listed = settings.listed(|name| crawl.find(name).is_some())?;
    crawl.list(&listed);
    crawl.into_site(home, is_export, settings, format)
}

/// A draft that says which columns are read.
fn draft_of_columns(table: &Table, header: &Header, columns: &LinkColumns) -> Draft {
    let mut draft = Draft::default();
    if let Some(sheet) = &table.sheet {
        draft.facts.push(("Sheet", sheet.clone()));
    }
    let roles = [
        ("source", Some(columns.source)),
        ("target", Some(columns.target)),
        ("type", columns.kind),
        ("status", columns.target_status.or(columns.source_status)),
    ];
    let mut read = Vec::new();
    for (role, column) in roles {
        if let Some(column) = column {
            read.push(format!("{role} = {}", header.title(column)));
        }
    }
    draft.facts.push(("Columns", read.join(", ")));
    draft.shows_failures = columns.target_status.or(columns.source_status).is_some();
    draft
}
