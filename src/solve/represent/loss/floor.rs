//! What the cheapest plan at a price says of the plans of every size.
//!
//! Lengths and weights may differ by any factor. Every sum is of terms that are not negative, so
//! its rounding is small beside the sum itself. Only a bound is a difference, and one that comes
//! from far larger sums is lowered by their rounding. So no proof rests on digits that were lost.

use super::{ROUNDING, Rated};

/// A total that passes a bound by less than this share of itself meets it.
const TOLERANCE: f64 = 2e-14;
/// Prices are lowered by this factor, so that a tie goes to the plan with more tips. Its total is
/// the smaller, so no digits cancel in its bound.
pub const DISCOUNT: f64 = 1.0 - TOLERANCE / 4.0;
/// A difference of sums that are at most so many times as large has lost only its last digit.
const HARMLESS_CANCELLING: f64 = 8.0;
/// On real trees, the last tip gains about this share of the loss for each tip that is left.
const USUAL_GAIN: f64 = 0.2;
const USUAL_POWER: f64 = 1.25;
/// An estimate from one side goes further by this factor, to land on the other.
const OVERSHOOT: f64 = 1.08;
/// Between sizes that differ by no more than this, a tie is a better price than an estimate.
const CLOSE_SIZES: usize = 4;

/// The size of some plan, and its loss.
#[derive(Clone, Copy)]
pub struct Sample {
    pub size: usize,
    pub total: f64,
}

/// A price, and the plan of any size that then costs the least.
#[derive(Clone, Copy)]
pub struct Floor {
    pub price: f64,
    pub cheapest: Sample,
}

impl Rated {
    pub fn sample(&self) -> Sample {
        Sample {
            size: self.plan.len(),
            total: self.total,
        }
    }
}

impl Sample {
    /// The price at which this plan and a `larger` one cost the same.
    pub fn price_against(self, larger: Self) -> f64 {
        (self.total - larger.total).max(0.0) / (larger.size - self.size) as f64
    }

    /// A first guess at the price that yields a plan like this.
    pub fn usual_price(self) -> Option<f64> {
        Some(USUAL_GAIN * self.total / self.size as f64).filter(|price| price.is_normal())
    }

    /// The total at which a plan of this `size` would cost as much as this one, at the `price`.
    pub fn total_at(self, size: usize, price: f64) -> f64 {
        self.total + price * (self.size as f64 - size as f64)
    }
}

impl Floor {
    /// But for rounding, no plan of this `size` has a smaller loss.
    pub fn least(self, size: usize) -> f64 {
        self.cheapest.total_at(size, self.price)
    }

    /// How large the sums are that this rests on.
    pub fn scale(self, size: usize) -> f64 {
        let tips = 1 + self.cheapest.size.abs_diff(size);
        self.cheapest.total + self.price * tips as f64
    }

    /// No plan of this `size` has a smaller loss.
    pub fn bound(self, size: usize) -> f64 {
        let least = self.least(size);
        let scale = self.scale(size);
        if scale <= HARMLESS_CANCELLING * least {
            least
        } else {
            least - ROUNDING * scale
        }
    }
}

/// The `bound`, or the `total` of a plan if that meets it.
pub fn capped(bound: f64, total: f64) -> f64 {
    if bound >= total * (1.0 - TOLERANCE) {
        total
    } else {
        bound
    }
}

/// The price that should yield the `wanted` size, from a floor whose plan is too
/// `large` and one whose plan is not. Sizes fall about as a power of the price. `None` if the two
/// are too close for that to hold.
pub fn estimated_price(large: Floor, small: Option<Floor>, wanted: usize) -> Option<f64> {
    let size = |floor: Floor| floor.cheapest.size as f64;
    let goal = wanted as f64 + 0.5;
    let beyond = |floor: Floor| floor.price * (size(floor) / goal).powf(USUAL_POWER);
    let price = match (large.price > 0.0, small) {
        (_, Some(small)) if large.cheapest.size - small.cheapest.size <= CLOSE_SIZES => {
            return None;
        }
        (true, Some(small)) => {
            let share = (size(large) / goal).ln() / (size(large) / size(small)).ln();
            large.price * (small.price / large.price).powf(share)
        }
        (false, Some(small)) => beyond(small) / OVERSHOOT,
        (true, None) => beyond(large) * OVERSHOOT,
        (false, None) => return None,
    };
    price.is_normal().then_some(price)
}
