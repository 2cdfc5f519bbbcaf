//! The kinds that make their puzzles from drafts.

use std::collections::HashSet;

use gridwright::definition::{Context, Made, Registry, Status, Task};
use serde_json::Value;

use crate::support::run;

fn with(context: Context, options: &[(&str, &str)]) -> Context {
    options.iter().fold(context, |context, &(name, value)| context.with_option(name, value))
}

fn make_in(context: &Context, kind: &str, seed: u64) -> Made {
    let maker = context.registry().recipe(kind).unwrap().maker(context).unwrap();
    maker.make(seed, context).unwrap_or_else(|error| panic!("{kind}: {error}"))
}

fn make(kind: &str, options: &[(&str, &str)], seed: u64) -> Made {
    make_in(&with(Context::default(), options), kind, seed)
}

fn keys(made: &Made) -> Value {
    serde_json::from_str(&made.definition().export("json", &Context::default()).unwrap()).unwrap()
}

/// The tokens of `grid`, row after row.
fn tokens(made: &Made) -> Vec<String> {
    let grid = keys(made)["grid"].as_str().unwrap().to_owned();
    if grid.contains(' ') {
        return grid.split_whitespace().map(str::to_owned).collect();
    }
    grid.lines().flat_map(str::chars).map(String::from).collect()
}

fn assert_graded(made: &Made, difficulty: &str) {
    let explained = made.definition().run(Task::Explain, &Context::default()).unwrap();
    assert_eq!(explained.status(), Status::Unique, "{}", made.line());
    assert_eq!(explained.field::<String>("difficulty").unwrap(), difficulty, "{}", made.line());
    assert!(explained.steps().iter().all(|step| !["search", "cases"].contains(&step.technique())), "{}", made.line());
    let work: Value = explained.field("work").unwrap();
    assert!(difficulty != "hard" || work["hard"].as_u64() >= Some(3), "{}", made.line());
}

#[test]
fn every_kind_makes_an_easy_puzzle() {
    let context = Context::default();
    let mut shown = Vec::new();
    for (kind, _) in
        context.registry().recipes().filter(|recipe| !["word-search", "criss-cross", "codeword"].contains(&recipe.0))
    {
        let size = match kind {
            "dominosa" | "five-cells" | "palisade" | "pentominous" => "5x6",
            "pips" => "3x4",
            "gappy" => "9",
            "samurai" => "21",
            _ => "6",
        };
        let made = make(kind, &[("size", size), ("difficulty", "easy")], 1);
        assert_graded(&made, "easy");
        shown.push(format!("{kind}\n{}", made.definition().picture(&context).unwrap().to_text(false)));
    }
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn only_four_genres_have_no_generator() {
    let registry = Registry::standard();
    let lacking = Vec::from_iter(registry.kinds().map(|kind| kind.0).filter(|kind| registry.recipe(kind).is_err()));
    let others = ["boggle", "word-cover", "exact-cover", "polyominoes", "grid", "crossword"];
    let mut genres = Vec::from_iter(lacking.into_iter().filter(|kind| !others.contains(kind)));
    genres.sort_unstable();
    assert_eq!(genres, ["evolmino", "hotaru-beam", "nuri-maze", "slalom"]);
}

#[test]
fn a_seed_gives_the_same_puzzle_whatever_was_made_before() {
    for kind in ["slitherlink", "tango", "hitori", "queens"] {
        let context = with(Context::default(), &[("size", "6")]);
        let maker = context.registry().recipe(kind).unwrap().maker(&context).unwrap();
        let lines = [1, 2, 1].map(|seed| maker.make(seed, &context).unwrap().line().to_owned());
        assert!(lines[0] == lines[2] && lines[0] != lines[1], "{kind}");
    }
}

#[test]
fn each_difficulty_is_what_rate_says_and_has_its_own_solution() {
    let knights = r#"{"kind": "sudoku", "rules": [{"type": "anti-knight"}]}"#;
    let requests: [(&str, &[_]); 6] = [
        ("futoshiki", &[("size", "6")]),
        ("nurikabe", &[("size", "6x7")]),
        ("slitherlink", &[("size", "5")]),
        ("kenken", &[("size", "5")]),
        ("sudoku", &[]),
        ("sudoku", &[("rules", knights)]),
    ];
    for (kind, options) in requests {
        let solutions = ["easy", "medium", "hard"].map(|difficulty| {
            let made = make(kind, &[options, &[("difficulty", difficulty)]].concat(), 3);
            assert_graded(&made, difficulty);
            made.definition().run(Task::Solve, &Context::default()).unwrap().to_line()
        });
        assert!(solutions[0] != solutions[1] && solutions[1] != solutions[2] && solutions[0] != solutions[2], "{kind}");
    }
    assert_graded(&make("masyu", &[("size", "7"), ("difficulty", "expert")], 3), "expert");
}

#[test]
fn a_killer_has_cages_everywhere_and_keeps_its_other_rules() {
    let diagonal = r#"{"kind": "sudoku", "size": 6, "rules": [{"type": "diagonal"}]}"#;
    let made = make("sudoku", &[("cages", "true"), ("rules", diagonal), ("difficulty", "medium")], 1);
    assert_graded(&made, "medium");
    let keys = keys(&made);
    let (first, cages) = keys["rules"].as_array().unwrap().split_first().unwrap();
    assert_eq!(first["type"], "diagonal");
    assert_eq!(cages.iter().map(|cage| cage["cells"].as_array().unwrap().len()).sum::<usize>(), 36);
    assert!(!keys["grid"].as_str().unwrap().contains(char::is_numeric));
}

#[test]
fn a_json_record_reads_back_and_holds_the_solution_and_the_rating() {
    for kind in ["sudoku", "akari", "masyu"] {
        let made = run(&["generate", kind, "--size", "6", "--seed", "2", "--title", "One", "--format", "json"], "").out;
        let [record, solved, rated]: [serde_json::Value; 3] = [
            made.clone(),
            run(&["solve", "--format", "json"], &made).out,
            run(&["rate", "--format", "json"], &made).out,
        ]
        .map(|line| serde_json::from_str(&line).unwrap());
        assert_eq!((&solved["status"], &record["definition"]["title"]), (&"unique".into(), &"One".into()));
        assert_eq!((&record["solution"], &record["answer"]), (&solved["grid"], &solved["answer"]));
        assert!(record["rating"].is_number() && record["rating"] == rated["rating"], "{made}");
    }
}

#[test]
fn requests_that_cannot_be_met() {
    let requests = [
        "kenken --size 4x5",
        "kenken --size 10",
        "binary --size 5",
        "masyu --size 1",
        "futoshiki --size 2 --difficulty expert",
        "sudoku --cages --minimal",
        "evolmino --size 5",
        "slitherlink --size 4x5 --symmetry diagonal",
        "four-cells --size 5",
        "star-battle --stars 0",
        "sudoku --technique x-wing --difficulty easy",
    ];
    let shown = requests.map(|request| {
        let done = run(&Vec::from_iter(["generate", "--seed", "1"].into_iter().chain(request.split(' '))), "");
        assert_eq!((done.code, done.out.as_str()), (2, ""), "{request}");
        format!("$ {request}\n{}", done.err)
    });
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn clues_keep_to_a_symmetry() {
    let has_clue = |made: &Made| Vec::from_iter(tokens(made).iter().map(|token| token != "."));
    for kind in ["slitherlink", "light-up", "fillomino", "shikaku", "hashi", "masyu", "shakashaka", "yajilin"] {
        let clued = has_clue(&make(kind, &[("size", "6x7"), ("symmetry", "half-turn")], 1));
        assert!(clued.iter().eq(clued.iter().rev()), "{kind}");
    }
    let clued = has_clue(&make("mosaic", &[("size", "6"), ("symmetry", "quarter-turn")], 1));
    assert!((0..36).all(|cell| clued[cell] == clued[cell % 6 * 6 + 5 - cell / 6]));
    let [usual, free] = [&[][..], &[("symmetry", "none")]].map(|options| has_clue(&make("slitherlink", options, 1)));
    assert!(usual.iter().eq(usual.iter().rev()) && free.iter().ne(free.iter().rev()));
}

#[test]
fn no_puzzle_comes_twice_on_any_number_of_threads() {
    let batch = |size, threads| {
        let request = format!("generate nurikabe --size {size} --count 100 --seed 7 --format line --threads {threads}");
        run(&Vec::from_iter(request.split(' ')), "")
    };
    let made = batch(4, 1).out;
    assert_eq!(made.lines().collect::<HashSet<_>>().len(), 100);
    assert_eq!(made, batch(4, 3).out);
    let [alone, spread] = [batch(2, 1), batch(2, 3)];
    assert!(
        alone.code == 2 && alone.err.lines().count() == 1 && alone.err.contains("no more were found"),
        "{}",
        alone.err
    );
    assert_eq!((alone.out, alone.err), (spread.out, spread.err));
}

#[test]
fn a_setter_chooses_operations_stars_and_techniques() {
    let kenken = keys(&make("kenken", &[("operations", "subtract,multiply")], 1));
    let clues = kenken["clues"].as_object().unwrap().values();
    let signs: HashSet<char> = clues.filter_map(|clue| clue.as_str()?.chars().find(|c| !c.is_ascii_digit())).collect();
    assert_eq!(signs, HashSet::from(['-', 'x']));
    assert_eq!(keys(&make("star-battle", &[("size", "9"), ("stars", "2")], 1))["stars"], 2);
    assert_eq!(keys(&make("binary", &[("size", "6"), ("distinct", "true")], 1))["distinct"], true);
    for (name, technique) in [("x-wing", "X-wing"), ("pointing", "pointing")] {
        let rated =
            make("sudoku", &[("technique", name)], 1).definition().run(Task::Rate, &Context::default()).unwrap();
        assert_eq!(rated.field::<String>("technique").unwrap(), technique);
    }
}

#[test]
fn puzzles_are_fit_to_print() {
    let numbers = |made: Made| Vec::from_iter(tokens(&made).iter().filter_map(|token| token.parse::<usize>().ok()));
    for seed in 1..4 {
        let easy = |kind| make(kind, &[("difficulty", "easy")], seed);
        assert!(numbers(easy("sudoku")).len() >= 34);
        assert!(numbers(easy("hashi")).into_iter().max() >= Some(6));
        assert!(numbers(easy("nurikabe")).into_iter().filter(|&size| size >= 4).count() >= 2);
        let kakuro = tokens(&easy("kakuro"));
        let is_dead = |cell: usize| [0, 1, 9, 10].iter().all(|step| kakuro[cell + step] != ".");
        assert!(!(1..8).flat_map(|row| (1..8).map(move |column| 9 * row + column)).any(is_dead));
    }
}

#[test]
fn a_genre_file_has_a_generator() {
    // Five Cells looks at its clues to list its pieces, so no switch takes one out.
    for (kind, size) in
        [("masyu", "6"), ("skyscrapers", "4"), ("heyawake", "5"), ("yajilin", "5"), ("five-cells", "5x3")]
    {
        let file = std::fs::read(format!("tests/genres/files/{kind}.toml")).unwrap();
        let context = with(Context::new(Registry::empty().with_genre_file(file).unwrap()), &[("size", size)]);
        let made = make_in(&context, kind, 1);
        assert_eq!(made.definition().run(Task::Solve, &context).unwrap().status(), Status::Unique, "{kind}");
    }
}

#[test]
fn a_genre_file_adjusts_its_generator() {
    let genre = |table: &str| {
        let file = std::fs::read_to_string("puzzles/genre-files/canal-view.toml").unwrap();
        Registry::empty().with_genre_file(format!("{file}\n[genre.generate]\n{table}"))
    };
    let made = make_in(&Context::new(genre("rows = 4\ncolumns = 5\nsymmetric = true").unwrap()), "canal-view", 1);
    let clued = Vec::from_iter(tokens(&made).iter().map(|token| token != "."));
    assert!(clued.len() == 20 && clued.iter().eq(clued.iter().rev()));
    let slips = [
        "rows = 0",
        "filled = 101",
        "rooms = 'round'",
        "room-sizes = []",
        "omitting = ['grod']",
        "numbers = { a = 1 }",
    ];
    insta::assert_snapshot!(slips.map(|table| genre(table).err().unwrap().message().to_owned()).join("\n"));
}
