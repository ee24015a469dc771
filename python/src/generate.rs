//! Seeded inputs in the judges' formats.

use crate::options::Keywords;
use crate::work;
use pyo3::prelude::*;
use rootward::ask::{Call, Generator};

/// The text of a judge's input.
#[pyfunction]
pub fn generate(py: Python<'_>, problem: String, mut keywords: Keywords) -> PyResult<Vec<u8>> {
    work::run(py, &Call::new(), move |_| {
        let generator = Generator {
            problem: problem.parse()?,
            options: keywords.take()?,
        };
        let mut text = Vec::new();
        generator.write(&mut text)?;
        Ok(text)
    })
}
