//! Notices one id on two rows that are placed by nesting or in an outline. Each such row is a node,
//! but this is also how those layouts write one node that has two parents.

use crate::graph::NONE;
use crate::message::{Place, Warning, setting};
use crate::named::words::quote;
use crate::named::{Interner, Role, Strings};
use crate::read::table::Row;
use crate::read::table::vocabulary::is_null;

pub struct Twins {
    column: usize,
    /// By row.
    ids: Strings,
}

impl Twins {
    /// Watches the ids in this `column`.
    pub fn new(column: usize) -> Self {
        Self {
            column,
            ids: Strings::default(),
        }
    }

    pub fn add(&mut self, row: Row<'_>) {
        self.ids.push(row.get(self.column));
    }

    /// A number for each row's id, or `NONE` if it has none.
    pub fn numbers(&self) -> Vec<u32> {
        let ids: Vec<&str> = self.ids.iter().collect();
        let numbers = Interner::default().intern_all(&ids).into_iter().zip(ids);
        numbers
            .map(|(number, id)| if is_null(id) { NONE } else { number })
            .collect()
    }

    /// A warning about the first id that comes again, among rows that are on these `lines`.
    pub fn doubt(&self, lines: &[u32]) -> Option<Warning> {
        let mut first_line = vec![NONE; self.ids.len()];
        for ((id, number), &line) in self.ids.iter().zip(self.numbers()).zip(lines) {
            let Some(first) = first_line.get_mut(number as usize) else {
                continue;
            };
            let earlier = std::mem::replace(first, line);
            if earlier != NONE {
                return Some(Place::line(line).warning(format!(
                    "the id {} is also on line {earlier}, and is read as two nodes; if it is one \
                     node under two parents, pass {}, and if not, pass another column to {}",
                    quote(id),
                    setting("shared"),
                    Role::Id.setting()
                )));
            }
        }
        None
    }
}
