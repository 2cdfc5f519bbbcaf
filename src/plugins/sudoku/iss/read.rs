//! From items to a definition: the walk through blocks, and the classes that have a rule of their own name.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::board::{Board, Layer, Place};
use super::classes::{self, LAYOUT, LISTINGS, Listing, NEIGHBOURS, OUTSIDE, SWITCHES, WHOLE_GRID};
use super::codes::read_bits;
use super::items::{Item, Packed, number, numbers};
use crate::Error;
use crate::definition::{Context, Definition, unknown};
use crate::engine::{Cell, Values};
use crate::grid::Step;
use crate::plugins::sudoku::frame::{boxes_of, digit_among};
use crate::plugins::sudoku::rules::windows;

/// `Replicate` multiplies its block, so the cells and items that come of it are bounded.
const BUDGET: usize = 1 << 19;

pub(super) fn definition(text: &str, context: &Context) -> Result<Definition, Error> {
    let packed = Packed::new(text);
    let items = packed.items()?;
    let board = Board::new(&items)?;
    let mut reading = Reading {
        board: &board,
        items: &items,
        rules: Vec::new(),
        givens: BTreeMap::new(),
        known: HashMap::new(),
        moves: Vec::new(),
        depth: 0,
        is_optional: false,
        spent: 0,
    };
    board
        .further_regions()
        .into_iter()
        .for_each(|cells| reading.add("extra-region", json!({ "cells": reading.grid_names(&cells) })));
    reading.block(&items)?;
    let Reading { rules, givens, .. } = reading;

    let mut keys = board.keys();
    let given = |cell: Cell| givens.get(&cell.into()).and_then(|digits| digits.single());
    keys.insert("grid".into(), board.draw(given).into());
    let limited = givens.iter().filter(|(place, digits)| place.layer != Layer::Grid || digits.single().is_none());
    let candidates: Map<String, Value> =
        limited.map(|(&place, digits)| (board.name(place), digits.iter().collect())).collect();
    keys.extend((!candidates.is_empty()).then(|| ("candidates".into(), candidates.into())));
    keys.insert("rules".into(), rules.into());
    let clash = givens.iter().find(|(_, digits)| digits.is_empty()).filter(|_| text.trim().contains('\n'));
    let warning = clash.map(|(&place, _)| {
        format!(
            "{} has givens that disagree; if these lines are several puzzles, put `---` between them",
            board.name(place)
        )
    });
    Ok(warning.into_iter().fold(Definition::from_keys(keys, None, context)?, Definition::with_warning))
}

pub(super) struct Reading<'a> {
    pub(super) board: &'a Board,
    /// The outermost block.
    items: &'a [Item<'a>],
    pub(super) rules: Vec<Value>,
    givens: BTreeMap<Place, Values>,
    /// The rules that a later item may replace or add to.
    pub(super) known: HashMap<String, usize>,
    /// The origin and target of each `Replicate` that is being applied.
    moves: Vec<(Place, Place)>,
    depth: usize,
    /// Whether this is within an `Or`.
    pub(super) is_optional: bool,
    spent: usize,
}

impl Reading<'_> {
    pub(super) fn add(&mut self, rule: &str, keys: Value) {
        let mut table = Map::from_iter([("type".to_owned(), rule.into())]);
        table.extend(keys.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value.clone())));
        self.rules.push(table.into());
    }

    /// Adds a rule in place of any earlier one with the same key, unless it is in a block.
    fn put(&mut self, key: String, rule: &str, keys: Value) {
        self.add(rule, keys);
        let last = self.rules.len() - 1;
        if self.depth == 0
            && let Some(earlier) = Some(*self.known.entry(key).or_insert(last)).filter(|&it| it != last)
        {
            self.rules.swap_remove(earlier);
        }
    }

    pub(super) fn spend(&mut self, size: usize) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(size);
        if self.spent > BUDGET { Err(Error::limit(format!("the items come to over {BUDGET} cells"))) } else { Ok(()) }
    }

    pub(super) fn place(&self, name: &str) -> Result<Place, Error> {
        let moved = |place, &(origin, target): &(Place, Place)| self.board.moved(place, origin, target);
        let place = self.moves.iter().rev().try_fold(self.board.place(name)?, moved);
        place.ok_or_else(|| Error::input(format!("`Replicate` moves {name} off its grid")))
    }

    pub(super) fn places(&self, names: &[&str]) -> Result<Vec<Place>, Error> {
        names.iter().map(|name| self.place(name)).collect()
    }

    pub(super) fn names(&self, places: &[Place]) -> Vec<String> {
        places.iter().map(|&place| self.board.name(place)).collect()
    }

    pub(super) fn grid_names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.board.grid.name(cell)).collect()
    }

    pub(super) fn digits(&self, text: &str) -> Result<Vec<u32>, Error> {
        numbers(text)?.into_iter().map(|digit| digit_among(digit, self.board.digits)).collect()
    }

    fn block(&mut self, items: &[Item<'_>]) -> Result<(), Error> {
        items.iter().try_for_each(|item| self.item(item).map_err(|error| item.locate(error)))
    }

    fn item(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let class = item.class;
        self.spend(item.arguments.len() + item.argument(0).len() / 64 + 4)?;
        let switch = SWITCHES.iter().find(|switch| switch.0 == class);
        if self.depth > 0 && (switch.is_some() || LAYOUT.contains(&class) || WHOLE_GRID.contains(&class)) {
            Err(Error::input("a rule on the whole grid cannot be in a block"))
        } else if switch.is_some() || WHOLE_GRID.contains(&class) {
            self.whole_grid(item, switch.map(|switch| switch.1))
        } else if let Some(listing) = LISTINGS.iter().find(|listing| listing.class == class) {
            self.listing(listing, item)
        } else if let Some(&(_, rule)) = NEIGHBOURS.iter().find(|known| known.0 == class) {
            self.neighbours(rule, item)
        } else if let Some(&(_, rule, key)) = OUTSIDE.iter().find(|known| known.0 == class) {
            [false, true].into_iter().try_for_each(|is_far| {
                self.outside(rule, key, item.argument(0), is_far, item.argument(1 + usize::from(is_far)))
            })
        } else {
            match class {
                "Given" => item.arguments.iter().try_for_each(|given| self.given(given)),
                "Or" | "And" | "Replicate" => self.nested(item),
                "Sandwich" => self.outside("sandwich", "sum", item.argument(1), false, item.argument(0)),
                "LittleKiller" => self.little_killer(item),
                "Arrow" => self.arrow(1, item.from(0)),
                "PillArrow" => self.arrow(number(item.argument(0))?, item.from(1)),
                "Quad" => self.quad(item),
                _ if class == "SearchPriority" || LAYOUT.contains(&class) => Ok(()),
                _ => self.general(item).unwrap_or_else(|| Err(unknown("class", class, classes::all()))),
            }
        }
    }

    fn nested(&mut self, item: &Item<'_>) -> Result<(), Error> {
        self.depth += 1;
        match item.class {
            "And" => self.block(&item.block)?,
            "Or" => {
                let outer = (std::mem::take(&mut self.rules), std::mem::replace(&mut self.is_optional, true));
                let mut alternatives = Vec::new();
                for alternative in item.block.chunks(1) {
                    self.block(alternative)?;
                    let all = <[Value; 1]>::try_from(std::mem::take(&mut self.rules));
                    alternatives
                        .push(all.map_or_else(|rules| json!({ "type": "all-of", "rules": rules }), |[only]| only));
                }
                (self.rules, self.is_optional) = outer;
                self.add("any-of", json!({ "rules": alternatives }));
            }
            _ => {
                let origin =
                    self.board.place(Some(item.argument(1)).filter(|name| !name.is_empty()).unwrap_or("R1C1"))?;
                for offset in read_bits(item.argument(0))? {
                    if origin.index + offset >= self.board.extent(origin.layer).0 {
                        return Err(Error::input("it names a cell beyond the grid"));
                    }
                    self.spend(1)?;
                    self.moves.push((origin, Place { index: origin.index + offset, ..origin }));
                    self.block(&item.block)?;
                    self.moves.pop();
                }
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn given(&mut self, given: &str) -> Result<(), Error> {
        let (name, digits) = given.split_once('_').ok_or_else(|| Error::input("write a given like R1C1_5"))?;
        self.limit(self.place(name)?, self.digits(digits)?.into_iter().collect());
        Ok(())
    }

    fn limit(&mut self, place: Place, digits: Values) {
        if self.is_optional || place.layer == Layer::Regions {
            self.add("only", json!({ "over": self.board.name(place), "symbol": Vec::from_iter(digits) }));
        } else {
            *self.givens.entry(place).or_insert(digits) &= digits;
        }
    }

    fn whole_grid(&mut self, item: &Item<'_>, switch: Option<&str>) -> Result<(), Error> {
        let (board, grid) = (self.board, &self.board.grid);
        let has = |classes: &[&str]| has_any(self.items, classes);
        let mut regions = Vec::new();
        self.spend(grid.area())?;
        match (item.class, item.argument(0)) {
            ("Windoku", _) if board.region_size.is_some() || boxes_of(board.digits.len(), grid).is_none() => {
                regions = board.region_size.and(board.box_shape).map(|shape| windows(grid, shape)).unwrap_or_default();
            }
            ("Doppelganger", _) => self.add("doppelganger", json!({ "lacking": board.lacking() })),
            _ if let Some(rule) = switch => self.add(rule, json!({})),
            ("Diagonal", "1") => self.add("diagonal", json!({ "direction": "positive" })),
            ("Diagonal", "-1") => self.add("diagonal", json!({ "direction": "negative" })),
            ("DisjointSets", _) if board.has_boxes && !board.is_chaos => self.add("disjoint-groups", json!({})),
            ("DisjointSets", _) => {
                let places =
                    |(rows, columns): (usize, usize)| grid.regions(|row, column| (row % rows, column % columns));
                regions = board.box_shape.map(places).unwrap_or_default();
            }
            ("AntiConsecutive", _) if has(&["WhiteDot", "BlackDot"]) => {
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
        regions.iter().for_each(|cells| self.add("extra-region", json!({ "cells": self.grid_names(cells) })));
        Ok(())
    }

    fn listing(&mut self, listing: &Listing, item: &Item<'_>) -> Result<(), Error> {
        let has_number =
            listing.number.is_some() && (item.class != "Whisper" || self.board.place(item.argument(0)).is_err());
        let value = if has_number { number::<u32>(item.argument(0))? } else { 5 };
        let mut cells = match item.from(usize::from(has_number)) {
            [first, rest @ .., "LOOP"] if item.class == "SumLine" => {
                self.places(&[&[*first], rest, &[*first]].concat())?
            }
            names => self.places(names)?,
        };
        let set: Vec<Place> = IndexSet::<Place>::from_iter(cells.iter().copied()).into_iter().collect();
        let mut keys = Map::from_iter(listing.number.map(|key| (key.to_owned(), value.into())));
        match item.class {
            _ if cells.len() < listing.least => return Ok(()),
            "RegionSumLine" if !self.board.is_chaos && !self.board.has_boxes => return self.pieces_of_line(&cells),
            "Cage" if value == 0 || set.len() < cells.len() => {
                if value != 0 {
                    self.add("sum", json!({ "over": self.names(&cells).join(" "), "total": value }));
                }
                (cells, keys) = (set, Map::new());
            }
            "SumLine" if cells.first() == cells.last() && cells.len() > 2 && item.arguments.last() != Some(&"LOOP") => {
                return Err(Error::unsupported("a sum line that ends where it starts must be a `LOOP`"));
            }
            _ => {}
        }
        keys.insert("cells".into(), self.names(&cells).into());
        self.add(listing.rule, keys.into());
        Ok(())
    }

    /// A region sum line on a board with no boxes. In ISS a stretch that lies in no piece is a part of it too.
    fn pieces_of_line(&mut self, cells: &[Place]) -> Result<(), Error> {
        let piece =
            |place: &Place| self.board.pieces.iter().rposition(|it| it.iter().any(|&cell| *place == cell.into()));
        let parts: Vec<String> =
            cells.chunk_by(|a, b| piece(a) == piece(b)).map(|it| self.names(it).join(" ")).collect();
        if cells.iter().all(|place| piece(place).is_some()) && self.board.further_regions().is_empty() {
            self.add("region-sum-line", json!({ "cells": self.names(cells) }));
        } else if parts.len() > 1 {
            self.add("equal-sums", json!({ "over": parts }));
        }
        Ok(())
    }

    fn neighbours(&mut self, rule: &str, item: &Item<'_>) -> Result<(), Error> {
        let (cells, before) = (self.places(item.from(0))?, self.rules.len());
        self.spend(cells.len().saturating_pow(2) / 4)?;
        for (index, &later) in cells.iter().enumerate() {
            for &earlier in cells[..index].iter().filter(|&&earlier| self.board.share_a_side(earlier, later)) {
                self.add(rule, json!({ "cells": self.names(&[earlier, later]) }));
            }
        }
        if self.rules.len() == before { Err(Error::input("no two of its cells share a side")) } else { Ok(()) }
    }

    fn outside(&mut self, rule: &str, key: &str, line: &str, is_far: bool, clue: &str) -> Result<(), Error> {
        let (side, index) = match (line.split_at_checked(1), is_far) {
            _ if !self.moves.is_empty() => return Err(Error::input("an outside clue cannot be replicated")),
            (Some(("R", index)), _) => (if is_far { "right" } else { "left" }, index),
            (Some(("C", index)), _) => (if is_far { "bottom" } else { "top" }, index),
            _ => return Err(Error::input("write a line like R3 or C3")),
        };
        let index: usize = number(index)?;
        if !clue.is_empty() {
            let mut keys = json!({ "side": side, "index": index, key: number::<u32>(clue)? });
            let ties = self.items.iter().rfind(|item| rule == "full-rank" && item.class == "FullRankTies");
            if ties.is_some_and(|item| item.argument(0) == "any") {
                keys["ties"] = true.into();
            }
            self.put(format!("{rule} {side} {index}"), rule, keys);
        }
        Ok(())
    }

    fn little_killer(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let (grid, start) = (&self.board.grid, self.place(item.argument(1))?);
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
        let edge = edges.into_iter().find(enters).filter(|_| start.layer == Layer::Grid);
        let (_, direction, _) = edge.ok_or_else(|| Error::input("no diagonal starts at its cell"))?;
        let (start, sum) = (self.board.name(start), number::<u32>(item.argument(0))?);
        self.put(
            format!("diagonal {start}"),
            "little-killer",
            json!({ "start": start, "direction": direction, "sum": sum }),
        );
        Ok(())
    }

    fn arrow(&mut self, bulb: usize, names: &[&str]) -> Result<(), Error> {
        let mut cells = self.places(names)?;
        if !(1..=3).contains(&bulb) || cells.len() <= bulb {
            return Err(Error::input("it needs a bulb of 1 to 3 cells, and a shaft"));
        }
        cells[..bulb].sort_unstable();
        for &later in cells[1..bulb].iter().filter(|_| self.board.digits.contains(10)) {
            self.limit(later, self.board.digits & Values::below(10));
        }
        self.add("arrow", json!({ "bulb": self.names(&cells[..bulb]), "cells": self.names(&cells[bulb..]) }));
        Ok(())
    }

    fn quad(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let first = self.place(item.argument(0))?;
        let (origin, width) = (Place { index: 0, ..first }, self.board.extent(first.layer).1);
        let square = [0, 1, width, width + 1].map(|index| self.board.moved(Place { index, ..first }, origin, first));
        let cells: Vec<Place> =
            square.into_iter().collect::<Option<_>>().ok_or_else(|| Error::input("it lies off the grid"))?;
        let keys = json!({ "cells": self.names(&cells), "digits": self.digits(&item.from(1).join("_"))? });
        self.put(format!("corner {}", self.board.name(first)), "quadruple", keys);
        Ok(())
    }
}

fn has_any(items: &[Item<'_>], classes: &[&str]) -> bool {
    items.iter().any(|item| classes.contains(&item.class) || has_any(&item.block, classes))
}
