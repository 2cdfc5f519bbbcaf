//! Checks generated puzzles against what was asked for, with the solver and the rater as judges.

use std::time::Duration;

use super::{Difficulty, Generator, Symmetry};
use crate::ErrorKind;
use crate::definition::{Context, Definition, Engine, Status, Task};
use crate::engine::{Cell, Limits};
use crate::plugins::sudoku::{Sudoku, SudokuSheet};

fn givens(puzzle: &Sudoku) -> Vec<(Cell, u32)> {
    puzzle.sheet().unwrap().givens.clone()
}

fn make(generator: &Generator, count: u64, engine: Engine) -> Vec<Sudoku> {
    generator.puzzles(0..count, &Context::default().with_engine(engine)).unwrap().map(Result::unwrap).collect()
}

fn run(puzzle: &Sudoku, task: Task) -> crate::definition::Outcome {
    Definition::new(puzzle.clone()).run(task, &Context::default().with_engine(Engine::General)).unwrap()
}

fn assert_unique(puzzle: &Sudoku) {
    assert_eq!(run(puzzle, Task::Solve).status(), Status::Unique, "{puzzle:?}");
}

fn assert_minimal(puzzle: &Sudoku) {
    assert_unique(puzzle);
    for spared in 0..givens(puzzle).len() {
        let mut sheet: SudokuSheet = puzzle.sheet().unwrap().into_owned();
        sheet.givens.remove(spared);
        assert_eq!(run(&Sudoku::new(sheet, puzzle.rules().to_vec()), Task::Solve).status(), Status::Multiple);
    }
}

fn with_rules(keys: &str) -> Generator {
    let definition = Definition::parse(&format!("kind = 'sudoku'\n{keys}"), &Context::default()).unwrap();
    Generator::with_rules_of(definition.get().unwrap())
}

#[test]
fn a_puzzle_is_the_same_alone_in_a_group_and_from_the_general_engine() {
    let plain = Generator::new(9);
    let fussy = plain.clone().symmetry(Symmetry::HalfTurn).minimal(true);
    for generator in [plain.clone().difficulty(Difficulty::Hard), plain, fussy] {
        let together: Vec<_> = make(&generator, 24, Engine::Auto).iter().map(givens).collect();
        let alone: Vec<_> = (0..24).map(|seed| givens(&generator.puzzle(seed).unwrap())).collect();
        assert_eq!(together, alone);
        assert_eq!(make(&generator, 2, Engine::General).iter().map(givens).collect::<Vec<_>>(), together[..2]);
        assert!(together.array_windows().all(|[first, second]| first != second));
    }
}

#[test]
fn every_size_gives_one_solution() {
    for size in [4, 6, 8, 9, 12, 16] {
        let puzzle = Generator::new(size).puzzle(1).unwrap();
        assert_unique(&puzzle);
        assert!(givens(&puzzle).len() < size * size / 2);
    }
}

#[test]
fn a_minimal_puzzle_needs_every_given() {
    let requests = [
        Generator::new(9),
        Generator::new(9).symmetry(Symmetry::HalfTurn),
        Generator::new(9).difficulty(Difficulty::Easy),
        Generator::new(6).symmetry(Symmetry::Diagonal),
        with_rules("size = 6\nrules = [{ type = 'anti-knight' }]"),
    ];
    for request in requests {
        make(&request.minimal(true), 3, Engine::Auto).iter().for_each(assert_minimal);
    }
}

#[test]
fn the_givens_keep_to_the_symmetry() {
    type Image = fn(usize, usize) -> (usize, usize);
    let quarter_turn: Image = |row, column| (column, 8 - row);
    let mirror: Image = |row, column| (row, 8 - column);
    let cases: [(Symmetry, Image); 6] = [
        (Symmetry::HalfTurn, |row, column| (8 - row, 8 - column)),
        (Symmetry::QuarterTurn, quarter_turn),
        (Symmetry::Mirror, mirror),
        (Symmetry::Diagonal, |row, column| (column, row)),
        (Symmetry::Full, quarter_turn),
        (Symmetry::Full, mirror),
    ];
    for (symmetry, image) in cases {
        for puzzle in make(&Generator::new(9).symmetry(symmetry).difficulty(Difficulty::Easy), 4, Engine::Auto) {
            let places: Vec<_> = givens(&puzzle).iter().map(|(cell, _)| (cell.index() / 9, cell.index() % 9)).collect();
            assert!(places.len() < 50 && places.iter().all(|&(row, column)| places.contains(&image(row, column))));
            assert_unique(&puzzle);
        }
    }
}

#[test]
fn the_rater_agrees_with_the_difficulty() {
    let grades = [
        (Difficulty::Easy, 1.0..=1.5),
        (Difficulty::Medium, 1.6..=2.5),
        (Difficulty::Hard, 2.6..=4.9),
        (Difficulty::Expert, 5.0..=12.0),
    ];
    for (difficulty, ratings) in grades {
        for (size, count) in [(9, 6), (8, 1)] {
            for puzzle in make(&Generator::new(size).difficulty(difficulty), count, Engine::Auto) {
                let rating: f64 = run(&puzzle, Task::Rate).field("rating").unwrap();
                assert!(ratings.contains(&rating), "{difficulty:?} {size}x{size} is rated {rating}");
            }
        }
    }
}

#[test]
fn a_template_lends_its_regions_and_rules_but_not_its_givens() {
    let keys = "grid = '11..............'\nregions = \"aaab\\nacbb\\nccbd\\ncddd\"\n\
                rules = [{ type = 'killer-cage', sum = 3, cells = ['r1c1', 'r1c2'] }]";
    let puzzle = with_rules(keys).puzzle(3).unwrap();
    assert_unique(&puzzle);
    let solved = puzzle.solve().unwrap();
    let digit = |row: usize, column: usize| solved.grid().unwrap()[row][column].parse::<u32>().unwrap();
    assert_eq!(digit(0, 0) + digit(0, 1), 3);
    assert_eq!(digit(1, 0), digit(0, 3), "the first region and the first row differ only in these cells");
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let cases = [
        (Generator::new(25).minimal(true), "up to 16x16"),
        (Generator::new(7), "does not divide into boxes"),
        (Generator::new(0), "side"),
        (Generator::new(usize::MAX), "side"),
        (with_rules("size = 4\nrules = [{ type = 'anti-king' }]"), "no grid obeys these rules"),
        (with_rules("candidates = { r1c1 = [1, 2] }").difficulty(Difficulty::Easy), "to a difficulty"),
    ];
    for (request, reason) in cases {
        let error = request.puzzle(0).unwrap_err();
        assert!(error.message().contains(reason), "{error}");
    }
}

#[test]
fn a_time_out_is_reported_for_each_seed() {
    let context = Context::default().with_limits(Limits::new().timeout(Duration::ZERO));
    let results = Generator::new(9).puzzles(0..3, &context).unwrap();
    assert_eq!(results.map(|result| result.unwrap_err().kind()).collect::<Vec<_>>(), [ErrorKind::Stopped; 3]);
}
