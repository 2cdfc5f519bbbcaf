//! The cell-per-letter model, for long words on repetitive boards, where a walk would try every path before saying no.
//!
//! One word is placed at a time. Each of its tiles has a set of cells, which adjacency, distinctness, a matching and
//! the board's cut cells narrow. The search fixes one tile at a time.
//!
//! A choice here costs as much as a thousand steps of the walk, which is the faster on some boards. So the model gets
//! a word for one bounded attempt at a time, and the walk goes on in between.

mod blocks;
mod crossing;
mod matching;
mod rules;
mod search;
mod slots;
mod splits;

use std::collections::HashMap;

use indexmap::IndexMap;

use super::Finder;
use super::walk::Terrain;
use crate::engine::{Cell, Driver, End, Limits, Stats};
use rules::Obeys;
use search::{Effort, Placing};
use slots::{Lattice, Slots};
use splits::Splits;

/// The model's memory grows with tiles times cells, and its undo log with the square of the tiles.
const MOST_BITS: usize = 1 << 28;
const MOST_TILES: usize = 2048;

/// By now an attempt's budget has no end.
const MOST_ATTEMPTS: u32 = 128;

/// What became of one attempt at a word.
pub(crate) enum Verdict {
    Found(Vec<Cell>),
    Absent,
    /// The attempt ran out, or the model would not fit in memory. It cost about as much as so many steps of the walk.
    Open(u64),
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
    /// Whether a word that starts with an absent word is absent too. Not so "quit" and "q" if "qu" is one tile.
    pub absence_carries: bool,
    /// How many attempts each open word has had.
    attempts: HashMap<&'a [u8], u32>,
    stats: Stats,
}

impl<'a> Placer<'a> {
    pub(crate) fn new(finder: &'a Finder, terrain: &'a Terrain<'a>, limits: &'a Limits) -> Self {
        let mut stock = Stock::new();
        for index in 0..terrain.codes.len() {
            stock.entry(terrain.codes.bytes(index)).or_default().push(Cell::new(index));
        }
        let is_long = |cell: Cell| finder.list.fold(terrain.letters.tile(cell)).chars().nth(1).is_some();
        let has_long_tiles = stock.iter().any(|(code, cells)| !code.is_empty() && is_long(cells[0]));
        Self {
            obeys: Obeys { rules: &finder.rules, terrain },
            limits,
            lattice: Lattice::new(terrain.letters.grid(), finder.moves),
            stock,
            absence_carries: finder.rules.is_empty() && !has_long_tiles,
            attempts: HashMap::new(),
            stats: Stats::default(),
        }
    }

    pub(crate) fn stats(&self) -> Stats {
        self.stats
    }

    /// Makes the next attempt at the word with this code, in each way of cutting it into the board's tiles.
    /// Each attempt breaks ties in a new way, and may make half as many choices again as the last.
    pub(crate) fn place(&mut self, code: &'a [u8]) -> Verdict {
        let attempt = self.attempts.get(code).copied().unwrap_or(0);
        let budget = (0..attempt).fold(2 * code.len() as u64 + 64, |budget, _| budget.saturating_add(budget / 2));
        let mut effort = Effort { attempt, choices_left: budget };
        let mut stats = Stats::default();
        let mut splits = Driver::within(Splits::new(code, &self.stock), self.limits);
        let verdict = loop {
            let Some(tiles) = splits.next() else { break absent_unless_stopped(splits.end()) };
            let verdict = self.place_tiles(&tiles, &mut effort, &mut stats);
            if !matches!(verdict, Verdict::Absent) {
                break verdict;
            }
        };
        self.stats += stats;
        if !matches!(verdict, Verdict::Open(_)) {
            return verdict;
        }
        self.attempts.insert(code, attempt.saturating_add(1).min(MOST_ATTEMPTS));
        Verdict::Open((budget - effort.choices_left).saturating_mul(2 * (code.len() * self.lattice.words) as u64))
    }

    fn place_tiles(&self, tiles: &[usize], effort: &mut Effort, stats: &mut Stats) -> Verdict {
        if tiles.len() > MOST_TILES || tiles.len().saturating_mul(self.lattice.spots()) > MOST_BITS {
            return Verdict::Open(0);
        }
        let slots = Slots::new(&self.lattice, tiles.iter().map(|&tile| self.stock[tile].as_slice()));
        let mut driver = Driver::within(Placing::new(slots, self.obeys, effort), self.limits);
        let path = driver.next();
        let end = driver.end();
        *stats += driver.stats();
        match path {
            Some(path) => Verdict::Found(path),
            None if end == Some(End::Exhausted) && driver.search().gave_up() => Verdict::Open(0),
            None => absent_unless_stopped(end),
        }
    }
}

fn absent_unless_stopped(end: Option<End>) -> Verdict {
    end.filter(|&end| end != End::Exhausted).map_or(Verdict::Absent, Verdict::Stopped)
}
