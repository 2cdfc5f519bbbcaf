//! A stepper's rules, by number: the model's propagators, and then those that only a person has a use for.

use std::sync::Arc;

use smallvec::SmallVec;

use super::inclusion::Items;
use crate::Error;
use crate::engine::cells::{Cell, Values};
use crate::engine::forms::{Form, Tuples};
use crate::engine::limits::Limits;
use crate::engine::lists::Lists;
use crate::engine::model::{Model, Post, Rules};
use crate::engine::propagate::network::Network;
use crate::engine::propagate::propagator::{Origin, Priority, Propagator, Rule};

/// How late a person thinks of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Subtlety {
    Plain,
    /// It is stated, and is about much of the board.
    Costly,
    /// It only follows from the stated ones, or is as hard to think of.
    Implied,
    /// It is a list of all the ways to meet a stated one.
    Listed,
}

impl Subtlety {
    pub(super) const ALL: [Self; 4] = [Self::Plain, Self::Costly, Self::Implied, Self::Listed];
}

#[doc(hidden)]
pub struct Rulebook {
    pub(super) rules: Arc<Rules>,
    pub(super) network: Arc<Network>,
    subtleties: Vec<Subtlety>,
    by_subtlety: [Vec<u32>; 4],
    added: Vec<Propagator>,
    added_scopes: Lists<Cell>,
    /// For each cell, the added rules that watch it. It is empty until there is one.
    added_watchers: Vec<SmallVec<[u32; 4]>>,
    /// Once the inclusions have been added: the items that they are about, and the number of the first.
    pub(super) items: Option<(Arc<Items>, usize)>,
    /// The rules that can be turned off. No inclusion may rest on them.
    pub(super) switchable: Vec<u32>,
}

impl Rulebook {
    pub(super) fn new(model: &Model, limits: &Limits) -> Result<Self, Error> {
        let network = model.network(limits)?;
        let mut book = Self {
            rules: Arc::clone(&model.rules),
            network: Arc::clone(&network),
            subtleties: Vec::with_capacity(network.propagators.len()),
            by_subtlety: Default::default(),
            added: Vec::new(),
            added_scopes: Lists::new(),
            added_watchers: Vec::new(),
            items: None,
            switchable: Vec::new(),
        };
        for propagator in &network.propagators {
            book.file_under(match propagator.origin {
                Origin::Posted(post) if model.rules.posts[post].implied || model.rules.posts[post].is_subtle => {
                    Subtlety::Implied
                }
                Origin::Posted(_) if propagator.priority == Priority::Costly => Subtlety::Costly,
                Origin::Posted(_) => Subtlety::Plain,
                Origin::Derived(_) => Subtlety::Implied,
            });
        }
        Ok(book)
    }

    fn file_under(&mut self, subtlety: Subtlety) {
        self.by_subtlety[subtlety as usize].push(self.subtleties.len() as u32);
        self.subtleties.push(subtlety);
    }

    fn add(&mut self, rule: Rule, origin: Origin, scope: &[Cell], subtlety: Subtlety, cost: usize) {
        self.added_watchers.resize(self.network.domains.len(), SmallVec::new());
        for cell in scope {
            self.added_watchers[cell.index()].push(self.subtleties.len() as u32);
        }
        self.added_scopes.push(scope.iter().copied());
        self.added.push(Propagator { rule, origin, priority: Priority::Plain, idempotent: false, cost: cost as u32 });
        self.file_under(subtlety);
    }

    pub(super) fn add_inclusions(&mut self) {
        if self.items.is_some() {
            return;
        }
        let network = Arc::clone(&self.network);
        let items = Arc::new(Items::of(&network, &self.switchable));
        self.items = Some((Arc::clone(&items), self.len()));
        for inclusion in items.inclusions() {
            let item = inclusion.item;
            let rule = Rule::Custom { posted: Arc::new(inclusion), path: SmallVec::new(), memory: None };
            let scope = &network.scopes[item];
            self.add(rule, network.propagators[item].origin, scope, Subtlety::Implied, 8 + 2 * scope.len());
        }
    }

    pub(super) fn add_ways(&mut self, cells: Vec<Cell>, rows: &[Values]) {
        let cost = 8 + 4 * cells.len() * (1 + rows.len() / cells.len() / 64);
        let form = Form::Table(Arc::new(Tuples::of_sets(cells.clone(), rows)));
        self.add(Rule::Form(form), Origin::Derived("the ways to meet a rule"), &cells, Subtlety::Listed, cost);
    }

    pub(super) fn len(&self) -> usize {
        self.subtleties.len()
    }

    /// How many of the rules are the model's.
    pub fn stated(&self) -> usize {
        self.network.propagators.len()
    }

    #[inline]
    pub(super) fn propagator(&self, rule: usize) -> &Propagator {
        self.network.propagators.get(rule).unwrap_or_else(|| &self.added[rule - self.stated()])
    }

    pub(super) fn post(&self, rule: usize) -> Option<&Post> {
        Some(&self.rules.posts[self.propagator(rule).post()?])
    }

    pub(super) fn of_subtlety(&self, subtlety: Subtlety) -> &[u32] {
        &self.by_subtlety[subtlety as usize]
    }

    #[inline]
    pub fn subtlety(&self, rule: usize) -> Subtlety {
        self.subtleties[rule]
    }

    #[inline]
    pub fn form(&self, rule: usize) -> Option<&Form> {
        self.propagator(rule).form()
    }

    pub fn scope(&self, rule: usize) -> &[Cell] {
        rule.checked_sub(self.stated()).map_or_else(|| &self.network.scopes[rule], |added| &self.added_scopes[added])
    }

    /// The rules whose scope holds a cell.
    pub fn watchers(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.network.watching(cell).chain(self.added_watchers(cell).iter().map(|&rule| rule as usize))
    }

    #[inline]
    pub(super) fn added_watchers(&self, cell: Cell) -> &[u32] {
        self.added_watchers.get(cell.index()).map_or(&[], |rules| rules)
    }

    /// The values that a cell was made with.
    #[inline]
    pub fn domain(&self, cell: Cell) -> Values {
        self.network.domains[cell.index()]
    }

    /// Whether a cell can lose a value and still be open.
    #[inline]
    pub fn has_pencil_marks(&self, cell: Cell) -> bool {
        self.domain(cell).len() > 2
    }
}
