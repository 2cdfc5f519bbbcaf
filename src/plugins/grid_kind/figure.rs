//! How the rules of a `grid` puzzle are drawn. A clue goes where a reader expects it for a group of that shape.

use indexmap::IndexMap;

use crate::engine::Cell;
use crate::grid::{Grid, Side, Step};
use crate::picture::{Fill, Picture};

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

pub(super) fn draw(picture: &mut Picture, grid: &Grid, figures: &[Figure]) {
    let mut blocks: IndexMap<Cell, [&str; 2]> = IndexMap::new();
    let mut others = Vec::new();
    for figure in figures {
        match figure {
            Figure::Number { cells, text, is_sum: true } if let Some((block, slot)) = block_before(grid, cells) => {
                blocks.entry(block).or_default()[slot] = text;
            }
            _ => others.push(figure),
        }
    }
    if !blocks.is_empty()
        && let Ok(whole) = Grid::new(grid.height(), grid.width())
    {
        *picture = Picture::new(&whole);
        for hole in whole.cells().filter(|&cell| !grid.contains(cell)) {
            match blocks.get(&hole) {
                Some([down, across]) => picture.split(hole, down, across),
                None => picture.fill(hole, Fill::Blocked),
            };
        }
    }
    for figure in others {
        match figure {
            Figure::Region(cells) => _ = picture.region(cells.iter().copied()),
            Figure::Caption(text) => _ = picture.legend(text),
            Figure::Number { cells, text, .. } => place(picture, grid, cells, std::slice::from_ref(text)),
            Figure::Margin { cells, texts } => place(picture, grid, cells, texts),
        }
    }
}

/// Sets a clue in the margin if its cells are a whole line or diagonal, and otherwise on a cage round them.
fn place(picture: &mut Picture, grid: &Grid, cells: &[Cell], texts: &[String]) {
    let (row, column) = grid.position(cells[0]);
    let lines = [(Side::Left, row), (Side::Top, column), (Side::Right, row), (Side::Bottom, column)];
    let is_diagonal = |(_, diagonal): &(usize, Vec<Cell>)| diagonal == cells && cells.len() > 1;
    if let Some((side, index)) = lines.into_iter().find(|&(side, index)| grid.line_from(side, index) == *cells) {
        texts.iter().for_each(|text| _ = picture.outside(side, index, text));
    } else if let Some((index, _)) = grid.main_diagonals().into_iter().enumerate().find(is_diagonal) {
        picture.outside_diagonal(cells[0], Step::new(1, [1, -1][index]), texts.join(" "));
    } else {
        picture.cage(cells.iter().copied(), texts.join(" "));
    }
}

/// The hole before a run that goes straight down (slot 0) or across (slot 1) as far as it can.
fn block_before(grid: &Grid, cells: &[Cell]) -> Option<(Cell, usize)> {
    let slot = [Step::DOWN, Step::RIGHT]
        .into_iter()
        .position(|step| grid.ray(cells[0], step).eq(cells[1..].iter().copied()))?;
    let (row, column) = grid.position(cells[0]);
    let (row, column) = (row.checked_sub(1 - slot)?, column.checked_sub(slot)?);
    grid.cell(row, column).is_none().then(|| (Cell::new(row * grid.width() + column), slot))
}
