//! Showing the part of an answer that is not a digit on the grid: extra cells, and regions that were to be found.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::Error;
use crate::definition::{Board, Filling, Outcome, Part, Spelling, Work, document};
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
        let board = board.layered(self.answer);
        let [names, values, squares, drawn, reported, read, spelt] =
            std::array::repeat(Arc::new(Shown { beyond: self, symbols }));
        board
            .name_some_cells(move |cell| names.name(cell))
            .name_values(move |cell, value| values.words(cell, value))
            .locate_cells(move |cell| squares.squares(cell))
            .draw_values(move |picture, filling| drawn.draw(picture, filling))
            .report(move |outcome, solution| reported.report(outcome, solution))
            .read_answers_by(move |board, part, _| read.read(board, part))
            .spelt_by(spelt)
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

/// The edge between two squares is a wall, which is drawn where they are not linked.
impl Spelling for Arc<Shown> {
    fn place(&self, cell: Cell) -> Option<String> {
        let grid = &self.beyond.grid;
        self.beyond.link(cell).map(|(a, b)| format!("{}-{}", grid.name(a), grid.name(b)))
    }

    fn value(&self, cell: Cell, value: u32) -> String {
        if self.beyond.link(cell).is_some() { u32::from(value == 0).to_string() } else { self.words(cell, value) }
    }
}

impl Shown {
    fn read(&self, board: &Board, part: &Part<'_>) -> Result<Work, Error> {
        match part {
            Part::Field("extra", value) => self.read_extra(&document::decode(value)?).map_err(|it| it.at_key("extra")),
            Part::Field("regions", value) if !self.beyond.links.is_empty() => {
                self.read_regions(&document::decode::<Vec<Vec<usize>>>(value)?).map_err(|it| it.at_key("regions"))
            }
            _ => board.read_plain_part(part),
        }
    }

    fn read_extra(&self, groups: &IndexMap<String, Vec<String>>) -> Result<Work, Error> {
        let mut work = Work::default();
        for (name, texts) in groups {
            let panel = self.beyond.panels.iter().find(|it| it.name == *name && it.cells().count() == texts.len());
            let panel = panel.ok_or_else(|| Error::input("no group has this name and this many cells").at_key(name))?;
            for (cell, text) in panel.cells().zip(texts) {
                let digit = self.symbols.iter().rposition(|symbol| symbol == text);
                let misfit = || Error::input("a symbol is not one of the digits").at_key(name);
                work.entries.push((cell, digit.ok_or_else(misfit)? as u32));
            }
        }
        Ok(work)
    }

    /// The regions may be numbered in any order.
    fn read_regions(&self, rows: &[Vec<usize>]) -> Result<Work, Error> {
        let grid = &self.beyond.grid;
        if rows.len() != grid.height() || rows.iter().any(|row| row.len() != grid.width()) {
            return Err(Error::input("they are not of the grid's size"));
        }
        let numbers = rows.concat();
        let are_joined = |&(a, b): &(Cell, Cell)| numbers[a.index()] == numbers[b.index()];
        let regions = grid.joined(self.beyond.links.iter().copied().filter(are_joined));
        if regions.len() != BTreeSet::from_iter(&numbers).len() {
            return Err(Error::input("a region is in several pieces"));
        }
        Ok(Work::of(self.beyond.unknowns().map(|(unknown, link)| (unknown, u32::from(are_joined(&link))))))
    }

    fn name(&self, cell: Cell) -> Option<String> {
        let Beyond { grid, panels, .. } = &self.beyond;
        match self.beyond.link(cell) {
            Some((a, b)) => Some(format!("the edge between {} and {}", grid.name(a), grid.name(b))),
            None if grid.contains(cell) => Some(grid.name(cell)),
            None => panels.iter().find_map(|panel| panel.name_of(cell)),
        }
    }

    fn words(&self, cell: Cell, value: u32) -> String {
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
            picture.text(cell, self.words(cell, digit), role);
        }
        for (_, (a, b)) in self.beyond.unknowns().filter(|&(unknown, _)| filling.value(unknown) == Some(0)) {
            picture.border(a, b);
        }
        for panel in &self.beyond.panels {
            let symbol = |cell| filling.value(cell).map_or_else(|| ".".to_owned(), |digit| self.words(cell, digit));
            let symbols: Vec<String> = panel.cells().map(symbol).collect();
            let rows: Vec<String> = symbols.chunks(panel.grid.width()).map(|row| row.join(" ")).collect();
            picture.caption(format_args!("{}: {}", panel.name, rows.join(" / ")));
        }
    }

    fn report(&self, outcome: &mut Outcome, solution: &Solution) {
        let Beyond { grid, panels, links, .. } = &self.beyond;
        if !panels.is_empty() {
            let symbols = |panel: &Panel| panel.cells().map(|cell| self.words(cell, solution[cell])).collect();
            let extra: IndexMap<&str, Vec<String>> = panels.iter().map(|it| (&it.name[..], symbols(it))).collect();
            outcome.set_field("extra", extra);
        }
        if !links.is_empty() {
            let joined = self.beyond.unknowns().filter(|&(unknown, _)| solution[unknown] == 1).map(|(_, link)| link);
            let mut numbers = vec![0; grid.area()];
            for (region, number) in grid.joined(joined).iter().zip(1..) {
                for cell in region.iter() {
                    numbers[cell.index()] = number;
                }
            }
            outcome.set_field("regions", numbers.chunks(grid.width()).collect::<Vec<_>>());
        }
    }
}
