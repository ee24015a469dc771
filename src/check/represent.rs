//! Measures how far each tip is from a kept one, and counts the kept tips of each group.

use super::forbid;
use super::prune::{Tips, check_tips, require_size, sum};
use crate::error::Error;
use crate::graph::{Tree, flags};
use crate::problem::groups::GroupLimits;
use crate::problem::prune::Options;
use crate::problem::represent::{Service, validate_radius, with_tolerance};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Returns the number of tips in the `plan`, if every tip that is not excluded is within the
/// `radius` of one.
///
/// # Constraints
/// As for [`radius`](crate::prune::radius). A plan that fails gives an error of the kind
/// [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n log n) time, and O(n) space.
pub fn check_radius(
    tree: &Tree,
    options: &Options,
    radius: f64,
    plan: &[u32],
) -> Result<usize, Error> {
    validate_radius(radius)?;
    let service = Service::new(tree, options)?;
    let distances = distances(tree, options, &service, plan)?;
    for (&node, distance) in service.clients.iter().zip(distances) {
        if distance > with_tolerance(radius) {
            return Err(Error::TooFar { node, distance });
        }
    }
    Ok(plan.len())
}

/// Returns the greatest distance from a tip to the `plan`, if that has so many `tips`, or every
/// candidate.
///
/// # Constraints
/// As for [`farthest`](crate::prune::farthest). A plan that fails gives an error of the kind
/// [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n log n) time, and O(n) space.
pub fn check_farthest(
    tree: &Tree,
    options: &Options,
    tips: usize,
    plan: &[u32],
) -> Result<f64, Error> {
    let distances = check_size(tree, options, tips, plan)?;
    Ok(distances.into_iter().fold(0.0, f64::max))
}

/// Returns the sum of the distances from each tip to the `plan`, if that has so many `tips`, or
/// every candidate.
///
/// # Constraints
/// As for [`typical`](crate::prune::typical). A plan that fails gives an error of the kind
/// [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n log n) time, and O(n) space.
pub fn check_typical(
    tree: &Tree,
    options: &Options,
    tips: usize,
    plan: &[u32],
) -> Result<f64, Error> {
    check_size(tree, options, tips, plan).map(sum)
}

/// Returns each client's distance from the `plan`, if that has the right size.
fn check_size(
    tree: &Tree,
    options: &Options,
    tips: usize,
    plan: &[u32],
) -> Result<Vec<f64>, Error> {
    let service = Service::new(tree, options)?;
    let distances = distances(tree, options, &service, plan)?;
    require_size(plan, tips.min(service.candidates.len()))?;
    match service.clients.first() {
        Some(&node) if plan.is_empty() => Err(Error::TooFar {
            node,
            distance: f64::INFINITY,
        }),
        _ => Ok(distances),
    }
}

/// Returns the length that the `plan` spans, if it has so many `tips` and meets the `limits`.
///
/// # Constraints
/// As for [`balanced`](crate::prune::balanced). A plan that fails gives an error of the kind
/// [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n) time and space.
pub fn check_balanced(
    tree: &Tree,
    options: &Options,
    limits: &GroupLimits,
    tips: usize,
    plan: &[u32],
) -> Result<f64, Error> {
    let limits = limits.fitted(tree, options)?;
    let length = check_tips(tree, options, tips, plan)?;
    for (group, size) in limits.counts(plan).into_iter().enumerate() {
        let limit = size.clamp(limits.least[group], limits.most[group]);
        if size != limit {
            let group = group as u32;
            return Err(Error::GroupSize { group, size, limit });
        }
    }
    Ok(length)
}

/// Dijkstra's search from all the tips of the `plan` at once.
fn distances(
    tree: &Tree,
    options: &Options,
    service: &Service,
    plan: &[u32],
) -> Result<Vec<f64>, Error> {
    Tips::of(tree, options, plan)?;
    let may_serve = flags(tree.node_count(), &service.candidates);
    forbid(plan, "is not a candidate", |node| !may_serve[node])?;

    let children = tree.children();
    let mut distances = vec![f64::INFINITY; tree.node_count()];
    // Floats that are not negative are in the order of their bits.
    let mut waiting: BinaryHeap<_> = plan.iter().map(|&tip| Reverse((0u64, tip))).collect();
    while let Some(Reverse((bits, node))) = waiting.pop() {
        if distances[node as usize].is_finite() {
            continue;
        }
        let distance = f64::from_bits(bits);
        distances[node as usize] = distance;
        let up = tree.parent(node).map(|parent| (parent, node));
        let down = children.of(node).iter().map(|&child| (child, child));
        for (neighbour, branch) in down.chain(up) {
            let further = distance + options.length_of(branch as usize);
            waiting.push(Reverse((further.to_bits(), neighbour)));
        }
    }
    let clients = service.clients.iter();
    Ok(clients.map(|&tip| distances[tip as usize]).collect())
}
