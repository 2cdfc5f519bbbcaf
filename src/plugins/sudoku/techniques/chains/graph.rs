//! A board's candidates and items, numbered densely so that chains can be followed quickly.

use crate::plugins::sudoku::techniques::board::{Candidate, CandidateGrid, Item};

/// The claim that a numbered candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Claim(u32);

impl Claim {
    pub fn new(candidate: usize, holds: bool) -> Self {
        Claim(2 * candidate as u32 + u32::from(holds))
    }

    pub fn candidate(self) -> usize {
        self.index() / 2
    }

    pub fn holds(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn opposite(self) -> Self {
        Claim(self.0 ^ 1)
    }

    /// Below twice the number of candidates.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) struct Graph<'a> {
    pub board: &'a CandidateGrid,
    /// Sorted.
    pub candidates: Vec<Candidate>,
    pub items: Vec<Item>,
    /// The candidates of each item.
    pub options: Vec<Vec<usize>>,
    /// The items of each candidate: its cell, then its box, row and column.
    pub items_of: Vec<[usize; 4]>,
}

impl<'a> Graph<'a> {
    pub fn new(board: &'a CandidateGrid) -> Self {
        let candidates: Vec<Candidate> = board.cells().flat_map(|cell| board.options(Item::Cell(cell))).collect();
        let items_of = vec![[0; 4]; candidates.len()];
        let mut graph = Graph { board, candidates, items: Vec::new(), options: Vec::new(), items_of };
        let places = board.houses().flat_map(|house| board.digits().map(move |digit| Item::Place(house, digit)));
        for item in board.cells().map(Item::Cell).chain(places) {
            let options: Vec<usize> = board.options(item).filter_map(|option| graph.number(option)).collect();
            let slot = if let Item::Place(house, _) = item { 1 + board.sort_of(house) } else { 0 };
            if !options.is_empty() {
                for &option in options.iter() {
                    graph.items_of[option][slot] = graph.items.len();
                }
                graph.items.push(item);
                graph.options.push(options);
            }
        }
        graph
    }

    pub fn number(&self, candidate: Candidate) -> Option<usize> {
        self.candidates.binary_search(&candidate).ok()
    }

    /// Every claim that a chain could start from, while there is time.
    pub fn claims(&self) -> impl Iterator<Item = Claim> {
        let candidates = (0..self.candidates.len()).take_while(|_| self.board.limits.interruption().is_none());
        candidates.flat_map(|candidate| [Claim::new(candidate, true), Claim::new(candidate, false)])
    }
}
