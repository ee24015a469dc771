//! The best plan for one case.

use super::goal::Solved;
use super::pose::Posed;
use super::render::Render;
use crate::machine::control::Control;
use crate::message::{Error, Result, setting};
use crate::write::{self, Case, Figure, Format, Outcome, Score, Story, Table, csv};
use std::fmt;
use std::io::Write;
use std::sync::LazyLock;

/// The best plan that was found, its value, and the best that any plan could reach.
///
/// The plan is worked out when it is first asked for.
pub struct Answer {
    posed: Posed,
    score: Score,
    outcome: LazyLock<Outcome, Box<dyn FnOnce() -> Outcome + Send>>,
}

impl Answer {
    pub(super) fn new(mut posed: Posed) -> Result<Self> {
        let Solved {
            score,
            warnings,
            outcome,
        } = posed
            .goal
            .clone()
            .solve()
            .map_err(|error| posed.failure(&error))?;
        for warning in warnings {
            posed.warn(warning);
        }
        if !score.is_optimal() {
            posed.warn(format!(
                "the plan is not proved optimal, and the bound is {}; a longer {} may help",
                score.bound.brief(),
                setting("time_limit")
            ));
        }
        // The plan is owed to the caller whatever becomes of the call's monitor.
        let control = Control {
            monitor: None,
            ..Control::current()
        };
        let outcome = Box::new(move || control.apply(outcome));
        Ok(Self {
            posed,
            score,
            outcome: LazyLock::new(outcome),
        })
    }

    /// The figure that was optimised: a cost, a length, or a number of leaves, tips or links.
    pub fn value(&self) -> Figure {
        self.score.value
    }

    /// The best value that any plan could reach.
    pub fn bound(&self) -> Figure {
        self.score.bound
    }

    /// Whether the value is proved to be the best: it meets the bound.
    pub fn is_optimal(&self) -> bool {
        self.score.is_optimal()
    }

    /// The names of the plan, spelled as the input spells them. One that is missing or repeated is
    /// `name#N`.
    pub fn plan(&self) -> Vec<String> {
        let names = self.posed.goal.names();
        self.outcome
            .plan
            .iter()
            .map(|&node| names.spell(node).into_owned())
            .collect()
    }

    /// The plan with the figures of each entry, as the format CSV has it.
    pub fn plan_table(&self) -> Table<'_> {
        self.outcome.table(self.posed.goal.names())
    }

    /// A row for every tip, page or node, as the format `table` has it.
    pub fn table(&self) -> Table<'_> {
        self.posed.goal.table(&self.outcome)
    }

    fn story(&self) -> Story {
        let mut story = self.posed.goal.story(&self.outcome);
        story
            .facts
            .insert(0, ("Input", self.posed.label.input.file.clone()));
        let respelled = self.posed.respelled.describe("name");
        story.facts.extend(respelled.map(|fact| ("Matched", fact)));
        story
    }
}

impl Render for Answer {
    const NOUN: &'static str = "a plan";
    const FORMATS: &'static [Format] = Format::ALL;

    fn usual_format(is_judges: bool) -> Format {
        if is_judges {
            Format::Answer
        } else {
            Format::Summary
        }
    }

    fn posed(&self) -> &Posed {
        &self.posed
    }

    fn render(&self, out: &mut impl Write, format: Format, case: Case<'_>) -> Result<()> {
        let goal = &self.posed.goal;
        let outcome = &self.outcome;
        let written = match format {
            Format::Answer => write::answer::score(out, self.score),
            Format::Summary => {
                let lists = goal.lists(outcome, write::summary::plan_rows(case));
                write::summary::outcome(out, case, outcome, &self.story(), &lists)
            }
            Format::List => write::list::outcome(out, case, outcome),
            Format::Json => write::json::outcome(out, case, outcome),
            Format::Csv => csv::table(out, case, &self.plan_table(), csv::COMMA),
            Format::Table => csv::table(out, case, &self.table(), csv::TAB),
            Format::Newick => {
                let pruned = goal.pruned(outcome).ok_or_else(no_tree_left)?;
                write::newick::pruned(out, case, &pruned)
            }
            Format::Svg => {
                write::svg::outcome(out, case, outcome, &self.story(), &goal.scene(outcome))
            }
            Format::Html => {
                let series = goal
                    .curve_around(outcome)
                    .map_err(|error| self.posed.failure(&error))?;
                let mut lists = goal.lists(outcome, write::html::MOST_ROWS);
                lists.push(goal.others(outcome, write::html::MOST_OTHER_ROWS));
                write::html::outcome(
                    out,
                    case,
                    outcome,
                    &self.story(),
                    &goal.scene(outcome),
                    &series,
                    lists,
                )
            }
        };
        written.map_err(Error::of_output)
    }
}

fn no_tree_left() -> Error {
    Error::new(format!(
        "Newick is for a plan of prune that keeps a tip; choose another {}",
        setting("format")
    ))
}

impl fmt::Debug for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Answer")
            .field("value", &self.value())
            .field("bound", &self.bound())
            .finish_non_exhaustive()
    }
}
