//! The techniques that people use on classic sudoku, in order from the easiest to the hardest.
//!
//! Ratings are on the Sudoku Explainer scale, in tenths. A puzzle's rating is that of the hardest step when each step
//! comes from the first technique that has one.

mod advising;
mod aligned_pair;
mod board;
mod chains;
mod coach;
mod fish;
mod locked;
mod overlapping;
mod singles;
mod step;
mod strong_links;
mod subsets;
#[cfg(test)]
mod tests;
mod uniqueness;
mod wings;

pub(crate) use advising::adviser;
use board::CandidateGrid;
pub(crate) use coach::answer;
pub(crate) use overlapping::{Overlapping, Site};
use step::Step;

/// The lowest rating that a technique's steps can have, and the search for one.
type Technique = (u32, fn(&CandidateGrid) -> Option<Step>);

const TECHNIQUES: &[Technique] = &[
    (10, singles::last_cell),
    (12, singles::hidden),
    (17, locked::direct),
    (20, |board| subsets::direct_hidden(board, 2)),
    (23, singles::naked),
    (25, |board| subsets::direct_hidden(board, 3)),
    (26, locked::find),
    (30, |board| subsets::naked(board, 2)),
    (32, |board| fish::find(board, 2)),
    (34, |board| subsets::hidden(board, 2)),
    (36, |board| subsets::naked(board, 3)),
    (38, |board| fish::find(board, 3)),
    (40, |board| subsets::hidden(board, 3)),
    (40, |board| strong_links::find(board, 2)),
    (42, |board| wings::find(board, 2)),
    (45, uniqueness::unique_loop),
    (50, |board| subsets::naked(board, 4)),
    (52, |board| fish::find(board, 4)),
    (54, |board| subsets::hidden(board, 4)),
    (54, |board| strong_links::find(board, 3)),
    (55, |board| wings::find(board, 3)),
    (56, uniqueness::grave),
    (62, |board| wings::find(board, 4)),
    (62, aligned_pair::find),
    (65, chains::simple),
    (75, chains::nishio),
    (80, chains::forcing),
    (85, chains::dynamic),
    (90, chains::dynamic_with_patterns),
    (95, chains::nested),
];

/// The easiest step, from the techniques that start at or below `ceiling`.
fn next_step(board: &CandidateGrid, ceiling: u32) -> Option<Step> {
    TECHNIQUES.iter().take_while(|&&(lowest, _)| lowest <= ceiling).find_map(|(_, find)| find(board))
}

/// The technique and the rating of each step of a puzzle that is known to have one solution, or `None` if one is above
/// `ceiling`. The givens are digits from 1, row by row, with 0 for a blank.
pub(crate) fn steps_up_to(
    box_height: usize,
    box_width: usize,
    givens: &[u8],
    ceiling: u32,
) -> Option<Vec<(&'static str, u32)>> {
    let mut board = CandidateGrid::new(box_height, box_width, givens.iter().map(|&digit| digit.into())).known_unique();
    let mut steps = Vec::new();
    while !board.is_full() {
        let step = next_step(&board, ceiling).filter(|step| step.rating <= ceiling)?;
        steps.push((step.technique, step.rating));
        board.apply(&step);
    }
    Some(steps)
}
