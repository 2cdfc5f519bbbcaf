//! The general search of a model: propagate, then try a statement and its opposite.

use std::sync::Arc;

use super::branch::MostConstrained;
use super::solutions::Measured;
use super::store::Store;
use super::{Heuristic, Literal, Model, Solution};
use crate::engine::{Conflict, Limits, Search};

pub(super) struct Tree {
    store: Store,
    /// Whether the givens left every cell a candidate.
    start: Result<(), Conflict>,
    heuristic: Option<Arc<dyn Heuristic>>,
    default: MostConstrained,
}

pub(super) struct Node {
    /// The length of the trail.
    mark: usize,
    /// The cells before this one are fixed.
    first_open: usize,
    /// What to try next, or `None` at a solution.
    guess: Option<Literal>,
}

impl Tree {
    pub(super) fn new(model: &Model, limits: &Limits) -> Self {
        let (start, domains) = model.start().map_or_else(|conflict| (Err(conflict), vec![]), |start| (Ok(()), start));
        let store = Store::new(model.network(), domains, limits);
        Self { store, start, heuristic: model.heuristic.clone(), default: MostConstrained::new(model.seed) }
    }

    fn node(&mut self, from: usize) -> Node {
        let first_open = from + self.store.domains[from..].iter().take_while(|domain| !domain.is_open()).count();
        let view = self.store.view();
        let chosen = self.heuristic.as_ref().and_then(|heuristic| heuristic.choose(&view));
        let guess = chosen
            .filter(|&guess| view.truth(guess).is_none())
            .or_else(|| self.default.choose(&mut self.store, first_open));
        Node { mark: self.store.trail.len(), first_open, guess }
    }
}

impl Search for Tree {
    type Node = Node;
    type Choices = std::iter::Flatten<std::option::IntoIter<[Literal; 2]>>;
    type Solution = Solution;

    fn root(&mut self) -> Result<Node, Conflict> {
        self.start?;
        self.store.propagate_all().map_err(|_| Conflict::new())?;
        Ok(self.node(0))
    }

    fn choices(&mut self, node: &Node) -> Self::Choices {
        node.guess.map(|guess| [guess, !guess]).into_iter().flatten()
    }

    fn descend(&mut self, parent: &Node, guess: Literal) -> Result<Node, Conflict> {
        self.store.undo(parent.mark);
        if let Err(failure) = self.store.assume(guess) {
            self.default.blame(guess.cell, failure, &self.store);
            return Err(Conflict::new());
        }
        Ok(self.node(parent.first_open))
    }

    fn solution(&mut self, node: &Node) -> Option<Solution> {
        self.is_solution(node).then(|| Solution::from_domains(&self.store.domains))
    }

    fn is_solution(&mut self, node: &Node) -> bool {
        node.guess.is_none()
    }
}

impl Measured for Tree {
    fn work(&self) -> u64 {
        self.store.work
    }

    fn width(_: &Node) -> usize {
        2
    }
}
