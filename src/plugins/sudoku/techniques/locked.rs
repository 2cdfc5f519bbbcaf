//! Locked candidates: all of a digit's places in one house lie in another, so the rest of that one loses the digit.
//!
//! From a box to a line this is pointing, and from a line to a box claiming.

use super::board::{BOX, COLUMN, Candidate, CandidateGrid, Item, ROW};
use super::step::{Step, Words};

#[derive(Clone, Copy)]
struct Lock {
    digit: u32,
    base: usize,
    cover: usize,
}

pub(super) fn find(board: &CandidateGrid) -> Option<Step> {
    locks(board).find_map(|lock| {
        let (name, rating) = if board.is_box(lock.base) { ("pointing", 26) } else { ("claiming", 28) };
        let removed = lock.victims(board).map(|cell| Candidate { cell, digit: lock.digit }).collect();
        let step = Step::removing(name, rating, removed)?.resting_on([Item::Place(lock.base, lock.digit)]);
        Some(step.because(board, |say| format!("{}.", lock.describe(say))))
    })
}

/// A lock that at once leaves the digit one place in a house beside its base.
pub(super) fn direct(board: &CandidateGrid) -> Option<Step> {
    locks(board).find_map(|lock| {
        let (name, rating) = if board.is_box(lock.base) { ("direct pointing", 17) } else { ("direct claiming", 19) };
        lock.victims(board).find_map(|victim| {
            let house = board.homes(victim)[board.sort_of(lock.base)];
            let mut left = board.holders(house, lock.digit).filter(|&cell| !board.is_in(cell, lock.cover));
            let (Some(cell), None) = (left.next(), left.next()) else { return None };
            let step = Step::placing(name, rating, Candidate { cell, digit: lock.digit });
            Some(step.resting_on([Item::Place(lock.base, lock.digit)]).because(board, |say| {
                format!("{}. That leaves it only {} in {}.", lock.describe(say), say.cell(cell), say.house(house))
            }))
        })
    })
}

/// Every lock, those based on boxes first.
fn locks(board: &CandidateGrid) -> impl Iterator<Item = Lock> {
    let items = board.houses().flat_map(|base| board.digits().map(move |digit| (base, digit)));
    items.filter(|&(base, digit)| board.places(base, digit).is_open()).filter_map(|(base, digit)| {
        let crossing: &[usize] = if board.is_box(base) { &[ROW, COLUMN] } else { &[BOX] };
        let cover = crossing.iter().find_map(|&sort| board.shared_house(sort, board.holders(base, digit)))?;
        Some(Lock { digit, base, cover })
    })
}

impl Lock {
    fn victims(self, board: &CandidateGrid) -> impl Iterator<Item = usize> {
        board.holders(self.cover, self.digit).filter(move |&cell| !board.is_in(cell, self.base))
    }

    fn describe(self, say: Words) -> String {
        let base = say.house(self.base);
        let cover = say.house(self.cover);
        let digit = say.digit(self.digit);
        format!("In {base}, every place for {digit} lies in {cover}, which can have no other {digit}")
    }
}
