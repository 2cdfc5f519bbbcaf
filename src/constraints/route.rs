//! A single loop, or a single path.

use std::hash::Hash;

use indexmap::IndexSet;

use super::graph::{Exit, Graph};
use crate::engine::{Conflict, Constraint, Literal, Setup, View};

/// The chosen links form one loop, or one path between two given nodes, that visits no node twice.
///
/// A link is a statement, true when the link is chosen, and the two nodes that it joins. A node is anything that can
/// be told from another: a cell, or a [corner](crate::grid::Edge::corners).
///
/// **Pruning:** a node has two chosen links or none. A link is ruled out if it would close a loop that leaves another
/// chosen link outside, or if no way leads from the chosen links to it and back. That is not full pruning, which
/// would solve the Hamiltonian path problem.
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
        Self { graph: Graph::new(nodes.len(), &ends), chosen, ends }
    }

    #[inline]
    fn truth(&self, view: &View<'_>, link: u32) -> Option<bool> {
        self.chosen.get(link as usize).map_or(Some(true), |&literal| view.truth(literal))
    }

    fn rule_out(&self, view: &mut View<'_>, link: usize) -> Result<(), Conflict> {
        view.require(!*self.chosen.get(link).ok_or(Conflict::new())?)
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

    /// Follows the chosen links into stretches, and keeps each from closing while there is another.
    /// Gives a node on one of them, unless there is none or the route is complete.
    fn keep_stretches_open(&self, view: &mut View<'_>) -> Result<Option<usize>, Conflict> {
        // For each node: how many chosen links it has, and at the end of a stretch, the other end.
        let mut nodes: Vec<(u8, u32)> = (0..self.graph.nodes() as u32).map(|node| (0, node)).collect();
        let (mut stretches, mut loops, mut on_route) = (0, 0, None);
        for (link, &[a, b]) in self.ends.iter().enumerate() {
            if self.truth(view, link as u32) == Some(true) {
                let ((links_a, far_a), (links_b, far_b)) = (nodes[a as usize], nodes[b as usize]);
                nodes[a as usize].0 += 1;
                nodes[b as usize].0 += 1;
                Conflict::unless(nodes[a as usize].0 <= 2 && nodes[b as usize].0 <= 2)?;
                (nodes[far_a as usize].1, nodes[far_b as usize].1) = (far_b, far_a);
                loops += i32::from(far_a == b);
                stretches += 1 - i32::from(links_a + links_b) - i32::from(a == b);
                on_route = Some(a as usize);
            }
        }
        Conflict::unless(loops == 0 || (loops, stretches) == (1, 0))?;
        for (link, &[a, b]) in self.ends.iter().enumerate() {
            let ((links_a, far_a), (links_b, _)) = (nodes[a as usize], nodes[b as usize]);
            let closes_early = far_a == b && stretches > i32::from(a != b);
            if (loops > 0 || closes_early || links_a.max(links_b) == 2) && self.truth(view, link as u32).is_none() {
                self.rule_out(view, link)?;
            }
        }
        Ok(on_route.filter(|_| loops == 0))
    }

    /// Rules out the links that no loop through `root` can reach, and those that are the only way to their far end.
    fn keep_within_reach(&self, view: &mut View<'_>, root: usize) -> Result<(), Conflict> {
        let mut bridges = Vec::new();
        let visits = self.graph.walk(
            root,
            |exit| self.truth(view, exit.link) != Some(false),
            |_, visit, parent| bridges.extend((visit.lowest > parent.order).then_some(visit.back.link as usize)),
        );
        let unreached = (0..self.ends.len()).filter(|&link| visits[self.ends[link][0] as usize].order == 0);
        unreached.chain(bridges).try_for_each(|link| self.rule_out(view, link))
    }
}

impl Constraint for Route {
    fn setup(&self, setup: &mut Setup) {
        let is_loop = self.ends.len() == self.chosen.len();
        setup.label(if is_loop { "one loop" } else { "one path" });
        if is_loop {
            setup.at_least_one(self.chosen.iter().copied());
        }
        (0..self.graph.nodes()).for_each(|node| self.declare_degree(self.graph.exits(node), setup));
        setup.watch(self.chosen.iter().map(|literal| literal.cell()));
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.keep_stretches_open(view)?.map_or(Ok(()), |root| self.keep_within_reach(view, root))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Cell, Model};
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
    fn counts_the_rook_paths_across_a_board() {
        let pairs: Vec<_> = Grid::new(5, 5).unwrap().pairs(&Step::SIDES).collect();
        let mut model = Model::new(pairs.len(), 0..=1).unwrap();
        let links = model.cells().zip(pairs).map(|(cell, (a, b))| (cell.is(1), [a, b]));
        model.post(Route::path(links, Cell::new(0), Cell::new(24)));
        assert_eq!(model.solutions().count(), 8512);
    }
}
