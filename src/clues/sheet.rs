//! The clues of one puzzle.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::clue::Origin;
use super::spec::{CAGE_CLUES, side_named};
use super::{Clue, KeySpec, Place, Rooms, Text, drawing};
use crate::engine::Cell;
use crate::grid::Grid;
use crate::read::Keys;

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    /// The whole rectangle.
    pub frame: Grid,
    /// The frame without its holes, as it is drawn.
    pub outline: Grid,
    /// The frame without its blocks, of which the holes are some.
    pub grid: Grid,
    /// Each key that holds clues, with those.
    pub(super) sets: Vec<(Arc<KeySpec>, Vec<Clue>)>,
    pub rooms: Rooms,
    pub borders: Vec<(Cell, Cell)>,
    /// The numbers and the lists of them, and the flags as 0 or 1.
    pub(super) settings: Vec<(Text, Vec<usize>)>,
}

impl Sheet {
    /// A board with no clues, whose holes are blocks.
    pub fn blank(grid: Grid) -> Self {
        let frame = Grid::new(grid.height(), grid.width()).unwrap_or_else(|_| grid.clone());
        Self {
            outline: frame.clone(),
            frame,
            grid,
            sets: Vec::new(),
            rooms: Rooms::default(),
            borders: Vec::new(),
            settings: Vec::new(),
        }
    }

    pub fn all_clues(&self) -> impl Iterator<Item = &Clue> {
        self.sets.iter().flat_map(|(_, clues)| clues)
    }

    /// The place of one of its own clues among [`all_clues`](Self::all_clues).
    pub fn place_of(&self, clue: &Clue) -> Option<usize> {
        let mut earlier = 0;
        for (_, clues) in &self.sets {
            if let Some(place) = clues.element_offset(clue) {
                return Some(earlier + place);
            }
            earlier += clues.len();
        }
        None
    }

    /// The clues of one key, if the definition has it.
    pub fn clues(&self, name: &str) -> Option<&[Clue]> {
        if side_named(name).is_some() {
            return self.outside_clues().chunk_by(|a, b| a.key == b.key).find(|side| side[0].key == name);
        }
        self.sets.iter().find(|(key, _)| key.name == name).map(|(_, clues)| &clues[..])
    }

    /// Those beside every side, one side after another.
    pub fn outside_clues(&self) -> &[Clue] {
        self.sets.iter().find(|(key, _)| matches!(key.place, Place::Outside(_))).map_or(&[], |(_, clues)| clues)
    }

    pub fn setting(&self, name: &str) -> Option<usize> {
        self.list(name).first().copied()
    }

    pub fn list(&self, name: &str) -> &[usize] {
        self.settings.iter().find(|(key, _)| key == name).map_or(&[], |(_, numbers)| numbers)
    }

    pub(super) fn key_of(&self, clue: &Clue) -> Option<&KeySpec> {
        let holds = |key: &&KeySpec| match key.place {
            Place::Outside(_) => side_named(&clue.key).is_some(),
            Place::Cages => clue.key == CAGE_CLUES,
            _ => key.name == clue.key,
        };
        self.sets.iter().map(|(key, _)| &**key).find(holds)
    }

    pub fn is_block(&self, clue: &Clue) -> bool {
        self.key_of(clue).is_some_and(|key| key.is_block(clue))
    }

    /// The `?` or `#` that says no more than where a clue is, if it can be written so and is not already.
    pub fn plain_token(&self, clue: &Clue) -> Option<&'static str> {
        let key = self.key_of(clue)?;
        let is_alike = |token: &&str| key.parse(token).is_some_and(|plain| key.is_block(&plain) == key.is_block(clue));
        ["#", "?"].into_iter().find(is_alike).filter(|&token| token != clue.token())
    }

    /// The clue that is written in each cell.
    pub fn tokens_in_cells(&self) -> HashMap<Cell, String> {
        let mut tokens = HashMap::new();
        for (_, clues) in self.sets.iter().filter(|(key, _)| matches!(key.place, Place::Cells | Place::InRooms)) {
            tokens.extend(clues.iter().map(|clue| (self.cell_of(clue), clue.token())));
        }
        tokens
    }

    /// The cell in which a clue is written.
    pub(super) fn cell_of(&self, clue: &Clue) -> Cell {
        let (row, column) = clue.position;
        Cell::new(row * self.frame.width() + column)
    }

    /// Writes a token in place of each of [`all_clues`](Self::all_clues), in the keys that they were read from. A `.`
    /// erases the clue.
    pub fn rewrite(&self, mut tokens: &[String], values: &mut Keys) {
        for (key, clues) in &self.sets {
            let (own, rest) = tokens.split_at(clues.len());
            tokens = rest;
            if key.place.is_listed() {
                let kept = clues.iter().zip(own).filter(|(_, token)| *token != ".");
                values[&*key.name] = kept.filter_map(|(clue, _)| clue.item_in(&values[&*key.name])).collect();
                continue;
            }
            let (height, width) = key.extent(self.frame.height(), self.frame.width()).unwrap_or_default();
            let mut drawn = vec![".".to_owned(); height * width];
            for (clue, token) in clues.iter().zip(own) {
                match &clue.origin {
                    Origin::Line(_) => drawn[clue.position.0 * width + clue.position.1].clone_from(token),
                    Origin::Item(index) => values[&*clue.key][index] = Value::from(&**token),
                    Origin::Entry(name) => values[&*clue.key][&**name] = token.replace('.', "?").into(),
                }
            }
            if !drawn.is_empty() && key.place != Place::Cages {
                values[&*key.name] = drawing(&drawn, width).into();
            }
        }
    }
}
