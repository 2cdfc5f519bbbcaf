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
mod any_kind;
mod board;
mod context;
pub(crate) mod document;
mod envelope;
mod grid_text;
mod hint;
mod kind;
mod locate;
mod lookup;
mod making;
mod moves;
mod names;
mod outcome;
mod printing;
pub(crate) mod reading;
mod record;
mod registry;
mod rules;
mod schema;
mod series;
mod stored;
mod tasks;
mod unread;

pub use answer::WrittenAnswer;
pub(crate) use answer::{AnswerPart, tokens_of_rows, tokens_of_text};
pub(crate) use any_kind::{AnyKind, AnyPuzzle};
pub(crate) use board::{
    Banks, Drawing, Face, Fault, Field, Layer, LayerRole, MakeCoach, Notion, OpenClue, Options, Panel, Parts,
    PatternForm, PlaceId, Places, Slot, Speaker, StepReader, Symbol, Work, is_rectangle,
};
pub use board::{Board, Filling, Pattern};
pub(crate) use context::Purpose;
pub use context::{Context, Detail, Engine};
pub use envelope::Definition;
pub(crate) use envelope::is_common_key;
pub use hint::Hint;
pub use kind::{Kind, Task};
pub(crate) use locate::Source;
#[cfg(feature = "cli")]
pub(crate) use lookup::Found;
pub(crate) use making::Takes;
pub use making::{Flag, Made, Maker, Recipe};
pub(crate) use moves::Moves;
pub(crate) use names::{Alias, Mention, Names, Prose};
pub use outcome::{Outcome, Section, Status};
pub use printing::Solution;
pub use reading::{Answers, Bulk, Definitions, Extent, Reader, Scan};
pub use record::Record;
pub use registry::Registry;
pub(crate) use registry::{GenreTables, KindEntry};
pub use rules::{Rule, RuleHost, RuleTable};
pub(crate) use schema::{one_of, schema_of};
pub use series::Series;
pub(crate) use stored::StoredAs;
pub(crate) use tasks::{ClueName, Editor};
pub(crate) use unread::IGNORE_UNREAD;
pub use unread::Unread;

// These have folders of their own, and users find them here, beside the definitions that they serve.
pub use crate::clues::{Body, Clue, ClueKey, CluePlace, Code, Key, Layout, Look, Rooms};
pub use crate::link::Link;
pub use crate::play::Play;
