//! The words, quoted strings and comments that Newick and NEXUS have in common.
//!
//! What runs for each node is always inlined, so that a tree is read in one loop without calls.

use crate::message::{Error, Place, Result};
use crate::named::words::{quote, trim};
use crate::read::lengths;
use crate::read::source::Source;
use crate::read::window::{MAX_FIELD, Window, too_long};
use std::borrow::Cow;

/// How far to look for the quote that closes a value in an annotation.
const LOOKAHEAD: usize = 256;

/// About how many bytes are held for a taxon, or any other item of a command.
const ITEM_COST: u64 = 96;

/// Which bytes end an unquoted word.
pub struct Delimiters([bool; 256]);

impl Delimiters {
    pub const fn of(bytes: &[u8]) -> Self {
        let mut ends = [false; 256];
        let mut at = 0;
        while at < bytes.len() {
            ends[bytes[at] as usize] = true;
            at += 1;
        }
        Self(ends)
    }

    #[inline(always)]
    fn first_in(&self, text: &[u8]) -> Option<usize> {
        text.iter().position(|&byte| self.0[byte as usize])
    }
}

pub struct Lexer {
    window: Window,
    /// The offset in the window of the next byte.
    at: usize,
    /// What the latest `[&R]` or `[&U]` said: whether the tree is rooted.
    pub rooted: Option<bool>,
    /// While a tree is read, the comments such as `[&rate=0.3]` that no node has taken yet.
    pub annotations: String,
    pub is_in_tree: bool,
    /// How many items of commands have been read.
    items: u64,
}

impl Lexer {
    pub fn new(source: Source) -> Result<Self> {
        Ok(Self {
            window: Window::new(source)?,
            at: 0,
            rooted: None,
            annotations: String::new(),
            is_in_tree: false,
            items: 0,
        })
    }

    #[inline(always)]
    fn rest(&self) -> &[u8] {
        &self.window.text.as_bytes()[self.at..]
    }

    /// Reads on, keeping what lies from here. False at the end of the input.
    #[cold]
    fn read_on(&mut self) -> Result<bool> {
        if self.window.ended {
            return Ok(false);
        }
        let consumed = std::mem::take(&mut self.at);
        self.window.advance(consumed)?;
        Ok(true)
    }

    /// The next byte that is neither white space nor in a comment.
    #[inline(always)]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        match self.window.text.as_bytes().get(self.at) {
            Some(&byte) if byte > b' ' && byte != b'[' && byte.is_ascii() => Ok(Some(byte)),
            _ => self.skip_blanks(),
        }
    }

    /// Moves past the byte that `peek` has shown.
    #[inline]
    pub fn bump(&mut self) {
        self.at += 1;
    }

    /// Moves past the next byte if it is the `expected` one, and says whether it was.
    #[inline(always)]
    pub fn accept(&mut self, expected: u8) -> Result<bool> {
        let is_there = self.peek()? == Some(expected);
        if is_there {
            self.bump();
        }
        Ok(is_there)
    }

    fn skip_blanks(&mut self) -> Result<Option<u8>> {
        loop {
            match *self.rest() {
                [] => {
                    if !self.read_on()? {
                        return Ok(None);
                    }
                }
                [b'[', ..] => self.skip_comment()?,
                [b' ' | b'\t'..=b'\r' | 0 | 0x1a, ..] => self.at += 1,
                // A no-break space, and the byte-order mark of a file that was joined on.
                [0xc2, 0xa0, ..] => self.at += 2,
                [0xef, 0xbb, 0xbf, ..] => self.at += 3,
                [byte, ..] => return Ok(Some(byte)),
            }
        }
    }

    /// Comments nest, and may be of any length. In an annotation, `[&...]`, a bracket within a
    /// quoted value is text.
    fn skip_comment(&mut self) -> Result<()> {
        if self.rest().len() < LOOKAHEAD {
            self.read_on()?;
        }
        let is_annotation = self.rest().starts_with(b"[&");
        let mut is_kept = self.is_in_tree && is_annotation;
        if let [_, b'&', kind @ (b'R' | b'r' | b'U' | b'u'), b']', ..] = self.rest() {
            self.rooted = Some(kind.eq_ignore_ascii_case(&b'r'));
            is_kept = false;
        }
        let open = self.at;
        let mut start = open;
        // Finding a place means counting lines, so it is put off until the window must move on.
        let mut open_place = None;
        let mut depth = 0usize;
        loop {
            let Some(found) = memchr::memchr3(b'[', b']', b'"', self.rest()) else {
                let place = *open_place.get_or_insert_with(|| self.window.place(open));
                self.at = self.window.text.len();
                self.keep_annotation(is_kept, std::mem::take(&mut start));
                if self.read_on()? {
                    continue;
                }
                return Err(place.error("a comment opens here and is never closed; add the ]"));
            };
            self.at += found + 1;
            match self.window.text.as_bytes()[..self.at] {
                [.., b'['] => depth += 1,
                [.., b']'] if depth == 1 => {
                    self.keep_annotation(is_kept, start);
                    return Ok(());
                }
                [.., b']'] => depth -= 1,
                [.., b'=', b'"'] if is_annotation => self.skip_quoted_value(),
                _ => {}
            }
        }
    }

    /// Notes the text from this `start` up to here, if it `is_kept`.
    fn keep_annotation(&mut self, is_kept: bool, start: usize) {
        if is_kept {
            self.annotations += &self.window.text[start..self.at];
        }
    }

    /// Moves past the quote that closes an annotation's value. If none does, the one that seemed to
    /// open it was only a letter.
    fn skip_quoted_value(&mut self) {
        let rest = self.rest();
        if let Some(close) = rest.iter().take(LOOKAHEAD).position(|&byte| byte == b'"')
            && matches!(rest.get(close + 1), Some(b',' | b']' | b':'))
        {
            self.at += close + 1;
        }
    }

    /// The length of what lies before the first of the `ends`, all of which is then in the window.
    #[inline(always)]
    fn measure(&mut self, ends: &Delimiters) -> Result<usize> {
        loop {
            if let Some(length) = ends.first_in(self.rest()) {
                if length > MAX_FIELD {
                    return Err(too_long(self.place()));
                }
                return Ok(length);
            }
            if !self.read_on()? {
                return Ok(self.rest().len());
            }
        }
    }

    /// Reads up to one of the `ends` with `parse`. If that gives nothing, the lexer stays where it
    /// was.
    #[inline(always)]
    pub fn parse<T>(
        &mut self,
        ends: &Delimiters,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let length = self.measure(ends)?;
        let parsed = parse(&self.window.text[self.at..self.at + length]);
        if parsed.is_some() {
            self.at += length;
        }
        Ok(parsed)
    }

    /// Moves up to one of the `ends` if the text before it `is_wanted`, and says whether it was.
    pub fn skip_if(
        &mut self,
        ends: &Delimiters,
        is_wanted: impl FnOnce(&str) -> bool,
    ) -> Result<bool> {
        let skipped = self.parse(ends, |text| is_wanted(text).then_some(()))?;
        Ok(skipped.is_some())
    }

    /// Reads a colon and the usual kind of length, if a comma or a bracket follows at once.
    #[inline(always)]
    pub fn usual_length(&mut self) -> Option<f64> {
        let text = self.rest().strip_prefix(b":")?;
        let (length, width) = lengths::parse_usual(text)?;
        // Which of the two follows cannot be predicted, so both are tested without a branch.
        let is_complete = (text[width] == b',') | (text[width] == b')');
        if !is_complete {
            return None;
        }
        self.at += 1 + width;
        Some(length)
    }

    /// The next word without its quotes, which may be empty. A quote inside a word is just a
    /// letter.
    #[inline(always)]
    pub fn word(&mut self, ends: &Delimiters) -> Result<Cow<'_, str>> {
        if let Some(mark @ (b'\'' | b'"')) = self.peek()? {
            return self.quoted(mark);
        }
        let length = self.measure(ends)?;
        if self.rest().get(length) == Some(&b'[') && !ends.0[usize::from(b' ')] {
            return self.interrupted_word(ends).map(Cow::Owned);
        }
        let start = self.at;
        self.at += length;
        Ok(trim(&self.window.text[start..self.at]).into())
    }

    /// A word that may hold spaces may hold comments too, as `a[note].1` does.
    fn interrupted_word(&mut self, ends: &Delimiters) -> Result<String> {
        let mut word = String::new();
        while word.len() <= MAX_FIELD {
            let length = self.measure(ends)?;
            word += &self.window.text[self.at..self.at + length];
            self.at += length;
            if self.rest().first() != Some(&b'[') {
                return Ok(trim(&word).into());
            }
            self.skip_comment()?;
        }
        Err(too_long(self.place()))
    }

    /// Reads from one `mark` to the one that closes it. A doubled mark stands for itself.
    fn quoted(&mut self, mark: u8) -> Result<Cow<'_, str>> {
        let mut from = 1;
        let close = loop {
            if let Some(found) = memchr::memchr(mark, &self.rest()[from..]) {
                let close = from + found;
                let next = self.rest().get(close + 1);
                if next == Some(&mark) {
                    from = close + 2;
                    continue;
                }
                // A mark at the edge of the window may yet turn out to be doubled.
                if next.is_some() || self.window.ended {
                    break close;
                }
            }
            if !self.read_on()? {
                return Err(self.place().error(
                    "a quote opens here and is never closed; close it, and double any inside it",
                ));
            }
        };
        let text = &self.window.text[self.at + 1..self.at + close];
        self.at += close + 1;
        let has_doubles = from > 1;
        Ok(match mark {
            b'"' if has_doubles => text.replace("\"\"", "\"").into(),
            b'\'' if has_doubles => text.replace("''", "'").into(),
            _ => text.into(),
        })
    }

    /// Refuses a tree that takes so many `bytes`, if that is too much for the input's size.
    pub fn require_room(&self, bytes: usize) -> Result<()> {
        self.window.allowance().require_held(bytes as u64, "nodes")
    }

    /// Whether another item of the command follows, and not its semicolon.
    pub fn command_goes_on(&mut self) -> Result<bool> {
        self.items += 1;
        let held = self.items * ITEM_COST;
        self.window.allowance().require_held(held, "words")?;
        Ok(!matches!(self.peek()?, None | Some(b';')))
    }

    /// Moves to the end of the line, or of the command if that comes first.
    pub fn skip_line(&mut self) -> Result<()> {
        loop {
            match memchr::memchr3(b'\n', b';', b'[', self.rest()) {
                Some(found) => self.at += found,
                None => self.at = self.window.text.len(),
            }
            match self.rest().first().copied() {
                Some(b'[') => self.skip_comment()?,
                None if self.read_on()? => {}
                _ => return Ok(()),
            }
        }
    }

    /// Moves past the next semicolon that is not in quotes or a comment.
    pub fn skip_command(&mut self) -> Result<()> {
        const ENDS: Delimiters = Delimiters::of(b" \t\n;[=,");
        while let Some(byte) = self.peek()? {
            match byte {
                b';' => {
                    self.bump();
                    break;
                }
                b'\'' | b'"' => {
                    self.quoted(byte)?;
                }
                _ => {
                    // A sequence may be longer than a word is allowed to be, so it is passed in
                    // pieces.
                    let piece = ENDS.first_in(self.rest()).unwrap_or(self.rest().len());
                    self.at += piece.max(1);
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
