//! The three rules of word search, and the list of any that a user adds.

use std::fmt;
use std::sync::Arc;

use super::paths::{PathSetup, PathView, Paths, directions};
use crate::engine::{Conflict, Constraint};
use crate::plugins::words::{Moves, WordList};
use gridwright_core::kernels::letters::trie::symbol_bit;

/// Each cell is one move from the cell before.
pub(super) struct Adjacent {
    steps: u8,
    turns: bool,
}

impl Adjacent {
    pub(super) fn new(moves: Moves) -> Self {
        Self { steps: directions(|step| moves.steps().contains(&step)), turns: moves != Moves::Straight }
    }
}

impl Constraint<Paths> for Adjacent {
    #[inline]
    fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
        view.onward.steps &= self.steps;
        if !self.turns
            && let Some(heading) = view.last_step()
        {
            view.onward.steps &= directions(|step| step == heading);
        }
        Ok(())
    }
}

/// No cell is used twice.
pub(super) struct NoCellTwice;

impl Constraint<Paths> for NoCellTwice {
    #[inline]
    fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
        let trail = view.trail;
        view.keep_steps(|_, cell| !trail.uses(cell));
        Ok(())
    }
}

/// The tiles spell a listed word.
pub(super) struct SpellsAWord<'a>(pub &'a WordList);

impl Constraint<Paths> for SpellsAWord<'_> {
    #[inline]
    fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
        let node = self.0.trie().node(view.prefix);
        let codes = &view.terrain.codes;
        if node.word_length() == 0 {
            view.forbid_end();
        }
        // The rest of a longer tile is checked on stepping to it.
        view.keep_steps(|_, cell| node.next_symbols() & symbol_bit(codes.bytes(cell.index())[0]) != 0);
        Ok(())
    }
}

/// The rules that a user has added.
#[derive(Clone, Default)]
pub(crate) struct ExtraRules(Vec<Arc<dyn Constraint<Paths>>>);

impl ExtraRules {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn add(&mut self, rule: impl Constraint<Paths> + 'static) {
        self.0.push(Arc::new(rule));
    }
}

impl fmt::Debug for ExtraRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} extra rules", self.0.len())
    }
}

impl Constraint<Paths> for ExtraRules {
    fn setup(&self, setup: &mut PathSetup) {
        for rule in &self.0 {
            rule.setup(setup);
        }
    }

    #[inline]
    fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
        self.0.iter().try_for_each(|rule| rule.narrow(view))
    }
}
