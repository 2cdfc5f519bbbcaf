//! A layer of options to choose among: the placements of a piece, the paths of a word, the rows of an exact cover.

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

    /// The reverse. The squares may come in any order, which matters only where two options have the same ones.
    pub(crate) fn find_option(&self, layer: &Layer, name: &str) -> Result<Cell, Error> {
        let Some(squares) = self.grid().and_then(|grid| grid.parse_cells(name).ok()) else {
            let found = layer.cells().find(|&option| self.name(option) == name);
            return found.ok_or_else(|| Error::input(format!("this puzzle has no option `{}`", excerpt(name))));
        };
        let wanted = sorted(squares.clone());
        let alike = layer.cells().filter(|&option| sorted(self.squares(option)) == wanted);
        let found = alike.min_by_key(|&option| self.squares(option) != squares);
        found.ok_or_else(|| Error::input(format!("nothing can be placed on {}", excerpt(name))))
    }
}

fn sorted(mut squares: Vec<Cell>) -> Vec<Cell> {
    squares.sort_unstable();
    squares
}
