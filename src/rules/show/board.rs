//! From a puzzle to a board, which names and draws the layers' cells.

use std::sync::Arc;

use super::answer::square;
use super::reading::AnswerReader;
use super::{Face, Layer, Layers, Symbol, Unknowns};
use crate::Error;
use crate::definition::{Board, Filling, Sheet, Sign, Spelling, Surface, step_name};
use crate::engine::Cell;
use crate::grid::{Grid, Side};
use crate::picture::{Fill, Picture, Role};
use crate::rules::Puzzle;

/// What a board's hooks share.
struct Shown {
    layers: Layers,
    frame: Grid,
    sheet: Sheet,
}

impl Puzzle {
    /// The finished board. Its outcomes have an `answer`, unless that would only repeat their `grid`.
    ///
    /// # Errors
    /// The first thing that went wrong: a refusal, a limit, or a time-out.
    pub fn board(self) -> Result<Board, Error> {
        self.board_with(None)
    }

    /// A genre's board always has an `answer`, whose values leave out a `margin`.
    pub(in crate::rules) fn board_with(self, margin: Option<usize>) -> Result<Board, Error> {
        let mut layers = self.layers.take();
        let sheet = self.sheet.clone();
        let mut model = self.into_model()?;
        let end_of = |layers: &mut dyn Iterator<Item = &Layer>| layers.last().map_or(0, |layer| layer.cells.end);
        let named = 0..end_of(&mut layers.list.iter());
        model.set_visible(end_of(&mut layers.list.iter().filter(|layer| !layer.is_derived)));
        if layers.loose > 0 {
            model.project(named.clone().map(Cell::new))?;
        }
        let mut board = match layers.list.first().map(|layer| &layer.unknowns) {
            Some(Unknowns::Squares(symbols)) => Board::new(sheet.frame.clone(), model)
                .symbols_by_value(symbols.iter().map(|it| it.text.clone()).collect()),
            _ => Board::indirect(Some(sheet.frame.clone()), model),
        };
        board = board.layered(named.end);
        // The inside and outside of a loop are only a way to reason about its edges.
        let unspoken = layers.list.first().filter(|layer| layer.field.is_none()).map_or(0, |layer| layer.cells.end);
        board = board.unspoken(unspoken);
        board.shapes = std::mem::take(&mut layers.shapes);
        board.readings = std::mem::take(&mut layers.readings);
        let shown = Arc::new(Shown { layers, frame: sheet.frame.clone(), sheet });
        let [a, b, c, d, e, f, g, h] = [(); 8].map(|()| Arc::clone(&shown));
        Ok(board
            .name_some_cells(move |cell| a.name(cell))
            .name_values(move |cell, value| b.words(cell, value))
            .locate_cells(move |cell| c.squares(cell))
            .report(move |outcome, solution| d.layers.report(&d.frame, margin, solution, outcome))
            .read_answers_by(move |board, part, _| {
                AnswerReader { layers: &h.layers, sheet: &h.sheet, board, margin: margin.unwrap_or(0) }.read(part)
            })
            .spelt_by(shown)
            .draw_values(move |picture, filling| e.draw(picture, filling))
            .played_on(move || g.surfaces())
            .draw_clues(move |picture| {
                f.sheet.draw(picture);
                for (_, draw) in f.layers.drawings.iter().filter(|it| it.0.is_none()) {
                    draw(picture);
                }
            }))
    }
}

impl Spelling for Arc<Shown> {
    fn place(&self, cell: Cell) -> Option<String> {
        let (layer, place) = self.layers.find(cell)?;
        Some(match &layer.unknowns {
            Unknowns::Squares(_) => self.frame.name(Cell::new(place)),
            Unknowns::Strands { ends, .. } => step_name(ends[place]),
        })
    }

    fn value(&self, cell: Cell, value: u32) -> String {
        match self.layers.find(cell).map(|(layer, _)| &layer.unknowns) {
            Some(Unknowns::Squares(symbols)) if let Some(symbol) = symbols.get(value as usize) => symbol.text.clone(),
            _ => value.to_string(),
        }
    }
}

impl Shown {
    fn surfaces(&self) -> Vec<Surface> {
        let sign = |(symbol, value): (&Symbol, u32)| Sign {
            value,
            text: symbol.text.clone(),
            label: if matches!(symbol.face, Face::RegionSize) { &symbol.text } else { &symbol.words }.clone(),
            is_blank: symbol.face == Face::Blank,
        };
        let surface = |layer: &Layer| match &layer.unknowns {
            Unknowns::Squares(symbols) => Surface::Squares {
                first: layer.cells.start,
                area: layer.cells.len(),
                signs: symbols.iter().zip(0..).filter(|(symbol, _)| !symbol.text.is_empty()).map(sign).collect(),
                is_optional: layer.field.is_none(),
            },
            Unknowns::Strands { ends, are_walls, .. } => Surface::Strands {
                first: layer.cells.start,
                ends: ends.clone(),
                are_walls: *are_walls,
                is_optional: layer.field.is_none(),
            },
        };
        self.layers.list.iter().map(surface).collect()
    }

    fn name(&self, cell: Cell) -> Option<String> {
        let (layer, place) = self.layers.find(cell)?;
        Some(match &layer.unknowns {
            // A cell's bare name belongs to the first layer, whose values fill an outcome's `grid`.
            Unknowns::Squares(_)
                if layer.cells.start > 0
                    && let Unknowns::Squares(_) = self.layers.list[0].unknowns =>
            {
                format!("the mark in {}", self.frame.name(Cell::new(place)))
            }
            Unknowns::Squares(_) => self.frame.name(Cell::new(place)),
            Unknowns::Strands { ends, are_walls: true, .. } => {
                let (square, side) = self.side(ends[place])?;
                format!("the {side} side of {}", self.frame.name(square))
            }
            Unknowns::Strands { ends, .. } => step_name(ends[place]),
        })
    }

    fn words(&self, cell: Cell, value: u32) -> String {
        let words = self.layers.find(cell).and_then(|(layer, _)| match &layer.unknowns {
            Unknowns::Squares(symbols) => Some(symbols.get(value as usize)?.words.clone()),
            Unknowns::Strands { words, .. } => Some((*words.get(value as usize)?).to_owned()),
        });
        words.unwrap_or_else(|| value.to_string())
    }

    fn squares(&self, cell: Cell) -> Vec<Cell> {
        match self.layers.find(cell) {
            Some((Layer { unknowns: Unknowns::Strands { ends, .. }, .. }, place)) => {
                ends[place].iter().filter_map(|&end| square(&self.frame, end)).collect()
            }
            found => found.map(|(_, place)| Cell::new(place)).into_iter().collect(),
        }
    }

    /// A wall as a side of the first square of the board that is beside it.
    fn side(&self, [a, b]: [(usize, usize); 2]) -> Option<(Cell, Side)> {
        let sides = if a.0 == b.0 { [Side::Right, Side::Left] } else { [Side::Bottom, Side::Top] };
        [a, b].into_iter().zip(sides).find_map(|(end, side)| Some((square(&self.frame, end)?, side)))
    }

    fn draw(&self, picture: &mut Picture, filling: &Filling) {
        let marked = picture.marked_cells();
        for (index, layer) in self.layers.list.iter().enumerate() {
            let sizes = self.layers.region_sizes(index, &self.frame, |cell| filling.value(cell));
            for (place, cell) in layer.cells.clone().map(Cell::new).enumerate() {
                let at = Cell::new(place);
                let held = filling.get(cell);
                match (&layer.unknowns, held) {
                    (Unknowns::Squares(symbols), Some((value, role))) => match symbols.get(value as usize) {
                        Some(symbol) if symbol.face == Face::Shaded => _ = picture.fill(at, Fill::Shaded),
                        Some(symbol) if let Face::Mark(mark) = symbol.face => {
                            _ = (!marked[place]).then(|| picture.mark(at, mark))
                        }
                        _ if role != Role::Given && picture.has_given(at) => {}
                        Some(symbol) if symbol.face == Face::RegionSize && sizes[place] > 1 => {
                            _ = picture.text(at, sizes[place], role)
                        }
                        Some(symbol) if symbol.face == Face::Words => _ = picture.text(at, &symbol.words, role),
                        Some(symbol) if symbol.face != Face::Blank => _ = picture.text(at, &symbol.text, role),
                        _ => {}
                    },
                    (Unknowns::Strands { ends, are_walls: true, .. }, _) => {
                        let is_outline =
                            layer.is_derived && layer.field.is_some() && self.are_unlike(ends[place], filling);
                        let is_drawn = held.is_some_and(|held| held.0 == 1) || is_outline;
                        self.side(ends[place]).filter(|_| is_drawn).inspect(|&(at, side)| _ = picture.wall(at, side));
                    }
                    (Unknowns::Strands { ends, .. }, Some((strands, role))) => {
                        if let [Some(from), Some(to)] = ends[place].map(|end| square(&self.frame, end)) {
                            for _ in 0..strands {
                                picture.track(from, to, role);
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
        for (literal, draw) in &self.layers.drawings {
            if literal.is_some_and(|it| filling.value(it.cell()).is_some_and(|value| it.values().contains(value))) {
                draw(picture);
            }
        }
    }

    /// Whether two squares are known to differ in the first layer, in which the outside is 0.
    fn are_unlike(&self, ends: [(usize, usize); 2], filling: &Filling) -> bool {
        let [a, b] = ends.map(|end| square(&self.frame, end).map_or(Some(0), |cell| filling.value(cell)));
        a.zip(b).is_some_and(|(a, b)| a != b)
    }
}
