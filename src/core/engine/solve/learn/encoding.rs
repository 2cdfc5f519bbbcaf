//! The direct encoding: a model's candidates as yes-or-no variables, and its structure as clauses and at-most-one
//! groups.

use std::ops::Not;

use crate::engine::cells::{Cell, Literal, Values};
use crate::engine::forms::Form;
use crate::engine::lists::Lists;
use crate::engine::memory::has_room;
use crate::engine::model::Solution;
use crate::engine::propagate::Network;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lit(pub(super) u32);

impl Lit {
    pub(super) fn new(variable: usize, positive: bool) -> Self {
        Self(variable as u32 * 2 + u32::from(!positive))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A member of an exclusive group, or a literal's place in one. Members of one colour do not exclude each other.
#[derive(Clone, Copy, Default)]
pub(super) struct Coloured<T>(pub(super) T, pub(super) u32);

/// Where a cell's variables are.
#[derive(Clone, Copy)]
enum Slot {
    Fixed(u8),
    /// Its variable, and its lesser and greater candidates.
    Pair(u32, u8, u8),
    /// Its first variable.
    Many(u32),
}

/// A cell with two candidates is one variable, true for the greater. One with more has a variable for each.
pub(super) struct Encoding {
    /// The candidates that there were to encode.
    domains: Vec<Values>,
    slots: Vec<Slot>,
    /// For each variable, what it says.
    statements: Vec<Literal>,
    /// Groups in which at most one colour is true.
    pub(super) groups: Lists<Coloured<Lit>>,
    /// For each literal, the groups that it is in.
    pub(super) memberships: Lists<Coloured<u32>>,
}

impl Encoding {
    /// These hold it, and the learner built on it, to a few hundred megabytes.
    const MOST_VARIABLES: usize = 1 << 20;
    const MOST_LITERALS: usize = 1 << 23;
    const BYTES_FOR_A_VARIABLE: usize = 256;
    const BYTES_FOR_A_LITERAL: usize = 32;

    /// Whether the encoding of these candidates is small enough to build.
    pub(super) fn fits(network: &Network, domains: &[Values]) -> bool {
        let variables = |domain: &Values| if domain.len() > 2 { domain.len() } else { domain.len() - 1 };
        let literals = |form: &Form| match form.distinct_cells() {
            Some(cells) => cells.iter().map(|cell| domains[cell.index()].len()).sum(),
            None => form.literals().len(),
        };
        let variables: usize = domains.iter().map(variables).sum();
        let literals = network.forms().map(literals).sum::<usize>() + network.clauses.entries().len();
        variables <= Self::MOST_VARIABLES
            && literals <= Self::MOST_LITERALS
            && has_room(variables * Self::BYTES_FOR_A_VARIABLE + literals * Self::BYTES_FOR_A_LITERAL)
    }

    /// The encoding of candidates on which propagation has nothing left to do, and the clauses that it requires.
    pub(super) fn new(network: &Network, domains: &[Values]) -> (Self, Lists<Lit>) {
        let mut encoding = Self {
            domains: domains.to_vec(),
            slots: Vec::with_capacity(domains.len()),
            statements: Vec::new(),
            groups: Lists::new(),
            memberships: Lists::new(),
        };
        let mut clauses = Lists::new();
        for (index, &domain) in domains.iter().enumerate() {
            encoding.add_cell(Cell::new(index), domain, &mut clauses);
        }
        for form in network.forms() {
            encoding.add_structure(form, &mut clauses);
        }
        for clause in network.clauses.iter() {
            encoding.add_clause(clause, &mut clauses);
        }
        let groups = &encoding.groups;
        let members = (0..groups.len()).flat_map(|group| {
            groups[group]
                .iter()
                .map(move |&Coloured(literal, colour)| (literal.index(), Coloured(group as u32, colour)))
        });
        encoding.memberships = Lists::grouped(encoding.variables() * 2, members);
        (encoding, clauses)
    }

    fn add_cell(&mut self, cell: Cell, domain: Values, clauses: &mut Lists<Lit>) {
        let first = self.variables();
        let [least, greatest] = [domain.min(), domain.max()].map(|value| value.unwrap_or(0) as u8);
        match domain.len() {
            0 | 1 => self.slots.push(Slot::Fixed(least)),
            2 => {
                self.statements.push(cell.is(greatest.into()));
                self.slots.push(Slot::Pair(first as u32, least, greatest));
            }
            count => {
                self.statements.extend(domain.iter().map(|value| cell.is(value)));
                let literals = (first..first + count).map(|variable| Lit::new(variable, true));
                self.slots.push(Slot::Many(first as u32));
                self.groups.push(literals.clone().zip(0..).map(|(literal, colour)| Coloured(literal, colour)));
                clauses.push(literals);
            }
        }
    }

    fn add_structure(&mut self, form: &Form, clauses: &mut Lists<Lit>) {
        if let Some(cells) = form.distinct_cells() {
            let values = cells.iter().fold(Values::NONE, |all, cell| all | self.domains[cell.index()]);
            for value in values {
                let places: Vec<Literal> = cells.iter().map(|cell| cell.is(value)).collect();
                self.add_group(&places, |index| index);
                if values.len() == cells.len() {
                    self.add_clause(&places, clauses);
                }
            }
        }
        if let Form::Item(item) = form {
            self.add_group(&item.options, |index| item.colour(index));
        }
        if matches!(form, Form::Clause(_)) || matches!(form, Form::Item(item) if item.required) {
            self.add_clause(form.literals(), clauses);
        }
    }

    /// A member that is already true has removed its rivals, so only the open ones matter.
    fn add_group(&mut self, members: &[Literal], colour: impl Fn(usize) -> usize) {
        let open = members.iter().enumerate().filter_map(|(index, &member)| Some((self.encode(member).ok()?, index)));
        let open: Vec<_> = open.map(|(literal, index)| Coloured(literal, colour(index) as u32)).collect();
        if open.len() > 1 {
            self.groups.push(open);
        }
    }

    /// Adds a clause without its false statements, unless one is true. There may be millions, so it takes one pass.
    fn add_clause(&self, literals: &[Literal], clauses: &mut Lists<Lit>) {
        let mut is_met = false;
        clauses.push(literals.iter().filter_map(|&literal| match self.encode(literal) {
            Ok(open) => Some(open),
            Err(truth) => {
                is_met |= truth;
                None
            }
        }));
        if is_met {
            clauses.pop();
        }
    }

    /// The literal for a statement, or its truth if that was settled from the start.
    #[inline]
    pub(super) fn encode(&self, Literal { cell, value, holds }: Literal) -> Result<Lit, bool> {
        match self.slots[cell.index()] {
            Slot::Fixed(fixed) => Err((fixed == value) == holds),
            Slot::Pair(variable, least, greatest) if value == least || value == greatest => {
                Ok(Lit::new(variable as usize, (value == greatest) == holds))
            }
            Slot::Many(_) if self.domains[cell.index()].contains(value.into()) => {
                Ok(Lit::new(self.holds(cell, value.into()).variable(), holds))
            }
            _ => Err(!holds),
        }
    }

    pub(super) fn variables(&self) -> usize {
        self.statements.len()
    }

    /// The literal that says an open cell holds one of its candidates.
    #[inline]
    pub(super) fn holds(&self, cell: Cell, value: u32) -> Lit {
        match self.slots[cell.index()] {
            Slot::Pair(variable, _, greatest) => Lit::new(variable as usize, value == u32::from(greatest)),
            Slot::Many(first) => {
                Lit::new(first as usize + (self.domains[cell.index()] & Values::below(value)).len(), true)
            }
            Slot::Fixed(_) => Lit::default(),
        }
    }

    /// The value of each cell, once every variable has one.
    pub(super) fn solution(&self, truth: &[i8]) -> Solution {
        let is_true = |variable: usize| truth[Lit::new(variable, true).index()] > 0;
        let value = |slot: &Slot| match *slot {
            Slot::Fixed(value) => value,
            Slot::Pair(variable, least, greatest) => {
                if is_true(variable as usize) {
                    greatest
                } else {
                    least
                }
            }
            Slot::Many(first) => (first as usize..)
                .find(|&variable| is_true(variable))
                .map_or(0, |variable| self.statements[variable].value),
        };
        Solution(self.slots.iter().map(|slot| value(slot).into()).collect())
    }

    /// The literal with which a variable is first tried: the lesser of two values, or else that a cell holds one.
    pub(super) fn first_phase(&self, variable: usize) -> Lit {
        Lit::new(variable, matches!(self.slots[self.statements[variable].cell.index()], Slot::Many(_)))
    }

    /// What a literal says of its cell.
    #[inline]
    pub(super) fn statement(&self, literal: Lit) -> Literal {
        Literal { holds: literal.0 & 1 == 0, ..self.statements[literal.variable()] }
    }
}
