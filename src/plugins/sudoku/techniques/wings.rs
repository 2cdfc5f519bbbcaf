//! Wings, from the XY-wing to the VWXYZ-wing: a cell with two candidates, against a set of cells in one house that
//! has one digit more than it has cells.
//!
//! If the lone cell is x, and sees every x in the set, the set must use all its other digits, z among them.
//! Otherwise the lone cell is z. So a cell that sees every z in the pattern cannot be z.

use super::board::{Candidate, CandidateGrid, Item};
use super::step::Step;
use super::subsets::choose;
use crate::engine::Values;

/// The easiest wing whose set has `size` cells.
pub(super) fn find(board: &CandidateGrid, size: usize) -> Option<Step> {
    let pairs: Vec<usize> = board.cells().filter(|&cell| board.candidates(cell).len() == 2).collect();
    let mut best: Option<Step> = None;
    for house in board.houses() {
        let candidates = |seat| board.candidates(board.cell_at(house, seat));
        choose(board.open(house), size, size + 1, &candidates, &mut |seats, digits| {
            let set: Vec<usize> = board.cells_at(house, seats).collect();
            let (name, rating) = classify(size, seats.iter().map(|seat| candidates(seat).len()).max()?);
            if best.as_ref().is_none_or(|best| rating < best.rating) {
                let mut lone =
                    pairs.iter().filter(|&&cell| (board.candidates(cell) - digits).is_empty() && !set.contains(&cell));
                best =
                    lone.find_map(|&lone| Wing { board, set: &set, digits, lone }.step(name, rating)).or(best.take());
            }
            None::<()>
        });
    }
    best
}

/// The name and rating, from the size of the set and the most candidates in one of its cells.
fn classify(size: usize, fullest: usize) -> (&'static str, u32) {
    match (size, fullest) {
        (2, 2) => ("XY-wing", 42),
        (2, _) => ("XYZ-wing", 44),
        (3, _) => ("WXYZ-wing", 56 - fullest.abs_diff(3) as u32),
        _ => ("VWXYZ-wing", 64 - fullest.abs_diff(3) as u32),
    }
}

struct Wing<'a> {
    board: &'a CandidateGrid,
    set: &'a [usize],
    digits: Values,
    lone: usize,
}

impl Wing<'_> {
    fn step(&self, name: &'static str, rating: u32) -> Option<Step> {
        let board = self.board;
        let pair = self.board.candidates(self.lone);
        let is_linked = |&digit: &u32| self.holders(digit).all(|cell| board.sees(cell, self.lone));
        let linked: Values = pair.iter().filter(is_linked).collect();
        let x = linked.min()?;
        // Linked by both digits, the pattern holds each of its digits whichever the lone cell is.
        let certain = if linked == pair && self.set.len() > 2 { self.digits } else { pair - Values::only(x) };
        let step = Step::removing(name, rating, certain.iter().flat_map(|digit| self.victims(digit)).collect())?;
        let cells = self.set.iter().copied().chain([self.lone]);
        Some(step.resting_on(cells.clone().map(Item::Cell)).because(board, |say| {
            let lone = say.cell(self.lone);
            let set = say.cells(self.set.iter().copied(), "and");
            let case = |digit: u32| {
                let rest = say.digits(self.digits - Values::only(digit), "and");
                format!("If {lone} is {}, then {set} are left with {rest} between them.", say.digit(digit))
            };
            match certain.single() {
                Some(z) => {
                    let places = say.cells(cells.filter(|&cell| board.candidates(cell).contains(z)), "or");
                    format!("{} If not, it is {1}. Either way {1} is in {places}.", case(x), say.digit(z))
                }
                None => {
                    let cases: Vec<String> = pair.iter().map(case).collect();
                    format!("{} Either way these cells hold all of {}.", cases.join(" "), say.digits(certain, "and"))
                }
            }
        }))
    }

    fn holders(&self, digit: u32) -> impl Iterator<Item = usize> {
        self.set.iter().copied().filter(move |&cell| self.board.candidates(cell).contains(digit))
    }

    fn victims(&self, digit: u32) -> Vec<Candidate> {
        let lone = self.board.candidates(self.lone).contains(digit).then_some(self.lone);
        self.board.seeing_all(digit, &self.holders(digit).chain(lone).collect::<Vec<_>>())
    }
}
