//! A Samurai as it is pasted. Its shape shows what it is, so it needs no `kind`.
//!
//! It is 21 rows or one line, with or without the cells outside the five sudoku. With the kind named, it may also be a line
//! of 81 cells for each of those.

use std::borrow::Cow;

use serde_json::Map;

use super::{SIDE, SITES, Samurai, is_inside};
use crate::Error;
use crate::clues::drawing;
use crate::definition::{Context, Definition, Extent, Reader, Scan};
use crate::read::grammar::{Grammar, Row};
use crate::read::{Lines, rectangle};
use crate::rules::Genre;

const INSIDE: usize = 369;
const ONE_SUDOKU: usize = 81;

pub(in crate::plugins::sudoku) struct SamuraiText;

/// The digits of one line, with 0 for anything else. `None` for prose, and empty for a gap or a line of a frame.
fn digits(line: &str) -> Option<Vec<u8>> {
    // An array from code is read as its cells alone.
    let line: Cow<'_, str> =
        if line.contains(['[', ']']) { line.replace(['[', ']', ','], " ").into() } else { line.into() };
    let line = (0, &*line);
    if line.1.contains(|c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X')) {
        return None;
    } else if rectangle::unruled([line]).is_empty() && !line.1.contains('\t') {
        return Some(Vec::new());
    }
    let is_table = |rows: &Vec<Row<'_>>| rows[0].cells.iter().all(|cell| cell.chars().nth(1).is_none());
    let row = Grammar::Delimited.cut(&[line]).filter(is_table).and_then(|mut rows| rows.pop());
    let digit = |cell: &Cow<'_, str>| cell.parse().unwrap_or(0);
    Some(row.unwrap_or_else(|| Grammar::Packed.row(line)).cells.iter().map(digit).collect())
}

/// The rows of one puzzle, each with its line, as far as they have been read.
#[derive(Default)]
struct Rows(Vec<(usize, Vec<u8>)>);

impl Rows {
    /// Takes a line, and says whether it was part of the puzzle.
    fn take(&mut self, number: usize, line: &str) -> bool {
        let wanted = match self.0.first().map(|(_, first)| first.len()) {
            Some(ONE_SUDOKU) => SITES.len(),
            Some(INSIDE..) => 1,
            _ => SIDE,
        };
        let Some(digits) = digits(line) else { return false };
        if self.0.len() >= wanted {
            return false;
        }
        if !digits.is_empty() {
            self.0.push((number, digits));
        }
        true
    }

    fn of(text: &str) -> Self {
        let mut rows = Self::default();
        for (number, line) in (1..).zip(text.lines()) {
            if !rows.take(number, line) && !rows.0.is_empty() {
                break;
            }
        }
        rows
    }

    /// A digit or 0 for each position.
    fn cells(&self) -> Result<Vec<u8>, Error> {
        match &self.0[..] {
            [(line, all)] if all.len() >= INSIDE => spread(all, 0..SIDE * SIDE).map_err(|error| error.at_line(*line)),
            five @ [_, _, _, _, _] if five.iter().all(|(_, cells)| cells.len() == ONE_SUDOKU) => overlay(five),
            rows if rows.len() == SIDE => {
                let mut cells = Vec::new();
                for (row, (line, written)) in rows.iter().enumerate() {
                    cells.extend(spread(written, row * SIDE..(row + 1) * SIDE).map_err(|error| error.at_line(*line))?);
                }
                Ok(cells)
            }
            rows => Err(Error::input(format!("a Samurai has 21 rows, and this has {}", rows.len()))),
        }
    }
}

fn is_cell(position: usize) -> bool {
    is_inside(position / SIDE, position % SIDE)
}

/// Lays some digits over a run of positions. They may leave out all that are outside, or just those at the end.
fn spread(written: &[u8], positions: std::ops::Range<usize>) -> Result<Vec<u8>, Error> {
    let inside = positions.clone().filter(|&position| is_cell(position)).count();
    let up_to_last = positions.clone().rposition(is_cell).map_or(0, |last| last + 1);
    let skips_outside = written.len() == inside;
    if !skips_outside && ![up_to_last, positions.len()].contains(&written.len()) {
        return Err(Error::input(format!("there are {} cells here, and a Samurai has {inside}", written.len())));
    }
    let mut written = written.iter().copied();
    let mut cells = Vec::new();
    for position in positions {
        let digit = if skips_outside && !is_cell(position) { 0 } else { written.next().unwrap_or(0) };
        if digit > 0 && !is_cell(position) {
            return Err(Error::input(format!("this has a {digit} outside the five sudoku of a Samurai")));
        }
        cells.push(digit);
    }
    Ok(cells)
}

fn overlay(sudoku: &[(usize, Vec<u8>)]) -> Result<Vec<u8>, Error> {
    let mut cells = vec![0; SIDE * SIDE];
    for (site, (line, digits)) in SITES.iter().zip(sudoku) {
        for (own, &digit) in digits.iter().enumerate().filter(|&(_, &digit)| digit > 0) {
            let earlier = std::mem::replace(&mut cells[(site.row + own / 9) * SIDE + site.column + own % 9], digit);
            if earlier > 0 && earlier != digit {
                let order = "they go top left, top right, middle, bottom left, bottom right";
                return Err(Error::input(format!(
                    "this sudoku differs from another in the box that they share; {order}"
                ))
                .at_line(*line));
            }
        }
    }
    Ok(cells)
}

impl Reader for SamuraiText {
    fn kind(&self) -> &str {
        Samurai::NAME
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        if text.len() < INSIDE {
            return false;
        }
        let rows = Rows::of(text);
        rows.0.len() != SITES.len() && rows.cells().is_ok_and(|cells| cells.iter().any(|&digit| digit > 0))
    }

    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, context: &Context) {
        let mut rows = Rows::default();
        let mut taken = 0;
        while let Some(line) = lines.peek(taken)
            && rows.take(taken + 1, line)
            && !rows.0.is_empty()
        {
            taken += 1;
        }
        if taken > 0 {
            let number = lines.number();
            let placed = |error: Error| {
                let line = error.line().unwrap_or(1);
                error.at_line(number + line - 1)
            };
            scan.push(number, definition(&rows, context).map_err(placed));
            lines.advance(taken);
        }
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        definition(&Rows::of(text), context)
    }
}

fn definition(rows: &Rows, context: &Context) -> Result<Definition, Error> {
    let token = |(position, digit): (usize, u8)| match digit {
        _ if !is_cell(position) => "#".to_owned(),
        0 => ".".to_owned(),
        _ => digit.to_string(),
    };
    let tokens = Vec::from_iter(rows.cells()?.into_iter().enumerate().map(token));
    Definition::from_keys(
        Map::from_iter([("grid".to_owned(), drawing(&tokens, SIDE).into())]),
        Some(Samurai::NAME),
        context,
    )
}
