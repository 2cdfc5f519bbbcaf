//! Goes through an input and pairs each board with its words, as a printout or a coding problem gives them.

use super::board::{Cutting, Qu, plain_line};
use super::margins::{heads_key, heads_list, is_prose, is_title, take_writing, unlabelled};
use super::printout::{
    ahead, doubt, fits_next_line, is_blank, is_key, is_slashed, paragraph, read_list, stands_above_more,
};
use super::role::Role;
use crate::Error;
use crate::plugins::words::fold::takes_a_cell;
use crate::plugins::words::{Letters, Moves, WordList};
use crate::read::Lines;
use crate::read::arrays::{self, Array, Shape};
use crate::read::grammar::{Grammar, Numbered};
use crate::read::rectangle::unruled;

/// How many lines below a board its words are looked for.
const LONGEST_FOOTER: usize = 40;

/// A board as it was found, with all that goes with it.
#[derive(Default)]
pub(crate) struct Sheet {
    /// Where it starts.
    pub line: Option<usize>,
    pub letters: Option<Result<Letters, Error>>,
    pub words: Option<Result<WordList, Error>>,
    pub moves: Option<Moves>,
    pub id: Option<String>,
    pub title: Option<String>,
    /// The lines of writing round it. The first will do for a title.
    pub writing: Vec<String>,
    pub warnings: Vec<String>,
}

/// What is remembered from one step of an input to the next.
#[derive(Default)]
pub(crate) struct Sheets {
    cutting: Cutting,
    /// The words come from elsewhere, so a list of even strings is always a board.
    has_list: bool,
    /// Those words, if the options give them.
    given: Option<WordList>,
    sheet: Sheet,
    done: Vec<Sheet>,
    /// The last board and its words, which an answer may follow.
    last: (Option<Letters>, Option<WordList>),
    /// The last board's shape, if it was an array. What lies round it is then a problem's text or code.
    shape: Option<Shape>,
}

/// Whether `opening` has a board together with its words.
pub(crate) fn is_problem(opening: &str) -> bool {
    if !["word", "find", "dict"].iter().any(|sign| opening.to_lowercase().contains(sign)) {
        return false;
    }
    let (mut lines, mut sheets) = (Lines::new(opening), Sheets::default());
    let steps = std::iter::from_fn(|| lines.peek(0).is_some().then(|| sheets.step(&mut lines)));
    let first = steps.flatten().next();
    first.is_some_and(|sheet| match (sheet.letters, sheet.words) {
        (_, None) => false,
        _ if sheets.shape.is_some() => true,
        // A sudoku in letters has blanks, and may name the word that it spells.
        (letters, Some(_)) => letters
            .and_then(Result::ok)
            .is_some_and(|letters| letters.tiles().iter().all(|tile| tile.starts_with(char::is_alphabetic))),
    })
}

impl Sheets {
    pub(crate) fn new(cutting: Cutting, given: Option<WordList>) -> Self {
        Self { cutting, has_list: given.is_some() || cutting.qu == Qu::Always, given, ..Self::default() }
    }

    /// Takes at least one line, and gives the sheets that end among those taken.
    pub(crate) fn step(&mut self, lines: &mut Lines) -> Vec<Sheet> {
        self.take(lines);
        while self.sheet.letters.is_some() && self.sheet.words.is_none() && self.footer(lines) {}
        while self.sheet.words.is_some() && self.sheet.letters.is_none() && lines.peek(0).is_some_and(is_blank) {
            lines.advance(1);
        }
        if self.sheet.letters.is_some() || (self.sheet.words.is_some() && lines.peek(0).is_none()) {
            self.finish();
        }
        std::mem::take(&mut self.done)
    }

    fn finish(&mut self) {
        let mut sheet = std::mem::take(&mut self.sheet);
        sheet.writing.retain(|text| text.contains(takes_a_cell) && !text.starts_with("sep=") && self.shape.is_none());
        self.last = (sheet.letters.clone().and_then(Result::ok), sheet.words.clone().and_then(Result::ok));
        self.done.push(sheet);
    }

    fn take(&mut self, lines: &mut Lines) {
        let Some(text) = ahead(lines, 0) else { return };
        if is_blank(&text) {
            return lines.advance(1);
        }
        self.sheet.line.get_or_insert(lines.number());
        let is_one_line = self.one_line(&text).is_some();
        if self.opens_statement(lines, 0) {
            self.statement(lines);
        } else if heads_list(&text) && (text.contains(':') || !fits_next_line(lines, &text)) {
            let words = read_list(lines, self.sheet.letters.is_none());
            self.set_words(words);
        } else if heads_key(&text) && self.last.0.is_some() && (is_title(&text) || !fits_next_line(lines, &text)) {
            self.skip_key(lines);
        } else if !is_one_line
            && (self.is_aside(lines, 0)
                || (is_prose(&text) && !fits_next_line(lines, &text))
                || stands_above_more(lines, is_title(&text)))
        {
            self.sheet.writing.push(text);
            self.sheet.writing.drain(1..self.sheet.writing.len().saturating_sub(1000).max(1));
            lines.advance(1);
        } else {
            self.rows(lines, &text);
        }
    }

    fn set_words(&mut self, words: Result<WordList, Error>) {
        if self.sheet.words.is_some() {
            self.finish();
        }
        self.sheet.words = Some(words);
    }

    /// Takes the words below a board, or any writing that no other board follows. False if there are no words.
    fn footer(&mut self, lines: &mut Lines) -> bool {
        // A line that has been looked at can't take the bulk path.
        if !lines.would_wait(0) && plain_line(lines.raw()).is_some() {
            return false;
        }
        for offset in 0..LONGEST_FOOTER {
            if lines.would_wait(offset) {
                break;
            }
            let text = ahead(lines, offset);
            let has_words = match &text {
                Some(_) if self.opens_statement(lines, offset) => {
                    let lead = offset.checked_sub(1).and_then(|above| ahead(lines, above));
                    let (text, _) = arrays::statement(lines, offset);
                    let arrays = arrays::parse(&text, 1).unwrap_or_default();
                    match arrays.iter().map(|array| self.role(array, lead.as_deref())).find(|&role| role != Role::Other)
                    {
                        Some(Role::Board) if !self.is_after_its_words(&arrays[0]) => return false,
                        role => matches!(role, Some(Role::Words | Role::Board)),
                    }
                }
                Some(text) if heads_list(text) => true,
                Some(text) if self.one_line(text).is_some() || heads_key(text) && self.shape.is_none() => return false,
                Some(text) if is_blank(text) || is_title(text) || self.is_aside(lines, offset) => false,
                Some(_) => return false,
                None => true,
            };
            if has_words {
                self.sheet.writing.extend((0..offset).filter_map(|offset| ahead(lines, offset)));
                lines.advance(offset);
                self.take(lines);
                return text.is_some();
            }
        }
        false
    }

    /// Round an array, only two lines that look like rows start another board.
    fn is_aside(&self, lines: &mut Lines, offset: usize) -> bool {
        let is_row = |text: String| {
            text.contains(takes_a_cell) && !is_prose(&text) && !text.contains(['(', '=', '<', '{', '}', '['])
        };
        self.shape.is_some() && !(offset..offset + 2).all(|offset| ahead(lines, offset).is_some_and(is_row))
    }

    /// An array, `word = "..."`, or a string alone below an array.
    fn opens_statement(&self, lines: &mut Lines, offset: usize) -> bool {
        let Some(text) = lines.peek(offset).map(str::trim) else { return false };
        let is_string = |text: &str| text.trim_start().starts_with(['"', '\'']);
        let binds =
            text.split_once('=').is_some_and(|(_, value)| is_string(value) || value.trim_start().starts_with('['));
        binds
            || (is_string(text) && self.shape.is_some())
            || text.starts_with(['[', '{'])
            || arrays::opens_at(lines, offset)
    }

    /// What an array is by its name, or the line above it, or else by its shape and place.
    fn role(&self, array: &Array, lead: Option<&str>) -> Role {
        let named = Role::named(array, lead);
        let is_listed = |word: &str| {
            self.last.1.as_ref().is_some_and(|list| list.entries().take(1 << 16).any(|entry| entry == word))
        };
        let is_even = array.cells().map(str::len).min() == array.cells().map(str::len).max()
            || array.strings().is_some_and(|rows| self.cutting.lines(&rows).is_ok());
        let has_board = self.sheet.letters.is_some();
        match (named, array.shape) {
            (Some(Role::Answer), _) if array.shape != Shape::Table || has_board || self.last.0.is_some() => {
                Role::Answer
            }
            _ if !array.is_quoted && array.cells().count() == 1 && named != Some(Role::Board) => Role::Other,
            (_, Shape::Value) if !array.is_quoted => Role::Other,
            (Some(Role::Words), Shape::Table) if !array.cells().all(|tile| tile.len() < 3) => Role::Words,
            (Some(Role::Board), _) => Role::Board,
            (Some(Role::Words), Shape::Value | Shape::List) => Role::Words,
            _ if !array.is_quoted
                && !array.names.is_empty()
                && (self.shape.is_some() || !array.cells().any(|cell| cell.contains(char::is_alphabetic))) =>
            {
                Role::Other
            }
            (_, Shape::Table) => Role::Board,
            (_, Shape::Value) if has_board && self.sheet.words.is_none() && array.names.is_empty() => Role::Words,
            (_, Shape::Value) => Role::Other,
            _ if array.group > 0 && !array.names.is_empty() => Role::Other,
            _ if self.sheet.words.is_some() && has_board => Role::Answer,
            _ if !has_board && self.sheet.words.is_none() && array.cells().take(64).all(is_listed) => Role::Answer,
            _ if self.has_list && (is_even || !has_board) => Role::Board,
            _ if has_board || !is_even => Role::Words,
            _ => Role::Board,
        }
    }

    /// Whether the even strings that were taken for a board are rather the words for this one.
    fn is_after_its_words(&self, array: &Array) -> bool {
        let is_alone = matches!(self.sheet, Sheet { letters: Some(Ok(_)), words: None, .. });
        is_alone && !self.has_list && (self.shape, array.shape) == (Some(Shape::List), Shape::Table)
    }

    fn statement(&mut self, lines: &mut Lines) {
        let (first, (text, count)) = (lines.number(), arrays::statement(lines, 0));
        lines.advance(count);
        let arrays = match arrays::parse(&text, first) {
            Ok(arrays) => arrays,
            Err(error) => return self.sheet.letters = Some(Err(error)),
        };
        let lead = self.sheet.writing.iter().rev().find(|text| !is_blank(text)).cloned();
        for (index, array) in arrays.iter().enumerate() {
            let value = array.cells().next().unwrap_or_default();
            if array.is_id()
                && self.sheet.letters.is_some()
                && arrays[..index].last().is_some_and(|it| it.group < array.group)
            {
                self.finish();
            }
            match self.role(array, lead.as_deref().filter(|_| index == 0)) {
                Role::Board => {
                    if self.is_after_its_words(array)
                        && let Some(Ok(list)) = self.sheet.letters.take()
                    {
                        self.sheet.words = Some(WordList::new(list.rows().map(|row| row.concat())));
                    } else if self.sheet.letters.is_some() {
                        self.finish();
                    }
                    (self.sheet.letters, self.shape) = (Some(self.cutting.array(array)), Some(array.shape));
                }
                Role::Words if array.shape == Shape::Value && array.is_named(&["words"]) => {
                    self.set_words(value.parse())
                }
                Role::Words => {
                    let as_board = array
                        .strings()
                        .filter(|_| array.names.is_empty() && self.shape == Some(Shape::List))
                        .and_then(|rows| self.cutting.lines(&rows).ok());
                    let board = self.sheet.letters.as_ref().and_then(|board| board.as_ref().ok());
                    if as_board.zip(board).is_some_and(|(other, board)| other.grid() == board.grid()) {
                        let line = array.line();
                        self.sheet
                            .warnings
                            .push(format!("line {line} is read as the words; with --words it is a board"));
                    }
                    self.set_words(WordList::new(array.cells()).map_err(|error| error.at_line(array.line())));
                }
                Role::Answer => continue,
                Role::Other if array.is_id() => self.sheet.id = Some(value.to_owned()),
                Role::Other if array.names.last() == Some(&"title") => self.sheet.title = Some(value.to_owned()),
                Role::Other if array.names.last() == Some(&"moves") && value.parse::<Moves>().is_ok() => {
                    self.sheet.moves = value.parse().ok()
                }
                Role::Other if self.sheet.warnings.len() < 8 => self.sheet.warnings.extend(array.doubt()),
                Role::Other => {}
            }
            self.sheet.line.get_or_insert(array.line());
        }
        if self.sheet.letters.is_none() && self.sheet.words.is_none() {
            self.sheet.line = None;
        }
    }

    /// Skips an answer key: its heading's paragraph, and the next one too if the heading stands alone.
    fn skip_key(&mut self, lines: &mut Lines) {
        let mut has_key =
            ahead(lines, 0).is_some_and(|text| text.split_once(':').is_some_and(|(_, key)| !is_blank(key)));
        self.sheet.line = None;
        lines.advance(1);
        while !lines.would_wait(0)
            && let Some(text) = ahead(lines, 0).filter(|text| !(heads_list(text) || has_key && is_blank(text)))
        {
            if self.one_line(&text).is_some() || (has_key && self.opens_statement(lines, 0)) {
                break;
            }
            has_key |= text.contains(takes_a_cell);
            let count = if self.opens_statement(lines, 0) { arrays::statement(lines, 0).1 } else { 1 };
            lines.advance(count);
        }
    }

    /// The rows of a board on one line: between slashes, or for Boggle, 16 or 25 letters.
    fn one_line(&self, text: &str) -> Option<String> {
        if is_slashed(text) {
            return text.split('/').all(|row| !is_prose(row)).then(|| text.to_owned());
        }
        let letters: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        let side = [4, 5].into_iter().find(|side| side * side == letters.len())?;
        let in_rows = text.split_whitespace().all(|part| part.len() == side || part.len() == side * side);
        let rows = letters.chunks(side).map(String::from_iter).collect::<Vec<_>>();
        (self.cutting.qu == Qu::Always && in_rows && letters.iter().all(char::is_ascii_alphabetic))
            .then(|| rows.join("/"))
    }

    /// Whether these lines below a board each start with one of its few words, as a list or key with no heading does.
    fn lists_words(&self, rows: &[Numbered]) -> bool {
        let (Some(board), Some(list)) = (&self.last.0, self.given.as_ref().or(self.last.1.as_ref())) else {
            return false;
        };
        let is_listed = |(_, text): &Numbered| {
            let line = list.fold(text.trim_start_matches(|c: char| !c.is_alphabetic()));
            list.entries().any(|word| word.len() > 2 && line.starts_with(&list.fold(word)))
        };
        let is_alike = || self.cutting.lines(rows).is_ok_and(|it| it.grid() == board.grid());
        list.entries().len() <= 200 && (2..=200).contains(&rows.len()) && !is_alike() && rows.iter().all(is_listed)
    }

    fn rows(&mut self, lines: &mut Lines, first: &str) {
        let paragraph = match self.one_line(first) {
            Some(rows) => Ok(vec![(lines.number(), rows)]).inspect(|_| lines.advance(1)),
            None => paragraph(lines),
        };
        let letters = paragraph.and_then(|paragraph| {
            let mut rows = unruled(paragraph.iter().map(|(line, text)| (*line, text.as_str())));
            let writing = if rows.len() > 1 { take_writing(&mut rows) } else { Vec::new() };
            self.sheet.writing.extend(writing.into_iter().map(|(_, text)| text.to_owned()));
            if self.lists_words(&rows) || (rows.len() < 2 && !rows.iter().any(|(_, text)| text.contains(takes_a_cell)))
            {
                return Ok(None);
            }
            let rows = unlabelled(&rows);
            let mut letters = self.cutting.lines(&rows)?;
            // One column of long tiles is packed rows with a comma after each.
            if letters.grid().width() == 1 && self.cutting.doubt(&letters).is_some() {
                letters = Cutting { grammar: Some(Grammar::Packed), ..self.cutting }.lines(&rows)?;
            }
            self.sheet.warnings.extend(self.cutting.doubt(&letters).or_else(|| doubt(&rows, &letters, lines)));
            Ok(Some(letters))
        });
        match letters.transpose() {
            Some(Ok(letters)) if self.last.0.as_ref().is_some_and(|last| is_key(&letters, last)) => {
                self.sheet = Sheet::default();
            }
            letters => (self.sheet.letters, self.shape) = (letters, None),
        }
    }
}
