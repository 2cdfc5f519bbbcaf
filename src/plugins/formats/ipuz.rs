//! Sudoku in ipuz, with zones and summed cages. A crossword is handed on, and other ipuz kinds are refused by name.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::keys::{define, draw, draw_any};
use super::sudoku_link::windows;
use crate::Error;
use crate::definition::{Context, Definition, Names, Prose, Reader, Scan, Unread};
use crate::read::{Lines, cell_name, excerpt};

const KINDS: [&str; 7] =
    ["", "/wordoku", "/latinsquare", "/diagonalsudoku", "/hypersudoku", "/jigsawsudoku", "/killersudoku"];

/// The standard's fields that have no bearing on the answer.
const REMARKS: &str = "version copyright publisher publication url explanation annotation editor date \
    difficulty origin block checksum volatile displaycharset showoperators cageborder dimensions";

/// The most cells in all the zones and cages, since a `rect` of a few characters can stand for the whole grid.
const MOST_GROUPED_CELLS: usize = 1 << 18;

#[derive(Deserialize)]
struct IpuzPuzzle {
    kind: Vec<String>,
    uniqueid: Option<Value>,
    title: Option<String>,
    author: Option<String>,
    intro: Option<String>,
    notes: Option<String>,
    charset: Option<String>,
    boxes: Option<bool>,
    empty: Option<Value>,
    #[serde(default)]
    puzzle: Vec<Vec<Value>>,
    #[serde(default)]
    saved: Vec<Vec<Value>>,
    solution: Option<Value>,
    /// Styles by name, for cells to refer to.
    #[serde(default)]
    styles: IndexMap<String, Value>,
    #[serde(default)]
    zones: Vec<ZoneOrCage>,
    #[serde(default)]
    cages: Vec<ZoneOrCage>,
    #[serde(flatten)]
    others: IndexMap<String, Value>,
}

/// A cell is its column and then its row.
#[derive(Deserialize)]
struct ZoneOrCage {
    rect: Option<[usize; 4]>,
    #[serde(default)]
    cells: Vec<[usize; 2]>,
    value: Option<u32>,
    operator: Option<String>,
}

pub(super) struct Ipuz;

impl Reader for Ipuz {
    fn kind(&self) -> &str {
        "*"
    }

    fn recognises(&self, text: &str, _: &Context) -> bool {
        text.starts_with("ipuz(") || (text.starts_with('{') && text.contains("\"kind\"") && text.contains("ipuz.org"))
    }

    /// The first version wraps its JSON in `ipuz(...)`.
    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, _: &Context) {
        let line = lines.number();
        match lines.take_until(|line| line.starts_with("ipuz(")) {
            Ok(text) => scan.defer(line, text),
            Err(error) => scan.push(line, Err(error)),
        }
    }

    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
        crate::read::limits::check_parts(text)?;
        let json = text.trim().strip_prefix("ipuz(").map_or(text, |json| json.trim_end_matches([')', ';']));
        let broken =
            |error: serde_json::Error| Error::input(format!("this ipuz is broken: {error}")).at_line(error.line());
        // Looking for the word first spares a sudoku from being parsed twice.
        if json.contains("crossword") {
            let keys: Value = serde_json::from_str(json).map_err(broken)?;
            let is_crossword = |kind: &Value| kind.as_str().is_some_and(|kind| kind.contains("ipuz.org/crossword"));
            if keys["kind"].as_array().is_some_and(|kinds| kinds.iter().any(is_crossword)) {
                return crate::plugins::words::read_ipuz(&keys, context);
            }
        }
        serde_json::from_str::<IpuzPuzzle>(json).map_err(broken)?.definition(context)
    }
}

impl IpuzPuzzle {
    fn definition(&self, context: &Context) -> Result<Definition, Error> {
        let variants = self.variants()?;
        let side = if self.puzzle.is_empty() {
            self.charset.as_ref().map_or(9, |charset| charset.chars().count())
        } else {
            self.puzzle.len()
        };
        if !(1..=64).contains(&side) {
            return Err(Error::limit(format!("a sudoku has 1 to 64 cells a side, not {side}")));
        }
        let givens = self.cells(&self.puzzle, side)?;
        let mut entries = self.cells(&self.saved, side)?;
        let mut unread = self.unread_in_cells()?;
        for (entry, given) in entries.iter_mut().zip(&givens) {
            if given.is_some() {
                *entry = None;
            }
        }

        if self.zones.iter().chain(&self.cages).map(|group| group.area(side)).sum::<usize>() > MOST_GROUPED_CELLS {
            return Err(Error::limit(format!("ipuz zones and cages have at most {MOST_GROUPED_CELLS} cells in all")));
        }
        let origin = self.origin(side, &mut unread);
        let mut zones = Vec::new();
        for zone in &self.zones {
            zones.push(zone.cells(origin, side)?);
        }
        let is_jigsaw = variants.contains(&"/jigsawsudoku");
        // Files often leave `boxes` out where the kind implies them.
        let has_boxes = self.boxes.unwrap_or(!variants.contains(&"/latinsquare") && !is_jigsaw);
        let regions = if is_jigsaw && !has_boxes { take_regions(&mut zones, side) } else { None };
        let rules = self.rules(&variants, &zones, origin, side)?;
        if is_jigsaw && regions.is_none() {
            unread.push(Unread::Change("this is a jigsaw, but its zones do not give its regions".to_owned()));
        }
        if variants.contains(&"/killersudoku") && self.cages.is_empty() {
            unread.push(Unread::Rule("this is a killer, but it lists no cages".to_owned()));
        }
        for key in self.others.keys() {
            if !REMARKS.split_whitespace().any(|remark| remark == key) {
                unread.push(Unread::Rule(format!("the ipuz field `{}` is not known", excerpt(key))));
            }
        }

        let symbols = self.charset.as_ref().map(|charset| charset.chars().map(String::from).collect::<Vec<_>>());
        let plain =
            |html: &Option<String>| html.as_deref().map(|html| html_escape::decode_html_entities(html).into_owned());
        let keys = json!({
            "kind": "sudoku", "id": self.uniqueid, "title": plain(&self.title), "author": plain(&self.author),
            "size": side, "boxes": (!has_boxes && regions.is_none()).then(|| format!("1x{side}")), "regions": regions,
            "symbols": symbols, "grid": draw(&givens), "entries": draw_any(&entries), "rules": rules,
        });
        let mut definition = define(keys, context)?;
        for part in unread {
            definition = definition.with_unread(part);
        }
        if let Some(solution) = self.stored_solution(side) {
            definition = definition.with_stored_solution(solution);
        }
        let rules_text = [self.intro.as_deref(), self.notes.as_deref()].map(Option::unwrap_or_default).join("\n");
        let mentions = Names::of(context).mentions(&rules_text, Prose::Rules, &|| "the text".into());
        Ok(definition.with_own_mentions(context).with_mentions(&mentions, false, context))
    }

    /// The entry of [`KINDS`] for each of the puzzle's kinds.
    fn variants(&self) -> Result<Vec<&'static str>, Error> {
        let mut variants = Vec::new();
        for kind in &self.kind {
            let refusal = || Error::unsupported(format!("the ipuz kind `{}` is not read", excerpt(kind)));
            variants.push(variant(kind).ok_or_else(refusal)?);
        }
        Ok(variants)
    }

    /// The rules of the zones, the variants and the cages.
    fn rules(&self, variants: &[&str], zones: &[Vec<usize>], origin: usize, side: usize) -> Result<Vec<Value>, Error> {
        let names = |cells: &[usize]| cells.iter().map(|&cell| cell_name(cell, side)).collect::<Vec<_>>();
        let mut rules = Vec::new();
        for zone in zones {
            rules.push(json!({ "type": "extra-region", "cells": names(zone) }));
        }
        if variants.contains(&"/diagonalsudoku") {
            rules.push(json!({ "type": "diagonal" }));
        }
        if variants.contains(&"/hypersudoku") && zones.is_empty() {
            // Extra regions can be written for f-puzzles, which has no windoku.
            rules.extend(if side == 9 { windows() } else { vec![json!({ "type": "windoku" })] });
        }
        for cage in &self.cages {
            if let Some(operator) = &cage.operator
                && operator != "+"
            {
                let message = format!("ipuz cages with the operator `{}` are not read", excerpt(operator));
                return Err(Error::unsupported(message));
            }
            let mut rule = json!({ "type": "killer-cage", "cells": names(&cage.cells(origin, side)?) });
            if let Some(sum) = cage.value {
                rule["sum"] = sum.into();
            }
            rules.push(rule);
        }
        Ok(rules)
    }

    fn stored_solution(&self, side: usize) -> Option<String> {
        let rows: Vec<Vec<Value>> = serde_json::from_value(self.solution.clone()?).ok()?;
        draw_any(&self.cells(&rows, side).ok()?)
    }

    /// What is written in each cell of the puzzle, its solution or a saved game.
    fn cells(&self, rows: &[Vec<Value>], side: usize) -> Result<Vec<Option<String>>, Error> {
        if rows.is_empty() {
            return Ok(vec![None; side * side]);
        } else if rows.len() != side || rows.iter().any(|row| row.len() != side) {
            return Err(Error::input(format!("this ipuz grid is not {side} by {side}")));
        }
        let written = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let empty = match &self.empty {
            Some(empty) => Some(written(empty)),
            None if self.charset.as_ref().is_some_and(|charset| charset.contains('0')) => None,
            None => Some("0".to_owned()),
        };
        let cell = |cell: &Value| {
            let value = content(cell).filter(|value| value.is_string() || value.is_number()).map(written);
            value.filter(|value| !value.trim().is_empty() && Some(value) != empty.as_ref())
        };
        Ok(rows.iter().flatten().map(cell).collect())
    }

    /// The styles and lists of values in the puzzle's cells. A style may be written out, or given by its name.
    fn unread_in_cells(&self) -> Result<Vec<Unread>, Error> {
        let mut unread = Vec::new();
        for cell in self.puzzle.iter().flatten() {
            if content(cell).is_some_and(Value::is_array) {
                unread.push(Unread::Rule("a cell's list of values is not read".to_owned()));
            }
            let style = match cell.get("style") {
                Some(Value::String(name)) => self.styles.get(name).ok_or_else(|| {
                    Error::input(format!("a cell has the style `{}`, which is not among the `styles`", excerpt(name)))
                })?,
                Some(style) => style,
                None => continue,
            };
            let Value::Object(style) = style else { continue };
            for key in style.keys() {
                let text = format!("a cell's style has `{}`, which is not read", excerpt(key));
                // Bars may draw regions.
                unread.push(if key == "barred" { Unread::Change(text) } else { Unread::Rule(text) });
            }
        }
        Ok(unread)
    }

    /// Writers disagree on whether rows and columns count from 0 or 1, so the ones in use decide.
    fn origin(&self, side: usize, unread: &mut Vec<Unread>) -> usize {
        let mut numbers = Vec::new();
        for group in self.zones.iter().chain(&self.cages) {
            numbers.extend(group.coordinates());
        }
        let least = numbers.iter().copied().min().unwrap_or(0);
        let most = numbers.iter().copied().max().unwrap_or(0);
        // Zones that touch no edge are as a rule centred.
        if least > 0 && most < side && least + most != side - 1 && least + most != side + 1 {
            unread.push(Unread::Change("the zones and cages may count from 0 or from 1, and 1 is taken".to_owned()));
        }
        usize::from(least > 0 && least + most != side - 1)
    }
}

/// The entry of [`KINDS`] for an address such as `http://ipuz.org/sudoku/wordoku#1`.
fn variant(kind: &str) -> Option<&'static str> {
    let (_, variant) = kind.split('#').next()?.split_once("ipuz.org/sudoku")?;
    KINDS.into_iter().find(|&known| known == variant)
}

/// Takes out the zones that can be a jigsaw's regions, and draws them if there are any.
fn take_regions(zones: &mut Vec<Vec<usize>>, side: usize) -> Option<String> {
    let mut regions = vec![None; side * side];
    for zone in std::mem::take(zones) {
        if zone.len() == side && zone.iter().all(|&cell| regions[cell].is_none()) {
            for &cell in &zone {
                regions[cell] = Some(zone[0] + 1);
            }
        } else {
            zones.push(zone);
        }
    }
    draw_any(&regions)
}

/// What a cell holds, without its style.
fn content(cell: &Value) -> Option<&Value> {
    if cell.is_object() { ["given", "value", "cell"].iter().find_map(|key| cell.get(key)) } else { Some(cell) }
}

impl ZoneOrCage {
    /// Every row and column that is written in it.
    fn coordinates(&self) -> Vec<usize> {
        [self.cells.as_flattened(), self.rect.as_slice().as_flattened()].concat()
    }

    /// How many cells it has, counting no more than the grid's for a `rect` that lies off it.
    fn area(&self, side: usize) -> usize {
        let span = |from: usize, to: usize| to.saturating_sub(from).min(side - 1) + 1;
        self.cells.len() + self.rect.map_or(0, |[left, top, right, bottom]| span(left, right) * span(top, bottom))
    }

    fn cells(&self, origin: usize, side: usize) -> Result<Vec<usize>, Error> {
        if self.coordinates().iter().any(|&number| number >= side + origin) {
            return Err(Error::input("an ipuz zone or cage lies off the grid"));
        }
        let index = |column: usize, row: usize| (row - origin) * side + column - origin;
        let mut cells = Vec::new();
        for &[column, row] in &self.cells {
            cells.push(index(column, row));
        }
        if let Some([left, top, right, bottom]) = self.rect {
            for row in top..=bottom {
                for column in left..=right {
                    cells.push(index(column, row));
                }
            }
        }
        Ok(cells)
    }
}
