//! Standard error: messages, and a progress bar once work has lasted a second.

use crate::ask::{Monitor, Setting, Warning};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use same_file::Handle;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// A file of many cases may have the same fault in each.
const MAX_WARNINGS: usize = 20;

/// An option's `name` as its flag has it, after the two hyphens.
pub fn long_name(name: &str) -> String {
    name.replace('_', "-")
}

/// An option as a flag, with its value quoted where a shell needs that.
pub fn flag(setting: Setting<'_>) -> String {
    let flag = format!("--{}", long_name(setting.name));
    let Some(value) = setting.value else {
        return flag;
    };
    // After a space, a value that starts with a hyphen would be taken for a flag.
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
    if value.chars().all(is_plain) {
        format!("{flag}{joint}{value}")
    } else {
        format!("{flag}{joint}'{}'", value.replace('\'', r"'\''"))
    }
}

pub fn say(message: &str) {
    // If standard error is closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "rootward: {message}");
}

/// Whether whoever reads standard output sees standard error too, as at a terminal or after `2>&1`.
pub fn is_shared_with_stdout() -> bool {
    if io::stdout().is_terminal() && io::stderr().is_terminal() {
        return true;
    }
    match (Handle::stdout(), Handle::stderr()) {
        (Ok(stdout), Ok(stderr)) => stdout == stderr,
        _ => false,
    }
}

pub struct Console {
    /// Present while there is a terminal to show progress on, and no result has been written to it.
    painter: Mutex<Option<Painter>>,
    warnings: AtomicUsize,
}

/// A thread that draws a progress bar until `stop` is dropped.
struct Painter {
    bar: ProgressBar,
    stop: Sender<()>,
    thread: JoinHandle<()>,
}

impl Console {
    pub fn new(monitor: Monitor) -> Self {
        let painter = if io::stderr().is_terminal() {
            Painter::start(monitor)
        } else {
            None
        };
        Self {
            painter: Mutex::new(painter),
            warnings: AtomicUsize::new(0),
        }
    }

    pub fn warn(&self, warning: &Warning) {
        let message = match self.warnings.fetch_add(1, Relaxed) {
            ..MAX_WARNINGS => format!("warning: {}", warning.spelled(flag)),
            MAX_WARNINGS => "further warnings are not shown; a saved summary has them all".into(),
            _ => return,
        };
        match &*self.painter.lock().expect("no holder panics") {
            Some(painter) => painter.bar.suspend(|| say(&message)),
            None => say(&message),
        }
    }

    /// Clears the bar for good.
    fn end_progress(&self) {
        if let Some(painter) = self.painter.lock().expect("no holder panics").take() {
            drop(painter.stop);
            let _ = painter.thread.join();
        }
    }
}

/// Standard output on a terminal, which the progress bar must give up first.
impl Write for &Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.end_progress();
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.end_progress();
    }
}

impl Painter {
    /// `None` if the system refuses a thread; the work then goes on without a bar.
    fn start(monitor: Monitor) -> Option<Self> {
        let bar = ProgressBar::hidden();
        let shown = bar.clone();
        let (stop, stopped) = mpsc::channel();
        let paint = move || {
            let mut pause = Duration::from_secs(1);
            while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                draw(&shown, monitor.progress());
                pause = Duration::from_millis(100);
            }
            shown.finish_and_clear();
        };
        let thread = thread::Builder::new().spawn(paint).ok()?;
        Some(Self { bar, stop, thread })
    }
}

/// A bar while the share that is read is known, and a spinner otherwise.
fn draw(bar: &ProgressBar, share: Option<f64>) {
    const STEPS: u64 = 1000;
    let template = match share {
        Some(_) => "reading [{bar:40}] {percent}% {elapsed}",
        None => "working {spinner} {elapsed}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.set_style(style.progress_chars("=> "));
    bar.set_length(STEPS);
    bar.set_position((share.unwrap_or(1.0) * STEPS as f64) as u64);
    if bar.is_hidden() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    bar.tick();
}
