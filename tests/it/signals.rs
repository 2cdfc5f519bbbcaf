//! Which signals are interrupts.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};

const SMALL: &str = r#"{"kind":"sudoku","size":4}"#;
const ENDLESS: &str = r#"{"kind":"sudoku","size":9}"#;

/// Starts `count`, with a signal ignored or not, whatever this process has been told to do with it.
fn start(signal: i32, disposition: libc::sighandler_t, arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwright"));
    command.args(["count", "--format", "line"]).args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // SAFETY: `signal` is one of the calls that are allowed between a fork and an exec.
    #[allow(unsafe_code)]
    unsafe {
        command.pre_exec(move || {
            libc::signal(signal, disposition);
            Ok(())
        });
    }
    command.spawn().unwrap()
}

fn send(signal: i32, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn an_ignored_signal_stays_ignored() {
    for signal in [libc::SIGINT, libc::SIGHUP, libc::SIGTERM] {
        let mut child = start(signal, libc::SIG_IGN, &[]);
        let mut questions = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        writeln!(questions, "{SMALL}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "288");
        send(signal, &child);
        writeln!(questions, "{SMALL}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "288");
        drop(questions);
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn a_hang_up_keeps_the_results_as_an_interrupt_does() {
    for signal in [libc::SIGINT, libc::SIGHUP] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        let mut child = start(signal, libc::SIG_DFL, &["--stats", "-o", path.to_str().unwrap()]);
        writeln!(child.stdin.as_mut().unwrap(), "{SMALL}\n{ENDLESS}").unwrap();
        // The statistics of the first puzzle show that its result is out; the second would never end.
        let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        messages.next().unwrap();
        send(signal, &child);
        let draft = messages.find_map(|line| Some(line.split_once("the results so far are in ")?.1.to_owned()));
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(fs::read_to_string(draft.unwrap()).unwrap(), "288\n");
    }
}
