//! The keys of a word puzzle's definition, and how options override them.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::rules::WordRules;
use crate::Error;
use crate::definition::{Context, RuleTable};
use crate::plugins::words::read::{NotedList, Qu, whole_board};
use crate::plugins::words::walk::ExtraRules;
use crate::plugins::words::{Finder, Letters, ListFormat, Moves, WordList};
use crate::read::excerpt;
use crate::read::fold::Matching;

/// What sets one word kind apart from the others.
#[derive(Clone, Copy)]
pub(super) struct Game {
    pub moves: Moves,
    min_length: usize,
    /// Boggle has a "qu" tile, and a score.
    pub is_boggle: bool,
}

impl Game {
    pub const PLAIN: Self = Self { moves: Moves::Orthogonal, min_length: 1, is_boggle: false };
    pub const BOGGLE: Self = Self { moves: Moves::King, min_length: 3, is_boggle: true };

    pub fn qu(self) -> Qu {
        if self.is_boggle { Qu::Always } else { Qu::WhenMarked }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Keys {
    /// How a word gets from one letter to the next. The default is king for boggle, and otherwise orthogonal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(default, schema_with = "moves")]
    moves: Option<Moves>,
    /// Words with fewer letters are left out. The default is 3 for boggle, and otherwise 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    min_length: Option<usize>,
    /// Whether a letter with an accent matches the same letter without.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    fold_accents: bool,
    /// Whether a capital and a small letter are different letters.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    case_sensitive: bool,
    /// For word cover: how many of the words cover the board, where the list has others too.
    #[serde(skip_serializing_if = "Option::is_none")]
    word_count: Option<usize>,
    /// The words to look for. The default is the system's dictionary.
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<Words>,
    /// The board, one row a line: packed, or spaced if a tile has several letters. A `.` is a hole.
    grid: Tiles,
    /// The words that a player has traced, each by its cells: "r1c1 r1c2 r2c2".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) chosen: Vec<String>,
    /// What is printed in place of some words: `{ otter = "A river mammal" }`. With no `words`, these are the words.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub(super) clues: IndexMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip)]
    rules: Vec<RuleTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a list of words, or text with one a line")]
enum Words {
    Listed(Vec<String>),
    Text(String),
    #[serde(skip)]
    Compiled(WordList),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected text with one row a line, or a list of rows")]
enum Tiles {
    Text(String),
    Lines(Vec<String>),
    Rows(Vec<Vec<String>>),
    #[serde(skip)]
    Read(Letters),
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Listed(words) => words.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Compiled(list) => serializer.collect_seq(list.entries()),
        }
    }
}

impl Serialize for Tiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => text.serialize(serializer),
            Self::Lines(lines) => lines.serialize(serializer),
            Self::Rows(rows) => rows.serialize(serializer),
            Self::Read(letters) => serializer.collect_str(letters),
        }
    }
}

impl Keys {
    pub(super) fn new(letters: Letters, words: Option<WordList>, moves: Option<Moves>) -> Self {
        let matching = words.as_ref().map_or(Matching::USUAL, WordList::matching);
        Self {
            moves,
            min_length: None,
            fold_accents: matching.folds_accents,
            case_sensitive: matching.keeps_case,
            word_count: None,
            words: words.map(Words::Compiled),
            grid: Tiles::Read(letters),
            chosen: Vec::new(),
            clues: IndexMap::new(),
            rules: Vec::new(),
        }
    }

    /// The keys of a bare board, with the options written in so that it converts to a whole definition.
    pub(super) fn of_board(
        letters: Letters,
        words: Option<WordList>,
        moves: Option<Moves>,
        context: &Context,
    ) -> Result<Self, Error> {
        let options = Options::of(context)?;
        let keys = Self::new(letters, options.words()?.or(words), options.moves.or(moves));
        Ok(Self {
            min_length: options.min_length,
            fold_accents: options.matching.folds_accents,
            case_sensitive: options.matching.keeps_case,
            word_count: options.word_count,
            ..keys
        })
    }

    /// The list that the options give. It fails if any option is wrong.
    pub(super) fn list_of_options(context: &Context) -> Result<Option<WordList>, Error> {
        Options::of(context)?.words()
    }

    pub(super) fn check_options(context: &Context) -> Result<(), Error> {
        Options::of(context).map(drop)
    }

    pub(super) fn letters(&self, game: Game) -> Result<Cow<'_, Letters>, Error> {
        let letters = match &self.grid {
            Tiles::Read(letters) => Ok(Cow::Borrowed(letters)),
            Tiles::Text(text) => whole_board(text, game.qu()).map(Cow::Owned),
            Tiles::Lines(lines) => whole_board(&lines.join("\n"), game.qu()).map(Cow::Owned).map_err(at_row),
            Tiles::Rows(rows) => Letters::from_rows(rows).map(Cow::Owned).map_err(at_row),
        };
        let letters = letters.map_err(|error| error.at_key("grid"))?;
        if game.is_boggle
            && let Some(with_qu) = letters.with_qu()
        {
            return Ok(Cow::Owned(with_qu));
        }
        Ok(letters)
    }

    pub(super) fn moves(&self, game: Game, context: &Context) -> Result<Moves, Error> {
        Ok(Options::of(context)?.moves.or(self.moves).unwrap_or(game.moves))
    }

    /// Whether the fewest letters in a word are stated.
    pub(super) fn has_min_length(&self, context: &Context) -> Result<bool, Error> {
        Ok(Options::of(context)?.min_length.or(self.min_length).is_some())
    }

    pub(super) fn word_count(&self, context: &Context) -> Result<Option<usize>, Error> {
        Ok(Options::of(context)?.word_count.or(self.word_count))
    }

    fn matching(&self, options: &Options) -> Matching {
        Matching {
            folds_accents: options.matching.folds_accents || self.fold_accents,
            keeps_case: options.matching.keeps_case || self.case_sensitive,
        }
    }

    /// The list that the options or the definition give.
    pub(super) fn given_list(&self, context: &Context) -> Result<Option<WordList>, Error> {
        self.list(&*Options::of(context)?)
    }

    /// That list as it is matched, unless the board speaks against what was guessed in reading it.
    pub(super) fn checked_list(&self, game: Game, context: &Context) -> Result<Option<WordList>, Error> {
        let options = Options::of(context)?;
        let Some(list) = self.list(&options)? else { return Ok(None) };
        let list = list.matched(self.matching(&options))?;
        // The key is defined as one entry a line, so to read it so is no guess.
        let is_own_text = options.noted.is_none() && matches!(self.words, Some(Words::Text(_)));
        if list.guesses().is_any() && !(is_own_text && list.guesses().keeps_lines()) {
            list.check_against(&*self.letters(game)?, self.moves(game, context)?)?;
        }
        Ok(Some(list))
    }

    fn list(&self, options: &Options) -> Result<Option<WordList>, Error> {
        let list = match (&options.words()?, &self.words) {
            (Some(list), _) | (_, Some(Words::Compiled(list))) => Ok(list.clone()),
            (_, Some(Words::Listed(words))) => WordList::new(words),
            (_, Some(Words::Text(text))) => WordList::parse_as(text, options.list_format, None),
            (None, None) if self.clues.is_empty() => return Ok(None),
            (None, None) => return WordList::new(self.clues.keys()).map(Some).map_err(|error| error.at_key("clues")),
        };
        list.map(Some).map_err(|error| error.at_key("words"))
    }

    pub(super) fn finder(&self, game: Game, context: &Context) -> Result<Finder, Error> {
        let options = Options::of(context)?;
        let list = match self.checked_list(game, context)? {
            Some(list) => list,
            None => context.cached("system", WordList::system)?.matched(self.matching(&options))?,
        };
        let mut host = WordRules(ExtraRules::default());
        if !self.rules.is_empty() {
            context.apply_rules(&self.rules, &mut host)?;
        }
        Ok(Finder {
            list,
            moves: self.moves(game, context)?,
            min_length: options.min_length.or(self.min_length).unwrap_or(game.min_length),
            rules: host.0,
        })
    }
}

/// In a list of rows, a row is an item and not a line.
fn at_row(error: Error) -> Error {
    match error.line() {
        Some(row) => error.without_line().at_key(format_args!("[{}]", row - 1)),
        None => error,
    }
}

/// The context's options for word kinds. They are parsed, and the list compiled, once for a whole batch.
struct Options {
    noted: Option<Arc<NotedList>>,
    /// A crossword has no use for this, so it is compiled when it is first asked for.
    words: OnceLock<Result<Option<WordList>, Error>>,
    list_format: Option<ListFormat>,
    moves: Option<Moves>,
    min_length: Option<usize>,
    word_count: Option<usize>,
    matching: Matching,
}

impl Options {
    fn of(context: &Context) -> Result<Arc<Self>, Error> {
        let length = |text: &str| {
            text.parse().map_err(|_| Error::input(format!("the minimum length is a number, not {}", excerpt(text))))
        };
        context.cached("", || {
            Ok(Self {
                noted: NotedList::of_options(context)?,
                words: OnceLock::new(),
                list_format: ListFormat::stated(context)?,
                moves: context.option("moves").map(str::parse).transpose()?,
                min_length: context.option("min-length").map(length).transpose()?,
                word_count: context.number("word-count")?.map(|count| count.try_into().unwrap_or(usize::MAX)),
                matching: Matching {
                    folds_accents: context.is_on("fold-accents"),
                    keeps_case: context.is_on("case-sensitive"),
                },
            })
        })
    }

    fn words(&self) -> Result<Option<WordList>, Error> {
        self.words.get_or_init(|| self.noted.as_deref().cloned().map(NotedList::compile).transpose()).clone()
    }
}

fn moves(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    crate::definition::one_of(&["orthogonal", "king", "straight"])
}
