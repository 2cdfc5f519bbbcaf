//! A model's candidates as yes-or-no variables, and its declared structure as clauses and exclusive groups.

use std::ops::Not;

use crate::engine::cells::network::{Lists, Network};
use crate::engine::cells::propagator::Propagator;
use crate::engine::{Cell, Literal, Solution, Values};

/// A variable or its negation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lit(pub(super) u32);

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

/// A cell with two candidates is one variable, true for the greater. One with more has a variable for each.
pub(super) struct Encoding {
    /// The candidates that there were to encode.
    domains: Vec<Values>,
    /// For each open cell, for each of its candidates from the least up, the literal that says it holds that value.
    holds: Lists<Lit>,
    /// For each literal, the candidate that it removes, if it is not one that fixes a cell of several.
    removals: Vec<(Cell, Option<u8>)>,
    /// Groups in which at most one colour is true.
    pub(super) groups: Lists<Coloured<Lit>>,
    /// For each literal, the groups that it is in.
    pub(super) memberships: Lists<Coloured<u32>>,
    /// For each cell, the propagators that have no encoding and must be narrowed.
    pub(super) watchers: Lists<u32>,
}

impl Encoding {
    /// The encoding of candidates on which propagation has nothing left to do, and the clauses that it requires.
    pub(super) fn new(network: &Network, domains: &[Values]) -> (Self, Lists<Lit>) {
        let mut encoding = Self {
            domains: domains.to_vec(),
            holds: Lists::new(),
            removals: Vec::new(),
            groups: Lists::new(),
            memberships: Lists::new(),
            watchers: Lists::new(),
        };
        let mut clauses = Lists::new();
        for (index, &domain) in domains.iter().enumerate() {
            encoding.add_cell(Cell::new(index), domain, &mut clauses);
            let custom = |&id: &u32| matches!(network.propagators[id as usize], Propagator::Custom { .. });
            encoding.watchers.push(network.watchers[index].iter().copied().filter(custom));
        }
        network.propagators.iter().for_each(|propagator| encoding.add_structure(propagator, &mut clauses));
        let groups = &encoding.groups;
        let members = (0..groups.len()).flat_map(|group| {
            groups[group]
                .iter()
                .map(move |&Coloured(literal, colour)| (literal.index(), Coloured(group as u32, colour)))
        });
        encoding.memberships = Lists::grouped(encoding.removals.len(), members);
        (encoding, clauses)
    }

    fn add_cell(&mut self, cell: Cell, domain: Values, clauses: &mut Lists<Lit>) {
        let first = self.variables();
        match domain.len() {
            0 | 1 => self.holds.push([]),
            2 => {
                self.removals.extend(domain.iter().map(|value| (cell, Some(value as u8))));
                self.holds.push([Lit::new(first, false), Lit::new(first, true)]);
            }
            count => {
                self.removals.extend(domain.iter().flat_map(|value| [(cell, None), (cell, Some(value as u8))]));
                let literals = (first..first + count).map(|variable| Lit::new(variable, true));
                self.holds.push(literals.clone());
                self.groups.push(literals.clone().zip(0..).map(|(literal, colour)| Coloured(literal, colour)));
                clauses.push(literals);
            }
        }
    }

    fn add_structure(&mut self, propagator: &Propagator, clauses: &mut Lists<Lit>) {
        if let Some(cells) = propagator.distinct_cells() {
            let values = cells.iter().fold(Values::NONE, |all, cell| all | self.domains[cell.index()]);
            for value in values {
                let places: Vec<Literal> = cells.iter().map(|cell| cell.is(value)).collect();
                self.add_group(&places, |index| index);
                if values.len() == cells.len() {
                    self.add_clause(&places, clauses);
                }
            }
        }
        if let Propagator::Item(item) = propagator {
            self.add_group(&item.options, |index| item.colour(index));
        }
        if matches!(propagator, Propagator::Clause(_)) || matches!(propagator, Propagator::Item(item) if item.required)
        {
            self.add_clause(propagator.literals(), clauses);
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

    fn add_clause(&self, literals: &[Literal], clauses: &mut Lists<Lit>) {
        let encoded = || literals.iter().map(|&literal| self.encode(literal));
        if !encoded().any(|literal| literal == Err(true)) {
            clauses.push(encoded().flatten());
        }
    }

    /// The literal for a statement, or its truth if that was settled from the start.
    fn encode(&self, statement: Literal) -> Result<Lit, bool> {
        let domain = self.domains[statement.cell.index()];
        match (domain.contains(statement.value.into()), domain.is_open()) {
            (false, _) => Err(!statement.holds),
            (true, false) => Err(statement.holds),
            (true, true) => {
                let literal = self.holds(statement.cell, statement.value.into());
                Ok(if statement.holds { literal } else { !literal })
            }
        }
    }

    pub(super) fn variables(&self) -> usize {
        self.removals.len() / 2
    }

    /// The literal that says an open cell holds one of its candidates.
    #[inline]
    pub(super) fn holds(&self, cell: Cell, value: u32) -> Lit {
        self.holds[cell.index()][(self.domains[cell.index()] & Values::below(value)).len()]
    }

    /// Each candidate of an open cell, with the literal that says it holds that value.
    #[inline]
    pub(super) fn candidates(&self, cell: Cell) -> impl Iterator<Item = (Lit, u32)> {
        self.holds[cell.index()].iter().copied().zip(self.domains[cell.index()])
    }

    pub(super) fn cell(&self, literal: Lit) -> Cell {
        self.removals[literal.index()].0
    }

    /// The candidate that goes when the literal is true.
    #[inline]
    pub(super) fn removal(&self, literal: Lit) -> Option<(Cell, Values)> {
        let (cell, value) = self.removals[literal.index()];
        Some((cell, Values::only(value?.into())))
    }

    /// Whether the candidates alone make the literal true.
    pub(super) fn is_entailed(&self, literal: Lit, domains: &[Values]) -> bool {
        match (self.removal(literal), self.removal(!literal)) {
            (Some((cell, gone)), _) => !domains[cell.index()].meets(gone),
            (None, held) => held.is_some_and(|(cell, value)| domains[cell.index()] == value),
        }
    }

    /// For each open cell, the literal that says it holds its value in `solution`.
    pub(super) fn literals_of(&self, solution: &Solution) -> impl Iterator<Item = Lit> {
        let statements = solution.values().iter().enumerate().map(|(index, &value)| Cell::new(index).is(value));
        statements.filter_map(|statement| self.encode(statement).ok())
    }
}
