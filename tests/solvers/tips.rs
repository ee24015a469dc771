//! Rankings of tips, against the span of every set of tips.

use super::*;
use rootward::prune::{Options, check_retain, check_tips, rank};

#[derive(Debug)]
struct Case {
    parents: Vec<u32>,
    /// Whole numbers, so that the oracle's sums are exact.
    lengths: Vec<u32>,
    /// Scales the lengths that the library sees; a tenth makes them inexact, as in real files.
    unit: f64,
    unrooted: bool,
    kept: Vec<u32>,
    excluded: Vec<u32>,
}

impl Case {
    fn is_below(&self, tip: u32, top: u32) -> bool {
        std::iter::successors(Some(tip), |&node| parent(&self.parents, node))
            .any(|node| node == top)
    }

    fn span(&self, tips: &[u32]) -> u32 {
        let mut span = 0;
        for node in 1..=self.parents.len() as u32 {
            let below = tips.iter().filter(|&&tip| self.is_below(tip, node)).count();
            let is_above_all = below == tips.len();
            if below == 0 || (self.unrooted && is_above_all) {
                continue;
            }
            span += self.lengths[node as usize];
        }
        span
    }

    fn allowed(&self) -> Vec<u32> {
        let mut tips = leaves(&self.parents);
        tips.retain(|tip| !self.excluded.contains(tip));
        tips
    }

    /// The span of the `plan`, if it has every kept tip and no excluded one.
    fn worth(&self, plan: &[u32]) -> Option<u32> {
        let has_kept = self.kept.iter().all(|tip| plan.contains(tip));
        let has_excluded = self.excluded.iter().any(|tip| plan.contains(tip));
        (has_kept && !has_excluded).then(|| self.span(plan))
    }

    fn retains(&self, span: Option<u32>, percent: u32) -> bool {
        span.is_some_and(|span| span * 100 >= self.span(&self.allowed()) * percent)
    }

    /// The greatest span of each number of tips, or `None` where no plan has so few.
    fn best_spans(&self) -> Vec<Option<u32>> {
        let allowed = self.allowed();
        let mut best = vec![None; allowed.len() + 1];
        for plan in subsets(&allowed) {
            best[plan.len()] = best[plan.len()].max(self.worth(&plan));
        }
        best
    }

    fn options(&self) -> Options {
        let scaled: Vec<f64> = self
            .lengths
            .iter()
            .map(|&length| f64::from(length) * self.unit)
            .collect();
        Options::new()
            .lengths(scaled)
            .unrooted(self.unrooted)
            .keep(self.kept.clone())
            .exclude(self.excluded.clone())
    }

    fn in_units(&self, length: Result<f64, Error>) -> Result<u32, ErrorKind> {
        kind(length).map(|length| (length / self.unit).round() as u32)
    }

    fn compare(&self) {
        let tree = tree(&self.parents);
        let options = self.options();
        self.compare_checkers(&tree, &options);
        self.compare_ranking(&tree, &options);
    }

    fn compare_checkers(&self, tree: &Tree, options: &Options) {
        for plan in subsets(&leaves(&self.parents)) {
            let worth = self.worth(&plan);
            let span = self.in_units(check_tips(tree, options, plan.len(), &plan));
            assert_eq!(
                span,
                worth.ok_or(ErrorKind::InvalidPlan),
                "{self:?} {plan:?}"
            );
            let size = check_retain(tree, options, 0.6, &plan).ok();
            assert_eq!(
                size,
                self.retains(worth, 60).then_some(plan.len()),
                "{self:?} {plan:?}"
            );
        }
    }

    fn compare_ranking(&self, tree: &Tree, options: &Options) {
        let best = self.best_spans();
        let ranking = rank(tree, options).unwrap();
        let order = ranking.plan(usize::MAX).unwrap();
        assert_eq!(order.len(), self.allowed().len());
        for (tips, &best) in best.iter().enumerate() {
            let value = self.in_units(ranking.value(tips));
            assert_eq!(value, best.ok_or(ErrorKind::NoPlan), "{self:?} {tips}");
            let gained = self.in_units(Ok(ranking.gains()[..tips].iter().sum()));
            assert_eq!(gained, Ok(self.span(&order[..tips])), "{self:?} {tips}");
            if let Some(best) = best {
                let verdict = check_tips(tree, options, tips, ranking.plan(tips).unwrap());
                assert_eq!(self.in_units(verdict), Ok(best), "{self:?} {tips}");
            }
        }
        for percent in [1, 25, 50, 60, 75, 90, 100] {
            let fewest = best.iter().position(|&span| self.retains(span, percent));
            let found = ranking.tips_to_retain(f64::from(percent) / 100.0);
            assert_eq!(found.ok(), fewest, "{self:?} {percent}%");
        }
    }
}

#[test]
fn every_small_tree_with_every_choice_of_options() {
    let mut rng = Rng::with_seed(1);
    for parents in every_tree(6) {
        let tips = leaves(&parents);
        // Each tip is free, kept or excluded.
        for roles in every_list(vec![3; tips.len()]) {
            let with_role = |role| {
                let places = (0..tips.len()).filter(|&at| roles[at] == role);
                places.map(|at| tips[at]).collect()
            };
            for unrooted in [false, true] {
                let case = Case {
                    parents: parents.clone(),
                    lengths: (0..=parents.len()).map(|_| rng.u32(0..3)).collect(),
                    unit: 1.0,
                    unrooted,
                    kept: with_role(1),
                    excluded: with_role(2),
                };
                case.compare();
            }
        }
    }
}

#[test]
fn random_trees_with_zero_lengths_and_ties() {
    let mut rng = Rng::with_seed(2);
    for round in 0..1500 {
        let parents = random_tree(&mut rng, 6 + round % 7);
        let lengths = (0..=parents.len())
            .map(|_| rng.u32(0..2 + round % 9))
            .collect();
        let (kept, excluded) = two_picks(&mut rng, &leaves(&parents));
        let case = Case {
            parents,
            lengths,
            unit: if rng.bool() { 1.0 } else { 0.1 },
            unrooted: rng.bool(),
            kept,
            excluded,
        };
        case.compare();
    }
}

/// The solver and the checker sum in different orders and by different methods, and must still draw
/// the line in the same place.
#[test]
fn a_plan_that_lands_on_its_share_passes_the_checker_and_one_tip_fewer_does_not() {
    let mut rng = Rng::with_seed(3);
    for nodes in (3..100).chain([50_000]) {
        let tree = tree(&random_tree(&mut rng, nodes));
        let lengths: Vec<f64> = (0..nodes)
            .map(|_| f64::from(rng.u32(1..1000)) / 1000.0)
            .collect();
        let options = Options::new().lengths(lengths).unrooted(rng.bool());
        let ranking = rank(&tree, &options).unwrap();
        let thousandths = |tips| (ranking.value(tips).unwrap() * 1000.0).round();
        let all = ranking.gains().len();
        for tips in (2..=all).step_by(all.div_ceil(20)) {
            let share = thousandths(tips) / thousandths(all);
            assert_eq!(ranking.tips_to_retain(share), Ok(tips));
            let plan = ranking.plan(tips).unwrap();
            assert_eq!(check_retain(&tree, &options, share, plan), Ok(tips));
            let verdict = check_retain(&tree, &options, share, &plan[..tips - 1]);
            assert!(matches!(verdict, Err(Error::TooShort { .. })));
        }
    }
}

#[test]
fn retaining_everything_keeps_a_tip_too_short_to_change_the_sum() {
    let tree = tree(&[0, 0, 0]);
    let options = Options::new().lengths([0.0, 1e20, 1e-20, 0.0]);
    assert_eq!(rank(&tree, &options).unwrap().tips_to_retain(1.0), Ok(2));
    assert!(matches!(
        check_retain(&tree, &options, 1.0, &[1]),
        Err(Error::TooShort { wanted: 1e20, .. })
    ));
    assert!(matches!(
        check_retain(&tree, &options, 0.5, &[3]),
        Err(Error::TooShort {
            length: 0.0,
            wanted: 5e19,
            ..
        })
    ));
}

#[test]
fn a_deep_ladder_sums_without_drift_and_ranks_ties_in_order() {
    // The even nodes are a chain of branches of 1, and each has an odd tip at 0.1.
    let bottom = 400_000;
    let parents: Vec<u32> = (0..bottom).map(|at| at / 2 * 2).collect();
    let lengths: Vec<f64> = (0..=bottom)
        .map(|node| if node % 2 == 0 { 1.0 } else { 0.1 })
        .collect();
    let tree = tree(&parents);
    for (unrooted, first) in [(false, vec![bottom]), (true, vec![1, bottom])] {
        let options = Options::new().lengths(lengths.clone()).unrooted(unrooted);
        let ranking = rank(&tree, &options).unwrap();
        let plan = ranking.plan(usize::MAX).unwrap();
        assert!(plan.starts_with(&first));
        assert!(plan[first.len()..].is_sorted());
        assert_eq!(ranking.value(usize::MAX), Ok(220_000.0));
        assert_eq!(check_tips(&tree, &options, usize::MAX, plan), Ok(220_000.0));
    }
}

#[test]
fn bad_options_are_errors() {
    let tree = tree(&[0, 0, 1]);
    for options in [
        Options::new().lengths([0.0, 1.0, f64::NAN, 1.0]),
        Options::new().lengths([0.0, 1.0, -1.0, 1.0]),
        Options::new().lengths([0.0, 1.0, f64::INFINITY, 1.0]),
        Options::new().lengths([]),
        Options::new().keep([1]),
        Options::new().keep([2]).exclude([2]),
    ] {
        assert_eq!(kind(rank(&tree, &options)).err(), Some(ErrorKind::BadInput));
    }
    let ranking = rank(&tree, &Options::new()).unwrap();
    for share in [0.0, 1.01, f64::NAN] {
        assert_eq!(
            kind(ranking.tips_to_retain(share)),
            Err(ErrorKind::BadInput)
        );
        let verdict = check_retain(&tree, &Options::new(), share, &[2, 3]);
        assert_eq!(kind(verdict), Err(ErrorKind::BadInput));
    }
}

#[test]
fn corrupted_plans_are_invalid() {
    let tree = tree(&[0, 0, 1]);
    for plan in [&[2, 2][..], &[1, 2], &[2, 4], &[2]] {
        let verdict = kind(check_tips(&tree, &Options::new(), 2, plan));
        assert_eq!(verdict, Err(ErrorKind::InvalidPlan));
    }
    // Asked for more tips than there are, a plan of them all is right.
    assert_eq!(check_tips(&tree, &Options::new(), 9, &[2, 3]), Ok(3.0));
}
