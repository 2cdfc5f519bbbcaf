//! Random candidate sets to test on.
//!
//! Candidates drawn blindly seldom hold a solution of a tight rule, so most cases grow from a known one.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::failure::Failure;
use crate::engine::{Limits, Model, Values};

/// The most fillings that are listed for the whole model.
const MOST_FILLINGS: usize = 1 << 16;
/// How many of the model's own solutions are grown from.
const SAMPLES: u64 = 16;

pub(super) struct Cases {
    domains: Vec<Values>,
    /// Solutions by the predicate, and solutions by the model.
    solutions: [Vec<Vec<u32>>; 2],
    random: Pcg32,
}

impl Cases {
    pub(super) fn new(model: &Model, rule: &dyn Fn(&[u32]) -> bool, seed: u64) -> Self {
        let domains: Vec<Values> = model.cells().map(|cell| model.domain(cell)).collect();
        let visible = &domains[..model.visible_cells()];
        let by_rule = accepted(visible, rule, MOST_FILLINGS).unwrap_or_default();
        let sample = |index: u64| {
            let mut model = model.clone();
            model.shuffle(seed.wrapping_mul(SAMPLES).wrapping_add(index));
            Some(model.solutions_within(&Limits::new().guesses(10_000)).next()?.values()[..visible.len()].to_vec())
        };
        let solutions = [by_rule, (0..SAMPLES).filter_map(sample).collect()];
        Self { domains, solutions, random: Pcg32::seed_from_u64(seed) }
    }

    /// Candidates for every cell, the added ones too.
    pub(super) fn draw(&mut self) -> Case {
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
        let candidates = (0..filling.len()).map(|cell| {
            let spare = if self.below(8) < open_cells { self.domains[cell] } else { Values::NONE };
            spare.iter().filter(|_| self.below(4) < open_values).collect::<Values>() | Values::only(filling[cell])
        });
        Case { candidates: candidates.collect(), filling }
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
    /// The cases with one candidate fewer.
    fn smaller(&self) -> impl Iterator<Item = Self> {
        let cells = self.candidates.iter().enumerate();
        cells.flat_map(|(cell, values)| values.iter().rev().map(move |value| (cell, value))).filter_map(
            |(cell, value)| {
                let mut case = self.clone();
                case.candidates[cell] -= Values::only(value);
                if case.filling[cell] == value {
                    case.filling[cell] = case.candidates[cell].min()?;
                }
                Some(case)
            },
        )
    }
}

/// If the case fails, takes out one candidate after another for as long as the same fault shows.
pub(super) fn shrink(case: &Case, ask: impl Fn(&Case) -> Option<Failure>) -> Option<Failure> {
    let first = (ask(case)?, case.clone());
    let steps = std::iter::successors(Some(first), |(failure, case)| {
        case.smaller().find_map(|case| Some((ask(&case).filter(|next| next.fault == failure.fault)?, case)))
    });
    steps.last().map(|(failure, _)| failure)
}

/// The fillings that the rule accepts, in order, unless there are over `most` to try.
pub(super) fn accepted(candidates: &[Values], rule: &dyn Fn(&[u32]) -> bool, most: usize) -> Option<Vec<Vec<u32>>> {
    candidates.iter().try_fold(1, |count, values| Some(count * values.len()).filter(|&count| count <= most))?;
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
        (cell + 1..filling.len()).for_each(|later| filling[later] = least(later));
    }
}
