//! The patterns that a generated puzzle's givens can keep to.

/// A symmetry of the pattern of givens. It says nothing about their digits.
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
    /// The sets of cells that are given or blank together, on a grid of this size.
    pub(super) fn orbits(self, size: usize) -> Vec<Vec<usize>> {
        let orbit = |cell: usize| {
            let mut orbit: Vec<usize> =
                self.images(cell / size, cell % size, size).map(|(r, c)| r * size + c).collect();
            orbit.sort_unstable();
            orbit.dedup();
            (orbit[0] == cell).then_some(orbit)
        };
        (0..size * size).filter_map(orbit).collect()
    }

    fn images(self, row: usize, column: usize, size: usize) -> impl Iterator<Item = (usize, usize)> {
        let far_row = size - 1 - row;
        let far_column = size - 1 - column;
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
        turns.into_iter().take(turned).chain(reflected.map(move |index| reflections[index]))
    }
}
