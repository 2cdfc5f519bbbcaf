//! The games that are Latin squares.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use crate::Error;
use crate::grid::Step;
use crate::plugins::tatham;

pub(super) fn keen(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::square(parameters, "m")?;
    let (walls, mut rest) = description.split_once(',').unwrap_or((description, ""));
    let cages = tatham::regions(walls, &grid)?;
    let mut names = vec![None; grid.area()];
    let mut clues = IndexMap::new();
    while let Some(letter) = rest.chars().next() {
        let sign = match letter {
            'a' => '+',
            's' => '-',
            'm' => 'x',
            'd' => '/',
            _ => return Err(tatham::stray(letter)),
        };
        let (target, after) = tatham::number(&rest[1..])?;
        rest = after;
        let name = letters(clues.len());
        for cell in cages.get(clues.len()).into_iter().flatten() {
            names[cell.index()] = Some(name.clone());
        }
        clues.insert(name, format!("{target}{sign}"));
    }
    tatham::expect_count(clues.len(), cages.len(), "cage clues")?;
    Ok(json!({ "cages": tatham::draw(&grid, &names, "."), "clues": clues }))
}

/// The name of a spreadsheet's column: a to z, then aa.
fn letters(index: usize) -> String {
    let places = std::iter::successors(Some(index), |index| (index / 26).checked_sub(1));
    places.fold(String::new(), |name, place| format!("{}{name}", char::from(b'a' + (place % 26) as u8)))
}

pub(super) fn towers(parameters: &str, description: &str) -> Result<Value, Error> {
    let (square, _) = tatham::square(parameters, "")?;
    let size = square.width();
    let (clues, givens) = description.split_once(',').unwrap_or((description, ""));
    let clues = clues.split('/').map(|clue| if clue.is_empty() { Ok(0) } else { tatham::whole_number(clue) });
    let clues: Vec<usize> = clues.collect::<Result<_, _>>()?;
    tatham::expect_count(clues.len(), 4 * size, "clues")?;
    let [top, bottom, left, right] = [0, 1, 2, 3].map(|side| &clues[side * size..][..size]);
    let grid = if givens.is_empty() {
        None
    } else {
        Some(tatham::draw(&square, &tatham::sparse_numbers(givens, square.area())?, "."))
    };
    Ok(json!({ "size": size, "top": top, "bottom": bottom, "left": left, "right": right, "grid": grid }))
}

pub(super) fn unequal(parameters: &str, description: &str) -> Result<Value, Error> {
    let (square, flags) = tatham::square(parameters, "a")?;
    let adjacent = flags.contains('a');
    tatham::expect_count(description.split_terminator(',').count(), square.area(), "cells")?;
    let mut givens = Vec::new();
    let mut marks = IndexSet::new();
    for (cell, text) in square.cells().zip(description.split(',')) {
        let (digit, letters) = tatham::number(text)?;
        givens.push((digit > 0).then_some(digit));
        for letter in letters.chars() {
            let step = Step::SIDES["ULRD".find(letter).ok_or_else(|| tatham::stray(letter))?];
            let outside = || Error::input(format!("a mark on {} points off the grid", square.name(cell)));
            let other = square.step(cell, step).ok_or_else(outside)?;
            marks.insert(if adjacent { (cell.min(other), cell.max(other)) } else { (cell, other) });
        }
    }
    let (key, sign) = if adjacent { ("bars", '|') } else { ("signs", '>') };
    let marks: Vec<String> =
        marks.iter().map(|&(a, b)| format!("{} {sign} {}", square.name(a), square.name(b))).collect();
    Ok(json!({ "size": square.width(), key: marks, "grid": tatham::draw(&square, &givens, ".") }))
}
