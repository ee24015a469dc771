//! Holds an input to the letter of its statement: its limits, and every byte of white space.

use super::reach::is_in_pairs;
use crate::message::{Error, Place, Result};
use crate::options::{Problem, STRICT};
use crate::read::source::Source;
use std::io::{BufRead, BufReader};
use std::ops::RangeInclusive;

const MOST_EMPLOYEES: u32 = 100_000;
const MOST_NODES: u32 = 1_000_000;
const MOST_PAGES: u32 = 100_000;
/// The limits of "Link", whose input is in pairs.
const MOST_PAIRS: u32 = 500_000;
const MOST_CLICKS_IN_PAIRS: u32 = 20_000;

/// The bytes of the `source`, if they are a valid input of the `problem`'s contest.
pub fn validated(source: Source, problem: Problem) -> Result<Vec<u8>> {
    let mut input = Validator {
        text: Vec::new(),
        start: 0,
        source: BufReader::new(source),
    };
    let source = input.source.get_ref();
    if source.has_bom {
        return Err(input.error("the input has a byte-order mark".into()));
    }
    match problem {
        Problem::Quorum => companies(&mut input)?,
        Problem::Prune => tree(&mut input)?,
        Problem::Reach if is_in_pairs(source.head(), source.is_short()) => {
            pairs(&mut input)?;
        }
        Problem::Reach => targets(&mut input)?,
    }
    if input.peek()?.is_some() {
        return Err(input.unexpected("the end of the input"));
    }
    Ok(input.text)
}

fn companies(input: &mut Validator) -> Result<()> {
    loop {
        if input.peek()?.is_none() {
            return Err(input.unexpected("the closing \"0 0\""));
        }
        let employees = input.number(0..=MOST_EMPLOYEES, "N", b' ')?;
        if employees == 0 {
            return input
                .number(0..=0, "the T of the closing \"0 0\"", b'\n')
                .map(drop);
        }
        input.number(1..=100, "T", b'\n')?;
        for employee in 1..=employees {
            input.number(0..=employee - 1, "this boss", ending(employee, employees))?;
        }
    }
}

fn tree(input: &mut Validator) -> Result<()> {
    let nodes = input.number(1..=MOST_NODES, "n", b' ')?;
    input.number(0..=nodes - 1, "k", b'\n')?;
    for node in 1..nodes {
        input.number(0..=node - 1, "this parent", b'\n')?;
    }
    Ok(())
}

fn targets(input: &mut Validator) -> Result<()> {
    let pages = input.number(2..=MOST_PAGES, "N", b' ')?;
    input.number(1..=pages, "K", b'\n')?;
    for page in 1..=pages {
        input.target(page, pages, ending(page, pages))?;
    }
    Ok(())
}

/// A page that is a source twice is left to the reader, which always refuses it.
fn pairs(input: &mut Validator) -> Result<()> {
    let pages = input.number(2..=MOST_PAIRS, "N", b' ')?;
    input.number(1..=MOST_CLICKS_IN_PAIRS, "K", b'\n')?;
    for _ in 0..pages {
        let page = input.number(1..=pages, "a page", b' ')?;
        input.target(page, pages, b'\n')?;
    }
    Ok(())
}

/// The byte that follows the number at this `place` in a line of `count` numbers.
fn ending(place: u32, count: u32) -> u8 {
    if place == count { b'\n' } else { b' ' }
}

struct Validator {
    source: BufReader<Source>,
    /// All that has been read.
    text: Vec<u8>,
    /// Where in the text an error is placed.
    start: usize,
}

impl Validator {
    fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.source.fill_buf()?.first().copied())
    }

    fn accept(&mut self, byte: u8) {
        self.source.consume(1);
        self.text.push(byte);
    }

    /// Reads a number in the `range`, and the one byte that must come `after` it.
    fn number(&mut self, range: RangeInclusive<u32>, what: &str, after: u8) -> Result<u32> {
        self.start = self.text.len();
        let mut number = 0u32;
        while let Some(digit @ b'0'..=b'9') = self.peek()? {
            if number == 0 && self.text.len() > self.start {
                return Err(self.error(format!("{what} has a leading zero")));
            }
            number = number
                .saturating_mul(10)
                .saturating_add((digit - b'0').into());
            self.accept(digit);
        }
        if self.text.len() == self.start {
            return Err(self.unexpected("a digit"));
        }
        if !range.contains(&number) {
            let (least, most) = range.into_inner();
            return Err(self.error(format!(
                "{what} is out of range; it must be from {least} to {most}"
            )));
        }
        if self.peek()? != Some(after) {
            return Err(self.unexpected(&describe(Some(after))));
        }
        self.accept(after);
        Ok(number)
    }

    fn target(&mut self, page: u32, pages: u32, after: u8) -> Result<()> {
        if self.number(1..=pages, "a page", after)? == page {
            return Err(self.error(format!("page {page} links to itself")));
        }
        Ok(())
    }

    /// An error at the next byte, which has been peeked at.
    fn unexpected(&mut self, wanted: &str) -> Error {
        self.start = self.text.len();
        let found = describe(self.source.buffer().first().copied());
        self.error(format!("found {found} where the statement has {wanted}"))
    }

    fn error(&self, cause: String) -> Error {
        let place = Place::START.after(&self.text[..self.start]);
        place.error(format!("{cause} ({STRICT})"))
    }
}

fn describe(byte: Option<u8>) -> String {
    match byte {
        None => "the end of the input".into(),
        Some(b' ') => "a space".into(),
        Some(b'\t') => "a tab".into(),
        Some(b'\n') => "a line break".into(),
        Some(b'\r') => "a carriage return".into(),
        Some(byte) if byte.is_ascii_graphic() => format!("\"{}\"", char::from(byte)),
        Some(byte) => format!("the byte {byte:#04x}"),
    }
}
