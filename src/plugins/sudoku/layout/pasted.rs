//! Reads the puzzles in a record or a statement pasted from code, and accounts for whatever else it holds.

use super::grid::{Found, MIN_SIDE, Stated, check_count};
use super::line::{Class, Line};
use super::signs::{is_blank_word, is_candidate_run};
use super::table::{self, Placed};
use super::{block, one_line};
use crate::Error;
use crate::read::arrays::{self, Array, Shape};
use crate::read::grammar::Row;

pub(super) fn read(text: &str, line: usize, stated: &Stated, keeps_solutions: bool) -> Result<Vec<Found>, Error> {
    let arrays = arrays::parse(text, line)?;
    let (mut found, mut warnings) = (Vec::new(), Vec::new());
    for group in arrays.chunk_by(|a, b| a.group == b.group) {
        let id = group.iter().find(|array| array.is_id()).and_then(|array| array.cells().next());
        let has_puzzle = |array: &Array| {
            !array.is_answer()
                && !array.is_named(&["word"])
                && array.cells().count() + array.cells().map(str::len).sum::<usize>() > 16
        };
        let is_beside_puzzle = group.iter().any(has_puzzle);
        for array in group.iter().filter(|array| !array.is_id()) {
            let mut puzzles = puzzles(array, stated);
            let is_sound = !puzzles.is_empty() && puzzles.iter().all(|it| it.layout.is_ok());
            let is_meant = array.names.is_empty() || array.is_named(&["puzzle", "board", "grid", "sudoku", "quiz"]);
            if array.is_named(&["word"]) && array.shape != Shape::Table && array.is_quoted {
                return Err(
                    Error::input("words belong to a word search; give --kind word-search").at_line(array.line())
                );
            } else if array.is_answer() && is_beside_puzzle && !(keeps_solutions && array.shape == Shape::Table) {
                puzzles.retain(|it| it.layout.as_ref().is_ok_and(|layout| !layout.is_full()));
            } else if array.is_named(&["region", "cage", "jigsaw"])
                || (!is_meant && !is_sound && (array.group > 0 || puzzles.is_empty()))
            {
                puzzles.clear();
                warnings.extend(array.doubt());
            }
            found.extend(puzzles.into_iter().map(|puzzle| Found { id: id.map(str::to_owned), ..puzzle }));
            check_count(found.len())?;
        }
    }
    warnings.sort();
    warnings.dedup();
    warnings.truncate(8);
    found.iter_mut().for_each(|puzzle| puzzle.warnings.clone_from(&warnings));
    Ok(found)
}

fn puzzles(array: &Array, stated: &Stated) -> Vec<Found> {
    let is_string = |cell: &str| cell.chars().count() >= MIN_SIDE && !is_blank_word(cell);
    if array.shape == Shape::Value && array.is_quoted {
        let text = array.cells().next().unwrap_or_default();
        if one_line::has_puzzle(text, stated) {
            return one_line::read(text, stated).into_iter().map(|layout| Found::new(array.line(), layout)).collect();
        }
    }
    if array.is_quoted && array.cells().all(is_string) && !array.cells().all(is_candidate_run) {
        let read = |row: &Row| {
            let line = |text: &str| Line { number: row.line, text: text.to_owned(), class: Class::Row };
            let block: Vec<Line> = row.cells.iter().flat_map(|text| text.lines()).map(line).collect();
            let found = block::read(&block, stated, false);
            if found.iter().any(|it| it.layout.is_ok()) || block::is_attempt(&block) { found } else { Vec::new() }
        };
        return array.rows.iter().flat_map(read).collect();
    } else if array.cells().count() < if array.shape == Shape::Table { 9 } else { MIN_SIDE } {
        return Vec::new();
    }
    // NumPy prints an array of floats as `5.`.
    let is_floats = array.cells().all(|cell| cell.strip_suffix('.').is_some_and(|whole| whole.parse::<u8>().is_ok()));
    let place = |row: &Row| {
        let cells = row.cells.iter().map(|cell| cell.trim_end_matches(|c| c == '.' && is_floats).to_owned().into());
        Placed { row: Row { line: row.line, cells: cells.collect(), gaps: Vec::new() }, ..Placed::default() }
    };
    let rows: Vec<Placed> = array.rows.iter().map(place).collect();
    if array.shape == Shape::List || table::is_list(&rows, stated) {
        table::list(&rows, stated)
    } else {
        table::grids(rows, stated)
    }
}
