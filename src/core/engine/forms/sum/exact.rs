//! Equations with three open cells or fewer, in which every value is tried.

use super::term::Term;
use crate::engine::cells::{Values, View};
use crate::engine::conflict::Conflict;

/// The last open cell makes up the total.
#[inline]
pub(super) fn one(term: &Term, total: i64, view: &mut View<'_>) -> Result<(), Conflict> {
    view.keep(term.cell, quotient(total, term.weight))
}

/// The value that makes `total` when multiplied by `weight`, if there is one.
#[inline]
fn quotient(total: i64, weight: i64) -> Values {
    let value = if weight.abs() == 1 { Some(total * weight) } else { (total % weight == 0).then(|| total / weight) };
    value.and_then(|value| u32::try_from(value).ok()).map_or(Values::NONE, Values::only)
}

/// Keeps the values of the terms at `a`, `b` and `c` with which they can make `total`.
#[inline]
pub(super) fn few(
    terms: &[Term],
    a: Option<u32>,
    [b, c]: [u32; 2],
    total: i64,
    view: &mut View<'_>,
) -> Result<(), Conflict> {
    let differ = |term: &Term, other: u32| term.differs.unbounded_shr(other) & 1 != 0;
    let first = a.map(|a| &terms[a as usize]);
    let second = &terms[b as usize];
    let third = &terms[c as usize];
    // With two open cells, the first of the three is a stand-in that is always 0.
    let equation = Equation {
        candidates: [
            first.map_or(Values::only(0), |term| view.candidates(term.cell)),
            view.candidates(second.cell),
            view.candidates(third.cell),
        ],
        weights: [first.map_or(0, |term| term.weight), second.weight, third.weight],
        first_differs: [b, c].map(|other| first.is_some_and(|term| differ(term, other))),
        others_differ: differ(second, c),
        total,
    };
    let supported = if equation.suits_shifts() { equation.solve_by_shifts() } else { equation.solve_by_trial() };
    view.keep(second.cell, supported[1])?;
    view.keep(third.cell, supported[2])?;
    first.map_or(Ok(()), |term| view.keep(term.cell, supported[0]))
}

struct Equation {
    candidates: [Values; 3],
    weights: [i64; 3],
    /// Whether the first cell differs from the second, and from the third.
    first_differs: [bool; 2],
    others_differ: bool,
    total: i64,
}

impl Equation {
    fn solve_by_trial(&self) -> [Values; 3] {
        let without = |values: Values, value, differ| if differ { values - Values::only(value) } else { values };
        let mut supported = [Values::NONE; 3];
        for a in self.candidates[0] {
            let thirds = without(self.candidates[2], a, self.first_differs[1]);
            for b in without(self.candidates[1], a, self.first_differs[0]) {
                let rest = self.total - self.weights[0] * i64::from(a) - self.weights[1] * i64::from(b);
                let c = quotient(rest, self.weights[2]) & without(thirds, b, self.others_differ);
                if !c.is_empty() {
                    supported = [supported[0] | Values::only(a), supported[1] | Values::only(b), supported[2] | c];
                }
            }
        }
        supported
    }

    #[inline]
    fn suits_shifts(&self) -> bool {
        let all = self.candidates[0] | self.candidates[1] | self.candidates[2];
        self.weights[1].abs() == 1 && self.weights[2].abs() == 1 && !all.meets(Values::above(u32::BITS - 1))
    }

    /// For each value of the first cell, `b = rest + c` or `b = rest - c`. So the second cell's supported values are
    /// the third's candidates, or their mirror image, shifted.
    #[inline]
    fn solve_by_shifts(&self) -> [Values; 3] {
        let [mut firsts, seconds, thirds] = self.candidates.map(|values| values.0 as u32);
        let mirrored = self.weights[1] == self.weights[2];
        let mirror = |mask: u32| if mirrored { mask.reverse_bits() } else { mask };
        let [not_second, not_third] = self.first_differs.map(u32::from);
        let thirds = mirror(thirds);
        let mut supported = [0; 3];
        while firsts != 0 {
            let a = firsts.trailing_zeros();
            firsts &= firsts - 1;
            let rest = (self.total - self.weights[0] * i64::from(a)) * self.weights[1];
            let shift = if mirrored { 63 - rest } else { 32 - rest };
            if !(0..64).contains(&shift) {
                continue;
            }
            let equal = match (self.others_differ, mirrored) {
                (true, true) => u32::from(rest % 2 == 0) << (rest / 2),
                (true, false) if rest == 0 => u32::MAX,
                _ => 0,
            };
            let thirds = thirds & !(not_third << if mirrored { 31 - a } else { a });
            let matched = seconds & !(not_second << a) & !equal & (u64::from(thirds) << 32 >> shift) as u32;
            supported[0] |= u32::from(matched != 0) << a;
            supported[1] |= matched;
            supported[2] |= (u64::from(matched) << shift >> 32) as u32;
        }
        [supported[0], supported[1], mirror(supported[2])].map(|mask| Values(mask.into()))
    }
}
