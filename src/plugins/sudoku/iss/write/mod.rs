//! From a definition to an ISS link.
//!
//! A rule that has a class of its own is written as that. Any other is applied, and written from what its constraints
//! [declare](crate::engine::Constraint::declare), so a rule from another crate needs no code here.

mod board;
mod general;
mod named;

use std::fmt::{Display, Write};

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::LINK;
use super::board::{LACKING, LONGEST_SIDE};
use super::codes::write_bits;
use crate::Error;
use crate::definition::{Context, RuleTable};
use crate::engine::{Cell, Excerpt, Form, Values};
use crate::plugins::grid_kind::Nesting;
use crate::plugins::sudoku::misfits::{refusal, refuse};
use crate::plugins::sudoku::rules::Pending;
use crate::plugins::sudoku::{Builder, SudokuSheet};

/// The puzzle must have been built once, so that its rules' keys are known to be right.
pub(crate) fn link(rules: &[RuleTable], sheet: &SudokuSheet, context: &Context) -> Result<String, Error> {
    let sudoku = Builder::new(sheet, context)?;
    if sudoku.houses.frame.longer_side().max(sudoku.digits().len()) > LONGEST_SIDE {
        return Err(refusal("ISS", &format!("over {LONGEST_SIDE} cells a side, or digits")));
    }
    let mut exporter = IssExporter {
        sudoku,
        text: String::new(),
        misfits: IndexSet::new(),
        has_boxes: false,
        spells_marks: false,
        lacking: Vec::new(),
        counted: Vec::new(),
    };
    let tables: Vec<Value> = rules.iter().map(|rule| json!(rule)).collect();
    let doppelgangers = tables.iter().filter(|rule| rule["type"] == "doppelganger");
    exporter.lacking = doppelgangers.filter_map(|rule| rule["lacking"].as_array().cloned()).next().unwrap_or_default();
    let wants_some = |rule: &&Value| {
        rule["type"] == "count"
            && rule["total"].as_u64() > Some(0)
            && matches!(rule["is"].as_str(), None | Some("=" | ">="))
    };
    exporter.counted =
        tables.iter().filter(wants_some).map(|rule| (rule["over"].clone(), rule["symbol"].clone())).collect();
    exporter.board();
    exporter.negatives(&tables);
    exporter.ties(&tables);
    let givens = sheet.givens.iter().map(|&(cell, digit)| (cell, Values::only(digit)));
    exporter.limits(&givens.chain(sheet.candidates.clone()).collect::<Vec<_>>());
    for rule in &tables {
        exporter.rule(rule, false)?;
    }
    let mark = exporter.sudoku.model_mut().bookmark();
    Pending::post(&mut exporter.sudoku)?;
    let waiting = exporter.sudoku.model_mut().take_since(mark);
    exporter.declared(&waiting);
    if !sheet.symbols.is_empty() {
        exporter.misfits.insert("`symbols`".to_owned());
    }
    if sheet.is_played() {
        exporter.misfits.insert("`entries`".to_owned());
    }
    refuse("ISS", exporter.misfits)?;
    Ok(format!("{LINK}q={}", exporter.text.replace('=', "%3D")))
}

/// A method that gives `None` has met something that it cannot write.
struct IssExporter {
    sudoku: Builder,
    text: String,
    /// What the format cannot hold.
    misfits: IndexSet<String>,
    /// Whether the regions are ISS's own boxes.
    has_boxes: bool,
    /// Whether the marks and negative rules are written pair by pair, since ISS has no class for one of the latter.
    spells_marks: bool,
    /// The groups of extra cells that ISS adds by itself for a doppelganger.
    lacking: Vec<Value>,
    /// The selections and symbols for which a `count` rule asks for at least one.
    counted: Vec<(Value, Value)>,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn joined(values: impl IntoIterator<Item: Display>, separator: &str) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(separator)
}

fn coordinate(number: usize) -> char {
    char::from_digit(number as u32, 17).unwrap_or('0')
}

impl IssExporter {
    /// Always `Some`, so that it can end a function that gives `None` for what it cannot write.
    fn item(&mut self, item: impl Display) -> Option<()> {
        write!(self.text, ".{item}").ok()
    }

    /// What ISS calls a group of extra cells.
    fn group(&self, index: usize) -> String {
        let name = &self.sudoku.general.panels[index].name;
        match self.lacking.iter().zip(LACKING).find(|&(ours, _)| ours == name) {
            Some((_, theirs)) => theirs.to_owned(),
            None => format!("V{}{}", "Z".repeat(index / 25), char::from(b'A' + (index % 25) as u8)),
        }
    }

    /// `None` for a cell that a rule has added.
    fn name(&self, cell: Cell) -> Option<String> {
        let grid = self.sudoku.grid();
        let general = &self.sudoku.general;
        if grid.contains(cell) {
            let (row, column) = grid.position(cell);
            return Some(format!("R{}C{}", coordinate(row + 1), coordinate(column + 1)));
        }
        for (group, panel) in general.panels.iter().enumerate() {
            if let Some(name) = panel.name_of(cell) {
                return Some(format!("{}{}", self.group(group), &name[panel.name.len()..]));
            }
        }
        let (owner, _) = general.region_numbers.as_ref()?.iter().find(|&(_, &number)| number == cell)?;
        Some(format!("CC{}", owner.index() + 1))
    }

    fn names(&self, cells: &[Cell]) -> Option<String> {
        Some(cells.iter().map(|&cell| self.name(cell)).collect::<Option<Vec<_>>>()?.join("~"))
    }

    fn cells(&self, names: &Value) -> Option<Vec<Cell>> {
        list(names).iter().map(|name| self.sudoku.general.cell(name.as_str()?).ok()).collect()
    }

    fn listed(&self, names: &Value) -> Option<String> {
        self.names(&self.cells(names)?)
    }

    fn regions(&self, names: &Value) -> Option<String> {
        Some(joined(self.cells(names)?.iter().map(|cell| format!("CC{}", cell.index() + 1)), "~"))
    }

    /// The groups of a selection, with `-` for a machine's break.
    fn groups(&mut self, over: &Value) -> Option<Vec<String>> {
        let mut groups = Vec::new();
        for phrase in list(over).iter().map(text) {
            let mut parts = Vec::new();
            for part in phrase.split('|').map(str::trim) {
                let selection = serde_json::from_value(part.into()).ok()?;
                let picked = if part.is_empty() { Vec::new() } else { self.sudoku.general.select(&selection).ok()? };
                parts.push(picked.iter().map(|group| self.names(group.cells())).collect::<Option<Vec<_>>>()?);
            }
            match &parts[..] {
                [whole] => groups.extend_from_slice(whole),
                _ => groups.push(joined(parts.join(&"-".to_owned()), "~")),
            }
        }
        Some(groups)
    }

    fn limits(&mut self, limits: &[(Cell, Values)]) -> Option<()> {
        if limits.iter().any(|(_, digits)| digits.is_empty()) {
            self.misfits.insert("a cell with no `candidates`".to_owned());
        }
        let mut givens = String::new();
        for &(cell, digits) in limits {
            givens += &format!("~{}_{}", self.name(cell)?, joined(digits & self.sudoku.digits(), "_"));
        }
        if givens.is_empty() { Some(()) } else { self.item(givens) }
    }

    fn rule(&mut self, rule: &Value, is_optional: bool) -> Result<(), Error> {
        let name = rule["type"].as_str().unwrap_or_default();
        let start = self.text.len();
        if name == "all-of" {
            return list(&rule["rules"]).iter().try_for_each(|rule| self.rule(rule, is_optional));
        } else if name == "any-of" {
            self.item("Or");
            for alternative in list(&rule["rules"]) {
                self.item("And");
                self.rule(alternative, true)?;
                self.item("End");
            }
            self.item("End");
            return Ok(());
        }
        if (!is_optional && self.whole_grid(name, rule).is_some())
            || self.named(name, rule, is_optional).is_some()
            || self.general(name, rule, is_optional).is_some()
        {
            return Ok(());
        }
        self.text.truncate(start);
        let table = serde_json::from_value(rule.clone()).map_err(|error| Error::input(error.to_string()))?;
        let mark = self.sudoku.model_mut().bookmark();
        if is_optional { self.sudoku.apply_alone(&table) } else { self.sudoku.apply(&table) }?;
        let excerpt = self.sudoku.model_mut().take_since(mark);
        if self.declared(&excerpt).is_none() {
            self.misfits.insert(format!("this `{name}` rule"));
        }
        Ok(())
    }

    fn declared(&mut self, excerpt: &Excerpt) -> Option<()> {
        self.limits(&excerpt.limits)?;
        excerpt.forms()?.iter().try_for_each(|form| self.form(form))
    }

    fn form(&mut self, form: &Form) -> Option<()> {
        match form {
            Form::Distinct(cells) if IndexSet::<&Cell>::from_iter(cells).len() == cells.len() => {
                self.item(format_args!("AllDifferent~{}", self.names(cells)?))
            }
            Form::Run(cells) => self.item(format_args!("Renban~{}", self.names(cells)?)),
            Form::Chain(chain) if chain.cells.len() < 2 => Some(()),
            Form::Chain(chain) => {
                let table =
                    self.table(|a, b| chain.pairs.forward.each.get(a as usize).is_some_and(|next| next.contains(b)));
                self.item(format_args!("Pair~{table}~_~{}", self.names(&chain.cells)?))
            }
            Form::Sum(sum) if !sum.terms.is_empty() && sum.terms.iter().all(|term| term.weight.abs() <= 100) => {
                let (cells, weights): (Vec<Cell>, Vec<i64>) =
                    sum.terms.iter().map(|term| (term.cell, term.weight)).unzip();
                self.item(format_args!("Sum~{}_=_{}~{}", sum.total()?, joined(weights, "_"), self.names(&cells)?))
            }
            _ => None,
        }
    }

    fn table(&self, related: impl Fn(u32, u32) -> bool) -> String {
        let digits = self.sudoku.digits();
        let mut bits = Vec::new();
        for a in digits {
            for b in digits {
                bits.push(related(a, b));
            }
        }
        write_bits(&bits)
    }
}
