//! A sudoku with its pencil marks, indexed both by cell and by house.

use std::ops::Range;
use std::rc::Rc;

use super::Step;
use crate::engine::{Limits, Values};

/// The sorts of house.
pub(super) const BOX: usize = 0;
pub(super) const ROW: usize = 1;
pub(super) const COLUMN: usize = 2;

/// A digit in a cell. Cells count from 0, row by row, and digits from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub cell: usize,
    pub digit: u32,
}

/// Something of which exactly one candidate is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    Cell(usize),
    /// A house and a digit.
    Place(usize, u32),
}

/// Houses are numbered boxes first, then rows, then columns. A cell's place in a house is its seat.
struct HouseTables {
    size: usize,
    /// The cells of each house in turn.
    seats: Vec<usize>,
    /// Each cell's box, row and column, with its seat in each.
    homes: Vec<[(usize, u32); 3]>,
}

#[derive(Clone)]
pub(super) struct CandidateGrid {
    tables: Rc<HouseTables>,
    /// Empty for a filled cell.
    candidates: Vec<Values>,
    /// For each house and digit, the seats where the digit is a candidate.
    places: Vec<Values>,
    /// For each house, the seats of its empty cells.
    open: Vec<Values>,
    /// The names of the digits from 1. Without them, steps are not put into words.
    symbols: Option<Rc<[String]>>,
    /// What its boxes are called, if they are crooked.
    pub regions: Option<Rc<[String]>>,
    /// The row and the column of its first cell, where it is part of a larger board.
    pub origin: (usize, usize),
    pub unique: bool,
    pub limits: Limits,
}

impl CandidateGrid {
    /// A board with these digits (0 for a blank), which must not clash.
    pub fn new(box_height: usize, box_width: usize, digits: impl IntoIterator<Item = u32>) -> Self {
        let size = box_height * box_width;
        let box_of = |cell: usize| cell / size / box_height * box_height + cell % size / box_width;
        Self::of_regions(size, box_of, digits)
    }

    /// The same, where the boxes may have any shape. They count from 0, and each has a cell for each digit.
    pub fn of_regions(size: usize, box_of: impl Fn(usize) -> usize, digits: impl IntoIterator<Item = u32>) -> Self {
        let mut tables = HouseTables { size, seats: vec![0; 3 * size * size], homes: Vec::with_capacity(size * size) };
        let mut seated = vec![0; size];
        for (row, column) in (0..size).flat_map(|row| (0..size).map(move |column| (row, column))) {
            let own_box = box_of(row * size + column);
            let homes = [(own_box, seated[own_box]), (size + row, column), (2 * size + column, row)];
            seated[own_box] += 1;
            for (house, seat) in homes.iter() {
                tables.seats[house * size + seat] = row * size + column;
            }
            tables.homes.push(homes.map(|(house, seat)| (house, seat as u32)));
        }
        let seats = Values::below(size as u32);
        let mut board = CandidateGrid {
            tables: Rc::new(tables),
            candidates: vec![seats.shifted(1); size * size],
            places: vec![seats; 3 * size * size],
            open: vec![seats; 3 * size],
            symbols: None,
            regions: None,
            origin: (0, 0),
            unique: false,
            limits: Limits::new(),
        };
        for (cell, digit) in digits.into_iter().enumerate().filter(|&(_, digit)| digit != 0) {
            board.place(Candidate { cell, digit });
        }
        board
    }

    /// Allows the techniques that hold only for a puzzle with one solution.
    pub fn known_unique(self) -> Self {
        CandidateGrid { unique: true, ..self }
    }

    /// Has each step put into words, with these names for the digits from 1.
    pub fn worded(self, symbols: impl IntoIterator<Item = String>) -> Self {
        CandidateGrid { symbols: Some(symbols.into_iter().collect()), ..self }
    }

    /// Has its cells and lines named as on a larger board, where it starts at this row and column.
    pub fn at(self, row: usize, column: usize) -> Self {
        CandidateGrid { origin: (row, column), ..self }
    }

    /// Has the long searches give up, finding nothing, once the limits are reached.
    pub fn within(self, limits: &Limits) -> Self {
        CandidateGrid { limits: limits.clone(), ..self }
    }

    pub fn is_full(&self) -> bool {
        self.open[..self.size()].iter().all(|seats| seats.is_empty())
    }

    pub fn apply(&mut self, step: &Step) {
        for &candidate in step.removed.iter() {
            self.remove(candidate);
        }
        if let Some(candidate) = step.placed {
            self.place(candidate);
        }
    }

    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.candidates[cell] -= Values::only(digit);
        for (house, seat) in self.tables.homes[cell] {
            self.places[house * self.tables.size + digit as usize - 1] -= Values::only(seat);
        }
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        for digit in self.candidates[cell].iter() {
            self.remove(Candidate { cell, digit });
        }
        for (house, seat) in self.tables.homes[cell] {
            self.open[house] -= Values::only(seat);
            for seat in self.places(house, digit) {
                self.remove(Candidate { cell: self.cell_at(house, seat), digit });
            }
        }
    }

    pub fn candidates(&self, cell: usize) -> Values {
        self.candidates[cell]
    }

    pub fn size(&self) -> usize {
        self.tables.size
    }

    pub fn cells(&self) -> Range<usize> {
        0..self.candidates.len()
    }

    pub fn digits(&self) -> Range<u32> {
        1..self.size() as u32 + 1
    }

    pub fn houses(&self) -> Range<usize> {
        0..3 * self.size()
    }

    pub fn is_box(&self, house: usize) -> bool {
        house < self.size()
    }

    /// [`BOX`], [`ROW`] or [`COLUMN`]: the index into [`homes`](Self::homes).
    pub fn sort_of(&self, house: usize) -> usize {
        house / self.size()
    }

    /// The cell's box, row and column.
    #[inline]
    pub fn homes(&self, cell: usize) -> [usize; 3] {
        let [(in_box, _), (row, _), (column, _)] = self.tables.homes[cell];
        [in_box, row, column]
    }

    pub fn cell_at(&self, house: usize, seat: u32) -> usize {
        self.tables.seats[house * self.size() + seat as usize]
    }

    pub fn cells_at(&self, house: usize, seats: Values) -> impl Iterator<Item = usize> + Clone {
        seats.iter().map(move |seat| self.cell_at(house, seat))
    }

    pub fn open(&self, house: usize) -> Values {
        self.open[house]
    }

    pub fn places(&self, house: usize, digit: u32) -> Values {
        self.places[house * self.size() + digit as usize - 1]
    }

    /// The cells of a house where a digit is a candidate.
    pub fn holders(&self, house: usize, digit: u32) -> impl Iterator<Item = usize> + Clone {
        self.cells_at(house, self.places(house, digit))
    }

    pub fn options(&self, item: Item) -> impl Iterator<Item = Candidate> {
        let members = match item {
            Item::Cell(cell) => self.candidates[cell],
            Item::Place(house, digit) => self.places(house, digit),
        };
        members.iter().map(move |member| match item {
            Item::Cell(cell) => Candidate { cell, digit: member },
            Item::Place(house, digit) => Candidate { cell: self.cell_at(house, member), digit },
        })
    }

    #[inline]
    pub fn is_in(&self, cell: usize, house: usize) -> bool {
        self.homes(cell).contains(&house)
    }

    /// Whether two different cells share a house.
    #[inline]
    pub fn sees(&self, a: usize, b: usize) -> bool {
        a != b && [BOX, ROW, COLUMN].iter().any(|&sort| self.homes(a)[sort] == self.homes(b)[sort])
    }

    /// The house of one sort that holds all the cells.
    pub fn shared_house(&self, sort: usize, mut cells: impl Iterator<Item = usize>) -> Option<usize> {
        let house = self.homes(cells.next()?)[sort];
        cells.all(|cell| self.homes(cell)[sort] == house).then_some(house)
    }

    /// The candidates for `digit` that see every one of the cells.
    pub fn seeing_all(&self, digit: u32, cells: &[usize]) -> Vec<Candidate> {
        let near = self.homes(cells[0]).into_iter().flat_map(|house| self.holders(house, digit));
        let seeing = near.filter(|&cell| cells.iter().all(|&other| self.sees(cell, other)));
        seeing.map(|cell| Candidate { cell, digit }).collect()
    }

    /// The candidates of some cells that are among `digits`.
    pub fn among(&self, cells: impl IntoIterator<Item = usize>, digits: Values) -> Vec<Candidate> {
        let of_cell = |cell: usize| (self.candidates[cell] & digits).iter().map(move |digit| Candidate { cell, digit });
        cells.into_iter().flat_map(of_cell).collect()
    }

    pub fn symbols(&self) -> Option<&[String]> {
        self.symbols.as_deref()
    }
}
