//! The walk that wants each word only once: it drops found words and emptied branches, and hands the words that it is
//! slow to settle to the cell-per-letter model.

use bitvec::vec::BitVec;

use super::{PathNode, Terrain, Walk, Way, Ways};
use crate::engine::{Cell, Conflict, Driver, End, Limits, Search};
use crate::plugins::words::finder::Finds;
use crate::plugins::words::placing::{Placer, Verdict};
use crate::plugins::words::{Finder, Moves, WordList};
use gridwright_core::kernels::letters::trie::ROOT;

/// A word, as its trie node, with a path that spells it.
pub(crate) struct Hit {
    pub node: u32,
    pub path: Vec<Cell>,
}

/// When the walk has run long, in steps and never by the clock, so that the paths are the same on every machine.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    /// Visits are not counted before this many steps, so an easy board pays nothing.
    pub steps: u64,
    /// A prefix is handed over once it has been spelled in this many ways.
    pub visits: u32,
}

impl Patience {
    /// On ordinary boards a prefix is spelled far less than once for each cell. Only repetition gets it past this.
    pub(crate) fn for_cells(cells: usize) -> Self {
        Self { steps: 1 << 15, visits: 4096 + 2 * cells as u32 }
    }
}

pub(crate) struct Seeker<'a> {
    walk: Walk<'a>,
    finder: &'a Finder,
    limits: &'a Limits,
    progress: Progress<'a>,
    patience: Patience,
    steps: u64,
    /// For each trie node; empty until the walk has run long.
    visits: Vec<u32>,
    placer: Option<Placer<'a>>,
    /// Why the placer was stopped, if it was.
    stopped: Option<End>,
}

impl<'a> Seeker<'a> {
    /// One path for each word on the board, why the search ended, and what it cost.
    pub(crate) fn run(finder: &Finder, terrain: &Terrain<'_>, limits: &Limits, patience: Patience) -> Finds {
        let limits = limits.started().solutions(u64::MAX);
        let seeker = Seeker {
            walk: Walk::new(finder, terrain),
            finder,
            limits: &limits,
            progress: Progress::new(&finder.list),
            // A straight word has at most eight paths from a cell, so its walk cannot blow up.
            patience: if finder.moves == Moves::Straight { Patience { steps: u64::MAX, ..patience } } else { patience },
            steps: 0,
            visits: Vec::new(),
            placer: None,
            stopped: None,
        };
        let mut driver = Driver::within(seeker, &limits);
        let hits = driver.by_ref().flatten().collect();
        let mut stats = driver.stats();
        let seeker = driver.search();
        stats += seeker.placer.as_ref().map(Placer::stats).unwrap_or_default();
        Finds { hits, end: seeker.stopped.or(driver.end()).unwrap_or(End::Exhausted), stats }
    }

    /// Counts a visit, and says whether it is one too many.
    #[inline]
    fn is_visited_too_often(&mut self, prefix: u32) -> bool {
        self.steps += 1;
        if self.steps <= self.patience.steps {
            return false;
        }
        if self.visits.is_empty() {
            self.visits = vec![0; self.finder.list.trie().nodes().len()];
        }
        let visits = &mut self.visits[prefix as usize];
        *visits = if *visits >= self.patience.visits { 0 } else { *visits + 1 };
        *visits == 0
    }

    /// Gives each open word that starts with a prefix one attempt in the other model. For every attempt that settles
    /// nothing the walk gets as long again, so a board costs at most a few times what the better of the two needs.
    #[cold]
    fn hand_over(&mut self, prefix: u32, hits: &mut Vec<Hit>) {
        let placer = self.placer.get_or_insert_with(|| Placer::new(self.finder, self.walk.terrain, self.limits));
        // The words that extend one that was not found come straight after it, and share its fate.
        let mut absent_stem: Option<&[u8]> = None;
        let mut open_stem: Option<&[u8]> = None;
        self.patience.steps = self.steps;
        for node in self.progress.open_words(prefix) {
            let code = self.progress.code(node);
            let extends =
                |stem: Option<&[u8]>| placer.absence_carries && stem.is_some_and(|stem| code.starts_with(stem));
            if extends(open_stem) {
                continue;
            }
            if !extends(absent_stem) && self.finder.is_long_enough(node) {
                match placer.place(code) {
                    Verdict::Found(path) => hits.push(Hit { node, path }),
                    Verdict::Absent => absent_stem = Some(code),
                    Verdict::Open(cost) => {
                        open_stem = Some(code);
                        self.patience.steps = self.patience.steps.saturating_add(cost);
                        continue;
                    }
                    Verdict::Stopped(end) => {
                        self.stopped = Some(end);
                        return;
                    }
                }
            }
            self.progress.settle(node);
        }
    }
}

impl Search for Seeker<'_> {
    type Node = PathNode;
    type Choices = Ways;
    type Solution = Vec<Hit>;

    fn root(&mut self) -> Result<PathNode, Conflict> {
        self.walk.root()
    }

    #[inline]
    fn choices(&mut self, node: &PathNode) -> Ways {
        self.walk.choices(node)
    }

    #[inline]
    fn descend(&mut self, parent: &PathNode, way: Way) -> Result<PathNode, Conflict> {
        let (cell, prefix) = self.walk.look(parent, way)?;
        Conflict::unless(!self.progress.emptied[prefix as usize] && self.stopped.is_none())?;
        self.walk.enter(parent, cell, prefix)
    }

    #[inline]
    fn solution(&mut self, node: &PathNode) -> Option<Vec<Hit>> {
        let mut hits = Vec::new();
        if node.onward.may_end && !self.progress.settled[node.prefix as usize] {
            self.progress.settle(node.prefix);
            hits.extend(self.walk.solution(node).filter(|hit| self.finder.is_long_enough(hit.node)));
        }
        if self.is_visited_too_often(node.prefix) {
            self.hand_over(node.prefix, &mut hits);
        }
        (!hits.is_empty()).then_some(hits)
    }
}

/// Which parts of the trie are finished with, on this board. The trie itself is shared and never changes.
struct Progress<'a> {
    list: &'a WordList,
    /// The words that are found, or known to be absent.
    settled: BitVec,
    /// The nodes with no open word at or below them.
    emptied: BitVec,
    ancestors: Vec<u32>,
}

impl<'a> Progress<'a> {
    fn new(list: &'a WordList) -> Self {
        let none = BitVec::repeat(false, list.trie().nodes().len());
        Self { list, settled: none.clone(), emptied: none, ancestors: Vec::new() }
    }

    fn code(&self, word: u32) -> &'a [u8] {
        self.list.trie().entry(word).map_or(&[], |entry| self.list.code(entry))
    }

    fn is_open_word(&self, node: u32) -> bool {
        self.list.trie().node(node).word_length() > 0 && !self.settled[node as usize]
    }

    fn is_empty(&self, node: u32) -> bool {
        !self.is_open_word(node) && self.list.trie().node(node).children().all(|child| self.emptied[child as usize])
    }

    fn settle(&mut self, word: u32) {
        self.settled.set(word as usize, true);
        if !self.is_empty(word) {
            return;
        }
        let trie = self.list.trie();
        let code = self.code(word);
        self.ancestors.clear();
        let mut node = ROOT;
        for &symbol in code {
            let Some(next) = trie.follow(node, &[symbol]) else { break };
            node = next;
            self.ancestors.push(node);
        }
        while let Some(node) = self.ancestors.pop()
            && self.is_empty(node)
        {
            self.emptied.set(node as usize, true);
        }
    }

    /// Each comes just before those that extend it.
    fn open_words(&self, prefix: u32) -> Vec<u32> {
        let mut words = Vec::new();
        let mut pending = vec![prefix];
        while let Some(node) = pending.pop() {
            if self.is_open_word(node) {
                words.push(node);
            }
            pending.extend(self.list.trie().node(node).children().filter(|&child| !self.emptied[child as usize]));
        }
        words
    }
}
