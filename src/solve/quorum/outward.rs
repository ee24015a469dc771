//! Floats that lie on a known side of a true value, so that a bound made of them is a proof.
//!
//! An operation on floats gives the float nearest to its true result. So `next_down` of that is no
//! more than the true result, and `next_up` no less. Each step of a bound is followed by the one
//! that weakens the bound.

/// A float that is at most the `amount`.
pub fn below(amount: u128) -> f64 {
    nearest(amount).next_down().max(0.0)
}

/// A float that is at least the `amount`.
pub fn above(amount: u128) -> f64 {
    nearest(amount).next_up()
}

/// Most amounts fit in 64 bits, which the processor converts itself.
#[inline]
pub fn nearest(amount: u128) -> f64 {
    i64::try_from(amount).map_or_else(|_| amount as f64, |small| small as f64)
}

/// The least whole cost that a `bound` allows. One that is not a number allows any.
pub fn whole(bound: f64) -> u128 {
    bound.ceil() as u128
}
