//! Random descents of the search tree (Knuth, 1975).
//!
//! A descent takes one of the alternatives at each choice, all with the same chance. One that ends at a solution scores
//! the product of the numbers of alternatives, and any other scores 0. The mean score is the number of solutions.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::Error;
use crate::engine::cells::{Cell, Literal};
use crate::engine::forms::Form;
use crate::engine::limits::Limits;
use crate::engine::model::Model;
use crate::engine::propagate::Store;

/// No more cells or items than this are compared for a choice, or a descent would cost the square of a model's size.
const WINDOW: usize = 1 << 10;

pub(super) struct Descents<'a> {
    model: &'a Model,
    /// The cells that tell solutions apart.
    shown: Vec<Cell>,
    store: Store,
    /// Whether the rules clash before any choice.
    is_refuted: bool,
    random: Pcg32,
}

impl<'a> Descents<'a> {
    pub(super) fn new(model: &'a Model, seed: u64, limits: &Limits) -> Result<Self, Error> {
        let start = model.start();
        let has_start = start.is_ok();
        let mut store = Store::new(&model.network(limits)?, start.unwrap_or(model.rules.domains.clone()), limits);
        let is_refuted = !has_start || store.start().is_err();
        let shown = model.cells().filter(|&cell| model.shows(cell)).collect();
        Ok(Self { model, shown, store, is_refuted, random: Pcg32::seed_from_u64(seed) })
    }

    pub(super) fn work(&self) -> u64 {
        self.store.meter.work
    }

    /// Changes which cell is taken of several that have as few values.
    pub(super) fn shuffle_cells(&mut self) {
        self.shown.sort_by_cached_key(|_| self.random.next_u32());
    }

    /// The logarithm of one more descent's score, or `None` for a score of 0. It fails only if it is interrupted.
    pub(super) fn score_next(&mut self) -> Result<Option<f64>, Error> {
        let mut score = None;
        if !self.is_refuted {
            score = self.descend();
            self.store.undo(0);
        }
        self.store.meter.limits().checkpoint()?;
        Ok(score)
    }

    fn descend(&mut self) -> Option<f64> {
        let mut score = 0.0;
        let mut first_open = 0;
        let mut alternatives = Vec::new();
        while let Some(skipped) =
            self.shown[first_open..].iter().position(|&cell| self.store.candidates[cell].is_open())
        {
            first_open += skipped;
            self.list_alternatives(first_open, &mut alternatives);
            score += (alternatives.len() as f64).log10();
            let place = (u64::from(self.random.next_u32()) * alternatives.len() as u64) >> u32::BITS;
            if self.store.assume(alternatives[place as usize]).is_err() || self.store.meter.is_interrupted() {
                return None;
            }
        }
        self.store.meter.work += self.model.cells().len() as u64;
        self.can_be_completed().then_some(score)
    }

    /// Lists statements of which each solution makes just one true: the values of the cell with the fewest, or the
    /// options of an item.
    fn list_alternatives(&mut self, first_open: usize, alternatives: &mut Vec<Literal>) {
        let cell = self.scarcest_cell(first_open);
        let values = self.store.candidates[cell];
        alternatives.clear();
        alternatives.extend(values.iter().map(|value| cell.is(value)));
        // An even chance suits a yes-or-no cell badly if it is one option of many.
        if values.len() == 2 {
            self.prefer_scarcest_item(cell, alternatives);
        }
    }

    fn scarcest_cell(&mut self, first_open: usize) -> Cell {
        let mut best = self.shown[first_open];
        let mut fewest = usize::MAX;
        for &cell in self.shown[first_open..].iter().take(WINDOW) {
            self.store.meter.work += 1;
            let values = self.store.candidates[cell];
            if values.is_open() && values.len() < fewest {
                best = cell;
                fewest = values.len();
                if fewest == 2 {
                    break;
                }
            }
        }
        best
    }

    /// Replaces the alternatives by the open options of the required item with the fewest, if there is one whose open
    /// options are all shown. In a large model it is one of `cell`'s items.
    fn prefer_scarcest_item(&mut self, cell: Cell, alternatives: &mut Vec<Literal>) {
        let Store { network, watchers, candidates, meter, .. } = &mut self.store;
        let items =
            if watchers.items.len() <= WINDOW { &watchers.items[..] } else { &watchers.structure[cell.index()] };
        let view = candidates.view();
        let mut fewest = usize::MAX;
        for &id in items {
            let Some(Form::Item(item)) = network.propagators[id as usize].form() else { continue };
            meter.work += item.options.len() as u64;
            let open = || item.options.iter().copied().filter(|&option| view.truth(option).is_none());
            let count = open().take(fewest).count();
            if item.required && (2..fewest).contains(&count) && open().all(|option| self.model.shows(option.cell)) {
                fewest = count;
                alternatives.clear();
                alternatives.extend(open());
                if fewest == 2 {
                    break;
                }
            }
        }
    }

    /// Whether the hidden cells have some values that fit.
    fn can_be_completed(&mut self) -> bool {
        /// What it costs to start a search, for each cell, and to make a guess in it.
        const WORK_EACH: u64 = 256;
        if !self.store.candidates.domains.iter().any(|values| values.is_open()) {
            return true;
        }
        let mut rest = self.model.clone();
        for cell in self.model.cells() {
            rest.restrict(cell, self.store.candidates[cell]);
        }
        let mut search = rest.solutions_within(&self.store.meter.limits().clone().solutions(1));
        let found = search.next();
        self.store.meter.work += WORK_EACH * (rest.cells().len() as u64 + search.stats().guesses());
        found.is_some()
    }
}
