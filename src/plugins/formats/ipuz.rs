//! Sudoku in ipuz, with zones and summed cages. Other ipuz kinds are refused by name.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::keys::{cell_name, define, draw, draw_any};
use super::sudoku_link::windows;
use crate::Error;
use crate::definition::{Context, Definition, Names, Prose, Reader, Scan, Unread};
use crate::read::{Lines, excerpt};

const KINDS: [&str; 7] =
    ["", "/wordoku", "/latinsquare", "/diagonalsudoku", "/hypersudoku", "/jigsawsudoku", "/killersudoku"];

/// The standard's fields that have no bearing on the answer.
const REMARKS: &str = "version copyright publisher publication url explanation annotation editor date \
    difficulty origin block checksum volatile displaycharset showoperators cageborder dimensions";

#[derive(Deserialize)]
struct Puzzle {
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
    zones: Vec<Group>,
    #[serde(default)]
    cages: Vec<Group>,
    #[serde(flatten)]
    others: IndexMap<String, Value>,
}

/// A zone or a cage. A cell is its column and then its row.
#[derive(Deserialize)]
struct Group {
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
        serde_json::from_str::<Puzzle>(json).map_err(broken)?.definition(context)
    }
}

impl Puzzle {
    fn definition(&self, context: &Context) -> Result<Definition, Error> {
        let variant = |kind: &'_ String| {
            let variant = kind.split('#').next()?.split_once("ipuz.org/sudoku")?.1;
            KINDS.into_iter().find(|&known| known == variant)
        };
        let refusal = |kind: &String| Error::unsupported(format!("the ipuz kind `{}` is not read", excerpt(kind)));
        let kinds: Vec<&str> =
            self.kind.iter().map(|kind| variant(kind).ok_or_else(|| refusal(kind))).collect::<Result<_, _>>()?;
        let side = self
            .puzzle
            .len()
            .max(self.charset.as_ref().map_or(9, |it| it.chars().count()) * usize::from(self.puzzle.is_empty()));
        if !(1..=64).contains(&side) {
            return Err(Error::limit(format!("a sudoku has 1 to 64 cells a side, not {side}")));
        }
        let givens = self.cells(&self.puzzle, side)?;
        let mut entries = self.cells(&self.saved, side)?;
        let mut unread = self.unread_in_cells()?;
        for (entry, _) in entries.iter_mut().zip(&givens).filter(|(_, given)| given.is_some()) {
            *entry = None;
        }

        let origin = self.origin(side, &mut unread);
        let mut zones: Vec<_> = self.zones.iter().map(|zone| zone.cells(origin, side)).collect::<Result<_, _>>()?;
        // Files often leave `boxes` out where the kind implies them.
        let has_boxes = self.boxes.unwrap_or(!kinds.contains(&"/latinsquare") && !kinds.contains(&"/jigsawsudoku"));
        let mut regions = vec![None; side * side];
        zones.retain(|zone: &Vec<usize>| {
            let is_region = kinds.contains(&"/jigsawsudoku")
                && !has_boxes
                && zone.len() == side
                && zone.iter().all(|&cell| regions[cell].is_none());
            for &cell in zone.iter().filter(|_| is_region) {
                regions[cell] = Some(zone[0] + 1);
            }
            !is_region
        });
        let names = |cells: &[usize]| cells.iter().map(|&cell| cell_name(cell, side)).collect::<Vec<_>>();
        let mut rules: Vec<Value> =
            zones.iter().map(|zone| json!({ "type": "extra-region", "cells": names(zone) })).collect();
        rules.extend(kinds.contains(&"/diagonalsudoku").then(|| json!({ "type": "diagonal" })));
        rules.extend((kinds.contains(&"/hypersudoku") && zones.is_empty()).then(windows).into_iter().flatten());
        for cage in &self.cages {
            if let Some(operator) = cage.operator.as_ref().filter(|&operator| operator != "+") {
                return Err(Error::unsupported(format!(
                    "ipuz cages with the operator `{}` are not read",
                    excerpt(operator)
                )));
            }
            let mut rule = json!({ "type": "killer-cage", "cells": names(&cage.cells(origin, side)?) });
            if let Some(sum) = cage.value {
                rule["sum"] = sum.into();
            }
            rules.push(rule);
        }
        let regions = draw_any(&regions);
        if kinds.contains(&"/jigsawsudoku") && regions.is_none() {
            unread.push(Unread::Change("this is a jigsaw, but its zones do not give its regions".to_owned()));
        }
        if kinds.contains(&"/killersudoku") && self.cages.is_empty() {
            unread.push(Unread::Rule("this is a killer, but it lists no cages".to_owned()));
        }
        let symbols = self.charset.as_ref().map(|charset| charset.chars().map(String::from).collect::<Vec<_>>());
        let plain =
            |html: &Option<String>| html.as_deref().map(|html| html_escape::decode_html_entities(html).into_owned());
        let keys = json!({
            "kind": "sudoku", "id": self.uniqueid, "title": plain(&self.title), "author": plain(&self.author),
            "size": side, "boxes": (!has_boxes && regions.is_none()).then(|| format!("1x{side}")), "regions": regions,
            "symbols": symbols, "grid": draw(&givens), "entries": draw_any(&entries), "rules": rules,
        });
        let others = self.others.keys().filter(|&key| !REMARKS.split_whitespace().any(|remark| remark == key));
        unread.extend(others.map(|key| Unread::Rule(format!("the ipuz field `{}` is not known", excerpt(key)))));
        let definition = unread.into_iter().fold(define(keys, context)?, Definition::with_unread);
        let definition = self.stored_solution(side).into_iter().fold(definition, Definition::with_stored_solution);
        let rules_text = [self.intro.as_deref(), self.notes.as_deref()].map(Option::unwrap_or_default).join("\n");
        let mentions = Names::of(context).mentions(&rules_text, Prose::Rules, || "the text".into());
        Ok(definition.with_own_mentions(context).with_mentions(&mentions, false, context))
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
        let zero = Some("0".to_owned()).filter(|_| !self.charset.as_ref().is_some_and(|charset| charset.contains('0')));
        let empty = self.empty.as_ref().map(written).or(zero);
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
            for key in style.as_object().into_iter().flat_map(|style| style.keys()) {
                let text = format!("a cell's style has `{}`, which is not read", excerpt(key));
                // Bars may draw regions.
                unread.push(if key == "barred" { Unread::Change(text) } else { Unread::Rule(text) });
            }
        }
        Ok(unread)
    }

    /// Writers disagree on whether rows and columns count from 0 or 1, so the ones in use decide.
    fn origin(&self, side: usize, unread: &mut Vec<Unread>) -> usize {
        let groups = || self.zones.iter().chain(&self.cages);
        let numbers =
            || groups().flat_map(|group| group.cells.iter().flatten().chain(group.rect.iter().flatten())).copied();
        let least = numbers().min().unwrap_or(0);
        let most = numbers().max().unwrap_or(0);
        // Zones that touch no edge are as a rule centred.
        if least > 0 && most < side && least + most != side - 1 && least + most != side + 1 {
            unread.push(Unread::Change("the zones and cages may count from 0 or from 1, and 1 is taken".to_owned()));
        }
        usize::from(least > 0 && least + most != side - 1)
    }
}

/// What a cell holds, without its style.
fn content(cell: &Value) -> Option<&Value> {
    if cell.is_object() { ["given", "value", "cell"].iter().find_map(|key| cell.get(key)) } else { Some(cell) }
}

impl Group {
    fn cells(&self, origin: usize, side: usize) -> Result<Vec<usize>, Error> {
        let corners = self.cells.iter().flatten().chain(self.rect.iter().flatten());
        if corners.copied().any(|number| number >= side + origin) {
            return Err(Error::input("an ipuz zone or cage lies off the grid"));
        }
        let inside = self.rect.iter().flat_map(|&[left, top, right, bottom]| {
            (top..=bottom).flat_map(move |row| (left..=right).map(move |column| [column, row]))
        });
        Ok(self
            .cells
            .iter()
            .copied()
            .chain(inside)
            .map(|[column, row]| (row - origin) * side + column - origin)
            .collect())
    }
}
