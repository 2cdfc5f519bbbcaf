//! Game IDs of Solo, the sudoku in Simon Tatham's Portable Puzzle Collection.

use serde_json::json;

use super::houses::{Division, square};
use super::sheet::{SudokuSheet, digit};
use super::{Sudoku, rule_table};
use crate::Error;
use crate::definition::{Context, Definition, Kind, Reader, RuleTable};
use crate::grid::Grid;
use crate::plugins::tatham;

const PREFIX: &str = "solo:";

/// Reads `solo:` and a game ID, with diagonals, jigsaw regions or killer cages.
pub(super) struct Solo;

impl Reader for Solo {
    fn kind(&self) -> &str {
        Sudoku::NAME
    }

    fn recognises(&self, text: &str, context: &Context) -> bool {
        let is_bare = |(parameters, description): (&str, &str)| {
            parameters.contains(['x', 'j'])
                && Parameters::parse(parameters).is_ok()
                && !description.contains([':', ' '])
        };
        text.strip_prefix(PREFIX).is_some_and(|id| !id.starts_with(' '))
            || (context.option("kind").is_some() && text.split_once(':').is_some_and(is_bare))
    }

    fn read(&self, text: &str, _: &Context) -> Result<Definition, Error> {
        let (parameters, description) = tatham::split(text.strip_prefix(PREFIX).unwrap_or(text))?;
        let Parameters { rows, columns, jigsaw, diagonals, killer } = Parameters::parse(parameters)?;
        let grid = square(rows.saturating_mul(columns))?;
        let mut parts = description.split(',');
        tatham::expect_count(parts.clone().count(), 1 + usize::from(jigsaw) + 2 * usize::from(killer), "parts")?;
        let mut part = || parts.next().unwrap_or_default();

        let mut sheet = SudokuSheet::blank(grid.width(), Some(Division::Boxes(rows, columns)));
        for (cell, given) in grid.cells().zip(tatham::sparse_numbers(part(), grid.area())?) {
            if let Some(given) = given {
                sheet.givens.push((cell, digit(given, sheet.size)?));
            }
        }
        if jigsaw {
            sheet.division.insert(regions(part(), &grid)?).check(sheet.size)?;
        }
        let mut rules = if killer { cages(part(), part(), &grid)? } else { Vec::new() };
        if diagonals {
            rules.insert(0, rule_table("diagonal", json!({}))?);
        }
        Ok(Definition::new(Sudoku::new(sheet, rules)))
    }
}

struct Parameters {
    rows: usize,
    columns: usize,
    jigsaw: bool,
    diagonals: bool,
    killer: bool,
}

impl Parameters {
    /// `AxB` or `A` for boxes, or `Nj` for a jigsaw; then flags in any order.
    fn parse(text: &str) -> Result<Self, Error> {
        let (rows, rest) = tatham::number(text)?;
        let second = rest.strip_prefix('x').filter(|rest| rest.starts_with(|next: char| next.is_ascii_digit()));
        let (columns, flags) = match second {
            Some(rest) => tatham::number(rest)?,
            None => (if rest.contains('j') { 1 } else { rows }, rest),
        };
        // Symmetry (`r2`, `md4`, `a`) and difficulty (`db`) only steer the game's generator.
        if let Some(stray) = flags.chars().find(|&flag| !"jxkrma248dtbieu".contains(flag)) {
            return Err(tatham::stray(stray));
        }
        let [jigsaw, diagonals, killer] = ['j', 'x', 'k'].map(|flag| flags.contains(flag));
        Ok(Self { rows: rows as usize, columns: columns as usize, jigsaw, diagonals, killer })
    }
}

fn regions(walls: &str, grid: &Grid) -> Result<Division, Error> {
    let mut names = vec![None; grid.area()];
    for (region, number) in tatham::regions(walls, grid)?.into_iter().zip(1..) {
        for cell in region {
            names[cell.index()] = Some(u32::to_string(&number));
        }
    }
    Ok(Division::Regions(names))
}

/// Each cage's sum stands in one of its cells.
fn cages(walls: &str, sums: &str, grid: &Grid) -> Result<Vec<RuleTable>, Error> {
    let sums = tatham::sparse_numbers(sums, grid.area())?;
    let mut rules = Vec::new();
    for cells in tatham::regions(walls, grid)? {
        let names: Vec<String> = cells.iter().map(|&cell| grid.name(cell)).collect();
        let keys = match cells.iter().filter_map(|cell| sums[cell.index()]).collect::<Vec<_>>()[..] {
            [] => json!({ "cells": names }),
            [sum] => json!({ "cells": names, "sum": sum }),
            _ => return Err(Error::input(format!("the cage at {} has more than one sum", names[0]))),
        };
        rules.push(rule_table("killer-cage", keys)?);
    }
    Ok(rules)
}
