//! The library's errors as Python's exceptions.

use pyo3::prelude::*;
use rootward::ErrorKind;
use rootward::ask::{self, Setting};
use rootward::options::{self, Kind, Opt};

/// An option in a message, as a keyword.
pub fn keyword(setting: Setting<'_>) -> String {
    let name = setting.name;
    let option = options::named(name);
    let is_number = option.is_some_and(|option| option.kind == Kind::Number);
    match setting.value {
        None => option.map_or(format!("{name}="), keyword_of),
        Some(value) if is_number || value.parse::<u64>().is_ok() => format!("{name}={value}"),
        Some(value) => format!("{name}={value:?}"),
    }
}

pub fn keyword_of(option: &Opt) -> String {
    match option.name {
        name @ ("check" | "curve") => format!("{name}()"),
        name if option.kind == Kind::Switch => format!("{name}=True"),
        name => format!("{name}="),
    }
}

/// Issues the warnings of an `error`, and makes its exception. If warnings are errors, the first of
/// them takes its place.
pub fn exception(py: Python<'_>, error: &ask::Error) -> PyErr {
    raised(py, error).map_or_else(|instead| instead, PyErr::from_value)
}

fn raised<'py>(py: Python<'py>, error: &ask::Error) -> PyResult<Bound<'py, PyAny>> {
    let errors = py.import("rootward._errors")?;
    let warnings = error.warnings().iter();
    let warnings: Vec<String> = warnings.map(|warning| warning.spelled(keyword)).collect();
    errors.call_method1("warn", (warnings,))?;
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
