//! Turns bare boards into definitions, and scores batches of one-line Boggle boards without making any.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use super::finding::WordSearch;
use super::keys::{Game, Keys};
use crate::Error;
use crate::definition::reading::only;
use crate::definition::{Answers, Bulk, Context, Definition, Engine, Extent, Kind, Reader, Scan, Status, Task};
use crate::plugins::words::read::{Cutting, NotedList, Worksheet, WorksheetReader, is_problem, plain_line};
use crate::plugins::words::{Finder, Letters, ListFormat};
use crate::read::grammar::Grammar;
use crate::read::{Lines, excerpt};

/// Reads boards as one kind.
pub(super) struct Boards {
    pub(super) kind: &'static str,
    pub(super) game: Game,
    pub(super) define: fn(Keys) -> Definition,
}

impl Boards {
    fn sheets(&self, context: &Context) -> WorksheetReader {
        let grammar = Grammar::named(context.option("layout")).unwrap_or_default();
        // Any option that is wrong is refused, by `check_options` or with each board.
        let given = Keys::list_of_options(context).unwrap_or_default();
        let format = ListFormat::stated(context).unwrap_or_default();
        let moves = context.option("moves").and_then(|name| name.parse().ok()).unwrap_or(self.game.moves);
        WorksheetReader::new(Cutting { qu: self.game.qu(), grammar }, given, format, moves)
    }

    /// `is_guessed` says that the input's own encoding was guessed.
    fn keys(&self, sheet: &mut Worksheet, is_guessed: bool, context: &Context) -> Result<Keys, Error> {
        let boardless = || Err(Error::input("these words have no board, whose rows would be of one length"));
        let letters = sheet.letters.take().unwrap_or_else(boardless)?;
        let given = Keys::list_of_options(context)?;
        if is_guessed && let Some((tile, word)) = given.as_ref().and_then(|list| list.sign_of_wrong_encoding(&letters))
        {
            return Err(Error::input(format!(
                "the board is not UTF-8, and by the likeliest encoding it has \"{tile}\", which no word has, and lacks \
                 \"{}\"; name its encoding with --encoding",
                excerpt(word)
            )));
        }
        // The options' list takes the place of the board's own, whatever is wrong with that.
        let words = if given.is_some() { None } else { sheet.words.take().transpose()? };
        let keys = Keys::of_board(letters, words, sheet.moves, context)?;
        keys.checked_list(self.game, context)?;
        Ok(keys)
    }

    fn definition(&self, mut sheet: Worksheet, is_guessed: bool, context: &Context) -> Result<Definition, Error> {
        let mut definition = (self.define)(self.keys(&mut sheet, is_guessed, context)?);
        let mut writing = sheet.writing.iter().map(|text| text.trim_matches([',', ';', '"', '#', ' ', '\t']));
        if let Some(title) = sheet.title.as_deref().or_else(|| writing.next()) {
            definition = definition.with_title(title);
        }
        let notes = writing.collect::<Vec<_>>().join("\n");
        if !notes.is_empty() {
            definition = definition.with_notes(notes);
        }
        if let Some(id) = sheet.id {
            definition = definition.with_id(id);
        }
        for unread in sheet.unread {
            definition = definition.with_unread(unread);
        }
        Ok(definition)
    }
}

impl Reader for Boards {
    fn kind(&self) -> &str {
        self.kind
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    /// Once the user has said that the input is a word puzzle, no other format is guessed.
    fn recognises(&self, text: &str, context: &Context) -> bool {
        self.is_fallback(context) || (self.kind == WordSearch::NAME && is_problem(text))
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let mut lines = Lines::new(text);
        let mut sheets = self.sheets(context);
        let mut found = Vec::new();
        // A second puzzle is an error, so there is no need to read on.
        while found.len() < 2 && lines.peek(0).is_some() {
            for sheet in sheets.step(&mut lines) {
                found.push((sheet.line.unwrap_or(1), self.definition(sheet, false, context)));
            }
        }
        only(found)
    }

    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, context: &Context) {
        for sheet in scan.state::<Option<WorksheetReader>>().get_or_insert_with(|| self.sheets(context)).step(lines) {
            scan.push(sheet.line.unwrap_or(1), self.definition(sheet, lines.has_guessed_encoding(), context));
        }
    }

    fn is_fallback(&self, context: &Context) -> bool {
        context
            .option("kind")
            .map_or(self.kind == WordSearch::NAME && NotedList::is_in_options(context), |kind| kind == self.kind)
    }

    fn check_options(&self, context: &Context) -> Result<(), Error> {
        Grammar::named(context.option("layout"))?;
        if self.is_fallback(context) { Keys::check_options(context) } else { Ok(()) }
    }

    fn bulk(&self, task: Task, context: &Context) -> Option<Box<dyn Bulk>> {
        let applies = matches!(task, Task::Solve | Task::First) && context.engine() == Engine::Auto;
        if !applies || !self.game.is_boggle || !self.is_fallback(context) {
            return None;
        }
        // A finder does not depend on the board, so any will do.
        let finder = Keys::new(Letters::from_rows([["a"]]).ok()?, None, None).finder(Game::BOGGLE, context).ok()?;
        // Any board could speak against such a list, and the bulk path would not ask.
        if finder.list.guesses().keeps_lines() {
            return None;
        }
        Some(Box::new(Scores { must_warn: AtomicBool::new(finder.list.guesses().encoding.is_some()), finder }))
    }
}

/// Scores lines such as `grid/tale/nose/warm` with the kernel.
struct Scores {
    finder: Finder,
    /// The list's encoding was guessed, so the first board goes down the ordinary path, which says so.
    must_warn: AtomicBool,
}

impl Scores {
    fn score(&self, line: &[u8]) -> Option<u64> {
        let (_, width) = plain_line(line)?;
        let board = Letters::of_line(line, width).ok()?;
        self.finder.scan_score(board.with_qu().as_ref().unwrap_or(&board))
    }
}

impl Bulk for Scores {
    fn line_length(&self, input: &[u8]) -> Option<usize> {
        if self.must_warn.load(Ordering::Relaxed) && self.must_warn.swap(false, Ordering::Relaxed) {
            return None;
        }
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
