//! A custom `Search`: the knight's tours of a 5 by 5 board that start in a corner.
//!
//! The state is a walk, not a set of candidates, so there is no model. The driver still supplies the stack, the limits
//! and the statistics.

use std::time::Duration;

use gridwright::Error;
use gridwright::engine::{Cell, Conflict, Driver, Limits, Search};
use gridwright::grid::{Grid, Step};

/// The search holds the one walk, and a node is only its length, since the driver goes depth first.
struct Tours {
    board: Grid,
    walk: Vec<Cell>,
}

impl Search for Tours {
    type Node = usize;
    type Choices = std::vec::IntoIter<Cell>;
    type Solution = Vec<Cell>;

    fn root(&mut self) -> Result<usize, Conflict> {
        self.walk = vec![Cell::new(0)];
        Ok(1)
    }

    fn choices(&mut self, &length: &usize) -> Self::Choices {
        let jumps = self.board.neighbours(self.walk[length - 1], &Step::KNIGHT);
        jumps.filter(|square| !self.walk.contains(square)).collect::<Vec<_>>().into_iter()
    }

    fn descend(&mut self, &length: &usize, square: Cell) -> Result<usize, Conflict> {
        self.walk.truncate(length);
        self.walk.push(square);
        Ok(length + 1)
    }

    fn solution(&mut self, &length: &usize) -> Option<Vec<Cell>> {
        (length == self.board.area()).then(|| self.walk.clone())
    }
}

fn main() -> Result<(), Error> {
    let board = Grid::new(5, 5)?;
    let limits = Limits::new().timeout(Duration::from_secs(60));
    let mut tours = Driver::within(Tours { board: board.clone(), walk: Vec::new() }, &limits);
    if let Some(tour) = tours.next() {
        println!("{}", tour.iter().map(|&square| board.name(square)).collect::<Vec<_>>().join(" "));
    }
    println!("and {} more tours", tours.by_ref().count());
    println!("The search ended as {:?} after {} guesses.", tours.end(), tours.stats().guesses());
    Ok(())
}
