//! Exact cover with optional items and colours, stated outright as items and options.

mod dlx;

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::constraints::ExactCover;
use crate::definition::{Board, Context, Definition, Kind, Outcome, Registry, Task, schema_of};
use crate::engine::{Model, Solution};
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
        let mut items = Items::new(&self.items, &self.optional)?;
        let mut model = Model::new(0, 0..=1)?;
        let (mut cover, mut numbers) = (ExactCover::new(self.items.len()), Vec::new());
        for (index, option) in self.options.iter().enumerate() {
            context.limits().checkpoint()?;
            let uses = items.uses(option).map_err(|error| error.at_key(format_args!("options[{index}]")))?;
            if uses.iter().any(|&(item, _)| item < self.items.len()) {
                cover.coloured_option(model.add_cell(0..=1)?.is(1), uses);
                numbers.push(index + 1);
            }
        }
        model.post(cover);
        let (options, names) = (self.options.clone(), numbers.clone());
        let board = Board::indirect(None, model).name_cells(move |cell| format!("option {}", names[cell.index()]));
        let texts: Vec<String> = numbers.iter().map(|number| options[number - 1].clone()).collect();
        let board = board.gloss_cells(move |cell| texts[cell.index()].clone());
        let board = board.name_values(|_, value| if value == 1 { "chosen" } else { "ruled out" }.to_owned());
        Ok(board.report(move |outcome, solution| report(outcome, solution, &numbers, &options)))
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let board = self.board(context)?;
        let mut outcome = board.answer(task, context)?;
        match self.options.len() - board.model().cells().len() {
            0 => {}
            dropped => {
                _ = outcome.warn(format!("options that use no required item are in no solution: {dropped} left out"))
            }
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

/// Lists the chosen options by their numbers, from 1.
fn report(outcome: &mut Outcome, solution: &Solution, numbers: &[usize], options: &[String]) {
    let chosen: Vec<usize> =
        numbers.iter().zip(solution.values()).filter(|&(_, &value)| value == 1).map(|(&n, _)| n).collect();
    for &number in &chosen {
        outcome.push_text(format!("option {number}: {}", options[number - 1]));
    }
    outcome.set_line(chosen.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")).set_field("options", chosen);
}

/// The names of the items and colours, as numbers.
struct Items<'a> {
    names: IndexSet<&'a str>,
    required: usize,
    colours: IndexSet<&'a str>,
}

impl<'a> Items<'a> {
    fn new(required: &'a [String], optional: &'a [String]) -> Result<Self, Error> {
        let mut names = IndexSet::new();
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
