//! Turns an interrupt into an orderly end: the searches stop, and the results already found are written.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use super::output::{Output, Watcher};

/// Says whether a signal has come.
#[derive(Default)]
pub(super) struct Interrupts(Arc<AtomicBool>);

impl Interrupts {
    /// What starts to watch for signals. Until it is called, one ends the process at once.
    pub(super) fn watcher(&self, output: Weak<Output>) -> Watcher {
        let signalled = Arc::clone(&self.0);
        Box::new(|| watch(output, signalled))
    }

    /// After a signal it is the watching thread that ends the output and the process, so this never returns.
    pub(super) fn yield_if_signalled(&self) {
        while self.0.load(Ordering::SeqCst) {
            std::thread::park();
        }
    }
}

/// Watches on a thread of its own, since the main one may be waiting for input that never comes.
#[cfg(unix)]
fn watch(output: Weak<Output>, signalled: Arc<AtomicBool>) {
    use std::time::{Duration, Instant};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    /// How long the jobs get to notice, and then how long a write that is under way gets.
    const GRACE: Duration = Duration::from_secs(1);

    let heeded = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else { return };
    _ = std::thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        signalled.store(true, Ordering::SeqCst);
        if let Some(output) = output.upgrade() {
            output.cancel().cancel();
            let start = Instant::now();
            while !output.try_abandon(start.elapsed() < GRACE) && start.elapsed() < 2 * GRACE {
                std::thread::sleep(Duration::from_millis(2));
            }
        }
        // Dying of the signal itself tells a calling shell to stop its loop too.
        _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    });
}

/// Whether the caller has asked for a signal to be ignored, as `nohup` does, and a script for a job in the background.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: a `sigaction` is plain data, for which zeros are valid. With no new action, the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Elsewhere an interrupt ends the process at once. Results are written whole as they are found, so few are lost.
#[cfg(not(unix))]
fn watch(_: Weak<Output>, _: Arc<AtomicBool>) {}
