//! The library's way in: a word list and the rules for tracing it, ready for any number of boards.

use super::walk::{ExtraRules, Hit, Patience, Seeker, Terrain};
use super::{Letters, Moves, Paths, WordList};
use crate::Error;
use crate::engine::{Cell, Constraint, End, Limits, Stats};
use crate::grid::Grid;
use crate::read::fold::{Matching, fold};
use gridwright_core::kernels::letters::scan::{self as kernel, Level};
use gridwright_core::kernels::letters::trie::LONG;

/// Finds which of some words are on a board, by side steps. [`Finder`] has the other moves and options.
///
/// The [module](super) has an example.
///
/// # Errors
/// If the board cannot be read, or as for [`WordList::new`].
pub fn find(board: &str, words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Found>, Error> {
    Ok(Finder::new(WordList::new(words)?).find(&board.parse()?))
}

/// A word on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub(super) word: String,
    pub(super) path: Vec<Cell>,
}

impl Found {
    /// The word, as the list first spells it.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// Cells that spell it, from its first letter.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    pub(super) fn cell_names(&self, grid: &Grid) -> Vec<String> {
        self.path.iter().map(|&cell| grid.name(cell)).collect()
    }

    /// Such as "cat r1c1 r1c2 r2c2".
    pub(super) fn with_path(&self, grid: &Grid) -> String {
        format!("{} {}", self.word, self.cell_names(grid).join(" "))
    }
}

/// A word list and the rules for tracing its words. It can be shared by any number of boards and threads.
///
/// ```
/// use gridwright::words::{Finder, Letters, Moves, WordList};
///
/// let finder = Finder::new(WordList::new(["at", "cat", "coat"])?).moves(Moves::King).min_length(3);
/// let board: Letters = "ca\nto".parse()?;
/// assert_eq!(finder.words(&board), ["cat", "coat"]);
/// assert_eq!(board.grid().name(finder.find(&board)[1].path()[1]), "r2c2");
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Finder {
    pub(super) list: WordList,
    pub(super) moves: Moves,
    pub(super) min_length: usize,
    pub(super) rules: ExtraRules,
}

/// What a search of the general engine found before it ended.
pub(crate) struct Finds {
    /// In alphabetical order.
    pub hits: Vec<Hit>,
    pub end: End,
    pub stats: Stats,
}

impl Finder {
    /// A finder with side steps and no minimum length.
    pub fn new(list: WordList) -> Self {
        Self { list, moves: Moves::default(), min_length: 1, rules: ExtraRules::default() }
    }

    /// Sets how a word gets from one letter to the next.
    #[must_use]
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Leaves out the words with fewer letters than this.
    #[must_use]
    pub fn min_length(self, letters: usize) -> Self {
        Self { min_length: letters, ..self }
    }

    /// Adds a rule that every path must obey. See [`Paths`] for an example.
    #[must_use]
    pub fn rule(mut self, rule: impl Constraint<Paths> + 'static) -> Self {
        self.rules.add(rule);
        self
    }

    /// Each word on the board once, in alphabetical order, with a path.
    pub fn find(&self, board: &Letters) -> Vec<Found> {
        self.describe_each(self.search(board, &Limits::new()).hits)
    }

    /// Like [`find`](Self::find), but fails if a limit is reached.
    pub(super) fn find_within(&self, board: &Letters, limits: &Limits) -> Result<Vec<Found>, Error> {
        match self.search(board, limits) {
            Finds { hits, end: End::Exhausted, .. } => Ok(self.describe_each(hits)),
            Finds { end, .. } => Err(end.into_error()),
        }
    }

    /// The words of [`find`](Self::find) without their paths, which is several times faster on a small board.
    pub fn words(&self, board: &Letters) -> Vec<&str> {
        let nodes = self.scan(board, Level::Best);
        let nodes =
            nodes.unwrap_or_else(|| self.search(board, &Limits::new()).hits.iter().map(|hit| hit.node).collect());
        nodes.into_iter().flat_map(|node| self.list.words_at(node)).collect()
    }

    /// The usual Boggle score of the words on the board: 1 for three or four letters, 2 for five, 3 for six, 5 for
    /// seven and 11 for more. Words with the same letters score once.
    pub fn score(&self, board: &Letters) -> u64 {
        self.scan_score(board).unwrap_or_else(|| self.score_of(&self.search(board, &Limits::new()).hits))
    }

    pub(super) fn search(&self, board: &Letters, limits: &Limits) -> Finds {
        self.search_with(board, limits, Patience::for_cells(board.grid().area()))
    }

    /// What a search finds in a bounded number of guesses, or before `limits` stop it. It is for a question on the side,
    /// which must not hold up the answer on a board that is built to be hard.
    pub(super) fn glance(&self, board: &Letters, limits: &Limits) -> Vec<Hit> {
        // Enough for a full list on any printed board.
        let guesses = 10_000 + 64 * board.grid().area() as u64;
        self.search(board, &limits.clone().guesses(guesses)).hits
    }

    pub(super) fn search_with(&self, board: &Letters, limits: &Limits, patience: Patience) -> Finds {
        let mut finds = Seeker::run(self, &self.terrain(board), limits, patience);
        self.sort(&mut finds.hits, |hit| hit.node);
        finds
    }

    pub(super) fn terrain<'a>(&self, board: &'a Letters) -> Terrain<'a> {
        Terrain::new(board, self.list.encode(board.tiles()))
    }

    /// The words' trie nodes in alphabetical order, if the kernel takes the board.
    pub(super) fn scan(&self, board: &Letters, level: Level) -> Option<Vec<u32>> {
        let mut nodes = self.run_kernel(board, level, |mut nodes: Vec<u32>, word, is_new| {
            if is_new {
                nodes.push(word.node());
            }
            nodes
        })?;
        nodes.retain(|&node| self.is_long_enough(node));
        self.sort(&mut nodes, |&node| node);
        Some(nodes)
    }

    /// The score, if the kernel takes the board.
    pub(super) fn scan_score(&self, board: &Letters) -> Option<u64> {
        if self.min_length > LONG {
            return None;
        }
        let mut worth = POINTS;
        worth[..self.min_length].fill(0);
        self.run_kernel(board, Level::Best, move |score: u64, word, is_new| {
            score + u64::from(worth[word.length()] * u8::from(is_new))
        })
    }

    #[inline]
    fn run_kernel<T: Default>(
        &self,
        board: &Letters,
        level: Level,
        visit: impl Fn(T, kernel::Sighting, bool) -> T,
    ) -> Option<T> {
        if !self.rules.is_empty() || self.moves == Moves::Straight || !kernel::takes(board.grid()) {
            return None;
        }
        let codes = self.list.encode(board.tiles());
        kernel::scan(self.list.trie(), &codes, board.grid().width(), self.moves == Moves::King, level, visit)
    }

    pub(super) fn score_of(&self, hits: &[Hit]) -> u64 {
        hits.iter().map(|hit| u64::from(POINTS[self.list.trie().node(hit.node).word_length()])).sum()
    }

    pub(super) fn is_long_enough(&self, node: u32) -> bool {
        self.min_length <= 1 || self.list.length_at(node) >= self.min_length
    }

    pub(super) fn spelling(&self, node: u32) -> &str {
        self.list.trie().entry(node).map_or("", |entry| self.list.spelling(entry))
    }

    /// Every word that each hit spells.
    pub(super) fn describe_each(&self, hits: Vec<Hit>) -> Vec<Found> {
        let mut found = Vec::with_capacity(hits.len());
        for Hit { node, path } in hits {
            let first = found.len();
            found.push(Found { word: self.spelling(node).to_owned(), path });
            for twin in self.list.words_at(node).skip(1) {
                found.push(Found { word: twin.to_owned(), path: found[first].path.clone() });
            }
        }
        found
    }

    /// The first word that each hit spells.
    pub(super) fn describe(&self, hits: Vec<Hit>) -> Vec<Found> {
        hits.into_iter().map(|hit| Found { word: self.spelling(hit.node).to_owned(), path: hit.path }).collect()
    }

    /// Case is ignored, and accents only break ties.
    pub(super) fn sort<T>(&self, items: &mut [T], node: impl Fn(&T) -> u32) {
        items.sort_by_cached_key(|item| {
            let word = self.spelling(node(item));
            (fold(word, Matching::NO_ACCENTS), (!word.is_ascii()).then(|| fold(word, Matching::USUAL)))
        });
    }
}

/// What a word scores in Boggle, by its length.
const POINTS: [u8; LONG + 1] = {
    let mut points = [11; LONG + 1];
    *points.first_chunk_mut().expect("the table is longer than this") = [0, 0, 0, 1, 1, 2, 3, 5];
    points
};
