//! Kinds and their puzzles without their types, as a registry and a definition hold them.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use serde_json::Value;

use crate::Error;
use crate::clues::KeySet;
use crate::definition::{Board, Context, Definition, Kind, Outcome, Recipe, Task, WrittenAnswer};
use crate::picture::Picture;
use crate::read::{Keys, decode, encode, key_names};

/// A kind of puzzle: what is known of its keys, and how to read them.
pub(crate) trait AnyKind: Send + Sync {
    /// The names of its own keys, if they can be listed.
    fn key_names(&self) -> Option<Vec<&str>>;

    /// The keys that hold its clues, if it is a genre or has links.
    fn clue_keys(&self) -> Option<&KeySet>;

    /// The JSON Schema of its own keys.
    fn schema(&self) -> Option<Value>;

    fn recipe(&self) -> Option<Recipe>;

    fn load(self: Arc<Self>, keys: Keys) -> Result<Arc<dyn AnyPuzzle>, Error>;
}

/// One puzzle. The methods are those of [`Kind`].
pub(crate) trait AnyPuzzle: Any + Send + Sync {
    fn kind(&self) -> &str;
    fn keys(&self) -> Result<Keys, Error>;
    fn board(&self, context: &Context) -> Result<Board, Error>;
    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error>;
    fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error>;
    fn picture(&self, context: &Context) -> Result<Picture, Error>;
    fn export(&self, format: &str, envelope: &Definition, context: &Context) -> Result<String, Error>;

    fn export_binary(&self, _format: &str, _: &Definition, _: &Context) -> Option<Result<Vec<u8>, Error>> {
        None
    }

    fn caveats(&self, _format: &str) -> Vec<String> {
        Vec::new()
    }
}

/// A [`Kind`], whose struct describes its keys.
pub(in crate::definition) struct StructKind<K> {
    link_keys: Option<KeySet>,
    kind: PhantomData<K>,
}

impl<K: Kind> StructKind<K> {
    pub fn describe() -> Arc<dyn AnyKind> {
        Arc::new(Self { link_keys: K::link().map(|link| link.key_set()), kind: PhantomData })
    }
}

impl<K: Kind> AnyKind for StructKind<K> {
    fn key_names(&self) -> Option<Vec<&str>> {
        key_names::<K>().map(<[_]>::to_vec)
    }

    fn clue_keys(&self) -> Option<&KeySet> {
        self.link_keys.as_ref()
    }

    fn schema(&self) -> Option<Value> {
        serde_json::from_str(&K::schema()?).ok()
    }

    fn recipe(&self) -> Option<Recipe> {
        K::recipe()
    }

    fn load(self: Arc<Self>, keys: Keys) -> Result<Arc<dyn AnyPuzzle>, Error> {
        Ok(Arc::new(decode::<K>(&Value::Object(keys))?))
    }
}

impl<K: Kind> AnyPuzzle for K {
    fn kind(&self) -> &str {
        K::NAME
    }

    fn keys(&self) -> Result<Keys, Error> {
        encode(self)
    }

    fn board(&self, context: &Context) -> Result<Board, Error> {
        Kind::board(self, context)
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        Kind::answer(self, task, context)
    }

    fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error> {
        Kind::check_answer(self, answer, context)
    }

    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        Kind::picture(self, context)
    }

    fn export(&self, format: &str, envelope: &Definition, context: &Context) -> Result<String, Error> {
        Kind::export(self, format, envelope, context)
    }

    fn export_binary(&self, format: &str, envelope: &Definition, context: &Context) -> Option<Result<Vec<u8>, Error>> {
        Kind::export_binary(self, format, envelope, context)
    }

    fn caveats(&self, format: &str) -> Vec<String> {
        Kind::caveats(self, format)
    }
}
