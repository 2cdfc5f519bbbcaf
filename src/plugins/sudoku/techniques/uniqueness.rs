//! Patterns that a puzzle with one solution cannot contain, because their digits could be swapped for a second one.
//!
//! Each finder spots such a pattern lying under a few extra candidates. One of the extras must then be true, and
//! [`Escape`] draws the conclusions.

use super::board::{CandidateGrid, Item};
use super::step::{Step, Words};
use super::subsets::choose;
use crate::engine::Values;
use crate::read::listed;

/// Longer loops are too rare to be worth the search, which grows exponentially on a large board.
const LONGEST_LOOP: usize = 12;

/// Unique rectangles and loops: cells that share two digits, with two of the cells in each house that has any.
pub(super) fn unique_loop(board: &CandidateGrid) -> Option<Step> {
    if !board.unique {
        return None;
    }
    let mut best = None;
    for start in board.cells().filter(|&cell| board.candidates(cell).len() == 2) {
        extend_loop(board, &mut vec![start], &mut best);
    }
    best
}

fn extend_loop(board: &CandidateGrid, path: &mut Vec<usize>, best: &mut Option<Step>) {
    let pair = board.candidates(path[0]);
    let visits = |path: &[usize], house: usize| path.iter().filter(|&&cell| board.is_in(cell, house)).count();
    let Some(house) = path.iter().flat_map(|&cell| board.homes(cell)).find(|&house| visits(path, house) == 1) else {
        if let Some(step) = loop_step(board, path, pair)
            && best.as_ref().is_none_or(|best| step.rating < best.rating)
        {
            *best = Some(step);
        }
        return;
    };
    let seats = pair.iter().fold(Values::ALL, |seats, digit| seats & board.places(house, digit));
    for cell in board.cells_at(house, seats) {
        if path.len() < LONGEST_LOOP
            && !path.contains(&cell)
            && board.homes(cell).iter().all(|&house| visits(path, house) < 2)
        {
            path.push(cell);
            let extras = path.iter().map(|&cell| board.candidates(cell) - pair).filter(|extra| !extra.is_empty());
            if extras.clone().count() <= 2 || extras.flatten().collect::<Values>().len() == 1 {
                extend_loop(board, path, best);
            }
            path.pop();
        }
    }
}

fn loop_step(board: &CandidateGrid, cells: &[usize], pair: Values) -> Option<Step> {
    let (name, rating) = match cells.len() {
        4 => ("unique rectangle", 45),
        6 => ("unique loop", 46),
        8 => ("unique loop", 47),
        _ => ("unique loop", 50),
    };
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    let extras = cells.iter().map(|&cell| (cell, board.candidates(cell) - pair)).filter(|(_, extra)| !extra.is_empty());
    let pattern = |say: Words| {
        let cells = say.cells(cells.iter().copied(), "and");
        let pair = say.digits(pair, "and");
        format!("If {cells} held only {pair}, the two could be swapped for a second solution")
    };
    let step = Escape { board, name, extras: extras.collect(), pattern: &pattern }.step(rating, rating)?;
    Some(step.resting_on(cells.iter().copied().map(Item::Cell)))
}

/// The bivalue universal grave: every empty cell has two candidates, and every digit two places in each house.
pub(super) fn grave(board: &CandidateGrid) -> Option<Step> {
    let is_extra =
        |cell: usize, digit: u32| board.homes(cell).iter().all(|&house| board.places(house, digit).len() > 2);
    let crowded = board.cells().filter(|&cell| board.unique && board.candidates(cell).len() > 2);
    let extras: Vec<(usize, Values)> = crowded
        .map(|cell| (cell, board.candidates(cell).iter().filter(|&digit| is_extra(cell, digit)).collect()))
        .collect();
    let mut bare = board.clone();
    for extra in extras.iter().flat_map(|&(cell, digits)| board.among([cell], digits)) {
        bare.remove(extra);
    }
    let is_grave = board.cells().all(|cell| board.candidates(cell).is_empty() || bare.candidates(cell).len() == 2)
        && board.houses().all(|house| board.digits().all(|digit| matches!(bare.places(house, digit).len(), 0 | 2)));
    let pattern = |_: Words| {
        "If every empty cell had two candidates, each twice in its houses, no solution could be the only one".to_owned()
    };
    if !is_grave {
        return None;
    }
    Escape { board, name: "bivalue universal grave", extras, pattern: &pattern }.step(56, 57)
}

/// The candidates outside a forbidden pattern, of which at least one is true.
struct Escape<'a> {
    board: &'a CandidateGrid,
    name: &'static str,
    extras: Vec<(usize, Values)>,
    pattern: &'a dyn Fn(Words) -> String,
}

impl Escape<'_> {
    /// The ratings are for extras in one cell and in several.
    fn step(&self, in_one: u32, in_several: u32) -> Option<Step> {
        let board = self.board;
        let cells = self.extras.iter().map(|&(cell, _)| cell).collect::<Vec<_>>();
        let digits: Values = self.extras.iter().flat_map(|&(_, digits)| digits).collect();
        let houses = || (0..3).filter_map(|sort| board.shared_house(sort, cells.iter().copied()));
        let step = match (&cells[..], digits.single()) {
            ([], _) => return None,
            (&[cell], _) => Step::removing(self.name, in_one, board.among([cell], Values::ALL - digits)),
            (_, Some(digit)) => Step::removing(self.name, in_several, board.seeing_all(digit, &cells)),
            _ => None,
        };
        let step = step.or_else(|| houses().find_map(|house| self.with_locked_digit(house, in_several)));
        let step = step.or_else(|| {
            (2..=4).find_map(|size| houses().find_map(|house| self.with_subset(house, digits, size, in_several)))
        })?;
        let further = step.reason.clone();
        Some(step.resting_on(cells.iter().copied().map(Item::Cell)).because(board, |say| {
            let ways =
                self.extras.iter().map(|&(cell, digits)| format!("{} is {}", say.cell(cell), say.digits(digits, "or")));
            format!("{}. To avoid that, {}.{further}", (self.pattern)(say), listed(ways, "or"))
        }))
    }

    /// Two cells with extras are a digit's only places: one takes it and the other an extra.
    fn with_locked_digit(&self, house: usize, rating: u32) -> Option<Step> {
        let board = self.board;
        let [(a, in_a), (b, in_b)] = self.extras[..] else { return None };
        let shared = (board.candidates(a) - in_a) & (board.candidates(b) - in_b);
        let digit = shared.iter().find(|&digit| board.places(house, digit).len() == 2)?;
        let removed = self
            .extras
            .iter()
            .flat_map(|&(cell, extra)| board.among([cell], Values::ALL - extra - Values::only(digit)));
        Some(Step::removing(self.name, rating, removed.collect())?.because(board, |say| {
            format!(
                " The other of the two is {}, which has no further place in {}.",
                say.digit(digit),
                say.house(house)
            )
        }))
    }

    /// The extras act as one cell of a naked subset.
    fn with_subset(&self, house: usize, digits: Values, size: usize, rating: u32) -> Option<Step> {
        let board = self.board;
        let is_other = |&seat: &u32| self.extras.iter().all(|&(cell, _)| cell != board.cell_at(house, seat));
        let others: Values = board.open(house).iter().filter(is_other).collect();
        choose(
            others,
            size - 1,
            size,
            &|seat| board.candidates(board.cell_at(house, seat)) | digits,
            &mut |seats, used| {
                let removed = board.among(board.cells_at(house, others - seats), used);
                // Seen from the other side it is a hidden subset, which may be the smaller.
                let extra = (size - 1).min(others.len() + 1 - size) as u32;
                let step = Step::removing(self.name, rating + extra, removed)?;
                Some(step.resting_on(board.cells_at(house, seats).map(Item::Cell)).because(board, |say| {
                    let cells = say.cells(board.cells_at(house, seats), "and");
                    let used = say.digits(used, "and");
                    format!(" Together with {cells}, that uses up {used} in {}.", say.house(house))
                }))
            },
        )
    }
}
