//! Checks the reasons that are stated in a real solve, where the small cases may not reach.

use std::collections::HashMap;
use std::sync::Arc;

use super::failure::{Failure, Fault};
use super::judge::Bare;
use crate::engine::{Limits, Model, StatedReason, Values};

/// The guesses that the search for a solution which breaks a reason may take, beside one for each cell.
const GUESSES_FOR_A_REASON: u64 = 1000;

/// How many reasons were stated, or the first that is wrong.
pub(super) fn check_reasons(model: &Model) -> Result<usize, Failure> {
    let bare = model.replacing(|constraint| Arc::new(Bare(constraint)));
    let mut alone: HashMap<usize, Model> = HashMap::new();
    let mut checked = Ok(0);
    let solved = model.solve_stating(&mut |reason| {
        let rule = reason.post.map_or(&bare, |post| alone.entry(post).or_insert_with(|| bare.with_only(post)));
        let label = || reason.post.map_or("a rule that the engine derived".to_owned(), |post| model.label_of(post));
        checked = match fault(rule, &reason) {
            Some((why, candidates)) => {
                Err(Failure { fault: Fault::WrongReason, detail: format!("that of {:?} {why}", label()), candidates })
            }
            None => checked.clone().map(|count| count + 1),
        };
        checked.is_ok()
    });
    solved.expect("the model of a check is valid");
    checked
}

/// What is wrong with a reason, and the candidates that it speaks of. `rule` is a model of the rule that stated it.
fn fault(rule: &Model, reason: &StatedReason) -> Option<(String, Vec<Values>)> {
    if let Some(cell) = reason.untrue {
        return Some((format!("says more of cell {} than is known", cell.index()), Vec::new()));
    }
    let mut model = rule.clone();
    let lost = reason.kept.map(|(cell, kept)| (cell, Values::ALL - kept));
    for (cell, values) in reason.scope.iter().chain(&reason.statements).copied().chain(lost) {
        model.restrict(cell, values);
    }
    let limits = Limits::new().guesses(GUESSES_FOR_A_REASON + model.cells().len() as u64);
    let solution = model.solutions_within(&limits).next()?;
    let what = reason.kept.map_or("failing".to_owned(), |(cell, _)| format!("narrowing cell {}", cell.index()));
    Some((format!("for {what} holds in {:?}, which meets the rule", solution.values()), model.allowed()))
}
