//! Chaos construction: the regions are part of the answer.
//!
//! Regions have no names, which would make each division count many times over. Instead each two cells that are near
//! enough have an unknown that says whether they share a region. Those of neighbours are the walls of a [`Division`].

use std::collections::BTreeMap;

use super::frame::Frame;
use crate::Error;
use crate::clues::ends_of;
use crate::constraints::{Clause, Cluster, Division};
use crate::definition::{Field, Layer, LayerRole, Places, Symbol};
use crate::engine::{Cell, Conflict, Constraint, Literal, Model, Setup, View};
use crate::grid::{Grid, Step};
use crate::rules::Puzzle;

pub(super) struct Chaos {
    area: usize,
    /// For each two cells, the statement that they share a region.
    together: Vec<Literal>,
    /// Each two neighbours.
    links: Vec<(Cell, Cell)>,
}

impl Chaos {
    /// Adds a layer of walls, the other unknowns, and the rules for regions of `size` cells with no repeats.
    pub(super) fn new(frame: &Frame, size: usize, puzzle: &mut Puzzle) -> Result<Self, Error> {
        let grid = &frame.grid;
        let area = grid.area();
        let links: Vec<(Cell, Cell)> = grid.pairs(&Step::SIDES).collect();
        let first = puzzle.end_of_layers();
        puzzle.declare_layer(Layer {
            cells: first..first + links.len(),
            places: Places::Walls(links.iter().map(|&(a, b)| ends_of(grid, a, b)).collect()),
            symbols: Symbol::counts(&["inside a region", "a border"]),
            field: Some(Field::Regions),
            role: LayerRole::Optional,
        });
        let model = puzzle.model_mut();
        let mut unknowns = Vec::new();
        for &(a, b) in &links {
            unknowns.push((a, b, model.add_cell(0..=1)?.is(0)));
        }
        for a in grid.cells() {
            for b in grid.cells().skip(a.index() + 1).filter(|&b| (2..size).contains(&distance(grid, a, b))) {
                unknowns.push((a, b, model.add_cell(0..=1)?.is(1)));
            }
        }
        let always = model.add_cell([1])?.is(1);
        let mut together = vec![!always; area * area];
        for cell in grid.cells() {
            together[cell.index() * (area + 1)] = always;
        }
        for (a, b, unknown) in unknowns {
            together[a.index() * area + b.index()] = unknown;
            together[b.index() * area + a.index()] = unknown;
        }
        let chaos = Self { area, together, links };
        let links = chaos.links.iter().map(|&(a, b)| (chaos.together(a, b), [a.index(), b.index()]));
        model.post(Division::new(area, links)).label("the regions");
        for cell in grid.cells() {
            let label = format!("the region of {}", grid.name(cell));
            let rules = (chaos.reach(grid, size, cell), chaos.clauses(frame, size, cell));
            model.post(rules).label(label);
        }
        Ok(chaos)
    }

    pub(super) fn together(&self, a: Cell, b: Cell) -> Literal {
        self.together[a.index() * self.area + b.index()]
    }

    /// The cells that share a region with `home` are joined up, and `size` in number.
    fn reach(&self, grid: &Grid, size: usize, home: Cell) -> Cluster {
        let others = grid.cells().filter(|&cell| (1..size).contains(&distance(grid, home, cell)));
        let near: indexmap::IndexSet<Cell> = [home].into_iter().chain(others).collect();
        let links = self.links.iter().filter_map(|(a, b)| Some([near.get_index_of(a)?, near.get_index_of(b)?]));
        Cluster::new(near.iter().map(|&cell| self.together(home, cell)), links, size)
    }

    /// Those cells differ from it, and two neighbours are linked if both are among them, and not if only one is.
    fn clauses(&self, Frame { grid, digits, is_latin, .. }: &Frame, size: usize, home: Cell) -> Triples {
        let sees = |step: Step| *is_latin && step.down() * step.right() == 0;
        let is_near = |cell: Cell| distance(grid, home, cell) < size;
        let mut triples = Vec::new();
        for other in grid.cells().skip(home.index() + 1).filter(|&cell| is_near(cell) && !sees(grid.offset(home, cell)))
        {
            let together = self.together(home, other);
            triples.extend(digits.iter().map(|digit| [!together, home.is_not(digit), other.is_not(digit)]));
        }
        for &(a, b) in self.links.iter().filter(|&&(a, b)| a != home && b != home && (is_near(a) || is_near(b))) {
            let [a, b, link] = [(home, a), (home, b), (a, b)].map(|(a, b)| self.together(a, b));
            triples.extend(never_just_two(a, b, link));
        }
        Triples(triples)
    }

    /// Makes some added cells hold numbers for the regions of their cells, from the least value up in reading order.
    pub(super) fn number(&self, numbers: &BTreeMap<Cell, Cell>, model: &mut Model) {
        let mut clauses = Vec::new();
        let mut triples = Vec::new();
        for (&cell, &number) in numbers {
            let values = model.domain(number);
            let earlier = numbers.range(..cell);
            for (value, next) in values.iter().zip(values.iter().skip(1)) {
                clauses.push(Clause::new(earlier.clone().map(|(_, it)| it.is(value)).chain([number.is_not(next)])));
            }
            for (&other, &its_number) in earlier {
                for value in values {
                    let a = number.is(value);
                    let b = its_number.is(value);
                    let link = self.together(cell, other);
                    triples.extend(never_just_two(a, b, link));
                }
            }
        }
        if !clauses.is_empty() {
            model.post((clauses, Triples(triples))).label("the numbers of the regions");
        }
    }
}

/// If two of the statements are true, so is the third.
fn never_just_two(a: Literal, b: Literal, c: Literal) -> [[Literal; 3]; 3] {
    [[!a, !b, c], [!a, b, !c], [a, !b, !c]]
}

/// Clauses of three statements. There are tens of thousands, which cost less as one constraint.
struct Triples(Vec<[Literal; 3]>);

impl Constraint for Triples {
    fn setup(&self, setup: &mut Setup) {
        setup.watch([]);
        for &clause in self.0.iter() {
            setup.at_least_one(clause);
        }
    }

    fn narrow(&self, _: &mut View<'_>) -> Result<(), Conflict> {
        // The declared structure is the whole rule.
        Ok(())
    }
}

fn distance(grid: &Grid, a: Cell, b: Cell) -> usize {
    let step = grid.offset(a, b);
    step.down().unsigned_abs() + step.right().unsigned_abs()
}
