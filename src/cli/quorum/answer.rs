//! One vote: its plan, its curve, and how they are told and drawn.

use super::{Arguments, Spec};
use crate::check::quorum::{Tally, Vote, vote};
use crate::cli::question::Question;
use crate::cli::trees;
use crate::graph::{flags, nodes_where};
use crate::named::words::{agree, count, grouped};
use crate::named::{Decimal, Hierarchy, Names, Quota};
use crate::problem::threshold::Rule;
use crate::quorum::{self, Options, Threshold};
use crate::write::{
    Chosen, Column, Curve, Figure, Outcome, Point, Scene, Sides, Story, Table, Terms,
};
use crate::{Error, ErrorKind};

/// How many of the nodes that fire are listed.
const CLIMB_ROWS: usize = 15;

pub struct Quorum<'a> {
    pub arguments: &'a Arguments,
    pub hierarchy: Hierarchy,
    pub options: Options,
    /// The decimal places of the units that the options count in.
    pub cost_scale: u32,
    pub weight_scale: u32,
}

impl Quorum<'_> {
    fn cost(&self, units: u128) -> Figure {
        Figure::Exact(Decimal {
            units,
            scale: self.cost_scale,
        })
    }

    fn weight(&self, units: u128) -> String {
        grouped(Decimal {
            units,
            scale: self.weight_scale,
        })
    }

    /// A threshold that is legal but is unlikely to be what was meant.
    pub fn doubt(&self) -> Option<String> {
        let typed = [&self.arguments.threshold, &self.arguments.root_threshold]
            .into_iter()
            .flatten()
            .map(|spec| spec.0);
        let counts = typed.chain(self.hierarchy.thresholds.iter().map(|&(_, quota)| quota));
        let largest = counts.filter_map(|quota| {
            if let Quota::Count { weight, .. } = quota {
                Some(weight)
            } else {
                None
            }
        });
        let largest = largest.max_by(|a, b| a.to_f64().total_cmp(&b.to_f64()));
        if largest.is_none() && self.options.weights.is_none() {
            return None;
        }
        let (tree, mut total) = (
            &self.hierarchy.tree,
            vec![0u128; self.hierarchy.tree.node_count()],
        );
        tree.branches().for_each(|(node, parent)| {
            total[parent] = total[parent].saturating_add(self.options.weight_of(node))
        });
        let heaviest = Decimal {
            units: total.iter().copied().max()?,
            scale: self.weight_scale,
        };
        if let Some(count) =
            largest.filter(|count| count.to_f64() > heaviest.to_f64() && count.to_f64() <= 100.0)
        {
            return Some(format!(
                "the threshold {count} is a count, and larger than any team; did you mean {count}%?"
            ));
        }
        let (_, weightless) = tree.branches().find(|&(_, parent)| total[parent] == 0)?;
        Some(format!(
            "every child of {} weighs 0, so any share of them is met by nobody",
            self.names().display(weightless as u32)
        ))
    }

    /// The vote that the `plan` brings about, and whether each node goes the plan's way.
    fn climb(&self, plan: &[u32]) -> (Vote, Vec<bool>) {
        let vote = vote(&self.hierarchy.tree, &self.options, plan);
        let won = vote
            .fires
            .iter()
            .map(|&fires| fires != self.options.block)
            .collect();
        (vote, won)
    }

    /// "3 of 5": the weight under `node` that goes the plan's way.
    fn tally(&self, vote: &Vote, node: u32) -> String {
        let Tally { agreeing, total } = vote.tallies[node as usize];
        format!(
            "{} of {}",
            self.weight(if self.options.block {
                total - agreeing
            } else {
                agreeing
            }),
            self.weight(total)
        )
    }

    fn headline(&self, outcome: &Outcome) -> String {
        let (size, block) = (outcome.plan.len(), self.options.block);
        let verb = if block {
            agree(size, "blocks", "block")
        } else {
            agree(size, "carries", "carry")
        };
        let leaves = format!(
            "{} of {} {verb} the vote",
            grouped(size),
            count(trees::leaf_count(&self.hierarchy), "leaf")
        );
        if outcome.value == Figure::from(size) {
            format!("{leaves}.")
        } else {
            format!("{leaves}, at a cost of {}.", grouped(outcome.value))
        }
    }

    /// The thresholds that a report solves for: those beside the `chosen` one, and as many others as are cheap.
    fn sample(&self, chosen: Option<f64>) -> Vec<u32> {
        let nodes = self.hierarchy.tree.node_count() as u128;
        let total = |weights: &std::sync::Arc<Vec<u128>>| {
            weights
                .iter()
                .fold(0u128, |sum, &weight| sum.saturating_add(weight))
        };
        let per_node = self
            .options
            .weights
            .as_ref()
            .map_or(8, total)
            .min(1 << nodes.min(24));
        let (step, beside) = match nodes * per_node {
            ..400_000 => (1, 0.0),
            400_000..16_000_000 => (10, 1.0),
            _ => (50, 1.0),
        };
        let is_near = |percent: u32| {
            chosen.is_some_and(|chosen| (f64::from(percent) - chosen).abs() <= beside)
        };
        (1..=100)
            .filter(|&percent| percent == 1 || percent % step == 0 || is_near(percent))
            .collect()
    }

    fn rule(&self) -> String {
        let mut rule = match (&self.arguments.threshold, self.hierarchy.judge_percent) {
            (Some(Spec(_, typed)), _) => typed.clone(),
            (None, Some(percent)) => format!("{percent}%"),
            (None, None) => "majority (the default)".into(),
        };
        if !self.hierarchy.thresholds.is_empty() {
            let own = self.hierarchy.thresholds.len();
            rule += &format!(
                "; {} {} own",
                count(own, "node"),
                agree(own, "has its", "have their")
            );
        }
        if let Some(Spec(_, typed)) = &self.arguments.root_threshold {
            rule += &format!("; {typed} at the root");
        }
        rule
    }
}

impl Question for Quorum<'_> {
    fn names(&self) -> &Names {
        &self.hierarchy.names
    }

    fn measure(&self) -> &'static str {
        "cost"
    }

    fn solve(&self, with_plan: bool) -> Result<Outcome, Error> {
        let solution = quorum::solve(&self.hierarchy.tree, &self.options)?;
        let mut outcome = Outcome::optimum(self.cost(solution.value()), "leaf");
        if with_plan {
            outcome.plan = solution.plan();
        }
        if with_plan && (self.options.costs.is_some() || !self.options.given.is_empty()) {
            let given = flags(self.hierarchy.tree.node_count(), &self.options.given);
            let cost = |&leaf: &u32| {
                self.cost(if given[leaf as usize] {
                    0
                } else {
                    self.options.cost_of(leaf as usize)
                })
            };
            let costs: Vec<Figure> = outcome.plan.iter().map(cost).collect();
            outcome
                .columns
                .push(Column::new("cost", "cost", move |at| costs[at]));
        }
        Ok(outcome)
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        Ok(self.cost(quorum::check(&self.hierarchy.tree, &self.options, plan)?))
    }

    fn curve(&self, around: Option<&Outcome>) -> Result<Curve, Error> {
        // Where every node has a threshold of its own the common one changes nothing, so a report varies the root's.
        let (own, tree) = (&self.options.own_thresholds, &self.hierarchy.tree);
        let mut is_settled = tree.leaf_flags();
        own.keys()
            .for_each(|&node| is_settled[node as usize] = true);
        let root = own
            .get(&0)
            .filter(|_| around.is_some() && !is_settled.contains(&false));
        let rule = root.unwrap_or(&self.options.threshold).0;
        let at = match rule {
            Rule::AtLeast {
                numerator,
                denominator,
            }
            | Rule::Above {
                numerator,
                denominator,
            } => Some(100.0 * numerator as f64 / denominator as f64),
            Rule::Count(_) => None,
        };
        let (mut options, mut points) = (self.options.clone(), Vec::new());
        for percent in around.map_or_else(|| (1..=100).collect(), |_| self.sample(at)) {
            let threshold = Threshold::percent(percent)?;
            options = if root.is_some() {
                options.node_threshold(0, threshold)
            } else {
                options.threshold(threshold)
            };
            let value = match quorum::solve(&self.hierarchy.tree, &options) {
                Err(error) if error.kind() == ErrorKind::NoPlan => None,
                Err(_) if around.is_some() => continue,
                solution => Some(self.cost(solution?.value())),
            };
            points.push(Point::optimum(percent as usize, value));
        }
        let measure = if self.options.costs.is_some() {
            "cost"
        } else {
            "leaves"
        };
        let chosen = around.map(|outcome| Chosen {
            at,
            is_above: matches!(rule, Rule::Above { .. }),
            value: outcome.value,
        });
        let across = if root.is_some() {
            "threshold at the root (%)"
        } else {
            "threshold (%)"
        };
        Ok(Curve {
            chosen,
            ..Curve::new("threshold", [across, measure], points.len(), move |at| {
                points[at]
            })
        })
    }

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a> {
        let ((vote, is_on), options) = (self.climb(&outcome.plan), &self.options);
        let (leaf, won) = (self.hierarchy.tree.leaf_flags(), is_on.clone());
        let note = move |node: u32| {
            let (at, mut notes) = (node as usize, Vec::new());
            notes.extend((won[at] && !leaf[at]).then(|| self.tally(&vote, node)));
            let is_weighted = node > 0 && leaf[at] && options.weights.is_some();
            notes.extend(
                is_weighted.then(|| format!("weight {}", self.weight(options.weight_of(at)))),
            );
            let is_priced = leaf[at] && options.costs.is_some();
            notes.extend(
                is_priced.then(|| format!("cost {}", grouped(self.cost(options.cost_of(at))))),
            );
            notes.extend(
                options
                    .given
                    .binary_search(&node)
                    .ok()
                    .map(|_| "given".into()),
            );
            notes.extend(
                options
                    .excluded
                    .binary_search(&node)
                    .ok()
                    .map(|_| "excluded".into()),
            );
            notes.join(", ")
        };
        let (on, inner) = if options.block {
            ("refusing", "stopped")
        } else {
            ("chosen", "fires")
        };
        let terms = Terms {
            unit: "leaf",
            on,
            off: "not needed",
            is_cut: false,
            inner: Some(inner),
            branch: "the way up",
        };
        Scene::Tree(Sides {
            tree: &self.hierarchy.tree,
            lengths: None,
            plan: &outcome.plan,
            is_on,
            note: Box::new(note),
            terms,
        })
    }

    fn story(&self, outcome: &Outcome) -> Story {
        let (tree, options) = (&self.hierarchy.tree, &self.options);
        let mut facts = trees::facts(&self.hierarchy, "leaf");
        facts.push(("Threshold", self.rule()));
        facts.extend(trees::settled(
            [("Given", &options.given), ("Excluded", &options.excluded)],
            "leaf",
        ));

        let ((vote, won), leaf) = (self.climb(&outcome.plan), tree.leaf_flags());
        let mut depth = vec![0u32; tree.node_count()];
        tree.branches()
            .for_each(|(node, parent)| depth[node] = depth[parent] + 1);
        let mut climb = nodes_where(tree.node_count(), |node| won[node] && !leaf[node]);
        climb.sort_by_key(|&node| depth[node as usize]);
        let row = |&node: &u32| {
            vec![
                self.names().display(node),
                depth[node as usize].to_string(),
                self.tally(&vote, node),
            ]
        };
        let (verb, side) = if options.block {
            (["is stopped", "are stopped"], "refusing")
        } else {
            (["fires", "fire"], "agreeing")
        };
        let table = Table {
            title: format!(
                "How it climbs: {} {}",
                count(climb.len(), "node"),
                agree(climb.len(), verb[0], verb[1])
            ),
            header: vec!["node", "level", side],
            rows: climb.iter().take(CLIMB_ROWS).map(row).collect(),
            omitted: climb.len().saturating_sub(CLIMB_ROWS),
        };
        Story {
            headline: self.headline(outcome),
            facts,
            tables: Some(table)
                .filter(|_| !climb.is_empty())
                .into_iter()
                .collect(),
        }
    }

    fn describe(&self, error: &Error) -> String {
        let message = error.describe(&|node| self.names().display(node), &|weight| {
            self.weight(weight)
        });
        let Error::Unattainable { node, .. } = *error else {
            return message;
        };
        let is_child = |&leaf: &u32| self.hierarchy.tree.parent(leaf).unwrap_or(0) == node;
        let cause = match self
            .options
            .excluded
            .iter()
            .copied()
            .filter(is_child)
            .count()
        {
            0 => "its children can give no more".into(),
            excluded => format!(
                "{} under it {} excluded",
                count(excluded, "leaf"),
                agree(excluded, "is", "are")
            ),
        };
        format!(
            "{message}, so it cannot {}: {cause}",
            if self.options.block {
                "be stopped"
            } else {
                "fire"
            }
        )
    }
}
