//! The trees of a NEXUS file, with their translate tables. Other blocks are passed over.

use super::lexer::{Ends, Lexer};
use super::newick;
use super::taxa::{Taxa, Taxon, Translator};
use crate::message::Result;
use crate::named::Hierarchy;
use crate::read::source::Source;
use crate::read::until_error;

const KEYWORD_ENDS: Ends = Ends::of(b" \t\n,;=[(");
const TAXON_LABEL_ENDS: Ends = Ends::of(b" \t\n;[");
/// Unquoted names in a translate table may hold spaces, as may those of trees.
const TRANSLATED_NAME_ENDS: Ends = Ends::of(b"\n,;[");
const TREE_NAME_ENDS: Ends = Ends::of(b"\n=;[");

/// The trees of all TREES blocks, each read when it is asked for.
pub fn trees(source: Source) -> Result<impl Iterator<Item = Result<Hierarchy>>> {
    let mut file = Nexus {
        lexer: Lexer::new(source)?,
        block: String::new(),
        declared: Taxa::default(),
        translation: None,
        has_tree: false,
    };
    Ok(until_error(move || file.next_tree()))
}

/// A file, and what it has said so far.
struct Nexus {
    lexer: Lexer,
    /// The name of the open block, in lower case.
    block: String,
    /// The latest TAXA block.
    declared: Taxa,
    /// The translate table of the latest block.
    translation: Option<Taxa>,
    has_tree: bool,
}

impl Nexus {
    fn next_tree(&mut self) -> Result<Option<Hierarchy>> {
        while self.lexer.peek()?.is_some() {
            let command = self.read_keyword()?;
            match (self.block.as_str(), command.as_str()) {
                // The file's first word is the only one that no semicolon ends.
                (_, "#nexus") => continue,
                (_, "begin") => {
                    self.block = self.read_keyword()?;
                    self.translation = None;
                }
                (_, "end" | "endblock") => self.block.clear(),
                ("taxa", "taxlabels") => self.declared = self.read_taxon_labels()?,
                ("trees", "translate") => self.translation = Some(self.read_translation()?),
                ("trees", "tree" | "utree") => {
                    self.has_tree = true;
                    return self.read_tree(command == "utree").map(Some);
                }
                _ => {}
            }
            self.lexer.skip_command()?;
        }
        if !self.has_tree {
            return Err(self
                .lexer
                .error("there was no tree in a TREES block; export the tree, not the alignment"));
        }
        Ok(None)
    }

    fn read_keyword(&mut self) -> Result<String> {
        Ok(self.lexer.word(&KEYWORD_ENDS)?.text.to_ascii_lowercase())
    }

    fn command_goes_on(&mut self) -> Result<bool> {
        Ok(!matches!(self.lexer.peek()?, None | Some(b';')))
    }

    fn read_taxon_labels(&mut self) -> Result<Taxa> {
        let mut taxa = Taxa::default();
        while self.command_goes_on()? {
            let name = self.lexer.word(&TAXON_LABEL_ENDS)?;
            taxa.declare(Taxon::from(&name));
        }
        Ok(taxa)
    }

    fn read_translation(&mut self) -> Result<Taxa> {
        let mut taxa = Taxa::default();
        while self.command_goes_on()? {
            let key = self.lexer.word(&KEYWORD_ENDS)?.text.into_owned();
            let name = self.lexer.word(&TRANSLATED_NAME_ENDS)?;
            if key.is_empty() || name.text.is_empty() || !taxa.add(&key, Taxon::from(&name)) {
                return Err(self
                    .lexer
                    .error("each entry of a translate table needs a key of its own and a name"));
            }
            if !self.lexer.accept(b',')? && self.lexer.peek()? != Some(b';') {
                return Err(self
                    .lexer
                    .error("a comma or a ; is expected after an entry of the translate table"));
            }
        }
        Ok(taxa)
    }

    fn read_tree(&mut self, is_unrooted: bool) -> Result<Hierarchy> {
        self.lexer.rooted = is_unrooted.then_some(false);
        // A star marks the file's default tree.
        self.lexer.accept(b'*')?;
        let name = self.lexer.word(&TREE_NAME_ENDS)?.text.into_owned();
        if !self.lexer.accept(b'=')? {
            return Err(self
                .lexer
                .error("an = is expected between a tree's name and its brackets"));
        }
        let translator = Translator::new(&self.declared, self.translation.as_ref());
        let mut hierarchy = newick::tree(&mut self.lexer, Some(&translator), "NEXUS")?;
        hierarchy.facts.push(("Tree", name));
        if let Some(doubt) = translator.doubt() {
            hierarchy.warnings.push(doubt);
        }
        Ok(hierarchy)
    }
}
