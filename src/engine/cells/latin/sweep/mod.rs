//! Sixteen branches of one search, propagated side by side.
//!
//! Each cell is a vector that holds its candidates in sixteen nodes. A sweep applies every rule to all of them with no
//! branch, which costs about as much as following the changes of one or two nodes does. The lanes share one stack of
//! nodes that wait: a lane that stalls guesses and pushes the opposite, and one that fails or is solved pops the next.

mod equation;
mod guess;
mod program;
mod propagate;
mod rules;
#[cfg(test)]
mod tests;
mod vector;

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};

pub(super) use program::Program;

use super::set::Set;
use super::weights::{Placing, Weights};
use crate::engine::cells::network::Network;
use crate::engine::cells::store::Store;
use crate::engine::cells::view::Change;
use crate::engine::cells::walk::Walk;
use crate::engine::cells::{Solution, Values, View};
use crate::engine::{End, Limits, Stats};
use crate::lanes::{LANES, Vector, bits};
use guess::Guess;
use propagate::{Culprit, Lanes};
use vector::{but_lowest, if_zero, lanes_in};

pub(super) struct Sweep {
    network: Arc<Network>,
    program: Arc<Program>,
    cost: u64,
    level: Level,
    lanes: Box<Lanes>,
    /// A bit for each lane that holds a node.
    live: u16,
    origins: [Origin; LANES],
    /// Each lane's node as it was at its origin. Like every node outside the lanes, it is padded to whole vectors.
    starts: Vec<u16>,
    /// The node that is being looked at.
    node: Vec<u16>,
    waiting: Vec<u16>,
    waiting_origins: Vec<Origin>,
    found: Vec<Solution>,
    weights: Weights,
    /// The node as the program's other propagators see it, and their changes.
    domains: Vec<Values>,
    trail: Vec<Change>,
    limits: Limits,
    stats: Stats,
    work: u64,
    /// The share of the tree that is neither in a lane nor waiting.
    searched: f64,
    end: Option<End>,
}

/// The guess that made a node, or whose opposite did.
#[derive(Clone, Copy, Default)]
struct Origin {
    guess: Guess,
    /// The node's share of the tree, if all branches were the same size.
    share: f64,
}

impl Sweep {
    /// Takes over from a search that has had these results, with no node yet.
    pub(super) fn new(
        network: &Arc<Network>,
        program: &Arc<Program>,
        mut weights: Weights,
        from: &dyn Walk,
        limits: &Limits,
    ) -> Self {
        let cells = weights.cells.len();
        let padded = cells.next_multiple_of(LANES);
        weights.cells.resize(padded, 0.0);
        Self {
            network: Arc::clone(network),
            program: Arc::clone(program),
            cost: program.cost(),
            level: Level::new(),
            lanes: Lanes::new(),
            live: 0,
            origins: Default::default(),
            starts: vec![0; padded * LANES],
            node: vec![0; padded],
            waiting: Vec::new(),
            waiting_origins: Vec::new(),
            found: Vec::new(),
            weights,
            domains: vec![Values::NONE; cells],
            trail: Vec::new(),
            limits: limits.clone(),
            stats: from.stats(),
            work: from.work(),
            searched: 1.0,
            end: None,
        }
    }

    /// Adds a node that is still to be searched, and that came of a guess at `cell`.
    pub(super) fn add(&mut self, domains: &[Values], depth: usize, cell: usize) {
        let (scale, share) = (self.program.scale, 0.5f64.powi(depth as i32));
        self.node.iter_mut().zip(domains).for_each(|(mask, &domain)| *mask = scale.mask(domain));
        self.waiting.extend_from_slice(&self.node);
        self.waiting_origins.push(Origin { guess: Guess { cell: cell as u8, bit: self.node[cell] }, share });
        self.searched -= share;
    }

    /// Fills the free lanes, sweeps once, and acts on each lane's verdict.
    #[inline(always)]
    fn round<S: Simd>(&mut self, simd: S) {
        self.fill_lanes();
        let verdicts = self.lanes.sweep(simd, &self.program);
        self.work += self.cost;
        for lane in bits(verdicts.failed & self.live) {
            match verdicts.culprit(lane, &self.program) {
                Culprit::Rule(cells) => self.weights.blame_rule(cells.iter().map(|&cell| cell.into())),
                Culprit::House { house, values } => {
                    self.weights
                        .blame_homeless_value(self.program.scale.value(values.trailing_zeros()) as usize, house);
                }
                Culprit::Unknown => {}
            }
            self.lanes.before.read(lane, &mut self.node[..self.domains.len()]);
            self.fail(simd, lane);
        }
        for lane in bits((verdicts.stalled | verdicts.filled) & self.live) {
            self.lanes.now.read(lane, &mut self.node[..self.domains.len()]);
            match self.narrow_others(lane) {
                Err(id) => {
                    self.weights.blame_rule(self.network.scopes[id].iter().map(|cell| cell.index()));
                    self.fail(simd, lane);
                }
                Ok(true) => {}
                Ok(false) if verdicts.filled >> lane & 1 != 0 => self.report(lane),
                Ok(false) if self.limits.guesses == Some(self.stats.guesses) => self.end = Some(End::Limit),
                Ok(false) => self.branch(lane, guess::choose(simd, &self.node, &self.weights, &self.program)),
            }
        }
    }

    #[inline(always)]
    fn fill_lanes(&mut self) {
        let padded = self.node.len();
        for lane in bits(!self.live) {
            let Some(origin) = self.waiting_origins.pop() else { break };
            let start = self.waiting.len() - padded;
            self.lanes.now.write(lane, &self.waiting[start..][..self.domains.len()]);
            self.starts[lane * padded..][..padded].copy_from_slice(&self.waiting[start..]);
            self.waiting.truncate(start);
            self.origins[lane] = origin;
            self.live |= 1 << lane;
        }
    }

    /// Runs the propagators that the program left out, and says whether they changed the lane or which one failed.
    fn narrow_others(&mut self, lane: usize) -> Result<bool, usize> {
        let Program { others, scale, .. } = &*self.program;
        if others.is_empty() {
            return Ok(false);
        }
        self.domains.iter_mut().zip(&self.node).for_each(|(domain, &mask)| *domain = scale.values(mask));
        self.trail.clear();
        for &id in others {
            self.work += self.network.cost(id);
            let view = &mut View::new(&mut self.domains, &mut self.trail);
            self.network.propagators[id].narrow_beyond_peers(view).map_err(|_| id)?;
        }
        for cell in self.trail.iter().map(|change| change.cell.index()) {
            self.lanes.now.0[cell].0[lane] = scale.mask(self.domains[cell]);
        }
        Ok(!self.trail.is_empty())
    }

    /// The lane goes on with the guess, and its opposite waits.
    #[inline(always)]
    fn branch(&mut self, lane: usize, guess: Guess) {
        let (cell, padded) = (usize::from(guess.cell), self.node.len());
        self.origins[lane] = Origin { guess, share: self.origins[lane].share / 2.0 };
        self.starts[lane * padded..][..padded].copy_from_slice(&self.node);
        self.lanes.now.0[cell].0[lane] = guess.bit;
        self.node[cell] ^= guess.bit;
        self.waiting.extend_from_slice(&self.node);
        self.waiting_origins.push(self.origins[lane]);
        self.stats.guesses += 1;
    }

    /// Blames the lane's guess, and the cells that have been fixed since.
    #[inline(always)]
    fn fail<S: Simd>(&mut self, simd: S, lane: usize) {
        let mut fixed = [0u64; 4];
        let start = self.starts[lane * self.node.len()..].chunks_exact(LANES);
        for (index, (now, start)) in self.node.chunks_exact(LANES).zip(start).enumerate() {
            let (now, start) = (Vector::from_slice(simd, now), Vector::from_slice(simd, start));
            let cells = lanes_in(but_lowest(start) & if_zero(but_lowest(now)) & !if_zero(now));
            fixed[index / 4 % 4] |= u64::from(cells) << (index % 4 * LANES);
        }
        let (fixed, Program { scale, homes, .. }) = (Set(fixed), &*self.program);
        let placing = |cell: usize, bit: u16| Placing {
            cell,
            value: scale.value(bit.trailing_zeros()) as usize,
            houses: homes[cell],
        };
        let Guess { cell, bit } = self.origins[lane].guess;
        let placings = fixed.iter().map(|cell| placing(cell, self.node[cell]));
        self.weights.blame_guess(placing(cell.into(), bit), fixed.len(), placings);
        self.stats.conflicts += 1;
        self.retire(lane);
    }

    fn report(&mut self, lane: usize) {
        let values = self.node[..self.domains.len()].iter().map(|mask| self.program.scale.value(mask.trailing_zeros()));
        self.found.push(Solution(values.collect()));
        self.retire(lane);
    }

    #[inline(always)]
    fn retire(&mut self, lane: usize) {
        self.live &= !(1 << lane);
        self.searched += self.origins[lane].share;
    }
}

impl Walk for Sweep {
    fn next_within(&mut self, guesses: u64) -> Option<Solution> {
        let rest_at = self.stats.guesses.saturating_add(guesses);
        while self.found.is_empty() && self.end.is_none() && self.stats.guesses < rest_at {
            let looks = self.work / Store::WORK_BETWEEN_CLOCK_LOOKS;
            dispatch!(self.level, simd => self.round(simd));
            if self.live == 0 && self.waiting.is_empty() {
                self.end = Some(self.limits.interruption().unwrap_or(End::Exhausted));
            } else if self.work / Store::WORK_BETWEEN_CLOCK_LOOKS > looks {
                self.end = self.end.or_else(|| self.limits.interruption());
            }
        }
        self.found.pop()
    }

    fn count_up_to(&mut self, wanted: u128) -> u128 {
        let mut count = 0;
        while count < wanted && self.next_within(u64::MAX).is_some() {
            count += 1;
        }
        count
    }

    fn end(&self) -> Option<End> {
        self.end.filter(|_| self.found.is_empty())
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn progress(&self) -> f64 {
        self.searched
    }
}
