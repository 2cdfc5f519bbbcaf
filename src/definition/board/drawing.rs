//! A board's picture: its clues, and then what is known of each layer.

use std::collections::HashMap;

use super::naming::wall_as_side;
use super::{Board, Face, Field, Layer, LayerRole, Panel, Places, Symbol};
use crate::Error;
use crate::clues::{Ends, square_at};
use crate::engine::{Cell, Literal, Solution, Values};
use crate::grid::Grid;
use crate::picture::{Fill, Picture, Role};

/// Something that a rule adds to the picture.
pub(crate) struct Drawing {
    /// With none it is drawn with the clues. Otherwise it is drawn last, where all these are known to be true.
    pub condition: Option<Vec<Literal>>,
    pub draw: Box<dyn Fn(&mut Picture) + Send + Sync>,
}

/// The values known so far, for drawing: only the givens, a hint's progress, or a whole solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filling(Vec<Option<(u32, Role)>>);

impl Filling {
    /// The value of a cell of the model, if it is known.
    pub fn value(&self, cell: Cell) -> Option<u32> {
        self.get(cell).map(|(value, _)| value)
    }

    /// The value of a cell of the model and where it came from, if it is known.
    pub fn get(&self, cell: Cell) -> Option<(u32, Role)> {
        *self.0.get(cell.index())?
    }

    /// Writes a value in, unless the cell has one.
    pub(crate) fn fill(&mut self, cell: Cell, value: u32, role: Role) {
        self.0[cell.index()].get_or_insert((value, role));
    }

    /// Writes in a value that was worked out, over any other: a bridge that was drawn once may prove double.
    pub(crate) fn answer(&mut self, cell: Cell, value: u32) {
        if self.value(cell) != Some(value) {
            self.0[cell.index()] = Some((value, Role::Answer));
        }
    }

    fn makes_true(&self, literals: &[Literal]) -> bool {
        literals.iter().all(|literal| self.value(literal.cell()).is_some_and(|value| literal.values().contains(value)))
    }
}

impl Board {
    /// Only the givens.
    pub(crate) fn given_filling(&self) -> Filling {
        let mut filling = Filling(vec![None; self.model.cells().len()]);
        for (cell, value) in self.model.givens() {
            filling.fill(cell, value, Role::Given);
        }
        filling
    }

    /// The givens and the player's entries.
    pub(crate) fn played_filling(&self) -> Filling {
        self.filling_with(&self.work.entries)
    }

    pub(crate) fn filling_with(&self, entries: &[(Cell, u32)]) -> Filling {
        let mut filling = self.given_filling();
        for &(cell, value) in entries {
            filling.fill(cell, value, Role::Entry);
        }
        filling
    }

    pub(crate) fn solved_filling(&self, solution: &Solution) -> Filling {
        let mut filling = self.given_filling();
        for cell in self.model.cells() {
            filling.fill(cell, solution[cell], Role::Answer);
        }
        filling
    }

    /// The puzzle as it is set, with a player's entries and pencil marks.
    pub(crate) fn puzzle_picture(&self) -> Result<Picture, Error> {
        let filling = self.played_filling();
        let Some(mut picture) = self.draw(&filling) else {
            return Err(Error::unsupported("this kind of puzzle has no grid to draw"));
        };
        let marks: HashMap<Cell, Values> = self.work.pencil_marks.iter().copied().collect();
        for &(cell, _) in &self.work.pencil_marks {
            if self.shows(cell) && filling.get(cell).is_none() {
                let marks_of = |cell| marks.get(&cell).copied().unwrap_or_default();
                picture.pencil(cell, self.texts_of_marks(&self.layers[0], cell, marks_of));
            }
        }
        Ok(picture)
    }

    /// The picture with these values in it, if the puzzle has a grid.
    pub(crate) fn draw(&self, filling: &Filling) -> Option<Picture> {
        let mut picture = Picture::new(self.grid()?);
        if let Some(sheet) = &self.parts.sheet {
            sheet.draw(&mut picture);
        }
        for drawing in self.parts.drawings.iter().filter(|drawing| drawing.condition.is_none()) {
            (drawing.draw)(&mut picture);
        }
        self.draw_filling(&mut picture, filling);
        Some(picture)
    }

    /// Adds some values to a picture that has the clues.
    pub(crate) fn draw_filling(&self, picture: &mut Picture, filling: &Filling) {
        if let Some(draw) = &self.overrides.values {
            return draw(picture, filling);
        }
        let Some(grid) = self.grid() else { return };
        let has_mark = picture.marked_cells();
        for layer in &self.layers {
            match &layer.places {
                Places::Squares => self.draw_squares(grid, layer, &has_mark, filling, picture),
                Places::Lines(_) => draw_lines(grid, layer, filling, picture),
                Places::Walls(_) => draw_walls(grid, layer, filling, picture),
                Places::Panel(panel) => draw_panel(panel, layer, filling, picture),
                Places::Options(options) => {
                    let chosen: Vec<Cell> = layer.cells().filter(|&cell| filling.value(cell) == Some(1)).collect();
                    options.draw(&chosen, picture);
                }
            }
        }
        for drawing in &self.parts.drawings {
            if drawing.condition.as_ref().is_some_and(|literals| filling.makes_true(literals)) {
                (drawing.draw)(picture);
            }
        }
    }

    /// What a clue has put in a square is not drawn over. Another number there is written after it.
    fn draw_squares(&self, grid: &Grid, layer: &Layer, has_mark: &[bool], filling: &Filling, picture: &mut Picture) {
        let sizes = self.region_sizes(layer, &|cell| filling.value(cell));
        for square in grid.cells() {
            let Some((value, role)) = filling.get(layer.cell_of(square)) else { continue };
            let Some(symbol) = layer.symbol(value) else {
                picture.text(square, value, role);
                continue;
            };
            match symbol.face {
                Face::Blank => continue,
                Face::Shaded => picture.fill(square, Fill::Shaded),
                Face::Mark(_) if has_mark.get(square.index()) == Some(&true) => continue,
                Face::Mark(mark) => picture.mark(square, mark),
                _ if let Some(clue) = self.parts.printed.get(&square) => {
                    picture.text(square, format_args!("{clue}:{}", symbol.text), role)
                }
                Face::Text
                    if role != Role::Given
                        && let Some(clue) = picture.given(square).filter(|&clue| clue != symbol.text) =>
                {
                    let both = format!("{clue}:{}", symbol.text);
                    picture.text(square, both, role)
                }
                _ if role != Role::Given && picture.given(square).is_some() => continue,
                Face::RegionSize if sizes[square.index()] > 1 => picture.text(square, sizes[square.index()], role),
                Face::Words => picture.text(square, symbol.words(), role),
                Face::Text | Face::RegionSize => picture.text(square, &symbol.text, role),
            };
        }
    }

    /// For each square, how many the walls of the next layer are known to join it with. It is empty unless one of the
    /// layer's symbols stands for that.
    pub(super) fn region_sizes(&self, layer: &Layer, value: &dyn Fn(Cell) -> Option<u32>) -> Vec<usize> {
        if layer.symbols.iter().all(|symbol| symbol.face != Face::RegionSize) {
            return Vec::new();
        }
        let mut sizes = vec![0; layer.cells.len()];
        if let Some(walls) = self.layer_of(Cell::new(layer.cells.end)) {
            for region in self.regions(walls, value) {
                for square in &region {
                    sizes[square.index()] = region.len();
                }
            }
        }
        sizes
    }

    /// The groups of squares that are known to have no wall between them.
    pub(super) fn regions(&self, walls: &Layer, value: &dyn Fn(Cell) -> Option<u32>) -> Vec<Vec<Cell>> {
        let Some(grid) = self.grid() else { return Vec::new() };
        let open = walls.strands().filter(|&(cell, _)| value(cell) == Some(0));
        grid.joined(open.filter_map(|(_, [a, b])| square_at(grid, a).zip(square_at(grid, b))))
    }
}

fn draw_lines(grid: &Grid, layer: &Layer, filling: &Filling, picture: &mut Picture) {
    for (cell, ends) in layer.strands() {
        if let Some((times, role)) = filling.get(cell)
            && let [Some(from), Some(to)] = ends.map(|end| square_at(grid, end))
        {
            for _ in 0..times {
                picture.track(from, to, role);
            }
        }
    }
}

fn draw_walls(grid: &Grid, layer: &Layer, filling: &Filling, picture: &mut Picture) {
    for (cell, ends) in layer.strands() {
        let is_outline = layer.role == LayerRole::Outline && are_on_opposite_sides(grid, ends, filling);
        if !is_outline && filling.value(cell) != Some(1) {
            continue;
        }
        if layer.field == Some(Field::Regions)
            && let [Some(first), Some(second)] = ends.map(|end| square_at(grid, end))
        {
            picture.border(first, second);
        } else if let Some((square, side)) = wall_as_side(grid, ends) {
            picture.wall(square, side);
        }
    }
}

/// Whether just one of two squares is known to be inside a loop. That is the first layer, and beyond the rim is outside.
fn are_on_opposite_sides(grid: &Grid, ends: Ends, filling: &Filling) -> bool {
    let [a, b] = ends.map(|end| square_at(grid, end).map_or(Some(0), |square| filling.value(square)));
    a.is_some() && b.is_some() && a != b
}

/// A panel is a line under the grid.
fn draw_panel(panel: &Panel, layer: &Layer, filling: &Filling, picture: &mut Picture) {
    let text = |cell| filling.value(cell).map_or_else(|| Symbol::EMPTY.into(), |value| layer.text(value));
    let texts: Vec<_> = layer.cells().map(text).collect();
    let rows: Vec<String> = texts.chunks(panel.grid.width()).map(|row| row.join(" ")).collect();
    picture.caption(format_args!("{}: {}", panel.name, rows.join(" / ")));
}
