//! Work shared between scoped threads. There is no pool, so a small input starts none.

use super::control::Control;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::{Mutex, OnceLock};
use std::thread;

/// The sweeps are bound by memory, which more threads than this do not speed up.
const MOST: usize = 8;
/// The fewest items that repay the start of a thread.
const ITEMS_PER_THREAD: usize = 1 << 16;
/// A light sweep of fewer items than this uses one thread: they stay in the cache, and it is over
/// before another core is awake.
const LIGHT_ITEMS: usize = 1 << 21;

/// How many threads to use: what the call asks for, or else `ROOTWARD_THREADS`, or else one a core.
pub fn available() -> usize {
    static DEFAULT: OnceLock<NonZeroUsize> = OnceLock::new();
    let asked = Control::current().threads;
    let count = asked.unwrap_or_else(|| *DEFAULT.get_or_init(default_count));
    count.get().min(MOST)
}

fn default_count() -> NonZeroUsize {
    if let Ok(text) = std::env::var("ROOTWARD_THREADS")
        && let Ok(count) = text.parse()
    {
        return count;
    }
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Cuts `0..count` into a range for each thread that is worth starting.
pub fn shares(count: usize) -> Vec<Range<usize>> {
    let worth = count / ITEMS_PER_THREAD;
    let parts = if worth < 2 { 1 } else { worth.min(available()) };
    let size = count.div_ceil(parts);
    (0..parts)
        .map(|part| part * size..count.min((part + 1) * size))
        .collect()
}

/// Cuts `items` at the ends of their [`shares`].
pub fn parts<T>(items: &mut [T]) -> Vec<&mut [T]> {
    let size = shares(items.len())[0].len().max(1);
    items.chunks_mut(size).collect()
}

/// Does the `jobs` at once, under the caller's [`Control`], and returns their results in order.
///
/// If the system refuses a thread, the others do its job. A job's panic becomes the caller's.
pub fn map<J: Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<R> {
    queue(jobs, usize::MAX, work)
}

/// As [`map`], on no more than so many `threads`, each of which takes the next job when it is free.
pub fn queue<J: Send, R: Send>(
    jobs: Vec<J>,
    threads: usize,
    work: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    let other_threads = threads.min(jobs.len()).saturating_sub(1);
    if other_threads == 0 {
        return jobs.into_iter().map(work).collect();
    }
    let jobs = Mutex::new(jobs.into_iter().enumerate());
    let next_job = || jobs.lock().expect("no job runs under the lock").next();
    let drain = || {
        let mut results = Vec::new();
        while let Some((index, job)) = next_job() {
            results.push((index, work(job)));
        }
        results
    };
    let control = Control::current();
    let mut results = thread::scope(|scope| {
        let spawn = |_| {
            thread::Builder::new()
                .spawn_scoped(scope, || control.apply(drain))
                .ok()
        };
        let handles: Vec<_> = (0..other_threads).filter_map(spawn).collect();
        let mut results = drain();
        for handle in handles {
            results.extend(handle.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Does two jobs, at once if the call may use two threads.
pub fn both(mut one: impl FnMut() + Send, mut other: impl FnMut() + Send) {
    if available() < 2 {
        one();
        other();
        return;
    }
    let jobs: Vec<&mut (dyn FnMut() + Send)> = vec![&mut one, &mut other];
    map(jobs, |job| job());
}

/// As [`shares`], for a sweep that spends a nanosecond or two on an item.
pub fn light_shares(count: usize) -> Vec<Range<usize>> {
    if count < LIGHT_ITEMS {
        return std::iter::once(0..count).collect();
    }
    shares(count)
}

/// Has each thread `count` its [light share](light_shares) of `0..items` into a table of its own,
/// and `add`s the tables up.
pub fn tally<T: Copy + Send>(
    items: usize,
    count: impl Fn(Range<usize>) -> Vec<T> + Sync,
    add: impl Fn(T, T) -> T,
) -> Vec<T> {
    let mut tables = map(light_shares(items), count).into_iter();
    let mut sums = tables.next().expect("there is at least one share");
    for table in tables {
        for (sum, more) in sums.iter_mut().zip(table) {
            *sum = add(*sum, more);
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::control::{Monitor, is_cancelled};
    use std::sync::Barrier;

    #[test]
    fn every_thread_works_under_the_control_of_the_call() {
        let monitor = Monitor::new();
        monitor.cancel();
        let control = Control {
            threads: NonZeroUsize::new(3),
            monitor: Some(monitor),
        };
        // No job ends before all have begun, so each has a thread of its own.
        let all_begun = Barrier::new(4);
        let observe = |job| {
            all_begun.wait();
            (job, available(), is_cancelled())
        };
        let seen = control.apply(|| map(vec![0, 1, 2, 3], observe));
        assert_eq!(seen, [0, 1, 2, 3].map(|job| (job, 3, true)));
        assert!(!is_cancelled());
    }
}
