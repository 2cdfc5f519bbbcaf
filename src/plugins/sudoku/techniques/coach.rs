//! The techniques as the source of a classic sudoku's hints.

use std::collections::BTreeMap;

use super::board::Candidate;
use super::{CandidateGrid, next_step};
use crate::Error;
use crate::analysis::{Coach, Move};
use crate::definition::{self, Context, Outcome, Task};
use crate::engine::{Cell, Values};

/// Hints, explains or rates a sudoku that has digits from 1, and no rule but its rows, columns and regular boxes. Its
/// setter may have limited some cells to these `candidates`.
pub(crate) fn answer(
    puzzle: &definition::Board,
    (box_height, box_width): (usize, usize),
    candidates: &BTreeMap<Cell, Values>,
    task: Task,
    context: &Context,
) -> Result<Outcome, Error> {
    puzzle.answer_with_coach(task, context, |standing| {
        let size = box_height * box_width;
        let mut digits = vec![0; size * size];
        for (cell, digit) in standing.model().givens() {
            digits[cell.index()] = digit;
        }
        let mut board = CandidateGrid::new(box_height, box_width, digits).within(context.limits());
        for (cell, kept) in standing.pencil_marks().chain(candidates.iter().map(|(&cell, &kept)| (cell, kept))) {
            let struck = Coach::candidates(&board, cell) - kept;
            for digit in struck.iter() {
                board.remove(Candidate { cell: cell.index(), digit });
            }
        }
        if standing.is_unique() {
            board = board.known_unique();
        }
        if task != Task::Rate {
            board = board.worded((1..=size as u32).map(|digit| puzzle.symbol(digit)));
        }
        Some(Box::new(board))
    })
}

impl Coach for CandidateGrid {
    fn suggest(&mut self) -> Result<Option<Move>, Error> {
        Ok(next_step(self, u32::MAX).map(|step| step.into_move(self, &Cell::new)))
    }

    fn take(&mut self, step: &Move) {
        for &(cell, digits) in &step.removed {
            for digit in digits.iter() {
                self.remove(Candidate { cell: cell.index(), digit });
            }
        }
        for &(cell, digit) in step.placed.iter() {
            self.place(Candidate { cell: cell.index(), digit });
        }
    }

    fn candidates(&self, cell: Cell) -> Values {
        CandidateGrid::candidates(self, cell.index())
    }
}
