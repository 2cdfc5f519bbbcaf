//! Looking at one block after another: why it can be no part of a region, and what follows from it.

use super::Division;
use crate::constraints::graph::adjacency::{Exit, Flood};
use crate::engine::{Literal, Supposing, Values};

/// A look at some blocks, in one state of the candidates.
pub(super) struct Survey<'a, 'v> {
    pub(super) division: &'a Division,
    supposing: Supposing<'a, 'v>,
    pub(super) block: Flood,
    /// Whether every link out of the block is a wall.
    pub(super) is_closed: bool,
    /// The links within the block that are not chosen.
    inner: Vec<Exit>,
    /// Scratch space for a second search, from the block or beside it.
    other: Flood,
    is_seen: Vec<bool>,
}

impl<'a, 'v> Survey<'a, 'v> {
    pub(super) fn new(division: &'a Division, supposing: Supposing<'a, 'v>) -> Self {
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
    pub(super) fn turn_to(&mut self, node: usize) -> bool {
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
    pub(super) fn known_size(&self) -> Option<(u32, u32)> {
        let value = |node: u32| self.supposing.candidates(*self.division.sizes.get(node as usize)?).single();
        self.block.nodes.iter().find_map(|&node| Some((node, value(node)?)))
    }

    /// The statements that make a closed block a region.
    fn outline(&self, block: &Flood) -> Vec<Literal> {
        let Division { graph, chosen, .. } = self.division;
        block.tree().map(|link| chosen[link]).chain(block.rim(graph).map(|exit| !chosen[exit.link as usize])).collect()
    }

    /// Statements under which the block can be no part of a region.
    pub(super) fn fault(&mut self) -> Option<Vec<Literal>> {
        self.inner_wall()
            .or_else(|| self.wrong_size())
            .or_else(|| self.failed_test())
            .or_else(|| self.equal_neighbour())
    }

    pub(super) fn inner_wall(&mut self) -> Option<Vec<Literal>> {
        let Division { graph, chosen, ends, .. } = self.division;
        let wall = self.inner.iter().find(|&&exit| self.truth(exit) == Some(false))?.link as usize;
        self.other.run(graph, [ends[wall][0] as u32], usize::MAX, joined(self.division, self.supposing));
        Some(self.other.path(ends[wall][1] as u32).map(|link| chosen[link]).chain([!chosen[wall]]).collect())
    }

    pub(super) fn wrong_size(&mut self) -> Option<Vec<Literal>> {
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

    pub(super) fn failed_test(&self) -> Option<Vec<Literal>> {
        if !self.is_closed {
            return None;
        }
        let test = self.division.each.as_ref()?;
        let mut region = Vec::from_iter(self.block.nodes.iter().map(|&node| node as usize));
        region.sort_unstable();
        (!test(&region)).then(|| self.outline(&self.block))
    }

    pub(super) fn equal_neighbour(&mut self) -> Option<Vec<Literal>> {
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
    pub(super) fn deduce(&mut self, found: &mut Vec<Literal>) {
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

    /// The `values` whose sizes fit in the first nodes that `other` reached, and so need no search of their own.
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
    pub(super) fn grow(&mut self, value: u32, found: &mut Vec<Literal>) {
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
