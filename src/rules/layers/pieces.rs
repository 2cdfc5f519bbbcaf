//! Regions that can be listed, of which some are chosen: an exact cover.

use std::collections::HashSet;

use super::{Area, Reasons, WallLayer};
use crate::constraints::gcd;
use crate::definition::{Clue, Purpose};
use crate::engine::{Cell, Inference, Values};
use crate::grid::Step;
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
        let possible = pieces.into_iter().filter(|piece| piece.1.iter().all(|&cell| self.grid().contains(cell)));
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
        let over = vec![Vec::new(); self.frame().area()];
        let mut made = Pieces { puzzle: self, pieces: Vec::new(), over, are_hidden: false };
        for (kind, mut cells, is_chosen) in pieces.into_iter().take_while(|piece| self.spend(piece.1.len())) {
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
            let rectangles = self.rectangles_round(clue.cell(), |height, width| fits(clue, height, width));
            rectangles.into_iter().map(move |cells| (kind, cells))
        })
    }

    fn rectangles_round(&self, cell: Cell, fits: impl Fn(usize, usize) -> bool) -> Vec<Vec<Cell>> {
        let grid = self.grid();
        let (row, column) = self.frame().position(cell);
        let is_free = |&other: &Cell| other == cell || self.clue_at(other).is_none();
        let reach = |from: Cell, step| grid.ray(from, step).take_while(is_free).count();
        let rows = row - reach(cell, Step::UP)..=row + reach(cell, Step::DOWN);
        let spine = rows.clone().filter_map(|row| grid.cell(row, column));
        let arms: Vec<[usize; 2]> = spine.map(|it| [reach(it, Step::LEFT), reach(it, Step::RIGHT)]).collect();
        let mut found = Vec::new();
        for (top, bottom) in (*rows.start()..=row).flat_map(|top| (row..=*rows.end()).map(move |bottom| (top, bottom)))
        {
            let arms = arms.iter().skip(top - rows.start()).take(bottom - top + 1);
            let [left, right] = arms.fold([usize::MAX; 2], |least, arm| [least[0].min(arm[0]), least[1].min(arm[1])]);
            let widths = (1..=left.saturating_add(right).saturating_add(1).min(grid.width()))
                .filter(|&width| fits(bottom - top + 1, width));
            for (width, before) in widths
                .flat_map(|width| (width.saturating_sub(right + 1)..width.min(left + 1)).map(move |it| (width, it)))
            {
                if !self.spend((bottom - top + 1) * width) {
                    return found;
                }
                let spots =
                    (top..=bottom).flat_map(|row| (column - before..column - before + width).map(move |it| (row, it)));
                found.push(spots.filter_map(|(row, column)| grid.cell(row, column)).collect());
            }
            if !self.spend(1 + (bottom - top + left.min(grid.width())) / 16) {
                break;
            }
        }
        found
    }
}

impl<'p> Pieces<'p> {
    /// Each piece's kind, its cells in reading order, and the condition that it is chosen.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &[Cell], Condition<'p>)> {
        let pieces = self.pieces.iter().take_while(|piece| self.puzzle.may_work(piece.1.len()));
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
        cells.iter().flat_map(|&cell| self.over(cell).filter(move |piece| piece.1[0] == cell).map(|piece| piece.2))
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
            if self.are_hidden && self.iter().map(|piece| piece.1).collect::<HashSet<_>>().len() == self.pieces.len() {
                puzzle.loose_cells.set(puzzle.loose_cells.get().saturating_sub(self.pieces.len()));
            }
        }))
    }

    /// Whether the area of each part of the board is a multiple of what all the pieces' sizes are. A search would find
    /// out that it is not only by trying every tiling.
    fn sizes_add_up(&self, walls: WallLayer<'p>) -> bool {
        let unit = self.pieces.iter().fold(0, |unit, piece| gcd(unit, piece.1.len()));
        unit <= 1 || walls.settled_parts().iter().all(|part| part.len().is_multiple_of(unit))
    }

    /// That no two chosen pieces of one kind share a side.
    pub fn unlike_neighbours(&self) -> Condition<'p> {
        let kinds: indexmap::IndexSet<usize> = self.pieces.iter().map(|piece| piece.0).collect();
        let pairs = self.puzzle.grid().pairs(&Step::SIDES).flat_map(|pair| kinds.iter().map(move |&kind| (pair, kind)));
        !any(pairs.map(|((a, b), kind)| {
            let only =
                |own, other| any(self.over(own).filter(|it| it.0 == kind && !it.1.contains(&other)).map(|it| it.2));
            only(a, b) & only(b, a)
        }))
    }
}
