//! Game IDs from Simon Tatham's puzzles, for the kinds other than sudoku. Each is turned into a definition's keys.

mod cells;
mod latin;
mod sides;

use std::sync::LazyLock;

use serde_json::Value;

use crate::Error;
use crate::definition::{Context, Definition, Reader};
use crate::plugins::tatham;

/// The reader of one game's IDs.
pub(super) struct Game {
    /// The game's name in the collection.
    name: &'static str,
    kind: &'static str,
    /// From the parameters and the description. The keys may name another `kind`.
    decode: fn(&str, &str) -> Result<Value, Error>,
}

pub(super) const GAMES: [Game; 25] = [
    Game { name: "keen", kind: "kenken", decode: latin::keen },
    Game { name: "towers", kind: "skyscrapers", decode: latin::towers },
    Game { name: "unequal", kind: "futoshiki", decode: latin::unequal },
    Game { name: "pattern", kind: "nonogram", decode: sides::pattern },
    Game { name: "tents", kind: "tents", decode: sides::tents },
    Game { name: "tracks", kind: "train-tracks", decode: sides::tracks },
    Game { name: "traintracks", kind: "train-tracks", decode: sides::tracks },
    Game { name: "magnets", kind: "magnets", decode: sides::magnets },
    Game { name: "unruly", kind: "binary", decode: cells::unruly },
    Game { name: "lightup", kind: "light-up", decode: cells::light_up },
    Game { name: "loopy", kind: "slitherlink", decode: cells::loopy },
    Game { name: "bridges", kind: "hashi", decode: cells::bridges },
    Game { name: "pearl", kind: "masyu", decode: cells::pearl },
    Game { name: "singles", kind: "hitori", decode: cells::singles },
    Game { name: "rect", kind: "shikaku", decode: cells::numbers },
    Game { name: "rectangles", kind: "shikaku", decode: cells::numbers },
    Game { name: "range", kind: "kurodoko", decode: cells::numbers },
    Game { name: "slant", kind: "slant", decode: cells::slant },
    Game { name: "filling", kind: "fillomino", decode: cells::filling },
    Game { name: "mosaic", kind: "mosaic", decode: cells::mosaic },
    Game { name: "galaxies", kind: "spiral-galaxies", decode: cells::galaxies },
    Game { name: "palisade", kind: "palisade", decode: cells::palisade },
    Game { name: "palisade", kind: "five-cells", decode: cells::palisade },
    Game { name: "palisade", kind: "four-cells", decode: cells::palisade },
    Game { name: "dominosa", kind: "dominosa", decode: cells::dominosa },
];

impl Game {
    fn after_name<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.strip_prefix(self.name)?.strip_prefix(':')
    }
}

impl Reader for Game {
    fn kind(&self) -> &str {
        self.kind
    }

    fn recognises(&self, text: &str, context: &Context) -> bool {
        // As the game itself shows it, an ID does not say which game it is for.
        let is_bare = || context.option("kind") == Some(self.kind) && text.contains(':');
        let id = self.after_name(text).or_else(|| is_bare().then_some(text));
        id.is_some_and(|id| id.starts_with(|first: char| first.is_ascii_digit()))
    }

    fn read(&self, text: &str, _: &Context) -> Result<Definition, Error> {
        // These are the keys of the built-in kind, whatever has taken its name.
        static BUILT_IN: LazyLock<Context> = LazyLock::new(Context::default);
        let (parameters, description) = tatham::split(self.after_name(text).unwrap_or(text))?;
        let mut keys = (self.decode)(parameters, description)?;
        Definition::from_keys(keys.as_object_mut().map(std::mem::take).unwrap_or_default(), Some(self.kind), &BUILT_IN)
    }
}
