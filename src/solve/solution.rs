//! What a solver returns, if it may stop before it has a proof.

use crate::problem::estimate::Estimate;
use std::fmt;
use std::sync::Arc;

/// The best plan that was found, its value, and the best value that any plan could have.
#[derive(Clone)]
pub struct Solution<V> {
    pub(crate) estimate: Estimate<V>,
    /// A sweep finds the value, and the plan is read off its state only when it is wanted.
    plan: Arc<dyn Fn() -> Vec<u32> + Send + Sync>,
}

impl<V: Copy + PartialEq> Solution<V> {
    pub(super) fn new(
        estimate: Estimate<V>,
        plan: impl Fn() -> Vec<u32> + Send + Sync + 'static,
    ) -> Self {
        let plan = Arc::new(plan);
        Self { estimate, plan }
    }

    /// The nodes or pages that were chosen. This may take O(n) time and space.
    pub fn plan(&self) -> Vec<u32> {
        (self.plan)()
    }

    /// The value of the plan.
    pub fn value(&self) -> V {
        self.estimate.value
    }

    /// No plan is better than this.
    pub fn bound(&self) -> V {
        self.estimate.bound
    }

    /// Whether the plan is proved to be the best: its value meets the bound.
    pub fn is_optimal(&self) -> bool {
        self.estimate.is_optimal()
    }
}

impl<V: fmt::Debug> fmt::Debug for Solution<V> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Solution").field(&self.estimate).finish()
    }
}

/// A plan that a search holds, and may still improve.
#[derive(Debug, Clone)]
pub(super) struct Choice<V> {
    pub plan: Vec<u32>,
    pub estimate: Estimate<V>,
}

impl<V: Copy + PartialEq> Choice<V> {
    pub fn finish(self) -> Solution<V> {
        Solution::new(self.estimate, move || self.plan.clone())
    }
}
