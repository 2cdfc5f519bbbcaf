//! Hands whole blocks of 81-character lines to the kernel, bare or with an ID or remarks.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::HashSet;

use super::layout::{could_be_sukaku_row, has_columns, plain_parts, solves};
use crate::definition::reading::headings::mentions_in;
use crate::definition::{Answers, Bulk, Context, Detail, Engine, Names, Status, Task};
use gridwright_core::kernels::classic::{Batch, Verdict};

const CELLS: usize = 81;

/// After this many plain lines in a row, a block takes no other sort, and so needs no copying.
const PLAIN_RUN: usize = 64;

thread_local! {
    static BATCH: RefCell<Batch> = RefCell::new(Batch::new());
}

struct PlainLines {
    task: Task,
    limit: u64,
    /// IDs will be written, so a line is not always all that there is to know of it.
    has_ids: bool,
    /// To look for the names of variants in remarks.
    context: Context,
    names: OnceLock<Arc<Names>>,
}

/// The bulk path, unless an option could make a plain line mean anything but a classic sudoku.
pub(super) fn plain_lines(task: Task, context: &Context) -> Option<Box<dyn Bulk>> {
    let limit = match task {
        Task::Solve | Task::First => 2,
        Task::Count => context.limits().most_solutions().unwrap_or(u64::MAX),
        _ => return None,
    };
    let is_classic = ["size", "boxes", "symbols"].iter().all(|name| context.option(name).is_none());
    let lines = PlainLines {
        task,
        limit,
        has_ids: context.detail() != Detail::Line,
        context: context.clone(),
        names: OnceLock::new(),
    };
    (is_classic && context.engine() == Engine::Auto).then(|| Box::new(lines) as _)
}

/// The length of the line that `input` starts with, if it is only cells.
fn bare_length(input: &[u8]) -> Option<usize> {
    let (cells, length) = match input.split_first_chunk::<CELLS>()? {
        (cells, [b'\n', ..]) => (cells, CELLS + 1),
        (cells, [b'\r', b'\n', ..]) => (cells, CELLS + 2),
        _ => return None,
    };
    // No early exit, so that this is a few vector instructions.
    let any = |test: fn(u8) -> bool| cells.iter().fold(false, |found, &cell| found | test(cell));
    let is_plain = !any(|cell| !cell.is_ascii_digit() && cell != b'.');
    // Zeros beside dots may be values, which the layouts know how to tell.
    let has_two_blanks = any(|cell| cell == b'0') && any(|cell| cell == b'.');
    (is_plain && !has_two_blanks && !could_be_sukaku_row(cells)).then_some(length)
}

/// The first line of `input` without its end, and its length with it.
fn first_line(input: &[u8]) -> Option<(&[u8], usize)> {
    let line = &input[..memchr::memchr(b'\n', input)?];
    Some((line.strip_suffix(b"\r").unwrap_or(line), line.len() + 1))
}

/// Whether every line of a measured block is bare cells, all with the same line end.
fn is_bare(block: &[u8]) -> bool {
    let ends = |length: usize| block.chunks(length).map(|line| line.get(CELLS..));
    ends(CELLS + 1).all(|end| matches!(end, Some([b'\n'])))
        || ends(CELLS + 2).all(|end| matches!(end, Some([b'\r', b'\n'])))
}

impl Bulk for PlainLines {
    fn line_length(&self, input: &[u8]) -> Option<usize> {
        self.length_of(input, &mut HashSet::default())
    }

    fn measure(&self, input: &[u8]) -> (usize, usize) {
        let mut bytes = 0;
        let mut lines = 0;
        while let Some(length) = bare_length(&input[bytes..]) {
            bytes += length;
            lines += 1;
        }
        if lines < PLAIN_RUN {
            let mut seen = HashSet::default();
            while let Some(length) = self.length_of(&input[bytes..], &mut seen) {
                bytes += length;
                lines += 1;
            }
        }
        (bytes, lines)
    }

    fn answer(&self, block: &[u8], answers: &mut dyn Answers) {
        let mut plain = Vec::new();
        let mut rest = if is_bare(block) { &[] } else { block };
        plain.reserve(rest.len());
        let mut stored = Vec::new();
        while let Some((line, length)) = first_line(rest) {
            let parts = plain_parts(line);
            let index = plain.len() / (CELLS + 1);
            if let Some(parts) = &parts
                && let Some(solution) = parts.solution()
            {
                stored.push((index, parts.cells, solution));
            }
            plain.extend_from_slice(parts.map_or(line, |parts| parts.cells));
            plain.push(b'\n');
            rest = &rest[length..];
        }
        BATCH.with_borrow_mut(|batch| {
            batch.solve(if plain.is_empty() { block } else { &plain }, self.limit);
            let mut index = 0;
            // The ordinary path refuses a puzzle whose stored solution is wrong.
            let misfits = stored.into_iter().filter(|&(puzzle, cells, grid)| {
                !batch.unique_lines(puzzle..puzzle + 1).starts_with(grid) && !solves(grid, cells)
            });
            for end in misfits.map(|(puzzle, ..)| puzzle).chain([batch.len()]) {
                while index < end {
                    index += self.answer_from(batch, index..end, answers);
                }
                if end < batch.len() {
                    answers.defer(end);
                    index += 1;
                }
            }
        });
    }
}

impl PlainLines {
    /// The length of the next line, if the kernel can take it. Remarks repeat from line to line, so each is searched
    /// for the name of a variant just once: a block ends at one that has any, so those `seen` have none.
    fn length_of<'a>(&self, input: &'a [u8], seen: &mut HashSet<&'a [u8]>) -> Option<usize> {
        let (line, length) = first_line(input)?;
        let words = plain_parts(line)?.words();
        let needs_reading = (self.has_ids && has_columns(line))
            || (!words.is_empty() && seen.insert(words) && self.names_a_variant(words));
        (!needs_reading).then_some(length)
    }

    fn names_a_variant(&self, remarks: &[u8]) -> bool {
        let names = self.names.get_or_init(|| Names::of(&self.context));
        let mentions = mentions_in(names, 0, &String::from_utf8_lossy(remarks));
        mentions.iter().any(|mention| !mention.is_of("sudoku"))
    }

    /// Answers the first of these puzzles and perhaps more, and returns how many.
    fn answer_from(&self, batch: &Batch, puzzles: Range<usize>, answers: &mut dyn Answers) -> usize {
        let index = puzzles.start;
        match (self.task, batch.verdict(index), batch.count(index)) {
            (Task::Count, _, Some(count)) => answers.write(format!("{count}\n").as_bytes(), Status::Counted),
            (Task::Solve | Task::First, Verdict::Unique, _) => {
                let lines = batch.unique_lines(puzzles);
                answers.write(lines, Status::Unique);
                return lines.len() / (CELLS + 1);
            }
            (Task::Solve | Task::First, Verdict::None, _) => answers.write(b"none\n", Status::None),
            (Task::Solve, Verdict::Multiple, _) => answers.write(b"multiple\n", Status::Multiple),
            _ => answers.defer(index),
        }
        1
    }
}
