//! A kind of puzzle that is only its keys and its rules.

mod built_in;
mod editor;
mod file;
mod file_keys;
mod file_patterns;
mod file_setter;
mod spec;

use std::sync::Arc;

use super::{Puzzle, Setter};
use crate::clues::{Key, KeySet, texts};
use crate::definition::{KindEntry, Pattern, Registry};
pub(crate) use built_in::BuiltInFile;
use spec::GenreSpec;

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
    /// How `generate` makes puzzles of it, if it does.
    const SETTER: Option<Setter> = Some(Setter::plain(8));
    /// What its solvers have names for, which hints then use.
    const PATTERNS: &'static [Pattern] = &[];

    /// Asks for the layers, and states the rules.
    fn rules(puzzle: &Puzzle);
}

/// A genre's constants, without its type, so that each genre adds little to a build.
#[derive(Clone, Copy)]
struct Constants {
    name: &'static str,
    ids: &'static [&'static str],
    keys: &'static [Key],
    margin: usize,
    longest_side: usize,
    setter: Option<Setter>,
    patterns: &'static [Pattern],
    rules: fn(&Puzzle),
}

impl Constants {
    fn spec(&self) -> GenreSpec {
        GenreSpec {
            name: self.name.into(),
            link_id: self.ids.first().map(|&id| id.into()),
            keys: KeySet::new(self.keys, self.margin, self.longest_side),
            settings: self.setter.map(Setter::settings),
            patterns: self.patterns.into(),
            rules: Arc::new(self.rules),
        }
    }
}

impl Registry {
    /// Adds a genre, as [`with_kind`](Self::with_kind) adds any other kind.
    #[must_use]
    pub fn with_genre<G: Genre>(self) -> Self {
        let constants = &const {
            Constants {
                name: G::NAME,
                ids: G::IDS,
                keys: G::KEYS,
                margin: G::MARGIN,
                longest_side: G::LONGEST_SIDE,
                setter: G::SETTER,
                patterns: G::PATTERNS,
                rules: G::rules,
            }
        };
        self.with_constants(constants, G::ABOUT, G::EXAMPLE)
    }

    fn with_constants(self, constants: &'static Constants, about: &'static str, example: &'static str) -> Self {
        self.with_entry(KindEntry {
            name: constants.name.into(),
            title: None,
            about: about.into(),
            example: example.into(),
            source: None,
            link_ids: texts(constants.ids),
            describe: Arc::new(|| Arc::new(constants.spec())),
        })
    }
}
