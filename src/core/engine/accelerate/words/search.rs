//! The tree of guesses at letters, and the restarts that keep it from staying under a bad early one.

use std::sync::Arc;

use super::Words;
use super::branch::Chooser;
use super::standards::Standards;
use super::state::{Mark, WordState};
use crate::engine::cells::{Literal, Values};
use crate::engine::conflict::Conflict;
use crate::engine::driver::Driver;
use crate::engine::limits::{End, Limits};
use crate::engine::model::Solution;
use crate::engine::propagate::{Halt, Meter, Propagation};
use crate::engine::search::Search;
use crate::engine::walk::{Report, Walk};

pub(super) struct Filling {
    pub(super) state: WordState,
    chooser: Chooser,
    /// The state before any guess, once it has been propagated.
    root: Option<Mark>,
    standards: Option<Standards>,
    /// The solution that was found under those, which the search of all must pass over.
    first: Option<Vec<Values>>,
}

pub(super) struct Node {
    mark: Mark,
    /// What to try next, or `None` once all is filled.
    guess: Option<Literal>,
}

impl Filling {
    fn node(&mut self) -> Node {
        Node { mark: self.state.mark(), guess: self.chooser.choose(&mut self.state) }
    }

    fn blame(&mut self, halt: Halt<Option<usize>>) -> Conflict {
        if let Halt::Failed(Some(slot)) = halt {
            self.chooser.blame(slot);
            if let Some(standards) = &mut self.standards {
                standards.blame(slot);
            }
        }
        Conflict::new()
    }
}

impl Search for Filling {
    type Node = Node;
    type Choices = std::iter::Flatten<std::option::IntoIter<[Literal; 2]>>;
    type Solution = Solution;

    fn root(&mut self) -> Result<Node, Conflict> {
        match self.root {
            Some(mark) => self.state.undo(mark),
            None => self.state.propagate().map_err(|_| Conflict::new())?,
        }
        self.root = Some(self.state.mark());
        if let Some(standards) = &self.standards {
            self.state.admit_only(standards.admitted()).map_err(|halt| self.blame(halt))?;
        }
        Ok(self.node())
    }

    fn choices(&mut self, node: &Node) -> Self::Choices {
        node.guess.map(|guess| [guess, !guess]).into_iter().flatten()
    }

    fn descend(&mut self, parent: &Node, guess: Literal) -> Result<Node, Conflict> {
        self.state.undo(parent.mark);
        self.state.assume(guess).map_err(|halt| self.blame(halt))?;
        Ok(self.node())
    }

    fn solution(&mut self, node: &Node) -> Option<Solution> {
        self.is_solution(node).then(|| Solution::from_domains(&self.state.candidates.domains))
    }

    /// A rival that has no rule of its own may have been filled last.
    fn is_solution(&mut self, node: &Node) -> bool {
        node.guess.is_none()
            && self.first.as_ref() != Some(&self.state.candidates.domains)
            && !(0..self.state.words.slots.len()).any(|slot| self.state.repeats(slot))
    }
}

impl AsRef<Meter> for Filling {
    fn as_ref(&self) -> &Meter {
        &self.state.meter
    }
}

/// A search that goes back to the root, with the weights that it has learned, until it finds a solution with no
/// standards in force. From then on it keeps to one tree, so no solution comes twice.
pub(super) struct Restarting {
    pub(super) driver: Driver<Filling>,
    /// The guesses in all at which it next starts again, and how many the run before that takes.
    restart_at: u64,
    run: u64,
}

impl Restarting {
    /// The first run's guesses for each cell. A later run with no standards takes twice as many as the one before.
    const FIRST_RUN: u64 = 4;

    /// A shuffled search is for variety, so it has no standards.
    pub(super) fn new(words: Arc<Words>, start: Vec<Values>, seed: Option<u64>, limits: &Limits) -> Self {
        let run = Self::FIRST_RUN * start.len() as u64;
        let chooser = Chooser::new(words.slots.len(), seed);
        let standards = if seed.is_none() { Standards::new(&words) } else { None };
        let filling =
            Filling { state: WordState::new(words, start, limits), chooser, root: None, standards, first: None };
        Self { driver: Driver::within(filling, limits), restart_at: run, run }
    }

    fn restart(&mut self) {
        self.driver.restart();
        self.restart_at = self.driver.stats().guesses.saturating_add(self.run);
    }
}

impl Walk for Restarting {
    fn next_within(&mut self, guesses: u64) -> Option<Solution> {
        let last = self.driver.stats().guesses.saturating_add(guesses);
        loop {
            let found = self.driver.next_within(self.restart_at.min(last) - self.driver.stats().guesses);
            let end = self.driver.end();
            let is_due = end.is_none() && self.driver.stats().guesses >= self.restart_at;
            let filling = self.driver.search_mut();
            match &mut filling.standards {
                Some(_) if found.is_some() => {
                    filling.standards = None;
                    filling.first = Some(filling.state.candidates.domains.clone());
                    self.restart();
                    return found;
                }
                // With no root, it failed before the standards were applied.
                Some(standards) if is_due || end == Some(End::Exhausted) && filling.root.is_some() => {
                    standards.relax(&filling.state.words);
                    filling.standards.take_if(|standards| !standards.are_in_force());
                }
                None if found.is_some() => {
                    self.restart_at = u64::MAX;
                    return found;
                }
                None if is_due => self.run = self.run.saturating_mul(2),
                _ => return None,
            }
            self.restart();
        }
    }

    fn count_within(&mut self, guesses: u64, wanted: u128) -> u128 {
        if self.driver.search_mut().standards.take().is_some() {
            self.driver.restart();
        }
        self.driver.count_within(guesses, wanted)
    }

    fn report(&self) -> Report {
        self.driver.report()
    }

    fn progress(&mut self) -> f64 {
        self.driver.progress()
    }
}
