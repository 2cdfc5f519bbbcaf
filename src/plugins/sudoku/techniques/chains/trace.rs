//! Following an assumption to its consequences, breadth first, with the grounds for each.

use std::ops::Range;

use super::graph::{Claim, Graph};
use crate::plugins::sudoku::techniques::board::{CandidateGrid, Item};
use crate::plugins::sudoku::techniques::step::Step;

/// Which of a candidate's items (its cell, then its three houses) an inference may pass through.
pub(super) const CELLS: Range<usize> = 0..1;
pub(super) const HOUSES: Range<usize> = 1..4;
pub(super) const BOTH: Range<usize> = 0..4;

/// The inferences that a kind of chain may make.
#[derive(Clone)]
pub(super) struct Logic {
    /// Where a true candidate makes the others false.
    pub weak: Range<usize>,
    /// Where the last candidate left becomes true.
    pub strong: Range<usize>,
    /// Whether the chain remembers what it has ruled out. If not, only items with two candidates force anything.
    pub dynamic: bool,
    /// Finds steps on the board as the chain has left it, when nothing else follows.
    pub inner: Option<fn(&CandidateGrid) -> Vec<Step>>,
}

#[derive(Clone, Copy)]
pub(super) enum Ground {
    Assumed,
    /// It shares an item with a true candidate.
    Excluded,
    /// It is the last candidate of this item.
    Last(usize),
    /// This inner step gave it.
    Inner(usize),
}

#[derive(Clone)]
pub(super) struct Node {
    pub claim: Claim,
    pub ground: Ground,
    /// The nodes on the longest path to here, which is no more than all its ancestors.
    pub depth: usize,
    parents: Range<usize>,
}

/// The consequences of one assumption, each after those that it follows from.
#[derive(Clone, Default)]
pub(super) struct Trace {
    pub nodes: Vec<Node>,
    parents: Vec<usize>,
    pub inner: Vec<Step>,
    /// Two nodes that contradict each other.
    pub clash: Option<[usize; 2]>,
}

impl Trace {
    /// The nodes that `ends` follow from, themselves included, in order.
    pub fn ancestry(&self, ends: &[usize]) -> Vec<usize> {
        let mut needed = vec![false; ends.iter().max().map_or(0, |last| last + 1)];
        for &end in ends.iter() {
            needed[end] = true;
        }
        let mut ancestry = Vec::new();
        for node in (0..needed.len()).rev() {
            if needed[node] {
                for &parent in self.parents[self.nodes[node].parents.clone()].iter() {
                    needed[parent] = true;
                }
                ancestry.push(node);
            }
        }
        ancestry.reverse();
        ancestry
    }

    /// How many statements it takes to reach a node, those of inner chains included.
    pub fn length(&self, end: usize) -> usize {
        let inner =
            |node: usize| if let Ground::Inner(step) = self.nodes[node].ground { self.inner[step].length } else { 0 };
        self.ancestry(&[end]).into_iter().map(|node| 1 + inner(node)).sum()
    }
}

/// Makes traces, reusing its memory.
pub(super) struct Tracer<'a> {
    graph: &'a Graph<'a>,
    logic: Logic,
    pub trace: Trace,
    /// The node of each claim that has been reached.
    node_of: Vec<Option<u32>>,
    /// How many of each item's candidates have been ruled out and followed up.
    lost: Vec<usize>,
}

impl<'a> Tracer<'a> {
    pub fn new(graph: &'a Graph<'a>, logic: Logic) -> Self {
        let node_of = vec![None; 2 * graph.candidates.len()];
        let lost = vec![0; graph.items.len()];
        Tracer { graph, logic, trace: Trace::default(), node_of, lost }
    }

    pub fn node_of(&self, claim: Claim) -> Option<usize> {
        self.node_of[claim.index()].map(|node| node as usize)
    }

    /// Follows an assumption to nodes of depth `deepest`. A dynamic chain stops at its first contradiction.
    pub fn follow(&mut self, assumption: Claim, deepest: usize) {
        for node in self.trace.nodes.drain(..) {
            self.node_of[node.claim.index()] = None;
        }
        self.trace.parents.clear();
        self.trace.inner.clear();
        self.trace.clash = None;
        if self.logic.dynamic {
            self.lost.fill(0);
        }
        self.add(assumption, Ground::Assumed, &[]);
        let mut next = 0;
        while self.trace.clash.is_none() && (next < self.trace.nodes.len() || self.take_inner_steps()) {
            match &self.trace.nodes[next] {
                node if node.depth >= deepest => {}
                node if node.claim.holds() => self.exclude_rivals(next),
                _ => self.force_last_options(next),
            }
            next += 1;
        }
    }

    fn exclude_rivals(&mut self, node: usize) {
        let graph = self.graph;
        let candidate = self.trace.nodes[node].claim.candidate();
        for &item in &graph.items_of[candidate][self.logic.weak.clone()] {
            for &rival in graph.options[item].iter().filter(|&&rival| rival != candidate) {
                self.add(Claim::new(rival, false), Ground::Excluded, &[node]);
            }
        }
    }

    fn force_last_options(&mut self, node: usize) {
        let graph = self.graph;
        let candidate = self.trace.nodes[node].claim.candidate();
        for &item in &graph.items_of[candidate][self.logic.strong.clone()] {
            let options = &graph.options[item];
            self.lost[item] += usize::from(self.logic.dynamic);
            if let &[a, b] = &options[..] {
                self.add(Claim::new(a + b - candidate, true), Ground::Last(item), &[node]);
            } else if self.logic.dynamic && self.lost[item] + 1 == options.len() {
                let loss = |option: usize| self.node_of(Claim::new(option, false)).filter(|&loss| loss <= node);
                let last = options.iter().find(|&&option| loss(option).is_none()).map(|&last| Claim::new(last, true));
                if let Some(last) = last.filter(|&last| self.node_of(last).is_none()) {
                    let losses: Vec<usize> = options.iter().filter_map(|&option| loss(option)).collect();
                    self.add(last, Ground::Last(item), &losses);
                }
            }
        }
    }

    /// Returns whether anything new was found.
    fn take_inner_steps(&mut self) -> bool {
        let Some(find) = self.logic.inner else { return false };
        let graph = self.graph;
        let known = self.trace.nodes.len();
        let mut board = graph.board.clone();
        let losses = self.trace.nodes.iter().filter(|node| !node.claim.holds());
        for node in losses {
            board.remove(graph.candidates[node.claim.candidate()]);
        }
        for step in find(&board) {
            let options = step.basis.iter().flat_map(|&item: &Item| graph.board.options(item));
            let losses = options.filter_map(|option| self.node_of(Claim::new(graph.number(option)?, false)));
            let parents: Vec<usize> = losses.filter(|&loss| loss < known).collect();
            let findings = step
                .removed
                .iter()
                .map(|&candidate| (candidate, false))
                .chain(step.placed.map(|placed| (placed, true)));
            for claim in findings.filter_map(|(candidate, holds)| Some(Claim::new(graph.number(candidate)?, holds))) {
                self.add(claim, Ground::Inner(self.trace.inner.len()), &parents);
            }
            self.trace.inner.push(step);
        }
        self.trace.nodes.len() > known
    }

    #[inline]
    fn add(&mut self, claim: Claim, ground: Ground, parents: &[usize]) {
        if self.node_of(claim).is_none() && self.trace.clash.is_none() {
            self.add_new(claim, ground, parents);
        }
    }

    #[inline]
    fn add_new(&mut self, claim: Claim, ground: Ground, parents: &[usize]) {
        let node = self.trace.nodes.len();
        let first = self.trace.parents.len();
        let mut depth = 1;
        for &parent in parents {
            self.trace.parents.push(parent);
            depth = depth.max(self.trace.nodes[parent].depth + 1);
        }
        self.trace.nodes.push(Node { claim, ground, depth, parents: first..self.trace.parents.len() });
        self.node_of[claim.index()] = Some(node as u32);
        if self.logic.dynamic {
            self.trace.clash = self.node_of(claim.opposite()).map(|other| [other, node]);
        }
    }
}
