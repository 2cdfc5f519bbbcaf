//! A kind's puzzle behind a pointer.

use std::any::Any;

use serde_json::{Map, Value};

use crate::Error;
use crate::definition::{Board, Context, Definition, Kind, Outcome, Task, WrittenAnswer, document};
use crate::picture::Picture;

/// [`Kind`] without its type.
pub(crate) trait AnyKind: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn keys(&self) -> Result<Map<String, Value>, Error>;
    fn board(&self, context: &Context) -> Result<Board, Error>;
    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error>;
    fn check_answer(&self, answer: &WrittenAnswer, context: &Context) -> Result<Outcome, Error>;
    fn picture(&self, context: &Context) -> Result<Picture, Error>;
    fn export(&self, format: &str, envelope: &Definition, context: &Context) -> Result<String, Error>;

    fn caveats(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    /// The kind's own puzzle, if this only wraps it.
    fn inner(&self) -> Option<&dyn AnyKind> {
        None
    }
}

impl<K: Kind> AnyKind for K {
    fn name(&self) -> &'static str {
        K::NAME
    }

    fn keys(&self) -> Result<Map<String, Value>, Error> {
        document::encode(self)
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

    fn caveats(&self, format: &str) -> Vec<String> {
        Kind::caveats(self, format)
    }
}
