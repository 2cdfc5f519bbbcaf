//! The plugins, by name.

use std::any::{Any, TypeId};
use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value;

use super::document;
use super::envelope::AnyKind;
use super::{Kind, Reader, Recipe, Rule, RuleHost};
use crate::Error;

/// The kinds of puzzle, types of rule and formats that can be read, in the order in which they were added.
///
/// [`Registry::standard`] has the built-in ones. Adding a name that is there already replaces it.
#[derive(Clone)]
pub struct Registry {
    pub(super) kinds: Arc<IndexMap<&'static str, KindEntry>>,
    pub(super) rules: Arc<IndexMap<TypeId, IndexMap<&'static str, RuleEntry>>>,
    pub(super) readers: Vec<Arc<dyn Reader>>,
}

#[derive(Clone)]
pub(super) struct KindEntry {
    pub(super) about: &'static str,
    pub(super) load: fn(&Value) -> Result<Arc<dyn AnyKind>, Error>,
    pub(super) schema: fn() -> Option<String>,
    recipe: fn() -> Option<Recipe>,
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
        Self { kinds: Arc::default(), rules: Arc::default(), readers: Vec::new() }
    }

    /// Adds a kind of puzzle.
    #[must_use]
    pub fn with_kind<K: Kind>(mut self) -> Self {
        let load = |keys: &Value| Ok(Arc::new(document::decode::<K>(keys)?) as _);
        Arc::make_mut(&mut self.kinds)
            .insert(K::NAME, KindEntry { about: K::ABOUT, load, schema: K::schema, recipe: K::recipe });
        self
    }

    /// Adds a type of `[[rules]]` table.
    #[must_use]
    pub fn with_rule<R: Rule>(mut self) -> Self {
        let apply = |keys: &Value, host: &mut dyn Any| {
            document::decode::<R>(keys)?.apply(host.downcast_mut().expect("rules are filed under their host's type"))
        };
        let entry = RuleEntry { kinds: R::Host::KINDS, apply, schema: R::schema };
        Arc::make_mut(&mut self.rules).entry(TypeId::of::<R::Host>()).or_default().insert(R::TYPE, entry);
        self
    }

    /// Adds an outside format. Where two readers recognise the same text, the later one gets it.
    #[must_use]
    pub fn with_reader(mut self, reader: impl Reader) -> Self {
        self.readers.push(Arc::new(reader));
        self
    }

    /// The name of each kind, with its rules in one line.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, &str)> {
        self.kinds.iter().map(|(&name, entry)| (name, entry.about))
    }

    /// The name of each kind that can be generated, with its recipe.
    pub fn recipes(&self) -> impl Iterator<Item = (&'static str, Recipe)> {
        self.kinds.iter().filter_map(|(&name, entry)| Some((name, (entry.recipe)()?)))
    }

    /// The types of `[[rules]]` table that a kind takes.
    pub fn rule_types(&self, kind: &str) -> impl Iterator<Item = &str> {
        self.rules_of(kind).map(|(name, _)| name)
    }

    pub(super) fn rules_of(&self, kind: &str) -> impl Iterator<Item = (&str, &RuleEntry)> {
        let all = self.rules.values().flatten().map(|(&name, entry)| (name, entry));
        all.filter(move |(_, entry)| entry.kinds.contains(&kind))
    }

    /// An error that suggests the nearest name, unless there is such a kind.
    pub(crate) fn require_kind(&self, name: &str) -> Result<(), Error> {
        self.kind(name).map(|_| ())
    }

    pub(super) fn kind(&self, name: &str) -> Result<&KindEntry, Error> {
        self.kinds.get(name).ok_or_else(|| document::unknown("kind", name, self.kinds.keys().copied()))
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.kinds.keys()).finish()
    }
}
