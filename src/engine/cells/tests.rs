//! Every search against brute force, on seeded random models.

use std::collections::BTreeSet;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::assisted::Assisted;
use super::learn::{Finding, Learner};
use super::plan::Plan;
use super::solutions::Run;
use super::tree::Tree;
use super::*;
use crate::constraints::{AllDifferent, ExactCover};
use crate::engine::{Driver, End, Limits, Shard};

type Test = Box<dyn Fn(&[u32]) -> bool>;
type Answers = BTreeSet<Vec<u32>>;

/// A model, and its rules stated plainly.
struct Case {
    model: Model,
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
    fn new(seed: u64, only_items: bool) -> Self {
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

    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    /// A cell may come twice.
    fn cells(&mut self) -> Vec<Cell> {
        let (first, count) = (self.below(10), self.model.cells().len());
        (0..2 + self.below(3))
            .map(|step| Cell::new((first + step + usize::from(self.below(12) == 0)) % count))
            .collect()
    }

    fn literals(&mut self, positive: bool) -> Vec<Literal> {
        let cells = self.cells();
        let literal = |cell: Cell| {
            let domain: Vec<u32> = self.model.domain(cell).iter().collect();
            let value = domain[self.random.next_u32() as usize % domain.len()];
            if positive || !self.random.next_u32().is_multiple_of(3) { cell.is(value) } else { cell.is_not(value) }
        };
        cells.into_iter().map(literal).collect()
    }

    fn add_rule(&mut self, sort: usize, positive: bool) {
        let (cells, literals) = (self.cells(), self.literals(positive));
        let (posted, scope, salt) = (literals.clone(), cells.clone(), self.random.next_u32() % 3);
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
                let (low, high) = (cells[0], cells[1]);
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

    fn brute_force(&self) -> Answers {
        let mut all = vec![Vec::new()];
        for domain in self.model.cells().map(|cell| self.model.domain(cell)) {
            all =
                all.iter().flat_map(|start| domain.iter().map(move |value| [&start[..], &[value]].concat())).collect();
        }
        all.into_iter().filter(|values| self.tests.iter().all(|test| test(values))).collect()
    }
}

#[track_caller]
fn assert_finds(found: impl Iterator<Item = Solution>, expected: &Answers, seed: u64) {
    let mut found: Vec<Vec<u32>> = found.map(|solution| solution.0).collect();
    found.sort();
    assert!(found.iter().eq(expected), "seed {seed}: found {}, expected {}", found.len(), expected.len());
}

fn learned(model: &Model) -> impl Iterator<Item = Solution> + use<> {
    let mut learner = Learner::new(model, &Limits::new());
    std::iter::from_fn(move || match learner.search(u64::MAX, &Limits::new()) {
        Finding::Solution(solution) => Some(solution),
        Finding::NoMore | Finding::Undecided => None,
    })
}

/// The tree with a learner that starts at once.
fn eager(model: &Model, limits: &Limits) -> Assisted<Driver<Tree>> {
    Assisted::new(Driver::new(Tree::new(model, limits)), model, limits).with_head_start(3000)
}

#[test]
fn every_search_finds_what_brute_force_does() {
    let mut lanes = 0;
    for seed in 0..500 {
        let case = Case::new(seed, seed % 3 == 0);
        let (model, expected) = (&case.model, case.brute_force());
        lanes += usize::from(matches!(model.plan(), Plan::Lanes(_)));
        assert_finds(model.solutions(), &expected, seed);
        assert_finds(Driver::new(Tree::new(model, &Limits::new())), &expected, seed);
        assert_finds(learned(model), &expected, seed);
        let mut both = eager(model, &Limits::new());
        assert_finds(std::iter::from_fn(|| both.next()), &expected, seed);
        let mut shuffled = model.clone();
        shuffled.shuffle(seed);
        assert_finds(shuffled.solutions(), &expected, seed);
    }
    assert!(lanes > 100);
}

#[test]
fn counts_stay_exact_with_a_learner_with_limits_and_in_shares() {
    for seed in 500..700 {
        let case = Case::new(seed, seed % 3 == 0);
        let (model, expected) = (&case.model, case.brute_force().len() as u128);
        assert_eq!(eager(model, &Limits::new()).tally(), expected, "seed {seed}");
        let mut limited = eager(model, &Limits::new().solutions(100));
        assert_eq!(limited.tally(), expected.min(100), "seed {seed}");
        assert_eq!(limited.end(), Some(if expected < 100 { End::Exhausted } else { End::Limit }));
        let share = |number| model.count_share(Shard::new(number, 3).unwrap(), number as usize, &Limits::new());
        assert_eq!((1..=3).map(|number| share(number).unwrap().solutions()).sum::<u128>(), expected);
    }
}

/// Nearly full Latin squares, with rules of every sort that one of their solutions may or may not meet.
#[test]
fn the_search_on_houses_agrees_with_the_tree() {
    let mut solved = 0;
    for seed in 0..120 {
        let side = [4, 5, 7, 12][seed as usize % 4];
        let model = Model::new(side * side, 1..=side as u32).unwrap();
        let mut case = Case { model, tests: Vec::new(), random: Pcg32::seed_from_u64(seed) };
        for line in 0..side {
            case.model.post(AllDifferent::new((0..side).map(|index| Cell::new(line * side + index))));
            case.model.post(AllDifferent::new((0..side).map(|index| Cell::new(index * side + line))));
        }
        for cell in 3 * side..side * side {
            let value = (cell / side + cell % side) % side + 1;
            case.model.give(Cell::new(cell), value as u32);
        }
        for sort in [8, [0, 4, 5][case.below(3)], 4 + case.below(6)] {
            case.add_rule(sort, false);
        }
        assert!(matches!(case.model.plan(), Plan::SmallLatin(_) | Plan::LargeLatin(_)));
        let expected: Answers = Driver::new(Tree::new(&case.model, &Limits::new())).map(|found| found.0).collect();
        solved += usize::from(!expected.is_empty());
        assert_finds(case.model.solutions(), &expected, seed);
    }
    assert!(solved > 30);
}

/// Covers with items too large for a lane, and enough options to be compacted.
#[test]
fn the_bitset_search_agrees_with_the_tree() {
    let mut solved = 0;
    for seed in 0..40 {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut model = Model::new(120 + 10 * seed as usize, 0..=1).unwrap();
        let mut cover = ExactCover::new(12);
        for cell in model.cells() {
            let mut items: BTreeSet<usize> = (0..7).map(|_| random.next_u32() as usize % 16).collect();
            items.insert(cell.index() % 12);
            let mut colour = || Some(random.next_u32() % 3).filter(|&colour| colour > 0 || seed % 2 == 0);
            cover.coloured_option(cell.is(1), items.into_iter().map(|item| (item, colour())));
        }
        model.post(cover);
        model.give(Cell::new(0), u32::from(seed % 8 == 0));
        assert!(matches!(model.plan(), Plan::Bitset(_)));
        let expected: Answers = Driver::new(Tree::new(&model, &Limits::new())).map(|solution| solution.0).collect();
        assert_eq!(model.count(&Limits::new()).unwrap().solutions(), expected.len() as u128);
        solved += usize::from(!expected.is_empty());
        assert_finds(model.solutions(), &expected, seed);
    }
    assert!(solved > 20);
}

/// Enough conflicts for restarts and for clauses to be forgotten, with rules that only `narrow` can explain.
#[test]
fn the_learner_lists_every_way_to_place_nine_queens() {
    let mut model = Model::new(9, 0..9).unwrap();
    model.post(AllDifferent::new(model.cells()));
    for (a, b) in model.cells().flat_map(|a| (0..9).map(move |b| (a, Cell::new(b)))).filter(|(a, b)| a != b) {
        let distance = a.index().abs_diff(b.index()) as u32;
        model.post(from_fn([a, b], move |view| {
            view.value(a).map_or(Ok(()), |column| view.retain(b, |other| other.abs_diff(column) != distance))
        }));
    }
    let expected: Answers = model.solutions().map(|solution| solution.0).collect();
    assert_eq!(expected.len(), 352);
    assert_finds(learned(&model), &expected, 0);
}
