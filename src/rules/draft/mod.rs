//! Making puzzles of any kind.
//!
//! A function writes one random [`Draft`]: a kind's own, or the [`plain`] one that follows from a genre's keys. Each
//! random choice belongs to a cell, so the [`workshop`] can vary a draft in one place by making just those again.

mod answer;
mod dice;
mod filling;
mod pages;
mod plain;
mod reading;
mod rooms;
mod setter;
mod workshop;

use std::cell::{RefCell, RefMut};
use std::fmt;

use serde::Serialize;
use serde_json::Value;

pub use answer::Answer;
pub use setter::Setter;
pub(crate) use setter::Settings;
pub(super) use setter::{RoomPlan, Rules};
pub(crate) use workshop::Workshop;

use crate::analysis::{Difficulty, Symmetry};
use crate::definition::Context;
use crate::engine::Cell;
use crate::grid::Grid;
use dice::Dice;
use pages::{Form, Pages};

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

    /// The value that has been [set](Self::set) or asked for, of a key that is a [number](crate::definition::Key::number).
    pub fn number(&self, key: &str) -> Option<usize> {
        self.pages.borrow().value(key)?.as_u64()?.try_into().ok()
    }

    /// The value of one of the setter's [flags](Setter::flags), if it was given.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.workshop.request.option(name)
    }

    /// Says that the draft is ugly at a cell, and must be varied until it is not.
    pub fn flaw(&self, cell: Cell) {
        if self.grid().contains(cell) {
            self.flaws.borrow_mut().push(cell);
        }
    }

    /// Sets a key.
    pub fn set(&self, key: &str, value: impl Serialize) {
        self.pages_mut().set(key, json(value));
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
        self.pages_mut().add(key, Form::List, Value::Null, items, true);
    }

    /// Offers the items of a list in which `blank` takes the place of one that is taken out.
    pub fn offer_places(&self, key: &str, blank: impl Serialize, items: impl IntoIterator<Item = impl Serialize>) {
        let items = items.into_iter().map(|item| Some(json(item))).collect();
        self.pages_mut().add(key, Form::List, json(blank), items, true);
    }

    /// Sets `top` and `left` to how many cells of each line pass a test.
    pub fn write_counts(&self, test: impl Fn(Cell) -> bool) {
        let count = |line: Vec<Cell>| line.into_iter().filter(|&cell| test(cell)).count();
        self.set("top", Vec::from_iter(self.grid().columns().map(count)));
        self.set("left", Vec::from_iter(self.grid().rows().map(count)));
    }

    /// Draws groups of cells under a key, and returns the name that each has there.
    pub fn write_rooms(&self, key: &str, rooms: &[Vec<Cell>]) -> Vec<String> {
        let name = |room: usize| match ('a'..='z').chain('A'..='Z').nth(room) {
            Some(letter) if rooms.len() <= 52 => letter.to_string(),
            _ => (room + 1).to_string(),
        };
        let places = self.homes(rooms);
        let names: Vec<String> = (0..rooms.len()).map(name).collect();
        self.write(key, |cell| Some(&names[(*places.get(cell.index())?)?]));
        names
    }

    fn draw<T: ToString>(&self, key: &str, mut token: impl FnMut(Cell) -> Option<T>, is_spare: bool) {
        self.draw_texts(key, &mut |cell| Some(token(cell)?.to_string()), is_spare);
    }

    fn draw_texts(&self, key: &str, token: &mut dyn FnMut(Cell) -> Option<String>, is_spare: bool) {
        let (height, width) = self.extent(key);
        let tokens = (0..height * width).map(|index| Some(token(Cell::new(index))?.into())).collect();
        self.pages_mut().add(key, Form::Drawing(width), Value::Null, tokens, is_spare);
    }

    /// The rows and columns of a key's drawing.
    fn extent(&self, key: &str) -> (usize, usize) {
        let board = (self.grid().height(), self.grid().width());
        let own = self.workshop.keys().find(|it| it.name == key).and_then(|key| key.extent(board.0, board.1));
        own.unwrap_or(board)
    }

    /// Takes back each offer in `grid` that lacks its images, and returns the cells of the written clues that do.
    fn keep_to_symmetry(&self, symmetry: Symmetry) -> Vec<Cell> {
        if symmetry == Symmetry::None {
            return Vec::new();
        }
        let grid = self.grid();
        let (height, width) = self.extent("grid");
        let strays = self.pages.borrow_mut().keep_to("grid", symmetry, self.workshop.margin());
        let nearest = |place| grid.cell(place / width * grid.height() / height, place % width * grid.width() / width);
        strays.into_iter().filter_map(nearest).collect()
    }

    fn pages_mut(&self) -> RefMut<'_, Pages> {
        let mut pages = self.pages.borrow_mut();
        pages.is_random = self.dice.borrow().ways() > 0;
        pages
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
