//! Finds a board's word list where no heading says that it is one.
//!
//! A list can look like a title, or like another board. What tells it is that its words are on the board. Writing that
//! may be a list, and is not plainly one, is refused: to search a dictionary instead would answer another question.

use super::ListFormat;
use super::board::{Cutting, Qu};
use super::fields::has_delimiter;
use super::guesses::count_on_board;
use super::margins::{Form, Margins, has_small_letters, is_long, is_tiled, is_title, unlabelled, words};
use super::printout::{Paragraph, is_sentence, numbered};
use crate::Error;
use crate::plugins::words::list::SHORT_LIST;
use crate::plugins::words::{Letters, Moves, WordList};
use crate::read::excerpt;
use crate::read::fold::takes_a_cell;
use crate::read::grammar::Numbered;
use crate::read::rectangle::unruled;

/// How many lines of writing above a board are kept.
pub(super) const MOST_WRITING: usize = 100_000;

const MOST_WORDS_IN_A_PHRASE: usize = 16;

/// What the options say about boards and lists.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub moves: Moves,
    pub format: Option<ListFormat>,
    pub cutting: Cutting,
}

/// The writing on one side of a board.
struct Side {
    /// A title and any sentences.
    prose: Vec<String>,
    /// The other lines, which are the list if any are.
    rest: Vec<String>,
    list: Option<WordList>,
    /// The list has several words, and one is on the board.
    is_list: bool,
}

impl Settings {
    /// Takes the list out of a board's writing, of which `above` lines came before it.
    pub(super) fn take_list(
        self,
        writing: &mut Vec<String>,
        above: usize,
        board: &Letters,
    ) -> Result<Option<WordList>, Error> {
        if above > MOST_WRITING {
            return Err(refusal(&writing[0]));
        }
        let top = self.side(&writing[..above], board);
        let bottom = self.side(&writing[above..], board);
        let could_be_title = matches!(&top.rest[..], [line] if !has_delimiter(line));
        if bottom.is_list && (!top.is_list || could_be_title) {
            writing.truncate(above);
            writing.extend(bottom.prose);
            return Ok(bottom.list);
        }
        if top.is_list && !bottom.is_list {
            writing.splice(..above, top.prose);
            return Ok(top.list);
        }
        let has_several = |side: &&Side| side.list.as_ref().is_some_and(|list| list.entries().len() > 1);
        let listlike = [&top, &bottom].into_iter().find(has_several).and_then(|side| side.rest.first());
        match listlike.or_else(|| writing.iter().take(SHORT_LIST).find(|line| self.has_word_on(line, board))) {
            Some(line) => Err(refusal(line)),
            None => Ok(None),
        }
    }

    /// Whether some writing has the board's list in it.
    pub(super) fn holds_list(self, writing: &[String], board: &Letters) -> bool {
        self.side(writing, board).is_list
    }

    fn side(self, writing: &[String], board: &Letters) -> Side {
        let written = writing.iter().enumerate().filter(|(_, text)| text.contains(takes_a_cell) && !is_code(text));
        let (mut prose, mut rest): (Vec<_>, Vec<_>) = written.partition(|(_, text)| is_sentence(text));
        let has_title = match rest[..] {
            [(_, first), ..] if has_delimiter(first.trim_matches([',', ';', '\t', ' '])) => false,
            [_, (_, second), ..] if has_delimiter(second.trim_matches([',', ';', '\t', ' '])) => true,
            [(first, _), (second, _), (third, _), ..] => first + 1 < second && second + 1 == third,
            [(first, _), (second, text)] => first + 1 < second && text.trim().contains(' '),
            _ => false,
        };
        if has_title {
            prose.insert(0, rest.remove(0));
        }
        let texts = |lines: Vec<(usize, &String)>| lines.into_iter().map(|(_, text)| text.clone()).collect::<Vec<_>>();
        let rest = texts(rest);
        let list = self.parse(rest.iter().map(String::as_str));
        let is_list = list.as_ref().is_some_and(|list| list.entries().len() > 1 && self.count_on(list, board) > 0);
        Side { prose: texts(prose), rest, list, is_list }
    }

    fn parse<'a>(self, lines: impl Iterator<Item = &'a str>) -> Option<WordList> {
        let text: String = lines.flat_map(|line| [line, "\n"]).collect();
        if text.is_empty() { None } else { WordList::parse_as(&text, self.format, None).ok() }
    }

    /// Most printed puzzles have straight words, whatever moves were asked for, and many have no accents.
    fn count_on(self, list: &WordList, board: &Letters) -> usize {
        let list = list.folding_accents().unwrap_or_else(|_| list.clone());
        count_on_board(&list, board, self.moves).max(count_on_board(&list, board, Moves::Straight))
    }

    fn has_word_on(self, line: &str, board: &Letters) -> bool {
        let words = WordList::new(words(line).filter(|word| is_long(word)));
        !is_code(line) && words.is_ok_and(|words| self.count_on(&words, board) > 0)
    }

    /// The board that a paragraph would be.
    pub(super) fn board(self, paragraph: &Paragraph) -> Option<Letters> {
        let rows = Margins::of(unruled(numbered(paragraph))).rows;
        self.cutting.free_lines(&unlabelled(&rows)).ok()
    }

    /// Whether a paragraph has no row of tiles, and makes no board of several rows.
    pub(super) fn cannot_be_board(self, paragraph: &Paragraph) -> bool {
        !paragraph.iter().any(|(_, text)| is_tiled(text))
            && self.board(paragraph).is_none_or(|board| board.grid().height() < 2)
    }

    /// Whether a paragraph beside a board is some of its list, rather than a title or another board.
    ///
    /// # Errors
    /// If it has the shape of the board, and only some of its lines are on it.
    pub(super) fn is_list(self, paragraph: &Paragraph, board: &Letters) -> Result<bool, Error> {
        if paragraph.iter().any(|(_, text)| is_tiled(text)) || paragraph.iter().all(|(_, text)| is_sentence(text)) {
            return Ok(false);
        }
        let as_board = self.board(paragraph).filter(|other| other.grid().height() > 1);
        let has_its_shape = as_board.as_ref().is_some_and(|other| other.grid() == board.grid());
        // Boggle is played with a dictionary, and on many boards of one shape.
        if as_board.as_ref() == Some(board) || (has_its_shape && self.cutting.qu == Qu::Always) {
            return Ok(false);
        }
        let Some(list) = self.parse(paragraph.iter().map(|(_, text)| text.as_str())) else { return Ok(false) };
        let (line, first) = &paragraph[0];
        if list.entries().len() == 1 {
            return Ok(board.grid().height() > 1 && !is_title(first));
        }
        match self.count_on(&list, board) {
            0 => Ok(as_board.is_none() && !is_written_like(first, board)),
            found if has_its_shape && found < list.words().count() => Err(refusal(first).at_line(*line)),
            _ => Ok(true),
        }
    }
}

/// Whether a line could start a title, or a mistyped board like this one.
fn is_written_like(text: &str, board: &Letters) -> bool {
    let has_its_case = has_small_letters(text) == has_small_letters(board.tiles().joined());
    is_title(text) || (Form::of(text) == Form::Run && has_its_case)
}

fn is_code(text: &str) -> bool {
    text.contains(['=', '{', '}', '<']) || text.contains("()") || text.trim_end().ends_with(");")
}

fn refusal(text: &str) -> Error {
    Error::input(format!(
        "`{}` may be the word list; if it is, write `Words:` before it, and if not, name a list with --words",
        excerpt(text.trim())
    ))
}

/// Whether each line starts with one of a few listed words, as the lines of an answer key do.
pub(super) fn names_only(lines: &[Numbered], list: &WordList) -> bool {
    let starts_with_word = |text: &str| {
        let text = text.trim_start_matches(|c: char| !c.is_alphabetic());
        let ends = text.match_indices(|c| !takes_a_cell(c)).map(|(end, _)| end).chain([text.len()]);
        ends.take(MOST_WORDS_IN_A_PHRASE)
            .any(|end| is_long(&text[..end]) && list.words_like(&text[..end]).next().is_some())
    };
    list.is_short() && lines.iter().all(|(_, text)| !is_tiled(text) && starts_with_word(text))
}
