//! Choosing what to try next, by dom/wdeg.

use std::ops::Range;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::engine::activity::Activity;
use crate::engine::cells::{Cell, Literal, Values};
use crate::engine::forms::Form;
use crate::engine::model::Projection;
use crate::engine::propagate::{Failure, Network, Store};

/// Picks the cell or item with the fewest options for the number of recent conflicts around it.
pub(super) struct MostConstrained {
    weights: Activity,
    random: Option<Pcg32>,
}

/// A guess, and how promising it is.
#[derive(Clone, Copy)]
struct Scored {
    score: f32,
    guess: Literal,
}

impl MostConstrained {
    /// In a larger model only a window from the first open cell is weighed, or time would grow with its size squared.
    const MOST_CELLS_TO_WEIGH: usize = 1 << 14;
    const WINDOW: usize = 1 << 10;
    const GROWTH: f32 = 1.0005;

    /// Before any conflict, a cell weighs more the more small constraints it is in.
    pub(super) fn new(network: &Network, seed: Option<u64>) -> Self {
        let mut weights = vec![1.0; network.domains.len()];
        for scope in network.scopes.iter() {
            for cell in scope {
                weights[cell.index()] += 2.0 / scope.len() as f32;
            }
        }
        Self { weights: Activity::new(weights, Self::GROWTH), random: seed.map(Pcg32::seed_from_u64) }
    }

    /// One that breaks ties by order alone, as long as it is told of no conflict.
    pub(super) fn unweighted(network: &Network) -> Self {
        Self { weights: Activity::new(vec![1.0; network.domains.len()], Self::GROWTH), random: None }
    }

    /// Blames the guess that failed, and the cells where it did.
    pub(super) fn blame(&mut self, guess: Cell, failure: Failure, network: &Network) {
        self.weights.bump(guess.index(), 1.0);
        let peers;
        let cells = match failure {
            Failure::Peers(a, b) => {
                peers = [a, b];
                &peers[..]
            }
            Failure::Propagator(id) => &network.scopes[id],
            Failure::Assumption => &[],
        };
        for cell in cells {
            self.weights.bump(cell.index(), 1.0 / cells.len() as f32);
        }
        self.weights.decay();
    }

    /// A guess at one of the cells that are shown, or `None` if those are all fixed. The ones before `first_open` are.
    pub(super) fn choose(
        &mut self,
        store: &mut Store,
        first_open: usize,
        shown: Option<&Projection>,
    ) -> Option<Literal> {
        let domains = &store.candidates.domains;
        let whole = domains.len() <= Self::MOST_CELLS_TO_WEIGH;
        let end = domains.len().min(first_open + if whole { Self::MOST_CELLS_TO_WEIGH } else { Self::WINDOW });
        store.meter.work += (end - first_open) as u64;
        let is_shown = |cell: Cell| shown.is_none_or(|projection| projection.shows(cell));
        let (cell, score) = self.best_cell(domains, first_open..end, is_shown)?;
        let candidates = domains[cell.index()];
        if let Some(random) = &mut self.random {
            return candidates.iter().nth(random.next_u32() as usize % candidates.len()).map(|value| cell.is(value));
        }
        let plain = cell.is(candidates.min()?);
        let mut best = Scored { score, guess: plain };
        // A yes-or-no cell that is an option of an item says little about how constrained the item is.
        let mut fewest = usize::MAX;
        for &id in if whole { &store.watchers.items[..] } else { &store.watchers.structure[cell.index()] } {
            match store.network.propagators[id as usize].form() {
                Some(Form::House(cells, _)) if candidates.len() > 2 => self.weigh_pairs(cells, domains, &mut best),
                Some(Form::Item(item)) if item.required => {
                    self.weigh_item(&item.options, domains, &mut fewest, &mut best)
                }
                _ => {}
            }
        }
        Some(if is_shown(best.guess.cell) { best.guess } else { plain })
    }

    fn best_cell(
        &self,
        domains: &[Values],
        among: Range<usize>,
        is_shown: impl Fn(Cell) -> bool,
    ) -> Option<(Cell, f32)> {
        // The best score is `best_weight / best_size`. Scores are compared by multiplying across, which is cheaper.
        let mut best = None;
        let mut best_weight = 0.0;
        let mut best_size = 1.0;
        for (index, (domain, &weight)) in among.clone().zip(domains[among.clone()].iter().zip(&self.weights[among])) {
            // An open cell has two candidates at least, so most need not be counted.
            if weight * best_size > best_weight * 2.0 && domain.is_open() {
                let size = domain.len() as f32;
                if weight * best_size > best_weight * size && is_shown(Cell::new(index)) {
                    best = Some(Cell::new(index));
                    best_weight = weight;
                    best_size = size;
                }
            }
        }
        Some((best?, best_weight / best_size))
    }

    /// Considers the values that have just two places in a house.
    fn weigh_pairs(&self, cells: &[Cell], domains: &[Values], best: &mut Scored) {
        let mut once = Values::NONE;
        let mut twice = Values::NONE;
        let mut thrice = Values::NONE;
        for candidates in cells.iter().map(|cell| domains[cell.index()]) {
            thrice |= twice & candidates;
            twice |= once & candidates;
            once |= candidates;
        }
        for value in twice - thrice {
            let places = || cells.iter().filter(|cell| domains[cell.index()].contains(value));
            let score = places().map(|cell| self.weights[cell.index()]).sum::<f32>() / 4.0;
            if score > best.score
                && let Some(cell) = places().next()
            {
                *best = Scored { score, guess: cell.is(value) };
            }
        }
    }

    /// Takes the heaviest option of the item with the fewest.
    fn weigh_item(&self, options: &[Literal], domains: &[Values], fewest: &mut usize, best: &mut Scored) {
        let mut open = 0;
        let mut heaviest: Option<Scored> = None;
        for &option in options {
            let candidates = domains[option.cell.index()];
            if candidates.is_open() && candidates.contains(option.value.into()) {
                open += 1;
                if open > *fewest {
                    return;
                }
                let weight = self.weights[option.cell.index()];
                if heaviest.is_none_or(|heaviest| weight > heaviest.score) {
                    heaviest = Some(Scored { score: weight, guess: option });
                }
            }
        }
        if let Some(heaviest) = heaviest
            && (open < *fewest || heaviest.score > best.score)
        {
            *fewest = open;
            *best = heaviest;
        }
    }
}
