//! A step that has been reported, read back onto its board: what it changes, and its picture.
//!
//! A step is data that a front end may have stored, so whatever does not fit the board is passed over.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::{Board, Filling};
use crate::clues::{parse_position, steps};
use crate::definition::Hint;
use crate::definition::hint::Claim;
use crate::engine::{Cell, Fact, Values, Wording};
use crate::picture::{Picture, Tone};

pub(crate) struct StepReader<'a> {
    board: &'a Board,
    by_place: HashMap<String, Vec<Cell>>,
    /// Games that were saved in format version 1 name cells as sentences do.
    by_name: OnceCell<HashMap<String, Cell>>,
}

impl Board {
    /// The cells that a player sees, by what JSON calls them. A square has a cell in each layer of squares.
    pub(super) fn cells_by_place(&self) -> HashMap<String, Vec<Cell>> {
        let mut by_place: HashMap<String, Vec<Cell>> = HashMap::new();
        for cell in self.model.cells().filter(|&cell| self.is_shown(cell)) {
            by_place.entry(self.place(cell)).or_default().push(cell);
        }
        by_place
    }

    /// The one of a place's cells that can hold a symbol, with its value.
    pub(super) fn find_value(&self, cells: &[Cell], symbol: &str) -> Option<(Cell, u32)> {
        let value = |cell| self.model.domain(cell).iter().find(|&value| self.spelling(cell, value) == symbol);
        let found = cells.iter().filter_map(|&cell| Some((cell, value(cell)?)));
        // Every layer of a square has a blank. In one with two values, a step would place the other instead.
        found.max_by_key(|&(cell, _)| self.model.domain(cell).len())
    }
}

impl<'a> StepReader<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, by_place: board.cells_by_place(), by_name: OnceCell::new() }
    }

    fn named(&self, name: &str) -> Option<Cell> {
        let names = || self.by_place.values().flatten().map(|&cell| (self.board.name(cell), cell)).collect();
        self.by_name.get_or_init(names).get(name).copied()
    }

    fn find(&self, name: &str, symbol: &str) -> Option<(Cell, u32)> {
        let board = self.board;
        if let Some(meant) = self.by_place.get(name).and_then(|cells| board.find_value(cells, symbol)) {
            return Some(meant);
        }
        // A game of format version 1 writes a value in the first layer's symbols, or a word as "traced".
        let cell = self.named(name)?;
        let is_meant = |&value: &u32| board.symbol(value) == symbol || board.value(cell, value) == symbol;
        Some((cell, board.model().domain(cell).iter().find(is_meant)?))
    }

    pub fn removed(&self, step: &Hint) -> Vec<(Cell, u32)> {
        step.removed().filter_map(|(name, symbol)| self.find(name, symbol)).collect()
    }

    /// Where a square is in several layers, a step says that it is blank in one by removing all that layer's symbols.
    pub fn placed(&self, step: &Hint) -> Vec<(Cell, u32)> {
        let mut placed: Vec<(Cell, u32)> = step.placed().filter_map(|(name, symbol)| self.find(name, symbol)).collect();
        let mut left: HashMap<Cell, Values> = HashMap::new();
        for (cell, value) in self.removed(step) {
            *left.entry(cell).or_insert(self.board.model().domain(cell)) -= Values::only(value);
        }
        for layer in self.board.stacked_layers() {
            for (&cell, values) in left.iter().filter(|(cell, _)| layer.holds(**cell)) {
                if let Some(blank) = layer.blank().filter(|&blank| *values == Values::only(blank)) {
                    placed.push((cell, blank));
                }
            }
        }
        placed
    }

    /// What a step finds that no move records.
    pub fn noted(&self, step: &Hint) -> Vec<Fact> {
        let mut facts = Vec::new();
        for claim in &step.noted {
            facts.extend(self.value_of(claim).map(|(cell, value)| (cell, Values::only(value))));
            let squares = self.squares_in(&claim.cell);
            let notions = self.board.parts.notions.values();
            for (statement, _) in notions.filter(|(_, it)| it.squares == squares && it.words == claim.value) {
                facts.push(if claim.not { !*statement } else { *statement }.fact());
            }
        }
        // Two shapes on the same squares cannot be told apart.
        if facts.len() == step.noted.len() { facts } else { Vec::new() }
    }

    fn squares_in(&self, names: &str) -> Vec<Cell> {
        self.board.grid().and_then(|grid| grid.parse_cells(names).ok()).unwrap_or_default()
    }

    /// The board as a step leaves it, or as it would be under the step's suppositions.
    fn filling_after(&self, step: &Hint, before: &Filling) -> Filling {
        let mut filling = before.clone();
        for claim in step.follows.iter().chain(&step.supposed).chain(shown_notes(step)) {
            if let Some((cell, value)) = self.value_of(claim) {
                filling.answer(cell, value);
            }
        }
        if step.supposed.is_empty() {
            for (cell, value) in self.placed(step) {
                filling.answer(cell, value);
            }
            for (cell, value) in self.removed(step) {
                if value == 0 && self.board.is_strand(cell) {
                    filling.answer(cell, 1);
                }
            }
        }
        filling
    }

    /// The picture of that board, with all that the step uses marked.
    pub fn picture(&self, step: &Hint, before: &Filling) -> Option<Picture> {
        let board = self.board;
        let filling = self.filling_after(step, before);
        let mut picture = board.draw(&filling)?;
        picture.number_lines();
        for cell in self.by_place.values().flatten().copied() {
            board.cue(&mut picture, cell, &filling, None);
        }
        let lists = [(&step.evidence, Tone::Evidence), (&step.clues, Tone::Evidence), (&step.broken, Tone::Broken)];
        for (places, tone) in lists {
            for place in places {
                self.mark(&mut picture, place, &filling, tone);
            }
        }
        let cases = [
            (&step.follows[..], Tone::Follows),
            (&step.supposed, Tone::Supposed),
            (&step.options, Tone::Option),
            (shown_notes(step), Tone::Concluded),
        ];
        for (claims, tone) in cases {
            // Shapes that are ruled out would hide the rest, unless there is just one.
            let is_shown = |claim: &&Claim| {
                !claim.not || !claim.cell.contains(' ') || tone == Tone::Concluded && claims.len() == 1
            };
            for claim in claims.iter().filter(is_shown) {
                self.mark(&mut picture, &claim.cell, &filling, tone);
            }
        }
        if step.supposed.is_empty() {
            for (place, _) in step.placed().chain(step.removed()) {
                self.mark(&mut picture, place, &filling, Tone::Concluded);
            }
        }
        Some(picture)
    }

    /// What to draw for a claim. A line that is there at all is drawn once.
    fn value_of(&self, claim: &Claim) -> Option<(Cell, u32)> {
        let (cell, value) = self.find(&claim.cell, &claim.value)?;
        if claim.not { (value == 0 && self.board.is_strand(cell)).then_some((cell, 1)) } else { Some((cell, value)) }
    }

    /// A place is a cell's, or some squares, or a clue's in the margin.
    fn mark(&self, picture: &mut Picture, place: &str, filling: &Filling, tone: Tone) {
        let cell = self.by_place.get(place).map(|cells| cells[0]).or_else(|| self.named(place));
        let margin = || parse_position(place, self.board.grid()?).ok();
        match (cell, &self.squares_in(place)[..]) {
            (Some(cell), _) => self.board.cue(picture, cell, filling, Some(tone)),
            (None, []) if let Some(position) = margin() => picture.cue_margin(position, tone),
            (None, []) => {}
            (None, squares) => picture.cue_squares(squares, tone),
        }
    }
}

/// The picture of a supposition cannot show what is concluded too, since that is its opposite.
fn shown_notes(step: &Hint) -> &[Claim] {
    if step.supposed.is_empty() { &step.noted } else { &[] }
}

impl Board {
    /// Marks a cell in a tone. With none, it only shows what a drawing leaves out: that a place is known to be empty.
    fn cue(&self, picture: &mut Picture, cell: Cell, filling: &Filling, tone: Option<Tone>) {
        let value = if self.model.domain(cell).is_open() { filling.get(cell) } else { None };
        match self.layer_of(cell) {
            Some(layer) if layer.is_strands() => {
                let is_crossed = value.is_some_and(|value| value.0 == 0);
                // The lines round a clue that are still open say nothing.
                let tone = tone.filter(|&tone| value.is_some() || tone == Tone::Option || tone == Tone::Concluded);
                if is_crossed || tone.is_some() {
                    picture.cue_strand(&steps(layer.ends()[layer.index_of(cell)]), layer.is_walls(), is_crossed, tone);
                }
            }
            Some(layer) if layer.is_squares() && tone.is_none() => {
                let is_blank = value.and_then(|value| layer.symbol(value.0)).is_some_and(|symbol| symbol.is_blank());
                if is_blank && self.across_banks(cell).is_empty() {
                    picture.cue_blank(layer.square_of(cell));
                }
            }
            _ if let Some(tone) = tone => picture.cue_squares(&self.squares(cell), tone),
            _ => {}
        }
    }
}
