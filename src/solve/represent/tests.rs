//! What `tests/solvers` cannot reach: searches that are cut short by work, and large trees.

use super::coverage::{Coverage, fewest_for};
use super::farthest::{solve as farthest, trace as farthest_curve};
use super::radius::within;
use super::typical::{solve as typical, trace as typical_curve};
use super::*;
use crate::check::represent::{check_cover_share, check_coverage, check_farthest, check_typical};
use crate::machine::control::Control;
use crate::problem::estimate::Estimate;
use crate::problem::groups::GroupLimits;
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
        let service = Service::all(&tree, &options).unwrap().remove(0);
        Self {
            tree,
            options,
            service,
        }
    }

    fn instance(&self) -> Instance {
        Instance::new(&self.tree, &self.options).unwrap()
    }

    /// The same with weights, of which some are 0, and in every other case with groups.
    fn of_a_study(mut self, rng: &mut Rng) -> Self {
        let nodes = self.tree.node_count();
        let unit = [1.0, 0.37][rng.usize(..2)];
        let weights = Vec::from_iter((0..nodes).map(|_| f64::from(rng.u8(..5)) * unit));
        self.options = self.options.keep([]).weights(weights);
        if rng.bool() {
            let groups = Vec::from_iter((0..nodes).map(|_| rng.u32(..4)));
            let sizes = (0..4).map(|_| rng.usize(..3)..=rng.usize(2..20));
            self.options = self.options.serve_within(GroupLimits::new(groups, sizes));
        }
        self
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
        let instance = &example.instance();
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
        let instance = &example.instance();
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

/// The whole curve has no prices and no bounds, so it is a second method for trees that are too
/// large for every subset.
#[test]
fn weights_groups_and_coverage_agree_with_their_curves_and_have_true_bounds() {
    let mut rng = Rng::with_seed(4);
    let mut unproved = 0;
    for round in 0..150 {
        let example = Example::random(&mut rng, 160).of_a_study(&mut rng);
        let Example { tree, options, .. } = &example;
        let instance = &example.instance();
        let radius = options.length_of(rng.usize(1..160)) * f64::from(rng.u8(1..9));
        let coverage = Coverage::new(example.instance(), radius).unwrap();
        let mut little = || unlimited().of_search(rng.u64(..60_000));

        let sums = typical_curve(instance, 30, &mut unlimited()).unwrap_or_default();
        let rough = typical_curve(instance, 30, &mut little()).unwrap_or_default();
        for (size, (best, rough)) in (1..).zip(sums.into_iter().zip(rough)) {
            let Some(best) = best.map(|best| best.value) else {
                continue;
            };
            let whole = typical(instance, size, &mut unlimited()).unwrap();
            assert_optimum(whole.estimate, best, round);
            let cut = typical(instance, size, &mut little()).unwrap();
            let measured = check_typical(tree, options, size, &cut.plan).unwrap();
            assert_optimum(Estimate::exact(measured), cut.estimate.value, round);
            for Estimate { value, bound } in [rough.unwrap(), cut.estimate] {
                assert!(
                    bound <= best + 1e-6 && best <= value + 1e-6,
                    "round {round}"
                );
                unproved += usize::from(bound < value);
            }
        }

        let covered = coverage.trace(usize::MAX, &mut unlimited()).unwrap();
        let rough = coverage.trace(30, &mut little()).unwrap();
        for (size, (best, rough)) in (1..).zip(covered.iter().zip(rough)) {
            let Some(best) = best.map(|best| best.value) else {
                continue;
            };
            let whole = coverage.solve(size, &mut unlimited()).unwrap();
            assert_optimum(whole.estimate, best, round);
            let cut = coverage.solve(size, &mut little()).unwrap();
            let measured = check_coverage(tree, options, radius, size, &cut.plan).unwrap();
            assert_optimum(Estimate::exact(measured), cut.estimate.value, round);
            for Estimate { value, bound } in [rough.unwrap(), cut.estimate] {
                assert!(
                    value <= best + 1e-6 && best <= bound + 1e-6,
                    "round {round}"
                );
                unproved += usize::from(value < bound);
            }
        }

        let whole = Sum::of(
            options
                .allowed(tree)
                .iter()
                .map(|&tip| options.weight_of(tip)),
        );
        for share in [0.3, 0.8, 0.95, 1.0] {
            let is_enough = |point: &Option<Estimate<f64>>| {
                point.is_some_and(|point| point.value >= share * whole - 1e-9)
            };
            let best = covered.iter().position(is_enough).map(|at| at + 1);
            let found = fewest_for(example.instance(), radius, share, &mut unlimited());
            assert_eq!(
                found.ok().map(|it| it.estimate),
                best.map(Estimate::exact),
                "round {round}"
            );
            match fewest_for(example.instance(), radius, share, &mut little()) {
                Ok(cut) => {
                    let measured = check_cover_share(tree, options, radius, share, &cut.plan);
                    assert_eq!(measured, Ok(cut.estimate.value), "round {round}");
                    assert!(cut.estimate.bound <= best.unwrap(), "round {round}");
                }
                Err(error) => assert!(best.is_none() || error == Error::OutOfTime),
            }
        }
    }
    assert!(unproved > 1000, "{unproved}");
}

/// Polytomies and short whole lengths, so that many plans tie.
fn outbreak(rng: &mut Rng, nodes: u32) -> Example {
    let parent = |node: u32| rng.u32(..node) / 4 * 4;
    let tree = Tree::from_parents(Vec::from_iter((1..nodes).map(parent))).unwrap();
    let lengths = Vec::from_iter((0..nodes).map(|_| f64::from(rng.u8(..3))));
    Example::new(tree, Options::new().lengths(lengths))
}

/// A curve that runs to the last useful tip has no bundles.
#[test]
fn bundles_lose_no_plan() {
    let mut rng = Rng::with_seed(6);
    for round in 0..40 {
        let mut example = outbreak(&mut rng, 700);
        if rng.bool() {
            example = example.of_a_study(&mut rng);
        }
        let instance = &example.instance();
        let coverage = Coverage::new(example.instance(), rng.u8(2..9).into()).unwrap();
        let curves = |most| {
            let sums = typical_curve(instance, most, &mut unlimited()).unwrap();
            let covered = coverage.trace(most, &mut unlimited()).unwrap();
            let both = |(sum, covered): (Option<_>, _)| sum.zip(covered);
            Vec::from_iter(sums.into_iter().zip(covered).map(both))
        };
        for (size, (whole, short)) in (1..).zip(curves(usize::MAX).into_iter().zip(curves(8))) {
            let Some((sum, covered)) = whole else {
                continue;
            };
            let found = typical(instance, size, &mut unlimited()).unwrap();
            assert_optimum(found.estimate, sum.value, round);
            assert_optimum(short.unwrap().0, sum.value, round);
            let found = coverage.solve(size, &mut unlimited()).unwrap();
            assert_optimum(found.estimate, covered.value, round);
            assert_optimum(short.unwrap().1, covered.value, round);
        }
    }
}

#[test]
fn clades_and_groups_give_one_plan_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(7);
    let Example { tree, options, .. } = &outbreak(&mut rng, 100_000);
    let groups = Vec::from_iter((0..100_000).map(|_| rng.u32(..3)));
    let limits = GroupLimits::new(groups, [1..=50, 1..=999, 1..=999]);
    for options in [options, &options.clone().serve_within(limits)] {
        let [one, three] = [1, 3].map(|threads| {
            let control = Control::on_threads(threads);
            let instance = &Instance::new(tree, options).unwrap();
            control.apply(|| typical(instance, 400, &mut unlimited()).unwrap())
        });
        assert_eq!(one.plan, three.plan);
        let measured = check_typical(tree, options, 400, &one.plan).unwrap();
        assert_optimum(three.estimate, measured, 0);
    }
}

#[test]
fn thousands_of_sizes_that_tie_take_no_pass_for_each() {
    // 10,000 pairs of tips, far from each other. In half of them a second tip gains 2.
    let parents = (0..10_000).flat_map(|pair| [0, 3 * pair + 1, 3 * pair + 1]);
    let tree = Tree::from_parents(Vec::from_iter(parents)).unwrap();
    let lengths = (0..=30_000).map(|node| match node % 3 {
        1 => 100.0,
        _ => f64::from(node <= 15_000),
    });
    let example = Example::new(tree, Options::new().lengths(Vec::from_iter(lengths)));
    let budget = &mut unlimited().of_work(30_000 * 500);
    let choice = typical(&example.instance(), 12_500, budget).unwrap();
    assert_optimum(choice.estimate, 5000.0, 0);
    assert_eq!(example.measure(12_500, &choice.plan), Some([2.0, 5000.0]));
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
    assert_eq!(within(&example.instance(), 1002.0).unwrap().plan.len(), 500);
    for solve in [farthest, typical] {
        let choice = solve(&example.instance(), 5, &mut unlimited().of_work(20_000_000)).unwrap();
        assert_eq!(choice.plan.len(), 5);
        assert!(choice.estimate.bound < choice.estimate.value);
    }
}
