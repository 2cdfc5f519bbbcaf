//! Long work runs on a thread of its own, while the caller waits without the GIL and looks out for Ctrl-C.
//!
//! Python runs a signal's handler only when its main thread asks, which a search never does.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gridwright::definition::Context;
use gridwright::engine::Cancel;
use pyo3::prelude::*;

use crate::fault::{Fault, guarded};

/// As much as the command's threads have, so that a puzzle behaves the same in either.
const STACK_BYTES: usize = 8 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pub fn thread() -> thread::Builder {
    thread::Builder::new().name("gridwright".to_owned()).stack_size(STACK_BYTES)
}

/// A thread that is cancelled when this is dropped. It is not waited for, so an interrupt takes effect at once.
pub struct Background(Cancel);

impl Background {
    pub fn start(context: &Context, work: impl FnOnce(&Context) + Send + 'static) -> io::Result<Self> {
        let cancel = Cancel::new();
        let context = context.clone().with_limits(context.limits().clone().cancel_with(cancel.clone()));
        thread().spawn(move || work(&context))?;
        Ok(Self(cancel))
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// The next reply, or the exception that a signal's handler raises first.
pub fn receive<T: Send>(py: Python<'_>, replies: &mut Receiver<Result<T, Fault>>) -> PyResult<T> {
    loop {
        let replies = &mut *replies;
        match py.detach(move || replies.recv_timeout(BETWEEN_LOOKS)) {
            Ok(reply) => return Ok(reply?),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => return Err(Fault::Bug("its thread ended".to_owned()).into()),
        }
    }
}

/// Does `work` in the background, with a context that an interrupt cancels.
pub fn wait<T: Send + 'static>(
    py: Python<'_>,
    context: &Context,
    work: impl FnOnce(&Context) -> Result<T, Fault> + Send + 'static,
) -> PyResult<T> {
    let (reply, mut replies) = mpsc::channel();
    let _running = Background::start(context, move |context| _ = reply.send(guarded(|| work(context))))?;
    receive(py, &mut replies)
}

/// Lets the tests see what a panic does, since no input is known to cause one.
#[pyfunction]
pub fn rehearse_panic(py: Python<'_>) -> PyResult<()> {
    wait(py, &Context::default(), |_| panic!("a rehearsal"))
}
