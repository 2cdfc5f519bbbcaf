//! The rules of a path, restated over sets of cells.

use super::slots::{Placements, Slots, contains, remove};
use crate::engine::{Conflict, Constraint};
use crate::plugins::words::walk::{ExtraRules, PathView, Terrain, Trail};
use gridwright_core::kernels::letters::trie::ROOT;

/// Each tile lies next to the one before and the one after. Chained along the word, this carries distance and colour.
pub(super) struct Linked;

impl Constraint<Placements> for Linked {
    fn narrow(&self, slots: &mut Slots<'_>) -> Result<(), Conflict> {
        let mut near = slots.lattice.empty_set();
        let forwards = (1..slots.len()).map(|slot| (slot - 1, slot));
        for (from, to) in forwards.clone().chain(forwards.rev().map(|(before, after)| (after, before))) {
            slots.lattice.spread(slots.set(from), &mut near);
            slots.keep(to, &near)?;
        }
        Ok(())
    }
}

/// The cell of a fixed tile is no other's.
pub(super) struct Distinct;

impl Constraint<Placements> for Distinct {
    fn narrow(&self, slots: &mut Slots<'_>) -> Result<(), Conflict> {
        let mut free = vec![u64::MAX; slots.lattice.words];
        for spot in (0..slots.len()).filter_map(|slot| slots.fixed(slot)) {
            Conflict::unless(contains(&free, spot))?;
            remove(&mut free, spot);
        }
        slots.keep_in_open(&free)
    }
}

/// A user's rules accept the start of the word, as far as it is fixed. They see it as they would in the walk.
#[derive(Clone, Copy)]
pub(super) struct Obeys<'a> {
    pub rules: &'a ExtraRules,
    pub terrain: &'a Terrain<'a>,
}

impl Constraint<Placements> for Obeys<'_> {
    fn narrow(&self, slots: &mut Slots<'_>) -> Result<(), Conflict> {
        if self.rules.is_empty() {
            return Ok(());
        }
        let lattice = slots.lattice;
        let mut trail = Trail::new(self.terrain);
        for slot in 0..slots.len() {
            let Some(spot) = slots.fixed(slot) else { break };
            Conflict::unless(!trail.uses(lattice.cell(spot)))?;
            trail.branch(slot, lattice.cell(spot));
            let mut view = PathView::new(self.terrain, &trail, ROOT);
            // As in the walk, a rule is offered only steps that the word could take.
            let is_last = slot + 1 == slots.len();
            view.keep_steps(|_, cell| !is_last && contains(slots.set(slot + 1), lattice.spot(cell)));
            self.rules.narrow(&mut view)?;
            if is_last {
                return Conflict::unless(view.onward.may_end);
            }
            slots.keep_only(slot + 1, view.next_cells().map(|cell| lattice.spot(cell)))?;
        }
        Ok(())
    }
}
