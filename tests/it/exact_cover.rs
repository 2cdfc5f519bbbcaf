//! The `exact-cover` kind and the DLX format.

use gridwright::definition::{Context, Definition, Status, Task};
use gridwright::engine::Limits;
use gridwright::grid::{Grid, Step};
use gridwright::{Error, ErrorKind};

const COLOURED: &str = "| a comment\n\na b c | u v\na u:1\n  | another\nb u:1 v\nb u:2\nc v\nc u:1\nc u\n";

fn lines(text: &str) -> Vec<String> {
    let context = Context::default();
    let solutions = Definition::read(text, &context).unwrap().solutions(&context).unwrap();
    let mut lines: Vec<String> = solutions.map(|outcome| outcome.to_line()).collect();
    lines.sort();
    lines
}

#[test]
fn a_colour_is_shared_and_an_uncoloured_use_is_not() {
    assert_eq!(lines(COLOURED), ["1 2 5"]);
}

#[test]
fn identical_options_count_separately() {
    assert_eq!(lines("a b\na\na\nb"), ["1 3", "2 3"]);
}

#[test]
fn an_item_with_no_option_leaves_no_solution() {
    assert_eq!(lines("a b c\na\nb\n"), ["none"]);
}

#[test]
fn an_option_with_no_required_item_is_left_out_with_a_warning() {
    let context = Context::default();
    let outcome = Definition::read("a | u\nu\na\n", &context).unwrap().run(Task::Solve, &context).unwrap();
    assert_eq!((outcome.to_line().as_str(), outcome.warnings().len()), ("2", 1));
}

#[test]
fn dlx_and_definitions_round_trip() {
    let context = Context::default();
    let toml = Definition::read(COLOURED, &context).unwrap().export("toml", &context).unwrap();
    let dlx = Definition::parse(&toml, &context).unwrap().export("dlx", &context).unwrap();
    assert_eq!(dlx, "a b c | u v\na u:1\nb u:1 v\nb u:2\nc v\nc u:1\nc u\n");
    let long = Definition::parse(include_str!("../../puzzles/exact-cover/rota.toml"), &context).unwrap();
    assert!(long.export("dlx", &context).unwrap_err().to_string().contains("`north` is not a DLX colour"));
}

#[test]
fn spaces_outside_the_options_do_not_make_dlx_a_grid() {
    for spare in ["   ", "|  a comment"] {
        let text = format!("a b c | d\na d\nb c\na b\nc\n{spare}\n");
        assert_eq!(Definition::read(&text, &Context::default()).unwrap().kind(), "exact-cover");
    }
}

#[test]
fn mistakes_name_their_line() {
    let context = Context::default().with_option("kind", "exact-cover");
    let files = [
        "| only a comment\n",
        "a a\na\n",
        "a | u | v\na\n",
        "ninechars\nninechars\n",
        "a:b\na\n",
        "a b\n\na\nz\n",
        "a b\na b a\n",
        "a | u\na:1\n",
        "a | u\na u:12\n",
        "a | u\na u:\n",
    ];
    let errors = files.map(|file| Definition::read(file, &context).unwrap_err().to_string());
    insta::assert_snapshot!(errors.join("\n"));
}

/// The number of ways to tile a board with dominoes.
fn tilings(height: usize, width: usize, limits: Limits) -> Result<(u128, Status), Error> {
    let grid = Grid::new(height, width)?;
    let mut lines = vec![grid.cells().map(|cell| grid.name(cell)).collect::<Vec<_>>().join(" ")];
    lines.extend(grid.pairs(&Step::SIDES).map(|(a, b)| format!("{} {}", grid.name(a), grid.name(b))));
    let context = Context::default().with_limits(limits);
    let outcome = Definition::read(&lines.join("\n"), &context)?.run(Task::Count, &context)?;
    Ok((outcome.count().unwrap(), outcome.status()))
}

#[test]
fn remembered_counts_are_exact_keep_to_limits_and_never_wrap() {
    // A strip two cells wide has a Fibonacci number of tilings.
    let fibonacci = (0..150).fold((1u128, 1), |(a, b), _| (b, a + b)).0;
    assert_eq!(tilings(150, 2, Limits::new()), Ok((fibonacci, Status::Counted)));
    assert_eq!(tilings(150, 2, Limits::new().solutions(12_345)), Ok((12_345, Status::Limit)));
    assert_eq!(tilings(6, 6, Limits::new()), Ok((6728, Status::Counted)));
    assert_eq!(tilings(6, 6, Limits::new().solutions(6729)), Ok((6728, Status::Counted)));
    assert_eq!(tilings(190, 2, Limits::new()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn shares_of_a_count_with_wide_items_are_even() {
    let squares = (0..9).flat_map(|row| (0..9).map(move |column| (row, column)));
    let options = squares.map(|(r, c)| format!("r{r} c{c} a{} b{}\n", r + c, 8 + r - c)).collect::<String>();
    let names = |letter: char, count| (0..count).map(|index| format!("{letter}{index} ")).collect::<String>();
    let queens = format!("{}{}| {}{}\n{options}", names('r', 9), names('c', 9), names('a', 17), names('b', 17));
    let shares = [1, 2, 3].map(|number| {
        let context = Context::default().with_shard(gridwright::engine::Shard::new(number, 3).unwrap());
        Definition::read(&queens, &context).unwrap().run(Task::Count, &context).unwrap().count().unwrap()
    });
    assert!(shares.iter().sum::<u128>() == 352 && shares.iter().all(|&share| share < 352 / 2), "{shares:?}");
}
