//! Finding out from `narrow` alone what a constraint says, in terms that a sweep can apply.
//!
//! One with few solutions is listed as a table. Any other is probed: each cell is fixed to each value in turn, and what
//! `narrow` then leaves the other cells is a binary relation that every solution meets. For a thermometer or a whisper
//! those relations are the whole rule.

use indexmap::IndexMap;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::rules::TableRule;
use super::vector::Scale;
use crate::engine::cells::{Candidates, Cell, Values};
use crate::engine::propagate::{Meter, Network, Propagator};
use crate::lanes::bits;

/// For each value of one cell, the values that another can then take.
type Partners = [u16; 16];

/// Cells go by their places in the propagator's scope.
pub(super) enum Tabulation {
    /// Exactly the rule: rows, each with a set of values for each cell.
    Rows(Vec<u16>),
    /// Part of the rule, or all.
    Pairs {
        arcs: Vec<(usize, usize, Partners)>,
        differing: Vec<(usize, usize)>,
        /// Whether `narrow` found nothing beyond the arcs in some random trials.
        are_enough: bool,
    },
}

/// A table may take this many runs of `narrow` to list, and have this many sets of values.
const MOST_RUNS: u32 = 1024;
const MOST_SETS: usize = 128;
const TRIALS: usize = 6;

/// About how much work it is to tabulate all of a network that needs it.
pub(crate) fn tabulation_work(network: &Network) -> u64 {
    let undeclared = (0..network.propagators.len()).filter(|&id| network.propagators[id].form().is_none());
    let sizes = undeclared.map(|id| network.scopes[id].len()).filter(|&cells| cells <= TableRule::MOST_CELLS);
    sizes.map(|cells| u64::from(MOST_RUNS) * 4 * cells as u64).sum()
}

pub(super) fn tabulate(network: &Network, id: usize, scale: Scale, meter: &mut Meter) -> Tabulation {
    let propagator = &network.propagators[id];
    let cells = &network.scopes[id];
    if !(1..=TableRule::MOST_CELLS).contains(&cells.len()) {
        return Tabulation::Pairs { arcs: Vec::new(), differing: Vec::new(), are_enough: false };
    }
    let mut probe = Probe { propagator, cells, scale, candidates: Candidates::new(network.domains.clone()), meter };
    let relations = probe.relations();
    let arcs = probe.without_implied(&relations);
    let are_enough = probe.finds_no_more(&arcs);
    let mut rows = Vec::new();
    let mut runs_left = MOST_RUNS;
    if !are_enough && probe.list(&mut rows, &mut runs_left).is_some() {
        let rows = merged(rows, cells.len());
        if rows.len() <= MOST_SETS {
            return Tabulation::Rows(rows);
        }
    }
    let differs = |partners: &Partners| partners.iter().enumerate().all(|(place, set)| set >> place & 1 == 0);
    let differing = pairs(cells.len()).filter(|&(from, to)| differs(&relations[from][to])).collect();
    Tabulation::Pairs { arcs, differing, are_enough }
}

/// Every two places in both orders, the furthest apart first.
fn pairs(count: usize) -> impl DoubleEndedIterator<Item = (usize, usize)> {
    (1..count).rev().flat_map(move |gap| (gap..count).flat_map(move |to| [(to - gap, to), (to, to - gap)]))
}

fn image(partners: &Partners, set: u16) -> u16 {
    bits(set).fold(0, |all, place| all | partners[place])
}

/// Joins the rows that differ at only one cell.
fn merged(mut rows: Vec<Vec<u16>>, cells: usize) -> Vec<u16> {
    for cell in (0..cells).rev() {
        let mut by_rest: IndexMap<Vec<u16>, u16> = IndexMap::new();
        for mut row in rows {
            let set = std::mem::take(&mut row[cell]);
            *by_rest.entry(row).or_default() |= set;
        }
        rows = by_rest.into_iter().map(|(rest, set)| [&rest[..cell], &[set], &rest[cell + 1..]].concat()).collect();
    }
    rows.concat()
}

struct Probe<'a> {
    propagator: &'a Propagator,
    cells: &'a [Cell],
    scale: Scale,
    candidates: Candidates,
    meter: &'a mut Meter,
}

impl Probe<'_> {
    fn sets(&self) -> Vec<u16> {
        self.cells.iter().map(|&cell| self.scale.mask(self.candidates[cell])).collect()
    }

    fn keep(&mut self, place: usize, set: u16) -> bool {
        self.candidates.view().keep(self.cells[place], self.scale.values(set)).is_ok()
    }

    /// Runs `narrow` to its fixed point, and says whether the rule can still be met.
    fn narrow(&mut self) -> bool {
        loop {
            let mark = self.candidates.trail.len();
            self.propagator.charge(self.meter);
            let holds = self.propagator.narrow(&mut self.candidates.view()).is_ok();
            if !holds || self.propagator.idempotent || self.candidates.trail.len() == mark {
                return holds;
            }
        }
    }

    /// For each two cells, what each value of the first leaves the second.
    fn relations(&mut self) -> Vec<Vec<Partners>> {
        let mut relations = vec![vec![[0; 16]; self.cells.len()]; self.cells.len()];
        for (from, set) in self.sets().into_iter().enumerate() {
            for place in bits(set) {
                if self.keep(from, 1 << place) && self.narrow() {
                    for (left, partners) in self.sets().into_iter().zip(&mut relations[from]) {
                        partners[place] = left;
                    }
                }
                self.candidates.undo(0);
            }
        }
        relations
    }

    /// The relations that say more than two others do by way of a third cell, the nearest cells first.
    fn without_implied(&self, relations: &[Vec<Partners>]) -> Vec<(usize, usize, Partners)> {
        let count = self.cells.len();
        let sets = self.sets();
        let mut kept = vec![vec![true; count]; count];
        for (from, to) in pairs(count) {
            let covers = |allowed: &dyn Fn(usize) -> u16| {
                bits(sets[from]).all(|place| allowed(place) & !relations[from][to][place] == 0)
            };
            let mut ways = (0..count).filter(|&via| via != from && via != to && kept[from][via] && kept[via][to]);
            let is_implied = ways.any(|via| covers(&|place| image(&relations[via][to], relations[from][via][place])));
            kept[from][to] = !is_implied && !covers(&|_| sets[to]);
        }
        pairs(count)
            .rev()
            .filter(|&(from, to)| kept[from][to])
            .map(|(from, to)| (from, to, relations[from][to]))
            .collect()
    }

    /// Fills the cells at random, following the arcs, and sees whether `narrow` has anything to add on the way.
    fn finds_no_more(&mut self, arcs: &[(usize, usize, Partners)]) -> bool {
        let mut random = Pcg32::seed_from_u64(0);
        let mut is_idle = true;
        for _ in 0..TRIALS {
            while is_idle && self.follow(arcs) {
                let mark = self.candidates.trail.len();
                is_idle = self.narrow() && self.candidates.trail.len() == mark;
                let open: Vec<&Cell> = self.cells.iter().filter(|&&cell| self.candidates[cell].is_open()).collect();
                let Some(&&cell) = open.get(random.next_u32() as usize % open.len().max(1)) else { break };
                let values = self.candidates[cell];
                let value = values.iter().nth(random.next_u32() as usize % values.len());
                _ = self.candidates.view().keep(cell, value.map_or(values, Values::only));
            }
            self.candidates.undo(0);
        }
        is_idle
    }

    /// Makes the arcs consistent, and says whether every cell still has a candidate.
    fn follow(&mut self, arcs: &[(usize, usize, Partners)]) -> bool {
        loop {
            let mark = self.candidates.trail.len();
            let holds = arcs.iter().all(|(from, to, partners)| {
                self.keep(*to, image(partners, self.scale.mask(self.candidates[self.cells[*from]])))
            });
            if !holds || self.candidates.trail.len() == mark {
                return holds;
            }
        }
    }

    /// Adds every solution that the candidates allow, unless that takes too many runs.
    fn list(&mut self, rows: &mut Vec<Vec<u16>>, runs_left: &mut u32) -> Option<()> {
        if *runs_left == 0 || self.meter.is_interrupted() {
            return None;
        }
        *runs_left -= 1;
        if !self.narrow() {
            return Some(());
        }
        let sets = self.sets();
        let mark = self.candidates.trail.len();
        let Some(open) = sets.iter().position(|set| set.count_ones() > 1) else {
            rows.push(sets);
            return Some(());
        };
        for place in bits(sets[open]) {
            self.candidates.undo(mark);
            self.keep(open, 1 << place);
            self.list(rows, runs_left)?;
        }
        Some(())
    }
}
