//! The words that a player has traced.

use super::report::Search;
use crate::Error;
use crate::engine::{Cell, Conflict, Constraint};
use crate::plugins::words::{Found, PathView, Paths};
use crate::read::excerpt;

/// Keeps a search to one path.
struct Follows(Vec<Cell>);

impl Constraint<Paths> for Follows {
    fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
        Conflict::unless(self.0.starts_with(view.path()))
    }
}

impl Search<'_> {
    /// The word on each path of the key `chosen`, which may be traced from either end.
    pub(super) fn traced(&self, paths: &[String]) -> Result<Vec<Found>, Error> {
        let read = |(index, path): (_, &String)| self.word_on(path).map_err(|it| it.at_key(format!("chosen[{index}]")));
        paths.iter().enumerate().map(read).collect()
    }

    fn word_on(&self, names: &str) -> Result<Found, Error> {
        let path = self.letters.grid().parse_cells(names)?;
        for path in [path.clone(), path.iter().rev().copied().collect()] {
            let finder = self.finder.clone().rule(Follows(path.clone()));
            let found = finder.find_within(self.letters, self.context.limits())?;
            if let Some(found) = found.into_iter().find(|found| found.path == path) {
                return Ok(found);
            }
        }
        let letters: String = path.iter().map(|&cell| self.letters.tile(cell)).collect();
        Err(Error::input(format!("\"{}\" is not a word to find, or cannot run that way", excerpt(&letters))))
    }
}
