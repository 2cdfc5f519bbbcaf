//! Exact cover with optional items and colours, stated outright as items and options.

mod dlx;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::constraints::ExactCover;
use crate::definition::{
    AnswerPart, Board, Context, Definition, Kind, Options, Outcome, Registry, Symbol, Task, Work, schema_of,
};
use crate::engine::{Cell, Limits, Model, require_room};
use crate::read::excerpt;

pub(super) fn register(registry: Registry) -> Registry {
    registry.with_kind::<Problem>().with_reader(dlx::Dlx)
}

/// Choose options so that each item is used exactly once, and each optional item at most once or in one colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Problem {
    /// The items that must be covered.
    items: Vec<String>,
    /// The items that may be covered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    optional: Vec<String>,
    /// Each option is the items that it uses, with spaces between. An optional item may have a colour: `x:red`.
    options: Vec<String>,
}

impl Kind for Problem {
    const NAME: &'static str = "exact-cover";
    const ABOUT: &'static str = "Choose options that between them use each item exactly once";
    const EXAMPLE: &'static str = include_str!("../../../puzzles/exact-cover/rota.toml");

    fn board(&self, context: &Context) -> Result<Board, Error> {
        check_memory(self.options.iter().map(String::as_str))?;
        let mut items = Items::new(&self.items, &self.optional)?;
        let mut model = Model::new(0, 0..=1)?;
        let mut cover = ExactCover::new(self.items.len());
        let mut choices = Vec::new();
        for (index, option) in self.options.iter().enumerate() {
            context.limits().checkpoint()?;
            let uses = items.uses(option).map_err(|error| error.at_key(format_args!("options[{index}]")))?;
            if uses.iter().any(|&(item, _)| item < self.items.len()) {
                cover.coloured_option(model.add_cell(0..=1)?.is(1), uses);
                choices.push(Choice { number: index + 1, text: option.clone() });
            }
        }
        model.post(cover);
        Ok(Board::of_options(None, model, Choices(choices), Symbol::counts(&["ruled out", "chosen"])))
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let board = self.board(context)?;
        let mut outcome = board.answer(task, context)?;
        let dropped = self.options.len() - board.model().cells().len();
        if dropped > 0 {
            outcome.warn(format!("options that use no required item are in no solution: {dropped} left out"));
        }
        Ok(outcome)
    }

    fn export(&self, format: &str, envelope: &Definition, context: &Context) -> Result<String, Error> {
        if format != "dlx" {
            return Err(Error::unsupported(format!(
                "exact-cover can be written as toml, json or dlx, not as {format}"
            )));
        }
        self.board(context)?;
        dlx::write(self, envelope)
    }

    fn schema() -> Option<String> {
        schema_of::<Self>()
    }
}

/// The option that a cell of the model stands for.
struct Choice {
    /// Its place in the definition, from 1.
    number: usize,
    text: String,
}

/// One for each cell of the model.
struct Choices(Vec<Choice>);

impl Options for Choices {
    fn name(&self, option: Cell) -> String {
        format!("option {}", self.0[option.index()].number)
    }

    fn about(&self, option: Cell) -> Option<&str> {
        Some(&self.0[option.index()].text)
    }

    fn report(&self, chosen: &[Cell], outcome: &mut Outcome) {
        let mut numbers = Vec::new();
        for option in chosen {
            let Choice { number, text } = &self.0[option.index()];
            outcome.push_text(format!("option {number}: {text}"));
            numbers.push(*number);
        }
        outcome.set_line(Vec::from_iter(numbers.iter().map(usize::to_string)).join(" ")).set_field("options", numbers);
    }

    /// Each is a number, perhaps after the word "option", as `chosen` has it.
    fn read(&self, part: &AnswerPart<'_>, _: &Limits) -> Result<Work, Error> {
        let AnswerPart::Text(text) = part else { return Err(part.misfit()) };
        let mut values = vec![0; self.0.len()];
        for word in text.split([' ', ',', '\n']).map(str::trim).filter(|word| !matches!(*word, "" | "option")) {
            let find = |number: usize| self.0.binary_search_by_key(&number, |choice| choice.number).ok();
            let Some(index) = word.parse().ok().and_then(find) else {
                return Err(Error::input(format!("there is no option {} to choose", excerpt(word))));
            };
            if std::mem::replace(&mut values[index], 1) == 1 {
                return Err(Error::input(format!("option {word} is listed twice")));
            }
        }
        Ok(Work::of((0..).map(Cell::new).zip(values)))
    }
}

/// Fails at once if there is not the memory to solve a problem with these options.
fn check_memory<'a>(options: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    const BYTES_FOR_AN_OPTION: usize = 320;
    const BYTES_FOR_AN_ITEM: usize = 64;
    let bytes = |option: &str| BYTES_FOR_AN_OPTION + BYTES_FOR_AN_ITEM * option.split_ascii_whitespace().count();
    require_room("solving this puzzle", options.map(bytes).fold(0, usize::saturating_add))
}

/// The names of the items and colours, as numbers.
struct Items<'a> {
    names: IndexSet<&'a str, RandomState>,
    required: usize,
    colours: IndexSet<&'a str>,
}

impl<'a> Items<'a> {
    fn new(required: &'a [String], optional: &'a [String]) -> Result<Self, Error> {
        let mut names = IndexSet::default();
        for (key, list) in [("items", required), ("optional", optional)] {
            for (index, name) in list.iter().enumerate() {
                let fault = if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c == ':' || c == '|') {
                    "is not a name: it may hold no space, `:` or `|`"
                } else if names.insert(name.as_str()) {
                    continue;
                } else {
                    "is declared twice"
                };
                return Err(Error::input(format!("`{}` {fault}", excerpt(name))).at_key(format_args!("{key}[{index}]")));
            }
        }
        Ok(Self { names, required: required.len(), colours: IndexSet::new() })
    }

    /// The items that an option uses, with their colours.
    fn uses(&mut self, option: &'a str) -> Result<Vec<(usize, Option<u32>)>, Error> {
        let fault = |name: &str, fault: &str| Error::input(format!("the item `{}` {fault}", excerpt(name)));
        let mut uses = Vec::new();
        for word in option.split_whitespace() {
            let (name, colour) = word.split_once(':').map_or((word, None), |(name, colour)| (name, Some(colour)));
            let item = self.names.get_index_of(name).ok_or_else(|| fault(name, "is not declared"))?;
            match colour {
                Some(_) if item < self.required => {
                    return Err(fault(name, "must be covered, so it cannot have a colour"));
                }
                Some("") => return Err(fault(name, "has no colour after its `:`")),
                _ => uses.push((item, colour.map(|colour| self.colours.insert_full(colour).0 as u32))),
            }
        }
        uses.sort_unstable();
        match uses.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(fault(self.names[pair[0].0], "is used twice in one option")),
            None => Ok(uses),
        }
    }
}
