//! Spreads jobs over threads, and keeps their results in order.

use std::sync::{Mutex, PoisonError, mpsc};
use std::{iter, panic, thread};

use crate::waiting;

/// The result of `work` for each job. The caller deals the jobs out, and then is one of the `threads`.
pub fn map<J: Send, T: Send>(threads: usize, jobs: impl Iterator<Item = J>, work: impl Fn(J) -> T + Sync) -> Vec<T> {
    let (dealer, queue) = mpsc::channel();
    let queue = Mutex::new(queue);
    let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    let serve = || iter::from_fn(take).map(|(place, job)| (place, work(job))).collect::<Vec<(usize, T)>>();
    let mut done = thread::scope(|scope| {
        let mut others = Vec::new();
        for (place, job) in jobs.enumerate() {
            _ = dealer.send((place, job));
            // A thread that cannot be started leaves its jobs to the others.
            if place + 1 < threads
                && let Ok(other) = waiting::thread().spawn_scoped(scope, serve)
            {
                others.push(other);
            }
        }
        drop(dealer);
        let mut done = serve();
        for other in others {
            done.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        done
    });
    done.sort_unstable_by_key(|&(place, _)| place);
    done.into_iter().map(|(_, result)| result).collect()
}
