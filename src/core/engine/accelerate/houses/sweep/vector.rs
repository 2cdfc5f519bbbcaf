//! Candidates in sixteen lanes, and the bit tricks that the rules share.

use fearless_simd::{prelude::*, u8x32};

use crate::engine::accelerate::houses::set::VALUES;
use crate::engine::cells::Values;
use crate::lanes::{LANES, Row, Vector};

/// Each cell's candidates in each lane. A `u8` names a cell, so no index needs checking.
pub(super) struct Nodes(pub(super) [Row; 256]);

/// How values lie in a lane: the least of the model is at place 0.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    least: u32,
    width: u32,
}

impl Scale {
    /// `None` if the values do not fit.
    pub(super) fn of(values: Values) -> Option<Self> {
        let least = values.min()?;
        let most = values.max()?;
        (most - least < u16::BITS && least + u16::BITS <= VALUES as u32)
            .then_some(Self { least, width: most - least + 1 })
    }

    /// The number of places in use.
    pub(super) fn width(self) -> u32 {
        self.width
    }

    pub(super) fn value(self, place: u32) -> u32 {
        self.least + place
    }

    pub(super) fn values(self, mask: u16) -> Values {
        Values(u128::from(mask) << self.least)
    }

    pub(super) fn mask(self, values: Values) -> u16 {
        (values.0 >> self.least) as u16 & u16::MAX >> (u16::BITS - self.width)
    }
}

impl Nodes {
    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S, cell: u8) -> Vector<S> {
        self.0[usize::from(cell)].load(simd)
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, cell: u8, candidates: Vector<S>) {
        self.0[usize::from(cell)].store(candidates);
    }

    #[inline(always)]
    pub(super) fn write(&mut self, lane: usize, node: &[u16]) {
        node.iter().zip(&mut self.0).for_each(|(&mask, row)| row.0[lane % LANES] = mask);
    }

    /// Narrows a cell, and returns what is left.
    #[inline(always)]
    pub(super) fn keep<S: Simd>(&mut self, cell: u8, allowed: Vector<S>) -> Vector<S> {
        let left = self.get(allowed.simd, cell) & allowed;
        self.set(cell, left);
        left
    }
}

/// Copies the node in a lane out.
#[inline(always)]
pub(super) fn read_lane(rows: &[Row], lane: usize, node: &mut [u16]) {
    node.iter_mut().zip(rows).for_each(|(mask, row)| *mask = row.0[lane % LANES]);
}

/// All ones in the lanes that hold 0, and 0 in the others.
#[inline(always)]
pub(super) fn if_zero<S: Simd>(vector: Vector<S>) -> Vector<S> {
    vector.simd_eq(0).to_vector().bitcast()
}

/// The lanes that are not 0, a bit each.
#[inline(always)]
pub(super) fn lanes_in<S: Simd>(vector: Vector<S>) -> u16 {
    !(vector.simd_eq(0).to_bitmask() as u16)
}

#[inline(always)]
pub(super) fn but_lowest<S: Simd>(mask: Vector<S>) -> Vector<S> {
    mask & (mask - 1)
}

#[inline(always)]
pub(super) fn lowest<S: Simd>(mask: Vector<S>) -> Vector<S> {
    mask & !(mask - 1)
}

/// The mask where it has one bit, and otherwise 0.
#[inline(always)]
pub(super) fn if_single<S: Simd>(mask: Vector<S>) -> Vector<S> {
    mask & if_zero(but_lowest(mask))
}

/// Looks up each byte, which must be below 16.
#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], indices: Vector<S>) -> Vector<S> {
    let table = u8x32::from_fn(indices.simd, |index| table[index % 16]);
    table.swizzle_dyn_within_blocks(indices.bitcast::<u8x32<S>>()).bitcast()
}

/// The place of a single bit. Multiplying by it shifts a de Bruijn sequence, whose top four bits then tell how far.
#[inline(always)]
pub(super) fn place_of<S: Simd>(bit: Vector<S>) -> Vector<S> {
    look_up([0, 1, 2, 5, 3, 9, 6, 11, 15, 4, 8, 10, 14, 7, 13, 12], (bit * 0x09af) >> 12)
}

/// The bit at a place below 16. Multiplying by it is a shift that differs from lane to lane.
#[inline(always)]
pub(super) fn bit_at<S: Simd>(place: Vector<S>) -> Vector<S> {
    look_up([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0], (place * 0x0101) ^ 0x0800)
}
