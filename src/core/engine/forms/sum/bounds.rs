//! Pruning a sum by how far it can still rise and fall.

use smallvec::SmallVec;

use super::term::Term;
use crate::engine::cells::{Values, View};
use crate::engine::conflict::Conflict;

/// The extremes of a group of cells that differ.
#[derive(Clone, Copy)]
struct Span {
    /// The least and greatest sums of the cells' values.
    least: u32,
    most: u32,
    /// The values that make those sums, and every candidate. All are empty if the cells are each taken alone.
    lowest: u64,
    highest: u64,
    all: u64,
    /// No cell is further than this from one end of its range to the other.
    width: u32,
}

impl Span {
    /// Each cell takes its least value, or the next above it that no other has taken, and likewise from the top.
    /// The sets that this gives do not depend on the order of the cells.
    #[inline]
    fn of(group: &[Term], view: &View<'_>) -> Result<Self, Conflict> {
        let mut span = Self { least: 0, most: 0, lowest: 0, highest: 0, all: 0, width: 0 };
        let all = group.iter().fold(Values::NONE, |all, term| all | view.candidates(term.cell));
        let mask = if group.len() > 1 { u64::try_from(all.0).ok() } else { None };
        let Some(all) = mask else {
            for (least, most) in group.iter().map(|term| (view.min(term.cell), view.max(term.cell))) {
                span.least += least;
                span.most += most;
                span.width = span.width.max(most - least);
            }
            return Ok(span);
        };
        for mask in group.iter().map(|term| view.candidates(term.cell).0 as u64) {
            let above = all & !span.lowest & (mask | mask.wrapping_neg());
            let below = all & !span.highest & (u64::MAX >> (mask | 1).leading_zeros());
            Conflict::unless((above != 0) & (below != 0))?;
            let low = above.trailing_zeros();
            let high = below.ilog2();
            span.least += low;
            span.most += high;
            span.lowest |= 1 << low;
            span.highest |= 1 << high;
        }
        Ok(Self { all, width: all.ilog2() - all.trailing_zeros(), ..span })
    }

    /// Keeps the group's sum at most `up` above its least and `down` below its greatest.
    ///
    /// Raising a cell frees at best the top of the run of taken values that its least value lies in, and likewise down.
    fn confine(&self, group: &[Term], up: u32, down: u32, view: &mut View<'_>) -> Result<(), Conflict> {
        for term in group.iter() {
            let candidates = view.candidates(term.cell);
            if !candidates.is_open() {
                continue;
            }
            let mut top = view.min(term.cell);
            let mut bottom = view.max(term.cell);
            if self.all != 0 {
                let free_above = self.all & !self.lowest & (u64::MAX << top);
                top = (self.lowest & !free_above & free_above.wrapping_sub(1) | 1 << top).ilog2();
                let free_below = self.all & !self.highest & !(u64::MAX << bottom);
                bottom =
                    (self.highest & !u64::MAX.unbounded_shr(free_below.leading_zeros()) | 1 << bottom).trailing_zeros();
            }
            view.keep(term.cell, Values::between(bottom.saturating_sub(down), top + up))?;
        }
        Ok(())
    }
}

/// Keeps the sum of `terms` from `low` to `high`.
pub(super) fn narrow(terms: &[Term], (low, high): (i64, i64), view: &mut View<'_>) -> Result<(), Conflict> {
    let groups = || terms.chunk_by(|a, b| a.group == b.group);
    let mut spans: SmallVec<[Span; 12]> = SmallVec::new();
    let mut rise = high;
    let mut fall = -low;
    let mut widest = 0;
    for group in groups() {
        let span = Span::of(group, view)?;
        let weight = group[0].weight;
        let least = i64::from(span.least) * weight;
        let most = i64::from(span.most) * weight;
        rise -= least.min(most);
        fall += least.max(most);
        widest = widest.max(weight.abs() * i64::from(span.width));
        spans.push(span);
    }
    Conflict::unless(rise >= 0 && fall >= 0)?;
    if rise.min(fall) >= widest {
        return Ok(());
    }
    for (group, span) in groups().zip(&spans) {
        let weight = group[0].weight;
        let steps = |slack: i64| if weight.abs() == 1 { slack } else { slack / weight.abs() }.min(Values::LIMIT.into());
        let (up, down) = if weight > 0 { (steps(rise), steps(fall)) } else { (steps(fall), steps(rise)) };
        if up.min(down) < span.width.into() {
            span.confine(group, up as u32, down as u32, view)?;
        }
    }
    Ok(())
}
