//! Fish: a digit's places in some rows lie in as many columns, so those columns lose it elsewhere; or the reverse.

use super::board::{Board, Item};
use super::step::Step;
use super::subsets::choose;
use crate::engine::Values;

pub(super) fn find(board: &Board, size: usize) -> Option<Step> {
    let (name, rating) = [("X-wing", 32), ("swordfish", 38), ("jellyfish", 52)][size - 2];
    let rows = board.size();
    let columns = 2 * board.size();
    let lines = Values::below(board.size() as u32);
    let houses = |first: usize, lines: Values| lines.iter().map(move |line| first + line as usize);
    board.digits().flat_map(|digit| [(digit, rows, columns), (digit, columns, rows)]).find_map(
        |(digit, base, cover)| {
            choose(lines, size, size, &|line| board.places(base + line as usize, digit), &mut |bases, covers| {
                let others = houses(cover, covers).flat_map(|house| board.cells_at(house, lines - bases));
                let step = Step::removing(name, rating, board.among(others, Values::only(digit)))?;
                Some(step.resting_on(houses(base, bases).map(|house| Item::Place(house, digit))).because(
                    board,
                    |say| {
                        let bases = say.houses(houses(base, bases));
                        let covers = say.houses(houses(cover, covers));
                        format!(
                            "In {bases}, every place for {0} lies in {covers}, which can have no other {0}.",
                            say.digit(digit)
                        )
                    },
                ))
            })
        },
    )
}
