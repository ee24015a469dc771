//! Saved plans. They are lists, but a table may also give each row's case, or its link's source.

use super::list::{self, ListFile, ListRows};
use super::open::FileOrColumns;
use super::table::{Row, vocabulary::normalized};
use crate::message::Result;
use crate::named::words::quote;
use crate::named::{List, Role};
use crate::options::Problem;
use std::collections::BTreeMap;

/// The plans of a file.
#[derive(Debug)]
pub enum Plans {
    /// One for each case in turn.
    InOrder(Vec<List>),
    /// By the case's place from 0. A table has no row for a case whose plan is empty.
    ByCase(BTreeMap<usize, List>),
}

/// The plans for this `problem`. An empty file holds one empty plan.
pub fn read(input: FileOrColumns, problem: Problem) -> Result<Plans> {
    let rows = match list::open(input, Some(problem))? {
        ListFile::Lists(lists) => return Ok(Plans::InOrder(lists)),
        ListFile::Rows(rows) => rows,
    };
    let titles = &rows.header.titles;
    if problem == Problem::Quorum {
        require_one_rank(&rows)?;
    }
    if let Some(cases) = titles.iter().position(|title| title == "case")
        && titles[0] == "name"
    {
        return by_case(&rows, cases);
    }
    let list = if problem == Problem::Reach {
        links(&rows)?
    } else if let Some(mark) = rows.header.titled("kept inplan") {
        // Our table of every node marks those of the plan. A workbook stores `false` as 0.
        let is_in =
            |row: &Row<'_>| !matches!(&*normalized(row.get(mark)), "false" | "no" | "0" | "");
        rows.cells(rows.rows().filter(is_in), rows.name_column())
    } else {
        rows.names(rows.name_column())?
    };
    Ok(Plans::InOrder(vec![list]))
}

/// Refuses our own table of a list of plans. Where each has one leaf, that cannot be told from
/// someone's ranking of one plan's leaves.
fn require_one_rank(rows: &ListRows) -> Result<()> {
    let mut titles = rows.header.titles.iter().enumerate();
    let Some((column, _)) = titles.rfind(|(_, title)| *title != "case") else {
        return Ok(());
    };
    if rows.header.titles[0] != "name" || rows.header.titles[column] != "rank" {
        return Ok(());
    }
    let ranks = Vec::from_iter(rows.rows().map(|row| row.get(column).to_owned()));
    let second = ranks.iter().position(|rank| *rank != ranks[0]);
    match second.and_then(|second| rows.rows().nth(second)) {
        Some(row) if ranks.windows(2).any(|pair| pair[0] == pair[1]) => {
            Err(list::several_plans(row.place()))
        }
        _ => Ok(()),
    }
}

/// The pages to link and, if a column has them, the pages that are to carry the links.
fn links(rows: &ListRows) -> Result<List> {
    let header = &rows.header;
    // A title such as "URL" names the pages, and says nothing of a link's ends.
    let end = |role| {
        let mut columns = header.usual(role).into_iter();
        columns.find(|&column| Role::Name.rank(&header.titles[column]).is_none())
    };
    let Some(sources) = end(Role::Source) else {
        return rows.names(rows.page_column());
    };
    let targets = end(Role::Target).unwrap_or_else(|| rows.name_column());
    let links = rows.rows().filter(|row| !row.get(0).starts_with("# "));
    let mut list = rows.cells(links.clone(), targets);
    list.sources = Some(rows.cells(links, sources).into());
    Ok(list)
}

fn by_case(rows: &ListRows, column: usize) -> Result<Plans> {
    let mut cases: BTreeMap<usize, Vec<Row<'_>>> = BTreeMap::new();
    for row in rows.rows().filter(|row| !row.get(0).is_empty()) {
        let Ok(number @ 1..) = row.get(column).parse::<usize>() else {
            let case = quote(row.get(column));
            return Err(row
                .place()
                .error(format!("{case} is no case; write its number, from 1")));
        };
        cases.entry(number - 1).or_default().push(row);
    }
    let plans = cases
        .into_iter()
        .map(|(case, own)| (case, rows.cells(own.into_iter(), 0)));
    Ok(Plans::ByCase(plans.collect()))
}
