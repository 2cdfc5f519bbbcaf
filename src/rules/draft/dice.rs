//! A draft's chance: dice that belong to cells, and the shapes that are rolled with them.

use super::{Answer, Draft};
use crate::analysis::Random;
use crate::definition::is_rectangle;
use crate::engine::Cell;
use crate::grid::Step;

/// All that a draft depends on.
#[derive(Clone)]
pub(super) struct Dice {
    seeds: Vec<u64>,
    /// How often each cell has rolled in this draft.
    rolls: Vec<u64>,
    /// What the draft that this one varies filled in, each time that it did, and what this one has.
    pub(super) earlier: Vec<Answer>,
    pub(super) answers: Vec<Answer>,
    /// Where it differs, and which of the answers is to differ there, if not the dice.
    pub(super) spot: Cell,
    pub(super) changed_answer: Option<usize>,
    /// For the choices in filling in.
    pub(super) seed: u64,
}

impl Dice {
    pub(super) fn new(cells: usize, random: &mut Random) -> Self {
        let seeds = (0..cells).map(|_| random.seed()).collect();
        let seed = random.seed();
        Self {
            seeds,
            rolls: vec![0; cells],
            earlier: vec![],
            answers: vec![],
            spot: Cell::new(0),
            changed_answer: None,
            seed,
        }
    }

    /// The ways to vary a draft that has been written: by each of its answers, and by its dice if it rolled any.
    pub(super) fn ways(&self) -> usize {
        self.answers.len() + usize::from(self.rolls.iter().any(|&rolls| rolls > 0))
    }

    /// The dice of such a draft, changed in one of those ways at one cell.
    pub(super) fn varied(&self, spot: Cell, way: usize, random: &mut Random) -> Self {
        let changed_answer = (way < self.answers.len()).then_some(way);
        let mut seeds = self.seeds.clone();
        let rolls = vec![0; self.seeds.len()];
        if changed_answer.is_none() {
            seeds[spot.index()] = random.seed();
        }
        Self { seeds, rolls, earlier: self.answers.clone(), answers: vec![], spot, changed_answer, seed: random.seed() }
    }

    /// A cell's seed, which a cell of a drawing that is larger than the board shares with another.
    fn seed_of(&mut self, cell: Cell) -> (u64, &mut u64) {
        let index = cell.index() % self.seeds.len();
        (self.seeds[index], &mut self.rolls[index])
    }
}

impl Draft<'_> {
    /// A random number below `sides`, for a choice that is about a cell. Each call gives another.
    pub fn roll(&self, cell: Cell, sides: usize) -> usize {
        let mut dice = self.dice.borrow_mut();
        let (seed, rolls) = dice.seed_of(cell);
        *rolls += 1;
        Random::new(seed.wrapping_add(*rolls)).below(sides)
    }

    /// One of some items, for a choice that is about a cell.
    pub fn choose<T>(&self, cell: Cell, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.roll(cell, items.len())))
    }

    /// Whether a cell is among about so many in a hundred, which look the same after half a turn. Each call agrees.
    pub fn is_picked(&self, cell: Cell, percent: usize) -> bool {
        let grid = self.grid();
        let margin = self.workshop.keys.margin;
        let mut dice = self.dice.borrow_mut();
        let (row, column) = grid.position(cell);
        let opposite = grid.cell((grid.height() + margin - 1).wrapping_sub(row), grid.width() + margin - 1 - column);
        let seeds = [cell, opposite.unwrap_or(cell)].map(|cell| {
            let (seed, rolls) = dice.seed_of(cell);
            *rolls = 1.max(*rolls);
            seed
        });
        Random::new(seeds[0].wrapping_add(seeds[1])).below(100) < percent
    }

    /// Divides the board into connected rooms, each in reading order. A room grows towards a size that is one of
    /// `sizes`, and only ever to cells that pass a test together. A cell that is left alone then joins a room if it can.
    pub fn rooms(&self, sizes: &[usize], test: impl Fn(&[Cell]) -> bool) -> Vec<Vec<Cell>> {
        self.grow_rooms(sizes, &test)
    }

    fn grow_rooms(&self, sizes: &[usize], test: &dyn Fn(&[Cell]) -> bool) -> Vec<Vec<Cell>> {
        let grid = self.grid();
        let largest = sizes.iter().copied().max().unwrap_or(1);
        let pairs = grid.pairs(&Step::SIDES).map(|(a, b)| (self.roll(a, 1 << 16), self.choose(a, sizes), a, b));
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_unstable();
        // Each room is filed under one of its cells, with the size that it is growing towards.
        let mut rooms: Vec<(Vec<Cell>, Option<usize>)> = grid.cells().map(|cell| (vec![cell], None)).collect();
        let mut homes: Vec<usize> = (0..grid.area()).collect();
        for is_last in [false, false, true] {
            for &(_, size, a, b) in &pairs {
                let [a, b] = [a, b].map(|cell| homes[cell.index()]);
                let aim = rooms[a].1.max(rooms[b].1).or(size.copied());
                let is_alone = rooms[a].1.and(rooms[b].1).is_none();
                let most = if is_last && is_alone { largest } else { aim.unwrap_or(1) };
                if a == b || rooms[a].0.len() + rooms[b].0.len() > most {
                    continue;
                }
                let mut cells = [&rooms[a].0[..], &rooms[b].0].concat();
                cells.sort_unstable();
                if test(&cells) {
                    for cell in std::mem::take(&mut rooms[b].0) {
                        homes[cell.index()] = a;
                    }
                    rooms[a] = (cells, aim);
                }
            }
        }
        let mut rooms: Vec<Vec<Cell>> = rooms.into_iter().map(|room| room.0).filter(|room| !room.is_empty()).collect();
        rooms.sort_unstable();
        rooms
    }

    /// As [`rooms`](Self::rooms), each of them a rectangle.
    pub fn rectangles(&self, sizes: &[usize]) -> Vec<Vec<Cell>> {
        self.rooms(sizes, |cells| is_rectangle(self.grid(), cells))
    }
}
