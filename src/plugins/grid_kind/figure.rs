//! How the rules of a `grid` puzzle are drawn. A clue goes where a reader expects it for a group of that shape.

use std::collections::HashMap;

use crate::engine::Cell;
use crate::grid::{Grid, Side, Step};
use crate::picture::{Fill, Picture, Role};

/// Past these, the rules under a picture are summarised.
const MOST_CAPTIONS: usize = 16;
const LONGEST_CAPTION: usize = 160;

#[derive(Debug)]
pub(super) enum Figure {
    Region(Vec<Cell>),
    /// A number that belongs to a group. A sum may be set in the block before its run, as in Kakuro.
    Number {
        cells: Vec<Cell>,
        text: String,
        is_sum: bool,
    },
    /// Numbers for the margin where a line starts.
    Margin {
        cells: Vec<Cell>,
        texts: Vec<String>,
    },
    /// A rule that has no shape.
    Caption(String),
}

impl Figure {
    pub(super) fn caption(&self) -> Option<&str> {
        if let Self::Caption(text) = self { Some(text) } else { None }
    }
}

/// `printed` has the clues that go in cells, or in holes.
pub(super) fn draw(picture: &mut Picture, grid: &Grid, figures: &[Figure], printed: &HashMap<Cell, String>) {
    let mut sums: HashMap<Cell, [&str; 2]> = HashMap::new();
    let mut others = Vec::new();
    for figure in figures {
        match figure {
            Figure::Number { cells, text, is_sum: true } if let Some((block, half)) = block_before(grid, cells) => {
                sums.entry(block).or_default()[half] = text;
            }
            _ => others.push(figure),
        }
    }
    if !sums.is_empty() {
        draw_holes_as_blocks(picture, grid, &sums);
    }
    for (&cell, text) in printed {
        picture.text(cell, text, Role::Given);
    }
    let captions = others.iter().filter_map(|figure| figure.caption()).count();
    let mut room = if captions > MOST_CAPTIONS { MOST_CAPTIONS / 2 } else { captions };
    let left_out = captions - room;
    for figure in others {
        match figure {
            Figure::Region(cells) => _ = picture.region(cells.iter().copied()),
            Figure::Number { cells, text, .. } => place(picture, grid, cells, std::slice::from_ref(text)),
            Figure::Margin { cells, texts } => place(picture, grid, cells, texts),
            Figure::Caption(text) if room > 0 => {
                room -= 1;
                picture.caption(shortened(text));
            }
            Figure::Caption(_) => {}
        }
    }
    if left_out > 0 {
        picture.caption(format_args!("and {left_out} more rules"));
    }
}

/// Starts the picture again on the whole rectangle, as Kakuro is drawn.
fn draw_holes_as_blocks(picture: &mut Picture, grid: &Grid, sums: &HashMap<Cell, [&str; 2]>) {
    let Ok(whole) = Grid::new(grid.height(), grid.width()) else { return };
    *picture = Picture::new(&whole);
    for hole in whole.cells().filter(|&cell| !grid.contains(cell)) {
        match sums.get(&hole) {
            Some([down, across]) => picture.split(hole, down, across),
            None => picture.fill(hole, Fill::Blocked),
        };
    }
}

fn shortened(caption: &str) -> String {
    match caption.char_indices().nth(LONGEST_CAPTION) {
        Some((end, _)) => format!("{}...", &caption[..end]),
        None => caption.to_owned(),
    }
}

/// Sets a clue in the margin if its cells are a whole line or diagonal, and otherwise on a cage round them.
fn place(picture: &mut Picture, grid: &Grid, cells: &[Cell], texts: &[String]) {
    let (row, column) = grid.position(cells[0]);
    let lines = [(Side::Left, row), (Side::Top, column), (Side::Right, row), (Side::Bottom, column)];
    let is_diagonal = |(_, diagonal): &(usize, Vec<Cell>)| diagonal == cells && cells.len() > 1;
    if let Some((side, index)) = lines.into_iter().find(|&(side, index)| grid.line_from(side, index) == *cells) {
        for text in texts.iter() {
            picture.outside(side, index, text);
        }
    } else if let Some((index, _)) = grid.main_diagonals().into_iter().enumerate().find(is_diagonal) {
        picture.outside_diagonal(cells[0], Step::new(1, [1, -1][index]), texts.join(" "));
    } else {
        picture.cage(cells.iter().copied(), texts.join(" "));
    }
}

/// The hole before a run that goes straight down or across as far as it can, and its half: 0 for down, 1 for across.
fn block_before(grid: &Grid, cells: &[Cell]) -> Option<(Cell, usize)> {
    let half = [Step::DOWN, Step::RIGHT]
        .into_iter()
        .position(|step| grid.ray(cells[0], step).eq(cells[1..].iter().copied()))?;
    let (row, column) = grid.position(cells[0]);
    let row = row.checked_sub(1 - half)?;
    let column = column.checked_sub(half)?;
    grid.cell(row, column).is_none().then(|| (Cell::new(row * grid.width() + column), half))
}
