//! What the engine's coach needs to know of a board: what its cells are to a player, and how they are spoken of.

use crate::engine::{Cell, Values, Wording};

/// What a cell of the model is to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Hidden,
    /// It need not be written down, but can be spoken of: that a line visits a square. It has the value that is worth a
    /// mention on the way to a mark, if any is.
    Notion(Option<u32>),
    /// It is 1 where a shape lies on some squares. That can be spoken of too.
    Shape,
    /// It is 1 where the player chooses one of a list: a place for a piece, say. That others are then out is nothing
    /// to speak of.
    Option,
    /// A square, with the value that only says that nothing is there, if it has one.
    Written(Option<u32>),
    /// One of the cells of a square whose numbers are too many for one. It holds 0 unless the number is among its own,
    /// and that is nothing to speak of.
    Bank,
    /// How many times a line is drawn.
    Line,
    Wall,
}

impl Role {
    /// Whether a player can mark it.
    pub(crate) fn is_visible(self) -> bool {
        !matches!(self, Self::Hidden | Self::Notion(_) | Self::Shape)
    }

    /// Whether it stands for something that is chosen whole.
    pub(crate) fn is_a_whole(self) -> bool {
        matches!(self, Self::Shape | Self::Option)
    }

    /// Whether a change puts part of the answer on the board. Crosses and pencil marks are only a means to that.
    pub(crate) fn is_mark(self, before: Values, after: Values) -> bool {
        match self {
            Self::Hidden | Self::Notion(_) => false,
            Self::Shape | Self::Option | Self::Bank => after.single() > Some(0),
            Self::Written(nothing) => !after.is_open() && after.single() != nothing,
            Self::Line | Self::Wall => after.min() > before.min(),
        }
    }
}

/// A cell's candidates before and after it is narrowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub cell: Cell,
    pub before: Values,
    pub after: Values,
}

impl Change {
    /// What is left or what is lost, whichever is less to say, and whether it is the first.
    pub(crate) fn in_short(self) -> (bool, Values) {
        let lost = self.before - self.after;
        if self.after.len() <= lost.len() { (true, self.after) } else { (false, lost) }
    }
}

pub(crate) trait Speech: Wording {
    /// The role of each cell of the model.
    fn roles(&self) -> Vec<Role>;

    /// "r1c1 is 5; r1c2 and r1c3 cannot be 4 or 7".
    fn state(&self, changes: &[Change]) -> String;

    /// "r1c1 or r1c2 is a star".
    fn state_one_of(&self, changes: &[Change]) -> String;

    /// What sort of shape one is: "domino".
    fn noun(&self, shape: Cell) -> &str;

    /// The clues that a shape covers, if it covers nothing else: "3-5".
    fn kind(&self, shape: Cell) -> Option<String>;

    /// What all of some options have, and no others do: " over r1c1", " for heron".
    fn shared_by(&self, options: &[Cell]) -> Option<String>;

    /// The name of a square of the grid.
    fn square(&self, square: Cell) -> String;

    /// The visible cells that are on or round a shape.
    fn cells_of(&self, shape: Cell) -> Vec<Cell>;

    /// All the cells of a bank's square.
    fn banks(&self, cell: Cell) -> Vec<Cell>;

    /// About which row and column a cell lies in.
    fn position(&self, cell: Cell) -> (usize, usize);
}
