//! The loss that is the sum of the distances.
//!
//! A way costs `cost + burden * argument`. Outward, the burden is the weight that goes out, and the
//! argument is how far it goes. Inward, the argument is the weight that comes in. So a front is a
//! lower envelope of lines (Matsen, Gallagher and McCoy, 2013).

use super::{Loss, ROUNDING, Rated, Way, Ways, lloyd, sort};
use crate::error::Error;
use crate::problem::represent::Service;
use crate::solve::budget::Budget;

#[derive(Clone, Copy)]
pub struct Distance;

impl Loss for Distance {
    const CLOSED: f64 = 0.0;

    fn at(self, distance: f64) -> f64 {
        distance
    }

    fn at_stake(self, height: f64) -> f64 {
        2.0 * height
    }

    fn best_of_all(self, service: &Service) -> Vec<u32> {
        service.candidates.clone()
    }

    fn guess(
        self,
        service: &Service,
        start: Option<Vec<u32>>,
        size: usize,
        budget: &mut Budget,
    ) -> Result<Rated, Error> {
        let plan = match start {
            Some(start) => service.padded(start, size)?,
            None => lloyd::spread(service, size),
        };
        let total = |nearest: &_| self.total(service, nearest);
        Ok(lloyd::improved(service, plan, total, budget))
    }

    fn dropped(self, weight: f64) -> impl Iterator<Item = (f64, f64)> {
        std::iter::once((weight, 0.0))
    }

    fn lift(self, ways: &mut Ways, length: f64) {
        for way in &mut ways.outward {
            way.cost += way.burden * length;
            way.from -= length;
        }
        for way in &mut ways.inward {
            way.burden += length;
        }
    }

    fn front(self, ways: &mut Vec<Way>, price: f64) {
        sort(ways);
        let mut kept = 0;
        for at in 0..ways.len() {
            let mut way = ways[at];
            way.from = 0.0;
            while kept > 0 {
                let last = &ways[kept - 1];
                // Not a number if the two are one line, and infinite if they are parallel.
                let crossing = way.above(last, price) / (last.burden - way.burden);
                if crossing > last.from || crossing.is_nan() {
                    way.from = crossing;
                    break;
                }
                kept -= 1;
            }
            if way.from.is_finite() {
                ways[kept] = way;
                kept += 1;
            }
        }
        ways.truncate(kept);
    }

    fn guest(self, guests: &[Way], distance: f64) -> Option<(&Way, f64)> {
        let guest = &guests[guests[1..].partition_point(|way| way.from <= distance)];
        Some((guest, guest.cost + guest.burden * distance))
    }

    fn add(self, mut one: &[Way], mut other: &[Way], sums: &mut Vec<Way>) {
        let end = |front: &[Way]| front.get(1).map_or(f64::INFINITY, |next| next.from);
        while let (Some(left), Some(right)) = (one.first(), other.first()) {
            sums.push(left.with(right, left.burden + right.burden, left.cost + right.cost));
            if end(one) <= end(other) {
                one = &one[1..];
            } else {
                other = &other[1..];
            }
        }
    }

    fn excess(self, front: &[Way], way: &Way, price: f64) -> f64 {
        let steeper = front.partition_point(|piece| piece.burden > way.burden);
        let piece = &front[steeper.min(front.len() - 1)];
        // Far along the envelope the two terms are huge and cancel, so their rounding is allowed
        // for.
        let rise = (way.burden - piece.burden) * piece.from;
        way.above(piece, price) + rise - ROUNDING * rise.abs()
    }
}
