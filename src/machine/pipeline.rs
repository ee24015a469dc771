//! Items are taken in order, worked on by several threads, and delivered in order.

use super::threads;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard};

/// Passes each of the `items` through `work` and then to `deliver`, holding only a few at a time.
///
/// Once `deliver` returns false no more items are taken, but those already taken are still delivered. A single item
/// starts no thread.
pub fn run<A: Send, B: Send>(
    mut items: impl Iterator<Item = A> + Send,
    work: impl Fn(A) -> B + Sync,
    mut deliver: impl FnMut(B) -> bool + Send,
) {
    let first: Vec<A> = items.by_ref().take(2).collect();
    if first.len() < 2 {
        return first.into_iter().for_each(|item| _ = deliver(work(item)));
    }
    let workers = threads::available();
    let intake = Mutex::new(first.into_iter().chain(items.fuse()).enumerate());
    let (deliver, stopped) = (Mutex::new(deliver), AtomicBool::new(false));
    let (waiting, moved) = (
        Mutex::new(Waiting {
            done: BTreeMap::new(),
            next: 0,
        }),
        Condvar::new(),
    );
    threads::map(vec![(); workers], |()| {
        loop {
            let taken = {
                let mut intake = lock(&intake);
                // The first two are out of the source already, so they must be delivered whatever happens.
                if stopped.load(Relaxed) && lock(&waiting).next > 1 {
                    None
                } else {
                    intake.next()
                }
            };
            let Some((index, item)) = taken else { return };
            let result = work(item);
            let mut queue = lock(&waiting);
            queue.done.insert(index, result);
            // `next` moves on only after a delivery, so one thread at a time finds its result here.
            while let Some(result) = queue.take_next() {
                drop(queue);
                stopped.fetch_or(!lock(&deliver)(result), Relaxed);
                queue = lock(&waiting);
                queue.next += 1;
                moved.notify_all();
            }
            drop(moved.wait_while(queue, |queue| queue.done.len() > workers));
        }
    });
}

/// Results that are done before their turn.
struct Waiting<B> {
    done: BTreeMap<usize, B>,
    next: usize,
}

impl<B> Waiting<B> {
    fn take_next(&mut self) -> Option<B> {
        self.done.remove(&self.next)
    }
}

/// Tries for a while before it sleeps: a lock is held for less time than it takes to wake a sleeping core.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    for _ in 0..500 {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(_) => std::thread::yield_now(),
        }
    }
    mutex.lock().expect("no stage panics")
}

#[cfg(test)]
mod tests {
    #[test]
    fn all_that_is_taken_is_delivered_in_order_and_little_is_taken_after_a_stop() {
        for (count, wanted) in [(0, 5), (1, 5), (2, 1), (1000, 1), (1000, 500), (1000, 2000)] {
            let (mut source, mut delivered) = (0..count, Vec::new());
            super::run(
                source.by_ref(),
                |item| item * 2,
                |item| {
                    delivered.push(item);
                    delivered.len() < wanted
                },
            );
            assert!(
                delivered
                    .iter()
                    .copied()
                    .eq((0..source.start).map(|item| item * 2))
            );
            assert!((wanted.min(count)..wanted + 32).contains(&delivered.len()));
        }
    }
}
