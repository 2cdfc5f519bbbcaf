//! From items to a definition: the walk through the blocks, and the givens.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Map, Value, json};

use super::board::{Address, Geometry, Section};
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
    let board = Geometry::new(&items)?;
    let ties = items.iter().rfind(|item| item.class == "FullRankTies");
    let mut importer = IssImporter {
        board: &board,
        has_dots: has_any(&items, &["WhiteDot", "BlackDot"]),
        ranks_may_tie: ties.is_some_and(|item| item.argument(0) == "any"),
        rules: Vec::new(),
        givens: BTreeMap::new(),
        known: HashMap::new(),
        moves: Vec::new(),
        depth: 0,
        is_optional: false,
        spent: 0,
    };
    for cells in board.further_regions() {
        importer.add("extra-region", json!({ "cells": importer.grid_names(&cells) }));
    }
    importer.block(&items)?;
    let IssImporter { rules, givens, .. } = importer;

    let mut keys = board.keys();
    let given = |cell: Cell| givens.get(&cell.into()).and_then(|digits| digits.single());
    keys.insert("grid".into(), board.draw(given).into());
    let mut candidates = Map::new();
    for (&place, digits) in &givens {
        if place.section != Section::Grid || digits.single().is_none() {
            candidates.insert(board.name(place), digits.iter().collect());
        }
    }
    if !candidates.is_empty() {
        keys.insert("candidates".into(), candidates.into());
    }
    keys.insert("rules".into(), rules.into());

    let mut definition = Definition::from_keys(keys, None, context)?;
    if text.trim().contains('\n')
        && let Some((&place, _)) = givens.iter().find(|(_, digits)| digits.is_empty())
    {
        let name = board.name(place);
        let clash =
            format!("{name} has givens that disagree; if these lines are several puzzles, put `---` between them");
        definition = definition.with_unread(Unread::Change(clash));
    }
    if let Some(class) = unclosed {
        let cut_short = format!("`.{class}` is not closed by `.End`, so the text may be cut short");
        definition = definition.with_unread(Unread::Change(cut_short));
    }
    Ok(definition)
}

fn has_any(items: &[Item<'_>], classes: &[&str]) -> bool {
    items.iter().any(|item| classes.contains(&item.class) || has_any(&item.block, classes))
}

/// Turns items into rules and givens.
pub(super) struct IssImporter<'a> {
    pub(super) board: &'a Geometry,
    /// Whether there is a white or black dot, in any block.
    pub(super) has_dots: bool,
    pub(super) ranks_may_tie: bool,
    pub(super) rules: Vec<Value>,
    givens: BTreeMap<Address, Values>,
    /// The rules that a later item may replace or add to.
    pub(super) known: HashMap<String, usize>,
    /// The origin and target of each `Replicate` that is being applied.
    pub(super) moves: Vec<(Address, Address)>,
    /// How many blocks are open.
    pub(super) depth: usize,
    /// Whether this is within an `Or`.
    pub(super) is_optional: bool,
    /// How much of the [`BUDGET`] is used.
    spent: usize,
}

impl IssImporter<'_> {
    pub(super) fn add(&mut self, rule: &str, keys: Value) {
        let mut table = Map::from_iter([("type".to_owned(), rule.into())]);
        if let Value::Object(keys) = keys {
            table.extend(keys);
        }
        self.rules.push(table.into());
    }

    pub(super) fn spend(&mut self, size: usize) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(size);
        if self.spent > BUDGET { Err(Error::limit(format!("the items come to over {BUDGET} cells"))) } else { Ok(()) }
    }

    pub(super) fn place(&self, name: &str) -> Result<Address, Error> {
        let moved = |place, &(origin, target): &(Address, Address)| self.board.moved(place, origin, target);
        let place = self.moves.iter().rev().try_fold(self.board.place(name)?, moved);
        place.ok_or_else(|| Error::input(format!("`Replicate` moves {name} off its grid")))
    }

    pub(super) fn places(&self, names: &[&str]) -> Result<Vec<Address>, Error> {
        names.iter().map(|name| self.place(name)).collect()
    }

    pub(super) fn names(&self, places: &[Address]) -> Vec<String> {
        places.iter().map(|&place| self.board.name(place)).collect()
    }

    pub(super) fn grid_names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.board.grid.name(cell)).collect()
    }

    pub(super) fn digits(&self, text: &str) -> Result<Vec<u32>, Error> {
        numbers(text)?.into_iter().map(|digit| digit_among(digit, self.board.digits)).collect()
    }

    fn block(&mut self, items: &[Item<'_>]) -> Result<(), Error> {
        for item in items {
            self.item(item).map_err(|error| item.locate(error))?;
        }
        Ok(())
    }

    fn item(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let class = item.class;
        self.spend(item.arguments.len() + item.argument(0).len() / 64 + 4)?;
        let switch = SWITCHES.iter().find(|&&(own, _)| own == class).map(|&(_, rule)| rule);
        if self.depth > 0 && (switch.is_some() || LAYOUT.contains(&class) || WHOLE_GRID.contains(&class)) {
            Err(Error::input("a rule on the whole grid cannot be in a block"))
        } else if switch.is_some() || WHOLE_GRID.contains(&class) {
            self.whole_grid(item, switch)
        } else if let Some(listing) = LISTINGS.iter().find(|listing| listing.class == class) {
            self.listing(listing, item)
        } else if let Some(&(_, rule)) = NEIGHBOURS.iter().find(|&&(own, _)| own == class) {
            self.neighbours(rule, item)
        } else if let Some(&(_, rule, key)) = OUTSIDE.iter().find(|&&(own, ..)| own == class) {
            self.outside(rule, key, item.argument(0), false, item.argument(1))?;
            self.outside(rule, key, item.argument(0), true, item.argument(2))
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
            "Or" => self.any_of(&item.block)?,
            _ => self.replicate(item)?,
        }
        self.depth -= 1;
        Ok(())
    }

    /// Each item is one alternative, however many rules it makes.
    fn any_of(&mut self, items: &[Item<'_>]) -> Result<(), Error> {
        let outer_rules = std::mem::take(&mut self.rules);
        let was_optional = std::mem::replace(&mut self.is_optional, true);
        let mut alternatives = Vec::new();
        for item in items {
            self.block(std::slice::from_ref(item))?;
            let mut rules = std::mem::take(&mut self.rules);
            alternatives.push(if rules.len() == 1 {
                rules.remove(0)
            } else {
                json!({ "type": "all-of", "rules": rules })
            });
        }
        self.rules = outer_rules;
        self.is_optional = was_optional;
        self.add("any-of", json!({ "rules": alternatives }));
        Ok(())
    }

    /// Reads the item's block once for each cell in its list of bits, moved there from its origin.
    fn replicate(&mut self, item: &Item<'_>) -> Result<(), Error> {
        let origin = self.board.place(if item.argument(1).is_empty() { "R1C1" } else { item.argument(1) })?;
        for offset in read_bits(item.argument(0))? {
            if origin.index + offset >= self.board.count(origin.section) {
                return Err(Error::input("it names a cell beyond the grid"));
            }
            self.spend(1)?;
            self.moves.push((origin, Address { index: origin.index + offset, ..origin }));
            self.block(&item.block)?;
            self.moves.pop();
        }
        Ok(())
    }

    fn given(&mut self, given: &str) -> Result<(), Error> {
        let (name, digits) = given.split_once('_').ok_or_else(|| Error::input("write a given like R1C1_5"))?;
        self.limit(self.place(name)?, self.digits(digits)?.into_iter().collect());
        Ok(())
    }

    pub(super) fn limit(&mut self, place: Address, digits: Values) {
        if self.is_optional || place.section == Section::Regions {
            self.add("only", json!({ "over": self.board.name(place), "symbol": Vec::from_iter(digits) }));
        } else {
            *self.givens.entry(place).or_insert(digits) &= digits;
        }
    }
}
