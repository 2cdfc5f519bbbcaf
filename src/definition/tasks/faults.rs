//! Putting broken rules into words, and marking them.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use crate::clues::Ends;
use crate::definition::{Board, Context, Fault, Filling, Outcome};
use crate::engine::{Cell, Clash};
use crate::read::listed;

/// A longer list of places is cut down where that can be done.
const MOST_NAMED: usize = 12;

impl Board {
    /// Draws the givens, and names and marks whatever clashes among them.
    pub(super) fn report_clashes(&self, outcome: &mut Outcome, context: &Context) {
        let clashes = self.model().clashes_with(&[], self.model().visible_cells(), context.limits());
        let faults = self.faults_of_clashes(&clashes.unwrap_or_default(), &HashSet::new());
        self.report_faults(outcome, &faults, self.given_filling(), context);
    }

    pub(super) fn report_faults(&self, outcome: &mut Outcome, faults: &[Fault], filling: Filling, context: &Context) {
        if let Some(mut picture) = self.draw_if_wanted(&filling, context) {
            for &square in faults.iter().flat_map(|fault| &fault.squares) {
                picture.highlight(square);
            }
            outcome.push_picture(picture);
        }
        if !faults.is_empty() {
            let sentences: Vec<String> =
                faults.iter().map(|fault| format!("{}: {}", fault.rule, fault.words)).collect();
            outcome.set_field("clashes", faults).set_message(sentences.join("; "));
        }
    }

    /// `blanks` are the cells that are marked, or taken, as holding nothing.
    pub(super) fn faults_of_clashes(&self, clashes: &[Clash], blanks: &HashSet<Cell>) -> Vec<Fault> {
        let mut said = HashSet::new();
        let faults = clashes.iter().map(|clash| self.fault_of_clash(clash, blanks));
        faults.filter(|fault| said.insert((fault.rule.clone(), fault.words.clone()))).collect()
    }

    fn fault_of_clash(&self, clash: &Clash, blanks: &HashSet<Cell>) -> Fault {
        let rule = clash.rule();
        let cells = clash.cells();
        if let Some(value) = clash.repeated() {
            let all = if cells.len() == 2 { "both" } else { "all" };
            let words = format!("{} {all} hold {}", self.in_words(cells), self.symbol(value));
            return Fault { words, ..self.fault(rule, cells, "") };
        }
        let is_all_blank = !cells.is_empty() && cells.iter().all(|cell| blanks.contains(cell));
        let is_lacking = || Fault { words: "is not met".to_owned(), ..self.fault(rule, &[], "") };
        if is_all_blank
            && self.options().is_some()
            && let Some(grid) = self.grid()
        {
            // Of the many placements that are not chosen, what matters is the square that they would all cover.
            let mut shared = self.squares(cells[0]);
            for squares in cells.iter().map(|&cell| self.squares(cell)) {
                shared.retain(|square| squares.contains(square));
            }
            if shared.is_empty() {
                return is_lacking();
            }
            let names = listed(shared.iter().map(|&square| grid.name(square)), "and");
            return Fault::on_squares(rule, grid, &shared, format!("something is missing at {names}"));
        }
        if cells.len() > MOST_NAMED
            && cells.iter().all(|cell| !blanks.contains(cell))
            && let Some(stray) = stray_line(self, cells)
        {
            return self.fault(rule, &[stray], "broken");
        }
        let is_whole_board = cells.len() > MOST_NAMED && 2 * cells.len() > blanks.len();
        if is_all_blank && is_whole_board { is_lacking() } else { self.fault(rule, cells, "broken") }
    }

    pub(super) fn fault_of_unfilled(&self, cells: &[Cell]) -> Fault {
        let named = &cells[..cells.len().min(MOST_NAMED)];
        let mut fault = self.fault("the finished grid", named, "nothing is written");
        if cells.len() > named.len() {
            fault.words += &format!(", nor in {} more", cells.len() - named.len());
        }
        fault
    }

    /// `what` comes before the places: "broken".
    pub(super) fn fault(&self, rule: &str, cells: &[Cell], what: &str) -> Fault {
        let words =
            if cells.is_empty() { "cannot be met".to_owned() } else { format!("{what} at {}", self.in_words(cells)) };
        let squares = cells.iter().flat_map(|&cell| self.squares(cell)).collect();
        Fault { rule: rule.to_owned(), cells: self.places(cells), squares, words }
    }

    pub(super) fn in_words(&self, cells: &[Cell]) -> String {
        listed(cells.iter().map(|&cell| self.name(cell)).collect::<IndexSet<_>>(), "and")
    }
}

/// The one line that is apart, if the others are a closed loop. It stands for the clash, as the loop may fill the board.
fn stray_line(board: &Board, cells: &[Cell]) -> Option<Cell> {
    let lines: Vec<Ends> = cells.iter().map(|&cell| tips(board, cell)).collect::<Option<_>>()?;
    let mut degrees = HashMap::new();
    for tip in lines.as_flattened() {
        *degrees.entry(tip).or_insert(0) += 1;
    }
    let mut loose = cells.iter().zip(&lines).filter(|(_, tips)| tips.iter().any(|tip| degrees[tip] == 1));
    let (&stray, _) = loose.next()?;
    loose.next().is_none().then_some(stray)
}

/// The two points where a line or a wall ends: the centres of squares, or their top left corners.
fn tips(board: &Board, cell: Cell) -> Option<Ends> {
    let layer = board.layer_of(cell)?;
    let &[first, (row, column)] = layer.ends().get(layer.index_of(cell))?;
    Some(if !layer.is_walls() {
        [first, (row, column)]
    } else if first.0 == row {
        [(row, column), (row + 1, column)]
    } else {
        [(row, column), (row, column + 1)]
    })
}
