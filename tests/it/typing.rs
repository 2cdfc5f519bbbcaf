//! The ways in which people type the newspaper puzzles, and the names that they call kinds by.

use gridwright::definition::{Context, Definition, Status, Task};
use serde_json::{Value, json};

use crate::support::run;

fn read(kind: &str, text: &str) -> Result<Definition, gridwright::Error> {
    let context = Context::default();
    Definition::read(text, &if kind.is_empty() { context } else { context.with_option("kind", kind) })
}

/// The puzzle's own keys, with no spaces in its drawings.
fn keys(kind: &str, text: &str) -> Value {
    let definition = read(kind, text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let json = definition.export("json", &Context::default()).unwrap().replace(' ', "").replace("\\n\"", "\"");
    let mut keys: Value = serde_json::from_str(&json.replace("\\n", "/")).unwrap();
    keys.as_object_mut().unwrap().retain(|key, _| !["version", "kind", "title"].contains(&key.as_str()));
    keys
}

fn fault(kind: &str, text: &str) -> String {
    read(kind, text).and_then(|it| it.run(Task::Solve, &Context::default())).expect_err(text).to_string()
}

fn example(kind: &str) -> String {
    Context::default().registry().example(kind).unwrap().to_owned()
}

#[test]
fn clues_beside_a_pasted_grid_may_be_on_either_side() {
    let expected = json!({ "top": [2, 0, ".", 1], "left": [1, 2, 1], "grid": "^.../..../...~", "fleet": [2, 1, 1] });
    for text in [
        "  2 0 . 1\n1 ^ . . .\n2 . . . .\n1 . . . ~\n",
        "+ 2 0 - 1\n1 ^ - - -\n2 - - - -\n1 - - - ~\n",
        "^... 1\n.... 2\n...~ 1\n20.1\n",
        ",2,0,,1\r\n1,^,,,\r\n2,,,,\r\n1,,,,~\r\n",
        ",2.0,0.0,,1.0\n1,^,,,\n2,,,,\n1,,,,~\n",
        "^\t\t\t\t1\n\t\t\t\t2\n\t\t\t~\t1\n2\t0\t\t1\t\n",
        "    2 0 . 1\n  ┌─────────┐\n1 │ ^ . . . │\n2 │ . . . . │\n1 │ . . . ~ │\n  └─────────┘\n",
    ] {
        assert_eq!(keys("battleships", text), expected, "{text}");
    }
    assert!(fault("battleships", "  1 1\n1 . .\n1 . .\n").contains("list the ships"));
    assert!(fault("battleships", ",1,0,\n1,,,\n0,,,\n").contains("an empty row or column at the edge"));
    assert!(fault("battleships", ",1,O0\n1,,\n0,,\n").contains("`O0` is no clue"));
}

#[test]
fn each_sort_of_grid_can_be_pasted() {
    let sums = json!({ "top": [1, 3], "left": [3, 2, 1] });
    for (kind, text, expected) in [
        ("kakurasu", "  1 3\n3\n2\n1\n", sums.clone()),
        ("kakurasu", "  1 2\n1 . . 3\n2 . . 2\n3 . . 1\n  1 3\n", sums.clone()),
        ("kakurasu", "top = '1, 3'\nleft = '321'", sums),
        ("tilepaint", "  1 2\n2 1 1\n1 2 3\n", json!({ "top": [1, 2], "left": [2, 1], "rooms": "11/23" })),
        ("tenner-grid", "9 . 0\n. 1 .\n15 4 3\n", json!({ "bottom": [15, 4, 3], "grid": "9.0/.1." })),
        ("tenner-grid", "9 . 0\n. 1 .\n", json!({ "grid": "9.0/.1." })),
        ("train-tracks", "  1 2\n2 ─ ┐\n1 . │\n", json!({ "top": [1, 2], "left": [2, 1], "grid": "─┐/.│" })),
        (
            "magnets",
            "+ 1 0\n1 a a 1\n  0 1 -\n",
            json!({ "top": [1, 0], "bottom": [0, 1], "left": [1], "right": [1], "rooms": "aa" }),
        ),
        (
            "thermometers",
            "  1 2\n2 o >\n1 o v\n",
            json!({ "top": [1, 2], "left": [2, 1], "thermometers": ["r1c1-r1c2-r2c2", "r2c1"] }),
        ),
        ("tango", "o = .\n×\n. . \n", json!({ "grid": "o./..", "same": ["r1c1-r1c2"], "opposite": ["r1c1-r2c1"] })),
        ("zip", "1 . | .\n  -\n. . 2\n", json!({ "grid": "1../..2", "borders": ["r1c2-r1c3", "r1c2-r2c2"] })),
        ("zip", "| 1 | . |\n| . | 2 |\n", json!({ "grid": "1./.2" })),
        ("str8ts", "# . 3\n. #1 .\n", json!({ "grid": "#.3/.#1." })),
    ] {
        assert_eq!(keys(kind, text), expected, "{text}");
    }
    assert!(fault("tilepaint", "1 2\n2 1 1\n1 2 3\n").contains("not clear which numbers"));
    assert!(fault("tango", ". . . .\n =\n. . . .\n").contains("right under a cell"));
    assert!(fault("thermometers", "  1 2\n2 o <\n1 o >\n").contains("r1c2: no path leads here"));
}

#[test]
fn rooms_may_be_coloured_squares() {
    let context = Context::default();
    let solved = |rooms| read("queens", rooms).unwrap().run(Task::Solve, &context).unwrap().to_line();
    // One black square is followed by a selector of its style, and the other is not.
    let squares = "🟥🟥🟦🟦\n🟥🟦🟦🟦\n⬛\u{fe0f}🟩🟩🟩\n🟩🟩🟩⬛\n";
    assert_eq!((&*solved(squares), &*solved("aabb\nabbb\ncddd\ndddc\n")), (".#.....##.....#.", ".#.....##.....#."));
    let svg = read("queens", squares).unwrap().picture(&context).unwrap().to_svg();
    assert!(svg.contains("#f29090") && svg.matches(">C</text>").count() == 2, "{svg}");
}

#[test]
fn pips_takes_short_spellings() {
    let solved = |keys: &str| {
        let puzzle = read("pips", &format!("rooms = \"ab\\nac\"\n{keys}")).unwrap();
        puzzle.run(Task::Solve, &Context::default()).unwrap().field::<Value>("answer").unwrap()["values"].clone()
    };
    for keys in [
        "dominoes = [[1, 5], [2, 0]]\nclues = { a = '!=', b = '5', c = '<1' }",
        "dominoes = '1-5, 20'\nclues = { a = '≠', b = 5, c = '< 1' }",
        "dominoes = ['1|5', '2 0']\nclues = { a = '<>', b = '>4', c = 0 }",
    ] {
        assert_eq!(solved(keys), json!(["1 5", "2 0"]), "{keys}");
    }
    assert!(fault("pips", "rooms = 'aa'\ndominoes = '11'\nclues = { a = '^2' }").contains("`^2` is not"));
    assert!(fault("pips", "rooms = 'ab'\ndominoes = '11'\nclues = { a = 1 }").contains("r1c2: this room has no clue"));
}

#[test]
fn a_puzzle_that_makes_no_sense_is_refused() {
    for (kind, text, words) in [
        ("dominosa", "0 .", "every cell needs a number"),
        ("magnets", "rooms = 'aaa'", "row 1, column 1 is no domino"),
        ("tango", "...", "an even number of rows"),
        ("train-tracks", "grid = 'e..'", "two ends, and this has 1"),
        ("train-tracks", "grid = 'n.w'", "the n at r1c1 leads only off the board"),
        ("zip", "1.1", "the 1 at r1c1 must be a number that comes just once"),
        ("hidato", "##", "every cell is a hole"),
        ("samurai", "grid = '1.'", "a Samurai is 21 by 21"),
    ] {
        assert!(fault(kind, text).contains(words), "{}", fault(kind, text));
    }
}

#[test]
fn a_samurai_is_known_by_its_shape() {
    let expected = keys("", &example("samurai"));
    let rows = expected["grid"].as_str().unwrap().replace('/', "\n");
    let banded = |(index, row): (usize, &str)| {
        let boxes = Vec::from_iter(row.as_bytes().chunks(3).map(String::from_utf8_lossy));
        boxes.join(" | ") + if index % 3 == 2 { "\n----+----\n\n" } else { "\n" }
    };
    let drawn = read("", &example("samurai")).unwrap().picture(&Context::default()).unwrap().to_text(false);
    for text in [
        rows.clone(),
        rows.replace('#', ""),
        rows.replace('#', " "),
        rows.replace(['#', '.'], "0"),
        rows.replace('\n', ""),
        rows.replace(['\n', '#'], ""),
        rows.lines().enumerate().map(banded).collect(),
        rows.lines()
            .map(|row| Vec::from_iter(row.matches(|_| true)).join(",").replace(['#', '.'], "") + "\r\n")
            .collect(),
        drawn,
    ] {
        assert_eq!(keys("", &text), expected, "{text}");
    }
    let sudoku = |(top, left): (usize, usize)| rows.lines().skip(top).take(9).map(|row| &row[left..left + 9]).collect();
    let five = |corners: [(usize, usize); 5]| corners.map::<_, String>(sudoku).join("\n");
    assert_eq!(keys("samurai", &five([(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)])), expected);
    assert!(fault("samurai", &five([(0, 0), (0, 12), (12, 0), (12, 12), (6, 6)])).contains("the box that they share"));
    assert!(fault("samurai", &rows.replacen('#', "5", 1)).contains("line 1: this has a 5 outside"));
}

#[test]
fn a_samurai_is_explained_by_sudoku_techniques() {
    let context = Context::default();
    let puzzle = read("", &example("samurai")).unwrap();
    let solved = json!(puzzle.run(Task::Solve, &context).unwrap());
    let explained = json!(puzzle.run(Task::Explain, &context).unwrap());
    assert_eq!(explained["grid"], solved["grid"]);
    let steps = explained["steps"].as_array().unwrap();
    assert!(
        steps.iter().all(|step| step["technique"] != "search" && step["text"].as_str().unwrap().contains(" sudoku. "))
    );
    // Each step is a move that a player can take, and none is wrong.
    let mut play = puzzle.play(&context).unwrap();
    for step in puzzle.run(Task::Explain, &context).unwrap().steps() {
        play.take(&step);
    }
    assert!(play.is_solved().unwrap());
}

#[test]
fn a_killer_takes_a_drawing_of_its_cages() {
    let context = Context::default();
    let drawn = "kind = 'killer'\ncages = \"aabb\\ncd.b\\ncdee\\n..ff\"\nclues = { a = 3, b = 8, c = '7', d = '4+', e = '?', f = 4 }";
    let puzzle = read("", drawn).unwrap();
    let cage = |cells: &str, sum: &str| {
        format!("[[rules]]\ntype = 'killer-cage'\ncells = {:?}\n{sum}\n", Vec::from_iter(cells.split(' ')))
    };
    let cages = [
        cage("r1c1 r1c2", "sum = 3"),
        cage("r1c3 r1c4 r2c4", "sum = 8"),
        cage("r2c1 r3c1", "sum = 7"),
        cage("r2c2 r3c2", "sum = 4"),
        cage("r3c3 r3c4", ""),
        cage("r4c3 r4c4", "sum = 4"),
    ];
    let listed = read("", &format!("kind = 'sudoku'\nsize = 4\n{}", cages.concat())).unwrap();
    assert_eq!(puzzle.run(Task::Solve, &context).unwrap().status(), Status::Unique);
    assert_eq!(puzzle.export("fpuzzles", &context).unwrap(), listed.export("fpuzzles", &context).unwrap());
    assert_eq!(keys("", &puzzle.export("toml", &context).unwrap()), keys("", drawn));
    assert!(keys("", drawn).get("rules").is_none());
    assert!(fault("", &drawn.replace("a = 3, ", "")).contains("line 2: cages: r1c1: this cage has no clue"));
    assert!(fault("", &format!("size = 6\n{drawn}")).contains("this is 4 by 4, and the puzzle is 6 by 6"));
    assert!(fault("", "kind = 'jigsaw'\ngrid = '1.....2..3.....4'").contains("the kind says `jigsaw`"));
}

#[test]
fn a_kind_is_found_by_any_usual_name() {
    let context = Context::default();
    let found = |name: &str| serde_json::from_str::<Value>(&run(&["kinds", name, "--format", "json"], "").out).unwrap();
    for (name, kind) in [
        ("Akari", "light-up"),
        ("PICROSS", "nonogram"),
        ("Binairo", "binary"),
        ("Binairo+", "tango"),
        ("yin yang", "yin-yang"),
        ("Easy as ABC", "easy-as-abc"),
        ("Killer Sudoku", "sudoku"),
    ] {
        assert_eq!(found(name)["kind"], kind, "{name}");
    }
    for (kind, _) in context.registry().kinds() {
        for name in context.registry().other_names(kind) {
            assert_eq!(found(name)["kind"], kind, "{name}");
        }
    }
    assert!(found("jigsaw")["example"].as_str().unwrap().contains("regions ="));
    assert!(run(&["kinds"], "").out.contains("also: bimaru"));
    assert_eq!(read("Flow", "1.1").unwrap().kind(), "numberlink");
    assert!(fault("bimarou", ".").ends_with("did you mean `bimaru`? That is `battleships`"));
    assert!(fault("killer", "1.....2..3.....4").contains("needs a definition of the kind `sudoku`"));
    assert_eq!(
        read("", &run(&["generate", "calcudoku", "--size", "3", "--format", "json"], "").out).unwrap().kind(),
        "kenken"
    );
}

#[test]
fn a_built_in_genre_file_can_be_copied_and_changed() {
    let source = run(&["kinds", "bimaru", "--source"], "").out.replace("name = \"battleships\"", "name = \"armada\"");
    let solved = |text: &str| run(&["solve", "--format", "line"], text).out;
    assert_eq!((read("", &source).unwrap().kind(), solved(&source)), ("armada", solved(&example("battleships"))));
}

#[test]
fn the_ids_of_tathams_games_are_read_as_their_kinds() {
    for (id, kind, expected) in [
        ("bridges:3x2m2:1a2b1", "hashi", json!({ "grid": "1.2/..1" })),
        ("pearl:3x2dt:BWd", "masyu", json!({ "grid": "xo./..." })),
        ("singles:3x2de:12a2A1", "hitori", json!({ "grid": "1210/2361" })),
        ("rect:3x2e0.5:2_4d", "shikaku", json!({ "grid": "24./..." })),
        ("range:3x2:a3d", "kurodoko", json!({ "grid": ".3./..." })),
        ("filling:3x2:21c3", "fillomino", json!({ "grid": "21./..3" })),
        ("filling:3x2:210003", "fillomino", json!({ "grid": "21./..3" })),
        ("slant:2x1de:0c2a", "slant", json!({ "grid": "0../.2." })),
        ("galaxies:2x2dn:bF", "spiral-galaxies", json!({ "grid": ".o./.../.x." })),
        ("palisade:5x2n5:a2", "five-cells", json!({ "grid": ".2.../....." })),
        ("palisade:3x2n3:3", "palisade", json!({ "region": 3, "grid": "3../..." })),
        ("dominosa:1db:001[1]01", "dominosa", json!({ "grid": "001/101" })),
        ("mosaic:3x2h1:4c0a", "mosaic", json!({ "grid": "4../.0." })),
        ("tents:3x2de:_ca,0,1,1,2,0", "tents", json!({ "top": [0, 1, 1], "left": [2, 0], "grid": "T../.T." })),
        ("tracks:2x2de:5bA,1,S2,S2,1", "train-tracks", json!({ "top": [1, 2], "left": [2, 1], "grid": "ew./.ns" })),
        (
            "magnets:3x1:1..,1,.1.,.,LR*",
            "magnets",
            json!({ "top": [1, ".", "."], "left": [1], "bottom": [".", 1, "."], "right": ["."], "rooms": "aab", "holes": "..#" }),
        ),
    ] {
        assert_eq!((read("", id).unwrap().kind(), keys("", id)), (kind, expected.clone()), "{id}");
        assert_eq!(keys(kind, id.split_once(':').unwrap().1), expected, "{id}");
        assert!(read("", &format!("{id}zzzzy")).is_err(), "{id}");
    }
    assert!(fault("", "bridges:3x2m3:1a2b1").contains("up to two bridges"));
    assert!(fault("", "magnets:2x1:..,.,..,.,LL").contains("r1c1 is in no domino"));
}

#[test]
fn links_hold_a_fleet_and_refuse_what_has_other_rules() {
    let link = |query: &str| format!("https://puzz.link/p?{query}");
    for (query, expected) in [
        (
            "battleship/3/1/1i30g/2/11g/21o",
            json!({ "top": [1, ".", "."], "left": ["."], "grid": "<~.", "fleet": [2, 1] }),
        ),
        ("battleship/1/1/hg//c", json!({ "top": ["."], "left": ["."], "fleet": [3, 2, 2, 1, 1, 1] })),
        ("snake/3/1/lh13", json!({ "grid": "om.", "top": [".", ".", 1], "left": [3] })),
        (
            "magnets/2/1/01h1g0",
            json!({ "top": [1, "."], "bottom": [0, "."], "left": ["."], "right": [1], "rooms": "aa" }),
        ),
        ("tilepaint/2/1/gh1.1", json!({ "rooms": "ab", "top": [1, "."], "left": [1] })),
    ] {
        assert_eq!(keys("", &link(query)), expected, "{query}");
        assert_eq!(read("", &link(query)).unwrap().export("puzzlink", &Context::default()).unwrap(), link(query));
    }
    for query in ["battleship/2/2/jj/1/22u", "battleship/2/2/jj//p", "magnets/2/1/lg", "tilepaint/2/1/g11g..."] {
        assert!(fault("", &link(query)).contains("a variant that is not read"), "{query}");
    }
}
