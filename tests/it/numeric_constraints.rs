//! Sums, products, relations and counts against plain statements of them.

use gridwright::constraints::{AllDifferent, Cardinality, Comparison, Consecutive, Count, Product, Relation, Sum};
use gridwright::engine::{Cell, Model, Values};
use gridwright::testing::Check;

const COMPARISONS: [Comparison; 6] = [
    Comparison::Equal,
    Comparison::NotEqual,
    Comparison::Less,
    Comparison::AtMost,
    Comparison::Greater,
    Comparison::AtLeast,
];

fn cells(count: usize) -> impl Iterator<Item = Cell> + Clone {
    (0..count).map(Cell::new)
}

fn distinct(values: &[u32]) -> bool {
    (1..values.len()).all(|index| !values[..index].contains(&values[index]))
}

fn weighted_sum(values: &[u32], weights: &[i32]) -> i64 {
    values.iter().zip(weights).map(|(&value, &weight)| i64::from(value) * i64::from(weight)).sum()
}

#[test]
fn sums_meet_each_comparison() {
    let weights = [1, -1, 3, -2, 1];
    for comparison in COMPARISONS {
        Check::constraint(5, 0..=4, Sum::weighted(cells(5).zip(weights), comparison, 4))
            .assert_matches(|values| comparison.holds(weighted_sum(values, &weights), 4));
    }
}

#[test]
fn short_equations_prune_fully() {
    let cases =
        [([1, 1, 1], 14), ([1, 1, -1], 0), ([-1, 1, -1], -3), ([10, -1, -1], 9), ([2, 3, -4], 1), ([0, 1, 1], 8)];
    for (weights, total) in cases {
        for values in [vec![0, 1, 2, 3, 4, 5, 6, 7, 8, 9], vec![1, 2, 5, 7, 30, 31], vec![1, 3, 4, 32, 33, 127]] {
            let sum = Sum::weighted(cells(3).zip(weights), Comparison::Equal, total);
            let adds_up = |values: &[u32]| weighted_sum(values, &weights) == total;
            Check::constraint(3, values.clone(), sum.clone()).full_pruning().assert_matches(adds_up);
            Check::constraint(3, values, sum.distinct()).assert_matches(|values| adds_up(values) && distinct(values));
        }
    }
}

#[test]
fn cages_of_small_and_large_digits() {
    for (count, values, total) in [(4, 1..=9, 17), (5, 0..=7, 21), (4, 5..=16, 35), (4, 1..=9, 9)] {
        Check::constraint(count, values, Sum::new(cells(count), total).distinct())
            .assert_matches(|values| distinct(values) && i64::from(values.iter().sum::<u32>()) == total);
    }
}

#[test]
fn a_sum_may_know_of_groups_that_differ() {
    let weights = [1, 1, 1, -1, -1, 1];
    for (comparison, total) in [(Comparison::Equal, 0), (Comparison::Equal, 12), (Comparison::AtMost, -1)] {
        let mut model = Model::new(6, 1..=5).unwrap();
        model.post((AllDifferent::new(cells(3)), AllDifferent::new(cells(6).skip(3))));
        let same_half = |a: Cell, b: Cell| a.index() / 3 == b.index() / 3;
        model.post(Sum::weighted(cells(6).zip(weights), comparison, total).assuming_distinct(same_half));
        Check::model(model).assert_matches(|values| {
            values.chunks(3).all(distinct) && comparison.holds(weighted_sum(values, &weights), total)
        });
    }
}

#[test]
fn sums_with_repeated_cells_many_cells_or_vast_numbers() {
    let repeated = [(0, 1), (1, 2), (0, 1), (2, 1), (2, -1)].map(|(cell, weight)| (Cell::new(cell), weight));
    Check::constraint(3, 1..=5, Sum::weighted(repeated, Comparison::Equal, 8))
        .assert_matches(|values| 2 * values[0] + 2 * values[1] == 8);
    Check::constraint(70, 0..=1, Sum::new(cells(70), 3))
        .cases(20)
        .assert_matches(|values| values.iter().sum::<u32>() == 3);
    for (total, holds) in [(i64::MIN, true), (i64::MAX, false)] {
        let terms = cells(2).zip([i32::MIN, i32::MAX]);
        Check::constraint(2, [0, 127], Sum::weighted(terms.clone(), Comparison::Greater, total))
            .assert_matches(|_| holds);
        Check::constraint(2, [0, 127], Sum::weighted(terms, Comparison::Equal, total)).assert_matches(|_| false);
    }
}

#[test]
fn products() {
    let product = |values: &[u32]| values.iter().map(|&value| u64::from(value)).product::<u64>();
    for target in [0, 1, 24, 35, u64::MAX] {
        let check = Check::constraint(4, 0..=6, Product::new(cells(4), target));
        check.full_pruning().assert_matches(|values| product(values) == target);
    }
    Check::constraint(7, 1..=4, Product::new(cells(7), 144)).assert_matches(|values| product(values) == 144);
    Check::constraint(2, 1..=9, Product::new([0, 1, 0].map(Cell::new), 36))
        .assert_matches(|values| values[0] * values[0] * values[1] == 36);
    let knowing = Product::new(cells(3), 36).assuming_distinct(|a, b| a.index() + b.index() == 1);
    Check::constraint(3, 1..=9, (AllDifferent::new(cells(2)), knowing))
        .assert_matches(|values| values[0] != values[1] && product(values) == 36);
}

#[test]
fn relations_prune_fully() {
    let related = |a: u32, b: u32| (a * 3 + b) % 7 < 2;
    for values in [vec![1, 2, 3, 4, 5, 6, 7, 8, 9], vec![0, 5, 63, 64, 100, 127]] {
        let relation = Relation::new(values.clone(), related);
        let check = |count, constraint| Check::constraint(count, values.clone(), constraint);
        check(4, relation.along(cells(4))).full_pruning().assert_matches(|v| v.windows(2).all(|v| related(v[0], v[1])));
        check(1, relation.between(Cell::new(0), Cell::new(0))).assert_matches(|v| related(v[0], v[0]));
        check(2, relation.along([0, 1, 0].map(Cell::new)))
            .assert_matches(|v| related(v[0], v[1]) && related(v[1], v[0]));
    }
}

#[test]
fn counts_prune_fully() {
    for (comparison, target) in COMPARISONS.into_iter().flat_map(|comparison| [0, 1, 2, 4].map(|n| (comparison, n))) {
        let count = Count::new(cells(4), Values::between(1, 2), comparison, target);
        let counted = |values: &[u32]| values.iter().filter(|value| (1..=2).contains(*value)).count();
        let check = Check::constraint(4, 0..=3, count).cases(40);
        check.full_pruning().assert_matches(|values| comparison.holds(counted(values), target));

        let literals = [Cell::new(0).is(1), Cell::new(1).is_not(2), Cell::new(2).is(0), Cell::new(0).is_not(0)];
        let truths =
            |v: &[u32]| [v[0] == 1, v[1] != 2, v[2] == 0, v[0] != 0].into_iter().filter(|&truth| truth).count();
        let check = Check::constraint(3, 0..=2, Count::literals(literals, comparison, target)).cases(40);
        check.assert_matches(|values| comparison.holds(truths(values), target));
    }
}

#[test]
fn cardinality() {
    let times = |values: &[u32], value| values.iter().filter(|&&held| held == value).count();
    Check::constraint(5, 0..=4, Cardinality::new(cells(5), [(1, 2..=3), (2, 1..=5), (3, 0..=1), (1, 0..=2)]))
        .assert_matches(|values| times(values, 1) == 2 && times(values, 2) >= 1 && times(values, 3) <= 1);
    Check::constraint(3, 0..=3, Cardinality::new([0, 0, 1, 2].map(Cell::new), [(1, 2..=2), (2, 1..=1)]))
        .assert_matches(|v| times(&[v[0], v[0], v[1], v[2]], 1) == 2 && times(&[v[0], v[0], v[1], v[2]], 2) == 1);
}

#[test]
fn consecutive_values_make_a_run() {
    for (count, values) in [(1, 0..=3), (3, 1..=6), (4, 0..=4), (3, 123..=127), (4, 1..=3)] {
        let spread = |values: &[u32]| values.iter().max().unwrap() - values.iter().min().unwrap();
        Check::constraint(count, values, Consecutive::new(cells(count)))
            .assert_matches(|values| distinct(values) && spread(values) as usize == count - 1);
    }
}
