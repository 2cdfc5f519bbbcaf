//! Goes through an input and pairs each board with its words, as a printout or a coding problem gives them.

mod lists;
mod statements;

use super::ListFormat;
use super::board::{Cutting, Qu, plain_line};
use super::guesses::count_on_board;
use super::margins::{Form, Margins, check_edges, heads_key, heads_list, is_caption, is_prose, is_title, unlabelled};
use super::printout::{
    ahead, fits_next_line, is_alone, is_blank, is_masked_copy, is_slashed, numbered, paragraph, stands_above_more,
};
use super::role::ArrayRole;
use super::unheaded::{self, MOST_WRITING, Settings};
use crate::Error;
use crate::definition::Unread;
use crate::plugins::words::{Letters, Moves, WordList};
use crate::read::Lines;
use crate::read::arrays::{self, ArrayShape};
use crate::read::fold::takes_a_cell;
use crate::read::grammar::Numbered;
use crate::read::limits::NESTING;
use crate::read::rectangle::unruled;

/// A board as it was found, with all that goes with it.
#[derive(Default)]
pub(crate) struct Worksheet {
    /// Where it starts.
    pub line: Option<usize>,
    pub letters: Option<Result<Letters, Error>>,
    pub words: Option<Result<WordList, Error>>,
    pub moves: Option<Moves>,
    pub id: Option<String>,
    pub title: Option<String>,
    /// The lines of writing round it. The first will do for a title.
    pub writing: Vec<String>,
    /// How many of those came before the board.
    pub(super) above: usize,
    /// The line of an array of expected words, if the board has one.
    answers_at: Option<usize>,
    pub unread: Vec<Unread>,
}

/// Finds the worksheets of one input, a [`step`](Self::step) at a time.
#[derive(Default)]
pub(crate) struct WorksheetReader {
    cutting: Cutting,
    /// The words come from elsewhere, so a list of even strings is always a board.
    has_list: bool,
    /// Those words, if the options give them.
    given: Option<WordList>,
    format: Option<ListFormat>,
    /// How words run. `None` while it is not known that the input is a word puzzle.
    moves: Option<Moves>,
    /// The line up to which a board for a list has been looked for, so that no line is looked at twice.
    looked_to: usize,
    sheet: Worksheet,
    done: Vec<Worksheet>,
    /// The last board, which an answer may follow.
    last_board: Option<Letters>,
    last_words: Option<WordList>,
    /// The last board's shape, if it was an array. What lies round it is then a problem's text or code.
    shape: Option<ArrayShape>,
}

/// Whether `opening` has a board together with its words.
pub(crate) fn is_problem(opening: &str) -> bool {
    if !["word", "find", "dict"].iter().any(|sign| opening.to_lowercase().contains(sign)) {
        return false;
    }
    let mut lines = Lines::new(opening);
    let mut sheets = WorksheetReader::default();
    let mut found = Vec::new();
    while found.is_empty() && lines.peek(0).is_some() {
        found = sheets.step(&mut lines);
    }
    let Some(Worksheet { letters, words: Some(_), .. }) = found.first() else { return false };
    // A sudoku in letters has blanks, and may name the word that it spells.
    let is_all_letters = |board: &Letters| board.tiles().iter().all(|tile| tile.starts_with(char::is_alphabetic));
    sheets.shape.is_some() || matches!(letters, Some(Ok(board)) if is_all_letters(board))
}

impl WorksheetReader {
    pub(crate) fn new(cutting: Cutting, given: Option<WordList>, format: Option<ListFormat>, moves: Moves) -> Self {
        let has_list = given.is_some() || cutting.qu == Qu::Always;
        Self { cutting, has_list, given, format, moves: Some(moves), ..Self::default() }
    }

    /// What tells a list with no heading, if the board that is being read may need one.
    fn settings(&self) -> Option<Settings> {
        if self.given.is_some() {
            return None;
        }
        Some(Settings { moves: self.moves?, format: self.format, cutting: self.cutting })
    }

    fn board(&self) -> Option<&Letters> {
        self.sheet.letters.as_ref()?.as_ref().ok()
    }

    /// Takes at least one line, and gives the sheets that end among those taken.
    pub(crate) fn step(&mut self, lines: &mut Lines) -> Vec<Worksheet> {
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
        if let (Some(settings), Some(Ok(board)), None) = (self.settings(), &sheet.letters, &sheet.words) {
            sheet.words = settings.take_list(&mut sheet.writing, sheet.above, board).transpose();
            if let (None, Some(line)) = (&sheet.words, sheet.answers_at) {
                let message = "these answers may be the word list; name them `words`, or name a list with --words";
                sheet.words = Some(Err(Error::input(message).at_line(line)));
            }
        }
        sheet.writing.retain(|text| text.contains(takes_a_cell) && !text.starts_with("sep=") && self.shape.is_none());
        self.last_board = sheet.letters.clone().and_then(Result::ok);
        self.last_words = sheet.words.clone().and_then(Result::ok);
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
        } else if heads_list(&text) && (self.sheet.letters.is_some() || !fits_next_line(lines, &text)) {
            let words = self.headed_list(lines);
            self.set_words(words);
        } else if heads_key(&text) && self.last_board.is_some() && (is_title(&text) || !fits_next_line(lines, &text)) {
            self.skip_key(lines);
        } else if !is_one_line
            && (self.is_aside(lines, 0)
                || (is_prose(&text) && !fits_next_line(lines, &text))
                || stands_above_more(lines, is_title(&text)))
        {
            self.sheet.writing.truncate(MOST_WRITING.max(self.sheet.above));
            // A blank line is kept too, since it may set a title apart from a list.
            let has_gap = ahead(lines, 1).is_some_and(|next| is_blank(&next));
            self.take_writing(lines, 1 + usize::from(has_gap));
        } else {
            self.rows(lines, &text);
        }
    }

    fn take_writing(&mut self, lines: &mut Lines, count: usize) {
        self.sheet.writing.extend((0..count).filter_map(|offset| ahead(lines, offset)));
        lines.advance(count);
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
        let mut is_after_gap = true;
        // Where each statement round the line in hand ends. A line is read again for each, so their depth is bounded.
        let mut open_until = Vec::new();
        for offset in 0.. {
            if lines.would_wait(offset) {
                break;
            }
            let text = ahead(lines, offset);
            let is_gap = text.as_deref().is_none_or(is_blank);
            let starts_paragraph = is_after_gap && !is_gap;
            is_after_gap = is_gap;
            if starts_paragraph {
                match self.unheaded_below(lines, offset) {
                    Ok(None) => {}
                    Ok(Some(count)) => {
                        self.take_writing(lines, offset + count);
                        return true;
                    }
                    Err(error) => {
                        self.sheet.words = Some(Err(error));
                        return false;
                    }
                }
            }
            let has_words = match &text {
                Some(_) if self.opens_statement(lines, offset) => {
                    let lead = offset.checked_sub(1).and_then(|above| ahead(lines, above));
                    let (statement, count) = arrays::statement(lines, offset);
                    open_until.retain(|&end| end > offset);
                    open_until.push(offset + count);
                    if open_until.len() > NESTING {
                        return false;
                    }
                    let arrays = arrays::parse(&statement, 1).unwrap_or_default();
                    let mut roles = arrays.iter().map(|array| self.role(array, lead.as_deref()));
                    match roles.find(|&role| role != ArrayRole::Other) {
                        Some(ArrayRole::Board) if !self.is_after_its_words(&arrays[0]) => return false,
                        role => matches!(role, Some(ArrayRole::Words | ArrayRole::Board)),
                    }
                }
                Some(text) if heads_list(text) => true,
                Some(text) if self.one_line(text).is_some() || heads_key(text) && self.shape.is_none() => return false,
                Some(text) if is_blank(text) || is_title(text) || self.is_aside(lines, offset) => false,
                Some(text) if starts_paragraph && is_caption(text) && is_alone(lines, offset) => false,
                Some(_) => return false,
                None => true,
            };
            if has_words {
                self.take_writing(lines, offset);
                self.take(lines);
                return text.is_some();
            }
        }
        false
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
            if self.opens_statement(lines, 0) {
                let (_, count) = arrays::statement(lines, 0);
                lines.advance(count);
            } else {
                lines.advance(1);
            }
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

    /// The list that the last board was solved with.
    fn last_list(&self) -> Option<&WordList> {
        self.given.as_ref().or(self.last_words.as_ref())
    }

    /// Whether these lines below a board are its list again, or a key with no heading.
    fn lists_words(&self, rows: &[Numbered]) -> bool {
        let (Some(board), Some(list)) = (&self.last_board, self.last_list()) else { return false };
        let is_alike = || self.cutting.lines(rows).is_ok_and(|other| other.grid() == board.grid());
        rows.len() > 1 && unheaded::names_only(rows, list) && !is_alike()
    }

    /// Whether a board is the last one with only its words left in: a copy with holes, which by some moves still has
    /// every word that the whole one has.
    fn is_key(&self, letters: &Letters) -> bool {
        let (Some(board), Some(list)) = (&self.last_board, self.last_list()) else { return false };
        let keeps_all = |moves| {
            let kept = count_on_board(list, letters, moves);
            kept > 0 && kept == count_on_board(list, board, moves)
        };
        is_masked_copy(letters, board) && [Moves::Straight, Moves::Orthogonal, Moves::King].into_iter().any(keeps_all)
    }

    fn rows(&mut self, lines: &mut Lines, first: &str) {
        let letters = match self.one_line(first) {
            Some(rows) => {
                let line = lines.number();
                lines.advance(1);
                self.letters_of(&[(line, rows)])
            }
            None => match paragraph(lines) {
                Ok(paragraph) => match self.unheaded_above(&paragraph, lines) {
                    Some(count) => {
                        self.sheet.writing.extend(paragraph.into_iter().map(|(_, text)| text));
                        return self.take_writing(lines, count);
                    }
                    None => self.letters_of(&paragraph),
                },
                Err(error) => Err(error),
            },
        };
        match letters.transpose() {
            Some(Ok(letters)) if self.is_key(&letters) => self.sheet = Worksheet::default(),
            letters => {
                self.sheet.letters = letters;
                self.shape = None;
            }
        }
    }

    /// The board in a paragraph, if it has one. The rest is kept as writing.
    fn letters_of(&mut self, paragraph: &[(usize, String)]) -> Result<Option<Letters>, Error> {
        let margins = Margins::of(unruled(numbered(paragraph)));
        self.sheet.writing.extend(margins.above.iter().map(|&(_, text)| text.to_owned()));
        self.sheet.above = self.sheet.writing.len();
        self.sheet.writing.extend(margins.below.iter().map(|&(_, text)| text.to_owned()));
        let rows = &margins.rows;
        if self.lists_words(rows) || (rows.len() < 2 && rows.iter().all(|(_, text)| Form::of(text) == Form::Bare)) {
            return Ok(None);
        }
        let rows = unlabelled(rows);
        let letters = self.cutting.free_lines(&rows)?;
        if self.cutting.grammar.is_none() {
            check_edges(&rows)?;
        }
        Ok(Some(letters))
    }
}
