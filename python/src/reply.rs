//! Answers, verdicts and curves, and how they are written.

use crate::cells::{self, figure};
use crate::failure;
use crate::work;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple};
use rootward::ask::{self, AnyReply, Call, Format, Output, Reply as _};
use rootward::options::{self, JobOptions, Table};
use std::path::PathBuf;
use std::sync::Arc;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// An answer, a verdict or a curve.
#[pyclass(frozen, module = "rootward._native")]
pub struct Reply {
    reply: Arc<AnyReply>,
    call: Call,
}

impl Reply {
    pub fn new(reply: AnyReply, call: Call) -> Self {
        Self {
            reply: reply.into(),
            call,
        }
    }
}

#[pymethods]
impl Reply {
    /// Opens what `__reduce__` gave.
    #[new]
    fn unpickle(py: Python<'_>, version: &str, bytes: &[u8]) -> PyResult<Self> {
        if version != VERSION {
            return Err(PyValueError::new_err(format!(
                "this pickle is of rootward {version}, and only that version opens it"
            )));
        }
        let reply = py.detach(|| postcard::from_bytes(bytes)).map_err(damaged)?;
        Ok(Self::new(reply, Call::new()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let bytes = py
            .detach(|| postcard::to_stdvec(&*self.reply))
            .map_err(damaged)?;
        (py.get_type::<Self>(), (VERSION, PyBytes::new(py, &bytes))).into_pyobject(py)
    }

    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(py);
        match &*self.reply {
            AnyReply::Answer(answer) => {
                fields.set_item("value", figure(py, Some(answer.value()))?)?;
                fields.set_item("bound", figure(py, Some(answer.bound()))?)?;
                fields.set_item("optimal", answer.is_optimal())?;
                fields.set_item("complete", answer.is_complete())?;
            }
            AnyReply::Verdict(verdict) => {
                fields.set_item("valid", verdict.is_valid())?;
                fields.set_item("reason", verdict.reason())?;
                fields.set_item("value", figure(py, verdict.value())?)?;
                fields.set_item("bound", figure(py, verdict.bound())?)?;
                fields.set_item("optimum", figure(py, verdict.optimum())?)?;
                fields.set_item("gap", figure(py, verdict.gap())?)?;
                fields.set_item("best", figure(py, verdict.best())?)?;
                fields.set_item("too_deep", verdict.too_deep())?;
            }
            AnyReply::Curve(curve) => {
                fields.set_item("parameter", curve.parameter())?;
            }
        }
        let texts = self
            .reply
            .warnings()
            .iter()
            .map(|each| each.spelled(failure::keyword));
        fields.set_item("warnings", texts.collect::<Vec<_>>())?;
        Ok(fields)
    }

    fn fails(&self) -> bool {
        self.reply.failure().is_some()
    }

    fn plan(&self, py: Python<'_>) -> Vec<String> {
        match &*self.reply {
            AnyReply::Answer(answer) => py.detach(|| answer.plan()),
            _ => Vec::new(),
        }
    }

    fn plans<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Bound<'py, PyAny>, Vec<String>)>> {
        let AnyReply::Answer(answer) = &*self.reply else {
            return Ok(Vec::new());
        };
        let plans = py.detach(|| answer.plans()).into_iter();
        let converted = plans.map(|(value, plan)| Ok((figure(py, Some(value))?, plan)));
        converted.collect()
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        match &*self.reply {
            AnyReply::Answer(answer) => cells::columns(py, &py.detach(|| answer.plan_table())),
            AnyReply::Curve(curve) => cells::columns(py, &curve.table()),
            AnyReply::Verdict(_) => Ok(PyDict::new(py)),
        }
    }

    fn table<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        match &*self.reply {
            AnyReply::Answer(answer) => cells::columns(py, &py.detach(|| answer.table())),
            _ => self.columns(py),
        }
    }

    fn losses(&self, format: &str) -> Vec<String> {
        let loss = format
            .parse()
            .ok()
            .and_then(|format| self.reply.loss_in(format));
        Vec::from_iter(loss.map(|loss| loss.spelled(failure::keyword)))
    }

    fn format_for(&self, py: Python<'_>, path: PathBuf) -> PyResult<&'static str> {
        match Output::file(path).chosen_format() {
            Ok(format) => Ok(format.unwrap_or(self.reply.default_format()).name()),
            Err(error) => Err(failure::exception(py, &error)),
        }
    }

    #[pyo3(signature = (format, *, whole = false, warnings = true))]
    fn render(
        &self,
        py: Python<'_>,
        format: String,
        whole: bool,
        warnings: bool,
    ) -> PyResult<Vec<u8>> {
        let reply = self.reply.clone();
        work::run(py, &self.call, move |call| {
            let mut bytes = Vec::new();
            let output = Output::stream(&mut bytes)
                .format(parse_format(&format)?)
                .whole(whole)
                .repeat_warnings(warnings);
            call.write(&*reply, output)?;
            Ok(bytes)
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf, format: String) -> PyResult<()> {
        let reply = self.reply.clone();
        work::run(py, &self.call, move |call| {
            call.write(&*reply, Output::file(path).format(parse_format(&format)?))
        })
    }
}

/// Reads it as the option does, so that an error names the keyword.
fn parse_format(name: &str) -> ask::Result<Format> {
    let mut job = JobOptions::default();
    job.set(
        options::named("format").expect("it is an option"),
        name.into(),
    )?;
    Ok(job.format.expect("it has just been set"))
}

fn damaged(error: postcard::Error) -> PyErr {
    PyValueError::new_err(format!("the pickle is damaged: {error}"))
}
