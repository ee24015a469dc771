//! `rootward prune`.

use super::failure::Failure;
use super::job::Job;
use super::name_option::NameOption;
use super::options::Common;
use super::question::Question;
use super::run::Command;
use super::trees::{self, TreeArguments};
use crate::Error;
use crate::graph::flags;
use crate::named::words::{agree, count, grouped};
use crate::named::{Hierarchy, Names};
use crate::problem::prune::Length;
use crate::prune::{self, Options, Ranking};
use crate::read::{self, Purpose, plan::NameList};
use crate::write::{Column, Curve, Figure, Outcome, Point, Pruned, Story};
use std::cell::OnceCell;
use std::num::NonZeroUsize;

pub const EXAMPLES: &str = "\
Examples:
  rootward prune examples/leaves.in
  rootward prune examples/mammals.nwk --tips 8 --keep Human -o kept.nwk
  rootward prune examples/mammals.nwk --retain 80% -o report.html";

#[derive(clap::Args)]
#[command(next_help_heading = "The goal")]
pub struct Arguments {
    /// Remove exactly K nodes, each with all below it, and leave the fewest leaves
    #[arg(long, value_name = "K", conflicts_with_all = ["tips", "retain", "keep", "exclude", "unrooted"])]
    remove: Option<usize>,

    /// Keep the M tips that span the greatest length
    #[arg(long, value_name = "M", conflicts_with = "retain")]
    tips: Option<NonZeroUsize>,

    /// Keep the fewest tips that span this share of the length, such as 95%
    #[arg(long, value_name = "SHARE", value_parser = read::quota::parse_share)]
    retain: Option<f64>,

    /// Tips that must stay, and count toward M: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    keep: Vec<String>,

    /// Tips that must go: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    exclude: Vec<String>,

    /// Count only the branches between kept tips, not those up to the root
    #[arg(long)]
    unrooted: bool,

    #[command(flatten, next_help_heading = None)]
    pub common: Common,

    #[command(flatten)]
    trees: TreeArguments,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let job = Job::new("prune", &arguments.common)?;
    let kept = NameOption::read("--keep", &arguments.keep, &job)?;
    let excluded = NameOption::read("--exclude", &arguments.exclude, &job)?;
    let purpose = if arguments.remove.is_some() { Purpose::Removal } else { Purpose::Tips };
    arguments.trees.run(&job, &arguments.common, purpose, &Settings { arguments, kept, excluded })
}

struct Settings<'a> {
    arguments: &'a Arguments,
    kept: NameOption,
    excluded: NameOption,
}

#[derive(Clone, Copy)]
enum Goal {
    Remove(usize),
    Tips(usize),
    Retain(f64),
}

impl Command for Settings<'_> {
    type Input = Hierarchy;
    type Question = Prune;

    fn size(hierarchy: &Hierarchy) -> usize {
        hierarchy.tree.node_count()
    }

    fn pose(
        &self,
        mut hierarchy: Hierarchy,
        plan: Option<&NameList>,
        notes: &mut Vec<String>,
    ) -> Result<Prune, Failure> {
        let Arguments { remove, tips, retain, unrooted, ref keep, ref exclude, ref common, .. } = *self.arguments;
        let about_tips = unrooted || !keep.is_empty() || !exclude.is_empty();
        let asked = remove.map(Goal::Remove).or(tips.map(|tips| Goal::Tips(tips.get()))).or(retain.map(Goal::Retain));
        let implied = hierarchy.parameter.filter(|_| !about_tips).map(|removed| Goal::Remove(removed as usize));
        let scored = plan.map(|plan| Goal::Tips(plan.names.len()));
        let goal = asked.or(implied).or(scored).or(common.curve.then_some(Goal::Tips(usize::MAX)));
        let goal =
            goal.ok_or_else(|| Failure::bad("say what to keep: --tips M, --retain 95%, --remove K or --curve"))?;
        let nodes = hierarchy.tree.node_count();
        if let Goal::Remove(removed) = goal
            && removed >= nodes
        {
            return Err(Failure::bad(format!(
                "--remove {removed} is too many: the root stays, so at most {} can go",
                nodes - 1
            )));
        }
        notes.append(&mut hierarchy.warnings);
        let (kept, excluded) = (self.kept.nodes(&hierarchy.names)?, self.excluded.nodes(&hierarchy.names)?);
        let options = Options { lengths: hierarchy.lengths.take(), unrooted, kept, excluded };
        Ok(Prune { hierarchy, options, goal, ranking: OnceCell::new() })
    }
}

struct Prune {
    hierarchy: Hierarchy,
    options: Options,
    goal: Goal,
    ranking: OnceCell<Result<Ranking, Error>>,
}

impl Prune {
    fn ranking(&self) -> Result<&Ranking, Error> {
        self.ranking.get_or_init(|| prune::rank(&self.hierarchy.tree, &self.options)).as_ref().map_err(Error::clone)
    }

    /// The length that the first 1, 2, 3 and so on of the best `tips` span.
    fn spans(&self, tips: usize) -> Result<Vec<f64>, Error> {
        let mut length = Length::default();
        Ok(self.ranking()?.gains().iter().take(tips).map(|&gain| length.add(gain)).collect())
    }

    fn tips_story(&self, outcome: &Outcome, ranking: &Ranking) -> Story {
        let (options, size) = (&self.options, outcome.plan.len());
        let [span, whole] = [size, usize::MAX].map(|tips| ranking.value(tips).unwrap_or(0.0));
        // Rounding down never calls a share 100% that is not.
        let percent = if span < whole { (span / whole * 1000.0 + 1e-9).floor().min(999.0) / 10.0 } else { 100.0 };
        let tips = format!("{} of {}", grouped(size), count(trees::leaf_count(&self.hierarchy), "tip"));
        let [span, whole] = [span, whole].map(|length| grouped(Figure::Real(length)));
        let headline =
            format!("{tips} {} a length of {span}, which is {percent}% of {whole}.", agree(size, "spans", "span"));

        let mut facts = trees::facts(&self.hierarchy, "tip");
        facts.push((
            "Goal",
            match self.goal {
                Goal::Retain(share) => {
                    format!("the fewest tips that span {}% of the length", Figure::Real(share * 100.0))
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
                    format!("taken as rooted, but it looks unrooted ({sign}); if it is, pass --unrooted")
                }
            },
        ));
        let lists = [("Kept", &options.kept), ("Excluded", &options.excluded)];
        facts.extend(
            lists
                .into_iter()
                .filter(|(_, list)| !list.is_empty())
                .map(|(topic, list)| (topic, count(list.len(), "tip"))),
        );
        Story { headline, facts, tables: Vec::new() }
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
                let plan = if with_plan { removals.plan(removed)? } else { Vec::new() };
                return Ok(Outcome { plan, ..Outcome::optimum(removals.value(removed)?.into(), "node") });
            }
            Goal::Tips(tips) => (tips, Figure::Real(self.ranking()?.value(tips)?)),
            Goal::Retain(share) => self.ranking()?.tips_to_retain(share).map(|tips| (tips, tips.into()))?,
        };
        let mut outcome = Outcome::optimum(value, "tip");
        if with_plan {
            outcome.plan = self.ranking()?.plan(tips)?.to_vec();
            let (gains, spans) = (self.ranking()?.gains()[..outcome.plan.len()].to_vec(), self.spans(tips)?);
            outcome.columns.push(Column::new("gain", "adds", move |at| Figure::Real(gains[at])));
            outcome.columns.push(Column::new("total", "so far", move |at| Figure::Real(spans[at])));
        }
        Ok(outcome)
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        let (tree, options) = (&self.hierarchy.tree, &self.options);
        match self.goal {
            Goal::Remove(removed) => prune::check_removal(tree, removed, plan).map(Figure::from),
            Goal::Tips(tips) => prune::check_tips(tree, options, tips, plan).map(Figure::Real),
            Goal::Retain(share) => prune::check_retain(tree, options, share, plan).map(Figure::from),
        }
    }

    fn curve(&self) -> Result<Curve, Error> {
        if let Goal::Remove(_) = self.goal {
            let leaves = prune::removals(&self.hierarchy.tree).curve();
            let axes = ["nodes removed", "leaves left"];
            return Ok(Curve::new("remove", axes, leaves.len(), move |at| Point::optimum(at, Some(leaves[at].into()))));
        }
        let (spans, kept) = (self.spans(usize::MAX)?, self.options.kept.len());
        Ok(Curve::new("tips", ["tips kept", "length spanned"], spans.len(), move |at| {
            Point::optimum(at + 1, (at + 1 >= kept).then_some(Figure::Real(spans[at])))
        }))
    }

    fn pruned(&self, outcome: &Outcome) -> Option<Pruned<'_>> {
        let (tree, merge) = (&self.hierarchy.tree, !matches!(self.goal, Goal::Remove(_)));
        let mut kept = flags(tree.node_count(), &outcome.plan);
        if merge {
            tree.branches().rev().for_each(|(node, parent)| kept[parent] |= kept[node]);
        } else {
            kept.iter_mut().for_each(|kept| *kept = !*kept);
        }
        kept[0].then_some(Pruned { tree, lengths: self.options.lengths.as_deref(), kept, merge })
    }

    fn story(&self, outcome: &Outcome) -> Story {
        if let Some(Ok(ranking)) = self.ranking.get() {
            return self.tips_story(outcome, ranking);
        }
        let (removed, left) = (count(outcome.plan.len(), "node"), grouped(outcome.value));
        let headline =
            format!("Removing {removed} leaves {left} of {}.", count(trees::leaf_count(&self.hierarchy), "leaf"));
        Story { headline, facts: trees::facts(&self.hierarchy, "leaf"), tables: Vec::new() }
    }
}
