//! How a kind offers to make puzzles.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Context, Definition, Detail, Outcome, Task};
use crate::Error;
use crate::clues::Text;
use crate::read::unknown;

/// Added to the seed for each further puzzle. It is odd and irregular, so that nearby seeds share no puzzles.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// What `generate` needs to know of a kind: its flags, and how to make puzzles once those are set.
///
/// ```
/// use gridwright::Error;
/// use gridwright::definition::{Context, Definition, Flag, Made, Maker, Recipe};
///
/// /// Sudoku with one given.
/// struct Lonely(usize);
///
/// impl Maker for Lonely {
///     fn make(&self, seed: u64, context: &Context) -> Result<Made, Error> {
///         let line = format!("{}{}", seed % 4 + 1, ".".repeat(self.0 * self.0 - 1));
///         Ok(Made::new(Definition::read(&line, context)?, line))
///     }
/// }
///
/// // What a kind's `recipe` returns:
/// let recipe = Recipe::new("Sudoku with one given", |context| {
///     Ok(Box::new(Lonely(if context.option("large").is_some() { 9 } else { 4 })))
/// });
/// let recipe = recipe.flag(Flag::switch("large", "Make it 9x9"));
///
/// let context = Context::default();
/// assert_eq!(recipe.maker(&context)?.make(2, &context)?.line(), "3...............");
/// assert!(recipe.check_option("large", "true").is_ok() && recipe.check_option("small", "true").is_err());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command shows help"))]
pub struct Recipe {
    pub(crate) about: &'static str,
    pub(crate) notes: &'static str,
    pub(crate) flags: Vec<Flag>,
    prepare: Arc<Prepare>,
}

type Prepare = dyn Fn(&Context) -> Result<Box<dyn Maker>, Error> + Send + Sync;

impl Recipe {
    /// `about` is a line of help. `prepare` finds each flag's value as the context's [option](Context::option) of that
    /// name.
    pub fn new(about: &'static str, prepare: fn(&Context) -> Result<Box<dyn Maker>, Error>) -> Self {
        Self::prepared_by(about, Arc::new(prepare))
    }

    pub(crate) fn prepared_by(about: &'static str, prepare: Arc<Prepare>) -> Self {
        Self { about, notes: "", flags: Vec::new(), prepare }
    }

    /// Adds a flag. Those of every kind, such as `--seed`, are there already, and one with such a name is left out.
    #[must_use]
    pub fn flag(mut self, flag: Flag) -> Self {
        self.flags.push(flag);
        self
    }

    /// Adds a flag that, where it is given, has `prepare` make the maker in place of the recipe's own.
    pub(crate) fn unless(self, flag: Flag, prepare: fn(&Context) -> Result<Box<dyn Maker>, Error>) -> Self {
        let name = flag.name.clone();
        let usual = Arc::clone(&self.prepare);
        let either =
            move |context: &Context| if context.option(&name).is_some() { prepare(context) } else { usual(context) };
        Self { prepare: Arc::new(either), ..self.flag(flag) }
    }

    /// Sets what the help ends with, such as examples.
    #[must_use]
    pub fn notes(self, notes: &'static str) -> Self {
        Self { notes, ..self }
    }

    /// Its flags.
    pub fn flags(&self) -> &[Flag] {
        &self.flags
    }

    /// A maker for the context's options.
    ///
    /// # Errors
    /// If they make no sense.
    pub fn maker(&self, context: &Context) -> Result<Box<dyn Maker>, Error> {
        (self.prepare)(context)
    }

    /// Checks an option against the flags, since [`maker`](Self::maker) passes over any that it does not know.
    ///
    /// # Errors
    /// If no flag has the name, or the flag is a switch or a choice that cannot have the value.
    pub fn check_option(&self, name: &str, value: &str) -> Result<(), Error> {
        let flag = self.flags.iter().find(|flag| flag.name == name);
        match &flag.ok_or_else(|| unknown("option", name, self.flags.iter().map(|flag| &*flag.name)))?.takes {
            Takes::Nothing if value != "true" => Err(Error::input(format!("`{name}` is a switch, and takes no value"))),
            Takes::OneOf(words) if !words.contains(&value) => Err(unknown(name, value, words.iter().copied())),
            Takes::SomeOf(words) if let Some(word) = value.split(',').find(|word| !words.contains(word)) => {
                Err(unknown(name, word, words.iter().copied()))
            }
            _ => Ok(()),
        }
    }

    /// The seed for puzzle `index`, counted from 0, of the run that `generate --seed` makes from `seed`.
    pub fn nth_seed(seed: u64, index: u64) -> u64 {
        seed.wrapping_add(index.wrapping_mul(SEED_STRIDE))
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recipe").field("flags", &self.flags).finish_non_exhaustive()
    }
}

/// A flag of `generate` for one kind. Each has a name, without the dashes, and a line of help.
///
/// It serialises as its `name`, its `help` and what it `takes`: `nothing`, `text`, `one-of`, `some-of`, `file` or
/// `puzzle`. The `values` are the words to choose from, or a text's placeholder.
#[derive(Clone, Debug, Serialize)]
pub struct Flag {
    pub(crate) name: Text,
    pub(crate) help: Text,
    #[serde(flatten)]
    pub(crate) takes: Takes,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "takes", content = "values", rename_all = "kebab-case")]
pub(crate) enum Takes {
    Nothing,
    /// What the help calls it.
    Text(&'static str),
    OneOf(Vec<&'static str>),
    SomeOf(Vec<&'static str>),
    File,
    Puzzle,
}

impl Flag {
    /// One with no value. Its option is `true` if it is given.
    pub fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name: name.into(), help: help.into(), takes: Takes::Nothing }
    }

    /// One that takes any text, which the help shows as `placeholder`.
    pub fn text(name: &'static str, placeholder: &'static str, help: &'static str) -> Self {
        Self { name: name.into(), help: help.into(), takes: Takes::Text(placeholder) }
    }

    /// One that takes one of some words.
    pub fn one_of(name: &'static str, words: impl IntoIterator<Item = &'static str>, help: &'static str) -> Self {
        Self { name: name.into(), help: help.into(), takes: Takes::OneOf(words.into_iter().collect()) }
    }

    /// One that takes some of the words. Its option has them with commas between.
    pub fn some_of(name: &'static str, words: impl IntoIterator<Item = &'static str>, help: &'static str) -> Self {
        Self { name: name.into(), help: help.into(), takes: Takes::SomeOf(words.into_iter().collect()) }
    }

    /// One that takes the path of a file to read, which the command will not write over.
    pub fn file(name: &'static str, help: &'static str) -> Self {
        Self { name: name.into(), help: help.into(), takes: Takes::File }
    }

    /// One that takes a puzzle of the same kind: a file, `-` or a link. Its option is the puzzle's definition as JSON.
    pub fn puzzle(name: &'static str, help: &'static str) -> Self {
        Self { name: name.into(), help: help.into(), takes: Takes::Puzzle }
    }
}

/// Makes puzzles of one kind. [`Recipe`] has an example.
pub trait Maker: Send + Sync {
    /// The puzzle for a seed, which should depend on nothing else.
    ///
    /// # Errors
    /// If the request cannot be met, or the context's limits stop it.
    fn make(&self, seed: u64, context: &Context) -> Result<Made, Error>;

    /// A result for each seed, for a maker that is quicker with many at once.
    ///
    /// # Errors
    /// If no seed could give a puzzle.
    fn make_many(&self, seeds: &[u64], context: &Context) -> Result<Vec<Result<Made, Error>>, Error> {
        Ok(seeds.iter().map(|&seed| self.make(seed, &context.started())).collect())
    }

    /// The most seeds that are worth passing to [`make_many`](Self::make_many) together.
    fn most_at_once(&self) -> u64 {
        1
    }

    /// What it was unsure of in the files that it read.
    fn warnings(&self) -> &[String] {
        &[]
    }
}

/// A new puzzle. It is written as the fields that it adds to the command's JSON record.
#[derive(Clone, Debug, Serialize)]
pub struct Made {
    #[serde(skip)]
    definition: Definition,
    #[serde(skip)]
    line: String,
    #[serde(flatten)]
    fields: Map<String, Value>,
}

impl Made {
    /// A puzzle, and how `--format line` writes it.
    pub fn new(definition: Definition, line: impl Into<String>) -> Self {
        Self { definition, line: line.into(), fields: Map::new() }
    }

    /// Adds a field, such as `grid`. A value that JSON cannot hold is written as `null`.
    #[must_use]
    pub fn with_field(mut self, name: &str, value: impl Serialize) -> Self {
        self.fields.insert(name.to_owned(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    /// Gives the puzzle a title.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { definition: self.definition.with_title(title), ..self }
    }

    /// Adds the fields that a data set needs: the `definition`, its `solution` or `answer`, and its `rating`, `technique`
    /// and `difficulty` if it has those.
    ///
    /// # Errors
    /// If the context's limits stop it.
    pub fn described(mut self, context: &Context) -> Result<Self, Error> {
        let context = &context.started().with_detail(Detail::Data);
        self.fields.insert("definition".to_owned(), self.definition.keys()?.into());
        let outcomes = [Task::First, Task::Rate].map(|task| self.definition.run(task, context).ok());
        context.limits().checkpoint()?;
        if let Some(grid) = outcomes[0].as_ref().and_then(Outcome::grid) {
            self.fields.insert("solution".to_owned(), grid.into());
        }
        for name in ["answer", "rating", "technique", "difficulty"] {
            if let Some(value) = outcomes.iter().flatten().find_map(|outcome| outcome.field(name)) {
                self.fields.insert(name.to_owned(), value);
            }
        }
        Ok(self)
    }

    /// Its whole JSON record, as the puzzle with this `number`, from 1, in a run from `seed`.
    pub fn record(&self, seed: u64, number: u64) -> impl Serialize {
        #[derive(Serialize)]
        struct Numbered<'a> {
            kind: &'a str,
            seed: u64,
            number: u64,
            #[serde(flatten)]
            made: &'a Made,
        }
        Numbered { kind: self.definition.kind(), seed, number, made: self }
    }

    /// The puzzle.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The puzzle on one line.
    pub fn line(&self) -> &str {
        &self.line
    }
}
