//! What ISS says once for the whole puzzle: its board, its negative rules, and whether ranks may tie.

use indexmap::IndexSet;
use serde_json::Value;

use super::IssExporter;
use crate::engine::Form;
use crate::plugins::sudoku::frame::boxes_of;

impl IssExporter {
    pub(super) fn board(&mut self) {
        let houses = self.sudoku.houses.clone();
        let frame = &houses.frame;
        let grid = &houses.frame.grid;
        let side = houses.frame.longer_side();
        let [low, high] = [frame.digits.min(), frame.digits.max()].map(Option::unwrap_or_default);
        let raw = if frame.is_latin { "" } else { "~Raw" };
        self.item(format_args!("Shape~{}x{}~{low}-{high}{raw}", grid.height(), grid.width()));
        let first_size = houses.regions.first().map(Vec::len);
        let size = frame.chaos.or(first_size.filter(|size| (side..=frame.digits.len()).contains(size)));
        let boxes = |(rows, columns): (usize, usize)| grid.regions(|row, column| (row / rows, column / columns));
        self.has_boxes =
            frame.is_latin && boxes_of(size.unwrap_or(side), grid).map(boxes).as_ref() == Some(&houses.regions);
        if let Some(size) = size
            && size != side
        {
            self.item(format_args!("RegionSize~{size}"));
        }
        if !self.has_boxes && frame.is_latin {
            self.item("NoBoxes");
        }
        if frame.chaos.is_some() {
            self.item("ChaosConstruction");
        }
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
        let has = |name: &str| all.iter().any(|rule| rule["type"] == name);
        let mut negates_white = has("non-consecutive");
        let mut negates_black = false;
        let mut negates_xv = false;
        let mut negates_other = false;
        let mut are_marks_usual = true;
        for rule in &all {
            match (rule["type"].as_str(), rule["marks"].as_str()) {
                (Some("negative"), _) if !rule["values"].is_null() => negates_other = true,
                (Some("negative"), Some("white-dot")) => negates_white = true,
                (Some("negative"), Some("black-dot")) => negates_black = true,
                (Some("negative"), Some("xv")) => negates_xv = true,
                (Some("negative"), _) => negates_other = true,
                (Some("white-dot" | "black-dot" | "x" | "v"), _) => are_marks_usual &= self.mark(rule).is_some(),
                _ => {}
            }
        }
        let dots = match (negates_white, negates_black) {
            (true, true) if are_marks_usual => Some("StrictKropki"),
            (true, false) if !has("white-dot") && !has("black-dot") => Some("AntiConsecutive"),
            _ => None,
        };
        let sums = (negates_xv && are_marks_usual && !has("sum-dot")).then_some("StrictXV");
        self.spells_marks =
            negates_other || ((negates_white || negates_black) && dots.is_none()) || (negates_xv && sums.is_none());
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
    let mut all = Vec::new();
    for rule in rules {
        all.push(rule);
        if let Some(inner) = rule["rules"].as_array() {
            all.extend(nested(inner));
        }
    }
    all
}
