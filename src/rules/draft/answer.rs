//! Filling a draft in at random.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use super::Draft;
use crate::Error;
use crate::analysis::Random;
use crate::clues::ends_of;
use crate::definition::{Board, PlaceId, Purpose};
use crate::engine::{Cell, Literal, Solution, Values};
use crate::grid::{Grid, Step};
use crate::rules::Puzzle;

/// A random solution, from which a [`Draft`] takes its clues.
#[derive(Clone, Debug)]
pub struct Answer {
    grid: Grid,
    solution: Solution,
    /// What the first layer has in each cell.
    numbers: Arc<[usize]>,
    /// The value at each place, whose cell in the model may change with the clues.
    by_place: Arc<HashMap<PlaceId, u32>>,
    pieces: Arc<[Vec<Cell>]>,
}

impl Answer {
    /// What the first layer has in a cell: its number, or 1 if it is shaded or holds an object.
    pub fn value(&self, cell: Cell) -> usize {
        self.numbers.get(cell.index()).copied().unwrap_or(0)
    }

    /// Whether a [line](crate::rules::LineLayer) leaves a cell this way.
    pub fn has_line(&self, cell: Cell, step: Step) -> bool {
        let Some(next) = self.grid.step(cell, step) else { return false };
        self.by_place.get(&PlaceId::Line(ends_of(&self.grid, cell, next))) > Some(&0)
    }

    /// Whether a step from a cell to its neighbour meets a [wall](crate::rules::WallLayer) that is part of the answer.
    pub fn has_wall(&self, cell: Cell, step: Step) -> bool {
        let Some(next) = self.grid.step(cell, step) else { return false };
        self.by_place.get(&PlaceId::Wall(ends_of(&self.grid, cell, next))) > Some(&0)
    }

    /// The groups of cells that such walls part.
    pub fn regions(&self) -> Vec<Vec<Cell>> {
        self.grid.joined(self.grid.pairs(&Step::SIDES).filter(|&(a, b)| !self.has_wall(a, self.grid.offset(a, b))))
    }

    /// The cells of each of the [pieces](Puzzle::pieces) that is chosen.
    pub fn pieces(&self) -> &[Vec<Cell>] {
        &self.pieces
    }
}

impl Draft<'_> {
    /// A random solution of the puzzle as it is written so far. Each `?` that the rules [match](crate::rules::Quantity::matches)
    /// with a quantity then becomes the number that it has in that solution.
    ///
    /// Where the first layer can be blank, `percent` of it is not, as far as the rules allow.
    ///
    /// # Errors
    /// If there is no solution, or the keys make no sense. Pass it on, and another draft is tried.
    pub fn fill(&self, percent: usize) -> Result<Answer, Error> {
        let context = self.context.clone().for_purpose(Purpose::Drafting);
        let board = self.workshop.define(&self.pages.borrow(), &context)?.board(&context)?;
        let answer = self.fill_board(&board, percent)?;
        for clue in &board.parts.open_clues {
            let holding = clue.terms.iter().filter(|term| term.0.values().contains(answer.solution[term.0.cell()]));
            let number = clue.constant + holding.map(|term| term.1).sum::<i64>();
            self.pages.borrow_mut().resolve(&clue.key, clue.position, number);
        }
        Ok(answer)
    }

    /// As [`fill`](Self::fill), under other rules than the kind's, which need no clue and are the same in every draft.
    ///
    /// # Errors
    /// If there is no solution.
    pub fn fill_by(&self, percent: usize, rules: impl FnOnce(&Puzzle)) -> Result<Answer, Error> {
        let mut dice = self.dice.borrow_mut();
        let turn = dice.answers.len();
        if let Some(same) = dice.earlier.get(turn).filter(|_| dice.changed_answer != Some(turn)).cloned() {
            return Ok(dice.answers.push_mut(same).clone());
        }
        drop(dice);
        let puzzle = Puzzle::new(self.grid().clone(), &self.context.clone().for_purpose(Purpose::Drafting))?;
        rules(&puzzle);
        self.fill_board(&puzzle.board()?, percent)
    }

    fn fill_board(&self, board: &Board, percent: usize) -> Result<Answer, Error> {
        let model = board.model();
        let places: Vec<PlaceId> = model.cells().take(model.visible_cells()).map(|cell| board.place_id(cell)).collect();
        let solution = model.solution_preferring(self.wishes(board, &places, percent), self.context.limits())?;
        let solution = solution.ok_or_else(|| Error::input("the rules could not be met"))?;
        let by_place = Arc::new(HashMap::from_iter(places.into_iter().zip(solution.values().iter().copied())));
        let numbers = model.cells().take(self.grid().area()).map(|cell| board.number_in(cell, &solution)).collect();
        let is_true = |literal: Literal| literal.values().contains(solution[literal.cell()]);
        let chosen = board.parts.drafted_pieces.iter().filter(|(is_chosen, _)| is_true(*is_chosen));
        let pieces = chosen.map(|(_, cells)| cells.clone()).collect();
        let answer = Answer { grid: self.grid().clone(), solution, numbers, by_place, pieces };
        Ok(self.dice.borrow_mut().answers.push_mut(answer).clone())
    }

    /// A first draft wishes at random. A varied one wishes for any change at its spot, and then for the earlier answer,
    /// from the furthest cell inwards, so that what has to give way is near.
    fn wishes(&self, board: &Board, places: &[PlaceId], percent: usize) -> Vec<Literal> {
        let dice = self.dice.borrow();
        let turn = dice.answers.len();
        let mut random = Random::new(dice.seed.wrapping_add(dice.answers.len() as u64));
        let mut cells: Vec<Cell> = (0..places.len()).map(Cell::new).collect();
        random.shuffle(&mut cells);
        let is_first_layer = |cell: Cell| board.shows(cell) || !board.shows(Cell::new(0));
        let mut any = |cell: Cell, values: Values| {
            let is_blank = values.contains(0) && random.below(100) >= if is_first_layer(cell) { percent } else { 50 };
            let others = values - Values::only(0);
            cell.is(others.iter().nth(random.below(others.len())).filter(|_| !is_blank).unwrap_or(0))
        };
        let Some(earlier) = dice.earlier.get(turn) else {
            cells.sort_by_key(|&cell| !is_first_layer(cell));
            return cells.into_iter().map(|cell| any(cell, board.model().domain(cell))).collect();
        };
        let distance = |cell: Cell| {
            let steps = board.squares(cell).into_iter().map(|square| self.grid().offset(dice.spot, square));
            steps.map(|step| step.down().unsigned_abs() + step.right().unsigned_abs()).min().unwrap_or(usize::MAX)
        };
        cells.sort_by_cached_key(|&cell| Reverse(distance(cell)));
        let held = |cell: Cell| earlier.by_place.get(&places[cell.index()]).copied();
        let change = cells
            .last()
            .filter(|_| dice.changed_answer == Some(turn))
            .map(|&cell| any(cell, board.model().domain(cell) - held(cell).map_or(Values::NONE, Values::only)));
        let rest = cells
            .iter()
            .map(|&cell| held(cell).map_or_else(|| any(cell, board.model().domain(cell)), |it| cell.is(it)));
        change.into_iter().chain(rest).collect()
    }
}
