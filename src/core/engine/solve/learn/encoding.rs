//! A model's candidates as yes-or-no variables, and its structure as clauses and at-most-one groups.
//!
//! Each candidate has a variable: the direct encoding. A cell in a sum also has one for each bound, "at least 5": the
//! order encoding. A bound is then one literal in a reason, and the search can split the cell's range.

use smallvec::SmallVec;

use super::literal::Lit;
use crate::engine::cells::{Cell, Literal, Values};
use crate::engine::forms::Form;
use crate::engine::lists::Lists;
use crate::engine::model::Solution;
use crate::engine::propagate::Network;
use crate::engine::room::has_room;

/// A member of an exclusive group, or a literal's place in one. Members of one colour do not exclude each other.
#[derive(Clone, Copy, Default)]
pub(super) struct Coloured<T>(pub(super) T, pub(super) u32);

/// Where a cell's variables are.
#[derive(Clone, Copy)]
enum Slot {
    Fixed(u8),
    /// Its variable, and its lesser and greater candidates.
    Pair(u32, u8, u8),
    /// Its first variable, and whether those of its bounds follow those of its candidates.
    Many(u32, bool),
}

/// What a variable says: that a cell holds a value, or that it holds that or a greater one.
#[derive(Clone, Copy)]
struct Meaning {
    cell: Cell,
    value: u8,
    is_bound: bool,
}

/// A cell with two candidates is one variable, true for the greater. One with more has a variable for each.
pub(super) struct Encoding {
    /// The candidates that there were to encode.
    domains: Vec<Values>,
    slots: Vec<Slot>,
    meanings: Vec<Meaning>,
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
    const LITERALS_FOR_A_BOUND: usize = 9;

    /// Whether the encoding of these candidates is small enough to build.
    pub(super) fn fits(network: &Network, domains: &[Values]) -> bool {
        let variables = |domain: &Values| if domain.len() > 2 { domain.len() } else { domain.len() - 1 };
        let literals = |form: &Form| match form.distinct_cells() {
            Some(cells) => cells.iter().map(|cell| domains[cell.index()].len()).sum(),
            None => form.literals().len(),
        };
        let ordered = domains.iter().zip(ordered_cells(network, domains)).filter(|&(_, is_ordered)| is_ordered);
        let bounds: usize = ordered.map(|(domain, _)| domain.len()).sum();
        let variables = domains.iter().map(variables).sum::<usize>() + bounds;
        let literals = network.forms().map(literals).sum::<usize>()
            + network.clauses.entries().len()
            + bounds * Self::LITERALS_FOR_A_BOUND;
        variables <= Self::MOST_VARIABLES
            && literals <= Self::MOST_LITERALS
            && has_room(variables * Self::BYTES_FOR_A_VARIABLE + literals * Self::BYTES_FOR_A_LITERAL)
    }

    /// The encoding of candidates on which propagation has nothing left to do, and the clauses that it requires.
    pub(super) fn new(network: &Network, domains: &[Values]) -> (Self, Lists<Lit>) {
        let mut encoding = Self {
            domains: domains.to_vec(),
            slots: Vec::with_capacity(domains.len()),
            meanings: Vec::with_capacity(domains.len()),
            groups: Lists::new(),
            memberships: Lists::new(),
        };
        let mut clauses = Lists::with_capacity(network.clauses.len(), network.clauses.entries().len());
        for (index, (&domain, is_ordered)) in domains.iter().zip(ordered_cells(network, domains)).enumerate() {
            encoding.add_cell(Cell::new(index), domain, is_ordered, &mut clauses);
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

    fn add_cell(&mut self, cell: Cell, domain: Values, is_ordered: bool, clauses: &mut Lists<Lit>) {
        let first = self.variables();
        let [least, greatest] = [domain.min(), domain.max()].map(|value| value.unwrap_or(0) as u8);
        match domain.len() {
            0 | 1 => self.slots.push(Slot::Fixed(least)),
            2 => {
                self.meanings.push(Meaning { cell, value: greatest, is_bound: false });
                self.slots.push(Slot::Pair(first as u32, least, greatest));
            }
            count => {
                self.meanings.extend(domain.iter().map(|value| Meaning { cell, value: value as u8, is_bound: false }));
                let literals = (first..first + count).map(|variable| Lit::new(variable, true));
                self.slots.push(Slot::Many(first as u32, is_ordered));
                self.groups.push(literals.clone().zip(0..).map(|(literal, colour)| Coloured(literal, colour)));
                clauses.push(literals);
                if is_ordered {
                    self.add_bounds(cell, domain, clauses);
                }
            }
        }
    }

    /// The lowest bound says "not the least" and the highest "the greatest", so those two need no variables.
    fn add_bounds(&mut self, cell: Cell, domain: Values, clauses: &mut Lists<Lit>) {
        let values: Vec<u32> = domain.iter().collect();
        let inner = &values[2..values.len() - 1];
        self.meanings.extend(inner.iter().map(|&value| Meaning { cell, value: value as u8, is_bound: true }));
        for &[value, next] in values[1..].array_windows() {
            let holds = self.holds(cell, value);
            let reaches = self.at_least(cell, value);
            let passes = self.at_least(cell, next);
            clauses.push([!passes, reaches]);
            clauses.push([!holds, reaches]);
            clauses.push([!holds, !passes]);
            clauses.push([!reaches, passes, holds]);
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
            Slot::Many(..) if self.domains[cell.index()].contains(value.into()) => {
                Ok(Lit::new(self.holds(cell, value.into()).variable(), holds))
            }
            _ => Err(!holds),
        }
    }

    /// The statement for a literal, unless it is a bound.
    pub(super) fn decode(&self, literal: Lit) -> Option<Literal> {
        let Meaning { cell, value, is_bound } = self.meanings[literal.variable()];
        (!is_bound).then(|| Literal { cell, value, holds: literal.is_positive() })
    }

    pub(super) fn variables(&self) -> usize {
        self.meanings.len()
    }

    /// The literal that says an open cell holds one of its candidates.
    #[inline]
    pub(super) fn holds(&self, cell: Cell, value: u32) -> Lit {
        match self.slots[cell.index()] {
            Slot::Pair(variable, _, greatest) => Lit::new(variable as usize, value == u32::from(greatest)),
            Slot::Many(first, _) => Lit::new(first as usize + self.rank(cell, value), true),
            Slot::Fixed(_) => Lit::default(),
        }
    }

    /// How many of a cell's candidates are below a value.
    #[inline]
    fn rank(&self, cell: Cell, value: u32) -> usize {
        (self.domains[cell.index()] & Values::below(value)).len()
    }

    /// Whether a cell has literals for its bounds.
    #[inline]
    fn is_ordered(&self, cell: Cell) -> bool {
        matches!(self.slots[cell.index()], Slot::Many(_, true))
    }

    /// The literal that says that such a cell holds at least a value, which must part its candidates.
    fn at_least(&self, cell: Cell, value: u32) -> Lit {
        let Slot::Many(first, _) = self.slots[cell.index()] else { return Lit::default() };
        let first = first as usize;
        let count = self.domains[cell.index()].len();
        match self.rank(cell, value) {
            1 => Lit::new(first, false),
            rank if rank == count - 1 => Lit::new(first + rank, true),
            rank => Lit::new(first + count + rank - 2, true),
        }
    }

    /// Literals that together narrow a cell from the candidates `among` to those that are `kept`. Some must be kept.
    #[inline]
    pub(super) fn excluding(&self, cell: Cell, among: Values, kept: Values) -> SmallVec<[Lit; 8]> {
        let mut literals = SmallVec::new();
        let mut gone = among - kept;
        if self.is_ordered(cell)
            && let (Some(least), Some(greatest)) = ((among & kept).min(), (among & kept).max())
        {
            if gone.meets(Values::below(least)) {
                literals.push(self.at_least(cell, least));
            }
            if gone.meets(Values::above(greatest)) {
                literals.push(!self.at_least(cell, greatest + 1));
            }
            gone &= Values::between(least, greatest);
        }
        literals.extend(gone.iter().map(|value| !self.holds(cell, value)));
        literals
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
            Slot::Many(first, _) => (first as usize..)
                .find(|&variable| is_true(variable))
                .map_or(0, |variable| self.meanings[variable].value),
        };
        Solution(self.slots.iter().map(|slot| value(slot).into()).collect())
    }

    /// The literals that are true in a solution, which may lack the last cells.
    pub(super) fn literals_of(&self, solution: &Solution) -> impl Iterator<Item = Lit> {
        (0..self.variables()).map_while(|variable| {
            let (cell, values) = self.statement(Lit::new(variable, true));
            Some(Lit::new(variable, values.contains(*solution.values().get(cell.index())?)))
        })
    }

    /// The literal with which a variable is first tried: the lesser of two values or halves, or else that a cell holds
    /// a value.
    pub(super) fn first_phase(&self, variable: usize) -> Lit {
        let Meaning { cell, is_bound, .. } = self.meanings[variable];
        Lit::new(variable, !is_bound && matches!(self.slots[cell.index()], Slot::Many(..)))
    }

    /// What a literal says: that a cell holds one of some values.
    #[inline]
    pub(super) fn statement(&self, literal: Lit) -> (Cell, Values) {
        let Meaning { cell, value, is_bound } = self.meanings[literal.variable()];
        let values = if is_bound { Values::ALL - Values::below(value.into()) } else { Values::only(value.into()) };
        (cell, if literal.is_positive() { values } else { Values::ALL - values })
    }

    /// The cell whose candidates say all that a variable does. Those of a bound follow from it by clauses.
    pub(super) fn mirror_of(&self, variable: usize) -> Option<Cell> {
        let Meaning { cell, is_bound, .. } = self.meanings[variable];
        (!is_bound).then_some(cell)
    }
}

/// For each cell, whether it gets variables for its bounds. With three candidates, each bound has a literal already.
fn ordered_cells(network: &Network, domains: &[Values]) -> Vec<bool> {
    let mut is_ordered = vec![false; domains.len()];
    for form in network.forms() {
        if let Form::Sum(sum) = form {
            for cell in sum.terms.iter().map(|term| term.cell.index()) {
                is_ordered[cell] = domains[cell].len() > 3;
            }
        }
    }
    is_ordered
}
