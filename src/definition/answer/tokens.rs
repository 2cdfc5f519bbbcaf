//! An answer's rows or text, as a token for each position of a grid. A hole may have an empty one.

use unicode_segmentation::UnicodeSegmentation;

use crate::Error;
use crate::engine::Cell;
use crate::grid::Grid;
use crate::read::is_rounded;

pub(crate) fn tokens_of_rows(rows: &[Vec<String>], grid: &Grid) -> Result<Vec<String>, Error> {
    if rows.len() != grid.height() {
        return Err(Error::input(format!("it has {} rows, and the puzzle has {}", rows.len(), grid.height())));
    }
    if let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.len() != grid.width()) {
        return Err(Error::input(format!(
            "row {number} has {} cells, and the puzzle's has {}",
            row.len(),
            grid.width()
        )));
    }
    Ok(rows.concat())
}

/// The text has a line for each row, or else all the cells on one line or on a line each, perhaps without the holes.
pub(crate) fn tokens_of_text(text: &str, grid: &Grid) -> Result<Vec<String>, Error> {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let squares = grid.cells().count();
    let fits = |count: usize| count == grid.area() || count == squares;
    if lines.len() > 1 && (lines.len() == grid.height() || !fits(lines.len())) {
        let rows: Vec<_> = lines.iter().map(|line| split(line, |count| count == grid.width())).collect();
        return tokens_of_rows(&rows, grid);
    }
    let found = split(text, fits);
    if found.len() == grid.area() {
        return Ok(found);
    } else if found.len() != squares && is_rounded(text) {
        return Err(Error::input("a spreadsheet has rounded it as if it were a number; import the column as text"));
    } else if found.len() != squares {
        return Err(Error::input(format!("it has {} cells, and the puzzle has {squares}", found.len())));
    }
    let mut found = found.into_iter();
    let token = |index| if grid.contains(Cell::new(index)) { found.next().unwrap_or_default() } else { String::new() };
    Ok((0..grid.area()).map(token).collect())
}

/// The words of a text if their number `fits`, or else its characters.
fn split(text: &str, fits: impl Fn(usize) -> bool) -> Vec<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    if fits(words.len()) {
        words.into_iter().map(str::to_owned).collect()
    } else {
        words.into_iter().flat_map(|word| word.graphemes(true)).map(str::to_owned).collect()
    }
}
