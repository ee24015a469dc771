//! The cases of an input, each read when it is asked for.

use super::graphs::Typed;
use super::request::Request;
use super::wanted;
use crate::machine::control::Control;
use crate::message::{Error, Result};
use crate::named::words::count;
use crate::named::{AnyGraph, CaseLabel, Graph, Role};
use crate::options::files::Content;
use crate::options::goal::WEIGHING_TIPS;
use crate::options::{Input, Problem, TREE, Table, scope};
use crate::read::{self, Uses};
use std::iter::once;
use std::marker::PhantomData;
use std::sync::Arc;

type Reader<T> = Box<dyn Iterator<Item = Result<T>> + Send>;

/// The cases of an input in their order. Each is read when it is asked for, and an error is the
/// last item.
pub struct Cases<G> {
    graphs: Reader<AnyGraph>,
    file: String,
    /// That of the call which opened the input, since the rest is read after that call has
    /// returned.
    control: Control,
    typed: PhantomData<G>,
}

impl<G: Typed> Iterator for Cases<G> {
    type Item = Result<G>;

    fn next(&mut self) -> Option<Result<G>> {
        Some(self.control.apply(|| self.graphs.next())?.map(G::new))
    }
}

impl<G: Typed> Cases<G> {
    pub(super) fn only(mut self) -> Result<G> {
        let why = match self.next().transpose()? {
            Some(graph) if !graph.any().label.has_siblings => return Ok(graph),
            Some(_) => format!("there are several cases; pick one with {TREE}"),
            None => "there is no case".into(),
        };
        Err(Error::new(why).within(&self.file, None))
    }
}

/// Opens an `input` with the columns that a `request` uses, or as trees with all their columns.
pub fn read<G>(input: Input, request: Option<Request<'_>>) -> Result<Cases<G>> {
    let picked = input.options.tree;
    let file = input.provenance.file.clone();
    let label = first_label(&input);
    // An error in opening takes the same way out as an error in a case.
    let reader = open(input, request).unwrap_or_else(|error| Box::new(once(Err(error))));
    let mut graphs = reader.enumerate().map(move |(index, graph)| {
        let graph = graph.map_err(|error| label.input.blame(error))?;
        let mut label = label.clone();
        label.index += index;
        label.has_siblings |= index > 0;
        if let Graph::Tree(tree) = &graph
            && !tree.included.is_empty()
        {
            label.beside = label.beside.iter().chain(&tree.included).cloned().collect();
        }
        Ok(AnyGraph { graph, label })
    });
    let graphs: Reader<AnyGraph> = match picked {
        Some(number) => {
            let graph = pick(graphs, number.get()).map_err(|error| error.within(&file, None))?;
            Box::new(once(Ok(graph)))
        }
        None => {
            // Only the second case shows whether the first needs a number.
            let mut first = graphs.next().transpose()?;
            let second = graphs.next().transpose()?;
            if let Some(first) = &mut first {
                first.label.has_siblings |= second.is_some();
            }
            Box::new(first.into_iter().chain(second).map(Ok).chain(graphs))
        }
    };
    Ok(Cases {
        graphs,
        file,
        control: Control::current(),
        typed: PhantomData,
    })
}

/// A graph that is read already keeps its place among its siblings, and its files.
fn first_label(input: &Input) -> CaseLabel {
    let beside = input.options.files().into_iter();
    match &input.content {
        Content::Graph(AnyGraph { label, .. }) => CaseLabel {
            beside: label.beside.iter().chain(beside).cloned().collect(),
            ..label.clone()
        },
        _ => CaseLabel {
            input: Arc::new(input.provenance.clone()),
            beside: beside.cloned().collect(),
            index: 0,
            has_siblings: false,
        },
    }
}

fn open(input: Input, request: Option<Request<'_>>) -> Result<Reader<Graph>> {
    scope::require_goal(&input.options, request.map(|request| request.goal))?;
    let problem = request.map(|request| request.goal.problem());
    if problem == Some(Problem::Reach) {
        let site = Graph::Site(read::input::site(input)?.into());
        return Ok(Box::new(once(Ok(site))));
    }
    let uses = match request {
        Some(request) => Uses {
            amounts: Vec::from_iter(Role::AMOUNTS.into_iter().filter(|&role| request.uses(role))),
            attributes: wanted::titles(request.options)?,
            groups: request.options.group_by.clone().unwrap_or_default(),
            is_all: false,
            may_weigh_tips: WEIGHING_TIPS.contains(&request.goal),
            rows: request.options.has_mask(),
        },
        None => Uses::all(),
    };
    let trees = read::input::trees(input, problem, uses)?;
    Ok(Box::new(trees.map(|tree| Ok(Graph::Tree(tree?.into())))))
}

/// The case with this `number`. Those before it must be readable too.
fn pick(graphs: impl Iterator<Item = Result<AnyGraph>>, number: usize) -> Result<AnyGraph> {
    let mut seen = 0;
    for graph in graphs {
        let mut graph = graph?;
        seen += 1;
        if seen == number {
            graph.label.has_siblings = false;
            return Ok(graph);
        }
    }
    Err(Error::new(format!(
        "there is no tree {number}; the input has {}, counted from 1",
        count(seen, "tree")
    )))
}
