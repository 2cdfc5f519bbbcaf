//! The games with clues beside their rows and columns.

use serde_json::{Value, json};

use crate::Error;
use crate::clues::{Rooms, drawing};
use crate::engine::Cell;
use crate::grid::{Grid, Step};
use crate::plugins::tatham;

pub(super) fn pattern(parameters: &str, description: &str) -> Result<Value, Error> {
    let (outline, _) = tatham::rectangle(parameters, "")?;
    let (clues, givens) = description.split_once(',').map_or((description, None), |(a, b)| (a, Some(b)));
    tatham::expect_count(clues.split('/').count(), outline.width() + outline.height(), "clues")?;
    let runs = |clue: &str| clue.split_terminator('.').map(tatham::whole_number).collect();
    let mut columns: Vec<Vec<usize>> = clues.split('/').map(runs).collect::<Result<_, _>>()?;
    let rows = columns.split_off(outline.width());
    let mut grid = None;
    if let Some(givens) = givens {
        let bits = tatham::sparse_bits(givens, outline.area())?;
        let symbol = |bit: u32| if bit == 1 { '#' } else { '.' };
        let symbols: Vec<_> = bits.iter().map(|bit| bit.map(symbol)).collect();
        grid = Some(tatham::draw(&outline, &symbols, "?"));
    }
    Ok(json!({ "rows": rows, "columns": columns, "grid": grid }))
}

/// The keys for a drawing and for a count of each column and then each row, which have commas between.
fn counted(grid: &Grid, drawing: &str, counts: &str) -> Result<Value, Error> {
    // Tracks marks the lines that its ends are in, which their pieces show anyway.
    let counts = counts.split(',').map(|count| tatham::whole_number(count.strip_prefix('S').unwrap_or(count)));
    let counts: Vec<usize> = counts.collect::<Result<_, _>>()?;
    tatham::expect_count(counts.len(), grid.width() + grid.height(), "counts")?;
    let (top, left) = counts.split_at(grid.width());
    Ok(json!({ "top": top, "left": left, "grid": drawing }))
}

/// `_` is a tree, `a` to `y` are 1 to 25 blanks and a tree, and `z` is 25 blanks. The last tree falls just past the end.
pub(super) fn tents(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::rectangle(parameters, "")?;
    let (trees, counts) = description.split_once(',').unwrap_or((description, ""));
    let mut cells = Vec::new();
    for letter in trees.chars().take(grid.area() + 2) {
        let blanks = "_abcdefghijklmnopqrstuvwxyz".find(letter).ok_or_else(|| tatham::stray(letter))?;
        cells.resize(cells.len() + blanks.min(25), None);
        if letter != 'z' {
            cells.push(Some('T'));
        }
    }
    cells.pop_if(|last| last.is_some());
    tatham::expect_count(cells.len(), grid.area(), "cells")?;
    counted(&grid, &tatham::draw(&grid, &cells, "."), counts)
}

/// A piece is a hexadecimal digit, with a bit for each of its two sides: east, north, west and south.
pub(super) fn tracks(parameters: &str, description: &str) -> Result<Value, Error> {
    const PIECES: [(char, &str); 6] = [('3', "ne"), ('5', "ew"), ('6', "nw"), ('9', "se"), ('A', "ns"), ('C', "sw")];
    let (grid, _) = tatham::rectangle(parameters, "o")?;
    let (pieces, counts) = description.split_once(',').unwrap_or((description, ""));
    let piece = |digit: char| PIECES.iter().find(|piece| piece.0 == digit).map(|piece| piece.1);
    counted(&grid, &tatham::draw(&grid, &tatham::sparse_characters(pieces, grid.area(), piece)?, "."), counts)
}

/// Four sides' counts, and then for each cell the end of its domino that it is, or `*` for a hole.
pub(super) fn magnets(parameters: &str, description: &str) -> Result<Value, Error> {
    let (grid, _) = tatham::rectangle(parameters, "S")?;
    let parts: Vec<&str> = description.split(',').collect();
    tatham::expect_count(parts.len(), 5, "parts")?;
    let mut keys = json!({});
    for (side, (name, counts)) in ["top", "left", "bottom", "right"].into_iter().zip(&parts).enumerate() {
        let counts = tatham::long_digits(counts, if side % 2 == 0 { grid.width() } else { grid.height() })?;
        keys[name] = counts.into_iter().map(|count| count.map_or(".".into(), Value::from)).collect();
    }
    let ends: Vec<char> = parts[4].chars().collect();
    tatham::expect_count(ends.len(), grid.area(), "cells")?;
    let partner = |cell: Cell| grid.step(cell, Step::SIDES["BRLT".find(ends[cell.index()])?]);
    let is_hole = |cell: Cell| ends[cell.index()] == '*';
    if let Some(lone) = grid.cells().find(|&cell| !is_hole(cell) && partner(cell).and_then(partner) != Some(cell)) {
        return Err(Error::input(format!("{} is in no domino of this game ID", grid.name(lone))));
    }
    keys["rooms"] = drawing(&Rooms::new(&grid, |a, b| partner(a) != Some(b)).letters(), grid.width()).into();
    if grid.cells().any(is_hole) {
        keys["holes"] =
            tatham::draw(&grid, &Vec::from_iter(grid.cells().map(|cell| is_hole(cell).then_some('#'))), ".").into();
    }
    Ok(keys)
}
