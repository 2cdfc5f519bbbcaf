//! A puzzle under a kind whose rules come as `[[rules]]` tables, as sudoku's do.
//!
//! Such a kind brings the model of its grid, so that many puzzles can share one, and its rules are mostly ready-made
//! constraints. Otherwise it is like any genre: its rules can use expressions, and its board goes by its layers.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use gridwright_core::formula::Posting;

use super::{Puzzle, ValueLayer};
use crate::Error;
use crate::clues::Sheet;
use crate::definition::{Context, Face, Layer, Symbol};
use crate::engine::{Bookmark, Cell, Constraint, Excerpt, Model, Values};
use crate::grid::Grid;

impl Puzzle {
    /// A puzzle whose first layer is a model that [`Grid::model`] made.
    pub(crate) fn on_model(grid: Grid, model: Model, symbols: Vec<Symbol>, context: &Context) -> Self {
        let mut puzzle = Self::of(Sheet::blank(grid.clone()), model, context);
        puzzle.layers.get_mut().push(Layer::of_grid(&grid, symbols));
        puzzle.sheet.outline = grid;
        puzzle
    }

    /// That layer, whose cells take these values.
    pub(crate) fn first_layer(&self, values: Values) -> ValueLayer<'_> {
        ValueLayer { puzzle: self, first: 0, values, scale: None }
    }

    pub(crate) fn first_symbols(&self) -> Vec<Symbol> {
        self.layers.borrow()[0].symbols.clone()
    }

    /// Makes a layer of the model's next cells, which have been added already.
    pub(crate) fn declare_layer(&mut self, layer: Layer) {
        self.layers.get_mut().push(layer);
    }

    /// Keeps in sight the clues that are printed in its squares: `#` is then drawn as shading, and `.` not at all.
    pub(crate) fn keep_in_sight(&mut self, printed: HashMap<Cell, String>) {
        for symbol in &mut self.layers.get_mut()[0].symbols {
            match &*symbol.text {
                Symbol::EMPTY => symbol.face = Face::Blank,
                "#" => symbol.face = Face::Shaded,
                _ => {}
            }
        }
        self.parts.get_mut().printed = printed;
    }

    /// Where the next layer's cells start.
    pub(crate) fn end_of_layers(&self) -> usize {
        self.layers.borrow().last().map_or(0, |layer| layer.cells.end)
    }

    pub(crate) fn model_mut(&mut self) -> &mut Model {
        self.encoder.get_mut().model_mut()
    }

    /// Adds a constraint to the rule that is next [posted](Self::post). The caller has counted its size.
    pub(crate) fn add_counted(&self, constraint: impl Constraint + 'static) {
        self.encoder().add_constraint(0, Arc::new(constraint));
    }

    pub(crate) fn post(&self, label: impl Into<Cow<'static, str>>, posting: Posting) {
        self.encoder().post(label.into(), posting);
    }

    /// Takes back the rules since a bookmark, so that they can be one of several alternatives.
    pub(crate) fn take_since(&mut self, bookmark: Bookmark) -> Excerpt {
        self.encoder.get_mut().take_since(bookmark)
    }

    /// Says that the layers may leave some hidden cell open.
    pub(crate) fn loosen(&self) {
        self.loose_cells.set(self.loose_cells.get() + 1);
    }

    /// The first thing that has gone wrong, if anything has.
    pub(crate) fn result(&self) -> Result<(), Error> {
        self.encoder().result()
    }
}
