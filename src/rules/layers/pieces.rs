//! Regions that can be listed, of which some are chosen: an exact cover.

use std::collections::HashSet;
use std::ops::Range;

use super::{Area, Reasons, WallLayer};
use crate::constraints::gcd;
use crate::definition::{Clue, Purpose};
use crate::engine::{Cell, Inference, Values};
use crate::grid::{Grid, Step};
use crate::read::listed;
use crate::rules::{Condition, Puzzle, Requirement, any};

/// All the places where a region, a tetromino or a bed could lie, each with a hidden unknown for whether it does. Each
/// has a kind, which is any number that the rules care to tell pieces apart by.
///
/// There may be millions, so to list them looks at the puzzle's limits, and a list ends once the puzzle has failed.
#[derive(Clone, Debug)]
pub struct Pieces<'p> {
    puzzle: &'p Puzzle,
    pieces: Vec<(usize, Vec<Cell>, Condition<'p>)>,
    /// For each cell, the pieces that cover it.
    over: Vec<Vec<u32>>,
    /// Whether each has an unknown of its own.
    are_hidden: bool,
}

impl Puzzle {
    /// Pieces from their kinds and cells. One that has a block among its cells is left out.
    pub fn pieces(&self, pieces: impl IntoIterator<Item = (usize, Vec<Cell>)>) -> Pieces<'_> {
        self.hidden_pieces(&mut pieces.into_iter())
    }

    fn hidden_pieces(&self, pieces: &mut dyn Iterator<Item = (usize, Vec<Cell>)>) -> Pieces<'_> {
        let possible = pieces.filter(|(_, cells)| cells.iter().all(|&cell| self.grid().contains(cell)));
        let mut made = self.pieces_where(possible.map(|(kind, cells)| (kind, cells, self.unknown())));
        made.are_hidden = true;
        let is_for_hints = self.purpose == Purpose::Any;
        for (_, cells, is_chosen) in made.iter().take_while(|_| is_for_hints && self.spend(1)) {
            let names = listed(cells.iter().map(|&cell| self.frame().name(cell)), "and");
            let unknown = self.literal(is_chosen).cell();
            self.parts.borrow_mut().pieces.push((unknown, names));
        }
        made
    }

    /// Pieces that are each chosen just where a condition is true.
    pub fn pieces_where<'p>(
        &'p self,
        pieces: impl IntoIterator<Item = (usize, Vec<Cell>, Condition<'p>)>,
    ) -> Pieces<'p> {
        self.gather_pieces(&mut pieces.into_iter())
    }

    fn gather_pieces<'p>(&'p self, pieces: &mut dyn Iterator<Item = (usize, Vec<Cell>, Condition<'p>)>) -> Pieces<'p> {
        let over = vec![Vec::new(); self.frame().area()];
        let mut made = Pieces { puzzle: self, pieces: Vec::new(), over, are_hidden: false };
        for (kind, mut cells, is_chosen) in pieces.take_while(|(_, cells, _)| self.spend(cells.len())) {
            cells.retain(|&cell| self.frame().contains(cell));
            cells.sort_unstable();
            cells.dedup();
            for cell in cells.iter() {
                made.over[cell.index()].push(made.pieces.len() as u32);
            }
            made.pieces.push((kind, cells, self.condition(self.term(is_chosen))));
        }
        made
    }

    /// Each square that holds no block, and each of whose cells passes a test with its side. Its kind is its side.
    pub fn squares(&self, fits: impl Fn(Cell, usize) -> bool) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        let frame = self.frame();
        let sides = (1..=frame.height().min(frame.width())).take_while(|_| self.may_work(frame.area()));
        sides.flat_map(move |side| {
            let corners = self.square_corners(side, |cell| fits(cell, side));
            corners.into_iter().map(move |corner| {
                let rows = (0..side).map(|row| corner.index() + row * frame.width());
                (side, rows.flat_map(|start| start..start + side).map(Cell::new).collect())
            })
        })
    }

    /// The top left corners of the squares of one side whose cells all pass a test.
    fn square_corners(&self, side: usize, fits: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let grid = self.grid();
        let mut corners = Vec::new();
        // For each column, how many rows up to this one have a stretch of that length that ends in it.
        let mut heights = vec![0; grid.width()];
        for row in 0..grid.height() {
            let mut stretch = 0;
            for (column, height) in heights.iter_mut().enumerate() {
                stretch = if grid.cell(row, column).is_some_and(&fits) { stretch + 1 } else { 0 };
                *height = if stretch >= side { *height + 1 } else { 0 };
                if *height >= side {
                    corners.extend(grid.cell(row + 1 - side, column + 1 - side));
                }
            }
        }
        corners
    }

    /// Each rectangle that holds no block and just one clue, with which its height and width pass a test. Its kind is
    /// the clue's place in the list.
    pub fn rectangles(&self, fits: impl Fn(&Clue, usize, usize) -> bool) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        let clues = self.clues().iter().enumerate().filter(|(_, clue)| self.grid().contains(clue.cell()));
        clues.flat_map(move |(kind, clue)| {
            let rectangles = self.rectangles_round(clue.cell(), &|height, width| fits(clue, height, width));
            rectangles.into_iter().map(move |cells| (kind, cells))
        })
    }

    fn rectangles_round(&self, cell: Cell, fits: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<Cell>> {
        let grid = self.grid();
        let (row, column) = self.frame().position(cell);
        let is_free = |&other: &Cell| other == cell || self.clue_at(other).is_none();
        let reach = |from: Cell, step| grid.ray(from, step).take_while(is_free).count();
        let highest = row - reach(cell, Step::UP);
        let lowest = row + reach(cell, Step::DOWN);
        // For each of those rows, how many cells are free to the left and to the right of this column.
        let spine = (highest..=lowest).filter_map(|row| grid.cell(row, column));
        let arms: Vec<[usize; 2]> = spine.map(|cell| [reach(cell, Step::LEFT), reach(cell, Step::RIGHT)]).collect();
        let mut found = Vec::new();
        for top in highest..=row {
            for bottom in row..=lowest {
                let height = bottom - top + 1;
                let arms = arms.iter().skip(top - highest).take(height);
                let left = arms.clone().map(|&[left, _]| left).min().unwrap_or(0);
                let right = arms.map(|&[_, right]| right).min().unwrap_or(0);
                for width in (1..=left + right + 1).filter(|&width| fits(height, width)) {
                    for before in width.saturating_sub(right + 1)..width.min(left + 1) {
                        if !self.spend(height * width) {
                            return found;
                        }
                        found.push(block(grid, top..bottom + 1, column - before..column - before + width));
                    }
                }
                if !self.spend(1 + (height - 1 + left) / 16) {
                    return found;
                }
            }
        }
        found
    }
}

fn block(grid: &Grid, rows: Range<usize>, columns: Range<usize>) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(rows.len() * columns.len());
    for row in rows {
        cells.extend(columns.clone().filter_map(|column| grid.cell(row, column)));
    }
    cells
}

impl<'p> Pieces<'p> {
    /// Each piece's kind, its cells in reading order, and the condition that it is chosen.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &[Cell], Condition<'p>)> {
        let pieces = self.pieces.iter().take_while(|(_, cells, _)| self.puzzle.may_work(cells.len()));
        pieces.map(|(kind, cells, is_chosen)| (*kind, &cells[..], *is_chosen))
    }

    /// The same for those that cover a cell.
    pub fn over(&self, cell: Cell) -> impl Iterator<Item = (usize, &[Cell], Condition<'p>)> {
        let places = self.over.get(cell.index()).filter(|places| self.puzzle.may_work(places.len()));
        let pieces = places.into_iter().flatten().map(|&piece| &self.pieces[piece as usize]);
        pieces.map(|(kind, cells, is_chosen)| (*kind, &cells[..], *is_chosen))
    }

    /// The conditions of those whose first cell is one of these.
    pub fn starting_in(&self, cells: &[Cell]) -> impl Iterator<Item = Condition<'p>> {
        cells.iter().flat_map(|&cell| {
            let starting = self.over(cell).filter(move |(_, cells, _)| cells[0] == cell);
            starting.map(|(_, _, is_chosen)| is_chosen)
        })
    }

    /// The chosen pieces cover just the cells of an area, once each.
    pub fn fill<'a>(&'a self, area: Area<'p>) -> Requirement<'a> {
        Requirement::new(move || {
            let reasons = Reasons {
                if_out: "no shape that still fits covers some cells",
                if_in: "a shape has just one place left",
                if_broken: "no shape would fit over some cell",
            };
            self.puzzle.worded(area.saying(reasons), || {
                for cell in self.puzzle.grid().cells() {
                    let mut options: Vec<_> = self.over(cell).map(|(_, _, is_chosen)| is_chosen).collect();
                    options.push(!area.at(cell));
                    self.puzzle.demand_one(&options);
                }
            });
        })
    }

    /// The chosen pieces, each of which must be connected, are the regions that some walls divide the board into.
    pub fn divide<'a>(&'a self, walls: WallLayer<'p>) -> Requirement<'a> {
        let puzzle = self.puzzle;
        self.fill(puzzle.area(|_| true)).and(Requirement::new(move || {
            let reasons = Reasons {
                if_out: "just one region still fits over some cell",
                if_in: "some edges lie in no region that still fits",
                if_broken: "no region would fit",
            };
            let saying = move |inference: &Inference<'_>| Some(reasons.explain(Values::only(1), inference));
            puzzle.worded(saying, || {
                for (a, b) in puzzle.grid().pairs(&Step::SIDES) {
                    let across = self.over(a).filter(|(_, cells, _)| cells.binary_search(&b).is_ok());
                    let mut options: Vec<_> = across.map(|(_, _, is_chosen)| is_chosen).collect();
                    options.push(walls.between(a, b));
                    puzzle.demand_one(&options);
                }
            });
            puzzle.demand(self.sizes_add_up(walls).into());
            // The walls now tell which are chosen, unless two are alike.
            if self.are_hidden
                && self.iter().map(|(_, cells, _)| cells).collect::<HashSet<_>>().len() == self.pieces.len()
            {
                puzzle.loose_cells.set(puzzle.loose_cells.get().saturating_sub(self.pieces.len()));
            }
        }))
    }

    /// Whether the area of each part of the board is a multiple of what all the pieces' sizes are. A search would find
    /// out that it is not only by trying every tiling.
    fn sizes_add_up(&self, walls: WallLayer<'p>) -> bool {
        let unit = self.pieces.iter().fold(0, |unit, (_, cells, _)| gcd(unit, cells.len()));
        unit <= 1 || walls.settled_parts().iter().all(|part| part.len().is_multiple_of(unit))
    }

    /// That no two chosen pieces of one kind share a side.
    pub fn unlike_neighbours(&self) -> Condition<'p> {
        let kinds: indexmap::IndexSet<usize> = self.pieces.iter().map(|&(kind, ..)| kind).collect();
        // That a piece of a kind covers one cell and not another.
        let ends_between = |kind: usize, inside: Cell, outside: Cell| {
            let pieces = self.over(inside).filter(|&(own, cells, _)| own == kind && !cells.contains(&outside));
            any(pieces.map(|(_, _, is_chosen)| is_chosen))
        };
        let mut contacts = Vec::new();
        for (a, b) in self.puzzle.grid().pairs(&Step::SIDES) {
            for &kind in &kinds {
                contacts.push(ends_between(kind, a, b) & ends_between(kind, b, a));
            }
        }
        !any(contacts)
    }
}
