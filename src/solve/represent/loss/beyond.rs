//! The loss that is the weight beyond a radius.
//!
//! Outward, a way's burden is the distance down to the farthest client that counts on a tip
//! outside. A way can be the best only if every way with less burden costs more, so a front is a
//! staircase.

use super::{Loss, Rated, Way, Ways, sort};
use crate::error::Error;
use crate::problem::represent::Service;
use crate::solve::budget::Budget;
use crate::solve::represent::radius::Sweep;
use std::cmp::Reverse;

/// More than the share of a bound that is rounding.
const SLACK: f64 = 1e-9;

/// Every client has a candidate within the radius.
#[derive(Clone, Copy)]
pub struct Beyond {
    pub radius: f64,
    /// Whether every weight is a whole number.
    pub is_whole: bool,
}

impl Beyond {
    /// Tips that together serve every client that the `plan` does not, each after the weight of
    /// those that it is the nearest to. The heaviest come first.
    pub fn gains(self, service: &Service, plan: &[u32]) -> Vec<(f64, u32)> {
        let mut rest = service.clone();
        let distances = service.nearest(plan).distances;
        let is_beyond = |tip: &u32| distances[*tip as usize] > self.radius;
        rest.clients.retain(is_beyond);
        rest.options.kept.clear();
        let cover = self.best_of_all(&rest);
        let nearest = service.nearest(&cover);
        let mut gains = vec![0.0; service.tree.node_count()];
        for &tip in &rest.clients {
            gains[nearest.tips[tip as usize] as usize] += service.options.weight_of(tip);
        }
        let mut gains = Vec::from_iter(cover.into_iter().map(|tip| (gains[tip as usize], tip)));
        gains.sort_by_key(|&(gain, _)| Reverse(gain.to_bits()));
        gains
    }
}

impl Loss for Beyond {
    const CLOSED: f64 = f64::NEG_INFINITY;

    fn at(self, distance: f64) -> f64 {
        f64::from(distance > self.radius)
    }

    fn at_stake(self, _: f64) -> f64 {
        1.0
    }

    fn rounded_up(self, bound: f64) -> f64 {
        if !self.is_whole {
            return bound;
        }
        // A bound that only rounding has lifted off a whole number goes back to it.
        let whole = (bound * (1.0 - SLACK)).ceil();
        whole.max(bound.floor())
    }

    fn best_of_all(self, service: &Service) -> Vec<u32> {
        Sweep::new(service).cover(self.radius).plan
    }

    fn guess(
        self,
        service: &Service,
        start: Option<Vec<u32>>,
        size: usize,
        _: &mut Budget,
    ) -> Result<Rated, Error> {
        let mut plan = start.unwrap_or_else(|| service.options.kept.clone());
        let room = size - plan.len();
        if room > 0 {
            let gains = self.gains(service, &plan).into_iter();
            plan.extend(gains.take(room).map(|(_, tip)| tip));
        }
        Ok(self.rated(service, service.padded(plan, size)?))
    }

    fn dropped(self, weight: f64) -> impl Iterator<Item = (f64, f64)> {
        let served = (weight > 0.0).then_some((0.0, 0.0));
        served.into_iter().chain([(Self::CLOSED, weight)])
    }

    fn lift(self, ways: &mut Ways, length: f64) {
        ways.outward.retain_mut(|way| {
            way.burden += length;
            way.burden <= self.radius
        });
        for way in &mut ways.inward {
            way.burden += length;
            // All tips beyond the radius are of as little use, so only the cheapest way will stay.
            if way.burden > self.radius {
                way.burden = f64::INFINITY;
            }
        }
    }

    fn front(self, ways: &mut Vec<Way>, price: f64) {
        sort(ways);
        let mut kept = 0;
        for at in 0..ways.len() {
            let way = ways[at];
            while kept > 0 && way.above(&ways[kept - 1], price) <= 0.0 {
                kept -= 1;
            }
            if kept == 0 || way.burden < ways[kept - 1].burden {
                ways[kept] = way;
                kept += 1;
            }
        }
        ways.truncate(kept);
    }

    fn guest(self, guests: &[Way], distance: f64) -> Option<(&Way, f64)> {
        let too_deep = guests.partition_point(|way| way.burden > self.radius - distance);
        guests.get(too_deep).map(|guest| (guest, guest.cost))
    }

    fn add(self, mut one: &[Way], mut other: &[Way], sums: &mut Vec<Way>) {
        while let (Some(left), Some(right)) = (one.first(), other.first()) {
            let burden = left.burden.max(right.burden);
            sums.push(left.with(right, burden, left.cost + right.cost));
            one = &one[usize::from(left.burden == burden)..];
            other = &other[usize::from(right.burden == burden)..];
        }
    }

    fn excess(self, front: &[Way], way: &Way, price: f64) -> f64 {
        let heavier = front.partition_point(|step| step.burden > way.burden);
        way.above(&front[heavier], price)
    }
}
