//! The kinds that make their puzzles from drafts.

use gridwright::definition::{Context, Made, Status, Task};

use crate::support::run;

fn make(kind: &str, options: &[(&str, &str)], seed: u64) -> Made {
    let context = options.iter().fold(Context::default(), |context, &(name, value)| context.with_option(name, value));
    let (_, recipe) = context.registry().recipes().find(|recipe| recipe.0 == kind).unwrap();
    recipe.maker(&context).unwrap().make(seed, &context).unwrap_or_else(|error| panic!("{kind}: {error}"))
}

fn assert_graded(made: &Made, difficulty: &str) {
    let explained = made.definition().run(Task::Explain, &Context::default()).unwrap();
    assert_eq!(explained.status(), Status::Unique, "{}", made.line());
    assert_eq!(explained.field::<String>("difficulty").unwrap(), difficulty, "{}", made.line());
    assert!(
        explained.steps().iter().all(|step| !["search", "nested trial"].contains(&step.technique())),
        "{}",
        made.line()
    );
}

#[test]
fn every_kind_makes_an_easy_puzzle() {
    let (context, mut shown) = (Context::default(), Vec::new());
    for (kind, _) in context.registry().recipes().filter(|recipe| recipe.0 != "word-search") {
        let made = make(kind, &[("size", "6"), ("difficulty", "easy")], 1);
        assert_graded(&made, "easy");
        assert_eq!(made.line(), make(kind, &[("size", "6"), ("difficulty", "easy")], 1).line());
        shown.push(format!("{kind}\n{}", made.definition().picture(&context).unwrap().to_text(false)));
    }
    insta::assert_snapshot!(shown.join("\n"));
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
    let keys: serde_json::Value =
        serde_json::from_str(&made.definition().export("json", &Context::default()).unwrap()).unwrap();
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
    ];
    let shown = requests.map(|request| {
        let done = run(&Vec::from_iter(["generate", "--seed", "1"].into_iter().chain(request.split(' '))), "");
        assert_eq!((done.code, done.out.as_str()), (2, ""), "{request}");
        format!("$ {request}\n{}", done.err)
    });
    insta::assert_snapshot!(shown.join("\n"));
}
