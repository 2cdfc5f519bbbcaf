//! The dictionary that a puzzle is filled from: that of the options, or else its own, or else the system's.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;
use crate::definition::Context;
use crate::plugins::words::ListFormat;
use crate::plugins::words::read::NotedList;
use crate::read::fold::Matching;
use crate::read::{Dictionary, decode_key, excerpt};

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a list of words, or text with one a line")]
pub(super) enum Words {
    Listed(Vec<String>),
    Text(String),
}

/// What a definition says of its words. The options override it.
#[derive(Clone, Copy, Default)]
pub(super) struct Source<'a> {
    pub words: Option<&'a Words>,
    pub min_score: Option<i64>,
    pub folds_accents: bool,
}

/// A dictionary, with any warning about how its list was read.
pub(super) struct Loaded {
    pub dictionary: Arc<Dictionary>,
    pub warning: Option<String>,
}

pub(super) fn of_genre(words: Option<&Value>, context: &Context) -> Result<Arc<Dictionary>, Error> {
    let words: Option<Words> = words.map(|words| decode_key("words", words)).transpose()?;
    Ok(Arc::clone(&Source { words: words.as_ref(), ..Source::default() }.load(context)?.dictionary))
}

impl Source<'_> {
    pub fn is_given(self, context: &Context) -> bool {
        self.words.is_some() || NotedList::is_in_options(context)
    }

    pub fn matching(self, context: &Context) -> Matching {
        Matching { folds_accents: self.folds_accents || context.is_on("fold-accents"), ..Matching::USUAL }
    }

    /// The entries, whatever their scores.
    pub fn list(self, context: &Context) -> Result<Arc<NotedList>, Error> {
        let own = |words: &Words| match words {
            Words::Listed(words) => NotedList::new().with_listed(words.iter().map(String::as_str)),
            Words::Text(text) => NotedList::parse(text, ListFormat::stated(context)?, None),
        };
        let list = match (NotedList::of_options(context)?, self.words) {
            (Some(list), _) => list,
            (None, Some(words)) => Arc::new(own(words).map_err(|error| error.at_key("words"))?),
            (None, None) => Arc::new(NotedList::system()?),
        };
        list.guesses.check_alone()?;
        Ok(list)
    }

    /// A list that is not the definition's own is read once for a whole batch.
    pub fn load(self, context: &Context) -> Result<Arc<Loaded>, Error> {
        let score = |text: &str| {
            text.parse().map_err(|_| Error::input(format!("the least score is a whole number, not {}", excerpt(text))))
        };
        let min_score = context.option("min-score").map(score).transpose()?.or(self.min_score);
        let matching = self.matching(context);
        let load = || {
            let list = self.list(context)?;
            let mut words = list.scored()?;
            words.retain(|&(_, score)| Some(score) >= min_score);
            if let (Some(least), []) = (min_score, &words[..]) {
                return Err(Error::input(format!("no word of the list scores {least} or more")));
            }
            let warning = list.guesses.encoding.as_ref().map(|warning| format!("in the word list, {warning}"));
            Ok(Loaded { dictionary: Arc::new(Dictionary::matching(&words, matching)?), warning })
        };
        if self.words.is_some() && !NotedList::is_in_options(context) {
            load().map(Arc::new)
        } else {
            context.cached(&format!("{min_score:?} {matching:?}"), load)
        }
    }
}
