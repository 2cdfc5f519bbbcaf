//! The trait that a format implements.

use super::bulk::Bulk;
use super::scan::Scan;
use crate::Error;
use crate::definition::{Context, Definition, Task};
use crate::read::{Lines, arrays};

/// An outside format, such as a link or a game's own file.
///
/// A reader gets decoded text with no wrapping (see [`Lines`]), in which every line ends in `\n`.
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
    /// of them recognises goes to the fallback, or else to the one with the largest extent. The kind `*` is for a
    /// format that may hold any kind: it is always asked.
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

    /// Takes the puzzles that start on the next line. The default takes one [`Extent`] and leaves it to `read`.
    /// Override it for a format that holds many, or that finds for itself where they end.
    ///
    /// A line that it leaves where it is counts as prose. A reader of whole files is called until the file ends.
    fn scan(&self, lines: &mut Lines<'_>, scan: &mut Scan, context: &Context) {
        let line = lines.number();
        let mut depth = 0;
        let _ = context;
        let text = match self.extent() {
            Extent::Line => {
                let text = lines.peek(0).unwrap_or_default().trim().to_owned();
                lines.advance(1);
                Ok(text)
            }
            Extent::Paragraph => lines.take_until(|line| {
                depth += if line.contains(['[', ']', '{', '}']) { arrays::depth_change(line) } else { 0 };
                depth <= 0 && line.trim().is_empty()
            }),
            Extent::File => lines.take_until(|_| false),
        };
        match text {
            Ok(text) => scan.defer(line, text),
            Err(error) => scan.push(line, Err(error)),
        }
    }

    /// Whether it is to [`scan`](Self::scan) the text that no format claims. The latest reader that says so gets it.
    ///
    /// Its `recognises` should hold as soon as the text has a whole puzzle, since no more input is then waited for.
    fn is_fallback(&self, context: &Context) -> bool {
        let _ = context;
        false
    }

    /// Finds mistakes in the options, so that they are reported once and not for every puzzle. It should be quick.
    ///
    /// # Errors
    /// If an option that this reader uses is wrong.
    fn check_options(&self, context: &Context) -> Result<(), Error> {
        let _ = context;
        Ok(())
    }

    /// A way for the command to answer whole blocks of one-line puzzles, if there is one for this task and context.
    fn bulk(&self, task: Task, context: &Context) -> Option<Box<dyn Bulk>> {
        let _ = (task, context);
        None
    }
}

/// How much of an input one puzzle takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Extent {
    /// One line, trimmed. A JSON object with no `kind` string counts as one line, however it is wrapped, and keeps its
    /// full-width characters.
    Line,
    /// The lines up to an empty one outside brackets. It is recognised by its first line.
    Paragraph,
    /// The whole input, or all that one code fence holds. It is recognised by its first hundred lines or so.
    File,
}
