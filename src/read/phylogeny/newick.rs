//! Newick, without recursion: the array of parents serves as the stack of open brackets.

use super::lexer::{Delimiters, Lexer};
use super::taxa::Translator;
use crate::graph::{MAX_NODES, Tree};
use crate::message::{Error, Result, Warning};
use crate::named::words::{self, count};
use crate::named::{Annotations, Hierarchy, Names, Rooting, Spot, Strings, hybrid_mark};
use crate::read::source::Source;
use crate::read::{lengths, until_error};
use std::collections::HashSet;
use std::mem::take;
use std::sync::Arc;

/// An unquoted label may hold spaces, since many programs write them.
const LABEL_ENDS: Delimiters = Delimiters::of(b"(),:;[]\n");
const LENGTH_ENDS: Delimiters = Delimiters::of(b"(),:;[]{\n \t");
const BRACE_ENDS: Delimiters = Delimiters::of(b"(),:;\n");
/// After so many more nodes, the memory that a tree takes is held to its limit.
const NODES_PER_CHECK: usize = 4096;

/// The trees of a Newick file, each read when it is asked for.
pub fn trees(source: Source) -> Result<impl Iterator<Item = Result<Hierarchy>>> {
    let mut lexer = Lexer::new(source)?;
    let mut is_first = true;
    Ok(until_error(move || {
        next_tree(&mut lexer, take(&mut is_first))
    }))
}

fn next_tree(lexer: &mut Lexer, is_first: bool) -> Result<Option<Hierarchy>> {
    while let Some(byte) = lexer.peek()? {
        if lexer.accept(b';')? {
            continue;
        }
        // Trees that were cut out of a NEXUS file often bring its last line along.
        let may_be_end = !is_first && byte.eq_ignore_ascii_case(&b'e');
        if may_be_end && lexer.skip_if(&LABEL_ENDS, ends_nexus_block)? {
            continue;
        }
        return tree(lexer, None, "Newick").map(Some);
    }
    if is_first {
        return Err(lexer.error("there is no tree; is the input empty or cut short?"));
    }
    Ok(None)
}

fn ends_nexus_block(word: &str) -> bool {
    let word = word.trim();
    word.eq_ignore_ascii_case("end") || word.eq_ignore_ascii_case("endblock")
}

/// Reads one tree and its semicolon. The `translator` names its tips.
pub fn tree(
    lexer: &mut Lexer,
    translator: Option<&Translator<'_>>,
    format: &'static str,
) -> Result<Hierarchy> {
    // Only a `[&R]` or `[&U]` before the first bracket applies to the whole tree.
    lexer.peek()?;
    let rooted = lexer.rooted;
    lexer.is_in_tree = true;
    let nodes = Nodes::read(lexer, translator)?;
    lexer.is_in_tree = false;
    if let Some(mark) = nodes.repeated_hybrid_mark() {
        return Err(network(lexer, mark));
    }
    // Brackets that are all closed show that a tree is whole, but any word could be a lone tip.
    if !lexer.accept(b';')? && nodes.parents.is_empty() {
        return Err(lexer.error("this has neither brackets nor a ;, so it is no tree in Newick"));
    }
    lexer.rooted = None;

    let at_top = nodes.parents.iter().filter(|&&parent| parent == 0).count();
    let mut hierarchy = nodes.into_hierarchy(format)?;
    let by_shape = Rooting::of_shape(hierarchy.lengths.is_some(), at_top);
    hierarchy.rooting = rooted.map_or(by_shape, Rooting::Marked);
    Ok(hierarchy)
}

/// Nodes in the order in which they open, the root first.
struct Nodes {
    /// Of each node but the root.
    parents: Vec<u32>,
    lengths: Vec<f64>,
    /// In the order in which they are written, after an empty one for nodes that have none.
    labels: Strings,
    /// By node: which of the `labels` is its own.
    entries: Vec<u32>,
    /// The entries that were in quotes.
    quoted: Vec<u32>,
    annotations: Annotations,
    /// How many brackets are open.
    depth: usize,
}

impl Nodes {
    /// Reads up to the tree's semicolon, or to the end of the input.
    fn read(lexer: &mut Lexer, translator: Option<&Translator<'_>>) -> Result<Self> {
        let mut nodes = Self::root_alone();
        let mut node = 0;
        // False when a closing bracket has led back to the node.
        let mut is_new = true;
        loop {
            while is_new && lexer.accept(b'(')? {
                nodes.annotate(node, Spot::Label, lexer);
                nodes.depth += 1;
                node = nodes.add(node, lexer)?;
            }
            // An inner node's number is its support, not a taxon's key.
            let translator = if is_new { translator } else { None };
            nodes.read_label(node, lexer, translator)?;
            nodes.read_length(node, lexer)?;
            match (lexer.peek()?, nodes.parent(node)) {
                (Some(b','), Some(parent)) if nodes.parents.len() < MAX_NODES => {
                    node = nodes.add(parent, lexer)?;
                    is_new = true;
                }
                (Some(b')'), Some(parent)) => {
                    nodes.depth -= 1;
                    node = parent;
                    is_new = false;
                }
                (Some(b';') | None, None) => return Ok(nodes),
                (next, parent) => {
                    // A network gives further figures after further colons.
                    let label = nodes.labels.get(nodes.entries[node] as usize);
                    return Err(match hybrid_mark(label) {
                        Some(mark) => network(lexer, mark),
                        None => lexer.error(fault(next, parent.is_some())),
                    });
                }
            }
            lexer.bump();
        }
    }

    fn root_alone() -> Self {
        Self {
            parents: Vec::new(),
            lengths: vec![lengths::MISSING],
            labels: Strings::from_iter([""]),
            entries: vec![0],
            quoted: Vec::new(),
            annotations: Annotations::default(),
            depth: 0,
        }
    }

    /// Gives the `node` the annotations that have just been passed.
    #[inline(always)]
    fn annotate(&mut self, node: usize, spot: Spot, lexer: &mut Lexer) {
        if !lexer.annotations.is_empty() {
            self.annotations.add(node as u32, spot, &lexer.annotations);
            lexer.annotations.clear();
        }
    }

    /// Returns the new node.
    #[inline(always)]
    fn add(&mut self, parent: usize, lexer: &Lexer) -> Result<usize> {
        self.parents.push(parent as u32);
        self.lengths.push(lengths::MISSING);
        self.entries.push(0);
        let node = self.parents.len();
        if node.is_multiple_of(NODES_PER_CHECK) {
            self.require_room(lexer)?;
        }
        Ok(node)
    }

    #[cold]
    fn require_room(&self, lexer: &Lexer) -> Result<()> {
        // Nearly every open bracket has a second child to come, so a run of them is refused early.
        let nodes = self.entries.len() + self.depth;
        let node_size = 2 * size_of::<u32>() + size_of::<f64>();
        let arrays = nodes * node_size + size_of_val(&self.quoted[..]);
        lexer.require_room(arrays + self.labels.size() + self.annotations.size())
    }

    #[inline]
    fn parent(&self, node: usize) -> Option<usize> {
        Some(self.parents[node.checked_sub(1)?] as usize)
    }

    /// Reads the node's label, if it has one.
    #[inline(always)]
    fn read_label(
        &mut self,
        node: usize,
        lexer: &mut Lexer,
        translator: Option<&Translator<'_>>,
    ) -> Result<()> {
        let first = lexer.peek()?;
        if first == Some(b':') {
            return Ok(());
        }
        let label = lexer.word(&LABEL_ENDS)?;
        if label.is_empty() {
            return Ok(());
        }
        let entry = self.labels.len() as u32;
        self.entries[node] = entry;
        if matches!(first, Some(b'\'' | b'"')) {
            self.quoted.push(entry);
        }
        match translator.map_or(Ok(None), |translator| translator.translate(&label)) {
            Ok(taxon) => self.labels.push(taxon.unwrap_or(&label)),
            Err(why) => return Err(lexer.error(&why)),
        }
        Ok(())
    }

    /// Reads the node's colon and length, if it has them.
    #[inline(always)]
    fn read_length(&mut self, node: usize, lexer: &mut Lexer) -> Result<()> {
        if let Some(length) = lexer.usual_length() {
            self.lengths[node] = length;
            self.annotate(node, Spot::Label, lexer);
            return Ok(());
        }
        let has_colon = lexer.accept(b':')?;
        self.annotate(node, Spot::Label, lexer);
        if !has_colon {
            return Ok(());
        }
        // White space and comments may follow the colon.
        lexer.peek()?;
        self.annotate(node, Spot::Colon, lexer);
        let Some(length) = lexer.parse(&LENGTH_ENDS, length_or_missing)? else {
            return Err(no_length(lexer));
        };
        self.lengths[node] = length;
        // Placement programs number each branch: 0.1{7}.
        if lexer.peek()? == Some(b'{') {
            lexer.skip_if(&BRACE_ENDS, |text| text.contains('}'))?;
            lexer.peek()?;
        }
        self.annotate(node, Spot::Length, lexer);
        Ok(())
    }

    /// The first mark that two bare labels have, which makes them one node.
    fn repeated_hybrid_mark(&self) -> Option<&str> {
        if !self.labels.joined().contains('#') {
            return None;
        }
        let mut seen = HashSet::new();
        let labels = self.labels.iter().zip(0..);
        labels
            .filter(|(_, entry)| self.quoted.binary_search(entry).is_err())
            .filter_map(|(label, _)| hybrid_mark(label))
            .find(|&mark| !seen.insert(mark))
    }

    fn into_hierarchy(self, format: &'static str) -> Result<Hierarchy> {
        let tree = Tree::from_parents(self.parents)?;
        let mut names = Names::new(self.labels, self.entries);
        let repeated = names.mark_repeats(&tree);
        let mut hierarchy = Hierarchy::new(tree, names, format);
        lengths::assign(&mut hierarchy, self.lengths);
        hierarchy.annotations = self.annotations.finish().map(Arc::new);
        if !repeated.is_empty() {
            let tips = count(repeated.len(), "tip");
            let spelled = words::list(repeated.iter().map(|&tip| hierarchy.names.spell(tip)));
            hierarchy.warnings.push(Warning::new(format!(
                "{tips} have repeated names, and are kept apart as {spelled}"
            )));
        }
        Ok(hierarchy)
    }
}

#[inline]
fn length_or_missing(text: &str) -> Option<f64> {
    if text.is_empty() {
        Some(lengths::MISSING)
    } else {
        lengths::parse(text)
    }
}

/// The error for what follows a colon and is no length.
#[cold]
fn no_length(lexer: &mut Lexer) -> Error {
    let mut is_number = false;
    // Returning false leaves the lexer in place, so that the error shows the text.
    let looked = lexer.skip_if(&LENGTH_ENDS, |text| {
        is_number = text.parse::<f64>().is_ok();
        false
    });
    match looked {
        Err(error) => error,
        Ok(_) if is_number => lexer.error(lengths::OUT_OF_RANGE),
        Ok(_) => {
            lexer.error("a branch length is expected; put a label that holds a colon in quotes")
        }
    }
}

fn network(lexer: &Lexer, mark: &str) -> Error {
    lexer.error(&format!(
        "{mark} marks a node with several parents, so this is a network and no tree; keep one of \
         its parents, or put the label in quotes if it is only a name"
    ))
}

/// Why the `next` byte cannot follow a node.
fn fault(next: Option<u8>, is_inside: bool) -> &'static str {
    match (next, is_inside) {
        (None, _) => "a bracket is still open; is the file cut short?",
        (Some(b';'), _) => "the tree ends with a bracket still open; add the )",
        (Some(b')'), _) => "this bracket closes nothing; remove it, or add its (",
        (Some(b','), true) => "the tree has too many nodes",
        (Some(b','), false) => "this comma is outside all brackets; put brackets round the tree",
        (Some(b':'), _) => "a node has a second length; put a label that holds a colon in quotes",
        (Some(b'('), false) => "a new tree starts before the last has ended; add the ;",
        (_, false) => "a ; is expected; put a label that holds special characters in quotes",
        (_, true) => {
            "a comma or a ) is expected; put a label that holds special characters in quotes"
        }
    }
}
