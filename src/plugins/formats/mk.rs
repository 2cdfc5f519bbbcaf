//! The Olšáks' `.mk` nonograms: the height and width, the row clues, a `#`, and the column clues.

use serde_json::json;

use super::keys::define;
use crate::Error;
use crate::definition::reading::OPENING_LINES;
use crate::definition::{Context, Definition, Extent, Reader};
use crate::read::excerpt;

/// A larger number is no size.
const LONGEST_SIDE: usize = 9999;

pub(super) struct Mk;

fn numbers(line: &str) -> Option<Vec<usize>> {
    line.split([' ', '\t', ',']).filter(|number| !number.is_empty()).map(|number| number.parse().ok()).collect()
}

/// The size, and the numbered lines after it. A title may come first.
fn split(text: &str) -> Option<([usize; 2], impl Iterator<Item = (usize, &str)> + Clone)> {
    let mut lines = (1..)
        .zip(text.lines().map(str::trim))
        .skip_while(|(_, line)| numbers(line).is_none_or(|numbers| numbers.is_empty()));
    let size: [usize; 2] = numbers(lines.next()?.1)?.try_into().ok()?;
    size.iter().all(|side| (1..=LONGEST_SIDE).contains(side)).then_some((size, lines))
}

/// Whether a line lists runs that fit in so many cells. Unlike a sudoku's row, a clue has no 0 among other numbers.
fn is_clue(line: &str, cells: usize) -> bool {
    numbers(line).is_some_and(|runs| runs.iter().all(|&run| run <= cells) && (runs.len() < 2 || !runs.contains(&0)))
}

/// Takes the lines up to the next `#`, which must be `size` clues.
fn clues(lines: &mut dyn Iterator<Item = (usize, &str)>, name: &str, size: usize) -> Result<Vec<Vec<usize>>, Error> {
    let mut block: Vec<_> = lines.take_while(|(_, line)| !line.starts_with('#')).collect();
    // An empty line is an empty clue only as far as the size calls for one.
    if block.iter().filter(|(_, line)| !line.is_empty()).count() == size {
        block.retain(|(_, line)| !line.is_empty());
    }
    while block.len() > size && matches!(block.last(), Some((_, ""))) {
        block.pop();
    }
    let mut clues = Vec::new();
    for (number, line) in block {
        let Some(mut runs) = numbers(line) else {
            return Err(Error::input(format!("`{}` is not a clue", excerpt(line))).at_line(number));
        };
        runs.retain(|&run| run > 0);
        clues.push(runs);
    }
    if clues.len() != size {
        return Err(Error::input(format!("this .mk file has {} clues for {size} {name}", clues.len())));
    }
    Ok(clues)
}

impl Reader for Mk {
    fn kind(&self) -> &str {
        "nonogram"
    }

    fn extent(&self) -> Extent {
        Extent::File
    }

    /// The signature is the size, and a `#` alone between lines of clues.
    fn recognises(&self, text: &str, _: &Context) -> bool {
        let Some(([height, width], lines)) = split(text) else { return false };
        let lines: Vec<&str> = lines.map(|(_, line)| line).collect();
        match lines.iter().position(|line| line.starts_with('#')) {
            Some(hash @ 1..) => {
                let is_alone = lines[hash].trim_end_matches([' ', '\t', ',']) == "#";
                let is_below_clue = lines[..hash].iter().any(|line| is_clue(line, width));
                is_alone && is_below_clue && lines.get(hash + 1).is_some_and(|line| is_clue(line, LONGEST_SIDE))
            }
            Some(_) => false,
            // A tall puzzle's `#` lies beyond the lines that are shown.
            None => {
                let is_cut_off = text.lines().count() >= OPENING_LINES && lines.len() <= height;
                is_cut_off && lines.iter().all(|line| is_clue(line, width))
            }
        }
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        let ([height, width], mut lines) =
            split(text).ok_or_else(|| Error::input("a .mk file starts with its size"))?;
        let rows = clues(&mut lines, "rows", height)?;
        let columns = clues(&mut lines, "columns", width)?;
        if let Some((number, _)) = lines.find(|(_, line)| line.starts_with(|c: char| c.is_ascii_digit())) {
            return Err(Error::input("a .mk file holds one puzzle, and more clues start here").at_line(number));
        }
        define(json!({ "kind": "nonogram", "rows": rows, "columns": columns }), context)
    }
}
