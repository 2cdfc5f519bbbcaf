//! A network compiled to the rules of one sweep.

use std::sync::Arc;

use indexmap::IndexMap;

use super::equation::Equation;
use super::rules::{House, Partners, Pointing, Sets};
use super::vector::Scale;
use crate::engine::cells::latin::chart::Chart;
use crate::engine::cells::latin::set::Set;
use crate::engine::cells::network::Network;
use crate::engine::cells::propagator::Propagator;
use crate::engine::cells::{Cell, Form, Values};

pub(in crate::engine::cells::latin) struct Program {
    pub(super) scale: Scale,
    // The rules, in the order in which a sweep applies them.
    pub(super) sets: Vec<Sets>,
    pub(super) equations: Vec<Equation>,
    pub(super) partners: Vec<Partners>,
    pub(super) houses: Vec<House>,
    pub(super) pointing: Vec<Pointing>,
    /// The propagators that no rule stands for. They are narrowed one lane at a time.
    pub(super) others: Vec<usize>,
    /// For each cell, a bit for each of the chart's houses that holds it.
    pub(super) homes: Vec<u64>,
}

/// For a cell and a table, the cells that hold one of its partners.
type Partnerships = IndexMap<(Cell, *const Values), (Arc<[Values]>, Vec<u8>)>;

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
    pub(in crate::engine::cells::latin) fn new<const W: usize>(
        network: &Network,
        chart: &Chart<W>,
        domains: &[Values],
    ) -> Option<Self> {
        let scale = Scale::of(domains.iter().fold(Values::NONE, |all, &domain| all | domain))?;
        let mut program = Self {
            scale,
            sets: Vec::new(),
            equations: Vec::new(),
            partners: Vec::new(),
            houses: Vec::new(),
            pointing: Vec::new(),
            others: Vec::new(),
            homes: chart.cells.iter().map(|place| place.houses).collect(),
        };
        let mut partnerships = Partnerships::new();
        for (id, propagator) in network.propagators.iter().enumerate() {
            let is_stated = match propagator {
                Propagator::House(cells, values) => {
                    program.houses.push(House { cells: numbers(cells), values: scale.mask(*values) });
                    true
                }
                Propagator::Distinct(_) => true,
                Propagator::Custom { constraint, .. } => constraint
                    .forms()
                    .is_some_and(|forms| forms.into_iter().all(|form| program.add(form, &mut partnerships).is_some())),
                Propagator::Item(_) | Propagator::Clause(_) => false,
            };
            program.others.extend((!is_stated).then_some(id));
        }
        let left: usize = program.others.iter().map(|&id| network.scopes[id].len()).sum();
        if left > domains.len() / 2 {
            return None;
        }
        for ((from, _), (table, to)) in partnerships {
            let of = |place: u32| table.get(scale.value(place) as usize).map_or(0, |&values| scale.mask(values));
            program.partners.push(Partners::new(from.index() as u8, to, scale.width(), of));
        }
        program.part_other_peers(chart);
        program.point(chart);
        Some(program)
    }

    /// `None` if no rule can stand for the form.
    fn add(&mut self, form: Form, partnerships: &mut Partnerships) -> Option<()> {
        match form {
            Form::Partners { from, to, partners } => {
                partnerships
                    .entry((from, partners.as_ptr()))
                    .or_insert((partners, Vec::new()))
                    .1
                    .push(to.index() as u8);
            }
            Form::Sets { cells, sets } => {
                let masks = sets.iter().map(|&set| self.scale.mask(set));
                let sets = masks.filter(|set| set.count_ones() as usize == cells.len()).collect();
                self.sets.push(Sets { cells: numbers(&cells), sets });
            }
            Form::Equation { terms, total } => {
                let equation = Equation::new(&terms, total, self.scale)?;
                match equation.as_sets(self.scale) {
                    Some(sets) => self.sets.push(sets),
                    None => self.equations.push(equation),
                }
            }
        }
        Some(())
    }

    /// Keeps apart the peers that share no house or set.
    fn part_other_peers<const W: usize>(&mut self, chart: &Chart<W>) {
        let mut peers: Vec<Set<W>> = chart.cells.iter().map(|place| place.peers).collect();
        for cells in self.houses.iter().map(|house| &house.cells).chain(self.sets.iter().map(|sets| &sets.cells)) {
            let group = set_of(cells);
            group.iter().for_each(|cell| peers[cell] = peers[cell] - group);
        }
        for (cell, peers) in peers.into_iter().enumerate().filter(|(_, peers)| !peers.is_empty()) {
            self.partners.push(Partners::new(cell as u8, listed(peers), self.scale.width(), |place| !(1 << place)));
        }
    }

    /// Adds a rule for each part of a house that other cells see, where it is worth its cost.
    fn point<const W: usize>(&mut self, chart: &Chart<W>) {
        /// The least number of cells seen, times the cells that see them.
        const LEAST_REACH: usize = 4;
        let mut parts: Vec<(Set<W>, Set<W>)> = Vec::new();
        for house in &self.houses {
            let inside = set_of(&house.cells);
            for (cell, place) in chart.cells.iter().enumerate() {
                let seen = place.peers & inside;
                if seen.has_several() && !inside.contains(cell) {
                    match parts.iter_mut().find(|part| part.0 == seen) {
                        Some((_, onlookers)) => onlookers.insert(cell),
                        None => parts.push((seen, [cell].into_iter().collect())),
                    }
                }
            }
            for (seen, onlookers) in parts.drain(..) {
                if seen.len() * onlookers.len() >= LEAST_REACH {
                    let (unseen, onlookers) = (listed(inside - seen), listed(onlookers));
                    self.pointing.push(Pointing { unseen, onlookers, values: house.values });
                }
            }
        }
    }

    /// The work that a sweep is taken to be.
    pub(super) fn cost(&self) -> u64 {
        let sets = self.sets.iter().map(|rule| rule.cells.len() * (8 + rule.sets.len()));
        let equations = self.equations.iter().map(|rule| rule.cells.len() * 24);
        let partners = self.partners.iter().map(|rule| rule.cells.len() + 6);
        let houses = self.houses.iter().map(|rule| rule.cells.len() * 8);
        let pointing = self.pointing.iter().map(|rule| rule.unseen.len() + rule.onlookers.len());
        sets.chain(equations).chain(partners).chain(houses).chain(pointing).sum::<usize>() as u64 / 4
    }
}
