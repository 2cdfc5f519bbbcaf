//! The plugins, by name.

use std::any::{Any, TypeId};
use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use foldhash::fast::RandomState;
use serde_json::Value;

use super::any_kind::StructKind;
use super::{Alias, AnyKind, Context, Extent, Kind, Reader, Recipe, Rule, RuleHost};
use crate::Error;
use crate::clues::{Text, texts};
use crate::picture::capitalised;
use crate::read::{Dictionary, decode};

type IndexMap<K, V> = indexmap::IndexMap<K, V, RandomState>;

/// The kinds of puzzle, types of rule and formats that can be read, in the order in which they were added.
///
/// [`Registry::standard`] has the built-in ones. Adding a name that is there already replaces it.
#[derive(Clone)]
pub struct Registry {
    pub(super) kinds: Arc<IndexMap<Text, KindEntry>>,
    pub(super) rules: Arc<IndexMap<TypeId, IndexMap<&'static str, RuleEntry>>>,
    pub(super) readers: Vec<Arc<dyn Reader>>,
    display_names: Arc<IndexMap<&'static str, &'static str>>,
    pub(super) aliases: &'static [Alias],
    pub(crate) genre_tables: Option<GenreTables>,
    /// How to read the words of a genre, from the options or else from the value of its key.
    pub(crate) dictionaries: Option<ReadDictionary>,
    /// The kinds that have come from genre files.
    pub(crate) genre_files: Vec<Text>,
}

pub(crate) type ReadDictionary = fn(Option<&Value>, &super::Context) -> Result<Arc<Dictionary>, Error>;

/// How to read the `[genre]` table that a definition may carry.
#[derive(Clone, Copy)]
pub(crate) struct GenreTables {
    pub read: fn(&Value) -> Result<KindEntry, Error>,
    pub schema: fn() -> Option<String>,
}

#[derive(Clone)]
pub(crate) struct KindEntry {
    pub name: Text,
    /// How its name is written in a heading, if it says so itself.
    pub title: Option<Text>,
    pub about: Text,
    pub example: Text,
    /// The genre file that a built-in kind is written in.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command reads this"))]
    pub source: Option<&'static str>,
    /// Its names in puzz.link links. The first is written.
    pub link_ids: Vec<Text>,
    /// The rest is made when it is needed, so that starting costs little for each kind.
    pub describe: Arc<dyn Fn() -> Arc<dyn AnyKind> + Send + Sync>,
}

impl KindEntry {
    pub fn describe(&self) -> Arc<dyn AnyKind> {
        (self.describe)()
    }
}

#[derive(Clone)]
pub(super) struct RuleEntry {
    pub(super) kinds: &'static [&'static str],
    pub(super) apply: fn(&Value, &mut dyn Any) -> Result<(), Error>,
    pub(super) schema: fn() -> Option<String>,
}

impl Registry {
    /// A registry with nothing in it.
    pub fn empty() -> Self {
        Self {
            // The built-in kinds fit, which spares each start some copying.
            kinds: Arc::new(IndexMap::with_capacity_and_hasher(128, RandomState::default())),
            rules: Arc::default(),
            readers: Vec::new(),
            display_names: Arc::default(),
            aliases: &[],
            genre_tables: None,
            dictionaries: None,
            genre_files: Vec::new(),
        }
    }

    /// Adds a kind of puzzle.
    #[must_use]
    pub fn with_kind<K: Kind>(self) -> Self {
        self.with_entry(KindEntry {
            name: K::NAME.into(),
            title: None,
            about: K::ABOUT.into(),
            example: K::EXAMPLE.into(),
            source: None,
            link_ids: texts(K::link().map_or(&[], |link| link.ids)),
            describe: Arc::new(StructKind::<K>::describe),
        })
    }

    pub(crate) fn with_entry(mut self, entry: KindEntry) -> Self {
        Arc::make_mut(&mut self.kinds).insert(entry.name.clone(), entry);
        self
    }

    /// Says how a kind's name is written in a heading. By default each word has a capital: `light-up` is "Light Up".
    #[must_use]
    pub fn with_display_name(mut self, kind: &'static str, name: &'static str) -> Self {
        Arc::make_mut(&mut self.display_names).insert(kind, name);
        self
    }

    /// Says what else people call the kinds and rules.
    pub(crate) fn with_aliases(self, aliases: &'static [Alias]) -> Self {
        Self { aliases, ..self }
    }

    /// How a kind's name is written in a heading.
    pub fn display_name(&self, kind: &str) -> String {
        self.heading(kind, self.kinds.get(kind))
    }

    pub(super) fn heading(&self, kind: &str, entry: Option<&KindEntry>) -> String {
        let stated = entry.and_then(|entry| entry.title.as_deref()).or(self.display_names.get(kind).copied());
        stated.map_or_else(|| kind.split('-').map(capitalised).collect::<Vec<_>>().join(" "), str::to_owned)
    }

    /// A kind's [example](Kind::EXAMPLE), if it has one.
    pub fn example(&self, kind: &str) -> Option<&str> {
        self.kinds.get(kind).map(|entry| &*entry.example).filter(|example| !example.is_empty())
    }

    /// Adds a type of `[[rules]]` table.
    #[must_use]
    pub fn with_rule<R: Rule>(self) -> Self {
        self.with_rule_for::<R>(R::Host::KINDS)
    }

    /// The same for only some of its host's kinds.
    pub(crate) fn with_rule_for<R: Rule>(self, kinds: &'static [&'static str]) -> Self {
        let apply = |keys: &Value, host: &mut dyn Any| {
            decode::<R>(keys)?.apply(host.downcast_mut().expect("rules are filed under their host's type"))
        };
        self.with_rule_entry(TypeId::of::<R::Host>(), R::TYPE, RuleEntry { kinds, apply, schema: R::schema })
    }

    fn with_rule_entry(mut self, host: TypeId, name: &'static str, entry: RuleEntry) -> Self {
        Arc::make_mut(&mut self.rules).entry(host).or_default().insert(name, entry);
        self
    }

    /// Adds an outside format. Where two readers recognise the same text, the later one gets it.
    #[must_use]
    pub fn with_reader(mut self, reader: impl Reader) -> Self {
        self.readers.push(Arc::new(reader));
        self
    }

    /// If just one genre has come from a file, a definition that names no kind is of that.
    pub(super) fn only_genre_file(&self) -> Option<&str> {
        if let [only] = &self.genre_files[..] { Some(only) } else { None }
    }

    /// Whether text that no format claims is taken to be of this kind.
    pub(super) fn is_guessed(&self, kind: &str, context: &Context) -> bool {
        self.readers.iter().any(|reader| reader.kind() == kind && reader.is_fallback(context))
    }

    /// Whether a line starts a definition, or a puzzle in some format.
    pub(super) fn claims(&self, line: &str, context: &Context) -> bool {
        let is_assignment =
            line.split_once('=').is_some_and(|(_, value)| !value.trim_start().starts_with(char::is_numeric));
        let mut by_first_line = self.readers.iter().filter(|reader| reader.extent() != Extent::File);
        line.starts_with(['{', '[', '<'])
            || is_assignment
            || by_first_line.any(|reader| reader.recognises(line, context))
    }

    /// The name of each kind, with its rules in one line.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, &str)> {
        self.kinds.values().map(|entry| (&*entry.name, &*entry.about))
    }

    /// How to generate one kind.
    ///
    /// # Errors
    /// If there is no such kind, or it has no generator.
    pub fn recipe(&self, kind: &str) -> Result<Recipe, Error> {
        let entry = self.kind(kind)?;
        entry.describe().recipe().ok_or_else(|| Error::unsupported(format!("{} has no generator", entry.name)))
    }

    /// The name of each kind that can be generated, with its recipe.
    pub fn recipes(&self) -> impl Iterator<Item = (&str, Recipe)> {
        self.kinds.values().filter_map(|entry| Some((&*entry.name, entry.describe().recipe()?)))
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &KindEntry> {
        self.kinds.values()
    }

    /// The types of `[[rules]]` table that a kind takes.
    pub fn rule_types(&self, kind: &str) -> impl Iterator<Item = &str> {
        self.rules_of(kind).map(|(name, _)| name)
    }

    pub(super) fn rules_of(&self, kind: &str) -> impl Iterator<Item = (&str, &RuleEntry)> {
        let mut seen = HashSet::new();
        let all = self.rules.values().flatten().map(|(&name, entry)| (name, entry));
        all.filter(move |&(name, entry)| entry.kinds.contains(&kind) && seen.insert(name))
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.kinds.keys()).finish()
    }
}
