//! The nodes that the options of a question name.

use super::conditions::meeting;
use super::lookup::{Lookup, MOST_SHOWN};
use super::request::{Notes, Request};
use crate::error::ErrorKind;
use crate::graph::{flags, nodes_where};
use crate::message::{Error, Place, Result, Warning};
use crate::named::words::{self, agree, count, printable, quote, trim};
use crate::named::{AnyGraph, Graph, Hierarchy, List, Names, Subject, UnknownName, WHERE};
use crate::options::files::{Selected, Selection};
use crate::options::{EXCLUDE, Opt, QuestionOptions, SKIP_UNKNOWN};
use crate::problem::ascending;
use std::collections::HashMap;
use std::path::Path;

pub struct Finder<'a> {
    graph: &'a AnyGraph,
    asked: &'a QuestionOptions,
    notes: &'a mut Notes,
    /// The leaves that are known to be excluded, ascending.
    excluded: Vec<u32>,
}

impl<'a> Finder<'a> {
    pub fn new(request: Request<'a>, graph: &'a AnyGraph, notes: &'a mut Notes) -> Self {
        Self {
            graph,
            asked: request.options,
            notes,
            excluded: Vec::new(),
        }
    }

    /// The leaves that are excluded. Call this first, so that their faulty cells stop no later
    /// condition.
    pub fn excluded(&mut self) -> Result<Vec<u32>> {
        for selection in &self.asked.exclude {
            let leaves = self.nodes(&EXCLUDE, std::slice::from_ref(selection))?;
            self.excluded = ascending([&self.excluded[..], &leaves].concat());
        }
        Ok(self.excluded.clone())
    }

    /// The leaves of the `selections` that were given to an `option`.
    pub fn nodes(&mut self, option: &Opt, selections: &[Selection]) -> Result<Vec<u32>> {
        let mut named = Vec::new();
        let mut masked = Vec::new();
        for Selection(listed) in selections {
            match listed {
                Selected::Typed(text, _) if is_one_name(trim(text), self.graph.names()) => {
                    let list = List::from_iter([trim(text)]);
                    named.extend(self.find_all(option, &list, None)?);
                }
                Selected::Names(list) | Selected::Typed(_, list) => {
                    named.extend(self.find_all(option, list, None)?)
                }
                Selected::File(list, from) => {
                    named.extend(self.find_all(option, list, Some(&from.file))?)
                }
                Selected::Mask(mask) => masked.extend(self.masked(mask)),
            }
        }
        // A mask may pick an inner node's row by its inferred values, which says nothing of leaves.
        if let Graph::Tree(tree) = &self.graph.graph {
            named = leaves_under(tree, named);
        }
        Ok([named, masked].concat())
    }

    /// The nodes whose rows of the metadata the `mask` picks. The titles are line 1.
    fn masked(&self, mask: &[bool]) -> Vec<u32> {
        let Graph::Tree(tree) = &self.graph.graph else {
            return Vec::new();
        };
        let lines = tree.metadata_lines.iter();
        let picked = lines.filter(|&&(line, _)| mask[line as usize - 2]);
        picked.map(|&(_, node)| node).collect()
    }

    /// The nodes of a `list`, which may be from a `file`.
    pub fn find_all(&mut self, option: &Opt, list: &List, file: Option<&str>) -> Result<Vec<u32>> {
        let say = |place: Place, text: String| {
            let text = format!("{option}: {text}");
            match file {
                Some(file) => place.warning(text).within(file, None),
                None => Warning::new(text),
            }
        };
        let mut found = Lookup::of(list, self.graph);
        found.count_respelled(self.graph.names(), &mut self.notes.respelled);
        if let Some((place, UnknownName(why))) = found.ambiguous {
            return Err(Error::of_kind(ErrorKind::BadInput, say(place, why)));
        }
        if let Graph::Tree(tree) = &self.graph.graph {
            for (_, text) in found
                .absent
                .extract_if(.., |(_, name)| name.starts_with(WHERE))
            {
                let nodes = meeting(tree, option, text, self.asked, &self.excluded, self.notes)?;
                found.nodes.extend(nodes);
            }
            find_clades(tree, option, &mut found)?;
        }
        match found.absent.first() {
            None => {}
            Some(&(place, _)) if self.asked.skip_unknown => {
                self.notes.warnings.push(say(place, skipped(&found)))
            }
            Some(&(place, first)) => {
                return Err(Error::of_kind(
                    ErrorKind::BadInput,
                    say(place, self.refused(first, &found)),
                ));
            }
        }
        Ok(found.nodes)
    }

    /// Names all the absent names from the `first` on, so that one run is enough to mend a list.
    fn refused(&self, first: &str, found: &Lookup<'_>) -> String {
        let UnknownName(mut why) = self.graph.names().absent(first);
        if Path::new(first).is_file() {
            why += &format!("; to read that file, write @{}", printable(first));
        }
        let absent = found.absent_count();
        if absent > 1 {
            why += &format!(
                "; nor {} {}",
                agree(absent - 1, "is", "are"),
                words::list_first(MOST_SHOWN - 1, found.absent_names().skip(1))
            );
        }
        format!(
            "{why}; correct {}, or pass {SKIP_UNKNOWN}",
            agree(absent, "it", "them")
        )
    }
}

/// The `nodes`, with the leaves under each inner one in its place. A gate or a team that shares
/// members is not the same as those, so there the nodes are left for the question to refuse.
fn leaves_under(hierarchy: &Hierarchy, nodes: Vec<u32>) -> Vec<u32> {
    if nodes.is_empty() || hierarchy.sharing.is_some() || hierarchy.subject == Subject::Faults {
        return nodes;
    }
    let tree = &hierarchy.tree;
    let mut is_meant = flags(tree.node_count(), &nodes);
    for (node, parent) in tree.branches() {
        is_meant[node] |= is_meant[parent];
    }
    let is_leaf = tree.leaf_flags();
    nodes_where(is_leaf.len(), |node| is_leaf[node] & is_meant[node])
}

/// Finds the absent names that are part of an inner node's label, as `g__Vibrio` is of
/// `98:f__Vibrionaceae; g__Vibrio`.
fn find_clades(hierarchy: &Hierarchy, option: &Opt, found: &mut Lookup<'_>) -> Result<()> {
    if found.absent.is_empty() || hierarchy.is_from_table {
        return Ok(());
    }
    let names = &hierarchy.names;
    let mut clades = HashMap::<&str, _>::from_iter(found.absent.iter().map(|it| (it.1, None)));
    let is_leaf = hierarchy.tree.leaf_flags();
    for node in nodes_where(is_leaf.len(), |node| !is_leaf[node]) {
        for part in names.clade(node).split(';').map(trim) {
            let clade = clades.get_mut(part).filter(|_| !part.is_empty());
            if let Some(other) = clade.and_then(|clade| clade.replace(node)) {
                let [one, other] = [other, node].map(|node| quote(&names.spell(node)));
                let part = quote(part);
                let why = format!("{part} may be {one} or {other}; write one of those");
                return Err(option.error(why));
            }
        }
    }
    for (_, name) in found
        .absent
        .extract_if(.., |(_, name)| clades[name].is_some())
    {
        found.nodes.extend(clades[name]);
    }
    Ok(())
}

fn skipped(found: &Lookup<'_>) -> String {
    let are = agree(found.absent_count(), "is", "are");
    format!(
        "{} {are} not in the input, and {are} skipped: {}",
        count(found.absent_count(), "name"),
        words::list(found.absent_names())
    )
}

/// `a,b` is like `a_b`, so it is one name only if it is spelled so, or if its parts are none.
fn is_one_name(text: &str, names: &Names) -> bool {
    let is_known = |name: &str| matches!(names.try_find(trim(name)), Ok(Some(_)));
    let is_like_one = || !text.contains(WHERE) && is_known(text) && !text.split(',').all(is_known);
    text.contains(',') && (names.has(text) || is_like_one())
}
