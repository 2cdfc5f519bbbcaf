//! A direction along each link between neighbours.

use crate::definition::Notion;
use crate::engine::Cell;
use crate::grid::Step;
use crate::rules::{Condition, Puzzle, Quantity, Requirement, count};
use gridwright_core::formula::{Posting, Term};

/// Hidden directions: each link that is there runs one way or the other. They are no part of the answer.
#[derive(Clone, Copy, Debug)]
pub struct Flow<'p> {
    puzzle: &'p Puzzle,
    /// For each cell, a term for each of [`Step::SIDES`].
    table: usize,
}

fn place(cell: Cell, step: Step) -> usize {
    Step::SIDES.iter().position(|&side| side == step).map_or(usize::MAX, |side| 4 * cell.index() + side)
}

impl Puzzle {
    /// Directions for the links between neighbours, given the condition that two are linked.
    pub fn flow<'p>(&'p self, link: impl Fn(Cell, Cell) -> Condition<'p>) -> Flow<'p> {
        let mut terms = vec![Term::Constant(false); 4 * self.frame().area()];
        let ways = Requirement::new(|| {
            for (a, b) in self.grid().pairs(&Step::SIDES) {
                let is_absent = !link(a, b);
                let way = |from, to| {
                    let words = |not| format!("{not}followed by {}", self.frame().name(to));
                    self.notion(self.unknown(), || Notion::of(from, words(""), words("not ")))
                };
                let forwards = way(a, b);
                let backwards = way(b, a);
                let step = self.frame().offset(a, b);
                terms[place(a, step)] = forwards.term;
                terms[place(b, -step)] = backwards.term;
                self.demand_one(&[is_absent, forwards, backwards]);
            }
        });
        self.add("the rule that a way runs in one direction".into(), ways, Posting::Definition);
        Flow { puzzle: self, table: self.add_table(terms) }
    }
}

impl<'p> Flow<'p> {
    /// That it runs from a cell this way.
    pub fn at(self, cell: Cell, step: Step) -> Condition<'p> {
        self.puzzle.entry(self.table, place(cell, step))
    }

    /// Each way in which it could run: the condition that it does, from the first cell to the second.
    pub fn steps(self) -> impl Iterator<Item = (Condition<'p>, Cell, Cell)> {
        let grid = self.puzzle.grid();
        let ways = grid.cells().flat_map(|from| Step::SIDES.map(|step| (from, step)));
        ways.filter_map(move |(from, step)| Some((self.at(from, step), from, grid.step(from, step)?)))
    }

    /// How many ways it runs from a cell.
    pub fn out_of(self, cell: Cell) -> Quantity<'p> {
        count(Step::SIDES.map(|step| self.at(cell, step)))
    }

    /// How many ways it runs to a cell.
    pub fn to(self, cell: Cell) -> Quantity<'p> {
        count(Step::SIDES.map(|step| self.puzzle.grid().step(cell, step).map(|from| self.at(from, -step)).into()))
    }
}
