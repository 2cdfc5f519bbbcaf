//! Straight lines from clue to clue, single or double.

use crate::engine::{Cell, Values};
use crate::grid::Step;
use crate::rules::show::{Field, Unknowns};
use crate::rules::{Condition, Puzzle, Quantity};
use gridwright_core::formula::Term;

/// A place where a straight line may join two clues.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bridge<'p> {
    /// The clues' cells, the earlier first.
    pub ends: [Cell; 2],
    /// The cells that it passes over.
    pub over: Vec<Cell>,
    /// That it is built.
    pub is_built: Condition<'p>,
    /// Whether it is built not at all, once or twice.
    pub strands: Quantity<'p>,
}

impl Puzzle {
    /// A layer of lines that join a clue to the next in its row or column, once or twice.
    pub fn bridges(&self) -> Vec<Bridge<'_>> {
        let span = |from: Cell, step| {
            let over: Vec<Cell> =
                self.grid().ray(from, step).take_while(|&cell| self.clue_at(cell).is_none()).collect();
            Some(([from, self.grid().step(*over.last().unwrap_or(&from), step)?], over))
        };
        let spans = self.clues().iter().flat_map(|clue| [Step::RIGHT, Step::DOWN].map(|step| span(clue.cell(), step)));
        let spans: Vec<([Cell; 2], Vec<Cell>)> = spans.flatten().collect();
        let spot = |cell| (self.frame().position(cell).0 + 1, self.frame().position(cell).1 + 1);
        let ends = spans.iter().map(|span| span.0.map(spot)).collect();
        let words = &["not drawn", "single", "double"];
        let unknowns = Unknowns::Strands { ends, are_walls: false, words };
        let first = self.add_layer(spans.iter().map(|_| Values::below(3)), Some(Field::Lines), false, unknowns);
        let bridge = |((ends, over), cell): (_, Cell)| {
            let [is_built, is_double] = [cell.is_not(0), cell.is(2)].map(|it| self.condition(Term::Literal(it)));
            Bridge { ends, over, is_built, strands: Quantity::of_steps(&[(is_built, 1), (is_double, 1)]) }
        };
        spans.into_iter().zip((first..).map(Cell::new)).map(bridge).collect()
    }
}
