//! A kind's puzzle together with the moves that its definition holds for it.

use std::sync::Arc;

use crate::Error;
use crate::definition::{AnyPuzzle, Board, Context, Moves, Outcome, Task, WrittenAnswer};
use crate::picture::Picture;

/// A kind that has one of the moves' keys as its own reads that itself. The rest are read here, on its board.
#[derive(Clone)]
pub(in crate::definition) struct Played {
    pub puzzle: Arc<dyn AnyPuzzle>,
    /// Most definitions have none, and a batch moves millions of them, so this is one word.
    pub moves: Option<Arc<Moves>>,
}

impl Played {
    pub fn new(puzzle: Arc<dyn AnyPuzzle>, moves: Moves) -> Self {
        let has_moves = moves.are_written() || !moves.deduced.is_empty();
        Self { puzzle, moves: has_moves.then(|| Arc::new(moves)) }
    }

    pub fn board(&self, context: &Context) -> Result<Board, Error> {
        let board = self.puzzle.board(context)?;
        match &self.moves {
            Some(moves) => board.with_moves(moves, context.limits()),
            None => Ok(board),
        }
    }

    /// Moves that do not fit are an error, even in a task that does not look at them.
    pub fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        if self.moves.is_some() {
            let board = self.board(context)?;
            if matches!(task, Task::Check | Task::Hint | Task::Explain) {
                return board.answer(task, context);
            }
        }
        self.puzzle.answer(task, context)
    }

    pub fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        match self.moves {
            Some(_) => self.board(context)?.check_answer(answer, context),
            None => self.puzzle.check_answer(answer, context),
        }
    }

    pub fn picture(&self, context: &Context) -> Result<Picture, Error> {
        if let Some(moves) = &self.moves {
            let board = self.board(context)?;
            if moves.are_drawn() {
                return board.puzzle_picture();
            }
        }
        self.puzzle.picture(context)
    }

    pub fn has_written_moves(&self) -> bool {
        self.moves.as_ref().is_some_and(|moves| moves.are_written())
    }
}
