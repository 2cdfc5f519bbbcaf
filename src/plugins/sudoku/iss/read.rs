//! From items to a definition: the walk through the blocks, and the givens.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Map, Value, json};

use super::board::{Board, Layer, Place};
use super::classes::{self, LAYOUT, LISTINGS, NEIGHBOURS, OUTSIDE, SWITCHES, WHOLE_GRID};
use super::codes::read_bits;
use super::items::{Item, Packed, number, numbers};
use crate::Error;
use crate::definition::{Context, Definition, Unread};
use crate::engine::{Cell, Values};
use crate::plugins::sudoku::frame::digit_among;
use crate::read::unknown;

/// `Replicate` multiplies its block, so the cells and items that come of it are bounded.
const BUDGET: usize = 1 << 19;

pub(super) fn definition(text: &str, context: &Context) -> Result<Definition, Error> {
    let packed = Packed::new(text);
    let (items, unclosed) = packed.items()?;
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
    for cells in board.further_regions() {
        reading.add("extra-region", json!({ "cells": reading.grid_names(&cells) }));
    }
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
    let clash = clash.map(|(&place, _)| {
        format!(
            "{} has givens that disagree; if these lines are several puzzles, put `---` between them",
            board.name(place)
        )
    });
    let unclosed = unclosed.map(|class| format!("`.{class}` is not closed by `.End`, so the text may be cut short"));
    let unread = clash.into_iter().chain(unclosed).map(Unread::Change);
    Ok(unread.fold(Definition::from_keys(keys, None, context)?, Definition::with_unread))
}

pub(super) struct Reading<'a> {
    pub(super) board: &'a Board,
    /// The outermost block.
    pub(super) items: &'a [Item<'a>],
    pub(super) rules: Vec<Value>,
    givens: BTreeMap<Place, Values>,
    /// The rules that a later item may replace or add to.
    pub(super) known: HashMap<String, usize>,
    /// The origin and target of each `Replicate` that is being applied.
    pub(super) moves: Vec<(Place, Place)>,
    pub(super) depth: usize,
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

    pub(super) fn limit(&mut self, place: Place, digits: Values) {
        if self.is_optional || place.layer == Layer::Regions {
            self.add("only", json!({ "over": self.board.name(place), "symbol": Vec::from_iter(digits) }));
        } else {
            *self.givens.entry(place).or_insert(digits) &= digits;
        }
    }
}
