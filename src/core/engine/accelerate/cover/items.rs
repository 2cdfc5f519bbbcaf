//! A network as the items and options of an exact cover.

use crate::engine::cells::{Cell, Literal, Values};
use crate::engine::forms::Form;
use crate::engine::lists::Lists;
use crate::engine::model::Solution;
use crate::engine::propagate::{Network, Propagator};

/// An option's use of an item, or an item's use by an option. Uses of one colour can share the item.
#[derive(Clone, Copy, Default)]
pub(super) struct Use {
    pub(super) by: u32,
    pub(super) colour: u32,
}

pub(crate) struct Cover {
    /// The candidate that each option stands for.
    pub(super) options: Vec<(Cell, u8)>,
    /// For each item, its options. The required items come first.
    pub(super) items: Lists<Use>,
    pub(super) required: usize,
    /// For each cell, its first option and the values that have one.
    pub(super) cells: Vec<(u32, Values)>,
    /// Each cell's value when none of its options is chosen. That happens only to a *switch*: a cell of two values, one
    /// of which covers nothing. Any other cell is a required item.
    idle: Solution,
    pub(super) switches: usize,
}

/// What a model's givens and restrictions say of the options.
pub(super) struct Start {
    pub(super) dead: Vec<u32>,
    pub(super) chosen: Vec<u32>,
}

impl Cover {
    /// Past this many candidates the search does not pay, so the cover is not even built.
    const MOST_CANDIDATES: usize = 1 << 18;

    pub(crate) fn new(network: &Network) -> Option<Self> {
        let domains = &network.domains;
        let is_item = |propagator: &Propagator| matches!(propagator.form(), Some(Form::Item(_)));
        if !network.propagators.iter().all(is_item)
            || domains.iter().map(|all| all.len()).sum::<usize>() > Self::MOST_CANDIDATES
        {
            return None;
        }
        let [required, optional] = declared_items(network, domains)?;
        let mut used = vec![Values::NONE; domains.len()];
        let mut needed = vec![false; domains.len()];
        for (items, is_required) in [(&required, true), (&optional, false)] {
            for &(cell, value, _) in items.entries() {
                used[cell.index()] |= Values::only(value);
                needed[cell.index()] |= is_required;
            }
        }
        let mut cover = Self {
            options: Vec::new(),
            items: Lists::new(),
            required: 0,
            cells: Vec::new(),
            idle: Solution(vec![0; domains.len()]),
            switches: 0,
        };
        for (index, &domain) in domains.iter().enumerate() {
            let is_switch = domain.len() == 2 && used[index].len() == 1 && needed[index];
            cover.add_cell(Cell::new(index), domain, if is_switch { used[index] } else { domain });
        }
        cover.add_items(&required)?;
        cover.required = cover.items.len();
        cover.add_items(&optional)?;
        Some(cover)
    }

    fn add_cell(&mut self, cell: Cell, domain: Values, options: Values) {
        let first = self.options.len() as u32;
        self.cells.push((first, options));
        self.options.extend(options.iter().map(|value| (cell, value as u8)));
        if let Some(idle) = (domain - options).min() {
            self.idle.0[cell.index()] = idle;
            self.switches += 1;
        } else {
            self.items.push((first..self.options.len() as u32).map(|by| Use { by, colour: by }));
        }
    }

    /// `None` if an item lists an option twice, which bit masks cannot say.
    fn add_items(&mut self, items: &Lists<(Cell, u32, u32)>) -> Option<()> {
        for item in items.iter() {
            let uses = item.iter().map(|&(cell, value, colour)| Use { by: self.option(cell, value), colour });
            let mut uses: Vec<Use> = uses.collect();
            uses.sort_unstable_by_key(|usage| usage.by);
            if uses.windows(2).any(|pair| pair[0].by == pair[1].by) {
                return None;
            }
            self.items.push(uses);
        }
        Some(())
    }

    fn option(&self, cell: Cell, value: u32) -> u32 {
        let (first, values) = self.cells[cell.index()];
        first + (values & Values::below(value)).len() as u32
    }

    /// For each option, something about each of its uses, from the item's number and the use's place in the item.
    pub(super) fn by_option<T: Copy + Default>(&self, describe: impl Fn(usize, usize) -> T + Copy) -> Lists<T> {
        let uses = (0..self.items.len()).flat_map(|item| {
            self.items[item].iter().enumerate().map(move |(place, usage)| (usage.by as usize, describe(item, place)))
        });
        Lists::grouped(self.options.len(), uses)
    }

    pub(super) fn start(&self, domains: &[Values]) -> Start {
        let mut start = Start { dead: Vec::new(), chosen: Vec::new() };
        for (index, (&left, &(_, options))) in domains.iter().zip(&self.cells).enumerate() {
            let option = |value| self.option(Cell::new(index), value);
            match left.single() {
                Some(value) if options.contains(value) => start.chosen.push(option(value)),
                _ => start.dead.extend((options - left).iter().map(option)),
            }
        }
        start
    }

    pub(super) fn solution(&self, chosen: &[u32]) -> Solution {
        let mut solution = self.idle.clone();
        for &(cell, value) in chosen.iter().map(|&option| &self.options[option as usize]) {
            solution.0[cell.index()] = value.into();
        }
        solution
    }
}

/// The required and the optional items, as lists of cell, value and colour. `None` if a statement is not a candidate.
fn declared_items(network: &Network, domains: &[Values]) -> Option<[Lists<(Cell, u32, u32)>; 2]> {
    let mut items = [Lists::new(), Lists::new()];
    let values_of = |literal: Literal| literal.values() & domains[literal.cell.index()];
    for form in network.forms() {
        let Form::Item(item) = form else { return None };
        if item.options.iter().any(|&option| values_of(option).is_open()) {
            return None;
        }
        let options = item.options.iter().enumerate();
        items[usize::from(!item.required)].push(
            options.filter_map(|(index, &option)| {
                Some((option.cell, values_of(option).min()?, item.colour(index) as u32))
            }),
        );
    }
    Some(items)
}
