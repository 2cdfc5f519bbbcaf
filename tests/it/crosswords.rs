//! Crosswords, criss-crosses and codewords, against plain statements of their rules.

use std::collections::{BTreeSet, HashSet};

use gridwright::definition::{Context, Definition, Made, Outcome, Status, Task};
use serde_json::{Value, json};

use crate::checking::status_of_answer;
use crate::support::{root, run};

/// Made-up words in a few letters, so that small grids have many fills.
fn made_up(count: usize, lengths: std::ops::RangeInclusive<usize>, letters: &str) -> Vec<String> {
    let mut state = 7_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let letters: Vec<char> = letters.chars().collect();
    let mut words = BTreeSet::new();
    while words.len() < count {
        let length = lengths.start() + below(lengths.clone().count());
        words.insert(String::from_iter((0..length).map(|_| letters[below(letters.len())])));
    }
    words.into_iter().collect()
}

fn puzzle(keys: Value) -> Definition {
    Definition::parse(&keys.to_string(), &Context::default()).unwrap()
}

fn answer(keys: Value, task: Task) -> Outcome {
    puzzle(keys).run(task, &Context::default()).unwrap()
}

fn fault(text: &str, context: &Context) -> String {
    Definition::parse(text, context).and_then(|puzzle| puzzle.run(Task::Solve, context)).unwrap_err().to_string()
}

fn entries(rows: &[Vec<String>]) -> Vec<String> {
    let columns = (0..rows[0].len()).map(|column| rows.iter().map(|row| &*row[column]).collect::<String>());
    let lines: Vec<String> = rows.iter().map(|row| row.concat()).chain(columns).collect();
    lines.iter().flat_map(|line| line.split('#')).filter(|run| run.chars().count() > 1).map(str::to_owned).collect()
}

/// Every fill of three rows of four, by trying every word in every row.
fn fills_of_three_rows(words: &[String]) -> Vec<Vec<String>> {
    let listed: HashSet<&String> = words.iter().collect();
    let starts: HashSet<&str> = words.iter().filter(|word| word.len() == 3).map(|word| &word[..2]).collect();
    let rows: Vec<&String> = words.iter().filter(|word| word.len() == 4).collect();
    let mut fills = Vec::new();
    for (a, b) in rows.iter().flat_map(|a| rows.iter().map(move |b| (a, b))) {
        let top = |column: usize| format!("{}{}", &a[column..=column], &b[column..=column]);
        for c in rows.iter().take_while(|_| (0..4).all(|column| starts.contains(&*top(column)))) {
            let columns = (0..4).map(|column| top(column) + &c[column..=column]);
            let all: Vec<String> = [a, b, c].into_iter().map(|row| row.to_string()).chain(columns).collect();
            if all.iter().all(|word| listed.contains(word)) && HashSet::<&String>::from_iter(&all).len() == all.len() {
                fills.push(all);
            }
        }
    }
    fills
}

#[test]
fn fills_are_counted_and_their_words_listed_as_by_brute_force() {
    for fours in [120, 300] {
        let words = [made_up(36, 3..=3, "ABCDEFGH"), made_up(fours, 4..=4, "ABCDEFGH")].concat();
        let expected = fills_of_three_rows(&words);
        assert!((5..2000).contains(&expected.len()), "{}", expected.len());
        let keys = json!({ "kind": "crossword", "grid": "....\n....\n....", "words": words });
        assert_eq!(answer(keys.clone(), Task::Count).count(), Some(expected.len() as u128));
        assert!(expected.contains(&entries(answer(keys.clone(), Task::First).grid().unwrap())));
        let listed: Vec<Value> = answer(keys, Task::Candidates).field("words").unwrap();
        for (index, entry) in listed.iter().enumerate() {
            let wanted = BTreeSet::from_iter(expected.iter().map(|fill| fill[index].clone()));
            let words: BTreeSet<String> = serde_json::from_value(entry["words"].clone()).unwrap();
            assert!(words.is_subset(&wanted) && words.len() == wanted.len().min(200));
            assert_eq!((&entry["count"], &entry["exact"]), (&json!(wanted.len()), &json!(true)));
        }
    }
}

#[test]
fn an_open_grid_has_bounds_for_candidates_and_says_so() {
    let keys = json!({ "kind": "crossword", "grid": "....\n....\n....\n....", "words": made_up(400, 4..=4, "ABCDE") });
    let outcome = answer(keys, Task::Candidates);
    let listed: Vec<Value> = outcome.field("words").unwrap();
    assert_eq!(
        (outcome.status(), &listed[0]["count"], &listed[0]["exact"]),
        (Status::Solved, &json!(400), &json!(false))
    );
    assert!(outcome.to_string().contains("1 Across (????), up to 400: "));
}

#[test]
fn scores_choose_the_fill_and_a_least_score_rules_words_out() {
    let path = root().join("puzzles/crossword/to-fill.toml");
    let line = |more: &[&str]| run(&[&["solve", "--format", "line", path.to_str().unwrap()], more].concat(), "").out;
    assert_eq!(line(&["--first"]), "#LAMPPALERUNITECAGEYKIND#\n");
    assert_eq!(line(&["--all"]).lines().count(), 2);
    assert_eq!(line(&["--all", "--min-score", "40"]), "#LAMPPALERUNITECAGEYKIND#\n");
}

#[test]
fn a_scored_list_reads_the_same_however_it_is_saved() {
    let grid = Definition::parse("kind = 'crossword'\ngrid = 'c..'", &Context::default()).unwrap();
    for list in [
        "CAT;20\nCOW;60\nCUB;40\n",
        "\u{feff}# mine\r\ncat; 20\r\ncow;60;a remark\r\n\r\ncub;40",
        "cub\ncat;20\nc-ow;60\n",
        "cat;20.0\ncow;6E+01\ncub;\n",
        "cat,20\ncow,60\ncub,40\n",
        "Word\tScore\ncat\t20\ncow\t60\ncub\t40\n",
        r#"{"cat": 20, "cow": 60, "cub": 40}"#,
    ] {
        let context = Context::default().with_file("words", list);
        assert_eq!(grid.run(Task::First, &context).unwrap().to_line(), "COW", "{list}");
        assert_eq!(grid.run(Task::Count, &context.with_option("min-score", "21")).unwrap().count(), Some(2), "{list}");
    }
}

#[test]
fn any_script_fills_and_a_given_entry_need_not_be_listed() {
    let keys = json!({ "kind": "crossword", "grid": "ЁЖИК\n#.##\n#.##", "words": ["жук", "кот"] });
    assert_eq!(answer(keys, Task::Solve).to_line(), "ЁЖИК#У###К##");
    let accents = json!({ "kind": "crossword", "grid": "e..", "words": ["été"], "fold-accents": true });
    assert_eq!(answer(accents, Task::Solve).to_line(), "ETE");
    let twice = json!({ "kind": "crossword", "grid": "AB\nB#", "words": ["ab"] });
    assert_eq!(answer(twice, Task::Solve).status(), Status::None);
}

#[test]
fn a_grid_that_cannot_be_filled_says_where() {
    let words = ["cat", "cow", "toe", "wet", "owe", "ace", "tic", "axe"];
    let mut shown = Vec::new();
    for grid in ["...#q..\n.#.#.#.\n...#...", "...#c..\n.#.###.\n.#.#..x"] {
        let keys = json!({ "kind": "crossword", "grid": grid, "words": words });
        assert_eq!(answer(keys.clone(), Task::Solve).message(), answer(keys.clone(), Task::Contradiction).message());
        shown.push(answer(keys, Task::Contradiction).to_string());
    }
    let keys = json!({ "kind": "crossword", "grid": "...#c.t\n######.\n...###t", "words": words });
    shown.push(answer(keys, Task::Contradiction).to_string());
    let keys = json!({ "kind": "crossword", "grid": "...#co.\n######.\n...###e", "words": words });
    shown.push(answer(keys, Task::Contradiction).to_string());
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn bad_grids_lists_and_clues_are_refused_with_their_lines() {
    let plain = Context::default().with_option("word", "cat,cow");
    let mut shown = Vec::new();
    for keys in [
        "kind = 'crossword'\ngrid = '''\n...\n.*.\n'''",
        "kind = 'crossword'\ngrid = '''\n...\n..\n'''",
        "kind = 'crossword'\ngrid = '''\n...#\n###.\n'''",
        "kind = 'crossword'\ngrid = '''\n.#\n#.\n'''",
        "kind = 'crossword'\ngrid = '...'\n[down]\n1 = 'A pet'",
        "kind = 'crossword'\ngrid = 'd..'\nsolution = 'cat'",
        "kind = 'crossword'\ngrid = '...'\nsolution = 'c.t'",
        "kind = 'crossword'\ngrid = '...'\nmin-score = 60",
        "kind = 'criss-cross'\ngrid = '...'",
        "kind = 'codeword'\ngrid = '1 2 x'",
        "kind = 'codeword'\ngrid = '1 2 3'\ngiven = { 4 = 'e' }",
    ] {
        shown.push(fault(keys, &plain));
    }
    let grid = "kind = 'crossword'\ngrid = '...'";
    shown.push(fault(grid, &Context::default().with_file("words", "cat;50\ncow;50\ncub;5o\n")));
    shown.push(fault(grid, &Context::default().with_file("words", "Word,Score\ncat,n/a\ncow,50\n")));
    shown
        .push(fault(&json!({ "kind": "crossword", "grid": (".".repeat(255) + "\n").repeat(255) }).to_string(), &plain));
    shown.push(fault(&format!("{grid}\nacross = {{ 1 = 'A pet' }}"), &Context::default()));
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_clued_crossword_is_checked_hinted_and_played() {
    let context = Context::default();
    let small = Definition::parse(context.registry().example("crossword").unwrap(), &context).unwrap();
    assert!(!small.picture(&context).unwrap().to_svg().contains(">L<"));
    let mut play = small.play(&context).unwrap();
    play.set("r5c4", Some("E")).unwrap();
    assert_eq!(play.check().unwrap().status(), Status::Invalid);
    play.set("r5c4", None).unwrap();
    let mut hints = Vec::new();
    while !play.is_solved().unwrap() {
        let hint = play.hint().unwrap();
        hints.push(hint.to_line());
        hint.steps().iter().for_each(|step| play.take(step));
    }
    assert!(hints.iter().all(|hint| hint.contains("the answer is")), "{hints:?}");
    let check = |answer: &str| status_of_answer(&small, &answer.into(), &context);
    assert_eq!(check("#lamp\npaler\nunite\ncagey\nkind#"), Status::Complete);
    assert_eq!(check("#lamp\nbaler\nunite\ncagey\nkind#"), Status::Invalid);
    insta::assert_snapshot!(small.picture(&context).unwrap().to_text(false));
}

fn make(kind: &str, list: &str, options: &[(&str, &str)], seed: u64) -> Result<(Made, Context), gridwright::Error> {
    let context = options.iter().fold(Context::default(), |context, &(name, value)| context.with_option(name, value));
    let context = context.with_file("words", list);
    Ok((context.registry().recipe(kind)?.maker(&context)?.make(seed, &context)?, context))
}

fn rows_of(made: &Made) -> Vec<Vec<String>> {
    made.line().split('/').map(|row| row.chars().map(String::from).collect()).collect()
}

#[test]
fn a_criss_cross_holds_just_its_words_in_one_piece_and_has_one_solution() {
    for (count, letters) in [(2, "AB"), (12, "AEIOURSTLN"), (30, "ABC")] {
        let words = made_up(count, 4..=7, letters);
        let (made, _) = make("criss-cross", &(words.join("\n") + "\n"), &[], count as u64).unwrap();
        let rows = rows_of(&made);
        assert_eq!(Vec::from_iter(BTreeSet::from_iter(entries(&rows))), words);
        assert_eq!(entries(&rows).len(), words.len());
        let grid = gridwright::grid::Grid::new(rows.len(), rows[0].len()).unwrap();
        let is_letter = |cell: gridwright::engine::Cell| rows.concat()[cell.index()] != "#";
        let squares: Vec<_> = grid.cells().filter(|&cell| is_letter(cell)).collect();
        assert_eq!(grid.reach(squares[0], is_letter).len(), squares.len());
        let solved = made.definition().run(Task::Solve, &Context::default()).unwrap();
        assert_eq!((solved.status(), solved.grid()), (Status::Unique, Some(&rows[..])));
    }
}

#[test]
fn a_criss_cross_takes_its_clues_from_any_form_of_list() {
    let clues = |list: &str| {
        let (made, context) = make("criss-cross", list, &[], 1).unwrap();
        made.definition().picture(&context).unwrap().to_text(false)
    };
    let expected = clues("otter - It swims, and plays\nsea lion - It barks\nheron - A wader\n");
    for list in [
        "1. Otter – It swims, and plays\r\n2. Sea lion – It barks\r\n3. Heron – A wader",
        "Clue,Answer\n\"It swims, and plays\",otter\nIt barks,sea lion\nA wader,heron\n",
        "otter\tIt swims, and plays\nsea lion\tIt barks\nheron\tA wader\n",
        "otter,\"It swims, and plays\"\nsea lion,It barks\nheron,A wader\n",
        "otter = It swims, and plays\nsea lion = It barks\nheron = A wader\n",
        r#"{"otter": "It swims, and plays", "sea lion": "It barks", "heron": "A wader"}"#,
    ] {
        assert_eq!(clues(list), expected, "{list}");
    }
    insta::assert_snapshot!(expected);
}

#[test]
fn a_criss_cross_names_what_it_cannot_place() {
    let refusal = |list: &str, options: &[_]| make("criss-cross", list, options, 1).unwrap_err().to_string();
    assert!(refusal("quiz\notter\nheron\ntern\n", &[]).contains("where \"quiz\" could cross"));
    assert!(refusal("kingfisher\notter\nheron\n", &[("size", "7")]).contains("where \"kingfisher\" could cross"));
    assert!(refusal("otter - It swims\nheron - A wader\ntern\n", &[]).contains("\"tern\" has no clue"));
    assert!(refusal("otter,heron\ntern,stork\n", &[]).contains("\"heron\" may be a word or the clue to \"otter\""));
    assert!(refusal("otter\na\n", &[]).contains("\"a\" cannot be placed"));
}

#[test]
fn a_codeword_has_one_solution_in_its_list() {
    let words = made_up(6000, 3..=7, "AEIOUSTRNL");
    for seed in 0..3 {
        let (made, context) =
            make("codeword", &(words.join("\n") + "\n"), &[("size", "7"), ("given", "1")], seed).unwrap();
        let rows = rows_of(&made);
        assert!(entries(&rows).iter().all(|entry| words.binary_search(entry).is_ok()));
        assert_eq!(HashSet::<String>::from_iter(rows.concat()).len(), 11);
        for context in [&context, &Context::default()] {
            let solved = made.definition().run(Task::Solve, context).unwrap();
            assert_eq!((solved.status(), solved.grid()), (Status::Unique, Some(&rows[..])));
        }
    }
    assert!(make("codeword", "cat\ncow\n", &[], 1).unwrap_err().to_string().contains("use a longer list"));
}

#[test]
fn a_codewords_numbers_are_alike_and_unlike_as_its_letters_are() {
    let words = ["noon", "toot", "door", "deed", "net", "ten", "nun", "toe", "dew"];
    let keys = json!({ "kind": "codeword", "grid": "1 2 2 1\n3 # # #\n4 # # #", "words": words });
    let context = Context::default();
    let lines = BTreeSet::from_iter(puzzle(keys.clone()).solutions(&context).unwrap().map(|it| it.to_line()));
    assert_eq!(Vec::from_iter(lines), ["NOONE###T###", "TOOTE###N###"]);
    let mut play = puzzle(keys).play(&context).unwrap();
    play.set("r1c1", Some("N")).unwrap();
    assert!(play.definition().unwrap().export("toml", &context).unwrap().contains("N . . N"));
}
