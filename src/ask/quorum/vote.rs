//! One vote, with the units that its amounts count in.

use crate::named::{Decimal, Hierarchy, Quota};
use crate::problem::quorum::Options;
use crate::write::Figure;
use std::sync::Arc;

/// A threshold, and how it was typed.
#[derive(Debug, Clone)]
pub struct TypedQuota {
    pub quota: Quota,
    pub text: String,
}

pub struct NamedVote {
    pub hierarchy: Arc<Hierarchy>,
    pub options: Options,
    pub threshold: Option<TypedQuota>,
    pub root_threshold: Option<TypedQuota>,
}

impl NamedVote {
    /// The decimal places of the unit of cost.
    pub fn cost_scale(&self) -> u32 {
        self.hierarchy.costs.as_ref().map_or(0, |costs| costs.scale)
    }

    pub fn cost(&self, units: u128) -> Figure {
        Figure::Exact(Decimal {
            units,
            scale: self.cost_scale(),
        })
    }

    pub fn weight(&self, units: u128) -> Decimal {
        self.hierarchy.weight(units)
    }
}
