//! The comments such as `[&rate=0.3]` that BEAST, MrBayes and others write beside nodes.

use super::Strings;

/// What a comment follows. Some programs tell a node's from its branch's by that.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Spot {
    Label,
    Colon,
    Length,
}

/// The comments as they were written, brackets and all.
#[derive(Default)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Annotations {
    texts: Strings,
    /// Each node and spot, with the number of its text. By node, once they are finished.
    entries: Vec<(u32, Spot, u32)>,
}

impl Annotations {
    pub fn add(&mut self, node: u32, spot: Spot, text: &str) {
        self.entries.push((node, spot, self.texts.len() as u32));
        self.texts.push(text);
    }

    /// The bytes that they take in memory.
    pub fn size(&self) -> usize {
        self.texts.size() + size_of_val(&self.entries[..])
    }

    /// `None` if there are none.
    pub fn finish(mut self) -> Option<Self> {
        self.entries.sort_by_key(|&(node, ..)| node);
        (!self.entries.is_empty()).then_some(self)
    }

    /// The comments of a `node`, in their order.
    pub fn of(&self, node: u32) -> impl Iterator<Item = (Spot, &str)> {
        let start = self.entries.partition_point(|&(other, ..)| other < node);
        let own = self.entries[start..]
            .iter()
            .take_while(move |it| it.0 == node);
        own.map(|&(_, spot, text)| (spot, self.texts.get(text as usize)))
    }

    /// Those of some `nodes`, which are numbered afresh.
    pub fn select(&self, nodes: &[u32]) -> Option<Self> {
        let mut part = Self::default();
        for (number, &node) in (0..).zip(nodes) {
            for (spot, text) in self.of(node) {
                part.add(number, spot, text);
            }
        }
        part.finish()
    }
}
