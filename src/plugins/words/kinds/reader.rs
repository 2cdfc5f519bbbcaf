//! Turns bare boards into definitions, and scores batches of one-line Boggle boards without making any.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Game, Keys};
use crate::Error;
use crate::definition::reading::only;
use crate::definition::{Answers, Bulk, Context, Definition, Engine, Extent, Reader, Scan, Status, Task};
use crate::plugins::words::read::{Cutting, Sheet, Sheets, is_problem, plain_line};
use crate::plugins::words::{Finder, Letters, ListFormat};
use crate::read::grammar::Grammar;
use crate::read::{Lines, excerpt};

/// Reads boards as one kind.
pub(super) struct Boards {
    pub(super) kind: &'static str,
    pub(super) game: Game,
    pub(super) define: fn(Keys) -> Definition,
}

fn has_words(context: &Context) -> bool {
    context.option("words").or(context.option("word")).is_some()
}

impl Boards {
    fn sheets(&self, context: &Context) -> Sheets {
        let grammar = Grammar::named(context.option("layout")).unwrap_or_default();
        // `check_options` has refused any option that is wrong.
        let given = Keys::list_of_options(context).unwrap_or_default();
        let format = ListFormat::stated(context).unwrap_or_default();
        let moves = context.option("moves").and_then(|name| name.parse().ok()).unwrap_or(self.game.moves);
        Sheets::new(Cutting { qu: self.game.qu(), grammar }, given, format, moves)
    }

    /// `is_guessed` says that the input's own encoding was guessed.
    fn keys(&self, sheet: &mut Sheet, is_guessed: bool, context: &Context) -> Result<Keys, Error> {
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

    fn definition(&self, mut sheet: Sheet, is_guessed: bool, context: &Context) -> (usize, Result<Definition, Error>) {
        let keys = self.keys(&mut sheet, is_guessed, context);
        let mut writing = sheet.writing.iter().map(|text| text.trim_matches([',', ';', '"', '#', ' ', '\t']));
        let title = sheet.title.as_deref().or_else(|| writing.next());
        let notes = Some(writing.collect::<Vec<_>>().join("\n")).filter(|notes| !notes.is_empty());
        let define = |keys| {
            let definition = title.into_iter().fold((self.define)(keys), Definition::with_title);
            let definition = notes.into_iter().fold(definition, Definition::with_notes);
            let definition = sheet.id.into_iter().fold(definition, Definition::with_id);
            sheet.unread.into_iter().fold(definition, Definition::with_unread)
        };
        (sheet.line.unwrap_or(1), keys.map(define))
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
        self.is_fallback(context) || (self.kind == "word-search" && is_problem(text))
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let mut lines = Lines::new(text);
        let mut sheets = self.sheets(context);
        let steps = std::iter::from_fn(|| lines.peek(0).is_some().then(|| sheets.step(&mut lines)));
        only(steps.flatten().map(|sheet| self.definition(sheet, false, context)))
    }

    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, context: &Context) {
        for sheet in scan.state::<Option<Sheets>>().get_or_insert_with(|| self.sheets(context)).step(lines) {
            let (line, definition) = self.definition(sheet, lines.has_guessed_encoding(), context);
            scan.push(line, definition);
        }
    }

    fn is_fallback(&self, context: &Context) -> bool {
        context.option("kind").map_or(self.kind == "word-search" && has_words(context), |kind| kind == self.kind)
    }

    fn check_options(&self, context: &Context) -> Result<(), Error> {
        Grammar::named(context.option("layout"))?;
        if self.is_fallback(context) { Keys::list_of_options(context).map(drop) } else { Ok(()) }
    }

    fn bulk(&self, task: Task, context: &Context) -> Option<Box<dyn Bulk>> {
        let applies = matches!(task, Task::Solve | Task::First) && context.engine() == Engine::Auto;
        (applies && self.game.is_boggle && self.is_fallback(context)).then_some(())?;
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
        let board = Letters::of_line(line, plain_line(line)?.1).ok()?;
        self.finder.scan_score(board.with_qu().as_ref().unwrap_or(&board))
    }
}

impl Bulk for Scores {
    fn line_length(&self, input: &[u8]) -> Option<usize> {
        let must_warn = self.must_warn.load(Ordering::Relaxed) && self.must_warn.swap(false, Ordering::Relaxed);
        plain_line(input).filter(|_| !must_warn).map(|(length, _)| length)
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
