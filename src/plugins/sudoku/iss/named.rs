//! The classes that have a rule of their own name.

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::board::{Address, Section};
use super::classes::Listing;
use super::items::{Item, number};
use super::read::IssImporter;
use crate::Error;
use crate::engine::{Cell, Values};
use crate::grid::Step;
use crate::plugins::sudoku::frame::boxes_of;
use crate::plugins::sudoku::rules::windows;

impl IssImporter<'_> {
    /// Adds a rule in place of any earlier one with the same key, unless it is in a block.
    fn put(&mut self, key: String, rule: &str, keys: Value) {
        self.add(rule, keys);
        let last = self.rules.len() - 1;
        if self.depth == 0 {
            let first = *self.known.entry(key).or_insert(last);
            if first != last {
                self.rules.swap_remove(first);
            }
        }
    }

    pub(super) fn whole_grid(&mut self, item: &Item<'_>, switch: Option<&str>) -> Result<(), Error> {
        let board = self.board;
        let grid = &self.board.grid;
        let mut regions = Vec::new();
        self.spend(grid.area() + board.pieces.len())?;
        match (item.class, item.argument(0)) {
            ("Windoku", _) if board.region_size.is_some() || boxes_of(board.digits.len(), grid).is_none() => {
                if board.region_size.is_some()
                    && let Some(shape) = board.box_shape
                {
                    regions = windows(grid, shape);
                }
            }
            ("Doppelganger", _) => self.add("doppelganger", json!({ "lacking": board.lacking() })),
            _ if let Some(rule) = switch => self.add(rule, json!({})),
            ("Diagonal", "1") => self.add("diagonal", json!({ "direction": "positive" })),
            ("Diagonal", "-1") => self.add("diagonal", json!({ "direction": "negative" })),
            ("DisjointSets", _) if board.has_boxes && !board.is_chaos => self.add("disjoint-groups", json!({})),
            ("DisjointSets", _) => {
                if let Some((rows, columns)) = board.box_shape {
                    regions = grid.regions(|row, column| (row % rows, column % columns));
                }
            }
            ("AntiConsecutive", _) if self.has_dots => {
                self.add("difference", json!({ "over": "pairs orthogonal", "is": "!=", "total": 1 }));
            }
            ("AntiConsecutive", _) => self.add("non-consecutive", json!({})),
            ("StrictKropki", _) => {
                self.add("non-consecutive", json!({}));
                self.add("negative", json!({ "marks": "black-dot" }));
            }
            ("StrictXV", _) => self.add("negative", json!({ "marks": "xv" })),
            ("RegionSameValues", _) => self.same_houses(),
            ("FullRankTies", "none") => self.add("no-rank-ties", json!({})),
            ("FullRankTies", "only-unclued" | "any") => {}
            ("Diagonal", _) => return Err(Error::input("a diagonal is 1 or -1")),
            _ => return Err(Error::input("ties are `none`, `only-unclued` or `any`")),
        }
        for cells in &regions {
            self.add("extra-region", json!({ "cells": self.grid_names(cells) }));
        }
        Ok(())
    }

    pub(super) fn listing(&mut self, listing: &Listing, item: &Item<'_>) -> Result<(), Error> {
        // A whisper may leave its number out, which is then 5.
        let has_number =
            listing.number.is_some() && (item.class != "Whisper" || self.board.place(item.argument(0)).is_err());
        let value = if has_number { number::<u32>(item.argument(0))? } else { 5 };
        let mut cells = match item.from(usize::from(has_number)) {
            [first, rest @ .., "LOOP"] if item.class == "SumLine" => {
                self.places(&[&[*first], rest, &[*first]].concat())?
            }
            names => self.places(names)?,
        };
        let set: Vec<Address> = IndexSet::<Address>::from_iter(cells.iter().copied()).into_iter().collect();
        let mut keys = Map::from_iter(listing.number.map(|key| (key.to_owned(), value.into())));
        match item.class {
            _ if cells.len() < listing.least => return Ok(()),
            "RegionSumLine" if !self.board.is_chaos => return self.pieces_of_line(&cells),
            "Cage" if value == 0 || set.len() < cells.len() => {
                if value != 0 {
                    self.add("sum", json!({ "over": self.names(&cells).join(" "), "total": value }));
                }
                cells = set;
                keys = Map::new();
            }
            "SumLine" if cells.first() == cells.last() && cells.len() > 1 && item.arguments.last() != Some(&"LOOP") => {
                return Err(Error::unsupported("a sum line that ends where it starts must be a `LOOP`"));
            }
            _ => {}
        }
        keys.insert("cells".into(), self.names(&cells).into());
        if item.class == "SumLine" && self.board.digits.contains(0) && item.arguments.last() != Some(&"LOOP") {
            // In ISS a line that is no loop may also be all zeros.
            keys.insert("type".into(), listing.rule.into());
            let zeros = json!({ "type": "only", "over": self.names(&cells).join(" "), "symbol": 0 });
            self.add("any-of", json!({ "rules": [keys, zeros] }));
        } else {
            self.add(listing.rule, keys.into());
        }
        Ok(())
    }

    /// In ISS a stretch of a region sum line that lies in no region is a part of it too, and the line is never a loop.
    fn pieces_of_line(&mut self, cells: &[Address]) -> Result<(), Error> {
        self.spend(self.board.pieces.len().saturating_mul(cells.len()))?;
        let regions = if self.board.has_boxes { self.board.boxes() } else { self.board.pieces.clone() };
        let piece =
            |place: &Address| regions.iter().rposition(|region| region.iter().any(|&cell| *place == cell.into()));
        let parts: Vec<String> =
            cells.chunk_by(|a, b| piece(a) == piece(b)).map(|part| self.names(part).join(" ")).collect();
        if cells.iter().all(|place| piece(place).is_some())
            && cells.first() != cells.last()
            && (self.board.has_boxes || self.board.further_regions().is_empty())
        {
            self.add("region-sum-line", json!({ "cells": self.names(cells) }));
        } else if parts.len() > 1 {
            self.add("equal-sums", json!({ "over": parts }));
        }
        Ok(())
    }

    pub(super) fn neighbours(&mut self, rule: &str, item: &Item<'_>) -> Result<(), Error> {
        let cells = self.places(item.from(0))?;
        let before = self.rules.len();
        self.spend(cells.len().saturating_pow(2) / 4)?;
        for (index, &later) in cells.iter().enumerate() {
            for &earlier in cells[..index].iter().filter(|&&earlier| self.board.share_a_side(earlier, later)) {
                self.add(rule, json!({ "cells": self.names(&[earlier, later]) }));
            }
        }
        if self.rules.len() == before { Err(Error::input("no two of its cells share a side")) } else { Ok(()) }
    }

    pub(super) fn outside(&mut self, rule: &str, key: &str, line: &str, is_far: bool, clue: &str) -> Result<(), Error> {
        let (side, index) = match (line.split_at_checked(1), is_far) {
            _ if !self.moves.is_empty() => return Err(Error::input("an outside clue cannot be replicated")),
            (Some(("R", index)), _) => (if is_far { "right" } else { "left" }, index),
            (Some(("C", index)), _) => (if is_far { "bottom" } else { "top" }, index),
            _ => return Err(Error::input("write a line like R3 or C3")),
        };
        let index: usize = number(index)?;
        if !clue.is_empty() {
            let mut keys = json!({ "side": side, "index": index, key: number::<u32>(clue)? });
            if rule == "full-rank" && self.ranks_may_tie {
                keys["ties"] = true.into();
            }
            self.put(format!("{rule} {side} {index}"), rule, keys);
        }
        Ok(())
    }

    pub(super) fn little_killer(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let grid = &self.board.grid;
        let start = self.place(item.argument(1))?;
        let (row, column) = grid.position(Cell::new(start.index));
        let edges = [
            (column == 0, "down-right", Step::new(1, 1)),
            (row == 0, "down-left", Step::new(1, -1)),
            (column + 1 == grid.width(), "up-left", Step::new(-1, -1)),
            (row + 1 == grid.height(), "up-right", Step::new(-1, 1)),
        ];
        let enters = |&(is_on_edge, _, step): &(bool, &str, Step)| {
            is_on_edge && grid.step(Cell::new(start.index), step).is_some()
        };
        let direction = match edges.into_iter().find(enters) {
            Some((_, direction, _)) if start.section == Section::Grid => direction,
            _ => return Err(Error::input("no diagonal starts at its cell")),
        };
        let start = self.board.name(start);
        let sum = number::<u32>(item.argument(0))?;
        self.put(
            format!("diagonal {start}"),
            "little-killer",
            json!({ "start": start, "direction": direction, "sum": sum }),
        );
        Ok(())
    }

    pub(super) fn arrow(&mut self, bulb: usize, names: &[&str]) -> Result<(), Error> {
        let mut cells = self.places(names)?;
        if !(1..=3).contains(&bulb) || cells.len() <= bulb {
            return Err(Error::input("it needs a bulb of 1 to 3 cells, and a shaft"));
        }
        cells[..bulb].sort_unstable();
        if self.board.digits.contains(10) {
            for &later in &cells[1..bulb] {
                self.limit(later, self.board.digits & Values::below(10));
            }
        }
        self.add("arrow", json!({ "bulb": self.names(&cells[..bulb]), "cells": self.names(&cells[bulb..]) }));
        Ok(())
    }

    pub(super) fn quad(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let first = self.place(item.argument(0))?;
        let origin = Address { index: 0, ..first };
        let width = self.board.width(first.section);
        let mut cells = Vec::new();
        for index in [0, 1, width, width + 1] {
            let cell = self.board.moved(Address { index, ..first }, origin, first);
            cells.push(cell.ok_or_else(|| Error::input("it lies off the grid"))?);
        }
        let keys = json!({ "cells": self.names(&cells), "digits": self.digits(&item.from(1).join("_"))? });
        self.put(format!("corner {}", self.board.name(first)), "quadruple", keys);
        Ok(())
    }
}
