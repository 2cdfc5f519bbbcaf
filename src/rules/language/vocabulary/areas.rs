//! Sets of cells that depend on the solution, and their groups.

use super::Usage;
use super::convert::{AllInGrid, Cells};
use crate::engine::Cell;
use crate::grid::Step;
use crate::rules::language::scope::Stop;
use crate::rules::language::value::{Groups, OFF_BOARD};
use crate::rules::{Area, Condition, Group, Quantity, Requirement, TruthTable, count, ring_runs};

words! { scope, puzzle;
    /// That a cell is in it. No block is, and nothing beyond the rim.
    fn at(area: Area, cell: Cell) -> Condition { area.at(cell) }
    /// The same.
    fn "in"(cell: Cell, area: Area) -> Condition { area.at(cell) }
    /// The other cells.
    fn not(area: Area) -> Area { !area }
    /// The cells that are in both.
    fn and(area: Area, other_area: Area) -> Area { area & other_area }
    /// The cells that are in either.
    fn or(area: Area, other_area: Area) -> Area { area | other_area }
    /// A new area that is no part of the answer. Solutions that differ only in it count as one.
    fn hidden_area() -> Area { puzzle.hidden_area() }
    /// The cells inside the layer `outline`.
    fn inside() -> Area { scope.inside.ok_or_else(|| Stop::input("the answer has no `outline`"))? }
    /// That the cell one step from a cell is in it.
    fn beside(area: Area, cell: Cell, step: Step) -> Condition { area.beside(cell, step) }
    /// That all of some cells are in it.
    fn all_of(area: Area, cells: Cells) -> Condition { area.all_of(&cells) }
    /// How many cells it has.
    fn size(area: Area) -> Quantity { area.size() }
    /// How many of some cells are in it.
    fn among(area: Area, cells: Cells) -> Quantity { area.among(&cells) }
    /// How many of those that share a side with a cell are.
    fn around(area: Area, cell: Cell) -> Quantity { area.around(cell) }
    /// How many of the eight round a cell are.
    fn touching(area: Area, cell: Cell) -> Quantity { area.touching(cell) }
    /// How many are from a cell to the rim, past any blocks. The cell itself is left out.
    fn along(area: Area, cell: Cell, step: Step) -> Quantity { area.along(cell, step) }
    /// How far it runs on unbroken from a cell, which is left out.
    fn run(area: Area, cell: Cell, step: Step) -> Quantity { area.run(cell, step) }
    /// Its four runs from a cell, and 1 for the cell itself, whether that is in it or not.
    fn seen_from(area: Area, cell: Cell) -> Quantity { area.seen_from(cell) }
    /// That no two of its cells share a side.
    fn apart(area: Area) -> Condition { area.apart(&Step::SIDES) }
    /// That no two are one of some steps apart: `stars.apart(KING)`.
    fn apart(area: Area, steps: Vec<Step>) -> Condition {
        scope.take_steps(steps.len().saturating_mul(puzzle.frame().area()))?;
        area.apart(&steps)
    }
    /// That it holds no 2x2 block.
    fn no_pool(area: Area) -> Condition {
        scope.sweep()?;
        area.no_pool()
    }
    /// That it holds no block of this size.
    fn no_block(area: Area, height: usize, width: usize) -> Condition {
        scope.take_steps(height.saturating_mul(width).min(puzzle.frame().area()) * puzzle.frame().area() / 4)?;
        area.no_block(height, width)
    }
    /// That no 2x2 block is chequered.
    fn no_chequers(area: Area) -> Condition {
        scope.sweep()?;
        area.no_chequers()
    }
    /// That each of its groups is a rectangle.
    fn rectangles(area: Area) -> Condition { area.rectangles() }
    /// That round a cell it forms runs of just these lengths, in any order, as in Tapa.
    fn ring_runs(area: Area, cell: Cell, lengths: Vec<usize>) -> Condition {
        scope.take_steps(256)?;
        let wanted = in_order(lengths.into_iter().filter(|&length| length > 0));
        TruthTable::new(|ring| in_order(ring_runs(ring)) == wanted).of(Step::RING.map(|step| area.beside(cell, step)))
    }
    /// Along some cells it forms runs of just these lengths, in this order, as in a nonogram.
    fn has_runs(area: Area, cells: Cells, lengths: Vec<usize>) -> Requirement { area.has_runs(&cells, &lengths) }
    /// The cell of each clue of `grid` is in it.
    fn settle_clues(area: Area) -> Requirement {
        scope.sweep()?;
        Requirement::new(move || area.settle_clues())
    }
    /// Its cells are all joined up by their sides. It may have none.
    fn connected(area: Area) -> Requirement {
        scope.sweep()?;
        area.connected()
    }
    /// The same, by other steps.
    fn connected_by(area: Area, steps: Vec<Step>) -> Requirement {
        scope.take_steps(steps.len().saturating_mul(16 * puzzle.frame().area()))?;
        area.connected_by(&steps)
    }
    /// Those of some cells that are in it are joined up among themselves.
    fn connected_within(area: Area, cells: AllInGrid) -> Requirement { area.connected_within(&cells) }
    /// No two of its cells share a side, and all the other cells are joined up.
    fn sparse(area: Area) -> Requirement { area.sparse() }
    /// Its cells close no ring, not even a 2x2 block.
    fn no_ring(area: Area) -> Requirement { area.no_ring() }
    /// Each of its groups has a cell of another area, or of a list: `black.each_group_meets(rim)`.
    fn each_group_meets(area: Area, other_area: Area) -> Requirement {
        scope.sweep()?;
        area.each_group_meets(other_area)
    }
    /// Each of its groups holds just one clue of `grid`, which is its size unless it is `?`; and each clue is in one.
    fn islands(area: Area) -> Requirement { area.islands() }
    /// A cell, with all of the area that is joined up with it, comes to this many. The cell need not be in the area.
    fn group_size(area: Area, cell: Cell, size: usize) -> Requirement { area.group_size(on_frame(cell)?, size) }
    /// The same, joined by other steps, which come in opposite pairs.
    fn group_size_by(area: Area, cell: Cell, size: usize, steps: Vec<Step>) -> Requirement {
        scope.take_steps(steps.len().saturating_mul(puzzle.frame().area()))?;
        area.group_size_by(on_frame(cell)?, size, &steps)
    }
    /// The group of those cells. It costs an unknown for each cell of the board.
    fn group_at(area: Area, cell: Cell) -> Group { area.group_at(on_frame(cell)?, puzzle.frame().area()) }
    /// The same, which is required to have at most so many cells, and so costs less.
    fn group_at(area: Area, cell: Cell, most: usize) -> Group where Usage::Bounding => {
        area.group_at(on_frame(cell)?, most)
    }
    /// Its groups, for a rule's `for` to go through. Each is required to have at most so many cells.
    fn each_group(area: Area, most: usize) -> Groups { Groups::OfArea(area, most) }
    /// How many cells it has. A group is an area too.
    fn size(group: Group) -> Quantity { group.size() }
    /// How many clues of `grid` it holds.
    fn clue_count(area: Area) -> Quantity { count(puzzle.clues().iter().map(|clue| area.at(clue.cell()))) }
}

fn in_order(lengths: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut lengths = Vec::from_iter(lengths);
    lengths.sort_unstable();
    lengths
}

/// A group may start from a block, but not from beyond the rim.
fn on_frame<'p>(cell: Cell) -> Result<Cell, Stop<'p>> {
    if cell == OFF_BOARD { Err(Stop::input("this is given a cell beyond the rim")) } else { Ok(cell) }
}
