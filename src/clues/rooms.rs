//! The rooms that a puzzle's borders make.

use indexmap::IndexMap;

use super::Text;
use crate::engine::Cell;
use crate::grid::{Grid, Step};

/// The rooms that a puzzle's borders make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rooms {
    rooms: Vec<Vec<Cell>>,
    /// For each cell, its room.
    places: Vec<Option<usize>>,
    borders: Vec<(Cell, Cell)>,
    /// What each room's first cell is written as, where that is kept.
    pub(super) names: Vec<String>,
}

impl Rooms {
    /// The rooms that lie between the neighbours that are `parted`.
    pub(crate) fn new(grid: &Grid, parted: impl Fn(Cell, Cell) -> bool) -> Self {
        let (borders, open): (Vec<_>, Vec<_>) = grid.pairs(&Step::SIDES).partition(|&(a, b)| parted(a, b));
        Self::listed(grid, grid.joined(open), borders)
    }

    /// The rooms whose cells are all written alike, wherever they lie.
    pub(super) fn by_name<'a>(grid: &Grid, name: impl Fn(Cell) -> &'a str) -> Self {
        let mut rooms: IndexMap<&str, Vec<Cell>> = IndexMap::new();
        for cell in grid.cells() {
            rooms.entry(name(cell)).or_default().push(cell);
        }
        let borders = grid.pairs(&Step::SIDES).filter(|&(a, b)| name(a) != name(b)).collect();
        Self::listed(grid, rooms.into_values().collect(), borders)
    }

    fn listed(grid: &Grid, rooms: Vec<Vec<Cell>>, borders: Vec<(Cell, Cell)>) -> Self {
        let mut places = vec![None; grid.area()];
        for (at, room) in rooms.iter().enumerate() {
            for cell in room.iter() {
                places[cell.index()] = Some(at);
            }
        }
        Self { rooms, places, borders, names: Vec::new() }
    }

    /// The rooms by their first cells, each in reading order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Cell]> + Clone {
        self.rooms.iter().map(Vec::as_slice)
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.rooms.len()
    }

    /// Whether the puzzle has none.
    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty()
    }

    /// The place in the list of the room that a cell is in. A block is in none.
    pub fn place(&self, cell: Cell) -> Option<usize> {
        *self.places.get(cell.index())?
    }

    /// The room that a cell is in, which is empty for a block.
    pub fn of(&self, cell: Cell) -> &[Cell] {
        self.place(cell).map_or(&[], |place| &self.rooms[place])
    }

    /// Whether a border lies between two cells.
    pub fn are_parted(&self, a: Cell, b: Cell) -> bool {
        self.borders.binary_search(&(a.min(b), a.max(b))).is_ok()
    }

    /// Each two neighbours with a border between them, in order. A few may be in one room.
    pub fn borders(&self) -> &[(Cell, Cell)] {
        &self.borders
    }

    /// A name for each cell's room, as short as can be, and unlike those of the rooms beside it.
    pub(crate) fn letters(&self) -> Vec<Text> {
        const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        let mut earlier_neighbours = vec![Vec::new(); self.len()];
        for &(a, b) in &self.borders {
            if let (Some(a), Some(b)) = (self.place(a), self.place(b))
                && a != b
            {
                earlier_neighbours[a.max(b)].push(a.min(b));
            }
        }
        // Each name is a place among the letters, or past them a number.
        let mut names: Vec<usize> = Vec::new();
        for (room, neighbours) in earlier_neighbours.iter().enumerate() {
            let mut choices = (0..LETTERS.len()).map(|next| (room + next) % LETTERS.len()).chain(LETTERS.len()..);
            names.extend(choices.find(|&name| neighbours.iter().all(|&other| names[other] != name)));
        }
        let written = |name: usize| LETTERS.get(name..=name).map_or_else(|| name.to_string().into(), Text::Borrowed);
        self.places.iter().map(|place| place.map_or(".".into(), |room| written(names[room]))).collect()
    }
}
