//! Turns bare boards into definitions, and scores batches of one-line Boggle boards without making any.

use std::io::Write;

use super::cover::WordCover;
use super::{Boggle, Finding, Game, Keys};
use crate::Error;
use crate::definition::reading::{Answers, Bulk, Sequence};
use crate::definition::{Context, Definition, Engine, Kind, Status, Task};
use crate::plugins::words::read::{Sheet, next_sheet, plain_line};
use crate::plugins::words::{Finder, Letters};
use crate::read::Lines;

/// Reads the boards of one input as one kind.
pub(super) struct Boards {
    game: Game,
    define: fn(Keys) -> Definition,
    context: Context,
}

impl Boards {
    pub(super) fn of_search<const BOGGLE: bool>(context: &Context) -> Result<Box<dyn Sequence>, Error> {
        Self::open(Finding::<BOGGLE>::GAME, |keys| Definition::new(Finding::<BOGGLE>(keys)), context)
    }

    pub(super) fn of_cover(context: &Context) -> Result<Box<dyn Sequence>, Error> {
        Self::open(Game::PLAIN, |keys| Definition::new(WordCover(keys)), context)
    }

    fn open(game: Game, define: fn(Keys) -> Definition, context: &Context) -> Result<Box<dyn Sequence>, Error> {
        Keys::check_options(context)?;
        Ok(Box::new(Self { game, define, context: context.clone() }))
    }

    fn definition(&self, sheet: Sheet) -> Result<Definition, Error> {
        let mut definition = (self.define)(Keys::of_board(sheet.letters, sheet.words, &self.context)?);
        let mut writing = sheet.writing.iter().map(|text| text.trim_matches([',', ';', '"', '#', ' ', '\t']));
        if let Some(title) = writing.next() {
            definition = definition.with_title(title);
        }
        if let Some(doubt) = sheet.doubt {
            definition = definition.with_warning(doubt);
        }
        let notes = writing.collect::<Vec<_>>().join("\n");
        Ok(if notes.is_empty() { definition } else { definition.with_notes(notes) })
    }
}

impl Sequence for Boards {
    fn claims_line(&self, _: &str) -> bool {
        false
    }

    /// The user has said that the input is a word puzzle, so no other format is guessed.
    fn claims_opening(&self, _: &str) -> bool {
        true
    }

    fn step(&mut self, lines: &mut Lines) -> Vec<(usize, Result<Definition, Error>)> {
        let sheets = next_sheet(lines, self.game.qu()).into_iter();
        sheets.map(|(line, sheet)| (line, sheet.and_then(|sheet| self.definition(sheet)))).collect()
    }

    fn passed_puzzles(&mut self, _: usize) {}
}

/// Scores lines such as `grid/tale/nose/warm` with the kernel.
pub(super) struct Scores(Finder);

impl Scores {
    pub(super) fn bulk(task: Task, context: &Context) -> Option<Box<dyn Bulk>> {
        let applies = matches!(task, Task::Solve | Task::First) && context.engine() == Engine::Auto;
        context.option("kind").filter(|&kind| applies && kind == Boggle::NAME)?;
        let keys = Keys::new(Letters::from_rows([["a"]]).ok()?, None, None);
        Some(Box::new(Self(keys.finder(Game::BOGGLE, context).ok()?)))
    }

    fn score(&self, line: &[u8]) -> Option<u64> {
        let board = Letters::of_line(line, plain_line(line)?.1).ok()?;
        self.0.scan_score(board.with_qu().as_ref().unwrap_or(&board))
    }
}

impl Bulk for Scores {
    fn line_length(&self, input: &[u8]) -> Option<usize> {
        plain_line(input).map(|(length, _)| length)
    }

    fn answer(&self, block: &[u8], answers: &mut dyn Answers) {
        let mut scores = Vec::new();
        for (index, line) in block.split_inclusive(|&byte| byte == b'\n').enumerate() {
            match self.score(line) {
                Some(score) => _ = writeln!(scores, "{score}"),
                None => {
                    answers.write(&std::mem::take(&mut scores), Status::Solved);
                    answers.defer(index);
                }
            }
        }
        answers.write(&scores, Status::Solved);
    }
}
