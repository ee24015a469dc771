//! What a reader has to tell besides its result: how far it is, and its warnings.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// A handle that any thread may copy and write to.
#[derive(Clone, Default)]
pub struct Log(Arc<Entries>);

#[derive(Default)]
struct Entries {
    done: AtomicU64,
    total: AtomicU64,
    warnings: Mutex<Vec<super::Warning>>,
}

impl Log {
    /// Starts counting toward `total` bytes or files; 0 if their number is not known.
    pub fn expect(&self, total: u64) {
        self.0.total.store(total, Relaxed);
        self.0.done.store(0, Relaxed);
    }

    pub fn advance(&self, amount: usize) {
        self.0.done.fetch_add(amount as u64, Relaxed);
    }

    /// How much is done, and of what total.
    pub fn progress(&self) -> (u64, u64) {
        (self.0.done.load(Relaxed), self.0.total.load(Relaxed))
    }

    pub fn warn(&self, warning: impl Into<String>) {
        self.0
            .warnings
            .lock()
            .expect("no holder panics")
            .push(super::Warning::new(warning));
    }

    pub fn take_warnings(&self) -> Vec<super::Warning> {
        std::mem::take(&mut self.0.warnings.lock().expect("no holder panics"))
    }
}
