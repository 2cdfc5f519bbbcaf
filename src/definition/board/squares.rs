//! Reading a token for each square: givens, a player's entries, or an answer.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::{Board, Face, Fault, Layer, LayerRole, Symbol, Work};
use crate::Error;
use crate::clues::{Layout, Sheet, square_at};
use crate::engine::Cell;
use crate::grid::{Grid, Step};
use crate::read::excerpt;

impl Board {
    /// Gives the values drawn in `text`, the value of the definition's `key`, if there is one.
    ///
    /// It is a [`Layout`] in the board's [symbols](Self::symbols), so set those first. `?` is a blank, and so is `.`
    /// unless it is a symbol.
    ///
    /// # Errors
    /// If the drawing is not of the grid's size, or has something that is not a symbol.
    pub fn read_givens(mut self, key: &str, text: Option<&str>) -> Result<Self, Error> {
        let Some(text) = text else { return Ok(self) };
        let first = SquareReader::new(&self, &|layer| self.first_bank(Cell::new(layer.cells.start)).index() == 0);
        for (cell, value) in first.ok_or_else(|| no_squares(key))?.read_drawing(key, text, false)?.entries {
            self.model.give(cell, value);
        }
        Ok(self)
    }

    /// Adds the key `entries`, which is drawn as for [`read_givens`](Self::read_givens). Symbols in braces, such as
    /// `{136}`, are a cell's pencil marks.
    pub(in crate::definition) fn read_entries(self, text: &str) -> Result<Self, Error> {
        let key = "entries";
        let work = SquareReader::new(&self, &|_| true).ok_or_else(|| no_squares(key))?.read_drawing(key, text, true)?;
        Ok(self.with_work(work))
    }
}

fn no_squares(key: &str) -> Error {
    Error::input("nothing is written in this puzzle's cells; use `drawn` or `chosen`").at_key(key)
}

/// Reads tokens into some of a board's layers of squares.
pub(in crate::definition) struct SquareReader<'a> {
    board: &'a Board,
    grid: &'a Grid,
    /// At least one.
    layers: Vec<&'a Layer>,
    clues: HashMap<Cell, String>,
}

/// What a token says of its square.
enum Meaning {
    /// A value of the layer at this place in the reader's list.
    Value {
        layer: usize,
        value: u32,
    },
    /// Nothing new: the square is a block or a hole, or its clue is written again.
    Idle,
    Misfit,
}

impl<'a> SquareReader<'a> {
    /// `None` if no layer of squares is to be read.
    pub fn new(board: &'a Board, is_read: &dyn Fn(&Layer) -> bool) -> Option<Self> {
        let layers: Vec<&Layer> = board.layers.iter().filter(|layer| layer.is_squares() && is_read(layer)).collect();
        if layers.is_empty() {
            return None;
        }
        let clues = board.parts.sheet.as_ref().map(Sheet::tokens_in_cells).unwrap_or_default();
        Some(Self { board, grid: board.grid()?, layers, clues })
    }

    /// A symbol of one layer leaves the others blank.
    fn read_drawing(&self, key: &str, text: &str, has_pencil_marks: bool) -> Result<Work, Error> {
        let layout = Layout::parse_over(self.grid, key, text)?;
        let tokens: Vec<&str> = layout.grid().cells().map(|square| layout.token(square)).collect();
        let first = self.layers[0];
        let mut work = Work::default();
        for (square, &token) in layout.grid().cells().zip(&tokens) {
            match self.meaning(square, token) {
                Meaning::Value { layer, value } => self.write(square, layer, value, self.layers.len(), &mut work),
                Meaning::Idle => {}
                Meaning::Misfit if matches!(token, "?" | ".") => {}
                Meaning::Misfit => {
                    for bank in self.board.banks(first) {
                        match layout.pencil_marks(square, |text| self.board.value_of_mark(bank, text)) {
                            Some(marks) if has_pencil_marks && self.grid.contains(square) => {
                                work.pencil_marks.push((bank.cell_of(square), marks?));
                            }
                            _ => return Err(layout.error(square, self.misfit(square, token, true))),
                        }
                    }
                }
            }
        }
        self.read_large_sizes(&tokens, &mut work);
        Ok(work)
    }

    /// A solution's `grid` shows the first layer that is not blank, and says nothing of those after it.
    pub fn read_answer(&self, tokens: &[String]) -> Result<Work, Error> {
        let tokens: Vec<&str> = tokens.iter().map(String::as_str).collect();
        let mut work = Work::default();
        for (square, &token) in (0..).map(Cell::new).zip(&tokens) {
            match self.meaning(square, token) {
                Meaning::Value { layer, value } => {
                    let blanked = if token == Symbol::EMPTY { self.layers.len() } else { layer };
                    self.write(square, layer, value, blanked, &mut work);
                }
                Meaning::Idle => {}
                Meaning::Misfit => {
                    let cause = self.misfit(square, token, false);
                    return Err(Error::input(format!("{}: {cause}", self.grid.name(square))));
                }
            }
        }
        self.read_large_sizes(&tokens, &mut work);
        Ok(work)
    }

    fn meaning(&self, square: Cell, token: &str) -> Meaning {
        if !self.grid.contains(square) {
            return if matches!(token, "" | "." | "?" | "#") { Meaning::Idle } else { Meaning::Misfit };
        }
        let clue = self.clues.get(&square);
        let is_clue = clue.is_some_and(|clue| clue == token);
        let is_block = !self.open_grid().contains(square);
        // A block with no clue in it is drawn as `#`, even where that is a symbol.
        if is_block && (is_clue || matches!(token, "" | ".") || (token == "#" && clue.is_none())) {
            return Meaning::Idle;
        }
        for (index, layer) in self.layers.iter().enumerate() {
            // Where every square is filled, `.` is only what a block holds.
            if let Some(value) =
                layer.value_of(token).or_else(|| large_size(layer, token)).or_else(|| capital(layer, token))
                && (token != Symbol::EMPTY || self.can_hold(layer, square, value) && self.board.may_be_empty(layer))
            {
                return Meaning::Value { layer: index, value };
            }
        }
        if is_clue || (is_block && token == "#") { Meaning::Idle } else { Meaning::Misfit }
    }

    /// The grid without its blocks.
    fn open_grid(&self) -> &Grid {
        self.board.parts.sheet.as_ref().map_or(self.grid, |sheet| &sheet.grid)
    }

    fn can_hold(&self, layer: &Layer, square: Cell, value: u32) -> bool {
        self.board.model.domain(layer.cell_of(square)).contains(value)
    }

    /// Writes a value in one layer, and a blank in its other banks and in the others among the first `blanked`.
    fn write(&self, square: Cell, written: usize, value: u32, blanked: usize, work: &mut Work) {
        for (index, layer) in self.layers.iter().enumerate() {
            if index == written {
                work.entries.push((layer.cell_of(square), value));
            } else if (index < blanked || self.board.banks(self.layers[written]).any(|bank| bank.cells == layer.cells))
                && let Some(blank) = layer.blank()
                && self.can_hold(layer, square, blank)
            {
                work.entries.push((layer.cell_of(square), blank));
            }
        }
    }

    /// Large sizes share one value, so the numbers that are written say where the walls are, and are counted here.
    fn read_large_sizes(&self, tokens: &[&str], work: &mut Work) {
        let grid = self.grid;
        let is_large =
            |square: Cell| self.layers.iter().any(|layer| large_size(layer, tokens[square.index()]).is_some());
        if !grid.cells().any(is_large) {
            return;
        }
        let size = |square: Cell| self.size_in(square, tokens[square.index()]);
        for layer in self.board.layers.iter().filter(|layer| layer.role == LayerRole::Optional) {
            for (cell, ends) in layer.strands() {
                if let [Some(a), Some(b)] = ends.map(|end| square_at(grid, end))
                    && (is_large(a) || is_large(b))
                    && let (Some(one), Some(other)) = (size(a), size(b))
                {
                    work.entries.push((cell, u32::from(one != other)));
                }
            }
        }
        for group in grid.joined(grid.pairs(&Step::SIDES).filter(|&(a, b)| size(a) == size(b))) {
            let Some(&first) = group.iter().find(|&&square| is_large(square)) else { continue };
            let stated: usize = tokens[first.index()].parse().unwrap_or(0);
            let can_grow = self.open_grid().bordering(&group).into_iter().any(|square| size(square).is_none());
            if group.len() > stated || (group.len() < stated && !can_grow) {
                let words = format!("the {stated} at {} is in a region of {}", grid.name(first), group.len());
                work.faults.push(Fault::on_squares("the size of a region", grid, &[first], words));
            }
        }
    }

    /// The size of a region that is written in a square, or is its clue.
    fn size_in<'t>(&'t self, square: Cell, token: &'t str) -> Option<&'t str> {
        let is_size = |token: &str| token == "+" || token.parse::<usize>().is_ok();
        if is_size(token) {
            Some(token)
        } else {
            self.clues.get(&square).map(String::as_str).filter(|clue| is_size(clue))
        }
    }

    /// Why a square cannot hold a token.
    fn misfit(&self, square: Cell, token: &str, may_be_blank: bool) -> String {
        if !self.grid.contains(square) {
            return "this is a hole, so it must be left blank".to_owned();
        } else if token == Symbol::EMPTY {
            return "it is left blank".to_owned();
        }
        let mut texts = IndexSet::new();
        for layer in &self.layers {
            let held = layer.used_symbols().filter(|&(value, _)| self.can_hold(layer, square, value));
            let held = held.map(|(_, symbol)| &*symbol.text);
            texts.extend(held.filter(|&text| text != Symbol::EMPTY || self.board.may_be_empty(layer)));
        }
        let besides = if may_be_blank { "a blank or " } else { "" };
        format!("`{}` is not {besides}one of {}", excerpt(token), Vec::from_iter(texts).join(" "))
    }
}

/// The value of a letter that is written small.
fn capital(layer: &Layer, token: &str) -> Option<u32> {
    if token.contains(char::is_lowercase) { layer.value_of(&token.to_uppercase()) } else { None }
}

/// The value of a region's size that has no symbol of its own, as a solution writes it.
fn large_size(layer: &Layer, token: &str) -> Option<u32> {
    let (value, _) = layer.used_symbols().find(|(_, symbol)| symbol.face == Face::RegionSize)?;
    let is_number = token.parse::<usize>().is_ok_and(|size| size > 0 && size.to_string() == token);
    (is_number && layer.value_of(token).is_none()).then_some(value)
}
