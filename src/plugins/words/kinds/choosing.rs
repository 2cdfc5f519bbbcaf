//! A word cover whose words are not known, and are chosen from a dictionary.
//!
//! A board has a great many covers in short words that no setter meant. So the words number as many as is stated, or
//! else as few as can cover it. A count prunes an exact cover poorly, so the covers of that size are first listed here,
//! by branch and bound, and the model gets only the placements that they use.

use indexmap::IndexSet;

use crate::Error;
use crate::constraints::{Comparison, Count, ExactCover};
use crate::engine::{Cell, Conflict, Driver, End, Limits, Model, Search};
use crate::plugins::words::{Found, Letters};

/// The fewest letters in a word, unless that is stated.
pub(super) const SHORTEST_WORD: usize = 4;
/// With more covers than this, every placement is kept.
const MOST_COVERS: u64 = 100_000;

/// A set of the board's cells, by their order.
type Mask = u128;

/// The placements that matter, and a model that has a cell for each. No word is used twice.
pub(super) fn choose(
    letters: &Letters,
    placements: Vec<Found>,
    stated_count: Option<usize>,
    limits: &Limits,
) -> Result<(Vec<Found>, Model), Error> {
    let cells: Vec<Cell> = letters.grid().cells().collect();
    let places = |found: &Found| Vec::from_iter(found.path.iter().filter_map(|cell| cells.binary_search(cell).ok()));
    let mut words = IndexSet::new();
    let mut pieces = Vec::new();
    for (index, found) in placements.iter().enumerate() {
        let mask = places(found).into_iter().fold(0, |mask, place| mask | 1 << place);
        pieces.push(Piece {
            mask,
            size: found.path.len() as u32,
            index: index as u32,
            word: words.insert_full(found.word()).0 as u32,
        });
    }
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.size));
    let mut kept = Vec::new();
    let mut count = 0;
    for size in stated_count.map_or(1..=cells.len(), |count| count..=count) {
        count = size;
        let (used, is_bound_reached) = pieces_in_covers(&pieces, cells.len(), count, limits)?;
        kept = used;
        if !kept.is_empty() || !is_bound_reached {
            break;
        }
    }

    let mut model = Model::new(kept.len(), 0..=1)?;
    let mut cover = ExactCover::new(cells.len());
    for (option, piece) in model.cells().zip(&kept) {
        cover.option(
            option.is(1),
            places(&placements[piece.index as usize]).into_iter().chain([cells.len() + piece.word as usize]),
        );
    }
    model.post(cover).label("the cover of the cells");
    if !kept.is_empty() {
        let chosen = Count::literals(model.cells().map(|option| option.is(1)), Comparison::Equal, count);
        model.post(chosen).label(format!("the number of words, {count}"));
    }
    Ok((kept.iter().map(|piece| placements[piece.index as usize].clone()).collect(), model))
}

pub(super) fn check_size(letters: &Letters) -> Result<(), Error> {
    if letters.grid().cells().count() > Mask::BITS as usize {
        return Err(Error::limit(format!("words are chosen from a dictionary for at most {} cells", Mask::BITS)));
    }
    Ok(())
}

/// The pieces that are in some cover by so many, in the placements' order, and whether more might have made a cover.
fn pieces_in_covers(
    pieces: &[Piece],
    cells: usize,
    count: usize,
    limits: &Limits,
) -> Result<(Vec<Piece>, bool), Error> {
    let search = Covering { pieces: pieces.to_vec(), chosen: Vec::new(), cells, count, is_bound_reached: false };
    let mut covers = Driver::within(search, &limits.clone().solutions(MOST_COVERS));
    let mut is_used = vec![false; pieces.len()];
    for piece in covers.by_ref().flatten() {
        is_used[piece.index as usize] = true;
    }
    match covers.end() {
        Some(End::Exhausted) => {}
        _ if covers.stats().solutions() == MOST_COVERS => is_used.fill(true),
        end => return Err(end.unwrap_or(End::Limit).into_error()),
    }
    let mut used: Vec<Piece> = pieces.iter().copied().filter(|piece| is_used[piece.index as usize]).collect();
    used.sort_by_key(|piece| piece.index);
    Ok((used, covers.search().is_bound_reached))
}

/// A placement, by its place in their list.
#[derive(Clone, Copy)]
struct Piece {
    mask: Mask,
    size: u32,
    index: u32,
    word: u32,
}

struct Covering {
    /// A stack of lists, each of the pieces that fit at one depth, the largest first.
    pieces: Vec<Piece>,
    chosen: Vec<Piece>,
    cells: usize,
    count: usize,
    is_bound_reached: bool,
}

struct Node {
    depth: usize,
    open: Mask,
    /// Where its list lies on the stack.
    fitting: std::ops::Range<usize>,
}

impl Covering {
    /// A cell takes at least its share of the largest piece that can cover it, and the shares add up to the count.
    fn bounded(&mut self, node: Node) -> Result<Node, Conflict> {
        let mut uncovered = node.open;
        let mut shares = 0.0;
        for piece in &self.pieces[node.fitting.clone()] {
            if piece.mask & uncovered != 0 {
                shares += f64::from((piece.mask & uncovered).count_ones()) / f64::from(piece.size);
                uncovered &= !piece.mask;
            }
        }
        Conflict::unless(uncovered == 0)?;
        // The margin is for rounding.
        let is_within_bound = shares < (self.count - node.depth) as f64 + 1e-6;
        self.is_bound_reached |= !is_within_bound;
        Conflict::unless(is_within_bound).map(|()| node)
    }
}

impl Search for Covering {
    type Node = Node;
    type Choices = std::vec::IntoIter<Piece>;
    type Solution = Vec<Piece>;

    fn root(&mut self) -> Result<Node, Conflict> {
        let open = Mask::MAX.unbounded_shr(Mask::BITS - self.cells as u32);
        self.bounded(Node { depth: 0, open, fitting: 0..self.pieces.len() })
    }

    /// The pieces on the cell that has the fewest.
    fn choices(&mut self, node: &Node) -> Self::Choices {
        let fitting = &self.pieces[node.fitting.clone()];
        let mut counts = [0_u32; Mask::BITS as usize];
        for mut mask in fitting.iter().map(|piece| piece.mask) {
            while mask != 0 {
                counts[mask.trailing_zeros() as usize] += 1;
                mask &= mask - 1;
            }
        }
        let cell = (0..self.cells).filter(|&cell| counts[cell] > 0).min_by_key(|&cell| counts[cell]).unwrap_or(0);
        Vec::from_iter(fitting.iter().copied().filter(|piece| piece.mask >> cell & 1 == 1)).into_iter()
    }

    fn descend(&mut self, parent: &Node, choice: Piece) -> Result<Node, Conflict> {
        self.chosen.truncate(parent.depth);
        self.chosen.push(choice);
        self.pieces.truncate(parent.fitting.end);
        for index in parent.fitting.clone() {
            let piece = self.pieces[index];
            if piece.mask & choice.mask == 0 && piece.word != choice.word {
                self.pieces.push(piece);
            }
        }
        let fitting = parent.fitting.end..self.pieces.len();
        self.bounded(Node { depth: parent.depth + 1, open: parent.open & !choice.mask, fitting })
    }

    fn solution(&mut self, node: &Node) -> Option<Vec<Piece>> {
        (node.open == 0 && node.depth == self.count).then(|| self.chosen.clone())
    }
}
