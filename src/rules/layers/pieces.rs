//! Regions that can be listed, of which some are chosen: an exact cover.

use std::collections::HashSet;
use std::hash::Hash;
use std::rc::Rc;

use foldhash::fast::RandomState;
use gridwright_core::formula::Term;
use indexmap::IndexSet;
use smallvec::SmallVec;

use super::{Area, WallLayer};
use crate::constraints::gcd;
use crate::definition::{Notion, Purpose, is_rectangle};
use crate::engine::{Cell, Gloss, Literal};
use crate::grid::{Shape, Step};
use crate::rules::{Condition, Puzzle, Quantity, Requirement, all, any, count};

/// All the places where a region, a tetromino or a bed could lie, each with a hidden unknown for whether it does. Each
/// has a kind, which is any number that the rules care to tell pieces apart by.
///
/// There may be millions, so to list them looks at the puzzle's limits, and a list ends once the puzzle has failed.
#[derive(Clone, Debug)]
pub struct Pieces<'p> {
    puzzle: &'p Puzzle,
    pieces: Vec<(usize, Vec<Cell>, Condition<'p>)>,
    /// For each cell, the pieces that cover it.
    over: Vec<Vec<u32>>,
    /// Whether each has an unknown of its own that the layers may leave open. Copies share it.
    are_loose: Rc<std::cell::Cell<bool>>,
}

impl Puzzle {
    /// Pieces from their kinds and cells. One that has a block among its cells is left out.
    pub fn pieces(&self, pieces: impl IntoIterator<Item = (usize, Vec<Cell>)>) -> Pieces<'_> {
        self.hidden_pieces(&mut pieces.into_iter())
    }

    fn hidden_pieces(&self, pieces: &mut dyn Iterator<Item = (usize, Vec<Cell>)>) -> Pieces<'_> {
        let fits = |cells: &[Cell]| !cells.is_empty() && cells.iter().all(|&cell| self.grid().contains(cell));
        let possible = pieces.filter(|(_, cells)| fits(cells));
        let made = self.pieces_where(possible.map(|(kind, cells)| (kind, cells, self.unknown())));
        made.are_loose.set(true);
        if self.purpose == Purpose::Drafting {
            for (_, cells, is_chosen) in made.iter() {
                let is_chosen = self.literal(is_chosen);
                self.parts.borrow_mut().drafted_pieces.push((is_chosen, cells.to_vec()));
            }
        }
        if self.purpose == Purpose::Any {
            let words = made.sort_in_words();
            for (_, cells, is_chosen) in made.iter() {
                _ = self.notion(is_chosen, || Notion::shape(cells, words));
            }
        }
        made
    }

    /// Pieces that are each chosen just where a condition is true.
    pub fn pieces_where<'p>(
        &'p self,
        pieces: impl IntoIterator<Item = (usize, Vec<Cell>, Condition<'p>)>,
    ) -> Pieces<'p> {
        self.gather_pieces(&mut pieces.into_iter())
    }

    fn gather_pieces<'p>(&'p self, pieces: &mut dyn Iterator<Item = (usize, Vec<Cell>, Condition<'p>)>) -> Pieces<'p> {
        let over = vec![Vec::new(); self.frame().area()];
        let mut made = Pieces { puzzle: self, pieces: Vec::new(), over, are_loose: Rc::default() };
        for (kind, mut cells, is_chosen) in pieces.take_while(|(_, cells, _)| self.spend(cells.len())) {
            cells.retain(|&cell| self.frame().contains(cell));
            cells.sort_unstable();
            cells.dedup();
            for cell in cells.iter() {
                made.over[cell.index()].push(made.pieces.len() as u32);
            }
            made.pieces.push((kind, cells, self.condition(self.term(is_chosen))));
        }
        made
    }
}

impl<'p> Pieces<'p> {
    /// What hints call one: "a domino".
    fn sort_in_words(&self) -> &'static str {
        let frame = self.puzzle.frame();
        let are_rectangles = self.pieces.iter().all(|piece| is_rectangle(frame, &piece.1));
        let size = self.pieces.first().map(|piece| piece.1.len());
        match size.filter(|&size| self.pieces.iter().all(|piece| piece.1.len() == size)) {
            Some(2) if are_rectangles => "a domino",
            _ if are_rectangles => "a rectangle",
            Some(3) => "a tromino",
            Some(4) => "a tetromino",
            Some(5) => "a pentomino",
            _ => "a shape",
        }
    }

    /// Has hints call the pieces what they call an area's cells, if that is a thing: "a ship".
    fn name_after(&self, area: Area<'p>) {
        let Some(words) = area.words().filter(|words| words.starts_with("a ")) else { return };
        let own: HashSet<Cell> =
            self.iter().filter_map(|piece| self.puzzle.encoder().cell_for(piece.2.term)).map(Literal::cell).collect();
        for (term, notion) in self.puzzle.notions.borrow_mut().iter_mut() {
            if matches!(term, Term::Literal(literal) if own.contains(&literal.cell())) {
                notion.words = words.clone().into();
            }
        }
    }

    /// Requires just one of the pieces that cover all of some squares, or else a condition.
    fn demand_one_over(&self, squares: &[Cell], otherwise: Condition<'p>) {
        let over =
            self.over(squares[0]).filter(|(_, cells, _)| squares[1..].iter().all(|it| cells.binary_search(it).is_ok()));
        let options = Vec::from_iter(over.map(|(.., is_chosen)| is_chosen).chain([otherwise]));
        self.puzzle
            .glossed(|| Gloss { squares: squares.to_vec(), ..Gloss::default() }, || self.puzzle.demand_one(&options));
    }

    /// Each piece's kind, its cells in reading order, and the condition that it is chosen.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &[Cell], Condition<'p>)> {
        let pieces = self.pieces.iter().take_while(|(_, cells, _)| self.puzzle.may_work(cells.len()));
        pieces.map(|(kind, cells, is_chosen)| (*kind, &cells[..], *is_chosen))
    }

    /// The same for those that cover a cell.
    pub fn over(&self, cell: Cell) -> impl Iterator<Item = (usize, &[Cell], Condition<'p>)> {
        let places = self.over.get(cell.index()).filter(|places| self.puzzle.may_work(places.len()));
        let pieces = places.into_iter().flatten().map(|&piece| &self.pieces[piece as usize]);
        pieces.map(|(kind, cells, is_chosen)| (*kind, &cells[..], *is_chosen))
    }

    /// The conditions of those whose first cell is one of these.
    pub fn starting_in(&self, cells: &[Cell]) -> impl Iterator<Item = Condition<'p>> {
        cells.iter().flat_map(|&cell| {
            let starting = self.over(cell).filter(move |(_, cells, _)| cells[0] == cell);
            starting.map(|(_, _, is_chosen)| is_chosen)
        })
    }

    /// The same pieces, of which those with equal keys are of one kind. The kinds count from 0, as they first come.
    #[must_use]
    pub fn by<K: Hash + Eq>(&self, mut key: impl FnMut(&[Cell]) -> K) -> Self {
        let mut keys = IndexSet::with_hasher(RandomState::default());
        let mut sorted = self.clone();
        for (kind, cells, _) in sorted.pieces.iter_mut().take_while(|(_, cells, _)| self.puzzle.spend(cells.len())) {
            *kind = keys.insert_full(key(cells)).0;
        }
        sorted
    }

    /// The same, [by](Self::by) their shapes, turned or mirrored at will.
    #[must_use]
    pub fn by_shape(&self) -> Self {
        let mut upright = foldhash::HashMap::default();
        self.by(|cells| {
            let shape = Shape::new(cells.iter().map(|&cell| self.puzzle.frame().position(cell))).ok()?;
            Some(upright.entry(shape).or_insert_with_key(Shape::standard).clone())
        })
    }

    /// The same, by the clues of `grid` that they cover, in any order.
    #[must_use]
    pub fn by_clues(&self) -> Self {
        self.by(|cells| {
            let mut clues = Vec::from_iter(cells.iter().filter_map(|&cell| Some(self.puzzle.clue_at(cell)?.token())));
            clues.sort_unstable();
            clues
        })
    }

    /// How many of a kind are chosen.
    pub fn of_kind(&self, kind: usize) -> Quantity<'p> {
        count(self.iter().filter(|&(own, ..)| own == kind).map(|(.., is_chosen)| is_chosen))
    }

    /// That just one is chosen of each kind that there is.
    pub fn each_kind_once(&self) -> Condition<'p> {
        let mut pieces: Vec<_> = self.iter().collect();
        pieces.sort_by_key(|&(kind, ..)| kind);
        let kinds = pieces.chunk_by(|a, b| a.0 == b.0);
        all(kinds.map(|alike| count(alike.iter().map(|&(.., is_chosen)| is_chosen)).is(1)))
    }

    /// The chosen pieces are the whole groups of an area: they [fill](Self::fill) it, and none has another of its cells
    /// one of `steps` away.
    pub fn groups_of<'a>(&'a self, area: Area<'p>, steps: &[Step]) -> Requirement<'a> {
        let puzzle = self.puzzle;
        let steps = steps.to_vec();
        self.fill(area).and(Requirement::new(move || {
            // For each cell, those near it that no piece shares with it, and those that one does.
            let mut barred = vec![SmallVec::<[Cell; 4]>::new(); puzzle.frame().area()];
            let mut shared = barred.clone();
            for (a, b) in puzzle.grid().pairs(&steps) {
                let over_both = self.over(a).filter(|(_, cells, _)| cells.contains(&b));
                let are_joined = any(over_both.map(|(.., is_chosen)| is_chosen));
                puzzle.demand((area.at(a) & area.at(b)).implies(are_joined));
                let near = if are_joined.is_never() { &mut barred } else { &mut shared };
                near[a.index()].push(b);
                near[b.index()].push(a);
            }
            // For each cell, the last piece that has it or is known to keep it out of the area.
            let mut seen_by = vec![usize::MAX; puzzle.frame().area()];
            for (piece, (_, cells, is_chosen)) in self.iter().enumerate() {
                for cell in cells.iter().flat_map(|cell| &barred[cell.index()]).chain(cells) {
                    seen_by[cell.index()] = piece;
                }
                for &next in cells.iter().flat_map(|cell| &shared[cell.index()]) {
                    if std::mem::replace(&mut seen_by[next.index()], piece) != piece {
                        puzzle.demand_any([!is_chosen, !area.at(next)]);
                    }
                }
            }
        }))
    }

    /// The chosen pieces cover just the cells of an area, once each.
    pub fn fill<'a>(&'a self, area: Area<'p>) -> Requirement<'a> {
        Requirement::new(move || {
            if self.puzzle.purpose == Purpose::Any {
                self.name_after(area);
            }
            for cell in self.puzzle.grid().cells() {
                self.demand_one_over(&[cell], !area.at(cell));
            }
        })
    }

    /// The chosen pieces, each of which must be connected, are the regions that some walls divide the board into.
    pub fn divide<'a>(&'a self, walls: WallLayer<'p>) -> Requirement<'a> {
        let puzzle = self.puzzle;
        self.fill(puzzle.area(|_| true)).and(Requirement::new(move || {
            for (a, b) in puzzle.grid().pairs(&Step::SIDES) {
                self.demand_one_over(&[a, b], walls.between(a, b));
            }
            puzzle.demand(self.sizes_add_up(walls).into());
            // The walls now tell which are chosen, unless two are alike.
            if self.are_loose.get()
                && self.iter().map(|(_, cells, _)| cells).collect::<HashSet<_>>().len() == self.pieces.len()
            {
                self.are_loose.set(false);
                puzzle.loose_cells.set(puzzle.loose_cells.get().saturating_sub(self.pieces.len()));
            }
        }))
    }

    /// Whether the area of each part of the board is a multiple of what all the pieces' sizes are. A search would find
    /// out that it is not only by trying every tiling.
    fn sizes_add_up(&self, walls: WallLayer<'p>) -> bool {
        let unit = self.pieces.iter().fold(0, |unit, (_, cells, _)| gcd(unit, cells.len()));
        unit <= 1 || walls.settled_parts().iter().all(|part| part.len().is_multiple_of(unit))
    }

    /// That no two chosen pieces of one kind share a side.
    pub fn unlike_neighbours(&self) -> Condition<'p> {
        let kinds: IndexSet<usize> = self.pieces.iter().map(|&(kind, ..)| kind).collect();
        // That a piece of a kind covers one cell and not another.
        let ends_between = |kind: usize, inside: Cell, outside: Cell| {
            let pieces = self.over(inside).filter(|&(own, cells, _)| own == kind && !cells.contains(&outside));
            any(pieces.map(|(_, _, is_chosen)| is_chosen))
        };
        let mut contacts = Vec::new();
        for (a, b) in self.puzzle.grid().pairs(&Step::SIDES).take_while(|_| self.puzzle.spend(kinds.len())) {
            for &kind in &kinds {
                contacts.push(ends_between(kind, a, b) & ends_between(kind, b, a));
            }
        }
        !any(contacts)
    }
}
