//! The structure of an exact cover: cells that differ, houses, items and clauses.

use crate::engine::cells::{Cell, Literal, Values, View};
use crate::engine::conflict::Conflict;

/// Options of which at most one, or one colour, is taken.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Item {
    pub(crate) options: Vec<Literal>,
    pub(crate) required: bool,
    pub(crate) colours: Option<Vec<u32>>,
}

impl Item {
    pub(crate) fn colour(&self, option: usize) -> usize {
        self.colours.as_ref().map_or(option, |colours| colours[option] as usize)
    }

    pub(super) fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let mut open = 0;
        let mut last_open = None;
        for (index, &option) in self.options.iter().enumerate() {
            match view.truth(option) {
                Some(true) => return self.exclude_rivals(self.colour(index), view),
                Some(false) => {}
                None => {
                    open += 1;
                    last_open = Some(option);
                }
            }
        }
        if self.required && open <= 1 { view.require(last_open.ok_or(Conflict::new())?) } else { Ok(()) }
    }

    fn exclude_rivals(&self, colour: usize, view: &mut View<'_>) -> Result<(), Conflict> {
        let mut rivals = self.options.iter().enumerate().filter(|&(index, _)| self.colour(index) != colour);
        rivals.try_for_each(|(_, &rival)| view.require(!rival))
    }
}

/// Naked singles: a fixed value leaves the other cells.
pub(super) fn exclude_fixed(cells: &[Cell], view: &mut View<'_>) -> Result<(), Conflict> {
    let mut taken = Values::NONE;
    for candidates in cells.iter().map(|&cell| view.candidates(cell)).filter(|candidates| !candidates.is_open()) {
        Conflict::unless(!taken.meets(candidates))?;
        taken |= candidates;
    }
    for &cell in cells {
        if view.candidates(cell).is_open() {
            view.keep(cell, Values::ALL - taken)?;
        }
    }
    Ok(())
}

/// Hidden singles: a value with one place left goes there.
#[inline]
pub(super) fn place_lone_values(cells: &[Cell], values: Values, view: &mut View<'_>) -> Result<(), Conflict> {
    let mut once = Values::NONE;
    let mut twice = Values::NONE;
    let mut open = Values::NONE;
    for &cell in cells {
        let candidates = view.candidates(cell);
        twice |= once & candidates;
        once |= candidates;
        open |= std::hint::select_unpredictable(candidates.is_open(), candidates, Values::NONE);
    }
    Conflict::unless(once == values)?;
    let lone = open - twice;
    if !lone.is_empty() {
        for &cell in cells {
            let here = view.candidates(cell) & lone;
            if !here.is_empty() {
                Conflict::unless(!here.is_open())?;
                view.keep(cell, here)?;
            }
        }
    }
    Ok(())
}

/// Unit propagation: the last statement that is not false must be true.
pub(super) fn require_last(literals: &[Literal], view: &mut View<'_>) -> Result<(), Conflict> {
    let mut last = None;
    for &literal in literals {
        if view.candidates(literal.cell).meets(literal.values()) && last.replace(literal).is_some() {
            return Ok(());
        }
    }
    view.require(last.ok_or(Conflict::new())?)
}
