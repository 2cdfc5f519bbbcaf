//! Playing a puzzle of any kind: what can be played, where it is drawn, and the moves so far.
//!
//! The moves are written as a definition's `entries`, `drawn`, `chosen` and `crossed`. A kind that lacks those keys is
//! lent them, so it needs no code of its own.

mod keys;
mod lent;
mod places;
mod steps;
mod surface;

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexSet;

pub(super) use keys::NAMES as MOVE_KEYS;
pub(super) use lent::Lent;
use steps::Names;
pub(crate) use surface::{Sign, Surface};

use super::envelope::started;
use super::unread::IGNORE;
use super::{Board, Context, Definition, Hint, Status, Task, unknown};
use crate::engine::{Cell, Values};
use crate::grid::Grid;
use crate::picture::Picture;
use crate::{Error, ErrorKind};

/// A puzzle with a player's moves. A move names a place, and what is to be there.
///
/// | Place | Its name | What it holds |
/// | --- | --- | --- |
/// | A square | `r1c2` | One of its symbols, or pencil marks |
/// | A line or a wall | `r1c1-r1c2`, by the squares that it joins or parts | How many times it is drawn; `0` crosses it out |
/// | A word or a piece | `r1c1 r1c2 r2c2`, by its squares | `1` if it is chosen, `0` if it is ruled out |
/// | An option, where there is no grid | As hints call it | The same |
///
/// It serialises as its places, with what they hold and where they lie in the [`Picture`]'s SVG. The manual's page on
/// the playground lists the fields.
///
/// ```
/// use gridwright::definition::{Context, Definition, Status, Task};
///
/// let context = Context::default();
/// let mut play = Definition::read("1.....2..3.....4", &context)?.play(&context)?;
/// play.set("r1c2", Some("1"))?;
/// assert_eq!(play.definition()?.run(Task::Check, &context)?.status(), Status::Invalid);
///
/// play.set("r1c2", None)?;
/// for step in play.definition()?.run(Task::Explain, &context)?.steps() {
///     play.take(&step);
/// }
/// assert!(play.is_solved()?);
/// # Ok::<(), gridwright::Error>(())
/// ```
pub struct Play {
    puzzle: Definition,
    context: Context,
    /// `None` for a kind with no cells to fill, which judges the `paths` itself.
    board: Option<Board>,
    grid: Option<Grid>,
    surfaces: Vec<Surface>,
    /// What the givens and restrictions leave to each cell of the model.
    allowed: Vec<Values>,
    entries: BTreeMap<Cell, u32>,
    marks: BTreeMap<Cell, Values>,
    paths: IndexSet<Vec<Cell>>,
}

impl Definition {
    /// Starts to play the puzzle, from any moves that it holds.
    ///
    /// # Errors
    /// If the definition makes no sense.
    pub fn play(&self, context: &Context) -> Result<Play, Error> {
        let board = match self.board(context) {
            Err(error) if error.kind() == ErrorKind::Unsupported => None,
            board => Some(board?),
        };
        let grid = match &board {
            Some(board) => board.grid().cloned(),
            None => Some(self.picture(context)?.grid().clone()),
        };
        let paths = match (&board, &grid) {
            (None, Some(grid)) => keys::paths(&self.keys()?, grid)?,
            _ => IndexSet::new(),
        };
        let mut surfaces: Vec<Surface> = board.iter().flat_map(Board::surfaces).collect();
        surfaces.retain(|surface| !matches!(surface, Surface::Squares { is_optional: true, .. }));
        let entries = board.iter().flat_map(|board| &board.work().entries).copied();
        let entries = entries.filter(|&(cell, _)| surfaces.iter().any(|surface| surface.holds(cell))).collect();
        Ok(Play {
            puzzle: self.clone(),
            context: context.clone(),
            grid,
            surfaces,
            allowed: board.iter().flat_map(|board| board.model().allowed()).collect(),
            entries,
            marks: board.iter().flat_map(|board| &board.work().pencil_marks).copied().collect(),
            paths,
            board,
        })
    }
}

impl Play {
    /// Puts something in a place, or with `None` empties it. Either rubs out its pencil marks.
    ///
    /// # Errors
    /// If there is no such place, or it cannot hold that. A move that only breaks a rule is no error.
    pub fn set(&mut self, place: &str, value: Option<&str>) -> Result<(), Error> {
        let Some(board) = &self.board else { return self.set_path(place, value) };
        if self.square_layers().next().is_some() && !place.contains('-') {
            return self.set_square(place, value);
        }
        let cell = board.find_place(&self.surfaces, place)?;
        let misfit = |text| Error::input(format!("{place} cannot hold `{}`", crate::read::excerpt(text)));
        let number = |text: &str| board.model().domain(cell).iter().find(|number| number.to_string() == text);
        match value {
            Some(text) => self.entries.insert(cell, number(text).ok_or_else(|| misfit(text))?),
            None => self.entries.remove(&cell),
        };
        Ok(())
    }

    /// Gives a square these pencil marks, in place of whatever it holds.
    ///
    /// # Errors
    /// As for [`set`](Self::set).
    pub fn note(&mut self, square: &str, symbols: &[&str]) -> Result<(), Error> {
        let (first, signs) = self.square_layers().next().ok_or_else(nothing_is_written)?;
        let value = |text| Sign::find(signs, text).ok_or_else(|| unknown("symbol", text, Sign::texts(signs)));
        let values: Values = symbols.iter().copied().map(value).collect::<Result<_, _>>()?;
        let cell = Cell::new(first + self.open_square(square)?.index());
        self.set_square(square, None)?;
        self.marks.extend((!values.is_empty()).then_some((cell, values)));
        Ok(())
    }

    /// Makes the moves of a step that was given for this puzzle. What it rules out is rubbed out of any pencil marks.
    pub fn take(&mut self, step: &Hint) {
        let Some(board) = &self.board else { return };
        let names = Names::of(board);
        for (cell, value) in step.removed().filter_map(|named| names.find(named)) {
            self.marks.entry(cell).and_modify(|marks| *marks -= Values::only(value));
        }
        self.marks.retain(|_, marks| !marks.is_empty());
        let placed = step.placed().filter_map(|named| names.find(named));
        for (cell, value) in placed.chain(names.blanked(step, &self.surfaces)) {
            self.entries.insert(cell, value);
            self.marks.remove(&cell);
        }
    }

    /// The puzzle with the moves in it: to check, to get a hint for, to draw or to save. It has no `answer`, since
    /// a check would judge that in place of the moves.
    ///
    /// # Errors
    /// If the kind refuses them. One that judges a traced word does so when the definition is used.
    pub fn definition(&self) -> Result<Definition, Error> {
        self.puzzle.with_moves(self.written(), &self.context)
    }

    /// The picture with the moves in it, and with the squares of a step marked.
    ///
    /// # Errors
    /// If the kind refuses the moves, or has nothing to draw.
    pub fn picture(&self, step: Option<&Hint>) -> Result<Picture, Error> {
        let mut picture = self.definition()?.picture(&self.context)?;
        if let Some((board, step)) = self.board.as_ref().zip(step) {
            let names = Names::of(board);
            let squares = |name: &str| names.squares(name);
            let changed = step.placed().chain(step.removed()).flat_map(|(name, _)| squares(name));
            for square in changed {
                picture.highlight(square);
            }
            for square in step.evidence().flat_map(squares) {
                picture.relate(square);
            }
        }
        Ok(picture)
    }

    /// Whether the moves are a solution, where what is left alone counts as white, empty or not drawn.
    ///
    /// # Errors
    /// If the kind refuses the moves, or the context's limits stop it. Also if they solve what was read, but may not
    /// solve the puzzle, since part of it was [not read](super::Unread).
    pub fn is_solved(&self) -> Result<bool, Error> {
        let is_solved = self.solves_what_was_read()?;
        if is_solved {
            self.puzzle.check_solutions_hold(&started(&self.context))?;
        }
        Ok(is_solved)
    }

    fn solves_what_was_read(&self) -> Result<bool, Error> {
        let Some(board) = &self.board else {
            let context = self.context.clone().with_option(IGNORE, "true");
            let is_complete = || Ok(self.definition()?.run(Task::Check, &context)?.status() == Status::Complete);
            return if self.paths.is_empty() { Ok(false) } else { is_complete() };
        };
        // A white stone is drawn, so it has to be placed.
        let is_unfilled = |surface: &Surface| {
            let needs_marks =
                matches!(surface, Surface::Squares { signs, .. } if !signs.iter().any(|sign| sign.is_blank));
            needs_marks && surface.cells().any(|cell| self.held(cell).is_none())
        };
        if self.surfaces.iter().any(is_unfilled) {
            return Ok(false);
        }
        let entries: Vec<_> = self.entries.iter().map(|(&cell, &value)| (cell, value)).collect();
        board.is_solved_by(&entries, &self.context.limits().started())
    }

    /// What a cell of the model is fixed at, or else what the player has put there.
    fn held(&self, cell: Cell) -> Option<u32> {
        self.entries.get(&cell).copied().or(self.allowed[cell.index()].single())
    }

    /// Each layer of squares: its first cell, and its symbols.
    fn square_layers(&self) -> impl Iterator<Item = (usize, &[Sign])> + Clone {
        self.surfaces.iter().filter_map(|surface| match surface {
            Surface::Squares { first, signs, .. } => Some((*first, &signs[..])),
            _ => None,
        })
    }

    fn is_open(&self, square: Cell) -> bool {
        self.square_layers().any(|(first, _)| self.allowed[first + square.index()].is_open())
    }

    fn open_square(&self, name: &str) -> Result<Cell, Error> {
        let square = self.grid.as_ref().ok_or_else(nothing_is_written)?.parse_cell(name)?;
        self.is_open(square).then_some(square).ok_or_else(|| Error::input(format!("{name} is part of the puzzle")))
    }

    /// A symbol of one layer leaves the others blank.
    fn set_square(&mut self, name: &str, text: Option<&str>) -> Result<(), Error> {
        let square = self.open_square(name)?;
        let layers = self.square_layers();
        if let Some(text) = text.filter(|text| !layers.clone().any(|(_, signs)| Sign::find(signs, text).is_some())) {
            return Err(unknown("symbol", text, layers.flat_map(|(_, signs)| Sign::texts(signs))));
        }
        let value = |signs| text.and_then(|text| Sign::find(signs, text).or_else(|| Sign::find(signs, Sign::EMPTY)));
        let values = Vec::from_iter(layers.map(|(first, signs)| (Cell::new(first + square.index()), value(signs))));
        for (cell, value) in values {
            self.marks.remove(&cell);
            self.entries.remove(&cell);
            self.entries.extend(value.map(|value| (cell, value)));
        }
        Ok(())
    }

    fn set_path(&mut self, place: &str, value: Option<&str>) -> Result<(), Error> {
        let path = self.grid.as_ref().ok_or_else(nothing_is_written)?.parse_cells(place)?;
        match value {
            Some("1") => self.paths.insert(path),
            Some("0") | None => self.paths.shift_remove(&path),
            Some(text) => return Err(unknown("value", text, ["0", "1"])),
        };
        Ok(())
    }
}

fn nothing_is_written() -> Error {
    Error::input("nothing is written in this puzzle's cells")
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play").field("puzzle", &self.puzzle).field("moves", &self.written()).finish_non_exhaustive()
    }
}
