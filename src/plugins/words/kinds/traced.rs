//! Checks the paths that a player has traced, or that an answer claims.

use serde::Deserialize;

use crate::Error;
use crate::engine::Cell;
use crate::plugins::words::walk::{Terrain, Walk};
use crate::plugins::words::{Finder, Found, Letters};
use crate::read::excerpt;

/// An item of a solution's `found`.
#[derive(Deserialize)]
pub(super) struct Claim {
    pub word: String,
    pub path: Vec<String>,
}

/// The word on each path of the key `chosen`, which may be traced from either end.
pub(super) fn traced_words(paths: &[String], finder: &Finder, letters: &Letters) -> Result<Vec<Found>, Error> {
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let terrain = finder.terrain(letters);
    let mut words = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        words.push(word_on(path, finder, &terrain).map_err(|error| error.at_key(format!("chosen[{index}]")))?);
    }
    Ok(words)
}

impl Claim {
    /// The listed word that it stands for, if its path spells its word.
    pub(super) fn verified(&self, finder: &Finder, terrain: &Terrain<'_>) -> Result<Found, Error> {
        let grid = terrain.letters.grid();
        let path: Vec<Cell> = self.path.iter().map(|name| grid.parse_cell(name)).collect::<Result<_, _>>()?;
        let found = word_along(&path, finder, terrain);
        found.filter(|found| finder.list.fold(&found.word) == finder.list.fold(&self.word)).ok_or_else(|| {
            let word = excerpt(&self.word);
            let path = grid.names(&path);
            Error::input(format!("\"{word}\" is not a word to find, or does not run along {}", excerpt(&path)))
        })
    }
}

fn word_on(names: &str, finder: &Finder, terrain: &Terrain<'_>) -> Result<Found, Error> {
    let path = terrain.letters.grid().parse_cells(names)?;
    let backwards: Vec<Cell> = path.iter().rev().copied().collect();
    word_along(&path, finder, terrain).or_else(|| word_along(&backwards, finder, terrain)).ok_or_else(|| {
        let letters: String = path.iter().map(|&cell| terrain.letters.tile(cell)).collect();
        Error::input(format!("\"{}\" is not a word to find, or cannot run that way", excerpt(&letters)))
    })
}

/// The listed word that a path spells, if the rules let it run that way.
fn word_along(path: &[Cell], finder: &Finder, terrain: &Terrain<'_>) -> Option<Found> {
    let hit = Walk::new(finder, terrain).follow(path).filter(|hit| finder.is_long_enough(hit.node))?;
    Some(Found { word: finder.spelling(hit.node).to_owned(), path: hit.path })
}
