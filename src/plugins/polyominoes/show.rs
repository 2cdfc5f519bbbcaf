//! How a choice of placements is named, drawn and reported.

use std::sync::Arc;

use super::{Stock, answer};
use crate::definition::Board;
use crate::engine::{Cell, Model};
use crate::grid::{Grid, Shape};
use crate::picture::{Colour, Fill, Role};

/// Each piece that is placed, with its squares.
fn placed(stocks: &[Stock], is_chosen: impl Fn(Cell) -> bool + Copy) -> impl Iterator<Item = (&String, &Vec<Cell>)> {
    stocks.iter().flat_map(move |stock| {
        stock
            .names
            .iter()
            .zip(stock.placements.iter().filter(move |(chosen, _)| is_chosen(*chosen)).map(|(_, cells)| cells))
    })
}

/// The placement that a cell of the model chooses, with its stock.
fn placement(stocks: &[Stock], cell: Cell) -> Option<(&Stock, &[Cell])> {
    stocks.iter().find_map(|stock| {
        let place = stock.placements.binary_search_by_key(&cell, |placement| placement.0).ok()?;
        Some((stock, &stock.placements[place].1[..]))
    })
}

fn squares(stocks: &[Stock], cell: Cell) -> &[Cell] {
    placement(stocks, cell).map_or(&[], |(_, cells)| cells)
}

/// `pieces` are drawn under the board, with their labels, until all are placed.
pub(super) fn board(grid: Grid, model: Model, stocks: Vec<Stock>, pieces: Vec<(Shape, String)>) -> Board {
    let total: usize = stocks.iter().map(|stock| stock.names.len()).sum();
    let to_name = Arc::new((grid.clone(), stocks));
    let [to_locate, to_spell, to_draw, to_report, to_read] = [(); 5].map(|()| to_name.clone());
    let names = |grid: &Grid, cells: &[Cell]| cells.iter().map(|&cell| grid.name(cell)).collect::<Vec<_>>();
    Board::indirect(Some(grid), model)
        .name_cells(move |cell| {
            let (grid, stocks) = &*to_name;
            let piece = placement(stocks, cell);
            piece.map(|(stock, cells)| format!("{} on {}", stock.names[0], grid.names(cells))).unwrap_or_default()
        })
        .locate_cells(move |cell| squares(&to_locate.1, cell).to_vec())
        .spelt_by(move |cell| to_spell.0.names(squares(&to_spell.1, cell)))
        .name_values(|_, chosen| if chosen == 1 { "placed" } else { "ruled out" }.to_owned())
        .draw_values(move |picture, filling| {
            let laid: Vec<_> = placed(&to_draw.1, |chosen| filling.value(chosen) == Some(1)).collect();
            if laid.len() < total {
                for (shape, label) in pieces.iter() {
                    picture.piece(shape, label);
                }
            }
            for (index, (name, cells)) in laid.into_iter().enumerate() {
                picture.region(cells.iter().copied());
                for &cell in cells {
                    picture.fill(cell, Fill::Tint(Colour::nth(index))).text(cell, name, Role::Answer);
                }
            }
        })
        .report(move |outcome, solution| {
            let (grid, stocks) = &*to_report;
            let blank = |cell| if grid.contains(Cell::new(cell)) { "." } else { "" };
            let mut symbols: Vec<String> = (0..grid.area()).map(|cell| blank(cell).to_owned()).collect();
            let mut pieces = Vec::new();
            for (name, cells) in placed(stocks, |chosen| solution[chosen] == 1) {
                for cell in cells.iter() {
                    symbols[cell.index()].clone_from(name);
                }
                pieces.push(serde_json::json!({ "name": name, "cells": names(grid, cells) }));
            }
            outcome.set_grid(symbols.chunks(grid.width()).map(<[_]>::to_vec).collect()).set_field("pieces", pieces);
        })
        .read_answers_by(move |_, part, context| answer::read(&to_read.0, &to_read.1, part, context.limits()))
}
