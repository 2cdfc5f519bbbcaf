//! The rules that have a class of their own.

use indexmap::IndexSet;
use serde_json::Value;

use super::super::classes::{LISTINGS, NEIGHBOURS, OUTSIDE, SWITCHES};
use super::{IssExporter, joined, list, text};
use crate::engine::{Cell, Values};
use crate::grid::Step;

impl IssExporter {
    pub(super) fn whole_grid(&mut self, name: &str, rule: &Value) -> Option<()> {
        let is_usual = self.sudoku.digits() == Values::between(1, 9) && rule["groups"].is_null();
        match (name, rule["direction"].as_str()) {
            ("non-consecutive" | "negative", _) => (!self.spells_marks).then_some(()),
            ("no-rank-ties", _) => Some(()),
            // ISS refuses these classes where digits may repeat in a line.
            ("diagonal" | "anti-knight" | "anti-king" | "windoku", _) if !self.sudoku.houses.frame.is_latin => None,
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
            _ => {
                let (class, _) = SWITCHES.iter().find(|&&(_, own)| own == name)?;
                self.item(class)
            }
        }
    }

    /// The item for a usual mark between two neighbours.
    pub(super) fn mark(&self, rule: &Value) -> Option<String> {
        let (class, _) = NEIGHBOURS.iter().find(|&&(_, name)| rule["type"] == name)?;
        let [a, b] = self.cells(&rule["cells"])?[..] else { return None };
        let is_usual = rule["difference"].as_u64().unwrap_or(1) == 1 && rule["ratio"].as_u64().unwrap_or(2) == 2;
        if !is_usual || !self.sudoku.general.neighbours(a, &Step::SIDES).contains(&b) {
            return None;
        }
        Some(format!("{class}~{}", self.names(&[a, b])?))
    }

    /// A clue beside a row or column, which is under `key` in its rule.
    fn outside(&mut self, class: &str, key: &str, rule: &Value, is_optional: bool) -> Option<()> {
        let side = rule["side"].as_str()?;
        if !self.sudoku.houses.frame.is_latin {
            return None;
        }
        let axis = if side == "left" || side == "right" { 'R' } else { 'C' };
        let line = format!("{axis}{}", rule["index"]);
        let clue = &rule[key];
        let item = match side {
            _ if class == "Sandwich" => format!("{class}~{clue}~{line}"),
            "left" | "top" => format!("{class}~{line}~{clue}~"),
            _ => format!("{class}~{line}~~{clue}"),
        };
        let is_line_taken = if class == "Sandwich" {
            self.text.contains(&format!("~{line}.")) || self.text.ends_with(&format!("~{line}"))
        } else {
            self.text.contains(&format!("{class}~{line}~"))
        };
        // In ISS a later clue replaces one on the same line, unless it is in a block.
        if is_line_taken && !is_optional { self.item(format_args!("And.{item}.End")) } else { self.item(item) }
    }

    pub(super) fn named(&mut self, name: &str, rule: &Value, is_optional: bool) -> Option<()> {
        if name == "sandwich" {
            return self.outside("Sandwich", "sum", rule, is_optional);
        } else if let Some(&(class, _, key)) = OUTSIDE.iter().find(|&&(_, own, _)| own == name) {
            return self.outside(class, key, rule, is_optional);
        }
        let cells = || self.listed(&rule["cells"]);
        let offset = rule["offset"].as_u64().unwrap_or(0);
        let item = match name {
            "white-dot" | "black-dot" | "x" | "v" | "greater-than" if self.spells_marks => return None,
            "white-dot" | "black-dot" | "x" | "v" | "greater-than" => self.mark(rule)?,
            "arrow" => self.arrow(rule)?,
            "look-and-say" => format!("LookAndSay~{}~{}", text(&rule["clue"]), cells()?),
            "quadruple" if list(&rule["digits"]).is_empty() => return None,
            "quadruple" => format!("ContainAtLeast~{}~{}", joined(list(&rule["digits"]), "_"), cells()?),
            "row-indexer" => format!("Indexing~R~{}", cells()?),
            "column-indexer" => format!("Indexing~C~{}", cells()?),
            "same-region" => format!("SameValues~{}~{}", list(&rule["cells"]).len(), self.regions(&rule["cells"])?),
            "different-regions" => format!("AllDifferent~{}", self.regions(&rule["cells"])?),
            "chaos-arrow" | "chaos-count" | "region-count" if offset <= 1 => self.chaos_clue(name, rule, offset)?,
            "entropic-line" if self.sudoku.digits() != Values::between(1, 9) || !rule["groups"].is_null() => {
                self.grouped_line(rule)?
            }
            "region-sum-line" if !self.has_boxes || rule["whole-regions"] == true => return None,
            "region-sum-line" if !self.cells(&rule["cells"])?.iter().all(|&cell| self.sudoku.grid().contains(cell)) => {
                return None;
            }
            "region-sum-line" if list(&rule["cells"]).first() == list(&rule["cells"]).last() => return None,
            "killer-cage" if rule["sum"] == 0 => return None,
            "sum-line" if rule["sum"].as_u64()? > 30 => return None,
            _ => self.listing(name, rule)?,
        };
        self.item(item)
    }

    /// The item for a rule that is among the [`LISTINGS`].
    fn listing(&self, name: &str, rule: &Value) -> Option<String> {
        let listing = LISTINGS.iter().find(|listing| listing.rule == name)?;
        let count = self.sudoku.digits().len();
        let usual = match name {
            "whispers" => count.div_ceil(2),
            "lockout-line" => count / 2,
            "modular-line" => 3,
            _ => 0,
        };
        let number = listing.number.map(|key| format!("~{}", rule[key].as_u64().unwrap_or(usual as u64)));
        let mut cells = self.cells(&rule["cells"])?;
        let is_loop = name == "sum-line" && cells.len() > 1 && cells.first() == cells.last();
        if name == "sum-line" && !is_loop && self.sudoku.digits().contains(0) {
            // ISS would let it be all zeros.
            return None;
        } else if name == "renban" {
            cells = Vec::from_iter(IndexSet::<Cell>::from_iter(cells));
        }
        let (cells, end) = if is_loop { (&cells[1..], "~LOOP") } else { (&cells[..], "") };
        Some(format!("{}{}~{}{end}", listing.class, number.unwrap_or_default(), self.names(cells)?))
    }

    /// A pill that is not in reading order is left to be written as a sum.
    fn arrow(&self, rule: &Value) -> Option<String> {
        let bulb = self.cells(&rule["bulb"])?;
        let cells = self.listed(&rule["cells"])?;
        let follows = |&[a, b]: &[Cell; 2]| self.sudoku.general.neighbours(a, &[Step::RIGHT, Step::DOWN]).contains(&b);
        let is_pill = bulb.len() <= 3 && bulb.array_windows().all(follows) && self.sudoku.size() <= 9;
        let class = match bulb.len() {
            1 => "Arrow".to_owned(),
            length if is_pill => format!("PillArrow~{length}"),
            _ => return None,
        };
        Some(format!("{class}~{}~{cells}", self.names(&bulb)?))
    }

    /// An entropic line with groups other than ISS's, as a table: cells that are near enough are in different groups.
    fn grouped_line(&self, rule: &Value) -> Option<String> {
        let groups: Option<Vec<Vec<u32>>> = serde_json::from_value(rule["groups"].clone()).ok()?;
        let groups = self.sudoku.groups_or_bands(groups.as_deref()).ok()?;
        if groups.len() < 2 {
            return None;
        }
        let cells = self.cells(&rule["cells"])?;
        let group = |digit| groups.iter().position(|group| group.contains(digit));
        let table = self.table(|a, b| group(a).zip(group(b)).is_some_and(|(a, b)| a != b));
        let windows = cells.windows(groups.len().min(cells.len())).map(|window| self.names(window));
        Some(format!("PairX~{table}~{}", windows.collect::<Option<Vec<_>>>()?.join("~~")))
    }

    fn chaos_clue(&self, name: &str, rule: &Value, offset: u64) -> Option<String> {
        let cell = self.cells(&rule["cell"])?[0];
        let key = if name == "chaos-arrow" { "arms" } else { "cells" };
        let around = [cell].into_iter().chain(self.sudoku.general.neighbours(cell, &Step::KING));
        let regions = match (name, &rule[key]) {
            ("chaos-arrow", Value::Null) => return Some(format!("ChaosArrow~{}~{offset}", self.name(cell)?)),
            ("chaos-arrow", arms) => {
                list(arms).iter().map(|arm| self.regions(arm)).collect::<Option<Vec<_>>>()?.join("~-~")
            }
            (_, Value::Null) => self.regions(&around.map(|cell| self.sudoku.grid().name(cell)).collect())?,
            (_, cells) => self.regions(cells)?,
        };
        let cell = self.name(cell)?;
        Some(match name {
            "region-count" => format!("CountDistinct~{cell}~{regions}"),
            "chaos-arrow" => format!("ChaosArrow~{cell}~{offset}~{regions}"),
            _ => format!("ChaosCount~{cell}~{offset}~{regions}"),
        })
    }
}
