//! Cells that spell a word of a list.

use std::sync::Arc;

use indexmap::IndexSet;

use super::Lexicon;
use crate::engine::{
    Cell, Conflict, Constraint, Declaration, Form, Inference, Reason, Setup, Spelling, Supposing, Values, View,
};
use crate::listed;

/// A hint names no more words than this.
const MOST_NAMED: usize = 4;

/// The cells, in order, spell a word of a [`Lexicon`].
///
/// **Pruning:** full, if no cell stands in it twice. A letter stays only if a word that is still possible has it. Words
/// are tried 64 at a time, and a search keeps the list of those that are left, so the lexicon may have millions.
///
/// ```
/// use gridwright::constraints::{Lexicon, Word};
/// use gridwright::grid::Grid;
///
/// let lexicon = Lexicon::new(["at", "an", "as", "no", "to", "so"])?;
/// let grid = Grid::new(2, 2)?;
/// let mut model = grid.model(u32::from('a')..=u32::from('z'))?;
/// let lines: Vec<_> = grid.lines().map(|(_, line)| line).collect();
/// for line in &lines {
///     model.post(Word::new(line.clone(), &lexicon).unlike(&lines));
/// }
/// assert_eq!(model.solutions().count(), 6);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Word(Arc<Spelling>);

impl Word {
    /// The rule for these cells.
    pub fn new(cells: impl IntoIterator<Item = Cell>, lexicon: &Lexicon) -> Self {
        let cells: Vec<Cell> = cells.into_iter().collect();
        Self(Arc::new(Spelling { shelf: lexicon.shelf(cells.len()), cells, rivals: Vec::new() }))
    }

    /// Also requires that none of some other runs of cells spells the same word. Its own run is passed over, so to have
    /// no word twice, give every rule all the runs.
    #[must_use]
    pub fn unlike(self, runs: impl IntoIterator<Item = impl AsRef<[Cell]>>) -> Self {
        let Spelling { cells, shelf, rivals } = &*self.0;
        let mut rivals = rivals.clone();
        for run in runs {
            if run.as_ref().len() == cells.len() && run.as_ref() != cells {
                rivals.extend(run.as_ref());
            }
        }
        Self(Arc::new(Spelling { cells: cells.clone(), shelf: Arc::clone(shelf), rivals }))
    }

    /// The words that fit some candidates for each cell of the model, the best first.
    #[doc(hidden)]
    pub fn words_among(&self, candidates: &mut [Values]) -> Vec<Vec<u32>> {
        let mut words: Vec<_> = self.0.words_left(&View::new(candidates, &mut Vec::new())).collect();
        words.sort_by_key(|&(_, rank)| rank);
        IndexSet::<Vec<u32>>::from_iter(words.into_iter().map(|(word, _)| word)).into_iter().collect()
    }
}

impl Constraint for Word {
    fn setup(&self, setup: &mut Setup) {
        setup.label("word");
        setup.watch(self.0.cells.iter().chain(&self.0.rivals).copied());
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.0.narrow(view)
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        self.0.reason(Supposing::new(view, removed))
    }

    fn declare(&self) -> Option<Declaration> {
        Some(Declaration::of([Form::Word(Arc::clone(&self.0))]))
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        let mut words = IndexSet::new();
        for (word, _) in self.0.words_left(inference.view()) {
            let letters = self.0.cells.iter().zip(word).map(|(&cell, letter)| inference.words(cell, letter));
            words.insert(letters.collect::<String>());
            if words.len() > MOST_NAMED {
                return Some("only some letters leave it a word".to_owned());
            }
        }
        let word = if self.0.is_rivalled(inference.view()) { "unused word" } else { "word" };
        Some(match words.len() {
            0 => format!("no {word} would fit"),
            1 => format!("the only {word} that fits is {}", words[0]),
            _ => format!("only {} fit", listed(words, "and")),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    fn cells(indices: &[usize]) -> Vec<Cell> {
        indices.iter().copied().map(Cell::new).collect()
    }

    #[test]
    fn allows_just_its_words_across_several_blocks() {
        let rule = |v: &[u32]| (v[0] * v[1] + 3 * v[2] + v[3]).is_multiple_of(7);
        let rows = (0..6 * 6 * 6 * 6).map(|n| [n % 6, n / 6 % 6, n / 36 % 6, n / 216]).filter(|row| rule(row));
        let lexicon = Lexicon::new(rows.map(|row| row.map(|letter| letter as u8))).unwrap();
        let word = Word::new(cells(&[0, 1, 2, 3]), &lexicon);
        Check::constraint(4, 0..=6, word).full_pruning().assert_matches(|v| !v.contains(&6) && rule(v));
    }

    #[test]
    fn letters_may_be_any_values_and_scores_rule_nothing_out() {
        let words = [([1, 40], 9), ([70, 127], -3), ([40, 40], 9), ([1, 40], 0)];
        let word = Word::new(cells(&[0, 1]), &Lexicon::scored(words).unwrap());
        let check = Check::constraint(2, [1, 40, 70, 127], word).full_pruning();
        check.assert_matches(|v| [[1, 40], [70, 127], [40, 40]].contains(&[v[0], v[1]]));
        assert!(Lexicon::new([[128]]).is_err());
    }

    #[test]
    fn a_word_is_unlike_its_rivals_even_where_they_cross() {
        let words = [[0, 0], [0, 1], [1, 2], [2, 1], [2, 2]];
        let runs = [cells(&[0, 1]), cells(&[0, 2]), cells(&[3, 4]), cells(&[0, 1, 2])];
        let word = Word::new(runs[0].clone(), &Lexicon::new(words).unwrap()).unlike(&runs);
        let is_listed = |v: &[u32]| words.contains(&[v[0] as u8, v[1] as u8]);
        Check::constraint(5, 0..=2, word).assert_matches(|v| is_listed(v) && v[1] != v[2] && v[..2] != v[3..]);
    }

    #[test]
    fn a_cell_may_be_listed_twice_and_a_length_may_have_no_words() {
        let lexicon = Lexicon::new([[1, 2, 0], [2, 3, 0], [3, 3, 1]]).unwrap();
        Check::constraint(2, 0..=3, Word::new(cells(&[0, 0, 1]), &lexicon)).assert_matches(|v| v == [3, 1]);
        Check::constraint(2, 0..=3, Word::new(cells(&[0, 1]), &lexicon)).assert_matches(|_| false);
        Check::constraint(2, 0..=1, Word::new(cells(&[0, 1, 0, 1]), &lexicon)).assert_matches(|_| false);
    }
}
