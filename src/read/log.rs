//! The warnings that a reader gives besides its result.

use crate::message::Warning;
use std::sync::{Arc, Mutex};

/// A handle that any thread may copy and write to.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Vec<Warning>>>);

impl Log {
    pub fn warn(&self, warning: Warning) {
        self.0.lock().expect("no holder panics").push(warning);
    }

    pub fn has_warnings(&self) -> bool {
        !self.0.lock().expect("no holder panics").is_empty()
    }

    /// The warnings that have come since the last call.
    pub fn take_warnings(&self) -> Vec<Warning> {
        std::mem::take(&mut self.0.lock().expect("no holder panics"))
    }
}
