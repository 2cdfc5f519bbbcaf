//! A game's places, serialised for a program that shows them. Lengths are those of the picture's SVG.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::Play;
use crate::clues::{Ends, step_name};
use crate::definition::{Face, Slot, Symbol};
use crate::engine::{Cell, Values};
use crate::grid::Grid;
use crate::picture::{CELL, Picture};

#[derive(Serialize)]
struct Shown<'a> {
    side: f64,
    symbols: Vec<ShownSymbol<'a>>,
    squares: Vec<ShownSquare<'a>>,
    strands: Vec<ShownStrand>,
    tracing: Option<&'static str>,
    chosen: Vec<String>,
    options: Vec<ShownOption<'a>>,
    slots: Vec<ShownSlot<'a>>,
}

#[derive(Serialize)]
struct ShownSlot<'a> {
    name: &'a str,
    clue: Option<&'a str>,
    squares: Vec<String>,
}

#[derive(Serialize)]
struct ShownSymbol<'a> {
    text: &'a str,
    label: Cow<'a, str>,
    sample: Option<String>,
    blank: bool,
    notable: bool,
}

#[derive(Serialize)]
struct ShownSquare<'a> {
    name: String,
    centre: [f64; 2],
    open: bool,
    value: Option<&'a str>,
    notes: Vec<&'a str>,
}

#[derive(Serialize)]
struct ShownStrand {
    name: String,
    wall: bool,
    ends: [[f64; 2]; 2],
    most: u32,
    value: Option<u32>,
}

#[derive(Serialize)]
struct ShownOption<'a> {
    name: String,
    about: Option<&'a str>,
    value: Option<u32>,
}

impl Serialize for Play {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.shown().serialize(serializer)
    }
}

impl Play {
    fn shown(&self) -> Shown<'_> {
        let options = self.options();
        let tracing = match self.board.as_ref().map(|board| board.options()) {
            None => Some("path"),
            Some(Some((layer, _))) if !layer.cells.is_empty() && options.is_empty() => Some("area"),
            _ => None,
        };
        Shown {
            side: CELL,
            symbols: self.symbols(),
            squares: self.squares(),
            strands: self.strands(),
            tracing,
            chosen: self.chosen(),
            options,
            slots: self.slots(),
        }
    }

    fn slots(&self) -> Vec<ShownSlot<'_>> {
        let (Some(board), Some(grid)) = (&self.board, &self.grid) else { return Vec::new() };
        let mut slots = Vec::new();
        for Slot { name, clue, squares } in &board.parts.slots {
            let squares = squares.iter().map(|&square| grid.name(square)).collect();
            slots.push(ShownSlot { name, clue: clue.as_deref(), squares });
        }
        slots
    }

    /// The symbols that some open square can hold.
    fn symbols(&self) -> Vec<ShownSymbol<'_>> {
        let (Some(board), Some(grid)) = (&self.board, &self.grid) else { return Vec::new() };
        let mut symbols = IndexMap::new();
        let layers = self.written_layers();
        for (index, layer) in layers.iter().enumerate() {
            let notable = index < board.banks(layers[0]).count();
            let allowed = grid.cells().map(|square| self.allowed[layer.cell_of(square).index()]);
            let open = allowed.filter(|values| values.is_open()).fold(Values::NONE, |all, values| all | values);
            let open = if board.may_be_empty(layer) { open } else { open - Values::only(0) };
            for (_, symbol) in layer.used_symbols().filter(|&(value, _)| open.contains(value)) {
                let text = &*symbol.text;
                let shown = ShownSymbol {
                    text,
                    label: symbol.label(),
                    sample: sample(symbol),
                    blank: symbol.is_blank(),
                    notable,
                };
                symbols.entry(text).or_insert(shown);
            }
        }
        symbols.into_values().collect()
    }

    fn squares(&self) -> Vec<ShownSquare<'_>> {
        let Some(grid) = &self.grid else { return Vec::new() };
        let square = |cell: Cell| {
            let (row, column) = grid.position(cell);
            ShownSquare {
                name: grid.name(cell),
                centre: centre((row + 1, column + 1)),
                open: self.is_open(cell),
                value: self.symbol_at(cell),
                notes: self.notes_at(cell),
            }
        };
        grid.cells().map(square).collect()
    }

    /// A clue may forbid a line. It is listed all the same, since it is for the player to see that.
    fn strands(&self) -> Vec<ShownStrand> {
        let Some(board) = &self.board else { return Vec::new() };
        let mut strands = Vec::new();
        for layer in board.layers() {
            for (cell, ends) in layer.strands() {
                strands.push(ShownStrand {
                    name: step_name(ends),
                    wall: layer.is_walls(),
                    ends: if layer.is_walls() { wall_between(ends) } else { ends.map(centre) },
                    most: board.model().domain(cell).max().unwrap_or(0),
                    value: self.entries.get(&cell).copied(),
                });
            }
        }
        strands
    }

    /// Options are listed if they cannot be pointed at.
    fn options(&self) -> Vec<ShownOption<'_>> {
        let Some(board) = &self.board else { return Vec::new() };
        let Some((layer, options)) = board.options() else { return Vec::new() };
        let shown = |option| ShownOption {
            name: board.name(option),
            about: options.about(option),
            value: self.entries.get(&option).copied(),
        };
        layer.cells().filter(|&option| board.squares(option).is_empty()).map(shown).collect()
    }
}

/// A square with the symbol in it as SVG, if that is drawn as a shape.
fn sample(symbol: &Symbol) -> Option<String> {
    let Face::Mark(mark) = symbol.face else { return None };
    Some(Picture::new(&Grid::new(1, 1).ok()?).mark(Cell::new(0), mark).to_svg())
}

fn centre((row, column): (usize, usize)) -> [f64; 2] {
    [column, row].map(|index| (index as f64 - 0.5) * CELL)
}

/// The side that two squares share.
fn wall_between(squares: Ends) -> [[f64; 2]; 2] {
    let [[left, top], [right, bottom]] = squares.map(centre);
    let x = left.midpoint(right);
    let y = top.midpoint(bottom);
    [[x - (bottom - y), y - (right - x)], [x + (bottom - y), y + (right - x)]]
}
