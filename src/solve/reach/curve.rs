//! The fewest links for each of many limits on the clicks.
//!
//! More clicks never need more links. So a plan for one limit serves every higher one, a bound for
//! one holds for every lower one, and wherever the two meet there is nothing to solve. Bisection
//! finds where they do not.

use super::solve_within;
use crate::error::Error;
use crate::graph::Links;
use crate::problem::estimate::Estimate;
use crate::problem::reach::Options;
use crate::solve::budget::Budget;
use std::collections::VecDeque;

/// Most limits are solved at once, so a hard one may take up to one part in so many of the work
/// that is left, however many others are still to come.
const MOST_SHARERS: usize = 3;

/// A point that has not been solved for.
const UNKNOWN: Estimate<usize> = Estimate {
    value: usize::MAX,
    bound: 0,
};

/// Finds the fewest links for each number of clicks from 1 to K, the [clicks](Options::clicks) of
/// the options. Entry `i` is for `i + 1` clicks.
///
/// With n pages, no value changes after n clicks, so the curve ends there if K is greater.
///
/// # Constraints
/// As for [`solve`](super::solve).
///
/// # Complexity
/// O(min(K, n)) solves, and fewer where the value stays the same over many clicks. Each takes O(n)
/// time if no page has more than one link. Otherwise they share one
/// [time limit](Options::time_limit), and [`Estimate::is_optimal`] says which points are proved.
///
/// ```
/// use rootward::{Links, reach};
///
/// // 0 → 1 → 2 → 3 → 4 → 2
/// let site = Links::from_targets([1, 2, 3, 4, 2])?;
/// let curve = reach::curve(&site, &reach::Options::new().clicks(4))?;
/// let values: Vec<_> = curve.iter().map(|point| point.value()).collect();
/// assert_eq!(values, [3, 1, 1, 0]);
/// # Ok::<(), rootward::Error>(())
/// ```
pub fn curve(links: &Links, options: &Options) -> Result<Vec<Estimate<usize>>, Error> {
    options.validate(links)?;
    let last = options.clicks.min(links.page_count() as u32);
    let limits: Vec<u32> = (1..=last).collect();
    trace(links, options, &limits, None)
}

/// The best known for each of the ascending `limits`, of which there is at least one.
///
/// The options' time limit is for all of them together. What is `known` for the options' own clicks
/// is not solved for again.
pub fn trace(
    links: &Links,
    options: &Options,
    limits: &[u32],
    known: Option<Estimate<usize>>,
) -> Result<Vec<Estimate<usize>>, Error> {
    let mut tracer = Tracer::new(links, options, limits);
    if let Some(known) = known
        && let Ok(at) = limits.binary_search(&options.clicks)
    {
        tracer.points[at] = known;
        tracer.given = Some(at);
        tracer.untried -= 1;
    }
    tracer.bisect()?;
    tracer.finish()?;
    Ok(tracer.points)
}

struct Tracer<'a> {
    links: &'a Links,
    /// With the clicks of the latest solve.
    options: Options,
    limits: &'a [u32],
    /// By place in `limits`.
    points: Vec<Estimate<usize>>,
    /// The place of the point that the caller knew.
    given: Option<usize>,
    untried: usize,
    /// What the time limit is worth, less the shares that hard points have used up.
    work_left: u64,
    budget: Budget,
}

impl<'a> Tracer<'a> {
    fn new(links: &'a Links, options: &Options, limits: &'a [u32]) -> Self {
        let budget = Budget::new(options.time_limit);
        Self {
            links,
            options: options.clone(),
            limits,
            points: vec![UNKNOWN; limits.len()],
            given: None,
            untried: limits.len(),
            work_left: budget.share(1.0),
            budget,
        }
    }

    /// Gives a share of the work to each point that its neighbours do not settle.
    fn bisect(&mut self) -> Result<(), Error> {
        let last = self.limits.len() - 1;
        // The ends are solved even when time is up, so that every point has a value and a bound.
        self.try_on_a_share(0)?;
        if last > 0 {
            self.try_on_a_share(last)?;
        }
        let split = self.given.unwrap_or(0);
        let mut open = VecDeque::from([(0, split), (split, last)]);
        while let Some((low, high)) = open.pop_front() {
            let is_settled = high - low <= 1 || self.points[low].value <= self.points[high].bound;
            if !is_settled && !self.must_stop() {
                let middle = low.midpoint(high);
                self.try_on_a_share(middle)?;
                open.extend([(low, middle), (middle, high)]);
            }
        }
        self.tighten();
        Ok(())
    }

    /// Gives whatever time is left to the points that their shares did not prove.
    fn finish(&mut self) -> Result<(), Error> {
        for at in 0..self.points.len() {
            if self.is_open(at) && !self.must_stop() {
                self.solve(at, self.budget.clone())?;
                self.tighten();
            }
        }
        Ok(())
    }

    fn try_on_a_share(&mut self, at: usize) -> Result<(), Error> {
        if self.given == Some(at) {
            return Ok(());
        }
        let sharers = self.untried.min(MOST_SHARERS);
        self.untried -= 1;
        if sharers == 1 {
            return self.solve(at, self.budget.clone());
        }
        let share = self.work_left / sharers as u64;
        self.solve(at, self.budget.of_search(share))?;
        if self.is_open(at) {
            self.work_left -= share;
        }
        Ok(())
    }

    fn solve(&mut self, at: usize, mut budget: Budget) -> Result<(), Error> {
        self.options.clicks = self.limits[at];
        let solution = solve_within(self.links, &self.options, &mut budget)?;
        let point = &mut self.points[at];
        point.value = point.value.min(solution.value());
        point.bound = point.bound.max(solution.bound());
        Ok(())
    }

    fn is_open(&self, at: usize) -> bool {
        self.points[at].bound < self.points[at].value && self.given != Some(at)
    }

    fn must_stop(&self) -> bool {
        self.budget.deadline().has_passed()
    }

    /// Carries each value to the higher limits, and each bound to the lower.
    fn tighten(&mut self) {
        let mut value = usize::MAX;
        for point in &mut self.points {
            value = value.min(point.value);
            point.value = value;
        }
        let mut bound = 0;
        for point in self.points.iter_mut().rev() {
            bound = bound.max(point.bound);
            point.bound = bound;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::control::Monitor;
    use crate::solve::reach::solve;
    use crate::solve::tests::watched_by;
    use std::time::Duration;

    const PAGES: u32 = 40;

    fn chain_with_shortcuts(rng: &mut fastrand::Rng, shortcuts: u32) -> Links {
        let mut pairs: Vec<_> = (1..PAGES).map(|page| (page - 1, page)).collect();
        pairs.extend((0..shortcuts).map(|_| (rng.u32(..PAGES), rng.u32(..PAGES))));
        Links::from_pairs(PAGES as usize, &pairs).unwrap()
    }

    fn optimum(links: &Links, clicks: u32) -> usize {
        solve(links, &Options::new().clicks(clicks))
            .unwrap()
            .value()
    }

    #[test]
    fn each_point_is_what_a_solve_of_its_own_gives_or_holds_it_within_its_bounds() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..400 {
            let shortcuts = round % 5;
            let links = chain_with_shortcuts(&mut rng, shortcuts);
            let limits: Vec<u32> = (1..=rng.u32(1..14)).collect();
            let optima: Vec<usize> = limits
                .iter()
                .map(|&clicks| optimum(&links, clicks))
                .collect();
            let own = rng.usize(..limits.len());
            let known = rng.bool().then_some(Estimate {
                value: optima[own],
                bound: optima[own],
            });
            for time_limit in [Duration::MAX, Duration::ZERO] {
                let options = Options::new().clicks(limits[own]).time_limit(time_limit);
                let points = trace(&links, &options, &limits, known).unwrap();
                assert_eq!(points.len(), limits.len());
                for (at, Estimate { value, bound }) in points.into_iter().enumerate() {
                    assert!((bound..=value).contains(&optima[at]));
                    assert!(value < PAGES as usize);
                    let was_given = at == own && known.is_some();
                    if !time_limit.is_zero() || was_given {
                        assert_eq!(value, bound);
                    }
                }
            }
        }
    }

    #[test]
    fn points_whose_shares_are_too_small_are_proved_while_there_is_time() {
        let links = chain_with_shortcuts(&mut fastrand::Rng::with_seed(2), 6);
        let limits = [2, 3, 4, 5, 6];
        let mut tracer = Tracer::new(&links, &Options::new().time_limit(Duration::MAX), &limits);
        tracer.work_left = 0;
        tracer.bisect().unwrap();
        assert!((0..limits.len()).any(|at| tracer.is_open(at)));
        tracer.finish().unwrap();
        for (point, clicks) in tracer.points.iter().zip(limits) {
            assert_eq!(point.value, optimum(&links, clicks));
            assert_eq!(point.bound, point.value);
        }
    }

    #[test]
    fn a_cancelled_curve_solves_only_its_ends() {
        let monitor = Monitor::new();
        monitor.cancel();
        let control = watched_by(&monitor);
        let options = Options::new().clicks(20).time_limit(Duration::MAX);
        for shortcuts in [0, 3] {
            let links = chain_with_shortcuts(&mut fastrand::Rng::with_seed(3), shortcuts);
            let points = control.apply(|| curve(&links, &options)).unwrap();
            assert!(
                points[1..19]
                    .iter()
                    .all(|point| point.value() == points[0].value())
            );
        }
    }
}
