//! Whether a word search is finished: by the words that are traced, or by an answer as `solve` writes it.

use std::collections::HashSet;

use super::missing::Missing;
use super::report::BoardSearch;
use super::traced::Claim;
use crate::definition::{AnswerPart, Outcome, Status, WrittenAnswer};
use crate::plugins::words::Found;
use crate::plugins::words::walk::Hit;
use crate::read::fold::letter_count;
use crate::read::{decode, excerpt};
use crate::{Error, ErrorKind};

impl BoardSearch<'_> {
    /// The words of the puzzle's own list that no one could trace. A dictionary is not meant to be on the board.
    pub(super) fn absent_words(&self, hits: &[Hit]) -> Vec<&str> {
        let list = &self.finder.list;
        if self.scored || !list.is_short() {
            return Vec::new();
        }
        let nodes: Vec<u32> = hits.iter().map(|hit| hit.node).collect();
        let mut words = Missing::besides(self.finder, &nodes).words().to_vec();
        words.retain(|word| letter_count(&list.fold(word)) >= self.finder.min_length);
        words
    }

    pub(super) fn check_answer(&self, answer: &WrittenAnswer) -> Result<Outcome, Error> {
        match self.check_parts(answer) {
            Err(error) if error.kind() != ErrorKind::Stopped => Ok(Outcome::of_unreadable_answer(&error)),
            checked => checked,
        }
    }

    /// The verdict on the first part that is not complete, or else on the last.
    fn check_parts(&self, answer: &WrittenAnswer) -> Result<Outcome, Error> {
        let mut outcome = Outcome::new(Status::Invalid);
        for part in answer.parts()? {
            outcome = self.check(&self.words_of(&part)?);
            if outcome.status() != Status::Complete {
                break;
            }
        }
        Ok(outcome)
    }

    fn words_of(&self, part: &AnswerPart<'_>) -> Result<Vec<Found>, Error> {
        match part {
            AnswerPart::Tables(list) => {
                let terrain = self.finder.terrain(self.letters);
                decode::<Vec<Claim>>(list)?.iter().map(|claim| claim.verified(self.finder, &terrain)).collect()
            }
            AnswerPart::Text(line) => self.words_of_line(line.trim()),
            AnswerPart::Field("score", score) if self.scored => self.words_of_line(&score.to_string()),
            _ => Err(part.misfit()),
        }
    }

    /// The line is Boggle's score, or the words without their paths.
    fn words_of_line(&self, line: &str) -> Result<Vec<Found>, Error> {
        let solved = self.solve();
        self.context.limits().checkpoint()?;
        let mut found = self.finder.find_within(self.letters, self.context.limits())?;
        if line == solved.to_line() {
            return Ok(found);
        } else if self.scored && line.parse::<u64>().is_ok() {
            return Err(Error::input(format!("the score is not {line}")));
        }
        let fold = |word: &str| self.finder.list.fold(word);
        let on_board: HashSet<String> = found.iter().map(|found| fold(&found.word)).collect();
        let mut listed = HashSet::new();
        for word in line.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty()) {
            if !on_board.contains(&fold(word)) {
                return Err(Error::input(format!("\"{}\" is not a word to find on the board", excerpt(word))));
            }
            listed.insert(fold(word));
        }
        found.retain(|found| listed.contains(&fold(&found.word)));
        Ok(found)
    }
}
