//! The keys that hold a player's moves: how they are read, and how they are written.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value};

use super::surface::Ends;
use super::{Play, Sign, Surface};
use crate::Error;
use crate::definition::{Board, Fault, Work, chains, document, step_name, steps};
use crate::engine::Cell;
use crate::grid::Grid;
use crate::read::listed;

pub(in crate::definition) const NAMES: [&str; 4] = ["entries", "drawn", "chosen", "crossed"];

fn list(keys: &Map<String, Value>, key: &str) -> Result<Vec<String>, Error> {
    keys.get(key).map_or(Ok(Vec::new()), document::decode).map_err(|error| error.at_key(key))
}

/// The squares of each item of `chosen`.
pub(super) fn paths(keys: &Map<String, Value>, grid: &Grid) -> Result<IndexSet<Vec<Cell>>, Error> {
    list(keys, "chosen")?.iter().map(|path| grid.parse_cells(path)).collect()
}

impl Board {
    /// Adds the entries that the keys `drawn`, `chosen` and `crossed` hold.
    pub(crate) fn read_moves(mut self, keys: &Map<String, Value>) -> Result<Self, Error> {
        for key in NAMES[1..].iter().copied().filter(|&key| keys.contains_key(key)) {
            let work = self.read_list(key, &list(keys, key)?).map_err(|error| error.at_key(key))?;
            self = self.with_work(work);
        }
        Ok(self)
    }

    fn read_list(&self, key: &str, texts: &[String]) -> Result<Work, Error> {
        let surfaces = self.surfaces();
        match (key, &surfaces[..]) {
            ("chosen" | "crossed", [options @ Surface::Options(_)]) => {
                let find = |(index, text): (usize, &String)| {
                    self.find_option(options, text).map_err(|error| error.at_key(format!("[{index}]")))
                };
                let cells: IndexSet<Cell> = texts.iter().enumerate().map(find).collect::<Result<_, _>>()?;
                Ok(Work::of(cells.into_iter().map(|cell| (cell, u32::from(key == "chosen")))))
            }
            ("chosen", _) => Err(Error::input("this puzzle has no options to choose")),
            ("crossed", _) => Ok(Work::of(self.count_steps(&surfaces, texts)?.into_keys().map(|cell| (cell, 0)))),
            _ => {
                let mut work = Work::default();
                for (cell, mut tally) in self.count_steps(&surfaces, texts)? {
                    // Runs may overlap where no line can be double.
                    if self.model().domain(cell).max() == Some(1) {
                        for times in tally.times.iter_mut() {
                            *times = (*times).min(1);
                        }
                    }
                    self.add_strand(cell, &tally, &mut work);
                }
                Ok(work)
            }
        }
    }

    /// An answer's list of lines or of walls. It has each step as many times as it is drawn, and the rest are not.
    pub(crate) fn read_strands(&self, are_wanted: impl Fn(bool) -> bool, texts: &[String]) -> Result<Work, Error> {
        let mut surfaces = self.surfaces();
        surfaces.retain(|surface| matches!(surface, Surface::Strands { are_walls, .. } if are_wanted(*are_walls)));
        let tallies = self.count_steps(&surfaces, texts)?;
        let mut work = Work::default();
        for cell in surfaces.iter().flat_map(Surface::cells) {
            match tallies.get(&cell) {
                Some(tally) => self.add_strand(cell, tally, &mut work),
                None => work.entries.push((cell, 0)),
            }
        }
        Ok(work)
    }

    /// Each line or wall that the texts name some step of.
    fn count_steps(&self, surfaces: &[Surface], texts: &[String]) -> Result<IndexMap<Cell, Tally>, Error> {
        let grid = self.grid().ok_or_else(|| Error::input("this puzzle has no grid to draw on"))?;
        let mut owners = HashMap::new();
        for (cell, ends) in surfaces.iter().flat_map(Surface::strands) {
            owners.extend(steps(ends).enumerate().map(|(place, step)| (step, (cell, ends, place))));
        }
        let mut tallies = IndexMap::new();
        for (index, text) in texts.iter().enumerate() {
            let locate = |error: Error| error.at_key(format!("[{index}]"));
            for step in chains(text, grid).map_err(locate)? {
                let none = || locate(Error::input(format!("this puzzle has no line or wall at {}", step_name(step))));
                let &(cell, ends, place) = owners.get(&step).ok_or_else(none)?;
                tallies.entry(cell).or_insert_with(|| Tally { ends, times: vec![0; steps(ends).count()] }).times
                    [place] += 1;
            }
        }
        Ok(tallies)
    }

    /// A line counts only as often as all its steps are drawn.
    fn add_strand(&self, cell: Cell, tally: &Tally, work: &mut Work) {
        let allowed = self.model().domain(cell).max().unwrap_or(0);
        let whole = tally.times.iter().copied().min().unwrap_or(0).min(allowed);
        if whole > 0 {
            work.entries.push((cell, whole));
        }
        let most = tally.times.iter().copied().max().unwrap_or(0);
        let words = if most > allowed {
            format!("drawn {most} times")
        } else if most > whole {
            let drawn = steps(tally.ends).zip(&tally.times).filter(|&(_, &times)| times > whole);
            format!("drawn only in part, at {}", listed(drawn.map(|(step, _)| step_name(step)), "and"))
        } else {
            return;
        };
        work.faults.push(Fault {
            rule: self.name(cell),
            cells: vec![self.place(cell)],
            squares: self.squares(cell),
            words,
        });
    }
}

/// How many times each step of a line is named.
struct Tally {
    ends: Ends,
    times: Vec<u32>,
}

impl Play {
    /// The keys that have something to hold.
    pub(super) fn written(&self) -> Map<String, Value> {
        let mut drawn = Vec::new();
        let mut crossed = Vec::new();
        for (cell, ends) in self.surfaces.iter().flat_map(Surface::strands) {
            match self.entries.get(&cell) {
                Some(0) => crossed.push(step_name(ends)),
                Some(&times) => drawn.extend(std::iter::repeat_n(step_name(ends), times as usize)),
                None => {}
            }
        }
        crossed.extend(self.options_at(0));
        let lists = [("drawn", drawn), ("chosen", self.chosen()), ("crossed", crossed)];
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(key, list)| (key, list.into()));
        let entries = self.drawing().map(|text| ("entries", text.into()));
        entries.into_iter().chain(lists).map(|(key, value)| (key.to_owned(), value)).collect()
    }

    pub(super) fn chosen(&self) -> Vec<String> {
        let paths = self.grid.iter().flat_map(|grid| self.paths.iter().map(|path| grid.names(path)));
        paths.chain(self.options_at(1)).collect()
    }

    fn options_at(&self, value: u32) -> Vec<String> {
        let (Some(board), [Surface::Options(_)]) = (&self.board, &self.surfaces[..]) else { return Vec::new() };
        self.entries.iter().filter(|entry| *entry.1 == value).map(|(&cell, _)| board.option_name(cell)).collect()
    }

    /// The symbol that the player has put in a square. It is empty only once it is so in every layer.
    pub(super) fn symbol_at(&self, square: Cell) -> Option<&str> {
        let layers = || self.square_layers().map(|(first, signs)| (Cell::new(first + square.index()), signs));
        let entered = || layers().filter_map(|(cell, signs)| Sign::of(signs, *self.entries.get(&cell)?));
        let is_settled = || layers().all(|(cell, _)| self.held(cell).is_some());
        entered().find(|&text| text != Sign::EMPTY).or_else(|| entered().find(|_| is_settled()))
    }

    pub(super) fn notes_at(&self, square: Cell) -> Vec<&str> {
        let Some((first, signs)) = self.square_layers().next() else { return Vec::new() };
        let marks = self.marks.get(&Cell::new(first + square.index()));
        marks.iter().flat_map(|marks| marks.iter()).filter_map(|value| Sign::of(signs, value)).collect()
    }

    /// The key `entries`, unless it would be all blank.
    fn drawing(&self) -> Option<String> {
        let grid = self.grid.as_ref()?;
        let texts = || self.square_layers().flat_map(|(_, signs)| Sign::texts(signs));
        let blank = if texts().any(|text| text == Sign::EMPTY) { "?" } else { Sign::EMPTY };
        let separator = if texts().any(|text| text.chars().nth(1).is_some()) { "," } else { "" };
        let token = |square| match (self.symbol_at(square), self.notes_at(square)) {
            (Some(symbol), _) => symbol.to_owned(),
            (None, notes) if notes.is_empty() => blank.to_owned(),
            (None, notes) => format!("{{{}}}", notes.join(separator)),
        };
        let tokens: Vec<String> = (0..grid.area()).map(Cell::new).map(token).collect();
        let rows = || tokens.chunks(grid.width()).map(|row| row.join(" ") + "\n").collect();
        tokens.iter().any(|token| token != blank).then(rows)
    }
}
