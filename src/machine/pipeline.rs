//! Items are taken in order, worked on by several threads, and delivered in order.

use super::threads;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::sync::{Condvar, LockResult, Mutex, MutexGuard, PoisonError};
use std::thread;

/// How many items are taken before any thread starts, to learn whether there is work for two.
const PEEKED: usize = 2;
/// How often a thread tries a lock before it sleeps.
const TRIES: usize = 500;

/// Passes each of the `items` through `work` and then to `deliver`, holding only a few at a time.
///
/// Once `deliver` returns false no more items are taken, but those already taken are still
/// delivered. A single item starts no thread. A panic in any stage ends the run, and becomes the
/// caller's.
pub fn run<A: Send, B: Send>(
    mut items: impl Iterator<Item = A> + Send,
    work: impl Fn(A) -> B + Sync,
    mut deliver: impl FnMut(B) -> bool + Send,
) {
    let peeked: Vec<A> = items.by_ref().take(PEEKED).collect();
    if peeked.len() < PEEKED {
        for item in peeked {
            deliver(work(item));
        }
        return;
    }
    let workers = threads::available();
    let intake = Mutex::new(peeked.into_iter().chain(items.fuse()).enumerate());
    let deliver = Mutex::new(deliver);
    let buffer = ReorderBuffer::new(workers);
    threads::map(vec![(); workers], |()| {
        let _guard = PanicGuard(&buffer);
        while let Some((index, item)) = take(&intake, &buffer) {
            buffer.submit(index, work(item), &deliver);
        }
    });
}

/// As [`run`], for `work` that has a state, and so gets the items in order and one at a time. The
/// three stages still overlap.
pub fn run_in_order<A: Send, B: Send>(
    items: impl Iterator<Item = A> + Send,
    work: impl FnMut(A) -> B + Send,
    mut deliver: impl FnMut(B) -> bool + Send,
) {
    // Only a ticket passes through `run`. Each stage takes whichever item has waited longest.
    let (to_work, taken) = channel();
    let (to_deliver, worked) = channel();
    let results = Mutex::new(taken.into_iter().map(work));
    let work_on_oldest = |_ticket| {
        // Work that has panicked is not tried again.
        let mut results = lock(&results).ok()?;
        to_deliver.send(results.next()?).ok()
    };
    run(
        items.map(|item| to_work.send(item)),
        work_on_oldest,
        move |_ticket| worked.try_recv().is_ok_and(&mut deliver),
    );
}

/// The next item, unless there is none or it is not wanted.
fn take<I: Iterator, B>(intake: &Mutex<I>, buffer: &ReorderBuffer<B>) -> Option<I::Item> {
    // A source that has panicked is not asked again.
    let mut items = lock(intake).ok()?;
    if buffer.wants_more() {
        items.next()
    } else {
        None
    }
}

/// Puts the results back in order.
struct ReorderBuffer<B> {
    queue: Mutex<Queue<B>>,
    /// Wakes the workers that wait for room in the queue.
    has_room: Condvar,
    /// With more results than this in the queue, workers wait.
    capacity: usize,
    is_stopped: AtomicBool,
}

struct Queue<B> {
    /// Results that are done before their turn, by index.
    early: BTreeMap<usize, B>,
    delivered: usize,
    /// Whether a stage has panicked, so that some result's turn may never come.
    is_broken: bool,
}

impl<B> ReorderBuffer<B> {
    fn new(capacity: usize) -> Self {
        let queue = Queue {
            early: BTreeMap::new(),
            delivered: 0,
            is_broken: false,
        };
        Self {
            queue: Mutex::new(queue),
            has_room: Condvar::new(),
            capacity,
            is_stopped: AtomicBool::new(false),
        }
    }

    /// No stage runs under this lock, so the queue is sound even after a panic.
    fn queue(&self) -> MutexGuard<'_, Queue<B>> {
        lock(&self.queue).unwrap_or_else(PoisonError::into_inner)
    }

    fn wants_more(&self) -> bool {
        if !self.is_stopped.load(Relaxed) {
            return true;
        }
        // The peeked items are out of the source already, so they are delivered even after a stop.
        let queue = self.queue();
        queue.delivered < PEEKED && !queue.is_broken
    }

    /// Queues a result, delivers all whose turn has come, and waits until there is room for more.
    fn submit(&self, index: usize, result: B, deliver: &Mutex<impl FnMut(B) -> bool>) {
        let mut queue = self.queue();
        queue.early.insert(index, result);
        // The count moves on only after a delivery, so one thread at a time finds a result due.
        while let Some(result) = queue.take_due() {
            drop(queue);
            let goes_on =
                lock(deliver).expect("nothing is due after a delivery that panics")(result);
            self.is_stopped.fetch_or(!goes_on, Relaxed);
            queue = self.queue();
            queue.delivered += 1;
            self.has_room.notify_all();
        }
        let is_full = |queue: &mut Queue<B>| queue.early.len() > self.capacity && !queue.is_broken;
        drop(self.has_room.wait_while(queue, is_full));
    }
}

impl<B> Queue<B> {
    fn take_due(&mut self) -> Option<B> {
        self.early.remove(&self.delivered)
    }
}

/// Stops the other workers if this one panics, since they would wait for its result for ever.
struct PanicGuard<'a, B>(&'a ReorderBuffer<B>);

impl<B> Drop for PanicGuard<'_, B> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.is_stopped.store(true, Relaxed);
            self.0.queue().is_broken = true;
            self.0.has_room.notify_all();
        }
    }
}

/// Tries for a while before it sleeps: a lock is held for less time than it takes to wake a core.
fn lock<T>(mutex: &Mutex<T>) -> LockResult<MutexGuard<'_, T>> {
    for _ in 0..TRIES {
        match mutex.try_lock() {
            Ok(guard) => return Ok(guard),
            Err(_) => thread::yield_now(),
        }
    }
    mutex.lock()
}

#[cfg(test)]
mod tests {
    use super::{run, run_in_order};
    use crate::machine::control::Control;
    use std::panic::{catch_unwind, resume_unwind};

    #[test]
    fn all_that_is_taken_is_delivered_in_order_and_little_is_taken_after_a_stop() {
        for (count, wanted) in [(0, 5), (1, 5), (2, 1), (1000, 1), (1000, 500), (1000, 2000)] {
            let mut source = 0..count;
            let mut delivered = Vec::new();
            let deliver = |item| {
                delivered.push(item);
                delivered.len() < wanted
            };
            run(source.by_ref(), |item| item * 2, deliver);
            let taken = 0..source.start;
            assert_eq!(delivered, Vec::from_iter(taken.map(|item| item * 2)));
            assert!((wanted.min(count)..wanted + 32).contains(&delivered.len()));
        }
    }

    #[test]
    fn work_with_a_state_gets_the_items_in_order() {
        for threads in [1, 2, 5] {
            for (count, wanted) in [(0, 5), (1, 5), (2, 1), (5000, 500), (5000, 9000)] {
                let mut sum = 0;
                let add = |item| {
                    sum += item;
                    sum
                };
                let mut sums = Vec::new();
                let deliver = |sum| {
                    sums.push(sum);
                    sums.len() < wanted
                };
                Control::on_threads(threads).apply(|| run_in_order(0..count, add, deliver));
                let expected = (0..sums.len()).map(|last| last * (last + 1) / 2);
                assert_eq!(sums, Vec::from_iter(expected));
                assert!((wanted.min(count)..wanted + 32).contains(&sums.len()));
            }
        }
    }

    /// Runs on an endless source until the stage named `faulty` meets the item `fatal`.
    fn run_until_panic(faulty: &'static str, fatal: u64, is_in_order: bool) {
        let pass = |stage: &'static str, item: u64| {
            if stage == faulty && item == fatal {
                resume_unwind(Box::new(stage));
            }
            item
        };
        let items = (0..).map(|item| pass("source", item));
        let work = |item| pass("work", item);
        let deliver = |item| pass("deliver", item) == item;
        if is_in_order {
            run_in_order(items, work, deliver);
        } else {
            run(items, work, deliver);
        }
    }

    #[test]
    fn a_panic_in_any_stage_reaches_the_caller() {
        for threads in [1, 2, 4] {
            for stage in ["source", "work", "deliver"] {
                for fatal in [0, 1, 2, 50] {
                    for is_in_order in [false, true] {
                        let run = || run_until_panic(stage, fatal, is_in_order);
                        let outcome = Control::on_threads(threads).apply(|| catch_unwind(run));
                        assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&stage));
                    }
                }
            }
        }
    }
}
