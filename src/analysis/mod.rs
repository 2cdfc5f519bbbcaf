//! Questions about a model that take many searches to answer.

mod candidates;
pub(crate) mod clues;
mod difficulty;
mod givens;
pub(crate) mod hints;
mod random;
mod symmetry;

pub(crate) use candidates::Survey;
pub use difficulty::Difficulty;
pub use givens::remove_givens;
pub use hints::{Coach, Move, Standing};
pub(crate) use random::Random;
pub use symmetry::Symmetry;

use crate::Error;
use crate::engine::{End, Limits, Model, Solution};

/// Up to `most` solutions: all that there are, if they are fewer.
pub(crate) fn first_solutions(model: &Model, most: u64, limits: &Limits) -> Result<Vec<Solution>, Error> {
    let mut search = model.solutions_within(&limits.clone().solutions(most));
    let found: Vec<Solution> = search.by_ref().collect();
    match search.end() {
        Some(end) if end != End::Exhausted && (found.len() as u64) < most => Err(end.into_error()),
        _ => Ok(found),
    }
}

pub(crate) fn any_solution(model: &Model, limits: &Limits) -> Result<Option<Solution>, Error> {
    Ok(first_solutions(model, 1, limits)?.pop())
}
