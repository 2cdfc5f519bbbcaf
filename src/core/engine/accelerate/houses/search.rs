//! The search on houses, one branch at a time.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::branch;
use super::masks::HouseMasks;
use super::state::{Guess, HouseState, Position};
use super::weights::Weights;
use crate::engine::cells::Values;
use crate::engine::conflict::Conflict;
use crate::engine::limits::Limits;
use crate::engine::model::Solution;
use crate::engine::propagate::{Halt, Meter, Propagation};
use crate::engine::search::Search;

pub(super) struct HouseSearch<const W: usize> {
    pub(super) state: HouseState<W>,
    /// The position at each node of the path.
    pub(super) saved: Vec<Position<W>>,
    pub(super) weights: Weights,
    level: Level,
}

pub(super) struct Node {
    pub(super) depth: usize,
    /// What to try next, or `None` at a solution.
    pub(super) guess: Option<Guess>,
}

impl<const W: usize> HouseSearch<W> {
    pub(super) fn new(masks: &Arc<HouseMasks<W>>, start: Vec<Values>, limits: &Limits) -> Self {
        let weights = masks.weights.clone();
        Self { state: HouseState::new(masks, start, limits), saved: Vec::new(), weights, level: Level::new() }
    }

    /// Makes a guess, or with none starts the search.
    #[inline(always)]
    fn advance(&mut self, from: Option<(&Node, Guess)>) -> Result<Node, Conflict> {
        let state = &mut self.state;
        if let Some((parent, guess)) = from {
            // The first choice comes straight after its node, whose position is still current.
            if !guess.holds {
                state.now.copy_from(&self.saved[parent.depth]);
            }
            state.assume(guess);
        }
        match (state.propagate(), from) {
            (Ok(()), _) => return Ok(self.node(from.map_or(0, |(parent, _)| parent.depth + 1))),
            (Err(Halt::Failed(failure)), Some((parent, guess))) => {
                branch::blame(&mut self.weights, guess, failure, self.saved[parent.depth].open, state);
            }
            (Err(_), _) => {}
        }
        Err(Conflict::new())
    }

    /// Advances with the processor's own instructions for counting and finding bits. They reach only what is inlined.
    fn dispatch(&mut self, from: Option<(&Node, Guess)>) -> Result<Node, Conflict> {
        dispatch!(self.level, _ => self.advance(from))
    }

    #[inline(always)]
    fn node(&mut self, depth: usize) -> Node {
        let state = &mut self.state;
        state.meter.work += state.now.domains.len() as u64;
        match self.saved.get_mut(depth) {
            Some(saved) => saved.copy_from(&state.now),
            None => self.saved.push(state.now.clone()),
        }
        Node { depth, guess: branch::choose(&self.weights, state) }
    }
}

impl<const W: usize> Search for HouseSearch<W> {
    type Node = Node;
    type Choices = std::iter::Flatten<std::option::IntoIter<[Guess; 2]>>;
    type Solution = Solution;

    fn root(&mut self) -> Result<Node, Conflict> {
        self.dispatch(None)
    }

    fn choices(&mut self, node: &Node) -> Self::Choices {
        node.guess.map(|guess| [guess, guess.opposite()]).into_iter().flatten()
    }

    fn descend(&mut self, parent: &Node, guess: Guess) -> Result<Node, Conflict> {
        self.dispatch(Some((parent, guess)))
    }

    fn solution(&mut self, node: &Node) -> Option<Solution> {
        self.is_solution(node).then(|| Solution::from_domains(&self.saved[node.depth].domains))
    }

    fn is_solution(&mut self, node: &Node) -> bool {
        node.guess.is_none()
    }
}

impl<const W: usize> AsRef<Meter> for HouseSearch<W> {
    fn as_ref(&self) -> &Meter {
        &self.state.meter
    }
}
