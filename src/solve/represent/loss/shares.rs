//! Shares tips out among groups, so that the sum of their losses is the least.
//!
//! This is a knapsack. The groups are halved, and for each number of tips every split between the
//! halves is tried.

use crate::solve::budget::Budget;

/// Halves with no more splits than this are always tried in full.
const FEW_SPLITS: usize = 1 << 16;

pub struct Shares {
    /// By number of tips, the loss of the best share that was found.
    pub totals: Vec<f64>,
    /// The loss if every group had all that its curve runs to.
    lowest: f64,
    /// False if time ran out, so that only some splits were tried.
    is_exact: bool,
    /// The halves, and by number of tips how many the first gets. `None` for one group or none.
    split: Option<(Box<[Self; 2]>, Vec<u32>)>,
}

impl Shares {
    /// Each of the `curves` has a group's loss with 0, 1, 2 and so on tips. No more than the `most`
    /// are shared out.
    pub fn new(curves: &[Vec<f64>], most: usize, budget: &mut Budget) -> Self {
        if curves.len() < 2 {
            let totals = curves.first().map_or(vec![0.0], Vec::clone);
            return Self {
                lowest: totals.iter().copied().fold(f64::INFINITY, f64::min),
                totals,
                is_exact: true,
                split: None,
            };
        }
        let halves = <[_; 2]>::from(curves.split_at(curves.len() / 2));
        let halves = halves.map(|half| Self::new(half, most, budget));
        let [left, right] = [&halves[0].totals, &halves[1].totals];
        let mut is_exact = true;
        let mut totals = Vec::new();
        let mut firsts: Vec<u32> = Vec::new();
        for tips in 0..=most.min(left.len() + right.len() - 2) {
            let mut splits = tips.saturating_sub(right.len() - 1)..left.len().min(tips + 1);
            is_exact &= budget.spend(splits.len() / 2) || left.len() * right.len() <= FEW_SPLITS;
            if !is_exact {
                // The new tip goes to whichever half gains more.
                let before = firsts.last().map_or(0, |&first| first as usize);
                splits = splits.start.max(before)..splits.end.min(before + 2);
            }
            let total = |first: usize| left[first] + right[tips - first];
            // Floats that are not negative are in the order of their bits.
            let first = splits.min_by_key(|&first| total(first).to_bits());
            let first = first.expect("the halves have room");
            totals.push(total(first));
            firsts.push(first as u32);
        }
        Self {
            totals,
            lowest: halves[0].lowest + halves[1].lowest,
            is_exact: is_exact && halves.iter().all(|half| half.is_exact),
            split: Some((halves.into(), firsts)),
        }
    }

    /// No share of so many `tips` has a smaller loss.
    pub fn bound(&self, tips: usize) -> f64 {
        if self.is_exact {
            self.totals[tips]
        } else {
            self.lowest
        }
    }

    /// How many of the `tips` each group gets, if there is any group.
    pub fn of(&self, tips: usize) -> Vec<usize> {
        let Some((halves, firsts)) = &self.split else {
            return vec![tips];
        };
        let first = firsts[tips] as usize;
        [halves[0].of(first), halves[1].of(tips - first)].concat()
    }
}
