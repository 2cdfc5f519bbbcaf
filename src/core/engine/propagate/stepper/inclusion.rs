//! If all the options that are left to one item are options of another, the other's own are out. That is locked
//! candidates, for any exact cover: "every shape that fits over this square covers that one too".

use std::sync::Arc;

use crate::engine::cells::{Cell, Literal, Reason, View};
use crate::engine::conflict::Conflict;
use crate::engine::constraint::Constraint;
use crate::engine::forms::{Form, Item};
use crate::engine::lists::Lists;
use crate::engine::propagate::network::Network;

/// A network's items that have no colours, each known by its propagator.
pub(super) struct Items {
    network: Arc<Network>,
    /// For each cell, the options that are about it, each with its item.
    options: Lists<(Option<Literal>, u32)>,
    pub(super) required: Vec<usize>,
}

pub(super) struct Inclusion {
    items: Arc<Items>,
    pub(super) item: usize,
}

fn plain_item(network: &Network, rule: usize) -> Option<&Item> {
    match network.propagators[rule].form()? {
        Form::Item(item) if item.colours.is_none() => Some(item),
        _ => None,
    }
}

impl Items {
    /// The items of a network, but for those that are `left_out`. That list is sorted.
    pub(super) fn of(network: &Arc<Network>, left_out: &[u32]) -> Self {
        let items = (0..network.propagators.len()).filter_map(|rule| Some((rule, plain_item(network, rule)?)));
        let items = items.filter(|&(rule, _)| left_out.binary_search(&(rule as u32)).is_err());
        let options = items.clone().flat_map(|(rule, item)| {
            item.options.iter().map(move |&option| (option.cell.index(), (Some(option), rule as u32)))
        });
        Self {
            options: Lists::grouped(network.domains.len(), options),
            required: items.filter(|(_, item)| item.required).map(|(rule, _)| rule).collect(),
            network: Arc::clone(network),
        }
    }

    pub(super) fn inclusions(self: &Arc<Self>) -> impl Iterator<Item = Inclusion> {
        self.required.iter().map(|&item| Inclusion { items: Arc::clone(self), item })
    }

    fn options(&self, item: usize) -> &[Literal] {
        plain_item(&self.network, item).map_or(&[], |item| &item.options)
    }

    fn has(&self, item: usize, option: Literal) -> bool {
        self.options[option.cell.index()].contains(&(Some(option), item as u32))
    }

    /// The other items that have all the options that are left to one, if it has yet to take any.
    fn including(&self, item: usize, view: &View<'_>) -> Vec<usize> {
        let mut wider = Vec::new();
        let mut is_first = true;
        // One that is in no other item is most often the last.
        for &option in self.options(item).iter().rev() {
            match view.truth(option) {
                Some(true) => return Vec::new(),
                Some(false) => continue,
                None if std::mem::take(&mut is_first) => {
                    let others = self.options[option.cell.index()].iter().filter(|other| other.0 == Some(option));
                    wider.extend(others.map(|other| other.1 as usize).filter(|&other| other != item));
                }
                None => wider.retain(|&other| self.has(other, option)),
            }
            if wider.is_empty() {
                break;
            }
        }
        wider
    }

    /// The item whose inclusion of another takes a value from a cell.
    pub(super) fn wider(&self, item: usize, view: &View<'_>, (cell, value): (Cell, u32)) -> Option<usize> {
        let rules_out = |&wider: &usize| {
            let mut own = self.options[cell.index()].iter().filter(|option| option.1 as usize == wider);
            own.any(|option| option.0.is_some_and(|it| it.values().contains(value) && !self.has(item, it)))
        };
        self.including(item, view).into_iter().find(rules_out)
    }
}

impl Constraint for Inclusion {
    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        for wider in self.items.including(self.item, view) {
            for &option in self.items.options(wider) {
                if view.truth(option).is_none() && !self.items.has(self.item, option) {
                    view.require(!option)?;
                }
            }
        }
        Ok(())
    }

    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let wider = self.items.wider(self.item, view, removed?)?;
        let outside = self.items.options(self.item).iter().filter(|&&option| !self.items.has(wider, option));
        Some(outside.map(|&option| !option).collect())
    }
}
