//! Straight lines from clue to clue, single or double.

use crate::clues::ends_of;
use crate::definition::{Face, Field, Layer, LayerRole, Places, Symbol};
use crate::engine::{Cell, Values};
use crate::grid::Step;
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
        let mut spans = Vec::new();
        for clue in self.clues() {
            spans.extend([Step::RIGHT, Step::DOWN].into_iter().filter_map(|step| self.span(clue.cell(), step)));
        }
        let layer = Layer {
            cells: self.add_layer_cells(&vec![Values::below(3); spans.len()]),
            places: Places::Lines(spans.iter().map(|&([from, to], _)| ends_of(self.frame(), from, to)).collect()),
            symbols: vec![
                Symbol::absence("0", "drawn"),
                Symbol::new("1", "single", Face::Blank),
                Symbol::new("2", "double", Face::Blank),
            ],
            field: Some(Field::Lines),
            role: LayerRole::Main,
        };
        let mut bridges = Vec::new();
        for ((ends, over), cell) in spans.into_iter().zip((layer.cells.start..).map(Cell::new)) {
            let is_built = self.condition(Term::Literal(cell.is_not(0)));
            let is_double = self.condition(Term::Literal(cell.is(2)));
            bridges.push(Bridge {
                ends,
                over,
                is_built,
                strands: Quantity::of_steps(&[(is_built, 1), (is_double, 1)]),
            });
        }
        self.layers.borrow_mut().push(layer);
        bridges
    }

    /// The ends of the bridge that could leave a clue this way, and the cells between them.
    fn span(&self, from: Cell, step: Step) -> Option<([Cell; 2], Vec<Cell>)> {
        let over: Vec<Cell> = self.grid().ray(from, step).take_while(|&cell| self.clue_at(cell).is_none()).collect();
        let to = self.grid().step(*over.last().unwrap_or(&from), step)?;
        Some(([from, to], over))
    }
}
