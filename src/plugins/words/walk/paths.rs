//! The state that word rules narrow: a path on a board, and the ways on from it.

use std::fmt;

use bitvec::vec::BitVec;

use crate::engine::{Cell, State};
use crate::grid::Step;
use crate::plugins::words::Letters;
use gridwright_core::kernels::letters::Strings;

/// The [`State`] of a word search: a path that grows one cell at a time.
///
/// A rule sees every path from its first cell on. It can return a [`Conflict`](crate::engine::Conflict), which drops
/// the path and all that extend it; rule out some of the next steps; or say that no word may end here.
///
/// ```
/// use gridwright::engine::{Conflict, Constraint};
/// use gridwright::words::{Finder, PathView, Paths, WordList};
///
/// struct NeverUp;
///
/// impl Constraint<Paths> for NeverUp {
///     fn narrow(&self, view: &mut PathView<'_>) -> Result<(), Conflict> {
///         view.keep_steps(|step, _| step.down() >= 0);
///         Ok(())
///     }
/// }
///
/// let finder = Finder::new(WordList::new(["top", "pot"])?).rule(NeverUp);
/// assert_eq!(finder.words(&"to\n.p".parse()?), ["top"]);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Paths;

impl State for Paths {
    type Setup = PathSetup;
    type View<'a> = PathView<'a>;
}

/// What a word rule is handed before the search. There is nothing that it must declare.
#[derive(Debug)]
#[non_exhaustive]
pub struct PathSetup;

/// A board as one word list sees it.
pub(crate) struct Terrain<'a> {
    pub letters: &'a Letters,
    /// Each tile in the list's symbols; empty where no word can go.
    pub codes: Strings,
    /// For each cell, a bit for each of `Step::KING` that leads to a cell with a code.
    exits: Vec<u8>,
    /// What each of `Step::KING` adds to a cell's index.
    offsets: [isize; 8],
}

impl<'a> Terrain<'a> {
    pub fn new(letters: &'a Letters, codes: Strings) -> Self {
        let height = letters.grid().height();
        let width = letters.grid().width();
        let mut exits = Vec::with_capacity(height * width);
        for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
            exits.push(directions(|step| {
                let row = row.wrapping_add_signed(step.down());
                let column = column.wrapping_add_signed(step.right());
                row < height && column < width && !codes.bytes(row * width + column).is_empty()
            }));
        }
        let offsets = Step::KING.map(|step| step.down() * width as isize + step.right());
        Self { letters, codes, exits, offsets }
    }

    /// The cell that one of its exits leads to.
    #[inline]
    pub fn beyond(&self, cell: Cell, direction: usize) -> Cell {
        Cell::new(cell.index().wrapping_add_signed(self.offsets[direction]))
    }
}

/// A bit for each of `Step::KING` that passes a test.
#[inline]
pub(crate) fn directions(mut test: impl FnMut(Step) -> bool) -> u8 {
    Step::KING.iter().rev().fold(0, |bits, &step| bits << 1 | u8::from(test(step)))
}

/// A path, with its cells as a set too.
pub(crate) struct Trail {
    cells: Vec<Cell>,
    used: BitVec,
}

impl Trail {
    pub fn new(terrain: &Terrain<'_>) -> Self {
        Self { cells: Vec::new(), used: BitVec::repeat(false, terrain.codes.len()) }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline]
    pub fn uses(&self, cell: Cell) -> bool {
        const BITS: usize = usize::BITS as usize;
        let word = self.used.as_raw_slice().get(cell.index() / BITS);
        word.is_some_and(|word| word >> (cell.index() % BITS) & 1 != 0)
    }

    /// Keeps the first `kept` cells and adds one.
    #[inline]
    pub fn branch(&mut self, kept: usize, cell: Cell) {
        for dropped in self.cells.drain(kept..) {
            self.used.set(dropped.index(), false);
        }
        self.used.set(cell.index(), true);
        self.cells.push(cell);
    }
}

/// What the rules leave open at the end of a path.
#[derive(Clone, Copy)]
pub(crate) struct Onward {
    /// A bit for each of `Step::KING`.
    pub steps: u8,
    pub may_end: bool,
}

/// A path of at least one cell, and what may come next. See [`Paths`] for an example.
pub struct PathView<'a> {
    pub(super) terrain: &'a Terrain<'a>,
    pub(super) trail: &'a Trail,
    /// The trie node of the letters so far.
    pub(super) prefix: u32,
    pub(crate) onward: Onward,
}

impl<'a> PathView<'a> {
    #[inline]
    pub(crate) fn new(terrain: &'a Terrain<'a>, trail: &'a Trail, prefix: u32) -> Self {
        let steps = trail.cells.last().map_or(0, |last| terrain.exits[last.index()]);
        Self { terrain, trail, prefix, onward: Onward { steps, may_end: true } }
    }

    /// The cells that the path may still step to.
    pub(crate) fn next_cells(&self) -> impl Iterator<Item = Cell> {
        let open = (0..Step::KING.len()).filter(|direction| self.onward.steps >> direction & 1 != 0);
        open.map(|direction| self.terrain.beyond(self.last(), direction))
    }

    /// The board.
    #[inline]
    pub fn letters(&self) -> &'a Letters {
        self.terrain.letters
    }

    /// The cells so far, from the word's first.
    #[inline]
    pub fn path(&self) -> &'a [Cell] {
        &self.trail.cells
    }

    /// The cell that the path has reached.
    #[inline]
    pub fn last(&self) -> Cell {
        self.trail.cells[self.trail.cells.len() - 1]
    }

    /// The step that led to the last cell, unless that is also the first.
    pub fn last_step(&self) -> Option<Step> {
        let &[from, to] = self.path().last_chunk()?;
        Some(self.letters().grid().offset(from, to))
    }

    /// Rules out each next step for which `keep`, given the step and the cell that it leads to, is false.
    #[inline]
    pub fn keep_steps(&mut self, mut keep: impl FnMut(Step, Cell) -> bool) {
        let last = self.last();
        let mut untested = self.onward.steps;
        while untested != 0 {
            let direction = untested.trailing_zeros() as usize;
            untested &= untested - 1;
            let kept = keep(Step::KING[direction], self.terrain.beyond(last, direction));
            self.onward.steps ^= u8::from(!kept) << direction;
        }
    }

    /// Says that no word may end here, though the path may go on.
    #[inline]
    pub fn forbid_end(&mut self) {
        self.onward.may_end = false;
    }
}

impl fmt::Debug for PathView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathView").field("path", &self.path()).finish_non_exhaustive()
    }
}
