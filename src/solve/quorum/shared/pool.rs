//! The plans that the searches have found, which tell each of them what is still worth finding.

use std::collections::BTreeSet;
use std::sync::Arc;

/// Counts that win the root, and of which none can be lowered.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Plan {
    pub cost: u128,
    /// Each input that is taken, ascending, and its count.
    pub counts: Vec<(u32, u32)>,
}

#[derive(Clone)]
pub struct Pool {
    /// Every plan that was let in, in that order.
    pub history: Vec<Arc<Plan>>,
    known: BTreeSet<Arc<Plan>>,
    /// Those that may yet be handed out.
    waiting: BTreeSet<Arc<Plan>>,
    /// How many more are wanted.
    room: usize,
    too_dear: u128,
}

impl Pool {
    /// A pool for so many plans at `most`, of those that cost less than what is `too_dear`.
    pub fn new(most: usize, too_dear: u128) -> Self {
        Self {
            history: Vec::new(),
            known: BTreeSet::new(),
            waiting: BTreeSet::new(),
            room: most,
            too_dear,
        }
    }

    /// No new plan of this cost or more will ever be wanted, so a search may forget all such.
    pub fn cutoff(&self) -> u128 {
        let last = self.waiting.last();
        let last = last.filter(|_| self.waiting.len() >= self.room);
        last.map_or(self.too_dear, |plan| plan.cost)
    }

    /// A search may pause once it knows that no new plan costs less than this.
    pub fn goal(&self) -> u128 {
        self.best().map_or(self.too_dear, |plan| plan.cost)
    }

    pub fn is_list(&self) -> bool {
        self.room > 1
    }

    pub fn best(&self) -> Option<&Plan> {
        self.waiting.first().map(Arc::as_ref)
    }

    pub fn offer(&mut self, plan: Plan) {
        if plan.cost >= self.cutoff() || self.known.contains(&plan) {
            return;
        }
        let plan = Arc::new(plan);
        self.history.push(plan.clone());
        self.known.insert(plan.clone());
        self.waiting.insert(plan);
        if self.waiting.len() > self.room {
            self.waiting.pop_last();
        }
    }

    /// Hands out the cheapest that waits.
    pub fn take(&mut self) -> Option<Arc<Plan>> {
        let plan = self.waiting.pop_first()?;
        self.room -= 1;
        Some(plan)
    }
}
