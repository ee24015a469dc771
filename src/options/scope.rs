//! Which goal the options ask for, and the refusal of any that would go unused.

use super::choices::Objective;
use super::define::Table;
use super::goal::{Goal, Goal::*, Problem};
use super::input::{INPUT_FORMAT, METADATA};
use super::inputs::{InputKind, Inputs};
use super::opt::{Kind, Opt};
use super::question::*;
use crate::message::{Error, Result};

impl QuestionOptions {
    /// The goal that they ask for in this `problem`. Any option that is not for it is refused.
    pub(crate) fn goal(&self, problem: Problem) -> Result<Goal> {
        let goal = match problem {
            Problem::Quorum if self.likeliest => Likeliest,
            Problem::Quorum => Cheapest,
            Problem::Prune if self.remove.is_some() => Remove,
            Problem::Prune if self.radius.is_some() => match (self.retain, self.tips) {
                (Some(_), _) => CoverShare,
                (None, Some(_)) => Coverage,
                (None, None) => Radius,
            },
            Problem::Prune if self.retain.is_some() => Retain,
            Problem::Prune => match self.objective.unwrap_or(Objective::Length) {
                Objective::Length => Length,
                Objective::Farthest => Farthest,
                Objective::Typical => Typical,
            },
            Problem::Reach if self.links.is_some() => LinkBudget,
            Problem::Reach => FewestLinks,
        };
        require_goal(self, Some(goal))?;
        if self.skip_unknown {
            self.require_names(problem)?;
        }
        Ok(goal)
    }

    /// Refuses `skip_unknown` where no name could be unknown.
    fn require_names(&self, problem: Problem) -> Result<()> {
        let takes_names = |option: &&Opt| matches!(option.kind, Kind::Names | Kind::Pages);
        let names_groups = !self.group_min.own.is_empty() || !self.group_max.own.is_empty();
        if names_groups || self.in_use().iter().any(takes_names) {
            return Ok(());
        }
        let lists = Self::ALL.iter().copied().filter(takes_names);
        let lists = lists.filter(|option| option.is_for(problem));
        let lists: Vec<String> = lists.map(Opt::to_string).collect();
        Err(SKIP_UNKNOWN.unused(format!("no names are given to {}", lists.join(" or "))))
    }
}

/// Refuses bad values, and `options` that do not go together.
pub fn validate(options: &impl Table) -> Result<()> {
    if let Some(fault) = options.fault() {
        return Err(fault.clone());
    }
    let in_use = options.in_use();
    let is_given = |other: &Opt| in_use.iter().any(|option| option.name == other.name);
    for option in &in_use {
        if let Some(other) = option.excludes.iter().find(|other| is_given(other)) {
            return Err(option.conflict(other));
        }
        if let Some(needed) = option.needs.filter(|needed| !is_given(needed)) {
            return Err(Error::new(format!(
                "{option} needs {needed}; pass that too"
            )));
        }
    }
    Ok(())
}

/// The same, and refuses `options` that are not for this `goal`. No goal stands for any question
/// about a tree.
pub fn require_goal(options: &impl Table, goal: Option<Goal>) -> Result<()> {
    for option in options.in_use() {
        let what = match goal {
            Some(goal) if option.applies_to(goal) => continue,
            Some(goal) if option.is_for(goal.problem()) => goal.words(),
            Some(goal) => goal.problem().to_string(),
            None if option.is_for(Problem::Quorum) || option.is_for(Problem::Prune) => continue,
            None => "a tree".into(),
        };
        return Err(refusal(option, &what));
    }
    validate(options)
}

/// Refuses any of the `options` for which these `inputs` have no use.
pub fn require_inputs(options: &[&Opt], inputs: Inputs) -> Result<()> {
    let Some(option) = options.iter().find(|option| !(option.inputs)(inputs)) else {
        return Ok(());
    };
    let what = inputs.kind.words();
    let with_metadata = Inputs {
        metadata: inputs.metadata.or(Some(InputKind::Columns)),
        ..inputs
    };
    let error = match (option.inputs)(with_metadata) {
        true => refusal(option, &format!("{what} without {METADATA}")),
        false => refusal(option, what),
    };
    if inputs.is_site && inputs.is_judges() {
        let table = INPUT_FORMAT.to("table");
        return Err(error.and(&format!(", or if this is a list of links, pass {table}")));
    }
    Err(error)
}

fn refusal(option: &Opt, what: &str) -> Error {
    let advice = option
        .advice
        .map_or("leave it out".into(), |advice| advice());
    Error::new(format!("{option} does not apply to {what}; {advice}"))
}

impl Goal {
    /// What a refusal calls it, with the option that asks for it.
    fn words(self) -> String {
        let objective = |objective: Objective| OBJECTIVE.to(objective);
        match self {
            Cheapest => format!("the cheapest plan, which is the goal without {LIKELIEST}"),
            Likeliest => format!("the likeliest plan ({LIKELIEST})"),
            Remove => format!("a removal of nodes ({REMOVE})"),
            Length => "the greatest length".into(),
            Retain => format!("the fewest tips for a share of the length ({RETAIN})"),
            Radius => format!("the fewest tips for a distance ({RADIUS})"),
            Coverage => format!("the most tips within a distance ({RADIUS} with {TIPS})"),
            CoverShare => {
                format!("the fewest tips for a share within a distance ({RADIUS} with {RETAIN})")
            }
            Farthest => format!(
                "the least greatest distance ({})",
                objective(Objective::Farthest)
            ),
            Typical => format!(
                "the least sum of distances ({})",
                objective(Objective::Typical)
            ),
            FewestLinks => "the fewest links".into(),
            LinkBudget => format!("a budget of links ({LINKS})"),
        }
    }
}
