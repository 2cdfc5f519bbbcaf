//! Shapes that can be turned, flipped and laid on a grid.

use super::Grid;
use crate::Error;
use crate::engine::Cell;

/// A set of squares, such as a polyomino, lying one way round. It has no position.
///
/// ```
/// use gridwright::grid::{Grid, Shape};
///
/// let skew = Shape::parse(".##\n##.")?;
/// assert_eq!(skew.orientations(true, false).len(), 2);
/// assert_eq!(skew.orientations(true, true).len(), 4);
/// assert_eq!(Grid::new(3, 3)?.placements(&skew).count(), 2);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(
    /// Rows and columns in reading order, never none. The least row and the least column are 0.
    Vec<(usize, usize)>,
);

impl Shape {
    /// The shape of these rows and columns.
    ///
    /// # Errors
    /// If there are none.
    pub fn new(squares: impl IntoIterator<Item = (usize, usize)>) -> Result<Self, Error> {
        let shape = Self::normal(squares.into_iter().collect());
        if shape.0.is_empty() { Err(Error::input("a shape needs at least one square")) } else { Ok(shape) }
    }

    /// The shape of a drawing in which `.` and space are gaps, and any other character is a square.
    ///
    /// # Errors
    /// If it has no square.
    pub fn parse(drawing: &str) -> Result<Self, Error> {
        let mut squares = Vec::new();
        for (row, line) in drawing.lines().enumerate() {
            for (column, character) in line.chars().enumerate() {
                if character != '.' && !character.is_whitespace() {
                    squares.push((row, column));
                }
            }
        }
        Self::new(squares)
    }

    /// The shape of these squares, moved as far up and to the left as they go.
    fn normal(mut squares: Vec<(usize, usize)>) -> Self {
        let top = squares.iter().map(|&(row, _)| row).min().unwrap_or(0);
        let left = squares.iter().map(|&(_, column)| column).min().unwrap_or(0);
        for (row, column) in &mut squares {
            *row -= top;
            *column -= left;
        }
        squares.sort_unstable();
        squares.dedup();
        Self(squares)
    }

    /// Every polyomino of so many squares, up to 10, one for all the ways in which it can be turned and flipped.
    pub fn polyominoes(area: usize) -> Vec<Self> {
        if !(1..=10).contains(&area) {
            return Vec::new();
        }
        let mut shapes = vec![Self(vec![(0, 0)])];
        for _ in 1..area {
            shapes = shapes.iter().flat_map(Self::grown).collect();
            shapes.sort_unstable();
            shapes.dedup();
        }
        shapes
    }

    /// The shapes that have one more square, each in the first of its orientations.
    fn grown(&self) -> Vec<Self> {
        // The squares move down and to the right, to leave room on every side.
        let squares: Vec<_> = self.0.iter().map(|&(row, column)| (row + 1, column + 1)).collect();
        let mut grown = Vec::new();
        for &(row, column) in &squares {
            for beside in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
                if !squares.contains(&beside) {
                    let shape = Self::normal([&squares[..], &[beside]].concat());
                    grown.push(shape.standard());
                }
            }
        }
        grown
    }

    /// The rows and columns of its squares, in reading order.
    #[doc(hidden)]
    pub fn squares(&self) -> &[(usize, usize)] {
        &self.0
    }

    /// The number of squares.
    pub fn area(&self) -> usize {
        self.0.len()
    }

    /// The first of its orientations, which is the same for any two shapes that can be turned or flipped to match.
    #[must_use]
    pub fn standard(&self) -> Self {
        self.orientations(true, true).swap_remove(0)
    }

    /// The different ways in which the shape can lie, given quarter turns, left-right flips, both or neither.
    /// They are sorted, so two shapes that can lie alike give equal lists.
    pub fn orientations(&self, turns: bool, flips: bool) -> Vec<Self> {
        // `!` reverses the order of the rows or columns, and `normal` brings them back to 0.
        let moved = |shape: &Self, to: fn(usize, usize) -> (usize, usize)| {
            Self::normal(shape.0.iter().map(|&(row, column)| to(row, column)).collect())
        };
        let mut all = vec![self.clone()];
        if flips {
            all.push(moved(self, |row, column| (row, !column)));
        }
        if turns {
            for index in 0..all.len() * 3 {
                all.push(moved(&all[index], |row, column| (column, !row)));
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    }
}

impl Grid {
    /// Each way of laying one of the shapes wholly on the grid, turned or flipped, with the shape's place in the list.
    pub fn all_placements(&self, shapes: impl IntoIterator<Item = Shape>) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        let lying = shapes.into_iter().enumerate().flat_map(|(kind, shape)| {
            shape.orientations(true, true).into_iter().map(move |orientation| (kind, orientation))
        });
        lying.flat_map(|(kind, shape)| self.placements(&shape).map(|cells| (kind, cells)).collect::<Vec<_>>())
    }

    /// Each way of laying the shape, as it lies, wholly on the grid. The cells are in reading order.
    pub fn placements(&self, shape: &Shape) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.area()).filter_map(|corner| {
            let (top, left) = self.position(Cell::new(corner));
            shape.0.iter().map(|&(row, column)| self.cell(top.checked_add(row)?, left.checked_add(column)?)).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetry_cuts_down_the_orientations() {
        let counts = |drawing| {
            let shape = Shape::parse(drawing).unwrap();
            [(false, false), (false, true), (true, false), (true, true)].map(|(t, f)| shape.orientations(t, f).len())
        };
        assert_eq!(counts(".#.\n###\n.#."), [1, 1, 1, 1]);
        assert_eq!(counts("###\n.#."), [1, 1, 4, 4]);
        assert_eq!(counts("\n  .##\n  ##\n  .#"), [1, 2, 4, 8]);
    }

    #[test]
    fn a_placement_may_straddle_a_hole_but_not_cover_one() {
        let grid = Grid::new(2, 2).unwrap().without([Cell::new(0)]);
        let shapes = Shape::parse("##\n#.").unwrap().orientations(true, true);
        let placements: Vec<_> = shapes.iter().flat_map(|shape| grid.placements(shape)).collect();
        assert_eq!(placements, [[1, 2, 3].map(Cell::new)]);
    }
}
