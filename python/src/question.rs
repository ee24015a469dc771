//! Questions, and the graphs that they are asked of.

use crate::failure::Failure;
use crate::input::Input;
use crate::reply::{AnyReply, Reply};
use crate::settings::{self, Settable, Setting, Value};
use crate::work;
use pyo3::prelude::*;
use rootward::ask::{self, Call, NamedLinks, NamedTree, Prune, Quorum, Reach};
use std::sync::Arc;

/// A tree or a site that has been read.
#[pyclass(frozen, module = "rootward._native")]
pub struct Graph(AnyGraph);

#[derive(Clone)]
enum AnyGraph {
    Tree(NamedTree),
    Site(NamedLinks),
}

/// A question with its settings, and how it is worked on.
#[pyclass(frozen, module = "rootward._native")]
pub struct Question {
    asked: Arc<AnyQuestion>,
    call: Call,
}

enum AnyQuestion {
    Quorum(Quorum),
    Prune(Prune),
    Reach(Reach),
}

enum Task {
    Solve,
    Curve,
    Check(Value),
}

#[pymethods]
impl Graph {
    fn size(&self) -> usize {
        match &self.0 {
            AnyGraph::Tree(tree) => tree.node_count(),
            AnyGraph::Site(site) => site.page_count(),
        }
    }
}

#[pyfunction]
pub fn read_tree(py: Python<'_>, input: &Input, settings: Vec<Setting>) -> PyResult<Graph> {
    let input = input.take()?;
    work::run(py, &Call::new(), |call| {
        let tree = call.read_tree(input.with(settings)?)?;
        Ok(Graph(AnyGraph::Tree(tree)))
    })
}

#[pyfunction]
pub fn read_site(py: Python<'_>, input: &Input, settings: Vec<Setting>) -> PyResult<Graph> {
    let input = input.take()?;
    work::run(py, &Call::new(), |call| {
        let site = call.read(&Reach::new(), input.with(settings)?)?;
        Ok(Graph(AnyGraph::Site(site)))
    })
}

#[pymethods]
impl Question {
    #[new]
    fn new(py: Python<'_>, problem: String, mut settings: Vec<Setting>) -> PyResult<Self> {
        let call = settings::call(&mut settings)?;
        // A setting may name a file, which is read now.
        let asked = work::run(py, &call, move |_| {
            Ok(Arc::new(match problem.as_str() {
                "quorum" => AnyQuestion::Quorum(Quorum::new().with(settings)?),
                "prune" => AnyQuestion::Prune(Prune::new().with(settings)?),
                _ => AnyQuestion::Reach(Reach::new().with(settings)?),
            }))
        })?;
        Ok(Self { asked, call })
    }

    fn read(&self, py: Python<'_>, input: &Input, settings: Vec<Setting>) -> PyResult<Vec<Graph>> {
        let input = input.take()?;
        let asked = self.asked.clone();
        work::run(py, &self.call, move |call| {
            let input = input.with(settings)?;
            match &*asked {
                AnyQuestion::Quorum(question) => read(call, question, input, AnyGraph::Tree),
                AnyQuestion::Prune(question) => read(call, question, input, AnyGraph::Tree),
                AnyQuestion::Reach(question) => read(call, question, input, AnyGraph::Site),
            }
        })
    }

    fn solve(&self, py: Python<'_>, graph: &Graph) -> PyResult<Reply> {
        self.respond(py, graph, Task::Solve)
    }

    fn check(&self, py: Python<'_>, graph: &Graph, plan: Value) -> PyResult<Reply> {
        self.respond(py, graph, Task::Check(plan))
    }

    fn curve(&self, py: Python<'_>, graph: &Graph) -> PyResult<Reply> {
        self.respond(py, graph, Task::Curve)
    }
}

impl Question {
    fn respond(&self, py: Python<'_>, graph: &Graph, task: Task) -> PyResult<Reply> {
        let asked = self.asked.clone();
        let graph = graph.0.clone();
        let reply = work::run(py, &self.call, move |call| match (&*asked, &graph) {
            (AnyQuestion::Quorum(asked), AnyGraph::Tree(tree)) => respond(call, asked, tree, task),
            (AnyQuestion::Prune(asked), AnyGraph::Tree(tree)) => respond(call, asked, tree, task),
            (AnyQuestion::Reach(asked), AnyGraph::Site(site)) => respond(call, asked, site, task),
            _ => Err(Failure::Type(
                "quorum and prune are asked of a Tree, and reach of a Site".into(),
            )),
        })?;
        Ok(Reply::new(reply, self.call.clone()))
    }
}

fn read<Q: ask::Question>(
    call: &Call,
    question: &Q,
    input: ask::Input,
    wrap: fn(Q::Graph) -> AnyGraph,
) -> Result<Vec<Graph>, Failure> {
    let cases = call.read_all(question, input)?;
    cases.map(|case| Ok(Graph(wrap(case?)))).collect()
}

fn respond<Q: ask::Question>(
    call: &Call,
    question: &Q,
    graph: &Q::Graph,
    task: Task,
) -> Result<AnyReply, Failure> {
    let plan = match task {
        Task::Solve => return Ok(AnyReply::Answer(call.solve(question, graph)?)),
        Task::Curve => return Ok(AnyReply::Curve(call.curve(question, graph)?)),
        Task::Check(Value::Names(names)) => names.into(),
        Task::Check(Value::Input(input)) => question.read_plan(*input)?,
        Task::Check(_) => return Err(Failure::Type("a plan is a list or a file".into())),
    };
    Ok(AnyReply::Verdict(call.check(question, graph, plan)?))
}
