//! Handing a classic 9x9 sudoku to the kernel.

use super::houses::Division;
use super::sheet::{SudokuSheet, uses_entries};
use crate::Error;
use crate::definition::{Board, Context, Detail, Engine, Outcome, Status, Task};
use crate::engine::{End, Limits, Model, Shard, Solution, Tally};
use gridwright_core::kernels::classic::{self as kernel, Answer};

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;
/// A count that ends within this many of the kernel's polls, a millisecond or two, starts no thread.
const POLLS_ALONE: u64 = 8;

/// Makes the general engine's board.
type Build<'a> = dyn Fn() -> Result<Board, Error> + 'a;

/// The outcome for a sudoku with no further rules, or `None` where the general engine must do the task or has more to say about it.
pub(super) fn answer(
    board: &Build<'_>,
    sheet: &SudokuSheet,
    task: Task,
    context: &Context,
) -> Result<Option<Outcome>, Error> {
    let limits = context.limits();
    let is_classic = sheet.size == SIDE && matches!(sheet.division, None | Some(Division::Boxes(3, 3)));
    if !is_classic || sheet.unusual.is_some() || context.engine() == Engine::General || limits.guesses.is_some() {
        return Ok(None);
    }
    let wanted = match task {
        Task::Solve => 2,
        Task::First => 1,
        Task::Count if context.shard() == Shard::WHOLE && limits.most_solutions() != Some(0) => {
            limits.most_solutions().unwrap_or(u64::MAX)
        }
        _ => return Ok(None),
    };
    let is_shared = task == Task::Count && context.threads() > 1;
    let mut polls = 0;
    let found = kernel::solve(&candidates(sheet, context), wanted, &mut || {
        polls += 1;
        is_shared && polls > POLLS_ALONE || limits.interruption().is_some()
    });
    if is_shared && polls > POLLS_ALONE {
        let board = board()?;
        let tally = board.model().count_in_pieces(Shard::WHOLE, context.threads(), false, limits, &count_piece)?;
        return Ok(Some(Outcome::counted(&tally, "kernel")));
    }
    let status = match (found.end, task, found.count) {
        (kernel::End::GaveUp, ..) => return Ok(None),
        (kernel::End::Stopped, ..) => Status::cut_short(limits.interruption().unwrap_or(End::Cancelled)),
        (kernel::End::Limit, Task::Count, _) => Status::Limit,
        (_, Task::Count, _) => Status::Counted,
        (_, Task::First, 1..) => Status::Solved,
        (.., 1) => Status::Unique,
        // A clash to name, or a second solution to show.
        _ if context.detail() > Detail::Line => return Ok(None),
        (.., 0) => Status::None,
        _ => Status::Multiple,
    };
    let mut outcome = match task {
        Task::Count => Outcome::new(status),
        _ => present(status, &found, board, sheet, context)?,
    };
    if task == Task::Count {
        outcome.set_count(found.count.into());
    }
    outcome.set_effort("kernel", found.guesses);
    Ok(Some(outcome))
}

/// Counts a classic sudoku's model with the kernel, unless that gives up.
fn count_piece(piece: &Model, limits: &Limits) -> Result<Tally, Error> {
    let Some(left) = piece.propagated(limits) else { return piece.count(limits) };
    let candidates = std::array::from_fn(|cell| left[cell].iter().map(|digit| 1 << (digit - 1)).sum());
    let wanted = limits.most_solutions().unwrap_or(u64::MAX);
    let found = kernel::solve(&candidates, wanted, &mut || limits.interruption().is_some());
    let end = match found.end {
        kernel::End::GaveUp => return piece.count(limits),
        kernel::End::Stopped => limits.interruption().unwrap_or(End::Cancelled),
        kernel::End::Limit => End::Limit,
        kernel::End::Exhausted => End::Exhausted,
    };
    Ok(Tally { solutions: found.count.into(), end, guesses: found.guesses })
}

fn candidates(sheet: &SudokuSheet, context: &Context) -> [u16; CELLS] {
    let mut masks = [kernel::ALL_DIGITS; CELLS];
    let bit = |digit: u32| 1 << (digit - 1);
    for (cell, digit) in sheet.clues(uses_entries(context)) {
        masks[cell.index()] &= bit(digit);
    }
    for (cell, digits) in &sheet.candidates {
        masks[cell.index()] &= digits.iter().map(bit).sum::<u16>();
    }
    masks
}

/// Only a picture needs a board.
fn present(
    status: Status,
    found: &Answer,
    board: &Build<'_>,
    sheet: &SudokuSheet,
    context: &Context,
) -> Result<Outcome, Error> {
    let mut outcome = Outcome::new(status);
    let (Status::Unique | Status::Solved, Some(digits)) = (status, found.solution) else {
        return Ok(outcome);
    };
    let row = |row: &[u8]| row.iter().map(|&digit| sheet.symbol(digit.into())).collect();
    match context.detail() {
        Detail::Full => {
            let solution = Solution(digits.map(u32::from).into());
            outcome = board()?.present(status, &[solution], context);
        }
        Detail::Line if sheet.symbols.is_empty() => {
            outcome.set_line(digits.iter().map(|digit| char::from(b'0' + digit)).collect::<String>());
        }
        _ => _ = outcome.set_grid(digits.chunks(SIDE).map(row).collect()),
    }
    Ok(outcome)
}
