//! The fewest links for each of many limits on the clicks.
//!
//! More clicks never need more links. So a plan for one limit serves every higher one, a bound for one holds for
//! every lower one, and wherever the two meet there is nothing to solve. Bisection finds where they do not.

use super::solve;
use crate::error::Error;
use crate::graph::{Links, Targets};
use crate::problem::reach::Options;
use std::collections::VecDeque;
use std::time::Instant;

#[derive(Debug, Clone, Copy)]
pub struct Best {
    pub value: usize,
    pub bound: usize,
}

/// The best known for each of the ascending `limits`. The options' time limit is for all of them together.
/// What is `known` for the options' own clicks is not solved for again.
pub fn trace(
    links: &Links,
    options: &Options,
    limits: &[u32],
    known: Option<Best>,
) -> Result<Vec<Best>, Error> {
    let (start, mut each) = (Instant::now(), options.clone());
    let time_left = || options.time_limit.saturating_sub(start.elapsed());
    let mut points = vec![
        Best {
            value: usize::MAX,
            bound: 0
        };
        limits.len()
    ];
    let mut unsolved = limits.len();
    let mut solve_at = |at: usize| {
        if let Some(known) = known.filter(|_| limits[at] == options.clicks) {
            return Ok(known);
        }
        // Most limits are solved at once, so a hard one may take more than an even share.
        (each.clicks, each.time_limit) = (limits[at], time_left() / unsolved.min(3) as u32);
        unsolved -= 1;
        solve(links, &each).map(|solution| Best {
            value: solution.value(),
            bound: solution.bound(),
        })
    };
    let last = limits.len() - 1;
    for at in 0..=last.min(1) {
        points[at * last] = solve_at(at * last)?;
    }
    let own = known
        .and_then(|_| limits.binary_search(&options.clicks).ok())
        .unwrap_or(0);
    if 0 < own && own < last {
        points[own] = solve_at(own)?;
    }
    let mut open = VecDeque::from([(0, own), (own, last)]);
    while let Some((low, high)) = open.pop_front() {
        let out_of_time = matches!(links.0, Targets::Many(_)) && time_left().is_zero();
        if high - low > 1 && points[low].value > points[high].bound && !out_of_time {
            let middle = low.midpoint(high);
            points[middle] = solve_at(middle)?;
            open.extend([(low, middle), (middle, high)]);
        }
    }
    for at in 1..=last {
        points[at].value = points[at].value.min(points[at - 1].value);
        points[last - at].bound = points[last - at].bound.max(points[last - at + 1].bound);
    }
    Ok(points)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn each_point_is_what_a_solve_of_its_own_gives_or_holds_it_within_its_bounds() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..400 {
            let chain = (1..40).map(|page| (page - 1, page));
            let pairs: Vec<_> = chain
                .chain((0..round % 5).map(|_| (rng.u32(..40), rng.u32(..40))))
                .collect();
            let (links, limits) = (
                Links::from_pairs(40, &pairs).unwrap(),
                Vec::from_iter(1..=rng.u32(1..14)),
            );
            let optimum = |&clicks: &u32| {
                solve(&links, &Options::new().clicks(clicks))
                    .unwrap()
                    .value()
            };
            let (optima, own) = (
                Vec::from_iter(limits.iter().map(optimum)),
                rng.usize(..limits.len()),
            );
            let known = rng.bool().then_some(Best {
                value: optima[own],
                bound: optima[own],
            });
            for time_limit in [Duration::MAX, Duration::ZERO] {
                let options = Options::new().clicks(limits[own]).time_limit(time_limit);
                let points = trace(&links, &options, &limits, known).unwrap();
                assert_eq!(points.len(), limits.len());
                for (at, Best { value, bound }) in points.into_iter().enumerate() {
                    let is_proved =
                        !time_limit.is_zero() || round % 5 == 0 || at == own && known.is_some();
                    assert!(
                        (bound..=value).contains(&optima[at])
                            && value < 40
                            && (value == bound || !is_proved)
                    );
                }
            }
        }
    }
}
