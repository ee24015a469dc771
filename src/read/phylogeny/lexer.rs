//! The words, quoted strings and comments that Newick and NEXUS have in common.

use crate::named::words::{quote, trim};
use crate::read::window::{MAX_FIELD, Window, too_long};
use crate::read::{Error, Place, Result, Source, lengths};
use std::borrow::Cow;

/// Which bytes end an unquoted word.
pub struct Ends([bool; 256]);

impl Ends {
    pub const fn of(bytes: &[u8]) -> Self {
        let (mut ends, mut at) = ([false; 256], 0);
        while at < bytes.len() {
            ends[bytes[at] as usize] = true;
            at += 1;
        }
        Self(ends)
    }
}

pub struct Lexer {
    window: Window,
    at: usize,
    /// What the latest `[&R]` or `[&U]` said: whether the tree is rooted.
    pub rooted: Option<bool>,
}

impl Lexer {
    pub fn new(source: Source) -> Result<Self> {
        Ok(Self {
            window: Window::new(source)?,
            at: 0,
            rooted: None,
        })
    }

    #[inline(always)]
    fn rest(&self) -> &[u8] {
        &self.window.text.as_bytes()[self.at..]
    }

    /// Reads on, keeping what lies from here. False at the end of the input.
    #[cold]
    fn more(&mut self) -> Result<bool> {
        if self.window.ended {
            return Ok(false);
        }
        self.window
            .advance(std::mem::take(&mut self.at))
            .map(|()| true)
    }

    /// The next byte that is neither white space nor in a comment.
    #[inline(always)]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        match self.window.text.as_bytes().get(self.at) {
            Some(&byte) if byte > b' ' && byte != b'[' && byte.is_ascii() => Ok(Some(byte)),
            _ => self.skip_blanks(),
        }
    }

    fn skip_blanks(&mut self) -> Result<Option<u8>> {
        loop {
            match *self.rest() {
                [] if self.window.ended => return Ok(None),
                [] => _ = self.more()?,
                [b'[', ..] => self.skip_comment()?,
                [b' ' | b'\t'..=b'\r' | 0 | 0x1a, ..] => self.at += 1,
                [0xc2, 0xa0, ..] => self.at += 2,
                [0xef, 0xbb, 0xbf, ..] => self.at += 3,
                [byte, ..] => return Ok(Some(byte)),
            }
        }
    }

    /// Moves past the byte that `peek` has shown.
    #[inline]
    pub fn bump(&mut self) {
        self.at += 1;
    }

    /// Comments nest, and may be of any length. In an annotation, `[&...]`, a bracket within a quoted value is text.
    fn skip_comment(&mut self) -> Result<()> {
        if self.rest().len() < 256 {
            self.more()?;
        }
        if let [_, b'&', kind @ (b'R' | b'r' | b'U' | b'u'), b']', ..] = self.rest() {
            self.rooted = Some(kind.eq_ignore_ascii_case(&b'r'));
        }
        let (open, is_annotation, mut place, mut depth) =
            (self.at, self.rest().starts_with(b"[&"), None, 0usize);
        loop {
            let Some(found) = memchr::memchr3(b'[', b']', b'"', self.rest()) else {
                let place = *place.get_or_insert_with(|| self.window.place(open));
                self.at = self.window.text.len();
                if self.more()? {
                    continue;
                }
                return Err(place.error("a comment opens here and is never closed; add the ]"));
            };
            self.at += found + 1;
            match self.window.text.as_bytes()[..self.at] {
                [.., b'['] => depth += 1,
                [.., b']'] if depth == 1 => return Ok(()),
                [.., b']'] => depth -= 1,
                [.., b'=', _] if is_annotation => {
                    let close = self.rest().iter().take(256).position(|&byte| byte == b'"');
                    self.at += close
                        .filter(|&close| {
                            matches!(self.rest().get(close + 1), Some(b',' | b']' | b':'))
                        })
                        .map_or(0, |close| close + 1);
                }
                _ => {}
            }
        }
    }

    /// The length of what lies before the first of the `ends`, all of which is then in the window.
    #[inline(always)]
    fn measure(&mut self, ends: &Ends) -> Result<usize> {
        loop {
            match self.rest().iter().position(|&byte| ends.0[byte as usize]) {
                Some(length) if length > MAX_FIELD => return Err(too_long(self.place())),
                Some(length) => return Ok(length),
                None if self.more()? => {}
                None => return Ok(self.rest().len()),
            }
        }
    }

    /// Reads up to one of the `ends` with `parse`. If that gives nothing, the lexer stays where it was.
    #[inline(always)]
    pub fn parse<T>(
        &mut self,
        ends: &Ends,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let length = self.measure(ends)?;
        Ok(parse(&self.window.text[self.at..self.at + length]).inspect(|_| self.at += length))
    }

    /// Reads a colon and the usual kind of length, if a comma or a bracket follows at once.
    #[inline(always)]
    pub fn usual_length(&mut self) -> Option<f64> {
        let text = self.rest().strip_prefix(b":")?;
        let (length, width) = lengths::parse_usual(text)?;
        ((text[width] == b',') | (text[width] == b')')).then(|| {
            self.at += 1 + width;
            length
        })
    }

    /// The next word, which may be empty, and whether it was in quotes. A quote inside a word is just a letter.
    #[inline(always)]
    pub fn word(&mut self, ends: &Ends) -> Result<(Cow<'_, str>, bool)> {
        if let Some(mark @ (b'\'' | b'"')) = self.peek()? {
            return Ok((self.quoted(mark)?, true));
        }
        let length = self.measure(ends)?;
        self.at += length;
        Ok((
            trim(&self.window.text[self.at - length..self.at]).into(),
            false,
        ))
    }

    fn quoted(&mut self, mark: u8) -> Result<Cow<'_, str>> {
        let mut from = 1;
        let close = loop {
            match memchr::memchr(mark, &self.rest()[from..]).map(|found| from + found) {
                Some(close) if self.rest().get(close + 1) == Some(&mark) => from = close + 2,
                Some(close) if close + 1 < self.rest().len() || self.window.ended => break close,
                _ if self.more()? => {}
                _ => {
                    return Err(self
                        .place()
                        .error("a quote opens here and is never closed; close it, and double any inside it"));
                }
            }
        };
        let text = &self.window.text[self.at + 1..self.at + close];
        self.at += close + 1;
        let (once, twice) = if mark == b'"' {
            ("\"", "\"\"")
        } else {
            ("'", "''")
        };
        Ok(if from > 1 {
            text.replace(twice, once).into()
        } else {
            text.into()
        })
    }

    /// Moves past the next semicolon that is not in quotes or a comment.
    pub fn skip_command(&mut self) -> Result<()> {
        const ENDS: Ends = Ends::of(b" \t\n;[=,");
        while let Some(byte) = self.peek()? {
            match byte {
                b';' => {
                    self.bump();
                    return Ok(());
                }
                b'\'' | b'"' => _ = self.quoted(byte)?,
                // A sequence may be longer than a word is allowed to be, so it is passed in pieces.
                _ => {
                    self.at += self
                        .rest()
                        .iter()
                        .position(|&byte| ENDS.0[byte as usize])
                        .unwrap_or(self.rest().len())
                        .max(1)
                }
            }
        }
        Ok(())
    }

    fn place(&self) -> Place {
        self.window.place(self.at)
    }

    /// An error here, which shows what stands here.
    #[cold]
    pub fn error(&self, message: &str) -> Error {
        let rest = &self.window.text[self.at..];
        match rest[..rest.floor_char_boundary(24)].lines().next() {
            Some(near) => self.place().error(format!("at {}: {message}", quote(near))),
            None => self.place().error(format!("at the end: {message}")),
        }
    }
}
