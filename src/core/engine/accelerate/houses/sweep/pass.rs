//! One sweep: every rule once, in every lane, and what it found in each.

use fearless_simd::prelude::*;

use super::equation::Scratch;
use super::program::Program;
use super::vector::{Nodes, but_lowest, if_zero, lanes_in};
use crate::engine::accelerate::houses::masks::MOST_HOUSES;
use crate::lanes::{Row, Vector};

/// A sweep that fixes no cell, and narrows no more than this many, has stalled.
const FEW_CHANGES: u16 = 10;

/// The nodes in the lanes.
pub(super) struct Lanes {
    pub(super) now: Box<Nodes>,
    /// As they were before the last sweep. What a failed lane holds after it is of no use.
    pub(super) before: Vec<Row>,
    scratch: Scratch,
}

/// What a sweep found. Each set has a bit for each lane, and a lane in none is still making progress.
pub(super) struct Findings {
    pub(super) failed: u16,
    /// Every cell is fixed, and every rule of the program is met.
    pub(super) filled: u16,
    /// So little has changed that a guess is worth more than another sweep.
    pub(super) stalled: u16,
    /// How many rules held before the first that broke, and what that one returned.
    held: Row,
    faults: Row,
}

/// The first rule that broke in a lane.
pub(super) enum Culprit<'a> {
    Rule(&'a [u8]),
    House {
        house: usize,
        values: u16,
    },
    /// A cell was left empty, or the house is one that has no weights.
    Unknown,
}

/// Keeps track of the first rule that breaks in each lane.
struct FirstFault<S: Simd> {
    sound: Vector<S>,
    held: Vector<S>,
    faults: Vector<S>,
}

impl<S: Simd> FirstFault<S> {
    #[inline(always)]
    fn note(&mut self, faults: Vector<S>) {
        self.faults |= faults & self.sound;
        self.sound &= if_zero(faults);
        self.held -= self.sound;
    }
}

impl Lanes {
    pub(super) fn new(program: &Program) -> Self {
        let before = vec![Row::default(); program.homes.len()];
        Self { now: Box::new(Nodes([Row::default(); _])), before, scratch: Scratch::new(&program.equations) }
    }

    #[inline(always)]
    pub(super) fn sweep<S: Simd>(&mut self, simd: S, program: &Program) -> Findings {
        let nodes = &mut *self.now;
        let cells = program.homes.len();
        let zero = Vector::splat(simd, 0);
        self.before.copy_from_slice(&nodes.0[..cells]);
        let mut first = FirstFault { sound: !zero, held: zero, faults: zero };
        for rule in &program.sets {
            first.note(rule.apply(simd, nodes));
        }
        for rule in &program.equations {
            first.note(rule.apply(simd, nodes, &mut self.scratch));
        }
        for rule in &program.tables {
            first.note(rule.apply(simd, nodes));
        }
        for rule in &program.partners {
            first.note(rule.apply(simd, nodes));
        }
        for rule in &program.houses {
            first.note(rule.apply(simd, nodes));
        }
        for rule in &program.pointing {
            rule.apply(simd, nodes);
        }
        let mut changes = zero;
        let mut fixes = zero;
        let mut open = zero;
        let mut least = !zero;
        for (now, before) in nodes.0[..cells].iter().zip(&self.before) {
            let now = now.load(simd);
            let before = before.load(simd);
            changes += (now ^ before).min(1);
            fixes |= (now ^ before) & if_zero(but_lowest(now));
            open |= but_lowest(now);
            least = least.min(now);
        }
        let failed = lanes_in(!first.sound | if_zero(least));
        let moving = lanes_in(fixes | changes.saturating_sub(FEW_CHANGES));
        Findings {
            failed,
            filled: !failed & !lanes_in(changes | open),
            stalled: !failed & !moving & lanes_in(open),
            held: Row(first.held.to_array()),
            faults: Row(first.faults.to_array()),
        }
    }
}

impl Findings {
    pub(super) fn culprit<'a>(&self, lane: usize, program: &'a Program) -> Culprit<'a> {
        let Program { sets, equations, tables, partners, houses, .. } = program;
        let mut index = usize::from(self.held.0[lane]);
        let mut place_among = |rules: usize| {
            let place = index;
            index = index.wrapping_sub(rules);
            place
        };
        if let Some(rule) = sets.get(place_among(sets.len())) {
            Culprit::Rule(&rule.cells)
        } else if let Some(rule) = equations.get(place_among(equations.len())) {
            Culprit::Rule(&rule.cells)
        } else if let Some(rule) = tables.get(place_among(tables.len())) {
            Culprit::Rule(&rule.cells)
        } else if let Some(rule) = partners.get(place_among(partners.len())) {
            Culprit::Rule(&rule.cells)
        } else if index < houses.len().min(MOST_HOUSES) {
            Culprit::House { house: index, values: self.faults.0[lane] }
        } else {
            Culprit::Unknown
        }
    }
}
