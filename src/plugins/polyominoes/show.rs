//! How a choice of placements is named, drawn and reported.

use serde_json::json;

use super::{Stock, answer};
use crate::Error;
use crate::definition::{AnswerPart, Options, Outcome, Work};
use crate::engine::{Cell, Limits};
use crate::grid::{Grid, Shape};
use crate::picture::{Colour, Fill, Picture, Role};

pub(super) struct Placements {
    pub grid: Grid,
    pub stocks: Vec<Stock>,
    /// These are drawn under the board, with their labels, until all are placed.
    pub pieces: Vec<(Shape, String)>,
}

impl Placements {
    /// The placement that a cell of the model chooses, with its stock.
    fn find(&self, option: Cell) -> Option<(&Stock, &[Cell])> {
        self.stocks.iter().find_map(|stock| {
            let place = stock.placements.binary_search_by_key(&option, |&(cell, _)| cell).ok()?;
            Some((stock, &stock.placements[place].1[..]))
        })
    }

    /// The name and the squares of each piece that is placed. Those of one shape take their names in turn.
    fn laid(&self, chosen: &[Cell]) -> Vec<(&str, &[Cell])> {
        let mut laid = Vec::new();
        for stock in &self.stocks {
            let placed = stock.placements.iter().filter(|(option, _)| chosen.binary_search(option).is_ok());
            laid.extend(stock.names.iter().zip(placed).map(|(name, (_, squares))| (&**name, &squares[..])));
        }
        laid
    }
}

impl Options for Placements {
    fn name(&self, option: Cell) -> String {
        let Some((stock, squares)) = self.find(option) else { return String::new() };
        format!("{} on {}", stock.names[0], self.grid.names(squares))
    }

    fn squares(&self, option: Cell) -> &[Cell] {
        self.find(option).map_or(&[], |(_, squares)| squares)
    }

    fn draw(&self, chosen: &[Cell], picture: &mut Picture) {
        let laid = self.laid(chosen);
        if laid.len() < self.stocks.iter().map(|stock| stock.names.len()).sum() {
            for (shape, label) in &self.pieces {
                picture.piece(shape, label);
            }
        }
        for (index, (name, squares)) in laid.into_iter().enumerate() {
            picture.region(squares.iter().copied());
            for &square in squares {
                picture.fill(square, Fill::Tint(Colour::nth(index))).text(square, name, Role::Answer);
            }
        }
    }

    fn report(&self, chosen: &[Cell], outcome: &mut Outcome) {
        let grid = &self.grid;
        let mut texts = vec![String::new(); grid.area()];
        for square in grid.cells() {
            texts[square.index()] = ".".to_owned();
        }
        let mut pieces = Vec::new();
        for (name, squares) in self.laid(chosen) {
            for square in squares {
                texts[square.index()] = name.to_owned();
            }
            pieces.push(json!({ "name": name, "cells": Vec::from_iter(squares.iter().map(|&cell| grid.name(cell))) }));
        }
        outcome.set_symbols(&texts, grid.width()).set_field("pieces", pieces);
    }

    fn read(&self, part: &AnswerPart<'_>, limits: &Limits) -> Result<Work, Error> {
        answer::read(&self.grid, &self.stocks, part, limits)
    }
}
