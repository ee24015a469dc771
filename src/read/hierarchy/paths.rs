//! Ids that are paths.

use super::link::Linked;
use super::records::Records;
use super::trie::{self, Node, Trie};
use crate::graph::NONE;
use crate::named::words::trim;

/// Links each path to its prefix, and adds rows for the prefixes that have none.
pub fn link(records: &mut Records, separator: &str) -> Linked {
    let mut trie = Trie::default();
    let mut node_of_row = Vec::with_capacity(records.len());
    let mut ends = Vec::new();
    for (row, &id) in records.id_of_row.iter().enumerate() {
        let path = records.id(row);
        let mut start = without_end(path, separator);
        while !start.is_empty() {
            ends.push(start.len());
            start = parent(start, separator);
        }

        let mut node = NONE;
        let mut passed = 0;
        while let Some(end) = ends.pop() {
            let next = Node {
                parent: node,
                id,
                length: end as u32,
            };
            node = trie.reach(next, &path[passed..end]);
            passed = end;
        }
        node_of_row.push(node);
    }
    let nodes = trie.into_nodes();
    trie::link_rows(records, &nodes, node_of_row)
}

/// The path without any separators at its end, unless it is nothing else.
fn without_end<'a>(path: &'a str, separator: &'a str) -> &'a str {
    match trim(path.trim_end_matches(separator)) {
        "" => separator,
        trimmed => trimmed,
    }
}

/// The path without its last part, which is empty at the top. Above `/usr` is `/`.
fn parent<'a>(path: &'a str, separator: &'a str) -> &'a str {
    match path.rsplit_once(separator) {
        Some((before, _)) if path != separator => without_end(trim(before), separator),
        _ => "",
    }
}
