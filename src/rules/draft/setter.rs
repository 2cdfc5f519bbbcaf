//! How a kind opts in to `generate`.

use std::sync::Arc;

use super::{Draft, Workshop};
use crate::Error;
use crate::analysis::Difficulty;
use crate::clues::{KeySet, Text};
use crate::definition::{Context, Flag, Maker, Recipe};
use crate::grid::Grid;

/// Makes puzzles of a kind from a function that writes a [`Draft`]. Each has one solution, can be solved by reasoning,
/// and is of the difficulty that was asked for.
///
/// ```
/// use gridwright::definition::{Context, Registry, Status, Task};
/// use gridwright::rules::prelude::*;
///
/// struct Pond;
///
/// impl Genre for Pond {
///     const NAME: &str = "pond";
///     const ABOUT: &str = "Shade one connected pond; a number counts the water that touches it";
///     const KEYS: &[Key] = &[Key::NUMBERS.blocks()];
///     const SETTER: Option<Setter> = Some(Setter::new(6, |draft| {
///         draft.write("grid", |cell| draft.is_picked(cell, 30).then_some("?"));
///         draft.fill(50).map(drop)
///     }));
///
///     fn rules(puzzle: &Puzzle) {
///         let water = puzzle.shading();
///         puzzle.rule("the pond is connected", water.connected());
///         puzzle.each_clue(|clue| water.touching(clue.cell()).matches(clue));
///     }
/// }
///
/// let context = Context::new(Registry::empty().with_genre::<Pond>()).with_option("difficulty", "easy");
/// let (_, recipe) = context.registry().recipes().next().unwrap();
/// let made = recipe.maker(&context)?.make(1, &context)?;
/// assert_eq!(made.definition().run(Task::Solve, &context)?.status(), Status::Unique);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Setter {
    usual_size: (usize, usize),
    longest_side: usize,
    is_square: bool,
    needs_trials: bool,
    write: fn(&Draft<'_>) -> Result<(), Error>,
}

impl Setter {
    /// For boards of up to 30 cells a side, and of `usual_side` unless another size is asked for.
    pub const fn new(usual_side: usize, write: fn(&Draft<'_>) -> Result<(), Error>) -> Self {
        Self { usual_size: (usual_side, usual_side), longest_side: 30, is_square: false, needs_trials: false, write }
    }

    /// Sets a usual size that is not square.
    #[must_use]
    pub const fn usually(self, rows: usize, columns: usize) -> Self {
        Self { usual_size: (rows, columns), ..self }
    }

    /// Sets the most cells on a side.
    #[must_use]
    pub const fn up_to(self, longest_side: usize) -> Self {
        Self { longest_side, ..self }
    }

    /// Refuses a board that is not square.
    #[must_use]
    pub const fn square(self) -> Self {
        Self { is_square: true, ..self }
    }

    /// Says that no one rule gets far by itself, so that even an easy puzzle may need the shortest trials.
    #[must_use]
    pub const fn needing_trials(self) -> Self {
        Self { needs_trials: true, ..self }
    }

    /// What [`Kind::recipe`](crate::definition::Kind::recipe) returns for the kind of this name. A
    /// [`Genre`](crate::rules::Genre) gives just the setter.
    pub fn recipe(self, kind: &'static str) -> Recipe {
        self.recipe_with(kind.into(), KeySet::default())
    }

    pub(in crate::rules) fn recipe_with(self, kind: Text, keys: KeySet) -> Recipe {
        let prepare = move |context: &Context| {
            let mut workshop =
                Workshop::new(&kind, self.grid(&kind, keys.margin, context)?, Arc::new(self.write), context)?;
            workshop.keys = keys.clone();
            workshop.needs_trials = self.needs_trials;
            Ok(Box::new(workshop) as Box<dyn Maker>)
        };
        let levels = Difficulty::NAMED.map(|named| named.0);
        Recipe::prepared_by("", Arc::new(prepare))
            .flag(Flag::text(
                "size",
                "RxC",
                "The cells on a side, or the rows and columns [default: the kind's usual size]",
            ))
            .flag(Flag::one_of(
                "difficulty",
                levels,
                "Rated up to 1.5, up to 2.5, below 5.0, or higher [default: easy or medium]",
            ))
    }

    fn grid(self, kind: &str, margin: usize, context: &Context) -> Result<Grid, Error> {
        let (rows, columns) = context.size()?.unwrap_or(self.usual_size);
        if rows.max(columns) > self.longest_side {
            return Err(Error::limit(format!("{kind} is made with at most {} cells a side", self.longest_side)));
        } else if rows.min(columns) < 2 {
            return Err(Error::input("a puzzle is made with at least 2 cells a side"));
        } else if self.is_square && rows != columns {
            return Err(Error::input(format!("{kind} is made on a square board")));
        }
        Grid::new(rows + margin, columns + margin)
    }
}
