//! Reading puzzles in any format: the [`Reader`] that a plugin implements, and the stream that drives the readers.

#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command calls this"))]
mod bulk;
mod documents;
mod entry;
mod stream;

pub(crate) use bulk::{Answers, Bulk, MakeBulk};
#[cfg(feature = "cli")]
pub(crate) use documents::TOML_SEPARATOR;
#[cfg(feature = "cli")]
pub(crate) use entry::Entry;
pub use stream::Definitions;

use super::{Context, Definition};
use crate::Error;
use crate::read::Lines;

/// An outside format, such as a link or a game's own file.
///
/// A reader gets decoded text, in which every line ends in `\n` and full-width characters have been made ASCII.
///
/// ```
/// use gridwright::Error;
/// use gridwright::definition::{Context, Definition, Reader, Registry};
///
/// /// Reads `mini:` and then the sixteen cells of a sudoku.
/// struct Mini;
///
/// impl Reader for Mini {
///     fn kind(&self) -> &str {
///         "sudoku"
///     }
///
///     fn recognises(&self, text: &str, _: &Context) -> bool {
///         text.starts_with("mini:")
///     }
///
///     fn read(&self, text: &str, context: &Context) -> Result<Definition, Error> {
///         Ok(Definition::read(text.trim_start_matches("mini:"), context)?.with_title("Mini"))
///     }
/// }
///
/// let context = Context::new(Registry::standard().with_reader(Mini));
/// assert_eq!(Definition::read("mini:1.3..4......2..3", &context)?.title(), Some("Mini"));
/// # Ok::<(), Error>(())
/// ```
pub trait Reader: Send + Sync + 'static {
    /// The kind of puzzle that it reads. When the user names a kind, only its readers are asked, and text that none
    /// of them recognises goes to the one with the largest extent.
    fn kind(&self) -> &str;

    /// How much of an input one puzzle takes.
    fn extent(&self) -> Extent {
        Extent::Line
    }

    /// Whether a puzzle in this format, well formed or not, starts with `text`. This is asked for every puzzle of
    /// every input, so it should be quick, and sure. [`Extent`] says how much text is shown.
    fn recognises(&self, text: &str, context: &Context) -> bool;

    /// Reads one puzzle.
    ///
    /// # Errors
    /// If it is malformed. [`Error::at_line`] counts from the start of `text`.
    fn read(&self, text: &str, context: &Context) -> Result<Definition, Error>;
}

/// How much of an input one puzzle takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Extent {
    /// One line, trimmed. A JSON object with no `kind` key counts as one line, however it is wrapped, and keeps its
    /// full-width characters.
    Line,
    /// The lines up to an empty one outside brackets. It is recognised by its first line.
    Paragraph,
    /// The whole input. It is recognised by its first hundred lines.
    File,
}

/// A format that finds for itself where each puzzle starts and ends, among other text.
pub(crate) trait Sequence {
    /// Whether this line is plainly a whole puzzle of its own.
    fn claims_line(&self, line: &str) -> bool;

    /// Whether `opening` starts at once with a well-formed puzzle.
    fn claims_opening(&self, opening: &str) -> bool;

    /// Takes at least one line, and returns the puzzles that end among the lines taken.
    fn step(&mut self, lines: &mut Lines) -> Vec<(usize, Result<Definition, Error>)>;

    /// Notes that one-line puzzles, up to line `next`, were read by other means.
    fn passed_puzzles(&mut self, next: usize);
}

/// Starts a [`Sequence`] for one input. It fails if the context's options are wrong.
pub(crate) type OpenSequence = fn(&Context) -> Result<Box<dyn Sequence>, Error>;
