//! Walls between cells, and the regions that they make.

use std::rc::Rc;

use super::Usage;
use super::convert::{InGrid, ListOf};
use crate::engine::Cell;
use crate::grid::Step;
use crate::rules::language::scope::Stop;
use crate::rules::language::value::{Groups, Layer};
use crate::rules::{Condition, Group, Quantity, Requirement, WallLayer};

words! { scope, puzzle;
    /// That a step from a cell meets a wall.
    fn at(walls: WallLayer, cell: Cell, step: Step) -> Condition { walls.at(cell, step) }
    /// That a wall parts two neighbours.
    fn between(walls: WallLayer, a: Cell, b: Cell) -> Condition { walls.between(a, b) }
    /// How many of a cell's sides are walls.
    fn around(walls: WallLayer, cell: Cell) -> Quantity { walls.around(cell) }
    /// How many steps can be taken from a cell before one meets a wall.
    fn run(walls: WallLayer, cell: Cell, step: Step) -> Quantity { walls.run(cell, step) }
    /// That each of the four edges at a corner of a cell is a wall. The corner is one of `DIAGONALS`.
    fn at_corner(walls: WallLayer, cell: Cell, corner: Step) -> ListOf<Condition> {
        ListOf::new(walls.at_corner(cell, corner), scope)?
    }
    /// That four walls never meet at a point.
    fn no_crossroads(walls: WallLayer) -> Condition {
        scope.sweep()?;
        walls.no_crossroads()
    }
    /// They form one loop that never meets itself.
    fn single_loop(walls: WallLayer) -> Requirement { walls.single_loop() }
    /// They divide the board into regions: none has the same region on both sides.
    fn regions(walls: WallLayer) -> Requirement { walls.regions().into() }
    /// The same, and each cell of a layer holds the size of its region, or 0 if the layer has no such number.
    fn sized_by(walls: WallLayer, sizes: Rc<Layer>) -> Requirement { walls.regions().sized_by(sizes.values).into() }
    /// The walls that come with the layer `region_sizes`.
    fn size_walls() -> WallLayer { scope.size_walls.ok_or_else(|| Stop::input("the answer has no `region_sizes`"))? }
    /// The region that a cell is in has this many cells.
    fn region_size(walls: WallLayer, cell: InGrid, size: usize) -> Requirement { walls.region_size(cell.0, size) }
    /// That region. It costs an unknown for each cell of the board.
    fn region_at(walls: WallLayer, cell: InGrid) -> Group { walls.region_at(cell.0, puzzle.frame().area()) }
    /// The same, which is required to have at most so many cells, and so costs less.
    fn region_at(walls: WallLayer, cell: InGrid, most: usize) -> Group where Usage::Bounding => {
        walls.region_at(cell.0, most)
    }
    /// The regions, for a rule's `for` to go through. The walls are required to make regions of at most so many cells.
    fn each_region(walls: WallLayer, most: usize) -> Groups { Groups::Regions(walls, most) }
}
