//! The trees of a NEXUS file, and the taxa that they name. All else is passed over.

use super::lexer::{Delimiters, Lexer};
use super::matrix::Matrix;
use super::newick;
use super::taxa::{Taxa, Translator};
use crate::message::Result;
use crate::named::Hierarchy;
use crate::named::words::loose;
use crate::read::source::Source;
use crate::read::until_error;
use std::collections::HashMap;

const KEYWORD_ENDS: Delimiters = Delimiters::of(b" \t\n,;=[(");
const TAXON_LABEL_ENDS: Delimiters = Delimiters::of(b" \t\n;[");
/// Unquoted names in a translate table may hold spaces, as may those of trees.
const TRANSLATED_NAME_ENDS: Delimiters = Delimiters::of(b"\n,;[");
const TREE_NAME_ENDS: Delimiters = Delimiters::of(b"\n=;[");

/// The trees of all TREES blocks, each read when it is asked for.
pub fn trees(source: Source) -> Result<impl Iterator<Item = Result<Hierarchy>>> {
    let mut file = Nexus {
        lexer: Lexer::new(source)?,
        block: Block::default(),
        declared: HashMap::new(),
        last_title: String::new(),
        declarations: 0,
        has_unread_taxa: false,
        has_tree: false,
    };
    Ok(until_error(move || file.next_tree()))
}

/// A file, and what it has said so far.
struct Nexus {
    lexer: Lexer,
    block: Block,
    /// By title, the taxa of the last block that has it and has declared some.
    declared: HashMap<String, Taxa>,
    /// The title of the last of all such blocks, and their number.
    last_title: String,
    declarations: usize,
    /// Whether a matrix was found whose names could not be told from its states.
    has_unread_taxa: bool,
    has_tree: bool,
}

/// The open block. Names and titles are in lower case.
#[derive(Default)]
struct Block {
    name: String,
    title: String,
    /// The title of the block whose taxa these trees have.
    link: Option<String>,
    translation: Option<Taxa>,
    matrix: Matrix,
}

impl Nexus {
    fn next_tree(&mut self) -> Result<Option<Hierarchy>> {
        while self.lexer.peek()?.is_some() {
            let command = self.read_keyword()?;
            if self.block.name == "trees" && (command == "tree" || command == "utree") {
                self.has_tree = true;
                return self.read_tree(command == "utree").map(Some);
            }
            // The file's first word is the only one that no semicolon ends.
            if command != "#nexus" {
                self.read_command(&command)?;
                self.lexer.skip_command()?;
            }
        }
        if !self.has_tree {
            let why = "there was no tree in a TREES block; export the tree, not the alignment";
            return Err(self.lexer.error(why));
        }
        Ok(None)
    }

    fn read_keyword(&mut self) -> Result<String> {
        Ok(self.lexer.word(&KEYWORD_ENDS)?.to_ascii_lowercase())
    }

    /// Reads the options of a command, each a word and perhaps a value, in lower case.
    fn read_options(&mut self) -> Result<Vec<(String, String)>> {
        let mut options = Vec::new();
        while self.lexer.command_goes_on()? {
            let option = self.read_keyword()?;
            let mut value = String::new();
            if self.lexer.accept(b'=')? {
                value = self.read_keyword()?;
            } else if option.is_empty() {
                // A comma or a bracket, in a value that is of no use here.
                self.lexer.accept(b',')?;
                self.lexer.accept(b'(')?;
            }
            options.push((option, value));
        }
        Ok(options)
    }

    fn declare(&mut self, taxa: Taxa) {
        self.declared.insert(self.block.title.clone(), taxa);
        self.last_title.clone_from(&self.block.title);
        self.declarations += 1;
    }

    /// Takes in a command that is no tree, up to its semicolon at most.
    fn read_command(&mut self, command: &str) -> Result<()> {
        match (self.block.name.as_str(), command) {
            (_, "begin") => {
                let name = self.read_keyword()?;
                self.block = Block {
                    name,
                    ..Block::default()
                };
            }
            (_, "end" | "endblock") => self.block = Block::default(),
            ("taxa", "title") => self.block.title = loose(&self.read_keyword()?),
            ("taxa" | "data" | "characters", "taxlabels") => {
                let taxa = self.read_taxon_labels()?;
                self.declare(taxa);
            }
            ("data" | "characters", "dimensions" | "format") => {
                for (option, value) in self.read_options()? {
                    self.block.matrix.set(&option, &value);
                }
            }
            ("data" | "characters", "matrix") if self.declared.is_empty() => {
                match self.block.matrix.read_taxa(&mut self.lexer)? {
                    Some(taxa) => self.declare(taxa),
                    None => self.has_unread_taxa = true,
                }
            }
            ("trees", "link") => {
                let options = self.read_options()?;
                let link = options.into_iter().find(|(block, _)| block == "taxa");
                self.block.link = link.map(|(_, title)| loose(&title));
            }
            ("trees", "translate") => self.block.translation = Some(self.read_translation()?),
            _ => {}
        }
        Ok(())
    }

    fn read_taxon_labels(&mut self) -> Result<Taxa> {
        let mut taxa = Taxa::default();
        while self.lexer.command_goes_on()? {
            taxa.declare(&self.lexer.word(&TAXON_LABEL_ENDS)?);
        }
        Ok(taxa)
    }

    fn read_translation(&mut self) -> Result<Taxa> {
        let mut taxa = Taxa::default();
        while self.lexer.command_goes_on()? {
            let key = self.lexer.word(&KEYWORD_ENDS)?.into_owned();
            let name = self.lexer.word(&TRANSLATED_NAME_ENDS)?;
            if key.is_empty() || name.is_empty() || !taxa.add(&key, &name) {
                let why = "each entry of a translate table needs a key of its own and a name";
                return Err(self.lexer.error(why));
            }
            if !self.lexer.accept(b',')? && self.lexer.peek()? != Some(b';') {
                let why = "a comma or a ; is expected after an entry of the translate table";
                return Err(self.lexer.error(why));
            }
        }
        Ok(taxa)
    }

    fn read_tree(&mut self, is_unrooted: bool) -> Result<Hierarchy> {
        self.lexer.rooted = is_unrooted.then_some(false);
        // A star marks the file's default tree.
        self.lexer.accept(b'*')?;
        let name = self.lexer.word(&TREE_NAME_ENDS)?.into_owned();
        if !self.lexer.accept(b'=')? {
            let why = "an = is expected between a tree's name and its brackets";
            return Err(self.lexer.error(why));
        }
        let link = self.block.link.as_ref();
        let linked = link.and_then(|title| self.declared.get(title));
        let is_sure = linked.is_some() || (self.declarations <= 1 && !self.has_unread_taxa);
        let declared = linked.or(self.declared.get(&self.last_title));
        let translator = Translator::new(declared, is_sure, self.block.translation.as_ref());
        let mut hierarchy = newick::tree(&mut self.lexer, Some(&translator), "NEXUS")?;
        hierarchy.facts.push(("Tree", name));
        hierarchy.facts.extend(translator.into_fact());
        Ok(hierarchy)
    }
}
