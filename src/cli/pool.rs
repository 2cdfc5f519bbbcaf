//! Spreads jobs over threads, which are started only as jobs arrive.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

/// As much as a main thread has, so that a puzzle behaves the same on either.
const STACK_BYTES: usize = 8 << 20;

/// How many more jobs may wait if they are small. Waking the caller takes a core from a job, so it is done seldom.
const SMALL_JOBS_AHEAD: usize = 12;

/// Jobs start in the order in which they were submitted. With one thread they run in the caller.
pub(super) struct Pool<'scope, 'env, J> {
    scope: &'scope Scope<'scope, 'env>,
    work: &'env (dyn Fn(J) + Sync),
    queue: Arc<Queue<J>>,
    started: usize,
    most: usize,
}

/// A channel whose sender, once it is full, sleeps until it has nearly drained.
struct Queue<J> {
    state: Mutex<State<J>>,
    filled: Condvar,
    drained: Condvar,
    /// This many jobs keep the threads busy while the sender wakes.
    enough: usize,
}

struct State<J> {
    jobs: VecDeque<J>,
    idle_threads: usize,
    is_sender_asleep: bool,
    is_closed: bool,
}

impl<'scope, 'env, J: Send + 'scope> Pool<'scope, 'env, J> {
    pub(super) fn new(scope: &'scope Scope<'scope, 'env>, threads: usize, work: &'env (dyn Fn(J) + Sync)) -> Self {
        let state = State { jobs: VecDeque::new(), idle_threads: 0, is_sender_asleep: false, is_closed: false };
        let queue = Queue { state: state.into(), filled: Condvar::new(), drained: Condvar::new(), enough: 2 * threads };
        Self { scope, work, queue: Arc::new(queue), started: 0, most: if threads > 1 { threads } else { 0 } }
    }

    /// Starts no thread, for a job that is the only one.
    pub(super) fn keep_to_caller(&mut self) {
        self.most = self.started;
    }

    /// Waits while the threads have enough to do. A job `is_small` if it holds no more than a megabyte or so.
    pub(super) fn submit(&mut self, job: J, is_small: bool) {
        if self.started < self.most {
            self.start_thread();
        }
        if self.started == 0 {
            (self.work)(job);
        } else {
            self.queue.send(job, if is_small { SMALL_JOBS_AHEAD } else { 0 });
        }
    }

    fn start_thread(&mut self) {
        let queue = Arc::clone(&self.queue);
        let work = self.work;
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let serve = move || {
            while let Some(job) = queue.receive() {
                work(job);
            }
        };
        match builder.spawn_scoped(self.scope, serve) {
            Ok(_) => self.started += 1,
            Err(_) => self.most = self.started,
        }
    }
}

impl<J> Drop for Pool<'_, '_, J> {
    fn drop(&mut self) {
        self.queue.lock().is_closed = true;
        self.queue.filled.notify_all();
    }
}

impl<J> Queue<J> {
    fn lock(&self) -> MutexGuard<'_, State<J>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send(&self, job: J, ahead: usize) {
        let mut state = self.lock();
        state.jobs.push_back(job);
        if state.idle_threads > 0 {
            self.filled.notify_one();
        }
        state.is_sender_asleep = state.jobs.len() > self.enough + ahead;
        drop(self.drained.wait_while(state, |state| state.is_sender_asleep));
    }

    /// `None` once the pool is gone and no job is left.
    fn receive(&self) -> Option<J> {
        let mut state = self.lock();
        state.idle_threads += 1;
        let is_idle = |state: &mut State<J>| state.jobs.is_empty() && !state.is_closed;
        state = self.filled.wait_while(state, is_idle).unwrap_or_else(PoisonError::into_inner);
        state.idle_threads -= 1;
        let job = state.jobs.pop_front();
        if state.jobs.len() <= self.enough && std::mem::take(&mut state.is_sender_asleep) {
            drop(state);
            self.drained.notify_one();
        }
        job
    }
}
