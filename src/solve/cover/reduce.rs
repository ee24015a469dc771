//! The three classical reductions, each of which keeps the size of the best cover.
//!
//! - Forced set: an element that only one set holds needs that set.
//! - Dominated set: a set within another can be swapped for it, so it can go.
//! - Dominated element: an element that is in all the sets of another is covered whenever that one
//!   is, so it can go.

use super::matrix::Matrix;
use crate::graph::{Lists, nodes_where};
use crate::solve::budget::Budget;
use std::collections::VecDeque;

/// The work of one binary search in a list.
const LOOKUP_WORK: usize = 8;

/// What is left to cover and to choose from, once the `taken` sets are in the cover.
#[derive(Debug)]
pub struct Reduced {
    pub taken: Vec<u32>,
    pub elements: Vec<u32>,
    pub sets: Vec<u32>,
    /// False if the bans have left some element in no set.
    pub is_feasible: bool,
}

/// Takes the sets `taken`, drops those `banned`, and reduces until no rule applies or the budget is
/// spent.
pub fn reduce(matrix: &Matrix, taken: &[u32], banned: &[u32], budget: &mut Budget) -> Reduced {
    let mut state = State {
        elements: Side::new(&matrix.sets_of),
        sets: Side::new(&matrix.elements_of),
        taken: Vec::new(),
    };
    for &set in banned {
        state.sets.remove(set, &mut state.elements);
    }
    for &set in taken {
        state.take(set);
    }
    while state.force() {
        let has_looked = state.drop_dominated_set(budget) || state.drop_dominated_elements(budget);
        if !has_looked || !budget.spend(1) {
            break;
        }
    }
    let is_feasible = state.force();
    Reduced {
        elements: state.elements.remaining(),
        sets: state.sets.remaining(),
        taken: state.taken,
        is_feasible,
    }
}

struct State<'a> {
    elements: Side<'a>,
    sets: Side<'a>,
    taken: Vec<u32>,
}

impl State<'_> {
    fn take(&mut self, set: u32) {
        self.taken.push(set);
        for &element in &self.sets.lists[set as usize] {
            self.elements.remove(element, &mut self.sets);
        }
        self.sets.remove(set, &mut self.elements);
    }

    /// Takes every forced set. False if an element is in no set.
    fn force(&mut self) -> bool {
        while let Some(&element) = self.elements.scarce.last() {
            if self.elements.alive[element as usize] {
                let Some(only) = self.elements.members(element, &self.sets).next() else {
                    return false;
                };
                self.take(only);
            } else {
                self.elements.scarce.pop();
            }
        }
        self.sets.scarce.clear();
        true
    }

    /// Looks at one changed set; false if there is none. Of equal sets the first stays.
    fn drop_dominated_set(&mut self, budget: &mut Budget) -> bool {
        let Some(set) = self.sets.next_changed() else {
            return false;
        };
        let size = |set: u32| self.sets.sizes[set as usize];
        let mut equals = Vec::new();
        let mut is_dominated = size(set) == 0;
        self.sets.supersets(set, &self.elements, budget, |other| {
            is_dominated = size(other) > size(set) || other < set;
            equals.push(other);
            !is_dominated
        });
        if is_dominated {
            self.sets.remove(set, &mut self.elements);
        } else {
            for equal in equals {
                self.sets.remove(equal, &mut self.elements);
            }
        }
        true
    }

    /// Looks at one changed element; false if there is none.
    fn drop_dominated_elements(&mut self, budget: &mut Budget) -> bool {
        let Some(element) = self.elements.next_changed() else {
            return false;
        };
        let mut easier = Vec::new();
        self.elements
            .supersets(element, &self.sets, budget, |other| {
                easier.push(other);
                true
            });
        for other in easier {
            self.elements.remove(other, &mut self.sets);
        }
        true
    }
}

/// The elements or the sets, each with its list of the other kind.
struct Side<'a> {
    lists: &'a Lists,
    alive: Vec<bool>,
    /// How many of each list are alive.
    sizes: Vec<u32>,
    /// A bit for each member that a list ever had, by its remainder: a quick way to rule most
    /// supersets out.
    marks: Vec<u128>,
    /// Those whose lists have shrunk since they were last looked at, and a flag for each.
    changed: VecDeque<u32>,
    is_changed: Vec<bool>,
    /// Those whose lists are down to one member or none.
    scarce: Vec<u32>,
}

fn marks(members: impl Iterator<Item = u32>) -> u128 {
    members.fold(0, |marks, member| marks | 1 << (member % 128))
}

impl<'a> Side<'a> {
    fn new(lists: &'a Lists) -> Self {
        let sizes: Vec<u32> = lists.iter().map(|list| list.len() as u32).collect();
        // Short lists are the quickest to look at, and the likeliest to lie within others.
        let mut changed: Vec<u32> = (0..lists.len() as u32).collect();
        changed.sort_by_key(|&item| sizes[item as usize]);
        Self {
            lists,
            alive: vec![true; lists.len()],
            marks: lists
                .iter()
                .map(|list| marks(list.iter().copied()))
                .collect(),
            changed: changed.into(),
            is_changed: vec![true; lists.len()],
            scarce: nodes_where(lists.len(), |item| sizes[item] <= 1),
            sizes,
        }
    }

    fn members(&self, item: u32, other: &Side<'_>) -> impl Iterator<Item = u32> + Clone {
        self.lists[item as usize]
            .iter()
            .copied()
            .filter(|&member| other.alive[member as usize])
    }

    fn remaining(&self) -> Vec<u32> {
        nodes_where(self.alive.len(), |item| {
            self.alive[item] && self.sizes[item] > 0
        })
    }

    fn remove(&mut self, item: u32, other: &mut Side<'_>) {
        if !self.alive[item as usize] {
            return;
        }
        self.alive[item as usize] = false;
        for &member in &self.lists[item as usize] {
            let at = member as usize;
            other.sizes[at] -= 1;
            if other.sizes[at] <= 1 {
                other.scarce.push(member);
            }
            if !other.is_changed[at] {
                other.is_changed[at] = true;
                other.changed.push_back(member);
            }
        }
    }

    fn next_changed(&mut self) -> Option<u32> {
        while let Some(item) = self.changed.pop_front() {
            if self.alive[item as usize] {
                self.is_changed[item as usize] = false;
                return Some(item);
            }
        }
        None
    }

    /// Calls `found`, until it returns false, with each other item whose list has all the living
    /// members of `item`'s.
    fn supersets(
        &self,
        item: u32,
        other: &Side<'_>,
        budget: &mut Budget,
        mut found: impl FnMut(u32) -> bool,
    ) {
        let members = self.members(item, other);
        // A superset has every member, so the one in the fewest lists gives the fewest candidates.
        let Some(rarest) = members
            .clone()
            .min_by_key(|&member| other.sizes[member as usize])
        else {
            return;
        };
        let candidates = &other.lists[rarest as usize];
        let size = self.sizes[item as usize];
        let wanted = marks(members.clone());
        let mut work = self.lists[item as usize].len();
        for &candidate in candidates {
            let at = candidate as usize;
            // Each test is hard to predict and their conjunction is not, so there is one branch.
            let is_possible = (self.marks[at] & wanted == wanted)
                & (self.sizes[at] >= size)
                & self.alive[at]
                & (candidate != item);
            let holds = |member: u32| {
                work += LOOKUP_WORK;
                self.lists[at].binary_search(&member).is_ok()
            };
            if is_possible && members.clone().all(holds) && !found(candidate) {
                break;
            }
        }
        budget.spend(work + candidates.len());
    }
}
