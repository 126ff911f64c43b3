//! Spreads jobs over threads and takes their results in order.
//!
//! No thread has a fixed role: each fetches a job or does one, and delivers whatever results are next in order.
//! Fetching a job may mean reading its puzzles, which only one thread can do at a time. So that comes first, and
//! if it is most of the work, one thread keeps at it while the others do the rest.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use crate::sync::lock;

/// How many jobs may be under way beyond one for each thread. This bounds memory.
const SPARE_JOBS: usize = 8;
/// So many jobs are fetched ahead, besides one for each idle thread.
const JOBS_AHEAD: usize = 2;
const MOST_THREADS: usize = 256;

/// Whether the size hint shows that no job is left. Peeking would do the work of reading one.
pub fn is_spent(jobs: &impl Iterator) -> bool {
    jobs.size_hint().1 == Some(0)
}

struct Queue<J: Iterator, U, E> {
    /// `None` while a thread fetches a job, and after the last.
    jobs: Option<J>,
    is_spent: bool,
    /// The jobs that are fetched and not started, each with its number.
    fetched: VecDeque<(usize, J::Item)>,
    idle_threads: usize,
    /// Finished results, by the numbers of their jobs.
    waiting: BTreeMap<usize, U>,
    /// The number of the result to take next.
    next: usize,
    /// The jobs that are fetched and whose results are not yet taken.
    unfinished: usize,
    is_stopped: bool,
    error: Option<E>,
}

/// Runs a function when its thread unwinds.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}

/// `threads` is asked only if there is more than one job.
pub fn run<J: Iterator<Item: Send> + Send, U: Send, E: Send>(
    threads: impl FnOnce() -> usize,
    jobs: J,
    work: impl Fn(J::Item) -> U + Sync,
    take: impl FnMut(U) -> Result<(), E> + Send,
) -> Result<(), E> {
    run_with(threads, jobs, ((), || ()), |(), job| work(job), take)
}

/// The same where each thread needs a state of its own. The caller's thread has `own`, and each other makes `another`.
pub fn run_with<J: Iterator<Item: Send> + Send, S, U: Send, E: Send>(
    threads: impl FnOnce() -> usize,
    mut jobs: J,
    (own, another): (S, impl Fn() -> S + Sync),
    work: impl Fn(&S, J::Item) -> U + Sync,
    mut take: impl FnMut(U) -> Result<(), E> + Send,
) -> Result<(), E> {
    let Some(first) = jobs.next() else { return Ok(()) };
    let threads = if is_spent(&jobs) { 1 } else { threads().min(MOST_THREADS) };
    if threads <= 1 {
        take(work(&own, first))?;
        return jobs.try_for_each(|job| take(work(&own, job)));
    }

    let take = Mutex::new(take);
    let queue = Mutex::new(Queue {
        jobs: Some(jobs),
        is_spent: false,
        fetched: VecDeque::new(),
        idle_threads: 0,
        waiting: BTreeMap::new(),
        next: 0,
        unfinished: 1,
        is_stopped: false,
        error: None,
    });
    let has_changed = Condvar::new();
    let stop = |error: Option<E>| {
        let mut queue = lock(&queue);
        (queue.is_stopped, queue.error) = (true, queue.error.take().or(error));
        has_changed.notify_all();
    };
    let next_job = || {
        let mut state = lock(&queue);
        while !state.is_stopped {
            let wants_more = state.unfinished < threads + SPARE_JOBS
                && state.fetched.len() < state.idle_threads + JOBS_AHEAD;
            if let Some(mut jobs) = state.jobs.take_if(|_| wants_more) {
                let number = state.next + state.unfinished;
                state.unfinished += 1;
                drop(state);
                let job = jobs.next();
                state = lock(&queue);
                (state.is_spent, state.jobs) = (job.is_none(), job.is_some().then_some(jobs));
                state.fetched.extend(job.map(|job| (number, job)));
            } else if !state.fetched.is_empty() || state.is_spent {
                has_changed.notify_one();
                return state.fetched.pop_front();
            } else {
                state.idle_threads += 1;
                state = has_changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.idle_threads -= 1;
                continue;
            }
            has_changed.notify_one();
        }
        None
    };
    let deliver = |number: usize, result: U| {
        let mut state = lock(&queue);
        state.waiting.insert(number, result);
        // `next` moves on only after a result is taken, so one thread at a time gets here.
        while let next = state.next
            && !state.is_stopped
            && let Some(result) = state.waiting.remove(&next)
        {
            drop(state);
            if let Err(error) = lock(&take)(result) {
                stop(Some(error));
            }
            state = lock(&queue);
            (state.next, state.unfinished) = (next + 1, state.unfinished - 1);
            has_changed.notify_one();
        }
    };
    let serve = |first: Option<(usize, J::Item)>, mut state: Option<S>| {
        let _guard = OnPanic(|| stop(None));
        for (number, job) in first.into_iter().chain(std::iter::from_fn(next_job)) {
            deliver(number, work(state.get_or_insert_with(&another), job));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // With fewer threads than were asked for, the work is only slower.
            _ = thread::Builder::new().spawn_scoped(scope, || serve(None, None));
        }
        serve(Some((0, first)), Some(own));
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).error.map_or(Ok(()), Err)
}
