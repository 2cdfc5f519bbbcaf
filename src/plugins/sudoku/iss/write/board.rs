//! What ISS says once for the whole puzzle: its board, its negative rules, and whether ranks may tie.

use indexmap::IndexSet;
use serde_json::Value;

use super::Writing;
use crate::engine::Form;
use crate::plugins::sudoku::frame::boxes_of;

impl Writing {
    pub(super) fn board(&mut self) {
        let houses = self.sudoku.houses.clone();
        let frame = &houses.frame;
        let grid = &houses.frame.grid;
        let side = houses.frame.longer_side();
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
            for region in houses.regions.iter() {
                self.form(&Form::Distinct(region.clone()));
            }
        }
        for (group, panel) in frame.extra.iter().enumerate() {
            let count = panel.cells().count();
            let width = panel.grid.width();
            let size = if width == grid.width() { count.to_string() } else { format!("{}x{width}", count / width) };
            if let Some(letters) = self.group(group).strip_prefix('V') {
                self.item(format_args!("Var~{letters}~~{size}"));
            }
        }
    }

    /// Writes the negative rules if ISS has classes for them all.
    pub(super) fn negatives(&mut self, rules: &[Value]) {
        let all = nested(rules);
        let count = |test: &dyn Fn(&Value) -> bool| all.iter().filter(|rule| test(rule)).count();
        let negative = |marks: &str| {
            count(&|rule| rule["type"] == "negative" && rule["marks"] == marks && rule["values"].is_null())
        };
        let black = negative("black-dot");
        let xv = negative("xv");
        let white = negative("white-dot");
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
            for class in dots.into_iter().chain(sums) {
                self.item(class);
            }
        }
    }

    pub(super) fn ties(&mut self, rules: &[Value]) {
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
}

/// The rules, and those within them.
fn nested(rules: &[Value]) -> Vec<&Value> {
    let within = |rule| nested(Value::as_array(rule).map_or(&[], Vec::as_slice));
    rules.iter().flat_map(|rule| [rule].into_iter().chain(within(&rule["rules"]))).collect()
}
