//! The units of propagation: the structure that the engine enforces itself, and users' constraints.

use std::fmt;
use std::sync::Arc;

use super::{Cell, Literal, Values, View};
use crate::engine::{Conflict, Constraint};

pub(super) enum Propagator {
    /// No value twice.
    Distinct(Vec<Cell>),
    /// Each of the values exactly once, in as many cells.
    House(Vec<Cell>, Values),
    Item(Item),
    Clause(Vec<Literal>),
    Custom {
        constraint: Arc<dyn Constraint>,
        idempotent: bool,
        costly: bool,
    },
}

/// Options of which at most one, or one colour, is taken.
pub(super) struct Item {
    pub(super) options: Vec<Literal>,
    pub(super) required: bool,
    pub(super) colours: Option<Vec<u32>>,
}

impl Propagator {
    /// Enforces the whole rule, once.
    pub(super) fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        if let Some(cells) = self.distinct_cells() {
            exclude_fixed(cells, view)?;
        }
        self.narrow_beyond_peers(view)
    }

    /// Enforces what is left once each fixed value has been removed from its cell's peers.
    #[inline]
    pub(super) fn narrow_beyond_peers(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        match self {
            Self::Distinct(cells) => {
                let values = cells.iter().fold(Values::NONE, |all, &cell| all | view.candidates(cell));
                Conflict::unless(values.len() >= cells.len())
            }
            Self::House(cells, values) => place_lone_values(cells, *values, view),
            Self::Item(item) => item.narrow(view),
            Self::Clause(literals) => require_last(literals, view),
            Self::Custom { constraint, .. } => constraint.narrow(view),
        }
    }

    pub(super) fn distinct_cells(&self) -> Option<&[Cell]> {
        match self {
            Self::Distinct(cells) | Self::House(cells, _) => Some(cells),
            _ => None,
        }
    }

    /// The statements that an item or a clause is made of.
    pub(super) fn literals(&self) -> &[Literal] {
        match self {
            Self::Item(Item { options: literals, .. }) | Self::Clause(literals) => literals,
            _ => &[],
        }
    }

    /// Whether it holds items of which exactly one option must be taken.
    pub(super) fn is_item(&self) -> bool {
        matches!(self, Self::House(..) | Self::Item(Item { required: true, .. }))
    }

    /// Whether its own changes can give it more to do.
    pub(super) fn wakes_itself(&self) -> bool {
        !matches!(self, Self::Custom { idempotent: true, .. } | Self::Clause(_) | Self::Distinct(_))
    }
}

impl fmt::Debug for Propagator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Distinct(_) => "Distinct",
            Self::House(..) => "House",
            Self::Item(_) => "Item",
            Self::Clause(_) => "Clause",
            Self::Custom { .. } => "Custom",
        })
    }
}

impl Item {
    pub(super) fn colour(&self, option: usize) -> usize {
        self.colours.as_ref().map_or(option, |colours| colours[option] as usize)
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let (mut open, mut last_open) = (0, None);
        for (index, &option) in self.options.iter().enumerate() {
            match view.truth(option) {
                Some(true) => return self.exclude_rivals(self.colour(index), view),
                Some(false) => {}
                None => (open, last_open) = (open + 1, Some(option)),
            }
        }
        if self.required && open <= 1 { view.require(last_open.ok_or(Conflict::new())?) } else { Ok(()) }
    }

    fn exclude_rivals(&self, colour: usize, view: &mut View<'_>) -> Result<(), Conflict> {
        let mut rivals = self.options.iter().enumerate().filter(|&(index, _)| self.colour(index) != colour);
        rivals.try_for_each(|(_, &rival)| view.require(!rival))
    }
}

fn exclude_fixed(cells: &[Cell], view: &mut View<'_>) -> Result<(), Conflict> {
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
fn place_lone_values(cells: &[Cell], values: Values, view: &mut View<'_>) -> Result<(), Conflict> {
    let (mut once, mut twice, mut open) = (Values::NONE, Values::NONE, Values::NONE);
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
fn require_last(literals: &[Literal], view: &mut View<'_>) -> Result<(), Conflict> {
    let mut possible = literals.iter().filter(|&&literal| view.truth(literal) != Some(false));
    match (possible.next(), possible.next()) {
        (None, _) => Err(Conflict::new()),
        (Some(&last), None) => view.require(last),
        _ => Ok(()),
    }
}
