//! No verdict is given that the unread part of an input could make untrue.

use gridwright::ErrorKind;
use gridwright::definition::{Context, Definition, Definitions, Status, Task, Unread};
use serde_json::{Value, json};

use crate::command::{PUZZLE, SOLUTION};
use crate::support::run;

const UNIQUE: &str = "1.....2..3.....4";
const OPEN: &str = "1...............";
const ROWS: &str = "1 . . .\n. . 2 .\n. 3 . .\n. . . 4\n";

const TASKS: [Task; 11] = [
    Task::Solve,
    Task::First,
    Task::Check,
    Task::Hint,
    Task::Explain,
    Task::Contradiction,
    Task::Count,
    Task::Estimate,
    Task::Candidates,
    Task::Spare,
    Task::Rate,
];

fn read(text: &str) -> Definition {
    Definition::read(text, &Context::default()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The tasks that are not refused.
fn answered(puzzle: &Definition, context: &Context) -> Vec<Task> {
    let is_refused = |task: &Task| match puzzle.run(*task, context) {
        Err(error) if error.kind() == ErrorKind::Unread => error.message().contains("--ignore-unread"),
        outcome => outcome.map(|_| false).unwrap(),
    };
    TASKS.into_iter().filter(|task| !is_refused(task)).collect()
}

/// For each puzzle of an input, the worst that is unread of it: `-` for nothing, `r` for a rule, `c` for a change.
pub fn doubts(text: &str) -> String {
    let context = Context::default();
    let doubt = |(_, puzzle): (usize, Result<Definition, _>)| {
        let saved = puzzle.and_then(|it| it.export("json", &context)).unwrap_or_else(|error| panic!("{error}\n{text}"));
        match read(&saved).unread() {
            [] => '-',
            unread if unread.iter().any(|it| matches!(it, Unread::Change(_))) => 'c',
            _ => 'r',
        }
    };
    Definitions::new(text.as_bytes(), &context).map(doubt).collect()
}

fn with(mut document: Value, keys: Value) -> String {
    document.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    document.to_string()
}

#[test]
fn an_unread_rule_leaves_only_what_follows_from_one_solution() {
    let context = Context::default();
    let doubted = |text| read(text).with_unread(Unread::Rule("a line is not read".into()));
    assert_eq!(answered(&doubted(UNIQUE), &context), TASKS[..6]);
    assert_eq!(doubted(UNIQUE).run(Task::Solve, &context).unwrap().warnings(), ["a line is not read"]);
    assert_eq!(doubted(UNIQUE).solutions(&context).unwrap().count(), 1);
    assert_eq!(answered(&doubted(OPEN), &context), []);
    assert_eq!(doubted(OPEN).solutions(&context).err().map(|error| error.kind()), Some(ErrorKind::Unread));
    // A rule that is broken stays broken, whatever is added.
    assert_eq!(answered(&doubted("11.............."), &context), [Task::Check]);
}

#[test]
fn an_unread_change_leaves_nothing_unless_it_is_ignored() {
    let context = Context::default();
    let puzzle = read(UNIQUE).with_unread(Unread::Change("the regions are not read".into()));
    assert_eq!(answered(&puzzle, &context), []);
    assert_eq!(answered(&puzzle, &context.with_option("ignore-unread", "true")), TASKS);
}

#[test]
fn what_was_not_read_outlives_a_conversion() {
    let text = format!("Killer\n{OPEN}\n");
    for format in ["toml", "json"] {
        let saved = run(&["convert", "--to", format], &text).out;
        let counted = run(&["count"], &saved);
        assert!(counted.code == 2 && counted.err.contains("line 1 says `killer`"), "{counted:?}");
        let forgotten = run(&["convert", "--to", format, "--ignore-unread"], &saved).out;
        assert_eq!(run(&["count", "--format", "line"], forgotten).out, "72\n");
    }
    for format in ["line", "fpuzzles", "iss", "puzzlink"] {
        assert!(run(&["convert", "--to", format], &text).err.contains("--ignore-unread"), "{format}");
    }
}

#[test]
fn every_name_in_the_registry_is_noticed_in_a_title() {
    let context = Context::default();
    let registry = context.registry();
    // Thermometers are a sudoku's rule too, and are noticed as that.
    for (kind, _) in
        registry.kinds().filter(|(kind, _)| !["sudoku", "grid", "exact-cover", "thermometers"].contains(kind))
    {
        assert_eq!(doubts(&format!("{} #3 (easy)\n{ROWS}", registry.display_name(kind))), "c", "{kind}");
    }
    let is_own =
        |rule: &&str| rule.len() > 1 && *rule != "negative" && !registry.rule_types("grid").any(|it| it == *rule);
    for rule in registry.rule_types("sudoku").filter(is_own) {
        assert_eq!(doubts(&format!("Today's {} sudoku\n{ROWS}", rule.replace('-', " "))), "r", "{rule}");
    }
}

#[test]
fn prose_is_told_from_the_name_of_a_variant() {
    for (title, doubt) in [
        ("An odd one, by the creek: even a king could do it", "-"),
        ("Grid 07, 4 x 4, v 2", "-"),
        ("Sudoku for the school trip (count them all)", "-"),
        ("# Solved by exact cover, with no X-Wing", "-"),
        ("Killer Sudoku", "r"),
        ("# thermos", "r"),
        ("X-Sudoku", "r"),
        ("Antiknight", "r"),
        ("Rules: grey cells are even.", "r"),
        ("Skyscrapers sudoku", "r"),
        ("Jigsaw sudoku", "c"),
        ("HITORI", "c"),
        ("Here is a cave puzzle for you", "c"),
        ("Calcudoku 4x4", "c"),
    ] {
        assert_eq!(doubts(&format!("{title}\n{ROWS}")), doubt, "{title} above");
        assert_eq!(doubts(&format!("{ROWS}{title}\n")), doubt, "{title} below");
        assert_eq!(doubts(&format!("{PUZZLE}\n\n{title}")), doubt, "{title} at the end");
        assert_eq!(doubts(&format!("{PUZZLE} {title}\n{PUZZLE}\n")), format!("{doubt}-"), "{title} beside");
    }
}

#[test]
fn a_heading_speaks_for_all_below_it_until_another_replaces_it() {
    let link = "https://puzz.link/p?nurikabe/3/2/2j1";
    for (text, expected) in [
        (format!("# diagonal\n# 1\n{PUZZLE}\n# Sudoku 2\n{PUZZLE}\n{{\"puzzle\": \"{PUZZLE}\"}}\n"), "rrr"),
        (format!("{PUZZLE}\n\n# diagonal\n{PUZZLE}\n\n# classic\n{PUZZLE}\n"), "-r-"),
        (format!("Futoshiki\n{ROWS}\nNo. 2\n{ROWS}\nSudoku\n{ROWS}"), "cc-"),
        (format!("{PUZZLE}\n\nNurikabe\n{link}\n{PUZZLE}\n"), "---"),
        (format!("{ROWS}This one is a killer.\n\n{ROWS}\nClassic\n{ROWS}"), "rr-"),
    ] {
        assert_eq!(doubts(&text), expected, "{text}");
    }
}

#[test]
fn blocks_of_lines_are_refused_as_single_lines_are() {
    let plain = format!("{PUZZLE}\n").repeat(300);
    let wrong = SOLUTION.chars().rev().collect::<String>();
    for (text, refused) in [
        (format!("# Windoku\n{plain}"), 300),
        (format!("{plain}{PUZZLE} killer\n{plain}"), 1),
        (format!("{plain}\nThe last is a killer"), 1),
        (format!("{plain}{PUZZLE},{SOLUTION}\n{PUZZLE},{wrong}\n{plain}"), 1),
        (format!("puzzle,variant\n{}", format!("{PUZZLE},q\n").repeat(300)), 300),
    ] {
        for format in ["line", "json"] {
            let counted = run(&["count", "--format", format], &text);
            assert_eq!((counted.code, counted.out.matches("error").count()), (2, refused), "{format}: {}", &text[..90]);
        }
    }
}

#[test]
fn a_map_of_regions_is_neither_a_puzzle_nor_passed_over() {
    for map in ["AAAB\nACBB\nCCDB\nCDDD\n", "0 0 0 1\n0 2 1 1\n2 2 3 1\n2 3 3 3\n"] {
        assert_eq!(doubts(&format!("{ROWS}\n{map}")), "c", "{map}");
        assert_eq!(doubts(&format!("{map}\n{ROWS}")), "c", "{map}");
        assert_eq!(doubts(&format!("{ROWS}Areas:\n{map}\n{ROWS}")), "c-", "{map}");
    }
    assert_eq!(doubts(&format!("{ROWS}Mask:\n0111\n1101\n1011\n1110\n")), "-");
    for cages in ["r1c1+r1c2=3\nr2c1+r2c2=7", "\n3: r1c1 r1c2\n7: r2c1 r2c2", "R1C2 > R1C3"] {
        assert_eq!(doubts(&format!("{ROWS}{cages}\n")), "r", "{cages}");
    }
    assert_eq!(doubts(&format!("{UNIQUE} 0001021122312333")), "c");
    assert_eq!(doubts("grid = [[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]], regions = [[1,1,1,2],[1,3,2,2]]"), "c");
    assert_eq!(doubts(&format!("[Puzzle]\n{ROWS}[Regions]\n1112\n1322\n3342\n3444\n")), "c");
}

#[test]
fn other_puzzles_digits_are_not_taken_for_a_sudoku() {
    for (text, cause) in [
        ("pzprv3\nhitori\n4\n4\n1 3 1 4 \n1 2 1 4 \n3 4 4 2 \n4 1 2 2 \n", "pzprv3"),
        ("A saved game:\n\npzprv3.1\nsudoku\n4\n1 . . . \n. . 2 . \n. 3 . . \n. . . 4 \n", "pzprv3"),
        ("https://example.com/play/4/4/1314121434424122", "no puzzle found"),
        ("other/4/4/1314121434424122", "no puzzle found"),
        ("1 . . .\n  ^\n. . 2 .\n. 3 . .\n. . . 4\n", "line 2"),
        ("1 . < . .\n. . 2 .\n. > 3 < . .\n. . . 4\n", "line 1"),
    ] {
        let solved = run(&["solve"], text);
        assert!(solved.code == 2 && solved.out.is_empty() && solved.err.contains(cause), "{text}\n{solved:?}");
    }
}

#[test]
fn a_link_that_is_cut_short_or_runs_on_is_only_partly_read() {
    let link = "https://puzz.link/p?nurikabe/3/2/2j1";
    assert_eq!(doubts(&format!("{link}\nTry {link}.\n{}\n{link}23\n", &link[..link.len() - 1])), "--cr");
    assert_eq!(doubts("https://puzz.link/p?nurikabe/3/2"), "-");
    assert_eq!(doubts(".Shape~4x4.Or.~R1C1_1.~R1C2_1.End\n---\n.Shape~4x4.And.Or.~R1C1_1.End"), "-c");
    assert_eq!(doubts(&format!("https://example.com/play?p={PUZZLE}")), "r");
}

#[test]
fn a_rules_text_may_name_only_the_rules_that_were_read() {
    let empty = json!({ "size": 4, "grid": vec![vec![json!({}); 4]; 4] });
    let thermometer = json!([{ "lines": [["R1C1", "R1C2"]] }]);
    for (keys, doubt) in [
        (json!({ "ruleset": "Normal sudoku rules apply: each digit only once in a row, column and box." }), "-"),
        (json!({ "ruleset": "Digits rise along a thermo.", "thermometer": thermometer }), "-"),
        (json!({ "ruleset": "Digits a knight's move apart differ.", "thermometer": thermometer }), "r"),
        (json!({ "cage": [{ "cells": [], "value": "rules: Kropki dots are all given" }] }), "r"),
        (json!({ "title": "Sandwich" }), "r"),
        (json!({ "ruleset": "Chaos construction: find the regions." }), "c"),
        (json!({ "thermometer": [{ "lines": [["R1C1", "R1C2"]], "slow": true }] }), "c"),
    ] {
        assert_eq!(doubts(&with(empty.clone(), keys.clone())), doubt, "{keys}");
    }
}

#[test]
fn sudokumaker_s_hidden_and_unknown_parts_are_unread() {
    let thermometer = json!({ "type": 300, "thermometers": [[0, 1]], "name": "A", "style": {} });
    let marked = |key: &str| serde_json::from_str::<Value>(&with(thermometer.clone(), json!({ key: true }))).unwrap();
    for (version, constraint, comment, doubt) in [
        ("1.5.0", thermometer.clone(), "Thermometers rise.", "-"),
        ("1.5.0", thermometer.clone(), "Arrows add up.", "r"),
        ("1.5.0", marked("disabled"), "", "-"),
        ("1.5.0", marked("solverIgnored"), "", "r"),
        ("1.5.0", marked("reversed"), "", "c"),
        ("1.9.0", thermometer.clone(), "", "r"),
        ("2.0.0", thermometer.clone(), "", "c"),
    ] {
        let puzzle = json!({ "size": 4, "comment": comment, "constraints": [constraint] });
        let text = json!({ "formatVersion": version, "puzzle": puzzle }).to_string();
        assert_eq!(doubts(&text), doubt, "{text}");
    }
}

#[test]
fn an_ipuz_style_is_unread_whether_it_is_named_or_written_out() {
    let styles = json!({ "less": { "lessthan": "R" }, "bars": { "barred": "T" }, "plain": {} });
    for (style, doubt) in
        [(json!("less"), "r"), (json!({ "shapebg": "circle" }), "r"), (json!("bars"), "c"), (json!("plain"), "-")]
    {
        let mut rows = json!([[0; 4]; 4].to_vec());
        rows[1][1] = json!({ "given": 0, "style": style });
        let text = json!({ "kind": ["http://ipuz.org/sudoku#1"], "puzzle": rows, "styles": styles }).to_string();
        assert_eq!(doubts(&text), doubt, "{style}");
    }
}

#[test]
fn a_stored_solution_that_the_rules_forbid_stops_everything() {
    let (right, wrong) = ("1243342143122134", "1432412323413214");
    let digits = |text: &str| Vec::from_iter(text.chars().map(|digit| digit.to_digit(10).unwrap_or(0)));
    let rows = |text| Vec::from_iter(digits(text).chunks(4).map(<[u32]>::to_vec));
    let cell = |digit: &u32| if *digit == 0 { json!({}) } else { json!({ "value": digit, "given": true }) };
    let grid: Vec<Vec<Value>> = rows(UNIQUE).iter().map(|row| row.iter().map(cell).collect()).collect();
    for (solution, doubt) in [(right, "-"), (wrong, "c")] {
        for text in [
            json!({ "size": 4, "grid": grid, "solution": digits(solution) }).to_string(),
            json!({ "size": 4, "grid": grid, "cage": [{ "value": format!("solution: {solution}") }] }).to_string(),
            json!({ "kind": ["http://ipuz.org/sudoku#1"], "puzzle": rows(UNIQUE), "solution": rows(solution) })
                .to_string(),
            json!({ "puzzle": UNIQUE, "solution": rows(solution) }).to_string(),
            format!("{{'puzzle': {:?}, 'solution': {:?}}}", rows(UNIQUE), rows(solution)),
            format!("{UNIQUE},{solution}"),
            format!("Puzzle: {UNIQUE}\nSolution: {solution}\n"),
            format!(
                "{ROWS}\n{}",
                rows(solution).iter().map(|row| format!("{row:?}\n").replace(['[', ']', ','], "")).collect::<String>()
            ),
            json!({ "x": rows(UNIQUE), "y": rows(solution) }).to_string(),
            format!("quiz;solution\n{UNIQUE};{solution}"),
        ] {
            assert_eq!(doubts(&text), doubt, "{text}");
            assert_eq!(answered(&read(&text), &Context::default()).len(), if doubt == "-" { 11 } else { 0 }, "{text}");
        }
    }
    let nonogram = |goal| format!("width 2\nheight 2\nrows\n2\n1\ncolumns\n2\n1\ngoal \"{goal}\"\n");
    assert_eq!(doubts(&(nonogram("1110") + "====\n" + &nonogram("1101"))), "-c");
    // It is one solution of several, and so no reason to withhold that there are more.
    let solved = read(&format!("{OPEN},{right}")).run(Task::Solve, &Context::default());
    assert_eq!(solved.unwrap().status(), Status::Multiple);
}

#[test]
fn a_blotted_clue_is_refused_by_name() {
    let lines = "<line><count>1</count><count>0</count></line><line/><line><count>1</count></line>";
    let text = format!(
        "<puzzleset><puzzle><clues type='rows'>{lines}</clues><clues type='columns'>{lines}</clues></puzzle></puzzleset>"
    );
    assert!(run(&["count"], text).err.contains("blotted"));
}

#[test]
fn a_grid_on_one_line_is_a_square_on_any_board() {
    for (keys, count) in [
        ("boxes = 'none'", 2),
        ("boxes = 'none'\nsize = 4", 2),
        ("digits = '1-4'", 1),
        ("latin = true\nentries = '12..............'", 1),
    ] {
        let puzzle = read(&format!("kind = 'sudoku'\n{keys}\ngrid = '{UNIQUE}'"));
        assert_eq!(puzzle.run(Task::Count, &Context::default()).unwrap().count(), Some(count), "{keys}");
    }
}

#[test]
fn a_game_is_not_called_solved_on_part_of_its_rules() {
    let is_solved = |puzzle: Definition, context: &Context| {
        let mut play = puzzle.play(context).unwrap();
        assert!(!play.is_solved().unwrap());
        for (index, digit) in "1243342143122134".chars().enumerate() {
            _ = play.set(&format!("r{}c{}", index / 4 + 1, index % 4 + 1), Some(&digit.to_string()));
        }
        let checked = play.definition().unwrap().run(Task::Check, context);
        assert_eq!(checked.is_ok(), play.is_solved().is_ok());
        play.is_solved().map_err(|error| error.kind())
    };
    let with_rule = |text| read(text).with_unread(Unread::Rule("a line is not read".into()));
    let contradicted = || read(&format!("{UNIQUE},1432412323413214"));
    let context = Context::default();
    assert_eq!(is_solved(with_rule(UNIQUE), &context), Ok(true));
    assert_eq!(is_solved(with_rule(OPEN), &context), Err(ErrorKind::Unread));
    assert_eq!(is_solved(contradicted(), &context), Err(ErrorKind::Unread));
    assert_eq!(contradicted().doubts(&context).unwrap().len(), 1);
    assert_eq!(is_solved(contradicted(), &context.with_option("ignore-unread", "true")), Ok(true));
}

#[test]
fn cells_that_spell_a_variant_are_no_mention_of_it() {
    let line = format!("{:.<625}", "ABCDEFGHIJKLMNOPQRSTU.W.Y...XV...THERMO");
    let cells: Vec<String> = line.chars().map(String::from).collect();
    let rows = |gap: &str| Vec::from_iter(cells.chunks(25).map(|row| row.join(gap))).join("\n");
    for text in [line.clone(), rows(""), rows(" "), format!("[\"{line}\", \"{line}\"]")] {
        assert!(doubts(&text).chars().all(|doubt| doubt == '-'), "{text}");
    }
    assert_eq!(doubts(&format!("{line}  killer")), "r");
    assert_eq!(doubts(&format!("XV\n{line}")), "r");
}

#[test]
fn a_caption_is_heeded_when_lines_are_answered_in_blocks() {
    let lines = |caption: &str| {
        let text = format!("{PUZZLE}\n{PUZZLE}\n{PUZZLE}\n\nFrom the paper.\n{caption}\n");
        run(&["count", "--format", "line"], &text).out
    };
    assert_eq!(lines("Rated easy."), "1\n1\n1\n");
    assert_eq!(lines("Killer sudoku"), "1\n1\nerror\n");
}
