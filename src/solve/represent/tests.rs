//! What `tests/solvers` cannot reach: searches that are cut short by work, and large trees.

use super::farthest::{solve as farthest, trace as farthest_curve};
use super::radius::within;
use super::typical::{solve as typical, trace as typical_curve};
use super::*;
use crate::check::represent::{check_farthest, check_typical};
use crate::solve::tests::unlimited;
use fastrand::Rng;

pub struct Example {
    pub tree: Tree,
    pub options: Options,
    pub service: Service,
}

impl Example {
    /// With ties, zero lengths, polytomies and nodes of one child, and any mix of the options.
    pub fn random(rng: &mut Rng, nodes: u32) -> Self {
        let window = rng.u32(1..=nodes);
        let parent = |node: u32| rng.u32(node.saturating_sub(window)..node);
        let tree = Tree::from_parents(Vec::from_iter((1..nodes).map(parent))).unwrap();
        let longest = [1, 3, 1000][rng.usize(..3)];
        let lengths: Vec<f64> = (0..nodes).map(|_| rng.u32(..=longest).into()).collect();
        let mut some = |rarity: u32| {
            let is_used = rng.bool();
            let mut tips = tree.leaves();
            tips.retain(|_| is_used && rng.u32(..rarity) == 0);
            tips
        };
        let kept = some(6.max(nodes / 3));
        let mut excluded = some(5);
        excluded.retain(|tip| !kept.contains(tip));
        let candidates = Some(some(2)).filter(|tips| !tips.is_empty());
        let options = Options::new().lengths(lengths).keep(kept).exclude(excluded);
        Self::new(
            tree,
            Options {
                candidates,
                ..options
            },
        )
    }

    /// The same with lengths of very different sizes, and some of those tied.
    pub fn spread(rng: &mut Rng, nodes: u32) -> Self {
        let mut example = Self::random(rng, nodes);
        let [least, most] = [[-9, 6], [-9, 6], [-4, 4], [-40, 40]][rng.usize(..4)];
        let rarity = rng.u32(..8);
        let is_tied = rng.bool();
        let length = |_| {
            let power = match rarity {
                0 | 1 => rng.i32(least..=most),
                _ if rng.u32(..rarity) == 0 => most,
                _ => least,
            };
            let digits = if is_tied {
                rng.u32(..4).into()
            } else {
                rng.f64()
            };
            digits * 10f64.powi(power)
        };
        example.options = example
            .options
            .lengths(Vec::from_iter((0..nodes).map(length)));
        example
    }

    pub fn without_candidates(mut self) -> Self {
        self.options.candidates = None;
        self
    }

    fn new(tree: Tree, options: Options) -> Self {
        let service = Service::new(&tree, &options).unwrap();
        Self {
            tree,
            options,
            service,
        }
    }

    fn instance(&self) -> Instance<'_> {
        Instance {
            tree: &self.tree,
            options: &self.options,
            service: &self.service,
        }
    }

    /// The greatest distance and the sum of them all, if the plan is valid.
    fn measure(&self, tips: usize, plan: &[u32]) -> Option<[f64; 2]> {
        Some([
            check_farthest(&self.tree, &self.options, tips, plan).ok()?,
            check_typical(&self.tree, &self.options, tips, plan).ok()?,
        ])
    }
}

/// Asserts that an `estimate` is proved, and is the `best` value to 13 digits.
#[track_caller]
pub fn assert_optimum(estimate: Estimate<f64>, best: f64, round: u32) {
    let Estimate { value, bound } = estimate;
    let is_best = value == bound && (value - best).abs() <= 1e-13 * best;
    assert!(is_best, "round {round}: {estimate:?} for {best}");
}

/// The curve's pass has no prices, so nothing cancels in it.
#[test]
fn prices_lose_no_digits_on_larger_trees() {
    let mut rng = Rng::with_seed(5);
    for round in 0..200 {
        let example = Example::spread(&mut rng, 150);
        let instance = example.instance();
        let curve = typical_curve(instance, usize::MAX, &mut unlimited()).unwrap();
        for (at, best) in curve.into_iter().enumerate() {
            let Some(best) = best else { continue };
            let whole = typical(instance, at + 1, &mut unlimited()).unwrap();
            assert_optimum(whole.estimate, best.value, round);
            let cut = typical(
                instance,
                at + 1,
                &mut unlimited().of_work(rng.u64(..40_000)),
            )
            .unwrap();
            assert!(
                cut.estimate.bound <= best.value * (1.0 + 1e-13),
                "round {round}"
            );
        }
    }
}

#[test]
fn a_search_that_is_cut_short_has_a_true_bound() {
    let mut rng = Rng::with_seed(3);
    let mut unproved = 0;
    for _ in 0..60 {
        let example = Example::random(&mut rng, 120);
        let instance = example.instance();
        for (goal, solve) in [farthest, typical].into_iter().enumerate() {
            let trace = [farthest_curve, typical_curve][goal];
            let exact = trace(instance, 16, &mut unlimited()).unwrap();
            let rough = trace(instance, 16, &mut unlimited().of_search(rng.u64(..20_000))).unwrap();
            for (at, (exact, rough)) in exact.into_iter().zip(rough).enumerate() {
                let Some(exact) = exact else { continue };
                assert_eq!(
                    solve(instance, at + 1, &mut unlimited()).unwrap().estimate,
                    exact
                );
                let cut = solve(
                    instance,
                    at + 1,
                    &mut unlimited().of_work(rng.u64(..20_000)),
                )
                .unwrap();
                assert_eq!(
                    example.measure(at + 1, &cut.plan).unwrap()[goal],
                    cut.estimate.value
                );
                for Estimate { value, bound } in [rough.unwrap(), cut.estimate] {
                    assert!(bound <= exact.value + 1e-6 && exact.value <= value);
                    unproved += usize::from(bound < value);
                }
            }
        }
    }
    assert!(unproved > 100);
}

/// A million levels, with a tip on each.
pub fn ladder() -> Example {
    let parents: Vec<u32> = (0..2_000_000).map(|branch| branch & !1).collect();
    Example::new(Tree::from_parents(parents).unwrap(), Options::new())
}

#[test]
fn a_ladder_needs_no_stack() {
    let example = ladder();
    // A tip serves 1,000 levels on either side.
    assert_eq!(within(example.instance(), 1002.0).unwrap().len(), 500);
    for solve in [farthest, typical] {
        let choice = solve(example.instance(), 5, &mut unlimited().of_work(20_000_000)).unwrap();
        assert_eq!(choice.plan.len(), 5);
        assert!(choice.estimate.bound < choice.estimate.value);
    }
}
