//! Directions on a grid.

use std::fmt;

/// A move from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step(isize, isize);

impl Step {
    /// One row up.
    pub const UP: Self = Self(-1, 0);
    /// One row down.
    pub const DOWN: Self = Self(1, 0);
    /// One column to the left.
    pub const LEFT: Self = Self(0, -1);
    /// One column to the right.
    pub const RIGHT: Self = Self(0, 1);
    /// To the four cells that share a side, in reading order.
    pub const SIDES: [Self; 4] = [Self::UP, Self::LEFT, Self::RIGHT, Self::DOWN];
    /// To the four cells that share only a corner, in reading order.
    pub const DIAGONALS: [Self; 4] = [Self(-1, -1), Self(-1, 1), Self(1, -1), Self(1, 1)];
    /// A chess king's moves, in reading order.
    pub const KING: [Self; 8] =
        [Self(-1, -1), Self::UP, Self(-1, 1), Self::LEFT, Self::RIGHT, Self(1, -1), Self::DOWN, Self(1, 1)];
    /// A chess king's moves, clockwise from the top left.
    pub const RING: [Self; 8] =
        [Self(-1, -1), Self::UP, Self(-1, 1), Self::RIGHT, Self(1, 1), Self::DOWN, Self(1, -1), Self::LEFT];
    /// A chess knight's moves, in reading order.
    pub const KNIGHT: [Self; 8] =
        [Self(-2, -1), Self(-2, 1), Self(-1, -2), Self(-1, 2), Self(1, -2), Self(1, 2), Self(2, -1), Self(2, 1)];

    /// So many rows down and columns to the right; negative for up and left.
    pub const fn new(down: isize, right: isize) -> Self {
        Self(down, right)
    }

    /// How many rows down it goes.
    pub const fn down(self) -> isize {
        self.0
    }

    /// How many columns to the right it goes.
    pub const fn right(self) -> isize {
        self.1
    }
}

/// The opposite step.
impl std::ops::Neg for Step {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg(), self.1.saturating_neg())
    }
}

/// A side of a grid or of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Above the first row.
    Top,
    /// Below the last row.
    Bottom,
    /// Before the first column.
    Left,
    /// After the last column.
    Right,
}

impl Side {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    /// The step that crosses this side on the way out.
    #[doc(hidden)]
    pub const fn outward(self) -> Step {
        match self {
            Self::Top => Step::UP,
            Self::Bottom => Step::DOWN,
            Self::Left => Step::LEFT,
            Self::Right => Step::RIGHT,
        }
    }

    /// The side that a step leads out through, if it is one of [`Step::SIDES`].
    #[inline]
    #[doc(hidden)]
    pub fn facing(step: Step) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.outward() == step)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}
