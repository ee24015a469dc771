//! The options that change how a call runs, and not what it asks.

use super::define::prelude::*;
use crate::machine::control::Monitor;
use crate::message::{Setting, Spelling};
use std::num::NonZeroUsize;
use std::time::Duration;

/// How a call runs: on how many threads, for how long, and under whose watch.
///
/// ```
/// use rootward::ask::{Call, Input, Monitor, Reach};
/// use std::time::Duration;
///
/// let monitor = Monitor::new(); // a clone lets another thread follow the call, or cancel it
/// let call = Call::new().time_limit(Duration::from_secs(1)).monitor(&monitor);
/// let question = Reach::new().clicks(2);
/// let site = call.read(&question, Input::path("examples/site"))?;
/// assert_eq!(call.solve(&question, &site)?.value(), 6.into());
/// # Ok::<(), rootward::ask::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Call {
    #[doc(hidden)]
    pub options: CallOptions,
    pub(crate) monitor: Option<Monitor>,
    pub(crate) spelling: Spelling,
}

options! {
    pub struct CallOptions;

    /// How long the search for one case may take, 10 seconds by default. Then the best plan found
    /// is given, with a bound.
    TIME_LIMIT = [Call] time_limit(Duration) as Option<Duration> { value_name: "SECONDS" }

    /// The most threads to use; by default ROOTWARD_THREADS, or else one a core, up to 8. It
    /// changes no result.
    THREADS = [Call] threads(NonZeroUsize) as Option<NonZeroUsize> { value_name: "N" }
}

impl Default for Call {
    fn default() -> Self {
        Self::new()
    }
}

impl Call {
    /// The defaults.
    pub fn new() -> Self {
        Self {
            options: CallOptions::default(),
            monitor: None,
            spelling: Setting::as_method,
        }
    }

    /// Reports progress to this `monitor`, and stops if it is cancelled.
    pub fn monitor(mut self, monitor: &Monitor) -> Self {
        self.monitor = Some(monitor.clone());
        self
    }

    /// How what is written spells the options that it names; by default as methods.
    pub fn spelling(mut self, spelling: Spelling) -> Self {
        self.spelling = spelling;
        self
    }
}
