//! Standard error: warnings, and a progress bar once work has lasted a second.

use crate::named::words::printable;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

/// A file of many cases may have the same fault in each.
const MAX_WARNINGS: usize = 20;

pub struct Console {
    bar: Option<ProgressBar>,
    /// Dropping the sender ends the thread that draws the bar.
    painter: Mutex<Option<(Sender<()>, JoinHandle<()>)>>,
    warnings: AtomicUsize,
}

impl Console {
    pub fn new() -> Self {
        let bar = std::io::stderr().is_terminal().then(ProgressBar::hidden);
        let painter = bar.clone().and_then(|bar| {
            let (stop, stopped) = mpsc::channel();
            let paint = move || {
                let mut pause = Duration::from_secs(1);
                while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    draw(&bar);
                    pause = Duration::from_millis(100);
                }
                bar.finish_and_clear();
            };
            Some((stop, Builder::new().spawn(paint).ok()?))
        });
        Self {
            bar,
            painter: Mutex::new(painter),
            warnings: AtomicUsize::new(0),
        }
    }

    pub fn warn(&self, warning: &str) {
        match self.warnings.fetch_add(1, Relaxed) {
            ..MAX_WARNINGS => self.say(&format!("warning: {warning}")),
            MAX_WARNINGS => self.say("further warnings are not shown"),
            _ => {}
        }
    }

    pub fn say(&self, message: &str) {
        let print = || _ = writeln!(std::io::stderr(), "rootward: {}", printable(message));
        self.bar
            .as_ref()
            .map_or_else(print, |bar| bar.suspend(print));
    }

    /// Clears the bar for good, so that results can have the terminal.
    pub fn end_progress(&self) {
        if let Some((stop, painter)) = self.painter.lock().expect("no holder panics").take() {
            drop(stop);
            let _ = painter.join();
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.end_progress();
    }
}

fn draw(bar: &ProgressBar) {
    let style = ProgressStyle::with_template("working {spinner} {elapsed}");
    bar.set_style(style.expect("the template is valid"));
    if bar.is_hidden() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    bar.tick();
}
