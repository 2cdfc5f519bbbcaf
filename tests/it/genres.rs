//! Each pencil puzzle's model against a plain statement of its rules, and the outside formats that lead to it.

use gridwright::definition::{Context, Definition, Status, Task};
use gridwright::grid::{Grid, Side, Step};
use gridwright::testing::{Check, solve_snapshot};

pub(crate) fn read(text: &str) -> Definition {
    Definition::read(text, &Context::default()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Compares the model of a definition with a predicate, which must accept something.
pub(crate) fn agrees(text: &str, rule: impl Fn(&[u32]) -> bool) {
    let model = read(text).board(&Context::default()).unwrap_or_else(|error| panic!("{error}")).model().clone();
    assert!(model.solutions().next().is_some(), "no solution: {text}");
    Check::model(model).cases(100).assert_matches(rule);
}

pub(crate) fn count(text: &str) -> u128 {
    read(text).run(Task::Count, &Context::default()).unwrap().count().unwrap()
}

fn line(text: &str) -> String {
    read(text).run(Task::Solve, &Context::default()).unwrap().to_line()
}

/// The rows, and then the columns.
pub(crate) fn lines(values: &[u32], width: usize) -> Vec<Vec<u32>> {
    let columns = (0..width).map(|column| values.iter().copied().skip(column).step_by(width).collect());
    values.chunks(width).map(<[u32]>::to_vec).chain(columns).collect()
}

pub(crate) fn differ(values: &[u32]) -> bool {
    (0..values.len()).all(|index| !values[..index].contains(&values[index]))
}

pub(crate) fn runs(line: &[u32]) -> Vec<usize> {
    line.split(|&value| value != 1).map(<[u32]>::len).filter(|&run| run > 0).collect()
}

pub(crate) fn seen<'a>(line: impl IntoIterator<Item = &'a u32>) -> usize {
    let line: Vec<_> = line.into_iter().collect();
    (0..line.len()).filter(|&index| line[..index].iter().all(|&earlier| earlier < line[index])).count()
}

/// How many side-joined groups the cells that hold `value` form.
pub(crate) fn groups(grid: &Grid, values: &[u32], value: u32) -> usize {
    let alike = grid.pairs(&Step::SIDES).filter(|(a, b)| values[a.index()] == values[b.index()]);
    grid.joined(alike).iter().filter(|group| values[group[0].index()] == value).count()
}

/// Whether the 1s of a 3 by 4 grid are in one piece, and so are the 0s with a margin round them.
pub(crate) fn has_one_outline(values: &[u32]) -> bool {
    let mut framed = [0; 30];
    values.chunks(4).enumerate().for_each(|(row, cells)| framed[row * 6 + 7..][..4].copy_from_slice(cells));
    (0..=1).all(|value| groups(&Grid::new(5, 6).unwrap(), &framed, value) == 1)
}

fn is_latin(values: &[u32]) -> bool {
    lines(values, 3).iter().all(|line| differ(line))
}

#[test]
fn kenken_cages_make_their_targets() {
    let text = "kind = 'kenken'\ncages = \"aab\\nacb\\n.cd\"\nclues = { a = '4x', b = '3/', c = '2-', d = '2' }";
    let ordered = |a: u32, b: u32| (a.min(b), a.max(b));
    agrees(text, |v| {
        is_latin(v) && v[0] * v[1] * v[3] == 4 && ordered(v[2], v[5]) == (1, 3) && v[4].abs_diff(v[7]) == 2 && v[8] == 2
    });
    agrees("kind = 'kenken'\ncages = \"aa.\\na..\\n...\"\nclues = { a = '5+' }", |v| {
        is_latin(v) && v[0] + v[1] + v[3] == 5
    });
}

#[test]
fn skyscraper_clues_look_in_from_their_sides() {
    agrees("kind = 'skyscrapers'\nsize = 3\ntop = [0, 2, 0]\nright = [0, 0, 2]", |v| {
        is_latin(v) && seen(&lines(v, 3)[4]) == 2 && seen(v[6..].iter().rev()) == 2
    });
}

#[test]
fn futoshiki_signs_and_bars_hold() {
    agrees("kind = 'futoshiki'\nsize = 3\nsigns = ['r1c1 > r1c2', 'r2c3<r3c3']", |v| {
        is_latin(v) && v[0] > v[1] && v[5] < v[8]
    });
    let bars = [(0, 1), (1, 2), (3, 4), (7, 8), (0, 3), (3, 6), (1, 4), (5, 8)];
    let grid = Grid::new(3, 3).unwrap();
    let names = bars.map(|(a, b)| format!("r{}c{} | r{}c{}", b / 3 + 1, b % 3 + 1, a / 3 + 1, a % 3 + 1));
    agrees(&format!("kind = 'futoshiki'\nsize = 3\nbars = {names:?}"), |v| {
        let mut pairs = grid.pairs(&Step::SIDES).map(|(a, b)| (a.index(), b.index()));
        is_latin(v) && pairs.all(|(a, b)| (v[a].abs_diff(v[b]) == 1) == bars.contains(&(a, b)))
    });
}

#[test]
fn nonogram_lines_have_their_runs() {
    let clues = [vec![1, 1], vec![], vec![1], vec![1], vec![1], vec![], vec![1]];
    let text = format!("kind = 'nonogram'\nrows = {:?}\ncolumns = {:?}", &clues[..3], &clues[3..]);
    agrees(&text, |v| lines(v, 4).iter().map(|line| runs(line)).eq(clues.clone()));
}

#[test]
fn binary_lines_are_balanced() {
    let is_fair = |line: &Vec<u32>| {
        line.iter().sum::<u32>() as usize * 2 == line.len() && line.windows(3).all(|w| w[0] != w[1] || w[1] != w[2])
    };
    agrees("kind = 'binary'\ngrid = \"1.....\\n......\"", |v| v[0] == 1 && lines(v, 6).iter().all(is_fair));
    assert_eq!(count(&format!("kind = 'binary'\ngrid = {:?}", "......\n".repeat(6))), 11_222);
    agrees("kind = 'binary'\ndistinct = true\ngrid = \"....\\n....\\n....\\n....\"", |v| {
        let lines = lines(v, 4);
        lines.iter().all(is_fair) && (0..8).all(|a| !lines[a / 4 * 4..a].contains(&lines[a]))
    });
}

#[test]
fn bulbs_light_everything_but_each_other() {
    let white = Grid::new(3, 4).unwrap();
    let white = white.clone().without(["r2c2", "r1c4"].map(|name| white.parse_cell(name).unwrap()));
    agrees("kind = 'light-up'\ngrid = \"...#\\n.2..\\n....\"", |v| {
        let in_sight =
            |cell| Step::SIDES.iter().flat_map(|&step| white.ray(cell, step)).any(|seen| v[seen.index()] == 1);
        v[3] + v[5] == 0 && v[1] + v[4] + v[6] + v[9] == 2 && white.cells().all(|c| in_sight(c) == (v[c.index()] == 0))
    });
}

#[test]
fn a_slitherlink_is_one_loop() {
    let grid = Grid::new(3, 4).unwrap();
    agrees("kind = 'slitherlink'\ngrid = \"2...\\n..3.\\n....\"", |v| {
        let sides = |name| {
            let edges = Side::ALL.map(|side| grid.edge(grid.parse_cell(name).unwrap(), side).cells());
            edges.iter().filter(|cells| cells.iter().flatten().map(|cell| v[cell.index()]).sum::<u32>() == 1).count()
        };
        sides("r1c1") == 2 && sides("r2c3") == 3 && has_one_outline(v)
    });
    assert_eq!(count("kind = 'slitherlink'\ngrid = \"....\\n....\\n....\\n....\""), 9349);
}

#[test]
fn pieces_of_one_shape_are_not_told_apart() {
    let packings = |board: &str, keys: &str, pieces: &[(&str, u32)]| {
        let pieces =
            pieces.iter().map(|(shape, n)| format!("[[pieces]]\nname = 'p'\nshape = {shape:?}\ncount = {n}\n"));
        count(&format!("kind = 'polyominoes'\nboard = {board:?}\n{keys}\n{}", pieces.collect::<String>()))
    };
    assert_eq!(packings(&"####\n".repeat(4), "", &[("##", 8)]), 36);
    assert_eq!(packings(&"####\n".repeat(4), "", &[("##", 5), ("#\n#", 3)]), 36);
    assert_eq!(packings("####\n####", "turns = false", &[("##", 2), ("#\n#", 2)]), 3);
    assert_eq!(packings("#######", "", &[("##", 2), ("#", 3)]), 10);
    assert_eq!(packings("#####", "gaps = true", &[("##", 2)]), 3);
    assert_eq!(packings(".##\n##.", "flips = false", &[("##.\n.##", 1)]), 0);
    assert_eq!(packings(".##\n##.", "", &[("##.\n.##", 1)]), 1);
}

#[test]
fn game_ids_are_read_and_survive_conversion() {
    for (id, solution) in [
        ("keen:3dn:a_3a2_a_,m2d3s1a3a3", "123231312"),
        ("towers:3:3///////////,a3g", "132213321"),
        ("unequal:3:0R,0R,0,0D,0,0,0,0,0,", "321213132"),
        ("unequal:3a:1RD,0LRD,0L,0URD,0UL,0D,0U,0R,0LU,", "123231312"),
        ("pattern:3x2:2//1/1.1/1", "#.##.."),
        ("pattern:2x2:1/1/1/1,Ad", "#..#"),
        ("unruly:2x2ude:Ad", "1001"),
        ("lightup:3x2b20s4d0:a3d", "*.*.*."),
        ("Loopy:3x1t0dh:4b", "#.."),
    ] {
        assert_eq!(line(id), solution, "{id}");
        assert_eq!(line(&read(id).export("toml", &Context::default()).unwrap()), solution, "{id}");
    }
    let context = Context::default().with_option("kind", "nonogram");
    assert_eq!(Definition::read("3x2:2//1/1.1/1", &context).unwrap().kind(), "nonogram");
}

#[test]
fn a_non_file_keeps_its_credits_and_its_blank_clues() {
    let text =
        "title \"Gap\"\ncopyright \"Kept\"\ngoal \"1\"\nwidth 3\nheight 3\n\ncolumns\n1,1\n\n1\n\nrows\n\n1 1\n0\n1\n";
    assert_eq!(line(text), "#.#...#..");
    let written = read(text).export("non", &Context::default()).unwrap();
    assert_eq!(
        written,
        "title \"Gap\"\ncopyright \"Kept\"\nwidth 3\nheight 3\n\nrows\n1,1\n0\n1\n\ncolumns\n1,1\n0\n1\n"
    );
    assert_eq!(line(&written), "#.#...#..");
}

#[test]
fn a_non_file_may_have_capitals_and_a_saved_game() {
    let text = |saved| format!("Width 2\nHeight 2\nsaved \"{saved}\"\nRows\n2\n1\nColumns\n2\n1\n");
    assert_eq!(line(&text("1??0")), "###.");
    let written = read(&text("1??0")).export("json", &Context::default()).unwrap();
    assert!(written.contains(r##""#?\n?.\n""##), "{written}");
    assert_eq!(Definition::read(&text("1?"), &Context::default()).unwrap_err().line(), Some(3));
}

#[test]
fn code_that_also_assigns_a_string_is_not_a_definition() {
    assert_eq!(
        line("name = 'easy'\nboard = [[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]\nprint(board)\n"),
        "1243342143122134"
    );
}

#[test]
fn a_players_marks_are_checked() {
    for (puzzle, entries, status) in [
        ("kind = 'slitherlink'\ngrid = '3..'", "##.", Status::Complete),
        ("kind = 'slitherlink'\ngrid = '3..'", "#??", Status::Valid),
        ("kind = 'slitherlink'\ngrid = '...'", "#.#", Status::Invalid),
        ("kind = 'light-up'\ngrid = '..#.'", "*..*", Status::Complete),
        ("kind = 'light-up'\ngrid = '..#.'", "**??", Status::Invalid),
        ("kind = 'nonogram'\nrows = [[1]]\ncolumns = [[1], []]", "?#", Status::Invalid),
    ] {
        let outcome = read(&format!("{puzzle}\nentries = '{entries}'")).run(Task::Check, &Context::default()).unwrap();
        assert_eq!(outcome.status(), status, "{puzzle}\n{entries}");
    }
}

#[test]
fn mistakes_are_named() {
    let mistakes = [
        "kind = 'kenken'\ncages = '''\nab\nab\n'''\nclues = { a = '3+' }",
        "kind = 'kenken'\ncages = '''\naa\na.\n'''\nclues = { a = '1-' }",
        "kind = 'kenken'\ncages = 'a'\nclues = { a = '1', b = '2' }",
        "kind = 'skyscrapers'\nsize = 2\nleft = [1, 3]",
        "kind = 'skyscrapers'\nsize = 4000000000",
        "kind = 'futoshiki'\nsize = 3\nsigns = ['r1c1 > r1c2', 'r1c1 > r3c3']",
        "kind = 'futoshiki'\nsize = 2\ngrid = '''\n1.\n.3\n'''",
        "kind = 'nonogram'\nrows = [[1, 1]]\ncolumns = [[1], [1]]",
        "kind = 'binary'\ngrid = '''\n0.\n...\n'''",
        "kind = 'binary'\ngrid = '0.'",
        "kind = 'light-up'\ngrid = '..5'",
        "kind = 'polyominoes'\nboard = '###'\npieces = [{ name = 'd', shape = '##' }]",
        "keen:2:_5,a1a2",
        "towers:4#12345",
        "unequal:1:0U,",
        "loopy:2x2t4:d",
        "unruly:2x2q:e",
        "width 2\nheight 2\nrows\n1\ncolumns\n1\n1\n",
        "width 2\nheight 1\nrows\n1r,1g\ncolumns\n1r\n1g\n",
    ];
    insta::assert_snapshot!(mistakes.map(|text| solve_snapshot(text, &Context::default())).join("\n"));
}
