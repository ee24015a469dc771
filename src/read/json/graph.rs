//! A graph with `nodes` beside its `links`, as networkx and d3 write it.

use super::fields::{Object, scalar};
use super::rows::JsonRows;
use crate::graph::NONE;
use crate::message::{Error, Result};
use crate::named::Role;
use crate::named::words::quote;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::HashSet;

/// The keys that may name a node, the likeliest first.
const NAME_KEYS: [&str; 5] = ["id", "key", "url", "name", "label"];

/// Applies to the `rows` of links what the `graph` round them says. A node without a link gets a
/// row without a target.
pub fn complete<'a>(rows: &mut JsonRows<'a>, graph: &Object<'a>, is_tree: bool) -> Result<()> {
    let Some(ends) = end_columns(rows) else {
        return Ok(());
    };
    let names = node_names(graph.get("nodes").unwrap_or("[]"), is_tree)?;
    let mut links = ends.map(|column| rows.take_column(column));
    replace_positions(&mut links, &names);

    let [sources, targets] = &links;
    let is_undirected = graph.get("directed") == Some("false") && !is_tree;
    for (link, row) in sources.iter().zip(targets).zip(0..) {
        add_link(rows, row, ends, link);
        if is_undirected {
            let back = rows.add_row(NONE);
            add_link(rows, back, ends, (link.1, link.0));
        }
    }
    let linked: HashSet<_> = links.iter().flatten().collect();
    for name in names.iter().filter(|name| !linked.contains(name)) {
        let row = rows.add_row(NONE);
        add_link(rows, row, ends, (name, &Cow::default()));
    }
    Ok(())
}

fn end_columns(rows: &JsonRows<'_>) -> Option<[u32; 2]> {
    let [source, target] = [["source", "from"], ["target", "to"]]
        .map(|keys| keys.iter().find_map(|key| rows.find_column(key)));
    Some([source?, target?])
}

fn add_link<'a>(
    rows: &mut JsonRows<'a>,
    row: u32,
    [from, to]: [u32; 2],
    (source, target): (&Cow<'a, str>, &Cow<'a, str>),
) {
    rows.add_cell(row, from, source.clone());
    rows.add_cell(row, to, target.clone());
}

/// The name of each item in the `list` of nodes.
fn node_names(list: &str, is_tree: bool) -> Result<Vec<Cow<'_, str>>> {
    let items: Vec<&RawValue> = serde_json::from_str(list)
        .map_err(|_| Error::new("\"nodes\" is no list; write one, with an \"id\" in each"))?;
    let is_amount = |key: &str| Role::AMOUNTS.iter().any(|role| role.rank(key).is_some());
    let mut names = Vec::new();
    for item in items.into_iter().map(RawValue::get) {
        let node = Object::parse(item);
        if is_tree && let Some(amount) = node.fields.iter().find(|field| is_amount(&field.key)) {
            return Err(Error::new(format!(
                "{} stands in \"nodes\", and a tree is read from its links alone; write a row \
                 for each node, with its parent",
                quote(&amount.title)
            )));
        }
        let name = NAME_KEYS.iter().find_map(|key| node.get(key));
        let name = name.unwrap_or(item);
        match scalar::<serde_json::Error>(name) {
            Ok(text) if !name.starts_with(['{', '[']) => names.push(text),
            _ => {
                let why = format!("the node {} has no \"id\"; give each one", quote(item));
                return Err(Error::new(why));
            }
        }
    }
    Ok(names)
}

/// Puts `names` in place of the ends of the `links`, if every end is an index into them and none is
/// a name itself.
fn replace_positions<'a>(links: &mut [Vec<Cow<'a, str>>; 2], names: &[Cow<'a, str>]) {
    let known: HashSet<_> = names.iter().collect();
    let name_at = |end: &str| names.get(end.parse::<usize>().ok()?);
    let mut ends = links.iter().flatten();
    if ends.all(|end| !known.contains(end) && name_at(end).is_some()) {
        for end in links.iter_mut().flatten() {
            *end = name_at(end).expect("each is a position").clone();
        }
    }
}
