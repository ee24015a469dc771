//! Which values name one group, however they are spelled.

use super::group_keys::Key;
use crate::message::{Error, Result};
use crate::named::matcher::Respelled;
use crate::named::spellings::{identity, is_cased_address, likeness};
use crate::named::words::{as_seen, printable, quote};
use crate::named::{Interner, NO_VALUE, Strings};
use crate::read::is_null;
use std::collections::HashMap;

/// Numbers the groups as their leaves are met. A name is the values with a slash between them.
pub struct GroupNames<'a> {
    keys: &'a [Key<'a>],
    /// The columns, in words.
    pub title: String,
    /// Each as it is first spelled.
    pub names: Strings,
    spellings: Interner,
    /// By spelling: the number of its group.
    numbers: Vec<u32>,
    identities: Interner,
    /// The latest spelling, kept to spare an allocation for each leaf.
    spelling: String,
}

impl<'a> GroupNames<'a> {
    pub fn new(keys: &'a [Key<'a>], columns: &[String]) -> Self {
        Self {
            keys,
            title: printable(&columns.join("/")).into_owned(),
            names: Strings::default(),
            spellings: Interner::default(),
            numbers: Vec::new(),
            identities: Interner::default(),
            spelling: String::new(),
        }
    }

    pub fn name(&self, number: u32) -> &str {
        self.names.get(number as usize)
    }

    /// The number of the `leaf`'s group. A further spelling of its name is noted as `respelled`.
    pub fn add(&mut self, leaf: u32, respelled: &mut Respelled) -> u32 {
        self.spelling.clear();
        for key in self.keys {
            self.spelling += key.of(leaf);
            self.spelling.push('/');
        }
        self.spelling.pop();
        let spelling = self.spellings.intern(&self.spelling) as usize;
        if let Some(&number) = self.numbers.get(spelling) {
            return number;
        }
        let number = self.identities.intern(&self.joined(leaf, identity));
        self.numbers.push(number);
        if number as usize == self.names.len() {
            self.names.push(&self.spelling);
        } else if as_seen(self.name(number)) != as_seen(&self.spelling) {
            // Spellings that look the same, as with a no-break space, are not worth a word.
            respelled.add(&self.spelling, self.name(number));
        }
        number
    }

    /// The `form` of each of the `leaf`'s values, in one text. `(none)` is not like a value `None`.
    fn joined(&self, leaf: u32, form: fn(&str) -> String) -> String {
        let forms = self.keys.iter().map(|key| match key.of(leaf) {
            NO_VALUE => NO_VALUE.into(),
            value => form(value),
        });
        Vec::from_iter(forms).join("\0")
    }

    /// Refuses two of the `groups` that may be one, if they have the same `team_of`. Each is given
    /// as one of its leaves, and its number.
    pub fn require_no_twins(
        &self,
        groups: &[(u32, u32)],
        team_of: impl Fn(u32) -> Option<u32>,
    ) -> Result<()> {
        let mut first_alike = HashMap::new();
        for &(leaf, number) in groups {
            let key = (team_of(leaf), self.joined(leaf, likeness));
            let (first, first_number) = *first_alike.entry(key).or_insert((leaf, number));
            let are_addresses = |key: &Key<'_>| {
                let values = [first, leaf].map(|leaf| key.of(leaf));
                values[0] != values[1] && values.into_iter().all(is_cased_address)
            };
            if first == leaf || self.keys.iter().any(are_addresses) {
                continue;
            }
            let [one, other] = [first_number, number].map(|number| quote(self.name(number)));
            let why = format!(
                "{one} and {other} may be one {} or two; spell them alike, or make them differ in \
                 more than case and punctuation",
                self.title
            );
            let mut columns = self.keys.iter().filter_map(Key::cells);
            let differing = columns.find(|cells| cells.of(leaf) != cells.of(first));
            return Err(match differing {
                Some(cells) => cells.error(leaf, &why),
                None => Error::new(why),
            });
        }
        Ok(())
    }

    /// Says so if one of the names may be meant as no value.
    pub fn null_name(&self) -> Option<String> {
        let mut values = self
            .names
            .iter()
            .flat_map(|name| name.split('/').chain([name]));
        let null = values.find(|value| !value.is_empty() && is_null(value))?;
        Some(format!("{} is taken to name a group", quote(null)))
    }
}
