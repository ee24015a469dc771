//! A column of exact numbers.

use std::sync::Arc;

/// A decimal for each node, all in units of `10^-scale`.
#[derive(Debug, Clone)]
pub struct Amounts {
    pub units: Arc<Vec<u128>>,
    pub scale: u32,
}
