//! Many strings in one allocation.

use crate::machine::prefetch::prefetch;

/// A list of strings that can only grow.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Strings {
    text: String,
    /// Where each string starts in `text`, and where the last one ends.
    starts: Vec<usize>,
}

impl Default for Strings {
    fn default() -> Self {
        Self {
            text: String::new(),
            starts: vec![0],
        }
    }
}

impl Strings {
    #[inline]
    pub fn push(&mut self, string: &str) {
        // Most inner nodes have no name, and even a copy of no bytes is a call.
        if !string.is_empty() {
            self.text.push_str(string);
        }
        self.starts.push(self.text.len());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, at: usize) -> &str {
        &self.text[self.starts[at]..self.starts[at + 1]]
    }

    /// Whether string `at` is this `text`.
    #[inline]
    pub fn is_at(&self, at: usize, text: &str) -> bool {
        self.text.as_bytes()[self.starts[at]..self.starts[at + 1]] == *text.as_bytes()
    }

    /// Whether string `at` is empty, found without reading the text.
    #[inline]
    pub fn is_blank(&self, at: usize) -> bool {
        self.starts[at] == self.starts[at + 1]
    }

    /// The bytes that they take in memory.
    pub fn size(&self) -> usize {
        self.text.len() + size_of_val(&self.starts[..])
    }

    /// All the strings, with nothing between them.
    pub fn joined(&self) -> &str {
        &self.text
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    /// The first of two hints that string `at` will be read: where it is.
    #[inline]
    pub fn prefetch_place(&self, at: usize) {
        prefetch(&self.starts, at);
        prefetch(&self.starts, at + 1);
    }

    /// The second hint, some time after the first: its bytes.
    #[inline]
    pub fn prefetch_text(&self, at: usize) {
        let start = self.starts[at];
        prefetch(self.text.as_bytes(), start);
        // A comparison loads 32 bytes at once, which may reach into the next cache line.
        prefetch(self.text.as_bytes(), start + 31);
    }
}

impl<S: AsRef<str>> FromIterator<S> for Strings {
    fn from_iter<I: IntoIterator<Item = S>>(strings: I) -> Self {
        let mut all = Self::default();
        for string in strings {
            all.push(string.as_ref());
        }
        all
    }
}
