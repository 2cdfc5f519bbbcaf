//! Holds the kernel to the general engine, at every instruction-set level that this machine has.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{ALL_DIGITS, Answer, Batch, CELLS, Candidates, End, GUESS_BUDGET, Verdict, solve, solve_at_level};
use crate::constraints::AllDifferent;
use crate::engine::{Cell, Limits, Model};
use crate::grid::Grid;
use crate::lanes::instruction_sets;

const LIMIT: u64 = 40;

fn rules() -> Model {
    let grid = Grid::new(9, 9).unwrap();
    let mut model = grid.model(1..=9).unwrap();
    for house in grid.rows().chain(grid.columns()).chain(grid.regions(|row, column| (row / 3, column / 3))) {
        model.post(AllDifferent::new(house));
    }
    model
}

fn general_count(rules: &Model, candidates: &Candidates) -> u64 {
    let mut model = rules.clone();
    for (cell, mask) in candidates.iter().enumerate() {
        model.restrict(Cell::new(cell), (1..=9).filter(|digit| mask >> (digit - 1) & 1 == 1).collect());
    }
    model.solutions_within(&Limits::new().solutions(LIMIT)).count() as u64
}

fn full_grid(rules: &Model, random: &mut Pcg32) -> Candidates {
    let mut model = rules.clone();
    model.shuffle(random.next_u64());
    let solution = model.solutions().next().unwrap();
    std::array::from_fn(|cell| 1 << (solution.values()[cell] - 1))
}

/// Puzzles of 22 givens and up. Every fourth has a given overwritten, which may or may not clash.
fn random_givens(rules: &Model, count: usize, seed: u64) -> Vec<Candidates> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut puzzle = |index: usize| {
        let mut cells = full_grid(rules, &mut random);
        for _ in 0..[0, 40, 70, 85, 100][index % 5] {
            cells[random.next_u32() as usize % CELLS] = ALL_DIGITS;
        }
        if index.is_multiple_of(4) {
            cells[random.next_u32() as usize % CELLS] = 1 << (random.next_u32() % 9);
        }
        cells
    };
    (0..count).map(&mut puzzle).collect()
}

/// Pencil marks alone. Every third puzzle may have lost a digit of the grid that it was made from.
fn random_marks(rules: &Model, count: usize, seed: u64) -> Vec<Candidates> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut puzzle = |index: usize| {
        let mut cells = full_grid(rules, &mut random).map(|digit| (digit | random.next_u32() as u16) & ALL_DIGITS);
        if index.is_multiple_of(3) {
            cells[index % CELLS] &= random.next_u32() as u16;
        }
        cells
    };
    (0..count).map(&mut puzzle).collect()
}

fn line(givens: &Candidates) -> String {
    let symbol = |&mask: &u16| if mask == ALL_DIGITS { '.' } else { char::from(b'1' + mask.trailing_zeros() as u8) };
    givens.iter().map(symbol).chain(['\n']).collect()
}

/// Cells past the end of the text are blank.
fn parse(text: &[u8]) -> Candidates {
    let given = |cell: usize| text.get(cell).filter(|symbol| symbol.is_ascii_digit());
    std::array::from_fn(|cell| given(cell).map_or(ALL_DIGITS, |digit| 1 << (digit - b'1')))
}

fn masks(digits: [u8; CELLS]) -> Candidates {
    digits.map(|digit| 1 << (digit - 1))
}

fn alone(candidates: &Candidates, limit: u64) -> Answer {
    solve(candidates, limit, &mut || false)
}

#[test]
fn one_puzzle_gets_the_general_engines_count_and_the_same_answer_at_every_level() {
    let rules = rules();
    let mut counts = std::collections::BTreeSet::new();
    for candidates in random_givens(&rules, 300, 1).iter().chain(&random_marks(&rules, 60, 2)) {
        let answer = alone(candidates, LIMIT);
        assert_eq!(answer.count, general_count(&rules, candidates), "{candidates:?}");
        assert_eq!(answer.end, if answer.count == LIMIT { End::Limit } else { End::Exhausted });
        assert_eq!(answer.solution.is_some(), answer.count > 0);
        if let Some(solution) = answer.solution.map(masks) {
            assert_eq!(general_count(&rules, &std::array::from_fn(|cell| solution[cell] & candidates[cell])), 1);
        }
        for level in instruction_sets() {
            assert_eq!(solve_at_level(level, candidates, LIMIT, &mut || false), answer, "{level:?}");
        }
        counts.insert(answer.count);
    }
    assert!([0, 1, 2, LIMIT].iter().all(|count| counts.contains(count)), "{counts:?}");
}

#[test]
fn a_batch_says_what_each_puzzle_says_alone_whatever_its_neighbours() {
    let mut puzzles: Vec<_> =
        random_givens(&rules(), 300, 3).into_iter().map(|p| (line(&p), alone(&p, LIMIT))).collect();
    for level in instruction_sets() {
        let mut batch = Batch::at_level(level);
        for size in [1, 15, 17, 300] {
            puzzles.rotate_left(7);
            for group in puzzles.chunks(size) {
                let text: String = group.iter().map(|(line, _)| line.as_str()).collect();
                assert_eq!(batch.solve(text.as_bytes(), LIMIT), text.len());
                for (index, (line, answer)) in group.iter().enumerate() {
                    assert_eq!(batch.count(index), Some(answer.count), "{level:?} {line}");
                    if answer.end == End::Exhausted {
                        assert_eq!(batch.tallies[index].guesses, answer.guesses, "{level:?} {line}");
                    }
                    if answer.count == 1 {
                        assert_eq!(
                            batch.unique_lines(index..batch.len())[..CELLS],
                            answer.solution.unwrap().map(|digit| b'0' + digit)
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_batch_takes_only_the_leading_plain_lines() {
    let solved = line(&full_grid(&rules(), &mut Pcg32::seed_from_u64(4)));
    let plain = format!("{solved}0.{}\r\n{}\n11{}\n", &solved[2..CELLS], ".".repeat(81), ".".repeat(79));
    let mut others = vec![solved[1..].to_owned(), format!("1{solved}"), solved[..CELLS].to_owned(), "\n".to_owned()];
    for (place, symbol) in (0..CELLS).zip(["/", ":", "-", " ", "n", "\r", "\0"].iter().cycle()) {
        others.push(format!("{}{symbol}{}{solved}", &solved[..place], &solved[place + 1..]));
    }
    for level in instruction_sets() {
        let mut batch = Batch::at_level(level);
        for other in &others {
            assert_eq!(batch.solve(format!("{plain}{other}").as_bytes(), 2), plain.len(), "{other}");
            let verdicts: Vec<_> = (0..batch.len()).map(|index| batch.verdict(index)).collect();
            assert_eq!(verdicts, [Verdict::Unique, Verdict::Unique, Verdict::Multiple, Verdict::None]);
            assert_eq!(batch.unique_lines(0..batch.len()), solved.repeat(2).as_bytes());
            assert_eq!(batch.unique_lines(2..batch.len()), b"");
        }
    }
}

#[test]
fn a_batch_may_hold_more_puzzles_than_a_lane_can_number() {
    let rules = rules();
    let mut random = Pcg32::seed_from_u64(5);
    let text = (0..7).map(|_| line(&full_grid(&rules, &mut random))).collect::<String>().repeat(9400);
    let mut batch = Batch::new();
    batch.solve(text.as_bytes(), 2);
    assert!(batch.unique_lines(0..batch.len()) == text.as_bytes());
}

#[test]
fn a_batch_hands_back_a_count_that_runs_over_its_budget() {
    let mut batch = Batch::new();
    batch.solve(line(&[ALL_DIGITS; CELLS]).as_bytes(), u64::MAX);
    assert_eq!((batch.count(0), batch.verdict(0), batch.tallies[0].guesses), (None, Verdict::Undecided, GUESS_BUDGET));
}

#[test]
fn a_long_count_runs_until_it_is_stopped_and_leaves_nothing_behind() {
    let mut polls = 0;
    let answer = solve(&[ALL_DIGITS; CELLS], u64::MAX, &mut || {
        polls += 1;
        polls == 30
    });
    assert_eq!(answer.end, End::Stopped);
    assert!(answer.guesses > GUESS_BUDGET);
    assert_eq!(alone(&masks(answer.solution.unwrap()), 2).count, 1);
}

#[test]
fn a_sparse_grid_on_which_guessing_leads_nowhere_is_handed_back() {
    let text = b"..........6.....4153.....7...........7..5.6.3.........3.12.9...6...4...5........9\n";
    let candidates = parse(text);
    assert_eq!(alone(&candidates, 2).end, End::GaveUp);
    let mut batch = Batch::new();
    batch.solve(text, 2);
    assert_eq!(batch.verdict(0), Verdict::Undecided);
}
