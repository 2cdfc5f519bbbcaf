//! Cuts the rows of one board into tiles.

use std::str::FromStr;

use unicode_segmentation::UnicodeSegmentation;

use super::margins::{Form, is_lone_letter, is_long, is_tiled, words};
use crate::Error;
use crate::plugins::words::letters::{Letters, LettersBuilder};
use crate::read::arrays::{self, Array, ArrayShape};
use crate::read::fold_width;
use crate::read::grammar::{Grammar, Numbered, Row};
use crate::read::rectangle::{self, check_even, is_even, unruled};

/// How to take a "q" that a "u" follows in a packed row that is too long.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Qu {
    /// As one tile if it is written "Qu".
    #[default]
    WhenMarked,
    /// As one tile in any case, as on Boggle dice.
    Always,
}

/// What the kind and the options say about cutting rows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cutting {
    pub(crate) qu: Qu,
    pub(crate) grammar: Option<Grammar>,
}

/// A board that is the whole of some text, as a definition's `grid` is.
pub(crate) fn whole_board(text: &str, qu: Qu) -> Result<Letters, Error> {
    let text = fold_width(text);
    let cutting = Cutting { qu, grammar: None };
    if text.contains(['[', '{']) {
        cutting.array(&arrays::only(&text)?)
    } else {
        cutting.lines(&unruled((1..).zip(text.lines())))
    }
}

impl FromStr for Letters {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        whole_board(text, Qu::WhenMarked)
    }
}

/// The length, with its LF, and the width of the board that `input` starts with, if it is a line of ASCII letters in
/// even rows between slashes. A batch has millions of those.
#[inline]
pub(crate) fn plain_line(input: &[u8]) -> Option<(usize, usize)> {
    let line = &input[..memchr::memchr(b'\n', input)?];
    let text = line.strip_suffix(b"\r").unwrap_or(line);
    let width = text.iter().position(|&byte| byte == b'/').filter(|&width| width > 0)?;
    let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let slashes = text.iter().skip(width).step_by(width + 1).take_while(|&&byte| byte == b'/').count();
    (letters + slashes == text.len() && letters == width * (slashes + 1)).then_some((line.len() + 1, width))
}

impl Cutting {
    /// Several lists of tiles, one list of rows, or one string.
    pub(super) fn array(self, array: &Array) -> Result<Letters, Error> {
        if array.shape == ArrayShape::Value {
            return self.lines(&unruled(array.cells().flat_map(str::lines).map(|text| (array.line(), text))));
        }
        let mut rows = array.rows.clone();
        let holes = rows.iter_mut().flat_map(|row| &mut row.cells).filter(|cell| matches!(&***cell, "null" | "None"));
        for cell in holes {
            *cell = "".into();
        }
        array.strings().map_or_else(|| build(&rows), |lines| self.lines(&lines))
    }

    /// The board whose rows are these lines, or the parts of one line between slashes.
    pub(super) fn lines(self, lines: &[Numbered]) -> Result<Letters, Error> {
        let lines = match *lines {
            [(line, text)] if text.contains('/') => {
                text.trim().trim_matches('/').split('/').map(|row| (line, row)).collect()
            }
            _ => lines.to_vec(),
        };
        // Most large boards are plain letters, which need no cutting.
        let width = lines.first().map_or(0, |(_, text)| text.len());
        if width > 0
            && lines.iter().all(|(_, text)| text.len() == width && text.bytes().all(|byte| byte.is_ascii_alphabetic()))
        {
            return Letters::of_ascii(lines.iter().map(|&(_, text)| text).collect(), width);
        }
        let mut rows = rectangle::rows(&lines, self.grammar);
        if rows.iter().all(|row| row.cells.len() == 1) && lines.iter().all(|(_, text)| text.contains('"')) {
            // Strings copied out of a list, each with its comma.
            rows = rectangle::rows(&lines, Some(Grammar::Packed));
        } else if lines.iter().all(|(_, text)| is_hyphenated(text)) {
            for row in &mut rows {
                row.cells.retain(|cell| cell != "-");
            }
        } else if !is_even(&rows) && lines.iter().all(|(_, text)| rectangle::shown(text) == Grammar::Packed) {
            let with_qu: Vec<Row> = rows.iter().map(|row| self.with_qu_tiles(row)).collect();
            if is_even(&with_qu) {
                rows = with_qu;
            }
        }
        build(&rows)
    }

    fn with_qu_tiles<'a>(self, packed: &Row<'a>) -> Row<'a> {
        let mut row = Row { line: packed.line, ..Row::default() };
        for cell in &packed.cells {
            let is_pair = |last: &str| {
                (last, &**cell) == ("Q", "u")
                    || (self.qu == Qu::Always && format!("{last}{cell}").eq_ignore_ascii_case("qu"))
            };
            match row.cells.last_mut().filter(|last| is_pair(last)) {
                Some(last) => last.to_mut().push_str(cell),
                None => row.cells.push(cell.clone()),
            }
        }
        row
    }

    /// The board that some rows of free text make. Unless the grammar was stated, it fails if they make another too.
    pub(super) fn free_lines(self, lines: &[Numbered]) -> Result<Letters, Error> {
        let letters = self.lines(lines)?;
        if self.grammar.is_some() || letters.tiles().single_bytes().is_some() {
            return Ok(letters);
        }
        let grid = letters.grid();
        let is_grouped = grid.cells().all(|cell| letters.tile(cell).graphemes(true).nth(1).is_some());
        let has_only_words = |column: usize| {
            let mut tiles = (0..grid.height()).filter_map(|row| grid.cell(row, column)).peekable();
            tiles.peek().is_some() && tiles.all(|cell| is_long(letters.tile(cell)))
        };
        let is_writing = |(_, text): &&Numbered| Form::of(text) == Form::Words && !words(text).any(is_lone_letter);
        let (first_line, first_text) = lines[0];
        let (line, message) = if is_grouped && grid.width() == 1 {
            // These are packed rows with a comma after each.
            return Self { grammar: Some(Grammar::Packed), ..self }.lines(lines);
        } else if is_grouped {
            (
                first_line,
                "each group of letters could be one tile or several; give --layout packed if it is several, or else",
            )
        } else if grid.height() < 2 || lines.len() < 2 {
            return Ok(letters);
        } else if (0..grid.width()).any(has_only_words) {
            (first_line, "a column has only words; move them below the board, or if they are tiles, give")
        } else if let Some(&(line, _)) = lines.iter().find(is_writing)
            && lines.iter().any(|(_, text)| is_tiled(text))
        {
            (line, "this row has only words; move them below the board, or if they are tiles, give")
        } else {
            return Ok(letters);
        };
        Err(Error::input(format!("{message} --layout {}", rectangle::shown(first_text).name())).at_line(line))
    }
}

/// Whether a row is written as `c-a-t`.
fn is_hyphenated(text: &str) -> bool {
    let is_tile = |tile: &str| tile.parse::<char>().is_ok_and(|tile| tile.is_alphabetic() || tile == '.');
    text.contains('-') && text.contains(char::is_alphabetic) && text.trim().split('-').all(is_tile)
}

fn build(rows: &[Row]) -> Result<Letters, Error> {
    check_even(rows)?;
    let mut builder = LettersBuilder::new();
    for row in rows {
        builder.row(&row.cells).map_err(|error| error.at_line(row.line))?;
    }
    builder.finish()
}
