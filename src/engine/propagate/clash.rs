//! Checking a partly filled grid as it stands, without searching.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use super::network::Network;
use super::propagator::Propagator;
use crate::Error;
use crate::engine::cells::{Candidates, Cell, Values};
use crate::engine::limits::Limits;
use crate::engine::model::{Fact, Model};

/// A rule that the filled cells break.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clash {
    rule: String,
    cells: Vec<Cell>,
    repeated: Option<u32>,
}

impl Clash {
    /// The rule's label.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The filled cells that between them break the rule, or all its cells if it fails whatever they hold.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The value that the cells share, if the rule is that they differ.
    pub fn repeated(&self) -> Option<u32> {
        self.repeated
    }
}

impl Model {
    /// The rules that the givens break as they stand. Each rule is judged on its own, so a grid with no clash may
    /// still have no solution.
    ///
    /// ```
    /// use gridwright::constraints::AllDifferent;
    /// use gridwright::engine::{Cell, Model};
    ///
    /// let mut model = Model::new(3, 1..=3)?;
    /// model.post(AllDifferent::new(model.cells())).label("the row");
    /// model.give(Cell::new(0), 2);
    /// model.give(Cell::new(2), 2);
    /// assert_eq!(model.clashes()[0].cells(), [Cell::new(0), Cell::new(2)]);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    ///
    /// # Panics
    /// If the model has been passed a cell that it lacks. [`validate`](Self::validate) gives that as an error.
    #[track_caller]
    pub fn clashes(&self) -> Vec<Clash> {
        self.clashes_within(&Limits::new()).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Once the limits interrupt the judging, it finds only values that are repeated.
    pub(crate) fn clashes_within(&self, limits: &Limits) -> Result<Vec<Clash>, Error> {
        self.require_cells()?;
        let (network, domains) = (&*self.network_as_posted(limits)?, &self.rules.domains);
        let (candidates, filled) = (Candidates::new(domains.clone()), vec![None; domains.len()]);
        let mut check = Check { model: self, network, limits, candidates, filled, clashes: IndexSet::new() };
        check.write_in_facts();
        check.infer_unseen_cells();
        check.judge_rules();
        Ok(check.clashes.into_iter().collect())
    }

    /// Whether the givens, by any one rule, leave all of some open cells only this value.
    pub(crate) fn one_rule_settles(&self, cells: &[Cell], value: u32, limits: &Limits) -> Result<bool, Error> {
        let (network, Ok(start)) = (self.network_as_posted(limits)?, self.start()) else { return Ok(false) };
        let mut candidates = Candidates::new(start);
        let rules = network.propagators.iter().zip(network.scopes.iter());
        Ok(rules.filter(|(_, scope)| scope.len() >= cells.len()).any(|(rule, _)| {
            candidates.undo(0);
            limits.interruption().is_none()
                && rule.narrow(&mut candidates.view()).is_ok()
                && cells.iter().all(|&cell| candidates[cell] == Values::only(value))
        }))
    }
}

struct Check<'a> {
    model: &'a Model,
    network: &'a Network,
    limits: &'a Limits,
    candidates: Candidates,
    /// For each filled cell, its candidates if it were blank.
    filled: Vec<Option<Values>>,
    clashes: IndexSet<Clash>,
}

impl Check<'_> {
    /// Finding the fewest cells to blame runs a rule once for each filled cell, which a huge rule cannot afford.
    const MOST_CELLS_TO_SIFT: usize = 1024;

    fn write_in_facts(&mut self) {
        let (givens, limits): (Vec<&Fact>, Vec<&Fact>) = self.model.facts.iter().partition(|fact| fact.given.is_some());
        let mut limited_by: IndexMap<Cell, Vec<(Values, Option<usize>)>> = IndexMap::new();
        for fact in limits.into_iter().chain(givens) {
            let (cell, before) = (fact.cell, self.candidates[fact.cell]);
            let limits = limited_by.entry(cell).or_default();
            if before.meets(fact.values) {
                self.candidates[cell] &= fact.values;
                limits.push((fact.values, fact.clue));
                if fact.given.is_some() {
                    self.filled[cell.index()].get_or_insert(before);
                }
            } else {
                let clue = limits.iter().find(|limit| !limit.0.meets(fact.values)).and_then(|limit| limit.1);
                let rule = clue.or(fact.clue).map_or("the cell's candidates", |clue| self.model.clue_label(clue));
                self.clashes.insert(Clash { rule: rule.to_owned(), cells: vec![cell], repeated: None });
            }
        }
    }

    /// Added cells stand for things that follow from the grid, so what the rules say of them is kept.
    fn infer_unseen_cells(&mut self) {
        let (network, visible) = (self.network, self.model.rules.visible);
        let touches_unseen = |&id: &usize| network.scopes[id].iter().any(|cell| cell.index() >= visible);
        // The earliest rule goes first, as those that define the added cells are posted before those that use them.
        let mut waiting: BTreeSet<usize> = (0..network.propagators.len()).filter(touches_unseen).collect();
        while let Some(id) = waiting.pop_first().filter(|_| self.limits.interruption().is_none()) {
            let result = network.propagators[id].narrow(&mut self.candidates.view());
            let unseen = self.candidates.trail.iter().map(|change| change.cell).filter(|cell| cell.index() >= visible);
            let learned: Vec<_> = unseen.map(|cell| (cell, self.candidates[cell])).collect();
            self.candidates.undo(0);
            for (cell, values) in learned.into_iter().filter(|_| result.is_ok()) {
                self.candidates[cell] = values;
                waiting.extend(network.watching(cell));
            }
        }
    }

    fn judge_rules(&mut self) {
        let (model, network) = (self.model, self.network);
        for (propagator, scope) in network.propagators.iter().zip(network.scopes.iter()) {
            let rule = || propagator.origin.label(&model.rules);
            if let Some(cells) = propagator.distinct_cells() {
                let mut holders: IndexMap<u32, Vec<Cell>> = IndexMap::new();
                for &cell in cells {
                    if let Some(value) = self.candidates[cell].single() {
                        holders.entry(value).or_default().push(cell);
                    }
                }
                let repeats = holders.into_iter().filter(|(_, cells)| cells.len() > 1);
                self.clashes.extend(repeats.map(|(value, cells)| Clash { rule: rule(), cells, repeated: Some(value) }));
            } else if self.fails(propagator) {
                let cells = self.culprits(propagator, scope);
                self.clashes.insert(Clash { rule: rule(), cells, repeated: None });
            }
        }
    }

    fn fails(&mut self, propagator: &Propagator) -> bool {
        let failed = loop {
            if self.limits.interruption().is_some() {
                break false;
            }
            let before = self.candidates.trail.len();
            let result = propagator.narrow(&mut self.candidates.view());
            if result.is_err() || self.candidates.trail.len() == before {
                break result.is_err();
            }
        };
        self.candidates.undo(0);
        failed
    }

    /// Blanks each filled cell in turn, and blames those without which the rule would hold.
    fn culprits(&mut self, propagator: &Propagator, scope: &[Cell]) -> Vec<Cell> {
        let filled = scope.iter().filter_map(|&cell| Some((cell, self.candidates[cell], self.filled[cell.index()]?)));
        let filled: Vec<_> = filled.collect();
        let mut culprits = Vec::new();
        for &(cell, value, blank) in filled.iter().rev() {
            self.candidates[cell] = blank;
            if filled.len() > Self::MOST_CELLS_TO_SIFT || !self.fails(propagator) {
                self.candidates[cell] = value;
                culprits.push(cell);
            }
        }
        filled.iter().for_each(|&(cell, value, _)| self.candidates[cell] = value);
        if culprits.is_empty() {
            culprits.extend(scope.iter().filter(|cell| cell.index() < self.model.rules.visible));
        }
        culprits.sort();
        culprits
    }
}
