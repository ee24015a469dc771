//! `where:region=Asia,year>=2020`: the nodes whose rows meet some conditions.

mod parse;
mod spans;
mod texts;

pub use texts::MISSING;

use super::columns::{Column, is_blank};
use super::request::Notes;
use crate::graph::nodes_where;
use crate::message::Result;
use crate::named::words::quote;
use crate::named::{Hierarchy, WHERE};

use crate::options::{Opt, QuestionOptions, SKIP_UNKNOWN};
use parse::parse;
use spans::Spans;
use texts::Texts;

/// The titles of the columns in a `text` of conditions. A malformed text stands for itself, so that
/// it is not taken for one that needs no column.
pub fn titles(text: &str) -> Vec<&str> {
    match parse(text) {
        Some(conditions) => conditions.iter().map(|condition| condition.title).collect(),
        None => vec![text],
    }
}

/// The nodes that meet all the conditions in the `text` that an `option` gives. The cells of
/// those that are `excluded` already may be faulty.
pub fn meeting(
    hierarchy: &Hierarchy,
    option: &Opt,
    text: &str,
    asked: &QuestionOptions,
    excluded: &[u32],
    notes: &mut Notes,
) -> Result<Vec<u32>> {
    let Some(conditions) = parse(text) else {
        return Err(option.error(format!(
            "{} is no condition; write {WHERE}COLUMN=VALUE, with =, !=, <, <=, > or >=, and join \
             several by commas",
            quote(text)
        )));
    };
    let date_column = asked.date_column.as_deref();
    let mut columns = Vec::new();
    for condition in &conditions {
        columns.push(Column::find(
            hierarchy,
            option,
            condition.title,
            date_column,
        )?);
    }
    let mut nodes = judged(hierarchy, &columns);
    let mut meets_all = vec![true; nodes.len()];
    for (condition, column) in conditions.iter().zip(&columns) {
        let spans = Spans {
            option,
            condition,
            column,
            nodes: &nodes,
            excluded,
        };
        let meets = match spans.met()? {
            Some(meets) => meets,
            None => {
                let texts = Texts::new(condition, column.attribute);
                if let Some(why) = texts.unknown().filter(|_| !asked.skip_unknown) {
                    return Err(option.error(format!("{why}; correct it, or pass {SKIP_UNKNOWN}")));
                }
                if let Some(fact) = texts.unknown().or_else(|| texts.other_spelling()) {
                    notes.warn(format!("{option}: {fact}"));
                }
                nodes.iter().map(|&node| texts.is_met_by(node)).collect()
            }
        };
        for (all, meets) in meets_all.iter_mut().zip(meets) {
            *all &= meets;
        }
    }
    let mut verdicts = meets_all.into_iter();
    nodes.retain(|_| verdicts.next() == Some(true));
    if nodes.is_empty() {
        notes.warn(format!("{option}: no leaf meets {}", quote(text)));
    }
    Ok(nodes)
}

/// The leaves. Inner nodes are judged instead only if they alone have values in the `columns`,
/// since theirs are often inferred, as Nextstrain's are.
fn judged(hierarchy: &Hierarchy, columns: &[Column<'_>]) -> Vec<u32> {
    let is_leaf = hierarchy.tree.leaf_flags();

    let leaves = nodes_where(is_leaf.len(), |node| {
        is_leaf[node] && !hierarchy.is_echo(node)
    });
    let has_value = |node: u32| columns.iter().any(|it| !is_blank(it.attribute.of(node)));
    if leaves.iter().copied().any(has_value) {
        return leaves;
    }
    let inner = nodes_where(is_leaf.len(), |node| {
        !is_leaf[node] && has_value(node as u32)
    });
    if inner.is_empty() { leaves } else { inner }
}
