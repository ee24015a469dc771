//! A threshold as the weight that it takes to win one team.

use crate::problem::threshold::{Rule, Threshold};

/// The least weight that a plan must win of children who weigh `total` in all. It may be more than
/// `total`.
pub fn weight_to_win(threshold: Threshold, total: u128, block: bool) -> u128 {
    let to_fire = match threshold.0 {
        Rule::AtLeast {
            numerator,
            denominator,
        } => {
            let (quotient, remainder) = share_of(total, numerator.into(), denominator.into());
            quotient + u128::from(remainder > 0)
        }
        Rule::Above {
            numerator,
            denominator,
        } => {
            let (quotient, _) = share_of(total, numerator.into(), denominator.into());
            quotient + 1
        }
        Rule::Count(weight) => weight,
    };
    if block {
        // A node that can never fire is blocked by nobody.
        (total + 1).saturating_sub(to_fire)
    } else {
        to_fire
    }
}

/// The quotient and remainder of `total * numerator / denominator`, a share of two 64-bit numbers.
#[inline]
fn share_of(total: u128, numerator: u128, denominator: u128) -> (u128, u128) {
    // Dividing first keeps both products within 128 bits.
    let rest = total % denominator * numerator;
    let quotient = total / denominator * numerator + rest / denominator;
    (quotient, rest % denominator)
}
