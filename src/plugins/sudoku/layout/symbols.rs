//! Settles which marks in a grid are values and which are blanks.

use std::collections::BTreeSet;

use super::grid::{Stated, WrittenCell, WrittenGrid};
use super::signs::is_blank_word;
use crate::Error;
use crate::read::{cell_name, excerpt};

/// Every set of one-character symbols in common use is a run of this, starting at 0, 1 or A.
const CHARACTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const FIRST_LETTER: usize = 10;
const LETTERS: usize = 26;

/// A square of cells whose meaning is not yet known.
pub(super) struct RawGrid<'a> {
    pub(super) side: usize,
    pub(super) cells: Vec<&'a str>,
    /// The line of each row; empty if they share one.
    pub(super) lines: Vec<usize>,
    pub(super) boxes: Option<(usize, usize)>,
}

pub(super) fn settle(mut raw: RawGrid, stated: &Stated) -> Result<WrittenGrid, Error> {
    // Data frames write whole numbers as decimals.
    for cell in raw.cells.iter_mut().filter(|cell| cell.len() > 2) {
        *cell = cell.strip_suffix(".0").unwrap_or(cell);
    }
    let unmarked = if stated.symbols.is_none() { unmarked(&raw) } else { None };
    let cells = unmarked.as_ref().map_or(raw.cells, |cells| cells.iter().map(String::as_str).collect());
    let raw = RawGrid { cells, ..raw };
    let census = Census::of(&raw.cells);
    let symbols = match &stated.symbols {
        Some(symbols) => symbols.clone(),
        None => census.symbols(raw.side)?,
    };
    let alphabet = Alphabet { symbols: &symbols, stated, x_is_blank: census.x_is_blank(raw.side) };
    // One or two runs among blanks are slips rather than pencil marks.
    let allows_runs = census.long_numbers + census.lettered > 2 || census.blanks + census.zeros == 0;
    let mut cells = Vec::with_capacity(raw.cells.len());
    for (index, cell) in raw.cells.iter().enumerate() {
        match alphabet.mark(cell) {
            Some(mark) if allows_runs || !matches!(mark, WrittenCell::Candidates(_)) => cells.push(mark),
            _ => return Err(not_a_symbol(&raw, index, &symbols)),
        }
    }
    // In a saved game the pencil marks follow from the player's entries, so they are no more clues than those are.
    if cells.iter().any(|mark| matches!(mark, WrittenCell::Entry(_))) {
        for mark in &mut cells {
            if let WrittenCell::Candidates(values) = mark {
                *mark = WrittenCell::Pencilled(std::mem::take(values));
            }
        }
    }
    Ok(WrittenGrid { side: raw.side, boxes: stated.boxes.or(raw.boxes), symbols, cells })
}

fn not_a_symbol(raw: &RawGrid, index: usize, symbols: &[String]) -> Error {
    let name = cell_name(index, raw.side);
    let cell = excerpt(raw.cells[index]);
    let first = &symbols[0];
    let last = &symbols[raw.side - 1];
    let error = Error::input(format!("{name} is `{cell}`, which is neither a blank nor one of {first} to {last}"));
    match raw.lines.get(index / raw.side) {
        Some(&line) => error.at_line(line),
        None => error,
    }
}

/// The cells of a candidate grid without the signs and letters that point out a step: `*146`, `24-6`, `a57`.
fn unmarked(raw: &RawGrid) -> Option<Vec<String>> {
    let digits = |cell: &&str| cell.bytes().filter(|byte| matches!(byte, b'1'..=b'9')).count();
    let is_marked = |cell: &&str| digits(cell) < cell.len();
    let is_candidates = raw.side <= 9
        && raw.cells.iter().all(|cell| digits(cell) > 0 && !cell.contains(['0', '.']) && entry(cell).is_none())
        && raw.cells.iter().filter(|cell| digits(cell) > 1).count() > 2;
    let bare = |cell: &&str| cell.chars().filter(char::is_ascii_digit).collect();
    (is_candidates && raw.cells.iter().any(is_marked)).then(|| raw.cells.iter().map(bare).collect())
}

/// What a grid's cells are written with.
#[derive(Default)]
struct Census {
    blanks: usize,
    zeros: usize,
    xs: usize,
    /// Cells such as `12`, and the largest of them.
    long_numbers: usize,
    largest_number: usize,
    /// Cells with a letter in them, a lone X aside.
    lettered: usize,
    has_digits: bool,
    /// Every character but digits, blanks and a lone X.
    letters: BTreeSet<char>,
}

impl Census {
    fn of(cells: &[&str]) -> Self {
        let mut census = Self::default();
        for &cell in cells {
            let cell = entry(cell).unwrap_or(cell);
            match cell.parse::<usize>() {
                Ok(0) => census.zeros += 1,
                Ok(number) => {
                    census.has_digits = true;
                    census.long_numbers += usize::from(cell.len() > 1);
                    census.largest_number = census.largest_number.max(number);
                }
                Err(_) if is_blank_word(cell) => census.blanks += 1,
                Err(_) if is_x(cell) => census.xs += 1,
                Err(_) => {
                    census.lettered += 1;
                    census.has_digits |= cell.contains(|c: char| c.is_ascii_digit());
                    census.letters.extend(cell.chars().filter(|c| !c.is_ascii_digit()));
                }
            }
        }
        census
    }

    /// X is the blank where there is no other, unless it could be one of the symbols.
    fn x_is_blank(&self, side: usize) -> bool {
        self.blanks == 0 && (self.xs > side || (self.has_digits && side < 33))
    }

    fn symbols(&self, side: usize) -> Result<Vec<String>, Error> {
        if side >= 12
            && self.lettered == 0
            && self.long_numbers == 0
            && side * side - self.blanks - self.zeros - self.xs > 3 * side
        {
            return Err(Error::input(format!(
                "the grid is {side}x{side} but has nothing above 9; give --symbols if that is right"
            )));
        }
        if side > 9 && (self.long_numbers > self.lettered || side >= CHARACTERS.len()) {
            let first = self.first_digit(side, self.largest_number >= side)?;
            return Ok((first..first + side).map(|number| number.to_string()).collect());
        }
        if !self.has_digits && self.lettered > 0 {
            return self.letter_symbols(side);
        }
        let last = CHARACTERS.as_bytes()[side] as char;
        let has_last = match last.to_digit(10) {
            Some(_) => self.largest_number >= side,
            None => {
                self.letters.contains(&last)
                    || (last.is_uppercase() && self.letters.contains(&last.to_ascii_lowercase()))
            }
        };
        // 36 symbols use up the digits and the capitals exactly.
        let is_36 = side == 36 && self.zeros <= side && (!has_last || self.is_lower_case());
        Ok(self.run(if is_36 { 0 } else { self.first_digit(side, has_last)? }, side))
    }

    /// Whether the symbols start at 0 or at 1. `has_last` says that the last of those from 1 is in use.
    fn first_digit(&self, side: usize, has_last: bool) -> Result<usize, Error> {
        let has_other_blank = self.blanks > 0 || self.xs > side;
        let zero_could_be_value =
            if has_other_blank { (1..=side).contains(&self.zeros) } else { side > 9 && self.zeros == side };
        if zero_could_be_value && has_last && has_other_blank && side > 9 {
            return Err(Error::input(format!(
                "with 0 there are more than {side} symbols; give --symbols if 0 is a blank too"
            )));
        }
        Ok(usize::from(!zero_could_be_value || has_last))
    }

    fn letter_symbols(&self, side: usize) -> Result<Vec<String>, Error> {
        let mut letters = self.letters.clone();
        if self.xs > 0 && !self.x_is_blank(side) {
            letters.insert(if self.is_lower_case() { 'x' } else { 'X' });
        }
        let rank =
            |c: &char| if side <= LETTERS { CHARACTERS.find(c.to_ascii_uppercase()) } else { CHARACTERS.find(*c) };
        if FIRST_LETTER + side <= CHARACTERS.len()
            && letters.iter().all(|c| rank(c).is_some_and(|rank| rank < FIRST_LETTER + side))
        {
            return Ok(self.run(FIRST_LETTER, side));
        }
        let count = letters.len();
        if count == side && letters.iter().all(|c| c.is_alphanumeric()) {
            return Ok(letters.iter().map(char::to_string).collect());
        }
        let advice = if count < side { "give --symbols" } else { "if it is a word board, give --words or --kind" };
        Err(Error::input(format!(
            "the grid has {count} different symbols, but a sudoku of its size has {side}; {advice}"
        )))
    }

    fn is_lower_case(&self) -> bool {
        !self.letters.is_empty() && self.letters.iter().all(char::is_ascii_lowercase)
    }

    /// `side` of the usual characters, in the grid's own case.
    fn run(&self, first: usize, side: usize) -> Vec<String> {
        let lower = self.is_lower_case() && first + side <= FIRST_LETTER + LETTERS;
        CHARACTERS[first..first + side]
            .chars()
            .map(|c| if lower { c.to_ascii_lowercase() } else { c }.to_string())
            .collect()
    }
}

fn is_x(cell: &str) -> bool {
    matches!(cell, "X" | "x")
}

/// The value in a player's entry, which is written `u5`.
fn entry(cell: &str) -> Option<&str> {
    cell.strip_prefix('u').filter(|value| !value.is_empty())
}

struct Alphabet<'a> {
    symbols: &'a [String],
    stated: &'a Stated,
    x_is_blank: bool,
}

impl Alphabet<'_> {
    fn mark(&self, cell: &str) -> Option<WrittenCell> {
        if is_blank_word(cell)
            || (self.x_is_blank && is_x(cell) && !self.stated.symbols.iter().flatten().any(|symbol| symbol == cell))
        {
            return Some(WrittenCell::Blank);
        }
        if let Some(value) = self.value(cell) {
            return Some(WrittenCell::Given(value));
        }
        if matches!(cell, "0" | "00") {
            return Some(WrittenCell::Blank);
        }
        match entry(cell) {
            Some(value) => self.value(value).map(WrittenCell::Entry),
            None => self.candidates(cell).map(WrittenCell::Candidates),
        }
    }

    fn value(&self, text: &str) -> Option<u32> {
        let find = |same: &dyn Fn(&str) -> bool| self.symbols.iter().position(|symbol| same(symbol));
        let unpadded = match text.strip_prefix('0') {
            Some(digit) if text.len() == 2 && self.symbols.len() > 9 && !self.is_characters() => digit,
            _ => text,
        };
        let index = find(&|symbol| symbol == unpadded).or_else(|| find(&|symbol| symbol.eq_ignore_ascii_case(text)))?;
        u32::try_from(index + 1).ok()
    }

    fn is_characters(&self) -> bool {
        self.symbols.iter().all(|symbol| symbol.chars().nth(1).is_none())
    }

    fn candidates(&self, run: &str) -> Option<Vec<u32>> {
        let mut values: Vec<u32> =
            run.chars().map(|c| self.value(c.encode_utf8(&mut [0; 4]))).collect::<Option<_>>()?;
        values.sort_unstable();
        (self.is_characters() && values.array_windows().all(|[a, b]| a != b)).then_some(values)
    }
}
