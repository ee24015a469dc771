//! What is to be read.

use crate::cells::text_of;
use numpy::{Element, PyReadonlyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use rootward::ask::{self, Columns};
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Mutex;

/// Each column's title, and its cells.
type Lists<'py> = Vec<(String, Bound<'py, PyList>)>;

/// Something to read, once.
#[pyclass(frozen, module = "rootward._native")]
pub struct Input(Mutex<Option<ask::Input>>);

#[derive(FromPyObject)]
enum Array<'py> {
    Long(PyReadonlyArray1<'py, i64>),
    Short(PyReadonlyArray1<'py, i32>),
    Unsigned(PyReadonlyArray1<'py, u32>),
}

impl Input {
    pub fn new(input: ask::Input) -> Self {
        Self(Mutex::new(Some(input)))
    }

    pub fn take(&self) -> PyResult<ask::Input> {
        let input = self.0.lock().expect("no holder panics").take();
        input.ok_or_else(|| PyRuntimeError::new_err("this input has been read"))
    }
}

#[pymethods]
impl Input {
    #[staticmethod]
    fn path(path: PathBuf) -> Self {
        Self::new(ask::Input::path(path))
    }

    #[staticmethod]
    #[pyo3(signature = (name, content, copy_of = None))]
    fn content(name: &str, content: &[u8], copy_of: Option<PathBuf>) -> Self {
        let input = ask::Input::stream(name, Cursor::new(content.to_vec()));
        Self::new(match copy_of {
            Some(path) => input.copy_of(path),
            None => input,
        })
    }

    #[staticmethod]
    fn columns(columns: Lists<'_>) -> PyResult<Self> {
        Ok(Self::new(ask::Input::table(table(columns)?)))
    }

    #[staticmethod]
    fn pairs<'py>(firsts: Bound<'py, PyList>, seconds: Bound<'py, PyList>) -> PyResult<Self> {
        let ends = table(vec![("first".into(), firsts), ("second".into(), seconds)])?;
        Ok(Self::new(ask::Input::pairs(ends)))
    }

    #[staticmethod]
    fn network(nodes: Lists<'_>, edges: Lists<'_>, directed: bool) -> PyResult<Self> {
        let network = ask::Input::network(table(nodes)?, table(edges)?, directed);
        Ok(Self::new(network))
    }

    #[staticmethod]
    fn numbers(array: Array<'_>) -> PyResult<Self> {
        match array {
            Array::Long(array) => numbers(&array),
            Array::Short(array) => numbers(&array),
            Array::Unsigned(array) => numbers(&array),
        }
    }
}

/// The GIL is held for this copy, so that no other thread changes the array meanwhile.
fn numbers<T: Element + Copy + Into<i64> + Sync>(
    array: &PyReadonlyArray1<'_, T>,
) -> PyResult<Input> {
    Ok(Input::new(ask::Input::numbers(array.as_slice()?)))
}

fn table(lists: Lists<'_>) -> PyResult<Columns> {
    let mut columns = Columns::new();
    for (title, cells) in lists {
        let mut push = columns.start(title);
        for cell in &cells {
            push(&text_of(&cell)?);
        }
        cells.py().check_signals()?;
    }
    Ok(columns)
}
