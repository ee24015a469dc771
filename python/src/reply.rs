//! Answers, verdicts and curves, and how they are written.

use crate::cells::{self, figure};
use crate::failure::{self, Failure};
use crate::work;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rootward::ask::{self, Answer, Call, Curve, Format, Output, Reply as _, Verdict};
use std::path::PathBuf;
use std::sync::Arc;

pub enum AnyReply {
    Answer(Answer),
    Verdict(Verdict),
    Curve(Curve),
}

/// An answer, a verdict or a curve.
#[pyclass(frozen, module = "rootward._native")]
pub struct Reply {
    reply: Arc<AnyReply>,
    call: Call,
}

impl AnyReply {
    fn write(&self, call: &Call, output: Output<'_>) -> ask::Result<()> {
        match self {
            Self::Answer(answer) => call.write(answer, output),
            Self::Verdict(verdict) => call.write(verdict, output),
            Self::Curve(curve) => call.write(curve, output),
        }
    }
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
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(py);
        let warnings = match &*self.reply {
            AnyReply::Answer(answer) => {
                fields.set_item("value", figure(py, Some(answer.value()))?)?;
                fields.set_item("bound", figure(py, Some(answer.bound()))?)?;
                fields.set_item("optimal", answer.is_optimal())?;
                answer.warnings()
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
                verdict.warnings()
            }
            AnyReply::Curve(curve) => {
                fields.set_item("parameter", curve.parameter())?;
                curve.warnings()
            }
        };
        let texts = warnings.iter().map(|each| each.spelled(failure::keyword));
        fields.set_item("warnings", texts.collect::<Vec<_>>())?;
        Ok(fields)
    }

    fn plan(&self, py: Python<'_>) -> Vec<String> {
        match &*self.reply {
            AnyReply::Answer(answer) => py.detach(|| answer.plan()),
            _ => Vec::new(),
        }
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

    fn losses(&self, format: &str) -> Result<Vec<String>, Failure> {
        let AnyReply::Answer(answer) = &*self.reply else {
            return Ok(Vec::new());
        };
        let loss = answer.loss_in(format.parse()?);
        Ok(Vec::from_iter(
            loss.map(|loss| loss.spelled(failure::keyword)),
        ))
    }

    fn inputs(&self) -> Vec<PathBuf> {
        match &*self.reply {
            AnyReply::Answer(answer) => answer.inputs(),
            AnyReply::Verdict(verdict) => verdict.inputs(),
            AnyReply::Curve(curve) => curve.inputs(),
        }
    }

    fn default_format(&self) -> &'static str {
        let format = match &*self.reply {
            AnyReply::Answer(answer) => answer.default_format(),
            AnyReply::Verdict(verdict) => verdict.default_format(),
            AnyReply::Curve(curve) => curve.default_format(),
        };
        format.name()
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
                .format(format.parse()?)
                .whole(whole)
                .repeat_warnings(warnings);
            reply.write(call, output)?;
            Ok(bytes)
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf, format: String) -> PyResult<()> {
        let reply = self.reply.clone();
        work::run(py, &self.call, move |call| {
            Ok(reply.write(call, Output::file(path).format(format.parse()?))?)
        })
    }
}

#[pyfunction]
pub fn formats() -> Vec<&'static str> {
    Format::ALL.iter().map(|format| format.name()).collect()
}

#[pyfunction]
pub fn format_of(path: PathBuf) -> Result<Option<&'static str>, Failure> {
    Ok(Output::file(path).chosen_format()?.map(Format::name))
}

#[pyfunction]
pub fn save(py: Python<'_>, path: PathBuf, content: Vec<u8>, inputs: Vec<PathBuf>) -> PyResult<()> {
    work::run(py, &Call::new(), move |_| {
        Ok(Output::file(path).write_bytes(&content, &inputs)?)
    })
}
