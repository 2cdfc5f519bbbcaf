//! Puzzles that a short argument refutes, and that a search alone would take for ever over.

use gridwright::definition::{Context, Definition, Status, Task};
use gridwright::engine::Limits;
use serde_json::{Value, json};

fn drawing(side: usize, token: impl Fn(usize, usize) -> &'static str) -> String {
    (0..side).map(|row| (0..side).map(|column| token(row, column)).collect::<String>() + "\n").collect()
}

fn blank(side: usize) -> String {
    drawing(side, |_, _| ".")
}

#[track_caller]
fn assert_settled_at_once(keys: &Value, status: Status) {
    let context = Context::default().with_limits(Limits::new().guesses(50));
    let outcome = Definition::parse(&keys.to_string(), &context).unwrap().run(Task::Solve, &context).unwrap();
    assert_eq!(outcome.status(), status, "{keys}");
}

#[test]
fn pieces_of_one_size_cannot_fill_an_area_that_is_no_multiple_of_it() {
    for (kind, side) in [("heteromino", 10), ("four-cells", 9), ("five-cells", 9), ("pentominous", 8)] {
        assert_settled_at_once(&json!({ "kind": kind, "grid": blank(side) }), Status::None);
    }
    // The whole is a multiple, and the parts of 40 and 50 cells are not.
    let cut = drawing(10, |row, _| if row == 4 { "#" } else { "." });
    assert_settled_at_once(&json!({ "kind": "heteromino", "grid": cut }), Status::None);
    let step = (1..=10).map(|column| if column < 3 { (4, column) } else { (5, column) });
    let mut borders: Vec<_> = step.map(|(row, column)| format!("r{row}c{column}-r{}c{column}", row + 1)).collect();
    borders.push("r5c2-r5c3".into());
    assert_settled_at_once(&json!({ "kind": "pentominous", "grid": blank(10), "borders": borders }), Status::None);
}

#[test]
fn the_same_goes_for_any_exact_cover() {
    let items: Vec<String> = (0..100).map(|item| format!("i{item}")).collect();
    let threes = (0..100).flat_map(|first| (1..5).map(move |gap| [0, 1, 2].map(|at| (first + at * gap) % 100)));
    let options: Vec<String> = threes.map(|three| three.map(|item| items[item].as_str()).join(" ")).collect();
    assert_settled_at_once(&json!({ "kind": "exact-cover", "items": items, "options": options }), Status::None);
}

#[test]
fn halves_need_as_many_grey_cells_as_white() {
    let grey = drawing(10, |row, column| if column % 2 == 0 && (row, column) != (4, 4) { "g" } else { "." });
    assert_settled_at_once(&json!({ "kind": "double-choco", "grey": grey, "grid": blank(10) }), Status::None);
}

#[test]
fn rectangles_of_given_sizes_must_add_up_to_the_board() {
    let grid = drawing(24, |row, column| match (row % 2, column % 4) {
        _ if (row, column) == (12, 13) => "6",
        (0, 1) => "8",
        _ => ".",
    });
    assert_settled_at_once(&json!({ "kind": "shikaku", "grid": grid }), Status::None);
}

#[test]
fn no_path_lies_where_no_pair_can_reach() {
    assert_settled_at_once(&json!({ "kind": "numberlink", "grid": blank(12) }), Status::None);
    // The top row and the second are pairs, and shut off the rest.
    let shut_off = format!("12345678\n12345678\n{}", blank(8));
    assert_settled_at_once(&json!({ "kind": "numberlink", "grid": shut_off }), Status::Unique);
}

#[test]
fn no_loop_visits_all_of_an_odd_number_of_places() {
    let one_room = drawing(15, |_, _| "a");
    for keys in [
        json!({ "kind": "simple-loop", "grid": blank(15) }),
        json!({ "kind": "detour", "rooms": one_room, "grid": blank(15) }),
        json!({ "kind": "masyu", "grid": blank(15), "full": true }),
        json!({ "kind": "slitherlink", "grid": blank(14), "full": true }),
    ] {
        assert_settled_at_once(&keys, Status::None);
    }
}
