//! Showing the part of an answer that is not a digit on the grid: extra cells, and regions that were to be found.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::definition::{Board, Filling, Outcome};
use crate::engine::{Cell, Solution};
use crate::grid::Grid;
use crate::picture::Picture;
use crate::plugins::grid_kind::Panel;

pub(super) struct Beyond {
    pub(super) grid: Grid,
    pub(super) panels: Vec<Panel>,
    /// The neighbours that may share a region. Their unknowns are the last of the answer.
    pub(super) links: Vec<(Cell, Cell)>,
    pub(super) answer: usize,
}

impl Beyond {
    pub(super) fn show_on(self, board: Board) -> Board {
        let greatest = board.model().domain(Cell::new(0)).max().unwrap_or(0);
        let symbols: Vec<String> = (0..=greatest).map(|digit| board.symbol(digit)).collect();
        let board = board.layered(self.answer, Vec::new());
        let [names, values, squares, drawn, reported] = std::array::repeat(Arc::new(Shown { beyond: self, symbols }));
        board
            .name_some_cells(move |cell| names.name(cell))
            .name_values(move |cell, value| values.value(cell, value))
            .locate_cells(move |cell| squares.squares(cell))
            .draw_values(move |picture, filling| drawn.draw(picture, filling))
            .report(move |outcome, solution| reported.report(outcome, solution))
    }

    fn link(&self, cell: Cell) -> Option<(Cell, Cell)> {
        self.links.get(cell.index().checked_sub(self.answer - self.links.len())?).copied()
    }

    /// Each link with its unknown.
    fn unknowns(&self) -> impl Iterator<Item = (Cell, (Cell, Cell))> {
        (self.answer - self.links.len()..).map(Cell::new).zip(self.links.iter().copied())
    }
}

struct Shown {
    beyond: Beyond,
    /// For each digit from 0, how it is written.
    symbols: Vec<String>,
}

impl Shown {
    fn name(&self, cell: Cell) -> Option<String> {
        let Beyond { grid, panels, .. } = &self.beyond;
        match self.beyond.link(cell) {
            Some((a, b)) => Some(format!("the edge between {} and {}", grid.name(a), grid.name(b))),
            None if grid.contains(cell) => Some(grid.name(cell)),
            None => panels.iter().find_map(|panel| panel.name_of(cell)),
        }
    }

    fn value(&self, cell: Cell, value: u32) -> String {
        match (self.beyond.link(cell), value) {
            (Some(_), 0) => "a border".to_owned(),
            (Some(_), _) => "inside a region".to_owned(),
            (None, _) => self.symbols.get(value as usize).cloned().unwrap_or_default(),
        }
    }

    fn squares(&self, cell: Cell) -> Vec<Cell> {
        self.beyond.link(cell).map_or_else(Vec::new, |(a, b)| vec![a, b])
    }

    fn draw(&self, picture: &mut Picture, filling: &Filling) {
        for (cell, (digit, role)) in self.beyond.grid.cells().filter_map(|cell| Some((cell, filling.get(cell)?))) {
            picture.text(cell, self.value(cell, digit), role);
        }
        for (_, (a, b)) in self.beyond.unknowns().filter(|&(unknown, _)| filling.value(unknown) == Some(0)) {
            picture.border(a, b);
        }
        for panel in &self.beyond.panels {
            let symbol = |cell| filling.value(cell).map_or_else(|| ".".to_owned(), |digit| self.value(cell, digit));
            let symbols: Vec<String> = panel.cells().map(symbol).collect();
            let rows: Vec<String> = symbols.chunks(panel.grid.width()).map(|row| row.join(" ")).collect();
            picture.caption(format_args!("{}: {}", panel.name, rows.join(" / ")));
        }
    }

    fn report(&self, outcome: &mut Outcome, solution: &Solution) {
        let Beyond { grid, panels, links, .. } = &self.beyond;
        if !panels.is_empty() {
            let symbols = |panel: &Panel| panel.cells().map(|cell| self.value(cell, solution[cell])).collect();
            let extra: IndexMap<&str, Vec<String>> = panels.iter().map(|it| (&it.name[..], symbols(it))).collect();
            outcome.set_field("extra", extra);
        }
        if !links.is_empty() {
            let joined = self.beyond.unknowns().filter(|&(unknown, _)| solution[unknown] == 1).map(|(_, link)| link);
            let mut numbers = vec![0; grid.area()];
            for (region, number) in grid.joined(joined).iter().zip(1..) {
                region.iter().for_each(|cell| numbers[cell.index()] = number);
            }
            outcome.set_field("regions", numbers.chunks(grid.width()).collect::<Vec<_>>());
        }
    }
}
