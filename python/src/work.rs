//! Long work on a thread of its own, so that Python's threads run and Ctrl-C is heard.

use crate::failure;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rootward::ask::{self, Call, Monitor};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Does the `work` under this `call`, without the GIL.
///
/// A signal's exception is raised at once. The work is cancelled but not waited for, since it may
/// be stuck on a pipe.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    call: &Call,
    work: impl FnOnce(&Call) -> ask::Result<T> + Send + 'static,
) -> PyResult<T> {
    let monitor = Monitor::new();
    let call = call.clone().monitor(&monitor).spelling(failure::keyword);
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        // Nobody listens after a signal.
        let _ = sender.send(work(&call));
    })?;
    let result = py.detach(move || {
        loop {
            match receiver.recv_timeout(BETWEEN_LOOKS) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(RecvTimeoutError::Disconnected) => {
                    let text = "rootward has a bug; please report the message above";
                    return Err(PyRuntimeError::new_err(text));
                }
            }
        }
    });
    if result.is_err() {
        monitor.cancel();
    }
    result?.map_err(|error| failure::exception(py, &error))
}
