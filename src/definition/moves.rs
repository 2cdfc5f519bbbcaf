//! A player's moves, which any definition may hold beside its kind's own keys.

use serde::{Deserialize, Serialize};

use super::{AnswerPart, Board, Layer, Work};
use crate::Error;
use crate::engine::{Cell, Limits, Values};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Moves {
    pub entries: Option<String>,
    pub drawn: Option<Vec<String>>,
    pub chosen: Option<Vec<String>>,
    pub crossed: Option<Vec<String>>,
    /// What hints have told the player and no key can hold. It is not saved.
    #[serde(skip)]
    pub deduced: Vec<(Cell, Values)>,
}

impl Moves {
    /// Each key, with its help.
    pub const KEYS: [(&str, &str); 4] = [
        (
            "entries",
            "What a player has put in the cells, with `?` where nothing is known, and pencil marks as `{136}`.",
        ),
        ("drawn", "The lines or walls that a player has drawn, such as \"r1c1-r1c4-r3c4\"."),
        ("chosen", "The words or pieces that a player has chosen, by their cells, or the options, by their names."),
        ("crossed", "The lines, walls, pieces or options that a player has ruled out."),
    ];

    pub fn is_key(name: &str) -> bool {
        Self::KEYS.iter().any(|&(key, _)| key == name)
    }

    /// Whether any move shows in a picture. What is crossed out does not.
    pub fn are_drawn(&self) -> bool {
        self.entries.is_some() || self.drawn.is_some() || self.chosen.is_some()
    }

    /// Whether any of the keys is there.
    pub fn are_written(&self) -> bool {
        self.are_drawn() || self.crossed.is_some()
    }
}

impl Board {
    pub(crate) fn with_moves(mut self, moves: &Moves, limits: &Limits) -> Result<Self, Error> {
        let mut work = Work { deduced: moves.deduced.clone(), ..Work::default() };
        match (&moves.entries, self.options()) {
            // Pieces may be written into the grid, as a solution has them.
            (Some(text), Some((_, options))) if self.grid().is_some() => {
                let read = options.read(&AnswerPart::Text(text.clone()), limits);
                work.add(read.map_err(|error| error.at_key("entries"))?);
            }
            (Some(text), _) => self = self.read_entries(text)?,
            (None, _) => {}
        }
        if let Some(texts) = &moves.drawn {
            work.add(self.read_drawn(texts).map_err(|error| error.at_key("drawn"))?);
        }
        if let Some(names) = &moves.chosen {
            let read = match self.options() {
                Some((layer, _)) => self.read_options(layer, names, 1),
                None => Err(Error::input("this puzzle has no options to choose")),
            };
            work.add(read.map_err(|error| error.at_key("chosen"))?);
        }
        if let Some(names) = &moves.crossed {
            let read = match self.options() {
                Some((layer, _)) => self.read_options(layer, names, 0),
                None => self.read_crossed(names),
            };
            work.add(read.map_err(|error| error.at_key("crossed"))?);
        }
        Ok(self.with_work(work))
    }

    /// Gives a value to each option that is named, once.
    fn read_options(&self, layer: &Layer, names: &[String], value: u32) -> Result<Work, Error> {
        let mut options = indexmap::IndexSet::new();
        for (index, option) in self.find_options(layer, names).into_iter().enumerate() {
            options.insert(option.map_err(|error| error.at_key(format_args!("[{index}]")))?);
        }
        Ok(Work::of(options.into_iter().map(|option| (option, value))))
    }
}
