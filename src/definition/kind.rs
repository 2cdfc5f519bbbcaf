//! The trait that a plugin implements, and what can be asked of it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Board, Context, Link, Outcome, Recipe, WrittenAnswer};
use crate::picture::Picture;
use crate::{Error, ErrorKind};

/// A kind of puzzle. It is implemented on the struct that holds a definition's own keys.
///
/// [`board`](Self::board) is all that most kinds write: solving, checking, counting, hints and pictures follow from it.
///
/// ```
/// use gridwright::Error;
/// use gridwright::constraints::AllDifferent;
/// use gridwright::definition::{Board, Context, Definition, Kind, Task};
/// use gridwright::grid::Grid;
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Latin {
///     size: u8,
/// }
///
/// impl Kind for Latin {
///     const NAME: &'static str = "latin";
///     const ABOUT: &'static str = "Each row and column holds each number once";
///
///     fn board(&self, _: &Context) -> Result<Board, Error> {
///         let grid = Grid::new(self.size.into(), self.size.into())?;
///         let mut model = grid.model(1..=self.size.into())?;
///         for (label, line) in grid.lines() {
///             model.post(AllDifferent::new(line)).label(label);
///         }
///         Ok(Board::new(grid, model))
///     }
/// }
///
/// let outcome = Definition::new(Latin { size: 4 }).run(Task::Count, &Context::default())?;
/// assert_eq!(outcome.count(), Some(576));
/// # Ok::<(), Error>(())
/// ```
pub trait Kind: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What a definition's `kind` key says, in lower case with hyphens.
    const NAME: &'static str;
    /// The rules in one line, for `gridwright kinds`.
    const ABOUT: &'static str;
    /// A small definition to start from, for `gridwright kinds KIND`.
    const EXAMPLE: &'static str = "";

    /// Turns the definition into cells and constraints.
    ///
    /// # Errors
    /// If the definition makes no sense; name the place with [`Error::at_key`]. A kind that has no cells to fill
    /// returns [`Error::unsupported`], and overrides [`answer`](Self::answer) and [`picture`](Self::picture).
    fn board(&self, context: &Context) -> Result<Board, Error>;

    /// Does a task. Override it to take some tasks another way.
    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        self.board(context)?.answer(task, context)
    }

    /// Judges a definition's `answer`, which is [complete](super::Status::Complete) or [invalid](super::Status::Invalid).
    ///
    /// By default a grid or layers are read back and held against the rules. What a kind [reports](Board::report) in
    /// a form of its own is compared with each solution in turn, so override this if there can be very many.
    ///
    /// # Errors
    /// If the definition makes no sense. An answer that makes none is invalid.
    fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        match self.board(context) {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                let context = context.clone().with_detail(super::Detail::Data);
                super::answer::compare_with_solved(answer, self.answer(Task::Solve, &context)?)
            }
            board => board?.check_answer(answer, context),
        }
    }

    /// The puzzle as it is set, before solving.
    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        self.board(context)?.puzzle_picture()
    }

    /// Writes the puzzle in an outside format, by the name that `convert --to` takes. `envelope` holds its title.
    ///
    /// # Errors
    /// If the kind has no such format, or the puzzle holds something that the format cannot. Nothing may be dropped.
    fn export(&self, format: &str, envelope: &super::Definition, context: &Context) -> Result<String, Error> {
        let _ = context;
        let link = Self::link().unwrap_or(Link::new(&[], &[]));
        envelope.export_link(format, link.ids.first().copied(), &link.key_set())
    }

    /// The same for a format that is not text, or `None` if it has no such format of that name.
    fn export_binary(
        &self,
        format: &str,
        envelope: &super::Definition,
        context: &Context,
    ) -> Option<Result<Vec<u8>, Error>> {
        let _ = (format, envelope, context);
        None
    }

    /// Warnings that `convert` gives with the puzzle in a format: what that holds, but some of its readers would drop.
    fn caveats(&self, format: &str) -> Vec<String> {
        let _ = format;
        Vec::new()
    }

    /// How its puzzles are written as puzz.link links. Those are then read, and written by `convert --to puzzlink`, and
    /// their IDs work wherever a kind is named.
    fn link() -> Option<Link> {
        None
    }

    /// How to make puzzles of this kind, if it can be done. `generate` offers every kind that has a recipe.
    fn recipe() -> Option<Recipe> {
        None
    }

    /// The JSON Schema of the kind's own keys, as JSON text, for editors. With the `schemars` crate, that is
    /// `Some(schemars::schema_for!(Self).to_value().to_string())`.
    fn schema() -> Option<String> {
        None
    }
}

/// Something to find out about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Task {
    /// A solution, and whether it is the only one.
    Solve,
    /// A solution, without that proof.
    First,
    /// Whether the givens and a player's entries break a rule as they stand. With the option `finished`, what is left
    /// alone is blank, and they are complete or invalid. So is a definition's `answer`, if it has one.
    Check,
    /// How many solutions there are, up to the context's limit.
    Count,
    /// For each cell, the values that it takes in some solution. With the option `counts`, also in how many, up to that.
    Candidates,
    /// The givens and rules that could each be removed with the solution still unique.
    Spare,
    /// For a puzzle with no solution, givens and rules that contradict each other, none of which could be left out.
    Contradiction,
    /// The easiest next step. With the option `until-filled` it goes on until a cell is filled, and with `nudge` it only
    /// says where to look.
    Hint,
    /// Every step to the solution.
    Explain,
    /// The difficulty. With the option `grade-only` it stops once that is known, so the rating may be too low.
    Rate,
    /// About how many solutions there are. The context's options `seed` and `samples` steer it.
    Estimate,
}

impl Task {
    /// Whether it follows the steps that a person would take.
    pub(super) fn needs_a_coach(self) -> bool {
        matches!(self, Self::Hint | Self::Explain | Self::Rate)
    }
}
