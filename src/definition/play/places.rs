//! A game's places, serialised for a program that shows them. Lengths are those of the picture's SVG.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::surface::Ends;
use super::{Play, Surface};
use crate::definition::step_name;
use crate::engine::Cell;
use crate::picture::CELL;

#[derive(Serialize)]
struct Places<'a> {
    side: f64,
    symbols: Vec<Symbol<'a>>,
    squares: Vec<Square<'a>>,
    strands: Vec<Strand>,
    tracing: Option<&'static str>,
    chosen: Vec<String>,
    options: Vec<Listed>,
}

#[derive(Serialize)]
struct Symbol<'a> {
    text: &'a str,
    label: &'a str,
    blank: bool,
    notable: bool,
}

#[derive(Serialize)]
struct Square<'a> {
    name: String,
    centre: [f64; 2],
    open: bool,
    value: Option<&'a str>,
    notes: Vec<&'a str>,
}

#[derive(Serialize)]
struct Strand {
    name: String,
    wall: bool,
    ends: [[f64; 2]; 2],
    most: u32,
    value: Option<u32>,
}

#[derive(Serialize)]
struct Listed {
    name: String,
    about: Option<String>,
    value: Option<u32>,
}

impl Serialize for Play {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let symbols = self.symbols();
        let squares = self.squares();
        let strands = self.strands();
        let options = self.options();
        let tracing = match (&self.board, &self.surfaces[..]) {
            (None, _) => Some("path"),
            (_, [Surface::Options(1..)]) if options.is_empty() => Some("area"),
            _ => None,
        };
        Places { side: CELL, symbols, squares, strands, tracing, chosen: self.chosen(), options }.serialize(serializer)
    }
}

impl Play {
    /// Those that some open square can hold.
    fn symbols(&self) -> Vec<Symbol<'_>> {
        let mut symbols = IndexMap::new();
        for (layer, (first, signs)) in self.square_layers().enumerate() {
            let squares = self.grid.iter().flat_map(|grid| grid.cells());
            let open = Vec::from_iter(squares.map(|it| self.allowed[first + it.index()]).filter(|it| it.is_open()));
            for sign in signs.iter().filter(|sign| open.iter().any(|values| values.contains(sign.value))) {
                let text = &*sign.text;
                let label = &*sign.label;
                let blank = sign.is_blank;
                symbols.entry(text).or_insert(Symbol { text, label, blank, notable: layer == 0 });
            }
        }
        symbols.into_values().collect()
    }

    fn squares(&self) -> Vec<Square<'_>> {
        let Some(grid) = &self.grid else { return Vec::new() };
        let square = |cell: Cell| {
            let (row, column) = grid.position(cell);
            Square {
                name: grid.name(cell),
                centre: centre((row + 1, column + 1)),
                open: self.is_open(cell),
                value: self.symbol_at(cell),
                notes: self.notes_at(cell),
            }
        };
        grid.cells().map(square).collect()
    }

    fn strands(&self) -> Vec<Strand> {
        let mut strands = Vec::new();
        for surface in &self.surfaces {
            let wall = matches!(surface, Surface::Strands { are_walls: true, .. });
            // A clue may forbid a line, and it is for the player to see that.
            strands.extend(self.board.iter().flat_map(|board| {
                surface.strands().map(move |(cell, ends)| Strand {
                    name: step_name(ends),
                    wall,
                    ends: if wall { wall_between(ends) } else { ends.map(centre) },
                    most: board.model().domain(cell).max().unwrap_or(0),
                    value: self.entries.get(&cell).copied(),
                })
            }));
        }
        strands
    }

    /// Options are listed if they cannot be pointed at.
    fn options(&self) -> Vec<Listed> {
        let (Some(board), [options @ Surface::Options(_)]) = (&self.board, &self.surfaces[..]) else {
            return Vec::new();
        };
        let listed = |cell| Listed {
            name: board.name(cell),
            about: board.glosses.as_ref().map(|gloss| gloss(cell)),
            value: self.entries.get(&cell).copied(),
        };
        options.cells().filter(|&cell| board.squares(cell).is_empty()).map(listed).collect()
    }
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
