//! So many tips that have the most within a radius, or the fewest that have a share within it.
//!
//! Both make the weight beyond the radius small, which is a [loss](super::loss). Tips that no
//! candidate is near enough to are lost in every plan, so they are set aside first.

use super::loss::{Beyond, Fewest, Loss, Searches};
use super::radius::within;
use super::{Instance, require_few};
use crate::error::Error;
use crate::graph::Tree;
use crate::problem::estimate::Estimate;
use crate::problem::prune::{Options, validate_share};
use crate::problem::represent::{Service, validate_radius, with_tolerance};
use crate::solve::budget::Budget;
use crate::solve::prune::allowed_loss;
use crate::solve::solution::{Choice, Solution};
use crate::solve::sum::Sum;
use std::cmp::Reverse;

/// Finds so many `tips`, or every candidate if there are fewer, that have the most tips within the
/// `radius`. The value is the number of those, or their [weight](Options::weights).
///
/// # Constraints
/// As for [`typical`](crate::prune::typical), but a tip may lack a candidate. The radius is as for
/// [`radius`](crate::prune::radius).
///
/// # Complexity
/// As for [`typical`](crate::prune::typical).
///
/// ```
/// use rootward::{Tree, prune};
///
/// // ((3:1, 4:2):3, 2:4) in Newick.
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// let options = prune::Options::new().lengths([0.0, 3.0, 4.0, 1.0, 2.0]);
/// assert_eq!(prune::coverage(&tree, &options, 3.0, 1)?.value(), 2.0);
/// let weighted = options.weights([0.0, 0.0, 5.0, 1.0, 1.0]);
/// assert_eq!(prune::coverage(&tree, &weighted, 3.0, 1)?.plan(), [2]);
/// assert_eq!(prune::check_coverage(&tree, &weighted, 3.0, 1, &[4])?, 2.0);
/// let curve = prune::coverage_curve(&tree, &weighted, 3.0, 3)?;
/// assert!(curve.iter().flatten().map(|point| point.value()).eq([5.0, 7.0, 7.0]));
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn coverage(
    tree: &Tree,
    options: &Options,
    radius: f64,
    tips: usize,
) -> Result<Solution<f64>, Error> {
    let budget = &mut Budget::new(options.time_limit);
    let coverage = Coverage::new(Instance::new(tree, options)?, radius)?;
    Ok(coverage.solve(tips, budget)?.finish())
}

/// The value of [`coverage`] for 1 to so many `tips`, or to every candidate; `None` where more must
/// be kept.
///
/// # Constraints
/// As for [`coverage`].
///
/// # Complexity
/// As for [`typical_curve`](crate::prune::typical_curve).
pub fn coverage_curve(
    tree: &Tree,
    options: &Options,
    radius: f64,
    tips: usize,
) -> Result<Vec<Option<Estimate<f64>>>, Error> {
    let budget = &mut Budget::new(options.time_limit);
    Coverage::new(Instance::new(tree, options)?, radius)?.trace(tips, budget)
}

/// Finds the fewest tips that have the `share` of all tips, or of their
/// [weight](Options::weights), within the `radius`.
///
/// # Constraints
/// As for [`coverage`], and `share` is above 0 and at most 1. No plan exists if the candidates or
/// the groups' maxima allow only less.
///
/// # Complexity
/// That of [`coverage`] for a few sizes, which share their prices and one time limit.
///
/// ```
/// use rootward::{Tree, prune};
///
/// // ((3:1, 4:2):3, 2:4) in Newick.
/// let tree = Tree::from_parents([0, 0, 1, 1])?;
/// let options = prune::Options::new().lengths([0.0, 3.0, 4.0, 1.0, 2.0]);
/// assert_eq!(prune::cover_share(&tree, &options, 3.0, 0.6)?.value(), 1);
/// assert!(prune::check_cover_share(&tree, &options, 3.0, 0.6, &[2]).is_err());
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn cover_share(
    tree: &Tree,
    options: &Options,
    radius: f64,
    share: f64,
) -> Result<Solution<usize>, Error> {
    let budget = &mut Budget::new(options.time_limit);
    Ok(fewest_for(Instance::new(tree, options)?, radius, share, budget)?.finish())
}

pub(super) fn fewest_for(
    instance: Instance,
    radius: f64,
    share: f64,
    budget: &mut Budget,
) -> Result<Choice<usize>, Error> {
    validate_radius(radius)?;
    validate_share(share)?;
    let whole = weight(&instance);
    let unserved = instance.beyond(with_tolerance(radius));
    let set_aside = Sum::of(unserved.iter().map(|tip| tip.weight));
    require_few(unserved, allowed_loss(whole, share))?;
    if whole == 0.0 && !instance.has_limits {
        // Nobody needs service, so not even one tip must be kept.
        let plan = instance.services[0].options.kept.clone();
        let estimate = Estimate::exact(plan.len());
        return Ok(Choice { plan, estimate });
    }
    if share == 1.0 {
        return within(&instance, with_tolerance(radius));
    }

    let coverage = Coverage::new(instance, radius)?;
    let Coverage { instance, loss, .. } = &coverage;
    let allowed = (allowed_loss(whole, share) - set_aside).max(0.0);
    let (plans, bound) = match Searches::new(instance, *loss).fewest_for(allowed, budget)? {
        Fewest::Found { plans, bound } => (plans, bound),
        Fewest::Impossible { loss } => {
            let most = (coverage.reachable - loss) / whole;
            return Err(Error::ShareOutOfReach { most });
        }
    };
    let plan = instance.joined(&coverage.extended(plans, allowed)?);
    let value = plan.len();
    let estimate = Estimate { value, bound };
    Ok(Choice { plan, estimate })
}

/// An instance whose every client has a candidate within the radius.
pub(super) struct Coverage {
    instance: Instance,
    loss: Beyond,
    /// The weight of those clients.
    reachable: f64,
}

impl Coverage {
    pub fn new(mut instance: Instance, radius: f64) -> Result<Self, Error> {
        validate_radius(radius)?;
        let radius = with_tolerance(radius);
        for service in &mut instance.services {
            let distances = service.nearest(&service.candidates).distances;
            let is_near = |tip: &u32| distances[*tip as usize] <= radius;
            service.clients.retain(is_near);
        }
        let are_whole = |service| weights(service).all(|weight| weight.fract() == 0.0);
        let is_whole = instance.services.iter().all(are_whole);
        Ok(Self {
            loss: Beyond { radius, is_whole },
            reachable: weight(&instance),
            instance,
        })
    }

    pub fn solve(&self, tips: usize, budget: &mut Budget) -> Result<Choice<f64>, Error> {
        let size = self.instance.plan_size(tips)?;
        let (plans, loss) = Searches::new(&self.instance, self.loss).best_of_size(size, budget)?;
        // This is summed afresh, since it may be small beside what is lost.
        let mut covered = Sum::default();
        for (service, plan) in self.instance.services.iter().zip(&plans) {
            let distances = service.nearest(plan).distances;
            for (&tip, weight) in service.clients.iter().zip(weights(service)) {
                covered.add(weight * (1.0 - self.loss.at(distances[tip as usize])));
            }
        }
        let value = covered.value();
        let bound = value + (loss.value - loss.bound);
        Ok(Choice {
            plan: self.instance.joined(&plans),
            estimate: Estimate { value, bound },
        })
    }

    pub fn trace(
        &self,
        tips: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Option<Estimate<f64>>>, Error> {
        let most = self.instance.curve_size(tips)?;
        let losses = Searches::new(&self.instance, self.loss).curve(most, budget)?;
        let covered = |loss: Estimate<f64>| loss.map(|loss| (self.reachable - loss).max(0.0));
        Ok(losses.into_iter().map(|loss| loss.map(covered)).collect())
    }

    /// Adds to the `plans` the tips that gain most, until no more than is `allowed` is lost. Only a
    /// search that was cut short leaves any to add.
    fn extended(&self, mut plans: Vec<Vec<u32>>, allowed: f64) -> Result<Vec<Vec<u32>>, Error> {
        let services = &self.instance.services;
        let mut offers = Vec::new();
        for (at, service) in services.iter().enumerate() {
            let gains = self.loss.gains(service, &plans[at]).into_iter();
            offers.extend(gains.map(|(gain, tip)| (gain, at, tip)));
        }
        offers.sort_by_key(|&(gain, ..)| Reverse(gain.to_bits()));

        // What is lost is summed from the small end, where a difference would lose its digits.
        let mut later = vec![0.0; offers.len() + 1];
        let mut sum = Sum::default();
        for (place, &(gain, ..)) in offers.iter().enumerate().rev() {
            sum.add(gain);
            later[place] = sum.value();
        }
        let mut passed_over = Sum::default();
        for (place, &(gain, at, tip)) in offers.iter().enumerate() {
            if passed_over.value() + later[place] <= allowed {
                return Ok(plans);
            }
            if plans[at].len() < services[at].most {
                plans[at].push(tip);
            } else {
                passed_over.add(gain);
            }
        }
        if passed_over.value() > allowed {
            return Err(Error::OutOfTime);
        }
        Ok(plans)
    }
}

fn weights(service: &Service) -> impl Iterator<Item = f64> {
    let clients = service.clients.iter();
    clients.map(|&tip| service.options.weight_of(tip))
}

/// The weight of all clients.
fn weight(instance: &Instance) -> f64 {
    Sum::of(instance.services.iter().flat_map(weights))
}
