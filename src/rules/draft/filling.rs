//! Filling a draft in at random.

use std::cmp::Reverse;
use std::panic::Location;
use std::sync::Arc;

use super::answer::Sketch;
use super::pages::Pages;
use super::{Answer, Draft};
use crate::Error;
use crate::analysis::Random;
use crate::engine::{Cell, Literal, Values};
use crate::grid::Step;
use crate::rules::Puzzle;

impl Draft<'_> {
    /// A random solution of the puzzle as it is written so far. Each `?` that the rules [match](crate::rules::Quantity::matches)
    /// with a quantity, or give to a layer, then becomes the number that it has in that solution.
    ///
    /// Where the first layer can be blank, `percent` of it is not, as far as the rules allow.
    ///
    /// # Errors
    /// If there is no solution, or the keys make no sense. Pass it on, and another draft is tried.
    pub fn fill(&self, percent: usize) -> Result<Answer, Error> {
        let pages = self.pages.borrow().clone();
        let sketch = match self.earlier_answer() {
            Some(earlier) if earlier.sketch.pages == pages => earlier.sketch,
            _ => self.workshop.sketch(pages, false, self.context)?,
        };
        let answer = self.fill_sketch(sketch, percent)?;
        let Sketch { pages, board, .. } = &*answer.sketch;
        let clues = Vec::from_iter(board.parts.clues());
        for open in &board.parts.open_clues {
            if let Some(spot) = pages.spot_of(clues[open.clue]) {
                self.pages.borrow_mut().resolve(spot, open.number(|literal| answer.holds(literal)));
            }
        }
        Ok(answer)
    }

    /// As [`fill`](Self::fill), under other rules than the kind's, which need no clue and are the same in every draft.
    ///
    /// # Errors
    /// If there is no solution.
    #[track_caller]
    pub fn fill_by(&self, percent: usize, rules: impl FnOnce(&Puzzle)) -> Result<Answer, Error> {
        // The board is remembered by where this is called, and by how many answers came before.
        let mut name = Pages::default();
        name.set(&Location::caller().to_string(), self.dice.borrow().answers.len().into());
        let sketch = self.workshop.remembered(name, false, |_| {
            let puzzle = Puzzle::new(self.grid().clone(), self.context)?;
            rules(&puzzle);
            puzzle.board()
        })?;
        self.fill_sketch(sketch, percent)
    }

    /// What the draft that this one varies filled in at this point.
    fn earlier_answer(&self) -> Option<Answer> {
        let dice = self.dice.borrow();
        dice.earlier.get(dice.answers.len()).cloned()
    }

    fn fill_sketch(&self, sketch: Arc<Sketch>, percent: usize) -> Result<Answer, Error> {
        let answer = match self.earlier_answer() {
            Some(earlier) if Arc::ptr_eq(&earlier.sketch, &sketch) && !self.dice.borrow().changes_next_answer() => {
                earlier
            }
            earlier => {
                let preferred = self.preferences(&sketch, earlier.as_ref(), percent);
                let solution = sketch.board.model().solution_preferring(preferred, self.context.limits())?;
                let solution =
                    solution.ok_or_else(|| Error::input("the rules could not be met before the clues were placed"))?;
                Answer::new(self.grid().clone(), sketch, solution)
            }
        };
        Ok(self.dice.borrow_mut().answers.push_mut(answer).clone())
    }

    /// A first draft prefers random values. A varied one prefers any change at its spots, and then the earlier answer,
    /// from the furthest cell inwards, so that what has to give way is near.
    fn preferences(&self, sketch: &Sketch, earlier: Option<&Answer>, percent: usize) -> Vec<Literal> {
        let board = &sketch.board;
        let dice = self.dice.borrow();
        let mut random = Random::new(dice.seed.wrapping_add(dice.answers.len() as u64));
        let mut cells = Vec::from_iter(board.model().cells().take(board.model().visible_cells()));
        random.shuffle(&mut cells);
        let is_first_layer = |cell: Cell| board.shows(cell) || !board.shows(Cell::new(0));
        let clumps = if self.workshop.settings.setter.is_clumped { self.clumps(&mut random) } else { Vec::new() };
        let mut any = |cell: Cell, values: Values| {
            let share = if is_first_layer(cell) { percent } else { 50 };
            let lot = clumps.get(cell.index()).copied().unwrap_or_else(|| random.below(100));
            let others = values - Values::only(0);
            let other = others.iter().nth(random.below(others.len())).unwrap_or(0);
            cell.is(if values.contains(0) && lot >= share { 0 } else { other })
        };
        let Some(earlier) = earlier else {
            cells.sort_by_key(|&cell| !is_first_layer(cell));
            return cells.into_iter().map(|cell| any(cell, board.model().domain(cell))).collect();
        };
        let distances = self.distances(&dice.spots);
        let nearest = |cell| board.squares(cell).into_iter().map(|square| distances[square.index()]).min();
        let mut cells = Vec::from_iter(cells.into_iter().map(|cell| (nearest(cell), cell)));
        cells.sort_by_key(|&(nearest, _)| Reverse(nearest.map_or(usize::MAX, |(distance, _)| distance)));
        let mut preferred = Vec::new();
        let changed_spots = if dice.changes_next_answer() { dice.spots.len() } else { 0 };
        for spot in 0..changed_spots {
            if let Some(&(_, cell)) = cells.iter().rfind(|(nearest, _)| nearest.is_some_and(|it| it.1 == spot)) {
                let held = earlier.value_for(board, cell).map_or(Values::NONE, Values::only);
                preferred.push(any(cell, board.model().domain(cell) - held));
            }
        }
        for (_, cell) in cells {
            preferred.push(match earlier.value_for(board, cell) {
                Some(value) => cell.is(value),
                None => any(cell, board.model().domain(cell)),
            });
        }
        preferred
    }

    /// For each cell of the board, how far the nearest of some is, and which that is.
    fn distances(&self, spots: &[Cell]) -> Vec<(usize, usize)> {
        let nearest = |cell| {
            let steps = spots.iter().map(|&spot| self.grid().offset(spot, cell));
            let distances = steps.map(|step| step.down().unsigned_abs() + step.right().unsigned_abs());
            distances.zip(0..).min().unwrap_or_default()
        };
        self.grid().cells().map(nearest).collect()
    }

    /// For each cell of the board, a number below 100 that is much like those round it: its rank in blurred noise.
    fn clumps(&self, random: &mut Random) -> Vec<usize> {
        let grid = self.grid();
        let noise = Vec::from_iter(grid.cells().map(|_| random.below(1 << 16)));
        let blurred = |&cell: &Cell| {
            let around = Step::KING.map(|step| noise[grid.step(cell, step).unwrap_or(cell).index()]);
            noise[cell.index()] + around.iter().sum::<usize>()
        };
        let mut cells = Vec::from_iter(grid.cells());
        cells.sort_by_cached_key(blurred);
        let mut ranks = vec![0; cells.len()];
        for (rank, cell) in cells.iter().enumerate() {
            ranks[cell.index()] = 100 * rank / cells.len();
        }
        ranks
    }
}
