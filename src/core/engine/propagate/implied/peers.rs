//! Which cells differ, by any rule.

use smallvec::SmallVec;

use crate::engine::cells::Cell;
use crate::engine::lists::Lists;

pub(super) struct Peers {
    /// For each cell, the groups of distinct cells that it is in, in their order.
    groups: Vec<SmallVec<[u32; 4]>>,
    /// The same as bits. Once there are more groups than bits, several share one.
    masks: Vec<u128>,
    members: Lists<Cell>,
}

impl Peers {
    pub(super) fn new(cells: usize) -> Self {
        Self { groups: vec![SmallVec::new(); cells], masks: vec![0; cells], members: Lists::new() }
    }

    pub(super) fn add(&mut self, cells: &[Cell]) {
        let group = self.members.len() as u32;
        for cell in cells {
            self.groups[cell.index()].push(group);
            self.masks[cell.index()] |= 1 << (group % u128::BITS);
        }
        self.members.push(cells.iter().copied());
    }

    /// Whether the two cells must differ.
    pub(super) fn sees(&self, a: Cell, b: Cell) -> bool {
        let others = &self.groups[b.index()];
        let share_a_group = || self.groups[a.index()].iter().any(|group| others.binary_search(group).is_ok());
        a != b
            && self.masks[a.index()] & self.masks[b.index()] != 0
            && (self.members.len() <= u128::BITS as usize || share_a_group())
    }

    pub(super) fn all_see(&self, cells: &[Cell]) -> bool {
        cells.iter().enumerate().all(|(index, &a)| cells[..index].iter().all(|&b| self.sees(a, b)))
    }

    /// Lets `cell` see what its equal `twin` sees, and returns the pairs that are new.
    pub(super) fn share(&mut self, cell: Cell, twin: Cell) -> Vec<[Cell; 2]> {
        let mut is_new = vec![false; self.groups.len()];
        // The twin's peers are marked, and then the cell's own are unmarked.
        for (owner, mark) in [(twin, true), (cell, false)] {
            for &group in &self.groups[owner.index()] {
                for &other in &self.members[group as usize] {
                    if other != owner {
                        is_new[other.index()] = mark;
                    }
                }
            }
        }
        let unseen = (0..is_new.len()).map(Cell::new).filter(|&other| other != cell && is_new[other.index()]);
        let pairs: Vec<[Cell; 2]> = unseen.map(|other| [cell, other]).collect();
        for pair in &pairs {
            self.add(pair);
        }
        pairs
    }
}
