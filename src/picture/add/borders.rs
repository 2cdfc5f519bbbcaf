//! What lies on the edges and corners of cells: regions, cages, walls, signs and dots.

use std::fmt::Display;

use crate::engine::Cell;
use crate::grid::Side;
use crate::picture::edges::{Edge, Edges};
use crate::picture::shapes::{Cage, Sign};
use crate::picture::{Colour, EdgeMark, Mark, Picture, printable};

impl Picture {
    /// Draws a heavy border round some cells.
    pub fn region(&mut self, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        let spots = self.sorted_spots(cells);
        self.edges.outline(&spots, Edges::BORDER, 0);
        self
    }

    /// Draws a heavy border between two cells that share a side.
    pub fn border(&mut self, first: Cell, second: Cell) -> &mut Self {
        if let Some(edge) = self.spot(first).zip(self.spot(second)).and_then(|(a, b)| Edge::between(a, b)) {
            self.edges.set(edge, Edges::BORDER);
        }
        self
    }

    /// Divides the whole board into regions of one size: a sudoku's boxes, or a nonogram's guides every five cells.
    pub fn boxes(&mut self, height: usize, width: usize) -> &mut Self {
        for (row, column) in self.spots() {
            if row.is_multiple_of(height) {
                self.edges.set(Edge::above((row, column)), Edges::BORDER);
            }
            if column.is_multiple_of(width) {
                self.edges.set(Edge::before((row, column)), Edges::BORDER);
            }
        }
        self
    }

    /// Draws a dashed cage round some cells, with a label (which may be empty) in its first corner.
    pub fn cage(&mut self, cells: impl IntoIterator<Item = Cell>, label: impl Display) -> &mut Self {
        self.enclose(cells, printable(label), true)
    }

    /// The same in a colour, with its label on a badge.
    pub(crate) fn badged_cage(&mut self, cells: impl IntoIterator<Item = Cell>, label: impl Display, colour: Colour) {
        let earlier = self.cages.len();
        for cage in &mut self.cage(cells, label).cages[earlier..] {
            cage.colour = Some(colour);
        }
    }

    /// Draws a rounded tile, such as a domino, over the rectangle between two cells. It hides the walls round it.
    pub fn tile(&mut self, first: Cell, last: Cell) -> &mut Self {
        if let Some((a, b)) = self.spot(first).zip(self.spot(last)) {
            self.tiles.push([(a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1))]);
        }
        self
    }

    /// Draws the cages that `draw` adds with an unbroken line, if there are others that they could be taken for.
    pub(crate) fn set_cages_apart(&mut self, draw: impl FnOnce(&mut Self)) {
        let earlier = self.cages.len();
        draw(self);
        for cage in self.cages.iter_mut().skip(earlier) {
            cage.unbroken = earlier > 0;
        }
    }

    /// Draws a [`region`](Self::region) with a label in its first corner, as KenKen does.
    pub fn labelled_region(&mut self, cells: impl IntoIterator<Item = Cell>, label: impl Display) -> &mut Self {
        self.enclose(cells, printable(label), false)
    }

    /// Puts a small circle where grid lines meet, counted from 0 at the top left, with a text (which may be empty) in
    /// it. It is black for [`Mark::BlackDot`], and otherwise white.
    pub fn point(&mut self, row: usize, column: usize, mark: Mark, text: impl Display) -> &mut Self {
        if row <= self.grid.height() && column <= self.grid.width() {
            self.points.insert((row, column), (mark, printable(text)));
        }
        self
    }

    /// Draws one side of a cell as part of a loop, or as a wall that the solver has found.
    pub fn wall(&mut self, cell: Cell, side: Side) -> &mut Self {
        if let Some(spot) = self.spot(cell) {
            self.edges.set(Edge::beside(spot, side), Edges::WALL);
        }
        self
    }

    /// Puts a mark on the edge that two cells share, with a text (which may be empty) on it.
    /// For cells that do not touch, the mark becomes a caption.
    pub fn between(&mut self, first: Cell, second: Cell, mark: EdgeMark, text: impl Display) -> &mut Self {
        let (Some(from), Some(to)) = (self.spot(first), self.spot(second)) else { return self };
        let sign = Sign { mark, text: printable(text), forwards: from < to };
        match Edge::between(from, to) {
            Some(edge) if !self.signs.contains_key(&edge) => {
                self.signs.insert(edge, sign);
                self
            }
            _ => {
                let glyph = Sign { forwards: true, ..sign }.glyph(true);
                self.caption(format_args!("{} {glyph} {}", self.cell_name(from), self.cell_name(to)))
            }
        }
    }

    /// Puts a circled clue on the bottom right corner of a cell, as a quadruple has. Spaces part its symbols.
    pub fn corner(&mut self, cell: Cell, text: impl Display) -> &mut Self {
        if let Some((row, column)) = self.spot(cell) {
            self.corners.insert((row + 1, column + 1), printable(text));
        }
        self
    }

    fn enclose(&mut self, cells: impl IntoIterator<Item = Cell>, label: String, dashed: bool) -> &mut Self {
        let spots = self.sorted_spots(cells);
        if !spots.is_empty() {
            let (rim, inside) = if dashed { (Edges::CAGE, Edges::IN_CAGE) } else { (Edges::BORDER, 0) };
            self.edges.outline(&spots, rim, inside);
            self.cages.push(Cage { spots, label, dashed, unbroken: false, colour: None });
        }
        self
    }
}
