//! Which clues a puzzle needs: those that are spare, and those that contradict each other.
//!
//! Both are found by trying the puzzle with clues taken out. A proof says which clues it used, and the rest then need
//! no trial of their own.

mod contradiction;
mod switched;

pub(crate) use contradiction::{Contradiction, contradiction};
pub(crate) use switched::Switched;

use crate::Error;

/// How much of a clue is left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kept {
    Whole,
    /// It has lost its number.
    Place,
    Nothing,
}

/// What can be done to a clue, beside erasing it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Erasable {
    /// To erase it changes the board.
    pub is_block: bool,
    /// The `?` or `#` that says only where it is.
    pub plain: Option<&'static str>,
    /// It is written so already.
    pub is_plain: bool,
}

/// What came of trying to prove something.
#[derive(PartialEq, Eq)]
pub(crate) enum Trial {
    /// It holds, and still does with all but these clues erased.
    Proved(Vec<usize>),
    Disproved,
    /// The edit makes no puzzle, or it would take long to tell.
    Unknown,
}

/// A puzzle that can be tried with less of its clues.
pub(crate) trait Edits {
    fn clues(&self) -> Vec<Erasable>;

    /// Whether each clue only ever rules solutions out.
    fn is_monotone(&self) -> bool;

    /// Tries to prove that there is no solution. If it `is_brief`, it may give up.
    fn refute(&mut self, kept: &[Kept], is_brief: bool) -> Result<Trial, Error>;

    /// Tries to prove that with one clue cut down, the puzzle's one solution is still the only one.
    fn keeps_solution(&mut self, clue: usize, kept: Kept) -> Result<Trial, Error>;

    /// Whether the solution still holds with one clue erased. An earlier proof has shown that no other comes of that.
    fn still_has_solution(&mut self, clue: usize) -> Result<bool, Error>;
}

/// For each clue of a puzzle with one solution, the least that could be left of it if the others stay whole.
pub(crate) fn least_needed(edits: &mut dyn Edits) -> Result<Vec<Kept>, Error> {
    let clues = edits.clues();
    let mut is_unused = vec![false; clues.len()];
    let mut least = Vec::with_capacity(clues.len());
    for (index, clue) in clues.iter().enumerate() {
        let is_spare = if is_unused[index] {
            edits.still_has_solution(index)?
        } else if let Trial::Proved(core) = edits.keeps_solution(index, Kept::Nothing)? {
            // A proof that rests on a clue's absence says nothing of the puzzle that has it.
            if !core.contains(&index) {
                for other in (0..clues.len()).filter(|other| core.binary_search(other).is_err()) {
                    is_unused[other] = true;
                }
            }
            true
        } else {
            false
        };
        let has_number = clue.is_block && clue.plain.is_some() && !clue.is_plain;
        least.push(if is_spare {
            Kept::Nothing
        } else if has_number && matches!(edits.keeps_solution(index, Kept::Place)?, Trial::Proved(_)) {
            Kept::Place
        } else {
            Kept::Whole
        });
    }
    Ok(least)
}
