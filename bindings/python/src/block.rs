//! One-line puzzles on the library's bulk path, which gives only a status and a line for each.

use std::ops::Range;
use std::slice::Chunks;
use std::sync::OnceLock;

use gridwright::Error;
use gridwright::definition::{self, Bulk, Context, Definitions, Outcome, Status, Task};

use crate::input::{Entry, Location};
use crate::report::{Report, bare_json};

/// The one kind whose line holds the whole of a good result. Boggle's, a score, would leave out the words.
const KIND: &str = "sudoku";

/// The bulk path, if there is one that serves.
pub fn bulk(task: Task, context: &Context) -> Option<Box<dyn Bulk>> {
    if context.option("kind").is_none_or(|kind| kind == KIND) { Definitions::bulk(task, context) } else { None }
}

/// Puzzles, each a line with its end.
pub struct Lines {
    bytes: Vec<u8>,
    first: Location,
    /// They are consecutive lines of one input, and not each an input.
    are_consecutive: bool,
    /// Worked out only if a line is looked at again.
    spans: OnceLock<Vec<Range<usize>>>,
}

impl Lines {
    pub fn consecutive(bytes: Vec<u8>, first: Location) -> Self {
        Self { bytes, first, are_consecutive: true, spans: OnceLock::new() }
    }

    pub fn separate(bytes: Vec<u8>) -> Self {
        Self { are_consecutive: false, ..Self::consecutive(bytes, Location { file: None, line: Some(1) }) }
    }

    fn text(&self, index: usize) -> &[u8] {
        &self.bytes[self.spans.get_or_init(|| self.find_spans())[index].clone()]
    }

    fn find_spans(&self) -> Vec<Range<usize>> {
        let mut spans = Vec::new();
        let mut start = 0;
        for line in self.bytes.split_inclusive(|&byte| byte == b'\n') {
            spans.push(start..start + line.len());
            start += line.len();
        }
        spans
    }

    fn place(&self, index: usize) -> Location {
        let below = if self.are_consecutive { index } else { 0 };
        Location { line: self.first.line.map(|line| line + below), ..self.first.clone() }
    }

    /// Reads one of them in the ordinary way.
    pub fn entry(&self, index: usize, context: &Context) -> Entry {
        let place = self.place(index);
        let read = Definitions::new(self.text(index), context).next().map(|(_, read)| read);
        let read = read.unwrap_or_else(|| Err(Error::input("no puzzle found")));
        let number = place.line.unwrap_or(1);
        Entry::new(place, read.map_err(|error| error.at_line(number)))
    }
}

/// Lines and their answers.
pub struct Block {
    pub puzzles: Lines,
    pub slots: Vec<Slot>,
    answers: String,
}

pub enum Slot {
    /// Its line is this range of the block's answers.
    Brief {
        status: Status,
        start: u32,
        end: u32,
    },
    Whole(Box<Report>),
}

impl Block {
    /// `ordinary` answers the puzzles that `bulk` hands back.
    pub fn answer(puzzles: Lines, bulk: &dyn Bulk, task: Task, ordinary: impl Fn(&Lines, usize) -> Report) -> Self {
        let answers = String::with_capacity(puzzles.bytes.len());
        let mut writer = BlockWriter { puzzles: &puzzles, task, ordinary, answers, slots: Vec::new() };
        bulk.answer(&puzzles.bytes, &mut writer);
        let BlockWriter { answers, slots, .. } = writer;
        Self { puzzles, slots, answers }
    }

    pub fn status(&self, index: usize) -> &'static str {
        match &self.slots[index] {
            Slot::Brief { status, .. } => status.as_str(),
            Slot::Whole(report) => report.status,
        }
    }

    pub fn line(&self, index: usize) -> &str {
        match &self.slots[index] {
            Slot::Brief { start, end, .. } => &self.answers[*start as usize..*end as usize],
            Slot::Whole(report) => &report.line,
        }
    }

    /// The rows of a solution that is kept as a line alone. Each byte is a cell.
    pub fn rows(&self, index: usize) -> Option<Chunks<'_, u8>> {
        let is_solved = matches!(self.slots[index], Slot::Brief { status: Status::Unique | Status::Solved, .. });
        let cells = self.line(index).as_bytes();
        is_solved.then(|| cells.chunks(cells.len().isqrt()))
    }

    /// `None` if there is more to say than the line does: a clash, or where two solutions differ.
    pub fn json(&self, index: usize, context: &Context) -> Option<String> {
        let mut outcome = match self.slots[index] {
            Slot::Brief { status, .. } => Outcome::new(status),
            Slot::Whole(ref report) => return Some(report.json.clone()),
        };
        let spell = |row: &[u8]| row.iter().map(|&cell| char::from(cell).to_string()).collect();
        outcome.set_grid(self.rows(index)?.map(spell).collect());
        if self.puzzles.text(index).trim_ascii().len() == self.line(index).len() {
            return Some(bare_json(&self.puzzles.place(index), KIND, &outcome));
        }
        // What stands beside the cells may be an ID, or call for a warning.
        let Entry { place, definition } = self.puzzles.entry(index, context);
        let definition = definition.ok()?;
        for warning in definition.warnings() {
            outcome.warn(warning);
        }
        Some(Report::new(&place, &definition, outcome, false).json)
    }
}

struct BlockWriter<'a, F> {
    puzzles: &'a Lines,
    task: Task,
    ordinary: F,
    answers: String,
    slots: Vec<Slot>,
}

impl<F: Fn(&Lines, usize) -> Report> definition::Answers for BlockWriter<'_, F> {
    fn write(&mut self, lines: &[u8], status: Status) {
        // The bulk path proves uniqueness unasked.
        let status = if self.task == Task::First && status == Status::Unique { Status::Solved } else { status };
        let lines = str::from_utf8(lines).expect("answers are text");
        let mut start = self.answers.len() as u32;
        self.answers.push_str(lines);
        for line in lines.split_terminator('\n') {
            let end = start + line.len() as u32;
            self.slots.push(Slot::Brief { status, start, end });
            start = end + 1;
        }
    }

    fn defer(&mut self, index: usize) {
        self.slots.push(Slot::Whole(Box::new((self.ordinary)(self.puzzles, index))));
    }
}
