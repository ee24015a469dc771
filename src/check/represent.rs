//! Measures how far each tip is from a kept one.

use super::groups::require_limits;
use super::prune::{is_enough, planned, require_size, sum};
use crate::error::Error;
use crate::graph::Tree;
use crate::problem::prune::{Options, validate_share};
use crate::problem::represent::{Service, validate_radius, with_tolerance};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A tip that needs a kept one near it, and how far the nearest is.
struct Client {
    node: u32,
    weight: f64,
    distance: f64,
}

/// Returns the number of tips in the `plan`, if every tip that is not excluded is within the
/// `radius` of one.
///
/// # Constraints
/// As for [`radius`](crate::prune::radius).
/// A plan that fails gives an error of the kind [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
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
    options.require_no_weights()?;
    require_within(&clients(tree, options, plan)?, with_tolerance(radius))?;
    Ok(plan.len())
}

/// Returns the greatest distance from a tip to the `plan`, if that has so many `tips`, or every
/// candidate.
///
/// # Constraints
/// As for [`farthest`](crate::prune::farthest).
/// A plan that fails gives an error of the kind [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n log n) time, and O(n) space.
pub fn check_farthest(
    tree: &Tree,
    options: &Options,
    tips: usize,
    plan: &[u32],
) -> Result<f64, Error> {
    options.require_no_weights()?;
    let clients = clients_of_sized(tree, options, tips, plan)?;
    require_within(&clients, f64::MAX)?;
    Ok(clients.iter().map(|it| it.distance).fold(0.0, f64::max))
}

/// Returns the sum of the distances from each tip to the `plan`, each times its weight, if that has
/// so many `tips`, or every candidate.
///
/// # Constraints
/// As for [`typical`](crate::prune::typical).
/// A plan that fails gives an error of the kind [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n log n) time, and O(n) space.
pub fn check_typical(
    tree: &Tree,
    options: &Options,
    tips: usize,
    plan: &[u32],
) -> Result<f64, Error> {
    let clients = clients_of_sized(tree, options, tips, plan)?;
    require_within(&clients, f64::MAX)?;
    Ok(sum(clients.iter().map(|it| it.weight * it.distance)))
}

/// Returns the weight of the tips within the `radius` of the `plan`, if that has so many `tips`, or
/// every candidate.
///
/// # Constraints
/// As for [`coverage`](crate::prune::coverage).
/// A plan that fails gives an error of the kind [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n log n) time, and O(n) space.
pub fn check_coverage(
    tree: &Tree,
    options: &Options,
    radius: f64,
    tips: usize,
    plan: &[u32],
) -> Result<f64, Error> {
    validate_radius(radius)?;
    let clients = clients_of_sized(tree, options, tips, plan)?;
    let [covered, _] = weight_within_and_beyond(&clients, radius);
    Ok(covered)
}

/// Returns the number of tips in the `plan`, if the `share` of all weight is within the `radius` of
/// them.
///
/// # Constraints
/// As for [`cover_share`](crate::prune::cover_share).
/// A plan that fails gives an error of the kind [`InvalidPlan`](crate::ErrorKind::InvalidPlan).
///
/// # Complexity
/// O(n log n) time, and O(n) space.
pub fn check_cover_share(
    tree: &Tree,
    options: &Options,
    radius: f64,
    share: f64,
    plan: &[u32],
) -> Result<usize, Error> {
    validate_radius(radius)?;
    validate_share(share)?;
    let clients = clients(tree, options, plan)?;
    let [covered, missed] = weight_within_and_beyond(&clients, radius);
    let whole = covered + missed;
    if !is_enough(missed, whole, share) {
        let wanted = share * whole;
        return Err(Error::TooLittleCovered { covered, wanted });
    }
    Ok(plan.len())
}

fn require_within(clients: &[Client], radius: f64) -> Result<(), Error> {
    match clients.iter().find(|client| client.distance > radius) {
        Some(&Client { node, distance, .. }) => Err(Error::TooFar { node, distance }),
        None => Ok(()),
    }
}

fn weight_within_and_beyond(clients: &[Client], radius: f64) -> [f64; 2] {
    [true, false].map(|is_within| {
        let is_counted =
            |client: &&Client| (client.distance <= with_tolerance(radius)) == is_within;
        sum(clients.iter().filter(is_counted).map(|it| it.weight))
    })
}

fn clients_of_sized(
    tree: &Tree,
    options: &Options,
    tips: usize,
    plan: &[u32],
) -> Result<Vec<Client>, Error> {
    let clients = clients(tree, options, plan)?;
    require_size(plan, tips.min(options.eligible(tree).len()))?;
    Ok(clients)
}

/// Every client, if the `plan` holds what it must and may.
fn clients(tree: &Tree, options: &Options, plan: &[u32]) -> Result<Vec<Client>, Error> {
    let services = Service::all(tree, options)?;
    let is_planned = planned(tree, options, plan)?;
    if let Some(limits) = &options.serving_groups {
        require_limits(&options.fitted(tree, limits)?.with_one_each(), plan)?;
    }
    let mut clients = Vec::new();
    for service in services {
        let distances = distances(&service.tree, &service.options, &service.own(&is_planned));
        clients.extend(service.clients.iter().map(|&tip| Client {
            node: service.original(tip),
            weight: service.options.weight_of(tip),
            distance: distances[tip as usize],
        }));
    }
    Ok(clients)
}

/// Dijkstra's search from all the tips of the `plan` at once.
fn distances(tree: &Tree, options: &Options, plan: &[u32]) -> Vec<f64> {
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
    distances
}
