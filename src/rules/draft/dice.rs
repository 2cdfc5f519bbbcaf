//! A draft's random choices. Each cell has a seed of its own, so a new seed changes only the choices about that cell.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Answer, Draft};
use crate::analysis::{Random, Symmetry};
use crate::engine::Cell;

/// What each roll adds to a seed. It is odd and irregular.
const ROLL_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// All that a draft depends on.
#[derive(Clone)]
pub(super) struct Dice {
    seeds: Vec<u64>,
    /// How often each cell has rolled in this draft.
    rolls: Vec<u64>,
    has_rolled: bool,
    /// Whether each cell has had an odd number of new seeds.
    are_toggled: Vec<bool>,
    /// The answers of the draft that this one varies, in the order in which it filled them in.
    pub(super) earlier: Vec<Answer>,
    /// This draft's, so far.
    pub(super) answers: Vec<Answer>,
    /// The same for the rooms that are [reshaped](Draft::reshaped).
    pub(super) earlier_rooms: Option<Rc<Vec<Vec<Cell>>>>,
    pub(super) rooms: Option<Rc<Vec<Vec<Cell>>>>,
    /// The cells at which it is to differ from the earlier draft, and what is changed there.
    pub(super) spots: Vec<Cell>,
    pub(super) change: Change,
    /// For the choices in filling in.
    pub(super) seed: u64,
}

/// A way to vary a draft.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Answer(usize),
    Rooms,
    Seeds,
}

impl Dice {
    pub(super) fn new(cells: usize, random: &mut Random) -> Self {
        let seeds = (0..cells).map(|_| random.seed()).collect();
        let seed = random.seed();
        Self {
            seeds,
            rolls: vec![0; cells],
            has_rolled: false,
            are_toggled: vec![false; cells],
            earlier: vec![],
            answers: vec![],
            spots: vec![],
            change: Change::Seeds,
            earlier_rooms: None,
            rooms: None,
            seed,
        }
    }

    /// The ways to vary a draft that has been written: by each of its answers, by any rooms that it reshapes, and by its
    /// dice if it rolled any.
    pub(super) fn ways(&self) -> usize {
        self.answers.len() + usize::from(self.rooms.is_some()) + usize::from(self.has_rolled)
    }

    /// The dice of such a draft, changed in one of those ways at some cells.
    pub(super) fn varied(&self, spots: Vec<Cell>, way: usize, random: &mut Random) -> Self {
        let change = match way.checked_sub(self.answers.len()) {
            None => Change::Answer(way),
            Some(0) if self.rooms.is_some() => Change::Rooms,
            Some(_) => Change::Seeds,
        };
        let mut seeds = self.seeds.clone();
        let mut are_toggled = self.are_toggled.clone();
        if change == Change::Seeds {
            for spot in &spots {
                seeds[spot.index()] = random.seed();
                are_toggled[spot.index()] ^= true;
            }
        }
        Self {
            rolls: vec![0; seeds.len()],
            has_rolled: false,
            earlier: self.answers.clone(),
            answers: vec![],
            seed: random.seed(),
            seeds,
            are_toggled,
            spots,
            change,
            earlier_rooms: self.rooms.clone(),
            rooms: None,
        }
    }

    pub(super) fn changes_next_answer(&self) -> bool {
        self.change == Change::Answer(self.answers.len())
    }

    /// A cell's seed, which a cell of a drawing that is larger than the board shares with another.
    fn seed_of(&mut self, cell: Cell) -> (u64, &mut u64) {
        self.has_rolled = true;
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
        Random::once_below(seed.wrapping_add(rolls.wrapping_mul(ROLL_STRIDE)), sides)
    }

    /// One of some items, for a choice that is about a cell.
    pub fn choose<T>(&self, cell: Cell, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: SmallVec<[T; 8]> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.roll(cell, items.len())))
    }

    /// A choice about a cell that is false in a first draft, and changes each time that the draft is varied there.
    pub(crate) fn is_toggled(&self, cell: Cell) -> bool {
        let mut dice = self.dice.borrow_mut();
        dice.has_rolled = true;
        dice.are_toggled.get(cell.index()) == Some(&true)
    }

    /// The cells of the board in a random order.
    pub fn shuffled(&self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.grid().cells());
        cells.sort_by_cached_key(|&cell| self.roll(cell, 1 << 16));
        cells
    }

    /// Whether a cell is among about so many in a hundred. Each call agrees. They keep to the symmetry that was asked
    /// for, or else look the same after half a turn.
    pub fn is_picked(&self, cell: Cell, percent: usize) -> bool {
        self.is_picked_under(self.workshop.asked_symmetry.unwrap_or(Symmetry::HalfTurn), cell, percent)
    }

    /// The same, but they keep only to the symmetry that the puzzle's clues must have, which may be none.
    pub fn has_clue(&self, cell: Cell, percent: usize) -> bool {
        self.is_picked_under(self.workshop.symmetry(), cell, percent)
    }

    fn is_picked_under(&self, symmetry: Symmetry, cell: Cell, percent: usize) -> bool {
        let mut dice = self.dice.borrow_mut();
        let seed = match symmetry {
            Symmetry::None => dice.seed_of(cell).0,
            _ => self.orbit(symmetry, cell).map(|image| dice.seed_of(image).0).fold(0, u64::wrapping_add),
        };
        Random::once_below(seed, 100) < percent
    }

    /// The cells that need a clue if one has, itself among them, for the symmetry of the puzzle.
    pub fn images(&self, cell: Cell) -> Vec<Cell> {
        self.orbit(self.workshop.symmetry(), cell).collect()
    }

    fn orbit(&self, symmetry: Symmetry, cell: Cell) -> impl Iterator<Item = Cell> {
        let grid = self.grid();
        let (row, column) = grid.position(cell);
        // A cell of the margin, or of a larger drawing, is alone.
        let is_inside = grid.contains(cell) && row.min(column) >= self.workshop.margin();
        let margin = if is_inside { self.workshop.margin() } else { 0 };
        let symmetry = if is_inside { symmetry } else { Symmetry::None };
        let width = grid.width() - margin;
        let orbit =
            symmetry.orbit((row - margin) * width + column - margin, grid.height().max(row + 1) - margin, width);
        orbit.into_iter().map(move |place| Cell::new((place / width + margin) * grid.width() + place % width + margin))
    }

    /// For each cell of the board, which of some groups it has been chosen for, if any. Each group has one of its own
    /// cells chosen, and as many as can keep to the symmetry of the puzzle.
    pub fn one_in_each(&self, groups: &[Vec<Cell>]) -> Vec<Option<usize>> {
        let homes = self.homes(groups);
        let mut chosen = vec![None; homes.len()];
        let mut is_done = vec![false; groups.len()];
        let mut cells = self.shuffled();
        cells.retain(|cell| homes[cell.index()].is_some());
        if self.workshop.symmetry() != Symmetry::None {
            // The smallest groups have the least choice.
            cells.sort_by_key(|cell| homes[cell.index()].map(|group| groups[group].len()));
        }
        for symmetry in [self.workshop.symmetry(), Symmetry::None] {
            for &cell in &cells {
                let open = |image: Cell| homes[image.index()].filter(|&group| !is_done[group]);
                let Some(owners) = self.orbit(symmetry, cell).map(open).collect::<Option<Vec<_>>>() else { continue };
                if (1..owners.len()).all(|later| !owners[..later].contains(&owners[later])) {
                    for (image, group) in self.orbit(symmetry, cell).zip(owners) {
                        chosen[image.index()] = Some(group);
                        is_done[group] = true;
                    }
                }
            }
        }
        chosen
    }

    /// For each cell of the board, the place in a list of the group that has it.
    pub(super) fn homes(&self, groups: &[Vec<Cell>]) -> Vec<Option<usize>> {
        let mut homes = vec![None; self.grid().area()];
        for (group, cells) in groups.iter().enumerate() {
            for cell in cells.iter().filter(|&&cell| self.grid().contains(cell)) {
                homes[cell.index()] = Some(group);
            }
        }
        homes
    }
}
