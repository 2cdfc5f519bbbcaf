//! Playing a puzzle of any kind: what can be played, where it is drawn, and the moves so far.
//!
//! What can be played follows from a board's layers, so a kind needs no code of its own.

mod places;
mod steps;
mod writing;

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use indexmap::IndexSet;

use crate::definition::{
    Board, Context, Definition, Detail, IGNORE_UNREAD, Layer, LayerRole, Moves, Outcome, Status, Task,
};
use crate::engine::{Cell, Values};
use crate::grid::Grid;
use crate::read::{decode, excerpt, unknown};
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
/// It serialises as its places, with what they hold and where they lie in the [`Picture`](crate::picture::Picture)'s
/// SVG. The manual's page on the playground lists the fields.
///
/// ```
/// use gridwright::definition::{Context, Definition, Status};
///
/// let context = Context::default();
/// let mut play = Definition::read("1.....2..3.....4", &context)?.play(&context)?;
/// play.set("r1c2", Some("1"))?;
/// assert_eq!(play.check()?.status(), Status::Invalid);
///
/// play.set("r1c2", None)?;
/// while !play.is_solved()? {
///     for step in play.hint()?.steps() {
///         play.take(&step);
///     }
/// }
/// assert_eq!(play.check()?.status(), Status::Complete);
/// # Ok::<(), gridwright::Error>(())
/// ```
pub struct Play {
    puzzle: Definition,
    context: Context,
    /// `None` for a kind with no cells to fill, which judges the `paths` itself.
    board: Option<Board>,
    grid: Option<Grid>,
    /// What the givens and restrictions leave to each cell of the model.
    allowed: Vec<Values>,
    entries: BTreeMap<Cell, u32>,
    marks: HashMap<Cell, Values>,
    paths: IndexSet<Vec<Cell>>,
    /// What the steps that were taken leave to some cells. It is forgotten when a move is taken back.
    deduced: HashMap<Cell, Values>,
}

impl Definition {
    /// Starts to play the puzzle, from any moves that it holds.
    ///
    /// # Errors
    /// If the definition makes no sense.
    pub fn play(&self, context: &Context) -> Result<Play, Error> {
        let mut play = Play {
            puzzle: self.clone(),
            context: context.clone(),
            board: None,
            grid: None,
            allowed: Vec::new(),
            entries: BTreeMap::new(),
            marks: HashMap::new(),
            paths: IndexSet::new(),
            deduced: HashMap::new(),
        };
        match self.board(context) {
            Ok(board) => {
                let is_played = |cell| board.layer_of(cell).is_some_and(|layer| layer.role != LayerRole::Inside);
                play.entries.extend(board.work().entries.iter().copied().filter(|&(cell, _)| is_played(cell)));
                play.marks.extend(board.work().pencil_marks.iter().copied());
                play.allowed = board.allowed();
                play.grid = board.grid().cloned();
                play.board = Some(board);
            }
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                let grid = self.picture(context)?.grid().clone();
                let moves: Moves = decode(&self.move_keys()?.into())?;
                for path in moves.chosen.unwrap_or_default() {
                    play.paths.insert(grid.parse_cells(&path)?);
                }
                play.grid = Some(grid);
            }
            Err(error) => return Err(error),
        }
        Ok(play)
    }
}

impl Play {
    /// Puts something in a place, or with `None` empties it. Either rubs out its pencil marks.
    ///
    /// # Errors
    /// If there is no such place, or it cannot hold that. A move that only breaks a rule is no error.
    pub fn set(&mut self, place: &str, value: Option<&str>) -> Result<(), Error> {
        let Some(board) = &self.board else { return self.set_path(place, value) };
        if !self.written_layers().is_empty() && !place.contains('-') {
            return self.set_square(place, value);
        }
        let cell = match board.options() {
            Some((layer, _)) => board.find_options(layer, &[place]).remove(0)?,
            None => board.find_strand(place)?,
        };
        let number = |text: &str| {
            let found = board.model().domain(cell).iter().find(|number| number.to_string() == text);
            found.ok_or_else(|| Error::input(format!("{place} cannot hold `{}`", excerpt(text))))
        };
        self.enter(cell, value.map(number).transpose()?);
        Ok(())
    }

    /// Gives a square these pencil marks, in place of whatever it holds.
    ///
    /// # Errors
    /// As for [`set`](Self::set).
    pub fn note(&mut self, square: &str, symbols: &[&str]) -> Result<(), Error> {
        let layer = *self.written_layers().first().ok_or_else(nothing_is_written)?;
        let board = self.board.as_ref().ok_or_else(nothing_is_written)?;
        let banks: Vec<&Layer> = board.banks(layer).collect();
        let mut marks = Vec::new();
        for bank in &banks {
            let value = |&text: &&str| board.value_of_mark(bank, text).ok_or_else(|| unknown_symbol(text, &banks));
            let values: Values = symbols.iter().map(value).collect::<Result<_, _>>()?;
            marks.push((bank.cell_of(self.open_square(square)?), values));
        }
        self.set_square(square, None)?;
        self.marks.extend(marks.into_iter().filter(|(_, values)| !values.is_empty()));
        Ok(())
    }

    /// The puzzle with the moves in it: to explain, to draw or to save. It has no `answer`, since a check would judge that
    /// in place of the moves.
    ///
    /// # Errors
    /// If the kind refuses them. One that judges a traced word does so when the definition is used.
    pub fn definition(&self) -> Result<Definition, Error> {
        self.puzzle.with_moves(self.moves(), &self.context)
    }

    /// Whether the moves are a solution, where what is left alone counts as white, empty or not drawn. That is what
    /// [`Task::Check`] calls complete under the option `finished`.
    ///
    /// # Errors
    /// If the kind refuses the moves, or the context's limits stop it. Also if they solve what was read, but may not
    /// solve the puzzle, since part of it was [not read](crate::definition::Unread).
    pub fn is_solved(&self) -> Result<bool, Error> {
        if self.board.is_none() && self.paths.is_empty() {
            return Ok(false);
        }
        let context = self.context.started().with_detail(Detail::Line);
        let lenient = context.clone().with_option("finished", "true").with_option(IGNORE_UNREAD, "true");
        let is_solved = self.definition()?.run(Task::Check, &lenient)?.status() == Status::Complete;
        context.limits().checkpoint()?;
        if is_solved {
            self.puzzle.check_solutions_hold(&context)?;
        }
        Ok(is_solved)
    }

    /// Checks the moves as they stand. They are complete as soon as the puzzle [is solved](Self::is_solved).
    ///
    /// # Errors
    /// As for [`Definition::run`].
    pub fn check(&self) -> Result<Outcome, Error> {
        let finished = if self.is_solved()? { "true" } else { "false" };
        self.definition()?.run(Task::Check, &self.context.clone().with_option("finished", finished))
    }

    /// Whether the moves can still lead to a solution. They may break no rule yet, and lead nowhere.
    ///
    /// # Errors
    /// If the kind refuses the moves, or the context's limits stop the search.
    pub fn can_be_finished(&self) -> Result<bool, Error> {
        let context = self.context.started();
        if self.board.is_some() { self.definition()?.board(&context)?.can_be_finished(&context) } else { Ok(true) }
    }

    fn layers(&self) -> &[Layer] {
        self.board.as_ref().map_or(&[], Board::layers)
    }

    fn written_layers(&self) -> Vec<&Layer> {
        self.board.as_ref().map(Board::written_layers).unwrap_or_default()
    }

    /// What the player has put in a cell of the model, or else what it is fixed at.
    fn held(&self, cell: Cell) -> Option<u32> {
        self.entries.get(&cell).copied().or(self.allowed[cell.index()].single())
    }

    fn is_open(&self, square: Cell) -> bool {
        self.written_layers().iter().any(|layer| self.allowed[layer.cell_of(square).index()].is_open())
    }

    fn open_square(&self, name: &str) -> Result<Cell, Error> {
        let square = self.grid.as_ref().ok_or_else(nothing_is_written)?.parse_cell(name)?;
        if self.is_open(square) { Ok(square) } else { Err(Error::input(format!("{name} is part of the puzzle"))) }
    }

    fn enter(&mut self, cell: Cell, value: Option<u32>) {
        let had_marks = self.marks.remove(&cell).is_some();
        let earlier = match value {
            Some(value) => self.entries.insert(cell, value),
            None => self.entries.remove(&cell),
        };
        // A step may have rested on what was there.
        if had_marks || (earlier.is_some() && earlier != value) {
            self.deduced.clear();
        }
    }

    /// A symbol of one layer leaves the others blank.
    fn set_square(&mut self, name: &str, text: Option<&str>) -> Result<(), Error> {
        let square = self.open_square(name)?;
        let layers = self.written_layers();
        if let Some(text) = text
            && layers.iter().all(|layer| layer.value_of(text).is_none())
        {
            return Err(unknown_symbol(text, &layers));
        }
        let mut values = Vec::new();
        let twins = self.board.iter().flat_map(|board| &board.parts.twins).find(|twins| twins.contains(&square));
        for &square in twins.map_or(&[square][..], Vec::as_slice) {
            for layer in &layers {
                values.push((layer.cell_of(square), text.and_then(|text| layer.value_of(text).or(layer.blank()))));
            }
        }
        for (cell, value) in values {
            self.enter(cell, value);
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

fn texts<'a>(layers: &[&'a Layer]) -> Vec<&'a str> {
    let symbols = layers.iter().flat_map(|layer| layer.used_symbols());
    symbols.map(|(_, symbol)| &*symbol.text).collect()
}

fn unknown_symbol(text: &str, layers: &[&Layer]) -> Error {
    unknown("symbol", text, texts(layers))
}

fn nothing_is_written() -> Error {
    Error::input("nothing is written in this puzzle's cells")
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play").field("puzzle", &self.puzzle).field("moves", &self.moves()).finish_non_exhaustive()
    }
}
