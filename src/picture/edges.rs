//! The edges between a board's cells, and what is drawn along each.

use super::shapes::Spot;
use crate::grid::Side;

/// The top or the left edge of a position, which may lie one past the last row or column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub spot: Spot,
    pub upright: bool,
}

impl Edge {
    pub fn above(spot: Spot) -> Self {
        Edge { spot, upright: false }
    }

    pub fn before(spot: Spot) -> Self {
        Edge { spot, upright: true }
    }

    pub fn beside((row, column): Spot, side: Side) -> Self {
        match side {
            Side::Top => Edge::above((row, column)),
            Side::Bottom => Edge::above((row + 1, column)),
            Side::Left => Edge::before((row, column)),
            Side::Right => Edge::before((row, column + 1)),
        }
    }

    pub fn between(a: Spot, b: Spot) -> Option<Self> {
        let touch = a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
        touch.then(|| Edge { spot: a.max(b), upright: a.0 == b.0 })
    }

    /// The positions on either side; only one along the top or the left of the board.
    pub fn spots(self) -> impl Iterator<Item = Spot> {
        let (row, column) = self.spot;
        let earlier = if self.upright {
            column.checked_sub(1).map(|column| (row, column))
        } else {
            row.checked_sub(1).map(|row| (row, column))
        };
        earlier.into_iter().chain([self.spot])
    }
}

/// A few flags for every edge.
#[derive(Clone, Debug)]
pub(super) struct Edges {
    stride: usize,
    flags: Vec<[u8; 2]>,
    /// The union of all flags.
    used: u8,
}

impl Edges {
    pub const BORDER: u8 = 1;
    pub const CAGE: u8 = 2;
    pub const IN_CAGE: u8 = 4;
    pub const WALL: u8 = 8;
    /// A line between the centres of two cells crosses it.
    pub const TRACK: u8 = 16;
    pub const DOUBLE_TRACK: u8 = 32;
    pub const GIVEN_TRACK: u8 = 64;

    pub fn new(height: usize, width: usize) -> Self {
        Edges { stride: width + 1, flags: vec![[0; 2]; (height + 1) * (width + 1)], used: 0 }
    }

    pub fn set(&mut self, edge: Edge, flags: u8) {
        self.flags[edge.spot.0 * self.stride + edge.spot.1][usize::from(edge.upright)] |= flags;
        self.used |= flags;
    }

    pub fn has(&self, edge: Edge, flags: u8) -> bool {
        self.flags[edge.spot.0 * self.stride + edge.spot.1][usize::from(edge.upright)] & flags != 0
    }

    pub fn any(&self, flags: u8) -> bool {
        self.used & flags != 0
    }

    /// Lays a track across an edge, or doubles the one that is there.
    pub fn add_strand(&mut self, edge: Edge, is_given: bool) {
        self.set(edge, if self.has(edge, Self::TRACK) { Self::DOUBLE_TRACK } else { Self::TRACK });
        if is_given {
            self.set(edge, Self::GIVEN_TRACK);
        }
    }

    /// Sets `rim` on the edges round some sorted positions, and `inside` on the edges between them.
    pub fn outline(&mut self, spots: &[Spot], rim: u8, inside: u8) {
        for &spot in spots {
            for side in [Side::Top, Side::Bottom, Side::Left, Side::Right] {
                let edge = Edge::beside(spot, side);
                let members = edge.spots().filter(|other| spots.binary_search(other).is_ok()).count();
                self.set(edge, if members == 2 { inside } else { rim });
            }
        }
    }
}
