//! What a kind says of how its puzzles are made.

use std::sync::Arc;

use super::{Draft, Workshop, plain};
use crate::Error;
use crate::analysis::{Difficulty, Symmetry};
use crate::clues::{KeySet, KeySpec, Place, Text, texts};
use crate::definition::{Context, Flag, Maker, Recipe, Takes};
use crate::rules::Puzzle;

/// Makes puzzles of a kind. Each has one solution, can be solved by reasoning, and is of the difficulty that was asked
/// for.
///
/// Most genres need only a [`plain`](Self::plain) one, with a few settings for taste. Any other has a function that
/// writes a [`Draft`].
///
/// ```
/// use gridwright::definition::{Context, Registry, Status, Task};
/// use gridwright::rules::prelude::*;
///
/// struct Pond;
///
/// impl Genre for Pond {
///     const NAME: &str = "pond";
///     const ABOUT: &str = "Shade one connected pond; a number counts the water that touches it";
///     const KEYS: &[Key] = &[Key::NUMBERS.blocks()];
///     const SETTER: Option<Setter> = Some(Setter::new(6, |draft| {
///         draft.write("grid", |cell| draft.is_picked(cell, 30).then_some("?"));
///         draft.fill(50).map(drop)
///     }));
///
///     fn rules(puzzle: &Puzzle) {
///         let water = puzzle.shading();
///         puzzle.rule("the pond is connected", water.connected());
///         puzzle.each_clue(|clue| water.touching(clue.cell()).matches(clue));
///     }
/// }
///
/// let context = Context::new(Registry::empty().with_genre::<Pond>()).with_option("difficulty", "easy");
/// let (_, recipe) = context.registry().recipes().next().unwrap();
/// let made = recipe.maker(&context)?.make(1, &context)?;
/// assert_eq!(made.definition().run(Task::Solve, &context)?.status(), Status::Unique);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Setter {
    pub(in crate::rules) usual_size: (usize, usize),
    pub(in crate::rules) longest_side: usize,
    pub(in crate::rules) is_square: bool,
    pub(in crate::rules) needs_trials: bool,
    pub(in crate::rules) symmetry: Symmetry,
    pub(in crate::rules) filled: usize,
    pub(in crate::rules) is_clumped: bool,
    pub(in crate::rules) blocks: Option<usize>,
    pub(in crate::rules) rooms: RoomPlan,
    room_sizes: &'static [usize],
    omitted: &'static [&'static str],
    numbers: &'static [(&'static str, usize)],
    flags: fn() -> Vec<Flag>,
    pub(super) write: Option<Write>,
}

type Write = fn(&Draft<'_>) -> Result<(), Error>;

/// How a plain draft makes rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rules) enum RoomPlan {
    AnyShape,
    Rectangles,
    RoundAnswer,
}

/// A [`Setter`] that owns its lists, and so can be made at run time.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(in crate::rules) setter: Setter,
    pub(in crate::rules) room_sizes: Vec<usize>,
    pub(in crate::rules) omitted: Vec<Text>,
    pub(in crate::rules) numbers: Vec<(Text, usize)>,
}

/// A genre's keys, and the function that states its rules.
#[derive(Clone)]
pub(in crate::rules) struct Rules {
    pub keys: KeySet,
    pub state: Arc<dyn Fn(&Puzzle) + Send + Sync>,
}

impl Setter {
    /// One whose drafts follow from a genre's keys and rules. It lays out any blocks and rooms, fills the board in at
    /// random, and offers each clue that is true of that answer.
    ///
    /// It is for boards of up to 30 cells a side, and of `usual_side` unless another size is asked for.
    pub const fn plain(usual_side: usize) -> Self {
        Self {
            usual_size: (usual_side, usual_side),
            longest_side: 30,
            is_square: false,
            needs_trials: false,
            symmetry: Symmetry::None,
            filled: 50,
            is_clumped: false,
            blocks: None,
            rooms: RoomPlan::AnyShape,
            room_sizes: &[3, 4, 5, 6],
            omitted: &[],
            numbers: &[],
            flags: Vec::new,
            write: None,
        }
    }

    /// The same, with a function that writes each draft.
    pub const fn new(usual_side: usize, write: fn(&Draft<'_>) -> Result<(), Error>) -> Self {
        Self { write: Some(write), ..Self::plain(usual_side) }
    }

    /// Sets a usual size that is not square.
    #[must_use]
    pub const fn usually(self, rows: usize, columns: usize) -> Self {
        Self { usual_size: (rows, columns), ..self }
    }

    /// Sets the most cells on a side.
    #[must_use]
    pub const fn up_to(self, longest_side: usize) -> Self {
        Self { longest_side, ..self }
    }

    /// Refuses a board that is not square.
    #[must_use]
    pub const fn square(self) -> Self {
        Self { is_square: true, ..self }
    }

    /// Says that no one rule gets far by itself, so that even an easy puzzle may need the shortest trials.
    #[must_use]
    pub const fn needing_trials(self) -> Self {
        Self { needs_trials: true, ..self }
    }

    /// Has the clues look the same after half a turn, unless another symmetry is asked for.
    #[must_use]
    pub const fn symmetric(self) -> Self {
        Self { symmetry: Symmetry::HalfTurn, ..self }
    }

    /// Has what is filled in lie in clumps, as in a picture.
    #[must_use]
    pub const fn clumped(self) -> Self {
        Self { is_clumped: true, ..self }
    }

    /// Gives the usual values of keys that are [numbers](crate::definition::Key::number). Each such key has a flag.
    #[must_use]
    pub const fn numbers(self, numbers: &'static [(&'static str, usize)]) -> Self {
        Self { numbers, ..self }
    }

    /// Adds flags, whose values a draft has as its [options](Draft::option).
    #[must_use]
    pub const fn flags(self, flags: fn() -> Vec<Flag>) -> Self {
        Self { flags, ..self }
    }

    /// For a plain draft: the percent of the first layer that is not blank, as far as the rules allow. It is 50 by
    /// default.
    #[must_use]
    pub const fn filled(self, percent: usize) -> Self {
        Self { filled: percent, ..self }
    }

    /// For a plain draft: the percent of the cells that are blocks. It is 20 by default where every clue is one.
    #[must_use]
    pub const fn blocks(self, percent: usize) -> Self {
        Self { blocks: Some(percent), ..self }
    }

    /// For a plain draft: the sizes that [rooms](Draft::rooms) grow towards. They are 3 to 6 by default.
    #[must_use]
    pub const fn rooms(self, sizes: &'static [usize]) -> Self {
        Self { room_sizes: sizes, ..self }
    }

    /// The same, where each is a rectangle.
    #[must_use]
    pub const fn rectangles(self, sizes: &'static [usize]) -> Self {
        Self { rooms: RoomPlan::Rectangles, room_sizes: sizes, ..self }
    }

    /// For a plain draft: fills the board with no rooms, and then draws one round each piece or shaded group.
    #[must_use]
    pub const fn rooms_round_answer(self) -> Self {
        Self { rooms: RoomPlan::RoundAnswer, ..self }
    }

    /// For a plain draft: leaves out some keys that a puzzle need not have.
    #[must_use]
    pub const fn omitting(self, keys: &'static [&'static str]) -> Self {
        Self { omitted: keys, ..self }
    }

    /// What [`Kind::recipe`](crate::definition::Kind::recipe) returns for the kind of this name. A
    /// [`Genre`](crate::rules::Genre) gives just the setter.
    pub fn recipe(self, kind: &'static str) -> Recipe {
        self.settings().recipe(kind.into(), None)
    }

    pub(crate) fn settings(self) -> Settings {
        Settings {
            setter: self,
            room_sizes: self.room_sizes.to_vec(),
            omitted: texts(self.omitted),
            numbers: self.numbers.iter().map(|&(key, number)| (key.into(), number)).collect(),
        }
    }
}

impl Settings {
    /// `None` if the drafts would be plain, and some key is of a sort that those cannot write.
    pub(in crate::rules) fn recipe_for(&self, genre: Text, rules: Rules) -> Option<Recipe> {
        let is_possible = self.setter.write.is_some() || rules.keys.iter().all(plain::can_write);
        is_possible.then(|| self.clone().recipe(genre, Some(rules)))
    }

    fn recipe(self, kind: Text, rules: Option<Rules>) -> Recipe {
        let (rows, columns) = self.setter.usual_size;
        let size = format!("The cells on a side, or the rows and columns [default: {rows}x{columns}]");
        let levels = "Rated up to 1.5, up to 2.5, below 5.0, or higher [default: easy or medium]";
        let mut flags = vec![
            Flag { name: "size".into(), help: size.into(), takes: Takes::Text("RxC") },
            Flag::one_of("difficulty", Difficulty::NAMED.map(|named| named.0), levels),
        ];
        let keys = Vec::from_iter(rules.iter().flat_map(|rules| rules.keys.iter()));
        if keys.iter().any(|key| self.is_symmetric(key)) {
            let usual = Symmetry::NAMED[self.setter.symmetry as usize].0;
            let help = format!("The pattern of the clues [default: {usual}]").into();
            flags.push(Flag { help, ..Flag::one_of("symmetry", Symmetry::NAMED.map(|named| named.0), "") });
        }
        flags.extend(keys.iter().filter_map(|key| self.flag_for(key)));
        flags.extend((self.setter.flags)());
        let prepare = move |context: &Context| {
            Ok(Box::new(Workshop::of_kind(&kind, self.clone(), rules.clone(), context)?) as Box<dyn Maker>)
        };
        flags.into_iter().fold(Recipe::prepared_by("", Arc::new(prepare)), Recipe::flag)
    }

    /// Whether a key's clues keep to the symmetry.
    pub(super) fn is_symmetric(&self, key: &KeySpec) -> bool {
        key.name == "grid" && matches!(key.place, Place::Cells | Place::Points) && !self.omitted.contains(&key.name)
    }

    /// The value that a key which is a number has unless another is asked for.
    pub(super) fn usual_number(&self, key: &KeySpec) -> Option<usize> {
        self.numbers.iter().find(|(name, _)| *name == key.name).map(|&(_, number)| number).or(key.default)
    }

    fn flag_for(&self, key: &KeySpec) -> Option<Flag> {
        if self.omitted.contains(&key.name) || ["size", "difficulty", "symmetry"].contains(&&*key.name) {
            return None;
        }
        let mut help = key.about.split(". ").next().unwrap_or_default().trim_end_matches('.').to_owned();
        help.extend(self.usual_number(key).map(|number| format!(" [default: {number}]")));
        let takes = match key.place {
            Place::Number => Takes::Text("N"),
            Place::Flag(_) => Takes::Nothing,
            _ => return None,
        };
        Some(Flag { name: key.name.clone(), help: help.into(), takes })
    }
}
