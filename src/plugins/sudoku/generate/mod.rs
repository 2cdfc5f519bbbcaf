//! Makes sudoku puzzles that have exactly one solution.

mod cages;
mod classic;
mod difficulty;
mod general;
mod recipe;
#[cfg(test)]
mod tests;
mod workshop;

pub(super) use recipe::recipe;
use workshop::Workshop;

pub use crate::analysis::{Difficulty, Symmetry};

use super::{Sudoku, SudokuSheet};
use crate::Error;
use crate::definition::Context;

/// Makes sudoku puzzles that have exactly one solution.
///
/// A puzzle depends only on the request and its seed, so it is the same on every machine. It may change from one
/// release to the next.
///
/// ```
/// use gridwright::definition::Status;
/// use gridwright::sudoku::{Difficulty, Generator, Symmetry};
///
/// let puzzle = Generator::new(9).difficulty(Difficulty::Hard).symmetry(Symmetry::HalfTurn).puzzle(2024)?;
/// assert_eq!(puzzle.solve()?.status(), Status::Unique);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    template: Sudoku,
    difficulty: Option<Difficulty>,
    technique: Option<String>,
    symmetry: Option<Symmetry>,
    minimal: bool,
}

/// A puzzle in the making. Digits run row by row, with 0 for a blank.
#[derive(Debug)]
struct Draft<'a> {
    /// Which of the wanted puzzles it may become.
    puzzle: usize,
    solution: Vec<u8>,
    givens: Vec<u8>,
    /// The groups of cells to take out, in the order in which they are tried.
    order: Vec<&'a [usize]>,
}

impl Generator {
    /// For puzzles with `size` cells a side, the usual boxes, and no further rules.
    pub fn new(size: usize) -> Self {
        Self::with_rules_of(&Sudoku::new(SudokuSheet::blank(size, None), Vec::new()))
    }

    /// For puzzles with the size, regions, symbols and rules of `template`, but not its givens.
    ///
    /// ```
    /// use gridwright::definition::{Context, Definition, Status};
    /// use gridwright::sudoku::Generator;
    ///
    /// let rules = "kind = 'sudoku'\nsize = 6\nrules = [{ type = 'anti-knight' }]";
    /// let template = Definition::parse(rules, &Context::default())?;
    /// let puzzle = Generator::with_rules_of(template.get().unwrap()).puzzle(1)?;
    /// assert_eq!(puzzle.solve()?.status(), Status::Unique);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    pub fn with_rules_of(template: &Sudoku) -> Self {
        Self { template: template.clone(), difficulty: None, technique: None, symmetry: None, minimal: false }
    }

    /// Makes only puzzles of this grade.
    #[must_use]
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Makes only puzzles that need a technique and none that is harder, in place of a difficulty. It is named as hints
    /// name it, in lower case with hyphens: `x-wing`, `naked-pair`. It is for a sudoku with no further rules.
    #[must_use]
    fn technique(self, name: impl Into<String>) -> Self {
        Self { technique: Some(name.into()), ..self }
    }

    /// Keeps the givens to a pattern. By default they look the same after half a turn, unless they must be minimal.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Makes only puzzles from which no one given can be taken, up to 16x16. Otherwise a spare given may stay for the
    /// sake of symmetry or difficulty, or because it would take long to prove it spare.
    #[must_use]
    pub fn minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// The puzzle for a seed.
    ///
    /// # Errors
    /// If the request makes no sense, or none of many tries meets it.
    pub fn puzzle(&self, seed: u64) -> Result<Sudoku, Error> {
        self.puzzles([seed], &Context::default())?.next().expect("each seed gives a result")
    }

    /// The puzzle for each seed, or the reason why there is none. For classic 9x9, this is several times faster than
    /// asking for one at a time.
    ///
    /// The context supplies any rules of your own, cancellation, and a time-out for each puzzle.
    ///
    /// ```
    /// use gridwright::definition::Context;
    /// use gridwright::sudoku::Generator;
    ///
    /// let puzzles: Result<Vec<_>, _> = Generator::new(9).minimal(true).puzzles(0..100, &Context::default())?.collect();
    /// assert_eq!(puzzles?.len(), 100);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the request makes no sense.
    pub fn puzzles<I: IntoIterator<Item = u64>>(
        &self,
        seeds: I,
        context: &Context,
    ) -> Result<impl Iterator<Item = Result<Sudoku, Error>> + use<I>, Error> {
        let workshop = Workshop::new(self, context)?;
        let limits = context.limits().clone();
        let mut seeds = seeds.into_iter();
        let mut size = 1;
        // Groups grow only while they succeed, so that a request that can't be met fails at the cost of one puzzle.
        let groups = std::iter::from_fn(move || {
            let group: Vec<u64> = seeds.by_ref().take(size).collect();
            let made = (!group.is_empty()).then(|| workshop.make(&group, &limits.started()))?;
            size = if made.iter().all(Result::is_ok) { workshop.group_size().min(size * 8) } else { 1 };
            Some(made)
        });
        Ok(groups.flatten())
    }
}
