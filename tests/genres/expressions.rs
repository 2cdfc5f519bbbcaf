//! Random conditions and quantities against plain evaluation. Hidden cells must neither lose a solution nor repeat one.

use gridwright::definition::Task;
use gridwright::rules::prelude::*;

use crate::board::Dice;
use crate::harness::{STANDARD, rounds};

const CELLS: usize = 6;
const SHADINGS: usize = 1 << CELLS;

/// An expression, and its value for each shading. Bit n of a shading's number is cell n.
type Truth<'p> = (Condition<'p>, [bool; SHADINGS]);
type Number<'p> = (Quantity<'p>, [i64; SHADINGS]);

fn each<T>(value: impl FnMut(usize) -> T) -> [T; SHADINGS] {
    std::array::from_fn(value)
}

struct Maker<'p> {
    dice: Dice,
    black: Area<'p>,
    /// What has been made so far, to be used again.
    made: Vec<Truth<'p>>,
}

impl<'p> Maker<'p> {
    fn truths(&mut self, most: usize, depth: usize) -> Vec<Truth<'p>> {
        (0..self.dice.between(0, most)).map(|_| self.truth(depth)).collect()
    }

    fn leaf(&mut self) -> Truth<'p> {
        let (cell, is_true) = (self.dice.below(CELLS), self.dice.one_in(2));
        match self.dice.below(12) {
            0 => (is_true.into(), [is_true; SHADINGS]),
            1 | 2 if !self.made.is_empty() => self.made[self.dice.below(self.made.len())],
            _ if is_true => (self.black.at(Cell::new(cell)), each(|it| it >> cell & 1 == 1)),
            _ => (!self.black.at(Cell::new(cell)), each(|it| it >> cell & 1 == 0)),
        }
    }

    fn table<const N: usize>(&mut self, depth: usize) -> Truth<'p> {
        let passes = Vec::from_iter((0..1 << N).map(|_| self.dice.one_in(2)));
        let test = |row: [bool; N]| passes[row.iter().fold(0, |number, &bit| 2 * number + usize::from(bit))];
        let parts: [Truth<'p>; N] = std::array::from_fn(|_| self.truth(depth));
        (TruthTable::new(test).of(parts.map(|part| part.0)), each(|it| test(parts.map(|part| part.1[it]))))
    }

    fn truth(&mut self, depth: usize) -> Truth<'p> {
        let Some(depth) = depth.checked_sub(1).filter(|_| !self.dice.one_in(6)) else { return self.leaf() };
        let made = match self.dice.below(16) {
            choice @ 0..6 => {
                let ((a, x), (b, y)) = (self.truth(depth), self.truth(depth));
                match choice {
                    0 => (a & b, each(|it| x[it] && y[it])),
                    1 => (a | b, each(|it| x[it] || y[it])),
                    2 => (a.implies(b), each(|it| !x[it] || y[it])),
                    3 => (a.iff(b), each(|it| x[it] == y[it])),
                    4 => (a.shared(), x),
                    _ => (!a, x.map(|it| !it)),
                }
            }
            choice @ 6..8 => {
                let parts = self.truths(4, depth);
                let conditions = parts.iter().map(|part| part.0);
                match choice {
                    6 => (all(conditions), each(|it| parts.iter().all(|part| part.1[it]))),
                    _ => (any(conditions), each(|it| parts.iter().any(|part| part.1[it]))),
                }
            }
            8 => self.table::<3>(depth),
            9 if self.dice.one_in(2) => self.table::<1>(depth),
            9 => self.table::<8>(0),
            choice @ 10..14 => {
                let (a, x) = self.number(depth);
                let (b, y) = if self.dice.one_in(2) { self.number(depth) } else { self.constant(&x) };
                match choice {
                    10 => (a.at_least(b), each(|it| x[it] >= y[it])),
                    11 => (a.at_most(b), each(|it| x[it] <= y[it])),
                    _ => (a.is(b), each(|it| x[it] == y[it])),
                }
            }
            _ => {
                let (a, x) = self.number(depth);
                let case = self.constant(&x).1[0];
                (a.cases().get(case as usize).copied().into(), x.map(|it| it == case))
            }
        };
        self.made.push(made);
        made
    }

    /// A constant that is about one of these values.
    fn constant(&mut self, values: &[i64; SHADINGS]) -> Number<'p> {
        let value = values[self.dice.below(SHADINGS)].max(0) + i64::from(self.dice.one_in(6));
        ((value as usize).into(), [value; SHADINGS])
    }

    fn number(&mut self, depth: usize) -> Number<'p> {
        match self.dice.below(if depth == 0 { 4 } else { 9 }) {
            choice @ 0..3 => {
                let parts = self.truths(6, depth.min(1));
                let (conditions, values) =
                    (parts.iter().map(|it| it.0), |at: usize| parts.iter().map(move |it| it.1[at]));
                match choice {
                    0 => (Quantity::run(conditions), each(|at| values(at).take_while(|&it| it).count() as i64)),
                    _ => (count(conditions), each(|at| values(at).filter(|&it| it).count() as i64)),
                }
            }
            3 => {
                let (a, x) = self.truth(depth);
                (a.into(), x.map(i64::from))
            }
            choice => {
                let ((a, x), (b, y), factor) = (self.number(depth - 1), self.number(depth - 1), self.dice.below(5));
                match choice {
                    4 => (a + b, each(|it| x[it] + y[it])),
                    5 => (a - b, each(|it| x[it] - y[it])),
                    6 => (a * factor + b, each(|it| x[it] * factor as i64 + y[it])),
                    7 => (-a + factor, x.map(|it| factor as i64 - it)),
                    _ => ([a, b, a].into_iter().sum(), each(|it| 2 * x[it] + y[it])),
                }
            }
        }
    }
}

#[test]
fn random_rules_have_just_the_solutions_that_evaluation_finds() {
    let (cases, mut telling) = (600 * rounds(), 0);
    for seed in 0..cases {
        let puzzle = Puzzle::new(Grid::new(2, CELLS / 2).unwrap(), &STANDARD).unwrap();
        let mut maker = Maker { dice: Dice::new(&seed.to_string()), black: puzzle.shading(), made: Vec::new() };
        let mut expected = Vec::from_iter(0..SHADINGS);
        for _ in 0..=seed % 2 {
            let (condition, values) = maker.truth(1 + seed % 3);
            puzzle.rule("it is so", condition);
            expected.retain(|&shading| values[shading]);
        }
        // Neither does one that is made and never required.
        let _ = maker.truth(2).0.shared();
        let board = puzzle.board().unwrap();
        let number = |values: &[u32]| (0..CELLS).map(|cell| (values[cell] as usize) << cell).sum::<usize>();
        let mut found = Vec::from_iter(board.model().solutions().map(|solution| number(solution.values())));
        found.sort_unstable();
        assert_eq!(found, expected, "seed {seed}");
        assert_eq!(board.answer(Task::Count, &STANDARD).unwrap().count(), Some(expected.len() as u128), "seed {seed}");
        telling += usize::from((1..SHADINGS).contains(&expected.len()));
    }
    assert!(telling > cases / 2, "only {telling} rules were neither always nor never true");
}

#[test]
fn solutions_that_differ_only_in_a_loose_unknown_are_one() {
    let puzzle = Puzzle::new(Grid::new(1, 3).unwrap(), &STANDARD).unwrap();
    let (black, a, b) = (puzzle.shading(), puzzle.unknown(), puzzle.unknown());
    puzzle.rule(
        "one of the first two is black",
        (a | b) & a.implies(black.at(Cell::new(0))) & b.implies(black.at(Cell::new(1))),
    );
    let board = puzzle.board().unwrap();
    assert_eq!(
        (board.model().solutions().count(), board.answer(Task::Count, &STANDARD).unwrap().count()),
        (6, Some(6))
    );
}

#[test]
fn regions_pass_a_test_of_their_cells() {
    // A 2x2 board has twelve divisions.
    let divisions = |most: usize| {
        let puzzle = Puzzle::new(Grid::new(2, 2).unwrap(), &STANDARD).unwrap();
        puzzle.rule("the regions are small", puzzle.walls().regions().where_each(move |cells| cells.len() <= most));
        puzzle.board().unwrap().model().solutions().count()
    };
    assert_eq!([1, 2, 3, 4].map(divisions), [1, 7, 11, 12]);
}
