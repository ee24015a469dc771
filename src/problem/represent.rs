//! The questions of `prune` in which kept tips stand for the others.

use super::prune::Options;
use crate::error::{Error, require};
use crate::graph::{Tree, flags};

/// A distance that passes a radius by less than this share of it is within it, since sums of
/// lengths are rounded.
const TOLERANCE: f64 = 1e-9;

/// Which tips are to be served, and which may serve them.
#[derive(Debug, Clone)]
pub struct Service {
    /// The tips that are not excluded, ascending.
    pub clients: Vec<u32>,
    /// The clients that may be kept, ascending. Those that must be are among them.
    pub candidates: Vec<u32>,
}

impl Service {
    pub fn new(tree: &Tree, options: &Options) -> Result<Self, Error> {
        options.validate(tree)?;
        let clients = options.allowed(tree);
        let mut candidates = clients.clone();
        if let Some(named) = &options.candidates {
            let may_serve = flags(tree.node_count(), &[&named[..], &options.kept].concat());
            candidates.retain(|&tip| may_serve[tip as usize]);
        }
        Ok(Self {
            clients,
            candidates,
        })
    }
}

pub fn validate_radius(radius: f64) -> Result<(), Error> {
    let is_distance = (0.0..f64::INFINITY).contains(&radius);
    require(is_distance, "the radius", "a distance from 0 up")
}

/// The greatest distance that counts as within the `radius`.
pub fn with_tolerance(radius: f64) -> f64 {
    (radius * (1.0 + TOLERANCE)).min(f64::MAX)
}
