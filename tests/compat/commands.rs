//! Command lines, with their exit statuses and the output that they must keep.
//!
//! Each line of `commands.jsonl` has `args`, perhaps `stdin`, `exit`, and one of: `lines`, the exact output; `records`,
//! for each JSON line the fields that it must have (`"*"` stands for any value); or `holds`, text that it must contain.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

/// Whether `found` has all that `wanted` has. It may have further fields.
fn covers(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (_, Value::String(any)) if any == "*" => true,
        (Value::Object(found), Value::Object(wanted)) => {
            wanted.iter().all(|(key, wanted)| found.get(key).is_some_and(|found| covers(found, wanted)))
        }
        (Value::Array(found), Value::Array(wanted)) => {
            found.len() == wanted.len() && found.iter().zip(wanted).all(|(found, wanted)| covers(found, wanted))
        }
        _ => found == wanted,
    }
}

fn fault(case: &Value) -> Option<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwright"));
    command.args(case["args"].as_str().unwrap().split(' '));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/compat"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(case["stdin"].as_str().unwrap_or_default().as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let is_kept = if let Some(wanted) = case.get("records") {
        covers(&printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap_or_default()).collect(), wanted)
    } else if let Some(wanted) = case.get("lines") {
        covers(&printed.lines().collect(), wanted)
    } else {
        printed.contains(case["holds"].as_str().unwrap())
    };
    let (exit, messages) = (output.status.code().unwrap(), String::from_utf8_lossy(&output.stderr));
    (!is_kept || case["exit"] != exit).then(|| format!("{case}\nexit {exit}: {printed}{messages}"))
}

#[test]
fn command_lines_keep_their_output() {
    let cases = include_str!("commands.jsonl").lines().map(|line| serde_json::from_str(line).unwrap());
    let faults: Vec<String> = cases.filter_map(|case| fault(&case)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
