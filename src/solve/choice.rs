//! What a search returns, if it may stop before it has a proof.

/// The value of the best plan that was found, and the best value that any plan could have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Estimate<V> {
    pub(crate) value: V,
    pub(crate) bound: V,
}

impl<V: Copy + PartialEq> Estimate<V> {
    pub(crate) fn exact(value: V) -> Self {
        Self {
            value,
            bound: value,
        }
    }

    /// The value of the best plan that was found.
    pub fn value(&self) -> V {
        self.value
    }

    /// No plan is better than this.
    pub fn bound(&self) -> V {
        self.bound
    }

    /// Whether the value is proved to be the best: it meets the bound.
    pub fn is_optimal(&self) -> bool {
        self.value == self.bound
    }
}

/// The best plan that was found, with its value and a bound.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice<V> {
    pub(crate) plan: Vec<u32>,
    pub(crate) estimate: Estimate<V>,
}

impl<V: Copy + PartialEq> Choice<V> {
    /// The tips or pages that were chosen.
    pub fn plan(&self) -> &[u32] {
        &self.plan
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
