//! Which cells differ, by any rule.

use smallvec::SmallVec;

use crate::engine::cells::Cell;

pub(super) struct Sights {
    /// For each cell, the groups of distinct cells that it is in, in their order.
    groups: Vec<SmallVec<[u32; 4]>>,
    count: u32,
}

impl Sights {
    pub(super) fn new(cells: usize) -> Self {
        Self { groups: vec![SmallVec::new(); cells], count: 0 }
    }

    pub(super) fn add(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|cell| self.groups[cell.index()].push(self.count));
        self.count += 1;
    }

    pub(super) fn sees(&self, a: Cell, b: Cell) -> bool {
        let others = &self.groups[b.index()];
        a != b && self.groups[a.index()].iter().any(|group| others.binary_search(group).is_ok())
    }

    pub(super) fn all_see(&self, cells: &[Cell]) -> bool {
        cells.iter().enumerate().all(|(index, &a)| cells[..index].iter().all(|&b| self.sees(a, b)))
    }

    /// Lets `cell` see what its equal `twin` sees, and returns the pairs that are new.
    pub(super) fn share(&mut self, cell: Cell, twin: Cell) -> Vec<[Cell; 2]> {
        let others = (0..self.groups.len()).map(Cell::new);
        let unseen = others.filter(|&other| other != cell && self.sees(twin, other) && !self.sees(cell, other));
        let pairs: Vec<[Cell; 2]> = unseen.map(|other| [cell, other]).collect();
        pairs.iter().for_each(|pair| self.add(pair));
        pairs
    }
}
