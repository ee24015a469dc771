//! The library's errors as Python's exceptions.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use rootward::ErrorKind;
use rootward::ask::{self, Setting};

/// The keywords that are true or false.
const SWITCHES: [&str; 9] = [
    "strict",
    "likeliest",
    "shared",
    "indexable",
    "block",
    "entry_points",
    "join_roots",
    "skip_unknown",
    "unrooted",
];

/// Why a call fails, in a form that a thread without the GIL can make.
pub enum Failure {
    Library(ask::Error),
    /// A value that its keyword cannot have, and what to write instead.
    Value {
        keyword: String,
        advice: String,
    },
    Type(String),
}

/// A setting as a keyword.
pub fn keyword(setting: Setting<'_>) -> String {
    let name = setting.name;
    match setting.value {
        None if name == "check" => "check()".into(),
        None if SWITCHES.contains(&name) => format!("{name}=True"),
        None => format!("{name}="),
        Some(value) if value.parse::<u64>().is_ok() => format!("{name}={value}"),
        Some(value) => format!("{name}={value:?}"),
    }
}

impl From<ask::Error> for Failure {
    fn from(error: ask::Error) -> Self {
        Self::Library(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        // If warnings are errors, the first of them is raised instead.
        Python::attach(|py| exception(py, failure).unwrap_or_else(|instead| instead))
    }
}

fn exception(py: Python<'_>, failure: Failure) -> PyResult<PyErr> {
    let errors = py.import("rootward._errors")?;
    let raised = match failure {
        Failure::Type(text) => return Ok(PyTypeError::new_err(text)),
        Failure::Value { keyword, advice } => {
            let raised = errors.call_method1("BadInput", (format!("{keyword}=: {advice}"),))?;
            raised.setattr("keyword", keyword)?;
            raised
        }
        Failure::Library(error) => {
            let warnings = error.warnings().iter();
            let warnings: Vec<String> = warnings.map(|warning| warning.spelled(keyword)).collect();
            errors.call_method1("warn", (warnings,))?;
            of_library(&errors, &error)?
        }
    };
    Ok(PyErr::from_value(raised))
}

fn of_library<'py>(
    errors: &Bound<'py, PyModule>,
    error: &ask::Error,
) -> PyResult<Bound<'py, PyAny>> {
    let text = (error.spelled(keyword),);
    if error.kind() == ErrorKind::NoPlan {
        return errors.call_method1("NoPlan", text);
    }
    let raised = errors.call_method1("BadInput", text)?;
    raised.setattr("file", error.file())?;
    raised.setattr("line", error.place().map(|place| place.line))?;
    raised.setattr("keyword", error.setting().map(|setting| setting.name))?;
    Ok(raised)
}
