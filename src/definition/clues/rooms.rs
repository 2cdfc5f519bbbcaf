//! Rooms, and the edges between cells as a definition names them.

use crate::Error;
use crate::engine::Cell;
use crate::grid::{Grid, Step};

/// The rooms that a puzzle's borders make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rooms {
    rooms: Vec<Vec<Cell>>,
    /// For each cell, its room.
    places: Vec<Option<usize>>,
    borders: Vec<(Cell, Cell)>,
}

impl Rooms {
    /// The rooms that lie between the neighbours that are `parted`.
    pub(crate) fn new(grid: &Grid, parted: impl Fn(Cell, Cell) -> bool) -> Self {
        let (borders, open): (Vec<_>, Vec<_>) = grid.pairs(&Step::SIDES).partition(|&(a, b)| parted(a, b));
        let rooms = grid.joined(open);
        let mut places = vec![None; grid.area()];
        for (at, room) in rooms.iter().enumerate() {
            for cell in room.iter() {
                places[cell.index()] = Some(at);
            }
        }
        Self { rooms, places, borders }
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
    pub(crate) fn letters(&self) -> Vec<String> {
        const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        let mut earlier = vec![Vec::new(); self.len()];
        for (a, b) in self.borders.iter().filter_map(|&(a, b)| self.place(a).zip(self.place(b))) {
            earlier[a.max(b)].extend((a != b).then_some(a.min(b)));
        }
        let mut names: Vec<usize> = Vec::new();
        for (room, beside) in earlier.iter().enumerate() {
            let mut choices = (0..LETTERS.len()).map(|next| (room + next) % LETTERS.len()).chain(LETTERS.len()..);
            names.extend(choices.find(|&name| beside.iter().all(|&other| names[other] != name)));
        }
        let name = |room: usize| LETTERS.get(names[room]).map_or(names[room].to_string(), |&it| char::from(it).into());
        self.places.iter().map(|place| place.map_or(".".to_owned(), name)).collect()
    }
}

/// `r1c1-r1c2`, for two rows and columns from 1.
pub(crate) fn step_name([a, b]: [(usize, usize); 2]) -> String {
    format!("r{}c{}-r{}c{}", a.0, a.1, b.0, b.1)
}

/// The single steps of a straight stretch.
pub(crate) fn steps([from, to]: [(usize, usize); 2]) -> impl Iterator<Item = [(usize, usize); 2]> + Clone {
    let down = (from.0..to.0).map(move |row| [(row, from.1), (row + 1, from.1)]);
    down.chain((from.1..to.1).map(move |column| [(from.0, column), (from.0, column + 1)]))
}

/// The steps between neighbours that a text such as `r1c1-r1c4-r3c4` takes, each as two rows and columns from 1, the
/// earlier first. It may go one past the rim of the grid.
pub(crate) fn chains(text: &str, grid: &Grid) -> Result<Vec<[(usize, usize); 2]>, Error> {
    let spot = |name: &str| {
        let numbers = name.trim().strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        let spot = numbers.and_then(|(row, column)| row.parse().ok().zip(column.parse().ok()));
        let spot = spot.filter(|&(row, column)| row <= grid.height() + 1 && column <= grid.width() + 1);
        spot.ok_or_else(|| grid.parse_cell(name).err().unwrap_or_else(|| Error::input("this is not a cell")))
    };
    let corners: Vec<(usize, usize)> = text.split('-').map(spot).collect::<Result<_, _>>()?;
    let mut steps = Vec::new();
    for &[a, b] in corners.array_windows() {
        let from = a.min(b);
        let to = a.max(b);
        if (from.0 == to.0) == (from.1 == to.1) {
            return Err(Error::input(format!("{} is not along a row or a column", step_name([a, b]))));
        }
        steps.extend(self::steps([from, to]));
    }
    if steps.is_empty() { Err(Error::input("write two cells or more, like \"r1c1-r1c2\"")) } else { Ok(steps) }
}
