//! How a question is put to one case.

use super::goal::Goal;
use super::graphs::{CaseLabel, Cases, Graph};
use super::input::Input;
use super::provenance::Provenance;
use crate::error::ErrorKind;
use crate::message::{Error, Result, Warning};
use crate::named::matcher::Respelled;
use crate::write::Format;
use std::sync::Arc;
use std::time::Duration;

/// The part of a [`Question`](super::Question) that users do not see.
pub trait Pose<G>: Sync {
    /// The problem's name in the output.
    const PROBLEM: &'static str;

    /// Reads the input for the columns that this question uses.
    fn cases(&self, input: Input) -> Result<Cases<G>>;

    /// The files that its settings were read from.
    fn files(&self) -> Vec<&Provenance>;

    /// Applies the settings to one case.
    fn pose(&self, graph: &G, posing: &mut Posing) -> Result<Arc<dyn Goal>>;
}

/// What will be done with a goal, which decides the goal where the question leaves that open.
#[derive(Clone, Copy)]
pub enum Intent {
    Solve,
    Curve,
    Check { names: usize },
}

/// What a question is told while it is posed, and what it says back.
pub struct Posing {
    pub intent: Intent,
    pub time_limit: Duration,
    pub warnings: Vec<Warning>,
    /// The names in its settings that are only like those of their nodes.
    pub respelled: Respelled,
}

/// A goal, with all that any reply to it says of its input.
pub struct Posed {
    pub problem: &'static str,
    pub goal: Arc<dyn Goal>,
    pub label: CaseLabel,
    pub is_judges: bool,
    /// Every file but the input that the reply rests on.
    pub beside: Vec<Provenance>,
    pub warnings: Vec<Warning>,
    pub respelled: Respelled,
}

impl Posed {
    pub fn new<G: Graph, Q: Pose<G> + ?Sized>(
        question: &Q,
        graph: &G,
        intent: Intent,
        time_limit: Duration,
    ) -> Result<Self> {
        let label = graph.label().clone();
        let beside: Vec<Provenance> = label
            .beside
            .iter()
            .chain(question.files())
            .cloned()
            .collect();
        let mut warnings = Vec::new();
        for file in beside.iter().chain([&*label.input]) {
            warnings.extend_from_slice(&file.warnings);
        }
        let mut posing = Posing {
            intent,
            time_limit,
            warnings: Vec::new(),
            respelled: Respelled::default(),
        };
        let goal = question.pose(graph, &mut posing);
        for warning in posing.warnings {
            warnings.push(warning.within(&label.input.file, label.number()));
        }
        match goal {
            Ok(goal) => Ok(Self {
                problem: Q::PROBLEM,
                goal,
                label,
                is_judges: graph.is_judges(),
                beside,
                warnings,
                respelled: posing.respelled,
            }),
            Err(error) => Err(label.blame(error).after(&warnings)),
        }
    }

    /// Every file that the reply rests on.
    pub fn files(&self) -> impl Iterator<Item = &Provenance> {
        self.beside.iter().chain([&*self.label.input])
    }

    /// A warning of what the input has and this `format` loses. It is of the file, so that it is
    /// said once.
    pub fn loss_in(&self, format: Format) -> Option<Warning> {
        let loss = Warning::new(self.goal.loss_in(format)?);
        Some(loss.within(&self.label.input.file, None))
    }

    pub fn warn(&mut self, text: String) {
        let warning = Warning::new(text).within(&self.label.input.file, self.label.number());
        self.warnings.push(warning);
    }

    /// An error of a solver, in the user's words.
    pub fn failure(&self, error: &crate::error::Error) -> Error {
        let mut text = self.goal.describe(error);
        if error.kind() == ErrorKind::NoPlan {
            text.insert_str(0, "no plan exists: ");
        }
        let error = Error::of_kind(error.kind(), Warning::new(text));
        self.label.blame(error).after(&self.warnings)
    }
}
