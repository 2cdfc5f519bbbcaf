//! A layer of options to choose among: the placements of a piece, the paths of a word, the rows of an exact cover.

use std::collections::HashMap;

use super::{Board, Layer, Work};
use crate::Error;
use crate::definition::{AnswerPart, Outcome};
use crate::engine::{Cell, Limits};
use crate::picture::Picture;
use crate::read::excerpt;

/// What a board's options are. Each is known by its cell of the model, and `chosen` lists those cells in order.
pub(crate) trait Options: Send + Sync + 'static {
    /// What a sentence calls it.
    fn name(&self, option: Cell) -> String;

    /// The squares that it covers. Moves and JSON name it by those, if it has any.
    fn squares(&self, _option: Cell) -> &[Cell] {
        &[]
    }

    /// What a player is told of it beside its name.
    fn about(&self, _option: Cell) -> Option<&str> {
        None
    }

    fn draw(&self, _chosen: &[Cell], _picture: &mut Picture) {}

    /// Writes a solution.
    fn report(&self, _chosen: &[Cell], _outcome: &mut Outcome) {}

    /// Reads back what `report` writes.
    fn read(&self, part: &AnswerPart<'_>, _limits: &Limits) -> Result<Work, Error> {
        Err(part.misfit())
    }
}

/// The options of a kind that says what it knows of them through the board's own methods.
pub(super) struct Unnamed;

impl Options for Unnamed {
    fn name(&self, option: Cell) -> String {
        format!("cell {}", option.index() + 1)
    }
}

impl Board {
    /// How a move writes an option: as its squares, or where it has none, by its name.
    pub(crate) fn option_name(&self, option: Cell) -> String {
        match (self.grid(), self.squares(option)) {
            (Some(grid), squares) if !squares.is_empty() => grid.names(&squares),
            _ => self.name(option),
        }
    }

    /// The option that each of some moves writes, found in one pass over them all. The squares may come in any order,
    /// which matters only where two options have the same ones.
    pub(crate) fn find_options(&self, layer: &Layer, names: &[impl AsRef<str>]) -> Vec<Result<Cell, Error>> {
        let squares_in = |name: &str| self.grid()?.parse_cells(name).ok();
        let mut by_squares: HashMap<Vec<Cell>, Vec<Cell>> = HashMap::new();
        let mut by_name: HashMap<&str, Vec<Cell>> = HashMap::new();
        for name in names.iter().map(AsRef::as_ref) {
            match squares_in(name) {
                Some(squares) => by_squares.insert(sorted(squares), Vec::new()),
                None => by_name.insert(name, Vec::new()),
            };
        }
        for option in layer.cells() {
            if !by_squares.is_empty()
                && let Some(alike) = by_squares.get_mut(&sorted(self.squares(option)))
            {
                alike.push(option);
            }
            if !by_name.is_empty()
                && let Some(alike) = by_name.get_mut(&*self.name(option))
            {
                alike.push(option);
            }
        }
        let find = |name: &str| {
            let Some(squares) = squares_in(name) else {
                let found = by_name[name].first().copied();
                return found.ok_or_else(|| Error::input(format!("this puzzle has no option `{}`", excerpt(name))));
            };
            let alike = &by_squares[&sorted(squares.clone())];
            let found = alike.iter().copied().min_by_key(|&option| self.squares(option) != squares);
            found.ok_or_else(|| Error::input(format!("nothing can be placed on {}", excerpt(name))))
        };
        names.iter().map(AsRef::as_ref).map(find).collect()
    }
}

fn sorted(mut squares: Vec<Cell>) -> Vec<Cell> {
    squares.sort_unstable();
    squares
}
