//! Every combination of a goal with kept tips, candidates, neighbours, limits, balance, preference
//! and weights, against every subset of the tips. The oracle follows the manual, and works from a
//! table of distances in whole numbers.

use super::*;
use rootward::ask::{Input, Objective, Prune, Question};
use std::collections::BTreeSet;

const GROUPS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Length,
    Retain,
    Radius,
    Coverage,
    CoverShare,
    Farthest,
    Typical,
}
use Goal::*;

#[derive(Debug)]
struct Study {
    parents: Vec<u32>,
    /// By node. Lengths and the radius are written in tenths, which floats cannot hold.
    lengths: Vec<u32>,
    groups: Vec<usize>,
    weights: Vec<u32>,
    scores: Vec<Option<u32>>,
    goal: Goal,
    tips: usize,
    radius: u32,
    percent: u32,
    is_unrooted: bool,
    kept: Vec<u32>,
    excluded: Vec<u32>,
    candidates: Option<Vec<u32>>,
    near: Option<(Vec<u32>, usize)>,
    least: Option<usize>,
    /// For the first group, and for the others.
    most: Option<[usize; 2]>,
    is_even: bool,
    has_preference: bool,
    has_weights: bool,
}

/// What the options come to.
struct Rules {
    kept: Vec<u32>,
    candidates: Vec<u32>,
    /// By group.
    sizes: Vec<[usize; 2]>,
}

impl Study {
    fn random(rng: &mut Rng, goal: Goal) -> Self {
        let nodes = rng.u32(2..15);
        let parents = random_tree(rng, nodes);
        let tips = leaves(&parents);
        let (kept, excluded) = two_picks(rng, &tips);
        let some = |rng: &mut Rng, odds: f32| {
            let others = tips.iter().filter(|tip| !excluded.contains(tip));
            Vec::from_iter(others.copied().filter(|_| rng.f32() < odds))
        };
        let longest = rng.u32(1..6);
        let is_sized = matches!(goal, Length | Coverage | Farthest | Typical);
        Self {
            lengths: (0..nodes).map(|_| rng.u32(..=longest)).collect(),
            groups: (0..nodes).map(|_| rng.usize(..GROUPS)).collect(),
            weights: (0..nodes).map(|_| rng.u32(..4)).collect(),
            scores: (0..nodes).map(|_| rng.u32(..4).checked_sub(1)).collect(),
            goal,
            tips: rng.usize(1..=tips.len()),
            radius: rng.u32(..4 * longest),
            percent: [25, 50, 75, 90, 100][rng.usize(..5)],
            is_unrooted: rng.bool(),
            candidates: rng.bool().then(|| some(rng, 0.7)),
            near: rng.bool().then(|| (some(rng, 0.15), rng.usize(..3))),
            least: rng.bool().then(|| rng.usize(..3)),
            most: rng.bool().then(|| [rng.usize(..4), rng.usize(1..5)]),
            is_even: is_sized && rng.bool(),
            has_preference: rng.bool(),
            has_weights: matches!(goal, Coverage | CoverShare | Typical) && rng.bool(),
            parents,
            kept,
            excluded,
        }
    }

    fn has_limits(&self) -> bool {
        self.least.is_some() || self.most.is_some() || self.is_even
    }

    fn input(&self) -> Input {
        let mut table = String::from("id,parent,length,group,cases,score\n");
        // In this order the rows' numbers are not those of the nodes.
        for node in (0..self.lengths.len()).rev() {
            let parent = parent(&self.parents, node as u32).map_or(String::new(), name);
            let score = self.scores[node].map_or(String::new(), |score| score.to_string());
            let length = f64::from(self.lengths[node]) / 10.0;
            let group = self.groups[node];
            let weight = self.weights[node];
            table += &format!("n{node},{parent},{length},g{group},{weight},{score}\n");
        }
        let input = Input::stream("tree.csv", std::io::Cursor::new(table));
        if self.has_weights {
            return input.weight_column("cases");
        }
        input
    }

    fn question(&self) -> Prune {
        let radius = f64::from(self.radius) / 10.0;
        let share = format!("{}%", self.percent);
        let mut asked = Prune::new()
            .keep(names(&self.kept))
            .exclude(names(&self.excluded));
        asked = match self.goal {
            Length => asked.tips(self.tips),
            Retain => asked.retain(&share).unwrap(),
            Radius => asked.radius(radius),
            Coverage => asked.radius(radius).tips(self.tips),
            CoverShare => asked.radius(radius).retain(&share).unwrap(),
            Farthest => asked.tips(self.tips).objective(Objective::Farthest),
            Typical => asked.tips(self.tips).objective(Objective::Typical),
        };
        if matches!(self.goal, Length | Retain) {
            asked = asked.unrooted(self.is_unrooted);
        }
        if let Some(candidates) = &self.candidates {
            asked = asked.candidates(names(candidates));
        }
        if let Some((focal, count)) = &self.near {
            asked = asked.near(names(focal)).neighbours(*count);
        }
        if self.has_limits() || self.has_preference {
            asked = asked.group_by(["group"]).balance(self.is_even);
        }
        if let Some(least) = self.least {
            asked = asked.group_min(&least.to_string()).unwrap();
        }
        if let Some([first, others]) = self.most {
            let limits = format!("{others},g0={first}");
            asked = asked.group_max(&limits).unwrap().skip_unknown(true);
        }
        if self.has_preference {
            asked = asked.prefer("score");
        }
        asked
    }

    fn present(&self) -> Vec<u32> {
        let mut tips = leaves(&self.parents);
        tips.retain(|tip| !self.excluded.contains(tip));
        tips
    }

    /// The nodes whose branches lead from a `tip` up to the root.
    fn path(&self, tip: u32) -> impl Iterator<Item = u32> {
        let nodes = std::iter::successors(Some(tip), |&node| parent(&self.parents, node));
        nodes.filter(|&node| node > 0)
    }

    fn span(&self, tips: &[u32], is_unrooted: bool) -> u32 {
        let mut below = vec![0; self.lengths.len()];
        for node in tips.iter().flat_map(|&tip| self.path(tip)) {
            below[node as usize] += 1;
        }
        let counts = |below: usize| below > 0 && (!is_unrooted || below < tips.len());
        let branches = self.lengths.iter().zip(below);
        branches
            .map(|(length, below)| length * u32::from(counts(below)))
            .sum()
    }

    fn distance(&self, one: u32, other: u32) -> u32 {
        self.span(&[one, other], true)
    }

    fn members(&self, tips: &[u32], group: usize) -> Vec<u32> {
        let is_member = |tip: &u32| self.groups[*tip as usize] == group;
        tips.iter().copied().filter(is_member).collect()
    }

    fn rules(&self, tips: usize) -> Rules {
        let (focal, count) = self.near.clone().unwrap_or_default();
        let mut kept = [&self.kept[..], &focal].concat();
        let mut pool = self.present();
        if let Some(candidates) = &self.candidates {
            pool.retain(|tip| candidates.contains(tip) || kept.contains(tip));
        }
        for tip in focal {
            let mut others = Vec::from_iter(pool.iter().rev().filter(|&&other| other != tip));
            others.sort_by_key(|&&other| self.distance(tip, other));
            kept.extend(others.into_iter().take(count));
        }
        let kept = Vec::from_iter(BTreeSet::from_iter(kept));

        let serves_itself = self.has_limits() && !matches!(self.goal, Length | Retain);
        let given = |group: usize| self.most.map(|most| most[group.min(1)]);
        let range = |pool: &[u32], group: usize| {
            let size = self.members(pool, group).len();
            let most = given(group).unwrap_or(size).min(size);
            let least = self.least.unwrap_or(0).min(size);
            let least = least.max(usize::from(serves_itself && most > 0));
            [least.max(self.members(&kept, group).len()), most]
        };
        let mut sizes = Vec::from_iter((0..GROUPS).map(|group| range(&pool, group)));
        if self.is_even {
            let at = |level: usize, [least, most]: [usize; 2]| level.min(most).max(least);
            let fits =
                |&level: &usize| sizes.iter().map(|&it| at(level, it)).sum::<usize>() <= tips;
            let level = (0..20).rfind(fits).unwrap_or(0);
            let is_left_over = sizes.iter().map(|&it| at(level, it)).sum::<usize>() < tips;
            let top = level + usize::from(is_left_over);
            for range in &mut sizes {
                *range = [at(level, *range), at(top, *range).min(range[1])];
            }
        }

        let mut candidates = pool.clone();
        candidates.retain(|tip| {
            let group = self.groups[*tip as usize];
            let most = self.is_even.then_some(sizes[group][1]).or(given(group));
            let places = most.or(self.least).unwrap_or(0).max(1);
            let mut rivals = self.members(&pool, group);
            rivals.retain(|&rival| self.scores[rival as usize] > self.scores[*tip as usize]);
            !self.has_preference || rivals.len() < places || kept.contains(tip)
        });
        Rules {
            kept,
            candidates,
            sizes,
        }
    }

    /// Every plan that the `rules` allow, of any size.
    fn plans(&self, rules: &Rules) -> Vec<Vec<u32>> {
        let is_allowed = |plan: &Vec<u32>| {
            let is_within = |(group, &[least, most]): (usize, &[usize; 2])| {
                (least..=most).contains(&self.members(plan, group).len())
            };
            rules.kept.iter().all(|tip| plan.contains(tip))
                && rules.sizes.iter().enumerate().all(is_within)
        };
        subsets(&rules.candidates).filter(is_allowed).collect()
    }

    /// The weight of each tip that needs service, and its distance from a tip that may serve it.
    fn service(&self, plan: &[u32]) -> Vec<(u32, Option<u32>)> {
        let mut service = Vec::new();
        for tip in self.present() {
            let own = self.members(plan, self.groups[tip as usize]);
            let servers = if self.has_limits() { &own } else { plan };
            let distance = servers.iter().map(|&kept| self.distance(tip, kept)).min();
            let weight = if self.has_weights {
                self.weights[tip as usize]
            } else {
                1
            };
            service.extend((weight > 0).then_some((weight, distance)));
        }
        service
    }

    /// What a `plan` is worth for a `goal`, if it meets it.
    fn value(&self, goal: Goal, plan: &[u32]) -> Option<f64> {
        let service = self.service(plan);
        let whole: u32 = service.iter().map(|&(weight, _)| weight).sum();
        let within = service
            .iter()
            .filter(|it| it.1.is_some_and(|far| far <= self.radius));
        let covered: u32 = within.map(|&(weight, _)| weight).sum();
        let span = self.span(plan, self.is_unrooted);
        let size_if = |is_enough: bool| is_enough.then_some(plan.len() as f64);
        let tenths = match goal {
            Retain => {
                let whole = self.span(&self.present(), self.is_unrooted);
                return size_if(100 * span >= self.percent * whole);
            }
            Radius => return size_if(covered == whole),
            CoverShare => return size_if(100 * covered >= self.percent * whole),
            Coverage => return Some(covered.into()),
            Length => span,
            Farthest => service
                .iter()
                .try_fold(0, |most, it| Some(it.1?.max(most)))?,
            Typical => service
                .iter()
                .try_fold(0, |sum, it| Some(sum + it.0 * it.1?))?,
        };
        Some(f64::from(tenths) / 10.0)
    }

    /// The best value for a `goal`, among the plans of some `size` or of any.
    fn best(&self, goal: Goal, rules: &Rules, size: Option<usize>) -> Option<f64> {
        let mut plans = self.plans(rules);
        plans.retain(|plan| size.is_none_or(|size| plan.len() == size));
        let values = plans.iter().filter_map(|plan| self.value(goal, plan));
        values.reduce(if matches!(goal, Length | Coverage) {
            f64::max
        } else {
            f64::min
        })
    }
}

fn name(node: u32) -> String {
    format!("n{node}")
}

fn names(nodes: &[u32]) -> Vec<String> {
    nodes.iter().copied().map(name).collect()
}

/// Without the noise of tenths.
fn rounded(figure: rootward::ask::Figure) -> f64 {
    (figure.to_f64() * 1e6).round() / 1e6
}

#[test]
fn every_combination_gives_the_best_plan_and_curve_or_none() {
    let mut rng = Rng::with_seed(1);
    let mut solved = BTreeSet::new();
    let goals = [
        Length, Retain, Radius, Coverage, CoverShare, Farthest, Typical,
    ];
    for goal in goals.repeat(1500) {
        let study = Study::random(&mut rng, goal);
        let rules = study.rules(study.tips);
        if rules.candidates.is_empty() {
            continue;
        }
        let is_sized = matches!(goal, Length | Coverage | Farthest | Typical);
        let size = is_sized.then_some(study.tips.min(rules.candidates.len()));
        let best = study.best(goal, &rules, size);
        let question = study.question();
        let tree = question.read(study.input()).unwrap();
        let answer = match question.solve(&tree) {
            Ok(answer) => answer,
            Err(error) => {
                assert_eq!(
                    (error.kind(), best),
                    (ErrorKind::NoPlan, None),
                    "{error}: {study:?}"
                );
                continue;
            }
        };
        let number = |name: &String| name[1..].parse::<u32>().unwrap();
        let plan = Vec::from_iter(BTreeSet::from_iter(answer.plan().iter().map(number)));
        assert!(study.plans(&rules).contains(&plan), "{plan:?}: {study:?}");
        assert!(size.is_none_or(|size| size == plan.len()), "{study:?}");
        let figures = [answer.value(), answer.bound()].map(|figure| Some(rounded(figure)));
        assert_eq!(figures, [best, study.value(goal, &plan)], "{study:?}");
        assert!(answer.is_optimal(), "{study:?}");

        let other = rng
            .choice(Vec::from_iter(subsets(&study.present())))
            .unwrap();
        for plan in [plan, other] {
            let is_valid =
                study.plans(&rules).contains(&plan) && size.is_none_or(|it| it == plan.len());
            let verdict = question.check(&tree, names(&plan)).unwrap();
            let value = study.value(goal, &plan).filter(|_| is_valid);
            assert_eq!(verdict.value().map(rounded), value, "{plan:?}: {study:?}");
        }

        let traced = match goal {
            Retain => Length,
            Radius => Farthest,
            CoverShare => Coverage,
            sized => sized,
        };
        for point in question.curve(&tree).unwrap().points() {
            let best = study.best(traced, &study.rules(point.at()), Some(point.at()));
            let figures = [point.value(), point.bound()].map(|figure| figure.map(rounded));
            assert_eq!(figures, [best; 2], "{point:?}: {study:?}");
        }
        let options = [
            study.candidates.is_some(),
            study.near.is_some(),
            study.is_even,
        ];
        let more = [
            study.most.is_some(),
            study.has_preference,
            study.has_weights,
        ];
        solved.insert((goal, options, more));
    }
    // Balance goes with four goals, and weights with three.
    assert_eq!(solved.len(), 16 * (2 + 1 + 1 + 4 + 2 + 2 + 4));
}
