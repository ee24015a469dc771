//! The trees of a NEXUS file, with their translate tables. Other blocks are passed over.

use super::lexer::{Ends, Lexer};
use super::newick;
use crate::named::{Hierarchy, Interner, Strings};
use crate::read::{Result, Source, until_error};

const WORD_ENDS: Ends = Ends::of(b" \t\n,;=[(");

pub fn trees(source: Source) -> Result<impl Iterator<Item = Result<Hierarchy>>> {
    let mut file = Nexus {
        lexer: Lexer::new(source)?,
        block: String::new(),
        taxa: Table::default(),
        translation: None,
    };
    let mut is_first = true;
    Ok(until_error(move || {
        match (file.next_tree()?, std::mem::take(&mut is_first)) {
            (None, true) => Err(file
                .lexer
                .error("there was no tree in a TREES block; export the tree, not the alignment")),
            (tree, _) => Ok(tree),
        }
    }))
}

struct Nexus {
    lexer: Lexer,
    block: String,
    /// The TAXA block, whose names a tree may give by number where there is no translate table.
    taxa: Table,
    translation: Option<Table>,
}

#[derive(Default)]
struct Table {
    keys: Interner,
    names: Strings,
    was_quoted: Vec<bool>,
}

impl Table {
    /// Returns false if the key is taken.
    fn add(&mut self, key: &str, name: &str, was_quoted: bool) -> bool {
        let is_new = self.keys.intern(key) as usize == self.names.len();
        if is_new {
            self.names.push(name);
            self.was_quoted.push(was_quoted);
        }
        is_new
    }

    fn entry(&self, at: usize) -> (&str, bool) {
        (self.names.get(at), self.was_quoted[at])
    }
}

impl Nexus {
    fn next_tree(&mut self) -> Result<Option<Hierarchy>> {
        while self.lexer.peek()?.is_some() {
            let command = self.lexer.word(&WORD_ENDS)?.0.to_ascii_lowercase();
            match (self.block.as_str(), command.as_str()) {
                (_, "#nexus") => continue,
                (_, "begin") => {
                    (self.block, self.translation) =
                        (self.lexer.word(&WORD_ENDS)?.0.to_ascii_lowercase(), None)
                }
                (_, "end" | "endblock") => self.block.clear(),
                ("taxa", "taxlabels") => self.read_taxa()?,
                ("trees", "translate") => self.read_translation()?,
                ("trees", "tree" | "utree") => {
                    return self.read_tree(command == "utree").map(Some);
                }
                _ => {}
            }
            self.lexer.skip_command()?;
        }
        Ok(None)
    }

    fn read_taxa(&mut self) -> Result<()> {
        self.taxa = Table::default();
        while self.lexer.peek()?.is_some_and(|byte| byte != b';') {
            const ENDS: Ends = Ends::of(b" \t\n;[");
            let (name, was_quoted) = self.lexer.word(&ENDS)?;
            // A repeated name still takes up a number, so it goes in under a key that no label can be.
            if !self.taxa.add(&name, &name, was_quoted) {
                self.taxa
                    .add(&format!("\0{}", self.taxa.names.len()), &name, was_quoted);
            }
        }
        Ok(())
    }

    fn read_translation(&mut self) -> Result<()> {
        const NAME_ENDS: Ends = Ends::of(b"\n,;[");
        let mut table = Table::default();
        while self.lexer.peek()?.is_some_and(|byte| byte != b';') {
            let key = self.lexer.word(&WORD_ENDS)?.0.into_owned();
            let (name, was_quoted) = self.lexer.word(&NAME_ENDS)?;
            if key.is_empty() || name.is_empty() || !table.add(&key, &name, was_quoted) {
                return Err(self
                    .lexer
                    .error("each entry of a translate table needs a key of its own and a name"));
            }
            match self.lexer.peek()? {
                Some(b',') => self.lexer.bump(),
                Some(b';') => {}
                _ => {
                    return Err(self.lexer.error(
                        "a comma or a ; is expected after an entry of the translate table",
                    ));
                }
            }
        }
        self.translation = Some(table);
        Ok(())
    }

    fn read_tree(&mut self, is_unrooted: bool) -> Result<Hierarchy> {
        const NAME_ENDS: Ends = Ends::of(b"\n=;[");
        self.lexer.rooted = is_unrooted.then_some(false);
        if self.lexer.peek()? == Some(b'*') {
            self.lexer.bump();
        }
        let name = self.lexer.word(&NAME_ENDS)?.0.into_owned();
        if self.lexer.peek()? != Some(b'=') {
            return Err(self
                .lexer
                .error("an = is expected between a tree's name and its brackets"));
        }
        self.lexer.bump();
        let (taxa, translation, untranslated) =
            (&self.taxa, &self.translation, std::cell::Cell::new(None));
        let translate = |label: &str| match translation {
            Some(table) => table
                .keys
                .find(label)
                .map(|at| table.entry(at as usize))
                .or_else(|| {
                    untranslated.set(untranslated.get().or(label.parse::<u64>().ok()));
                    None
                }),
            None => {
                let at = label
                    .parse::<usize>()
                    .ok()?
                    .checked_sub(1)
                    .filter(|&at| at < taxa.names.len())?;
                taxa.keys.find(label).is_none().then(|| taxa.entry(at))
            }
        };
        let mut hierarchy = newick::tree(&mut self.lexer, &translate, "NEXUS")?;
        hierarchy.facts.push(("Tree", name));
        let doubt = |tip| {
            format!("tip {tip} is not in the translate table; is an entry or a comma missing?")
        };
        hierarchy.warnings.extend(
            untranslated
                .get()
                .map(doubt)
                .map(crate::message::Warning::new),
        );
        Ok(hierarchy)
    }
}
