//! Innies and outies: whole houses have a known sum, so what the cages leave of them has one too.
//!
//! An area is a run of rows or of columns, or another house. Its equation is that its cells add up to so many times
//! the sum of the digits. The rules' own equations are taken from that, and what is left is kept if it is short.

use indexmap::IndexSet;

use super::{Builder, Facts};
use crate::engine::Cell;

/// Cells with their weights, and what they add up to.
type Equation = (Vec<(Cell, i32)>, i64);

/// Which of the rules' equations are taken from an area's.
#[derive(Clone, Copy)]
enum Reach {
    /// Those that lie wholly inside it, which leaves innies.
    Inside,
    /// Those that lie mostly inside it, which leaves the fewest cells.
    Mostly,
    /// Every total that touches it, which leaves outies.
    Touching,
}

/// Deriving takes time in proportion to this, and a puzzle with more has no need of it.
const MOST_STATED_TERMS: usize = 1 << 12;
const LONGEST_OF_ONE_SIGN: i32 = 8;
const LONGEST_OF_BOTH_SIGNS: i32 = 6;
/// A longer sum prunes only if its total is far from the average, and is costly, so only the best few are kept.
const LEAST_SKEW: f64 = 2.5;
const MOST_LOPSIDED: usize = 12;

pub(super) fn derive(facts: &Facts, sudoku: &Builder) -> Vec<Equation> {
    let has_no_pill = |terms: &&Vec<(Cell, i32)>| terms.iter().all(|term| term.1.abs() == 1);
    let totals =
        facts.totals.iter().map(|(cells, total)| (cells.iter().map(|&cell| (cell, 1)).collect(), (*total).into()));
    let mut stated: Vec<Equation> =
        totals.chain(facts.balances.iter().filter(has_no_pill).map(|terms| (terms.clone(), 0))).collect();
    stated.iter_mut().for_each(|(terms, _)| terms.sort_unstable());
    if !(1..=MOST_STATED_TERMS).contains(&stated.iter().map(|(terms, _)| terms.len()).sum()) {
        return Vec::new();
    }
    let mut known: IndexSet<Equation> = stated.iter().cloned().collect();
    known.insert((Vec::new(), 0));
    let first_derived = known.len();
    let mut rest = Rest { weights: vec![0; sudoku.grid().area()], total: 0, length: 0 };
    let mut lopsided = Vec::new();
    for_each_area(facts, sudoku, |area| {
        for reach in [Reach::Inside, Reach::Mostly, Reach::Touching] {
            rest.start(area, sudoku.size());
            let taken = stated.iter().filter(|equation| rest.take(equation, reach)).count();
            let is_new = || !known.iter().any(|part| rest.holds(part));
            if taken > 0 && rest.is_short(facts, sudoku.size()) && is_new() {
                known.insert(rest.equation());
            } else if taken > 0 && rest.skew(sudoku.size()) >= LEAST_SKEW {
                lopsided.push((rest.skew(sudoku.size()), rest.equation()));
            }
        }
    });
    lopsided.sort_by(|a, b| b.0.total_cmp(&a.0));
    lopsided.dedup();
    known.extend(lopsided.into_iter().take(MOST_LOPSIDED).map(|(_, equation)| equation));
    known.into_iter().skip(first_derived).collect()
}

/// Smaller areas come first, so that a larger one can be seen to add nothing to them.
fn for_each_area(facts: &Facts, sudoku: &Builder, mut visit: impl FnMut(&[Cell])) {
    let (grid, size) = (sudoku.grid(), sudoku.size() as usize);
    let extra = facts.distinct.iter().filter(|cells| cells.len() == size).map(Vec::as_slice);
    sudoku.regions().chain(extra).for_each(&mut visit);
    let orders: [Vec<Cell>; 2] = [grid.cells().collect(), grid.columns().flatten().collect()];
    for lines in 1..=size {
        orders.iter().flat_map(|cells| cells.windows(lines * size).step_by(size)).for_each(&mut visit);
    }
}

/// What is left of an area's equation.
struct Rest {
    weights: Vec<i32>,
    total: i64,
    /// The sum of the weights' magnitudes. It only guides the choice of what to keep.
    length: i32,
}

impl Rest {
    fn start(&mut self, area: &[Cell], size: u32) {
        self.weights.fill(0);
        area.iter().for_each(|cell| self.weights[cell.index()] = 1);
        self.length = area.len() as i32;
        self.total = i64::from(self.length) * i64::from(size + 1) / 2;
    }

    /// Takes the equation away, or adds it, if it is within reach.
    fn take(&mut self, (terms, total): &Equation, reach: Reach) -> bool {
        let (mut whole, mut gains) = (0, [0; 2]);
        for &(cell, weight) in terms {
            let held = self.weights[cell.index()];
            whole += weight.abs();
            gains = [gains[0] + held.abs() - (held - weight).abs(), gains[1] + held.abs() - (held + weight).abs()];
        }
        let (sign, gain) = if gains[0] >= gains[1] || *total != 0 { (1, gains[0]) } else { (-1, gains[1]) };
        let within = match reach {
            Reach::Inside => gain == whole,
            Reach::Mostly => gain > 0,
            Reach::Touching => gain > -whole && *total != 0,
        };
        if within {
            terms.iter().for_each(|&(cell, weight)| self.weights[cell.index()] -= sign * weight);
            self.total -= total * i64::from(sign);
            self.length -= gain;
        }
        within
    }

    fn is_short(&self, facts: &Facts, size: u32) -> bool {
        let one_sign = self.weights.iter().sum::<i32>().abs() == self.length;
        let is_left = |cell: &Cell| self.weights[cell.index()] != 0;
        let is_cage = |cells: &Vec<Cell>| cells.len() as i32 == self.length && cells.iter().all(is_left);
        self.length <= if one_sign { LONGEST_OF_ONE_SIGN } else { LONGEST_OF_BOTH_SIGNS }
            || (one_sign && self.length < size as i32 && facts.distinct.iter().any(is_cage))
    }

    /// How many standard deviations the total lies from that of digits drawn at random.
    fn skew(&self, size: u32) -> f64 {
        let mean = f64::from(self.weights.iter().sum::<i32>()) * f64::from(size + 1) / 2.0;
        let variance = f64::from(self.length.max(1)) * f64::from(size * size - 1) / 12.0;
        (self.total as f64 - mean).abs() / variance.sqrt()
    }

    /// Whether all of `part` is in this equation, which then says no more than two shorter ones.
    fn holds(&self, (terms, total): &Equation) -> bool {
        let within = |sign: i32| terms.iter().all(|&(cell, weight)| self.weights[cell.index()] == sign * weight);
        // The same cells with another total are a contradiction, which is worth knowing.
        let is_all = terms.len() as i32 == self.length;
        (within(1) || within(-1)) && if is_all { total.abs() == self.total.abs() } else { !terms.is_empty() }
    }

    fn equation(&self) -> Equation {
        let terms = self.weights.iter().enumerate().filter(|&(_, &weight)| weight != 0);
        (terms.map(|(index, &weight)| (Cell::new(index), weight)).collect(), self.total)
    }
}
