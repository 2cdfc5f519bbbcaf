//! The encodings that game IDs from Simon Tatham's Portable Puzzle Collection share.
//!
//! An ID is `GAME:parameters:description`. `formats::tatham_games` and `sudoku::solo` decode each game's
//! description with these pieces.

use std::borrow::Cow;

use crate::Error;
use crate::engine::Cell;
use crate::grid::Grid;

/// The longest side of a grid in an ID. A short ID must not be able to ask for a vast grid.
const LONGEST_SIDE: usize = 1000;

/// Splits what follows `GAME:` into the parameters and the description.
pub(super) fn split(id: &str) -> Result<(&str, &str), Error> {
    id.trim().split_once(':').ok_or_else(|| {
        Error::input(if id.contains('#') {
            "this is a random seed, which only the game can expand; copy the game ID from Game > Specific"
        } else {
            "a game ID is written GAME:parameters:description"
        })
    })
}

/// The number at the start of `text`, and the rest.
pub(super) fn number(text: &str) -> Result<(u32, &str), Error> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    match (digits.parse(), rest.chars().next()) {
        (Ok(number), _) => Ok((number, rest)),
        _ if !digits.is_empty() => Err(Error::limit("a number in the game ID is too large")),
        (_, Some(found)) => Err(Error::input(format!("the game ID has {found:?} where a number belongs"))),
        (_, None) => Err(Error::input("the game ID lacks a number")),
    }
}

/// The grid of parameters that start `WxH`, or `N` for a square, and the rest of them.
pub(super) fn size(parameters: &str) -> Result<(Grid, &str), Error> {
    let (width, rest) = number(parameters)?;
    let (height, rest) = rest.strip_prefix('x').map_or(Ok((width, rest)), number)?;
    if width.max(height) as usize > LONGEST_SIDE {
        return Err(Error::limit(format!("a grid in a game ID has at most {LONGEST_SIDE} cells a side")));
    }
    Ok((Grid::new(height as usize, width as usize)?, rest))
}

/// A text that is nothing but a number.
pub(super) fn whole_number(text: &str) -> Result<usize, Error> {
    let (number, rest) = number(text)?;
    match rest.chars().next() {
        Some(character) => Err(stray(character)),
        None => Ok(number as usize),
    }
}

/// The grid and the flags of parameters. A difficulty (`d` and a letter) is dropped, and any flag but the `known` ones
/// is an error, since it could change the rules.
pub(super) fn rectangle(parameters: &str, known: &str) -> Result<(Grid, String), Error> {
    let (grid, rest) = size(parameters)?;
    let (flags, difficulty) = rest.split_once('d').unwrap_or((rest, ""));
    let flags: String = flags.chars().chain(difficulty.chars().skip(1)).collect();
    match flags.chars().find(|&flag| !known.contains(flag)) {
        Some(flag) => Err(stray(flag)),
        None => Ok((grid, flags)),
    }
}

/// Does as [`rectangle`], for a game whose grid is always square.
pub(super) fn square(parameters: &str, known: &str) -> Result<(Grid, String), Error> {
    let (grid, flags) = rectangle(parameters, known)?;
    if grid.height() == grid.width() { Ok((grid, flags)) } else { Err(stray('x')) }
}

/// Decoded cells as the text of a [`Layout`](crate::definition::Layout).
pub(super) fn draw(grid: &Grid, cells: &[Option<impl ToString>], blank: &str) -> String {
    let tokens: Vec<Cow<'_, str>> =
        cells.iter().map(|cell| cell.as_ref().map_or(blank.into(), |clue| clue.to_string().into())).collect();
    let gap = if tokens.iter().any(|token| token.len() > 1) { " " } else { "" };
    tokens.chunks(grid.width()).map(|row| row.join(gap) + "\n").collect()
}

/// A sparse grid of numbers: `a` to `z` are 1 to 26 blanks, and `_` parts two numbers.
pub(super) fn sparse_numbers(text: &str, cells: usize) -> Result<Vec<Option<u32>>, Error> {
    sparse(text, cells, number)
}

/// A sparse grid in which each clue is one character, which `clue` must know.
pub(super) fn sparse_characters<T: Clone>(
    text: &str,
    cells: usize,
    clue: impl Fn(char) -> Option<T>,
) -> Result<Vec<Option<T>>, Error> {
    sparse(text, cells, |text| {
        let mut rest = text.chars();
        let character = rest.next().unwrap_or_default();
        Ok((clue(character).ok_or_else(|| stray(character))?, rest.as_str()))
    })
}

fn sparse<T: Clone>(
    mut text: &str,
    cells: usize,
    clue: impl Fn(&str) -> Result<(T, &str), Error>,
) -> Result<Vec<Option<T>>, Error> {
    let mut found = Vec::with_capacity(cells);
    while found.len() <= cells
        && let Some(&byte) = text.as_bytes().first()
    {
        text = match byte {
            b'_' => &text[1..],
            b'a'..=b'z' => {
                found.resize(found.len() + usize::from(byte - b'a') + 1, None);
                &text[1..]
            }
            _ => {
                let (value, rest) = clue(text)?;
                found.push(Some(value));
                rest
            }
        };
    }
    expect_count(found.len(), cells, "cells")?;
    Ok(found)
}

/// So many numbers of one character each: a digit, a small letter from 10 or a capital from 36. `.` is none.
pub(super) fn long_digits(text: &str, count: usize) -> Result<Vec<Option<u32>>, Error> {
    let number = |symbol: char| match symbol.to_digit(36) {
        Some(digit) => Ok(Some(digit + if symbol.is_ascii_uppercase() { 26 } else { 0 })),
        None if symbol == '.' => Ok(None),
        None => Err(stray(symbol)),
    };
    expect_count(text.chars().count(), count, "numbers")?;
    text.chars().map(number).collect()
}

/// A grid of 0, 1 and blanks: a letter skips 0 to 24 cells and places a digit, 1 if it is a capital, and `z` skips 25.
/// The last digit falls just past the end.
pub(super) fn sparse_bits(text: &str, cells: usize) -> Result<Vec<Option<u32>>, Error> {
    let mut found = Vec::with_capacity(cells + 1);
    for letter in text.chars() {
        if !letter.is_ascii_alphabetic() {
            return Err(stray(letter));
        }
        let skip = letter.to_ascii_lowercase() as usize - 'a' as usize;
        found.resize(found.len() + skip, None);
        if skip < 25 {
            found.push(Some(u32::from(letter.is_ascii_uppercase())));
        }
        if found.len() > cells + 1 {
            break;
        }
    }
    found.pop_if(|last| last.is_some());
    expect_count(found.len(), cells, "cells")?;
    Ok(found)
}

/// The regions between the walls of a grid, in the order of their first cells.
///
/// `_` is a wall, `a` to `y` are 1 to 25 open edges and a wall, and `z` is 25 open edges. A number repeats the symbol
/// before it.
pub(super) fn regions(mut walls: &str, grid: &Grid) -> Result<Vec<Vec<Cell>>, Error> {
    let lines: Vec<Vec<Cell>> = grid.rows().chain(grid.columns()).collect();
    let edges: Vec<(Cell, Cell)> =
        lines.iter().flat_map(|line| line.windows(2)).map(|pair| (pair[0], pair[1])).collect();
    let mut open = Vec::new();
    let mut passed = 0;
    while passed <= edges.len() + 1
        && let Some(symbol) = walls.chars().next()
    {
        let (run, wall) = match symbol {
            '_' => (0, 1),
            'a'..='y' => (symbol as usize - 'a' as usize + 1, 1),
            'z' => (25, 0),
            _ => return Err(stray(symbol)),
        };
        let counted = walls[1..].starts_with(|next: char| next.is_ascii_digit());
        let (repeats, rest) = if counted { number(&walls[1..])? } else { (1, &walls[1..]) };
        for _ in 0..(repeats as usize).min(edges.len() + 2) {
            open.extend(edges.iter().skip(passed).take(run).copied());
            passed += run + wall;
        }
        walls = rest;
    }
    // One imaginary edge, always a wall, ends the list.
    expect_count(passed.saturating_sub(1), edges.len(), "edges")?;
    Ok(grid.joined(open))
}

/// Fails unless the ID describes as many things as its size calls for. Decoding stops soon after there are too many.
pub(super) fn expect_count(found: usize, expected: usize, things: &str) -> Result<(), Error> {
    let problem = match found.cmp(&expected) {
        std::cmp::Ordering::Equal => return Ok(()),
        std::cmp::Ordering::Less => format!("only {found} of the"),
        std::cmp::Ordering::Greater => "more than the".to_owned(),
    };
    Err(Error::input(format!("the game ID describes {problem} {expected} {things} that its size calls for")))
}

pub(super) fn stray(character: char) -> Error {
    Error::input(format!("{character:?} does not belong in this game ID"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sparse_grids_add_up_their_runs() {
        assert_eq!(sparse_numbers("a12_3b", 5).unwrap(), [None, Some(12), Some(3), None, None]);
        assert_eq!(sparse_numbers("zzzc", 81).unwrap(), [None; 81]);
        assert_eq!(sparse_characters("12a", 3, |c| c.to_digit(5)).unwrap(), [Some(1), Some(2), None]);
        assert_eq!(sparse_bits("aBb", 4).unwrap(), [Some(0), None, Some(1), None]);
        assert_eq!(sparse_bits("zAa", 26).unwrap()[24..], [None, Some(1)]);
    }

    #[test]
    fn walls_run_across_and_then_down_each_column() {
        let grid = Grid::new(2, 2).unwrap();
        let indices = |walls| -> Vec<Vec<usize>> {
            let regions = regions(walls, &grid).unwrap();
            regions.iter().map(|region| region.iter().map(|cell| cell.index()).collect()).collect()
        };
        assert_eq!(indices("b__"), [vec![0, 1], vec![2, 3]]);
        assert_eq!(indices("_2a_"), [vec![0, 2], vec![1], vec![3]]);
        assert_eq!(regions("zy", &Grid::new(51, 1).unwrap()).unwrap().len(), 1);
    }

    #[test]
    fn a_description_of_the_wrong_length_or_alphabet_is_refused() {
        let grid = Grid::new(2, 2).unwrap();
        assert!(sparse_numbers("c", 4).unwrap_err().message().contains("only 3 of the 4 cells"));
        assert!(sparse_numbers("zz", 4).unwrap_err().message().contains("more than the 4 cells"));
        assert!(sparse_numbers("é", 1).unwrap_err().message().contains("'é'"));
        assert!(sparse_numbers("99999999999", 1).unwrap_err().message().contains("too large"));
        assert!(regions("_4000000000", &grid).unwrap_err().message().contains("more than"));
        assert!(regions("é", &grid).is_err() && size("5000x2").is_err() && size("0").is_err());
    }
}
