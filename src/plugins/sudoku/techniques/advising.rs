//! The techniques as advice for a variant, whose other rules the engine's coach sees to.

use super::board::{Candidate, CandidateGrid, Item};
use super::{Step, Technique, fish, locked, strong_links, subsets, wings};
use crate::analysis::hints::{Advice, Adviser};
use crate::engine::{Cell, Fact, Values};
use crate::plugins::sudoku::houses::Houses;

/// Those that need no more than the houses, each with the least rating that it has in a variant. The first three are
/// as easy as the engine's shortest trials, and so are rated with those.
const PATTERNS: &[Technique] = &[
    (25, locked::find),
    (25, |board| subsets::naked(board, 2)),
    (25, |board| subsets::hidden(board, 2)),
    (32, |board| fish::find(board, 2)),
    (36, |board| subsets::naked(board, 3)),
    (38, |board| fish::find(board, 3)),
    (40, |board| subsets::hidden(board, 3)),
    (40, |board| board.regions.is_none().then(|| strong_links::find(board, 2))?),
    (42, |board| wings::find(board, 2)),
    (50, |board| subsets::naked(board, 4)),
    (52, |board| fish::find(board, 4)),
    (54, |board| subsets::hidden(board, 4)),
];

/// For a square board with the digits from 1. `None` unless each cell is in a region. Those are `are_boxes`, or else
/// go by their names.
pub(crate) fn adviser(houses: &Houses, are_boxes: bool, symbols: Vec<String>) -> Option<Box<Adviser>> {
    let size = symbols.len();
    let regions: Vec<usize> = houses.frame.grid.cells().map(|cell| houses.region_of(cell)).collect::<Option<_>>()?;
    let names = (!are_boxes).then(|| houses.names.clone());
    Some(Box::new(move |candidates, ceiling| {
        let mut patterns = PATTERNS.iter().take_while(|pattern| pattern.0 <= ceiling).peekable();
        patterns.peek()?;
        let digits = (0..size * size).map(|cell| candidates(Cell::new(cell)).single().unwrap_or(0));
        let mut board = CandidateGrid::of_regions(size, |cell| regions[cell], digits).worded(symbols.iter().cloned());
        board.regions = names.as_deref().map(Into::into);
        for cell in board.cells() {
            let struck = board.candidates(cell) - candidates(Cell::new(cell));
            struck.iter().for_each(|digit| board.remove(Candidate { cell, digit }));
        }
        let (least, step) = patterns.find_map(|&(least, find)| Some((least, find(&board)?)))?;
        let rating = if least <= 25 { least } else { step.rating };
        (rating <= ceiling).then(|| advice(&board, step, rating))
    }))
}

fn advice(board: &CandidateGrid, step: Step, rating: u32) -> Advice {
    let lacks = |cell: usize, digit: u32| -> Fact { (Cell::new(cell), Values::ALL - Values::only(digit)) };
    let mut premises = Vec::new();
    for &item in &step.basis {
        match item {
            Item::Cell(cell) => premises.push((Cell::new(cell), board.candidates(cell))),
            Item::Place(house, digit) => {
                let seats = Values::below(board.size() as u32) - board.places(house, digit);
                premises.extend(board.cells_at(house, seats).map(|cell| lacks(cell, digit)));
            }
        }
    }
    let found = step.removed.iter().map(|lost| lacks(lost.cell, lost.digit)).collect();
    let marked = step.evidence(board).into_iter().map(Cell::new).collect();
    Advice { technique: step.technique, rating, reason: step.reason, premises, marked, found }
}
