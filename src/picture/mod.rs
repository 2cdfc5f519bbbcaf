//! A puzzle's picture: described once with a few shared shapes, then drawn as text, as SVG or on a printed page.
//!
//! ```
//! use gridwright::grid::Grid;
//! use gridwright::picture::{Picture, Role};
//!
//! let grid = Grid::new(2, 4)?;
//! let mut picture = Picture::new(&grid);
//! picture.boxes(2, 2).text(grid.cell(0, 1).unwrap(), "3", Role::Given);
//! assert_eq!(
//!     picture.to_text(false),
//!     "┌─────┬─────┐\n\
//!      │ . 3 │ . . │\n\
//!      │ . . │ . . │\n\
//!      └─────┴─────┘\n"
//! );
//! # Ok::<(), gridwright::Error>(())
//! ```
//!
//! Shapes may be added in any order. One that lies off the board is left out, and control characters in any
//! text are spelt out, so nothing that a puzzle says can break a drawing.

mod booklet;
mod edges;
mod shapes;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use indexmap::IndexSet;

#[cfg(feature = "cli")]
pub(crate) use booklet::INSTRUCTIONS;
pub use booklet::{Booklet, Paper};
pub use shapes::{Colour, EdgeMark, Fill, Mark, Role, Ruling, Stroke};
pub(crate) use svg::CELL;
pub(crate) use words::capitalised;

use crate::engine::Cell;
use crate::grid::{Grid, Shape, Side, Step};
use edges::{Edge, Edges};
use shapes::{Cage, DiagonalClue, Face, KindWords, Piece, Polyline, Sign, Spot, Wash};

/// What a puzzle looks like. Every method that adds a shape returns the picture, so that calls can be chained.
#[derive(Clone, Debug)]
pub struct Picture {
    grid: Grid,
    ruling: Ruling,
    title: String,
    kind: Option<KindWords>,
    difficulty: String,
    author: Option<String>,
    /// Each with its name first.
    rules: IndexSet<(String, String)>,
    captions: IndexSet<String>,
    legends: IndexSet<String>,
    words: Vec<String>,
    /// One for each position, row by row. Their texts share `letters`, so a large board costs two allocations.
    faces: Vec<Face>,
    letters: String,
    edges: Edges,
    signs: BTreeMap<Edge, Sign>,
    marks: Vec<(Spot, Mark)>,
    notes: BTreeMap<Spot, String>,
    /// The clues for the runs down and across.
    splits: BTreeMap<Spot, [String; 2]>,
    /// Keyed by the cell whose top left corner holds the clue.
    corners: BTreeMap<Spot, String>,
    /// Keyed as `corners` are.
    points: BTreeMap<Spot, (Mark, String)>,
    cages: Vec<Cage>,
    lines: Vec<Polyline>,
    washes: Vec<Wash>,
    pieces: Vec<Piece>,
    /// For the top, bottom, left and right: each column's or row's clues, in reading order.
    outside: [BTreeMap<usize, Vec<String>>; 4],
    diagonal_clues: Vec<DiagonalClue>,
}

impl Picture {
    /// An empty board of the grid's shape.
    pub fn new(grid: &Grid) -> Self {
        Picture {
            grid: grid.clone(),
            ruling: Ruling::Lines,
            title: String::new(),
            kind: None,
            difficulty: String::new(),
            author: None,
            rules: IndexSet::new(),
            captions: IndexSet::new(),
            legends: IndexSet::new(),
            words: Vec::new(),
            faces: vec![Face::default(); grid.height() * grid.width()],
            letters: String::new(),
            edges: Edges::new(grid.height(), grid.width()),
            signs: BTreeMap::new(),
            marks: Vec::new(),
            notes: BTreeMap::new(),
            splits: BTreeMap::new(),
            corners: BTreeMap::new(),
            points: BTreeMap::new(),
            cages: Vec::new(),
            lines: Vec::new(),
            washes: Vec::new(),
            pieces: Vec::new(),
            outside: Default::default(),
            diagonal_clues: Vec::new(),
        }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Chooses how the empty board is ruled.
    pub fn ruling(&mut self, ruling: Ruling) -> &mut Self {
        self.ruling = ruling;
        self
    }

    /// Writes in a cell, in place of whatever was written there.
    pub fn text(&mut self, cell: Cell, text: impl Display, role: Role) -> &mut Self {
        if let Some(face) = self.faces.get_mut(cell.index()) {
            let start = self.letters.len();
            push_printable(&mut self.letters, text);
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
            self.text(cell, &text, Role::Given).faces[cell.index()].is_note = true;
        }
        self.notes.insert(spot, printable(text));
        self
    }

    /// For each cell, whether it has a mark.
    pub(crate) fn marked_cells(&self) -> Vec<bool> {
        let mut marked = vec![false; self.faces.len()];
        for &((row, column), _) in self.marks.iter() {
            marked[row * self.grid.width() + column] = true;
        }
        marked
    }

    /// Writes a cell's candidates as small pencil marks.
    pub fn pencil(&mut self, cell: Cell, symbols: impl IntoIterator<Item = impl Display>) -> &mut Self {
        let symbols: Vec<String> = symbols.into_iter().map(printable).collect();
        let separator = if symbols.iter().all(|symbol| symbol.chars().count() == 1) { "" } else { "," };
        self.text(cell, symbols.join(separator), Role::Pencil)
    }

    /// Whether a given is written in a cell. A note leaves room for something else, and does not count.
    pub(crate) fn has_given(&self, cell: Cell) -> bool {
        self.faces
            .get(cell.index())
            .is_some_and(|face| face.role == Role::Given && !face.is_note && !["", "?"].contains(&self.text_of(face)))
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
        self.washes.extend((!spots.is_empty()).then(|| Wash { colour, name: printable(name), spots }));
        self
    }

    /// Shows a piece that is to be placed, under the board.
    pub(crate) fn piece(&mut self, shape: &Shape, label: impl Display) -> &mut Self {
        self.pieces.push(Piece { label: printable(label), spots: shape.squares().to_vec() });
        self
    }

    /// Draws the reader's eye to a cell: a clash, a difference, the subject of a hint.
    pub fn highlight(&mut self, cell: Cell) -> &mut Self {
        if let Some(face) = self.faces.get_mut(cell.index()) {
            face.highlighted = true;
        }
        self
    }

    /// Marks a cell more quietly than [`highlight`](Self::highlight): the evidence for a hint, a letter of a word.
    pub fn relate(&mut self, cell: Cell) -> &mut Self {
        if let Some(face) = self.faces.get_mut(cell.index()) {
            face.related = true;
        }
        self
    }

    /// Draws a shape in a cell, behind its text.
    pub fn mark(&mut self, cell: Cell, mark: Mark) -> &mut Self {
        self.marks.extend(self.spot(cell).map(|spot| (spot, mark)));
        self
    }

    /// Makes a cell a Kakuro clue, split by a diagonal. Either sum may be empty.
    pub fn split(&mut self, cell: Cell, down: impl Display, across: impl Display) -> &mut Self {
        self.splits.extend(self.spot(cell).map(|spot| (spot, [printable(down), printable(across)])));
        self
    }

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
            for (edge, starts_box) in [
                (Edge::above((row, column)), row.is_multiple_of(height)),
                (Edge::before((row, column)), column.is_multiple_of(width)),
            ] {
                if starts_box {
                    self.edges.set(edge, Edges::BORDER);
                }
            }
        }
        self
    }

    /// Draws a dashed cage round some cells, with a label (which may be empty) in its first corner.
    pub fn cage(&mut self, cells: impl IntoIterator<Item = Cell>, label: impl Display) -> &mut Self {
        self.enclose(cells, printable(label), true)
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

    /// Draws a line through the centres of some cells.
    ///
    /// Text cannot show a line, so it lists the cells under the board after `name`, unless that is empty.
    /// SVG draws lines of different names so that they differ without colour, and gives the names in a key.
    pub fn line(&mut self, stroke: Stroke, name: impl Display, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        let spots: Vec<Spot> = cells.into_iter().filter_map(|cell| self.spot(cell)).collect();
        if !spots.is_empty() {
            self.lines.push(Polyline { stroke, name: printable(name), spots });
        }
        self
    }

    /// Draws part of a loop or a bridge, straight from the centre of a cell to that of another in its row or column.
    /// Where one is drawn twice it is double. Text shows it too.
    pub fn track(&mut self, from: Cell, to: Cell, role: Role) -> &mut Self {
        let (Some(first), Some(last)) = (self.spot(from.min(to)), self.spot(from.max(to))) else { return self };
        let across = (first.1..last.1).filter(|_| first.0 == last.0).map(|column| Edge::before((first.0, column + 1)));
        let down = (first.0..last.0).filter(|_| first.1 == last.1).map(|row| Edge::above((row + 1, first.1)));
        for edge in across.chain(down) {
            let strands = if self.edges.has(edge, Edges::TRACK) { Edges::DOUBLE_TRACK } else { Edges::TRACK };
            self.edges.set(edge, strands | if role == Role::Given { Edges::GIVEN_TRACK } else { 0 });
        }
        self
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
                self.caption(format_args!("{} {glyph} {}", self.name(from), self.name(to)))
            }
        }
    }

    /// Puts a circled clue on the bottom right corner of a cell, as a quadruple has. Spaces part its symbols.
    pub fn corner(&mut self, cell: Cell, text: impl Display) -> &mut Self {
        self.corners.extend(self.spot(cell).map(|(row, column)| ((row + 1, column + 1), printable(text))));
        self
    }

    /// Puts a clue outside the board, beside row or column `index` (from 0).
    /// Further clues at the same place are stacked in reading order, as a nonogram's are.
    pub fn outside(&mut self, side: Side, index: usize, clue: impl Display) -> &mut Self {
        let (slot, length) = match side {
            Side::Top => (0, self.grid.width()),
            Side::Bottom => (1, self.grid.width()),
            Side::Left => (2, self.grid.height()),
            Side::Right => (3, self.grid.height()),
        };
        if index < length {
            self.outside[slot].entry(index).or_default().push(printable(clue));
        }
        self
    }

    /// Puts a clue outside the board with an arrow along a diagonal, as a little killer has.
    /// The diagonal starts at `first` and moves by `step`, one of [`Step::DIAGONALS`].
    pub fn outside_diagonal(&mut self, first: Cell, step: Step, clue: impl Display) -> &mut Self {
        let down = step.down() > 0;
        let right = step.right() > 0;
        let clue = self.spot(first).map(|first| DiagonalClue { first, down, right, text: printable(clue) });
        self.diagonal_clues.extend(clue);
        self
    }

    /// Draws the picture as lines of text, with terminal colours if `colour` is set.
    ///
    /// Without colour, highlighted cells read `*5*` and related ones `(5)`, and on a board that also has answers
    /// or entries the givens read `[5]`.
    pub fn to_text(&self, colour: bool) -> String {
        text::draw(self, colour)
    }

    /// Draws the picture as an SVG file, 40 pixels to a cell.
    pub fn to_svg(&self) -> String {
        svg::Drawing::of_all(self).element(&self.title, 1.0, "")
    }

    fn enclose(&mut self, cells: impl IntoIterator<Item = Cell>, label: String, dashed: bool) -> &mut Self {
        let spots = self.sorted_spots(cells);
        if !spots.is_empty() {
            let (rim, inside) = if dashed { (Edges::CAGE, Edges::IN_CAGE) } else { (Edges::BORDER, 0) };
            self.edges.outline(&spots, rim, inside);
            self.cages.push(Cage { spots, label, dashed, unbroken: false });
        }
        self
    }

    /// Whether several outside clues share a place, as a nonogram's do.
    fn has_stacks(&self) -> bool {
        self.outside.iter().flatten().any(|(_, clues)| clues.len() > 1)
    }

    /// The names of the lines and washes that a key shows.
    fn keyed_names(&self) -> impl Iterator<Item = &str> {
        let lines = self.lines.iter().filter(|line| line.stroke.is_keyed()).map(|line| &*line.name);
        lines.chain(self.washes.iter().map(|wash| &*wash.name))
    }

    fn spot(&self, cell: Cell) -> Option<Spot> {
        (cell.index() < self.faces.len()).then(|| self.grid.position(cell))
    }

    fn sorted_spots(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Spot> {
        let mut spots: Vec<Spot> = cells.into_iter().filter_map(|cell| self.spot(cell)).collect();
        spots.sort_unstable();
        spots.dedup();
        spots
    }

    /// Every position of the bounding rectangle, holes included.
    fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let width = self.grid.width();
        (0..self.grid.height()).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    /// Whether a position is a cell of the board, not a hole or beyond the rim.
    fn is_drawn(&self, spot: Spot) -> bool {
        self.grid.cell(spot.0, spot.1).is_some()
    }

    /// The strands of track that leave a cell on one side.
    fn strands(&self, spot: Spot, side: Side) -> usize {
        [Edges::TRACK, Edges::DOUBLE_TRACK]
            .iter()
            .filter(|&&flag| self.edges.has(Edge::beside(spot, side), flag))
            .count()
    }

    fn face(&self, (row, column): Spot) -> &Face {
        &self.faces[row * self.grid.width() + column]
    }

    fn text_of(&self, face: &Face) -> &str {
        &self.letters[face.text.clone()]
    }

    /// How many of the two positions beside an edge are on the board: one for the outline, two inside.
    fn cells_beside(&self, edge: Edge) -> usize {
        edge.spots().filter(|&spot| self.is_drawn(spot)).count()
    }

    fn name(&self, (row, column): Spot) -> String {
        format!("r{}c{}", row + 1, column + 1)
    }
}

fn printable(text: impl Display) -> String {
    let mut clean = String::new();
    push_printable(&mut clean, text);
    clean
}

/// Appends `text` with its control characters spelt out.
fn push_printable(out: &mut String, text: impl Display) {
    let start = out.len();
    let _ = write!(out, "{text}");
    if let Cow::Owned(safe) = crate::read::printable(&out[start..]) {
        out.replace_range(start.., &safe);
    }
}
