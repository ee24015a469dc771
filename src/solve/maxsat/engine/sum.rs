//! Which encoding suits a least weight of some terms, and how large it is.

use crate::problem::gcd;

/// A unary encoding of a sum propagates best, and is used up to about so many clauses.
const MOST_UNARY: u128 = 1 << 21;
/// The clauses of a full adder.
const CLAUSES_OF_A_BIT: u128 = 16;

/// A least weight in lowest terms.
pub struct Sum {
    /// By term. One that must hold has none, and the rest of the sum is of the others.
    pub weights: Vec<Option<u128>>,
    pub needed: u128,
    pub spare: u128,
}

pub enum Encoding {
    Nothing,
    Clause,
    CountPresent,
    CountAbsent,
    WeighAbsent,
    Adder,
}

/// About how many clauses say that terms with these `weights` reach what is `needed`.
pub fn clauses_for(weights: &[u128], needed: u128) -> u64 {
    weights.len() as u64 + Sum::new(weights, needed).encoding().1 as u64
}

impl Sum {
    pub fn new(weights: &[u128], needed: u128) -> Self {
        let spare = weights.iter().sum::<u128>() - needed;
        let due = weights.iter().filter(|&&weight| weight > spare);
        let needed = needed.saturating_sub(due.sum());
        let capped = |&weight: &u128| (weight <= spare).then_some(weight.min(needed));
        let unit = weights.iter().filter_map(capped).fold(0, gcd).max(1);
        let lowest = |weight| capped(weight).map(|weight| weight / unit);
        let weights = Vec::from_iter(weights.iter().map(lowest));
        let needed = needed.div_ceil(unit);
        Self {
            spare: weights.iter().flatten().sum::<u128>() - needed,
            weights,
            needed,
        }
    }

    /// The best encoding, and about how many clauses it has.
    pub fn encoding(&self) -> (Encoding, u128) {
        let Self { needed, spare, .. } = *self;
        let weights = self.weights.iter().flatten();
        let count = weights.clone().count() as u128;
        let total = needed + spare;
        let counting = count.saturating_mul(needed.min(spare));
        let weighing = count.saturating_mul(spare.saturating_mul(spare));
        match needed {
            0 => (Encoding::Nothing, 0),
            1 => (Encoding::Clause, 0),
            _ if total == count && counting <= MOST_UNARY => match needed < spare {
                true => (Encoding::CountPresent, counting),
                false => (Encoding::CountAbsent, counting),
            },
            _ if (count <= 12 || weighing <= MOST_UNARY) && total <= (usize::MAX / 4) as u128 => {
                (Encoding::WeighAbsent, weighing.min(1 << count.min(100)))
            }
            _ => {
                let bits = weights.map(|weight| u128::from(weight.count_ones()));
                (Encoding::Adder, CLAUSES_OF_A_BIT * bits.sum::<u128>())
            }
        }
    }
}
