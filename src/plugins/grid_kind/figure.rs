//! How the rules of a `grid` puzzle are drawn. A clue goes where a reader expects it for a group of that shape.

use indexmap::IndexMap;

use crate::definition::Board;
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
    /// A clue that is printed in a cell, or in a hole.
    InCell(Cell, String),
    /// A rule that has no shape.
    Caption(String),
}

impl Figure {
    pub(super) fn into_caption(self) -> Option<String> {
        if let Self::Caption(text) = self { Some(text) } else { None }
    }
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
    let captions = others.iter().filter(|figure| matches!(figure, Figure::Caption(_))).count();
    let shown = if captions > MOST_CAPTIONS { MOST_CAPTIONS / 2 } else { captions };
    let mut written = 0;
    for figure in others {
        match figure {
            Figure::Region(cells) => _ = picture.region(cells.iter().copied()),
            Figure::InCell(cell, text) => _ = picture.text(*cell, text, Role::Given),
            Figure::Caption(_) if written == shown => {}
            Figure::Caption(text) => {
                written += 1;
                let end = text.char_indices().nth(LONGEST_CAPTION).map(|(end, _)| end);
                picture.caption(end.map_or_else(|| text.clone(), |end| format!("{}...", &text[..end])));
            }
            Figure::Number { cells, text, .. } => place(picture, grid, cells, std::slice::from_ref(text)),
            Figure::Margin { cells, texts } => place(picture, grid, cells, texts),
        }
    }
    if captions > shown {
        picture.caption(format_args!("and {} more rules", captions - shown));
    }
}

pub(super) fn clues_in_cells(figures: &[Figure]) -> IndexMap<Cell, String> {
    let clue =
        |figure: &Figure| if let Figure::InCell(cell, text) = figure { Some((*cell, text.clone())) } else { None };
    figures.iter().filter_map(clue).collect()
}

/// Where clues are printed in the cells, draws `#` as shading and leaves out `.`, so that the clues still show.
pub(super) fn keep_clues_in_sight(
    board: Board,
    grid: Grid,
    clues: IndexMap<Cell, String>,
    symbols: IndexMap<String, u32>,
) -> Board {
    if clues.is_empty() {
        return board;
    }
    board.draw_values(move |picture, filling| {
        for (cell, (value, role)) in grid.cells().filter_map(|cell| Some((cell, filling.get(cell)?))) {
            match (symbols.iter().find(|symbol| *symbol.1 == value).map_or(".", |symbol| symbol.0), clues.get(&cell)) {
                (".", _) => {}
                ("#", _) => _ = picture.fill(cell, Fill::Shaded),
                (symbol, Some(clue)) => _ = picture.text(cell, format_args!("{clue}:{symbol}"), role),
                (symbol, None) => _ = picture.text(cell, symbol, role),
            }
        }
    })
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

/// The hole before a run that goes straight down (slot 0) or across (slot 1) as far as it can.
fn block_before(grid: &Grid, cells: &[Cell]) -> Option<(Cell, usize)> {
    let slot = [Step::DOWN, Step::RIGHT]
        .into_iter()
        .position(|step| grid.ray(cells[0], step).eq(cells[1..].iter().copied()))?;
    let (row, column) = grid.position(cells[0]);
    let row = row.checked_sub(1 - slot)?;
    let column = column.checked_sub(slot)?;
    grid.cell(row, column).is_none().then(|| (Cell::new(row * grid.width() + column), slot))
}
