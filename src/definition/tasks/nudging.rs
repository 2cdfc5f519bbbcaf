//! A hint that only says where to look.

use serde_json::json;

use crate::analysis::Move;
use crate::definition::{Board, Context, Outcome};
use crate::engine::Cell;

impl Board {
    /// The cells that the step changes are marked like those that it rests on, so as not to give them away.
    pub(super) fn nudge(&self, step: &Move, outcome: &mut Outcome, context: &Context) {
        let cells = step.placed.iter().map(|&(cell, _)| cell).chain(step.removed.iter().map(|&(cell, _)| cell));
        let supposed = step.argument.case.supposed.iter().map(|change| change.cell);
        let mut squares = Vec::new();
        for cell in cells.chain(supposed).chain(step.evidence.iter().copied()) {
            squares.extend(self.squares(cell));
        }
        squares.sort_unstable();
        squares.dedup();
        if let Some(mut picture) = self.draw_if_wanted(&self.played_filling(), context) {
            picture.number_lines();
            for &square in &squares {
                picture.relate(square);
            }
            outcome.push_picture(picture);
        }
        let focus = if step.argument.case.supposed.is_empty() {
            step.argument.named.first().map(|name| &*name.text)
        } else {
            None
        };
        let text = match (focus, self.extent(&squares)) {
            (Some(rule), Some(place)) if rule != place => format!("Look at {rule}, in {place}."),
            (Some(rule), _) => format!("Look at {rule}."),
            (None, Some(place)) => format!("Look in {place}. The technique is: {}.", step.technique),
            (None, None) => format!("The technique is: {}.", step.technique),
        };
        let cells: Vec<String> = squares.iter().filter_map(|&square| Some(self.grid()?.name(square))).collect();
        let nudge = json!({ "technique": step.technique, "text": text, "cells": cells });
        outcome.push_text(&text).set_line(text).set_field("nudge", nudge);
    }

    /// "row 3", or "rows 1 to 3, columns 4 to 6".
    fn extent(&self, squares: &[Cell]) -> Option<String> {
        let grid = self.grid()?;
        let (rows, columns): (Vec<usize>, Vec<usize>) = squares.iter().map(|&square| grid.position(square)).unzip();
        let spans = [span("row", &rows, grid.height()), span("column", &columns, grid.width())];
        spans.into_iter().flatten().reduce(|rows, columns| rows + ", " + &columns)
    }
}

/// "rows 1 to 3", unless the lines reach from the first of `all` to the last.
fn span(noun: &str, lines: &[usize], all: usize) -> Option<String> {
    let first = lines.iter().min()? + 1;
    let last = lines.iter().max()? + 1;
    if first == 1 && last == all {
        None
    } else if first == last {
        Some(format!("{noun} {first}"))
    } else {
        Some(format!("{noun}s {first} to {last}"))
    }
}
