//! Exact cover on a bitset of live options, compacted as it thins.
//!
//! Each item has a row with a bit for each option that uses it. Choosing an option clears its items' rows from the live
//! set, and an item's options are counted a word at a time. Once few options are live, the rows are rebuilt for those
//! alone, so the many nodes deep in the tree work on a word or two.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use indexmap::IndexMap;

use super::items::{Cover, Start};
use super::memo::Memo;
use crate::engine::accelerate::Accelerator;
use crate::engine::cells::Values;
use crate::engine::conflict::Conflict;
use crate::engine::driver::Driver;
use crate::engine::limits::Limits;
use crate::engine::lists::Lists;
use crate::engine::model::Solution;
use crate::engine::propagate::Meter;
use crate::engine::search::Search;
use crate::engine::walk::{Report, Walk};

const BITS: usize = u64::BITS as usize;

/// An option's use of an item: the item's row, and the row of the options that share its colour there, if any do.
#[derive(Clone, Copy, Default)]
struct RowUse {
    item: u32,
    colour: Option<u32>,
}

/// An exact cover prepared for the search on bitsets.
pub(crate) struct ItemRows {
    cover: Cover,
    uses: Lists<RowUse>,
    /// A row for each item, and then for each colour that is shared.
    rows: usize,
    /// The rows of the required items.
    required: Vec<u64>,
}

impl ItemRows {
    const MOST_WORDS: usize = 1 << 22;
    /// How many words may be scanned for each use of an item that the general search would look at.
    const WORDS_FOR_A_USE: usize = 16;

    /// Cells of many values are better served by the general search, which sees a whole cell in one word.
    pub(crate) fn suit(cover: &Cover) -> bool {
        let uses = cover.items.entries().len();
        let words =
            (cover.items.len() + shared_colours(cover).len()).saturating_mul(cover.options.len().div_ceil(BITS));
        cover.switches * 2 >= cover.cells.len()
            && words <= Self::MOST_WORDS.min(uses.saturating_mul(Self::WORDS_FOR_A_USE))
    }

    pub(crate) fn new(cover: Cover) -> Self {
        let items = cover.items.len();
        let colours = shared_colours(&cover);
        let uses = cover.by_option(|item, place| {
            let colour = colours.get_index_of(&(item, cover.items[item][place].colour));
            RowUse { item: item as u32, colour: colour.map(|index| (items + index) as u32) }
        });
        let required = first_bits(cover.required, cover.required.div_ceil(BITS)).collect();
        Self { rows: items + colours.len(), required, uses, cover }
    }
}

/// The items and colours that two options or more have in common.
fn shared_colours(cover: &Cover) -> IndexMap<(usize, u32), usize> {
    let mut counts = IndexMap::new();
    for item in cover.required..cover.items.len() {
        for usage in &cover.items[item] {
            *counts.entry((item, usage.colour)).or_default() += 1;
        }
    }
    counts.retain(|_, &mut count| count > 1);
    counts
}

/// The incidence matrix, with a column for each of some options.
#[derive(Default)]
struct Matrix {
    /// The option behind each bit.
    options: Vec<u32>,
    words: usize,
    rows: Vec<u64>,
}

impl Matrix {
    #[inline(always)]
    fn fill(&mut self, problem: &ItemRows) {
        self.words = self.options.len().div_ceil(BITS).max(1);
        self.rows.clear();
        self.rows.resize(problem.rows * self.words, 0);
        for (bit, &option) in self.options.iter().enumerate() {
            for usage in &problem.uses[option as usize] {
                self.rows[usage.item as usize * self.words + bit / BITS] |= 1 << (bit % BITS);
                if let Some(colour) = usage.colour {
                    self.rows[colour as usize * self.words + bit / BITS] |= 1 << (bit % BITS);
                }
            }
        }
    }
}

/// Calls `each` with the index of every set bit.
#[inline(always)]
fn for_each_bit(words: impl Iterator<Item = u64>, mut each: impl FnMut(usize)) {
    for (index, mut word) in words.enumerate() {
        while word != 0 {
            each(index * BITS + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// A bitset of so many words, in which the first `count` bits are set.
fn first_bits(count: usize, words: usize) -> impl Iterator<Item = u64> {
    (0..words).map(move |word| !u64::MAX.unbounded_shl(count.saturating_sub(word * BITS).min(BITS) as u32))
}

struct BitsetSearch {
    problem: Arc<ItemRows>,
    level: Level,
    start: Start,
    matrices: Vec<Matrix>,
    /// For each node on the path, its unused rows and then its live options.
    sets: Vec<u64>,
    /// For each node on the path, the options that it branches on.
    branches: Vec<u32>,
    chosen: Vec<u32>,
    meter: Meter,
    /// While solutions are only counted: the remembered counts, and how many solutions are wanted.
    counting: Option<(Memo, u128)>,
}

struct Node {
    matrix: usize,
    /// Where its sets start.
    sets: usize,
    /// Empty at a solution.
    branches: Range<usize>,
    chosen: usize,
}

/// A node's sets while it is being settled. `WORDS` is the length of the live set, or 0 if that is not fixed.
struct NodeSets<'a, const WORDS: usize> {
    problem: &'a ItemRows,
    matrix: &'a Matrix,
    open: &'a mut [u64],
    live: &'a mut [u64],
}

impl<const WORDS: usize> NodeSets<'_, WORDS> {
    #[inline(always)]
    fn row(matrix: &Matrix, row: usize) -> &[u64] {
        let words = if WORDS == 0 { matrix.words } else { WORDS };
        &matrix.rows[row * words..][..words]
    }

    #[inline(always)]
    fn choose(&mut self, option: u32) {
        for usage in &self.problem.uses[option as usize] {
            let item = usage.item as usize;
            let row = Self::row(self.matrix, item);
            let live = self.live[..row.len()].iter_mut().zip(row);
            match usage.colour {
                None => live.for_each(|(live, users)| *live &= !users),
                Some(colour) => {
                    self.open[colour as usize / BITS] &= !(1 << (colour as usize % BITS));
                    live.zip(Self::row(self.matrix, colour as usize))
                        .for_each(|((live, users), alike)| *live &= !users | alike);
                }
            }
            self.open[item / BITS] &= !(1 << (item % BITS));
        }
    }

    #[inline(always)]
    fn options_of(&self, item: usize) -> impl Iterator<Item = u64> {
        let row = Self::row(self.matrix, item);
        row.iter().zip(&self.live[..row.len()]).map(|(users, live)| users & live)
    }

    /// Chooses, in one pass over the items, each option that is the last of one.
    #[inline(always)]
    fn choose_forced(&mut self, chosen: &mut Vec<u32>) {
        for item in 0..self.problem.cover.required {
            let is_open = self.open[item / BITS] >> (item % BITS) & 1 != 0;
            if is_open && self.options_of(item).map(u64::count_ones).sum::<u32>() == 1 {
                for_each_bit(self.options_of(item), |bit| chosen.push(self.matrix.options[bit]));
                self.choose(chosen[chosen.len() - 1]);
            }
        }
    }

    /// The open item with the fewest options, and their number.
    #[inline(always)]
    fn scarcest(&self) -> Option<(usize, u32)> {
        let mut best = u64::MAX;
        for_each_bit(self.open.iter().zip(&self.problem.required).map(|(open, required)| open & required), |item| {
            let count: u32 = self.options_of(item).map(u64::count_ones).sum();
            best = best.min(u64::from(count) << 32 | item as u64);
        });
        (best != u64::MAX).then_some((best as u32 as usize, (best >> 32) as u32))
    }
}

impl BitsetSearch {
    /// Rows are rebuilt when they would be this many times shorter.
    const SHRINKAGE: usize = 3;
    /// With more words than this in a row, it is too dear to look at every item again after each forced option.
    const WIDE: usize = 64;

    fn new(problem: Arc<ItemRows>, start: &[Values], limits: &Limits) -> Self {
        Self {
            start: problem.cover.start(start),
            problem,
            level: Level::new(),
            matrices: Vec::new(),
            sets: Vec::new(),
            branches: Vec::new(),
            chosen: Vec::new(),
            meter: Meter::new(limits),
            counting: None,
        }
    }

    #[inline(always)]
    fn open_words(&self) -> usize {
        self.problem.rows.div_ceil(BITS).max(1)
    }

    #[inline(always)]
    fn step(&mut self, parent: &Node, option: u32) -> Result<Node, Conflict> {
        if let Some((memo, wanted)) = &mut self.counting {
            Conflict::unless(memo.total < *wanted)?;
            memo.leave(&self.sets, parent.sets);
        }
        let words = self.matrices[parent.matrix].words;
        let start = parent.sets + self.open_words() + words;
        self.sets.truncate(start);
        self.sets.extend_from_within(parent.sets..start);
        self.branches.truncate(parent.branches.end);
        self.chosen.truncate(parent.chosen);
        match words {
            1 => self.settle::<1>(parent.matrix, start, Some(option)),
            2 => self.settle::<2>(parent.matrix, start, Some(option)),
            3 => self.settle::<3>(parent.matrix, start, Some(option)),
            4 => self.settle::<4>(parent.matrix, start, Some(option)),
            _ => self.settle::<0>(parent.matrix, start, Some(option)),
        }
    }

    /// Chooses `next` and every option that is then forced, and lists the options to branch on.
    #[inline(always)]
    fn settle<const WORDS: usize>(
        &mut self,
        matrix: usize,
        start: usize,
        mut next: Option<u32>,
    ) -> Result<Node, Conflict> {
        let open_words = self.open_words();
        let first = self.branches.len();
        let (open, live) = self.sets[start..].split_at_mut(open_words);
        let mut sets = NodeSets::<WORDS> { problem: &self.problem, matrix: &self.matrices[matrix], open, live };
        loop {
            if let Some(option) = next {
                sets.choose(option);
                self.chosen.push(option);
            }
            self.meter.work += (16 + self.problem.cover.required * sets.matrix.words / 4) as u64;
            let Some((item, count)) = sets.scarcest() else { break };
            Conflict::unless(count > 0)?;
            for_each_bit(sets.options_of(item), |bit| self.branches.push(sets.matrix.options[bit]));
            if count > 1 {
                break;
            }
            next = self.branches.pop();
            if WORDS == 0 && sets.matrix.words > Self::WIDE {
                sets.choose_forced(&mut self.chosen);
                next = None;
            }
        }
        match &mut self.counting {
            Some((memo, _)) if first == self.branches.len() => memo.total += 1,
            Some((memo, _)) => Conflict::unless(!memo.recall(&self.sets, start))?,
            None => {}
        }
        let matrix = if WORDS == 1 { matrix } else { self.compact(matrix, start + open_words) };
        Ok(Node { matrix, sets: start, branches: first..self.branches.len(), chosen: self.chosen.len() })
    }

    /// The matrix for the live set that ends the stack: a new one, if that would be far smaller.
    #[inline(always)]
    fn compact(&mut self, matrix: usize, start: usize) -> usize {
        let live: u32 = self.sets[start..].iter().map(|word| word.count_ones()).sum();
        if (live as usize).div_ceil(BITS).max(1) * Self::SHRINKAGE > self.matrices[matrix].words {
            return matrix;
        }
        if self.matrices.len() == matrix + 1 {
            self.matrices.push(Matrix::default());
        }
        let (old, new) = self.matrices.split_at_mut(matrix + 1);
        let old = &old[matrix];
        let new = &mut new[0];
        new.options.clear();
        for_each_bit(self.sets.drain(start..), |bit| new.options.push(old.options[bit]));
        new.fill(&self.problem);
        self.sets.extend(first_bits(new.options.len(), new.words));
        matrix + 1
    }
}

impl Search for BitsetSearch {
    type Node = Node;
    type Choices = Range<usize>;
    type Solution = Solution;

    fn root(&mut self) -> Result<Node, Conflict> {
        let problem = &*self.problem;
        let start = &self.start;
        let mut matrix = Matrix { options: (0..problem.cover.options.len() as u32).collect(), ..Matrix::default() };
        matrix.fill(problem);
        let mut open: Vec<u64> = first_bits(problem.rows, self.open_words()).collect();
        let mut live: Vec<u64> = first_bits(matrix.options.len(), matrix.words).collect();
        for &option in &start.dead {
            live[option as usize / BITS] &= !(1 << (option as usize % BITS));
        }
        for &option in &start.chosen {
            Conflict::unless(live[option as usize / BITS] >> (option as usize % BITS) & 1 != 0)?;
            NodeSets::<0> { problem, matrix: &matrix, open: &mut open, live: &mut live }.choose(option);
        }
        self.chosen.clone_from(&start.chosen);
        self.sets = [open, live].concat();
        self.matrices = vec![matrix];
        self.settle::<0>(0, 0, None)
    }

    #[inline]
    fn choices(&mut self, node: &Node) -> Range<usize> {
        node.branches.clone()
    }

    /// No vector is named here, but the dispatch lets the compiler count bits with one instruction.
    #[inline]
    fn descend(&mut self, parent: &Node, branch: usize) -> Result<Node, Conflict> {
        dispatch!(self.level, _simd => self.step(parent, self.branches[branch]))
    }

    fn solution(&mut self, node: &Node) -> Option<Solution> {
        self.is_solution(node).then(|| self.problem.cover.solution(&self.chosen))
    }

    #[inline]
    fn is_solution(&mut self, node: &Node) -> bool {
        node.branches.is_empty()
    }
}

impl AsRef<Meter> for BitsetSearch {
    fn as_ref(&self) -> &Meter {
        &self.meter
    }
}

impl Accelerator for ItemRows {
    fn walk(self: Arc<Self>, start: Vec<Values>, _: Option<u64>, limits: &Limits) -> Box<dyn Walk> {
        Box::new(Memoised(Driver::within(BitsetSearch::new(self, &start, limits), limits)))
    }

    fn weighs_conflicts(&self) -> bool {
        false
    }
}

/// Once solutions are only counted, it passes over those that it can count unseen.
struct Memoised(Driver<BitsetSearch>);

impl Walk for Memoised {
    fn next_within(&mut self, guesses: u64) -> Option<Solution> {
        self.0.next_within(guesses)
    }

    fn count_within(&mut self, guesses: u64, wanted: u128) -> u128 {
        let search = self.0.search_mut();
        search.counting = Some((Memo::new(search.open_words()), wanted));
        let seen = self.0.count_within(guesses, wanted);
        let recalled = self.0.search().counting.as_ref().map_or(0, |(memo, _)| memo.recalled);
        recalled.saturating_add(seen).min(wanted)
    }

    fn report(&self) -> Report {
        self.0.report()
    }

    fn progress(&mut self) -> f64 {
        self.0.progress()
    }
}
