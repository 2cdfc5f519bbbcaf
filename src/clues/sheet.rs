//! The clues of one puzzle.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::clue::Origin;
use super::spec::{CAGE_CLUES, side_named};
use super::{Clue, KeySpec, Place, Rooms, Text, drawing};
use crate::engine::Cell;
use crate::grid::{Grid, Side};
use crate::read::{Keys, listed};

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

    fn key_of(&self, clue: &Clue) -> Option<&KeySpec> {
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

    /// What hints and reports call a clue: "the 3 at r1c2".
    pub fn label(&self, clue: &Clue) -> String {
        self.label_as(clue, &clue.token())
    }

    /// What it would be called if it were written as `token`.
    pub fn label_as(&self, clue: &Clue, token: &str) -> String {
        let key = self.key_of(clue);
        let place = key.map_or(Place::Cells, |key| key.place);
        let (row, column) = clue.position();
        let names = || listed(clue.cells().iter().map(|&cell| self.frame.name(cell)), "and");
        let letter = key.zip(token.parse().ok()).and_then(|(key, number)| key.letter(number));
        let what = match token {
            _ if let Some(letter) = letter.as_deref() => letter,
            _ if let Some((_, noun)) = key.and_then(|key| key.nouns.iter().find(|(own, _)| own == token)) => noun,
            "#" if self.is_block(clue) => "block",
            "o" | "x" if matches!(place, Place::Halves | Place::Edges) => "dot",
            "o" => "white circle",
            "x" => "black circle",
            other => other,
        };
        match (place, side_named(&clue.key)) {
            (_, Some(side @ (Side::Top | Side::Bottom))) => {
                format!("the {what} at the {side} of column {}", column + 1)
            }
            (_, Some(side)) => format!("the {what} at the {side} of row {}", row + 1),
            (Place::Between, _) => self.sign_text(clue),
            (Place::Edges, _) => format!("the {what} between {}", names()),
            (Place::Paths, _) => format!("the {what} from {}", self.frame.name(clue.cell())),
            (Place::Cages, _) if let Some(key) = key => {
                format!("the {} {} at {}", clue.cage_text(), key.cage_noun(), self.frame.name(clue.cell()))
            }
            (Place::Halves, _) if clue.cells().len() == 1 => format!("the {what} at {}", names()),
            (Place::Points | Place::Halves, _) => format!("the {what} that touches {}", names()),
            _ => ["the ", what, " at ", &self.frame.name(self.cell_of(clue))].concat(),
        }
    }

    /// The name of each clue in the margins, with its place as JSON has it: `r0c3` is above the third column.
    pub fn margins(&self) -> impl Iterator<Item = (String, String)> {
        self.outside_clues().iter().filter_map(|clue| {
            let (row, column) = clue.position();
            let (row, column) = match side_named(&clue.key)? {
                Side::Top => (0, column + 1),
                Side::Bottom => (self.frame.height() + 1, column + 1),
                Side::Left => (row + 1, 0),
                Side::Right => (row + 1, self.frame.width() + 1),
            };
            Some((self.label(clue), format!("r{row}c{column}")))
        })
    }

    /// "r1c1 > r1c2".
    fn sign_text(&self, clue: &Clue) -> String {
        format!("{} {} {}", self.frame.name(clue.cells[0]), clue.sign(), self.frame.name(clue.cells[1]))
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
