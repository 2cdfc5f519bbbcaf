//! From a solution's `pieces` or `grid` back to the placements that it chooses.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;

use super::Stock;
use crate::Error;
use crate::analysis::any_solution;
use crate::constraints::{Comparison, Count, ExactCover};
use crate::definition::{AnswerPart, Fault, Work, tokens_of_rows, tokens_of_text};
use crate::engine::{Cell, Limits, Model};
use crate::grid::Grid;
use crate::read::excerpt;

#[derive(Deserialize)]
struct Laid {
    name: String,
    cells: Vec<String>,
}

pub(super) fn read(grid: &Grid, stocks: &[Stock], part: &AnswerPart<'_>, limits: &Limits) -> Result<Work, Error> {
    match part {
        AnswerPart::Tables(list) => read_pieces(grid, stocks, &crate::read::decode::<Vec<Laid>>(list)?),
        AnswerPart::Rows(rows) => read_names(grid, stocks, &tokens_of_rows(rows, grid)?, limits),
        AnswerPart::Text(text) => read_names(grid, stocks, &tokens_of_text(text, grid)?, limits),
        _ => Err(part.misfit()),
    }
}

fn read_pieces(grid: &Grid, stocks: &[Stock], pieces: &[Laid]) -> Result<Work, Error> {
    let mut placements = HashMap::new();
    for (index, stock) in stocks.iter().enumerate() {
        placements.extend(stock.placements.iter().map(|(chosen, cells)| (sorted(cells.clone()), (index, *chosen))));
    }
    let mut unused: Vec<Vec<String>> = stocks.iter().map(|stock| stock.names.clone()).collect();
    let mut chosen = IndexSet::new();
    for Laid { name, cells } in pieces {
        let squares = sorted(cells.iter().map(|cell| grid.parse_cell(cell)).collect::<Result<_, _>>()?);
        let misfit =
            || Error::input(format!("no `{}` is left that fits {}", excerpt(name), excerpt(&grid.names(&squares))));
        let &(stock, cell) = placements.get(&squares).ok_or_else(misfit)?;
        let place = unused[stock].iter().rposition(|other| other == name).ok_or_else(misfit)?;
        if !chosen.insert(cell) {
            return Err(misfit());
        }
        unused[stock].swap_remove(place);
    }
    Ok(Work::of(chosen.into_iter().map(|cell| (cell, 1))))
}

/// Pieces of one name may lie side by side, so it takes a search to tell them apart.
fn read_names(grid: &Grid, stocks: &[Stock], tokens: &[String], limits: &Limits) -> Result<Work, Error> {
    let mut named: IndexMap<&str, Vec<Cell>> = IndexMap::new();
    for (square, token) in (0..).map(Cell::new).zip(tokens) {
        let misfit = |what: &str| Error::input(format!("{}: `{}` {what}", grid.name(square), excerpt(token)));
        let is_name = stocks.iter().any(|stock| stock.names.contains(token));
        match (grid.contains(square), token.as_str()) {
            (true, _) if is_name => named.entry(token).or_default().push(square),
            (true, "." | "?") | (false, "" | "." | "#" | "?") => {}
            (true, _) => return Err(misfit("is not the name of a piece")),
            (false, _) => return Err(misfit("is in a hole")),
        }
    }
    let mut work = Work::default();
    for (name, squares) in named {
        match tiling(stocks, name, &squares, limits)? {
            Some(chosen) => work.entries.extend(chosen.into_iter().map(|cell| (cell, 1))),
            None => {
                let words = "the squares with this name do not have its shape";
                work.faults.push(Fault::on_squares(format!("the piece {name}"), grid, &squares, words));
            }
        }
    }
    Ok(work)
}

/// Placements of the pieces with a name that cover just these squares, which are in order.
fn tiling(stocks: &[Stock], name: &str, squares: &[Cell], limits: &Limits) -> Result<Option<Vec<Cell>>, Error> {
    let mut model = Model::new(0, 0..=1)?;
    let mut cover = ExactCover::new(squares.len());
    let mut placements = Vec::new();
    for stock in stocks {
        let pieces = stock.names.iter().filter(|other| *other == name).count();
        if pieces == 0 {
            continue;
        }
        let mut options = Vec::new();
        for (placement, cells) in &stock.placements {
            if let Ok(items) = cells.iter().map(|cell| squares.binary_search(cell)).collect::<Result<Vec<_>, _>>() {
                let option = model.add_cell(0..=1)?.is(1);
                cover.option(option, items);
                options.push(option);
                placements.push(*placement);
            }
        }
        model.post(Count::literals(options, Comparison::AtMost, pieces));
    }
    model.post(cover);
    let Some(solution) = any_solution(&model, limits)? else { return Ok(None) };
    Ok(Some(model.cells().zip(placements).filter(|&(cell, _)| solution[cell] == 1).map(|(_, it)| it).collect()))
}

fn sorted(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_unstable();
    cells
}
