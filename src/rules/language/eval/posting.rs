//! How what a rule asserts reaches the puzzle, and under what name.
//!
//! A rule's outermost loop over clues, rows, columns or rooms posts a rule for each, as [`Puzzle::each_clue`] and its
//! like do. Hints can then say where to look, and a clue can be switched off.
//!
//! [`Puzzle::each_clue`]: crate::rules::Puzzle::each_clue

use gridwright_core::formula::{Posting, Term};

use super::{Evaluator, without_plain_blocks};
use crate::clues::Clue;
use crate::engine::Cell;
use crate::rules::language::list::List;
use crate::rules::language::scope::{Cause, Stop, Worked};
use crate::rules::language::tree::{Fold, KeyValue, Node, Operation, Rule};
use crate::rules::language::value::Value;
use crate::rules::{Condition, Puzzle};

impl<'p> Evaluator<'p> {
    pub fn state(&mut self, rule: &'p Rule) -> Worked<'p, ()> {
        self.rule = Some(rule);
        let puzzle = self.scope.puzzle;
        let (opening, posting) = match rule.posting {
            Posting::Implied => ("the fact that ", puzzle.posting_of_facts()),
            posting => ("the rule that ", posting),
        };
        puzzle.add_by([opening, &rule.words].concat().into(), posting, || self.value(&rule.formula).map(drop))
    }

    pub(super) fn assertion(&mut self, node: &'p Node, is_required: bool) -> Worked<'p, Value<'p>> {
        let condition = match self.condition(node) {
            Err(stop) if self.is_for_open_subject(&stop)? => return Ok(true.into()),
            condition => condition?,
        };
        if !is_required || condition.known() == Some(true) {
            return Ok(Value::Condition(condition));
        }
        let puzzle = self.scope.puzzle;
        match self.scope.clue {
            Some(clue) if is_about_own_cell(condition, clue, puzzle) => puzzle.settle_for(clue, condition),
            _ => puzzle.demand(condition),
        }
        Ok(condition.known().is_none().into())
    }

    /// Whether a stop is for the `?` of a clue that some loop is at.
    fn is_for_open_subject(&mut self, stop: &Stop<'p>) -> Worked<'p, bool> {
        let &Cause::NoNumber(clue) = stop.cause() else { return Ok(false) };
        let is_clue = |subject: &Value<'p>| match *subject {
            Value::Clue(other) => std::ptr::eq(clue, other),
            Value::Cell(cell) => cell == clue.cell(),
            _ => false,
        };
        for subject in self.subjects.iter().rev() {
            let Value::List(items) = subject else {
                if is_clue(subject) {
                    return Ok(true);
                }
                continue;
            };
            self.scope.take_steps(items.len())?;
            if items.iter().any(|item| is_clue(&item)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The rule that is being stated, if a loop that starts here may post a rule of its own for each item.
    fn may_post_apart(&self) -> Option<&'p Rule> {
        self.rule.filter(|rule| self.subjects.is_empty() && rule.posting != Posting::Implied)
    }

    /// The clues of a key, if a loop is about to post a rule for each. They do not count as read then.
    pub(super) fn clues_one_by_one(&mut self, source: &'p Node, fold: Fold) -> Worked<'p, Option<Value<'p>>> {
        let Operation::Global(place) = &source.operation else { return Ok(None) };
        if fold != Fold::Required || self.may_post_apart().is_none() {
            return Ok(None);
        }
        let puzzle = self.scope.puzzle;
        let clues = match &self.program.values[*place].operation {
            Operation::Key(KeyValue::Clues(name)) => puzzle.clues_one_by_one(name),
            Operation::Key(KeyValue::OutsideClues) => puzzle.sheet.outside_clues(),
            _ => return Ok(None),
        };
        Ok(Some(Value::List(List::of(without_plain_blocks(clues), &mut self.scope)?)))
    }

    /// Goes on with a loop that a rule asserts, for one of its items.
    pub(super) fn assert_of(
        &mut self,
        subject: Value<'p>,
        is_required: bool,
        go_on: impl FnOnce(&mut Self) -> Worked<'p, ()>,
    ) -> Worked<'p, ()> {
        let puzzle = self.scope.puzzle;
        let outer_clue = self.scope.clue;
        let apart = match (self.may_post_apart(), &subject) {
            (Some(rule), &Value::Clue(clue)) if is_required => {
                self.scope.clue = Some(clue);
                Some((puzzle.label(clue), rule, puzzle.posting_of(clue)))
            }
            (Some(rule), Value::List(list)) if is_required => {
                list.as_cells().and_then(|cells| name_of(cells, puzzle)).map(|name| (name.into(), rule, rule.posting))
            }
            _ => None,
        };
        self.subjects.push(subject);
        let done = match apart {
            Some((name, rule, posting)) => {
                puzzle.add_by([&*name, " (", &rule.words, ")"].concat().into(), posting, || go_on(self))
            }
            None => go_on(self),
        };
        let is_left_out = match &done {
            Ok(()) => false,
            Err(stop) => self.is_for_open_subject(stop)?,
        };
        self.subjects.pop();
        self.scope.clue = outer_clue;
        if is_left_out { Ok(()) } else { done }
    }
}

/// Whether a condition only says what the cell that a clue is written in holds. A player knows that untold.
fn is_about_own_cell(condition: Condition<'_>, clue: &Clue, puzzle: &Puzzle) -> bool {
    let (Term::Literal(literal), &[own]) = (condition.term, clue.cells()) else { return false };
    let layers = puzzle.layers.borrow();
    layers.iter().any(|layer| layer.is_squares() && layer.cell_of(own) == literal.cell())
}

/// What some cells are called, if they are a row, a column or a room.
fn name_of(cells: &[Cell], puzzle: &Puzzle) -> Option<String> {
    let grid = puzzle.grid();
    let first = *cells.first()?;
    let (row, column) = grid.position(first);
    if puzzle.rooms().of(first) == cells {
        Some(format!("the room at {}", grid.name(first)))
    } else if (0..grid.width()).filter_map(|column| grid.cell(row, column)).eq(cells.iter().copied()) {
        Some(format!("row {}", row + 1))
    } else if (0..grid.height()).filter_map(|row| grid.cell(row, column)).eq(cells.iter().copied()) {
        Some(format!("column {}", column + 1))
    } else {
        None
    }
}
