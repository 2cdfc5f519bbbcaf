//! Lays words out in straight lines, crossing where their letters agree.
//!
//! A word that has no free place takes the one that pushes out the least. A word grows heavier each time that it is
//! pushed out, so the hardest to place end up staying put. A place where it would spell an offensive word with its
//! neighbours is passed over: on a crowded board, moving a word afterwards makes as many of those as it mends.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::offensive::Screen;
use super::request::{Request, reversed};
use crate::Error;
use crate::analysis::Random;
use crate::engine::{Cell, Limits};
use crate::grid::Step;
use crate::read::excerpt;

/// A few places are tried first, which spreads the words out; many only if none of those is free.
const FEW_PLACES: usize = 48;
const MANY_PLACES: usize = 4096;

/// How many times words may be placed, besides `MOVES_EACH` times for each word.
const MOVES: usize = 8000;
const MOVES_EACH: usize = 20;

const AXES: [Step; 4] = [Step::RIGHT, Step::DOWN, Step::new(1, 1), Step::new(1, -1)];

/// How far along a line an offensive word is looked for. One that is longer is caught on the finished board.
const REACH: usize = 8;

/// How many words that did not fit an error names.
const MOST_NAMED: usize = 20;

pub(super) struct WordLayout<'a> {
    request: &'a Request<'a>,
    cells: Vec<Occupants>,
    /// For each word, its cells; empty while it waits.
    paths: Vec<Vec<Cell>>,
    weights: Vec<usize>,
    waiting: VecDeque<usize>,
    /// The placed letters that fall on a cell that another has taken.
    crossings: usize,
    /// The crossings that leave just the message's cells free, unless more are free even with none.
    wanted_crossings: Option<usize>,
    moves_left: usize,
}

/// The words that use a cell.
#[derive(Clone, Default)]
struct Occupants {
    /// The tile that they agree on. It means nothing while there are none.
    tile: usize,
    words: Vec<usize>,
}

/// Of two places, the one with the lesser rank is better: the weight pushed out, then how far the crossings fall short.
type Rank = (usize, usize);

impl<'a> WordLayout<'a> {
    pub(super) fn new(request: &'a Request<'a>) -> Self {
        let words = request.hosts.len();
        let letters = request.hosts.iter().map(|host| host.tiles.len()).sum::<usize>();
        let excess = (letters + request.message.len()).checked_sub(request.grid.cells().count());
        Self {
            request,
            cells: vec![Occupants::default(); request.grid.area()],
            paths: vec![Vec::new(); words],
            weights: vec![1; words],
            waiting: (0..words).collect(),
            crossings: 0,
            wanted_crossings: if request.message.is_empty() { None } else { excess },
            moves_left: MOVES + MOVES_EACH * words,
        }
    }

    /// The tile that a word has put on a cell.
    pub(super) fn tile(&self, cell: Cell) -> Option<&'a str> {
        let Occupants { tile, words } = &self.cells[cell.index()];
        (!words.is_empty()).then(|| self.request.tiles[*tile].as_str())
    }

    pub(super) fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.request.grid.cells().filter(|&cell| self.tile(cell).is_none())
    }

    /// Whether a straight run lies within one placed word.
    pub(super) fn hides(&self, run: &[Cell]) -> bool {
        let words_at = |cell: Cell| &self.cells[cell.index()].words;
        words_at(run[0]).iter().any(|word| words_at(run[run.len() - 1]).contains(word))
    }

    /// Takes up a word that uses a cell, or any word if none does.
    pub(super) fn lift_from(&mut self, cell: Cell, random: &mut Random) {
        let words = &self.cells[cell.index()].words;
        self.lift(words.get(random.below(words.len())).copied().unwrap_or_else(|| random.below(self.paths.len())));
    }

    /// Places every word that waits, with room left for the message.
    pub(super) fn complete(&mut self, random: &mut Random, limits: &Limits) -> Result<(), Error> {
        let mut fewest_waiting = self.waiting.clone();
        loop {
            limits.checkpoint()?;
            if self.waiting.len() < fewest_waiting.len() && (self.moves_left < MOVES || self.waiting.is_empty()) {
                fewest_waiting.clone_from(&self.waiting);
            }
            if self.waiting.is_empty() && self.suits_the_message() {
                return Ok(());
            }
            self.moves_left =
                self.moves_left.checked_sub(1).ok_or_else(|| self.no_room(fewest_waiting.iter().copied()))?;
            match self.waiting.pop_front() {
                Some(word) => self.place(word, random)?,
                None => self.lift(random.below(self.paths.len())),
            }
        }
    }

    /// An exact fit is sought for a while, and after that any with enough room.
    fn suits_the_message(&self) -> bool {
        self.wanted_crossings
            .is_none_or(|wanted| self.crossings == wanted || self.crossings > wanted && self.moves_left < MOVES / 2)
    }

    fn no_room(&self, words: impl ExactSizeIterator<Item = usize>) -> Error {
        let count = words.len();
        let mut names = Vec::new();
        for word in words.take(MOST_NAMED) {
            names.push(format!("\"{}\"", excerpt(self.request.hosts[word].word)));
        }
        if count > MOST_NAMED {
            names.push(format!("{} more", count - MOST_NAMED));
        }
        let what = match (names.is_empty(), self.wanted_crossings) {
            (true, _) => "the message".into(),
            (false, None) => names.join(", "),
            (false, Some(_)) => names.join(", ") + " beside the message",
        };
        Error::input(format!("found no room for {what}; use a larger grid, more directions or fewer words"))
    }

    fn place(&mut self, word: usize, random: &mut Random) -> Result<(), Error> {
        let grid = self.request.grid;
        let host = &self.request.hosts[word];
        let places = grid.area() * host.directions.len();
        let screen = self.request.screen.as_ref();
        let mut best = self.best_of(word, FEW_PLACES, false, screen, random);
        if best.is_none_or(|((weight, _), _)| weight > 0) || self.wanted_crossings.is_some() {
            best = self.best_of(word, places.min(MANY_PLACES), places <= MANY_PLACES, screen, random);
        }
        let best = best.or_else(|| self.best_of(word, places, true, None, random));
        let (_, (start, step)) = best.ok_or_else(|| self.no_room([word].into_iter()))?;
        self.paths[word] = self.run(start, step, host.tiles.len()).into_iter().flatten().collect();
        for (cell, &tile) in self.paths[word].clone().into_iter().zip(&host.tiles) {
            while self.tile(cell).is_some() && self.cells[cell.index()].tile != tile {
                let other = self.cells[cell.index()].words[0];
                self.weights[other] += 1;
                self.lift(other);
            }
            self.crossings += usize::from(self.tile(cell).is_some());
            self.cells[cell.index()].tile = tile;
            self.cells[cell.index()].words.push(word);
        }
        Ok(())
    }

    /// The best of some places, taken in order or at random, that pass any `screen`. Chance breaks ties.
    fn best_of(
        &self,
        word: usize,
        count: usize,
        in_order: bool,
        screen: Option<&Screen>,
        random: &mut Random,
    ) -> Option<(Rank, (Cell, Step))> {
        let area = self.request.grid.area();
        let directions = &self.request.hosts[word].directions;
        let mut pushed = Vec::new();
        let mut ranked = Vec::new();
        for index in 0..count {
            let index = if in_order { index } else { random.below(area * directions.len()) };
            let start = Cell::new(index % area);
            let step = directions[index / area];
            if let Some(rank) = self.rank(word, start, step, &mut pushed) {
                ranked.push(Reverse((rank, random.below(1 << 20), index)));
            }
        }
        let mut ranked = BinaryHeap::from(ranked);
        while let Some(Reverse((rank, _, index))) = ranked.pop() {
            let start = Cell::new(index % area);
            let step = directions[index / area];
            if screen.is_none_or(|screen| !self.offends(word, start, step, screen)) {
                return Some((rank, (start, step)));
            }
        }
        None
    }

    /// Whether a word in this place would spell an offensive word with the letters that are there already.
    fn offends(&self, word: usize, start: Cell, step: Step, screen: &Screen) -> bool {
        let tiles = &self.request.hosts[word].tiles;
        let path: Vec<Cell> = self.run(start, step, tiles.len()).into_iter().flatten().collect();
        let along = self.spells_one(screen, path[0], tiles, path[path.len() - 1], step);
        let mut new_cells = path.iter().zip(tiles).filter(|&(&cell, _)| self.tile(cell).is_none());
        let across = || AXES.into_iter().filter(|&axis| axis != step && axis != reversed(step));
        along || new_cells.any(|(&cell, &tile)| across().any(|axis| self.spells_one(screen, cell, &[tile], cell, axis)))
    }

    /// Whether some tiles from `first` to `last` would spell one, either way, together with those placed beyond them.
    fn spells_one(&self, screen: &Screen, first: Cell, tiles: &[usize], last: Cell, step: Step) -> bool {
        let beyond = |end: Cell, step: Step| {
            let placed = self.request.grid.ray(end, step).take(REACH).take_while(|&cell| self.tile(cell).is_some());
            placed.map(|cell| self.cells[cell.index()].tile).collect::<Vec<usize>>()
        };
        let before = beyond(first, reversed(step));
        let after = beyond(last, step);
        if before.is_empty() && after.is_empty() {
            return false;
        }
        let mut line: Vec<usize> = before.iter().rev().chain(tiles).chain(&after).copied().collect();
        let crosses_an_end = |line: &[usize], ahead: usize| {
            let ends = [ahead, ahead + tiles.len()];
            screen.spans(line).into_iter().any(|(from, to)| ends.iter().any(|&end| from < end && end <= to))
        };
        let forwards = crosses_an_end(&line, before.len());
        line.reverse();
        forwards || crosses_an_end(&line, after.len())
    }

    /// `None` if the word would leave the grid.
    fn rank(&self, word: usize, start: Cell, step: Step, pushed: &mut Vec<usize>) -> Option<Rank> {
        let tiles = &self.request.hosts[word].tiles;
        let mut crossings = 0;
        pushed.clear();
        for (cell, tile) in self.run(start, step, tiles.len())?.zip(tiles) {
            if !self.request.grid.contains(cell) {
                return None;
            }
            let occupants = &self.cells[cell.index()];
            if occupants.words.is_empty() {
                continue;
            }
            if occupants.tile == *tile {
                crossings += 1;
            } else {
                pushed.extend(&occupants.words);
            }
        }
        let is_new = |&at: &usize| !pushed[..at].contains(&pushed[at]);
        let weight = (0..pushed.len()).filter(is_new).map(|at| self.weights[pushed[at]]).sum();
        let shortfall =
            self.wanted_crossings.map_or(tiles.len() - crossings, |wanted| wanted.abs_diff(self.crossings + crossings));
        Some((weight, shortfall))
    }

    /// The cells of a straight run, holes included, unless it ends off the grid.
    fn run(&self, start: Cell, step: Step, length: usize) -> Option<impl Iterator<Item = Cell> + use<>> {
        let grid = self.request.grid;
        let length = length as isize;
        grid.step(start, Step::new(step.down() * (length - 1), step.right() * (length - 1)))?;
        let stride = step.down() * grid.width() as isize + step.right();
        Some((0..length).map(move |at| Cell::new(start.index().wrapping_add_signed(at * stride))))
    }

    fn lift(&mut self, word: usize) {
        if self.paths[word].is_empty() {
            return;
        }
        for cell in std::mem::take(&mut self.paths[word]) {
            let words = &mut self.cells[cell.index()].words;
            words.retain(|&other| other != word);
            self.crossings -= usize::from(!words.is_empty());
        }
        self.waiting.push_back(word);
    }
}
