//! Checking a partly filled grid as it stands, without searching.

mod blame;

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::network::Network;
use super::propagator::{Priority, Propagator};
use crate::Error;
use crate::engine::cells::{Candidates, Cell, Values};
use crate::engine::limits::Limits;
use crate::engine::model::{Model, PostedFact};
use blame::{Blame, Timeline};

/// A rule that the filled cells break.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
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

    /// Drops items for as long as the rest `suffice`: halves, then quarters, and at last single ones, the later first.
    /// It stops early if the test gives `None`.
    pub fn sift<T: Copy>(mut items: Vec<T>, mut suffice: impl FnMut(&[T]) -> Option<bool>) -> Vec<T> {
        let mut size = items.len();
        loop {
            size = size.div_ceil(2);
            let mut end = items.len();
            while end > 0 {
                let start = end.saturating_sub(size);
                let rest = [&items[..start], &items[end..]].concat();
                match suffice(&rest) {
                    Some(true) => items = rest,
                    Some(false) => {}
                    None => return items,
                }
                end = start;
            }
            if size <= 1 {
                return items;
            }
        }
    }
}

impl Model {
    /// The rules that the givens and a player's marks break as they stand, where the player sees the first `visible`
    /// cells. Each rule is judged on its own, so a grid with no clash may still have no solution. Once the limits
    /// interrupt the judging, it finds only values that are repeated.
    #[doc(hidden)]
    pub fn clashes_with(&self, marks: &[(Cell, Values)], visible: usize, limits: &Limits) -> Result<Vec<Clash>, Error> {
        self.require_cells()?;
        let mut finder = ClashFinder {
            model: self,
            network: &*self.network_as_posted(limits)?,
            limits,
            visible,
            candidates: Candidates::new(self.rules.domains.clone()),
            clues_by_cell: HashMap::new(),
            timeline: Timeline::default(),
            clashes: IndexSet::new(),
        };
        finder.write_in(marks);
        finder.infer_unseen_cells();
        finder.judge_rules();
        Ok(finder.clashes.into_iter().collect())
    }

    /// Whether the givens, by any one rule, leave all of some open cells only this value.
    #[doc(hidden)]
    pub fn one_rule_settles(&self, cells: &[Cell], value: u32, limits: &Limits) -> Result<bool, Error> {
        let network = self.network_as_posted(limits)?;
        let Ok(start) = self.start() else { return Ok(false) };
        let mut candidates = Candidates::new(start);
        for (rule, scope) in network.propagators.iter().zip(network.scopes.iter()) {
            if scope.len() < cells.len() {
                continue;
            }
            if limits.interruption().is_some() {
                break;
            }
            let holds = rule.narrow(&mut candidates.view()).is_ok();
            if holds && cells.iter().all(|&cell| candidates[cell] == Values::only(value)) {
                return Ok(true);
            }
            candidates.undo(0);
        }
        Ok(false)
    }
}

/// Up to so many cells, a clash that needs no added cell is plainly a fault of its own.
const FEW_CELLS: usize = 6;
/// Past so many, a clash that does need them is too roundabout to help, if anything else can be said.
const MANY_CELLS: usize = 12;

struct ClashFinder<'a> {
    model: &'a Model,
    network: &'a Network,
    limits: &'a Limits,
    visible: usize,
    candidates: Candidates,
    /// The clues that restrict a cell, each with the values that it leaves.
    clues_by_cell: HashMap<Cell, Vec<(Values, usize)>>,
    timeline: Timeline,
    clashes: IndexSet<Clash>,
}

impl ClashFinder<'_> {
    /// Restrictions are part of the rules. Givens and marks can be blamed.
    fn write_in(&mut self, marks: &[(Cell, Values)]) {
        let (givens, restrictions): (Vec<&PostedFact>, Vec<&PostedFact>) =
            self.model.facts.iter().partition(|fact| fact.given.is_some());
        for fact in restrictions {
            self.keep(fact.cell, fact.values, fact.clue);
        }
        let givens = givens.into_iter().map(|fact| (fact.cell, fact.values));
        for (cell, values) in givens.chain(marks.iter().copied()) {
            let before = self.candidates[cell];
            self.keep(cell, values, None);
            self.timeline.note(cell, before, self.candidates[cell], None);
        }
    }

    fn keep(&mut self, cell: Cell, values: Values, own_clue: Option<usize>) {
        if self.candidates[cell].meets(values) {
            self.candidates[cell] &= values;
            if let Some(clue) = own_clue {
                self.clues_by_cell.entry(cell).or_default().push((values, clue));
            }
            return;
        }
        let mut limits = self.clues_by_cell.get(&cell).into_iter().flatten();
        let clue = limits.find(|(left, _)| !left.meets(values)).map(|&(_, clue)| clue).or(own_clue);
        let rule = clue.map_or("the cell's candidates", |clue| self.model.clue_label(clue));
        self.clashes.insert(Clash { rule: rule.to_owned(), cells: vec![cell], repeated: None });
    }

    /// Added cells stand for things that follow from the grid, so what the rules say of them is kept.
    fn infer_unseen_cells(&mut self) {
        let network = self.network;
        let visible = self.visible;
        let touches_unseen = |&id: &usize| network.scopes[id].iter().any(|cell| cell.index() >= visible);
        // The earliest rule goes first, as those that define the added cells are posted before those that use them.
        // Those about much of the board wait for the rest, whose reasons are shorter.
        let rank = |id: usize| (network.propagators[id].priority == Priority::Costly, id);
        let mut waiting: BTreeSet<_> = (0..network.propagators.len()).filter(touches_unseen).map(rank).collect();
        while let Some((_, id)) = waiting.pop_first()
            && self.limits.interruption().is_none()
        {
            let result = network.propagators[id].narrow(&mut self.candidates.view());
            let unseen = self.candidates.trail.iter().map(|change| change.cell).filter(|cell| cell.index() >= visible);
            let learned: Vec<_> = unseen.map(|cell| (cell, self.candidates[cell])).collect();
            self.candidates.undo(0);
            if result.is_err() {
                continue;
            }
            let cause = Some((id, self.timeline.now()));
            for (cell, values) in learned {
                self.timeline.note(cell, self.candidates[cell], values, cause);
                self.candidates[cell] = values;
                waiting.extend(network.watching(cell).map(rank));
            }
        }
    }

    fn judge_rules(&mut self) {
        let network = self.network;
        let mut blame = None;
        let mut found = Vec::new();
        for (id, propagator) in network.propagators.iter().enumerate() {
            if let Some(cells) = propagator.distinct_cells() {
                found.extend(self.repeats(propagator, cells).into_iter().map(|clash| (clash, false)));
            } else if fails(propagator, &mut self.candidates, self.limits, |_| false) {
                let blame =
                    blame.get_or_insert_with(|| Blame::new(network, &self.timeline, &self.candidates, self.limits));
                if blame.is_spent() && !found.is_empty() {
                    break;
                }
                let (mut cells, is_inferred) = blame.culprits(id);
                if cells.is_empty() {
                    cells.extend(network.scopes[id].iter().filter(|cell| cell.index() < self.visible));
                    cells.sort_unstable();
                }
                let rule = propagator.origin.label(&self.model.rules);
                found.push((Clash { rule, cells, repeated: None }, is_inferred));
            }
        }
        self.clashes.extend(without_echoes(found));
    }

    fn repeats(&self, propagator: &Propagator, cells: &[Cell]) -> Vec<Clash> {
        let mut holders: IndexMap<u32, Vec<Cell>> = IndexMap::new();
        for &cell in cells {
            if let Some(value) = self.candidates[cell].single() {
                holders.entry(value).or_default().push(cell);
            }
        }
        let repeats = holders.into_iter().filter(|(_, cells)| cells.len() > 1);
        let rule = || propagator.origin.label(&self.model.rules);
        repeats.map(|(value, cells)| Clash { rule: rule(), cells, repeated: Some(value) }).collect()
    }
}

/// One mistake can break rules in many places, by way of the added cells or along a loop. Such an echo has a cell of a
/// smaller clash, and is left out. Each clash comes with whether it needs added cells.
fn without_echoes(found: Vec<(Clash, bool)>) -> Vec<Clash> {
    let mut by_size: Vec<usize> = (0..found.len()).collect();
    by_size.sort_by_cached_key(|&index| found[index].0.cells.len());
    let mut named = HashSet::new();
    let mut named_by_rule = HashSet::new();
    let mut is_kept = vec![false; found.len()];
    for index in by_size {
        let (Clash { rule, cells, .. }, is_inferred) = &found[index];
        let echoes_its_rule = cells.iter().any(|cell| named_by_rule.contains(&(rule, cell)));
        let echoes_any = cells.iter().any(|cell| named.contains(cell));
        let is_echo = (echoes_its_rule && (*is_inferred || cells.len() > FEW_CELLS))
            || (echoes_any && *is_inferred && cells.len() > MANY_CELLS);
        if !is_echo {
            named.extend(cells.iter().copied());
            named_by_rule.extend(cells.iter().map(|cell| (rule, cell)));
            is_kept[index] = true;
        }
    }
    found.into_iter().zip(is_kept).filter(|&(_, is_kept)| is_kept).map(|((clash, _), _)| clash).collect()
}

/// Whether a rule fails, or comes to a state that `is_enough`, once it has done all that it can. Nothing is changed.
fn fails(
    propagator: &Propagator,
    candidates: &mut Candidates,
    limits: &Limits,
    is_enough: impl Fn(&Candidates) -> bool,
) -> bool {
    let failed = loop {
        let before = candidates.trail.len();
        if limits.interruption().is_some() {
            break false;
        } else if propagator.narrow(&mut candidates.view()).is_err() || is_enough(candidates) {
            break true;
        } else if candidates.trail.len() == before {
            break false;
        }
    };
    candidates.undo(0);
    failed
}
