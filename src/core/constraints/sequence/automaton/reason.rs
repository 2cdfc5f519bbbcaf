//! Why an automaton accepts no line, as Gange, Stuckey and Szymanek explain a decision diagram.
//!
//! A backward pass finds the states from which the rest of the line could still be accepted. A forward pass then gives
//! each cell back all its values, but for those that would lead to such a state.

use bitvec::prelude::{BitVec, bitvec};

use super::Regular;
use crate::engine::{Reason, Supposing, Values};

impl Regular {
    /// `None` if some line is accepted.
    pub(super) fn rejection(&self, supposing: Supposing<'_, '_>) -> Option<Reason> {
        let states = &*self.automaton.0;
        let hopeful = self.hopeful_states(supposing);
        if hopeful[0] {
            return None;
        }
        let mut statements = Vec::with_capacity(self.cells.len());
        let mut reached = bitvec![0; states.len()];
        let mut next = reached.clone();
        reached.set(0, true);
        for (&cell, onward) in self.cells.iter().zip(hopeful.chunks(states.len()).skip(1)) {
            let moves = || reached.iter_ones().flat_map(|state| &states[state].moves);
            let saving = moves().filter(|&&(_, to)| onward[to]).fold(Values::NONE, |all, &(values, _)| all | values);
            let allowed = supposing.loosest(cell) - saving;
            next.fill(false);
            for &(_, to) in moves().filter(|(values, _)| values.meets(allowed)) {
                next.set(to, true);
            }
            std::mem::swap(&mut reached, &mut next);
            statements.push((cell, allowed));
        }
        Some(supposing.reason_within(statements))
    }

    /// Before each cell and after the last, a bit for each state from which the machine can go on to accept.
    fn hopeful_states(&self, supposing: Supposing<'_, '_>) -> BitVec {
        let states = &*self.automaton.0;
        let mut hopeful = bitvec![0; self.cells.len() * states.len()];
        hopeful.extend(states.iter().map(|state| state.accepts));
        for (place, &cell) in self.cells.iter().enumerate().rev() {
            let candidates = supposing.candidates(cell);
            let onward = (place + 1) * states.len();
            for (index, state) in states.iter().enumerate() {
                let leads_on = state.moves.iter().any(|&(values, to)| values.meets(candidates) && hopeful[onward + to]);
                hopeful.set(place * states.len() + index, leads_on);
            }
        }
        hopeful
    }
}
