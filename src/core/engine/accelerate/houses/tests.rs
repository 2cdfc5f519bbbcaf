//! Holds the sweep to the plain tree, on seeded random models, at every instruction-set level.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::masks::HouseMasks;
use super::relay::{Houses, Relay};
use super::sweep::{Program, Sweep};
use super::weights::Weights;
use crate::constraints::{AllDifferent, Clause, Comparison, Consecutive, Product, Relation, Sum, Table};
use crate::engine::propagate::Meter;
use crate::engine::tests::tree;
use crate::engine::walk::Walk;
use crate::engine::{Cancel, Cell, Conflict, Constraint, End, Limits, Model, Solution, Stats, from_fn};
use crate::lanes::instruction_sets;

/// A Latin square whose first rows are open, under rules that one filling meets or nearly meets.
struct Case {
    model: Model,
    side: usize,
    least: u32,
    random: Pcg32,
}

impl Case {
    fn new(seed: u64) -> Self {
        let (side, open_rows) = [(4, 4), (5, 3), (6, 3), (7, 3), (9, 2), (16, 2)][seed as usize % 6];
        let least = [0, 1, 1, 16][seed as usize / 6 % 4];
        let model = Model::new(side * side, least..least + side as u32).unwrap();
        let mut case = Self { model, side, least, random: Pcg32::seed_from_u64(seed) };
        for line in 0..side {
            case.model.post(AllDifferent::new((0..side).map(|index| Cell::new(line * side + index))));
            case.model.post(AllDifferent::new((0..side).map(|index| Cell::new(index * side + line))));
        }
        for cell in (open_rows * side..side * side).map(Cell::new) {
            case.model.give(cell, case.planted(cell));
        }
        (0..1 + case.below(3)).for_each(|_| case.add_rule(open_rows * side + 2));
        case
    }

    fn planted(&self, cell: Cell) -> u32 {
        self.least + ((cell.index() / self.side + cell.index() % self.side) % self.side) as u32
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn add_rule(&mut self, among: usize) {
        let side = self.side;
        let among = among.min(self.side * self.side);
        let length = [2, 2, 3, 3, 4, 6, 20][self.below(7)];
        let cells: Vec<Cell> = (0..length).map(|_| Cell::new(self.below(among))).collect();
        let row: Vec<Cell> = (self.below(2)..side).take(length).map(Cell::new).collect();
        let sort = self.below(14);
        let slip = i64::from(self.below(4) == 0);
        let salt = self.random.next_u32();
        let weights: &[i32] = [&[1][..], &[-1], &[1, -1], &[1, 1, -1, 2], &[3, -10, 1]][self.below(5)];
        let terms: Vec<(Cell, i32)> = (if sort == 0 { &row } else { &cells })
            .iter()
            .map(|&cell| (cell, weights[self.below(weights.len())]))
            .collect();
        let total: i64 = terms.iter().map(|&(cell, weight)| i64::from(weight) * i64::from(self.planted(cell))).sum();
        let sum = Sum::weighted(terms, Comparison::Equal, total + slip);
        let in_line = |a: Cell, b: Cell| a.index() / side == b.index() / side || a.index() % side == b.index() % side;
        let values = self.model.domain(Cell::new(0));
        let short = cells.iter().copied().take(3);
        let product = self.planted(cells[0]) * self.planted(cells[1]);
        match sort {
            0..=2 => self.model.post(sum.assuming_distinct(in_line)),
            3 if length < 6 => self.model.post(sum.distinct()),
            3 | 4 => self.model.post(Consecutive::new(if slip == 0 { row } else { short.collect() })),
            5 => self.model.post(Relation::new(values, |a, b| (salt >> ((3 * a + 5 * b) % 31)) & 3 != 0).along(short)),
            6 => self
                .model
                .post((AllDifferent::new(short.clone()), Relation::new(values, |a, b| a != b + 1).along(short))),
            7 => self.model.post(AllDifferent::new(short)),
            // The rest declare nothing, or a table.
            8 => self.model.post(from_fn(cells.clone(), move |view| sum.narrow(view))),
            9 => {
                let chain =
                    Relation::new(values, |a, b| if salt.is_multiple_of(2) { a < b } else { a.abs_diff(b) > 1 })
                        .along(row.clone());
                self.model.post(from_fn(row, move |view| chain.narrow(view)))
            }
            10 => self.model.post(from_fn(cells.clone(), move |view| {
                let total: Option<u32> = cells.iter().map(|&cell| view.value(cell)).sum();
                Conflict::unless(total.is_none_or(|total| total % 4 != salt % 4))
            })),
            11 => self.model.post(Clause::new(short.map(|cell| cell.is_not(salt % side as u32 + self.least)))),
            12 => {
                let rows =
                    values.iter().flat_map(|a| values.iter().map(move |b| [a, b, (a * b + salt % 5) % side as u32]));
                let rows = rows.map(|[a, b, c]| [a, b, c + self.least]);
                self.model.post(Table::new([cells[0], cells[1], row[0]], rows).unwrap())
            }
            _ => self.model.post(Product::new(short.take(2), product.into())),
        };
    }

    fn masks(&self) -> HouseMasks<4> {
        HouseMasks::new(&self.model.network(&Limits::new()).unwrap())
    }

    /// A sweep of the whole tree.
    fn sweep(&self, limits: &Limits) -> Option<Sweep> {
        let masks = self.masks();
        let mut meter = Meter::new(limits);
        let weights = Weights::new(&masks.network, masks.houses.len());
        let mut sweep = Sweep::new(Program::new(&masks, &mut meter)?.into(), weights, Stats::default(), meter);
        sweep.add(&self.model.start().ok()?, 0, 0);
        Some(sweep)
    }
}

fn listed(walk: &mut impl Walk, turn: u64) -> Vec<Solution> {
    let mut found = Vec::new();
    while walk.report().end.is_none() {
        found.extend(walk.next_within(turn));
    }
    found
}

fn sorted(mut solutions: Vec<Solution>) -> Vec<Solution> {
    solutions.sort();
    solutions
}

#[test]
fn every_level_finds_the_same_solutions_in_the_same_order() {
    let mut solved = 0;
    let mut handed_over = 0;
    for seed in 0..1200 {
        let case = Case::new(seed);
        let (expected, Some(mut best)) = (sorted(tree(&case.model).collect()), case.sweep(&Limits::new())) else {
            continue;
        };
        let found = listed(&mut best, 5 + seed % 3 * 1000);
        assert_eq!(sorted(found.clone()), expected, "seed {seed}");
        assert!((best.progress() - 1.0).abs() < 1e-9);
        for level in instruction_sets() {
            let mut sweep = case.sweep(&Limits::new()).unwrap();
            sweep.level = level;
            assert_eq!(listed(&mut sweep, 5 + seed % 3 * 1000), found, "seed {seed}, {level:?}");
        }
        let relay =
            || Relay::new(Houses::<4>::new(&case.masks().network).into(), case.model.start().unwrap(), &Limits::new());
        let mut in_turns = relay();
        assert_eq!(sorted(listed(&mut in_turns, 1 + seed % 40)), expected, "seed {seed}");
        assert_eq!(relay().count_within(u64::MAX, u128::MAX), expected.len() as u128, "seed {seed}");
        assert_eq!(relay().count_within(u64::MAX, 40), expected.len().min(40) as u128, "seed {seed}");
        solved += usize::from(!expected.is_empty());
        handed_over += usize::from(in_turns.sweep.is_some());
    }
    assert!(solved > 600 && handed_over > 20, "{solved} solved, {handed_over} handed over");
}

#[test]
fn limits_hold() {
    let mut case = Case::new(4);
    case.model = Model::new(81, 0..9).unwrap();
    (0..9).for_each(|row| _ = case.model.post(AllDifferent::new((0..9).map(|index| Cell::new(row * 9 + index)))));
    let mut limited = case.sweep(&Limits::new()).unwrap();
    assert!(limited.count_within(5000, u128::MAX) > 0);
    assert_eq!((limited.report().stats.guesses(), limited.report().end), (5000, None));

    let cancel = Cancel::new();
    let mut cancelled = case.sweep(&Limits::new().cancel_with(cancel.clone())).unwrap();
    assert_eq!(cancelled.count_within(u64::MAX, 100), 100);
    cancel.cancel();
    cancelled.count_within(u64::MAX, u128::MAX);
    assert_eq!(cancelled.report().end, Some(End::Cancelled));
}
