//! A single loop, or a single path.

use std::hash::Hash;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use smallvec::SmallVec;

use super::adjacency::{Exit, Graph};
use crate::constraints::places::Places;
use crate::engine::{Cell, Conflict, Constraint, Inference, Literal, Memory, Reason, Setup, Values, View};

/// The chosen links form one loop, or one path between two given nodes, that visits no node twice.
///
/// A link is a statement, true when the link is chosen, and the two nodes that it joins. A node is anything that can
/// be told from another: a cell, or a [corner](crate::grid::Edge::corners).
///
/// **Pruning:** a node has two chosen links or none, and a link is ruled out if it would close a loop that leaves
/// another chosen link outside. Parts that can no longer be joined are found only when one of them closes. A search
/// keeps the ends of each stretch up to date, so a link costs the same however large the graph.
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
    places: Places,
    may_be_empty: bool,
    /// The links from a node to itself.
    self_loops: Vec<usize>,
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

    /// Lets a loop have no links at all.
    #[must_use]
    #[doc(hidden)]
    pub fn or_nothing(self) -> Self {
        Self { may_be_empty: true, ..self }
    }

    fn new<N: Hash + Eq>(links: impl IntoIterator<Item = (Literal, [N; 2])>, closing: Option<[N; 2]>) -> Self {
        let mut nodes = IndexSet::with_hasher(RandomState::default());
        let mut number = |ends: [N; 2]| ends.map(|node| nodes.insert_full(node).0 as u32);
        let (chosen, mut ends): (Vec<_>, Vec<_>) = links.into_iter().map(|(link, ends)| (link, number(ends))).unzip();
        ends.extend(closing.map(number));
        Self::of_numbered(nodes.len(), chosen, ends)
    }

    fn of_numbered(nodes: usize, chosen: Vec<Literal>, ends: Vec<[u32; 2]>) -> Self {
        let places = Places::new(chosen.iter().map(|link| link.cell()));
        let self_loops = (0..chosen.len()).filter(|&link| ends[link][0] == ends[link][1]).collect();
        Self { graph: Graph::new(nodes, &ends), chosen, ends, places, may_be_empty: false, self_loops }
    }

    /// Declares that a way in needs a way out, and that there is no third link.
    fn declare_degree(&self, exits: &[Exit], setup: &mut Setup) {
        let literal = |index: usize| self.chosen.get(exits[index].link as usize).copied();
        let literals = || (0..exits.len()).filter_map(literal);
        // The link that closes a path has no statement. It takes one of a node's two places, or both if it is a
        // self-loop.
        match exits.len() - literals().count() {
            0 => {}
            1 => return setup.exactly_one(literals()),
            _ => {
                for literal in literals() {
                    setup.at_least_one([!literal]);
                }
                return;
            }
        }
        for way_in in 0..exits.len() {
            setup.at_least_one(literals().enumerate().map(|(index, link)| if index == way_in { !link } else { link }));
        }
        if exits.len() <= Self::MOST_LINKS_FOR_CLAUSES {
            for three in (0..1_u32 << exits.len()).filter(|subset| subset.count_ones() == 3) {
                let links = literals().enumerate().filter(|(index, _)| three >> index & 1 != 0);
                setup.at_least_one(links.map(|(_, link)| !link));
            }
        }
    }

    fn nothing_chosen(&self) -> impl Iterator<Item = u32> {
        (0..self.graph.nodes() as u32).chain(std::iter::repeat_n(0, self.ends.len() + Summary::LatestEnd as usize + 1))
    }

    #[inline]
    fn is_chosen(&self, link: usize, view: &View<'_>) -> bool {
        self.chosen.get(link).is_none_or(|&literal| view.truth(literal) == Some(true))
    }

    /// Chosen links that no route has, together with `added` if there is one.
    fn fault(&self, view: &View<'_>, added: Option<usize>) -> Option<Reason> {
        let is_in = |link: usize| Some(link) == added || self.is_chosen(link, view);
        let links_at = |node: u32| {
            self.graph.exits(node as usize).iter().map(|exit| exit.link as usize).filter(move |&link| is_in(link))
        };
        let suspects: Vec<usize> =
            added.map_or(0..self.ends.len(), |link| link..link + 1).filter(|&link| is_in(link)).collect();
        let fork = if added.is_some() {
            suspects.iter().flat_map(|&link| self.ends[link]).find(|&node| links_at(node).count() > 2)
        } else {
            let mut degrees = vec![0_u8; self.graph.nodes()];
            suspects.iter().flat_map(|&link| self.ends[link]).find(|&node| {
                degrees[node as usize] += 1;
                degrees[node as usize] > 2
            })
        };
        let links = match fork {
            Some(node) => links_at(node).take(3).collect(),
            None => self.early_loop(&suspects, &is_in, added, view)?,
        };
        let stated = links.into_iter().filter(|&link| Some(link) != added);
        Some(stated.filter_map(|link| self.chosen.get(link)).copied().collect())
    }

    /// The links of the shortest loop through one of the `suspects`, and then the shallowest link that it leaves out.
    fn early_loop(
        &self,
        suspects: &[usize],
        is_in: &impl Fn(usize) -> bool,
        added: Option<usize>,
        view: &View<'_>,
    ) -> Option<Vec<usize>> {
        let mut walked = vec![false; self.ends.len()];
        let loops = suspects.iter().filter_map(|&link| self.loop_through(link, is_in, &mut walked));
        let mut links = match loops.min_by_key(Vec::len) {
            // The added link was ruled out because a loop is complete.
            None if added.is_some() => (0..self.ends.len())
                .filter(|&link| is_in(link))
                .find_map(|link| self.loop_through(link, is_in, &mut walked))?,
            found => found?,
        };
        let mut in_loop = walked;
        in_loop.fill(false);
        for &link in &links {
            in_loop[link] = true;
        }
        let is_free = |link: usize| Some(link) == added || link >= self.chosen.len();
        let cost = |link: usize| if is_free(link) { 0 } else { view.depth(self.chosen[link].cell()) };
        let others = (0..self.ends.len()).rev().filter(|&link| !in_loop[link] && is_in(link));
        let costless = added.filter(|&link| !in_loop[link]).or_else(|| others.clone().find(|&link| cost(link) == 0));
        links.push(costless.or_else(|| others.min_by_key(|&link| cost(link)))?);
        Some(links)
    }

    /// Follows the links on from `first`, and returns them if they come back to it.
    fn loop_through(&self, first: usize, is_in: &impl Fn(usize) -> bool, walked: &mut [bool]) -> Option<Vec<usize>> {
        let [start, next] = self.ends[first];
        let mut links = SmallVec::<[usize; 32]>::new();
        let mut exit = Exit { link: first as u32, to: next };
        while !std::mem::replace(&mut walked[exit.link as usize], true) {
            links.push(exit.link as usize);
            if exit.to == start {
                return Some(links.into_vec());
            }
            let is_onward = |exit: &&Exit| !walked[exit.link as usize] && is_in(exit.link as usize);
            exit = *self.graph.exits(exit.to as usize).iter().find(is_onward)?;
        }
        None
    }
}

/// The stretches that the chosen links make, in a [`Memory`]. Each node's number is its far end: for the end of a
/// stretch its other end, for a node with no link itself, and for one with two [`FULL`]. Each link's is whether it has
/// been taken in. The [`Summary`] numbers come last.
struct Stretches<'a> {
    route: &'a Route,
    memory: &'a mut Memory,
}

const FULL: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Summary {
    Stretches,
    Loops,
    /// An end of the latest stretch.
    LatestEnd,
}

impl Stretches<'_> {
    fn far(&self, node: u32) -> u32 {
        self.memory.get(node as usize)
    }

    fn place(&self, summary: Summary) -> usize {
        self.route.graph.nodes() + self.route.ends.len() + summary as usize
    }

    fn get(&self, summary: Summary) -> u32 {
        self.memory.get(self.place(summary))
    }

    fn add(&mut self, summary: Summary, more: i32) {
        self.memory.set(self.place(summary), self.get(summary).wrapping_add_signed(more));
    }

    /// Takes in a chosen link, unless it has been already, and lists the nodes at which that may rule others out.
    fn take_in(&mut self, link: usize, touched: &mut SmallVec<[u32; 32]>) -> Result<(), Conflict> {
        if self.memory.get(self.route.graph.nodes() + link) != 0 {
            return Ok(());
        }
        self.memory.set(self.route.graph.nodes() + link, 1);
        let [a, b] = self.route.ends[link];
        let far_a = self.far(a);
        let far_b = self.far(b);
        Conflict::unless(far_a != FULL && far_b != FULL && (a != b || far_a == a))?;
        self.memory.set(a as usize, FULL);
        self.memory.set(b as usize, FULL);
        if far_a == b {
            self.add(Summary::Loops, 1);
            self.add(Summary::Stretches, -i32::from(a != b));
        } else {
            let was_alone = self.get(Summary::Stretches) == 1;
            self.memory.set(far_a as usize, far_b);
            self.memory.set(far_b as usize, far_a);
            self.add(Summary::Stretches, i32::from(far_a == a) + i32::from(far_b == b) - 1);
            touched.push(far_a);
            // While there was one stretch it was free to close, so it is looked at again.
            if was_alone {
                touched.push(self.get(Summary::LatestEnd));
            }
            for (end, far) in [(a, far_a), (b, far_b)] {
                if end != far {
                    touched.push(end);
                }
            }
            self.memory.set(self.place(Summary::LatestEnd), far_a);
        }
        Ok(())
    }

    fn rules_out(&self, link: usize) -> bool {
        let [a, b] = self.route.ends[link];
        let closes_early = self.far(a) == b && self.get(Summary::Stretches) > u32::from(a != b);
        self.get(Summary::Loops) > 0 || self.far(a) == FULL || self.far(b) == FULL || closes_early
    }
}

impl Constraint for Route {
    fn setup(&self, setup: &mut Setup) {
        let is_loop = self.ends.len() == self.chosen.len();
        setup.label(if is_loop { "the loop" } else { "the path" });
        if is_loop && !self.may_be_empty {
            setup.at_least_one(self.chosen.iter().copied());
        }
        for node in 0..self.graph.nodes() {
            self.declare_degree(self.graph.exits(node), setup);
        }
        setup.watch(self.chosen.iter().map(|literal| literal.cell()));
        setup.remember(self.nothing_chosen());
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.update(view, &mut Memory::new(self.nothing_chosen(), self.chosen.len()))
    }

    fn update(&self, view: &mut View<'_>, memory: &mut Memory) -> Result<(), Conflict> {
        let mut stretches = Stretches { route: self, memory };
        let mut touched = SmallVec::new();
        let was_closed = stretches.get(Summary::Loops) > 0;
        (self.chosen.len()..self.ends.len()).try_for_each(|link| stretches.take_in(link, &mut touched))?;
        while let Some(link) = stretches.memory.next_change() {
            if self.is_chosen(link, view) {
                stretches.take_in(link, &mut touched)?;
            }
        }
        let loops = stretches.get(Summary::Loops);
        Conflict::unless(loops == 0 || (loops, stretches.get(Summary::Stretches)) == (1, 0))?;
        let mut judge = |link: usize| match self.chosen.get(link) {
            Some(&literal) if view.truth(literal).is_none() && stretches.rules_out(link) => view.require(!literal),
            _ => Ok(()),
        };
        if loops > 0 && !was_closed {
            return (0..self.chosen.len()).try_for_each(judge);
        }
        for &node in &touched {
            self.graph.exits(node as usize).iter().try_for_each(|exit| judge(exit.link as usize))?;
        }
        self.self_loops.iter().copied().try_for_each(judge)
    }

    /// Three links at a node, or a loop and a link that it leaves out. A link that was ruled out counts as chosen.
    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let Some((cell, value)) = removed else { return self.fault(view, None) };
        self.places
            .of(cell)
            .filter(|&link| self.chosen[link].values().contains(value))
            .find_map(|link| self.fault(view, Some(link)))
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        let view = inference.view();
        let changes = inference.changes();
        let degree = |node: u32| {
            self.graph.exits(node as usize).iter().filter(|exit| self.is_chosen(exit.link as usize, view)).count()
        };
        let degrees = || (0..self.graph.nodes() as u32).map(degree);
        let joins_ends = |&(cell, left): &(Cell, Values)| {
            self.places
                .of(cell)
                .all(|link| !left.meets(self.chosen[link].values()) && self.ends[link].map(degree) == [1, 1])
        };
        Some(match changes {
            [] if degrees().any(|degree| degree > 2) => "the line would branch".to_owned(),
            [] if self.fault(view, None).is_some() => "a loop would close with part of the line left out".to_owned(),
            [] => "the line would have a dead end".to_owned(),
            _ if changes.iter().all(joins_ends) => {
                inference.or_else("a loop would close with part of the line left out")
            }
            _ if degrees().all(|degree| degree != 1) && degrees().any(|degree| degree == 2) => {
                "the loop is closed already".to_owned()
            }
            _ => "the line neither branches nor has a dead end".to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;
    use crate::engine::{Model, Values};
    use crate::grid::{Grid, Step};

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
    fn the_reason_is_the_loop_and_one_link_outside_it() {
        let ends = [[0, 1], [1, 2], [2, 0], [3, 4], [4, 5], [6, 7]];
        let route = Route::cycle(ends.iter().enumerate().map(|(index, &ends)| (Cell::new(index).is(1), ends)));
        let mut candidates = [Values::only(1); 6];
        let reason =
            |candidates: &mut [Values], removed| route.reason(&View::new(candidates, &mut Vec::new()), removed);
        let chosen = |links: &[usize]| Some(links.iter().map(|&link| Cell::new(link).is(1)).collect());
        assert_eq!(reason(&mut candidates, None), chosen(&[0, 1, 2, 5]));
        candidates[2] = Values::below(2);
        assert_eq!(reason(&mut candidates, Some((Cell::new(2), 1))), chosen(&[0, 1, 5]));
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
