//! Making puzzles of any kind, from a few lines that say which clues it can write.
//!
//! A kind's function writes one random [`Draft`]. Its chance comes from dice that belong to cells, so the
//! [`workshop`] can vary a draft in one place by rolling there again: simulated annealing over the function's choices.

mod answer;
mod dice;
mod pages;
mod setter;
mod workshop;

use std::cell::RefCell;
use std::fmt;

use serde::Serialize;
use serde_json::Value;

pub use answer::Answer;
pub use setter::Setter;
pub(crate) use workshop::Workshop;

use crate::analysis::Difficulty;
use crate::definition::Context;
use crate::engine::Cell;
use crate::grid::Grid;
use dice::Dice;
use pages::{Pages, Shape};

/// The keys of a puzzle while they are being written. [`Setter`] has an example.
///
/// What is [written](Self::write) or [set](Self::set) stays. What is [offered](Self::offer) is taken out again if the
/// puzzle can do without it, starting with the key that was first offered in. A draft need not have one solution: it is
/// written again, a little differently, until it has.
pub struct Draft<'a> {
    workshop: &'a Workshop,
    context: &'a Context,
    dice: RefCell<Dice>,
    pages: RefCell<Pages>,
    flaws: RefCell<Vec<Cell>>,
}

impl Draft<'_> {
    /// The board, with any [margin](super::Genre::MARGIN).
    pub fn grid(&self) -> &Grid {
        &self.workshop.grid
    }

    /// What was asked for. The draft need not look at it, but can make that come sooner.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.workshop.difficulty
    }

    /// Says that the draft is ugly at a cell, and must be varied until it is not.
    pub fn flaw(&self, cell: Cell) {
        self.flaws.borrow_mut().extend(self.grid().contains(cell).then_some(cell));
    }

    /// Sets a key.
    pub fn set(&self, key: &str, value: impl Serialize) {
        self.pages.borrow_mut().set(key, json(value));
    }

    /// Writes tokens into the drawing under a key. The cells are the drawing's own, if it is larger than the board.
    pub fn write<T: ToString>(&self, key: &str, token: impl FnMut(Cell) -> Option<T>) {
        self.draw(key, token, false);
    }

    /// As [`write`](Self::write), for clues that may be taken out. What was written there then shows again.
    pub fn offer<T: ToString>(&self, key: &str, token: impl FnMut(Cell) -> Option<T>) {
        self.draw(key, token, true);
    }

    /// Offers the items of a list, which closes up when one is taken out.
    pub fn offer_list(&self, key: &str, items: impl IntoIterator<Item = impl Serialize>) {
        let items = items.into_iter().map(|item| Some(json(item))).collect();
        self.pages.borrow_mut().add(key, Shape::List, Value::Null, items, true);
    }

    /// Offers the items of a list in which `blank` takes the place of one that is taken out.
    pub fn offer_places(&self, key: &str, blank: impl Serialize, items: impl IntoIterator<Item = impl Serialize>) {
        let items = items.into_iter().map(|item| Some(json(item))).collect();
        self.pages.borrow_mut().add(key, Shape::List, json(blank), items, true);
    }

    /// Draws groups of cells under a key, and returns the name that each has there.
    pub fn write_rooms(&self, key: &str, rooms: &[Vec<Cell>]) -> Vec<String> {
        let name = |room: usize| {
            ('a'..='z')
                .chain('A'..='Z')
                .nth(room)
                .filter(|_| rooms.len() <= 52)
                .map_or((room + 1).to_string(), String::from)
        };
        let mut places = vec![None; self.grid().area()];
        for (room, cell) in rooms.iter().enumerate().flat_map(|(room, cells)| cells.iter().map(move |it| (room, it))) {
            if let Some(place) = places.get_mut(cell.index()) {
                *place = Some(room);
            }
        }
        let names: Vec<String> = (0..rooms.len()).map(name).collect();
        self.write(key, |cell| Some(&names[(*places.get(cell.index())?)?]));
        names
    }

    fn draw<T: ToString>(&self, key: &str, mut token: impl FnMut(Cell) -> Option<T>, is_spare: bool) {
        self.draw_texts(key, &mut |cell| Some(token(cell)?.to_string()), is_spare);
    }

    fn draw_texts(&self, key: &str, token: &mut dyn FnMut(Cell) -> Option<String>, is_spare: bool) {
        let height = self.grid().height();
        let width = self.grid().width();
        let own = self.workshop.keys.iter().find(|it| it.name == key).and_then(|key| key.extent(height, width));
        let (height, width) = own.unwrap_or((height, width));
        let tokens = (0..height * width).map(|index| Some(token(Cell::new(index))?.into())).collect();
        self.pages.borrow_mut().add(key, Shape::Drawing(width), ".".into(), tokens, is_spare);
    }
}

/// What JSON cannot hold is left out, and the kind then says what it lacks.
fn json(value: impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

impl fmt::Debug for Draft<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draft").field("keys", &self.pages.borrow().keys()).finish_non_exhaustive()
    }
}
