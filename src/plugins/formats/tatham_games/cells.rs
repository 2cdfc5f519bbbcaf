//! The games whose clues are one drawing.

use serde_json::{Value, json};

use crate::Error;
use crate::grid::Grid;
use crate::plugins::tatham;

/// The keys of a sparse grid in which each clue is one character.
fn sparse<T: Clone + ToString>(
    grid: &Grid,
    description: &str,
    clue: impl Fn(char) -> Option<T>,
) -> Result<Value, Error> {
    Ok(json!({ "grid": tatham::draw(grid, &tatham::sparse_characters(description, grid.area(), clue)?, ".") }))
}

pub(super) fn unruly(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, flags) = tatham::rectangle(parameters, "u")?;
    let givens = tatham::sparse_bits(description, grid.area())?;
    Ok(json!({ "distinct": flags.contains('u'), "grid": tatham::draw(&grid, &givens, ".") }))
}

pub(super) fn light_up(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::rectangle(parameters, "bsr0123456789")?;
    sparse(&grid, description, |clue| if clue == 'B' { Some('#') } else { clue.is_digit(5).then_some(clue) })
}

pub(super) fn loopy(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, flags) = tatham::rectangle(parameters, "t0123456789")?;
    if !matches!(flags.as_str(), "" | "t0") {
        return Err(Error::unsupported("only Loopy's square grid, t0, can be read"));
    }
    sparse(&grid, description, |clue| clue.to_digit(5))
}

pub(super) fn bridges(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, flags) = tatham::rectangle(parameters, "iemL0123456789")?;
    let most = flags.split_once('m').map_or(Ok(2), |(_, rest)| tatham::number(rest).map(|(most, _)| most))?;
    if most != 2 || flags.contains('L') {
        return Err(Error::unsupported(
            "Bridges is read only with up to two bridges between islands, and loops allowed",
        ));
    }
    sparse(&grid, description, |clue| clue.to_digit(9))
}

pub(super) fn pearl(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::rectangle(parameters, "n")?;
    sparse(&grid, description, |clue| "WB".find(clue).map(|colour| ["o", "x"][colour]))
}

pub(super) fn singles(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::rectangle(parameters, "")?;
    Ok(json!({ "grid": tatham::draw(&grid, &tatham::long_digits(description, grid.area())?, ".") }))
}

/// Rectangles, or Range.
pub(super) fn numbers(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::rectangle(parameters, "ea.0123456789")?;
    Ok(json!({ "grid": tatham::draw(&grid, &tatham::sparse_numbers(description, grid.area())?, ".") }))
}

pub(super) fn slant(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::rectangle(parameters, "")?;
    sparse(&Grid::new(grid.height() + 1, grid.width() + 1)?, description, |clue| clue.to_digit(5))
}

/// Older IDs have a 0 for each blank.
pub(super) fn filling(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::rectangle(parameters, "")?;
    sparse(&grid, &description.replace('0', "a"), |clue| clue.to_digit(10))
}

pub(super) fn mosaic(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::rectangle(parameters, "h01")?;
    sparse(&grid, description, |clue| clue.to_digit(10))
}

/// The places go by turns through the cells and between them. Those after the last dot are left out.
pub(super) fn galaxies(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::rectangle(parameters, "")?;
    let places = Grid::new(2 * grid.height() - 1, 2 * grid.width() - 1)?;
    let mut dots = Vec::new();
    for letter in description.chars().take(places.area() + 1) {
        if !letter.is_ascii_alphabetic() || letter == 'Z' {
            return Err(tatham::stray(letter));
        }
        dots.resize(dots.len() + (letter.to_ascii_lowercase() as usize - 'a' as usize), None);
        if letter != 'z' {
            dots.push(Some(if letter.is_ascii_uppercase() { 'x' } else { 'o' }));
            tatham::expect_count(dots.len().max(places.area()), places.area(), "places")?;
        }
    }
    dots.resize(places.area(), None);
    Ok(json!({ "grid": tatham::draw(&places, &dots, ".") }))
}

/// Regions of four or five cells have kinds of their own. The blanks after the last clue are left out.
pub(super) fn palisade(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, rest) = tatham::size(parameters)?;
    let size = if rest.is_empty() { grid.width() } else { tatham::whole_number(rest.trim_start_matches('n'))? };
    let width = |symbol: u8| if symbol.is_ascii_lowercase() { usize::from(symbol - b'a') + 1 } else { 1 };
    let blanks = "a".repeat(grid.area().saturating_sub(description.bytes().map(width).sum()));
    let mut keys = sparse(&grid, &[description, &blanks].concat(), |clue| clue.to_digit(5))?;
    match size {
        4 => keys["kind"] = "four-cells".into(),
        5 => keys["kind"] = "five-cells".into(),
        _ => keys = json!({ "kind": "palisade", "region": size, "grid": keys["grid"] }),
    }
    Ok(keys)
}

/// The parameter is the greatest number. One above 9 is in brackets.
pub(super) fn dominosa(parameters: &str, description: &str) -> Result<Value, Error> {
    let (greatest, rest) = tatham::number(parameters)?;
    let (grid, _) =
        tatham::rectangle(&format!("{}x{}{rest}", greatest.saturating_add(2), greatest.saturating_add(1)), "a")?;
    let mut numbers = Vec::new();
    let mut rest = description;
    while let Some(first) = rest.chars().next() {
        let bracketed = rest.strip_prefix('[').and_then(|inner| inner.split_once(']'));
        let (number, after) = bracketed.unwrap_or(rest.split_at(first.len_utf8()));
        numbers.push(Some(tatham::whole_number(number)?));
        rest = after;
    }
    tatham::expect_count(numbers.len(), grid.area(), "cells")?;
    Ok(json!({ "grid": tatham::draw(&grid, &numbers, ".") }))
}
