//! A single loop, or a single path.

use std::hash::Hash;

use indexmap::IndexSet;

use super::graph::{Exit, Graph};
use crate::engine::{Cell, Conflict, Constraint, Literal, Setup, Values, View};

/// The chosen links form one loop, or one path between two given nodes, that visits no node twice.
///
/// A link is a statement, true when the link is chosen, and the two nodes that it joins. A node is anything that can
/// be told from another: a cell, or a [corner](crate::grid::Edge::corners).
///
/// **Pruning:** a node has two chosen links or none, and a link is ruled out if it would close a loop that leaves
/// another chosen link outside. Parts that can no longer be joined are found only when one of them closes.
///
/// ```
/// use gridwright::constraints::Route;
/// use gridwright::engine::Model;
/// use gridwright::grid::Grid;
///
/// let edges: Vec<_> = Grid::new(2, 2)?.edges().collect();
/// let mut model = Model::new(edges.len(), 0..=1)?;
/// model.post(Route::cycle(model.cells().zip(edges).map(|(cell, edge)| (cell.is(1), edge.corners()))));
/// assert_eq!(model.solutions().count(), 13);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Route {
    /// A path is a loop with one more link, from its end to its start, which has no statement and is always chosen.
    chosen: Vec<Literal>,
    /// The same statements, in the form that is quickest to read.
    tests: Vec<(Cell, Values)>,
    ends: Vec<[u32; 2]>,
    graph: Graph,
}

impl Route {
    /// A node with more links than this would take too many clauses to say "not three".
    const MOST_LINKS_FOR_CLAUSES: usize = 4;

    /// One closed loop, of one link at least.
    pub fn cycle<N: Hash + Eq>(links: impl IntoIterator<Item = (Literal, [N; 2])>) -> Self {
        Self::new(links, None)
    }

    /// One path from `start` to `end`. If those are the same node, the path has no links.
    pub fn path<N: Hash + Eq>(links: impl IntoIterator<Item = (Literal, [N; 2])>, start: N, end: N) -> Self {
        Self::new(links, Some([start, end]))
    }

    fn new<N: Hash + Eq>(links: impl IntoIterator<Item = (Literal, [N; 2])>, closing: Option<[N; 2]>) -> Self {
        let mut nodes = IndexSet::new();
        let mut number = |ends: [N; 2]| ends.map(|node| nodes.insert_full(node).0 as u32);
        let (chosen, mut ends): (Vec<_>, Vec<_>) = links.into_iter().map(|(link, ends)| (link, number(ends))).unzip();
        ends.extend(closing.map(number));
        let tests = chosen.iter().map(|link: &Literal| (link.cell(), link.values())).collect();
        Self { graph: Graph::new(nodes.len(), &ends), chosen, tests, ends }
    }

    /// Declares that a way in needs a way out, and that there is no third link.
    fn declare_degree(&self, exits: &[Exit], setup: &mut Setup) {
        let literal = |index: usize| self.chosen.get(exits[index].link as usize).copied();
        let literals = || (0..exits.len()).filter_map(literal);
        match exits.len() - literals().count() {
            0 => {}
            1 => return setup.exactly_one(literals()),
            _ => return literals().for_each(|literal| setup.at_least_one([!literal])),
        }
        for way_in in 0..exits.len() {
            setup.at_least_one(literals().enumerate().map(|(index, link)| if index == way_in { !link } else { link }));
        }
        if exits.len() <= Self::MOST_LINKS_FOR_CLAUSES {
            for three in (0..1_u32 << exits.len()).filter(|subset| subset.count_ones() == 3) {
                setup
                    .at_least_one(literals().enumerate().filter(|(index, _)| three >> index & 1 != 0).map(|(_, l)| !l));
            }
        }
    }

    /// The chosen links and the undecided ones. Which is which cannot be predicted, so there is no branch.
    fn sort_links(&self, view: &View<'_>) -> [Vec<u32>; 2] {
        let (mut chosen, mut open, mut counts) = (vec![0; self.ends.len()], vec![0; self.ends.len()], [0; 2]);
        for (link, &(cell, values)) in self.tests.iter().enumerate() {
            let candidates = view.candidates(cell);
            let (may, must) = (candidates.meets(values), (candidates - values).is_empty());
            (chosen[counts[0]], open[counts[1]]) = (link as u32, link as u32);
            counts = [counts[0] + usize::from(must), counts[1] + usize::from(may & !must)];
        }
        chosen.truncate(counts[0]);
        open.truncate(counts[1]);
        chosen.extend((self.chosen.len()..self.ends.len()).map(|link| link as u32));
        [chosen, open]
    }

    /// The shortest loop that the links form, through `through` if that is given.
    fn shortest_loop(&self, links: &[u32], through: Option<u32>) -> Option<Vec<u32>> {
        let mut unwalked = vec![false; self.ends.len()];
        links.iter().for_each(|&link| unwalked[link as usize] = true);
        let starts = if through.is_some() { through.as_slice() } else { links };
        let loops = starts.iter().filter_map(|&first| {
            let [start, next] = self.ends[first as usize];
            let (mut walked, mut exit) = (Vec::new(), Exit { link: first, to: next });
            while std::mem::take(&mut unwalked[exit.link as usize]) {
                walked.push(exit.link);
                if exit.to == start {
                    return Some(walked);
                }
                exit = *self.graph.exits(exit.to as usize).iter().find(|exit| unwalked[exit.link as usize])?;
            }
            None
        });
        loops.min_by_key(Vec::len)
    }
}

impl Constraint for Route {
    fn setup(&self, setup: &mut Setup) {
        let is_loop = self.ends.len() == self.chosen.len();
        setup.label(if is_loop { "the loop" } else { "the path" });
        if is_loop {
            setup.at_least_one(self.chosen.iter().copied());
        }
        (0..self.graph.nodes()).for_each(|node| self.declare_degree(self.graph.exits(node), setup));
        setup.watch(self.chosen.iter().map(|literal| literal.cell()));
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        const FULL: u32 = u32::MAX;
        let [chosen, open] = self.sort_links(view);
        // For the end of a stretch, its other end; for a node with no link, itself; for one with two, `FULL`.
        let mut far: Vec<u32> = (0..self.graph.nodes() as u32).collect();
        let (mut stretches, mut loops) = (0, 0);
        for [a, b] in chosen.iter().map(|&link| self.ends[link as usize]) {
            let (far_a, far_b) = (far[a as usize], far[b as usize]);
            Conflict::unless(far_a != FULL && far_b != FULL && (a != b || far_a == a))?;
            (far[a as usize], far[b as usize]) = (FULL, FULL);
            if far_a == b {
                (loops, stretches) = (loops + 1, stretches - i32::from(a != b));
            } else {
                (far[far_a as usize], far[far_b as usize]) = (far_b, far_a);
                stretches += i32::from(far_a == a) + i32::from(far_b == b) - 1;
            }
        }
        Conflict::unless(loops == 0 || (loops, stretches) == (1, 0))?;
        for &link in &open {
            let [a, b] = self.ends[link as usize];
            let (far_a, far_b) = (far[a as usize], far[b as usize]);
            if loops > 0 || far_a == FULL || far_b == FULL || far_a == b && stretches > i32::from(a != b) {
                view.require(!self.chosen[link as usize])?;
            }
        }
        Ok(())
    }

    /// A loop, and a chosen link that it leaves out. The target counts as chosen, since it is ruled out for what that
    /// would do.
    fn grounds(&self, view: &View<'_>, target: Option<Cell>) -> Option<Vec<Cell>> {
        let [mut links, _] = self.sort_links(view);
        let target =
            target.and_then(|cell| self.chosen.iter().position(|link| link.cell() == cell)).map(|link| link as u32);
        links.extend(target);
        let mut closed = self.shortest_loop(&links, target).or_else(|| self.shortest_loop(&links, None))?;
        closed.sort_unstable();
        closed.extend(links.iter().rev().find(|link| closed.binary_search(link).is_err()));
        Some(closed.iter().filter_map(|&link| self.chosen.get(link as usize)).map(|link| link.cell()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Model;
    use crate::grid::{Grid, Step};
    use crate::testing::Check;

    /// Whether the links, taken one after another, lead round once and use them all.
    fn is_one_loop(mut links: Vec<[usize; 2]>) -> bool {
        let degree = |node| links.as_flattened().iter().filter(|&&end| end == node).count();
        if !links.as_flattened().iter().all(|&node| degree(node) == 2) {
            return false;
        }
        let Some([_, mut here]) = links.pop() else { return false };
        while let Some(next) = links.iter().position(|link| link.contains(&here)) {
            here = links.swap_remove(next).iter().sum::<usize>() - here;
        }
        links.is_empty()
    }

    fn compare(ends: &[[usize; 2]], closing: Option<[usize; 2]>) {
        let links = ends.iter().enumerate().map(|(index, &ends)| (Cell::new(index).is(1), ends));
        let route = closing.map_or_else(|| Route::cycle(links.clone()), |[a, b]| Route::path(links.clone(), a, b));
        Check::constraint(ends.len(), 0..=1, route).assert_matches(|v| {
            is_one_loop(ends.iter().zip(v).filter(|&(_, &on)| on == 1).map(|(&link, _)| link).chain(closing).collect())
        });
    }

    #[test]
    fn loops_and_paths_on_a_ladder() {
        let ladder: Vec<_> = Grid::new(1, 4).unwrap().edges().map(|edge| edge.corners()).collect();
        [None, Some([0, 9]), Some([1, 2]), Some([3, 3]), Some([0, 50])]
            .into_iter()
            .for_each(|ends| compare(&ladder, ends));
    }

    #[test]
    fn crowded_nodes_and_doubled_links() {
        let tangle = [[0, 1], [0, 2], [1, 2], [0, 3], [0, 4], [3, 4], [0, 1], [4, 4], [2, 3], [5, 6], [5, 6], [0, 0]];
        [None, Some([1, 4]), Some([0, 2])].into_iter().for_each(|ends| compare(&tangle, ends));
    }

    #[test]
    fn the_grounds_are_the_loop_and_one_link_outside_it() {
        let ends = [[0, 1], [1, 2], [2, 0], [3, 4], [4, 5], [6, 7]];
        let route = Route::cycle(ends.iter().enumerate().map(|(index, &ends)| (Cell::new(index).is(1), ends)));
        let mut candidates = [Values::only(1); 6];
        let grounds =
            |candidates: &mut [Values], target| route.grounds(&View::new(candidates, &mut Vec::new()), target);
        assert_eq!(grounds(&mut candidates, None).unwrap(), [0, 1, 2, 5].map(Cell::new));
        candidates[2] = Values::below(2);
        assert_eq!(grounds(&mut candidates, Some(Cell::new(2))).unwrap(), [0, 1, 2, 5].map(Cell::new));
    }

    #[test]
    fn counts_the_rook_paths_across_a_board() {
        let pairs: Vec<_> = Grid::new(5, 5).unwrap().pairs(&Step::SIDES).collect();
        let mut model = Model::new(pairs.len(), 0..=1).unwrap();
        let links = model.cells().zip(pairs).map(|(cell, (a, b))| (cell.is(1), [a, b]));
        model.post(Route::path(links, Cell::new(0), Cell::new(24)));
        assert_eq!(model.solutions().count(), 8512);
    }
}
