//! The rules that have a class of their own.

use std::fmt::Display;

use indexmap::IndexSet;
use serde_json::Value;

use super::super::classes::{LISTINGS, NEIGHBOURS, OUTSIDE, SWITCHES};
use super::{Writing, joined, list, text};
use crate::engine::{Cell, Values};
use crate::grid::Step;

impl Writing {
    pub(super) fn whole_grid(&mut self, name: &str, rule: &Value) -> Option<()> {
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
    pub(super) fn mark(&self, rule: &Value) -> Option<String> {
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

    pub(super) fn named(&mut self, name: &str, rule: &Value, is_optional: bool) -> Option<()> {
        if let Some(&(class, _, key)) =
            OUTSIDE.iter().chain(&[("Sandwich", "sandwich", "sum")]).find(|known| known.1 == name)
        {
            let axis = if rule["side"] == "left" || rule["side"] == "right" { 'R' } else { 'C' };
            let line = format!("{axis}{}", rule["index"]);
            let clue = &rule[key];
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
        let count = self.sudoku.digits().len();
        let cells = || self.listed(&rule["cells"]);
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
            "region-sum-line" if !self.cells(&rule["cells"])?.iter().all(|&it| self.sudoku.grid().contains(it)) => {
                return None;
            }
            "region-sum-line" if list(&rule["cells"]).first() == list(&rule["cells"]).last() => return None,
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
                let is_loop = name == "sum-line" && cells.len() > 1 && cells.first() == cells.last();
                if name == "sum-line" && !is_loop && self.sudoku.digits().contains(0) {
                    // ISS would let it be all zeros.
                    return None;
                } else if name == "renban" {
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
        let bulb = self.cells(&rule["bulb"])?;
        let cells = self.listed(&rule["cells"])?;
        let follows = |&[a, b]: &[Cell; 2]| self.sudoku.general.neighbours(a, &[Step::RIGHT, Step::DOWN]).contains(&b);
        let is_pill = bulb.len() <= 3 && bulb.array_windows().all(follows) && self.sudoku.size() <= 9;
        let class =
            if bulb.len() == 1 { "Arrow".to_owned() } else { is_pill.then(|| format!("PillArrow~{}", bulb.len()))? };
        Some(format!("{class}~{}~{cells}", self.names(&bulb)?))
    }

    /// An entropic line with groups other than ISS's, as a pattern for each order of the groups' first cells.
    fn grouped_line(&self, rule: &Value) -> Option<String> {
        let groups: Option<Vec<Vec<u32>>> = serde_json::from_value(rule["groups"].clone()).ok()?;
        let groups = self.sudoku.groups_or_bands(groups.as_deref()).ok()?;
        let cells = self.cells(&rule["cells"])?;
        let group = |digit| groups.iter().position(|group| group.contains(digit));
        let table = self.table(|a, b| group(a).zip(group(b)).is_some_and(|(a, b)| a != b));
        let windows = cells.windows(groups.len().min(cells.len())).map(|window| self.names(window));
        Some(format!("PairX~{table}~{}", windows.collect::<Option<Vec<_>>>().filter(|_| groups.len() > 1)?.join("~~")))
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
        Some(match name {
            "region-count" => format!("CountDistinct~{}~{regions}", self.name(cell)?),
            _ => format!(
                "Chaos{}~{}~{offset}~{regions}",
                if key == "arms" { "Arrow" } else { "Count" },
                self.name(cell)?
            ),
        })
    }
}
