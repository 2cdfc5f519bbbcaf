//! Subsets: some cells of a house and as many digits that are bound to each other.
//!
//! The subset is naked if the cells hold no other candidates, and hidden if the digits have no other places.

use super::board::{Candidate, CandidateGrid, Item};
use super::step::{Step, Words};
use crate::engine::Values;

pub(super) fn naked(board: &CandidateGrid, size: usize) -> Option<Step> {
    let (name, rating) = [("naked pair", 30), ("naked triple", 36), ("naked quad", 50)][size - 2];
    // In a fuller house the other cells make a smaller hidden subset.
    board.houses().filter(|&house| board.open(house).len() >= 2 * size).find_map(|house| {
        let candidates = |seat| board.candidates(board.cell_at(house, seat));
        choose(board.open(house), size, size, &candidates, &mut |seats, digits| {
            let removed = board.among(board.cells_at(house, board.open(house) - seats), digits);
            let step = Step::removing(name, rating, removed)?.resting_on(board.cells_at(house, seats).map(Item::Cell));
            Some(step.because(board, |say| {
                let cells = say.cells(board.cells_at(house, seats), "and");
                let digits = say.digits(digits, "and");
                format!("In {}, {cells} can hold only {digits}, which uses those digits up.", say.house(house))
            }))
        })
    })
}

pub(super) fn hidden(board: &CandidateGrid, size: usize) -> Option<Step> {
    let (name, rating) = [("hidden pair", 34), ("hidden triple", 40), ("hidden quad", 54)][size - 2];
    board.houses().filter(|&house| board.open(house).len() > 2 * size).find_map(|house| {
        choose(board.digits().collect(), size, size, &|digit| board.places(house, digit), &mut |digits, seats| {
            let step = Step::removing(name, rating, board.among(board.cells_at(house, seats), Values::ALL - digits))?;
            let step = step.resting_on(digits.iter().map(|digit| Item::Place(house, digit)));
            Some(step.because(board, |say| describe_hidden(board, say, house, digits, seats)))
        })
    })
}

/// A hidden subset that at once leaves another digit one place in the house.
pub(super) fn direct_hidden(board: &CandidateGrid, size: usize) -> Option<Step> {
    let (name, rating) = [("direct hidden pair", 20), ("direct hidden triple", 25)][size - 2];
    board.houses().filter(|&house| board.open(house).len() > size).find_map(|house| {
        choose(board.digits().collect(), size, size, &|digit| board.places(house, digit), &mut |digits, seats| {
            let (digit, seat) =
                board.digits().find_map(|digit| Some((digit, (board.places(house, digit) - seats).single()?)))?;
            let cell = board.cell_at(house, seat);
            let step = Step::placing(name, rating, Candidate { cell, digit });
            Some(step.resting_on(digits.iter().map(|digit| Item::Place(house, digit))).because(board, |say| {
                let subset = describe_hidden(board, say, house, digits, seats);
                format!("{subset} That leaves only {} for {}.", say.cell(cell), say.digit(digit))
            }))
        })
    })
}

fn describe_hidden(board: &CandidateGrid, say: Words, house: usize, digits: Values, seats: Values) -> String {
    let digits = say.digits(digits, "and");
    let cells = say.cells(board.cells_at(house, seats), "and");
    format!("In {}, the digits {digits} fit only in {cells}, which fills those cells.", say.house(house))
}

/// Visits each way to choose `count` of the `members` whose sets hold exactly `span` values between them, until a
/// visit finds something. The visit is given the members and the values. Members with under two values are passed over.
pub(super) fn choose<T>(
    members: Values,
    count: usize,
    span: usize,
    set_of: &impl Fn(u32) -> Values,
    visit: &mut impl FnMut(Values, Values) -> Option<T>,
) -> Option<T> {
    let members = members.iter().filter(|&member| (2..=span).contains(&set_of(member).len())).collect();
    extend(members, count, span, (Values::NONE, Values::NONE), set_of, visit)
}

fn extend<T>(
    members: Values,
    count: usize,
    span: usize,
    (chosen, union): (Values, Values),
    set_of: &impl Fn(u32) -> Values,
    visit: &mut impl FnMut(Values, Values) -> Option<T>,
) -> Option<T> {
    if count == 0 {
        return if union.len() == span { visit(chosen, union) } else { None };
    }
    members.iter().take((members.len() + 1).saturating_sub(count)).find_map(|member| {
        let grown = (chosen | Values::only(member), union | set_of(member));
        let (_, values) = grown;
        if values.len() > span {
            return None;
        }
        extend(members & Values::above(member), count - 1, span, grown, set_of, visit)
    })
}
