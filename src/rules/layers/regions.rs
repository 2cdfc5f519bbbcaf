//! The regions that walls divide a board into, and rules for all of them.

use std::fmt;
use std::sync::Arc;

use super::groups::{GroupRule, Growth};
use super::{Group, ValueLayer, WallLayer};
use crate::Error;
use crate::constraints::Division;
use crate::engine::Cell;
use crate::grid::Step;
use crate::rules::{Condition, Requirement};

type Test = dyn Fn(&[Cell]) -> bool + Send + Sync;

/// The requirement that walls divide the board into regions, and what else is asked of those.
///
/// Where the regions can be listed, [`Pieces`](super::Pieces) are far faster.
#[must_use]
pub struct Regions<'p> {
    walls: WallLayer<'p>,
    sizes: Option<ValueLayer<'p>>,
    each: Option<Box<Test>>,
    do_unlisted_sizes_differ: bool,
}

impl<'p> WallLayer<'p> {
    /// The walls divide the board into regions: none has the same region on both sides. More can be asked of those.
    pub fn regions(self) -> Regions<'p> {
        Regions { walls: self, sizes: None, each: None, do_unlisted_sizes_differ: false }
    }

    /// The walls divide the board into regions of at most so many cells, and each meets a condition.
    ///
    /// A region goes by the first of its clues in `grid`, or with none by its first cell. Each cell that could be first
    /// has an unknown for every cell within reach, so the rules are small if `most` is, or if `rule` plainly fails where
    /// there is no clue.
    pub fn each_region(self, most: usize, mut rule: impl FnMut(Group<'p>) -> Condition<'p> + 'p) -> Requirement<'p> {
        Requirement::new(move || self.demand_of_regions(most, &mut rule))
    }

    pub(in crate::rules) fn demand_of_regions(self, most: usize, rule: GroupRule<'_, 'p>) {
        self.regions().add();
        Growth::along(&|a, b| !self.between(a, b)).each_group(self.puzzle, most, rule);
    }
}

impl<'p> Regions<'p> {
    /// Each cell holds the size of its region, or 0 if the layer has no such value.
    pub fn sized_by(self, sizes: ValueLayer<'p>) -> Self {
        Self { sizes: Some(sizes), ..self }
    }

    /// Each passes a test, which is given its cells in reading order once it is complete.
    ///
    /// That prunes late. What [`WallLayer::each_region`] can say is far faster.
    pub fn where_each(self, test: impl Fn(&[Cell]) -> bool + Send + Sync + 'static) -> Self {
        let earlier = self.each;
        Self {
            each: Some(Box::new(move |cells| test(cells) && earlier.as_ref().is_none_or(|earlier| earlier(cells)))),
            ..self
        }
    }

    /// No two that share a side have the same size, unless the layer that they are [sized by](Self::sized_by) has a value
    /// for it. A rule on that layer can say the rest.
    pub fn unlisted_sizes_differ(self) -> Self {
        Self { do_unlisted_sizes_differ: true, ..self }
    }

    fn add(self) {
        let walls = self.walls;
        let puzzle = self.walls.puzzle;
        let cells: Arc<[Cell]> = puzzle.grid().cells().collect();
        let node = |cell| cells.binary_search(&cell).unwrap_or_default();
        let pairs = || puzzle.grid().pairs(&Step::SIDES);
        let links = pairs().map(|(a, b)| (puzzle.literal(!walls.between(a, b)), [node(a), node(b)]));
        let mut division = Division::new(cells.len(), links);
        if let Some(sizes) = self.sizes {
            if sizes.banks(Cell::new(0)).len() > 1 {
                return puzzle.refuse(Error::limit("a layer of regions' sizes has at most 127 different numbers"));
            }
            let listed = sizes.values().map(|size| (sizes.held(Cell::new(0), size).1, size));
            division = division.with_sizes(listed, |node| sizes.held(cells[node], 0).0);
            for (a, b) in pairs() {
                puzzle.demand(walls.between(a, b) | sizes.same(a, b));
            }
        }
        if let Some(test) = self.each {
            let cells = Arc::clone(&cells);
            division = division.where_each(move |nodes| test(&Vec::from_iter(nodes.iter().map(|&node| cells[node]))));
        }
        if self.do_unlisted_sizes_differ {
            division = division.unlisted_sizes_differ();
        }
        puzzle.add_constraint(8 * cells.len(), division);
    }
}

impl<'p> From<Regions<'p>> for Requirement<'p> {
    fn from(regions: Regions<'p>) -> Self {
        Self::new(|| regions.add())
    }
}

impl fmt::Debug for Regions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions").field("sizes", &self.sizes).finish_non_exhaustive()
    }
}
