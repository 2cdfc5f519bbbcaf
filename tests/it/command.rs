//! The command's output and errors, as a user sees them.

use insta::assert_snapshot;

use crate::support::run;

pub const PUZZLE: &str = "..13...6...5......6....257..6..18.3.5..6.7..2.7.54..8..539....7......1...8...39..";
pub const SOLUTION: &str = "791354268825796314634182579469218735518637492372549681253961847946875123187423956";

/// Unique, clashing, open, cut short, and unique again.
const MIXED: &str = "1.....2..3.....4\n1..1............\n12343412........\n1.....2..3.....\n.2....3..1....4.\n";

/// Runs each command line, split at spaces, on its input, and shows everything that came of it.
fn transcript(runs: &[(&str, &str)]) -> String {
    let show = |&(line, input): &(&str, &str)| {
        let run = run(&line.split(' ').collect::<Vec<_>>(), input);
        let err: String = run.err.lines().map(|line| format!("! {line}\n")).collect();
        format!("$ gridwright {line}\n{}{err}exit {}\n", run.out, run.code)
    };
    runs.iter().map(show).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_mixed_batch_in_each_format() {
    assert_snapshot!(transcript(&[
        ("solve", MIXED),
        ("solve --format line", MIXED),
        ("solve --format json", MIXED),
        ("check --format line", MIXED),
        ("count --format line", MIXED),
        ("count --limit 2 --format json", MIXED),
    ]));
}

#[test]
fn each_command_on_one_puzzle() {
    let open = "12343412........";
    assert_snapshot!(transcript(&[
        ("solve --first --format json 1.....2..3.....4", ""),
        ("solve --format line -2----3--1----4- -", "1.....2..3.....4"),
        ("solve --colour always", "1.....2..3.....4"),
        ("check", "1..1............"),
        ("count", open),
        ("candidates", open),
        ("spare", "1..3..2..3.....4"),
        ("contradiction", "12.....3...4...."),
        ("rate --format line", PUZZLE),
        ("solve --format line --boxes 3x2 --symbols ABCDEF", "A.....\n.B.A..\nD...B.\nE...F.\nF..B..\n...EDC"),
        ("convert", "1.....2..3.....4\n.2....3..1....4.\n"),
        ("convert --format json", "1.....2..3.....4"),
        ("convert --to line puzzles/layouts/framed.txt puzzles/layouts/sheet.csv", ""),
    ]));
}

#[test]
fn errors_name_the_place_and_the_cause() {
    assert_snapshot!(transcript(&[
        ("solve", ""),
        ("solve", "Dear Sir,\nthere is no puzzle here.\n"),
        ("solve", "\u{1F}\u{0}\u{0}\u{0}"),
        ("solve", "1 . | . .\n. . | 2\n. 3 | . .\n. . | . 4\n"),
        ("solve", "# Mine\nkind = \"sudoku\"\ngird = \"1.....2..3.....4\"\n"),
        ("solve", "kind = \"sudoku\"\ngrid = \"\"\"\n1...\n..2.\n.3.\n...4\n\"\"\"\n"),
        ("solve", "grid = \"\"\"\n1...\n..2.\n.3..\n...4\n\"\"\"\n"),
        (
            "solve --format line",
            "{\"kind\": \"sudoku\", \"grid\": \"1..\n{\"kind\": \"sudoku\", \"grid\": \"1.....2..3.....4\"}\n"
        ),
        ("solve --kind sodoku", ""),
        ("solve --boxes 3", ""),
        ("solve --shard 3/2", ""),
        ("solve --timeout 0", ""),
        ("convert --to pdf", PUZZLE),
        ("render", MIXED),
    ]));
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let run = run(&["solve", "--format", "line", "absent.txt", PUZZLE], "");
    assert_eq!((run.code, run.out), (2, format!("error\n{SOLUTION}\n")));
    assert!(run.err.starts_with("error: absent.txt: the file cannot be opened"), "{}", run.err);
}

#[test]
fn every_way_of_saving_a_definition_is_read() {
    let toml = format!("kind = \"sudoku\"\r\ntitle = \"Café\"\r\ngrid = \"{PUZZLE}\"");
    let json = format!("{{\n\"kind\": \"sudoku\",\n\"title\": \"Café\",\n\"grid\": \"{PUZZLE}\"\n}}");
    let full_width = |c: char| char::from_u32(c as u32 + 0xFEE0).filter(|_| c.is_ascii_graphic()).unwrap_or(c);
    let expected = run(&["solve"], &toml);
    assert!(expected.out.contains("Café") && expected.out.contains("One solution"), "{expected:?}");
    for text in [toml, format!("[{json}]"), json] {
        for bytes in [
            format!("\u{FEFF}{text}").into_bytes(),
            format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.chars().map(|c| c as u8).collect(),
            text.chars().map(full_width).collect::<String>().into_bytes(),
        ] {
            let read = run(&["solve"], &bytes);
            assert_eq!((read.code, &read.out), (0, &expected.out), "{}", String::from_utf8_lossy(&bytes));
            let is_legacy = bytes.contains(&0xE9) && !bytes.contains(&0);
            assert_eq!(read.err.contains("is read as windows-125"), is_legacy, "{read:?}");
            assert_eq!(read.err.is_empty(), !is_legacy, "{read:?}");
        }
    }
}

#[test]
fn a_converted_batch_reads_back() {
    let batch = format!("{PUZZLE}\n1.....2..3.....4\n");
    for format in ["toml", "json", "line"] {
        assert_eq!(run(&["convert", "--to", "line"], run(&["convert", "--to", format], &batch).out).out, batch);
    }
}

#[test]
fn no_terminal_escape_gets_through() {
    let titled = format!("kind = \"sudoku\"\ntitle = \"a\\u001b[2J\\u009b\\u202e\"\ngrid = \"{PUZZLE}\"\n");
    for input in [&titled, "kind = \"\u{1B}[2J\u{9B}\"", "\u{1B}[2J\u{9B}", "{\"kind\": \"sudoku\", \"\u{9B}\": 1}"] {
        for arguments in
            [&["solve"][..], &["solve", "--format", "json"], &["convert"], &["convert", "--to", "json"], &["render"]]
        {
            let run = run(arguments, input);
            let said = run.out + &run.err;
            assert!(!said.is_empty() && !said.contains(['\u{1B}', '\u{9B}', '\u{202E}']), "{arguments:?}: {said:?}");
        }
    }
}

#[test]
fn statistics_and_time_outs() {
    let record = |arguments: &[&str], input: &str| {
        let run = run(&[arguments, &["--format", "json"]].concat(), input);
        (run.code, serde_json::from_str::<serde_json::Value>(&run.out).unwrap())
    };
    let (_, solved) = record(&["solve", "--stats", "--engine", "general"], PUZZLE);
    assert!(solved["stats"]["seconds"].is_f64() && solved["stats"]["guesses"].is_u64());
    assert_eq!(solved["stats"]["engine"], "general");
    let (code, counted) = record(&["count", "--timeout", "0.05"], &".".repeat(81));
    assert_eq!((code, counted["status"].as_str()), (3, Some("timeout")));
}

#[test]
fn the_command_describes_itself() {
    assert!(run(&["--help"], "").out.contains("Examples:"));
    assert!(run(&["solve", "--help"], "").out.contains("--all"));
    assert!(run(&["completions", "bash"], "").out.contains("--min-length"));
    assert!(run(&["kinds", "--format", "line"], "").out.lines().any(|kind| kind == "sudoku"));
    let schema: serde_json::Value = serde_json::from_str(&run(&["schema"], "").out).unwrap();
    assert_eq!(schema["else"]["required"][0], "kind");
}

#[test]
fn render_writes_a_picture_or_a_booklet() {
    let (puzzle, solved) = (run(&["render", PUZZLE], "").out, run(&["render", "--solved", PUZZLE], "").out);
    assert_eq!(
        (puzzle.matches("</text>").count(), solved.matches("</text>").count()),
        (PUZZLE.replace('.', "").len(), 81)
    );
    let pictures =
        |option| run(&["render", "--to", "html", option, "puzzles/layouts/lines.txt"], "").out.matches("<svg").count();
    assert_eq!((pictures("--title=Mine"), pictures("--no-answers")), (6, 3));
}

#[test]
fn a_sukaku_on_nine_lines_is_one_puzzle() {
    let digit = |row: usize, column: usize| (row % 3 * 3 + row / 3 + column) % 9;
    let slots = |row, column| -> String {
        let is_kept = |slot| slot == digit(row, column) || (row == column && slot < 4);
        (0..9).map(|slot| if is_kept(slot) { char::from(b'1' + slot as u8) } else { '.' }).collect()
    };
    let solution: String = (0..81).map(|cell| (digit(cell / 9, cell % 9) + 1).to_string()).collect();
    for between in ["", " "] {
        let row = |row| (0..9).map(|column| slots(row, column)).collect::<Vec<_>>().join(between) + "\n";
        let text: String = (0..9).map(row).collect();
        assert_eq!(run(&["solve", "--format", "line"], text.repeat(2)).out, format!("{solution}\n").repeat(2));
    }
}

#[test]
fn a_solution_column_never_stands_in_for_an_empty_puzzle() {
    let solution: String = (0..81).map(|cell| ((cell / 9 % 3 * 3 + cell / 27 + cell) % 9 + 1).to_string()).collect();
    let text = format!("id,puzzle,solution\n1,,{solution}\n2,.{},{solution}\n", &solution[1..]);
    assert_eq!(run(&["solve", "--format", "line"], text).out, format!("error\n{solution}\n"));
}

#[test]
fn no_puzzle_in_a_list_is_skipped_as_prose() {
    let link = run(&["convert", "--to", "fpuzzles", "1.....2..3.....4"], "").out.trim().to_owned();
    let list = format!(
        "My list\n1. {link}\nSecond: <{link}>\n{link} {link}\nsoloo:2x2:1e2b3e4\n12:30\n\n1???\n??2?\n?3??\n???4\n"
    );
    assert_eq!(run(&["count", "--format", "line"], list).out, "1\n1\nerror\nerror\n1\n");
    let commented = "kind = 'sudoku' # not \'\'\'\nsize = 4\n---\nkind = 'sudoku'\nsize = 4\n";
    assert_eq!(run(&["count", "--format", "line"], commented).out, "288\n288\n");
}

#[test]
fn look_alike_formats_are_told_apart() {
    for (text, line) in [
        ("1 2 3 4\n1 2\n3 4\n1 2 3 4\n", "2"),
        ("rows\n\n2\n1\n\ncolumns\n\n2\n1\n", "1"),
        (r#"{"kind": "word-cover", "grid": "cat", "words": ["cat", "at"], "min-length": 3}"#, "1"),
    ] {
        assert_eq!(run(&["count", "--format", "line"], text).out.trim(), line, "{text}");
    }
    assert_eq!(run(&["solve", "--format", "line"], "rows\n\n2\n1\n\ncolumns\n\n2\n1\n").out, "###.\n");
    let words = ["solve", "--format", "line", "--words", "tests/compat/words.txt"];
    for board in ["C-A-T\nX-Y-Z\n", "|A|B|C|\n|-|-|-|\n|C|A|T|\n|X|Y|Z|\n"] {
        assert_eq!(run(&words, board).out, "cat\n", "{board}");
    }
}

#[test]
fn a_whole_file_format_takes_one_puzzle() {
    let cover = "{\"kind\": \"exact-cover\", \"items\": [\"a\"], \"options\": [\"a\"]}\n";
    assert_eq!(run(&["convert", "--to", "dlx"], cover).out, "a\na\n");
    let two = run(&["convert", "--to", "dlx"], cover.repeat(2));
    assert!(two.code == 2 && two.out.is_empty() && two.err.contains("one puzzle"), "{two:?}");
}

#[test]
fn a_check_blames_the_clue_and_not_the_rules_behind_it() {
    let check = run(&["check"], "kind = 'slitherlink'\ngrid = '3.'\nentries = '#.'\n");
    assert!(check.out.contains("the 3 at r1c1") && !check.out.contains("the loop"), "{check:?}");
}

#[test]
fn printed_rows_floats_and_annotated_lists_are_read() {
    let floats = "[[1. 0. 0. 0.]\n [0. 0. 2. 0.]\n [0. 3. 0. 0.]\n [0. 0. 0. 4.]]\n";
    assert_eq!(run(&["solve", "--format", "line"], floats).out, "1243342143122134\n");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("list.txt");
    for list in [
        "cat\ncow\n",
        "a) cat\nb. cow\n",
        "cat - a pet\ncow - moos\n",
        "cat 12\ncow 7\n",
        "2\ncat\ncow\n",
        "cat: a pet\ncow: moos\n",
        "cat (3)\ncow (3)\n",
        "cat - a pet\ncow\nemu - a bird\n",
        "3\ncat/SM\ncow\nemu/S\n",
        "cat, emu, and cow\n",
    ] {
        std::fs::write(&path, list).unwrap();
        let arguments = ["solve", "--format", "line", "--words", path.to_str().unwrap()];
        assert_eq!(run(&arguments, "[C, A, T]\n[O, X, Y]\n[W, Z, Q]\n").out, "cat, cow\n", "{list}");
    }
    for board in [
        "3 4\nCATS\nOXYZ\nWZQJ\n",
        "3\nC A T\nO X Y\nW Z Q\n",
        "Row 1: C A T\nRow 2: O X Y\nRow 3: W Z Q\n",
        "[code]CAT\nOXY\nWZQ[/code]\n",
        "<pre>\nCAT\nOXY\nWZQ\n</pre>\n",
        "> CAT\n> OXY\n> WZQ\n",
        "- CAT\n- OXY\n- WZQ\n",
        "\"CAT\",\n\"OXY\",\n\"WZQ\"\n",
    ] {
        let arguments = ["solve", "--format", "line", "--words", path.to_str().unwrap()];
        assert_eq!(run(&arguments, board).out, "cat, cow\n", "{board}");
    }
}

#[cfg(unix)]
#[test]
fn output_goes_through_a_link_to_a_file_that_is_not_there_yet() {
    let folder = tempfile::tempdir().unwrap();
    let [link, circle] = ["link", "circle"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("answer", &link).unwrap();
    std::os::unix::fs::symlink("circle", &circle).unwrap();
    let count = |output: &std::path::Path| {
        run(&["count", "--format", "line", "-o", output.to_str().unwrap()], "................")
    };
    assert_eq!(count(&link).code, 0);
    assert!(link.is_symlink());
    assert_eq!(std::fs::read_to_string(folder.path().join("answer")).unwrap(), "288\n");
    assert!(count(&circle).err.contains("circle") && circle.is_symlink());
}

#[cfg(target_os = "linux")]
#[test]
fn help_that_cannot_be_written_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let done = crate::support::command(&["--help"]).stdout(full).output().unwrap();
    assert_eq!(done.status.code(), Some(2));
    assert!(String::from_utf8(done.stderr).unwrap().contains("cannot be written"));
}

#[test]
fn a_wrong_argument_is_not_echoed_raw() {
    for arguments in [&["solve", "--x\u{1b}[2J\u{7}"][..], &["so\u{7}lve"], &["count", "--limit", "\u{9b}2J\r"]] {
        let done = run(arguments, "");
        assert!(done.code == 2 && done.err.lines().all(|line| !line.contains(char::is_control)), "{done:?}");
        assert!(done.err.contains("\\u"), "{done:?}");
    }
}
