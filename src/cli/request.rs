//! The kind that `generate` is asked for, and its flags, which come from the kinds' recipes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, Str};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use indexmap::IndexSet;

use super::input::Input;
use crate::Error;
use crate::definition::{Context, Definition, Flag, KindEntry, Maker, Recipe, Registry, Takes};
use crate::read::read_all;

/// The flags that `generate` has for every kind.
const SHARED: [&str; 12] =
    ["genre", "count", "seed", "to", "title", "timeout", "format", "output", "colour", "color", "threads", "help"];

fn own_flags(recipe: &Recipe) -> impl Iterator<Item = &Flag> {
    recipe.flags.iter().filter(|flag| !SHARED.contains(&&*flag.name))
}

/// Gives `generate` a subcommand for each kind. One that has no recipe is hidden, and is there only to be refused.
pub(super) fn add_kinds(generate: Command, registry: &Registry) -> Command {
    let kinds = registry.entries().map(|entry| subcommand(entry).aliases(aliases(entry, registry)));
    generate.subcommands(kinds).subcommand_required(true).arg_required_else_help(true).subcommand_value_name("KIND")
}

fn aliases(entry: &KindEntry, registry: &Registry) -> Vec<Str> {
    let others = registry.other_names(&entry.name).into_iter().map(|name| name.replace(' ', "-"));
    let names = IndexSet::<String>::from_iter(entry.link_ids.iter().map(|id| id.to_string()).chain(others));
    let is_own = |name: &String| *name != entry.name && registry.kind(name).is_ok_and(|kind| kind.name == entry.name);
    names.into_iter().filter(is_own).map(Str::from).collect()
}

pub(super) fn subcommand(entry: &KindEntry) -> Command {
    let command = Command::new(entry.name.clone());
    let Some(recipe) = entry.describe().recipe() else {
        return command.hide(true).arg(Arg::new("rest").num_args(0..).allow_hyphen_values(true).hide(true));
    };
    let about = if recipe.about.is_empty() { entry.about.to_string() } else { recipe.about.to_owned() };
    let command = command.about(about).args(own_flags(&recipe).map(argument));
    if recipe.notes.is_empty() { command } else { command.after_help(recipe.notes) }
}

fn argument(flag: &Flag) -> Arg {
    let argument = Arg::new(flag.name.clone()).long(flag.name.clone()).help(flag.help.to_string());
    match &flag.takes {
        Takes::Nothing => argument.action(ArgAction::SetTrue),
        Takes::Text(placeholder) => argument.value_name(placeholder),
        Takes::OneOf(words) => argument.value_name("NAME").value_parser(PossibleValuesParser::new(words)),
        Takes::SomeOf(words) => {
            let list = argument.value_name("LIST").value_delimiter(',').action(ArgAction::Append);
            list.value_parser(PossibleValuesParser::new(words))
        }
        Takes::File => argument.value_name("FILE").value_hint(ValueHint::FilePath),
        Takes::Puzzle => {
            argument.value_name("INPUT").value_hint(ValueHint::FilePath).value_parser(value_parser!(OsString))
        }
    }
}

pub(super) struct Request {
    kind: String,
    recipe: Recipe,
    /// The flags that were given, with their values.
    values: Vec<(Flag, OsString)>,
}

impl Request {
    /// `None` unless the command is `generate`, for a kind that has a recipe.
    pub(super) fn of(matches: &ArgMatches, registry: &Registry) -> Option<Self> {
        let (name, matches) = matches.subcommand_matches("generate")?.subcommand()?;
        let recipe = registry.kind(name).ok()?.describe().recipe()?;
        let mut values = Vec::new();
        for flag in own_flags(&recipe) {
            // A switch that is left out has the value `false`.
            if matches.value_source(&flag.name) == Some(ValueSource::CommandLine)
                && let Some(given) = matches.get_raw(&flag.name)
            {
                values.push((flag.clone(), given.collect::<Vec<_>>().join(",".as_ref())));
            }
        }
        Some(Self { kind: name.to_owned(), recipe, values })
    }

    /// The files that will be read.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (flag, value) in &self.values {
            match flag.takes {
                Takes::File => paths.push(value.into()),
                Takes::Puzzle => paths.extend(Input::named(value).path()),
                _ => {}
            }
        }
        paths
    }

    pub(super) fn maker(&self, plain: &Context) -> Result<Box<dyn Maker>, Error> {
        let mut context = plain.clone();
        for (flag, value) in &self.values {
            let text = if flag.takes == Takes::Puzzle {
                let input = Input::named(value);
                self.read(&input, plain)
                    .map_err(|error| Error::new(error.kind(), format!("{}: {error}", input.name())))?
            } else {
                value.to_string_lossy().into_owned()
            };
            context = context.with_option(&*flag.name, text);
        }
        self.recipe.maker(&context)
    }

    fn read(&self, input: &Input, context: &Context) -> Result<String, Error> {
        let (text, _) = read_all(input.open()?, None)?;
        let definition = Definition::read(&text, context)?;
        if definition.kind() != self.kind {
            return Err(Error::input(format!("this is a {} puzzle, not a {}", definition.kind(), self.kind)));
        }
        // Only this definition can point at the line of a mistake.
        definition.picture(context)?;
        definition.export("json", context)
    }
}
