//! The general engine for word finding: a `Search` over every path that the rules allow, led by the trie.

mod paths;
mod rules;
mod seeker;

use std::ops::Range;

pub use paths::{PathSetup, PathView, Paths};
pub(crate) use paths::{Terrain, Trail};
pub(crate) use rules::ExtraRules;
pub(crate) use seeker::{Hit, Patience, Seeker};

use super::{Finder, WordList};
use crate::engine::{Cell, Conflict, Constraint, Search};
use gridwright_core::kernels::letters::trie::ROOT;
use paths::Onward;
use rules::{Adjacent, NoCellTwice, SpellsAWord};

/// A pair of rules costs no dynamic call, and a rule sees only the steps that those before it have left.
type Rules<'a> = ((Adjacent, SpellsAWord<'a>), (NoCellTwice, &'a ExtraRules));

/// Yields every path that spells a word, with the word's trie node.
pub(crate) struct Walk<'a> {
    terrain: &'a Terrain<'a>,
    list: &'a WordList,
    rules: Rules<'a>,
    trail: Trail,
}

/// A point of the walk. Its path is the first `depth` cells of the trail.
#[derive(Clone, Copy)]
pub(crate) struct PathNode {
    depth: u32,
    prefix: u32,
    onward: Onward,
}

/// The ways on from a node: any cell from the root, and otherwise the steps that the rules left.
pub(crate) struct Ways {
    starts: Range<u32>,
    steps: u8,
}

#[derive(Clone, Copy)]
pub(crate) enum Way {
    Start(u32),
    Step(u32),
}

impl Iterator for Ways {
    type Item = Way;

    #[inline]
    fn next(&mut self) -> Option<Way> {
        if self.steps == 0 {
            return self.starts.next().map(Way::Start);
        }
        let direction = self.steps.trailing_zeros();
        self.steps &= self.steps - 1;
        Some(Way::Step(direction))
    }
}

impl<'a> Walk<'a> {
    pub(crate) fn new(finder: &'a Finder, terrain: &'a Terrain<'a>) -> Self {
        let rules = ((Adjacent::new(finder.moves), SpellsAWord(&finder.list)), (NoCellTwice, &finder.rules));
        rules.setup(&mut PathSetup);
        Self { terrain, list: &finder.list, rules, trail: Trail::new(terrain) }
    }

    /// Walks just one path, and gives the word that it spells if the rules allow each step.
    pub(crate) fn follow(mut self, path: &[Cell]) -> Option<Hit> {
        let root = self.root().ok()?;
        let mut node = self.descend(&root, Way::Start(path.first()?.index() as u32)).ok()?;
        for &next in &path[1..] {
            let mut ways = self.choices(&node);
            let way = ways.find(|&way| self.look(&node, way).is_ok_and(|(cell, _)| cell == next))?;
            node = self.descend(&node, way).ok()?;
        }
        self.solution(&node)
    }

    /// The cell that a way leads to, and the prefix that the path then spells.
    #[inline]
    fn look(&self, parent: &PathNode, way: Way) -> Result<(Cell, u32), Conflict> {
        let cell = match way {
            Way::Start(index) => Cell::new(index as usize),
            Way::Step(direction) => {
                self.terrain.beyond(self.trail.cells()[parent.depth as usize - 1], direction as usize)
            }
        };
        let prefix = self.list.trie().follow(parent.prefix, self.terrain.codes.bytes(cell.index()));
        // A cell with no code leaves the prefix as it was.
        Ok((cell, prefix.filter(|&prefix| prefix != parent.prefix).ok_or(Conflict::new())?))
    }

    #[inline]
    fn enter(&mut self, parent: &PathNode, cell: Cell, prefix: u32) -> Result<PathNode, Conflict> {
        self.trail.branch(parent.depth as usize, cell);
        let mut view = PathView::new(self.terrain, &self.trail, prefix);
        self.rules.narrow(&mut view)?;
        Ok(PathNode { depth: parent.depth + 1, prefix, onward: view.onward })
    }
}

impl Search for Walk<'_> {
    type Node = PathNode;
    type Choices = Ways;
    type Solution = Hit;

    fn root(&mut self) -> Result<PathNode, Conflict> {
        Ok(PathNode { depth: 0, prefix: ROOT, onward: Onward { steps: 0, may_end: false } })
    }

    #[inline]
    fn choices(&mut self, node: &PathNode) -> Ways {
        let starts = if node.depth == 0 { self.terrain.codes.len() as u32 } else { 0 };
        Ways { starts: 0..starts, steps: node.onward.steps }
    }

    #[inline]
    fn descend(&mut self, parent: &PathNode, way: Way) -> Result<PathNode, Conflict> {
        let (cell, prefix) = self.look(parent, way)?;
        self.enter(parent, cell, prefix)
    }

    #[inline]
    fn solution(&mut self, node: &PathNode) -> Option<Hit> {
        node.onward.may_end.then(|| Hit { node: node.prefix, path: self.trail.cells().to_vec() })
    }
}
