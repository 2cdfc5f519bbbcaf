//! With `--kind`, a bare grid is a puzzle of any genre whose clues are one grid.

use gridwright::definition::{Context, Definition, Layout, Task};
use serde_json::{Map, Value};

use crate::support::run;

#[test]
fn every_example_that_is_one_grid_reads_bare_in_any_layout() {
    let plain = Context::default();
    let mut kinds = 0;
    for (kind, _) in plain.registry().kinds().filter(|(kind, _)| !["sudoku", "boggle"].contains(kind)) {
        let example = Definition::parse(plain.registry().example(kind).unwrap(), &plain).unwrap();
        let mut keys: Map<String, Value> = serde_json::from_str(&example.export("json", &plain).unwrap()).unwrap();
        keys.retain(|key, _| !["version", "title", "author", "notes"].contains(&key.as_str()));
        let Some(drawing) = keys.get("grid").or(keys.get("rooms")).and_then(Value::as_str).filter(|_| keys.len() == 2)
        else {
            continue;
        };
        let layout = Layout::parse("", drawing).unwrap();
        let rows: Vec<Vec<&str>> =
            layout.grid().rows().map(|row| row.iter().map(|&it| layout.token(it)).collect()).collect();
        let joined = |between: &str, blank: &str| -> String {
            let cells = |row: &Vec<&str>| {
                Vec::from_iter(row.iter().map(|&it| if it == "." { blank } else { it }).map(str::to_owned))
            };
            rows.iter().map(|row| cells(row).join(between) + "\n").collect()
        };
        let grid = example.board(&plain).unwrap().grid().unwrap().clone();
        let size = format!("{}x{}", grid.height(), grid.width());
        let context = plain.clone().with_option("kind", kind);
        let expected =
            Definition::parse(&Value::from(keys.clone()).to_string(), &plain).unwrap().picture(&plain).unwrap();
        for text in [
            drawing.to_owned(),
            format!("Puzzle 12\n# a comment\n{}\nGood luck\n", joined(" ", ".")),
            joined(";", ""),
            joined("\t", "").replace('\n', "\r\n"),
            serde_json::json!(rows).to_string(),
        ] {
            let context =
                if text.contains([';', '\t']) { context.clone().with_option("size", &size) } else { context.clone() };
            let picture = Definition::read(&text, &context).and_then(|it| it.picture(&context));
            assert_eq!(picture.map(|it| it.to_text(false)), Ok(expected.to_text(false)), "{kind}\n{text}");
        }
        kinds += 1;
    }
    assert!(kinds > 45, "{kinds}");
}

#[test]
fn a_size_line_and_other_blanks_are_understood() {
    let context = Context::default().with_option("kind", "nurikabe");
    let solved = |text: &str| {
        Definition::read(text, &context).and_then(|it| it.run(Task::Solve, &context)).map(|it| it.to_line())
    };
    let expected = solved("2..\n..1").unwrap();
    for text in [
        "2 3\n2 - -\n- - 1",
        "3x2\n2 0 0\n0 0 1",
        "2\n3\n2 _ _\n_ _ 1",
        "2../..1",
        "sep=;\n2.0;;\n# a remark\nNaN;;1",
        "2,,\n,,1",
        "| 2 |   |   |\n|   |   | 1 |",
    ] {
        assert_eq!(solved(text).as_ref(), Ok(&expected), "{text}");
    }
    for (text, cause) in [
        ("3 3\n2 . .\n. . 1", "line 1"),
        ("2 2\n1 .\n. .", "the size or a row"),
        ("2..\n.q1", "`q`"),
        ("2,,,\n,,1,", "--size"),
        (",,\n2,,\n,,1", "--size"),
        ("2..\n\n..1", "line 2: this line may part two grids"),
        ("2..\nNote\n..1\n...", "line 2: this line may part"),
    ] {
        assert!(solved(text).is_err_and(|error| error.to_string().contains(cause)), "{text}: {:?}", solved(text));
    }
}

#[test]
fn a_zero_stays_a_clue_where_it_is_one_and_grids_may_follow_each_other() {
    assert_eq!(run(&["count", "--kind", "slitherlink", "--format", "line"], "0 -\n- -\n\n- -\n- -\n").out, "1\n13\n");
}

#[test]
fn a_kind_with_more_clues_asks_for_a_definition() {
    assert!(run(&["solve", "--kind", "heyawake"], "1..\n..2\n").err.contains("needs more than one grid"));
}
