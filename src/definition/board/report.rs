//! A solution as an outcome's grid, line and fields.

use std::borrow::Cow;

use serde_json::Value;

use super::{Board, Face, Field, Layer, Places, Symbol};
use crate::clues::{Ends, push_step_name, step_name, steps};
use crate::definition::Outcome;
use crate::engine::{Cell, Solution};
use crate::grid::Grid;
use crate::read::Keys;

impl Board {
    pub(crate) fn describe(&self, outcome: &mut Outcome, solution: &Solution) {
        if let Some((layer, options)) = self.options() {
            let chosen: Vec<Cell> = layer.cells().filter(|&option| solution[option] == 1).collect();
            options.report(&chosen, outcome);
        } else if let Some(grid) = self.grid() {
            if self.filled_grid().is_some() {
                outcome.set_symbols(&self.top_texts(grid, solution), grid.width());
            }
            // Otherwise the line is the grid's.
            if self.filled_grid().is_none() || self.whole_layers().skip(1).any(Layer::is_in_line) {
                outcome.set_line(self.line(grid, solution));
            }
            self.report_answer(grid, solution, outcome);
            self.report_other_fields(grid, solution, outcome);
        }
        if let Some(report) = &self.overrides.report {
            report(outcome, solution);
        }
    }

    /// What each square holds in the first layer in which it is not blank.
    fn top_texts(&self, grid: &Grid, solution: &Solution) -> Vec<Cow<'_, str>> {
        let mut texts = self.texts(grid, &self.layers[0], solution);
        for layer in self.whole_layers().skip(1).filter(|layer| layer.is_squares()) {
            for (top, below) in texts.iter_mut().zip(self.texts(grid, layer, solution)) {
                if top == Symbol::EMPTY {
                    *top = below;
                }
            }
        }
        texts
    }

    /// What each square holds in one layer. A hole has no text.
    fn texts<'a>(&'a self, grid: &Grid, layer: &'a Layer, solution: &Solution) -> Vec<Cow<'a, str>> {
        let sizes = self.region_sizes(layer, &|cell| Some(solution[cell]));
        let banks: Vec<&Layer> = self.banks(layer).collect();
        let mut texts = vec![Cow::Borrowed(""); grid.area()];
        for square in grid.cells() {
            let value_in = |bank: &Layer| solution[bank.cell_of(square)];
            let layer = banks.iter().find(|bank| value_in(bank) > 0).unwrap_or(&layer);
            let value = value_in(layer);
            texts[square.index()] = match layer.symbol(value) {
                Some(symbol) if symbol.face == Face::RegionSize => sizes[square.index()].to_string().into(),
                _ => layer.text(value),
            };
        }
        texts
    }

    fn line(&self, grid: &Grid, solution: &Solution) -> String {
        let mut parts = Vec::new();
        for layer in self.whole_layers().filter(|layer| layer.is_in_line()) {
            if layer.is_squares() {
                let texts = self.texts(grid, layer, solution);
                let is_spaced = texts.iter().any(|text| text.chars().nth(1).is_some());
                parts.push(texts.join(if is_spaced { " " } else { "" }));
            } else {
                let mut steps = String::new();
                for step in drawn_steps(layer, solution) {
                    steps += if steps.is_empty() { "" } else { " " };
                    push_step_name(&mut steps, step);
                }
                parts.push(steps);
            }
        }
        parts.join(" ")
    }

    /// The last layer that is written under a field.
    pub(crate) fn layer_under(&self, field: Field) -> Option<&Layer> {
        self.layers.iter().rfind(|layer| layer.field == Some(field))
    }

    /// A kind that is no genre has no `answer` if that would only repeat its `grid`.
    fn report_answer(&self, grid: &Grid, solution: &Solution, outcome: &mut Outcome) {
        let mut listed =
            self.whole_layers().filter_map(|layer| layer.field).filter(|field| Field::LISTS.contains(field));
        if self.parts.answer_margin.is_none() && (listed.next(), listed.next()) == (Some(Field::Values), None) {
            return;
        }
        let mut answer = Keys::new();
        for field in Field::LISTS {
            let Some(layer) = self.layer_under(field) else { continue };
            let items: Vec<String> = match field {
                Field::Shaded => {
                    let shaded = grid.cells().filter(|&square| solution[layer.cell_of(square)] == 1);
                    shaded.map(|square| grid.name(square)).collect()
                }
                Field::Values => {
                    let margin = self.parts.answer_margin.unwrap_or(0);
                    let mut texts = self.texts(grid, layer, solution);
                    // A genre's holes are written as its blocks are.
                    if self.parts.answer_margin.is_some() {
                        texts.iter_mut().filter(|text| text.is_empty()).for_each(|text| *text = Symbol::EMPTY.into());
                    }
                    texts.chunks(grid.width()).skip(margin).map(|row| row[margin.min(row.len())..].join(" ")).collect()
                }
                _ => drawn_steps(layer, solution).into_iter().map(step_name).collect(),
            };
            answer.insert(field.name().to_owned(), items.into());
        }
        outcome.set_value("answer".to_owned(), answer.into());
    }

    fn report_other_fields(&self, grid: &Grid, solution: &Solution, outcome: &mut Outcome) {
        let mut panels = Keys::new();
        for layer in &self.layers {
            if let Places::Panel(panel) = &layer.places {
                panels
                    .insert(panel.name.clone(), Value::from_iter(layer.cells().map(|cell| layer.text(solution[cell]))));
            }
        }
        if !panels.is_empty() {
            outcome.set_field(Field::Extra.name(), panels);
        }
        if let Some(walls) = self.layer_under(Field::Regions) {
            let mut numbers = vec![0; grid.area()];
            for (region, number) in self.regions(walls, &|cell| Some(solution[cell])).iter().zip(1..) {
                for square in region {
                    numbers[square.index()] = number;
                }
            }
            outcome.set_field(Field::Regions.name(), Vec::from_iter(numbers.chunks(grid.width())));
        }
    }
}

/// Each step of the lines or walls, in order, and as many times as it is drawn.
fn drawn_steps(layer: &Layer, solution: &Solution) -> Vec<Ends> {
    let mut drawn = Vec::new();
    for (cell, ends) in layer.strands() {
        for _ in 0..solution[cell] {
            drawn.extend(steps(ends));
        }
    }
    drawn.sort_unstable();
    drawn
}
