//! Trials: the shortest assumption that the rules turn into a contradiction.

use std::collections::BTreeSet;

use bitvec::slice::BitSlice;

use super::{Move, Wording, chain_rating};
use crate::Error;
use crate::engine::{Cell, Limits, Literal, Refutation, Solution, Stepper};
use crate::text::listed;

/// How many deductions a trial may make, in each round of looking for one that fails.
const ROUNDS: [usize; 4] = [4, 24, 150, usize::MAX];
/// Dropping needless deductions replays the trial once for each, which a very long one cannot afford.
const LONGEST_TO_TRIM: usize = 200;

pub(super) struct Trials<'a> {
    /// A true statement cannot be refuted, so it is not tried.
    solution: &'a Solution,
    limits: &'a Limits,
    /// What the last round refuted nearly as briefly as its best, the shortest last. Using these up before the
    /// next round keeps a large puzzle from costing a round for every step.
    spare: Vec<Refutation>,
}

impl<'a> Trials<'a> {
    pub fn new(solution: &'a Solution, limits: &'a Limits) -> Self {
        Trials { solution, limits, spare: Vec::new() }
    }

    /// `told` holds the cells that may be tried.
    pub fn shortest(&mut self, stepper: &mut Stepper, told: &BitSlice) -> Result<Option<Refutation>, Error> {
        let mut rounds = ROUNDS.into_iter();
        loop {
            while let Some(old) = self.spare.pop() {
                let is_live = stepper.candidates(old.assumption.cell()).meets(old.assumption.values());
                if is_live && let Some(refutation) = stepper.replay(old.assumption, rules(&old)) {
                    return Ok(Some(refutation));
                }
            }
            let Some(most) = rounds.next() else { return Ok(None) };
            self.run_round(stepper, told, most)?;
        }
    }

    fn run_round(&mut self, stepper: &mut Stepper, told: &BitSlice, most: usize) -> Result<(), Error> {
        let mut shortest = usize::MAX;
        for cell in told.iter_ones().map(Cell::new) {
            for value in stepper.candidates(cell).iter().filter(|&value| value != self.solution[cell]) {
                self.limits.checkpoint()?;
                if let Some(refutation) = stepper.refute(cell.is(value), most) {
                    let refutation = trim(stepper, slice(stepper, refutation));
                    shortest = shortest.min(refutation.deductions.len());
                    self.spare.push(refutation);
                    self.spare.retain(|refutation| refutation.deductions.len() <= shortest + shortest / 2);
                }
            }
        }
        self.spare.sort_by_key(|refutation| refutation.deductions.len());
        self.spare.reverse();
        Ok(())
    }
}

fn rules(refutation: &Refutation) -> impl Iterator<Item = usize> {
    refutation.deductions.iter().map(|deduction| deduction.rule).chain([refutation.broken])
}

/// Drops the deductions that changed nothing which a later, needed one looks at.
fn slice(stepper: &Stepper, mut refutation: Refutation) -> Refutation {
    let mut needed = BTreeSet::from([refutation.broken]);
    refutation.deductions.reverse();
    refutation.deductions.retain(|deduction| {
        let matters = deduction.left.iter().any(|&(cell, _)| stepper.watchers(cell).any(|rule| needed.contains(&rule)));
        needed.extend(matters.then_some(deduction.rule));
        matters
    });
    refutation.deductions.reverse();
    refutation
}

/// Drops each deduction without which the contradiction still comes.
fn trim(stepper: &mut Stepper, mut refutation: Refutation) -> Refutation {
    let length = refutation.deductions.len();
    for skipped in (0..length).rev().filter(|_| length <= LONGEST_TO_TRIM) {
        let others = rules(&refutation).enumerate().filter(|&(index, _)| index != skipped).map(|(_, rule)| rule);
        refutation = stepper.replay(refutation.assumption, others).unwrap_or(refutation);
    }
    refutation
}

/// Gives the step that a refutation proves its name, rating, reason and evidence.
pub(super) fn tell(refutation: &Refutation, stepper: &Stepper, wording: &dyn Wording, step: Move) -> Move {
    let mut evidence = stepper.scope(refutation.broken).to_vec();
    let mut consequences = Vec::new();
    for (index, deduction) in refutation.deductions.iter().enumerate() {
        let is_used = |cell: Cell| {
            rules(refutation).skip(index + 1).any(|later| stepper.watchers(cell).any(|rule| rule == later))
        };
        let used = deduction.left.iter().filter(|&&(cell, _)| is_used(cell));
        let findings: Vec<String> = used
            .filter_map(|&(cell, left)| {
                let name = wording.cell(cell)?;
                evidence.push(cell);
                Some(format!("{name} is {}", listed(left.iter().map(|value| wording.value(cell, value)), "or")))
            })
            .collect();
        if !findings.is_empty() {
            consequences.push(format!("by {}, {}", stepper.label(deduction.rule), listed(findings, "and")));
        }
    }
    consequences.push(format!("{} cannot be satisfied", stepper.label(refutation.broken)));
    let reason =
        format!("Suppose {}. Then {}.", supposition(refutation.assumption, wording), consequences.join("; then "));
    let rating = chain_rating(65, 2 * refutation.deductions.len() + 4);
    Move { technique: "trial", rating, reason, evidence, ..step }
}

fn supposition(assumption: Literal, wording: &dyn Wording) -> String {
    wording.claim(assumption.cell(), assumption.values().min().unwrap_or_default())
}
