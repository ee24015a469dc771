//! Newick, without recursion: the array of parents serves as the stack of open brackets.

use super::lexer::{Ends, Lexer};
use crate::graph::{MAX_NODES, Tree};
use crate::named::words::{self, count};
use crate::named::{Hierarchy, Names, Strings};
use crate::read::{Result, Source, lengths, until_error};

/// An unquoted label may hold spaces, since many programs write them.
const LABEL_ENDS: Ends = Ends::of(b"(),:;[]\n");
const LENGTH_ENDS: Ends = Ends::of(b"(),:;[]{\n \t");
const BRACE_ENDS: Ends = Ends::of(b"(),:;\n");

/// Gives a tip's true name, and whether that was in quotes, for a label that stands for one.
pub type Translate<'a> = &'a dyn Fn(&str) -> Option<(&'a str, bool)>;

pub fn trees(source: Source) -> Result<impl Iterator<Item = Result<Hierarchy>>> {
    let (mut lexer, mut is_first) = (Lexer::new(source)?, true);
    Ok(until_error(move || {
        let is_first = std::mem::take(&mut is_first);
        // Trees that were cut out of a NEXUS file often bring its last line along.
        let is_stray = |word: &str| {
            ["", "end", "endblock"]
                .iter()
                .any(|stray| word.trim().eq_ignore_ascii_case(stray))
                .then_some(())
        };
        loop {
            match lexer.peek()? {
                None if is_first => {
                    return Err(lexer.error("there is no tree; is the input empty or cut short?"));
                }
                None => return Ok(None),
                Some(b';') => lexer.bump(),
                Some(b'e' | b'E') if !is_first && lexer.parse(&LABEL_ENDS, is_stray)?.is_some() => {
                }
                Some(_) => return tree(&mut lexer, &|_| None, "Newick").map(Some),
            }
        }
    }))
}

/// Reads one tree and its semicolon.
pub fn tree(
    lexer: &mut Lexer,
    translate: Translate<'_>,
    format: &'static str,
) -> Result<Hierarchy> {
    lexer.peek()?;
    let rooted = lexer.rooted;
    let mut nodes = Nodes::new();
    let (mut node, mut is_new) = (0, true);
    let is_closed = loop {
        while is_new && lexer.peek()? == Some(b'(') {
            lexer.bump();
            node = nodes.add(node);
        }
        nodes.describe(node, lexer, Some(translate).filter(|_| is_new))?;
        match (
            lexer.peek()?,
            node.checked_sub(1).map(|at| nodes.parents[at]),
        ) {
            (Some(b','), Some(parent)) if nodes.parents.len() < MAX_NODES => {
                (node, is_new) = (nodes.add(parent as usize), true)
            }
            (Some(b')'), Some(parent)) => (node, is_new) = (parent as usize, false),
            (Some(b';'), None) => break true,
            (None, None) => break false,
            (next, parent) => return Err(lexer.error(fault(next, parent.is_some()))),
        }
        lexer.bump();
    };
    lexer.rooted = None;
    if is_closed {
        lexer.bump();
    }

    let Nodes {
        parents,
        lengths,
        strings,
        entries,
        quoted,
    } = nodes;
    let has_three_at_top = parents.iter().filter(|&&parent| parent == 0).count() == 3;
    let (tree, mut names) = (
        Tree::from_parents(parents)?,
        Names::new(strings, entries).with_quoted(quoted),
    );
    let repeated = names.mark_repeats(&tree);
    let mut hierarchy = Hierarchy::new(tree, names, format);
    hierarchy.unrooted_sign = match rooted {
        Some(rooted) => (!rooted).then_some("it is marked [&U]"),
        None => has_three_at_top.then_some("it has three branches at the top"),
    };
    lengths::settle(&mut hierarchy, lengths);
    if !repeated.is_empty() {
        let spelled = words::list(repeated.iter().map(|&tip| hierarchy.names.spell(tip)));
        hierarchy
            .warnings
            .push(crate::message::Warning::new(format!(
                "{} have repeated names, and are kept apart as {spelled}",
                count(repeated.len(), "tip")
            )));
    }
    if !is_closed {
        hierarchy.warnings.push(crate::message::Warning::new(
            "the tree does not end with a semicolon; is the file cut short?",
        ));
    }
    Ok(hierarchy)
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

/// Nodes in the order in which they open. Labels come in another order, so `entries` says which is whose.
struct Nodes {
    parents: Vec<u32>,
    lengths: Vec<f64>,
    strings: Strings,
    entries: Vec<u32>,
    quoted: Vec<u32>,
}

impl Nodes {
    fn new() -> Self {
        let strings = [""].into_iter().collect();
        Self {
            parents: Vec::new(),
            lengths: vec![lengths::MISSING],
            strings,
            entries: vec![0],
            quoted: Vec::new(),
        }
    }

    #[inline]
    fn add(&mut self, parent: usize) -> usize {
        self.parents.push(parent as u32);
        self.lengths.push(lengths::MISSING);
        self.entries.push(0);
        self.parents.len()
    }

    /// Reads the node's label and length, either of which may be absent.
    #[inline(always)]
    fn describe(
        &mut self,
        node: usize,
        lexer: &mut Lexer,
        translate: Option<Translate<'_>>,
    ) -> Result<()> {
        if lexer.peek()? != Some(b':')
            && let (label, was_quoted) = lexer.word(&LABEL_ENDS)?
            && !label.is_empty()
        {
            let (name, was_quoted) = translate
                .and_then(|translate| translate(&label))
                .unwrap_or((&label, was_quoted));
            self.entries[node] = self.strings.len() as u32;
            if was_quoted {
                self.quoted.push(self.entries[node]);
            }
            self.strings.push(name);
        }
        if let Some(length) = lexer.usual_length() {
            self.lengths[node] = length;
            return Ok(());
        }
        if lexer.peek()? != Some(b':') {
            return Ok(());
        }
        lexer.bump();
        lexer.peek()?;
        let length = lexer.parse(&LENGTH_ENDS, |text| {
            if text.is_empty() {
                Some(lengths::MISSING)
            } else {
                lengths::parse(text)
            }
        })?;
        self.lengths[node] = length.ok_or_else(|| {
            lexer.error("a branch length is expected; put a label that holds a colon in quotes")
        })?;
        // Placement programs number each branch: 0.1{7}.
        if lexer.peek()? == Some(b'{') {
            lexer.parse(&BRACE_ENDS, |text| text.contains('}').then_some(()))?;
        }
        Ok(())
    }
}
