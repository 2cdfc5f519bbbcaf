//! A division into regions.
//!
//! A *block* is joined by links that are known to be chosen, and an *area* is bounded by those known not to be: a
//! region holds its block, and lies within its area.

mod explain;

use std::fmt;
use std::sync::Arc;

use super::adjacency::{Exit, Flood, Graph};
use crate::constraints::places::{Places, settle};
use crate::engine::{Cell, Conflict, Constraint, Inference, Literal, Memory, Reason, Setup, Supposing, Values, View};

type Test = dyn Fn(&[usize]) -> bool + Send + Sync;

/// The chosen links join the nodes into regions, and no other link lies within a region: no wall has the same region
/// on both sides. Nodes are numbered from 0.
///
/// **Pruning:** a link within a block is chosen. With [sizes](Self::with_sizes), a region is at least its block and at
/// most its area, blocks that would be too large together stay apart, and one with a single way to grow takes it.
/// Tests on regions are made when those are complete. A search looks only at the blocks beside what has changed.
#[derive(Clone)]
#[doc(hidden)]
pub struct Division {
    chosen: Vec<Literal>,
    ends: Vec<[usize; 2]>,
    graph: Graph,
    /// For each node, or for none, the cell that holds the size of its region.
    sizes: Vec<Cell>,
    /// The sizes that have values, and for each value the least size that it stands for.
    listed: Vec<(u32, usize)>,
    least: Vec<usize>,
    places: Places,
    each: Option<Arc<Test>>,
    do_unlisted_sizes_differ: bool,
}

impl Division {
    /// The rule for `nodes` nodes. A link that names any other is left out.
    pub fn new(nodes: usize, links: impl IntoIterator<Item = (Literal, [usize; 2])>) -> Self {
        let links = links.into_iter().filter(|(_, ends)| ends.iter().all(|&end| end < nodes));
        let (chosen, ends): (Vec<_>, Vec<_>) = links.unzip();
        let graph = Graph::within(nodes, ends.clone());
        let places = Places::new(chosen.iter().map(|link| link.cell()));
        Self {
            chosen,
            ends,
            graph,
            sizes: Vec::new(),
            listed: Vec::new(),
            least: Vec::new(),
            places,
            each: None,
            do_unlisted_sizes_differ: false,
        }
    }

    /// Gives each node a cell that says how large its region is. Some sizes are `listed`, each after its value, and any
    /// other is 0. So regions may be of any size, while a cell has few values.
    #[must_use]
    pub fn with_sizes(
        mut self,
        listed: impl IntoIterator<Item = (u32, usize)>,
        size_of: impl FnMut(usize) -> Cell,
    ) -> Self {
        self.sizes = (0..self.graph.nodes()).map(size_of).collect();
        self.listed = listed.into_iter().filter(|&(value, _)| (1..Values::LIMIT).contains(&value)).collect();
        self.least = vec![usize::MAX; Values::LIMIT as usize];
        for &(value, size) in &self.listed {
            self.least[value as usize] = size;
        }
        self.least[0] = (1..usize::MAX).find(|&size| self.value(size) == 0).unwrap_or(1);
        Self { places: Places::new(self.cells()), ..self }
    }

    /// Each region passes a test, which is given its nodes in order.
    #[must_use]
    pub fn where_each(self, test: impl Fn(&[usize]) -> bool + Send + Sync + 'static) -> Self {
        Self { each: Some(Arc::new(test)), ..self }
    }

    /// No two regions with a link between them have the same size, unless that is listed.
    #[must_use]
    pub fn unlisted_sizes_differ(self) -> Self {
        Self { do_unlisted_sizes_differ: true, ..self }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.chosen.iter().map(|link| link.cell()).chain(self.sizes.iter().copied())
    }

    /// The nodes whose blocks are concerned by the cell at a place. A size means nothing to a block beyond a wall.
    fn near(&self, place: usize, supposing: Supposing<'_, '_>) -> impl Iterator<Item = usize> {
        let node = place.checked_sub(self.chosen.len());
        let exits = node.into_iter().flat_map(|node| self.graph.exits(node));
        let open = exits.filter(move |exit| supposing.truth(self.chosen[exit.link as usize]).is_none());
        self.ends.get(place).into_iter().flatten().copied().chain(node).chain(open.map(|exit| exit.to as usize))
    }

    /// The value that stands for a size.
    fn value(&self, size: usize) -> u32 {
        self.listed.iter().find(|listed| listed.1 == size).map_or(0, |listed| listed.0)
    }

    /// The least size that a value stands for.
    fn least(&self, value: u32) -> usize {
        self.least[value as usize]
    }
}

/// A look at some blocks, in one state of the candidates.
struct Survey<'a, 'v> {
    division: &'a Division,
    supposing: Supposing<'a, 'v>,
    block: Flood,
    /// Whether every link out of the block is a wall, and the links within it that are not chosen.
    is_closed: bool,
    inner: Vec<Exit>,
    other: Flood,
    is_seen: Vec<bool>,
}

impl<'a, 'v> Survey<'a, 'v> {
    fn new(division: &'a Division, supposing: Supposing<'a, 'v>) -> Self {
        let graph = &division.graph;
        let is_seen = vec![false; division.graph.nodes()];
        Self {
            division,
            supposing,
            block: Flood::new(graph),
            is_closed: false,
            inner: Vec::new(),
            other: Flood::new(graph),
            is_seen,
        }
    }

    #[inline]
    fn truth(&self, exit: Exit) -> Option<bool> {
        self.supposing.truth(self.division.chosen[exit.link as usize])
    }

    /// Moves to the block of a node, unless it has been there.
    fn turn_to(&mut self, node: usize) -> bool {
        let division = self.division;
        let supposing = self.supposing;
        if self.is_seen[node] {
            return false;
        }
        self.block.run(&division.graph, [node as u32], usize::MAX, joined(division, supposing));
        self.is_closed = true;
        self.inner.clear();
        for &node in &self.block.nodes {
            self.is_seen[node as usize] = true;
            for &exit in division.graph.exits(node as usize) {
                match self.truth(exit) {
                    Some(true) => {}
                    _ if self.block.contains(exit.to) => self.inner.push(exit),
                    truth => self.is_closed &= truth.is_some(),
                }
            }
        }
        true
    }

    /// Whether the area that a node could have with a value is large enough for it. If not, `other` is that area.
    fn has_room(&mut self, node: u32, value: u32) -> bool {
        let Division { graph, chosen, sizes, .. } = self.division;
        let supposing = self.supposing;
        let least = self.division.least(value);
        let is_open = |exit: Exit| {
            supposing.candidates(sizes[exit.to as usize]).contains(value)
                && supposing.truth(chosen[exit.link as usize]) != Some(false)
        };
        self.other.run(graph, [node], least, is_open) >= least
    }

    /// A node of the block whose size is known, with that value.
    fn known_size(&self) -> Option<(u32, u32)> {
        let value = |node: u32| self.supposing.candidates(*self.division.sizes.get(node as usize)?).single();
        self.block.nodes.iter().find_map(|&node| Some((node, value(node)?)))
    }

    /// The statements that make a closed block a region.
    fn outline(&self, block: &Flood) -> Vec<Literal> {
        let Division { graph, chosen, .. } = self.division;
        block.tree().map(|link| chosen[link]).chain(block.rim(graph).map(|exit| !chosen[exit.link as usize])).collect()
    }

    /// Statements under which the block can be no part of a region.
    fn fault(&mut self) -> Option<Vec<Literal>> {
        self.inner_wall()
            .or_else(|| self.wrong_size())
            .or_else(|| self.failed_test())
            .or_else(|| self.equal_neighbour())
    }

    fn inner_wall(&mut self) -> Option<Vec<Literal>> {
        let Division { graph, chosen, ends, .. } = self.division;
        let wall = self.inner.iter().find(|&&exit| self.truth(exit) == Some(false))?.link as usize;
        self.other.run(graph, [ends[wall][0] as u32], usize::MAX, joined(self.division, self.supposing));
        Some(self.other.path(ends[wall][1] as u32).map(|link| chosen[link]).chain([!chosen[wall]]).collect())
    }

    fn wrong_size(&mut self) -> Option<Vec<Literal>> {
        let division @ Division { graph, chosen, sizes, .. } = self.division;
        let (node, value) = self.known_size()?;
        let size = self.block.nodes.len();
        let claim = sizes[node as usize].is(value);
        if value != 0 && size > division.least(value) {
            self.other.run(graph, [node], division.least(value).saturating_add(1), joined(division, self.supposing));
            return Some(self.other.tree().map(|link| chosen[link]).chain([claim]).collect());
        }
        if size < division.least(value) && !self.has_room(node, value) {
            let obstacle = |exit: Exit| match sizes[exit.to as usize] {
                cell if self.supposing.candidates(cell).contains(value) => !chosen[exit.link as usize],
                cell => cell.is_not(value),
            };
            return Some(self.other.rim(graph).map(obstacle).chain([claim]).collect());
        }
        if !self.is_closed {
            return None;
        }
        let right = division.value(size);
        let mut cells = self.block.nodes.iter().map(|&node| sizes[node as usize]);
        let wrong = cells.find(|&cell| !self.supposing.candidates(cell).contains(right))?;
        Some([self.outline(&self.block), vec![wrong.is_not(right)]].concat())
    }

    fn failed_test(&self) -> Option<Vec<Literal>> {
        if !self.is_closed {
            return None;
        }
        let test = self.division.each.as_ref()?;
        let mut region = Vec::from_iter(self.block.nodes.iter().map(|&node| node as usize));
        region.sort_unstable();
        (!test(&region)).then(|| self.outline(&self.block))
    }

    fn equal_neighbour(&mut self) -> Option<Vec<Literal>> {
        let division @ Division { graph, chosen, .. } = self.division;
        let size = self.block.nodes.len();
        if !division.do_unlisted_sizes_differ || !self.is_closed || division.value(size) != 0 {
            return None;
        }
        for exit in self.block.rim(graph) {
            let mut is_closed = true;
            let other_size = self.other.run(graph, [exit.to], size + 1, |exit| {
                let truth = self.supposing.truth(chosen[exit.link as usize]);
                is_closed &= truth.is_some();
                is_closed && truth == Some(true)
            });
            if is_closed && other_size == size {
                return Some([self.outline(&self.block), self.outline(&self.other)].concat());
            }
        }
        None
    }

    /// Adds statements whose opposites would be a fault.
    fn deduce(&mut self, found: &mut Vec<Literal>) {
        let division @ Division { chosen, sizes, .. } = self.division;
        found.extend(self.inner.iter().map(|exit| chosen[exit.link as usize]));
        let size = self.block.nodes.len();
        let first = self.block.nodes[0];
        if sizes.is_empty() {
            return;
        }
        if self.is_closed {
            found.extend(self.block.nodes.iter().map(|&node| sizes[node as usize].is(division.value(size))));
        } else if let Some((_, value)) = self.known_size() {
            self.grow(value, found);
        } else {
            let mut untried = self.supposing.candidates(sizes[first as usize]);
            while let Some(value) = untried.iter().max_by_key(|&value| division.least(value)) {
                untried -= Values::only(value);
                let least = division.least(value);
                if (value != 0 && least < size) || (size < least && !self.has_room(first, value)) {
                    found.push(sizes[first as usize].is_not(value));
                } else if size < least {
                    untried -= self.with_room_in_other(untried);
                }
            }
        }
    }

    /// Those of some values for which the nodes that `other` reached first are room enough.
    fn with_room_in_other(&self, values: Values) -> Values {
        let mut roomy = Values::NONE;
        let mut shared = values - Values::only(0);
        for (&node, size) in self.other.nodes.iter().zip(1..) {
            shared &= self.supposing.candidates(self.division.sizes[node as usize]);
            let Some(value) = shared.min() else { break };
            if self.division.least(value) == size {
                shared -= Values::only(value);
                if size >= self.block.nodes.len() {
                    roomy |= Values::only(value);
                }
            }
        }
        roomy
    }

    /// Where an open block of a known size cannot go, and where it must.
    fn grow(&mut self, value: u32, found: &mut Vec<Literal>) {
        let division @ Division { graph, chosen, sizes, .. } = self.division;
        let size = self.block.nodes.len();
        let supposing = self.supposing;
        let exits = self.block.rim(graph).filter(|exit| supposing.truth(chosen[exit.link as usize]).is_none());
        if value != 0 {
            for exit in exits.clone() {
                let room = division.least(value) - size;
                if self.other.run(graph, [exit.to], room.saturating_add(1), joined(division, supposing)) > room {
                    found.push(!chosen[exit.link as usize]);
                }
            }
        }
        let mut ways =
            exits.map(|exit| sizes[exit.to as usize]).filter(|&cell| supposing.candidates(cell).contains(value));
        if let Some(way) = ways.next()
            && size < division.least(value)
            && ways.all(|other| other == way)
        {
            found.push(way.is(value));
        }
    }
}

fn joined(division: &Division, supposing: Supposing<'_, '_>) -> impl Fn(Exit) -> bool {
    move |exit| supposing.truth(division.chosen[exit.link as usize]) == Some(true)
}

impl Constraint for Division {
    fn setup(&self, setup: &mut Setup) {
        setup.label("the regions");
        setup.watch(self.cells());
        // The memory is there for its list of changes. Its one number says whether every block has had a first look.
        setup.remember([0]);
        setup.costly();
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.update(view, &mut Memory::new([0], 0))
    }

    fn update(&self, view: &mut View<'_>, memory: &mut Memory) -> Result<(), Conflict> {
        let supposing = Supposing::new(view, None);
        let mut survey = Survey::new(self, supposing);
        let mut found = Vec::new();
        let mut unseen = 0..0;
        if memory.get(0) == 0 {
            memory.set(0, 1);
            unseen = 0..self.graph.nodes();
        }
        for node in
            unseen.chain(std::iter::from_fn(|| memory.next_change()).flat_map(|place| self.near(place, supposing)))
        {
            if survey.turn_to(node) {
                Conflict::unless(survey.fault().is_none())?;
                survey.deduce(&mut found);
            }
        }
        for literal in found {
            settle(view, literal);
        }
        Ok(())
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let supposing = Supposing::new(view, removed);
        let mut survey = Survey::new(self, supposing);
        let fault_at = |node: usize| if survey.turn_to(node) { survey.fault() } else { None };
        let fault = match removed {
            Some((cell, _)) => self.places.of(cell).flat_map(|place| self.near(place, supposing)).find_map(fault_at),
            None => (0..self.graph.nodes()).find_map(fault_at),
        };
        Some(supposing.reason(fault?))
    }

    fn explain(&self, inference: &Inference<'_>) -> Option<String> {
        self.in_words(inference)
    }
}

impl fmt::Debug for Division {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Division").field("links", &self.chosen).field("sizes", &self.sizes).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;
    use crate::engine::Model;
    use crate::grid::{Grid, Step};

    fn division(grid: &Grid) -> Division {
        let pairs = grid.pairs(&Step::SIDES).enumerate();
        Division::new(grid.area(), pairs.map(|(at, (a, b))| (Cell::new(at).is(1), [a.index(), b.index()])))
    }

    /// Each cell's region, if no wall lies within one.
    fn regions(grid: &Grid, links: &[u32]) -> Option<Vec<Vec<Cell>>> {
        let pairs = || grid.pairs(&Step::SIDES).zip(links);
        let groups = grid.joined(pairs().filter(|&(_, &link)| link == 1).map(|(pair, _)| pair));
        let of = |cell| groups.iter().find(|group| group.contains(&cell)).unwrap().clone();
        pairs().all(|((a, b), &link)| (link == 1) == (of(a) == of(b))).then(|| grid.cells().map(of).collect())
    }

    #[test]
    fn no_wall_lies_within_a_region_and_the_tests_hold() {
        let grid = Grid::new(3, 3).unwrap();
        Check::constraint(12, 0..=1, division(&grid)).assert_matches(|v| regions(&grid, v).is_some());
        let tested = division(&grid).where_each(|it| it.len() != 4).unlisted_sizes_differ();
        Check::constraint(12, 0..=1, tested).assert_matches(|v| {
            regions(&grid, v).is_some_and(|of| {
                let mut pairs = grid.pairs(&Step::SIDES).map(|(a, b)| (&of[a.index()], &of[b.index()]));
                pairs.all(|(a, b)| a.len() != 4 && (a == b || a.len() != b.len()))
            })
        });
    }

    #[test]
    fn each_node_holds_the_size_of_its_region_or_0() {
        let grid = Grid::new(2, 3).unwrap();
        for listed in [Values::between(1, 3), Values::only(2) | Values::only(4)] {
            let mut model = Model::new(13, 0..=4).unwrap();
            (0..7).for_each(|link| model.restrict(Cell::new(link), Values::below(2)));
            model.post(
                division(&grid).with_sizes(listed.iter().map(|size| (size, size as usize)), |node| Cell::new(7 + node)),
            );
            Check::model(model).cases(600).assert_matches(|v| {
                let value = |region: &Vec<Cell>| Some(region.len() as u32).filter(|&size| listed.contains(size));
                let agree =
                    |of: Vec<Vec<Cell>>| of.iter().zip(&v[7..]).all(|(it, &held)| value(it).unwrap_or(0) == held);
                v[..7].iter().all(|&link| link < 2) && regions(&grid, v).is_some_and(agree)
            });
        }
    }
}
