//! Which sets hold which elements, listed both ways.
//!
//! A large matrix takes a second or so to build, so whatever builds one gives up at a deadline, and
//! returns `None`.

use crate::graph::{Lists, NONE};
use crate::solve::budget::Deadline;
use crate::solve::union_find::UnionFind;

pub struct Matrix {
    /// Both ascending.
    pub sets_of: Lists,
    pub elements_of: Lists,
    /// Each set's number in the matrix that this one was cut from.
    pub set_ids: Vec<u32>,
}

impl Matrix {
    pub fn new(sets_of: Lists, set_count: usize, deadline: Deadline) -> Option<Self> {
        // `grouped` counts the pairs and then places them. A deadline that has passed stays passed,
        // so it never places more than it counted.
        let pairs = sets_of
            .iter()
            .enumerate()
            .take_while(|&(element, _)| !deadline.interrupts(element))
            .flat_map(|(element, sets)| sets.iter().map(move |&set| (set, element as u32)));
        let elements_of = Lists::grouped(set_count, pairs);
        if deadline.has_passed() {
            return None;
        }
        Some(Self {
            sets_of,
            elements_of,
            set_ids: Vec::new(),
        })
    }

    pub fn element_count(&self) -> usize {
        self.sets_of.len()
    }

    pub fn set_count(&self) -> usize {
        self.elements_of.len()
    }

    /// The matrix of these `elements` and `sets` alone, both ascending.
    pub fn restricted(&self, elements: &[u32], sets: &[u32], deadline: Deadline) -> Option<Self> {
        self.cut(elements, sets, &mut vec![NONE; self.set_count()], deadline)
    }

    /// `renumbered` holds `NONE` for every other set that the elements are in.
    fn cut(
        &self,
        elements: &[u32],
        sets: &[u32],
        renumbered: &mut [u32],
        deadline: Deadline,
    ) -> Option<Self> {
        for (number, &set) in (0..).zip(sets) {
            renumbered[set as usize] = number;
        }
        let mut sets_of = Lists::new();
        for (step, &element) in elements.iter().enumerate() {
            if deadline.interrupts(step) {
                return None;
            }
            let holders = self.sets_of[element as usize].iter();
            sets_of.push(
                holders
                    .map(|&set| renumbered[set as usize])
                    .filter(|&set| set != NONE),
            );
        }
        let mut matrix = Self::new(sets_of, sets.len(), deadline)?;
        matrix.set_ids = sets.to_vec();
        Some(matrix)
    }

    /// Splits these `elements` and `sets` into matrices that share no set.
    pub fn components(
        &self,
        elements: &[u32],
        sets: &[u32],
        deadline: Deadline,
    ) -> Option<Vec<Self>> {
        let mut groups = UnionFind::new(self.set_count(), sets.iter().copied());
        let mut holders = Vec::with_capacity(elements.len());
        for (step, &element) in elements.iter().enumerate() {
            if deadline.interrupts(step) {
                return None;
            }
            holders.push(groups.join(&self.sets_of[element as usize]));
        }
        let elements_by_group = groups.sort(elements, &holders);
        let sets_by_group = groups.sort(sets, sets);
        // Components share no set, so they can share one table of new numbers.
        let mut renumbered = vec![NONE; self.set_count()];
        elements_by_group
            .iter()
            .zip(sets_by_group.iter())
            .filter(|(elements, _)| !elements.is_empty())
            .map(|(elements, sets)| self.cut(elements, sets, &mut renumbered, deadline))
            .collect()
    }
}
