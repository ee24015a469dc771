//! What each node is called.
//!
//! `repeats` finds the names that do not tell nodes apart, `stand_ins` names the teams that have
//! none, and `find` finds the node that a name means.

mod find;
mod repeats;
mod stand_ins;

pub use find::UnknownName;

use super::Strings;
use super::index::{Index, hash};
use super::labels::split_support;
use super::words::{guarded, one_line, printable, shorten};
use crate::graph::pick;
use crate::machine::prefetch::AHEAD;
use crate::machine::threads;
use find::LazyIndexes;
use stand_ins::StandIns;
use std::borrow::Cow;
use std::collections::HashMap;

/// The nodes' names. A node's *position* is its place in the input, from 0; `name#N` counts from 1.
#[derive(Debug, Clone, Default)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Names {
    count: usize,
    /// Set when nodes have no names but their numbers, and says from what those count.
    first_number: Option<usize>,
    strings: Strings,
    /// By node, its entry in `strings`. Empty where that is the node's own number.
    entries: Vec<u32>,
    /// By node. Empty where that is the node's own number.
    positions: Vec<u32>,
    /// By position, how much of its entry is the name. Where none is given, it is all.
    lengths: Vec<u32>,
    /// By position; empty if there are none.
    labels: Strings,
    /// By node, whether its name alone would mean another node or several. Empty if none does.
    repeated: Vec<bool>,
    /// Further names that mean a node, as a redirect's means its target.
    aliases: HashMap<String, u32>,
    /// The aliases that several nodes have, and that so mean none.
    namesakes: HashMap<String, Vec<u32>>,
    stand_ins: StandIns,
    /// The columns by which leaves were merged, which took their own names away.
    grouped_by: Option<String>,
    are_pages: bool,
    #[cfg_attr(feature = "transfer", serde(skip))]
    indexes: LazyIndexes,
}

impl Names {
    /// So many nodes, which are called by their numbers from `first` on.
    pub fn numbers(first: usize, count: usize) -> Self {
        Self {
            count,
            first_number: Some(first),
            ..Self::default()
        }
    }

    /// Node `i` is called `strings[entries[i]]`, or `strings[i]` if there are no entries.
    pub fn new(strings: Strings, entries: Vec<u32>) -> Self {
        let count = if entries.is_empty() {
            strings.len()
        } else {
            entries.len()
        };
        Self {
            count,
            strings,
            entries,
            ..Self::default()
        }
    }

    pub fn at_positions(self, positions: Vec<u32>) -> Self {
        Self { positions, ..self }
    }

    pub fn with_lengths(self, lengths: Vec<u32>) -> Self {
        Self { lengths, ..self }
    }

    pub fn with_labels(self, labels: Strings) -> Self {
        Self { labels, ..self }
    }

    /// Gives each node its `label`.
    pub fn relabel<'a>(&mut self, label: impl Fn(u32) -> &'a str) {
        let positions = self.nodes().map(|node| self.position(node) + 1);
        let mut labels = vec![""; positions.max().unwrap_or(0)];
        for node in self.nodes() {
            labels[self.position(node)] = label(node);
        }
        self.labels = labels.into_iter().collect();
        self.indexes = LazyIndexes::default();
    }

    /// Says that these are the names of pages, which have some `aliases`.
    pub fn of_pages(self, aliases: HashMap<String, u32>) -> Self {
        Self {
            aliases,
            are_pages: true,
            ..self
        }
    }

    /// Lets some further names mean nodes. A node that has such a name comes first.
    pub fn add_aliases(&mut self, aliases: Vec<(&str, u32)>) {
        for (alias, node) in aliases {
            self.namesakes.entry(alias.into()).or_default().push(node);
        }
        let unique = self.namesakes.extract_if(|_, nodes| nodes.len() == 1);
        self.aliases
            .extend(unique.map(|(alias, nodes)| (alias, nodes[0])));
    }

    /// Gives some nodes the names of their `groups` by these `columns`, and drops their labels.
    pub fn name_groups(&mut self, columns: &str, groups: &[(u32, &str)]) {
        if self.first_number.is_some() {
            self.strings = self.nodes().map(|node| self.raw(node)).collect();
            self.entries.clear();
            self.first_number = None;
        }
        self.entries = self.nodes().map(|node| self.entry(node)).collect();
        let mut labels: Vec<&str> = self.labels.iter().collect();
        for &(node, name) in groups {
            let position = self.position(node);
            self.entries[node as usize] = self.strings.len() as u32;
            self.strings.push(name);
            if let Some(length) = self.lengths.get_mut(position) {
                *length = name.len() as u32;
            }
            if let Some(label) = labels.get_mut(position) {
                *label = "";
            }
        }
        self.labels = labels.into_iter().collect();
        self.grouped_by = Some(columns.into());
        self.indexes = LazyIndexes::default();
    }

    /// The names of some `nodes`, which keep their positions and spellings.
    pub fn select(self, nodes: &[u32]) -> Self {
        let through = |map: &[u32]| {
            if map.is_empty() {
                nodes.to_vec()
            } else {
                pick(map, nodes)
            }
        };
        let repeated = if self.repeated.is_empty() {
            Vec::new()
        } else {
            pick(&self.repeated, nodes)
        };
        Self {
            count: nodes.len(),
            entries: through(&self.entries),
            positions: through(&self.positions),
            repeated,
            indexes: LazyIndexes::default(),
            ..self
        }
    }

    /// The name as the input has it, which may be empty or not unique.
    pub fn raw(&self, node: u32) -> Cow<'_, str> {
        let Some(first) = self.first_number else {
            return self.text(node).into();
        };
        let number = first + self.position(node);
        itoa::Buffer::new().format(number).to_owned().into()
    }

    /// A solver's `error`, with these names for its nodes.
    pub fn explain(&self, error: &crate::error::Error) -> String {
        error.describe(&|node| self.display(node), &|units| units.to_string())
    }

    /// One line that means this node and no other.
    pub fn spell(&self, node: u32) -> Cow<'_, str> {
        let name = self.raw(node);
        if name.is_empty()
            && let Some(stand_in) = self.stand_ins.name_at(self.position(node))
        {
            return stand_in.into();
        }
        // A name such as `x#1` may read as the position of another node.
        if survives_as_line(&name)
            && !self.is_repeated(node)
            && self.find_by_position(&name).is_none()
        {
            return name;
        }
        self.with_position(node).into()
    }

    /// A cell of a table that means this node and no other.
    pub fn spell_cell(&self, node: u32) -> Cow<'_, str> {
        let name = self.spell(node);
        let cell = match guarded(&name) {
            Cow::Borrowed(_) => name,
            Cow::Owned(cell) => cell.into(),
        };
        // `=x` and `'=x` would make the same cell.
        if self.find_guarded(&cell).is_none_or(|found| found == node) {
            return cell;
        }
        guarded(&self.with_position(node)).into_owned().into()
    }

    fn with_position(&self, node: u32) -> String {
        format!("{}#{}", one_line(&self.raw(node)), self.position(node) + 1)
    }

    /// The name with its label, safe to show and of bounded length.
    pub fn display(&self, node: u32) -> String {
        let name = self.spell(node);
        let label = one_line(self.label(node));
        let both = if label.is_empty() || label == name {
            name
        } else {
            format!("{name} ({label})").into()
        };
        printable(&shorten(&both, 120)).into_owned()
    }

    /// Whether the `name` is an alias, such as a redirect's.
    pub fn is_alias(&self, name: &str) -> bool {
        self.aliases.contains_key(name)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn are_pages(&self) -> bool {
        self.are_pages
    }

    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    /// What people call the node beside its name, or nothing.
    pub fn label(&self, node: u32) -> &str {
        if self.has_labels() {
            self.labels.get(self.position(node))
        } else {
            ""
        }
    }

    /// What an inner node's label says besides its support: the `Felidae` of `98:Felidae`. A serial
    /// number such as `NODE_12` says nothing.
    pub fn clade(&self, node: u32) -> &str {
        if self.first_number.is_some() {
            return "";
        }
        let (_, name) = split_support(self.text(node));
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
        let is_stem = |usual: &str| {
            stem.trim_end_matches(['_', ' '])
                .eq_ignore_ascii_case(usual)
        };
        let is_serial = stem.len() < name.len() && ["n", "node", "inner"].into_iter().any(is_stem);
        if is_serial { "" } else { name }
    }

    /// Whether the node's label is this `text`, and could be a support value.
    pub fn has_support(&self, node: u32, text: &str) -> bool {
        self.first_number.is_none() && self.text(node) == text && split_support(text).1.is_empty()
    }

    fn nodes(&self) -> impl Iterator<Item = u32> {
        0..self.count as u32
    }

    #[inline]
    fn entry(&self, node: u32) -> u32 {
        *self.entries.get(node as usize).unwrap_or(&node)
    }

    #[inline]
    fn text(&self, node: u32) -> &str {
        let whole = self.strings.get(self.entry(node) as usize);
        if self.lengths.is_empty() {
            return whole;
        }
        let length = self.lengths.get(self.position(node));
        length.map_or(whole, |&length| &whole[..length as usize])
    }

    pub fn position(&self, node: u32) -> usize {
        *self.positions.get(node as usize).unwrap_or(&node) as usize
    }

    pub(super) fn is_repeated(&self, node: u32) -> bool {
        self.repeated.get(node as usize) == Some(&true)
    }

    /// The hash of each node's name.
    fn hashes(&self, nodes: &[u32]) -> Vec<u32> {
        // Each node is replaced by its hash, so that a thread needs only its own part.
        let mut hashes = nodes.to_vec();
        threads::map(threads::parts(&mut hashes), |part| {
            for node in part {
                *node = hash(self.text(*node));
            }
        });
        hashes
    }

    /// Indexes `nodes` by name. For a name that is taken, it calls `on_repeat` with the first
    /// holder and the later one.
    fn index(&self, nodes: &[u32], mut on_repeat: impl FnMut(usize, usize)) -> Index {
        let hashes = self.hashes(nodes);
        let mut index = Index::with_capacity(nodes.len());
        for (at, &node) in nodes.iter().enumerate() {
            index.prefetch(*hashes.get(at + AHEAD).unwrap_or(&0));
            match index.find(hashes[at], |other| self.text(other) == self.text(node)) {
                Ok(first) => on_repeat(first as usize, node as usize),
                Err(slot) => index.fill(slot, hashes[at], node),
            }
        }
        index
    }
}

/// Whether the `name`, written as a line, reads back the same: it has text, and no padding or
/// break.
fn survives_as_line(name: &str) -> bool {
    !name.is_empty() && matches!(one_line(name), Cow::Borrowed(line) if line.len() == name.len())
}
