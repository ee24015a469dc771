//! The least loss of one service for each number of tips.

use super::Search;
use crate::error::Error;
use crate::problem::estimate::Estimate;
use crate::solve::budget::Budget;
use crate::solve::represent::loss::floor::capped;
use crate::solve::represent::loss::merge::Pass;
use crate::solve::represent::loss::{Loss, Way};

/// The last tip of a curve nearly always gains more than this share of the usual price.
const SAFE_SHARE: f64 = 0.125;

impl<L: Loss> Search<'_, L> {
    /// The least loss of each size from the service's least to the `most`, in one pass. `None` if
    /// the `budget` is too small for that.
    pub fn exact_curve(&mut self, most: usize, budget: &mut Budget) -> Option<Vec<Estimate<f64>>> {
        let least = self.service.least;
        let mut curve = vec![Estimate::exact(self.floors[0].0.cheapest.total); most + 1 - least];
        if self.floors[0].0.cheapest.size > least {
            for way in self.best_ways(most.min(self.useful_size()), budget)? {
                if let Some(extra) = (way.count as usize).checked_sub(least) {
                    curve[extra] = Estimate::exact(way.cost);
                }
            }
        }
        Some(curve)
    }

    /// The best way of each size up to the `most`.
    ///
    /// The bundles of some price lack only plans in which a tip gains less than that. So they have
    /// lost nothing if each further tip is found to gain at least as much.
    fn best_ways(&mut self, most: usize, budget: &mut Budget) -> Option<Vec<Way>> {
        let pass = Pass::Costs { most: most as u32 };
        let usual = self.first_guess(most).ok()?.sample().usual_price();
        let price = usual.unwrap_or(0.0) * SAFE_SHARE;
        let best = self.program.run(price, pass, budget)?.best;
        let gains = |[fewer, more]: &[Way; 2]| fewer.cost - more.cost >= price;
        let is_whole = best.last().is_some_and(|way| way.count as usize == most);
        if price == 0.0 || is_whole && best.array_windows().all(gains) {
            return Some(best);
        }
        Some(self.program.run(0.0, pass, budget)?.best)
    }

    /// The curve from a search for the `most`, and from guesses. It may miss its bounds.
    pub fn rough_curve(
        &mut self,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Estimate<f64>>, Error> {
        let least = self.service.least;
        let mut samples = vec![self.solve(most, budget)?.best.sample()];
        samples.extend(self.floors.iter().map(|(floor, _)| floor.cheapest));
        let doubling = std::iter::successors(Some(least), |size| Some(size * 2 + 1));
        for size in doubling.take_while(|&size| size < most) {
            samples.push(self.loss.guess(self.service, None, size, budget)?.sample());
        }
        let estimate = |size: usize| {
            let fitting = samples.iter().filter(|sample| sample.size <= size);
            let value = fitting.map(|it| it.total).fold(f64::INFINITY, f64::min);
            let bound = capped(self.bound(size), value);
            Estimate { value, bound }
        };
        Ok((least..=most).map(estimate).collect())
    }
}
