//! Puzzles as data: the [`Kind`] trait that a plugin implements, the [`Definition`] that holds any kind, and the
//! [`Registry`] that finds a kind by its name.
//!
//! ```
//! use gridwright::definition::{Context, Definition, Status, Task};
//!
//! let context = Context::default();
//! let definition = Definition::parse("kind = 'sudoku'\ngrid = '1.3..4......2..3'", &context)?;
//! let outcome = definition.run(Task::Check, &context)?;
//! assert_eq!(outcome.status(), Status::Valid);
//! # Ok::<(), gridwright::Error>(())
//! ```

mod board;
mod context;
mod document;
mod envelope;
mod hint;
mod kind;
mod layout;
mod locate;
mod making;
mod outcome;
pub(crate) mod reading;
mod registry;
mod rules;
mod schema;
mod tasks;

pub use board::{Board, Filling};
pub use context::{Context, Detail, Engine};
pub(crate) use document::unknown;
pub use envelope::Definition;
pub use hint::Hint;
pub use kind::{Kind, Task};
pub use layout::Layout;
#[cfg(feature = "cli")]
pub(crate) use making::Takes;
pub use making::{Flag, Made, Maker, Recipe};
pub use outcome::{Outcome, Status};
pub use reading::{Answers, Bulk, Definitions, Extent, Reader, Scan};
pub use registry::Registry;
pub use rules::{Rule, RuleHost, RuleTable};
pub(crate) use schema::{one_of, schema_of};
