//! One task on one puzzle.

use gridwright::definition::{Definitions, Task};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::answers::{Answers, Piece};
use crate::input::{Entry, Input};
use crate::report::Report;
use crate::settings::Settings;
use crate::waiting::wait;

pub fn named(task: &str) -> PyResult<Task> {
    Ok(match task {
        "solve" => Task::Solve,
        "first" => Task::First,
        "check" => Task::Check,
        "count" => Task::Count,
        "candidates" => Task::Candidates,
        "hint" => Task::Hint,
        "explain" => Task::Explain,
        "rate" => Task::Rate,
        _ => return Err(PyValueError::new_err(format!("there is no task {task:?}"))),
    })
}

#[pyfunction]
pub fn run(py: Python<'_>, task: &str, puzzle: Input, settings: &Settings) -> PyResult<Answers> {
    let task = named(task)?;
    let has_stats = settings.has_stats;
    wait(py, &settings.context, move |context| {
        Definitions::check_options(context)?;
        let Entry { place, definition } = puzzle.only(context);
        let definition = definition?;
        let outcome = definition.run(task, context).map_err(|error| place.locate(error))?;
        Ok(Answers::new(vec![Piece::One(Report::new(&place, &definition, outcome, has_stats))], task, context))
    })
}
