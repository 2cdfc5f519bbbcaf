//! Walls between cells: the borders of regions, or a loop along the edges.

use std::collections::BTreeSet;

use gridwright_core::formula::Posting;

use super::groups::{Growth, Size};
use super::scale::NUMBERS_IN_A_BANK;
use super::{Area, EdgeLayer, Group, ValueLayer};
use crate::constraints::{Connected, EqualShapes, Route};
use crate::definition::{Clue, Face, Field, LayerRole, Places, Symbol};
use crate::engine::{Cell, Inference};
use crate::grid::Step;
use crate::picture::Ruling;
use crate::rules::{Condition, Puzzle, Quantity, Requirement, all, count};

/// A layer in which each edge is a wall or not.
#[derive(Clone, Copy, Debug)]
pub struct WallLayer<'p> {
    pub(super) puzzle: &'p Puzzle,
    table: usize,
}

/// Sizes up to this have a value of their own, whatever the clues.
const SMALL_SIZES: usize = 9;

impl Puzzle {
    /// A layer of walls between cells. The rim and the sides of blocks are always walls.
    pub fn walls(&self) -> WallLayer<'_> {
        let blocks: Vec<Cell> = self.frame().cells().filter(|&cell| !self.grid().contains(cell)).collect();
        self.draw(move |picture| _ = picture.region(blocks.iter().copied()));
        self.add_inner_walls(Some(Field::Walls), LayerRole::Main)
    }

    fn add_inner_walls(&self, field: Option<Field>, role: LayerRole) -> WallLayer<'_> {
        let symbols = Symbol::counts(&["open", "a wall"]);
        let layer = EdgeLayer { places: Places::Walls, symbols, field, role, are_others_drawn: true };
        WallLayer { puzzle: self, table: self.add_edges(&|edge| self.is_inner(edge), layer) }
    }

    /// The first layer of a puzzle whose answer runs along the edges, the rim included: the cells that are inside, and
    /// the walls that part them from the rest. The board is ruled with dots.
    pub fn outline(&self) -> (Area<'_>, WallLayer<'_>) {
        let symbols =
            [Symbol::new(".", "outside the loop", Face::Blank), Symbol::new("#", "inside the loop", Face::Blank)];
        let inside = self.add_area(None, symbols);
        let layer = EdgeLayer {
            places: Places::Walls,
            symbols: Symbol::counts(&["off the loop", "on the loop"]),
            field: Some(Field::Walls),
            role: LayerRole::Outline,
            are_others_drawn: false,
        };
        let walls = WallLayer { puzzle: self, table: self.add_edges(&|_| true, layer) };
        let saying =
            |_: &Inference<'_>| Some("a step over the line changes sides, and one over a cross does not".into());
        let label = "the inside and outside of the loop";
        self.add_by(label.into(), Posting::Subtle, || self.worded(saying, || walls.run_round(inside)));
        self.draw(|picture| _ = picture.ruling(Ruling::Dots));
        (inside, walls)
    }

    /// A layer of numbers that are the sizes of regions, and the walls that follow from it. Tie them together with
    /// [`sized_by`](super::Regions::sized_by). A large size that no clue has is the value 0, and is written out only in a solution.
    pub fn region_sizes(&self) -> (ValueLayer<'_>, WallLayer<'_>) {
        let clues = self
            .clues_one_by_one("grid")
            .iter()
            .filter_map(Clue::number)
            .filter(|size| (1..=self.frame().area().max(NUMBERS_IN_A_BANK)).contains(size));
        let listed: BTreeSet<usize> = (1..=SMALL_SIZES).chain(clues).collect();
        let other = Symbol::new("+", "a large number that no clue has", Face::RegionSize);
        let sizes = if listed.last() <= Some(&NUMBERS_IN_A_BANK) {
            self.add_numbers(listed.iter().map(|&size| size as u32).chain([0]).collect(), 0, other)
        } else {
            self.add_scaled(listed.into_iter().take(NUMBERS_IN_A_BANK), Some(other), false)
        };
        (sizes, self.add_inner_walls(None, LayerRole::Optional))
    }
}

impl<'p> WallLayer<'p> {
    /// That a step from a cell meets a wall.
    #[inline]
    pub fn at(self, cell: Cell, step: Step) -> Condition<'p> {
        self.puzzle.entry(self.table, self.puzzle.edge(cell, step))
    }

    /// That a wall parts two neighbours.
    pub fn between(self, a: Cell, b: Cell) -> Condition<'p> {
        self.at(a, self.puzzle.frame().offset(a, b))
    }

    /// How many of a cell's sides are walls.
    pub fn around(self, cell: Cell) -> Quantity<'p> {
        count(Step::SIDES.map(|step| self.at(cell, step)))
    }

    /// How many steps can be taken from a cell before one meets a wall.
    pub fn run(self, cell: Cell, step: Step) -> Quantity<'p> {
        let frame = self.puzzle.frame();
        let cells = [cell].into_iter().chain(frame.ray(cell, step));
        Quantity::run(cells.take(frame.ray(cell, step).count()).map(|from| !self.at(from, step)))
    }

    /// Requires the walls to be just the edges between an area and the rest.
    fn run_round(self, inside: Area<'p>) {
        let is_inside = |cell: Option<Cell>| Condition::from(cell.map(|cell| inside.at(cell)));
        for edge in self.puzzle.frame().edges() {
            let [a, b] = edge.cells().map(is_inside);
            self.puzzle.demand(self.puzzle.entry(self.table, edge.index()).iff(!a.iff(b)));
        }
    }

    /// The parts that blocks and settled walls cut the board into. Each is made of whole regions.
    pub(super) fn settled_parts(self) -> Vec<Vec<Cell>> {
        let grid = self.puzzle.grid();
        grid.joined(grid.pairs(&Step::SIDES).filter(|&(a, b)| !(!self.between(a, b)).is_never()))
    }

    /// The four edges that meet at each point inside the frame: up, left, right and down.
    fn junctions(self) -> impl Iterator<Item = [Condition<'p>; 4]> {
        let blocks = self.puzzle.frame().windows(2, 2);
        blocks.map(move |block| [(0, 1), (0, 2), (1, 3), (2, 3)].map(|(a, b)| self.between(block[a], block[b])))
    }

    /// The four edges that meet at the corner of a cell that a diagonal step leads to.
    pub fn at_corner(self, cell: Cell, corner: Step) -> [Condition<'p>; 4] {
        let upright = Step::new(corner.down(), 0);
        let level = Step::new(0, corner.right());
        let beyond = |first, then| self.puzzle.frame().step(cell, first).map(|next| self.at(next, then)).into();
        [self.at(cell, upright), self.at(cell, level), beyond(upright, level), beyond(level, upright)]
    }

    /// That four walls never meet at a point.
    pub fn no_crossroads(self) -> Condition<'p> {
        all(self.junctions().map(|walls| !all(walls)))
    }

    /// The walls form one loop that never meets itself.
    pub fn single_loop(self) -> Requirement<'p> {
        let puzzle = self.puzzle;
        Requirement::new(move || {
            let links = puzzle
                .frame()
                .edges()
                .map(|edge| (puzzle.literal(puzzle.entry(self.table, edge.index())), edge.corners()));
            let route = Route::cycle(links);
            puzzle.add_constraint(64 * puzzle.frame().area(), route);
        })
    }

    /// The region that a cell is in, which is required to have at most so many cells. That bounds what it costs.
    pub fn region_at(self, cell: Cell, most: usize) -> Group<'p> {
        Growth::along(&|a, b| !self.between(a, b)).group(self.puzzle, cell, most)
    }

    /// The region that a cell is in has this many cells.
    pub fn region_size(self, cell: Cell, size: usize) -> Requirement<'p> {
        self.part_size(cell, size, |_| true)
    }

    /// So many of the cells that pass a test are joined up with a cell, with no wall between.
    pub fn part_size(self, cell: Cell, size: usize, test: impl Fn(Cell) -> bool + 'p) -> Requirement<'p> {
        Requirement::new(move || {
            let member = &|cell| test(cell).into();
            let link = &|a, b| !self.between(a, b);
            Growth { member, ..Growth::along(link) }.round(self.puzzle, cell, Size::Exactly(size));
        })
    }

    /// Those of some cells whose conditions are true are one whole region.
    pub fn region(self, cells: impl IntoIterator<Item = (Cell, Condition<'p>)>) -> Requirement<'p> {
        let puzzle = self.puzzle;
        let cells = cells.into_iter().collect::<indexmap::IndexMap<_, _>>();
        Requirement::new(move || {
            let mut links = Vec::new();
            for (place, (&cell, &belongs)) in cells.iter().enumerate() {
                for next in puzzle.grid().neighbours(cell, &Step::SIDES) {
                    let wall = self.between(cell, next);
                    let other = cells.get_full(&next);
                    puzzle.demand_any([!belongs, wall, other.map(|(_, _, &too)| too).into()]);
                    if let Some((later, _, &too)) = other
                        && later > place
                    {
                        puzzle.demand_any([!belongs, !too, !wall]);
                        links.push([place, later]);
                    }
                }
            }
            let connected = Connected::literals(cells.values().map(|&belongs| puzzle.literal(belongs)), links);
            puzzle.add_constraint(cells.len(), connected);
        })
    }

    /// Each region is one connected part that passes a test and one that does not, and the two have the same shape,
    /// turned or mirrored at will.
    pub fn equal_halves(self, test: impl Fn(Cell) -> bool + 'p) -> Requirement<'p> {
        let puzzle = self.puzzle;
        Requirement::from(self.regions()).and(Requirement::new(move || {
            // A search would find out that the numbers differ only by trying every division.
            let is_halved = |part: &Vec<Cell>| 2 * part.iter().filter(|&&cell| test(cell)).count() == part.len();
            puzzle.demand(self.settled_parts().iter().all(is_halved).into());
            let links = puzzle.grid().pairs(&Step::SIDES).map(|(a, b)| (puzzle.literal(!self.between(a, b)), [a, b]));
            let shapes = EqualShapes::new(puzzle.grid(), test, links);
            puzzle.add_constraint(4 * puzzle.grid().area(), shapes);
        }))
    }
}
