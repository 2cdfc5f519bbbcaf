//! The search for a small model with houses and further constraints: variant sudoku, and Latin squares with clues.
//!
//! Candidates are kept twice: for each cell its values, which constraints read, and for each value its cells. With
//! the second, clearing a value from a cell's peers is one mask, and so is finding its places in a house. That makes
//! pointing cheap enough to do at every node. A search that runs on is handed to a [`sweep`] of sixteen branches at once.

mod branch;
mod chart;
mod relay;
mod set;
mod state;
mod sweep;
mod weights;

use std::sync::Arc;

pub(super) use chart::Chart;
pub(super) use relay::Relay;

use super::solutions::Measured;
use super::{Model, Solution};
use crate::engine::{Conflict, Limits, Search};
use state::{Guess, Position, State};
use weights::Weights;

pub(super) struct LatinSearch<const W: usize> {
    /// `None` if the givens left a cell no candidate.
    state: Option<State<W>>,
    /// The position at each node of the path.
    saved: Vec<Position<W>>,
    weights: Weights,
}

pub(super) struct Node {
    depth: usize,
    /// What to try next, or `None` at a solution.
    guess: Option<Guess>,
}

impl<const W: usize> LatinSearch<W> {
    pub(super) fn new(chart: &Arc<Chart<W>>, model: &Model, limits: &Limits) -> Self {
        let state = model.start().ok().map(|domains| State::new(model.network(), chart, domains, limits));
        Self { state, saved: Vec::new(), weights: Weights::new(model.network(), chart.houses.len()) }
    }

    fn node(&mut self, depth: usize) -> Result<Node, Conflict> {
        let state = self.state.as_mut().ok_or(Conflict::new())?;
        state.work += state.now.domains.len() as u64;
        match self.saved.get_mut(depth) {
            Some(saved) => saved.copy_from(&state.now),
            None => self.saved.push(state.now.clone()),
        }
        Ok(Node { depth, guess: branch::choose(&self.weights, state) })
    }
}

impl<const W: usize> Search for LatinSearch<W> {
    type Node = Node;
    type Choices = std::iter::Flatten<std::option::IntoIter<[Guess; 2]>>;
    type Solution = Solution;

    fn root(&mut self) -> Result<Node, Conflict> {
        self.state.as_mut().and_then(|state| state.propagate().ok()).ok_or(Conflict::new())?;
        self.node(0)
    }

    fn choices(&mut self, node: &Node) -> Self::Choices {
        node.guess.map(|guess| [guess, guess.opposite()]).into_iter().flatten()
    }

    fn descend(&mut self, parent: &Node, guess: Guess) -> Result<Node, Conflict> {
        let state = self.state.as_mut().ok_or(Conflict::new())?;
        // The first choice comes straight after its node, whose position is still current.
        if !guess.holds {
            state.now.copy_from(&self.saved[parent.depth]);
        }
        if let Err(failure) = state.assume(guess) {
            branch::blame(&mut self.weights, guess, failure, self.saved[parent.depth].open, state);
            return Err(Conflict::new());
        }
        self.node(parent.depth + 1)
    }

    fn solution(&mut self, node: &Node) -> Option<Solution> {
        self.is_solution(node).then(|| Solution::from_domains(&self.saved[node.depth].domains))
    }

    fn is_solution(&mut self, node: &Node) -> bool {
        node.guess.is_none()
    }
}

impl<const W: usize> Measured for LatinSearch<W> {
    fn work(&self) -> u64 {
        self.state.as_ref().map_or(0, |state| state.work)
    }

    fn width(_: &Node) -> usize {
        2
    }
}
