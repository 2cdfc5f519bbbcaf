//! Benchmarks for the numbers that are tuned in `engine/solve/learn`, on random puzzles that make each of them matter.
//!
//! One search's time is mostly luck, so each figure is the total of several puzzles.

use std::time::Duration;

use criterion::Criterion;
use gridwright::definition::{Context, Definition, Detail, Status, Task};
use gridwright::engine::Cell;
use gridwright::grid::{Grid, Step};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

const PUZZLES: u64 = 8;

fn below(random: &mut Pcg32, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

fn drawing(tokens: &[String], side: usize) -> String {
    Vec::from_iter(tokens.chunks(side).map(|row| row.join(" "))).join("\n")
}

fn time(criterion: &mut Criterion, name: &str, task: Task, make: impl Fn(&mut Pcg32) -> Value) {
    let context = Context::default().with_detail(Detail::Line);
    let read = |seed| Definition::parse(&make(&mut Pcg32::seed_from_u64(seed)).to_string(), &context).unwrap();
    let puzzles = Vec::from_iter((0..PUZZLES).map(read));
    criterion.benchmark_group("learner").bench_function(name, |bencher| {
        bencher.iter(|| {
            for puzzle in &puzzles {
                let status = puzzle.run(task, &context).unwrap().status();
                assert!(matches!(status, Status::Unique | Status::Multiple | Status::Solved), "{status}");
            }
        });
    });
}

/// The loop runs round a random tree of cells, and three cells in five have their number.
fn slitherlink(random: &mut Pcg32, side: usize) -> Value {
    let grid = Grid::new(side, side).unwrap();
    let mut is_inside = vec![false; grid.area()];
    let mut frontier = vec![Cell::new(grid.area() / 2 + side / 2)];
    while !frontier.is_empty() {
        let cell = frontier.swap_remove(below(random, frontier.len()));
        let inside = |step: &Step| grid.step(cell, *step).is_some_and(|next| is_inside[next.index()]);
        let ring = Step::RING.map(|step| inside(&step));
        let changes = (0..8).filter(|&place| ring[place] != ring[(place + 1) % 8]).count();
        if !is_inside[cell.index()] && changes <= 2 && Step::SIDES.iter().filter(|step| inside(step)).count() <= 1 {
            is_inside[cell.index()] = true;
            frontier.extend(grid.neighbours(cell, &Step::SIDES));
        }
    }
    let edges = |cell: Cell| {
        let inside = |step: &&Step| grid.step(cell, **step).is_some_and(|next| is_inside[next.index()]);
        Step::SIDES.iter().filter(|step| inside(step) != is_inside[cell.index()]).count()
    };
    let token = |cell| if below(random, 5) < 3 { edges(cell).to_string() } else { ".".to_owned() };
    json!({"kind": "slitherlink", "grid": drawing(&Vec::from_iter(grid.cells().map(token)), side)})
}

/// A random path through every cell, by backbiting, is cut wherever it would touch itself.
fn numberlink(random: &mut Pcg32, side: usize) -> Value {
    let grid = Grid::new(side, side).unwrap();
    let snake = |at: usize| if (at / side).is_multiple_of(2) { at } else { at / side * side + side - 1 - at % side };
    let mut path = Vec::from_iter((0..grid.area()).map(|at| Cell::new(snake(at))));
    for _ in 0..2 * grid.area() {
        let bitten = grid.step(path[0], Step::SIDES[below(random, 4)]);
        if let Some(place) = path.iter().position(|&cell| Some(cell) == bitten) {
            path[..place].reverse();
        }
        if below(random, 2) == 0 {
            path.reverse();
        }
    }
    let mut tokens = vec![".".to_owned(); grid.area()];
    let mut start = 0;
    let mut pairs = 0;
    for end in 1..=path.len() {
        let touches = |cell| grid.neighbours(cell, &Step::SIDES).any(|next| path[start..end - 1].contains(&next));
        if path.get(end).is_none_or(|&cell| touches(cell)) {
            if end - start > 1 {
                pairs += 1;
                tokens[path[start].index()] = pairs.to_string();
                tokens[path[end - 1].index()] = pairs.to_string();
            }
            start = end;
        }
    }
    json!({"kind": "numberlink", "grid": drawing(&tokens, side)})
}

/// Noise of this density leaves line solving little to go on.
fn nonogram(random: &mut Pcg32, side: usize) -> Value {
    let is_black = Vec::from_iter((0..side * side).map(|_| below(random, 100) < 40));
    let runs = |line: Vec<bool>| Vec::from_iter(line.split(|black| !black).map(<[_]>::len).filter(|&run| run > 0));
    let rows = is_black.chunks(side).map(|row| runs(row.to_vec()));
    let columns = (0..side).map(|column| runs(is_black[column..].iter().step_by(side).copied().collect()));
    json!({"kind": "nonogram", "rows": Vec::from_iter(rows), "columns": Vec::from_iter(columns)})
}

fn main() {
    let mut criterion =
        Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200)).configure_from_args();
    // `Turn`. The second has ten times the cells of the first.
    time(&mut criterion, "probing/30x30", Task::Solve, |random| slitherlink(random, 30));
    time(&mut criterion, "probing/95x95", Task::Solve, |random| slitherlink(random, 95));
    // `Nearby`
    time(&mut criterion, "nearby", Task::Solve, |random| numberlink(random, 16));
    // `Beliefs`
    time(&mut criterion, "beliefs", Task::First, |random| nonogram(random, 25));
    criterion.final_summary();
}
