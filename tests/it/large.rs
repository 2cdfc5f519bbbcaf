//! Large puzzles: a genre stops when it is told to, and what would not fit in memory is refused.

use gridwright::ErrorKind;
use gridwright::definition::{Context, Definition, Status, Task};
use gridwright::engine::{Cancel, Constraint, Limits, from_fn};
use gridwright::grid::Grid;
use gridwright::rules::Puzzle;
use serde_json::json;

fn cancellable(side: usize) -> (Puzzle, Cancel) {
    let cancel = Cancel::new();
    let context = Context::default().with_limits(Limits::new().cancel_with(cancel.clone()));
    (Puzzle::new(Grid::new(side, side).unwrap(), &context).unwrap(), cancel)
}

/// Runs the command with so many kilobytes of address space.
#[cfg(target_os = "linux")]
fn run_within(kilobytes: usize, arguments: &str, input: &str) -> crate::support::Run {
    use std::process::{Command, Stdio};

    let mut capped = Command::new("sh");
    capped.args([
        "-c",
        &format!(r#"ulimit -v {kilobytes} && exec "$0" {arguments}"#),
        env!("CARGO_BIN_EXE_gridwright"),
    ]);
    capped.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    crate::support::finish(capped, input.as_bytes())
}

#[test]
fn a_list_of_pieces_ends_soon_after_the_work_is_cancelled() {
    let (puzzle, cancel) = cancellable(20);
    let pieces = puzzle.pieces(puzzle.squares(|_, _| true));
    let all = (1..=20).map(|side| side * side).sum();
    assert_eq!(pieces.iter().count(), all);
    cancel.cancel();
    assert!(pieces.iter().count() < all);
    assert!(puzzle.grid().cells().all(|cell| pieces.over(cell).next().is_none()));
    assert_eq!(puzzle.board().unwrap_err().kind(), ErrorKind::Stopped);
}

#[test]
fn looking_for_squares_stops_even_if_none_fits() {
    let (puzzle, cancel) = cancellable(200);
    cancel.cancel();
    assert_eq!(puzzle.squares(|_, _| panic!("it has been cancelled")).count(), 0);
}

#[test]
fn the_squares_that_fit_are_those_of_the_grid_that_pass_the_test() {
    let grid = Grid::new(6, 8).unwrap();
    let grid = grid.clone().without(grid.cell(2, 5));
    let puzzle = Puzzle::new(grid.clone(), &Context::default()).unwrap();
    let fits = |cell: gridwright::engine::Cell, side: usize| !(cell.index() + side).is_multiple_of(19);
    let expected: Vec<_> = grid.squares().filter(|(side, cells)| cells.iter().all(|&it| fits(it, *side))).collect();
    assert!(expected.iter().any(|square| square.0 == 3));
    assert_eq!(puzzle.squares(fits).collect::<Vec<_>>(), expected);
}

#[test]
fn a_constraint_counts_towards_the_size_by_what_it_watches() {
    let (puzzle, _) = cancellable(200);
    _ = puzzle.shading();
    let watch_all = || -> Box<dyn Constraint> { from_fn(puzzle.grid().cells(), |_| Ok(())) };
    (0..500).for_each(|_| puzzle.rule("it looks at everything", watch_all()));
    assert!(puzzle.board().unwrap_err().message().contains("too large"));
}

#[test]
fn a_large_square_jam_of_small_squares_is_answered() {
    let keys = json!({ "kind": "square-jam", "grid": ("1".repeat(100) + "\n").repeat(100) });
    let context = Context::default();
    let outcome = Definition::parse(&keys.to_string(), &context).unwrap().run(Task::Solve, &context).unwrap();
    assert_eq!(outcome.status(), Status::None);
}

#[test]
#[cfg(target_os = "linux")]
fn numbers_that_measure_groups_are_read_off_a_draft_in_little_memory() {
    let arguments = "generate aquapelago --size 16 --difficulty easy --seed 1 --format line --threads 1";
    let run = run_within(150_000, arguments, "");
    assert!(run.code == 0 && run.out.starts_with("https://puzz.link/p?aquapelago/16/16/"), "{run:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_list_that_there_is_no_memory_for_is_refused() {
    let options = r#""a","#.repeat(1_500_000) + r#""b""#;
    for input in [
        format!(r#"{{"kind":"exact-cover","items":["a","b"],"options":[{options}]}}"#),
        format!("kind = 'exact-cover'\nitems = ['a', 'b']\noptions = [{options}]"),
        "a b c d e f\n".to_owned() + &"a b c d e\n".repeat(800_000),
    ] {
        let run = run_within(480_000, "solve --threads 1", &input);
        assert!(run.code == 2 && run.err.contains("MB, which is not free"), "{run:?}");
    }
}
