//! Looks up many names, of which many may be ambiguous.
//!
//! Saying why a name is ambiguous takes a pass over all the nodes, and only one such name is ever
//! reported.

use super::{Names, UnknownName};

/// Several nodes have the name.
pub struct Ambiguous;

#[derive(Default)]
pub struct ManyLookups {
    has_met_one: bool,
}

impl ManyLookups {
    /// What `find` makes of a `name` among these `names`, less the words of its error.
    pub fn find(
        &mut self,
        names: &Names,
        name: &str,
        find: fn(&Names, &str) -> Result<Option<u32>, UnknownName>,
    ) -> Result<Option<u32>, Ambiguous> {
        // These marks may make it a position or a guarded cell, which come before a name.
        let is_plain = || !name.contains(['#', '\'', '\\']);
        let is_repeated = |node| names.is_repeated(node);
        if self.has_met_one && is_plain() && names.find_exactly(name).is_some_and(is_repeated) {
            return Err(Ambiguous);
        }
        let found = find(names, name);
        self.has_met_one |= found.is_err();
        found.map_err(|_| Ambiguous)
    }
}
