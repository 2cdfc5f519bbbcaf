//! The cell-per-letter model, for long words on repetitive boards, where a walk would try every path before saying no.
//!
//! One word is placed at a time. Each of its tiles has a set of cells, which adjacency, distinctness, a matching and
//! the board's cut cells narrow. The search fixes one tile at a time, and restarts when it runs long.

mod blocks;
mod matching;
mod rules;
mod search;
mod slots;
mod splits;

use indexmap::IndexMap;

use super::Finder;
use super::walk::Terrain;
use crate::engine::{Cell, Driver, End, Limits, Stats};
use rules::Obeys;
use search::Placing;
use slots::{Lattice, Slots};
use splits::Splits;

/// The model's memory grows with tiles times cells, and its undo log with the square of the tiles.
const MOST_BITS: usize = 1 << 28;
const MOST_TILES: usize = 2048;

/// What became of a word.
pub(crate) enum Verdict {
    Found(Vec<Cell>),
    Absent,
    /// The model would not fit in memory, so the word stays with the walk.
    TooLarge,
    Stopped(End),
}

/// For each code on the board, the cells that carry it.
type Stock<'a> = IndexMap<&'a [u8], Vec<Cell>>;

/// Places words on one board.
pub(crate) struct Placer<'a> {
    obeys: Obeys<'a>,
    limits: &'a Limits,
    lattice: Lattice,
    stock: Stock<'a>,
    stats: Stats,
}

impl<'a> Placer<'a> {
    pub(crate) fn new(finder: &'a Finder, terrain: &'a Terrain<'a>, limits: &'a Limits) -> Self {
        let mut stock = Stock::new();
        for index in 0..terrain.codes.len() {
            stock.entry(terrain.codes.bytes(index)).or_default().push(Cell::new(index));
        }
        let lattice = Lattice::new(terrain.letters.grid(), finder.moves);
        Self { obeys: Obeys { rules: &finder.rules, terrain }, limits, lattice, stock, stats: Stats::default() }
    }

    pub(crate) fn stats(&self) -> Stats {
        self.stats
    }

    /// Looks for the word with this code, in each way of cutting it into the board's tiles.
    pub(crate) fn place(&mut self, code: &[u8]) -> Verdict {
        let mut splits = Driver::within(Splits::new(code, &self.stock), self.limits);
        let mut stats = Stats::default();
        let mut verdicts = splits.by_ref().map(|tiles| self.place_tiles(&tiles, &mut stats));
        let verdict = verdicts.find(|verdict| !matches!(verdict, Verdict::Absent));
        self.stats += stats;
        verdict.unwrap_or_else(|| absent_unless_stopped(splits.end()))
    }

    /// Each attempt breaks ties in a new way and may take half as many guesses again, so one of them ends.
    fn place_tiles(&self, tiles: &[usize], stats: &mut Stats) -> Verdict {
        if tiles.len() > MOST_TILES || tiles.len().saturating_mul(self.lattice.spots()) > MOST_BITS {
            return Verdict::TooLarge;
        }
        let mut slots = Slots::new(&self.lattice, tiles.iter().map(|&tile| self.stock[tile].as_slice()));
        let (mut attempt, mut budget) = (0, 2 * tiles.len() as u64 + 64);
        loop {
            let mut driver = Driver::within(Placing::new(&mut slots, self.obeys, attempt, budget), self.limits);
            let path = driver.next();
            *stats += driver.stats();
            match path {
                Some(path) => return Verdict::Found(path),
                None if driver.end() == Some(End::Exhausted) && driver.search().gave_up() => {}
                None => return absent_unless_stopped(driver.end()),
            }
            (attempt, budget) = (attempt + 1, budget.saturating_add(budget / 2));
        }
    }
}

fn absent_unless_stopped(end: Option<End>) -> Verdict {
    end.filter(|&end| end != End::Exhausted).map_or(Verdict::Absent, Verdict::Stopped)
}
