//! Work shared between scoped threads. There is no pool, so a small input starts none.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};
use std::thread;

/// The sweeps are bound by memory, which more threads than this do not speed up.
const MOST: usize = 8;
/// The fewest items that repay the start of a thread.
const ITEMS_PER_THREAD: usize = 1 << 16;

/// How many threads to use: `ROOTWARD_THREADS` if that is set, or else one a core.
pub fn available() -> usize {
    static COUNT: OnceLock<usize> = OnceLock::new();
    *COUNT.get_or_init(|| {
        let chosen = std::env::var("ROOTWARD_THREADS")
            .ok()
            .and_then(|text| text.parse().ok());
        chosen
            .or_else(|| thread::available_parallelism().ok())
            .map_or(1, usize::from)
            .min(MOST)
    })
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
    items
        .chunks_mut(shares(items.len())[0].len().max(1))
        .collect()
}

/// Does the `jobs` at once, and returns their results in order. If the system refuses a thread, the others do its job.
pub fn map<J: Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<R> {
    if jobs.len() < 2 {
        return jobs.into_iter().map(work).collect();
    }
    let helpers = jobs.len() - 1;
    let (jobs, results) = (
        Mutex::new(jobs.into_iter().enumerate()),
        Mutex::new(Vec::new()),
    );
    let next = || jobs.lock().expect("no job panics").next();
    let drain = || {
        while let Some((index, job)) = next() {
            let result = work(job);
            results.lock().expect("no job panics").push((index, result));
        }
    };
    thread::scope(|scope| {
        for _ in 0..helpers {
            let _ = thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
    let mut results = results.into_inner().expect("no job panics");
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Has each thread `count` its share of `0..items` into a table of its own, and `add`s the tables up.
pub fn tally<T: Copy + Send>(
    items: usize,
    count: impl Fn(Range<usize>) -> Vec<T> + Sync,
    add: impl Fn(T, T) -> T,
) -> Vec<T> {
    let merge = |mut sums: Vec<T>, other: Vec<T>| {
        sums.iter_mut()
            .zip(other)
            .for_each(|(sum, more)| *sum = add(*sum, more));
        sums
    };
    map(shares(items), count)
        .into_iter()
        .reduce(merge)
        .expect("there is at least one share")
}
