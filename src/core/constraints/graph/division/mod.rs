//! A division into regions.
//!
//! A *block* is joined by links that are known to be chosen, and an *area* is bounded by those known not to be: a
//! region holds its block, and lies within its area.

mod explain;
mod survey;

use std::fmt;
use std::sync::Arc;

use super::adjacency::Graph;
use crate::constraints::places::{Places, settle};
use crate::engine::{Cell, Conflict, Constraint, Inference, Literal, Memory, Reason, Setup, Supposing, Values, View};
use survey::Survey;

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
