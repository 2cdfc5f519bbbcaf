//! Random candidate sets to test on.
//!
//! Candidates drawn blindly seldom hold a solution of a tight rule, so most cases grow from a known one.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::failure::{Failure, Fault};
use crate::engine::{Limits, Model, Values};

/// The most fillings that are listed for the whole model.
const MOST_FILLINGS: usize = 1 << 16;
/// How many of the model's own solutions are grown from.
const SAMPLES: u64 = 16;

pub(super) struct Cases {
    domains: Vec<Values>,
    /// The solutions that the predicate accepts, and some that the model finds.
    solutions: [Vec<Vec<u32>>; 2],
    random: Pcg32,
}

impl Cases {
    pub(super) fn new(model: &Model, rule: &dyn Fn(&[u32]) -> bool) -> Self {
        let domains: Vec<Values> = model.cells().map(|cell| model.domain(cell)).collect();
        let visible = &domains[..model.visible_cells()];
        let by_rule = accepted(visible, rule, MOST_FILLINGS).unwrap_or_default();
        let sample = |seed: u64| {
            let mut model = model.clone();
            model.shuffle(seed);
            Some(model.solutions_within(&Limits::new().guesses(10_000)).next()?.values()[..visible.len()].to_vec())
        };
        let solutions = [by_rule, (0..SAMPLES).filter_map(sample).collect()];
        Self { domains, solutions, random: Pcg32::seed_from_u64(0) }
    }

    /// Candidates for every cell, the added ones too.
    pub(super) fn draw(&mut self) -> Case {
        // Two cases in five grow from each list of solutions, and the fifth from a random filling.
        let source = self.below(5) / 2;
        let pick = self.random.next_u32() as usize;
        let known = self.solutions.get(source).filter(|list| !list.is_empty()).map(|list| &list[pick % list.len()]);
        let mut filling = known.cloned().unwrap_or_default();
        while let Some(&domain) = self.domains.get(filling.len()) {
            filling.push(self.pick(domain));
        }
        if !filling.is_empty() && self.below(4) == 0 {
            let cell = self.below(filling.len());
            filling[cell] = self.pick(self.domains[cell]);
        }
        let open_cells = self.below(9);
        let open_values = 1 + self.below(4);
        let mut candidates = Vec::with_capacity(filling.len());
        for (cell, &value) in filling.iter().enumerate() {
            let mut values = Values::only(value);
            if self.below(8) < open_cells {
                for other in self.domains[cell] {
                    if self.below(4) < open_values {
                        values |= Values::only(other);
                    }
                }
            }
            candidates.push(values);
        }
        Case { candidates, filling }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn pick(&mut self, values: Values) -> u32 {
        values.iter().nth(self.below(values.len())).unwrap_or(0)
    }
}

/// Candidates, and one filling from among them.
#[derive(Clone)]
pub(super) struct Case {
    pub(super) candidates: Vec<Values>,
    pub(super) filling: Vec<u32>,
}

impl Case {
    /// The case with one candidate fewer, unless that is its cell's last.
    fn without(&self, cell: usize, value: u32) -> Option<Self> {
        let mut case = self.clone();
        case.candidates[cell] -= Values::only(value);
        if case.filling[cell] == value {
            case.filling[cell] = case.candidates[cell].min()?;
        }
        Some(case)
    }

    /// The first case with one candidate fewer that shows the same fault.
    fn smaller(&self, fault: Fault, ask: &dyn Fn(&Self) -> Option<Failure>) -> Option<(Self, Failure)> {
        for (cell, values) in self.candidates.iter().enumerate() {
            for value in values.iter().rev() {
                if let Some(case) = self.without(cell, value)
                    && let Some(failure) = ask(&case)
                    && failure.fault == fault
                {
                    return Some((case, failure));
                }
            }
        }
        None
    }
}

/// If the case fails, takes out one candidate after another for as long as the same fault shows.
pub(super) fn shrink(case: &Case, ask: &dyn Fn(&Case) -> Option<Failure>) -> Option<Failure> {
    let mut failure = ask(case)?;
    let mut case = case.clone();
    while let Some(smaller) = case.smaller(failure.fault, ask) {
        (case, failure) = smaller;
    }
    Some(failure)
}

/// The fillings that the rule accepts, in order, unless there are over `most` to try.
pub(super) fn accepted(candidates: &[Values], rule: &dyn Fn(&[u32]) -> bool, most: usize) -> Option<Vec<Vec<u32>>> {
    let mut fillings = 1;
    for values in candidates {
        fillings *= values.len();
        if fillings > most {
            return None;
        }
    }
    let least = |cell: usize| candidates[cell].min().unwrap_or(0);
    let mut filling: Vec<u32> = (0..candidates.len()).map(least).collect();
    let mut found = Vec::new();
    loop {
        if rule(&filling) {
            found.push(filling.clone());
        }
        let raise = |cell: usize| Some((cell, (candidates[cell] & Values::above(filling[cell])).min()?));
        let Some((cell, value)) = (0..filling.len()).rev().find_map(raise) else { return Some(found) };
        filling[cell] = value;
        for (later, value) in filling.iter_mut().enumerate().skip(cell + 1) {
            *value = least(later);
        }
    }
}
