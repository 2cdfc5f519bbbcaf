//! Singles: a cell with one candidate, or a digit with one place in a house.

use super::board::{Candidate, CandidateGrid, Item};
use super::step::{Step, Words};

pub(super) fn last_cell(board: &CandidateGrid) -> Option<Step> {
    board.houses().find_map(|house| {
        let cell = board.cell_at(house, board.open(house).single()?);
        let digit = board.candidates(cell).single()?;
        let step = Step::placing("last cell", 10, Candidate { cell, digit });
        let step = step.resting_on([Item::Place(house, digit)]);
        Some(step.because(board, |say| format!("Only {} is still empty in {}.", say.cell(cell), say.house(house))))
    })
}

pub(super) fn hidden(board: &CandidateGrid) -> Option<Step> {
    board.houses().filter(|&house| !board.open(house).is_empty()).find_map(|house| {
        let (digit, seat) = board.digits().find_map(|digit| Some((digit, board.places(house, digit).single()?)))?;
        let cell = board.cell_at(house, seat);
        let rating = if board.is_box(house) { 12 } else { 15 };
        let step = Step::placing("hidden single", rating, Candidate { cell, digit });
        Some(step.resting_on([Item::Place(house, digit)]).because(board, |say| {
            format!("In {}, the only place left for {} is {}.", say.house(house), say.digit(digit), say.cell(cell))
        }))
    })
}

pub(super) fn naked(board: &CandidateGrid) -> Option<Step> {
    board.cells().find_map(|cell| {
        let digit = board.candidates(cell).single()?;
        let step = Step::placing("naked single", 23, Candidate { cell, digit });
        let reason = |say: Words| format!("Every digit but {} is ruled out of {}.", say.digit(digit), say.cell(cell));
        Some(step.because(board, reason))
    })
}
