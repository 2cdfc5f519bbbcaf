//! Why the runs do not fit, by the method of an automaton's reason, with all its states in one word.
//!
//! The runs 2 and 1 are the states `.##.#.`, from bit 0 up. A cell moves each state on to the next if that is of its
//! sort, and an empty cell may also leave a gap where it is.

use smallvec::SmallVec;

use super::Runs;
use crate::engine::{Reason, Supposing};

/// The states of each sort.
#[derive(Clone, Copy)]
struct Machine {
    runs: u128,
    gaps: u128,
}

impl Machine {
    /// `None` if there are too many states for a word.
    fn new(lengths: &[usize]) -> Option<Self> {
        let mut machine = Self { runs: 0, gaps: 1 };
        let mut last_gap = 0;
        for &length in lengths {
            let gap = 1_u128.checked_shl(u32::try_from(length.checked_add(last_gap + 1)?).ok()?)?;
            machine.runs |= gap - (2 << last_gap);
            machine.gaps |= gap;
            last_gap += length + 1;
        }
        Some(machine)
    }

    /// The last gap, and the end of the run before it.
    fn accepting(self) -> u128 {
        let last_gap = 1 << self.gaps.ilog2();
        last_gap | last_gap >> 1
    }

    /// The states that follow some others, if the cell is filled and if it is empty.
    fn after(self, states: u128) -> [u128; 2] {
        [states << 1 & self.runs, (states << 1 | states) & self.gaps]
    }

    /// The reverse.
    fn before(self, states: u128) -> [u128; 2] {
        [(states & self.runs) >> 1, (states & self.gaps) >> 1 | states & self.gaps]
    }
}

/// Those of two sets of states that a cell leads to, by what is known of whether it is filled.
fn by_truth([filled, empty]: [u128; 2], truth: Option<bool>) -> u128 {
    match truth {
        Some(true) => filled,
        Some(false) => empty,
        None => filled | empty,
    }
}

impl Runs {
    /// `None` if they do fit, or are too long to tell.
    pub(super) fn misfit(&self, supposing: Supposing<'_, '_>) -> Option<Reason> {
        let machine = Machine::new(&self.lengths)?;
        // From the end of the line back, the states from which it can be finished.
        let mut hopeful: SmallVec<[u128; 32]> = SmallVec::new();
        let mut states = machine.accepting();
        for cell in self.cells.iter().rev() {
            hopeful.push(states);
            states = by_truth(machine.before(states), supposing.truth(cell.is(self.value)));
        }
        if states & 1 != 0 {
            return None;
        }
        let mut statements = SmallVec::<[_; 32]>::new();
        let mut reached = 1;
        for (&cell, &onward) in self.cells.iter().zip(hopeful.iter().rev()) {
            let is_filled = cell.is(self.value);
            let next @ [filled, empty] = machine.after(reached);
            let mut stated = is_filled.truth_among(supposing.loosest(cell));
            if (filled | empty) & onward != 0 {
                stated = supposing.truth(is_filled);
            }
            statements.extend(stated.map(|truth| if truth { is_filled } else { !is_filled }));
            reached = by_truth(next, stated);
        }
        Some(supposing.reason(statements))
    }
}
