//! Pruning a sum by how far it can still rise and fall.

use super::Term;
use crate::engine::{Conflict, Values, View};

/// The extremes of a group of cells that differ.
#[derive(Clone, Copy)]
struct Span {
    /// The least and greatest sums of the cells' values.
    least: i64,
    most: i64,
    /// The values that make those sums.
    lowest: Values,
    highest: Values,
    /// Every candidate of the group.
    all: Values,
}

impl Span {
    /// Each cell takes its least value, or the next above it that no other has taken, and likewise from the top.
    /// The sets that this gives do not depend on the order of the cells.
    #[inline]
    fn of(group: &[Term], view: &View<'_>) -> Result<Self, Conflict> {
        if let [term] = group {
            let (least, most) = (view.min(term.cell), view.max(term.cell));
            let (lowest, highest) = (Values::only(least), Values::only(most));
            return Ok(Self {
                least: least.into(),
                most: most.into(),
                lowest,
                highest,
                all: view.candidates(term.cell),
            });
        }
        let all = group.iter().fold(Values::NONE, |all, term| all | view.candidates(term.cell));
        let mut span = Self { least: 0, most: 0, lowest: Values::NONE, highest: Values::NONE, all };
        for term in group {
            let low = (all - span.lowest - Values::below(view.min(term.cell))).min().ok_or(Conflict::new())?;
            let high = (all - span.highest - Values::above(view.max(term.cell))).max().ok_or(Conflict::new())?;
            span.least += i64::from(low);
            span.most += i64::from(high);
            span.lowest |= Values::only(low);
            span.highest |= Values::only(high);
        }
        Ok(span)
    }
}

/// Keeps the sum of `terms` from `low` to `high`.
pub(super) fn narrow(terms: &[Term], (low, high): (i64, i64), view: &mut View<'_>) -> Result<(), Conflict> {
    let groups = || terms.chunk_by(|a, b| a.group == b.group);
    let (mut rise, mut fall, mut widest) = (high, -low, 0);
    for group in groups() {
        let (span, weight) = (Span::of(group, view)?, group[0].weight);
        let (least, most) = (span.least * weight, span.most * weight);
        rise -= least.min(most);
        fall += least.max(most);
        let width = span.highest.max().unwrap_or(0).saturating_sub(span.lowest.min().unwrap_or(0));
        widest = widest.max(weight.abs() * i64::from(width));
    }
    Conflict::unless(rise >= 0 && fall >= 0)?;
    if rise.min(fall) >= widest {
        return Ok(());
    }
    for group in groups() {
        let weight = group[0].weight;
        let steps = |slack: i64| if weight.abs() == 1 { slack } else { slack / weight.abs() }.min(Values::LIMIT.into());
        let (up, down) = if weight > 0 { (steps(rise), steps(fall)) } else { (steps(fall), steps(rise)) };
        confine(group, up as u32, down as u32, view)?;
    }
    Ok(())
}

/// Keeps the group's sum at most `up` above its least and `down` below its greatest.
fn confine(group: &[Term], up: u32, down: u32, view: &mut View<'_>) -> Result<(), Conflict> {
    let span = Span::of(group, view)?;
    for term in group {
        // Raising a cell frees at best the top of the run of taken values that its least value lies in.
        let (least, most) = (view.min(term.cell), view.max(term.cell));
        let top = run_end(span.lowest, span.all, least, true);
        let bottom = run_end(span.highest, span.all, most, false);
        view.keep(term.cell, Values::between(bottom.saturating_sub(down), top + up))?;
    }
    Ok(())
}

/// The last value of `taken` that is met going up or down from `start`, before one of `all` that is not taken.
#[inline]
fn run_end(taken: Values, all: Values, start: u32, upward: bool) -> u32 {
    let free = all - taken;
    let end = if upward {
        (taken & (free & Values::above(start)).min().map_or(Values::ALL, Values::below)).max()
    } else {
        (taken & (free & Values::below(start)).max().map_or(Values::ALL, Values::above)).min()
    };
    end.unwrap_or(start)
}
