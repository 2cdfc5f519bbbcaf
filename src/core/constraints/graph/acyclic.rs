//! No cycle: the chosen links form a forest.

use std::hash::Hash;

use indexmap::IndexSet;

use super::adjacency::{Flood, Graph};
use crate::constraints::places::{Places, settle};
use crate::engine::{Cell, Conflict, Constraint, Inference, Literal, Memory, Reason, Setup, Supposing, View};

/// The chosen links close no cycle. Links and nodes are as for a [`Route`](crate::constraints::Route).
///
/// **Pruning:** a link within a tree is ruled out, which is full if no two links share a cell. A search keeps the trees
/// in a union-find, so a link costs only as much as the smaller of the two that it joins.
///
/// ```
/// use gridwright::constraints::Acyclic;
/// use gridwright::engine::Model;
///
/// let mut model = Model::new(3, 0..=1)?;
/// model.post(Acyclic::new(model.cells().map(|cell| cell.is(1)).zip([['a', 'b'], ['b', 'c'], ['c', 'a']])));
/// assert_eq!(model.solutions().count(), 7);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Acyclic {
    chosen: Vec<Literal>,
    ends: Vec<[u32; 2]>,
    places: Places,
    graph: Graph,
}

/// The numbers that are remembered for each node. After those, each link has one for whether it has been taken in.
const TREE: usize = 0;
const SIZE: usize = 1;
/// The next node of the same tree, round a ring.
const NEXT: usize = 2;

fn slot(node: u32, number: usize) -> usize {
    node as usize * 3 + number
}

impl Acyclic {
    /// The rule for these links.
    pub fn new<N: Hash + Eq>(links: impl IntoIterator<Item = (Literal, [N; 2])>) -> Self {
        let mut nodes = IndexSet::new();
        let number = |(link, ends): (Literal, [N; 2])| (link, ends.map(|node| nodes.insert_full(node).0 as u32));
        let (chosen, ends): (Vec<_>, Vec<_>) = links.into_iter().map(number).unzip();
        let places = Places::new(chosen.iter().map(|link| link.cell()));
        Self { graph: Graph::new(nodes.len(), &ends), chosen, ends, places }
    }

    fn nothing_chosen(&self) -> impl Iterator<Item = u32> {
        (0..self.graph.nodes() as u32).flat_map(|node| [node, 1, node]).chain(std::iter::repeat_n(0, self.ends.len()))
    }

    /// Where the memory says whether a link has been taken in.
    fn taken(&self, link: usize) -> usize {
        self.graph.nodes() * 3 + link
    }

    /// Joins the trees at a link's ends, and lists the other links between them. It fails if they are one already.
    fn take_in(&self, link: usize, memory: &mut Memory, closing: &mut Vec<usize>) -> Result<(), Conflict> {
        memory.set(self.taken(link), 1);
        let [mut small, mut large] = self.ends[link].map(|end| memory.get(slot(end, TREE)));
        Conflict::unless(small != large)?;
        if memory.get(slot(small, SIZE)) > memory.get(slot(large, SIZE)) {
            (small, large) = (large, small);
        }
        let size = memory.get(slot(small, SIZE));
        let mut node = small;
        for _ in 0..size {
            for exit in self.graph.exits(node as usize) {
                if memory.get(slot(exit.to, TREE)) == large {
                    closing.push(exit.link as usize);
                }
            }
            node = memory.get(slot(node, NEXT));
        }
        // The ring has come round to `small`. Its nodes move only now, so that links within it were not listed.
        for _ in 0..size {
            memory.set(slot(node, TREE), large);
            node = memory.get(slot(node, NEXT));
        }
        let [after_small, after_large] = [small, large].map(|node| memory.get(slot(node, NEXT)));
        memory.set(slot(small, NEXT), after_large);
        memory.set(slot(large, NEXT), after_small);
        memory.set(slot(large, SIZE), size + memory.get(slot(large, SIZE)));
        Ok(())
    }

    /// A shortest cycle through a link.
    fn cycle(&self, link: usize, supposing: Supposing<'_, '_>) -> Option<Reason> {
        let mut flood = Flood::new(&self.graph);
        let [from, to] = self.ends[link];
        let mut is_found = from == to;
        flood.run(&self.graph, [from], usize::MAX, |exit| {
            let is_open = !is_found && exit.link as usize != link;
            let is_open = is_open && supposing.truth(self.chosen[exit.link as usize]) == Some(true);
            is_found |= is_open && exit.to == to;
            is_open
        });
        is_found.then(|| supposing.reason(flood.path(to).chain([link]).map(|link| self.chosen[link])))
    }
}

impl Constraint for Acyclic {
    fn setup(&self, setup: &mut Setup) {
        setup.label("no cycle");
        for (&link, [a, b]) in self.chosen.iter().zip(&self.ends) {
            if a == b {
                setup.at_least_one([!link]);
            }
        }
        setup.watch(self.chosen.iter().map(|literal| literal.cell()));
        setup.remember(self.nothing_chosen());
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.update(view, &mut Memory::new(self.nothing_chosen(), self.chosen.len()))
    }

    fn update(&self, view: &mut View<'_>, memory: &mut Memory) -> Result<(), Conflict> {
        let mut closing = Vec::new();
        while let Some(link) = memory.next_change() {
            if view.truth(self.chosen[link]) == Some(true) && memory.get(self.taken(link)) == 0 {
                self.take_in(link, memory, &mut closing)?;
            }
        }
        for link in closing {
            settle(view, !self.chosen[link]);
        }
        Ok(())
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let supposing = Supposing::new(view, removed);
        let is_chosen = |&link: &usize| supposing.truth(self.chosen[link]) == Some(true);
        let Some((cell, _)) = removed else {
            let mut memory = Memory::new(self.nothing_chosen(), 0);
            let mut links = (0..self.chosen.len()).filter(is_chosen);
            let closing = links.find(|&link| self.take_in(link, &mut memory, &mut Vec::new()).is_err())?;
            return self.cycle(closing, supposing);
        };
        self.places.of(cell).filter(is_chosen).find_map(|link| self.cycle(link, supposing))
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        Some(inference.or_else("a loop would be closed"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;
    use crate::grid::{Grid, Step};

    #[test]
    fn a_forest_has_a_tree_for_each_link_that_it_lacks() {
        let grid = Grid::new(3, 3).unwrap();
        let mut pairs: Vec<(Cell, Cell)> = grid.pairs(&Step::SIDES).collect();
        pairs.extend([pairs[0], (Cell::new(4), Cell::new(4))]);
        for cells in [pairs.len(), 9] {
            let links =
                pairs.iter().enumerate().map(|(at, &(a, b))| (Cell::new(at % cells).is((at < cells).into()), [a, b]));
            Check::constraint(cells, 0..=1, Acyclic::new(links)).assert_matches(|v| {
                let chosen = pairs.iter().enumerate().filter(|&(at, _)| v[at % cells] == u32::from(at < cells));
                grid.joined(chosen.clone().map(|(_, &pair)| pair)).len() + chosen.count() == 9
            });
        }
    }
}
