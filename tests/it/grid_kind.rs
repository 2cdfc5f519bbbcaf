//! The `grid` kind: what each selection picks, and each rule type against a plain statement of it.

use gridwright::definition::Context;
use gridwright::engine::Cell;
use gridwright::grid::{Grid, Step};
use gridwright::testing::solve_snapshot;

use crate::genres::{agrees, count, differ, groups, has_one_outline, lines, read, runs, seen};

/// Two rows of three digits.
fn digits(rule: &str) -> String {
    format!("kind = 'grid'\nsymbols = '1-4'\nregions = \"aab\\nabb\"\nrules = [{{ {rule} }}]")
}

/// Three rows of four cells to shade.
fn shading(rule: &str) -> String {
    format!("kind = 'grid'\nsymbols = ['.', '#']\nsize = [3, 4]\nrules = [{{ {rule} }}]")
}

#[test]
fn rules_about_symbols() {
    agrees(&digits("type = 'all-different', over = ['rows', 'columns']"), |v| lines(v, 3).iter().all(|l| differ(l)));
    agrees(&digits("type = 'permutation', over = 'a'"), |v| differ(&[v[0], v[1], v[3], 4]));
    agrees(&digits("type = 'only', over = 'column 2', symbol = [1, 4]"), |v| v[1] % 3 == 1 && v[4] % 3 == 1);
    agrees(&digits("type = 'count', over = 'rows', symbol = 2, is = '>=', total = ['?', 2]"), |v| {
        v[3..].iter().filter(|&&value| value == 2).count() >= 2
    });
    agrees(&digits("type = 'table', over = 'columns', allow = [[1, 2], [4, '4']]"), |v| {
        lines(v, 3)[2..].iter().all(|column| matches!(column[..], [1, 2] | [4, 4]))
    });
    agrees(&digits("type = 'clause', if = ['r1c1 = 1'], any = ['r1c2 != 2', 'r2c1=3']"), |v| {
        v[..2] != [1, 2] || v[3] == 3
    });
}

#[test]
fn rules_about_numbers() {
    agrees(&digits("type = 'sum', over = 'regions', total = [6, 9], distinct = true"), |v| {
        [([v[0], v[1], v[3]], 6), ([v[2], v[4], v[5]], 9)]
            .iter()
            .all(|(c, sum)| differ(c) && c.iter().sum::<u32>() == *sum)
    });
    agrees(&digits("type = 'sum', over = 'row 1', weights = [2, 1, -3], is = '<', total = -1"), |v| {
        2 * v[0] + v[1] + 1 < 3 * v[2]
    });
    agrees(&digits("type = 'product', over = 'row 2', total = 12"), |v| v[3] * v[4] * v[5] == 12);
    agrees(&digits("type = 'order', over = 'r1c3-r1c1', is = '<'"), |v| v[2] < v[1] && v[1] < v[0]);
    agrees(&digits("type = 'difference', over = 'columns', is = '>', total = 1"), |v| {
        (0..3).all(|column| v[column].abs_diff(v[column + 3]) > 1)
    });
}

#[test]
fn rules_along_lines() {
    agrees(&digits("type = 'visible', over = 'from right', total = [3, 1]"), |v| {
        seen(v[..3].iter().rev()) == 3 && seen(v[3..].iter().rev()) == 1
    });
    agrees(&shading(r"type = 'pattern', over = 'rows', regex = '\.* #+ \.*'"), |v| {
        v.chunks(4).all(|r| runs(r).len() == 1)
    });
    agrees(&shading("type = 'runs', over = 'rows', symbol = '#', lengths = [[1, 1], '?', []]"), |v| {
        runs(&v[..4]) == [1, 1] && runs(&v[8..]).is_empty()
    });
}

#[test]
fn rules_about_shapes() {
    let grid = Grid::new(3, 4).unwrap();
    let shaded = |v: &[u32]| grid.cells().filter(|cell| v[cell.index()] == 1).collect::<Vec<_>>();
    let beside = |v: &[u32], cell: Cell| grid.neighbours(cell, &Step::SIDES).map(|next| v[next.index()]).sum::<u32>();
    agrees(&shading("type = 'connected', symbol = '#'"), |v| groups(&grid, v, 1) <= 1);
    agrees(&shading("type = 'outline', symbol = '#'"), has_one_outline);
    agrees(&shading("type = 'loop', symbol = '#'"), |v| {
        groups(&grid, v, 1) == 1 && shaded(v).iter().all(|&c| beside(v, c) == 2)
    });
    agrees(&shading("type = 'path', symbol = '#', from = 'r1c1', to = 'r3c1'"), |v| {
        let links = |cell: Cell| if matches!(cell.index(), 0 | 8) { 1 } else { 2 };
        v[0] + v[8] == 2 && groups(&grid, v, 1) == 1 && shaded(v).iter().all(|&cell| beside(v, cell) == links(cell))
    });
    agrees(&shading("type = 'shape', over = 'r1c1-r3c3', symbol = '#', shapes = ['###']"), |v| {
        let inside: Vec<u32> = v.chunks(4).flat_map(|row| &row[..3]).copied().collect();
        inside.iter().sum::<u32>() == 3 && lines(&inside, 3).contains(&vec![1; 3])
    });
}

#[test]
fn rules_about_clues_in_the_cells() {
    let clued = |clues: &str, rule: &str| format!("{}\nclues = \"{clues}\"", shading(rule));
    let grid = Grid::new(3, 4).unwrap();
    let shaded = |v: &[u32], cells: &[usize]| cells.iter().map(|&cell| v[cell]).sum::<u32>();
    let mines = "type = 'count', over = 'around clues king', symbol = '#', total = 'clues'";
    agrees(&clued("1...\\n....\\n..3.", mines), |v| shaded(v, &[1, 4, 5]) == 1 && shaded(v, &[5, 6, 7, 9, 11]) == 3);
    let rows = "type = 'count', over = 'rows', symbol = '#', total = 'clues'";
    agrees(&clued("1...\\n....\\n..3.", rows), |v| shaded(v, &[0, 1, 2, 3]) == 1 && shaded(v, &[8, 9, 10, 11]) == 3);
    agrees(&clued("1...\\n....\\n..3.", "type = 'only', over = 'clues', symbol = '.'"), |v| shaded(v, &[0, 10]) == 0);
    agrees(&clued("1121\\n1234\\n4321", "type = 'distinct-clues', over = 'rows', symbol = '.'"), |v| {
        shaded(v, &[0, 1, 3]) >= 2
    });

    let islands = |v: &[u32]| {
        let alike = grid.pairs(&Step::SIDES).filter(|(a, b)| v[a.index()] == v[b.index()]);
        Vec::from_iter(grid.joined(alike).into_iter().filter(|group| v[group[0].index()] == 0))
    };
    let size = |v: &[u32], at| islands(v).iter().find(|it| it.contains(&Cell::new(at))).map(Vec::len);
    let are_sized = |v: &[u32]| size(v, 0) == Some(3) && size(v, 2) == Some(3);
    agrees(&clued("3.3.\\n....\\n....", "type = 'group-size', symbol = '.'"), are_sized);
    agrees(&clued("3.3.\\n....\\n....", "type = 'group-size', symbol = '.', one-each = true"), |v| {
        are_sized(v) && islands(v).len() == 2 && v[1] == 1
    });
}

#[test]
fn a_chain_of_letters_is_a_path() {
    let chain = |size, symbols, moves| {
        let rules = format!("{{ type = 'all-different', over = 'all' }}, {{ type = 'chain', moves = '{moves}' }}");
        count(&format!("kind = 'grid'\nsize = {size}\nsymbols = '{symbols}'\nrules = [{rules}]"))
    };
    // The directed Hamiltonian paths of each board.
    assert_eq!(chain("[3, 3]", "A-I", "orthogonal"), 40);
    assert_eq!(chain("[4, 4]", "1-16", "orthogonal"), 552);
    assert_eq!(chain("[3, 3]", "a-i", "king"), 784);
}

#[test]
fn selections_pick_their_groups() {
    let picked = |over: &str| {
        // No group can meet this rule, so each shows up as a clash over all its cells.
        let text = format!(
            "kind = 'grid'\nsymbols = '1-2'\nshape = \"####\\n##.#\\n####\"\nareas = {{ east = 'r1c2-r3c4' }}\n\
             rules = [{{ type = 'sum', over = '{over}', total = 0 }}]"
        );
        let board = read(&text).board(&Context::default()).unwrap();
        let names =
            |cells: &[Cell]| cells.iter().map(|&cell| board.grid().unwrap().name(cell)).collect::<Vec<_>>().join(" ");
        let clashes = board.model().clashes_with(&[], board.model().visible_cells(), &Default::default()).unwrap();
        let groups = clashes
            .iter()
            .map(|clash| format!("  {}: {}\n", &clash.rule()["the sum 0 in ".len()..], names(clash.cells())));
        format!("{over}\n{}", groups.collect::<String>())
    };
    let phrases = [
        "all",
        "rows in east",
        "column 3",
        "across",
        "down",
        "diagonals in r1c1-r2c2",
        "main-diagonals in east",
        "boxes 2x2 in east",
        "windows 2x2",
        "pairs knight in east",
        "around r2c3 orthogonal",
        "r3c4 r1c1-r2c1",
    ];
    insta::assert_snapshot!(phrases.map(picked).concat());
}

#[test]
fn well_known_counts_come_out() {
    assert_eq!(count(&include_str!("../../puzzles/grid/queens.toml").replace("grid = ", "entries = ")), 92);
    let magic = "type = 'sum', over = ['rows', 'columns', 'main-diagonals'], total = 15";
    let rules = format!("rules = [{{ {magic} }}, {{ type = 'all-different', over = 'all' }}]");
    assert_eq!(count(&format!("kind = 'grid'\nsize = [3, 3]\nsymbols = '1-9'\n{rules}")), 8);
}

#[test]
fn mistakes_are_named() {
    let mistakes = [
        digits("type = 'all-diferent', over = 'rows'"),
        digits("type = 'all-different', over = ['rows', 'colums']"),
        digits("type = 'all-different', over = 'windows 3x3'"),
        digits("type = 'all-different', over = 'r1c1-r3c3'"),
        digits("type = 'all-different', over = 'boxes'"),
        digits("type = 'sum', over = 'rows', total = [1, 2, 3]"),
        digits("type = 'count', over = 'rows', symbol = 9, total = 1"),
        digits("type = 'pattern', over = 'rows', regex = '(1'"),
        shading("type = 'sum', over = 'rows', total = 1"),
        "kind = 'grid'\nsymbols = '1-4000000000'\nsize = [1, 1]".to_owned(),
        "kind = 'grid'\nsymbols = '1-2'".to_owned(),
        shading("type = 'all-different', over = 'windows 99x99'").replace("[3, 4]", "[255, 255]"),
    ];
    insta::assert_snapshot!(mistakes.map(|text| solve_snapshot(&text, &Context::default())).join("\n"));
}
