//! A network compiled to the rules of one sweep.

use std::sync::Arc;

use indexmap::IndexMap;

use super::equation::Equation;
use super::rules::{House, PartnerRule, Pointing, Sets, TableRule};
use super::tabulate::{Tabulation, tabulate};
use super::vector::Scale;
use crate::engine::accelerate::houses::masks::{HouseMasks, MOST_HOUSES, as_partial_house};
use crate::engine::accelerate::houses::set::Set;
use crate::engine::cells::{Cell, Values};
use crate::engine::forms::{Form, run};
use crate::engine::propagate::{Meter, Network};

pub(crate) struct Program {
    pub(super) network: Arc<Network>,
    pub(super) scale: Scale,
    // The rules, in the order in which a sweep applies them.
    pub(super) sets: Vec<Sets>,
    pub(super) equations: Vec<Equation>,
    pub(super) tables: Vec<TableRule>,
    pub(super) partners: Vec<PartnerRule>,
    pub(super) houses: Vec<House>,
    pub(super) pointing: Vec<Pointing>,
    /// The propagators that the rules are not known to stand for. They are narrowed one lane at a time.
    pub(super) others: Vec<usize>,
    /// How many of those, the first, prune more than the rules do.
    pub(super) needed: usize,
    /// For each cell, a bit for each of the weighed houses that holds it.
    pub(super) homes: Vec<u64>,
}

/// For a cell, and the partners of each of its values, the cells that hold one of those.
type Partnerships = IndexMap<(Cell, [u16; 16]), Vec<u8>>;

fn numbers(cells: &[Cell]) -> Vec<u8> {
    cells.iter().map(|cell| cell.index() as u8).collect()
}

fn listed<const W: usize>(cells: Set<W>) -> Vec<u8> {
    cells.iter().map(|cell| cell as u8).collect()
}

fn set_of<const W: usize>(cells: &[u8]) -> Set<W> {
    cells.iter().map(|&cell| cell.into()).collect()
}

impl Program {
    /// `None` if the values do not fit a lane, or too much would be left to do one lane at a time.
    pub(crate) fn new<const W: usize>(masks: &HouseMasks<W>, meter: &mut Meter) -> Option<Self> {
        let network = &masks.network;
        let mut program = Self {
            network: Arc::clone(network),
            scale: Scale::of(network.domains.iter().fold(Values::NONE, |all, &domain| all | domain))?,
            sets: Vec::new(),
            equations: Vec::new(),
            tables: Vec::new(),
            partners: Vec::new(),
            houses: Vec::new(),
            pointing: Vec::new(),
            others: Vec::new(),
            needed: 0,
            homes: masks.cells.iter().map(|place| place.houses).collect(),
        };
        let mut peers: Vec<Set<W>> = masks.cells.iter().map(|place| place.peers).collect();
        let mut partnerships = Partnerships::new();
        let mut cells_left = 0;
        for (id, propagator) in network.propagators.iter().enumerate() {
            if propagator.form().and_then(|form| program.add_form(form, &mut partnerships)).is_some() {
                continue;
            }
            let cells = &network.scopes[id];
            let is_needed = match tabulate(network, id, program.scale, meter) {
                Tabulation::Rows(rows) => {
                    program.tables.push(TableRule { cells: numbers(cells), rows });
                    continue;
                }
                Tabulation::Pairs { arcs, differing, are_enough } => {
                    for (from, to, partners) in arcs {
                        partnerships.entry((cells[from], partners)).or_default().push(cells[to].index() as u8);
                    }
                    for (a, b) in differing {
                        peers[cells[a].index()].insert(cells[b].index());
                    }
                    !are_enough
                }
            };
            if is_needed {
                program.others.insert(program.needed, id);
                program.needed += 1;
                cells_left += cells.len();
            } else {
                program.others.push(id);
            }
            if cells_left > network.domains.len() / 2 || meter.is_interrupted() {
                return None;
            }
        }
        for ((from, partners), to) in partnerships {
            let of = |place: u32| partners[place as usize];
            program.partners.push(PartnerRule::new(from.index() as u8, to, program.scale.width(), of));
        }
        program.add_pointing(&peers);
        program.separate_other_peers(masks);
        Some(program)
    }

    /// `None` if no rule can stand for the form.
    fn add_form(&mut self, form: &Form, partnerships: &mut Partnerships) -> Option<()> {
        let scale = self.scale;
        match form {
            Form::House(cells, values) => {
                self.houses.push(House { cells: numbers(cells), values: scale.mask(*values) })
            }
            Form::Distinct(_) => {}
            Form::Chain(chain) if chain.cells.array_windows().all(|[a, b]| a != b) => {
                let [forward, backward] = [&chain.pairs.forward, &chain.pairs.backward].map(|partners| {
                    let of = |place| partners.each.get(scale.value(place as u32) as usize);
                    std::array::from_fn(|place| of(place).map_or(0, |&values| scale.mask(values)))
                });
                let steps = || chain.cells.array_windows();
                let onward = steps().map(|&[from, to]| (from, to, forward));
                for (from, to, partners) in onward.chain(steps().rev().map(|&[to, from]| (from, to, backward))) {
                    partnerships.entry((from, partners)).or_default().push(to.index() as u8);
                }
            }
            Form::Run(cells) if !cells.is_empty() => {
                let runs = (0..scale.width()).map(|place| scale.mask(run(scale.value(place), cells.len())));
                let sets = runs.filter(|set| set.count_ones() as usize == cells.len()).collect();
                self.sets.push(Sets { cells: numbers(cells), sets });
            }
            Form::Sum(sum) => {
                let equation = Equation::new(&sum.terms, sum.total()?, scale)?;
                match equation.as_sets(scale) {
                    Some(sets) => self.sets.push(sets),
                    None => self.equations.push(equation),
                }
            }
            Form::Clause(literals) if (1..=TableRule::MOST_CELLS).contains(&literals.len()) => {
                let row = |met: usize| {
                    (0..literals.len()).map(move |at| if at == met { literals[at].values() } else { Values::ALL })
                };
                let rows = (0..literals.len()).flat_map(row).map(|values| scale.mask(values)).collect();
                self.tables.push(TableRule {
                    cells: literals.iter().map(|literal| literal.cell().index() as u8).collect(),
                    rows,
                });
            }
            _ => return None,
        }
        Some(())
    }

    /// Keeps apart the peers that share no house or set.
    fn separate_other_peers<const W: usize>(&mut self, masks: &HouseMasks<W>) {
        let mut peers: Vec<Set<W>> = masks.cells.iter().map(|place| place.peers).collect();
        for cells in self.houses.iter().map(|house| &house.cells).chain(self.sets.iter().map(|sets| &sets.cells)) {
            let group = set_of(cells);
            for cell in group.iter() {
                peers[cell] = peers[cell] - group;
            }
        }
        for (cell, peers) in peers.into_iter().enumerate().filter(|(_, peers)| !peers.is_empty()) {
            self.partners.push(PartnerRule::new(cell as u8, listed(peers), self.scale.width(), |place| !(1 << place)));
        }
    }

    /// Adds a rule for each part of a house that other cells see, where it is worth its cost.
    fn add_pointing<const W: usize>(&mut self, peers: &[Set<W>]) {
        /// The least number of cells seen, times the cells that see them.
        const LEAST_REACH: usize = 4;
        let mut parts: Vec<(Set<W>, Set<W>)> = Vec::new();
        let mut houses: Vec<(Set<W>, u16)> =
            self.houses.iter().map(|house| (set_of(&house.cells), house.values)).collect();
        for (cells, value) in self.network.forms().filter_map(as_partial_house).take(MOST_HOUSES) {
            houses.push((cells.map(Cell::index).collect(), self.scale.mask(Values::only(value))));
        }
        for (inside, values) in houses {
            for (cell, &peers) in peers.iter().enumerate() {
                let seen = peers & inside;
                if seen.has_several() && !inside.contains(cell) {
                    match parts.iter_mut().find(|part| part.0 == seen) {
                        Some((_, onlookers)) => onlookers.insert(cell),
                        None => parts.push((seen, [cell].into_iter().collect())),
                    }
                }
            }
            for (seen, onlookers) in parts.drain(..) {
                if seen.len() * onlookers.len() >= LEAST_REACH {
                    let unseen = listed(inside - seen);
                    let onlookers = listed(onlookers);
                    self.pointing.push(Pointing { unseen, onlookers, values });
                }
            }
        }
    }

    /// The work that a sweep is taken to be.
    pub(super) fn cost(&self) -> u64 {
        let sets: usize = self.sets.iter().map(|rule| rule.cells.len() * (8 + rule.sets.len())).sum();
        let equations: usize = self.equations.iter().map(|rule| rule.cells.len() * 24).sum();
        let tables: usize = self.tables.iter().map(|rule| rule.rows.len() * 2).sum();
        let partners: usize = self.partners.iter().map(|rule| rule.cells.len() + 6).sum();
        let houses: usize = self.houses.iter().map(|rule| rule.cells.len() * 8).sum();
        let pointing: usize = self.pointing.iter().map(|rule| rule.unseen.len() + rule.onlookers.len()).sum();
        (sets + equations + tables + partners + houses + pointing) as u64 / 4
    }
}
