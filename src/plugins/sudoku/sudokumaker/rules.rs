//! From SudokuMaker's constraints to rules. One whose meaning is not established is recorded as unread, or refused.

use std::rc::Rc;

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::board::{self, Puzzle};
use crate::Error;
use crate::definition::Unread;
use crate::engine::Values;
use crate::grid::Step;
use crate::plugins::sudoku::frame::Frame;
use crate::read::excerpt;

/// The fields of all the types that state a rule.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Constraint {
    #[serde(rename = "type")]
    pub(super) sort: u32,
    regions: Vec<i64>,
    areas: Vec<Value>,
    groups: Value,
    cells: Vec<usize>,
    pub(super) clues: Vec<Clue>,
    pub(super) negative: Vec<u32>,
    pub(super) override_negative_ratios: bool,
    pub(super) override_negative_differences: bool,
    #[serde(alias = "thermometers")]
    lines: Vec<Vec<usize>>,
    slow: bool,
    cages: Vec<Cage>,
    min_difference: Option<u32>,
    single_region_totals: bool,
    bulbs_with_arrows: Vec<Bulb>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl Constraint {
    /// The fields that are set, and that neither state a known rule nor only describe it.
    fn unknown_fields(&self) -> impl Iterator<Item = Unread> {
        const REMARKS: [&str; 5] = ["id", "name", "style", "disabled", "solverIgnored"];
        let is_set = |value: &Value| !value.is_null() && *value != false && *value != json!([]);
        let unknown = self.others.iter().filter(move |(key, value)| !REMARKS.contains(&key.as_str()) && is_set(value));
        unknown.map(|(key, _)| {
            Unread::Change(format!("the field `{}` of a constraint of type {} is not known", excerpt(key), self.sort))
        })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Clue {
    pub(super) edge: Option<usize>,
    corner: Option<usize>,
    outer_cell: Option<usize>,
    diagonal: Option<i8>,
    pub(super) value: Option<u32>,
    digits: Option<Vec<u32>>,
}

#[derive(Deserialize)]
struct Cage {
    cells: Vec<usize>,
    #[serde(default)]
    value: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Bulb {
    bulb_cells: Vec<usize>,
    arrows: Vec<Vec<usize>>,
}

/// The types that are a list of cells, each with its rule.
const SETS: [(u32, &str); 7] = [
    (100, "even"),
    (101, "odd"),
    (102, "maximum"),
    (103, "minimum"),
    (305, "extra-region"),
    (600, "row-indexer"),
    (601, "column-indexer"),
];

/// The types of line, each with its rule and the fewest cells with which it says something.
const LINES: [(u32, &str, usize); 10] = [
    (300, "thermometer", 2),
    (400, "renban", 2),
    (401, "whispers", 2),
    (402, "palindrome", 2),
    (403, "between-line", 3),
    (404, "region-sum-line", 2),
    (405, "sequence-line", 3),
    (406, "entropic-line", 2),
    (407, "lockout-line", 2),
    (409, "double-arrow", 3),
];

/// The clues beside a row or column, each with its rule and that rule's key for it.
const OUTSIDE: [(u32, &str, &str); 4] =
    [(501, "sandwich", "sum"), (502, "x-sum", "sum"), (503, "skyscraper", "visible"), (504, "numbered-room", "digit")];

pub(super) const DIFFERENCES: u32 = 200;
pub(super) const RATIOS: u32 = 201;
pub(super) const SUMS: u32 = 202;
const JAVASCRIPT: u64 = 1000;
const DRAWN_LINES: u64 = 2000;
const DRAWN_SYMBOLS: u64 = 2002;
const FOG_LIGHTS: u64 = 4000;
const FOG_TRIGGERS: u64 = 4001;
/// The negative rules cost a whole grid each, so their work is bounded.
const BUDGET: usize = 1 << 21;

pub(super) struct Reading<'a> {
    puzzle: &'a Puzzle,
    pub(super) frame: Frame,
    /// Those that are in force.
    pub(super) constraints: Rc<[Constraint]>,
    /// Whether it is in format 1.0, where 0 means no value.
    is_oldest: bool,
    regions: Option<Vec<Option<usize>>>,
    rules: Vec<Value>,
    pub(super) unread: IndexSet<Unread>,
    spent: usize,
}

impl<'a> Reading<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, is_oldest: bool) -> Result<Self, Error> {
        let mut constraints = Vec::new();
        let mut unread = IndexSet::new();
        for entry in puzzle.constraints.iter().filter(|it| it["disabled"] != true) {
            match entry["type"]
                .as_u64()
                .ok_or_else(|| Error::input("a SudokuMaker constraint has no numeric `type`"))?
            {
                FOG_LIGHTS | FOG_TRIGGERS => {}
                DRAWN_LINES..=DRAWN_SYMBOLS => {
                    let text = "drawn lines, cages or symbols may stand for a rule, and are not read";
                    unread.insert(Unread::Rule(text.to_owned()));
                }
                // The player still sees it. Setters use this for a rule that only looks like a known one.
                sort if entry["solverIgnored"] == true => {
                    let text =
                        format!("a constraint of type {sort} is marked `solverIgnored`, so its rule is not known");
                    unread.insert(Unread::Rule(text));
                }
                JAVASCRIPT => {
                    let name = excerpt(
                        entry["definition"]["name"].as_str().or(entry["name"].as_str()).unwrap_or("with no name"),
                    );
                    return Err(Error::unsupported(format!(
                        "the rule `{name}` is written in JavaScript, which is not run"
                    )));
                }
                sort => {
                    let constraint: Constraint = super::read(entry).map_err(|error| within(sort, &error))?;
                    unread.extend(constraint.unknown_fields());
                    constraints.push(constraint);
                }
            }
        }
        let frame = puzzle.frame()?;
        let constraints = constraints.into();
        Ok(Self { puzzle, frame, constraints, is_oldest, regions: None, rules: Vec::new(), unread, spent: 0 })
    }

    /// Records a reading that may not be the editor's.
    fn assume(&mut self, assumption: &str) {
        self.unread.insert(Unread::Change(assumption.to_owned()));
    }

    pub(super) fn spend(&mut self, size: usize) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(size);
        if self.spent > BUDGET {
            Err(Error::limit(format!("the rules cover over {BUDGET} cells in all")))
        } else {
            Ok(())
        }
    }

    /// Keys that are null are left out.
    pub(super) fn add(&mut self, rule: &str, keys: Value) {
        let keys = keys.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        self.rules.push(
            [("type", &rule.into())]
                .into_iter()
                .chain(keys.map(|(key, value)| (&key[..], value)))
                .map(|(key, value)| (key, value.clone()))
                .collect(),
        );
    }

    pub(super) fn finish(mut self) -> Result<(Map<String, Value>, IndexSet<Unread>), Error> {
        let constraints = Rc::clone(&self.constraints);
        let count = |sort: u32| constraints.iter().filter(|constraint| constraint.sort == sort).count();
        self.frame.is_latin |= count(2003) > 0;
        if count(1) > 1 && count(14) + count(404) > 0 {
            self.assume("there are several sets of regions, and the rules that speak of regions use the first");
        }
        for constraint in &*constraints {
            self.constraint(constraint).map_err(|error| within(constraint.sort.into(), &error))?;
        }
        let regions = self.regions.unwrap_or_default();
        let is_off = count(0) == 0 && self.puzzle.constraints.iter().any(|entry| entry["type"] == 0);
        let mut keys = self.puzzle.keys(&self.frame, &regions, !is_off, self.is_oldest)?;
        keys.insert("rules".into(), self.rules.into());
        Ok((keys, self.unread))
    }

    fn names(&self, cells: &[usize]) -> Result<Vec<String>, Error> {
        cells.iter().map(|&number| Ok(self.frame.grid.name(board::cell(&self.frame.grid, number)?))).collect()
    }

    /// The names, each once, unless there are none.
    fn set(&self, cells: &[usize]) -> Result<Option<IndexSet<String>>, Error> {
        Ok(Some(IndexSet::from_iter(self.names(cells)?)).filter(|names| !names.is_empty()))
    }

    fn digit_sets(&self, constraint: &Constraint) -> Result<Vec<Vec<u32>>, Error> {
        let digits =
            |mask: u64| self.frame.digits & (0..u64::BITS).filter(|bit| mask >> bit & 1 == 1).collect::<Values>();
        Ok(super::read::<Vec<u64>>(&constraint.groups)?.into_iter().map(|mask| digits(mask).iter().collect()).collect())
    }

    fn constraint(&mut self, constraint: &Constraint) -> Result<(), Error> {
        match constraint.sort {
            0 => {}
            1 => self.regions(&constraint.regions)?,
            2003 if constraint.areas.is_empty() => {}
            2003 => {
                return Err(Error::unsupported(
                    "rows and columns within `areas` are not read: their meaning is not established",
                ));
            }
            10 => self.add("diagonal", json!({ "direction": "negative" })),
            11 => self.add("diagonal", json!({ "direction": "positive" })),
            12 => self.add("anti-king", json!({})),
            13 => self.add("anti-knight", json!({})),
            14 => self.add("disjoint-groups", json!({})),
            15 => {
                self.spend(self.constraints.iter().map(|it| it.clues.len() + 1).sum())?;
                if !self.marked(|other| other.sort != SUMS).is_empty() {
                    self.assume(
                        "a dot is taken to exempt its cells from the non-consecutive rule, which is not established",
                    );
                }
                self.add("non-consecutive", json!({}));
            }
            16 => self.add("global-entropy", json!({ "groups": self.digit_sets(constraint)? })),
            DIFFERENCES..=SUMS => self.marks(constraint)?,
            301 | 304 => constraint.cages.iter().try_for_each(|cage| self.cage(constraint.sort, cage))?,
            302 => {
                for group in super::read::<Vec<Vec<usize>>>(&constraint.groups)?.iter().filter(|group| group.len() > 1)
                {
                    self.add("same-values", json!({ "over": self.names(group)? }));
                }
            }
            303 => constraint.clues.iter().try_for_each(|clue| self.quadruple(clue))?,
            408 => constraint.bulbs_with_arrows.iter().try_for_each(|bulb| self.arrows(bulb))?,
            500..=504 => constraint.clues.iter().try_for_each(|clue| self.outside(constraint.sort, clue))?,
            sort if let Some(&(_, rule)) = SETS.iter().find(|set| set.0 == sort) => {
                if let Some(cells) = self.set(&constraint.cells)? {
                    self.add(rule, json!({ "cells": cells }));
                }
            }
            sort if let Some(&(_, rule, least)) = LINES.iter().find(|line| line.0 == sort) => {
                self.lines(rule, least, constraint)?
            }
            _ => return Err(Error::unsupported("this type is not known")),
        }
        Ok(())
    }

    fn regions(&mut self, numbers: &[i64]) -> Result<(), Error> {
        let grid = self.frame.grid.clone();
        let mut seen = IndexSet::new();
        if numbers.len() != grid.area() {
            return Err(Error::input(format!("there are {} `regions` for {} cells", numbers.len(), grid.area())));
        }
        let regions: Vec<_> = numbers.iter().map(|&number| (number >= 0).then(|| seen.insert_full(number).0)).collect();
        if self.regions.is_none() {
            self.regions = Some(regions);
            return Ok(());
        }
        let groups = grid.regions(|row, column| regions[row * grid.width() + column]);
        for group in groups.iter().filter(|group| regions[group[0].index()].is_some()) {
            self.add("extra-region", json!({ "cells": Vec::from_iter(group.iter().map(|&cell| grid.name(cell))) }));
        }
        Ok(())
    }

    fn cage(&mut self, sort: u32, cage: &Cage) -> Result<(), Error> {
        let Some(cells) = self.set(&cage.cells)? else { return Ok(()) };
        if sort == 301 {
            let sum = super::read::<Option<u32>>(&cage.value)?.filter(|&sum| sum > 0);
            self.add("killer-cage", json!({ "cells": cells, "sum": sum }));
        } else if let Some(clue) = super::read::<Option<&str>>(&cage.value)?.filter(|clue| !clue.is_empty()) {
            self.add("look-and-say", json!({ "cells": cells, "clue": clue }));
        }
        Ok(())
    }

    fn quadruple(&mut self, clue: &Clue) -> Result<(), Error> {
        let grid = &self.frame.grid;
        let cells = board::corner(grid, clue.corner.ok_or_else(|| Error::input("a clue has no `corner`"))?)?;
        let cells: Vec<String> = cells.into_iter().map(|cell| grid.name(cell)).collect();
        if let Some(digits) = clue.digits.as_ref().filter(|digits| !digits.is_empty()) {
            self.add("quadruple", json!({ "cells": cells, "digits": digits }));
        }
        Ok(())
    }

    fn lines(&mut self, rule: &str, least: usize, constraint: &Constraint) -> Result<(), Error> {
        let groups = (rule == "entropic-line").then(|| self.digit_sets(constraint)).transpose()?;
        if rule == "whispers" && constraint.min_difference.is_none() {
            self.assume("a whisper has no `minDifference`, so half the number of digits is taken");
        }
        for line in constraint.lines.iter().filter(|line| line.len() >= least) {
            self.spend(groups.as_ref().map_or(0, Vec::len))?;
            let keys = json!({
                "cells": self.names(line)?,
                "difference": constraint.min_difference.filter(|_| rule == "whispers"),
                "groups": groups.as_ref().filter(|groups| **groups != [[1, 2, 3], [4, 5, 6], [7, 8, 9]] || self.frame.digits.len() != 9),
                "whole-regions": constraint.single_region_totals.then_some(true).filter(|_| rule == "region-sum-line"),
            });
            self.add(if constraint.slow && rule == "thermometer" { "slow-thermometer" } else { rule }, keys);
        }
        Ok(())
    }

    fn arrows(&mut self, bulb: &Bulb) -> Result<(), Error> {
        if bulb.bulb_cells.len() > 1 && self.frame.digits.contains(10) {
            self.assume("a digit above 9 is taken to fill two places of a pill, which is not established");
        }
        for arrow in bulb.arrows.iter().filter(|arrow| arrow.len() > 1) {
            self.spend(bulb.bulb_cells.len())?;
            self.add("arrow", json!({ "bulb": self.names(&bulb.bulb_cells)?, "cells": self.names(&arrow[1..])? }));
        }
        Ok(())
    }

    fn outside(&mut self, sort: u32, clue: &Clue) -> Result<(), Error> {
        let Some(value) = clue.value.filter(|&value| value > 0 || sort == 501 || !self.is_oldest) else {
            return Ok(());
        };
        let grid = self.frame.grid.clone();
        let digits = self.frame.digits;
        let (row, column) =
            board::outer(&grid, clue.outer_cell.ok_or_else(|| Error::input("a clue has no `outerCell`"))?);
        let misplaced = || Error::input(format!("the clue {value} does not look into the grid"));
        let Some(&(_, rule, key)) = OUTSIDE.iter().find(|known| known.0 == sort) else {
            let ways = match clue.diagonal {
                Some(1) => [("up-right", Step::new(-1, 1)), ("down-left", Step::new(1, -1))],
                Some(-1) => [("down-right", Step::new(1, 1)), ("up-left", Step::new(-1, -1))],
                _ => return Err(Error::input("a `diagonal` is 1 or -1")),
            };
            let start = |step: Step| {
                grid.cell(row.checked_add_signed(step.down() - 1)?, column.checked_add_signed(step.right() - 1)?)
            };
            let (direction, start) =
                ways.into_iter().find_map(|(way, step)| Some((way, start(step)?))).ok_or_else(misplaced)?;
            self.add("little-killer", json!({ "start": grid.name(start), "direction": direction, "sum": value }));
            return Ok(());
        };
        let (side, index, length) = match ((1..=grid.height()).contains(&row), (1..=grid.width()).contains(&column)) {
            (true, false) => (if column == 0 { "left" } else { "right" }, row, grid.width()),
            (false, true) if row <= grid.height() + 1 => {
                (if row == 0 { "top" } else { "bottom" }, column, grid.height())
            }
            _ => return Err(misplaced()),
        };
        match rule {
            "sandwich" if length < digits.len() => {
                self.assume("a sandwich is taken to lie between the least and greatest digit of its own line")
            }
            "skyscraper" if digits.contains(0) => self.assume("a skyscraper of 0 is taken not to be seen"),
            _ => {}
        }
        self.add(rule, json!({ "side": side, "index": index, key: value }));
        Ok(())
    }
}

fn within(sort: u64, error: &Error) -> Error {
    Error::new(error.kind(), format!("SudokuMaker's constraint of type {sort}: {}", error.message()))
}
