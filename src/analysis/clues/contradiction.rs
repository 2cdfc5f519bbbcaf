//! A minimal set of clues that have no solution: a minimal unsatisfiable subset, by deletion.

use super::{Edits, Erasable, Kept, Trial};
use crate::Error;

pub(crate) struct Contradiction {
    /// What is to be listed of each clue.
    pub kept: Vec<Kept>,
    /// Whether the clues that are not listed must keep their places.
    pub are_others_in_place: bool,
}

/// For a puzzle with no solution.
pub(crate) fn contradiction(edits: &mut dyn Edits) -> Result<Contradiction, Error> {
    let clues = edits.clues();
    let kept = clues.iter().map(|clue| if clue.is_plain { Kept::Place } else { Kept::Whole }).collect();
    let mut deletion = Deletion { edits, clues, kept };
    if deletion.can_do_without_clues()? {
        deletion.erase_what_is_not_needed()?;
        Ok(Contradiction { kept: deletion.kept, are_others_in_place: false })
    } else {
        deletion.take_numbers()
    }
}

struct Deletion<'a> {
    edits: &'a mut dyn Edits,
    clues: Vec<Erasable>,
    /// It has no solution.
    kept: Vec<Kept>,
}

impl Deletion<'_> {
    /// A board with no clues may have no solution for that very reason, as in Shikaku.
    fn can_do_without_clues(&mut self) -> Result<bool, Error> {
        let bare = vec![Kept::Nothing; self.clues.len()];
        Ok(self.edits.is_monotone() || bare.is_empty() || self.edits.refute(&bare, true)? == Trial::Disproved)
    }

    /// Blocks go last. Erasing one changes the board, so the other clues are then tried again.
    fn erase_what_is_not_needed(&mut self) -> Result<(), Error> {
        let (blocks, others): (Vec<usize>, Vec<usize>) =
            (0..self.clues.len()).partition(|&index| self.clues[index].is_block);
        // Where the blocks are not at fault by themselves, erasing some must not make the rest so.
        let are_blocks_sound = !blocks.is_empty() && self.are_blocks_sound(&self.kept.clone())?;
        loop {
            let before = self.kept.clone();
            for &index in &others {
                self.try_cutting(index, Kept::Nothing)?;
            }
            for &index in blocks.iter().filter(|&&index| before[index] != Kept::Nothing) {
                let rest = self.with(index, Kept::Nothing);
                if matches!(self.edits.refute(&rest, true)?, Trial::Proved(_))
                    && (!are_blocks_sound || self.are_blocks_sound(&rest)?)
                {
                    self.kept = rest;
                }
            }
            if self.kept == before || self.edits.is_monotone() {
                return Ok(());
            }
        }
    }

    /// Each clue keeps its place, and only its number can go.
    fn take_numbers(mut self) -> Result<Contradiction, Error> {
        for index in 0..self.clues.len() {
            if self.clues[index].plain.is_some() {
                self.try_cutting(index, Kept::Place)?;
            }
        }
        let mut named = self.kept.clone();
        for (kept, clue) in named.iter_mut().zip(&self.clues) {
            if *kept == Kept::Place && clue.plain == Some("?") && !clue.is_block {
                *kept = Kept::Nothing;
            }
        }
        // The `?`s go unnamed only if they are not to blame.
        let has_unnamed = named != self.kept && matches!(self.edits.refute(&named, true)?, Trial::Proved(_));
        Ok(Contradiction { kept: if has_unnamed { named } else { self.kept }, are_others_in_place: has_unnamed })
    }

    /// Cuts a clue down if there is still no solution then, and erases those that it did not take to show that.
    fn try_cutting(&mut self, index: usize, kept: Kept) -> Result<(), Error> {
        if [kept, Kept::Nothing].contains(&self.kept[index]) {
            return Ok(());
        }
        let rest = self.with(index, kept);
        if let Trial::Proved(core) = self.edits.refute(&rest, false)? {
            self.kept.fill(Kept::Nothing);
            for needed in core {
                self.kept[needed] = rest[needed];
            }
        }
        Ok(())
    }

    /// Whether the blocks that are left have a solution, without their numbers and with no other clue.
    fn are_blocks_sound(&mut self, kept: &[Kept]) -> Result<bool, Error> {
        let bare = |(&kept, clue): (&Kept, &Erasable)| match kept {
            _ if !clue.is_block => Kept::Nothing,
            Kept::Whole if clue.plain.is_some() => Kept::Place,
            _ => kept,
        };
        let blocks: Vec<Kept> = kept.iter().zip(&self.clues).map(bare).collect();
        Ok(self.edits.refute(&blocks, true)? == Trial::Disproved)
    }

    fn with(&self, index: usize, kept: Kept) -> Vec<Kept> {
        let mut rest = self.kept.clone();
        rest[index] = kept;
        rest
    }
}
