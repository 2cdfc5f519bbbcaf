//! The ways to cut a word into tiles that the board has enough of. With single letters there is at most one.

use std::ops::RangeInclusive;

use super::Stock;
use crate::engine::{Conflict, Search};

/// Yields each cut as indices into the stock.
pub(super) struct Splits<'a> {
    code: &'a [u8],
    stock: &'a Stock<'a>,
    longest_tile: usize,
    /// For each offset, whether the rest of the code can be cut at all.
    finishes: Vec<bool>,
    chosen: Vec<usize>,
    /// For each tile, how often `chosen` holds it.
    spent: Vec<usize>,
}

/// How much of the code is cut, and into how many tiles.
pub(super) struct Cut {
    offset: usize,
    tiles: usize,
}

impl<'a> Splits<'a> {
    pub(super) fn new(code: &'a [u8], stock: &'a Stock<'a>) -> Self {
        let longest_tile = stock.keys().map(|tile| tile.len()).max().unwrap_or(0);
        let mut finishes = vec![true; code.len() + 1];
        for start in (0..code.len()).rev() {
            let mut ends = start + 1..=code.len().min(start + longest_tile);
            finishes[start] = ends.any(|end| finishes[end] && stock.contains_key(&code[start..end]));
        }
        Self { code, stock, longest_tile, finishes, chosen: Vec::new(), spent: vec![0; stock.len()] }
    }
}

impl Search for Splits<'_> {
    type Node = Cut;
    type Choices = RangeInclusive<usize>;
    type Solution = Vec<usize>;

    fn root(&mut self) -> Result<Cut, Conflict> {
        Ok(Cut { offset: 0, tiles: 0 })
    }

    fn choices(&mut self, cut: &Cut) -> Self::Choices {
        cut.offset + 1..=self.code.len().min(cut.offset + self.longest_tile)
    }

    fn descend(&mut self, parent: &Cut, end: usize) -> Result<Cut, Conflict> {
        for tile in self.chosen.drain(parent.tiles..) {
            self.spent[tile] -= 1;
        }
        let (tile, _, cells) = self.stock.get_full(&self.code[parent.offset..end]).ok_or(Conflict::new())?;
        Conflict::unless(self.finishes[end] && self.spent[tile] < cells.len())?;
        self.spent[tile] += 1;
        self.chosen.push(tile);
        Ok(Cut { offset: end, tiles: parent.tiles + 1 })
    }

    fn solution(&mut self, cut: &Cut) -> Option<Vec<usize>> {
        (cut.offset == self.code.len()).then(|| self.chosen.clone())
    }
}
