//! The taxa of a NEXUS file that has no TAXA block, which are the rows of its DATA block's matrix.

use super::lexer::{Delimiters, Lexer};
use super::taxa::Taxa;
use crate::message::Result;

const NAME_ENDS: Delimiters = Delimiters::of(b" \t\n;[");

/// What the commands before a matrix say of its rows.
#[derive(Default)]
pub struct Matrix {
    taxa: usize,
    characters: usize,
    /// Whether each line is a name and some of its states.
    is_interleaved: bool,
    /// Whether states are words, and not letters.
    has_tokens: bool,
    /// Whether the rows do not start with the names of taxa.
    is_nameless: bool,
}

impl Matrix {
    /// Notes one option of the command DIMENSIONS or FORMAT, in lower case.
    pub fn set(&mut self, option: &str, value: &str) {
        let is_on = value != "no";
        match option {
            "ntax" => self.taxa = value.parse().unwrap_or(0),
            "nchar" => self.characters = value.parse().unwrap_or(0),
            "interleave" => self.is_interleaved = is_on,
            "tokens" => self.has_tokens = is_on,
            "datatype" => self.has_tokens |= value == "continuous",
            "transpose" | "nolabels" => self.is_nameless |= is_on,
            "labels" => self.is_nameless |= !is_on,
            _ => {}
        }
    }

    /// Reads the rows as far as their names are needed. `None` if they are not as was said.
    pub fn read_taxa(&self, lexer: &mut Lexer) -> Result<Option<Taxa>> {
        if self.is_nameless || self.characters == 0 {
            return Ok(None);
        }
        let mut taxa = Taxa::default();
        while lexer.command_goes_on()? && taxa.len() < self.taxa {
            taxa.declare(&lexer.word(&NAME_ENDS)?);
            if self.is_interleaved {
                lexer.skip_line()?;
            } else if !self.skip_states(lexer)? {
                return Ok(None);
            }
        }
        let is_whole =
            taxa.len() == self.taxa && (self.is_interleaved || !lexer.command_goes_on()?);
        Ok(is_whole.then_some(taxa))
    }

    /// Moves past one taxon's states, which may fill any number of lines. False if there are too
    /// few.
    fn skip_states(&self, lexer: &mut Lexer) -> Result<bool> {
        let mut states = 0;
        // Several states in brackets are those of one character.
        let mut is_in_set = false;
        while states < self.characters {
            match lexer.peek()? {
                None | Some(b';' | b'\'' | b'"' | 0x80..) => return Ok(false),
                Some(bracket @ (b'(' | b'{' | b')' | b'}')) => {
                    is_in_set = matches!(bracket, b'(' | b'{');
                    lexer.bump();
                }
                Some(_) if self.has_tokens && !is_in_set => {
                    lexer.word(&NAME_ENDS)?;
                }
                Some(_) => lexer.bump(),
            }
            states += usize::from(!is_in_set);
        }
        Ok(true)
    }
}
