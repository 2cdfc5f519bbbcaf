//! The search on words against the plain tree, on seeded random lists.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::Words;
use super::search::Restarting;
use crate::constraints::{Lexicon, Sum, Word};
use crate::engine::tests::{answers, assert_finds, tree};
use crate::engine::walk::Walk;
use crate::engine::{Cell, Limits, Model};
use crate::grid::Grid;
use crate::lanes::instruction_sets;

/// An open grid whose lines are all different words.
fn open_grid(grid: &Grid, letters: &[u8], lexicon: &Lexicon) -> Model {
    let mut model = grid.model(letters.iter().map(|&letter| letter.into())).unwrap();
    let lines: Vec<Vec<Cell>> = grid.lines().map(|(_, line)| line).collect();
    for line in &lines {
        model.post(Word::new(line.clone(), lexicon).unlike(&lines));
    }
    model
}

fn random_model(seed: u64) -> Model {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let letters: Vec<u8> = (0..9).map(|letter| letter * [1, 7, 15][seed as usize % 3]).collect();
    let mut words = Vec::new();
    for (length, count) in [(3, 36), (4, 400)] {
        for _ in 0..count {
            let word: Vec<u8> = (0..length).map(|_| letters[below(letters.len())]).collect();
            words.push((word, below(1 + seed as usize % 5) as i64));
        }
    }
    let lexicon = Lexicon::scored(words).unwrap();
    let mut model = open_grid(&Grid::new(3, 4).unwrap(), &letters, &lexicon);
    match seed % 4 {
        0 => model.give(Cell::new(5), letters[1].into()),
        1 => _ = model.post(Sum::new([0, 7].map(Cell::new), letters[8].into())),
        2 => _ = model.post(Word::new([0, 5, 0, 11].map(Cell::new), &lexicon).unlike([[1, 2, 3, 4].map(Cell::new)])),
        _ => {}
    }
    model
}

#[test]
fn it_agrees_with_the_tree_at_every_level_however_it_is_paused() {
    let mut solved = 0;
    for seed in 0..36 {
        let model = random_model(seed);
        let network = model.network(&Limits::new()).unwrap();
        assert!(Words::suit(&network));
        let expected = answers(tree(&model));
        solved += usize::from(expected.len() > 1);
        for level in instruction_sets() {
            let words = Arc::new(Words::new(&network));
            let shuffle = (seed % 7 == 0).then_some(seed);
            let mut walk = Restarting::new(words, model.start().unwrap(), shuffle, &Limits::new());
            walk.driver.search_mut().state.level = level;
            let mut found = Vec::new();
            while walk.report().end.is_none() {
                found.extend(walk.next_within(1 + seed));
            }
            assert_finds(found.into_iter(), &expected, seed);
        }
        assert_finds(model.solutions(), &expected, seed);
        assert_eq!(
            model.count_share(crate::engine::Shard::WHOLE, 2, &Limits::new()).unwrap().solutions(),
            expected.len() as u128
        );
    }
    assert!(solved > 20);
}

#[test]
fn the_first_solution_has_poor_words_only_where_it_must() {
    let letters: Vec<u8> = (0..8).collect();
    let is_good = |word: &[u8]| word.iter().sum::<u8>() % 3 == 0 && word != [7, 7, 7];
    let all = (0..512_u32).map(|number| [number / 64, number / 8 % 8, number % 8].map(|letter| letter as u8));
    let lexicon = Lexicon::scored(all.map(|word| (word, i64::from(is_good(&word))))).unwrap();
    let grid = Grid::new(3, 3).unwrap();
    let mut model = open_grid(&grid, &letters, &lexicon);
    for cell in 0..3 {
        model.give(Cell::new(cell), 7);
    }
    let solution = model.solutions().next().unwrap();
    let spelt = |line: Vec<Cell>| Vec::from_iter(line.into_iter().map(|cell| solution[cell] as u8));
    let poor: BTreeSet<Vec<u8>> = grid.lines().map(|(_, line)| spelt(line)).filter(|word| !is_good(word)).collect();
    assert_eq!(poor, BTreeSet::from([vec![7, 7, 7]]));
}
