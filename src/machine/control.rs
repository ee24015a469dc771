//! What governs the call that a thread is working for: its limit on threads, and its monitor.
//!
//! Each thread keeps this, and hands it on to the threads that it starts, so that sweeps and
//! readers need no argument for what never changes their result.
#![cfg_attr(
    not(feature = "files"),
    allow(dead_code, reason = "only the feature `files` sets a control")
)]

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Lets another thread follow a call, and stop it. Clones are handles to the same monitor.
#[derive(Debug, Clone, Default)]
pub struct Monitor(Arc<State>);

#[derive(Debug, Default)]
struct State {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Monitor {
    /// A monitor that has seen no work.
    pub fn new() -> Self {
        Self::default()
    }

    /// The share of the input that is read, while some is left and its size is known.
    pub fn progress(&self) -> Option<f64> {
        let done = self.0.done.load(Relaxed);
        let total = self.0.total.load(Relaxed);
        (done < total).then(|| done as f64 / total as f64)
    }

    /// Makes every call with this monitor, now or later, end soon with an error of the kind
    /// [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }
}

#[derive(Debug, Clone, Default)]
pub struct Control {
    pub threads: Option<NonZeroUsize>,
    pub monitor: Option<Monitor>,
}

thread_local! {
    static CURRENT: RefCell<Control> = RefCell::default();
}

impl Control {
    #[cfg(test)]
    pub fn on_threads(threads: usize) -> Self {
        Self {
            threads: NonZeroUsize::new(threads),
            monitor: None,
        }
    }

    pub fn current() -> Self {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Does the `work` on this thread, under this control.
    pub fn apply<T>(&self, work: impl FnOnce() -> T) -> T {
        /// Puts the outer control back, even after a panic.
        struct Restore(Control);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(std::mem::take(&mut self.0));
            }
        }
        let _restore = Restore(CURRENT.replace(self.clone()));
        work()
    }
}

fn with_state<T>(visit: impl FnOnce(&State) -> T) -> Option<T> {
    CURRENT.with_borrow(|control| control.monitor.as_ref().map(|monitor| visit(&monitor.0)))
}

/// Whether the call should stop. Whatever it returns after that is thrown away.
pub fn is_cancelled() -> bool {
    with_state(|state| state.is_cancelled.load(Relaxed)) == Some(true)
}

/// Starts counting toward `total` bytes or files; 0 if their number is not known.
pub fn expect(total: u64) {
    with_state(|state| {
        state.total.store(total, Relaxed);
        state.done.store(0, Relaxed);
    });
}

/// Counts some more bytes or files as read.
pub fn advance(amount: usize) {
    with_state(|state| state.done.fetch_add(amount as u64, Relaxed));
}
