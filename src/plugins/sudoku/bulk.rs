//! Hands whole blocks of plain 81-character lines to the kernel.

use std::cell::RefCell;

use super::kernel::{Batch, Verdict};
use super::layout::could_be_sukaku_row;
use crate::definition::reading::{Answers, Bulk};
use crate::definition::{Context, Engine, Status, Task};

const CELLS: usize = 81;

thread_local! {
    static BATCH: RefCell<Batch> = RefCell::new(Batch::new());
}

struct PlainLines {
    task: Task,
    limit: u64,
}

/// The bulk path, unless an option could make a plain line mean anything but a classic sudoku.
pub(super) fn plain_lines(task: Task, context: &Context) -> Option<Box<dyn Bulk>> {
    let limit = match task {
        Task::Solve | Task::First => 2,
        Task::Count => context.limits().most_solutions().unwrap_or(u64::MAX),
        _ => return None,
    };
    let is_classic = context.option("kind").is_none_or(|kind| kind == "sudoku")
        && ["words", "size", "boxes", "symbols"].iter().all(|name| context.option(name).is_none());
    (is_classic && context.engine() == Engine::Auto).then(|| Box::new(PlainLines { task, limit }) as _)
}

impl Bulk for PlainLines {
    fn line_length(&self, input: &[u8]) -> Option<usize> {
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

    fn answer(&self, block: &[u8], answers: &mut dyn Answers) {
        BATCH.with_borrow_mut(|batch| {
            batch.solve(block, self.limit);
            let mut index = 0;
            while index < batch.len() {
                index += self.answer_from(batch, index, answers);
            }
        });
    }
}

impl PlainLines {
    /// Answers puzzle `index` and perhaps more, and returns how many.
    fn answer_from(&self, batch: &Batch, index: usize, answers: &mut dyn Answers) -> usize {
        match (self.task, batch.verdict(index), batch.count(index)) {
            (Task::Count, _, Some(count)) => answers.write(format!("{count}\n").as_bytes(), Status::Counted),
            (Task::Solve | Task::First, Verdict::Unique, _) => {
                let lines = batch.unique_lines(index);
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
