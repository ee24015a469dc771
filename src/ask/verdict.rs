//! The judgement of someone's plan.

use super::instance::Instance;
use super::lookup::Lookup;
use super::plan::Plan;
use super::prepared::Prepared;
use super::quorum::merge_groups;
use super::request::{Intent, Request};
use crate::error::ErrorKind;
use crate::message::Result;
use crate::named::{AnyGraph, Figure, Judgement, Provenance, UnknownName};
use crate::options::{CHECK, Format};
use std::fmt;
use std::path::Path;

/// Whether a plan is valid, and how far it is from the optimum.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Verdict {
    pub(crate) prepared: Prepared,
    pub(crate) judgement: Judgement,
}

impl Verdict {
    pub(crate) fn new(mut request: Request<'_>, graph: &AnyGraph, plan: &Plan) -> Result<Self> {
        let graph = &merge_groups(request, graph)?;
        let list = plan.for_case(&graph.label);
        let list = list.map_err(|error| graph.label.blame(error))?;
        let targets = Lookup::of(list, graph);
        let sources = list.sources.as_deref().map(|list| Lookup::of(list, graph));
        request.intent = Intent::Check {
            names: targets.len(),
        };
        let mut prepared = Prepared::new(request, graph)?;
        targets.count_respelled(graph.names(), &mut prepared.notes.respelled);
        if let Some(file) = &plan.file {
            prepared.notes.warnings.extend_from_slice(&file.warnings);
            prepared.lists.push(file.clone());
        }
        // An empty file that is no saved plan, such as `/dev/null`, makes the check a gate.
        let is_unsaved = |file: &Provenance| Format::of_path(Path::new(&file.file)).is_none();
        if let Instance::Linking(linking) = &prepared.instance
            && graph.size() > 1
            && targets.len() == 0
            && plan.file.as_ref().is_some_and(is_unsaved)
        {
            let pages = linking.pages_to_check(&CHECK);
            pages.map_err(|error| graph.label.blame(error))?;
        }
        let judgement = judge(&mut prepared, targets, sources)?;
        Ok(Self {
            prepared,
            judgement,
        })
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
        let names = self.prepared.instance.names();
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

/// Checks a `plan`, and compares it with the best that a search finds.
fn judge<'a>(
    prepared: &mut Prepared,
    mut plan: Lookup<'a>,
    mut sources: Option<Lookup<'a>>,
) -> Result<Judgement> {
    let solved = match prepared.instance.solve() {
        Ok(solved) => Some(solved),
        Err(error) if error.kind() == ErrorKind::BadInput => return Err(prepared.failure(&error)),
        // A plan can be judged though no optimum exists.
        Err(error) => {
            let why = prepared.instance.explain(&error);
            prepared.warn(format!("no optimum to compare with: {why}"));
            None
        }
    };
    let instance = &prepared.instance;
    let lists = [Some(&mut plan), sources.as_mut()].into_iter().flatten();
    let faults = lists.filter_map(|list| list.first_fault(instance.names()));
    let mut judgement = match faults.min_by_key(|(place, _)| place.line) {
        None => instance.check(&plan.nodes, sources.as_ref().map(|list| &list.nodes[..])),
        Some((place, UnknownName(why))) => Judgement::new(Err(format!("{place}: {why}"))),
    };
    judgement.is_maximised = prepared.goal.is_maximised();
    judgement.found = solved.as_ref().map(|solved| solved.score);
    if let (Instance::Vote(vote), Some(best)) = (instance, solved)
        && best.score.is_optimal()
        && judgement.value.is_ok()
    {
        judgement.fine_shortfall = vote.fine_gap(&plan.nodes, best);
    }
    Ok(judgement)
}

impl fmt::Debug for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Verdict")
            .field("value", &self.judgement.value)
            .field("bound", &self.bound())
            .finish_non_exhaustive()
    }
}
