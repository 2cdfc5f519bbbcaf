//! A custom heuristic: sixty queens, placed from the middle of the board outwards.
//!
//! A heuristic changes which solution is found first and how soon. It never changes which solutions there are.

use gridwright::Error;
use gridwright::constraints::{AllDifferent, Comparison, Count};
use gridwright::engine::{Cell, Heuristic, Literal, Model, View};
use gridwright::grid::Grid;

const SIZE: u32 = 60;

/// Takes the row with the fewest squares left, and in it the square nearest the middle.
struct MiddleOut(Vec<Cell>);

impl Heuristic for MiddleOut {
    fn choose(&self, view: &View<'_>) -> Option<Literal> {
        let from_middle = |place: u32| place.abs_diff(SIZE / 2);
        let open = self.0.iter().copied().filter(|&row| view.value(row).is_none());
        let row = open.min_by_key(|&row| (view.candidates(row).len(), from_middle(row.index() as u32)))?;
        Some(row.is(view.candidates(row).iter().min_by_key(|&column| from_middle(column))?))
    }
}

fn main() -> Result<(), Error> {
    // A cell for each row, whose value is the column of its queen.
    let board = Grid::new(SIZE as usize, SIZE as usize)?;
    let mut model = Model::new(board.height(), 0..SIZE)?;
    model.post(AllDifferent::new(model.cells()));
    for diagonal in board.diagonals() {
        let squares = diagonal.into_iter().map(|square| board.position(square));
        let queens = squares.map(|(row, column)| Cell::new(row).is(column as u32));
        model.post(Count::literals(queens, Comparison::AtMost, 1));
    }
    model.branch_with(MiddleOut(model.cells().collect()));

    let mut solutions = model.solutions();
    if let Some(solution) = solutions.next() {
        println!("Found after {} guesses. The queens' columns: {:?}", solutions.stats().guesses(), solution.values());
    }
    Ok(())
}
