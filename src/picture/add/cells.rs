//! What is written and drawn inside a cell.

use std::fmt::Display;

use crate::engine::Cell;
use crate::picture::shapes::Wash;
use crate::picture::{Colour, Fill, Mark, Picture, Role, Tone, printable, push_printable};

impl Picture {
    /// Writes in a cell, in place of whatever was written there.
    pub fn text(&mut self, cell: Cell, text: impl Display, role: Role) -> &mut Self {
        if let Some(face) = self.faces.get_mut(cell.index()) {
            let start = self.letters.len();
            push_printable(&mut self.letters, &text);
            face.text = start..self.letters.len();
            face.role = role;
            face.is_note = false;
        }
        self
    }

    /// Writes a given in a cell that is about more than the cell, such as a room's number. SVG sets it in the corner.
    /// Text shows it in the cell, or under the board if something else is written there.
    pub fn note(&mut self, cell: Cell, text: impl Display) -> &mut Self {
        let Some(spot) = self.spot(cell) else { return self };
        if self.face(spot).text.is_empty() || self.face(spot).is_note {
            self.text(cell, &text, Role::Given);
            self.faces[cell.index()].is_note = true;
        }
        self.notes.insert(spot, printable(text));
        self
    }

    /// Numbers a cell, as a crossword does. SVG sets it small in the corner, and text shows it until the cell is filled.
    pub fn number(&mut self, cell: Cell, number: impl Display) -> &mut Self {
        if let Some(spot) = self.spot(cell) {
            self.numbers.insert(spot, printable(number));
        }
        self
    }

    /// Writes a cell's candidates as small pencil marks.
    pub fn pencil(&mut self, cell: Cell, symbols: impl IntoIterator<Item = impl Display>) -> &mut Self {
        let symbols: Vec<String> = symbols.into_iter().map(printable).collect();
        let separator = if symbols.iter().all(|symbol| symbol.chars().count() == 1) { "" } else { "," };
        self.text(cell, symbols.join(separator), Role::Pencil)
    }

    /// Shades, blocks or tints a cell.
    pub fn fill(&mut self, cell: Cell, fill: Fill) -> &mut Self {
        if let Some(face) = self.faces.get_mut(cell.index()) {
            face.fill = Some(fill);
        }
        self
    }

    /// Tints the cells that a rule is about. SVG hatches them in a way that goes by `name`, and gives that in a key.
    pub(crate) fn wash(&mut self, colour: Colour, name: &str, cells: &[Cell]) -> &mut Self {
        for &cell in cells.iter() {
            self.fill(cell, Fill::Tint(colour));
        }
        let spots = self.sorted_spots(cells.iter().copied());
        if !spots.is_empty() {
            self.washes.push(Wash { colour, name: printable(name), spots });
        }
        self
    }

    /// Draws the reader's eye to a cell: a clash, a difference, the subject of a hint.
    pub fn highlight(&mut self, cell: Cell) -> &mut Self {
        self.cue_squares(&[cell], Tone::Concluded);
        self
    }

    /// Marks a cell more quietly than [`highlight`](Self::highlight): the evidence for a hint, a letter of a word.
    pub fn relate(&mut self, cell: Cell) -> &mut Self {
        self.cue_squares(&[cell], Tone::Evidence);
        self
    }

    /// Draws a shape in a cell, behind its text.
    pub fn mark(&mut self, cell: Cell, mark: Mark) -> &mut Self {
        if let Some(spot) = self.spot(cell) {
            self.marks.push((spot, mark));
        }
        self
    }

    /// Makes a cell a Kakuro clue, split by a diagonal. Either sum may be empty.
    pub fn split(&mut self, cell: Cell, down: impl Display, across: impl Display) -> &mut Self {
        if let Some(spot) = self.spot(cell) {
            self.splits.insert(spot, [printable(down), printable(across)]);
        }
        self
    }
}
