//! The fewest tips such that every tip is within a radius of one.
//!
//! The sweep goes up the tree, and carries the farthest tip below that is still unserved. It waits
//! for as long as some candidate could serve that tip by way of the parent. Once none could, every
//! plan has a tip in this subtree for it, and the candidate nearest to the subtree's top is never
//! worse: it serves all that is unserved below, and reaches farthest outside.

use super::{Instance, Nearest};
use crate::error::Error;
use crate::graph::Tree;
use crate::problem::estimate::Estimate;
use crate::problem::prune::Options;
use crate::problem::represent::{Service, validate_radius, with_tolerance};
use crate::solve::solution::{Choice, Solution};

/// Finds the fewest tips, ascending, such that every tip is within the `radius` of one. The plan is
/// always optimal.
///
/// # Constraints
/// As for [`rank`](crate::prune::rank), but groups may [serve themselves](Options::serve_within).
/// Excluded tips need no kept one near them. The radius is finite and not negative, and a distance
/// that passes it by a billionth of it or less is within it. No plan exists if no candidate is near
/// enough to some tip, or if a group needs more tips than it may have.
///
/// # Complexity
/// O(n) time and space, and O(n log g) time with g groups.
///
/// ```
/// use rootward::{Tree, prune};
///
/// // ((3:1, 4:2):3, 2:4) in Newick.
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// let options = prune::Options::new().lengths([0.0, 3.0, 4.0, 1.0, 2.0]);
/// assert_eq!(prune::radius(&tree, &options, 3.0)?.plan(), [2, 3]);
/// assert_eq!(prune::radius(&tree, &options, 8.0)?.value(), 1);
/// assert!(prune::check_radius(&tree, &options, 3.0, &[3, 4]).is_err());
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn radius(tree: &Tree, options: &Options, radius: f64) -> Result<Solution<usize>, Error> {
    validate_radius(radius)?;
    options.require_no_weights()?;
    let instance = Instance::new(tree, options)?;
    Ok(within(&instance, with_tolerance(radius))?.finish())
}

/// The `radius` has its tolerance already.
pub(super) fn within(instance: &Instance, radius: f64) -> Result<Choice<usize>, Error> {
    let mut plans = Vec::new();
    for service in &instance.services {
        let mut sweep = Sweep::new(service);
        if sweep.least_radius() > radius {
            instance.require_reach(radius)?;
        }
        let plan = sweep.cover(radius).plan;
        if plan.len() > service.most {
            return Err(Error::GroupOverfull {
                group: service.group,
                needed: plan.len(),
                most: service.most,
            });
        }
        plans.push(service.padded(plan, service.least)?);
    }
    let mut plan = instance.joined(&plans);
    plan.sort_unstable();
    let estimate = Estimate::exact(plan.len());
    Ok(Choice { plan, estimate })
}

pub struct Sweep<'a> {
    pub service: &'a Service,
    candidates: Nearest,
    /// The states in which only the tips that must stay are kept.
    start: Vec<State>,
    states: Vec<State>,
}

/// Two distances from a node.
#[derive(Clone, Copy)]
struct State {
    /// To the farthest unserved tip below it; minus infinity if there is none.
    unserved: f64,
    /// To the nearest tip that is kept so far.
    served: f64,
}

/// The plan for a radius. It is the same for every radius from `from` to just below `until`.
pub struct RadiusCover {
    pub plan: Vec<u32>,
    pub from: f64,
    pub until: f64,
}

impl RadiusCover {
    /// Compares a `distance` with the `radius`, and notes which radii would say the same.
    #[inline]
    fn admits(&mut self, distance: f64, radius: f64) -> bool {
        if distance <= radius {
            self.from = greater(self.from, distance);
        } else {
            self.until = lesser(self.until, distance);
        }
        distance <= radius
    }
}

impl<'a> Sweep<'a> {
    pub fn new(service: &'a Service) -> Self {
        let state = |served| State {
            unserved: f64::NEG_INFINITY,
            served,
        };
        let kept = service.nearest(&service.options.kept);
        let mut start: Vec<State> = kept.distances.into_iter().map(state).collect();
        for &tip in &service.clients {
            start[tip as usize].unserved = 0.0;
        }
        Self {
            service,
            candidates: service.nearest(&service.candidates),
            start,
            states: Vec::new(),
        }
    }

    /// The least radius that has a plan, which is what all the candidates together need.
    pub fn least_radius(&self) -> f64 {
        self.service.greatest_distance(&self.candidates)
    }

    /// The `radius` is finite, and at least the least.
    pub fn cover(&mut self, radius: f64) -> RadiusCover {
        let Service { tree, options, .. } = self.service;
        let mut cover = RadiusCover {
            plan: options.kept.clone(),
            from: 0.0,
            until: f64::INFINITY,
        };
        self.states.clone_from(&self.start);
        for (node, parent) in tree.branches().rev() {
            let length = options.length_of(node);
            let beyond = self.candidates.distances[parent];
            let state = self.settle(
                node,
                |unserved| unserved + length + beyond,
                radius,
                &mut cover,
            );
            let above = &mut self.states[parent];
            above.unserved = greater(above.unserved, state.unserved + length);
            above.served = lesser(above.served, state.served + length);
        }
        self.settle(0, |_| f64::INFINITY, radius, &mut cover);
        cover.plan.sort_unstable();
        cover.plan.dedup();
        cover
    }

    /// Serves what is unserved below the `node`, unless that can wait. `by_parent` says how far a
    /// tip would then be from a candidate.
    #[inline]
    fn settle(
        &self,
        node: usize,
        by_parent: impl Fn(f64) -> f64,
        radius: f64,
        cover: &mut RadiusCover,
    ) -> State {
        let mut state = self.states[node];
        if state.unserved < 0.0 {
            return state;
        }
        if !cover.admits(state.unserved + state.served, radius) {
            if cover.admits(by_parent(state.unserved), radius) {
                return state;
            }
            cover.plan.push(self.candidates.tips[node]);
            state.served = self.candidates.distances[node];
        }
        state.unserved = f64::NEG_INFINITY;
        state
    }
}

// No distance is NaN, and `f64::max` and `f64::min` take five instructions more to allow for that.
fn greater(one: f64, other: f64) -> f64 {
    if other > one { other } else { one }
}

fn lesser(one: f64, other: f64) -> f64 {
    if other < one { other } else { one }
}
