//! The words that a player has traced.

use serde::Deserialize;

use super::report::BoardSearch;
use crate::Error;
use crate::engine::{Cell, Conflict, Constraint, Limits};
use crate::plugins::words::{Finder, Found, Letters, PathView, Paths};
use crate::read::excerpt;

/// Keeps a search to one path.
struct Follows(Vec<Cell>);

impl Constraint<Paths> for Follows {
    fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
        Conflict::unless(self.0.starts_with(view.path()))
    }
}

/// An item of a solution's `found`.
#[derive(Deserialize)]
pub(super) struct Claim {
    pub word: String,
    pub path: Vec<String>,
}

impl Claim {
    /// The listed word that it stands for, if its path spells its word.
    pub(super) fn verified(&self, finder: &Finder, letters: &Letters, limits: &Limits) -> Result<Found, Error> {
        let grid = letters.grid();
        let path: Vec<Cell> = self.path.iter().map(|name| grid.parse_cell(name)).collect::<Result<_, _>>()?;
        let found = word_along(finder, letters, &path, limits)?;
        found.filter(|found| finder.list.fold(&found.word) == finder.list.fold(&self.word)).ok_or_else(|| {
            let word = excerpt(&self.word);
            let path = grid.names(&path);
            Error::input(format!("\"{word}\" is not a word to find, or does not run along {}", excerpt(&path)))
        })
    }
}

/// The listed word that a path spells, if the rules let it run that way.
fn word_along(finder: &Finder, letters: &Letters, path: &[Cell], limits: &Limits) -> Result<Option<Found>, Error> {
    let found = finder.clone().rule(Follows(path.to_vec())).find_within(letters, limits)?;
    Ok(found.into_iter().find(|found| found.path == path))
}

impl BoardSearch<'_> {
    /// The word on each path of the key `chosen`, which may be traced from either end.
    pub(super) fn traced(&self, paths: &[String]) -> Result<Vec<Found>, Error> {
        let read =
            |(index, path): (_, &String)| self.word_on(path).map_err(|error| error.at_key(format!("chosen[{index}]")));
        paths.iter().enumerate().map(read).collect()
    }

    fn word_on(&self, names: &str) -> Result<Found, Error> {
        let path = self.letters.grid().parse_cells(names)?;
        for path in [path.clone(), path.iter().rev().copied().collect()] {
            if let Some(found) = word_along(self.finder, self.letters, &path, self.context.limits())? {
                return Ok(found);
            }
        }
        let letters: String = path.iter().map(|&cell| self.letters.tile(cell)).collect();
        Err(Error::input(format!("\"{}\" is not a word to find, or cannot run that way", excerpt(&letters))))
    }
}
