//! `solve_many`: deals puzzles out to all cores, in blocks where the bulk path takes them.

use std::iter::{self, Peekable};
use std::slice;
use std::sync::Arc;

use gridwright::Error;
use gridwright::definition::{Bulk, Context, Definitions, Detail, Task};
use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString};

use crate::answers::{Answers, Piece};
use crate::block::{self, Block, Lines};
use crate::fault::{Fault, guarded};
use crate::input::{Entry, Input, Location};
use crate::report::Report;
use crate::settings::Settings;
use crate::waiting::wait;
use crate::{parallel, tasks};

/// Enough to keep the kernel's lanes full, and few enough that a small batch is still shared out.
const BLOCK_BYTES: usize = 64 << 10;

/// One of a list of puzzles, or why Python could make nothing of it.
type Item = Result<Input, Error>;

enum Job<'a> {
    Unread(&'a Item),
    Read(Box<Entry>),
    Lines(Lines, &'a dyn Bulk),
}

/// Solves a list of puzzles. `convert` makes an input of any that is not text.
#[pyfunction]
pub fn solve_each(
    task: &str,
    puzzles: &Bound<'_, PyList>,
    convert: &Bound<'_, PyAny>,
    settings: &Settings,
) -> PyResult<Answers> {
    let mut items = Vec::with_capacity(puzzles.len());
    for puzzle in puzzles {
        items.push(item(&puzzle, convert)?);
    }
    // They are Python's strings, which this thread can release more cheaply than another.
    let items = Arc::new(items);
    let shared = Arc::clone(&items);
    Batch::run(puzzles.py(), task, settings, move |batch| {
        let mut items = shared.iter().peekable();
        Ok(batch.answer(iter::from_fn(|| batch.gather(&mut items).or_else(|| items.next().map(Job::Unread)))))
    })
}

/// Solves every puzzle within one input.
#[pyfunction]
pub fn solve_within(py: Python<'_>, task: &str, puzzles: Input, settings: &Settings) -> PyResult<Answers> {
    Batch::run(py, task, settings, move |batch| {
        let whole = Location { line: None, ..puzzles.place(1) };
        let mut stream = puzzles.open(&batch.context).map_err(|error| whole.locate(error))?;
        // A reader's panic costs one puzzle. Two in a row may mean that the stream is stuck, and end the call.
        let mut has_panicked = false;
        let jobs = iter::from_fn(|| {
            let mut cut = || Ok(batch.cut(&puzzles, &mut stream));
            let job = if has_panicked { cut() } else { guarded(cut) };
            has_panicked = job.is_err();
            job.unwrap_or_else(|bug| Some(Job::Read(Box::new(Entry { place: whole.clone(), definition: Err(bug) }))))
        });
        Ok(batch.answer(jobs))
    })
}

fn item(puzzle: &Bound<'_, PyAny>, convert: &Bound<'_, PyAny>) -> PyResult<Item> {
    let py = puzzle.py();
    let input = match puzzle.cast::<PyString>() {
        Ok(text) => PyBackedStr::try_from(text.clone()).map(Input::Text),
        Err(_) => convert.call1((puzzle,)).and_then(|input| input.extract()),
    };
    let is_its_own = |error: &PyErr| {
        error.is_instance_of::<PyTypeError>(py)
            || error.is_instance_of::<PyValueError>(py)
            || error.is_instance_of::<PyOSError>(py)
    };
    match input {
        Err(error) if is_its_own(&error) => Ok(Err(Error::input(error.value(py).to_string()))),
        input => input.map(Ok),
    }
}

/// What all the jobs share.
struct Batch {
    task: Task,
    context: Context,
    threads: usize,
    has_stats: bool,
    bulk: Option<Box<dyn Bulk>>,
}

impl Batch {
    fn run(
        py: Python<'_>,
        task: &str,
        settings: &Settings,
        work: impl FnOnce(&Self) -> Result<Answers, Fault> + Send + 'static,
    ) -> PyResult<Answers> {
        let task = tasks::named(task)?;
        let has_stats = settings.has_stats;
        wait(py, &settings.context, move |context| {
            Definitions::check_options(context)?;
            let threads = context.threads();
            let context = context.clone().with_threads(1).with_detail(Detail::Data);
            let bulk = if has_stats { None } else { block::bulk(task, &context) };
            work(&Self { task, context, threads, has_stats, bulk })
        })
    }

    /// A block of the leading items, if the first is a line that the bulk path takes.
    fn gather(&self, items: &mut Peekable<slice::Iter<'_, Item>>) -> Option<Job<'_>> {
        let bulk = self.bulk.as_deref()?;
        let mut bytes = Vec::new();
        while bytes.len() < BLOCK_BYTES
            && let Some(Ok(Input::Text(text))) = items.peek()
        {
            let start = bytes.len();
            bytes.extend_from_slice(text.strip_suffix('\n').unwrap_or(text).as_bytes());
            bytes.push(b'\n');
            if bulk.measure(&bytes[start..]) != (bytes.len() - start, 1) {
                bytes.truncate(start);
                break;
            }
            items.next();
        }
        (!bytes.is_empty()).then(|| Job::Lines(Lines::separate(bytes), bulk))
    }

    /// The next block or puzzle of a stream.
    fn cut(&self, input: &Input, stream: &mut Definitions<'_>) -> Option<Job<'_>> {
        if let Some(bulk) = self.bulk.as_deref()
            && let Some((lines, bytes)) = stream.next_block(bulk, BLOCK_BYTES)
        {
            return Some(Job::Lines(Lines::consecutive(bytes.to_vec(), input.place(lines.start)), bulk));
        }
        stream.next().map(|(line, read)| Job::Read(Box::new(Entry::new(input.place(line), read))))
    }

    /// After an interrupt some results are missing, but then nobody is waiting for them.
    fn answer<'a>(&self, jobs: impl Iterator<Item = Job<'a>>) -> Answers {
        let is_wanted = || self.context.limits().interruption().is_none();
        let pieces =
            parallel::map(self.threads, jobs.take_while(|_| is_wanted()), |job| is_wanted().then(|| self.work(job)));
        Answers::new(pieces.into_iter().flatten().collect(), self.task, &self.context)
    }

    fn work(&self, job: Job<'_>) -> Piece {
        let report = |entry| Report::of(entry, self.task, &self.context, self.has_stats);
        match job {
            Job::Read(entry) => Piece::One(report(*entry)),
            Job::Unread(item) => {
                let read = guarded(|| Ok(item.as_ref().map_err(Error::clone)?.only(&self.context)));
                Piece::One(read.map_or_else(|fault| Report::failure(&Location::default(), None, &fault), report))
            }
            Job::Lines(lines, bulk) => {
                let ordinary = |lines: &Lines, index| report(lines.entry(index, &self.context));
                Piece::Block(Block::answer(lines, bulk, self.task, ordinary))
            }
        }
    }
}
