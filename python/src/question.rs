//! Questions, and the graphs that they are asked of.

use crate::input::Input;
use crate::options::{Given, Keywords};
use crate::reply::Reply;
use crate::work;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use rootward::ask::{AnyGraph, Call, Plan, Reach, Task};
use rootward::options::{AnyQuestion, Value};
use std::sync::Arc;

/// A tree or a site that has been read.
#[pyclass(frozen, module = "rootward._native")]
pub struct Graph(AnyGraph);

/// A question with its options, and how it is worked on.
#[pyclass(frozen, module = "rootward._native")]
pub struct Question {
    asked: Arc<AnyQuestion>,
    call: Call,
}

#[pymethods]
impl Graph {
    fn size(&self) -> usize {
        self.0.size()
    }

    fn input(&self) -> Input {
        Input::new(self.0.clone().into())
    }
}

#[pyfunction]
pub fn read(
    py: Python<'_>,
    input: &Input,
    mut keywords: Keywords,
    is_site: bool,
) -> PyResult<Graph> {
    let mut input = input.take()?;
    work::run(py, &Call::new(), move |call| {
        input.options = keywords.take()?;
        Ok(Graph(if is_site {
            call.read(&Reach::new(), input)?.into()
        } else {
            call.read_tree(input)?.into()
        }))
    })
}

#[pymethods]
impl Question {
    #[new]
    fn new(py: Python<'_>, problem: String, mut keywords: Keywords) -> PyResult<Self> {
        work::run(py, &Call::new(), move |_| {
            let mut call = Call::new();
            call.options = keywords.take()?;
            let asked = Arc::new(AnyQuestion {
                problem: problem.parse()?,
                options: keywords.take()?,
            });
            Ok(Self { asked, call })
        })
    }

    fn read(&self, py: Python<'_>, input: &Input, mut keywords: Keywords) -> PyResult<Vec<Graph>> {
        let mut input = input.take()?;
        let asked = self.asked.clone();
        work::run(py, &self.call, move |call| {
            input.options = keywords.take()?;
            let cases = call.read_all(&*asked, input)?;
            cases.map(|case| case.map(Graph)).collect()
        })
    }

    fn solve(&self, py: Python<'_>, graph: &Graph) -> PyResult<Reply> {
        self.reply(py, graph, Task::Solve)
    }

    fn check(&self, py: Python<'_>, graph: &Graph, plan: Given) -> PyResult<Reply> {
        let problem = self.asked.problem;
        let plan = match plan.0 {
            Value::File(file) => work::run(py, &self.call, move |_| Plan::read(*file, problem))?,
            Value::List(names) => names.into(),
            _ => return Err(PyTypeError::new_err("a plan is a list or a file")),
        };
        self.reply(py, graph, Task::Check(plan))
    }

    fn curve(&self, py: Python<'_>, graph: &Graph) -> PyResult<Reply> {
        self.reply(py, graph, Task::Curve)
    }
}

impl Question {
    fn reply(&self, py: Python<'_>, graph: &Graph, task: Task) -> PyResult<Reply> {
        let asked = self.asked.clone();
        let graph = graph.0.clone();
        let reply = work::run(py, &self.call, move |call| {
            call.reply(&asked, &graph, &task)
        })?;
        Ok(Reply::new(reply, self.call.clone()))
    }
}
