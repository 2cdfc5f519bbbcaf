//! The plain search of a model: depth first, maintaining arc consistency. It propagates, and then tries a statement and
//! its opposite.

use std::sync::Arc;

use super::branch::MostConstrained;
use crate::engine::cells::{Cell, Literal, Values};
use crate::engine::conflict::Conflict;
use crate::engine::limits::Limits;
use crate::engine::model::{Heuristic, Model, Projection, Solution};
use crate::engine::propagate::{Halt, Meter, Network, Store};
use crate::engine::search::Search;

pub(crate) struct Tree {
    store: Store,
    heuristic: Option<Arc<dyn Heuristic>>,
    default: MostConstrained,
    /// The cells that it shows are filled first, and the rest in just one way.
    projection: Option<Projection>,
    /// Whether a solution has been found since the last guess at a cell that is shown.
    is_completed: bool,
}

pub(crate) struct Node {
    /// The length of the trail.
    mark: usize,
    /// The cells before this one are fixed, or are not shown while some that are shown are open.
    first_open: usize,
    /// Whether a cell that is shown is open.
    is_shown: bool,
    /// What to try next, or `None` at a solution.
    guess: Option<Literal>,
}

impl Tree {
    pub(crate) fn new(model: &Model, network: &Arc<Network>, start: Vec<Values>, limits: &Limits) -> Self {
        Self {
            store: Store::new(network, start, limits),
            heuristic: model.heuristic.clone(),
            default: MostConstrained::new(network, model.seed),
            projection: model.projection.clone(),
            is_completed: false,
        }
    }

    /// The node for the store as it is now. The search for an open cell starts at `from`.
    fn node(&mut self, from: usize, is_shown: bool) -> Node {
        let projection = if is_shown { self.projection.as_ref() } else { None };
        let may_guess = |cell: Cell| projection.is_none_or(|projection| projection.shows(cell));
        let mut cells = self.store.candidates.domains.iter().enumerate().skip(from);
        let Some((first_open, _)) = cells.find(|&(index, domain)| domain.is_open() && may_guess(Cell::new(index)))
        else {
            let solved = Node { mark: self.store.mark(), first_open: 0, is_shown: false, guess: None };
            return if projection.is_some() { self.node(0, false) } else { solved };
        };
        let view = self.store.candidates.view();
        let chosen = self.heuristic.as_ref().and_then(|heuristic| heuristic.choose(&view));
        let guess = chosen
            .filter(|&guess| view.truth(guess).is_none() && may_guess(guess.cell))
            .or_else(|| self.default.choose(&mut self.store, first_open, projection));
        Node { mark: self.store.mark(), first_open, is_shown, guess }
    }
}

impl Search for Tree {
    type Node = Node;
    type Choices = std::iter::Flatten<std::option::IntoIter<[Literal; 2]>>;
    type Solution = Solution;

    fn root(&mut self) -> Result<Node, Conflict> {
        self.store.start()?;
        Ok(self.node(0, true))
    }

    fn choices(&mut self, node: &Node) -> Self::Choices {
        node.guess.map(|guess| [guess, !guess]).into_iter().flatten()
    }

    fn descend(&mut self, parent: &Node, guess: Literal) -> Result<Node, Conflict> {
        self.is_completed &= !parent.is_shown;
        Conflict::unless(!self.is_completed)?;
        self.store.undo(parent.mark);
        match self.store.assume(guess) {
            Ok(()) => Ok(self.node(parent.first_open, parent.is_shown)),
            Err(Halt::Failed(failure)) => {
                self.default.blame(guess.cell, failure, &self.store.network);
                Err(Conflict::new())
            }
            Err(Halt::Interrupted) => Err(Conflict::new()),
        }
    }

    fn solution(&mut self, node: &Node) -> Option<Solution> {
        self.is_solution(node).then(|| Solution::from_domains(&self.store.candidates.domains))
    }

    fn is_solution(&mut self, node: &Node) -> bool {
        self.is_completed |= node.guess.is_none();
        node.guess.is_none()
    }
}

impl AsRef<Meter> for Tree {
    fn as_ref(&self) -> &Meter {
        &self.store.meter
    }
}
