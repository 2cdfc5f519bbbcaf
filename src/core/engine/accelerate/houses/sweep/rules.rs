//! Rules on sets of values, applied to every lane with no branch.
//!
//! Each `apply` narrows the nodes, and most return a vector that is not 0 where the rule is broken. A cell may also be
//! left empty, which the end of the sweep sees. A lane that has failed may hold anything.

use fearless_simd::{prelude::*, u8x32};

use super::vector::{Nodes, but_lowest, if_single, if_zero};
use crate::lanes::{Row, Vector};

/// Cells that hold each of the values once.
pub(super) struct House {
    pub(super) cells: Vec<u8>,
    pub(super) values: u16,
}

/// What some cells that differ say between them.
struct Census<S: Simd> {
    once: Vector<S>,
    twice: Vector<S>,
    placed: Vector<S>,
    clashes: Vector<S>,
}

impl<S: Simd> Census<S> {
    #[inline(always)]
    fn of(simd: S, cells: &[u8], nodes: &Nodes) -> Self {
        let [mut once, mut twice, mut placed, mut clashes] = [Vector::splat(simd, 0); 4];
        for &cell in cells {
            let mask = nodes.get(simd, cell);
            clashes |= placed & if_single(mask);
            placed |= if_single(mask);
            twice |= once & mask;
            once |= mask;
        }
        Self { once, twice, placed, clashes }
    }

    /// Naked singles, and hidden singles among the `required` values.
    #[inline(always)]
    fn settle(&self, mask: Vector<S>, required: Vector<S>) -> Vector<S> {
        let lone = mask & required & !self.twice;
        let unplaced = mask & (!self.placed | if_zero(but_lowest(mask)));
        lone | unplaced & if_zero(lone)
    }
}

impl House {
    /// Returns the values that have no place, or two.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, nodes: &mut Nodes) -> Vector<S> {
        let census = Census::of(simd, &self.cells, nodes);
        for &cell in &self.cells {
            nodes.set(cell, census.settle(nodes.get(simd, cell), Vector::splat(simd, u16::MAX)));
        }
        census.clashes | (census.once ^ self.values)
    }
}

/// A value of a house that cannot go in its `unseen` cells goes in one that all the `onlookers` see.
pub(super) struct Pointing {
    pub(super) unseen: Vec<u8>,
    pub(super) onlookers: Vec<u8>,
    pub(super) values: u16,
}

impl Pointing {
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, nodes: &mut Nodes) {
        let mut allowed = Vector::splat(simd, !self.values);
        for &cell in &self.unseen {
            allowed |= nodes.get(simd, cell);
        }
        for &cell in &self.onlookers {
            nodes.keep(cell, allowed);
        }
    }
}

/// Cells that differ and hold just one of the sets, each of which has a value for each cell.
pub(super) struct Sets {
    pub(super) cells: Vec<u8>,
    pub(super) sets: Vec<u16>,
}

impl Sets {
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, nodes: &mut Nodes) -> Vector<S> {
        let census = Census::of(simd, &self.cells, nodes);
        let mut allowed = Vector::splat(simd, 0);
        let mut required = Vector::splat(simd, u16::MAX);
        for &set in &self.sets {
            let mut least = if_zero(!census.once & set);
            for &cell in &self.cells {
                least = least.min(nodes.get(simd, cell) & set);
            }
            allowed |= !if_zero(least) & set;
            required &= if_zero(least) | set;
        }
        for &cell in &self.cells {
            nodes.set(cell, census.settle(nodes.get(simd, cell) & allowed, required));
        }
        census.clashes | if_zero(allowed)
    }
}

/// The cells' values lie within one of the rows, each of which has a set of values for each cell.
pub(super) struct TableRule {
    pub(super) cells: Vec<u8>,
    pub(super) rows: Vec<u16>,
}

impl TableRule {
    pub(super) const MOST_CELLS: usize = 16;

    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, nodes: &mut Nodes) -> Vector<S> {
        let mut allowed = [Vector::splat(simd, 0); Self::MOST_CELLS];
        for row in self.rows.chunks_exact(self.cells.len()) {
            let mut least = Vector::splat(simd, u16::MAX);
            for (&cell, &values) in self.cells.iter().zip(row) {
                least = least.min(nodes.get(simd, cell) & values);
            }
            for (allowed, &values) in allowed.iter_mut().zip(row) {
                *allowed |= !if_zero(least) & values;
            }
        }
        for (&cell, &allowed) in self.cells.iter().zip(&allowed) {
            nodes.keep(cell, allowed);
        }
        if_zero(allowed[0])
    }
}

/// The other cells each hold a partner of the first one's value.
pub(super) struct PartnerRule {
    pub(super) cells: Vec<u8>,
    /// For each run of three values, the partners of each set of those. A shuffle reads half a row, so both are alike.
    tables: Vec<Row>,
}

impl PartnerRule {
    pub(super) fn new(from: u8, mut cells: Vec<u8>, width: u32, of: impl Fn(u32) -> u16) -> Self {
        cells.insert(0, from);
        let table = |first: u32| {
            let of_set = |set: usize| {
                (0..3)
                    .filter(|bit| set >> bit & 1 != 0 && first + bit < width)
                    .fold(0, |all, bit| all | of(first + bit))
            };
            Row(std::array::from_fn(of_set))
        };
        Self { cells, tables: (0..width).step_by(3).map(table).collect() }
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, nodes: &mut Nodes) -> Vector<S> {
        let mut rest = nodes.get(simd, self.cells[0]);
        let mut allowed = Vector::splat(simd, 0);
        for table in &self.tables {
            let bytes: u8x32<S> = ((rest & 7) * 0x0202 + u16::from_ne_bytes([0, 1])).bitcast();
            allowed |= table.load(simd).swizzle_dyn_within_blocks(bytes);
            rest >>= 3;
        }
        let mut least = allowed;
        for &cell in &self.cells[1..] {
            least = least.min(nodes.keep(cell, allowed));
        }
        if_zero(least)
    }
}
