//! Batches, shares, pipes, output files and interrupts.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;

use crate::command::{PUZZLE, SOLUTION};
use crate::support::{command, run};

/// Puzzles of every verdict, on and off the bulk path, and the line that `solve` gives for each.
fn batch(count: usize) -> (String, String) {
    let case = |index: usize| {
        let shift = |c: char| c.to_digit(10).map_or(c, |digit| char::from(b'1' + ((digit as usize + index) % 9) as u8));
        let (puzzle, solution): (String, String) =
            (PUZZLE.chars().map(shift).collect(), SOLUTION.chars().map(shift).collect());
        match index % 101 {
            7 => (format!("{}\n", &puzzle[1..]), "error\n".to_owned()),
            20 => (format!("{} 0.0\n", ".".repeat(81)), "multiple\n".to_owned()),
            33 => (format!("55{}\n", &puzzle[2..]), "none\n".to_owned()),
            50..55 => (format!("{puzzle} 2.5\n# A remark\n"), solution + "\n"),
            55..60 => (format!("{index},{puzzle},{solution},easy\n"), solution + "\n"),
            60..70 => (format!("{}\r\n", puzzle.replace('.', "0")), solution + "\n"),
            _ => (puzzle + "\n", solution + "\n"),
        }
    };
    (0..count).map(case).unzip()
}

#[test]
fn results_keep_their_order_on_any_number_of_threads() {
    let (input, expected) = batch(700);
    for options in [["--threads", "1"], ["--threads", "5"], ["--engine", "general"]] {
        let run = run(&[&["solve", "--format", "line"], &options[..]].concat(), &input);
        assert!(run.code == 2 && run.out == expected, "{options:?}");
        assert_eq!(run.err.lines().nth(1), Some("error: <stdin>: line 114: found 80 cells, but a 9x9 sudoku has 81"));
    }
}

#[test]
fn the_bulk_path_agrees_with_the_ordinary_one() {
    let (input, _) = batch(110);
    for task in [&["count", "--limit", "3"][..], &["solve", "--first"]] {
        let lines = |more: &[&str]| run(&[task, &["--format", "line"], more].concat(), &input).out;
        assert_eq!(lines(&[]), lines(&["--stats"]), "{task:?}");
    }
}

/// A long batch is cut into blocks that its threads parse, unless the kernel is off.
#[test]
fn blocks_of_lines_keep_their_numbers() {
    let (input, _) = batch(1500);
    let places = |engine| {
        let run = run(&["solve", "--format", "json", "--first", "--shard", "2/2", "--engine", engine], &input);
        let records = run.out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        (
            records.map(|record| (record["line"].as_u64().unwrap(), record["status"].clone())).collect::<Vec<_>>(),
            run.err,
        )
    };
    assert_eq!(places("auto"), places("general"));
}

#[test]
fn the_shares_of_a_batch_take_turns() {
    let (input, expected) = batch(300);
    for (index, share) in ["1/3", "2/3", "3/3"].into_iter().enumerate() {
        let own: String = expected.split_inclusive('\n').skip(index).step_by(3).collect();
        assert_eq!(run(&["solve", "--format", "line", "--shard", share], &input).out, own);
    }
}

#[test]
fn the_shares_of_one_count_add_up() {
    let count =
        |share| run(&["count", "--format", "line", "--shard", share], ".".repeat(16)).out.trim().parse().unwrap();
    let counts: [u32; 3] = ["1/3", "2/3", "3/3"].map(count);
    assert!(counts.iter().sum::<u32>() == 288 && !counts.contains(&0), "{counts:?}");
}

#[test]
fn all_lists_each_solution_once() {
    let run = run(&["solve", "--all", "--format", "line", "--threads", "3"], format!("{}\n{PUZZLE}", ".".repeat(16)));
    let lines: Vec<_> = run.out.lines().collect();
    assert_eq!(
        (lines.iter().collect::<std::collections::HashSet<_>>().len(), lines.len(), lines[288]),
        (289, 289, SOLUTION)
    );
}

/// Sends a line and waits for the answer, with the input still open.
fn ask(child: &mut Child, line: &str) -> String {
    writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
    let mut answer = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    answer.trim_end().to_owned()
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    for threads in ["1", "2"] {
        let mut child = command(&["solve", "--format", "line", "--threads", threads]).spawn().unwrap();
        let lines =
            [format!("{PUZZLE} easy"), PUZZLE.to_owned(), format!("{{\"kind\": \"sudoku\", \"grid\": \"{PUZZLE}\"}}")];
        for line in lines.iter().cycle().take(120) {
            assert_eq!(ask(&mut child, line), SOLUTION);
        }
        assert!(child.wait().unwrap().success());
    }
    let mut child = command(&["solve", "--format", "line"]).spawn().unwrap();
    let grid: String = (0..9).map(|row| format!("{}\n", &PUZZLE[9 * row..][..9])).collect();
    assert_eq!(ask(&mut child, &grid), SOLUTION);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_endless_work_quietly() {
    let mut child = command(&["solve", "--all", "--format", "line", &".".repeat(81)]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let mut command = command(&["solve", PUZZLE]);
    let output = command.stdout(fs::File::options().write(true).open("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"error: the results cannot be written"));
}

#[test]
fn an_output_file_is_replaced_only_by_results() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    let name = path.to_str().unwrap();
    fs::write(&path, PUZZLE).unwrap();
    for input in [name, "absent.txt"] {
        assert_eq!(run(&["solve", "--format", "line", "-o", name, input], "").code, 2);
        assert_eq!(fs::read_to_string(&path).unwrap(), PUZZLE);
    }
    let late = run(&["generate", "nurikabe", "--size", "20", "--seed", "1", "--timeout", "0.001", "-o", name], "");
    assert_eq!(late.code, 3);
    assert_eq!(fs::read_to_string(&path).unwrap(), PUZZLE);
    assert_eq!(run(&["solve", "--format", "line", "-o", name, PUZZLE], "").code, 0);
    assert_eq!(fs::read_to_string(&path).unwrap().trim_end(), SOLUTION);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn an_interrupt_keeps_whole_results_and_the_old_file() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    fs::write(&path, "old").unwrap();
    let mut child = command(&["count", "--format", "line", "--stats", "-o", path.to_str().unwrap()]).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{PUZZLE}\n{}", ".".repeat(81)).unwrap();
    // The statistics of the first puzzle show that its result is out; the second would never end.
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    messages.next().unwrap();
    std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    let draft = messages.find_map(|line| Some(line.split_once("the results so far are in ")?.1.to_owned())).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!((fs::read_to_string(path).unwrap(), fs::read_to_string(draft).unwrap()), ("old".into(), "1\n".into()));
}
