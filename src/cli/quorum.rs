//! `rootward quorum`.

use super::failure::Failure;
use super::job::Job;
use super::name_option::NameOption;
use super::options::Common;
use super::question::Question;
use super::run::Command;
use super::trees::{self, TreeArguments};
use crate::check::quorum::{Vote, vote};
use crate::graph::{flags, nodes_where};
use crate::named::words::{agree, count, grouped};
use crate::named::{Decimal, Hierarchy, Names, Quota};
use crate::quorum::{self, Options, Threshold};
use crate::read::{self, Purpose, plan::NameList};
use crate::write::{Column, Curve, Figure, Outcome, Point, Story, Table};
use crate::{Error, ErrorKind};

pub const EXAMPLES: &str = "\
Examples:
  rootward quorum examples/crisis.in
  rootward quorum examples/staff.csv --threshold 60%
  rootward quorum examples/shareholders.csv --block -o report.html";

/// How many of the nodes that fire are listed.
const CLIMB_ROWS: usize = 15;

#[derive(clap::Args)]
#[command(next_help_heading = "The vote")]
pub struct Arguments {
    /// What a node needs of its children: 60%, 2/3, >50%, a count, any, all or majority [default: majority]
    #[arg(long, value_name = "SPEC", value_parser = Spec::parse)]
    threshold: Option<Spec>,

    /// The same, for the root alone
    #[arg(long, value_name = "SPEC", value_parser = Spec::parse)]
    root_threshold: Option<Spec>,

    /// Find the cheapest leaves whose refusal stops the root, though all others agree
    #[arg(long)]
    block: bool,

    /// Leaves that are in the plan already, at no cost: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    given: Vec<String>,

    /// Leaves that cannot be in the plan: a,b,c or @file
    #[arg(long, value_name = "NAMES")]
    exclude: Vec<String>,

    #[command(flatten, next_help_heading = None)]
    pub common: Common,

    #[command(flatten)]
    trees: TreeArguments,
}

/// A threshold, and how it was typed.
#[derive(Clone)]
struct Spec(Quota, String);

impl Spec {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(Self(read::quota::parse(text)?, text.into()))
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let job = Job::new("quorum", &arguments.common)?;
    let given = NameOption::read("--given", &arguments.given, &job)?;
    let excluded = NameOption::read("--exclude", &arguments.exclude, &job)?;
    arguments.trees.run(&job, &arguments.common, Purpose::Quorum, &Settings { arguments, given, excluded })
}

struct Settings<'a> {
    arguments: &'a Arguments,
    given: NameOption,
    excluded: NameOption,
}

impl<'a> Command for Settings<'a> {
    type Input = Hierarchy;
    type Question = Quorum<'a>;

    fn size(hierarchy: &Hierarchy) -> usize {
        hierarchy.tree.node_count()
    }

    fn pose(
        &self,
        mut hierarchy: Hierarchy,
        _: Option<&NameList>,
        notes: &mut Vec<String>,
    ) -> Result<Quorum<'a>, Failure> {
        let arguments = self.arguments;
        notes.append(&mut hierarchy.warnings);
        let (given, excluded) = (self.given.nodes(&hierarchy.names)?, self.excluded.nodes(&hierarchy.names)?);
        let mut options = Options::new().block(arguments.block).given(given).exclude(excluded);
        let (cost_scale, costs) = hierarchy.costs.take().map(|costs| (costs.scale, costs.units)).unzip();
        let (weight_scale, weights) = hierarchy.weights.take().map(|weights| (weights.scale, weights.units)).unzip();
        (options.costs, options.weights) = (costs, weights);

        let threshold = |quota| resolve(quota, weight_scale);
        options.threshold = match (&arguments.threshold, hierarchy.parameter) {
            (Some(Spec(quota, _)), _) => threshold(*quota)?,
            (None, Some(percent)) => Threshold::percent(percent).expect("the reader has checked the range"),
            (None, None) => Threshold::MAJORITY,
        };
        let root = arguments.root_threshold.as_ref().map(|Spec(quota, _)| (0, *quota));
        for &(node, quota) in hierarchy.thresholds.iter().chain(&root) {
            options = options.node_threshold(node, threshold(quota)?);
        }
        let question = Quorum {
            arguments,
            hierarchy,
            options,
            cost_scale: cost_scale.unwrap_or(0),
            weight_scale: weight_scale.unwrap_or(0),
        };
        notes.extend(question.doubt());
        Ok(question)
    }
}

/// The threshold that a `quota` means where weights, if there are any, are in units of `10^-scale`.
fn resolve(quota: Quota, scale: Option<u32>) -> Result<Threshold, Failure> {
    match quota {
        Quota::Share(threshold) => Ok(threshold),
        Quota::Count { weight, exceeded: false } if weight.scale > 0 && scale.is_none() => {
            Err(Failure::bad(format!("the threshold {weight} is not a whole count; for a share, write {weight}%")))
        }
        Quota::Count { weight, exceeded } => {
            let (units, is_exact) = weight.in_units(scale.unwrap_or(0)).unwrap_or((u128::MAX, true));
            Ok(Threshold::count(units.saturating_add((exceeded || !is_exact).into())))
        }
    }
}

struct Quorum<'a> {
    arguments: &'a Arguments,
    hierarchy: Hierarchy,
    options: Options,
    cost_scale: u32,
    weight_scale: u32,
}

impl Quorum<'_> {
    fn cost(&self, units: u128) -> Figure {
        Figure::Exact(Decimal { units, scale: self.cost_scale })
    }

    fn weight(&self, units: u128) -> String {
        grouped(Decimal { units, scale: self.weight_scale })
    }

    /// A threshold that is legal but is unlikely to be what was meant.
    fn doubt(&self) -> Option<String> {
        let typed =
            [&self.arguments.threshold, &self.arguments.root_threshold].into_iter().flatten().map(|spec| spec.0);
        let counts = typed.chain(self.hierarchy.thresholds.iter().map(|&(_, quota)| quota));
        let largest =
            counts.filter_map(|quota| if let Quota::Count { weight, .. } = quota { Some(weight) } else { None });
        let largest = largest.max_by(|a, b| a.to_f64().total_cmp(&b.to_f64()));
        if largest.is_none() && self.options.weights.is_none() {
            return None;
        }
        let (tree, mut total) = (&self.hierarchy.tree, vec![0u128; self.hierarchy.tree.node_count()]);
        tree.branches()
            .for_each(|(node, parent)| total[parent] = total[parent].saturating_add(self.options.weight_of(node)));
        let heaviest = Decimal { units: total.iter().copied().max()?, scale: self.weight_scale };
        if let Some(count) = largest.filter(|count| count.to_f64() > heaviest.to_f64() && count.to_f64() <= 100.0) {
            return Some(format!("the threshold {count} is a count, and larger than any team; did you mean {count}%?"));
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
        let won = vote.fires.iter().map(|&fires| fires != self.options.block).collect();
        (vote, won)
    }

    /// "3 of 5": the weight under `node` that goes the plan's way.
    fn tally(&self, vote: &Vote, node: u32) -> String {
        let (agreeing, total) = (vote.agreeing[node as usize], vote.total[node as usize]);
        format!(
            "{} of {}",
            self.weight(if self.options.block { total - agreeing } else { agreeing }),
            self.weight(total)
        )
    }

    fn headline(&self, outcome: &Outcome) -> String {
        let (size, block) = (outcome.plan.len(), self.options.block);
        let verb = if block { agree(size, "blocks", "block") } else { agree(size, "carries", "carry") };
        let leaves =
            format!("{} of {} {verb} the vote", grouped(size), count(trees::leaf_count(&self.hierarchy), "leaf"));
        if outcome.value == Figure::from(size) {
            format!("{leaves}.")
        } else {
            format!("{leaves}, at a cost of {}.", grouped(outcome.value))
        }
    }

    fn rule(&self) -> String {
        let mut rule = match (&self.arguments.threshold, self.hierarchy.parameter) {
            (Some(Spec(_, typed)), _) => typed.clone(),
            (None, Some(percent)) => format!("{percent}%"),
            (None, None) => "majority (the default)".into(),
        };
        if !self.hierarchy.thresholds.is_empty() {
            let own = self.hierarchy.thresholds.len();
            rule += &format!("; {} {} own", count(own, "node"), agree(own, "has its", "have their"));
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
            let cost =
                |&leaf: &u32| self.cost(if given[leaf as usize] { 0 } else { self.options.cost_of(leaf as usize) });
            let costs: Vec<Figure> = outcome.plan.iter().map(cost).collect();
            outcome.columns.push(Column::new("cost", "cost", move |at| costs[at]));
        }
        Ok(outcome)
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        Ok(self.cost(quorum::check(&self.hierarchy.tree, &self.options, plan)?))
    }

    fn curve(&self) -> Result<Curve, Error> {
        let (mut options, mut points) = (self.options.clone(), Vec::new());
        for percent in 1..=100 {
            options.threshold = Threshold::percent(percent)?;
            let value = match quorum::solve(&self.hierarchy.tree, &options) {
                Err(error) if error.kind() == ErrorKind::NoPlan => None,
                solution => Some(self.cost(solution?.value())),
            };
            points.push(Point::optimum(percent as usize, value));
        }
        let measure = if self.options.costs.is_some() { "cost" } else { "leaves" };
        Ok(Curve::new("threshold", ["threshold (%)", measure], points.len(), move |at| points[at]))
    }

    fn story(&self, outcome: &Outcome) -> Story {
        let (tree, options) = (&self.hierarchy.tree, &self.options);
        let mut facts = trees::facts(&self.hierarchy, "leaf");
        facts.push(("Threshold", self.rule()));
        let lists = [("Given", &options.given), ("Excluded", &options.excluded)];
        facts.extend(
            lists
                .into_iter()
                .filter(|(_, list)| !list.is_empty())
                .map(|(topic, list)| (topic, count(list.len(), "leaf"))),
        );

        let ((vote, won), leaf) = (self.climb(&outcome.plan), tree.leaves());
        let mut depth = vec![0u32; tree.node_count()];
        tree.branches().for_each(|(node, parent)| depth[node] = depth[parent] + 1);
        let mut climb = nodes_where(tree.node_count(), |node| won[node] && !leaf[node]);
        climb.sort_by_key(|&node| depth[node as usize]);
        let row =
            |&node: &u32| vec![self.names().display(node), depth[node as usize].to_string(), self.tally(&vote, node)];
        let (verb, side) =
            if options.block { (["is stopped", "are stopped"], "refusing") } else { (["fires", "fire"], "agreeing") };
        let table = Table {
            title: format!("How it climbs: {} {}", count(climb.len(), "node"), agree(climb.len(), verb[0], verb[1])),
            header: vec!["node", "level", side],
            rows: climb.iter().take(CLIMB_ROWS).map(row).collect(),
            omitted: climb.len().saturating_sub(CLIMB_ROWS),
        };
        Story {
            headline: self.headline(outcome),
            facts,
            tables: Some(table).filter(|_| !climb.is_empty()).into_iter().collect(),
        }
    }

    fn describe(&self, error: &Error) -> String {
        let message = error.describe(&|node| self.names().display(node), &|weight| self.weight(weight));
        let Error::Unattainable { node, .. } = *error else { return message };
        let is_child = |&leaf: &u32| self.hierarchy.tree.parent(leaf).unwrap_or(0) == node;
        let cause = match self.options.excluded.iter().copied().filter(is_child).count() {
            0 => "that is all that its children have".into(),
            excluded => format!("{} under it {} excluded", count(excluded, "leaf"), agree(excluded, "is", "are")),
        };
        format!("{message}, so it cannot {}: {cause}", if self.options.block { "be stopped" } else { "fire" })
    }
}
