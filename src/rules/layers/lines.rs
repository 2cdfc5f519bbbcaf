//! Lines between the centres of cells.

use super::{Area, EdgeLayer};
use crate::constraints::Route;
use crate::definition::{Face, Field, LayerRole, Notion, Places, Symbol};
use crate::engine::Cell;
use crate::grid::Step;
use crate::rules::{Condition, Puzzle, Quantity, Requirement, all, any, count};
use gridwright_core::formula::Term;

/// A layer in which each step between two neighbours' centres is drawn or not. No line goes to a block.
#[derive(Clone, Copy, Debug)]
pub struct LineLayer<'p> {
    pub(super) puzzle: &'p Puzzle,
    pub(super) table: usize,
}

impl Puzzle {
    /// A layer of lines between the centres of cells.
    pub fn lines(&self) -> LineLayer<'_> {
        let layer = EdgeLayer {
            places: Places::Lines,
            symbols: vec![Symbol::absence("0", "drawn"), Symbol::new("1", "drawn", Face::Blank)],
            field: Some(Field::Lines),
            role: LayerRole::Main,
            are_others_drawn: false,
        };
        LineLayer { puzzle: self, table: self.add_edges(&|edge| self.is_inner(edge), layer) }
    }
}

impl<'p> LineLayer<'p> {
    /// That a line leaves a cell this way.
    #[inline]
    pub fn at(self, cell: Cell, step: Step) -> Condition<'p> {
        self.puzzle.entry(self.table, self.puzzle.edge(cell, step))
    }

    /// That a line joins two cells.
    pub fn between(self, a: Cell, b: Cell) -> Condition<'p> {
        self.at(a, self.puzzle.frame().offset(a, b))
    }

    /// That a line goes on this way from the next cell too.
    pub fn onward(self, cell: Cell, step: Step) -> Condition<'p> {
        self.puzzle.frame().step(cell, step).map(|next| self.at(next, step)).into()
    }

    /// Writes in, as a given, whether a line leaves a cell this way.
    pub fn give(self, cell: Cell, step: Step, is_drawn: bool) {
        match self.at(cell, step).term {
            Term::Literal(line) => self.puzzle.encoder().model_mut().give(line.cell(), is_drawn.into()),
            _ => self.puzzle.require("the given lines", self.at(cell, step).iff(is_drawn)),
        }
    }

    /// How many lines leave a cell.
    pub fn degree(self, cell: Cell) -> Quantity<'p> {
        count(Step::SIDES.map(|step| self.at(cell, step)))
    }

    /// That any line leaves a cell.
    pub fn visits(self, cell: Cell) -> Condition<'p> {
        let visits = any(Step::SIDES.map(|step| self.at(cell, step)));
        self.puzzle.notion(visits, || Notion::of(cell, "on the line", "off the line"))
    }

    /// The cells that a line leaves.
    pub fn visited(self) -> Area<'p> {
        self.puzzle.area(|cell| self.visits(cell))
    }

    /// That a line visits every cell.
    pub fn everywhere(self) -> Condition<'p> {
        all(self.puzzle.grid().cells().map(|cell| self.visits(cell)))
    }

    /// That a line turns in a cell: one leaves it along the row and one along the column, and neither goes through.
    pub fn turns(self, cell: Cell) -> Condition<'p> {
        let [up, left, right, down] = Step::SIDES.map(|step| self.at(cell, step));
        let turns = all([up | down, !up | !down, left | right, !left | !right]);
        self.puzzle.notion(turns, || Notion::of(cell, "a turn", "not a turn"))
    }

    /// That a line goes straight through a cell.
    pub fn straight(self, cell: Cell) -> Condition<'p> {
        let [up, left, right, down] = Step::SIDES.map(|step| self.at(cell, step));
        self.puzzle.notion((up & down) | (left & right), || Notion::of(cell, "passed straight", "not passed straight"))
    }

    /// How many steps a line goes straight on from a cell.
    pub fn run(self, cell: Cell, step: Step) -> Quantity<'p> {
        Quantity::run([cell].into_iter().chain(self.puzzle.frame().ray(cell, step)).map(|from| self.at(from, step)))
    }

    /// How many lines lead out of some cells.
    pub fn leaving(self, cells: &[Cell]) -> Quantity<'p> {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        cells.dedup();
        let mut ways_out = Vec::new();
        for &from in &cells {
            let outside =
                self.puzzle.grid().neighbours(from, &Step::SIDES).filter(|to| cells.binary_search(to).is_err());
            ways_out.extend(outside.map(|to| self.between(from, to)));
        }
        count(ways_out)
    }

    /// How often the lines enter or leave a room. To cross a border that ends inside it is to leave and enter again.
    pub fn crossings(self, room: &[Cell]) -> Quantity<'p> {
        let grid = self.puzzle.grid();
        let rooms = self.puzzle.rooms();
        let mut inner_borders = Vec::new();
        for &cell in room {
            for next in grid.neighbours(cell, &[Step::RIGHT, Step::DOWN]) {
                if rooms.place(cell) == rooms.place(next) && rooms.are_parted(cell, next) {
                    inner_borders.push(self.between(cell, next));
                }
            }
        }
        self.leaving(room) + count(inner_borders) * 2
    }

    /// Each line that could be drawn, with its ends.
    pub fn links(self) -> impl Iterator<Item = (Condition<'p>, [Cell; 2])> {
        self.puzzle.grid().pairs(&Step::SIDES).map(move |(a, b)| (self.between(a, b), [a, b]))
    }

    /// That a cell which no loop visits lies inside one. It may be a block.
    pub fn encloses(self, cell: Cell) -> Condition<'p> {
        let crossings = self.puzzle.frame().ray(cell, Step::UP).map(|above| self.at(above, Step::LEFT));
        let crossings: Vec<_> = crossings.collect();
        crossings.into_iter().rev().fold(false.into(), |is_inside: Condition<'_>, line| !is_inside.iff(line))
    }

    /// The lines form one loop that neither branches nor crosses itself, or there are none.
    pub fn single_loop(self) -> Requirement<'p> {
        Requirement::new(move || {
            let route = Route::cycle(self.links().map(|(line, ends)| (self.puzzle.literal(line), ends))).or_nothing();
            self.puzzle.add_constraint(64 * self.puzzle.grid().area(), route);
        })
    }

    /// The lines form one path from a cell to another, which neither branches nor crosses itself.
    pub fn single_path(self, from: Cell, to: Cell) -> Requirement<'p> {
        Requirement::new(move || {
            let route = Route::path(self.links().map(|(line, ends)| (self.puzzle.literal(line), ends)), from, to);
            self.puzzle.add_constraint(64 * self.puzzle.grid().area(), route);
        })
    }

    /// The lines are all joined up. There may be none.
    pub fn connected(self) -> Requirement<'p> {
        self.visited().joined_by(self.links())
    }

    /// The lines cross any closed border an even number of times. That follows from their being loops, but it helps
    /// the search to be [told](Puzzle::implied) where the rules are about borders or about what is inside.
    pub fn cross_evenly(self) -> Requirement<'p> {
        Requirement::new(move || self.colour_sides())
    }

    /// Gives each point a hidden colour that changes across every line.
    fn colour_sides(self) {
        let puzzle = self.puzzle;
        let frame = self.puzzle.frame();
        // Each cell stands for the point at its top left corner. Those on the rim are outside.
        let is_inner = |cell| frame.step(cell, Step::new(-1, -1)).is_some();
        let inside: Vec<_> =
            frame.cells().map(|cell| Condition::from(is_inner(cell).then(|| puzzle.determined()))).collect();
        for cell in frame.cells() {
            for (along, across) in [(Step::RIGHT, Step::UP), (Step::DOWN, Step::LEFT)] {
                let here = inside[cell.index()];
                let next = Condition::from(frame.step(cell, along).map(|next| inside[next.index()]));
                let line = self.at(cell, across);
                for clause in [[here, next, !line], [!here, !next, !line], [here, !next, line], [!here, next, line]] {
                    puzzle.demand_any(clause);
                }
            }
        }
    }

    /// The lines form one loop that may cross itself, going straight on both ways, or there are none.
    pub fn crossing_loop(self) -> Requirement<'p> {
        let puzzle = self.puzzle;
        // Each cell is two nodes, for its row and its column, which are linked where the loop turns.
        Requirement::new(move || {
            let node = |cell: Cell, is_level: bool| 2 * cell.index() + usize::from(is_level);
            let mut links = Vec::new();
            for (line, [a, b]) in self.links() {
                let is_level = puzzle.frame().offset(a, b) == Step::RIGHT;
                links.push((puzzle.literal(line), [node(a, is_level), node(b, is_level)]));
            }
            for cell in puzzle.grid().cells() {
                links.push((puzzle.literal(self.turns(cell)), [node(cell, false), node(cell, true)]));
            }
            let route = Route::cycle(links).or_nothing();
            puzzle.add_constraint(96 * puzzle.grid().area(), route);
        })
    }
}
