//! Fills a grid from a list, and reports the words and their scores.

use std::collections::HashMap;

use serde::Serialize;

use super::corner::Effort;
use super::fill::{Fill, Rules};
use super::pattern::Entry;
use crate::Error;
use crate::constraints::Lexicon;
use crate::definition::{Board, Context, Outcome, Status};
use crate::engine::{End, Solution};
use crate::read::listed;

/// A report names this many of a fill's poorest words.
const MOST_POOR: usize = 5;

impl Fill {
    /// Looks for `wanted` fills: one, or two to tell whether there are more. Only the first is shown, since it is the
    /// better, and the second is as a rule unlike it everywhere.
    pub fn solve(&self, board: &Board, wanted: u64, context: &Context) -> Result<Outcome, Error> {
        let mut search = board.model().solutions_within(&context.limits().clone().solutions(wanted));
        let found: Vec<Solution> = search.by_ref().collect();
        let status = Status::of_search(found.len(), wanted, search.end().unwrap_or(End::Exhausted));
        let mut outcome = match found.first() {
            None if status == Status::None => self.corner(board, Effort::BRIEF, context)?,
            _ => board.present(status, &found[..found.len().min(1)], context),
        };
        if let (Some(fill), Rules::Words(dictionary, _)) = (found.first(), &self.rules) {
            self.report_words(fill, dictionary.lexicon(), &mut outcome);
        }
        outcome.set_effort("general", search.stats().guesses());
        Ok(outcome)
    }

    /// Says where the grid cannot be filled, if it cannot.
    pub fn contradiction(&self, board: &Board, context: &Context) -> Result<Outcome, Error> {
        let mut search = board.model().solutions_within(&context.limits().clone().solutions(1));
        if search.next().is_some() {
            let mut outcome = Outcome::new(Status::Solved);
            outcome.push_text("No contradiction: the grid can be filled.");
            return Ok(outcome);
        }
        context.limits().checkpoint()?;
        if let Some(end) = search.end().filter(|&end| end != End::Exhausted) {
            return Ok(Outcome::new(Status::cut_short(end)));
        }
        let mut outcome = self.corner(board, Effort::thorough(search.stats().guesses()), context)?;
        let names: Vec<String> = outcome.field("contradiction").unwrap_or_default();
        outcome.set_line(names.join("; "));
        Ok(outcome)
    }

    fn report_words(&self, fill: &Solution, lexicon: &Lexicon, outcome: &mut Outcome) {
        #[derive(Serialize)]
        struct Filled {
            entry: String,
            word: String,
            /// None for a given entry that the list lacks.
            score: Option<i64>,
        }
        let entries = &self.pattern().entries;
        let spelt = |entry: &Entry| Vec::from_iter(entry.squares.iter().map(|&square| fill[square] as u8));
        let words: Vec<Vec<u8>> = entries.iter().map(spelt).collect();
        let scores = scores(&words, lexicon);
        let filled = |(entry, word): (&Entry, &Vec<u8>)| Filled {
            entry: self.name(entry),
            word: self.alphabet.spell(word.iter().map(|&letter| letter.into())),
            score: scores[&word[..]],
        };
        let filled: Vec<Filled> = entries.iter().zip(&words).map(filled).collect();
        let mut scored: Vec<(i64, &str)> = filled.iter().filter_map(|it| Some((it.score?, &*it.word))).collect();
        scored.sort_unstable();
        if let [(least, _), .., (most, _)] = scored[..]
            && least < most
        {
            let mean = scored.iter().map(|&(score, _)| score as f64).sum::<f64>() / scored.len() as f64;
            let poorest = scored.iter().take(MOST_POOR).filter(|&&(score, _)| score < most);
            let poorest = listed(poorest.map(|(score, word)| format!("{word} ({score})")), "and");
            outcome.push_text(format!("Mean score: {mean:.1}. Lowest: {poorest}."));
        }
        outcome.set_field("words", filled);
    }
}

/// The best score that a lexicon has for each of some words.
fn scores<'a>(words: &'a [Vec<u8>], lexicon: &Lexicon) -> HashMap<&'a [u8], Option<i64>, foldhash::fast::RandomState> {
    let mut scores: HashMap<_, _, _> = words.iter().map(|word| (&word[..], None)).collect();
    let mut lengths: Vec<usize> = words.iter().map(Vec::len).collect();
    lengths.sort_unstable();
    lengths.dedup();
    for (word, score) in lengths.into_iter().flat_map(|length| lexicon.words(length)) {
        if let Some(best) = scores.get_mut(word) {
            *best = Some(score).max(*best);
        }
    }
    scores
}
