//! One vote, with the units that its amounts count in.

use crate::named::{Amounts, Decimal, Hierarchy, Quota};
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
        scale_of(&self.hierarchy.costs)
    }

    pub fn cost(&self, units: u128) -> Figure {
        Figure::Exact(Decimal {
            units,
            scale: self.cost_scale(),
        })
    }

    pub fn weight(&self, units: u128) -> Decimal {
        Decimal {
            units,
            scale: scale_of(&self.hierarchy.weights),
        }
    }
}

fn scale_of(amounts: &Option<Amounts>) -> u32 {
    amounts.as_ref().map_or(0, |amounts| amounts.scale)
}
