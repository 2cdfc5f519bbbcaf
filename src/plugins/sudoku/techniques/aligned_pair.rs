//! Aligned pair exclusion: a candidate that goes with no candidate of a second cell, because each pairing would
//! repeat a digit or empty a two-candidate cell that sees them both.

use super::board::{Candidate, CandidateGrid, Item};
use super::step::Step;
use crate::engine::Values;

pub(super) fn find(board: &CandidateGrid) -> Option<Step> {
    let open = || board.cells().filter(|&cell| board.candidates(cell).is_open());
    for first in open() {
        let pairs: Vec<usize> =
            open().filter(|&cell| board.candidates(cell).len() == 2 && board.sees(first, cell)).collect();
        if pairs.len() < 2 {
            continue;
        }
        for second in open().filter(|&second| second != first) {
            for digit in board.candidates(first) {
                if let Some(step) = exclude(board, Candidate { cell: first, digit }, second, &pairs) {
                    return Some(step);
                }
            }
        }
    }
    None
}

fn exclude(board: &CandidateGrid, candidate: Candidate, second: usize, pairs: &[usize]) -> Option<Step> {
    let own = Values::only(candidate.digit);
    let partners = board.candidates(second) - if board.sees(candidate.cell, second) { own } else { Values::NONE };
    let emptied_by = |partner: u32| {
        pairs
            .iter()
            .copied()
            .find(|&cell| board.candidates(cell) == own | Values::only(partner) && board.sees(cell, second))
    };
    let emptied: Vec<usize> = partners.iter().map(emptied_by).collect::<Option<_>>()?;
    let step = Step::removing("aligned pair exclusion", 62, vec![candidate])?;
    Some(step.resting_on(emptied.iter().copied().chain([second]).map(Item::Cell)).because(board, |say| {
        let claim = say.claim(candidate, true);
        let second = say.cell(second);
        let partners = say.digits(partners, "or");
        format!("If {claim}, then {second} is {partners}, which leaves nothing for {}.", say.cells(emptied, "or"))
    }))
}
