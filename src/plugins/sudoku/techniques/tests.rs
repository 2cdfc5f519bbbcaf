//! The techniques against the true solutions of random puzzles.

use std::collections::BTreeMap;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::analysis::remove_givens;
use crate::constraints::AllDifferent;
use crate::engine::{Cell, Limits};
use crate::grid::Grid;

struct Puzzle {
    shape: (usize, usize),
    givens: Vec<u8>,
    solution: Vec<u32>,
}

impl Puzzle {
    /// A minimal puzzle that depends on the seed alone, and not on the order in which the engine searches.
    fn random((height, width): (usize, usize), seed: u64) -> Self {
        let size = height * width;
        let mut random = Pcg64::seed_from_u64(seed);
        let grid = Grid::new(size, size).unwrap();
        let mut model = grid.model(1..=size as u32).unwrap();
        for house in grid.rows().chain(grid.columns()).chain(grid.regions(|row, column| (row / height, column / width)))
        {
            model.post(AllDifferent::new(house));
        }
        for cell in grid.cells() {
            let mut digits: Vec<u32> = (1..=size as u32).collect();
            digits.sort_by_cached_key(|_| random.next_u32());
            let with = |digit: u32| {
                let mut model = model.clone();
                model.give(cell, digit);
                model.solutions().next().map(|_| model)
            };
            model = digits.into_iter().find_map(with).unwrap();
        }
        let mut order: Vec<[Cell; 1]> = grid.cells().map(|cell| [cell]).collect();
        order.sort_by_cached_key(|_| random.next_u32());
        let mut givens = vec![0; size * size];
        let minimal = remove_givens(&model, order, &Limits::new()).unwrap();
        for (cell, digit) in minimal.givens() {
            givens[cell.index()] = digit as u8;
        }
        Puzzle { shape: (height, width), givens, solution: model.givens().map(|(_, digit)| digit).collect() }
    }

    fn board(&self) -> CandidateGrid {
        let board = CandidateGrid::new(self.shape.0, self.shape.1, self.givens.iter().map(|&digit| digit.into()));
        board.known_unique().worded((1..=self.shape.0 * self.shape.1).map(|digit| digit.to_string()))
    }

    fn check(&self, board: &CandidateGrid, step: &Step) {
        let context = format!("{step:?} in {:?}", self.givens);
        assert!(step.placed.is_none_or(|placed| self.solution[placed.cell] == placed.digit), "{context}");
        for removed in &step.removed {
            assert!(self.solution[removed.cell] != removed.digit, "{context}");
            assert!(board.candidates(removed.cell).contains(removed.digit), "{context}");
        }
    }

    /// Solves the puzzle, and checks on the way what the other techniques would have done. Returns every step seen.
    fn climb(&self) -> Vec<Step> {
        let mut board = self.board();
        let mut seen = Vec::new();
        let mut hardest = 0;
        while !board.is_full() {
            let step = next_step(&board, u32::MAX).expect("a puzzle with one solution is explained to the end");
            // The long chains are slow, so they are tried only where the puzzle gets harder.
            let reach = if step.rating > hardest.max(40) { u32::MAX } else { 65 };
            let others = TECHNIQUES.iter().filter(|(lowest, _)| step.rating > 25 && (26..=reach).contains(lowest));
            for step in others.filter_map(|(_, find)| find(&board)).chain([step.clone()]) {
                self.check(&board, &step);
                seen.push(step);
            }
            hardest = hardest.max(step.rating);
            board.apply(&step);
        }
        let rating = |ceiling: u32| {
            steps_up_to(self.shape.0, self.shape.1, &self.givens, ceiling)?.iter().map(|step| step.1).max()
        };
        assert_eq!((rating(hardest), rating(hardest - 1)), (Some(hardest), None));
        seen
    }
}

#[test]
fn no_step_removes_the_true_value() {
    let mut examples = BTreeMap::new();
    for step in (0..80).flat_map(|seed| Puzzle::random((3, 3), seed).climb()) {
        examples.entry(step.technique).or_insert(step);
    }
    let mut examples: Vec<Step> = examples.into_values().collect();
    examples.sort_by_key(|step| step.rating);
    let lines: Vec<String> =
        examples.iter().map(|step| format!("{} {}: {}", step.rating, step.technique, step.reason)).collect();
    insta::assert_snapshot!("one_of_each_technique", lines.join("\n"));
}

#[test]
fn other_box_shapes_are_explained_too() {
    for (seed, shape) in (0..).zip([(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (2, 5)].repeat(3)) {
        assert!(!Puzzle::random(shape, seed).climb().is_empty());
    }
}

#[test]
fn uniqueness_is_never_assumed_without_proof() {
    for seed in 0..20 {
        let mut puzzle = Puzzle::random((3, 3), seed);
        // A minimal puzzle less one given has several solutions, and a sound step keeps them all.
        *puzzle.givens.iter_mut().find(|digit| **digit != 0).unwrap() = 0;
        let mut board = CandidateGrid::new(3, 3, puzzle.givens.iter().map(|&digit| digit.into()));
        while let Some(step) = next_step(&board, 65) {
            puzzle.check(&board, &step);
            board.apply(&step);
        }
        assert!(!board.is_full());
    }
}
