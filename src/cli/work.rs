//! Does one job: parses its puzzles, answers them and writes the answers up.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::options::Format;
use super::output::{Output, Piece, Ticket};
use super::report::{Location, Style};
use crate::Error;
use crate::definition::reading::{Entry, TOML_SEPARATOR};
use crate::definition::{Answers, Bulk, Context, Definition, Definitions, Detail, Outcome, Status, Task};
use crate::engine::Shard;
use crate::read::Lines;

/// Long enough that handing a job over costs little, and short enough that results seem to come at once.
const JOB_TIME: Duration = Duration::from_millis(2);
const MOST_PUZZLES_PER_JOB: usize = 512;

/// What is done to each puzzle.
#[derive(PartialEq)]
pub(super) enum Action {
    Task(Task),
    /// List every solution.
    All,
    /// Write it in this format.
    Convert(String),
}

/// The input that a job comes from.
#[derive(Clone, Default)]
pub(super) struct Origin {
    pub(super) name: String,
    /// The lines in earlier inputs, for the progress bar.
    pub(super) lines_before: u64,
    /// It is known to be, or to be part of, a batch.
    pub(super) is_batch: bool,
}

pub(super) struct Job {
    pub(super) ticket: Ticket,
    pub(super) origin: Arc<Origin>,
    pub(super) load: Load,
}

pub(super) enum Load {
    /// The first puzzle, which may be the only one, so its count gets every thread and this share.
    First(Box<Entry>, Shard),
    Entries(Vec<Entry>),
    /// Raw lines, each a puzzle: `count` of them, numbered from `first` in steps of `step`.
    Block {
        lines: Vec<u8>,
        first: usize,
        step: usize,
        count: usize,
    },
}

impl Load {
    /// How much unparsed text it holds.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::First(entry, _) => entry.bytes(),
            Self::Entries(entries) => entries.iter().map(Entry::bytes).sum(),
            Self::Block { lines, .. } => lines.len(),
        }
    }
}

/// What all the jobs of a run share.
pub(super) struct Worker<'a> {
    pub(super) action: Action,
    pub(super) context: Context,
    /// It answers the lines that it knows if the style is bare. Otherwise it only finds them, for jobs to parse.
    pub(super) bulk: Option<Box<dyn Bulk>>,
    pub(super) threads: usize,
    pub(super) output: &'a Output,
    style: Style,
    puzzles_per_job: AtomicUsize,
}

impl<'a> Worker<'a> {
    pub(super) fn new(action: Action, mut style: Style, context: Context, threads: usize, output: &'a Output) -> Self {
        let context = context.with_detail(match style.format {
            Format::Text => Detail::Full,
            Format::Line => Detail::Line,
            Format::Json => Detail::Data,
        });
        let bulk = match &action {
            // A kind that has to be named may read a line by its neighbours, so it is never parsed in blocks.
            Action::Task(task) if style.is_bare() || context.option("kind").is_none() => {
                Definitions::bulk(*task, &context)
            }
            _ => None,
        };
        if let Action::Convert(to) = &action {
            // An error takes a puzzle's place only where the format has one line for each.
            style.format = if to == "line" { Format::Line } else { Format::Text };
        }
        Self { action, context, bulk, threads, output, style, puzzles_per_job: AtomicUsize::new(1) }
    }

    /// What comes between two results.
    pub(super) fn separator(&self) -> &'static str {
        match &self.action {
            Action::Convert(to) if to == "toml" => TOML_SEPARATOR,
            Action::Convert(_) => "",
            _ => self.style.separator(),
        }
    }

    pub(super) fn puzzles_per_job(&self) -> usize {
        self.puzzles_per_job.load(Ordering::Relaxed)
    }

    /// The most bytes in a block of lines, or `None` while puzzles should go one by one.
    pub(super) fn block_bytes(&self) -> Option<usize> {
        const LINE_BYTES: usize = 82;
        if self.style.is_bare() {
            return Some(usize::MAX);
        }
        let puzzles = self.puzzles_per_job();
        if puzzles >= 8 { Some(puzzles * LINE_BYTES) } else { None }
    }

    pub(super) fn run(&self, Job { ticket, origin, load }: Job) {
        let mut run = Run { worker: self, ticket, origin: &origin, piece: Piece::default() };
        match load {
            Load::First(entry, shard) => {
                run.puzzle(*entry, &self.context.clone().with_threads(self.threads).with_shard(shard), origin.is_batch);
            }
            Load::Entries(entries) => run.entries(entries.into_iter()),
            Load::Block { lines, first, step, .. } if !self.style.is_bare() => {
                run.piece.results = self.output.spares.take(8 * lines.len());
                let puzzles = Definitions::of(Lines::open(&lines[..], None), &self.context);
                run.entries(puzzles.map(|(line, read)| renumbered(first + (line - 1) * step, read)));
                self.output.spares.give(lines);
            }
            Load::Block { lines, first, step, count } => {
                run.piece.results = self.output.spares.take(lines.len());
                let mut block = BlockRun { run: &mut run, rest: &lines, index: 0, first, step, count };
                if let Some(bulk) = &self.bulk {
                    bulk.answer(&lines, &mut block);
                }
                run.piece.puzzles = count as u64;
                run.piece.last_line = origin.lines_before + (first + (count - 1) * step) as u64;
                self.output.spares.give(lines);
            }
        }
        self.output.complete(ticket, run.piece);
    }

    /// Sizes later jobs by this one. They grow slowly, since a quick result waits for any slow one in its job.
    fn learn_pace(&self, puzzles: usize, time: Duration, ticket: Ticket) {
        let fitting = JOB_TIME.as_nanos() * puzzles as u128 / time.as_nanos().max(1);
        let most = if self.output.is_terminal() { 1 } else { MOST_PUZZLES_PER_JOB.min(1 + ticket as usize / 16) };
        self.puzzles_per_job.store(fitting.clamp(1, most as u128) as usize, Ordering::Relaxed);
    }
}

/// One job under way.
struct Run<'a> {
    worker: &'a Worker<'a>,
    ticket: Ticket,
    origin: &'a Origin,
    piece: Piece,
}

impl Run<'_> {
    fn entries(&mut self, entries: impl Iterator<Item = Entry>) {
        let start = Instant::now();
        let mut count = 0;
        for entry in entries {
            self.puzzle(entry, &self.worker.context, true);
            count += 1;
        }
        self.worker.learn_pace(count, start.elapsed(), self.ticket);
    }

    fn puzzle(&mut self, entry: Entry, context: &Context, is_headed: bool) {
        let style = self.worker.style;
        let line = entry.line;
        let mut place = Location { source: &self.origin.name, line, kind: context.option("kind"), id: None, is_headed };
        if self.worker.output.cancel().is_cancelled() {
            return style.outcome(&place, &Outcome::new(Status::Cancelled), &mut self.piece);
        }
        match guarded(|| entry.parse(context)) {
            Ok(definition) => {
                place.kind = Some(definition.kind());
                place.id = definition.id();
                if let Err(error) = guarded(|| self.act(&definition, context, place)) {
                    style.error(&place, &error, &mut self.piece);
                }
            }
            Err(error) => style.error(&place, &error, &mut self.piece),
        }
        self.piece.puzzles += 1;
        self.piece.last_line = self.origin.lines_before + line as u64;
    }

    fn act(&mut self, definition: &Definition, context: &Context, place: Location) -> Result<(), Error> {
        let style = self.worker.style;
        match &self.worker.action {
            Action::Task(task) => style.outcome(&place, &definition.run(*task, context)?, &mut self.piece),
            Action::All => self.list(definition.solutions(context)?, place),
            Action::Convert(to) if let Some(bytes) = definition.export_binary(to, context)? => {
                self.worker.output.admit_binary(to, self.origin.is_batch)?;
                self.piece.answer(Status::Solved).extend(bytes);
                self.piece.warn(&place, definition.warnings());
            }
            Action::Convert(to) => {
                let text = definition.export(to, context)?;
                // With no separator, files of several lines would run together into another puzzle.
                if self.origin.is_batch && self.worker.separator().is_empty() && text.trim_end().contains('\n') {
                    return Err(Error::unsupported(format!(
                        "a {to} file holds one puzzle; convert them one at a time"
                    )));
                }
                let warnings = [definition.warnings(), &definition.caveats(to)].concat();
                Style::exported(&place, self.worker.separator(), &text, &warnings, &mut self.piece);
            }
        }
        Ok(())
    }

    /// Streams the solutions: the first few one by one, and then whenever a job's worth of time has passed.
    fn list(&mut self, solutions: impl Iterator<Item = Outcome>, mut place: Location) {
        let mut offered = Instant::now();
        for (index, outcome) in solutions.enumerate() {
            let warned = self.piece.messages.len();
            self.worker.style.outcome(&place, &outcome, &mut self.piece);
            // Every solution has the same warnings.
            if index > 0 && !self.worker.style.stats {
                self.piece.messages.truncate(warned);
            }
            place.is_headed = false;
            if index < 16 || offered.elapsed() > JOB_TIME {
                self.worker.output.offer(self.ticket, &mut self.piece);
                offered = Instant::now();
            }
            if self.worker.output.cancel().is_cancelled() {
                break;
            }
        }
    }
}

/// A puzzle that was read from a block, at its line in the whole input.
fn renumbered(line: usize, read: Result<Definition, Error>) -> Entry {
    Entry::new(line, read.map_err(|error| error.at_line(line)))
}

/// A plugin's panic costs its own puzzle and not the batch.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::unsupported("a bug stopped work on this puzzle")))
}

/// A block on the bulk path. `rest` starts at its line `index`.
struct BlockRun<'a, 'b> {
    run: &'a mut Run<'b>,
    rest: &'a [u8],
    index: usize,
    first: usize,
    step: usize,
    count: usize,
}

impl Answers for BlockRun<'_, '_> {
    fn write(&mut self, lines: &[u8], status: Status) {
        self.run.piece.answer(status).extend_from_slice(lines);
    }

    fn defer(&mut self, index: usize) {
        let mut lines = self.rest.split_inclusive(|&byte| byte == b'\n');
        let passed: usize = lines.by_ref().take(index - self.index).map(<[u8]>::len).sum();
        let line = lines.next().unwrap_or_default();
        self.rest = &self.rest[passed..];
        self.index = index;
        let worker = self.run.worker;
        // This one may be slow, so those before it shouldn't wait.
        worker.output.offer(self.run.ticket, &mut self.run.piece);
        let context = worker.context.clone().with_threads(if self.count == 1 { worker.threads } else { 1 });
        for (_, definition) in Definitions::of(Lines::open(line, None), &context) {
            self.run.puzzle(renumbered(self.first + index * self.step, definition), &context, true);
        }
    }
}
