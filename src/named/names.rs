//! What each node is called, and which node a name means.

use super::Strings;
use super::index::{Index, hash, may_repeat};
use super::words::{self, printable};
use crate::graph::{NONE, Tree, nodes_where, pick};
use crate::machine::prefetch::AHEAD;
use crate::machine::threads;
use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

/// The nodes' names. A node's *position* is its place in the input, from 0; `name#N` counts from 1.
#[derive(Debug, Default)]
pub struct Names {
    count: usize,
    /// Set when nodes have no names but their numbers, and says from what those count.
    first_number: Option<usize>,
    strings: Strings,
    /// By node, the entry of `strings` and the position. Empty where that is the node's own number.
    entries: Vec<u32>,
    positions: Vec<u32>,
    /// By position; empty if there are none.
    labels: Strings,
    /// By node, whether its name alone would mean another node or several. Empty if none does.
    repeated: Vec<bool>,
    /// For names read from Newick, the entries that were in quotes, ascending.
    quoted: Option<Vec<u32>>,
    /// Further names that mean a node, as a redirect's means its target.
    aliases: HashMap<String, u32>,
    lookup: OnceLock<Box<Lookup>>,
}

#[derive(Debug)]
struct Lookup {
    by_name: Index,
    by_position: Vec<u32>,
    /// `NONE` where several nodes match.
    by_loose_name: OnceLock<HashMap<String, u32>>,
}

/// Why a name means no node.
#[derive(Debug)]
pub struct Unknown(pub String);

impl Names {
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

    pub fn with_labels(self, labels: Strings) -> Self {
        Self { labels, ..self }
    }

    pub fn with_quoted(self, quoted: Vec<u32>) -> Self {
        Self {
            quoted: Some(quoted),
            ..self
        }
    }

    pub fn with_aliases(self, aliases: HashMap<String, u32>) -> Self {
        Self { aliases, ..self }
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
        let (entries, positions) = (through(&self.entries), through(&self.positions));
        Self {
            count: nodes.len(),
            entries,
            positions,
            repeated,
            lookup: OnceLock::new(),
            ..self
        }
    }

    /// Finds the names that need a position to tell them apart, and returns the leaves that have such names.
    ///
    /// A leaf yields only to another leaf: a support value of 100 must not rename the tip called 100.
    pub fn mark_repeats(&mut self, tree: &Tree) -> Vec<u32> {
        let named = nodes_where(self.count, |node| {
            !self.strings.is_blank(self.entry(node as u32) as usize)
        });
        let suspects = pick(&named, &may_repeat(&self.hashes(&named)));
        let (leaf, mut repeated) = (tree.leaf_flags(), vec![false; self.count]);
        let (leaves, inner): (Vec<u32>, Vec<u32>) =
            suspects.iter().partition(|&&node| leaf[node as usize]);
        self.index(&[&leaves[..], &inner].concat(), |first, again| {
            repeated[again] = true;
            repeated[first] |= leaf[first] == leaf[again];
        });
        let repeated_leaves = leaves
            .into_iter()
            .filter(|&node| repeated[node as usize])
            .collect();
        self.repeated = repeated;
        repeated_leaves
    }

    fn hashes(&self, nodes: &[u32]) -> Vec<u32> {
        let mut hashes = nodes.to_vec();
        threads::map(threads::parts(&mut hashes), |part| {
            part.iter_mut()
                .for_each(|node| *node = hash(self.text(*node)))
        });
        hashes
    }

    /// Indexes `nodes` by name, and reports each whose name an earlier one has.
    fn index(&self, nodes: &[u32], mut on_repeat: impl FnMut(usize, usize)) -> Index {
        let hashes = self.hashes(nodes);
        let mut index = Index::with_room(nodes.len());
        for (at, &node) in nodes.iter().enumerate() {
            index.prefetch(*hashes.get(at + AHEAD).unwrap_or(&0));
            match index.find(hashes[at], |other| self.text(other) == self.text(node)) {
                Ok(first) => on_repeat(first as usize, node as usize),
                Err(slot) => index.fill(slot, hashes[at], node),
            }
        }
        index
    }

    #[inline]
    fn entry(&self, node: u32) -> u32 {
        *self.entries.get(node as usize).unwrap_or(&node)
    }

    #[inline]
    fn text(&self, node: u32) -> &str {
        self.strings.get(self.entry(node) as usize)
    }

    fn position(&self, node: u32) -> usize {
        *self.positions.get(node as usize).unwrap_or(&node) as usize
    }

    fn is_repeated(&self, node: u32) -> bool {
        self.repeated.get(node as usize) == Some(&true)
    }

    /// The name as the input has it, which may be empty or not unique.
    pub fn raw(&self, node: u32) -> Cow<'_, str> {
        match self.first_number {
            Some(first) => itoa::Buffer::new()
                .format(first + self.position(node))
                .to_owned()
                .into(),
            None => self.text(node).into(),
        }
    }

    /// One line that means this node and no other.
    pub fn spell(&self, node: u32) -> Cow<'_, str> {
        let name = self.raw(node);
        let fits = !name.is_empty()
            && matches!(words::one_line(&name), Cow::Borrowed(line) if line.len() == name.len());
        if fits && !self.is_repeated(node) && self.find_by_position(&name).is_none() {
            return name;
        }
        format!("{}#{}", words::one_line(&name), self.position(node) + 1).into()
    }

    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    pub fn label(&self, node: u32) -> &str {
        if self.has_labels() {
            self.labels.get(self.position(node))
        } else {
            ""
        }
    }

    /// Whether the name was read from Newick without quotes.
    pub fn was_bare(&self, node: u32) -> bool {
        self.quoted
            .as_ref()
            .is_some_and(|quoted| quoted.binary_search(&self.entry(node)).is_err())
    }

    /// The name with its label, safe to show and of bounded length.
    pub fn display(&self, node: u32) -> String {
        let (name, label) = (self.spell(node), words::one_line(self.label(node)));
        let both = if label.is_empty() || label == name {
            name
        } else {
            format!("{name} ({label})").into()
        };
        printable(&words::shorten(&both, 120)).into_owned()
    }

    /// The node that `name` means: as `spell` writes it, or alike but for underscores and accents, or by its label.
    pub fn find(&self, name: &str) -> Result<u32, Unknown> {
        if let Some(first) = self.first_number {
            let position = name
                .parse::<usize>()
                .ok()
                .and_then(|number| number.checked_sub(first));
            let node = position
                .and_then(|position| self.at_position(position))
                .or_else(|| self.find_by_position(name));
            return node.ok_or_else(|| {
                Unknown(format!(
                    "{} is not a number in the input",
                    words::quote(name)
                ))
            });
        }
        if let Some(node) = self.find_by_position(name) {
            return Ok(node);
        }
        let exact = self
            .lookup()
            .by_name
            .find(hash(name), |node| self.text(node) == name)
            .ok();
        let loose = || {
            self.loose_names()
                .get(&words::loose(name))
                .copied()
                .filter(|&node| node != NONE)
        };
        match exact
            .or_else(|| self.aliases.get(name).copied())
            .or_else(loose)
        {
            Some(node) if !self.is_repeated(node) => Ok(node),
            Some(node) => {
                let same =
                    (0..self.count as u32).filter(|&other| self.text(other) == self.text(node));
                let choices = words::list(same.map(|other| self.spell(other)));
                Err(Unknown(format!(
                    "{} names several nodes; write one of {choices}",
                    words::quote(name)
                )))
            }
            None => {
                let hint = words::suggest(name, (0..self.count as u32).map(|node| self.text(node)));
                Err(Unknown(format!(
                    "{} is not in the input{hint}",
                    words::quote(name)
                )))
            }
        }
    }

    /// Reads the form `name#N`.
    fn find_by_position(&self, text: &str) -> Option<u32> {
        let name = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let (name, number) = (name.strip_suffix('#')?, &text[name.len()..]);
        let node = self.at_position(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        (words::one_line(&self.raw(node)) == name).then_some(node)
    }

    fn at_position(&self, position: usize) -> Option<u32> {
        if self.positions.is_empty() {
            return (position < self.count).then_some(position as u32);
        }
        self.lookup()
            .by_position
            .get(position)
            .copied()
            .filter(|&node| node != NONE)
    }

    fn lookup(&self) -> &Lookup {
        self.lookup.get_or_init(|| {
            let mut by_position = vec![
                NONE;
                self.positions
                    .iter()
                    .max()
                    .map_or(0, |&last| last as usize + 1)
            ];
            (0..)
                .zip(&self.positions)
                .for_each(|(node, &position)| by_position[position as usize] = node);
            let by_name = self.index(&self.named_nodes(), |_, _| {});
            Box::new(Lookup {
                by_name,
                by_position,
                by_loose_name: OnceLock::new(),
            })
        })
    }

    /// The nodes that have text for a name, those that own it alone first.
    fn named_nodes(&self) -> Vec<u32> {
        let count = if self.first_number.is_some() {
            0
        } else {
            self.count
        };
        let mut nodes = nodes_where(count, |node| !self.text(node as u32).is_empty());
        nodes.sort_by_key(|&node| self.is_repeated(node));
        nodes
    }

    fn loose_names(&self) -> &HashMap<String, u32> {
        self.lookup().by_loose_name.get_or_init(|| {
            let mut nodes = HashMap::new();
            for node in self.named_nodes() {
                let first = nodes.entry(words::loose(self.text(node))).or_insert(node);
                if *first != node && !self.is_repeated(node) {
                    *first = NONE;
                }
            }
            let mut by_label = HashMap::new();
            for node in (0..self.count as u32).filter(|&node| !self.label(node).is_empty()) {
                by_label
                    .entry(words::loose(self.label(node)))
                    .and_modify(|first| *first = NONE)
                    .or_insert(node);
            }
            by_label
                .into_iter()
                .for_each(|(label, node)| _ = nodes.entry(label).or_insert(node));
            nodes
        })
    }
}
