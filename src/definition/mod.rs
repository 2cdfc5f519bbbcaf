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

mod answer;
mod board;
mod clues;
mod context;
pub(crate) mod document;
mod envelope;
mod hint;
mod kind;
mod layout;
mod link;
mod locate;
mod making;
mod names;
mod outcome;
mod play;
pub(crate) mod reading;
mod record;
mod registry;
mod rules;
mod schema;
mod spelling;
mod stored;
mod tasks;
mod unread;
mod work;

pub use answer::WrittenAnswer;
pub(crate) use answer::{Lists, Part, tokens_of_rows, tokens_of_text};
pub(crate) use board::Reading;
pub use board::{Board, Filling};
pub use clues::{Clue, Key, Look, Rooms};
pub(crate) use clues::{Sheet, chains, drawing, step_name, steps};
pub(crate) use context::Purpose;
pub use context::{Context, Detail, Engine};
pub(crate) use document::unknown;
pub(crate) use envelope::AnyKind;
pub use envelope::Definition;
pub use hint::Hint;
pub use kind::{Kind, Task};
pub use layout::Layout;
pub(crate) use link::Links;
pub use link::{Body, Code, Link};
#[cfg(feature = "cli")]
pub(crate) use making::Takes;
pub use making::{Flag, Made, Maker, Recipe};
pub(crate) use names::{Alias, Mention, Names, Prose};
pub use outcome::{Outcome, Section, Status};
pub use play::Play;
pub(crate) use play::{Sign, Surface};
pub use reading::{Answers, Bulk, Definitions, Extent, Reader, Scan};
pub use record::Record;
pub(crate) use registry::KindEntry;
pub use registry::Registry;
pub use rules::{Rule, RuleHost, RuleTable};
pub(crate) use schema::{one_of, schema_of};
pub(crate) use spelling::Spelling;
pub(crate) use stored::Standing;
pub use unread::Unread;
pub(crate) use work::{Fault, Work};
