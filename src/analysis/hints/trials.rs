//! Trials: the shortest assumption that the rules turn into a contradiction.

use std::collections::{BTreeMap, BTreeSet};

use bitvec::slice::BitSlice;

use super::{Move, Wording, chain_rating, state};
use crate::Error;
use crate::engine::{Cell, Limits, Refutation, Solution, Stepper};
use crate::read::listed;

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
                if let Some(refutation) = stepper.replay(old.assumption, rules(&old)) {
                    return Ok(Some(refutation));
                }
            }
            let Some(most) = rounds.next() else { return Ok(None) };
            self.run_round(stepper, told, most)?;
        }
    }

    /// The other cells in which the value of a refutation is refuted by the same rules.
    pub fn alike(&mut self, stepper: &mut Stepper, refutation: &Refutation) -> Vec<Cell> {
        let value = refutation.assumption.values();
        let is_alike =
            |other: &mut Refutation| other.assumption.values() == value && rules(other).eq(rules(refutation));
        let others =
            self.spare.extract_if(.., is_alike).filter_map(|other| stepper.replay(other.assumption, rules(&other)));
        let mut cells: Vec<Cell> = others.map(|other| other.assumption.cell()).collect();
        cells.sort_unstable();
        cells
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

/// Gives the step that a refutation proves its name, rating, reason and evidence. `alike` holds the other cells that
/// the same rules refute in the same way.
pub(super) fn tell(
    refutation: &Refutation,
    alike: &[Cell],
    stepper: &Stepper,
    wording: &dyn Wording,
    step: Move,
) -> Move {
    let (tried, value) = (refutation.assumption.cell(), refutation.assumption.values());
    let mut evidence = stepper.scope(refutation.broken).to_vec();
    let mut sentences = vec![format!("Suppose {}.", state([(tried, true, value)].into_iter(), wording, 1))];
    let mut narrowed = BTreeMap::new();
    for (index, deduction) in refutation.deductions.iter().enumerate() {
        let later: BTreeSet<usize> = rules(refutation).skip(index + 1).collect();
        let mut findings = Vec::new();
        for &(cell, left) in &deduction.left {
            let lost = narrowed.insert(cell, left).unwrap_or(stepper.candidates(cell)) - left;
            if wording.cell(cell).is_some() && stepper.watchers(cell).any(|rule| later.contains(&rule)) {
                evidence.push(cell);
                findings.push(if left.len() <= lost.len() { (cell, true, left) } else { (cell, false, lost) });
            }
        }
        if !findings.is_empty() {
            sentences.push(format!(
                "By {}, {}.",
                stepper.label(deduction.rule),
                state(findings.into_iter(), wording, 6)
            ));
        }
    }
    sentences.push(format!("Then {} cannot be satisfied.", stepper.label(refutation.broken)));
    if !alike.is_empty() {
        sentences
            .push(format!("The same goes for {}.", listed(alike.iter().filter_map(|&cell| wording.cell(cell)), "and")));
    }
    // The shortest trials stand in for patterns such as locked candidates and pairs, and the rest for chains.
    let length = refutation.deductions.len();
    let rating = chain_rating(70, 2 * length).min(20 + 10 * length.clamp(1, 100) as u32);
    Move { technique: "trial", rating, reason: sentences.join(" "), evidence, ..step }
}
