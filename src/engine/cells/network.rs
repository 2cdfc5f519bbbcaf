//! A model compiled for search: its propagators, and which of them each cell wakes.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use super::model::Rules;
use super::plan::Plan;
use super::propagator::Propagator;
use super::{Cell, Setup, Values};

pub(super) struct Network {
    pub(super) propagators: Vec<Propagator>,
    /// For each propagator, the posted constraint that it came from.
    pub(super) origins: Vec<usize>,
    /// For each propagator, its cells, each once.
    pub(super) scopes: Lists<Cell>,
    /// For each cell, the propagators whose scope holds it.
    pub(super) watchers: Lists<u32>,
    /// For each cell, the cells that must differ from it.
    pub(super) peers: Lists<Cell>,
    /// The houses and required items, on which the search can branch.
    pub(super) items: Vec<u32>,
    /// Worked out for the first search, since checks and hints need none.
    pub(super) plan: OnceLock<Plan>,
}

impl Network {
    pub(super) fn compile(rules: &Rules) -> Self {
        let cells = rules.domains.len();
        let (mut propagators, mut origins) = (Vec::with_capacity(rules.posts.len()), Vec::new());
        let mut scopes = ListBuilder::new(cells);
        let mut setup = Setup::default();
        for (origin, post) in rules.posts.iter().enumerate().filter(|(_, post)| !post.dormant) {
            setup.reset();
            post.constraint.setup(&mut setup);
            for declared in setup.structure.drain(..) {
                let propagator = refine(declared, &rules.domains);
                let distinct = propagator.distinct_cells().unwrap_or_default().iter().copied();
                scopes.push(distinct.chain(propagator.literals().iter().map(|literal| literal.cell)));
                propagators.push(propagator);
            }
            if !setup.declared {
                setup.watch((0..cells).map(Cell::new));
            }
            if setup.watches_any() {
                scopes.push(setup.watched.iter().copied());
                let constraint = Arc::clone(&post.constraint);
                propagators.push(Propagator::Custom {
                    constraint,
                    idempotent: setup.is_idempotent(),
                    costly: setup.costly,
                });
            }
            origins.resize(propagators.len(), origin);
        }
        let scopes = scopes.lists;
        let watchers = scopes.inverse(cells);
        let peers = peers(&propagators, &watchers);
        let items = (0..propagators.len() as u32).filter(|&id| propagators[id as usize].is_item()).collect();
        Self { propagators, origins, scopes, watchers, peers, items, plan: OnceLock::new() }
    }

    /// The work that one run of a propagator is taken to be.
    #[inline]
    pub(super) fn cost(&self, propagator: usize) -> u64 {
        let for_a_cell = if matches!(self.propagators[propagator], Propagator::Custom { .. }) { 4 } else { 1 };
        self.scopes[propagator].len() as u64 * for_a_cell + 6
    }
}

/// Turns distinct cells into a house where their values allow, and into a failure where a cell must differ from itself
/// or there are too few values.
fn refine(propagator: Propagator, domains: &[Values]) -> Propagator {
    let Propagator::Distinct(cells) = propagator else { return propagator };
    let values = cells.iter().fold(Values::NONE, |all, cell| all | domains[cell.index()]);
    if values.len() < cells.len() || (1..cells.len()).any(|index| cells[..index].contains(&cells[index])) {
        Propagator::Clause(cells.iter().map(|cell| cell.is(Values::LIMIT)).collect())
    } else if values.len() == cells.len() {
        Propagator::House(cells, values)
    } else {
        Propagator::Distinct(cells)
    }
}

fn peers(propagators: &[Propagator], watchers: &Lists<u32>) -> Lists<Cell> {
    let mut peers = ListBuilder::new(watchers.len());
    for index in 0..watchers.len() {
        let groups = watchers[index].iter().filter_map(|&id| propagators[id as usize].distinct_cells());
        peers.push(groups.flatten().copied().filter(|peer| peer.index() != index));
    }
    peers.lists
}

/// Many short lists in one allocation.
#[derive(Clone)]
pub(super) struct Lists<T> {
    /// Where each list starts, and where the last one ends.
    starts: Vec<usize>,
    entries: Vec<T>,
}

impl<T> Lists<T> {
    pub(super) fn new() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }

    pub(super) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        list.into_iter().for_each(|entry| self.entries.push(entry));
        self.starts.push(self.entries.len());
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts `(list, entry)` pairs into `count` lists, keeping their order.
    pub(super) fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        pairs.clone().for_each(|(list, _)| starts[list + 1] += 1);
        for list in 0..count {
            starts[list + 1] += starts[list];
        }
        let (mut entries, mut next) = (vec![T::default(); starts[count]], starts.clone());
        pairs.for_each(|(list, entry)| {
            entries[next[list]] = entry;
            next[list] += 1;
        });
        Self { starts, entries }
    }
}

impl Lists<Cell> {
    /// For each cell, the lists that hold it.
    fn inverse(&self, cells: usize) -> Lists<u32> {
        let pairs = (0..self.len()).flat_map(|list| self[list].iter().map(move |cell| (cell.index(), list as u32)));
        Lists::grouped(cells, pairs)
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.entries[self.starts[list]..self.starts[list + 1]]
    }
}

/// Builds lists of cells in which no cell comes twice.
struct ListBuilder {
    lists: Lists<Cell>,
    /// For each cell, the last list that took it.
    last_list: Vec<usize>,
}

impl ListBuilder {
    fn new(cells: usize) -> Self {
        Self { lists: Lists::new(), last_list: vec![usize::MAX; cells] }
    }

    fn push(&mut self, cells: impl Iterator<Item = Cell>) {
        let list = self.lists.len();
        self.lists.push(cells.filter(|cell| std::mem::replace(&mut self.last_list[cell.index()], list) != list));
    }
}
