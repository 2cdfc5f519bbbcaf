//! The candidates, kept both by cell and by value, and their propagation.

use std::sync::Arc;

use super::masks::HouseMasks;
use super::set::{Set, VALUES};
use crate::engine::cells::{Change, Values, View};
use crate::engine::limits::Limits;
use crate::engine::propagate::{Meter, Propagation};
use crate::lanes::bits;

/// That an open cell holds one of its candidates, or that it does not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Guess {
    pub(super) cell: usize,
    pub(super) value: usize,
    pub(super) holds: bool,
}

impl Guess {
    pub(super) fn opposite(self) -> Self {
        Self { holds: !self.holds, ..self }
    }
}

/// Where propagation failed.
#[derive(Clone, Copy)]
pub(super) enum Failure {
    Cell(usize),
    /// A value has no place in a house.
    House {
        value: usize,
        house: usize,
    },
    Propagator(usize),
}

/// All that a guess changes. It is small enough to copy, so there is no trail.
#[derive(Clone)]
pub(super) struct Position<const W: usize> {
    pub(super) domains: Vec<Values>,
    pub(super) by_value: Vec<ValueMasks<W>>,
    pub(super) open: Set<W>,
}

/// What is known of one value.
#[derive(Clone, Copy)]
pub(super) struct ValueMasks<const W: usize> {
    /// The cells that can hold it.
    pub(super) places: Set<W>,
    /// The houses in which it has yet to be placed.
    pub(super) wanted: u64,
}

impl<const W: usize> Position<W> {
    #[inline(always)]
    pub(super) fn mask(&self, cell: usize) -> u64 {
        self.domains[cell].0 as u64
    }

    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.domains.copy_from_slice(&other.domains);
        self.by_value.copy_from_slice(&other.by_value);
        self.open = other.open;
    }
}

/// For each value, the houses in which it has lost a place.
#[derive(Default)]
struct Losses {
    values: u32,
    houses: [u64; VALUES],
}

impl Losses {
    #[inline(always)]
    fn note(&mut self, value: usize, houses: u64) {
        self.values |= 1 << value;
        self.houses[value % VALUES] |= houses;
    }

    #[inline(always)]
    fn take(&mut self) -> Option<(usize, u64)> {
        let value = bits(self.values).next()?;
        self.values &= self.values - 1;
        Some((value, std::mem::take(&mut self.houses[value % VALUES])))
    }
}

/// What has changed, and has yet to be acted on.
struct Agenda<const W: usize> {
    /// A stack of the cells that have just been fixed, with room to spare above the top.
    fixed: [u8; 512],
    top: usize,
    for_singles: Losses,
    for_pointing: Losses,
    /// The cells whose watchers have yet to be woken.
    changed: Set<W>,
    waiting: Vec<u64>,
}

pub(super) struct HouseState<const W: usize> {
    pub(super) masks: Arc<HouseMasks<W>>,
    pub(super) now: Position<W>,
    agenda: Agenda<W>,
    trail: Vec<Change>,
    pub(super) meter: Meter,
}

impl<const W: usize> HouseState<W> {
    /// A state in which everything is waiting to be propagated.
    pub(super) fn new(masks: &Arc<HouseMasks<W>>, domains: Vec<Values>, limits: &Limits) -> Self {
        let mut agenda = Agenda {
            fixed: [0; _],
            top: 0,
            for_singles: Losses::default(),
            for_pointing: Losses::default(),
            changed: Set::EMPTY,
            waiting: vec![0; masks.words()],
        };
        for index in 0..masks.others.len() {
            agenda.waiting[index / 64] |= 1 << (index % 64);
        }
        let mut by_value: Vec<_> =
            masks.needing.iter().map(|&wanted| ValueMasks { places: Set::EMPTY, wanted }).collect();
        for value in 0..by_value.len() {
            agenda.for_singles.note(value, u64::MAX);
        }
        for (cell, domain) in domains.iter().enumerate() {
            for value in bits(domain.0 as u64) {
                by_value[value].places.insert(cell);
            }
            agenda.push_if(!domain.is_open(), cell);
        }
        let now = Position { open: (0..domains.len()).collect(), domains, by_value };
        Self { masks: Arc::clone(masks), now, agenda, trail: Vec::new(), meter: Meter::new(limits) }
    }

    /// Makes a guess, which has then to be propagated.
    #[inline(always)]
    pub(super) fn assume(&mut self, guess: Guess) {
        self.keep(guess.cell, if guess.holds { 1 << guess.value } else { !(1 << guess.value) });
    }

    #[inline(always)]
    fn exclude_from_peers(&mut self, cell: usize) -> Result<(), Failure> {
        let value = self.now.mask(cell).trailing_zeros() as usize;
        let place = self.masks.cells[cell];
        self.now.open.remove(cell);
        self.now.by_value[value].wanted &= !place.houses;
        self.remove(value, place.peers)
    }

    /// Removes `value` from those of `cells` that have it.
    #[inline(always)]
    fn remove(&mut self, value: usize, cells: Set<W>) -> Result<(), Failure> {
        let places = &mut self.now.by_value[value].places;
        let losers = *places & cells;
        *places = *places - cells;
        self.agenda.changed = self.agenda.changed | losers;
        let mut houses = 0;
        for cell in losers.iter() {
            let left = self.now.mask(cell) & !(1 << value);
            if left == 0 {
                return Err(Failure::Cell(cell));
            }
            self.now.domains[cell] = Values(left.into());
            self.agenda.push_if(left & (left - 1) == 0, cell);
            houses |= self.masks.cells[cell].houses;
        }
        self.agenda.for_singles.note(value, houses);
        self.meter.work += 8;
        Ok(())
    }

    /// Leaves `cell` only those of `values` that it has, of which there must be one.
    #[inline(always)]
    fn keep(&mut self, cell: usize, values: u64) {
        let before = self.now.mask(cell);
        if before & !values != 0 {
            let left = before & values;
            self.now.domains[cell] = Values(left.into());
            self.agenda.changed.insert(cell);
            self.agenda.push_if(left & (left - 1) == 0, cell);
            self.note_losses(cell, before & !values);
        }
    }

    #[inline(always)]
    fn note_losses(&mut self, cell: usize, lost: u64) {
        let houses = self.masks.cells[cell].houses;
        for value in bits(lost) {
            self.now.by_value[value].places.remove(cell);
            self.agenda.for_singles.note(value, houses);
        }
    }

    /// Hidden singles: a value with one place left in a house goes there.
    #[inline(always)]
    fn place_singles(&mut self, value: usize, houses: u64) -> Result<(), Failure> {
        let ValueMasks { places, wanted } = self.now.by_value[value];
        self.agenda.for_pointing.note(value, houses);
        for house in bits(houses & wanted) {
            let places = places & self.masks.houses[house];
            if !places.has_several() {
                if places.is_empty() {
                    return Err(Failure::House { value, house });
                }
                self.keep(places.first(), 1 << value);
            }
        }
        self.meter.work += 6;
        Ok(())
    }

    /// Pointing: a value leaves every cell that sees all its places in some house.
    #[inline(always)]
    fn point(&mut self, value: usize, houses: u64) -> Result<(), Failure> {
        let ValueMasks { places, wanted } = self.now.by_value[value];
        let masks = &*self.masks;
        let mut losers = Set::EMPTY;
        for house in bits(houses & wanted) {
            let inside = places & masks.houses[house];
            // Few cells see both the first place and the last.
            let onlookers = (places - inside) & masks.cells[inside.first()].peers & masks.cells[inside.last()].peers;
            if !onlookers.is_empty() {
                losers = losers | inside.iter().fold(onlookers, |onlookers, cell| onlookers & masks.cells[cell].peers);
            }
        }
        self.meter.work += 12;
        if losers.is_empty() { Ok(()) } else { self.remove(value, losers) }
    }

    /// Runs one of the other propagators, and brings the masks of each value up to date with what it did.
    #[inline(never)]
    fn narrow(&mut self, index: usize) -> Result<(), Failure> {
        let id = self.masks.others[index];
        let propagator = &self.masks.network.propagators[id];
        self.trail.clear();
        propagator.charge(&mut self.meter);
        let result = propagator.narrow_beyond_peers(&mut View::new(&mut self.now.domains, &mut self.trail));
        result.map_err(|_| Failure::Propagator(id))?;
        let idempotent = propagator.idempotent;
        let mut seen = Set::<W>::EMPTY;
        for change in 0..self.trail.len() {
            let cell = self.trail[change].cell.index();
            let before = self.trail[change].before;
            if !seen.contains(cell) {
                seen.insert(cell);
                let left = self.now.domains[cell];
                self.agenda.push_if(!left.is_open(), cell);
                self.masks.wake(cell, &mut self.agenda.waiting);
                self.note_losses(cell, (before - left).0 as u64);
            }
        }
        self.agenda.waiting[index / 64] &= !(u64::from(idempotent) << (index % 64));
        Ok(())
    }
}

impl<const W: usize> Propagation for HouseState<W> {
    type Failure = Failure;

    /// Naked singles, and then hidden ones.
    #[inline(always)]
    fn settle(&mut self) -> Result<(), Failure> {
        loop {
            if self.agenda.top > 0 {
                self.agenda.top -= 1;
                self.exclude_from_peers(self.agenda.fixed[self.agenda.top % 512].into())?;
            } else if let Some((value, houses)) = self.agenda.for_singles.take() {
                self.place_singles(value, houses)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Pointing waits for the propagators.
    #[inline(always)]
    fn step(&mut self) -> Result<bool, Failure> {
        if let Some(index) = self.agenda.next_propagator(&self.masks) {
            self.narrow(index)?;
        } else if let Some((value, houses)) = self.agenda.for_pointing.take() {
            self.point(value, houses)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn abandon(&mut self) {
        self.agenda.clear();
    }

    #[inline(always)]
    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

impl<const W: usize> Agenda<W> {
    /// Whether a cell has been fixed is unpredictable, so it is always written, and kept only if so.
    #[inline(always)]
    fn push_if(&mut self, is_fixed: bool, cell: usize) {
        self.fixed[self.top % 512] = cell as u8;
        self.top += usize::from(is_fixed);
    }

    #[inline(always)]
    fn next_propagator(&mut self, masks: &HouseMasks<W>) -> Option<usize> {
        let changed = std::mem::replace(&mut self.changed, Set::EMPTY);
        changed.iter().for_each(|cell| masks.wake(cell, &mut self.waiting));
        let (index, word) = self.waiting.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(index * 64 + bit)
    }

    fn clear(&mut self) {
        self.top = 0;
        self.changed = Set::EMPTY;
        self.for_singles = Losses::default();
        self.for_pointing = Losses::default();
        // To fill an empty list is slow: with AVX-512, `memset` then makes a masked store to no memory at all.
        if !self.waiting.is_empty() {
            self.waiting.fill(0);
        }
    }
}
