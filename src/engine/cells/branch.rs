//! Choosing what to try next.

use std::ops::Range;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::propagator::Propagator;
use super::store::{Failure, Store};
use super::{Cell, Literal, Values, View};

/// Chooses what the search tries next. See [`Model::branch_with`](super::Model::branch_with).
///
/// ```
/// use gridwright::engine::{Cell, Heuristic, Literal, Model, View};
///
/// struct GreatestFirst(Vec<Cell>);
///
/// impl Heuristic for GreatestFirst {
///     fn choose(&self, view: &View<'_>) -> Option<Literal> {
///         let open = self.0.iter().find(|&&cell| view.value(cell).is_none())?;
///         Some(open.is(view.max(*open)))
///     }
/// }
///
/// let mut model = Model::new(2, 1..=9)?;
/// model.branch_with(GreatestFirst(model.cells().collect()));
/// assert_eq!(model.solutions().next().unwrap().values(), [9, 9]);
/// # Ok::<(), gridwright::Error>(())
/// ```
pub trait Heuristic: Send + Sync {
    /// The statement to try first; its opposite is tried second. For `None`, or a statement that is decided already,
    /// the engine chooses, so no heuristic can lose a solution.
    fn choose(&self, view: &View<'_>) -> Option<Literal>;
}

/// The default: the cell or item with the fewest options for the number of recent conflicts around it.
pub(super) struct MostConstrained {
    weights: Vec<f32>,
    /// What a conflict adds to a weight. It grows, which is the same as old conflicts fading.
    bump: f32,
    random: Option<Pcg32>,
}

impl MostConstrained {
    /// In a larger model only a window from the first open cell is weighed, or time would grow with its size squared.
    const MOST_CELLS_TO_WEIGH: usize = 1 << 14;
    const WINDOW: usize = 1 << 10;
    const GROWTH: f32 = 1.0005;
    const RESCALE_AT: f32 = 1e20;

    pub(super) fn new(seed: Option<u64>) -> Self {
        Self { weights: Vec::new(), bump: 1.0, random: seed.map(Pcg32::seed_from_u64) }
    }

    /// One that breaks ties by order alone, as long as it is told of no conflict.
    pub(super) fn unweighted(cells: usize) -> Self {
        Self { weights: vec![1.0; cells], ..Self::new(None) }
    }

    /// Before any conflict, a cell weighs more the more small constraints it is in.
    fn weigh(&mut self, store: &Store) {
        self.weights = vec![1.0; store.domains.len()];
        for id in 0..store.network.propagators.len() {
            let scope = &store.network.scopes[id];
            scope.iter().for_each(|cell| self.weights[cell.index()] += 2.0 / scope.len() as f32);
        }
    }

    /// Blames the guess that failed, and the cells where it did.
    pub(super) fn blame(&mut self, guess: Cell, failure: Failure, store: &Store) {
        if self.weights.is_empty() {
            self.weigh(store);
        }
        self.weights[guess.index()] += self.bump;
        let peers;
        let cells = match failure {
            Failure::Peers(a, b) => {
                peers = [a, b];
                &peers[..]
            }
            Failure::Propagator(id) => &store.network.scopes[id],
            Failure::Other => &[],
        };
        cells.iter().for_each(|cell| self.weights[cell.index()] += self.bump / cells.len() as f32);
        self.bump *= Self::GROWTH;
        if self.bump > Self::RESCALE_AT {
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / Self::RESCALE_AT).max(1e-10));
            self.bump /= Self::RESCALE_AT;
        }
    }

    /// `None` when every cell is fixed. The cells before `first_open` are.
    pub(super) fn choose(&mut self, store: &mut Store, first_open: usize) -> Option<Literal> {
        if self.weights.is_empty() {
            self.weigh(store);
        }
        let whole = store.domains.len() <= Self::MOST_CELLS_TO_WEIGH;
        let end = store.domains.len().min(first_open + if whole { Self::MOST_CELLS_TO_WEIGH } else { Self::WINDOW });
        store.work += (end - first_open) as u64;
        let (cell, score) = self.best_cell(&store.domains, first_open..end)?;
        let candidates = store.domains[cell.index()];
        if let Some(random) = &mut self.random {
            return candidates.iter().nth(random.next_u32() as usize % candidates.len()).map(|value| cell.is(value));
        }
        let mut best = (score, cell.is(candidates.min()?));
        // A yes-or-no cell that is an option of an item says little about how constrained the item is.
        let mut fewest = usize::MAX;
        for &id in if whole { &store.network.items[..] } else { &store.network.watchers[cell.index()] } {
            match &store.network.propagators[id as usize] {
                Propagator::House(cells, _) if candidates.len() > 2 => {
                    self.weigh_pairs(cells, &store.domains, &mut best)
                }
                Propagator::Item(item) if item.required => {
                    self.weigh_item(&item.options, &store.domains, &mut fewest, &mut best)
                }
                _ => {}
            }
        }
        Some(best.1)
    }

    fn best_cell(&self, domains: &[Values], among: Range<usize>) -> Option<(Cell, f32)> {
        let mut best = (None, 0.0, 1.0);
        for (index, (domain, &weight)) in among.clone().zip(domains[among.clone()].iter().zip(&self.weights[among])) {
            // An open cell has two candidates at least, so most need not be counted.
            if weight * best.2 > best.1 * 2.0 && domain.is_open() {
                let size = domain.len() as f32;
                if weight * best.2 > best.1 * size {
                    best = (Some(Cell::new(index)), weight, size);
                }
            }
        }
        Some((best.0?, best.1 / best.2))
    }

    /// Considers the values that have just two places in a house.
    fn weigh_pairs(&self, cells: &[Cell], domains: &[Values], best: &mut (f32, Literal)) {
        let (mut once, mut twice, mut thrice) = (Values::NONE, Values::NONE, Values::NONE);
        for candidates in cells.iter().map(|cell| domains[cell.index()]) {
            thrice |= twice & candidates;
            twice |= once & candidates;
            once |= candidates;
        }
        for value in twice - thrice {
            let places = || cells.iter().filter(|cell| domains[cell.index()].contains(value));
            let score = places().map(|cell| self.weights[cell.index()]).sum::<f32>() / 4.0;
            if score > best.0
                && let Some(cell) = places().next()
            {
                *best = (score, cell.is(value));
            }
        }
    }

    /// Takes the heaviest option of the item with the fewest.
    fn weigh_item(&self, options: &[Literal], domains: &[Values], fewest: &mut usize, best: &mut (f32, Literal)) {
        let (mut open, mut heaviest) = (0, None);
        for &option in options {
            let candidates = domains[option.cell.index()];
            if candidates.is_open() && candidates.contains(option.value.into()) {
                open += 1;
                if open > *fewest {
                    return;
                }
                let weight = self.weights[option.cell.index()];
                heaviest = heaviest.filter(|&(most, _)| most >= weight).or(Some((weight, option)));
            }
        }
        if let Some(heaviest) = heaviest
            && (open < *fewest || heaviest.0 > best.0)
        {
            (*fewest, *best) = (open, heaviest);
        }
    }
}
