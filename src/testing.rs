//! Tests for a constraint or a kind of your own.
//!
//! State a rule a second time, as a plain predicate on a finished grid, and [`Check`] looks for small candidate sets on
//! which the two disagree. [`solve_snapshot`] gives a whole solve as one piece of text.

#[doc(inline)]
pub use gridwright_core::check::{Check, Failure, Fault};

use crate::definition::{Context, Definition, Task};

/// What solving `input` shows, for `insta::assert_snapshot!`: the puzzle as it is set, then its solution and the
/// verdict. A mistake in the input gives the error as the command shows it. There are no times or search figures.
///
/// `input` is a definition, or anything else that the context's readers know.
///
/// ```
/// use gridwright::definition::Context;
///
/// let shown = gridwright::testing::solve_snapshot("kind = 'binary'\ngrid = \"0.\\n..\"", &Context::default());
/// // In a test: insta::assert_snapshot!(shown);
/// assert!(shown.ends_with("One solution.\n"));
/// ```
pub fn solve_snapshot(input: &str, context: &Context) -> String {
    let shown = Definition::read(input, context).and_then(|definition| {
        let outcome = definition.run(Task::Solve, context)?;
        let puzzle = definition.picture(context).map(|picture| picture.to_text(false) + "\n");
        Ok(format!("{}{outcome}", puzzle.unwrap_or_default()))
    });
    shown.unwrap_or_else(|error| format!("error: {error}\n{}", error.excerpt().unwrap_or_default()))
}
