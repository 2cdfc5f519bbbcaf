//! Spreads jobs over threads, which are started only as jobs arrive.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Scope};

/// As much as a main thread has, so that a puzzle behaves the same on either.
const STACK_BYTES: usize = 8 << 20;

/// Jobs start in the order in which they were submitted. With one thread they run in the caller.
pub(super) struct Pool<'scope, 'env, J> {
    scope: &'scope Scope<'scope, 'env>,
    work: &'env (dyn Fn(J) + Sync),
    sender: SyncSender<J>,
    receiver: Arc<Mutex<Receiver<J>>>,
    started: usize,
    most: usize,
}

impl<'scope, 'env, J: Send + 'scope> Pool<'scope, 'env, J> {
    pub(super) fn new(scope: &'scope Scope<'scope, 'env>, threads: usize, work: &'env (dyn Fn(J) + Sync)) -> Self {
        let (sender, receiver) = mpsc::sync_channel(2 * threads);
        let most = if threads > 1 { threads } else { 0 };
        Self { scope, work, sender, receiver: Arc::new(Mutex::new(receiver)), started: 0, most }
    }

    /// Waits while the threads have enough to do.
    pub(super) fn submit(&mut self, job: J) {
        if self.started < self.most {
            self.start_thread();
        }
        if self.started == 0 {
            (self.work)(job);
        } else {
            // The pool itself holds the receiver, so this cannot fail.
            _ = self.sender.send(job);
        }
    }

    fn start_thread(&mut self) {
        let (receiver, work) = (Arc::clone(&self.receiver), self.work);
        let next = move || receiver.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        match builder.spawn_scoped(self.scope, move || std::iter::from_fn(next).for_each(work)) {
            Ok(_) => self.started += 1,
            Err(_) => self.most = self.started,
        }
    }
}
