//! The ways in which a word may run across a board.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::grid::Step;

/// How a word gets from one letter to the next. No word uses a cell twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Moves {
    /// To a cell that shares a side, turning freely.
    #[default]
    Orthogonal,
    /// To a cell that shares a side or a corner, turning freely.
    King,
    /// In one straight line, in any of the eight directions.
    Straight,
}

impl Moves {
    /// The steps that a word may start with.
    pub(super) fn steps(self) -> &'static [Step] {
        match self {
            Self::Orthogonal => &Step::SIDES,
            Self::King | Self::Straight => &Step::KING,
        }
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Orthogonal => "orthogonal",
            Self::King => "king",
            Self::Straight => "straight",
        })
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = [Self::Orthogonal, Self::King, Self::Straight].into_iter().find(|moves| moves.to_string() == name);
        known.ok_or_else(|| Error::input(format!("the moves are orthogonal, king or straight, not {name:?}")))
    }
}
