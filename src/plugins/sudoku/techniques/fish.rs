//! Fish: a digit's places in some rows lie in as many columns, so those columns lose it elsewhere; or the reverse.

use super::board::{CandidateGrid, Item};
use super::step::Step;
use super::subsets::choose;
use crate::engine::Values;

pub(super) fn find(board: &CandidateGrid, size: usize) -> Option<Step> {
    let rows = board.size();
    let columns = 2 * board.size();
    for digit in board.digits() {
        for (base, cover) in [(rows, columns), (columns, rows)] {
            if let Some(step) = find_on(board, size, digit, base, cover) {
                return Some(step);
            }
        }
    }
    None
}

/// `base` and `cover` are the numbers of the first row and the first column as houses, in either order.
fn find_on(board: &CandidateGrid, size: usize, digit: u32, base: usize, cover: usize) -> Option<Step> {
    let (name, rating) = [("X-wing", 32), ("swordfish", 38), ("jellyfish", 52)][size - 2];
    let lines = Values::below(board.size() as u32);
    let houses = |first: usize, lines: Values| lines.iter().map(move |line| first + line as usize);
    choose(lines, size, size, &|line| board.places(base + line as usize, digit), &mut |bases, covers| {
        let others = houses(cover, covers).flat_map(|house| board.cells_at(house, lines - bases));
        let step = Step::removing(name, rating, board.among(others, Values::only(digit)))?;
        let step = step.resting_on(houses(base, bases).map(|house| Item::Place(house, digit)));
        Some(step.because(board, |say| {
            let bases = say.houses(houses(base, bases));
            let covers = say.houses(houses(cover, covers));
            let digit = say.digit(digit);
            format!("In {bases}, every place for {digit} lies in {covers}, which can have no other {digit}.")
        }))
    })
}
