//! Weighted sums, applied to every lane with no branch.
//!
//! Reversing a mask turns place `p` into `15 - p`. That makes a subtracted term an added one, and a lower bound an
//! upper one, so there is only one case to handle.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::rules::Sets;
use super::vector::{Nodes, Scale, bit_at, but_lowest, if_zero, lowest, place_of};
use crate::engine::forms::Term;
use crate::lanes::{Row, Vector};

/// With these, no number here overflows a lane.
const MOST_TERMS: usize = 64;
const MOST_WEIGHT: u16 = 64;
/// The highest place in a mask.
const TOP: u16 = u16::BITS as u16 - 1;
/// A group's reciprocal has this many bits after the point.
const FRACTION: u32 = 12;
/// Beyond this many sets, bounds cost less.
const MOST_SETS: usize = 24;

pub(super) struct Equation {
    pub(super) cells: Vec<u8>,
    groups: Vec<Group>,
    /// The weighted places of the terms add up to the first, and those of their reversals to the second.
    totals: [u16; 2],
    /// `None` if there are too many terms for a bit each.
    pairs: Option<Pairs>,
}

/// Terms that have one weight and differ.
struct Group {
    terms: Range<usize>,
    subtracted: bool,
    weight: u16,
    /// Rounded up, so that dividing never rules out too much.
    reciprocal: u16,
}

/// What it takes to match the last two open terms. Each set has a bit for each term.
struct Pairs {
    subtracted: u16,
    heavy: u16,
    /// For each term, its weight and those that differ from it.
    terms: Vec<(u16, u16)>,
}

/// Room for the terms of one equation.
pub(super) struct Scratch {
    masks: Vec<[Row; 2]>,
    /// For each mask, the bit above the highest that it can take at no cost to the sum.
    ceilings: Vec<[Row; 2]>,
}

impl Scratch {
    pub(super) fn new(equations: &[Equation]) -> Self {
        let terms = equations.iter().map(|equation| equation.cells.len()).max().unwrap_or(0);
        Self { masks: vec![Default::default(); terms], ceilings: vec![Default::default(); terms] }
    }
}

impl Equation {
    /// `None` if the numbers are too large for a lane, or the total is out of all reach.
    pub(super) fn new(terms: &[Term], total: i64, scale: Scale) -> Option<Self> {
        let is_light = |term: &Term| term.weight.unsigned_abs() <= MOST_WEIGHT.into();
        if !(1..=MOST_TERMS).contains(&terms.len()) || !terms.iter().all(is_light) {
            return None;
        }
        let weight = |term: &Term| term.weight.unsigned_abs() as u16;
        let at_place_0 =
            |term: &Term| term.weight * i64::from(scale.value(if term.weight > 0 { 0 } else { TOP.into() }));
        let total = u16::try_from(total.checked_sub(terms.iter().map(at_place_0).sum())?).ok()?;
        let reversed_total = (TOP * terms.iter().map(weight).sum::<u16>()).checked_sub(total)?;
        let mut groups = Vec::new();
        let mut start = 0;
        for group in terms.chunk_by(|a, b| a.group == b.group) {
            let subtracted = group[0].weight < 0;
            let weight = weight(&group[0]);
            let reciprocal = (1u16 << FRACTION).div_ceil(weight);
            groups.push(Group { terms: start..start + group.len(), subtracted, weight, reciprocal });
            start += group.len();
        }
        let those = |test: fn(&Term) -> bool| terms.iter().rev().fold(0, |set, term| set << 1 | u16::from(test(term)));
        let pairs = (terms.len() <= u16::BITS as usize).then(|| Pairs {
            subtracted: those(|term| term.weight < 0),
            heavy: those(|term| term.weight.abs() > 1),
            terms: terms.iter().map(|term| (weight(term), term.differs as u16)).collect(),
        });
        let cells = terms.iter().map(|term| term.cell.index() as u8).collect();
        Some(Self { cells, groups, totals: [total, reversed_total], pairs })
    }

    /// The same rule as the sets that make the total, if all the cells differ and there are few sets.
    pub(super) fn as_sets(&self, scale: Scale) -> Option<Sets> {
        let [Group { subtracted, weight: 1, .. }] = self.groups[..] else { return None };
        // Each is a set, the place below its lowest, how many more places it needs, and their sum.
        let mut partial =
            vec![(0, scale.width(), self.cells.len() as u32, u32::from(self.totals[usize::from(subtracted)]))];
        let mut sets = Vec::new();
        while let Some((set, below, wanted, sum)) = partial.pop()
            && sets.len() <= MOST_SETS
        {
            let Some(others) = wanted.checked_sub(1) else {
                sets.push(set);
                continue;
            };
            let least = others * others.saturating_sub(1) / 2;
            let fits = |&top: &u32| (top + least..=top * wanted - others * wanted / 2).contains(&sum);
            partial.extend((others..below).filter(fits).map(|top| (set | 1 << top, top, others, sum - top)));
        }
        (sets.len() <= MOST_SETS).then(|| Sets { cells: self.cells.clone(), sets })
    }

    /// Returns a vector that is not 0 where the equation cannot be met.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, nodes: &mut Nodes, scratch: &mut Scratch) -> Vector<S> {
        let zero = Vector::splat(simd, 0);
        let mut least = [zero; 2];
        let mut faults = zero;
        for group in &self.groups {
            let masks = &mut scratch.masks[group.terms.clone()];
            for (masks, &cell) in masks.iter_mut().zip(&self.cells[group.terms.clone()]) {
                masks[usize::from(group.subtracted)].store(nodes.get(simd, cell));
                masks[usize::from(!group.subtracted)].store(nodes.get(simd, cell).reverse_bits());
            }
            let sums = least_sums(simd, masks, &mut scratch.ceilings[group.terms.clone()], &mut faults);
            least = [least[0] + sums[0] * group.weight, least[1] + sums[1] * group.weight];
        }
        let totals = [Vector::splat(simd, self.totals[0]), Vector::splat(simd, self.totals[1])];
        faults |= least[0].saturating_sub(totals[0]) | least[1].saturating_sub(totals[1]);
        let slack = [totals[0].saturating_sub(least[0]), totals[1].saturating_sub(least[1])];
        let matched = match &self.pairs {
            Some(pairs) => pairs.matched(&scratch.masks, totals[0]),
            None => Match { open: zero, first: zero, second: zero },
        };
        for group in &self.groups {
            let rise = [group.steps(slack[0]), group.steps(slack[1])];
            for term in group.terms.clone() {
                let ceilings = &scratch.ceilings[term % MOST_TERMS];
                let upright = (ceilings[0].load(simd) * rise[0] - 1) & matched.allowed(term);
                let reversed = ceilings[1].load(simd) * rise[1] - 1;
                let allowed = if group.subtracted {
                    reversed & upright.reverse_bits()
                } else {
                    upright & reversed.reverse_bits()
                };
                faults |= if_zero(nodes.keep(self.cells[term], allowed));
            }
        }
        faults
    }
}

impl Group {
    /// The bit at the number of places that a term can rise by.
    #[inline(always)]
    fn steps<S: Simd>(&self, slack: Vector<S>) -> Vector<S> {
        bit_at((slack.min(TOP * self.weight) * self.reciprocal) >> FRACTION)
    }
}

/// The least sum of a group's places, and of their reversals.
///
/// Each term takes its lowest place, or the next above it that no other has taken. Raising a term frees at best the top
/// of the run of taken places that its lowest lies in, which gives its ceiling.
#[inline(always)]
fn least_sums<S: Simd>(
    simd: S,
    masks: &[[Row; 2]],
    ceilings: &mut [[Row; 2]],
    faults: &mut Vector<S>,
) -> [Vector<S>; 2] {
    let zero = Vector::splat(simd, 0);
    let mut least = [zero; 2];
    if let ([masks], [ceilings]) = (masks, &mut *ceilings) {
        for side in 0..2 {
            least[side] = place_of(lowest(masks[side].load(simd)));
            ceilings[side].store(lowest(masks[side].load(simd)) << 1);
        }
        return least;
    }
    let mut all = [zero; 2];
    for masks in masks {
        all = [all[0] | masks[0].load(simd), all[1] | masks[1].load(simd)];
    }
    let mut free = all;
    for masks in masks {
        for side in 0..2 {
            let taken = next_free(free[side], masks[side].load(simd));
            *faults |= if_zero(taken);
            least[side] += place_of(taken);
            free[side] ^= taken;
        }
    }
    for (masks, ceilings) in masks.iter().zip(ceilings) {
        for side in 0..2 {
            let mut run = all[side] & (next_free(free[side], masks[side].load(simd)) - 1);
            for shift in [1, 2, 4, 8] {
                run |= run >> shift;
            }
            ceilings[side].store(run + 1);
        }
    }
    least
}

/// The lowest of the `free` bits that is not below all of the mask.
#[inline(always)]
fn next_free<S: Simd>(free: Vector<S>, mask: Vector<S>) -> Vector<S> {
    lowest(free & (mask | !(mask - 1)))
}

/// The places that the last two open terms can take, in the lanes where `open` has a bit for each.
struct Match<S: Simd> {
    open: Vector<S>,
    first: Vector<S>,
    second: Vector<S>,
}

impl Pairs {
    #[inline(always)]
    fn matched<S: Simd>(&self, masks: &[[Row; 2]], total: Vector<S>) -> Match<S> {
        let zero = Vector::splat(total.simd, 0);
        let [mut both, mut last, mut open, mut seen] = [zero; 4];
        let mut rest = total;
        let mut bit = zero + 1;
        for (masks, &(weight, differs)) in masks.iter().zip(&self.terms) {
            let mask = masks[0].load(total.simd);
            let fixed = if_zero(but_lowest(mask));
            rest -= place_of(mask & fixed) * weight;
            both ^= mask & !fixed;
            last = but_lowest(mask).simd_eq(0).select(last, mask);
            open |= !fixed & bit;
            seen |= !fixed & differs;
            bit += bit;
        }
        // The places that make up the rest with those of a mask are its reversal, shifted. A shift down after
        // reversing is a shift up before.
        let top = zero + TOP;
        let before = bit_at(top.saturating_sub(rest));
        let after = bit_at(rest.saturating_sub(top).min(TOP));
        let one_sign = if_zero(open & self.subtracted) | if_zero(open & !self.subtracted);
        let equal = one_sign & if_zero(rest & 1) & bit_at((rest >> 1) & TOP) | !one_sign & if_zero(rest ^ TOP);
        let first = (both ^ last) & ((last * before).reverse_bits() * after) & (!equal | if_zero(open & seen));
        let is_pair = if_zero(but_lowest(but_lowest(open)) | open & self.heavy) & !if_zero(but_lowest(open));
        Match { open: open & is_pair, first, second: (first * before).reverse_bits() * after }
    }
}

impl<S: Simd> Match<S> {
    #[inline(always)]
    fn allowed(&self, term: usize) -> Vector<S> {
        let bit = 1 << (term % u16::BITS as usize);
        (self.first | if_zero(lowest(self.open) & bit)) & (self.second | if_zero(but_lowest(self.open) & bit))
    }
}
