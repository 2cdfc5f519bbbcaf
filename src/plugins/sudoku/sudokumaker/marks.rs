//! Marks on edges, and the negative rules on the edges that have none.
//!
//! In a definition any dot exempts its edge from every negative dot rule. In SudokuMaker that depends on the dot, so a
//! negative rule that exempts other edges is written out as a `relation`.

use std::collections::BTreeSet;

use serde_json::json;

use super::board;
use super::constraint::{DIFFERENCES, RATIOS, SUMS, SavedConstraint};
use super::rules::MakerImporter;
use crate::Error;
use crate::engine::Cell;
use crate::grid::Step;

type Edges = BTreeSet<(Cell, Cell)>;

impl MakerImporter<'_> {
    /// The edges that have a mark of a constraint that passes the test.
    pub(super) fn marked(&self, test: impl Fn(&SavedConstraint) -> bool) -> Edges {
        let mut edges = Edges::new();
        for constraint in self.constraints.iter() {
            if (DIFFERENCES..=SUMS).contains(&constraint.sort) && test(constraint) {
                edges.extend(constraint.clues.iter().filter_map(|clue| board::edge(&self.frame.grid, clue.edge?).ok()));
            }
        }
        edges
    }

    /// The work of one call of [`marked`](Self::marked).
    pub(super) fn cost_of_marked(&self) -> usize {
        self.constraints.iter().map(|constraint| constraint.clues.len() + 1).sum()
    }

    pub(super) fn marks(&mut self, constraint: &SavedConstraint) -> Result<(), Error> {
        let sort = constraint.sort;
        let grid = self.frame.grid.clone();
        let (marks, key, usual, test) = match sort {
            DIFFERENCES => ("white-dot", "difference", Some(1), "abs(a - b) != #"),
            RATIOS => ("black-dot", "ratio", Some(2), "max(a, b) != # * min(a, b)"),
            _ => ("sum-dot", "sum", None, "a + b != #"),
        };
        for clue in &constraint.clues {
            let (a, b) = board::edge(&grid, clue.edge.ok_or_else(|| Error::input("a mark has no `edge`"))?)?;
            let cells = [grid.name(a), grid.name(b)];
            match (sort, clue.value) {
                (_, None) => {
                    return Err(Error::input(format!("the mark between {} and {} has no `value`", cells[0], cells[1])));
                }
                (SUMS, Some(sum @ (5 | 10))) => self.add(if sum == 5 { "v" } else { "x" }, json!({ "cells": cells })),
                (_, value) if value == usual => self.add(marks, json!({ "cells": cells })),
                (_, value) => self.add(marks, json!({ "cells": cells, key: value })),
            }
        }
        let mut barred = constraint.negative.clone();
        barred.sort_unstable();
        barred.dedup();
        if barred.is_empty() {
            return Ok(());
        }
        self.spend(grid.area() + self.cost_of_marked())?;
        let lifts = |other: &SavedConstraint| match (other.sort, sort) {
            (DIFFERENCES, RATIOS) => other.override_negative_ratios,
            (RATIOS, DIFFERENCES) => other.override_negative_differences,
            _ => other.sort == sort,
        };
        let exempt = self.marked(lifts);
        if exempt == self.marked(|other| (other.sort == SUMS) == (sort == SUMS)) {
            let (marks, is_usual) =
                if barred == [5, 10] && sort == SUMS { ("xv", true) } else { (marks, barred == usual.as_slice()) };
            self.add("negative", json!({ "marks": marks, "values": (!is_usual).then_some(barred) }));
        } else {
            let bare = grid.pairs(&Step::SIDES).filter(|pair| !exempt.contains(pair));
            let over: Vec<String> = bare.map(|(a, b)| format!("{} {}", grid.name(a), grid.name(b))).collect();
            let tests: Vec<String> = barred.iter().map(|value| test.replace('#', &value.to_string())).collect();
            if !over.is_empty() {
                self.add("relation", json!({ "over": over, "formula": tests.join(" and ") }));
            }
        }
        Ok(())
    }
}
