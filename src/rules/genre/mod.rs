//! A kind of puzzle that is only its keys and its rules.

mod setting;

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::show::PLAYER_KEYS;
use super::{Puzzle, Setter};
use crate::Error;
use crate::definition::{
    AnyKind, Board, Context, Definition, Key, KindEntry, Link, Outcome, Registry, Sheet, Task, WrittenAnswer, unknown,
};
use crate::engine::Model;
use crate::picture::Picture;
use setting::Trials;

/// A kind of pencil puzzle. Add it with [`Registry::with_genre`]; the [module](super) has an example.
///
/// Beside its own keys, a definition may have a player's `entries`, `drawn` and `crossed`.
pub trait Genre: 'static {
    /// What a definition's `kind` key says, in lower case with hyphens.
    const NAME: &'static str;
    /// The rules in a line or two, for `gridwright kinds`.
    const ABOUT: &'static str;
    /// A small definition to start from, for `gridwright kinds KIND`.
    const EXAMPLE: &'static str = "";
    /// Its names in puzz.link links, if it has any. The first is written, and each works wherever a kind is named.
    const IDS: &'static [&'static str] = &[];
    /// The keys that hold its clues, in the order in which a link has them.
    const KEYS: &'static [Key];
    /// How many rows at the top and columns at the left hold only clues. Links and the `answer` leave them out.
    const MARGIN: usize = 0;
    /// The most cells on a side.
    const LONGEST_SIDE: usize = 200;
    /// How to make puzzles of it, which puts it under `generate`.
    const SETTER: Option<Setter> = None;

    /// Asks for the layers, and states the rules.
    fn rules(puzzle: &Puzzle);
}

/// A genre without its type, so that each one adds little to a build.
#[derive(Clone, Copy)]
struct Outline {
    name: &'static str,
    keys: &'static [Key],
    link: Option<Link>,
    margin: usize,
    longest_side: usize,
    rules: fn(&Puzzle),
}

impl Outline {
    const fn of<G: Genre>() -> Self {
        let link = if G::IDS.is_empty() { None } else { Some(Link::new(G::IDS, G::KEYS).with_margin(G::MARGIN)) };
        Self { name: G::NAME, keys: G::KEYS, link, margin: G::MARGIN, longest_side: G::LONGEST_SIDE, rules: G::rules }
    }

    fn load(self, keys: &Value) -> Result<Arc<dyn AnyKind>, Error> {
        let mut values = keys.as_object().cloned().unwrap_or_default();
        values.retain(|_, value| !value.is_null());
        let names: Vec<&str> = self.keys.iter().flat_map(Key::names).chain(PLAYER_KEYS.map(|key| key.0)).collect();
        match values.keys().find(|name| !names.contains(&name.as_str())) {
            Some(name) => Err(unknown("key", name, names).at_key(name)),
            None => Sheet::check_types(self.keys, &values).map(|()| Arc::new(Instance { genre: self, values }) as _),
        }
    }

    fn schema(self) -> Option<String> {
        let own = self.keys.iter().flat_map(Key::parts).map(|(name, key)| (name, key.schema()));
        let players = PLAYER_KEYS.map(|(name, about)| match name {
            "entries" => (name, json!({ "type": "string", "description": about })),
            _ => (name, json!({ "type": "array", "items": { "type": "string" }, "description": about })),
        });
        let properties: Map<_, _> = own.chain(players).map(|(name, schema)| (name.to_owned(), schema)).collect();
        let required: Vec<&str> = self.keys.iter().filter(|key| key.is_needed()).map(|key| key.name).collect();
        Some(
            json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
                .to_string(),
        )
    }
}

impl Registry {
    /// Adds a genre, as [`with_kind`](Self::with_kind) adds any other kind.
    #[must_use]
    pub fn with_genre<G: Genre>(self) -> Self {
        self.with_entry(KindEntry {
            name: G::NAME,
            about: G::ABOUT,
            example: G::EXAMPLE,
            load: |keys| Outline::of::<G>().load(keys),
            schema: || Outline::of::<G>().schema(),
            recipe: || G::SETTER.map(|setter| setter.recipe_with(G::NAME, G::KEYS, G::MARGIN)),
            link: Outline::of::<G>().link,
        })
    }
}

/// A puzzle of a genre.
#[derive(Clone)]
struct Instance {
    genre: Outline,
    values: Map<String, Value>,
}

impl Instance {
    fn sheet(&self) -> Result<Sheet, Error> {
        Sheet::read(self.genre.keys, &self.values, self.genre.longest_side)
    }

    fn unplayed(&self) -> Self {
        let mut values = self.values.clone();
        values.retain(|name, _| PLAYER_KEYS.iter().all(|key| key.0 != name));
        Self { genre: self.genre, values }
    }

    /// The puzzle with a token in place of each clue of its sheet.
    fn rewritten(&self, sheet: &Sheet, tokens: &[String]) -> Self {
        let mut puzzle = self.clone();
        sheet.rewrite(tokens, &mut puzzle.values);
        puzzle
    }
}

impl AnyKind for Instance {
    fn name(&self) -> &'static str {
        self.genre.name
    }

    fn keys(&self) -> Result<Map<String, Value>, Error> {
        Ok(self.values.clone())
    }

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let puzzle = Puzzle::of(self.sheet()?, Model::new(0, [0])?, context);
        (self.genre.rules)(&puzzle);
        let entries = puzzle.read_entries(&self.values);
        puzzle.board_with(Some(self.genre.margin))?.with_work(entries?).read_moves(&self.values)
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        match task {
            Task::Spare => Trials::new(self, context)?.spare(),
            Task::Contradiction => Trials::new(self, context)?.contradiction(),
            _ => self.board(context)?.answer(task, context),
        }
    }

    fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        self.board(context)?.check_answer(answer, context)
    }

    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        self.board(context)?.puzzle_picture()
    }

    fn export(&self, format: &str, envelope: &Definition, _: &Context) -> Result<String, Error> {
        envelope.export_link(format, self.genre.link)
    }
}
