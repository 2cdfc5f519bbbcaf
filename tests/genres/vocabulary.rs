//! Words of the language against longer ways to say the same, and against counts that are known.

use gridwright::definition::{Definition, Task};
use serde_json::json;

use crate::harness::{Layers, STANDARD, answers};

const BLANK: &str = "...\n...\n...";

fn puzzle(grid: &str, layer: &str, rule: &str) -> Definition {
    let clues = json!({ "grid": { "holds": "numbers", "forms": ["0", "0>", "0,0", "o", "#"] } });
    let genre = json!({ "name": "tried", "clues": clues, "answer": { "it": layer }, "rules": { "it holds": rule } });
    let keys = json!({ "grid": grid, "genre": genre });
    Definition::parse(&keys.to_string(), &STANDARD).unwrap_or_else(|error| panic!("{error}\n{rule}"))
}

fn count(grid: &str, layer: &str, rule: &str) -> u128 {
    let outcome = puzzle(grid, layer, rule).run(Task::Count, &STANDARD);
    outcome.unwrap_or_else(|error| panic!("{error}\n{rule}")).count().unwrap()
}

#[test]
fn what_is_known_is_worked_out_as_in_python() {
    for fact in [
        "7 / 2 == 3 and -7 // 2 == -4 and -7 % 3 == 2 and 2 + 3 * 4 - 1 == 13 and not 1 > 2",
        "[1, 2, 3][1:] == [2, 3] and [1, 2, 3][:-1] == [1, 2] and [1, 2, 3][-1] == 3 and [1][5:2] == []",
        "[[x for x in range(2)]] == [[0, 1]] and [(a, b) for a, b in zip([1, 2], [3])] == [[1, 3]]",
        "[i * x for i, x in enumerate([5, 6], 1)] == [5, 12] and reversed(range(1, 3)) == [2, 1]",
        "sorted(unique([3, 1, 3])) == [1, 3] and index(['a', 'b'], 'b') == 1 and 'n' in 'ne'",
        "pairs_of([1, 2, 3]) == [[1, 2], [1, 3], [2, 3]] and windows([1, 2, 3], 2) == [[1, 2], [2, 3]]",
        "'#' * 2 + str(12) == '##12' and min([4, 2]) + max(1, 5) + abs(-1) == 8",
        "height == 2 and width == 3 and blocks == [r2c2] and len(cells) == 5 and rows[1] == [r2c1, r2c3]",
        "r1c1 + 2 * RIGHT == r1c3 and r2c3 - r1c1 == step(1, 2) and not on_board(r1c1 + UP + DOWN)",
        "ray(r2c1, RIGHT) == [] and beyond(r2c1, RIGHT) == [r2c2, r2c3] and turned(UP) == RIGHT",
        "r2c3.row == 2 and r2c3.column == 3 and cell(2, 3) == r2c3 and distance(r1c1, r2c3) == 3",
        "neighbours(r1c2) == [r1c1, r1c3] and len(pairs(KING)) == 6 and len(stretches) == 6",
        "path('r1c1-r1c3-r2c2') == [r1c1, r1c2, r1c3, r2c2] and joined([r1c1, r1c3, r2c1]) == [[r1c1, r2c1], [r1c3]]",
        "[clue.text for clue in grid] == ['2', 'o', '3>'] and grid[2].arrow == RIGHT and the_one('o') == r1c3",
        "shape([r1c1, r1c2, r2c1]) == shape('.#/##') and len(polyominoes(5)) == 12 and len(placements('##')) == 2",
        "[r1c1, r1c3].around(r1c2) == 2 and count(has_clue(cell) for cell in rim) == 3",
        "let n = 2; let m = n + 1\nif m == 2:\n  False\nelif m == 3:\n  if n == 1: False\nelse: False",
    ] {
        assert_eq!(count("2 . o\n3> # .", "shading", fact), 32, "{fact}");
    }
}

#[test]
fn a_word_has_the_solutions_of_its_longer_form() {
    let islands = "for a, b in pairs(DIAGONALS): not (it[a] and it[b])";
    for (layer, short, long) in [
        ("shading", "for group in it.each_group(2): group.size == 2", "for cell in it: it.around(cell) == 1"),
        ("shading", "pieces(pairs).groups_of(it)", "for cell in it: it.around(cell) == 1"),
        ("shading", "pieces(pairs).groups_of(it, KING)", &format!("for cell in it: it.around(cell) == 1\n{islands}")),
        (
            "shading",
            "it.has_runs(cells[:5], [2, 1])",
            "[it[cell] for cell in cells[:5]] in [[1, 1, 0, 1, 0], [1, 1, 0, 0, 1], [0, 1, 1, 0, 1]]",
        ),
        ("shading", "it.ring_runs(r1c1, [1, 1])", "it[r1c2] and it[r2c1] and not it[r2c2]"),
        ("shading", "it.group_at(r2c2).size == 4", "it.group_size(r2c2, 4)"),
        ("shading", "it.group_at(r2c2, 3).size >= 3", "it.group_size(r2c2, 3)"),
        ("shading", "it == area(cell for cell in rim if it[cell + UP])  or it.size == 9", "it.size % 9 == 0"),
        ("shading", "(it and rim).size == 8", "it.all_of(rim)"),
        ("shading", "let other = hidden_area(); other.size == 3; (other and it) == it", "it.size <= 3"),
        ("shading", "run(it[cell] for cell in rows[0]) == 2", "it.run(r1c1, RIGHT) == 1 and it[r1c1]"),
        (
            "walls",
            "for region in it.each_region(3): region.size == 3",
            "pieces(all_placements(polyominoes(3))).divide(it)",
        ),
        (
            "walls",
            "it.regions(); it.run(r1c1, RIGHT) == 1",
            "it.regions(); not it[r1c1, RIGHT] and it.between(r1c2, r1c3)",
        ),
        ("lines", "it.single_path(r1c1, r3c3)", "it.paths([[r1c1, r3c3]])"),
        ("lines", "it.single_loop()", "it.connected(); for cell in cells: it.degree(cell) in [0, 2]"),
        ("numbers(1, 3)", "it.latin(); it.visible(rows[0], 3)", "it.latin(); it[r1c1] < it[r1c2] < it[r1c3]"),
        ("numbers(1, 3)", "it.latin(); it.product([r1c1, r2c2], 4)", "it.latin(); it[r1c1] * it[r2c2] == 4"),
        ("numbers(1, 3)", "it.latin()", "for line in rows + columns: for a, b in pairs_of(line): it[a] != it[b]"),
        ("numbers(200, 202)", "it.latin(); it[r1c1] - it[r2c2] == 1", "it.latin(); it[r1c1] % 200 == it[r2c2] - 199"),
        ("symbols(['+', '-'])", "it.holding('+').size >= 8", "count(it[cell] != '+' for cell in cells) <= 1"),
    ] {
        let [short_answers, long_answers]: [Vec<Layers>; 2] =
            [short, long].map(|rule| answers(&puzzle(BLANK, layer, rule)));
        assert!((2..1000).contains(&short_answers.len()), "{short}: {}", short_answers.len());
        assert_eq!(short_answers, long_answers, "{short}");
    }
}

#[test]
fn pieces_have_kinds() {
    let dominoes = "let tiles = pieces(pairs); tiles.divide(it)";
    assert_eq!(count("0 0 1\n0 1 1", "walls", dominoes), 3);
    assert_eq!(count("0 0 1\n1 0 1", "walls", &format!("{dominoes}; tiles.by_clues().each_kind_once()")), 2);
    let tiles = "let tiles = pieces(all_placements(['#', '##'])); tiles.divide(it)";
    assert_eq!(count("......", "walls", &format!("{tiles}; tiles.by_shape().unlike_neighbours()")), 2);
    assert_eq!(count("...", "walls", &format!("{tiles}; tiles.by_size().each_kind_once()")), 2);
    assert_eq!(count("......", "walls", &format!("{tiles}; count(tile for tile in tiles if len(tile) == 1) == 2")), 6);
}

#[test]
fn bridges_are_counted_at_their_ends() {
    let hashi = "it.never_cross(); it.connected(); for clue in grid: it.strands(clue) == clue.number";
    assert_eq!(count("3.3\n...\n3.3", "bridges", hashi), 2);
    assert_eq!(count("3.3\n...\n3.3", "bridges", &format!("it.strands(r1c3, r1c1) == 2; {hashi}")), 1);
}

#[test]
fn a_clue_with_no_number_leaves_out_only_what_needs_one() {
    for rule in [
        "for clue in grid: not it[clue] and it.around(clue) == clue.number",
        "for clue in grid:\n  let n = clue.number\n  it.around(clue) == n\n  not it[clue]",
        "for cell in cells if has_clue(cell): it.around(cell) == clue_at(cell).number; not it[cell]",
        "for clue in grid: not it[clue]\nfor clue in grid if clue.number >= 0: it.around(clue) == clue.number",
    ] {
        assert_eq!(count("?..1.", "shading", rule), 4, "{rule}");
    }
    for rule in [
        "for clue in grid: it.size == clue.numbers[0] and it.size == clue.numbers[1]",
        "for clue in grid: let a, b = clue.numbers; it.size >= b; it.size == a",
        "for clue in grid for step, n in zip([UP, UP], clue.numbers): it.size == n",
    ] {
        assert_eq!(count("1,? . .", "shading", rule), 3, "{rule}");
    }
    let total = puzzle("?.1", "shading", "it.size == sum(clue.number for clue in grid)").run(Task::Count, &STANDARD);
    assert!(total.unwrap_err().message().starts_with("the ? at r1c1 lacks a number"));
}
