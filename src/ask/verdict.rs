//! The judgement of someone's plan.

use super::lookup::Lookup;
use super::pose::Posed;
use super::render::Render;
use crate::error::ErrorKind;
use crate::message::{Error, Result};
use crate::named::Unknown;
use crate::write::{self, Case, Figure, Format, Judgement, csv};
use std::fmt;
use std::io::Write;

/// Whether a plan is valid, and how far it is from the optimum.
pub struct Verdict {
    posed: Posed,
    judgement: Judgement,
}

impl Verdict {
    pub(super) fn new<'a>(
        mut posed: Posed,
        mut plan: Lookup<'a>,
        mut sources: Option<Lookup<'a>>,
    ) -> Result<Self> {
        let goal = posed.goal.clone();
        let solved = match goal.clone().solve() {
            Ok(solved) => Some(solved),
            Err(error) if error.kind() == ErrorKind::BadInput => return Err(posed.failure(&error)),
            // A plan can be judged though no optimum exists, or none can be found.
            Err(error) => {
                posed.warn(format!(
                    "no optimum to compare with: {}",
                    goal.describe(&error)
                ));
                None
            }
        };
        let lists = [Some(&mut plan), sources.as_mut()].into_iter().flatten();
        let faults = lists.filter_map(|list| list.first_fault(goal.names()));
        let judged = match faults.min_by_key(|(place, _)| place.line) {
            None => goal.judge(&plan.nodes, sources.as_ref().map(|list| &list.nodes[..])),
            Some((place, Unknown(why))) => Judgement::new(Err(format!("{place}: {why}"))),
        };
        let found = solved.as_ref().map(|solved| solved.score);
        let optimum = solved.filter(|solved| solved.score.is_optimal() && judged.value.is_ok());
        let judgement = Judgement {
            found,
            is_maximised: goal.is_maximised(),
            fine_shortfall: optimum.and_then(|optimum| goal.fine_gap(&plan.nodes, optimum)),
            measure: goal.measure(),
            ..judged
        };
        Ok(Self { posed, judgement })
    }

    /// Whether the plan does what the question asks.
    pub fn is_valid(&self) -> bool {
        self.judgement.value.is_ok()
    }

    /// Why the plan is invalid, if it is.
    pub fn reason(&self) -> Option<&str> {
        self.judgement.reason()
    }

    /// Every page that a plan of `reach` leaves too deep.
    pub fn too_deep(&self) -> Vec<String> {
        let names = self.posed.goal.names();
        let pages = self.judgement.too_deep.iter();
        pages
            .map(|&(page, _)| names.spell(page).into_owned())
            .collect()
    }

    /// The plan's value, if it is valid.
    pub fn value(&self) -> Option<Figure> {
        self.judgement.value()
    }

    /// The best value that any plan could reach, if any plan exists.
    pub fn bound(&self) -> Option<Figure> {
        self.judgement.bound()
    }

    /// The better of this plan's value and that of the search's plan. The optimum lies between it
    /// and the bound.
    pub fn best(&self) -> Option<Figure> {
        self.judgement.best()
    }

    /// The best value, if it is proved.
    pub fn optimum(&self) -> Option<Figure> {
        self.judgement.optimum()
    }

    /// How much worse the plan is than the optimum, if it is valid and the optimum is proved. It is
    /// negative only if the plan beats the bound, which would be a fault of the search.
    pub fn gap(&self) -> Option<Figure> {
        self.judgement.gap()
    }
}

impl Render for Verdict {
    const NOUN: &'static str = "the verdict on a plan";
    const FORMATS: &'static [Format] =
        &[Format::Summary, Format::Json, Format::Answer, Format::Csv];

    fn posed(&self) -> &Posed {
        &self.posed
    }

    fn render(&self, out: &mut impl Write, format: Format, case: Case<'_>) -> Result<()> {
        let written = match format {
            Format::Answer => write::answer::verdict(out, &self.judgement),
            Format::Json => write::json::verdict(out, case, &self.judgement),
            Format::Csv => csv::table(out, case, &self.judgement.table(case.names), csv::COMMA),
            _ => write::summary::verdict(out, case, &self.judgement).and_then(|()| {
                let respelled = self.posed.respelled.describe("name");
                respelled.map_or(Ok(()), |names| writeln!(out, "Matched {names}."))
            }),
        };
        written.map_err(Error::of_output)
    }
}

impl fmt::Debug for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Verdict")
            .field("value", &self.judgement.value)
            .field("bound", &self.bound())
            .finish_non_exhaustive()
    }
}
