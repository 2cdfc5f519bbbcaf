//! A solution as the JSON `answer`, and as one line.

use serde_json::Map;

use super::{Face, Field, Layer, Layers, Unknowns};
use crate::definition::{Outcome, Sign, step_name, steps};
use crate::engine::{Cell, Solution};
use crate::grid::Grid;

/// The square at a row and column from 1.
pub(super) fn square(frame: &Grid, (row, column): (usize, usize)) -> Option<Cell> {
    frame.cell(row.wrapping_sub(1), column.wrapping_sub(1))
}

impl Layers {
    /// `margin` rows and columns are left out of the values.
    pub(super) fn report(&self, frame: &Grid, margin: Option<usize>, solution: &Solution, outcome: &mut Outcome) {
        let mut fields = Vec::new();
        let mut lines = Vec::new();
        for (index, layer) in self.list.iter().enumerate() {
            let values = &solution.values()[layer.cells.clone()];
            let (items, line) = match &layer.unknowns {
                Unknowns::Squares(_) => {
                    let texts = self.texts(index, frame, solution);
                    let is_spaced = texts.iter().any(|text| text.chars().nth(1).is_some());
                    let line = texts.join(if is_spaced { " " } else { "" });
                    if index == 0 {
                        outcome.set_grid(
                            self.stacked(frame, solution).chunks(frame.width()).map(<[String]>::to_vec).collect(),
                        );
                    }
                    let rows = texts.chunks(frame.width()).skip(margin.unwrap_or(0));
                    let items = match layer.field {
                        Some(Field::Shaded) => {
                            frame.cells().filter(|it| values[it.index()] == 1).map(|it| frame.name(it)).collect()
                        }
                        _ => rows.map(|row| row[margin.unwrap_or(0).min(row.len())..].join(" ")).collect(),
                    };
                    (items, line)
                }
                Unknowns::Strands { ends, .. } => {
                    let strands =
                        ends.iter().zip(values).flat_map(|(&ends, &it)| std::iter::repeat_n(steps(ends), it as usize));
                    let mut steps: Vec<_> = strands.flatten().collect();
                    steps.sort_unstable();
                    let items: Vec<String> = steps.into_iter().map(step_name).collect();
                    (items.clone(), items.join(" "))
                }
            };
            fields.extend(layer.field.map(|field| (field, items)));
            lines.extend((!layer.is_derived).then_some(line));
        }
        fields.sort();
        outcome.set_line(lines.join(" "));
        let is_repeat = margin.is_none() && matches!(self.list[..], [Layer { field: Some(Field::Values), .. }]);
        if !is_repeat {
            let name = |field| ["shaded", "lines", "walls", "values"][field as usize].to_owned();
            outcome.set_field(
                "answer",
                fields.into_iter().map(|(field, it)| (name(field), it.into())).collect::<Map<_, _>>(),
            );
        }
    }

    /// What each square holds in the first layer in which it is not blank.
    fn stacked(&self, frame: &Grid, solution: &Solution) -> Vec<String> {
        let mut stacked = self.texts(0, frame, solution);
        for index in 1..self.list.len() {
            let blanks =
                stacked.iter_mut().zip(self.texts(index, frame, solution)).filter(|(top, _)| *top == Sign::EMPTY);
            for (top, text) in blanks {
                *top = text;
            }
        }
        stacked
    }

    /// What each square holds in a layer of squares.
    fn texts(&self, index: usize, frame: &Grid, solution: &Solution) -> Vec<String> {
        let Layer { cells, unknowns: Unknowns::Squares(symbols), .. } = &self.list[index] else { return Vec::new() };
        let sizes = self.region_sizes(index, frame, |cell| Some(solution[cell]));
        let text = |(square, &value): (usize, &u32)| match &symbols[value as usize] {
            symbol if symbol.face == Face::RegionSize => sizes[square].to_string(),
            symbol => symbol.text.clone(),
        };
        solution.values()[cells.clone()].iter().enumerate().map(text).collect()
    }

    /// For each square, how many the next layer is known to join it with, if a layer's symbols need that.
    pub(super) fn region_sizes(&self, index: usize, frame: &Grid, value: impl Fn(Cell) -> Option<u32>) -> Vec<usize> {
        let mut sizes = vec![0; frame.area()];
        if let Some(Layer { cells, unknowns: Unknowns::Strands { ends, .. }, field: None, .. }) =
            self.list.get(index + 1)
        {
            let open = cells.clone().zip(ends).filter(|&(cell, _)| value(Cell::new(cell)) == Some(0));
            for region in frame.joined(open.filter_map(|(_, &[a, b])| square(frame, a).zip(square(frame, b)))) {
                for cell in region.iter() {
                    sizes[cell.index()] = region.len();
                }
            }
        }
        sizes
    }
}
