//! Python's values as the text of cells, and the library's cells as Python's values.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyList, PyString};
use rootward::ask::{Cell, Figure, Table};
use std::borrow::Cow;

/// From here up, a float no longer tells one whole number from the next.
const INEXACT: f64 = (1u64 << 53) as f64;

/// A value as a cell: empty if it is missing, and without a point if it is whole.
#[pyfunction]
pub fn text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(text_of(value)?.into_owned())
}

/// The shortest decimal that is the same 32-bit float: 0.1, and not 0.10000000149011612. A whole
/// number stays as it is, since it may be an id.
#[pyfunction]
pub fn narrow(float: f64) -> f64 {
    if float.fract() == 0.0 {
        return float;
    }
    (float as f32).to_string().parse().unwrap_or(float)
}

pub fn text_of<'a>(value: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    if let Ok(string) = value.cast::<PyString>() {
        return string.to_cow();
    }
    if value.is_none() {
        return Ok("".into());
    }
    if let Ok(float) = value.cast::<PyFloat>() {
        return Ok(text_of_float(float.value()).into());
    }
    if let Ok(bytes) = value.cast::<PyBytes>() {
        return Ok(bytes.call_method0("decode")?.extract::<String>()?.into());
    }
    if value.get_type().name()? == "float32" {
        return Ok(text_of_float(narrow(value.extract()?)).into());
    }
    let printed = value.str()?.to_str()?.to_owned();
    // How pandas, NumPy and `decimal` print their missing values.
    let is_missing = matches!(printed.as_str(), "<NA>" | "NaT" | "nan" | "NaN");
    Ok(if is_missing {
        "".into()
    } else {
        printed.into()
    })
}

fn text_of_float(float: f64) -> String {
    if float.is_nan() {
        String::new()
    } else if float.abs() < INEXACT && float.fract() == 0.0 {
        (float as i64).to_string()
    } else {
        // As a spreadsheet writes it, so that rounded ids are refused as such.
        format!("{float:?}").replace('e', "E+").replace("+-", "-")
    }
}

/// An exact figure is an `int`, or a `Decimal` if its column has decimals. A length is a `float`.
pub fn figure(py: Python<'_>, figure: Option<Figure>) -> PyResult<Bound<'_, PyAny>> {
    match figure {
        None => py.None().into_bound_py_any(py),
        Some(Figure::Exact(whole)) if whole.scale() == 0 => whole.units().into_bound_py_any(py),
        Some(Figure::Exact(exact)) => py
            .import("decimal")?
            .call_method1("Decimal", (exact.to_string(),)),
        Some(real) => real.to_string().parse::<f64>()?.into_bound_py_any(py),
    }
}

/// A dict with a list for each column.
pub fn columns<'py>(py: Python<'py>, table: &Table<'_>) -> PyResult<Bound<'py, PyDict>> {
    let columns = PyDict::new(py);
    for (column, title) in table.titles().enumerate() {
        let cells = PyList::empty(py);
        for cell in table.column(column) {
            match cell {
                Cell::Text(text) => cells.append(&*text)?,
                Cell::Figure(number) => cells.append(figure(py, Some(number))?)?,
                Cell::Flag(flag) => cells.append(flag)?,
                _ => cells.append(py.None())?,
            }
        }
        py.check_signals()?;
        columns.set_item(title, cells)?;
    }
    Ok(columns)
}
