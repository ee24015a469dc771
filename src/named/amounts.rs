//! A column of exact numbers.

use crate::problem::decimal::Decimal;
use std::sync::Arc;

/// A decimal for each node, all in units of `10^-scale`.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Amounts {
    pub units: Arc<Vec<u128>>,
    pub scale: u32,
}

impl Amounts {
    pub fn get(&self, at: usize) -> Decimal {
        Decimal {
            units: self.units[at],
            scale: self.scale,
        }
    }
}
