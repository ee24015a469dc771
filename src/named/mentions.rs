//! Which entries of a long table or list may be about one small tree.
//!
//! Looking up every entry in every tree of a file would cost their product. So the entries are
//! indexed once, and each tree looks up its own names.

use super::matcher::{folded, id_at_end};
use super::words::{guarded, one_line, trim};
use super::{Interner, Names};
use crate::graph::Lists;

#[derive(Debug)]
pub struct Mentions {
    keys: Interner,
    /// By key.
    entries: Lists,
}

impl Mentions {
    /// Indexes some `texts`, each of which comes with the number of its entry.
    pub fn of<'a>(texts: impl Iterator<Item = (&'a str, u32)>) -> Self {
        let mut keys = Interner::default();
        let mut pairs = Vec::new();
        for (text, entry) in texts.filter(|(text, _)| !text.is_empty()) {
            pairs.extend(keys_of_text(text).map(|key| (keys.intern(&key), entry)));
        }
        let entries = Lists::grouped(keys.strings().len(), pairs.iter().copied());
        Self { keys, entries }
    }

    /// Whether it is less work to look up the `names` among so many `entries` than the reverse.
    pub fn saves_work(names: &Names, entries: usize) -> bool {
        names.count() * 4 < entries
    }

    /// In order, every entry that means a node with these `names`, and perhaps a few that do not.
    /// Aliases are not looked up, since no format with several cases has any.
    pub fn entries_for(&self, names: &Names) -> Vec<u32> {
        let mut keys = Vec::new();
        for node in 0..names.count() as u32 {
            let own = keys_of_node(names, node);
            keys.extend(own.iter().filter_map(|key| self.keys.find(key)));
        }
        // Many nodes may have one name, as with support values.
        keys.sort_unstable();
        keys.dedup();
        let lists = keys
            .iter()
            .filter_map(|&key| self.entries.get(key as usize));
        let mut entries = Vec::from_iter(lists.flatten().copied());
        entries.sort_unstable();
        entries.dedup();
        entries
    }
}

/// A key for each way in which a `text` may mean a node: by its name, by an id at its end, by its
/// number, or as `name#N`.
fn keys_of_text(text: &str) -> impl Iterator<Item = String> {
    let by_id = id_at_end(text).map(folded);
    let by_number = text.strip_prefix('+').map(folded);
    let by_position = text
        .rsplit_once('#')
        .and_then(|(name, number)| Some(with_position(name, number.parse().ok()?)));
    [Some(folded(text)), by_id, by_number, by_position]
        .into_iter()
        .flatten()
}

fn keys_of_node(names: &Names, node: u32) -> Vec<String> {
    let name = names.raw(node);
    let line = one_line(&name);
    let cell = guarded(&line);
    let mut spellings = vec![&*name, &line, &cell];
    spellings.dedup();
    let number = names.position(node) + 1;
    let mut keys = Vec::from_iter(spellings.iter().map(|it| with_position(it, number)));
    spellings.push(names.label(node));
    spellings.extend(names.clade(node).split(';').map(trim));
    spellings.retain(|spelling| !spelling.is_empty());
    spellings.dedup();
    keys.extend(spellings.into_iter().map(folded));
    keys
}

/// No folded name has a `#`, so this is the key of nothing else.
fn with_position(name: &str, number: usize) -> String {
    format!("{}#{number}", folded(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::named::Strings;

    #[test]
    fn every_text_that_means_a_node_is_found_and_few_others() {
        let raw = ["", "Doe, Jo", "7", "=sum", "two\nlines", "\x1b[0m", "x#1"];
        let mut named = Names::new(Strings::from_iter(raw), Vec::new());
        named.relabel(|node| if node == 1 { "The Boss" } else { "" });
        let mut texts = Vec::from_iter((100..1000).map(|number| format!("other {number}")));
        let odd = "doe_jo|'007|+2|02|Jo (7)|A <doe-jo>|the boss|#1|7#03|2#2|'=sum#4|X#1";
        texts.extend(odd.split('|').chain(raw).map(String::from));
        for node in 0..raw.len() as u32 {
            texts.extend([named.spell(node).into(), named.spell_cell(node).into()]);
        }
        let mentions = Mentions::of(texts.iter().map(String::as_str).zip(0..));
        for names in [named, Names::numbers(1, 7)] {
            let found = mentions.entries_for(&names);
            assert!(found[0] >= 900);
            for (text, entry) in texts.iter().zip(0..) {
                let means_none = matches!(names.try_find_cell(text), Ok(None));
                assert!(means_none || found.contains(&entry), "{text}");
            }
        }
    }
}
