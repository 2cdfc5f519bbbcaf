//! The walk of a sweep: filling the lanes, and acting on what each pass finds.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};

use super::guess::{self, Guess};
use super::pass::{Culprit, Lanes};
use super::program::Program;
use super::vector::{but_lowest, if_zero, lanes_in, read_lane};
use crate::engine::accelerate::houses::set::Set;
use crate::engine::accelerate::houses::weights::{Placing, Weights};
use crate::engine::cells::{Candidates, Values};
use crate::engine::limits::{End, Stats};
use crate::engine::model::Solution;
use crate::engine::propagate::Meter;
use crate::engine::walk::{Report, Walk};
use crate::lanes::{LANES, Vector, bits};

pub(crate) struct Sweep {
    program: Arc<Program>,
    /// The program's other propagators.
    others: Vec<usize>,
    /// How many of those, the first, are run before every guess.
    needed: usize,
    cost: u64,
    pub(crate) level: Level,
    lanes: Lanes,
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
    /// The node as the program's other propagators see it.
    scalar: Candidates,
    stats: Stats,
    meter: Meter,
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
    pub(crate) fn new(program: Arc<Program>, weights: Weights, stats: Stats, meter: Meter) -> Self {
        let cells = program.homes.len();
        let padded = weights.cells().len();
        Self {
            cost: program.cost(),
            others: program.others.clone(),
            needed: program.needed,
            lanes: Lanes::new(&program),
            program,
            level: Level::new(),
            live: 0,
            origins: Default::default(),
            starts: vec![0; padded * LANES],
            node: vec![0; padded],
            waiting: Vec::new(),
            waiting_origins: Vec::new(),
            found: Vec::new(),
            weights,
            scalar: Candidates::new(vec![Values::NONE; cells]),
            stats,
            meter,
            searched: 1.0,
            end: None,
        }
    }

    /// Adds a node that is still to be searched, and that came of a guess at `cell`.
    pub(crate) fn add(&mut self, domains: &[Values], depth: usize, cell: usize) {
        let scale = self.program.scale;
        let share = 0.5f64.powi(depth as i32);
        self.node.iter_mut().zip(domains).for_each(|(mask, &domain)| *mask = scale.mask(domain));
        self.waiting.extend_from_slice(&self.node);
        self.waiting_origins.push(Origin { guess: Guess { cell: cell as u8, bit: self.node[cell] }, share });
        self.searched -= share;
    }

    /// Fills the free lanes, sweeps once, and acts on what it found. It makes no guess once it has made `rest_at`.
    #[inline(always)]
    fn round<S: Simd>(&mut self, simd: S, rest_at: u64) -> bool {
        self.fill_lanes();
        let findings = self.lanes.sweep(simd, &self.program);
        self.meter.work += self.cost;
        let mut goes_on = true;
        for lane in bits(findings.failed & self.live) {
            match findings.culprit(lane, &self.program) {
                Culprit::Rule(cells) => self.weights.blame_rule(cells.iter().map(|&cell| cell.into())),
                Culprit::House { house, values } => {
                    self.weights
                        .blame_homeless_value(self.program.scale.value(values.trailing_zeros()) as usize, house);
                }
                Culprit::Unknown => {}
            }
            read_lane(&self.lanes.before, lane, &mut self.node[..self.scalar.domains.len()]);
            self.fail(simd, lane);
        }
        for lane in bits((findings.stalled | findings.filled) & self.live) {
            read_lane(&self.lanes.now.0, lane, &mut self.node[..self.scalar.domains.len()]);
            let is_filled = findings.filled >> lane & 1 != 0;
            match self.narrow_others(lane, is_filled) {
                Err(id) => {
                    self.weights.blame_rule(self.program.network.scopes[id].iter().map(|cell| cell.index()));
                    self.fail(simd, lane);
                }
                Ok(true) => {}
                Ok(false) if is_filled => self.note_solution(lane),
                Ok(false) if self.stats.guesses >= rest_at => goes_on = false,
                Ok(false) => self.branch(lane, guess::choose(simd, &self.node, &self.weights, &self.program)),
            }
        }
        goes_on
    }

    #[inline(always)]
    fn fill_lanes(&mut self) {
        let padded = self.node.len();
        for lane in bits(!self.live) {
            let Some(origin) = self.waiting_origins.pop() else { break };
            let start = self.waiting.len() - padded;
            self.lanes.now.write(lane, &self.waiting[start..][..self.scalar.domains.len()]);
            self.starts[lane * padded..][..padded].copy_from_slice(&self.waiting[start..]);
            self.waiting.truncate(start);
            self.origins[lane] = origin;
            self.live |= 1 << lane;
        }
    }

    /// Runs the propagators that the program's rules do not stand for exactly, and says whether they changed the lane
    /// or which one failed. Those that seem to add nothing are run only on a filled lane, until one fails there.
    fn narrow_others(&mut self, lane: usize, is_filled: bool) -> Result<bool, usize> {
        let Program { network, scale, .. } = &*self.program;
        let count = if is_filled { self.others.len() } else { self.needed };
        if count == 0 {
            return Ok(false);
        }
        self.scalar.domains.iter_mut().zip(&self.node).for_each(|(domain, &mask)| *domain = scale.values(mask));
        self.scalar.trail.clear();
        for index in 0..count {
            let id = self.others[index];
            let propagator = &network.propagators[id];
            propagator.charge(&mut self.meter);
            if propagator.narrow_beyond_peers(&mut self.scalar.view()).is_err() {
                if index >= self.needed {
                    self.others.swap(index, self.needed);
                    self.needed += 1;
                }
                return Err(id);
            }
        }
        for cell in self.scalar.trail.iter().map(|change| change.cell) {
            self.lanes.now.0[cell.index()].0[lane] = scale.mask(self.scalar[cell]);
        }
        Ok(!self.scalar.trail.is_empty())
    }

    /// The lane goes on with the guess, and its opposite waits.
    #[inline(always)]
    fn branch(&mut self, lane: usize, guess: Guess) {
        let cell = usize::from(guess.cell);
        let padded = self.node.len();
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
            let now = Vector::from_slice(simd, now);
            let start = Vector::from_slice(simd, start);
            let cells = lanes_in(but_lowest(start) & if_zero(but_lowest(now)) & !if_zero(now));
            fixed[index / 4 % 4] |= u64::from(cells) << (index % 4 * LANES);
        }
        let fixed = Set(fixed);
        let Program { scale, homes, .. } = &*self.program;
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

    fn note_solution(&mut self, lane: usize) {
        let values =
            self.node[..self.scalar.domains.len()].iter().map(|mask| self.program.scale.value(mask.trailing_zeros()));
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
        let mut goes_on = true;
        while self.found.is_empty() && self.end.is_none() && goes_on {
            goes_on = dispatch!(self.level, simd => self.round(simd, rest_at));
            if self.live == 0 && self.waiting.is_empty() || self.meter.is_interrupted() {
                self.end = Some(self.meter.limits().interruption().unwrap_or(End::Exhausted));
            }
        }
        self.found.pop()
    }

    fn report(&self) -> Report {
        // The walk has not ended while it has solutions to hand out.
        let end = if self.found.is_empty() { self.end } else { None };
        Report { stats: self.stats, work: self.meter.work, end }
    }

    fn progress(&mut self) -> f64 {
        self.searched
    }
}
