//! One tree to prune: its plan, its curve, and how they are told and drawn.

use super::Goal;
use crate::Error;
use crate::check::prune::spanned;
use crate::cli::question::Question;
use crate::cli::trees;
use crate::graph::flags;
use crate::named::words::{agree, count, grouped};
use crate::named::{Hierarchy, Names};
use crate::prune::{self, Options, Ranking};
use crate::solve::prune::rank_first;
use crate::write::{
    Chosen, Column, Curve, Figure, Outcome, Point, Pruned, Scene, Sides, Story, Terms,
};
use std::cell::OnceCell;

pub struct Prune {
    hierarchy: Hierarchy,
    options: Options,
    goal: Goal,
    ranking: OnceCell<Result<Ranking, Error>>,
}

impl Prune {
    pub(super) fn new(hierarchy: Hierarchy, options: Options, goal: Goal) -> Self {
        Self {
            hierarchy,
            options,
            goal,
            ranking: OnceCell::new(),
        }
    }

    /// Whether each node is left once the `plan` is carried out.
    fn kept(&self, plan: &[u32]) -> Vec<bool> {
        let mut kept = flags(self.hierarchy.tree.node_count(), plan);
        match self.goal {
            Goal::Remove(_) => kept.iter_mut().for_each(|kept| *kept = !*kept),
            _ => self
                .hierarchy
                .tree
                .branches()
                .rev()
                .for_each(|(node, parent)| kept[parent] |= kept[node]),
        }
        kept
    }

    /// How many tips the goal needs in their order.
    fn sorted(&self) -> usize {
        if let Goal::Tips(tips) = self.goal {
            tips
        } else {
            usize::MAX
        }
    }

    fn ranking(&self) -> Result<&Ranking, Error> {
        let rank = || rank_first(&self.hierarchy.tree, &self.options, self.sorted());
        self.ranking
            .get_or_init(rank)
            .as_ref()
            .map_err(Error::clone)
    }

    fn tips_story(&self, outcome: &Outcome, ranking: &Ranking) -> Story {
        let (options, size) = (&self.options, outcome.plan.len());
        let [span, whole] = [size, usize::MAX].map(|tips| ranking.value(tips).unwrap_or(0.0));
        // Rounding down never calls a share 100% that is not.
        let percent = if span < whole {
            (span / whole * 1000.0 + 1e-9).floor().min(999.0) / 10.0
        } else {
            100.0
        };
        let tips = format!(
            "{} of {}",
            grouped(size),
            count(trees::leaf_count(&self.hierarchy), "tip")
        );
        let [span, whole] = [span, whole].map(|length| grouped(Figure::Real(length).brief()));
        let headline = format!(
            "{tips} {} a length of {span}, which is {percent}% of {whole}.",
            agree(size, "spans", "span")
        );

        let mut facts = trees::facts(&self.hierarchy, "tip");
        facts.push((
            "Goal",
            match self.goal {
                Goal::Retain(share) => {
                    format!(
                        "the fewest tips that span {}% of the length",
                        Figure::Real(share * 100.0)
                    )
                }
                _ => format!("the greatest length that {} can span", count(size, "tip")),
            },
        ));
        if options.lengths.is_none() {
            facts.push(("Lengths", "none given, so each branch counts 1".into()));
        }
        facts.push((
            "Rooting",
            match (options.unrooted, self.hierarchy.unrooted_sign) {
                (true, _) => "unrooted: only the branches between kept tips count".into(),
                (false, None) => "rooted: the paths up to the top node count".into(),
                (false, Some(sign)) => {
                    format!(
                        "taken as rooted, but it looks unrooted ({sign}); if it is, pass --unrooted"
                    )
                }
            },
        ));
        facts.extend(trees::settled(
            [("Kept", &options.kept), ("Excluded", &options.excluded)],
            "tip",
        ));
        Story {
            headline,
            facts,
            tables: Vec::new(),
        }
    }
}

impl Question for Prune {
    fn names(&self) -> &Names {
        &self.hierarchy.names
    }

    fn measure(&self) -> &'static str {
        match self.goal {
            Goal::Remove(_) => "number of leaves left",
            Goal::Tips(_) => "length",
            Goal::Retain(_) => "number of tips",
        }
    }

    fn solve(&self, with_plan: bool) -> Result<Outcome, Error> {
        let (tips, value) = match self.goal {
            Goal::Remove(removed) => {
                let removals = prune::removals(&self.hierarchy.tree);
                let plan = if with_plan {
                    removals.plan(removed)?
                } else {
                    Vec::new()
                };
                return Ok(Outcome {
                    plan,
                    ..Outcome::optimum(removals.value(removed)?.into(), "node")
                });
            }
            Goal::Tips(tips) => (tips, Figure::Real(self.ranking()?.value(tips)?)),
            Goal::Retain(share) => self
                .ranking()?
                .tips_to_retain(share)
                .map(|tips| (tips, tips.into()))?,
        };
        let mut outcome = Outcome::optimum(value, "tip");
        if with_plan {
            outcome.plan = self.ranking()?.plan(tips)?.to_vec();
            let (gains, spans) = (
                self.ranking()?.gains()[..outcome.plan.len()].to_vec(),
                self.ranking()?.spans(tips),
            );
            outcome.columns.push(Column::new("gain", "adds", move |at| {
                Figure::Real(gains[at])
            }));
            outcome
                .columns
                .push(Column::new("total", "so far", move |at| {
                    Figure::Real(spans[at])
                }));
        }
        Ok(outcome)
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        let (tree, options) = (&self.hierarchy.tree, &self.options);
        match self.goal {
            Goal::Remove(removed) => prune::check_removal(tree, removed, plan).map(Figure::from),
            Goal::Tips(tips) => prune::check_tips(tree, options, tips, plan).map(Figure::Real),
            Goal::Retain(share) => {
                prune::check_retain(tree, options, share, plan).map(Figure::from)
            }
        }
    }

    fn curve(&self, around: Option<&Outcome>) -> Result<Curve, Error> {
        let size = around.map(|outcome| outcome.plan.len());
        let chosen = |value| {
            size.map(|size| Chosen {
                at: Some(size as f64),
                is_above: false,
                value,
            })
        };
        if let Goal::Remove(removed) = self.goal {
            let (leaves, axes) = (
                prune::removals(&self.hierarchy.tree).curve(),
                ["nodes removed", "leaves left"],
            );
            let (chosen, length) = (chosen(leaves[removed].into()), leaves.len());
            let point = move |at| Point::optimum(at, Some(leaves[at].into()));
            return Ok(Curve {
                chosen,
                ..Curve::new("remove", axes, length, point)
            });
        }
        // A few tips out of a million would be lost in the corner of the whole curve.
        let tips = size.map_or(usize::MAX, |size| 50.max(5 * size));
        let spans = if tips <= self.sorted() {
            self.ranking()?.spans(tips)
        } else {
            rank_first(&self.hierarchy.tree, &self.options, tips)?.spans(tips)
        };
        let kept = self.options.kept.len();
        let span = size
            .and_then(|size| spans.get(size.checked_sub(1)?))
            .map_or(0.0, |&span| span);
        let (chosen, length) = (chosen(Figure::Real(span)), spans.len());
        let point =
            move |at| Point::optimum(at + 1, (at + 1 >= kept).then_some(Figure::Real(spans[at])));
        Ok(Curve {
            chosen,
            ..Curve::new("tips", ["tips kept", "length spanned"], length, point)
        })
    }

    fn pruned(&self, outcome: &Outcome) -> Option<Pruned<'_>> {
        let (kept, merge) = (
            self.kept(&outcome.plan),
            !matches!(self.goal, Goal::Remove(_)),
        );
        kept[0].then_some(Pruned {
            tree: &self.hierarchy.tree,
            lengths: self.options.lengths.as_deref().map(Vec::as_slice),
            kept,
            merge,
        })
    }

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a> {
        let (tree, options, mut is_on) = (
            &self.hierarchy.tree,
            &self.options,
            self.kept(&outcome.plan),
        );
        if options.unrooted {
            // The nodes above the kept tips' last common ancestor are no part of what they span.
            let spanned = spanned(tree, options, &flags(tree.node_count(), &outcome.plan));
            tree.branches()
                .filter(|&(node, _)| !spanned[node])
                .for_each(|(_, parent)| is_on[parent] = false);
            tree.branches()
                .filter(|&(node, _)| spanned[node])
                .for_each(|(_, parent)| is_on[parent] = true);
        }
        let note = |node: u32| match (
            options.kept.binary_search(&node),
            options.excluded.binary_search(&node),
        ) {
            (Ok(_), _) => "required".into(),
            (_, Ok(_)) => "excluded".into(),
            _ => String::new(),
        };
        let (unit, branch) = if let Goal::Remove(_) = self.goal {
            ("node", "branch kept")
        } else {
            ("tip", "length spanned")
        };
        let terms = Terms {
            unit,
            on: "kept",
            off: "removed",
            is_cut: true,
            inner: None,
            branch,
        };
        Scene::Tree(Sides {
            tree,
            lengths: options.lengths.as_deref().map(Vec::as_slice),
            plan: &outcome.plan,
            is_on,
            note: Box::new(note),
            terms,
        })
    }

    fn story(&self, outcome: &Outcome) -> Story {
        if let Some(Ok(ranking)) = self.ranking.get() {
            return self.tips_story(outcome, ranking);
        }
        let (removed, left) = (count(outcome.plan.len(), "node"), grouped(outcome.value));
        let headline = format!(
            "Removing {removed} takes the leaves from {} to {left}.",
            grouped(trees::leaf_count(&self.hierarchy))
        );
        Story {
            headline,
            facts: trees::facts(&self.hierarchy, "leaf"),
            tables: Vec::new(),
        }
    }
}
