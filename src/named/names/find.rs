//! Which node a name means.

use super::Names;
use crate::graph::{NONE, nodes_where};
use crate::machine::prefetch::AHEAD;
use crate::named::index::{Index, hash};
use crate::named::matcher::{Match, Matcher};
use crate::named::words::{self, guarded, one_line, quote};
use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

/// A name that is the start of a longer path is indexed only up to so many bytes.
const LONGEST_START: usize = 256;

/// Why a name means no node.
#[derive(Debug)]
pub struct UnknownName(pub String);

/// The indexes, each built when it is first needed. Most runs look up no name.
///
/// They are behind one pointer, since a file of many small cases has `Names` for each.
#[derive(Debug, Default)]
pub(super) struct LazyIndexes(OnceLock<Box<Indexes>>);

/// A clone builds its own indexes, if it needs them.
impl Clone for LazyIndexes {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Debug, Default)]
struct Indexes {
    by_name: OnceLock<Index>,
    /// `NONE` where no node has the position.
    by_position: OnceLock<Vec<u32>>,
    by_like_name: OnceLock<Matcher>,
    by_like_label: OnceLock<Matcher>,
    /// The names that `guarded` changes, by their changed form.
    by_cell: OnceLock<HashMap<String, u32>>,
}

impl Names {
    fn indexes(&self) -> &Indexes {
        self.indexes.0.get_or_init(Box::default)
    }

    /// The node that `name` means: as `spell` writes it, or else the one whose name or label is
    /// like it.
    pub fn find(&self, name: &str) -> Result<u32, UnknownName> {
        self.try_find(name)?.ok_or_else(|| self.absent(name))
    }

    /// As `find`, but a name that no node has is no error, which spares the search for a near one.
    pub fn try_find(&self, name: &str) -> Result<Option<u32>, UnknownName> {
        if let Some(node) = self.find_by_position(name) {
            return Ok(Some(node));
        }
        let found = match self.find_as_spelled(name) {
            Some(node) => Match::One(node),
            None => match self.namesakes.get(name) {
                Some(nodes) => return Err(self.ambiguous(name, nodes)),
                None => self.find_alike(name),
            },
        };
        match found {
            Match::None => Ok(None),
            Match::One(node) if self.is_repeated(node) => Err(self.ambiguous(name, &[node])),
            Match::One(node) => Ok(Some(node)),
            Match::Several(nodes) => Err(self.ambiguous(name, &nodes)),
        }
    }

    /// Whether the `text` is exactly some node's name or label.
    pub fn has(&self, text: &str) -> bool {
        let is_label =
            || matches!(self.find_label(text), Match::One(node) if self.label(node) == text);
        self.find_by_position(text).is_some() || self.find_as_spelled(text).is_some() || is_label()
    }

    /// Whether the `name` by which this `node` was found is only a loose match.
    pub fn is_respelled(&self, name: &str, node: u32) -> bool {
        self.raw(node) != name && !self.has(name) && self.find_guarded(name).is_none()
    }

    /// As `try_find`, for a `cell` that `spell_cell` may have written.
    pub fn try_find_cell(&self, cell: &str) -> Result<Option<u32>, UnknownName> {
        match self.find_guarded(cell) {
            Some(node) => Ok(Some(node)),
            None => self.try_find(cell),
        }
    }

    /// The node whose name has become this `cell` by an apostrophe or an escape.
    pub fn find_guarded(&self, cell: &str) -> Option<u32> {
        if !cell.contains(['\'', '\\']) {
            return None;
        }
        if let Some((name, node)) = self.split_position(cell)
            && guarded(&one_line(&self.raw(node))) == name
        {
            return Some(node);
        }
        let nodes = self.indexes().by_cell.get_or_init(|| self.index_cells());
        nodes.get(cell).copied()
    }

    /// Reads the form `name#N`.
    pub(super) fn find_by_position(&self, text: &str) -> Option<u32> {
        let (name, node) = self.split_position(text)?;
        (one_line(&self.raw(node)) == name).then_some(node)
    }

    /// What stands before a last `#N`, and the node at that position.
    fn split_position<'a>(&self, text: &'a str) -> Option<(&'a str, u32)> {
        let before_number = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let name = before_number.strip_suffix('#')?;
        let node = self.find_by_number(&text[before_number.len()..], 1)?;
        Some((name, node))
    }

    /// The node whose position is this `number`, counting from `first`.
    fn find_by_number(&self, number: &str, first: usize) -> Option<u32> {
        self.node_at(number.parse::<usize>().ok()?.checked_sub(first)?)
    }

    fn node_at(&self, position: usize) -> Option<u32> {
        if self.positions.is_empty() {
            return (position < self.count).then_some(position as u32);
        }
        let by_position = &self.indexes().by_position;
        let nodes = by_position.get_or_init(|| self.index_positions());
        let node = *nodes.get(position)?;
        (node != NONE).then_some(node)
    }

    fn find_as_spelled(&self, name: &str) -> Option<u32> {
        match self.first_number {
            Some(first) => self.find_by_number(name, first),
            None => self
                .find_exactly(name)
                .or_else(|| self.aliases.get(name).copied())
                .or_else(|| self.node_at(self.stand_ins.position_of(name)?)),
        }
    }

    /// The node that has just this `name`.
    pub fn find_exactly(&self, name: &str) -> Option<u32> {
        let build = || self.index(&self.named_nodes(), |_, _| {});
        let index = self.indexes().by_name.get_or_init(build);
        let is_named = |node: u32| self.text(node) == name;
        let found = index.find(hash(name), is_named).ok();
        if found.is_none() && name.len() > LONGEST_START && !self.lengths.is_empty() {
            return self.nodes().find(|&node| is_named(node));
        }
        found
    }

    /// The same `names`, each with what `find_exactly` reads for it fetched.
    ///
    /// That is a bucket, then a string's place, then its bytes, each found through the last. So each
    /// of the three is fetched for a batch of names at a time.
    pub fn fetched<'a>(
        &self,
        mut names: impl Iterator<Item = &'a str> + Clone,
    ) -> impl Iterator<Item = &'a str> {
        let mut batch = Vec::new();
        (0..).map_while(move |at: usize| {
            if at.is_multiple_of(AHEAD)
                && let Some(index) = self.indexes().by_name.get()
            {
                batch.extend(names.clone().take(AHEAD).map(hash));
                for &hash in &batch {
                    index.prefetch(hash);
                }
                for known in &mut batch {
                    let guess = index.find(*known, |_| true);
                    *known = self.entry(guess.unwrap_or(0));
                    self.strings.prefetch_place(*known as usize);
                }
                for entry in batch.drain(..) {
                    self.strings.prefetch_text(entry as usize);
                }
            }
            names.next()
        })
    }

    /// A loose match of a name beats one of a label, but an exact label beats both.
    fn find_alike(&self, name: &str) -> Match {
        if self.first_number.is_some() {
            return Match::None;
        }
        let by_name = &self.indexes().by_like_name;
        let by_name = by_name.get_or_init(|| self.match_names()).find(name);
        match (by_name, self.find_label(name)) {
            (_, Match::One(node)) if self.label(node) == name => Match::One(node),
            (Match::None, by_label) => by_label,
            _ => by_name,
        }
    }

    fn find_label(&self, label: &str) -> Match {
        if !self.has_labels() {
            return Match::None;
        }
        let labels = self.nodes().map(|node| (self.label(node), node));
        let by_label = &self.indexes().by_like_label;
        by_label.get_or_init(|| Matcher::of(labels)).find(label)
    }

    /// The error for a `name` that fits these `nodes`. It lists them, and all that share their
    /// names.
    fn ambiguous(&self, name: &str, nodes: &[u32]) -> UnknownName {
        let fits = |&other: &u32| {
            nodes
                .iter()
                .any(|&node| self.text(node) == self.text(other))
        };
        let choices = words::list(self.nodes().filter(fits).map(|node| self.spell(node)));
        UnknownName(format!(
            "{} names several nodes; write one of {choices}",
            quote(name)
        ))
    }

    /// The error for a `name` that no node has.
    pub fn absent(&self, name: &str) -> UnknownName {
        if self.first_number.is_some() {
            return UnknownName(format!("{} is not a number in the input", quote(name)));
        }
        let nodes = self.nodes().filter(|&node| !self.is_long_start(node));
        let nearest = words::suggest(name, nodes.map(|node| self.text(node)));
        let whole = match &self.grouped_by {
            Some(columns) => format!("the input as grouped by {columns}"),
            None => "the input".into(),
        };
        UnknownName(format!("{} is not in {whole}{nearest}", quote(name)))
    }

    /// Whether the name is a long start of a longer path. All those of one path together have a
    /// length quadratic in its depth, so they are in no index.
    fn is_long_start(&self, node: u32) -> bool {
        let length = self.text(node).len();
        length > LONGEST_START && length < self.strings.get(self.entry(node) as usize).len()
    }

    /// The nodes that have a name to index, those not marked as repeated first.
    fn named_nodes(&self) -> Vec<u32> {
        let mut nodes = nodes_where(self.count, |node| !self.text(node as u32).is_empty());
        nodes.retain(|&node| !self.is_long_start(node));
        nodes.sort_by_key(|&node| self.is_repeated(node));
        nodes
    }

    fn index_positions(&self) -> Vec<u32> {
        let last = self.positions.iter().max();
        let mut nodes = vec![NONE; last.map_or(0, |&last| last as usize + 1)];
        for (node, &position) in (0..).zip(&self.positions) {
            nodes[position as usize] = node;
        }
        nodes
    }

    fn match_names(&self) -> Matcher {
        let mut nodes = self.named_nodes();
        // One holder stands for a repeated name, as it does when that is spelled exactly.
        nodes.retain(|&node| {
            !self.is_repeated(node) || self.find_exactly(self.text(node)) == Some(node)
        });
        let names = nodes.into_iter().map(|node| (self.text(node), node));
        if self.are_pages {
            Matcher::of_pages(names)
        } else {
            Matcher::of(names)
        }
    }

    fn index_cells(&self) -> HashMap<String, u32> {
        let mut nodes = HashMap::new();
        for node in self.nodes() {
            if let Cow::Owned(cell) = guarded(&self.spell(node)) {
                nodes.entry(cell).or_insert(node);
            }
        }
        nodes
    }
}
