//! Writes the results of many threads in input order, and keeps the exit status.

use std::collections::HashMap;
use std::io::{self, Write};
use std::mem;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::Exit;
use super::destination::Destination;
use super::progress::Progress;
use super::spares::Spares;
use crate::engine::Cancel;
use crate::{Error, ErrorKind};

/// How much may wait behind a slow puzzle before reading pauses.
const MOST_WAITING_BYTES: usize = 8 << 20;

/// A write of up to this many bytes is never cut short by a signal.
const WHOLE_WRITE: usize = 4096;

/// What a job has to say. It holds whole results only, so that output never ends in the middle of one.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) results: Vec<u8>,
    /// For standard error.
    pub(super) messages: String,
    /// Stand-ins for cancelled puzzles. They are written only if a result follows, to keep that one in its place.
    pub(super) stand_ins: Vec<u8>,
    pub(super) exit: Exit,
    /// Whether some puzzle got an answer rather than an error.
    pub(super) has_answer: bool,
    /// How many puzzles it completes.
    pub(super) puzzles: u64,
    /// The line of the last of them, counted through all the inputs.
    pub(super) last_line: u64,
}

impl Piece {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.results.capacity() + self.messages.capacity()
    }
}

/// Starts to watch for interrupts. That takes a thread, so it waits until an abrupt end could lose or spoil something.
pub(super) type Watcher = Box<dyn FnOnce() + Send>;

/// A job's place in the order.
pub(super) type Ticket = u64;

pub(super) struct Output {
    /// Results that have been written leave their buffers here.
    pub(super) spares: Spares,
    state: Mutex<State>,
    advanced: Condvar,
    cancel: Cancel,
    is_terminal: bool,
}

struct State {
    /// `None` once nothing more may be written.
    destination: Option<Destination>,
    issued: Ticket,
    due: Ticket,
    waiting: HashMap<Ticket, Piece>,
    waiting_bytes: usize,
    /// Threads that are waiting for `due` to move.
    sleepers: usize,
    stand_ins: Vec<u8>,
    /// Every result starts with this, and the first has it taken off.
    separator: &'static str,
    progress: Option<Progress>,
    exit: Exit,
    has_answer: bool,
    failure: Option<io::Error>,
    watcher: Option<Watcher>,
}

impl Output {
    /// `cancel` is used to stop the work when writing fails.
    pub(super) fn new(destination: Destination, cancel: Cancel, watcher: Watcher) -> Self {
        let is_terminal = destination.is_terminal();
        let mut state = State {
            destination: Some(destination),
            issued: 0,
            due: 0,
            waiting: HashMap::new(),
            waiting_bytes: 0,
            sleepers: 0,
            stand_ins: Vec::new(),
            separator: "",
            progress: None,
            exit: Exit::Success,
            has_answer: false,
            failure: None,
            watcher: Some(watcher),
        };
        if !matches!(state.destination, Some(Destination::Standard)) {
            state.heed_interrupts();
        }
        Self { spares: Spares::default(), state: Mutex::new(state), advanced: Condvar::new(), cancel, is_terminal }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while<'a>(&'a self, condition: impl Fn(&State) -> bool) -> MutexGuard<'a, State> {
        let mut state = self.lock();
        state.sleepers += 1;
        state = self.advanced.wait_while(state, |state| condition(state)).unwrap_or_else(PoisonError::into_inner);
        state.sleepers -= 1;
        state
    }

    /// Fails unless it can take a file that is not text, of which there may be several.
    pub(super) fn admit_binary(&self, format: &str, is_one_of_several: bool) -> Result<(), Error> {
        if is_one_of_several {
            Err(Error::unsupported(format!("a {format} file holds one puzzle; write them one at a time")))
        } else if self.is_terminal() {
            Err(Error::unsupported(format!("a {format} file is not text; name one with -o")))
        } else {
            Ok(())
        }
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The handle that is cancelled by an interrupt or a failed write.
    pub(super) fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    pub(super) fn prepare(&self, separator: &'static str, progress: Option<Progress>) {
        let mut state = self.lock();
        state.separator = separator;
        state.progress = progress;
        if state.progress.is_some() {
            state.heed_interrupts();
        }
    }

    /// Says that a job is about to hold more than one result.
    pub(super) fn heed_interrupts(&self) {
        self.lock().heed_interrupts();
    }

    /// Writes whole results, after all those that have tickets. A failure is reported by [`finish`](Self::finish).
    pub(super) fn write(&self, results: &[u8]) {
        self.complete(self.issue(), Piece { results: results.to_vec(), has_answer: true, ..Piece::default() });
    }

    /// The next place in the order, once there is room for another job.
    pub(super) fn issue(&self) -> Ticket {
        let mut state = self.wait_while(|state| state.waiting_bytes > MOST_WAITING_BYTES);
        if state.issued > 0 {
            state.heed_interrupts();
        }
        state.issued += 1;
        state.issued - 1
    }

    /// Writes out what a job has so far, if its turn has come. If it has a lot, it waits for its turn.
    pub(super) fn offer(&self, ticket: Ticket, piece: &mut Piece) {
        let must_wait = piece.results.len() > MOST_WAITING_BYTES / 16;
        let mut state = self.wait_while(|state| must_wait && state.due != ticket);
        state.heed_interrupts();
        if state.due == ticket {
            self.emit(&mut state, mem::take(piece));
        }
    }

    /// Takes the end of a job's results.
    pub(super) fn complete(&self, ticket: Ticket, piece: Piece) {
        let state = &mut *self.lock();
        state.waiting_bytes += piece.bytes();
        state.waiting.insert(ticket, piece);
        while let Some(piece) = state.waiting.remove(&state.due) {
            state.waiting_bytes -= piece.bytes();
            self.emit(state, piece);
            state.due += 1;
        }
        if state.sleepers > 0 {
            self.advanced.notify_all();
        }
    }

    fn emit(&self, state: &mut State, piece: Piece) {
        if state.destination.is_none() {
            return;
        }
        state.exit = state.exit.max(piece.exit);
        state.has_answer |= piece.has_answer;
        let written = match state.progress.clone() {
            Some(progress) => {
                let shows = self.is_terminal || !piece.messages.is_empty();
                progress.advance(piece.puzzles, piece.last_line, shows, || state.write(&piece))
            }
            None => state.write(&piece),
        };
        if let Err(failure) = written {
            state.failure = Some(failure);
            state.destination = None;
            self.cancel.cancel();
        }
        self.spares.give(piece.results);
    }

    /// Ends the output. A file is not replaced if there was nothing but errors to put in it.
    pub(super) fn finish(&self) -> Result<Exit, Error> {
        let mut state = self.lock();
        state.clear_progress();
        // `generate` and `render` report a time-out as an error, with no result.
        let has_only_errors = !state.has_answer && state.exit >= Exit::Error;
        let written = match (state.failure.take(), state.destination.take()) {
            (Some(failure), _) => Err(failure),
            (None, Some(destination)) if !has_only_errors => destination.commit(),
            (None, _) => Ok(()),
        };
        match written {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::new(ErrorKind::Io, format!("the results cannot be written: {cause}")))
            }
            _ => Ok(state.exit),
        }
    }

    /// Ends the output for an interrupt, unless a write is under way or, when `patient`, jobs are still ending.
    #[cfg(unix)]
    pub(super) fn try_abandon(&self, patient: bool) -> bool {
        let Ok(mut state) = self.state.try_lock() else { return false };
        if patient && state.due != state.issued {
            return false;
        }
        state.clear_progress();
        if let Some(destination) = state.destination.take()
            && state.has_answer
            && let Some(draft) = destination.keep_draft()
        {
            _ = writeln!(io::stderr(), "interrupted; the results so far are in {}", draft.display());
        }
        true
    }
}

impl State {
    fn heed_interrupts(&mut self) {
        if let Some(watch) = self.watcher.take() {
            watch();
        }
    }

    fn clear_progress(&mut self) {
        if let Some(progress) = self.progress.take() {
            progress.clear();
        }
    }

    fn write(&mut self, piece: &Piece) -> io::Result<()> {
        if piece.results.len() > WHOLE_WRITE {
            self.heed_interrupts();
        }
        if !piece.results.is_empty()
            && let Some(destination) = &mut self.destination
        {
            for bytes in [&mem::take(&mut self.stand_ins), &piece.results] {
                if !bytes.is_empty() {
                    let separator = mem::take(&mut self.separator);
                    destination.write(bytes.strip_prefix(separator.as_bytes()).unwrap_or(bytes))?;
                }
            }
        }
        self.stand_ins.extend_from_slice(&piece.stand_ins);
        // There is nowhere to report a failure to write a message.
        _ = io::stderr().write_all(piece.messages.as_bytes());
        Ok(())
    }
}
