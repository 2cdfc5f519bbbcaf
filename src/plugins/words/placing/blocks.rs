//! The board has room for the open parts of the word, given that a path crosses a cut cell only once.
//!
//! The steps that a stretch of the word could take form a graph. Its cut cells (articulation points) divide it into
//! blocks, which form a block-cut tree, and a path follows one chain of that tree. A dead end is a block of two cells;
//! a room with one door is a leaf.
//!
//! In a block that can be coloured like a chessboard, a path also alternates colours. The longest chain under those
//! counts bounds the longest path.

use std::ops::RangeInclusive;

use super::slots::{BITS, Placements, Slots, contains, insert, members, window};
use crate::engine::{Conflict, Constraint};

pub(super) struct Room;

impl Constraint<Placements> for Room {
    fn narrow(&self, slots: &mut Slots<'_>) -> Result<(), Conflict> {
        let stretches = open_stretches(slots);
        if let [first, .., last] = stretches.as_slice() {
            require_room(slots, *first.start()..=*last.end())?;
        }
        stretches.into_iter().try_for_each(|stretch| require_room(slots, stretch))
    }
}

/// Each run of open slots, with the fixed slot at either end of it.
pub(super) fn open_stretches(slots: &Slots<'_>) -> Vec<RangeInclusive<usize>> {
    let last = slots.len() - 1;
    let bounds: Vec<usize> = (0..=last).filter(|&slot| slot == 0 || slot == last || !slots.is_open(slot)).collect();
    let stretches = bounds.windows(2).map(|pair| pair[0]..=pair[1]);
    stretches.filter(|stretch| stretch.clone().any(|slot| slots.is_open(slot))).collect()
}

fn require_room(slots: &mut Slots<'_>, stretch: RangeInclusive<usize>) -> Result<(), Conflict> {
    let first = *stretch.start();
    let last = *stretch.end();
    let length = stretch.clone().count() as i32;
    let mut search = BlockSearch::new(slots, stretch);
    for (anchor, far_end) in [(first, last), (last, first)] {
        if let Some(root) = slots.fixed(anchor) {
            search.explore(root, |spot| contains(slots.set(far_end), spot));
            return Conflict::unless(1 + search.visits[0].arms.best() >= length);
        }
    }
    let mut roomy = slots.lattice.empty_set();
    for root in slots.spots(first) {
        let can_end = |spot| contains(slots.set(first), spot) || contains(slots.set(last), spot);
        if search.numbers[root] == 0 && search.explore(root, can_end) >= length {
            for visit in &search.visits {
                insert(&mut roomy, visit.spot);
            }
        }
    }
    slots.keep(first, &roomy)
}

/// A few open spots that each shorten the longest path a lot when taken out. Rooms that share two doors are one block,
/// but once the doors have their tiles, each stretch between them must fit a single room.
pub(super) fn doors(slots: &Slots<'_>) -> Vec<usize> {
    const MOST_DOORS: usize = 3;
    const MOST_SPOTS: usize = 1024;
    const LEAST_LOSS: i32 = 6;
    let mut spots: Vec<usize> = members(slots.open_spots()).collect();
    let mut search = BlockSearch::new(slots, 0..=slots.len() - 1);
    let mut doors = Vec::new();
    while doors.len() < MOST_DOORS && spots.len() <= MOST_SPOTS {
        let whole = search.longest_among(spots.iter().copied());
        let without = |door: usize| (search.longest_among(spots.iter().copied().filter(|&spot| spot != door)), door);
        let best = spots.iter().copied().map(without).min();
        let Some((_, door)) = best.filter(|&(longest, _)| longest + LEAST_LOSS <= whole) else { break };
        spots.retain(|&spot| spot != door);
        doors.push(door);
    }
    doors
}

/// A length that no path has. Sums of a few stay far below zero.
const IMPOSSIBLE: i32 = i32::MIN / 8;

/// The two greatest lengths offered.
#[derive(Clone, Copy)]
struct BestTwo([i32; 2]);

impl BestTwo {
    const NONE: Self = Self([IMPOSSIBLE; 2]);

    fn offer(&mut self, length: i32) {
        self.0 = [self.0[0].max(length), self.0[1].max(length.min(self.0[0]))];
    }

    fn best(self) -> i32 {
        self.0[0]
    }

    fn sum(self) -> i32 {
        self.0[0] + self.0[1]
    }
}

/// What the depth-first search knows of a cell.
#[derive(Clone, Copy)]
struct Visit {
    spot: usize,
    /// The earliest visit that it or a descendant has an edge to.
    low: usize,
    /// The parity of its depth, which is its colour if its block has two.
    colour: usize,
    /// It has an edge to an ancestor of its own colour.
    breaks_colouring: bool,
    /// How many more cells a path can take from here, through the blocks that hang from this cell.
    arms: BestTwo,
    /// How many of its directions have been tried.
    tried: usize,
}

/// Tarjan's search for blocks, without recursion.
struct BlockSearch {
    /// For each stride, the spots that may be followed or preceded by the spot that far on.
    edges: Vec<(usize, Vec<u64>)>,
    /// For each spot, one more than its index in `visits` when it was explored; zero until then.
    numbers: Vec<u32>,
    visits: Vec<Visit>,
}

impl BlockSearch {
    fn new(slots: &Slots<'_>, stretch: RangeInclusive<usize>) -> Self {
        let mut edges: Vec<_> =
            slots.lattice.strides.iter().map(|&stride| (stride, slots.lattice.empty_set())).collect();
        for slot in *stretch.start()..*stretch.end() {
            let this = slots.set(slot);
            let next = slots.set(slot + 1);
            for (stride, edges) in &mut edges {
                for (word, edges) in edges.iter_mut().enumerate() {
                    let start = word * BITS + *stride;
                    *edges |= this[word] & window(next, start) | next[word] & window(this, start);
                }
            }
        }
        Self { edges, numbers: vec![0; slots.lattice.spots()], visits: Vec::new() }
    }

    /// A bound on the cells of any path that keeps to these spots.
    fn longest_among(&mut self, spots: impl Iterator<Item = usize> + Clone) -> i32 {
        // The search passes over a spot that seems to have been visited later.
        self.numbers.fill(u32::MAX);
        for spot in spots.clone() {
            self.numbers[spot] = 0;
        }
        let mut longest = 0;
        for root in spots {
            if self.numbers[root] == 0 {
                longest = longest.max(self.explore(root, |_| true));
            }
        }
        longest
    }

    /// Visits the cells that `root` is joined to. Returns a bound on the cells of any path among them.
    fn explore(&mut self, root: usize, can_end: impl Fn(usize) -> bool) -> i32 {
        self.visits.clear();
        let mut branch = vec![self.visit(root, 0, can_end(root))];
        let mut unassigned = Vec::new();
        let mut longest = 0;
        while let Some(&current) = branch.last() {
            let Some(spot) = self.next_neighbour(current) else {
                branch.pop();
                longest = longest.max(1 + self.visits[current].arms.sum());
                if let Some(&parent) = branch.last() {
                    longest = longest.max(self.retreat(current, parent, &mut unassigned));
                }
                continue;
            };
            match (self.numbers[spot] as usize).checked_sub(1) {
                None => {
                    branch.push(self.visit(spot, branch.len() % 2, can_end(spot)));
                    unassigned.push(self.visits.len() - 1);
                }
                Some(other) if other < current => {
                    let colour = self.visits[other].colour;
                    let visit = &mut self.visits[current];
                    visit.low = visit.low.min(other);
                    visit.breaks_colouring |= colour == visit.colour;
                }
                Some(_) => {}
            }
        }
        longest
    }

    fn visit(&mut self, spot: usize, colour: usize, can_end: bool) -> usize {
        let index = self.visits.len();
        let arms = BestTwo([if can_end { 0 } else { IMPOSSIBLE }, IMPOSSIBLE]);
        self.visits.push(Visit { spot, low: index, colour, breaks_colouring: false, arms, tried: 0 });
        self.numbers[spot] = index as u32 + 1;
        index
    }

    fn next_neighbour(&mut self, index: usize) -> Option<usize> {
        let visit = &mut self.visits[index];
        loop {
            let (stride, edges) = self.edges.get(visit.tried / 2)?;
            let forwards = visit.tried.is_multiple_of(2);
            let other = if forwards { visit.spot + stride } else { visit.spot.wrapping_sub(*stride) };
            visit.tried += 1;
            if contains(edges, if forwards { visit.spot } else { other }) {
                return Some(other);
            }
        }
    }

    /// Returns from `child`. If that closes a block, hangs it from `top` and bounds the paths that turn inside it.
    fn retreat(&mut self, child: usize, top: usize, unassigned: &mut Vec<usize>) -> i32 {
        self.visits[top].low = self.visits[top].low.min(self.visits[child].low);
        if self.visits[child].low < top {
            return IMPOSSIBLE;
        }
        let colour = self.visits[top].colour;
        let mut block = Block { cells: [0; 2], two_coloured: true, exits: [BestTwo::NONE; 2] };
        block.cells[colour] = 1;
        for member in unassigned.drain(unassigned.partition_point(|&index| index < child)..) {
            let member = &self.visits[member];
            block.cells[member.colour] += 1;
            block.two_coloured &= !member.breaks_colouring;
            block.exits[member.colour].offer(member.arms.best());
        }
        self.visits[top].arms.offer(block.arm_from(colour));
        block.longest_through()
    }
}

/// A part of the graph with no cut cell of its own. The arrays go by colour.
struct Block {
    cells: [i32; 2],
    two_coloured: bool,
    /// The arms of its cells, apart from the one that it hangs from.
    exits: [BestTwo; 2],
}

impl Block {
    /// The most cells on a path inside the block whose ends have these colours.
    fn span(&self, from: usize, to: usize) -> i32 {
        let same = self.cells[from];
        let other = self.cells[1 - from];
        match (self.two_coloured, from == to) {
            (false, _) => same + other,
            (true, true) => 2 * same.min(other + 1) - 1,
            (true, false) => 2 * same.min(other),
        }
    }

    fn arm_from(&self, colour: usize) -> i32 {
        let by_exit = |exit: usize| self.span(colour, exit) - 1 + self.exits[exit].best();
        by_exit(0).max(by_exit(1))
    }

    fn longest_through(&self) -> i32 {
        let mixed = self.span(0, 1) + self.exits[0].best() + self.exits[1].best();
        (0..2).map(|colour| self.span(colour, colour) + self.exits[colour].sum()).fold(mixed, i32::max)
    }
}
