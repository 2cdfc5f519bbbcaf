//! Each of some values in just one cell.

use crate::engine::{Cell, Conflict, Constraint, Inference, Reason, Setup, Values, View};

/// Each of some values is in exactly one of the cells, which all differ. They may hold any other value freely.
///
/// **Pruning:** a value that is placed leaves the other cells, and one with a single place left goes there.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct EachOnce {
    cells: Vec<Cell>,
    values: Values,
}

/// The values that some cells can have, and those that two can.
#[derive(Default)]
struct Occurrences {
    once: Values,
    twice: Values,
}

impl Occurrences {
    #[inline]
    fn add(&mut self, values: Values) {
        self.twice |= self.once & values;
        self.once |= values;
    }
}

impl EachOnce {
    /// No cell may be listed twice.
    pub fn new(cells: Vec<Cell>, values: Values) -> Self {
        Self { cells, values }
    }

    /// Of the candidates, and of the values that are placed.
    fn occurrences(&self, view: &View<'_>) -> (Occurrences, Occurrences) {
        let mut possible = Occurrences::default();
        let mut placed = Occurrences::default();
        for &cell in &self.cells {
            let candidates = view.candidates(cell);
            possible.add(candidates & self.values);
            if !candidates.is_open() {
                placed.add(candidates & self.values);
            }
        }
        (possible, placed)
    }

    /// That no cell but `holder` can have any of some values.
    fn nowhere_else(&self, values: Values, holder: Option<Cell>) -> Reason {
        let others = self.cells.iter().filter(|&&cell| Some(cell) != holder);
        others.flat_map(|cell| values.iter().map(|value| cell.is_not(value))).collect()
    }

    fn holders(&self, value: u32, view: &View<'_>) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(move |&cell| view.value(cell) == Some(value))
    }
}

impl Constraint for EachOnce {
    fn setup(&self, setup: &mut Setup) {
        setup.label("each once");
        setup.watch(self.cells.iter().copied());
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let (possible, placed) = self.occurrences(view);
        Conflict::unless(possible.once == self.values && placed.twice.is_empty())?;
        for &cell in &self.cells {
            let candidates = view.candidates(cell);
            let only_here = candidates & (possible.once - possible.twice);
            Conflict::unless(!only_here.is_open())?;
            if candidates.is_open() {
                view.keep(cell, if only_here.is_empty() { candidates - placed.once } else { only_here })?;
            }
        }
        Ok(())
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        if let Some((cell, value)) = removed
            && self.values.contains(value)
            && let Some(holder) = self.holders(value, view).find(|&holder| holder != cell)
        {
            return Some([holder.is(value)].into_iter().collect());
        }
        let (possible, placed) = self.occurrences(view);
        let only_in = |cell: Cell| view.candidates(cell) & (possible.once - possible.twice);
        if let Some((cell, value)) = removed {
            let needed = (only_in(cell) - Values::only(value)).min()?;
            return Some(self.nowhere_else(Values::only(needed), Some(cell)));
        } else if let Some(value) = placed.twice.min() {
            return Some(self.holders(value, view).take(2).map(|holder| holder.is(value)).collect());
        } else if let Some(missing) = (self.values - possible.once).min() {
            return Some(self.nowhere_else(Values::only(missing), None));
        }
        for &cell in &self.cells {
            if only_in(cell).is_open() {
                return Some(self.nowhere_else(only_in(cell).iter().take(2).collect(), Some(cell)));
            } else if view.candidates(cell).is_open() && (view.candidates(cell) - placed.once).is_empty() {
                let taken = view.candidates(cell).iter();
                let mut reason: Reason =
                    taken.filter_map(|value| Some(self.holders(value, view).next()?.is(value))).collect();
                reason.within(cell, view.candidates(cell));
                return Some(reason);
            }
        }
        None
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        let (possible, _) = self.occurrences(inference.view());
        let placed = inference.changes().first().and_then(|&(cell, left)| Some((cell, left.single()?)));
        Some(match placed.filter(|&(_, value)| (possible.once - possible.twice).contains(value)) {
            Some((cell, value)) => {
                format!("the only place left for {} is {}", inference.words(cell, value), inference.name(cell)?)
            }
            None => inference.or_else("a number would be missing, or would come twice"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    #[test]
    fn the_other_values_are_free() {
        for cells in 2..=5 {
            let rule = EachOnce::new((0..cells).map(Cell::new).collect(), Values::between(1, 3));
            Check::constraint(cells, 0..=3, rule).assert_matches(|values| {
                (1..=3).all(|wanted| values.iter().filter(|&&value| value == wanted).count() == 1)
            });
        }
    }
}
