//! The compiled half of the Python package. It only converts: `rootward::ask` does the work.

mod cells;
mod failure;
mod generate;
mod input;
mod options;
mod question;
mod reply;
mod work;

use pyo3::prelude::*;
use std::ffi::OsString;
use std::io::Write;

/// Runs a command line, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = rootward::cli::run(words);
        // Python ends the process, and knows nothing of this buffer.
        let _ = std::io::stdout().flush();
        status
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        cells::{narrow, text},
        command,
        generate::generate,
        input::Input,
        options::{Keyword, keywords},
        question::{Graph, Question, read},
        reply::Reply,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
