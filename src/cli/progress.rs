//! The progress bar, which appears on a terminal once the work has run long.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(120);

/// Progress is counted in lines, and the total is estimated from the lines and bytes read so far.
#[derive(Clone)]
pub(super) struct Progress {
    bar: ProgressBar,
    counts: Arc<Counts>,
}

#[derive(Default)]
struct Counts {
    total_bytes: Option<u64>,
    bytes: AtomicU64,
    lines: AtomicU64,
    puzzles: AtomicU64,
}

impl Progress {
    /// `None` unless standard error is a terminal.
    pub(super) fn start(total_bytes: impl FnOnce() -> Option<u64>) -> Option<Self> {
        if !io::stderr().is_terminal() {
            return None;
        }
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden());
        let progress = Self { bar, counts: Arc::new(Counts { total_bytes: total_bytes(), ..Counts::default() }) };
        let shown = progress.clone();
        std::thread::Builder::new().spawn(move || shown.animate()).ok()?;
        Some(progress)
    }

    fn animate(&self) {
        std::thread::sleep(DELAY);
        while !self.bar.is_finished() {
            let puzzles = self.counts.puzzles.load(Ordering::Relaxed);
            let template = match (puzzles, self.counts.total_bytes) {
                (0, _) => "{spinner} working, {elapsed}",
                (_, None) => "{spinner} {msg} done, {elapsed}",
                (_, Some(_)) => "{bar:30} {percent}%, {msg} done, {eta} left",
            };
            self.bar
                .set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner()));
            self.bar.set_message(HumanCount(puzzles).to_string());
            if self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.tick();
            std::thread::sleep(TICK);
        }
    }

    pub(super) fn note_read(&self, bytes: &[u8]) {
        let add = |count: &AtomicU64, more: usize| count.fetch_add(more as u64, Ordering::Relaxed) + more as u64;
        let lines = add(&self.counts.lines, memchr::memchr_iter(b'\n', bytes).count());
        let read = add(&self.counts.bytes, bytes.len()).max(1);
        if let Some(total) = self.counts.total_bytes {
            self.bar.set_length((lines as f64 * total as f64 / read as f64) as u64);
        }
    }

    /// The lines read so far, in all the inputs.
    pub(super) fn lines_read(&self) -> u64 {
        self.counts.lines.load(Ordering::Relaxed)
    }

    /// Counts finished puzzles, and runs `write`, with the bar out of the way if that writes to the terminal.
    pub(super) fn advance<T>(&self, puzzles: u64, line: u64, shows: bool, write: impl FnOnce() -> T) -> T {
        self.counts.puzzles.fetch_add(puzzles, Ordering::Relaxed);
        self.bar.set_position(line.max(self.bar.position()));
        if shows { self.bar.suspend(write) } else { write() }
    }

    pub(super) fn clear(&self) {
        self.bar.finish_and_clear();
    }
}
