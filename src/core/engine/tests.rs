//! Seeded random models with their rules stated plainly, for the tests of every search; and a test of pairs and lists.

use std::collections::BTreeSet;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::solve::Tree;
use super::{Cell, Conflict, Constraint, Driver, Limits, Literal, Model, Setup, Solution, Values, View, from_fn};
use crate::check::Check;
use crate::constraints::{AllDifferent, AnyOf};

type Test = Box<dyn Fn(&[u32]) -> bool>;
pub(super) type Answers = BTreeSet<Vec<u32>>;

/// A model, and its rules stated plainly.
pub(super) struct Case {
    pub(super) model: Model,
    tests: Vec<Test>,
    random: Pcg32,
}

struct Declares<F>(F);

impl<F: Fn(&mut Setup) + Send + Sync> Constraint for Declares<F> {
    fn setup(&self, setup: &mut Setup) {
        (self.0)(setup);
    }

    fn narrow(&self, _: &mut View<'_>) -> Result<(), Conflict> {
        Ok(())
    }
}

fn true_count(literals: &[Literal], values: &[u32]) -> usize {
    literals.iter().filter(|literal| literal.values().contains(values[literal.cell.index()])).count()
}

impl Case {
    pub(super) fn new(seed: u64, only_items: bool) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let (cells, values) = [(10, 2), (7, 3), (5, 4), (5, 5)][random.next_u32() as usize % 4];
        let least = [0, 1, 62, 120][random.next_u32() as usize % 4];
        let mut case = Self { model: Model::new(cells, least..least + values).unwrap(), tests: Vec::new(), random };
        for _ in 0..2 + case.below(6) {
            let sort = case.below(if only_items { 5 } else { 10 });
            case.add_rule(sort, only_items);
        }
        case
    }

    pub(super) fn of(model: Model, seed: u64) -> Self {
        Self { model, tests: Vec::new(), random: Pcg32::seed_from_u64(seed) }
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    /// A cell may come twice.
    fn cells(&mut self) -> Vec<Cell> {
        let first = self.below(10);
        let count = self.model.cells().len();
        (0..2 + self.below(3))
            .map(|step| Cell::new((first + step + usize::from(self.below(12) == 0)) % count))
            .collect()
    }

    pub(super) fn literals(&mut self, positive: bool) -> Vec<Literal> {
        let cells = self.cells();
        let literal = |cell: Cell| {
            let domain: Vec<u32> = self.model.domain(cell).iter().collect();
            let value = domain[self.random.next_u32() as usize % domain.len()];
            if positive || !self.random.next_u32().is_multiple_of(3) { cell.is(value) } else { cell.is_not(value) }
        };
        cells.into_iter().map(literal).collect()
    }

    pub(super) fn add_rule(&mut self, sort: usize, positive: bool) {
        let cells = self.cells();
        let literals = self.literals(positive);
        let posted = literals.clone();
        let scope = cells.clone();
        let salt = self.random.next_u32() % 3;
        let sum = move |values: &mut dyn Iterator<Item = u32>| values.sum::<u32>() % 3 != salt;
        let test: Test = match sort {
            0 => {
                self.model.post(AllDifferent::new(scope));
                Box::new(move |v| cells.iter().map(|c| v[c.index()]).collect::<BTreeSet<_>>().len() == cells.len())
            }
            1 => {
                self.model.post(Declares(move |setup: &mut Setup| setup.exactly_one(posted.clone())));
                Box::new(move |v| true_count(&literals, v) == 1)
            }
            2 => {
                self.model.post(Declares(move |setup: &mut Setup| setup.at_most_one(posted.clone())));
                Box::new(move |v| true_count(&literals, v) <= 1)
            }
            3 => {
                let coloured =
                    move |setup: &mut Setup| setup.at_most_one_colour(posted.iter().copied().zip([0, 0, 1, 1]));
                self.model.post(Declares(coloured));
                Box::new(move |v| true_count(&literals[..2], v) == 0 || true_count(&literals[2..], v) == 0)
            }
            4 => {
                self.model.restrict(literals[0].cell, literals[0].values());
                Box::new(move |v| true_count(&literals[..1], v) == 1)
            }
            5 => {
                self.model.post(Declares(move |setup: &mut Setup| setup.at_least_one(posted.clone())));
                Box::new(move |v| true_count(&literals, v) >= 1)
            }
            6 | 7 => {
                let low = cells[0];
                let high = cells[1];
                self.model.post(from_fn([low, high], move |view| {
                    view.keep(low, Values::below(view.max(high) + 1))?;
                    view.keep(high, Values::between(view.min(low), 200))
                }));
                Box::new(move |v| v[low.index()] <= v[high.index()])
            }
            // A rule that prunes nothing, and only objects once all its cells are fixed.
            _ => {
                self.model.post(from_fn(scope.clone(), move |view| {
                    let values: Option<Vec<u32>> = scope.iter().map(|&cell| view.value(cell)).collect();
                    Conflict::unless(values.is_none_or(|values| sum(&mut values.into_iter())))
                }));
                Box::new(move |v| sum(&mut cells.iter().map(|cell| v[cell.index()])))
            }
        };
        self.tests.push(test);
    }

    pub(super) fn brute_force(&self) -> Answers {
        let mut all = vec![Vec::new()];
        for domain in self.model.cells().map(|cell| self.model.domain(cell)) {
            all =
                all.iter().flat_map(|start| domain.iter().map(move |value| [&start[..], &[value]].concat())).collect();
        }
        all.into_iter().filter(|values| self.tests.iter().all(|test| test(values))).collect()
    }
}

#[track_caller]
pub(super) fn assert_finds(found: impl Iterator<Item = Solution>, expected: &Answers, seed: u64) {
    let mut found: Vec<Vec<u32>> = found.map(|solution| solution.0).collect();
    found.sort();
    assert!(found.iter().eq(expected), "seed {seed}: found {}, expected {}", found.len(), expected.len());
}

/// The plain search, with nothing beside it.
pub(super) fn tree(model: &Model) -> impl Iterator<Item = Solution> + use<> {
    let limits = Limits::new();
    let network = model.network(&Limits::new()).unwrap();
    model.start().map(|start| Driver::new(Tree::new(model, &network, start, &limits))).into_iter().flatten()
}

pub(super) fn answers(found: impl Iterator<Item = Solution>) -> Answers {
    found.map(|solution| solution.0).collect()
}

#[test]
fn a_part_with_no_setup_is_enforced_beside_one_that_declares_its_cells() {
    struct Ten([Cell; 2]);

    impl Constraint for Ten {
        fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
            let total: Option<u32> = self.0.iter().map(|&cell| view.value(cell)).sum();
            Conflict::unless(total.is_none_or(|total| total == 10))
        }
    }

    let cells = [0, 1].map(Cell::new);
    let pair = || (AllDifferent::new(cells), Ten(cells));
    let list = || vec![Box::new(Ten(cells)) as Box<dyn Constraint>, Box::new(AllDifferent::new(cells))];
    let rules: [Box<dyn Constraint>; 4] =
        [Box::new(pair()), Box::new(list()), Box::new(AnyOf::new([pair()])), Box::new(AnyOf::new([list()]))];
    for rule in rules {
        let mut model = Model::new(2, 1..=9).unwrap();
        model.post(rule);
        assert_eq!(model.solutions().count(), 8);
        Check::model(model.clone()).assert_matches(|v| v[0] != v[1] && v[0] + v[1] == 10);
        model.give(cells[0], 1);
        model.give(cells[1], 2);
        assert_eq!(model.clashes_with(&[], 2, &Limits::new()).unwrap().len(), 1);
    }
}
