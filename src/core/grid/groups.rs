//! The groups of cells that rules apply to. Each leaves out the holes.

use std::hash::Hash;

use indexmap::IndexMap;
use smallvec::{SmallVec, smallvec};

use super::{Grid, Side, Step};
use crate::engine::Cell;

impl Grid {
    /// One row, from the left.
    pub fn row(&self, row: usize) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.width);
        cells.extend((0..self.width).filter_map(|column| self.cell(row, column)));
        cells
    }

    /// One column, from the top.
    pub fn column(&self, column: usize) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.height);
        cells.extend((0..self.height).filter_map(|row| self.cell(row, column)));
        cells
    }

    /// Every row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.height).map(|row| self.row(row))
    }

    /// Every column, from the left.
    pub fn columns(&self) -> impl Iterator<Item = Vec<Cell>> {
        (0..self.width).map(|column| self.column(column))
    }

    /// Every row and then every column, each with a label such as "row 3".
    pub fn lines(&self) -> impl Iterator<Item = (String, Vec<Cell>)> {
        let rows = self.rows().zip(1..).map(|(cells, number)| (format!("row {number}"), cells));
        rows.chain(self.columns().zip(1..).map(|(cells, number)| (format!("column {number}"), cells)))
    }

    /// The row or column that a clue outside the grid looks along, nearest cell first.
    pub fn line_from(&self, side: Side, index: usize) -> Vec<Cell> {
        let mut cells = if matches!(side, Side::Top | Side::Bottom) { self.column(index) } else { self.row(index) };
        if matches!(side, Side::Bottom | Side::Right) {
            cells.reverse();
        }
        cells
    }

    /// The diagonals that start at the top left and top right corners.
    #[doc(hidden)]
    pub fn main_diagonals(&self) -> [Vec<Cell>; 2] {
        let length = self.height.min(self.width);
        [
            (0..length).filter_map(|row| self.cell(row, row)).collect(),
            (0..length).filter_map(|row| self.cell(row, self.width - 1 - row)).collect(),
        ]
    }

    /// Every diagonal in both directions, each from its top.
    pub fn diagonals(&self) -> impl Iterator<Item = Vec<Cell>> {
        let falling = self.regions(|row, column| row + self.width - column).into_iter();
        falling.chain(self.regions(|row, column| row + column))
    }

    /// The cells grouped by a key of their row and column, in the order of each group's first cell.
    ///
    /// ```
    /// let grid = gridwright::grid::Grid::new(6, 6)?;
    /// let boxes = grid.regions(|row, column| (row / 2, column / 3));
    /// assert_eq!(grid.name(boxes[1][0]), "r1c4");
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    pub fn regions<K: Hash + Eq, F: FnMut(usize, usize) -> K>(&self, mut key: F) -> Vec<Vec<Cell>> {
        self.regions_by(&mut key)
    }

    fn regions_by<K: Hash + Eq>(&self, key: &mut dyn FnMut(usize, usize) -> K) -> Vec<Vec<Cell>> {
        let mut regions: IndexMap<K, Vec<Cell>, foldhash::fast::RandomState> = IndexMap::default();
        for cell in self.cells() {
            let (row, column) = self.position(cell);
            regions.entry(key(row, column)).or_default().push(cell);
        }
        regions.into_values().collect()
    }

    /// The groups that the links join the cells into, in the order of each group's first cell.
    ///
    /// ```
    /// use gridwright::grid::{Grid, Step};
    ///
    /// let (grid, colours) = (Grid::new(1, 4)?, ['a', 'a', 'b', 'a']);
    /// let alike = grid.pairs(&Step::SIDES).filter(|(a, b)| colours[a.index()] == colours[b.index()]);
    /// assert_eq!(grid.joined(alike).len(), 3);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    pub fn joined(&self, links: impl IntoIterator<Item = (Cell, Cell)>) -> Vec<Vec<Cell>> {
        fn leader(leaders: &mut [usize], mut index: usize) -> usize {
            while leaders[index] != index {
                leaders[index] = leaders[leaders[index]];
                index = leaders[index];
            }
            index
        }
        let mut leaders: Vec<usize> = (0..self.area()).collect();
        for (a, b) in links.into_iter().filter(|&(a, b)| self.contains(a) && self.contains(b)) {
            let a = leader(&mut leaders, a.index());
            let b = leader(&mut leaders, b.index());
            leaders[a.max(b)] = a.min(b);
        }
        // A group's leader is its first cell.
        let mut places = vec![0; self.area()];
        let mut groups: Vec<Vec<Cell>> = Vec::new();
        for cell in self.cells() {
            let first = leader(&mut leaders, cell.index());
            if first == cell.index() {
                places[first] = groups.len();
                groups.push(Vec::new());
            }
            groups[places[first]].push(cell);
        }
        groups
    }

    /// A cell, and all that are joined to it by the sides of cells that pass a test, from the nearest on.
    pub fn reach(&self, cell: Cell, test: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let mut found = Vec::with_capacity(self.area().min(64));
        let mut next = 0;
        let mut is_seen: SmallVec<[bool; 256]> = smallvec![false; self.area()];
        found.push(cell);
        if let Some(seen) = is_seen.get_mut(cell.index()) {
            *seen = true;
        }
        while let Some((row, column)) = found.get(next).map(|&from| self.position(from)) {
            let beside =
                [(row.wrapping_sub(1), column), (row, column.wrapping_sub(1)), (row, column + 1), (row + 1, column)];
            for to in beside.into_iter().filter_map(|(row, column)| self.cell(row, column)) {
                if !std::mem::replace(&mut is_seen[to.index()], true) && test(to) {
                    found.push(to);
                }
            }
            next += 1;
        }
        found
    }

    /// Every block of this size that lies wholly on the grid, each in reading order.
    pub fn windows(&self, height: usize, width: usize) -> impl Iterator<Item = Vec<Cell>> {
        let fits = (1..=self.height).contains(&height) && (1..=self.width).contains(&width);
        self.cells().filter_map(move |corner| {
            if !fits {
                return None;
            }
            let (top, left) = self.position(corner);
            self.cell(top + height - 1, left + width - 1)?;
            (0..height * width).map(|index| self.cell(top + index / width, left + index % width)).collect()
        })
    }

    /// Every square block that lies wholly on the grid, with its side, from the smallest up.
    pub fn squares(&self) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        let sides = (1..=self.height.min(self.width)).take_while(|&side| self.windows(side, side).next().is_some());
        sides.flat_map(|side| self.windows(side, side).map(move |cells| (side, cells)))
    }

    /// Each longest line of cells that goes on by `step`, from the rim or a hole to the next.
    pub fn stretches(&self, step: Step) -> impl Iterator<Item = Vec<Cell>> {
        let starts = self.cells().filter(move |&cell| self.step(cell, -step).is_none());
        starts.map(move |start| [start].into_iter().chain(self.ray(start, step)).collect())
    }

    /// For each point where grid lines meet, row by row and the rim included, the four cells round it in reading order.
    pub fn points(&self) -> impl Iterator<Item = [Option<Cell>; 4]> {
        let points = (0..=self.height).flat_map(|row| (0..=self.width).map(move |column| (row, column)));
        points.map(|(row, column)| {
            [(1, 1), (1, 0), (0, 1), (0, 0)]
                .map(|(up, left)| self.cell(row.wrapping_sub(up), column.wrapping_sub(left)))
        })
    }

    /// The cells that share a side with one of some cells and are not among them, in reading order.
    pub fn bordering(&self, cells: &[Cell]) -> Vec<Cell> {
        let mut inside = cells.to_vec();
        inside.sort_unstable();
        let beside = cells.iter().flat_map(|&cell| self.neighbours(cell, &Step::SIDES));
        let mut outside: Vec<Cell> = beside.filter(|cell| inside.binary_search(cell).is_err()).collect();
        outside.sort_unstable();
        outside.dedup();
        outside
    }

    /// The cells that are one of `steps` from `cell`.
    pub fn neighbours(&self, cell: Cell, steps: &[Step]) -> impl Iterator<Item = Cell> {
        steps.iter().filter_map(move |&step| self.step(cell, step))
    }

    /// The cells met by repeating `step` from `cell`, which is left out, as far as the edge or a hole.
    pub fn ray(&self, cell: Cell, step: Step) -> impl Iterator<Item = Cell> {
        let advance = move |&from: &Cell| self.step(from, step).filter(|&next| next != from);
        std::iter::successors(advance(&cell), advance)
    }

    /// Each pair of cells that are one of `steps` apart, once, with the earlier cell first.
    /// For [`Step::SIDES`] these are the grid's inner edges.
    pub fn pairs(&self, steps: &[Step]) -> impl Iterator<Item = (Cell, Cell)> {
        let forward = |step: &Step| (*step).max(-*step);
        let mut steps: Vec<Step> = steps.iter().map(forward).filter(|&step| step != Step::new(0, 0)).collect();
        steps.sort_unstable();
        steps.dedup();
        let every = (0..self.area() * steps.len()).map(move |index| (index / steps.len(), steps[index % steps.len()]));
        every.filter_map(|(index, step)| {
            let cell = Cell::new(index);
            if self.contains(cell) { Some((cell, self.step(cell, step)?)) } else { None }
        })
    }
}
