//! Keywords as the library's options.

use crate::failure;
use crate::input;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyString};
use rootward::ask::{self, GeneratorOptions};
use rootward::options::{
    self, CallOptions, InputOptions, Kind, Opt, QuestionOptions, Table, Value,
};

/// The keywords of a call, each with one value. One that stands for a repeated option is repeated.
#[derive(FromPyObject)]
pub struct Keywords(Vec<(String, Given)>);

/// A value as the Python half hands it over.
pub struct Given(pub Value);

impl FromPyObject<'_, '_> for Given {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(if let Ok(input) = value.cast::<input::Input>() {
            input.get().take()?.into()
        } else if value.is_instance_of::<PyBool>() {
            Value::Switch(value.extract()?)
        } else if value.is_instance_of::<PyInt>() {
            // One that is too great for any option is refused by that option, as a number.
            let whole = value.extract().map(Value::Whole);
            whole.or_else(|_| value.extract().map(Value::Number))?
        } else if value.is_instance_of::<PyFloat>() {
            Value::Number(value.extract()?)
        } else if value.is_instance_of::<PyString>() {
            Value::Text(value.extract()?)
        } else if let Ok(mask) = value.cast::<PyBytes>() {
            Value::Mask(mask.as_bytes().iter().map(|&byte| byte != 0).collect())
        } else if let Ok(limits) = value.cast::<PyDict>() {
            let limit = |(group, number): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
                Ok((group.extract()?, number.extract::<Self>()?.0))
            };
            Value::Limits(limits.iter().map(limit).collect::<PyResult<_>>()?)
        } else {
            Value::List(value.extract()?)
        }))
    }
}

impl Keywords {
    /// Takes out the options of one table. Files that they name are read now.
    pub fn take<T: Table>(&mut self) -> ask::Result<T> {
        let mut table = T::default();
        for option in T::ALL {
            for (_, Given(value)) in self.0.extract_if(.., |(name, _)| name == option.name) {
                table.set(option, value)?;
            }
        }
        Ok(table)
    }
}

/// One option, as a keyword.
#[pyclass(frozen, get_all, module = "rootward._native")]
pub struct Keyword {
    name: &'static str,
    kind: &'static str,
    repeats: bool,
    is_for_reading: bool,
    help: String,
}

/// The options of a public `function`, by each name that they have.
#[pyfunction]
pub fn keywords(function: &str) -> PyResult<Vec<(&'static str, Keyword)>> {
    let (tables, problems): (&[&[&Opt]], &[&str]) = match function {
        "read_tree" => (&[InputOptions::ALL], &["quorum", "prune"]),
        "read_site" => (&[InputOptions::ALL], &["reach"]),
        "generate" => (&[GeneratorOptions::ALL], &["quorum"]),
        _ => (
            &[QuestionOptions::ALL, CallOptions::ALL, InputOptions::ALL],
            &[function],
        ),
    };
    let problems = problems.iter().map(|problem| problem.parse());
    let problems: Vec<_> = problems
        .collect::<ask::Result<_>>()
        .map_err(|error| PyTypeError::new_err(error.to_string()))?;
    let mut keywords = Vec::new();
    for option in tables.concat() {
        let Some(&problem) = problems.iter().find(|&&problem| option.is_for(problem)) else {
            continue;
        };
        for name in [option.name].into_iter().chain(option.alias) {
            let keyword = Keyword {
                name: option.name,
                kind: kind(option.kind),
                repeats: option.repeats,
                is_for_reading: InputOptions::ALL.iter().any(|own| own.name == option.name),
                help: options::spelled_help(option.help(Some(problem)), failure::keyword_of),
            };
            keywords.push((name, keyword));
        }
    }
    Ok(keywords)
}

/// Which conversion the Python half makes.
fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Switch => "switch",
        Kind::Whole | Kind::Number => "number",
        Kind::Range => "range",
        Kind::Choice(_) | Kind::Text => "text",
        Kind::Path => "path",
        Kind::Threshold => "threshold",
        Kind::Columns | Kind::Choices => "columns",
        Kind::Limits => "limits",
        Kind::Names => "names",
        Kind::Pages => "pages",
        Kind::File => "file",
    }
}
