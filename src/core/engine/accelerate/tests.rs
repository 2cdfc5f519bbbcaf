//! Each accelerator against the plain tree, on seeded random models.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::Accelerator;
use super::cover::{Cover, ItemRows};
use super::houses::{HouseMasks, Houses};
use crate::constraints::{AllDifferent, ExactCover};
use crate::engine::propagate::Network;
use crate::engine::tests::{Case, answers, assert_finds, tree};
use crate::engine::{Cell, Limits, Model, Solution};

fn network(model: &Model) -> Arc<Network> {
    model.network(&Limits::new()).unwrap()
}

fn found_by(accelerator: impl Accelerator, model: &Model) -> impl Iterator<Item = Solution> {
    let mut walk = model.start().ok().map(|start| Arc::new(accelerator).walk(start, None, &Limits::new()));
    std::iter::from_fn(move || walk.as_mut()?.next_within(u64::MAX))
}

#[test]
fn the_bitset_search_agrees_with_the_tree_on_items_of_every_sort() {
    let mut tried = 0;
    for seed in 0..400 {
        let model = Case::new(seed, true).model;
        if let Some(cover) = Cover::new(&network(&model)) {
            assert_finds(found_by(ItemRows::new(cover), &model), &answers(tree(&model)), seed);
            tried += 1;
        }
    }
    assert!(tried > 50);
}

/// Nearly full Latin squares, with rules of every sort that one of their solutions may or may not meet.
#[test]
fn the_search_on_houses_agrees_with_the_tree() {
    let mut solved = 0;
    for seed in 0..120 {
        let side = [4, 5, 7, 12][seed as usize % 4];
        let model = Model::new(side * side, 1..=side as u32).unwrap();
        let mut case = Case::of(model, seed);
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
        assert!(HouseMasks::<4>::suit(&network(&case.model)));
        let expected = answers(tree(&case.model));
        solved += usize::from(!expected.is_empty());
        assert_finds(found_by(Houses::<4>::new(&network(&case.model)), &case.model), &expected, seed);
        assert_finds(case.model.solutions(), &expected, seed);
    }
    assert!(solved > 30);
}

/// Covers with enough options to be compacted.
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
        let cover = Cover::new(&network(&model)).filter(ItemRows::suit).unwrap();
        let expected = answers(tree(&model));
        assert_eq!(model.count(&Limits::new()).unwrap().solutions(), expected.len() as u128);
        solved += usize::from(!expected.is_empty());
        assert_finds(found_by(ItemRows::new(cover), &model), &expected, seed);
    }
    assert!(solved > 20);
}

/// Dominoes on a strip, of which a few squares may stay alone. Each choice forces thousands more.
#[test]
fn the_bitset_search_agrees_with_the_tree_on_wide_rows() {
    let squares = 4200;
    let alone = [1000, 1001, 3000, 3001];
    let mut model = Model::new(squares - 1 + alone.len(), 0..=1).unwrap();
    let mut cover = ExactCover::new(squares);
    let options = (1..squares).map(|square| vec![square - 1, square]).chain(alone.map(|square| vec![square]));
    for (cell, items) in model.cells().zip(options) {
        cover.option(cell.is(1), items);
    }
    model.post(cover);
    let expected = answers(tree(&model));
    assert!(expected.len() > 3);
    assert_finds(found_by(ItemRows::new(Cover::new(&network(&model)).unwrap()), &model), &expected, 0);
}
