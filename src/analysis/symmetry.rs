//! The patterns that a generated puzzle's clues can keep to.

use smallvec::SmallVec;

/// A symmetry of where the clues lie. It says nothing about what they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// The same after half a turn, as newspapers print them.
    HalfTurn,
    /// The same after a quarter of a turn.
    QuarterTurn,
    /// The left mirrors the right.
    Mirror,
    /// Mirrored in the diagonal that starts at the top left.
    Diagonal,
    /// The same after any turn or reflection.
    Full,
}

impl Symmetry {
    pub(crate) const NAMED: [(&str, Self); 6] = [
        ("none", Self::None),
        ("half-turn", Self::HalfTurn),
        ("quarter-turn", Self::QuarterTurn),
        ("mirror", Self::Mirror),
        ("diagonal", Self::Diagonal),
        ("full", Self::Full),
    ];

    /// Whether it turns rows into columns.
    pub(crate) fn needs_a_square(self) -> bool {
        matches!(self, Self::QuarterTurn | Self::Diagonal | Self::Full)
    }

    /// The sets of places that have a clue or lack one together, in a drawing of this size.
    pub(crate) fn orbits(self, height: usize, width: usize) -> Vec<Vec<usize>> {
        let orbits = (0..height * width).map(|place| (place, self.orbit(place, height, width)));
        orbits.filter(|(place, orbit)| orbit[0] == *place).map(|(_, orbit)| orbit.into_vec()).collect()
    }

    /// The set that has one place, in order.
    pub(crate) fn orbit(self, place: usize, height: usize, width: usize) -> SmallVec<[usize; 8]> {
        let row = place / width;
        let column = place % width;
        let far_row = height - 1 - row;
        let far_column = width - 1 - column;
        let turns = [(row, column), (far_row, far_column), (column, far_row), (far_column, row)];
        let reflections = [(row, far_column), (column, row), (far_row, column), (far_column, far_row)];
        let (turned, reflected) = match self {
            Self::None => (1, 0..0),
            Self::HalfTurn => (2, 0..0),
            Self::QuarterTurn => (4, 0..0),
            Self::Mirror => (1, 0..1),
            Self::Diagonal => (1, 1..2),
            Self::Full => (4, 0..4),
        };
        let images = turns[..turned].iter().chain(&reflections[reflected]);
        let mut orbit: SmallVec<_> = images.map(|(row, column)| row * width + column).collect();
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }
}
