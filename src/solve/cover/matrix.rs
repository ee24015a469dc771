//! Which sets hold which elements, listed both ways.

use crate::graph::{Lists, NONE};

pub struct Matrix {
    /// Both ascending.
    pub sets_of: Lists,
    pub elements_of: Lists,
    /// Each set's number in the matrix that this one was cut from.
    pub set_ids: Vec<u32>,
}

impl Matrix {
    pub fn new(sets_of: Lists, set_count: usize) -> Self {
        Self {
            elements_of: sets_of.transposed(set_count),
            sets_of,
            set_ids: Vec::new(),
        }
    }

    pub fn element_count(&self) -> usize {
        self.sets_of.len()
    }

    pub fn set_count(&self) -> usize {
        self.elements_of.len()
    }

    /// The matrix of these `elements` and `sets` alone, both ascending.
    pub fn restricted(&self, elements: &[u32], sets: &[u32]) -> Self {
        self.cut(elements, sets, &mut vec![NONE; self.set_count()])
    }

    /// `renumbered` holds `NONE` for every other set that the elements are in.
    fn cut(&self, elements: &[u32], sets: &[u32], renumbered: &mut [u32]) -> Self {
        (0..)
            .zip(sets)
            .for_each(|(number, &set)| renumbered[set as usize] = number);
        let mut sets_of = Lists::new();
        for &element in elements {
            sets_of.push(
                self.sets_of[element as usize]
                    .iter()
                    .map(|&set| renumbered[set as usize])
                    .filter(|&set| set != NONE),
            );
        }
        Self {
            set_ids: sets.to_vec(),
            ..Self::new(sets_of, sets.len())
        }
    }

    /// Splits these `elements` and `sets` into matrices that share no set.
    pub fn components(&self, elements: &[u32], sets: &[u32]) -> Vec<Self> {
        let mut leader = vec![NONE; self.set_count()];
        sets.iter().for_each(|&set| leader[set as usize] = set);
        let find = |leader: &mut [u32], mut set: u32| {
            while leader[set as usize] != set {
                leader[set as usize] = leader[leader[set as usize] as usize];
                set = leader[set as usize];
            }
            set
        };
        let mut first_sets = Vec::with_capacity(elements.len());
        for &element in elements {
            let mut joined = NONE;
            for &set in &self.sets_of[element as usize] {
                if leader[set as usize] != NONE {
                    let top = find(&mut leader, set);
                    joined = if joined == NONE { top } else { joined };
                    leader[top as usize] = joined;
                }
            }
            first_sets.push(joined);
        }
        let mut grouped = |items: &[u32], sets: &[u32]| {
            let tops: Vec<u32> = sets.iter().map(|&set| find(&mut leader, set)).collect();
            Lists::grouped(
                self.set_count(),
                tops.iter().copied().zip(items.iter().copied()),
            )
        };
        let (elements_by_top, sets_by_top) = (grouped(elements, &first_sets), grouped(sets, sets));
        let mut renumbered = vec![NONE; self.set_count()];
        let parts = elements_by_top
            .iter()
            .zip(sets_by_top.iter())
            .filter(|(elements, _)| !elements.is_empty());
        parts
            .map(|(elements, sets)| self.cut(elements, sets, &mut renumbered))
            .collect()
    }
}
