//! From SudokuMaker's constraints to rules. One whose meaning is not established is recorded as unread, or refused.

use std::rc::Rc;

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::board::{self, SavedPuzzle};
use super::constraint::{self as types, Bulb, Cage, LINES, OUTSIDE, SETS, SavedClue, SavedConstraint};
use crate::Error;
use crate::definition::Unread;
use crate::engine::Values;
use crate::grid::Step;
use crate::plugins::sudoku::frame::Frame;
use crate::read::excerpt;

/// The negative rules cost a whole grid each, so their work is bounded.
const BUDGET: usize = 1 << 21;
/// The groups that an entropic line has unless it names others.
const USUAL_GROUPS: [[u32; 3]; 3] = [[1, 2, 3], [4, 5, 6], [7, 8, 9]];

/// Turns a puzzle's constraints into rules.
pub(super) struct MakerImporter<'a> {
    puzzle: &'a SavedPuzzle,
    pub(super) frame: Frame,
    /// The constraints that are in force.
    pub(super) constraints: Rc<[SavedConstraint]>,
    /// Whether it is in format 1.0, where 0 means no value.
    is_oldest: bool,
    regions: Option<Vec<Option<usize>>>,
    rules: Vec<Value>,
    pub(super) unread: IndexSet<Unread>,
    /// How much of the [`BUDGET`] is used.
    spent: usize,
}

impl<'a> MakerImporter<'a> {
    pub(super) fn new(puzzle: &'a SavedPuzzle, is_oldest: bool) -> Result<Self, Error> {
        let mut constraints = Vec::new();
        let mut unread = IndexSet::new();
        for entry in puzzle.constraints.iter().filter(|entry| entry["disabled"] != true) {
            let Some(sort) = entry["type"].as_u64() else {
                return Err(Error::input("a SudokuMaker constraint has no numeric `type`"));
            };
            match sort {
                types::FOG_LIGHTS | types::FOG_TRIGGERS => {}
                types::DRAWN_LINES..=types::DRAWN_SYMBOLS => {
                    let text = "drawn lines, cages or symbols may stand for a rule, and are not read";
                    unread.insert(Unread::Rule(text.to_owned()));
                }
                // The player still sees it. Setters use this for a rule that only looks like a known one.
                _ if entry["solverIgnored"] == true => {
                    let text =
                        format!("a constraint of type {sort} is marked `solverIgnored`, so its rule is not known");
                    unread.insert(Unread::Rule(text));
                }
                types::JAVASCRIPT => {
                    let name = excerpt(
                        entry["definition"]["name"].as_str().or(entry["name"].as_str()).unwrap_or("with no name"),
                    );
                    return Err(Error::unsupported(format!(
                        "the rule `{name}` is written in JavaScript, which is not run"
                    )));
                }
                _ => {
                    let constraint: SavedConstraint = super::read(entry).map_err(|error| within(sort, &error))?;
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
        let mut table = Map::from_iter([("type".to_owned(), rule.into())]);
        table.extend(board::without_nulls(keys));
        self.rules.push(table.into());
    }

    pub(super) fn finish(mut self) -> Result<(Map<String, Value>, IndexSet<Unread>), Error> {
        let constraints = Rc::clone(&self.constraints);
        let count = |sort: u32| constraints.iter().filter(|constraint| constraint.sort == sort).count();
        self.frame.is_latin |= count(types::ROWS_AND_COLUMNS) > 0;
        if count(types::REGIONS) > 1 && count(types::DISJOINT_GROUPS) + count(types::REGION_SUM_LINES) > 0 {
            self.assume("there are several sets of regions, and the rules that speak of regions use the first");
        }
        for constraint in &*constraints {
            self.constraint(constraint).map_err(|error| within(constraint.sort.into(), &error))?;
        }
        let regions = self.regions.unwrap_or_default();
        // Givens count unless their constraint is listed and switched off.
        let lists_givens = self.puzzle.constraints.iter().any(|entry| entry["type"] == types::GIVENS);
        let has_givens = count(types::GIVENS) > 0 || !lists_givens;
        let mut keys = self.puzzle.keys(&self.frame, &regions, has_givens, self.is_oldest)?;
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

    fn digit_sets(&self, constraint: &SavedConstraint) -> Result<Vec<Vec<u32>>, Error> {
        let digits =
            |mask: u64| self.frame.digits & (0..u64::BITS).filter(|bit| mask >> bit & 1 == 1).collect::<Values>();
        Ok(super::read::<Vec<u64>>(&constraint.groups)?.into_iter().map(|mask| digits(mask).iter().collect()).collect())
    }

    fn constraint(&mut self, constraint: &SavedConstraint) -> Result<(), Error> {
        match constraint.sort {
            types::GIVENS => {}
            types::REGIONS => self.regions(&constraint.regions)?,
            types::ROWS_AND_COLUMNS if constraint.areas.is_empty() => {}
            types::ROWS_AND_COLUMNS => {
                return Err(Error::unsupported(
                    "rows and columns within `areas` are not read: their meaning is not established",
                ));
            }
            types::NEGATIVE_DIAGONAL => self.add("diagonal", json!({ "direction": "negative" })),
            types::POSITIVE_DIAGONAL => self.add("diagonal", json!({ "direction": "positive" })),
            types::ANTI_KING => self.add("anti-king", json!({})),
            types::ANTI_KNIGHT => self.add("anti-knight", json!({})),
            types::DISJOINT_GROUPS => self.add("disjoint-groups", json!({})),
            types::NON_CONSECUTIVE => {
                self.spend(self.cost_of_marked())?;
                if !self.marked(|other| other.sort != types::SUMS).is_empty() {
                    self.assume(
                        "a dot is taken to exempt its cells from the non-consecutive rule, which is not established",
                    );
                }
                self.add("non-consecutive", json!({}));
            }
            types::GLOBAL_ENTROPY => self.add("global-entropy", json!({ "groups": self.digit_sets(constraint)? })),
            types::DIFFERENCES..=types::SUMS => self.marks(constraint)?,
            types::KILLER_CAGES | types::LOOK_AND_SAY_CAGES => {
                for cage in &constraint.cages {
                    self.cage(constraint.sort, cage)?;
                }
            }
            types::CLONES => {
                for group in super::read::<Vec<Vec<usize>>>(&constraint.groups)? {
                    if group.len() > 1 {
                        self.add("same-values", json!({ "over": self.names(&group)? }));
                    }
                }
            }
            types::QUADRUPLES => {
                for clue in &constraint.clues {
                    self.quadruple(clue)?;
                }
            }
            types::ARROWS => {
                for bulb in &constraint.bulbs_with_arrows {
                    self.arrows(bulb)?;
                }
            }
            types::LITTLE_KILLERS..=types::NUMBERED_ROOMS => {
                for clue in &constraint.clues {
                    self.outside(constraint.sort, clue)?;
                }
            }
            sort if let Some(&(_, rule)) = SETS.iter().find(|&&(own, _)| own == sort) => {
                if let Some(cells) = self.set(&constraint.cells)? {
                    self.add(rule, json!({ "cells": cells }));
                }
            }
            sort if let Some(&(_, rule, least)) = LINES.iter().find(|&&(own, ..)| own == sort) => {
                self.lines(rule, least, constraint)?
            }
            _ => return Err(Error::unsupported("this type is not known")),
        }
        Ok(())
    }

    fn regions(&mut self, numbers: &[i64]) -> Result<(), Error> {
        let grid = self.frame.grid.clone();
        if numbers.len() != grid.area() {
            return Err(Error::input(format!("there are {} `regions` for {} cells", numbers.len(), grid.area())));
        }
        let mut seen = IndexSet::new();
        let mut regions = Vec::new();
        for &number in numbers {
            regions.push(if number < 0 { None } else { Some(seen.insert_full(number).0) });
        }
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
        if sort == types::KILLER_CAGES {
            let sum = super::read::<Option<u32>>(&cage.value)?.filter(|&sum| sum > 0);
            self.add("killer-cage", json!({ "cells": cells, "sum": sum }));
        } else if let Some(clue) = super::read::<Option<&str>>(&cage.value)?.filter(|clue| !clue.is_empty()) {
            self.add("look-and-say", json!({ "cells": cells, "clue": clue }));
        }
        Ok(())
    }

    fn quadruple(&mut self, clue: &SavedClue) -> Result<(), Error> {
        let grid = &self.frame.grid;
        let cells = board::corner(grid, clue.corner.ok_or_else(|| Error::input("a clue has no `corner`"))?)?;
        let cells: Vec<String> = cells.into_iter().map(|cell| grid.name(cell)).collect();
        if let Some(digits) = clue.digits.as_ref().filter(|digits| !digits.is_empty()) {
            self.add("quadruple", json!({ "cells": cells, "digits": digits }));
        }
        Ok(())
    }

    fn lines(&mut self, rule: &str, least: usize, constraint: &SavedConstraint) -> Result<(), Error> {
        let groups = if rule == "entropic-line" { Some(self.digit_sets(constraint)?) } else { None };
        if rule == "whispers" && constraint.min_difference.is_none() {
            self.assume("a whisper has no `minDifference`, so half the number of digits is taken");
        }
        for line in constraint.lines.iter().filter(|line| line.len() >= least) {
            self.spend(groups.as_ref().map_or(0, Vec::len))?;
            let mut keys = json!({ "cells": self.names(line)? });
            match (rule, &groups) {
                ("whispers", _) => keys["difference"] = constraint.min_difference.into(),
                ("region-sum-line", _) if constraint.single_region_totals => keys["whole-regions"] = true.into(),
                (_, Some(groups)) if *groups != USUAL_GROUPS || self.frame.digits.len() != 9 => {
                    keys["groups"] = json!(groups)
                }
                _ => {}
            }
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

    fn outside(&mut self, sort: u32, clue: &SavedClue) -> Result<(), Error> {
        let Some(value) = clue.value else { return Ok(()) };
        if value == 0 && self.is_oldest && sort != types::SANDWICHES {
            return Ok(());
        }
        let grid = self.frame.grid.clone();
        let digits = self.frame.digits;
        let (row, column) =
            board::outer(&grid, clue.outer_cell.ok_or_else(|| Error::input("a clue has no `outerCell`"))?);
        let Some(&(_, rule, key)) = OUTSIDE.iter().find(|&&(own, ..)| own == sort) else {
            return self.little_killer(row, column, clue.diagonal, value);
        };
        let (side, index, length) = match ((1..=grid.height()).contains(&row), (1..=grid.width()).contains(&column)) {
            (true, false) => (if column == 0 { "left" } else { "right" }, row, grid.width()),
            (false, true) if row <= grid.height() + 1 => {
                (if row == 0 { "top" } else { "bottom" }, column, grid.height())
            }
            _ => return Err(misplaced(value)),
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

    /// The row and column are those of [`board::outer`].
    fn little_killer(&mut self, row: usize, column: usize, diagonal: Option<i8>, sum: u32) -> Result<(), Error> {
        let ways = match diagonal {
            Some(1) => [("up-right", Step::new(-1, 1)), ("down-left", Step::new(1, -1))],
            Some(-1) => [("down-right", Step::new(1, 1)), ("up-left", Step::new(-1, -1))],
            _ => return Err(Error::input("a `diagonal` is 1 or -1")),
        };
        for (direction, step) in ways {
            if let Some(row) = row.checked_add_signed(step.down() - 1)
                && let Some(column) = column.checked_add_signed(step.right() - 1)
                && let Some(start) = self.frame.grid.cell(row, column)
            {
                let start = self.frame.grid.name(start);
                self.add("little-killer", json!({ "start": start, "direction": direction, "sum": sum }));
                return Ok(());
            }
        }
        Err(misplaced(sum))
    }
}

fn misplaced(clue: u32) -> Error {
    Error::input(format!("the clue {clue} does not look into the grid"))
}

fn within(sort: u64, error: &Error) -> Error {
    Error::new(error.kind(), format!("SudokuMaker's constraint of type {sort}: {}", error.message()))
}
