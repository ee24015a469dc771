//! Loose matching, for a name that has no exact match. It serves parents, lists, plans, metadata
//! and the taxa of NEXUS alike.

use super::words::{count, loose, quote, trim};
use super::{Decimal, Interner};
use crate::graph::NONE;
use unicode_normalization::UnicodeNormalization;

/// What a name may mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Match {
    None,
    One(u32),
    /// The first two of several.
    Several([u32; 2]),
}

/// Some names, each with the number that it stands for.
#[derive(Debug)]
pub struct Matcher {
    keys: Interner,
    /// By key: the first two numbers that have it. The second is `NONE` if there is only one.
    numbers: Vec<[u32; 2]>,
    are_pages: bool,
}

impl Matcher {
    /// Names that match whatever their case and punctuation.
    pub fn of<'a>(names: impl Iterator<Item = (&'a str, u32)>) -> Self {
        Self::new(names, false)
    }

    /// The names of pages, in which case and punctuation count.
    pub fn of_pages<'a>(names: impl Iterator<Item = (&'a str, u32)>) -> Self {
        Self::new(names, true)
    }

    fn new<'a>(names: impl Iterator<Item = (&'a str, u32)>, are_pages: bool) -> Self {
        let mut matcher = Self {
            keys: Interner::default(),
            numbers: Vec::new(),
            are_pages,
        };
        for (name, number) in names.filter(|(name, _)| !name.is_empty()) {
            let key = matcher.keys.intern(&matcher.key(name));
            match matcher.numbers.get_mut(key as usize) {
                None => matcher.numbers.push([number, NONE]),
                Some([first, second @ NONE]) if *first != number => *second = number,
                Some(_) => {}
            }
        }
        matcher
    }

    /// What the `name` matches as a whole, or else by the id at its end, as in `Jo Doe (E07)`.
    pub fn find(&self, name: &str) -> Match {
        match (self.find_whole(name), id_at_end(name)) {
            (Match::None, Some(id)) if !self.are_pages => self.find_whole(id),
            (found, _) => found,
        }
    }

    fn find_whole(&self, name: &str) -> Match {
        let key = self.keys.find(&self.key(name));
        match key.map(|key| self.numbers[key as usize]) {
            None => Match::None,
            Some([only, NONE]) => Match::One(only),
            Some(both) => Match::Several(both),
        }
    }

    fn key(&self, name: &str) -> String {
        if self.are_pages {
            loose(name)
        } else {
            folded(name)
        }
    }
}

/// A name without what exports and tree builders change. It is in lower case with its accents
/// composed, each run of punctuation and spaces is one `_`, and `007`, `7.0` and `'7` are `7`.
pub fn folded(name: &str) -> String {
    if let Some(number) = whole_number(name) {
        return number.to_string();
    }
    let mut key = String::with_capacity(name.len());
    let add = |letter: char| {
        if !is_punctuation(letter) {
            key.extend(letter.to_lowercase());
        } else if !key.ends_with('_') {
            key.push('_');
        }
    };
    // Composing is slow, and ASCII has no accents.
    if name.is_ascii() {
        name.chars().for_each(add);
    } else {
        name.nfc().for_each(add);
    }
    key
}

fn is_punctuation(letter: char) -> bool {
    letter.is_ascii_punctuation() || letter.is_whitespace() || matches!(letter, '‐'..='‧')
}

/// The whole number that a cell holds, however an export has spelled it.
fn whole_number(cell: &str) -> Option<Decimal> {
    let digits = cell.trim_start_matches('\'');
    if !digits.starts_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let number = Decimal::parse(digits.strip_suffix(",0").unwrap_or(digits))?;
    (number.scale == 0).then_some(number)
}

/// The `E07` of `Jo Doe (E07)`.
pub fn id_at_end(name: &str) -> Option<&str> {
    let open = match name.chars().next_back()? {
        ')' => '(',
        ']' => '[',
        '>' => '<',
        _ => return None,
    };
    let (_, id) = name[..name.len() - 1].rsplit_once(open)?;
    Some(trim(id))
}

/// Counts the names that matched though they were spelled otherwise, for the summary.
#[derive(Debug, Default)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Respelled {
    names: usize,
    example: String,
}

impl Respelled {
    /// Notes that the name `given` was taken for the one `meant`.
    pub fn add(&mut self, given: &str, meant: &str) {
        if self.names == 0 {
            self.example = format!("{} for {}", quote(given), quote(meant));
        }
        self.names += 1;
    }

    /// The count in words, of names that are each a `noun`.
    pub fn describe(&self, noun: &str) -> Option<String> {
        let names = count(self.names, noun);
        (self.names > 0).then(|| format!("{names} spelled otherwise, as in {}", self.example))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 8] = ["Doe, Jo", "A|1|x", "7", "Zoë", "ab", "AB", "1", "🙂"];

    #[test]
    fn a_name_means_the_one_that_it_is_like() {
        let matcher = Matcher::of(NAMES.into_iter().zip(0..));
        for (name, meant) in [
            ("doe_jo", Match::One(0)),
            ("a_1_X", Match::One(1)),
            ("'007", Match::One(2)),
            ("7.0", Match::One(2)),
            ("Jo Doe (07)", Match::One(2)),
            ("ZOE\u{308}", Match::One(3)),
            ("Ab", Match::Several([4, 5])),
            ("Zoe", Match::None),
            ("doejo", Match::None),
            ("-1", Match::None),
            ("🙁", Match::None),
        ] {
            assert_eq!(matcher.find(name), meant, "{name}");
        }
    }

    #[test]
    fn a_page_keeps_its_case_and_punctuation() {
        let matcher = Matcher::of_pages(NAMES.into_iter().zip(0..));
        assert_eq!(matcher.find("Doe,_Jo"), Match::One(0));
        for name in ["doe, jo", "A_1_x", "Jo (7)"] {
            assert_eq!(matcher.find(name), Match::None, "{name}");
        }
    }
}
