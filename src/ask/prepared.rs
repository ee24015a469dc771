//! A question that has been applied to one case.

use super::instance::Instance;
use super::request::{Intent, Notes, Request};
use super::wanted;
use crate::error::ErrorKind;
use crate::message::{Error, Result, Warning};
use crate::named::{AnyGraph, CaseLabel, Graph, Provenance, Subject};
use crate::options::inputs::{InputKind, Inputs};
use crate::options::{CURVE, Goal, InputFormat, Table, scope};
use std::time::Duration;

/// An instance, with all that any reply to it says of its input.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Prepared {
    pub goal: Goal,
    pub instance: Instance,
    pub label: CaseLabel,
    pub is_judges: bool,
    /// The files that the question and a plan to check were read from.
    pub lists: Vec<Provenance>,
    pub notes: Notes,
    pub time_limit: Duration,
}

impl Prepared {
    pub fn new(request: Request<'_>, graph: &AnyGraph) -> Result<Self> {
        let label = graph.label.clone();
        let lists: Vec<Provenance> = request.options.files().into_iter().cloned().collect();
        let mut notes = Notes::default();
        for file in label.beside.iter().chain(&lists).chain([&*label.input]) {
            notes.warnings.extend_from_slice(&file.warnings);
        }
        let instance =
            require_inputs(request, graph).and_then(|()| Instance::new(request, graph, &mut notes));
        let within = |warning: Warning| warning.within(&label.input.file, label.number());
        notes.warnings = notes.warnings.into_iter().map(within).collect();
        let instance = instance.map_err(|error| label.blame(error).after(&notes.warnings))?;
        Ok(Self {
            // A judge's file may state a removal, which is then the goal.
            goal: match instance {
                Instance::Removal(_) => Goal::Remove,
                _ => request.goal,
            },
            instance,
            label,
            is_judges: graph.is_judges(),
            lists,
            notes,
            time_limit: request.time_limit,
        })
    }

    /// Every file that a reply rests on.
    pub fn files(&self) -> impl Iterator<Item = &Provenance> {
        self.label.files().chain(&self.lists)
    }

    pub fn warn(&mut self, text: String) {
        let warning = Warning::new(text).within(&self.label.input.file, self.label.number());
        self.notes.warnings.push(warning);
    }

    /// An error of a solver, in the user's words.
    pub fn failure(&self, error: &crate::error::Error) -> Error {
        let text = self.instance.explain(error);
        self.blame(match error.kind() {
            ErrorKind::NoPlan => Error::no_plan(&text),
            kind => Error::of_kind(kind, Warning::new(text)),
        })
    }

    /// An `error` with its case, after the warnings so far.
    pub fn blame(&self, error: Error) -> Error {
        self.label.blame(error).after(&self.notes.warnings)
    }
}

/// Refuses the options of a question that are not for this kind of `graph`, or have no use.
fn require_inputs(request: Request<'_>, graph: &AnyGraph) -> Result<()> {
    let kind = match &graph.graph {
        Graph::Tree(tree) if tree.subject == Subject::Faults => {
            InputKind::File(InputFormat::OpenPsa)
        }
        _ => InputKind::Graph,
    };
    let inputs = Inputs {
        kind,
        metadata: None,
        is_site: matches!(graph.graph, Graph::Site(_)),
    };
    let mut options = request.options.in_use();
    options.extend((request.intent == Intent::Curve).then_some(&CURVE));
    scope::require_inputs(&options, inputs)?;
    wanted::require_use_of_dates(request.options)
}
