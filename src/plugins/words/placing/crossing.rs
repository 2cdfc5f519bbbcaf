//! Two parts of a word that would have to cross each other, which side steps cannot do.
//!
//! The cells that two open stretches could take form a plane graph. If their four ends lie round one face of it in the
//! order A, B, A, B, then by the Jordan curve theorem any path between the As meets any path between the Bs.

use std::ops::RangeInclusive;

use super::blocks::open_stretches;
use super::slots::{Placements, Slots, contains};
use crate::engine::{Conflict, Constraint};

/// Each pair of stretches is looked at, so only this many are.
const MOST_STRETCHES: usize = 12;

pub(super) struct Uncrossed;

impl Constraint<Placements> for Uncrossed {
    fn narrow(&self, slots: &mut Slots<'_>) -> Result<(), Conflict> {
        // Diagonal steps can cross.
        let &[first, second] = &slots.lattice.strides[..] else { return Ok(()) };
        let [right, down] = [first.min(second), first.max(second)];
        let clockwise = [right, down, right.wrapping_neg(), down.wrapping_neg()];
        let ends =
            |stretch: &RangeInclusive<usize>| Some([slots.fixed(*stretch.start())?, slots.fixed(*stretch.end())?]);
        let tied = open_stretches(slots).into_iter().filter_map(|stretch| Some((ends(&stretch)?, stretch)));
        let tied: Vec<_> = tied.take(MOST_STRETCHES).collect();
        for (index, (a, earlier)) in tied.iter().enumerate() {
            for (b, later) in tied[index + 1..].iter().filter(|(_, later)| later.start() > earlier.end()) {
                let mut spots = slots.lattice.empty_set();
                for slot in earlier.clone().chain(later.clone()) {
                    spots.iter_mut().zip(slots.set(slot)).for_each(|(all, set)| *all |= set);
                }
                let graph = Plane { spots, clockwise };
                Conflict::unless(!(0..4).any(|way| alternate(&graph.face(a[0], way), a[1], *b)))?;
            }
        }
        Ok(())
    }
}

struct Plane {
    spots: Vec<u64>,
    /// What each step adds to a spot, with wrapping.
    clockwise: [usize; 4],
}

impl Plane {
    fn step(&self, spot: usize, way: usize) -> Option<usize> {
        Some(spot.wrapping_add(self.clockwise[way])).filter(|&next| contains(&self.spots, next))
    }

    /// The spots after `start` round the face that lies to the right of a step from it.
    fn face(&self, start: usize, first_way: usize) -> Vec<usize> {
        let mut face = Vec::new();
        let mut from = (start, first_way);
        while let Some(spot) = self.step(from.0, from.1) {
            // Right, straight on, left, or else back.
            let turns = [1, 0, 3, 2].map(|turn| (from.1 + turn) % 4);
            from = (spot, turns.into_iter().find(|&way| self.step(spot, way).is_some()).unwrap_or_default());
            if from == (start, first_way) {
                break;
            }
            face.push(spot);
        }
        face
    }
}

/// Whether the rest of a face has one of the `others` before its start's `partner`, and the other after.
fn alternate(face: &[usize], partner: usize, others: [usize; 2]) -> bool {
    let comes_in_order = |order: [usize; 3]| {
        let mut rest = face.iter();
        order.iter().all(|wanted| rest.any(|spot| spot == wanted))
    };
    comes_in_order([others[0], partner, others[1]]) || comes_in_order([others[1], partner, others[0]])
}
