//! Checking an answer in a form that only its kind knows, by looking for a solution that is written the same way.

use serde_json::Value;

use super::{REMARKS, SOLUTIONS, WrittenAnswer};
use crate::Error;
use crate::definition::{Board, Context, Outcome, Status};
use crate::engine::End;

/// So many solutions are written out in about a second.
const MOST_COMPARED: u64 = 100_000;

impl Board {
    pub(super) fn compare_with_solutions(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        self.model().validate(context.limits())?;
        let mut search = self.model().solutions_within(&context.limits().clone().solutions(MOST_COMPARED));
        for solution in search.by_ref() {
            let mut solved = Outcome::new(Status::Solved);
            self.describe(&mut solved, &solution);
            if is_written_by(&answer.0, &solved) {
                return Ok(Outcome::new(Status::Complete));
            }
        }
        context.limits().checkpoint()?;
        if search.end() == Some(End::Exhausted) { Ok(no_such_solution()) } else { Err(too_many_solutions()) }
    }
}

/// For a kind with no board, all that there is to go by is the outcome of solving it.
pub(in crate::definition) fn compare_with_solved(answer: &WrittenAnswer, solved: Outcome) -> Result<Outcome, Error> {
    match solved.status() {
        Status::Unique | Status::Solved | Status::Multiple if is_written_by(&answer.0, &solved) => {
            Ok(Outcome::new(Status::Complete))
        }
        Status::Unique | Status::Solved | Status::None => Ok(no_such_solution()),
        Status::Multiple => Err(too_many_solutions()),
        cut_short => Ok(Outcome::new(cut_short)),
    }
}

/// Whether an answer is the outcome's line, the field that holds its solution, or a record of such fields.
fn is_written_by(answer: &Value, solved: &Outcome) -> bool {
    let Ok(Value::Object(mut fields)) = serde_json::to_value(solved) else { return false };
    fields.retain(|key, _| !REMARKS.contains(&key.as_str()));
    let is_whole = |key: &str| SOLUTIONS.contains(&key) || fields.len() == 1;
    if fields.iter().any(|(key, value)| is_whole(key) && value == answer) {
        return true;
    }
    // An outcome with no line of its own gives its status.
    let is_line = |text: &str| text == solved.to_line() && text != solved.status().as_str();
    match answer {
        Value::String(text) => is_line(text.trim()),
        Value::Number(number) => is_line(&number.to_string()),
        Value::Object(keys) => {
            let stated: Vec<_> = keys.iter().filter(|(key, _)| !REMARKS.contains(&key.as_str())).collect();
            // A generated record calls the grid its `solution`.
            let field = |key: &str| fields.get(key).or(if key == "solution" { fields.get("grid") } else { None });
            !stated.is_empty()
                && stated.iter().all(|&(key, value)| field(key) == Some(value))
                && (stated.len() == fields.len() || stated.iter().any(|(key, _)| is_whole(key)))
        }
        _ => false,
    }
}

fn no_such_solution() -> Outcome {
    Outcome::of_unreadable_answer(&Error::input("no solution is written this way"))
}

fn too_many_solutions() -> Error {
    Error::unsupported("this kind's answers are checked by listing its solutions, and the puzzle has too many")
}
