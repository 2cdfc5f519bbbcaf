//! Hints, explanations and ratings, as a player meets them.

use std::collections::{HashMap, HashSet};
use std::fs;

use gridwright::definition::{Context, Definition, Outcome, Status, Task};
use serde_json::json;

use crate::support::{self, files_under, root};

const SMALL: &str = "kind = 'sudoku'\ngrid = '1.3..4.....12..3'\n";

fn run(definition: &str, task: Task) -> Outcome {
    let context = Context::default();
    Definition::parse(definition, &context).unwrap().run(task, &context).unwrap()
}

/// Every example that fills a grid in one way, with its solution by cell name.
fn examples() -> impl Iterator<Item = (String, String, HashMap<String, String>)> {
    let files = files_under("puzzles").into_iter().filter(|path| path.extension().is_some_and(|end| end == "toml"));
    files.filter_map(|path| {
        let text = fs::read_to_string(root().join(&path)).unwrap();
        let solved = run(&text, Task::Solve);
        let rows = solved.grid().filter(|_| solved.status() == Status::Unique)?.iter().zip(1..);
        let cells = rows.flat_map(|(cells, row)| {
            cells.iter().zip(1..).map(move |(value, column)| (format!("r{row}c{column}"), value.clone()))
        });
        Some((path.display().to_string(), text, cells.collect()))
    })
}

#[test]
fn every_example_is_explained_to_the_end_without_losing_a_true_value() {
    let mut explained = 0;
    for (name, text, solution) in examples() {
        let outcome = run(&text, Task::Explain);
        assert!(outcome.rating().is_some(), "{name}");
        for step in outcome.steps() {
            let is_true = |(cell, value): (&str, &str)| solution.get(cell).map(|truth| truth == value);
            assert!(step.placed().all(|placed| is_true(placed) != Some(false)), "{name}: {}", step.text());
            assert!(step.removed().all(|removed| is_true(removed) != Some(true)), "{name}: {}", step.text());
        }
        explained += 1;
    }
    assert!(explained > 0);
}

/// A word search has no hints.
#[test]
fn hints_lead_to_the_end_of_every_example_and_none_comes_twice() {
    let context = Context::default();
    let mut finished = 0;
    for (kind, _) in context.registry().kinds() {
        let puzzle = Definition::parse(context.registry().example(kind).unwrap(), &context).unwrap();
        if !puzzle.run(Task::Hint, &context).is_ok_and(|outcome| outcome.status() == Status::Unique) {
            continue;
        }
        let mut play = puzzle.play(&context).unwrap();
        let mut heard = HashSet::new();
        while !play.is_solved().unwrap() {
            let before = json!(play);
            let outcome = play.hint().unwrap();
            outcome.steps().iter().for_each(|step| play.take(step));
            assert_ne!(json!(play), before, "{kind}: {outcome}");
            for step in outcome.steps() {
                assert!(heard.insert(json!(step).to_string()), "{kind}: {}", step.text());
            }
        }
        finished += 1;
    }
    assert!(finished > 100, "{finished}");
}

#[test]
fn a_wrong_entry_is_pointed_out_and_nothing_is_revealed() {
    let played = format!("{SMALL}entries = '.2.2....3.......'");
    for (task, mistakes) in [(Task::Hint, &["r1c4"][..]), (Task::Explain, &["r1c4", "r3c1"])] {
        let outcome = run(&played, task);
        assert_eq!(outcome.status(), Status::Invalid);
        assert_eq!(outcome.field::<Vec<String>>("mistakes").unwrap(), mistakes);
        assert!(outcome.grid().is_none() && outcome.steps().is_empty());
    }
    insta::assert_snapshot!(run(&played, Task::Hint));
}

#[test]
fn hints_go_on_from_sound_entries_and_ratings_ignore_them() {
    let played = format!("{SMALL}entries = '.2..3...........'");
    assert_eq!(run(&played, Task::Explain).steps().len() + 2, run(SMALL, Task::Explain).steps().len());
    assert_eq!(run(&played, Task::Rate).rating(), run(SMALL, Task::Rate).rating());
    insta::assert_snapshot!(format!("{}\n{}", run(&played, Task::Hint), run(&played, Task::Explain)));
}

#[test]
fn only_a_puzzle_with_one_solution_is_rated() {
    for (grid, status) in [("1...............", Status::Multiple), ("11..............", Status::None)] {
        let outcome = run(&format!("kind = 'sudoku'\ngrid = '{grid}'"), Task::Rate);
        assert_eq!((outcome.status(), outcome.rating()), (status, None));
    }
}

fn example(name: &str) -> String {
    fs::read_to_string(root().join(format!("puzzles/{name}.toml"))).unwrap()
}

#[test]
fn steps_give_their_reasons() {
    let wanted = [
        ("sudoku/killer", "must make"),
        ("kenken/five", "×"),
        ("kenken/five", "can only be"),
        ("nonogram/boat", "either way"),
        ("nurikabe/example", "cut in two"),
        ("nurikabe/example", "reach"),
        ("slitherlink/six", "Suppose"),
        ("slitherlink/six", "would close"),
        ("masyu/example", "dead end"),
        ("hashi/example", "too few"),
        ("shikaku/example", "form a rectangle"),
        ("dominosa/example", "domino"),
        ("fillomino/example", "to grow"),
        ("hidato/example", "only place"),
        ("easy-as-abc/example", "the A at"),
        ("train-tracks/example", "at the top of"),
        ("light-up/seven", "place"),
        ("star-battle/example", "Either way"),
    ];
    let shown = wanted.map(|(name, words)| {
        let steps = run(&example(name), Task::Explain).steps();
        let step = steps.iter().find(|step| step.text().contains(words)).unwrap_or_else(|| panic!("{name}: {words}"));
        format!("{name}: {}\n", step.text())
    });
    insta::assert_snapshot!(shown.concat());
}

#[test]
fn a_derived_sum_names_its_houses_and_its_arithmetic() {
    let cages = "[{ type = 'killer-cage', cells = ['r1c1', 'r1c2', 'r1c3', 'r1c4'], sum = 20 },
                  { type = 'killer-cage', cells = ['r1c5', 'r1c6', 'r1c7', 'r1c8'], sum = 21 }]";
    let steps = run(&format!("kind = 'sudoku'\nrules = {cages}"), Task::Hint).steps();
    assert_eq!(steps[0].placed().collect::<Vec<_>>(), [("r1c9", "4")]);
    insta::assert_snapshot!(steps[0].text());
}

#[test]
fn a_loop_is_explained_by_its_edges_alone_and_without_search() {
    let steps = run(&example("slitherlink/six"), Task::Explain).steps();
    let sides = 2 * 6 * 7;
    assert!(steps.len() < sides && steps.iter().all(|step| step.technique() != "search"), "{}", steps.len());
    assert!(steps.iter().flat_map(|step| step.placed()).all(|(place, _)| place.contains('-')));
}

/// The player does as each hint says, and notes it in `entries`.
#[test]
fn hints_go_on_from_pencil_marks_until_the_grid_is_full() {
    let hard = support::run(&["generate", "sudoku", "--difficulty", "hard", "--seed", "1", "--to", "toml"], "").out;
    for (puzzle, side) in [(hard, 9), (example("kenken/five"), 5), (example("kakuro/example"), 0)] {
        let solution = run(&puzzle, Task::Solve).grid().unwrap().to_vec();
        let digits = "123456789"[..if side > 0 { side } else { 9 }].to_owned();
        let mut cells: HashMap<String, String> = HashMap::new();
        let mut eliminations = 0;
        for turn in 0.. {
            let token = |row, column| cells.get(&format!("r{row}c{column}")).map_or(".", String::as_str);
            let rows = (1..=solution.len())
                .map(|row| Vec::from_iter((1..=solution[0].len()).map(|it| token(row, it))).join(" "));
            let outcome = run(&format!("entries = '''\n{}'''\n{puzzle}", Vec::from_iter(rows).join("\n")), Task::Hint);
            assert!(turn < 400 && outcome.status() != Status::Invalid, "{outcome}");
            let Some(step) = outcome.steps().pop() else { break };
            for (cell, value) in step.removed() {
                let marks = cells.entry(cell.to_owned()).or_insert_with(|| format!("{{{digits}}}"));
                assert!(marks.contains(value), "{} was known", step.text());
                (*marks, eliminations) = (marks.replace(value, ""), eliminations + 1);
            }
            cells.extend(step.placed().map(|(cell, value)| (cell.to_owned(), value.to_owned())));
        }
        assert!(eliminations > 0 && cells.values().all(|token| token.len() == 1), "{cells:?}");
    }
}

#[test]
fn wrong_pencil_marks_are_pointed_out_like_wrong_entries() {
    let played = |marks: &str| format!("{SMALL}entries = '''\n. {marks} . .\n. . . .\n. . . .\n. . . .'''");
    let outcome = run(&played("{34}"), Task::Hint);
    assert_eq!(outcome.status(), Status::Invalid);
    assert_eq!(outcome.message(), Some("The pencil marks in r1c2 leave out the answer."));
    assert_eq!(run(&played("{2,4}"), Task::Hint).status(), Status::Unique);
    assert_eq!(run(&played("{34}"), Task::Solve).status(), Status::Unique);
}

#[test]
fn the_pencil_marks_of_a_saved_game_are_kept_and_are_no_clues() {
    let saved = support::run(&["convert"], "1 u2 3 24\n3 4 12 12\n34 3 24 1\n2 1 4 3\n").out;
    assert!(saved.contains("{24}") && !saved.contains("candidates"), "{saved}");
    assert_eq!(support::run(&["convert"], &saved).out, saved);
}

#[test]
fn a_hint_can_go_on_until_a_cell_is_filled_or_only_nudge() {
    let hint = |flag| support::run(&["hint", "puzzles/skyscrapers/five.toml", "--format", "json", flag], "").out;
    let [on, nudged]: [serde_json::Value; 2] =
        ["--until-filled", "--nudge"].map(|flag| serde_json::from_str(&hint(flag)).unwrap());
    let fills = Vec::from_iter(on["steps"].as_array().unwrap().iter().map(|step| step["placed"] != json!([])));
    assert!(fills.len() > 1 && fills.iter().position(|&fills| fills) == Some(fills.len() - 1), "{on}");
    assert!(nudged.get("steps").is_none());
    insta::assert_snapshot!(
        support::run(&["hint", "--nudge"], format!("{SMALL}---\n{}", example("masyu/example"))).out
    );
}

fn explained(name: &str) -> Vec<serde_json::Value> {
    run(&example(name), Task::Explain).field("steps").unwrap()
}

#[test]
fn a_step_has_its_clues_its_supposition_and_what_follows_as_data() {
    let steps = explained("slitherlink/six");
    let refuted = steps.iter().position(|step| step.get("broken").is_some()).unwrap();
    let shapes = explained("shikaku/example");
    let crowded = explained("star-battle/example");
    let margins = explained("skyscrapers/five");
    let shown = [&steps[refuted - 1], &steps[refuted], &shapes[0], &crowded[0], &margins[0]];
    insta::assert_snapshot!(shown.map(|step| format!("{step}\n")).concat());
}

#[test]
fn the_picture_of_a_case_shows_what_is_supposed_what_follows_and_what_breaks() {
    let text = run(&example("slitherlink/six"), Task::Explain).to_string();
    let start = text.find("\n2. ").unwrap();
    let end = text.find("\n4. ").unwrap();
    insta::assert_snapshot!(text[start..end].lines().take(36).collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_work_counts_each_argument_once_by_its_grade() {
    let rated = run(&example("slitherlink/six"), Task::Rate);
    let work: HashMap<String, usize> = rated.field("work").unwrap();
    let steps = run(&example("slitherlink/six"), Task::Explain).steps();
    let ends = Vec::from_iter(steps.iter().filter(|step| step.placed().next().is_some()).map(|step| step.rating()));
    assert!(ends.len() < steps.len());
    assert_eq!(work.values().sum::<usize>(), ends.len());
    assert_eq!(work["expert"], ends.iter().filter(|&&rating| rating >= 5.0).count());
    assert_eq!(rated.rating(), ends.into_iter().reduce(f64::max));
}

#[test]
fn a_variant_uses_the_named_techniques() {
    let hard = support::run(&["generate", "sudoku", "--difficulty", "hard", "--seed", "1", "--to", "toml"], "").out;
    let digit = run(&hard, Task::Solve).grid().unwrap()[0][0].clone();
    let parity = if digit.parse::<u32>().unwrap() % 2 == 0 { "even" } else { "odd" };
    let variant = format!("{hard}rules = [{{ type = '{parity}', cells = ['r1c1'] }}]");
    let steps = run(&variant, Task::Explain).steps();
    let techniques: HashSet<&str> = steps.iter().map(|step| step.technique()).collect();
    let is_named = |name: &&str| ["pointing", "claiming", "pair", "wing"].iter().any(|part| name.contains(part));
    assert!(techniques.iter().any(is_named), "{techniques:?}");
    assert!(steps.iter().all(|step| step.rating() < 5.0));
}

fn canal_with(patterns: &str) -> Result<Outcome, gridwright::Error> {
    let context = Context::default();
    let text = format!("{}\n[genre.patterns]\n{patterns}", example("genre-files/canal-view"));
    Definition::parse(&text, &context)?.run(Task::Explain, &context)
}

#[test]
fn a_file_names_its_patterns_and_a_false_one_does_no_harm() {
    let plain = canal_with("").unwrap();
    let named = canal_with(
        "'5 in a corner' = { clues = '. - . . / - 5 . 3', marks = 'r3c2=#', reason = 'It must see far.' }
         'no pool' = { rules = 'no 2x2 pool' }
         'nonsense' = { clues = '6', marks = 'r1c1=# r1c2=. r9c9=#', reason = 'It does not.' }",
    )
    .unwrap();
    let steps = named.steps();
    assert_eq!((steps[0].technique(), steps[0].text()), ("5 in a corner", "It must see far. So r2c1 is shaded."));
    assert!(steps.iter().any(|step| step.technique() == "no pool"));
    assert!(steps.iter().all(|step| step.technique() != "nonsense"));
    assert_eq!(named.grid(), plain.grid());
}

#[test]
fn a_pattern_that_cannot_be_read_is_refused() {
    for (pattern, words) in [
        ("{ clues = '0', marks = 'r1c2', reason = 'So.' }", "is not a mark"),
        ("{ clues = '0', marks = 'r1c999=#', reason = 'So.' }", "is not a mark"),
        ("{ clues = '- .', marks = 'r1c2=#', reason = 'So.' }", "needs a clue and a mark"),
        ("{ clues = '0', rules = 'clue' }", "either `clues`"),
        ("{ rule = 'clue' }", "rule"),
    ] {
        let error = canal_with(&format!("odd = {pattern}")).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

/// Such a sum has what the second count lacks among its terms, so its bounds are no number of the puzzle's.
#[test]
fn two_counts_that_are_compared_are_given_no_total() {
    let puzzle = r#"
        grid = "...\n..."
        [genre]
        name = "echo"
        clues = { grid = "numbers" }
        answer = { black = "shading" }
        [genre.rules]
        "the top row is full" = "black.among(rows[0]) == 3"
        "the rows have as many shaded" = "black.among(rows[0]) == black.among(rows[1])"
    "#;
    let last = run(puzzle, Task::Explain).steps().pop().unwrap();
    insta::assert_snapshot!(last.text());
}
