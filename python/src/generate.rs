//! Seeded inputs in the judges' formats.

use crate::failure::Failure;
use crate::work;
use pyo3::prelude::*;
use rootward::ask::{Call, Generator};

/// The text of a judge's input.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    problem: &str,
    nodes: u32,
    shape: String,
    seed: u64,
    parameter: Option<u32>,
    cases: u32,
) -> PyResult<Vec<u8>> {
    let mut generator = match problem {
        "quorum" => Generator::quorum(nodes),
        "prune" => Generator::prune(nodes),
        "reach" => Generator::reach(nodes),
        _ => return Err(Failure::Type("the problem is quorum, prune or reach".into()).into()),
    };
    if let Some(parameter) = parameter {
        generator = generator.parameter(parameter);
    }
    work::run(py, &Call::new(), move |_| {
        let mut text = Vec::new();
        generator
            .shape(shape.parse()?)
            .seed(seed)
            .cases(cases)
            .write(&mut text)?;
        Ok(text)
    })
}
