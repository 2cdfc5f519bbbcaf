//! From a definition to an ISS link.
//!
//! A rule that has a class of its own is written as that. Any other is applied, and written from what its constraints
//! [declare](crate::engine::Constraint::declare), so a rule from another crate needs no code here.

use std::fmt::{Display, Write};

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::LINK;
use super::board::{LACKING, LONGEST_SIDE};
use super::classes::{LISTINGS, NEIGHBOURS, OUTSIDE, SWITCHES};
use super::codes::{Machine, write_bits, write_pattern};
use crate::Error;
use crate::definition::{Context, RuleTable};
use crate::engine::{Cell, Excerpt, Form, Values};
use crate::grid::Step;
use crate::plugins::grid_kind::Nesting;
use crate::plugins::sudoku::fpuzzles::write::refuse;
use crate::plugins::sudoku::frame::boxes_of;
use crate::plugins::sudoku::kind::houses;
use crate::plugins::sudoku::rules::Pending;
use crate::plugins::sudoku::{Builder, Sheet};

/// The puzzle must have been built once, so that its rules' keys are known to be right.
pub(crate) fn link(rules: &[RuleTable], sheet: &Sheet, context: &Context) -> Result<String, Error> {
    let sudoku = Builder::new(houses(sheet, context)?, context)?;
    if sudoku.houses.frame.longer_side().max(sudoku.digits().len()) > LONGEST_SIDE {
        refuse("ISS", [format!("over {LONGEST_SIDE} cells a side, or digits")].into())?;
    }
    let mut writing = Writing {
        sudoku,
        text: String::new(),
        misfits: IndexSet::new(),
        has_boxes: false,
        spells_marks: false,
        lacking: Vec::new(),
    };
    let tables: Vec<Value> = rules.iter().map(|rule| json!(rule)).collect();
    let doppelgangers = tables.iter().filter(|rule| rule["type"] == "doppelganger");
    writing.lacking = doppelgangers.filter_map(|rule| rule["lacking"].as_array().cloned()).next().unwrap_or_default();
    writing.board();
    writing.negatives(&tables);
    writing.ties(&tables);
    let givens = sheet.givens.iter().map(|&(cell, digit)| (cell, Values::only(digit)));
    writing.limits(&givens.chain(sheet.candidates.clone()).collect::<Vec<_>>());
    tables.iter().try_for_each(|rule| writing.rule(rule, false))?;
    let mark = writing.sudoku.model_mut().bookmark();
    Pending::post(&mut writing.sudoku)?;
    let waiting = writing.sudoku.model_mut().take_since(mark);
    writing.declared(&waiting);
    let others = [("`symbols`", sheet.symbols.is_empty()), ("`entries`", sheet.entries.is_empty())];
    writing.misfits.extend(others.into_iter().filter(|other| !other.1).map(|other| other.0.to_owned()));
    refuse("ISS", writing.misfits)?;
    Ok(format!("{LINK}q={}", writing.text.replace('=', "%3D")))
}

struct Writing {
    sudoku: Builder,
    text: String,
    misfits: IndexSet<String>,
    /// Whether the regions are ISS's own boxes.
    has_boxes: bool,
    /// Whether the marks and negative rules are written pair by pair, since ISS has no class for one of the latter.
    spells_marks: bool,
    /// The groups of extra cells that ISS adds by itself for a doppelganger.
    lacking: Vec<Value>,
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

impl Writing {
    /// Always `Some`, so that it can end a function that gives `None` for what it cannot write.
    fn item(&mut self, item: impl Display) -> Option<()> {
        write!(self.text, ".{item}").ok()
    }

    /// What ISS calls a group of extra cells.
    fn group(&self, index: usize) -> String {
        let name = &self.sudoku.general.panels[index].name;
        let lacking = self.lacking.iter().zip(LACKING).find(|pair| pair.0 == name).map(|pair| pair.1.to_owned());
        lacking.unwrap_or_else(|| format!("V{}{}", "Z".repeat(index / 25), char::from(b'A' + (index % 25) as u8)))
    }

    /// `None` for a cell that a rule has added.
    fn name(&self, cell: Cell) -> Option<String> {
        let (grid, general) = (self.sudoku.grid(), &self.sudoku.general);
        if grid.contains(cell) {
            let (row, column) = grid.position(cell);
            return Some(format!("R{}C{}", coordinate(row + 1), coordinate(column + 1)));
        }
        let extra = general.panels.iter().enumerate().find_map(|(group, panel)| {
            Some(format!("{}{}", self.group(group), &panel.name_of(cell)?[panel.name.len()..]))
        });
        let region = || general.region_numbers.as_ref()?.iter().find(|pair| *pair.1 == cell);
        extra.or_else(|| region().map(|(cell, _)| format!("CC{}", cell.index() + 1)))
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

    fn board(&mut self) {
        let houses = self.sudoku.houses.clone();
        let (frame, grid, side) = (&houses.frame, &houses.frame.grid, houses.frame.longer_side());
        let [low, high] = [frame.digits.min(), frame.digits.max()].map(Option::unwrap_or_default);
        let raw = if frame.is_latin { "" } else { "~Raw" };
        self.item(format_args!("Shape~{}x{}~{low}-{high}{raw}", grid.height(), grid.width()));
        let size = frame.chaos.or(houses
            .regions
            .first()
            .map(Vec::len)
            .filter(|size| (side..=frame.digits.len()).contains(size)));
        let boxes = |(rows, columns): (usize, usize)| grid.regions(|row, column| (row / rows, column / columns));
        self.has_boxes =
            frame.is_latin && boxes_of(size.unwrap_or(side), grid).map(boxes).as_ref() == Some(&houses.regions);
        size.filter(|&size| size != side).map(|size| self.item(format_args!("RegionSize~{size}")));
        (!self.has_boxes && frame.is_latin).then(|| self.item("NoBoxes"));
        frame.chaos.map(|_| self.item("ChaosConstruction"));
        let are_pieces = houses.regions.iter().all(|region| Some(region.len()) == size)
            && houses.regions.len() * size.unwrap_or(0) == grid.area();
        if are_pieces && frame.is_latin && !self.has_boxes {
            let letter = |cell| char::from_digit(houses.region_of(cell)? as u32, 36);
            self.item(format_args!("Jigsaw~{}", String::from_iter(grid.cells().filter_map(letter))));
        } else if !self.has_boxes {
            houses.regions.iter().for_each(|region| _ = self.form(&Form::Distinct(region.clone())));
        }
        for (group, panel) in frame.extra.iter().enumerate() {
            let (count, width) = (panel.cells().count(), panel.grid.width());
            let size = if width == grid.width() { count.to_string() } else { format!("{}x{width}", count / width) };
            if let Some(letters) = self.group(group).strip_prefix('V') {
                self.item(format_args!("Var~{letters}~~{size}"));
            }
        }
    }

    /// Writes the negative rules if ISS has classes for them all.
    fn negatives(&mut self, rules: &[Value]) {
        let all = nested(rules);
        let count = |test: &dyn Fn(&Value) -> bool| all.iter().filter(|rule| test(rule)).count();
        let negative = |marks: &str| {
            count(&|rule| rule["type"] == "negative" && rule["marks"] == marks && rule["values"].is_null())
        };
        let (black, xv, white) = (negative("black-dot"), negative("xv"), negative("white-dot"));
        let has_white = white + count(&|rule| rule["type"] == "non-consecutive") > 0;
        let is_dot = |rule: &Value| rule["type"] == "white-dot" || rule["type"] == "black-dot";
        let are_usual =
            count(&|rule| (is_dot(rule) || rule["type"] == "x" || rule["type"] == "v") && self.mark(rule).is_none())
                == 0;
        let dots = match (has_white, black > 0) {
            (true, true) if are_usual => Some("StrictKropki"),
            (true, false) if count(&is_dot) == 0 => Some("AntiConsecutive"),
            _ => None,
        };
        let sums = (xv > 0 && are_usual && count(&|rule| rule["type"] == "sum-dot") == 0).then_some("StrictXV");
        self.spells_marks = count(&|rule| rule["type"] == "negative") > black + xv + white
            || (has_white || black > 0) && dots.is_none()
            || xv > 0 && sums.is_none();
        if !self.spells_marks {
            dots.into_iter().chain(sums).for_each(|class| _ = self.item(class));
        }
    }

    fn ties(&mut self, rules: &[Value]) {
        let all = nested(rules);
        let ties: IndexSet<bool> =
            all.iter().filter(|rule| rule["type"] == "full-rank").map(|rule| rule["ties"] == true).collect();
        if rules.iter().any(|rule| rule["type"] == "no-rank-ties") {
            self.item("FullRankTies~none");
        } else if ties.len() > 1 {
            self.misfits.insert("ranks of which only some allow `ties`".to_owned());
        } else if ties.contains(&true) {
            self.item("FullRankTies~any");
        }
    }

    fn limits(&mut self, limits: &[(Cell, Values)]) -> Option<()> {
        self.misfits
            .extend(limits.iter().find(|limit| limit.1.is_empty()).map(|_| "a cell with no `candidates`".to_owned()));
        let given = |&(cell, digits): &(Cell, Values)| {
            Some(format!("~{}_{}", self.name(cell)?, joined(digits & self.sudoku.digits(), "_")))
        };
        let givens: String = limits.iter().map(given).collect::<Option<_>>()?;
        if givens.is_empty() { Some(()) } else { self.item(givens) }
    }

    fn rule(&mut self, rule: &Value, is_optional: bool) -> Result<(), Error> {
        let (name, start) = (rule["type"].as_str().unwrap_or_default(), self.text.len());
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
        let whole_grid = |writing: &mut Self| if is_optional { None } else { writing.whole_grid(name, rule) };
        if whole_grid(self)
            .or_else(|| self.named(name, rule, is_optional))
            .or_else(|| self.general(name, rule))
            .is_some()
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

    fn whole_grid(&mut self, name: &str, rule: &Value) -> Option<()> {
        let is_usual = self.sudoku.digits() == Values::between(1, 9) && rule["groups"].is_null();
        match (name, rule["direction"].as_str()) {
            ("non-consecutive" | "negative", _) => (!self.spells_marks).then_some(()),
            ("no-rank-ties", _) => Some(()),
            ("diagonal", None) => self.item("Diagonal~1.Diagonal~-1"),
            ("diagonal", Some(direction)) => {
                self.item(if direction == "positive" { "Diagonal~1" } else { "Diagonal~-1" })
            }
            ("disjoint-groups", _) if self.has_boxes && self.sudoku.grid().height() == self.sudoku.grid().width() => {
                self.item("DisjointSets")
            }
            ("global-entropy" | "global-mod" | "windoku", _) if !is_usual => None,
            ("doppelganger", _) if !self.has_boxes && self.sudoku.regions().next().is_some() => None,
            ("doppelganger", _) if rule["lacking"].as_array().is_some_and(|own| *own != self.lacking) => None,
            ("anti-taxicab" | "dutch-flatmates", _) if self.sudoku.digits().contains(0) => None,
            _ => self.item(SWITCHES.iter().find(|switch| switch.1 == name)?.0),
        }
    }

    /// The item for a usual mark between two neighbours.
    fn mark(&self, rule: &Value) -> Option<String> {
        let (class, _) = NEIGHBOURS.iter().find(|known| rule["type"] == known.1)?;
        let [a, b] = self.cells(&rule["cells"])?[..] else { return None };
        let is_usual =
            rule["difference"].as_u64().is_none_or(|it| it == 1) && rule["ratio"].as_u64().is_none_or(|it| it == 2);
        (is_usual && self.sudoku.general.neighbours(a, &Step::SIDES).contains(&b))
            .then_some(format!("{class}~{}", self.names(&[a, b])?))
    }

    /// In ISS a later quadruple or outside clue replaces one at the same place, unless it is in a block.
    fn unique(&mut self, place: &str, item: impl Display, is_optional: bool) -> Option<()> {
        if !is_optional && self.text.contains(place) {
            self.item(format_args!("And.{item}.End"))
        } else {
            self.item(item)
        }
    }

    fn named(&mut self, name: &str, rule: &Value, is_optional: bool) -> Option<()> {
        if let Some(&(class, _, key)) =
            OUTSIDE.iter().chain(&[("Sandwich", "sandwich", "sum")]).find(|known| known.1 == name)
        {
            let axis = if rule["side"] == "left" || rule["side"] == "right" { 'R' } else { 'C' };
            let (line, clue) = (format!("{axis}{}", rule["index"]), &rule[key]);
            let (place, item) = match rule["side"].as_str()? {
                _ if class == "Sandwich" => (format!("~{line}."), format!("{class}~{clue}~{line}")),
                "left" | "top" => (format!("{class}~{line}~"), format!("{class}~{line}~{clue}~")),
                _ => (format!("{class}~{line}~"), format!("{class}~{line}~~{clue}")),
            };
            let is_repeat = class == "Sandwich" && self.text.ends_with(&place[..place.len() - 1]);
            return self
                .sudoku
                .houses
                .frame
                .is_latin
                .then(|| self.unique(if is_repeat { "" } else { &place }, item, is_optional))?;
        }
        let (count, cells) = (self.sudoku.digits().len(), || self.listed(&rule["cells"]));
        let offset = rule["offset"].as_u64().unwrap_or(0);
        let item = match name {
            "white-dot" | "black-dot" | "x" | "v" | "greater-than" => self.mark(rule).filter(|_| !self.spells_marks)?,
            "arrow" => self.arrow(rule)?,
            "look-and-say" => format!("LookAndSay~{}~{}", text(&rule["clue"]), cells()?),
            "quadruple" => format!(
                "ContainAtLeast~{}~{}",
                joined(list(&rule["digits"]).first().map(|_| list(&rule["digits"]))?, "_"),
                cells()?
            ),
            "row-indexer" => format!("Indexing~R~{}", cells()?),
            "column-indexer" => format!("Indexing~C~{}", cells()?),
            "same-region" => format!("SameValues~{}~{}", list(&rule["cells"]).len(), self.regions(&rule["cells"])?),
            "different-regions" => format!("AllDifferent~{}", self.regions(&rule["cells"])?),
            "chaos-arrow" | "chaos-count" | "region-count" if offset <= 1 => self.chaos_clue(name, rule, offset)?,
            "entropic-line" if self.sudoku.digits() != Values::between(1, 9) || !rule["groups"].is_null() => {
                self.grouped_line(rule)?
            }
            "region-sum-line" if !self.has_boxes || rule["whole-regions"] == true => return None,
            "killer-cage" if rule["sum"] == 0 => return None,
            "sum-line" if rule["sum"].as_u64()? > 30 => return None,
            _ => {
                let listing = LISTINGS.iter().find(|listing| listing.rule == name)?;
                let usual = match name {
                    "whispers" => count.div_ceil(2),
                    "lockout-line" => count / 2,
                    "modular-line" => 3,
                    _ => 0,
                };
                let number = listing.number.map(|key| format!("~{}", rule[key].as_u64().unwrap_or(usual as u64)));
                let mut cells = self.cells(&rule["cells"])?;
                let is_loop = name == "sum-line" && cells.len() > 2 && cells.first() == cells.last();
                if name == "renban" {
                    cells = Vec::from_iter(IndexSet::<Cell>::from_iter(cells));
                }
                let (cells, end) = if is_loop { (&cells[1..], "~LOOP") } else { (&cells[..], "") };
                format!("{}{}~{}{end}", listing.class, number.unwrap_or_default(), self.names(cells)?)
            }
        };
        self.item(item)
    }

    /// A pill that is not in reading order is left to be written as a sum.
    fn arrow(&self, rule: &Value) -> Option<String> {
        let (bulb, cells) = (self.cells(&rule["bulb"])?, self.listed(&rule["cells"])?);
        let follows = |&[a, b]: &[Cell; 2]| self.sudoku.general.neighbours(a, &[Step::RIGHT, Step::DOWN]).contains(&b);
        let is_pill = bulb.len() <= 3 && bulb.array_windows().all(follows) && self.sudoku.size() <= 9;
        let class =
            if bulb.len() == 1 { "Arrow".to_owned() } else { is_pill.then(|| format!("PillArrow~{}", bulb.len()))? };
        Some(format!("{class}~{}~{cells}", self.names(&bulb)?))
    }

    /// An entropic line with groups other than ISS's, as a pattern for each order of the groups' first cells.
    fn grouped_line(&self, rule: &Value) -> Option<String> {
        let groups: Option<Vec<Vec<u32>>> = serde_json::from_value(rule["groups"].clone()).ok()?;
        let (groups, cells) = (self.sudoku.groups_or_bands(groups.as_deref()).ok()?, self.cells(&rule["cells"])?);
        let group = |digit| groups.iter().position(|group| group.contains(digit));
        let table = self.table(|a, b| group(a).zip(group(b)).is_some_and(|(a, b)| a != b));
        let windows = cells.windows(groups.len().min(cells.len())).map(|window| self.names(window));
        Some(format!("PairX~{table}~{}", windows.collect::<Option<Vec<_>>>().filter(|_| groups.len() > 1)?.join("~~")))
    }

    fn chaos_clue(&self, name: &str, rule: &Value, offset: u64) -> Option<String> {
        let (cell, key) = (self.cells(&rule["cell"])?[0], if name == "chaos-arrow" { "arms" } else { "cells" });
        let around = [cell].into_iter().chain(self.sudoku.general.neighbours(cell, &Step::KING));
        let regions = match (name, &rule[key]) {
            ("chaos-arrow", Value::Null) => return Some(format!("ChaosArrow~{}~{offset}", self.name(cell)?)),
            ("chaos-arrow", arms) => {
                list(arms).iter().map(|arm| self.regions(arm)).collect::<Option<Vec<_>>>()?.join("~-~")
            }
            (_, Value::Null) => self.regions(&around.map(|cell| self.sudoku.grid().name(cell)).collect())?,
            (_, cells) => self.regions(cells)?,
        };
        Some(match name {
            "region-count" => format!("CountDistinct~{}~{regions}", self.name(cell)?),
            _ => format!(
                "Chaos{}~{}~{offset}~{regions}",
                if key == "arms" { "Arrow" } else { "Count" },
                self.name(cell)?
            ),
        })
    }

    /// The general rules whose constraints declare nothing.
    fn general(&mut self, name: &str, rule: &Value) -> Option<()> {
        let symbols = || joined(list(&rule["symbol"]).iter().map(text), "_");
        let head = match name {
            "connected" => return self.connected(rule),
            "same-values" => {
                let groups = self.groups(&rule["over"])?;
                return self.item(format_args!("SameValues~{}~{}", groups.len(), groups.join("~")));
            }
            "only" => {
                let cells = self.groups(&rule["over"])?.join("~");
                return self.item(String::from_iter(cells.split('~').map(|cell| format!("~{cell}_{}", symbols()))));
            }
            "count-distinct" if rule["total"].is_null() => "CountDistinct".to_owned(),
            "pattern" => {
                let pattern: String = text(&rule["regex"]).split_whitespace().collect();
                let is_shared = !pattern.contains('\\')
                    && !["(?", "[[", "&&", "--", "~~"].iter().any(|sign| pattern.contains(sign));
                is_shared.then(|| format!("Regex~{}", write_pattern(&pattern)))?
            }
            "machine" => format!("NFA~{}~_", self.machine(rule)?.write()?),
            "count" => format!("NFA~{}~_count", self.counter(rule)?.write()?),
            _ => return None,
        };
        self.groups(&rule["over"])?.iter().try_for_each(|group| self.item(format_args!("{head}~{group}")))
    }

    /// ISS's area is never empty, and ours may be.
    fn connected(&mut self, rule: &Value) -> Option<()> {
        let over = rule["over"].as_str().or(rule["over"].is_null().then_some("all"))?;
        let panel = self.sudoku.general.panels.iter().position(|panel| panel.name == over);
        let group = if over == "all" { String::new() } else { self.group(panel?) };
        let symbols: Values =
            list(&rule["symbol"]).iter().map(|symbol| text(symbol).parse().ok()).collect::<Option<_>>()?;
        rule["moves"].as_str().is_none_or(|moves| moves == "orthogonal").then_some(())?;
        let others = Vec::from_iter(self.sudoku.digits() - symbols);
        if !others.is_empty() {
            self.item(format_args!("Or.ConnectedValues~{group}~{}", joined(symbols, "_")));
            self.general("only", &json!({ "over": over, "symbol": others }))?;
            self.item("End");
        }
        Some(())
    }

    fn symbol(&self, symbol: &Value) -> Option<usize> {
        let digits = self.sudoku.digits();
        if symbol == "|" {
            Some(digits.len())
        } else {
            digits.iter().position(|digit| digit.to_string() == text(symbol))
        }
    }

    fn machine(&self, rule: &Value) -> Option<Machine> {
        let (moves, names) =
            (rule["moves"].as_object()?, |key: &str| IndexSet::<String>::from_iter(list(&rule[key]).iter().map(text)));
        let mut all: IndexSet<String> = moves.keys().cloned().collect();
        all.extend(moves.values().filter_map(Value::as_object).flat_map(|targets| targets.keys().cloned()));
        let (starts, accepted) = (names("start"), if rule["accept"].is_null() { all.clone() } else { names("accept") });
        let leading = &starts | &accepted;
        let states: IndexMap<&String, usize> = leading.iter().chain(all.difference(&leading)).zip(0..).collect();
        let from = |state: &&String| {
            let targets = moves.get(*state).and_then(Value::as_object).into_iter().flatten();
            let steps = targets.flat_map(|(target, symbols)| list(symbols).iter().map(move |symbol| (symbol, target)));
            steps.map(|(symbol, target)| Some((self.symbol(symbol)?, states[target]))).collect()
        };
        Some(Machine {
            starts: starts.iter().map(|start| accepted.contains(start)).collect(),
            other_accepting: leading.len() - starts.len(),
            moves: states.keys().map(from).collect::<Option<_>>()?,
        })
    }

    /// A `count` as a machine whose state is the count so far, up to one more than the total.
    fn counter(&self, rule: &Value) -> Option<Machine> {
        let total = rule["total"].as_u64().filter(|&total| total <= 1000)?;
        let is = serde_json::from_value::<Option<crate::constraints::Comparison>>(rule["is"].clone())
            .ok()?
            .unwrap_or_default();
        let is_counted = |digit: &u32| list(&rule["symbol"]).iter().any(|symbol| text(symbol) == digit.to_string());
        let (counted, others): (Vec<u32>, Vec<u32>) = self.sudoku.digits().iter().partition(is_counted);
        let moves = |count: u64| match count > total {
            true => json!({ count.to_string(): Vec::from_iter(self.sudoku.digits()) }),
            false => json!({ count.to_string(): others, (count + 1).to_string(): counted }),
        };
        let accept: Vec<u64> = (0..=total + 1).filter(|&count| is.holds(count, total)).collect();
        let moves: Value = (0..=total + 1).map(|count| (count.to_string(), moves(count))).collect();
        self.machine(&json!({ "start": 0, "accept": accept, "moves": moves }))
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
                    self.table(|a, b| chain.pairs.forward.each.get(a as usize).is_some_and(|it| it.contains(b)));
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
        write_bits(
            &digits
                .iter()
                .flat_map(|a| digits.iter().map(move |b| (a, b)))
                .map(|(a, b)| related(a, b))
                .collect::<Vec<_>>(),
        )
    }
}

/// The rules, and those within them.
fn nested(rules: &[Value]) -> Vec<&Value> {
    let within = |rule| nested(Value::as_array(rule).map_or(&[], Vec::as_slice));
    rules.iter().flat_map(|rule| [rule].into_iter().chain(within(&rule["rules"]))).collect()
}
