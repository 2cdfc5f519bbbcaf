//! Some cells spell a word of a long list. It is kept arc consistent by sifting the list, as in Simple Tabular Reduction.

mod columns;

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};

pub(crate) use columns::{BLOCK, Columns, count_live, letters_in};

use super::table::loosened;
use crate::engine::cells::{Cell, Reason, Supposing, Values, View};
use crate::engine::conflict::Conflict;
use crate::lanes::bits;

/// The words of one length.
#[derive(Debug)]
pub(crate) struct Shelf {
    bytes: Vec<u8>,
    count: usize,
    /// The letters of each column, and then the ranks.
    pub(crate) letters: Vec<Values>,
}

impl Shelf {
    /// `rows` has each word's letters and then its rank, which is 0 for the best words and is a value too.
    pub(crate) fn new(rows: &[u8], length: usize) -> Self {
        let mut bytes = Vec::with_capacity(rows.len() + BLOCK);
        for column in 0..=length {
            bytes.extend(rows.chunks_exact(length + 1).map(|row| row[column]));
        }
        bytes.resize(rows.len() + BLOCK, 0);
        let count = rows.len() / (length + 1);
        let columns = Columns { bytes: &bytes, count };
        let letters = (0..=length).map(|index| {
            let column = columns.column(index);
            letters_in(column, Values::between(0, column.iter().copied().max().unwrap_or(0).into()))
        });
        Self { letters: letters.collect(), bytes, count }
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> Columns<'_> {
        Columns { bytes: &self.bytes, count: self.count }
    }

    pub(crate) fn ranks(&self) -> Values {
        self.letters[self.letters.len() - 1]
    }

    /// A bit for each word whose letters are all allowed.
    #[inline(always)]
    fn fitting<S: Simd>(&self, simd: S, allowed: &[Values]) -> Vec<u64> {
        let mut live = Vec::new();
        self.columns().select_all(&mut live);
        for (column, (&allowed, &letters)) in allowed.iter().zip(&self.letters).enumerate() {
            if !(letters - allowed).is_empty() {
                self.columns().sift(simd, column, allowed, &mut live);
            }
        }
        live
    }

    /// The letters that the live words have in a column.
    fn letters_of(&self, live: &[u64], column: usize) -> Values {
        let count = count_live(live);
        let mut kept = vec![0; count + BLOCK];
        dispatch!(Level::new(), simd => {
            self.columns().compress(simd, column, live, &mut kept);
            letters_in(&kept[..count], self.letters[column])
        })
    }
}

#[derive(Debug)]
#[doc(hidden)]
pub struct Spelling {
    pub(crate) cells: Vec<Cell>,
    pub(crate) shelf: Arc<Shelf>,
    /// Other runs of as many cells, end to end, none of which may spell the same word.
    pub(crate) rivals: Vec<Cell>,
}

impl Spelling {
    pub(crate) fn rivals(&self) -> impl Iterator<Item = &[Cell]> {
        self.rivals.chunks(self.cells.len().max(1))
    }

    /// The rivals that are filled with a word which fits what is `allowed` here.
    fn taken<'a>(
        &'a self,
        allowed: &'a [Values],
        candidates: &'a dyn Fn(Cell) -> Values,
    ) -> impl Iterator<Item = &'a [Cell]> {
        let fits =
            move |(&cell, &allowed): (&Cell, &Values)| !candidates(cell).is_open() && candidates(cell).meets(allowed);
        self.rivals().filter(move |rival| rival.iter().zip(allowed).all(fits))
    }

    /// A bit for each word that fits and that no rival has taken.
    fn live(&self, allowed: &[Values], candidates: &dyn Fn(Cell) -> Values) -> Vec<u64> {
        let fitting = |allowed: &[Values]| dispatch!(Level::new(), simd => self.shelf.fitting(simd, allowed));
        let mut live = fitting(allowed);
        for rival in self.taken(allowed, candidates) {
            let word: Vec<Values> = rival.iter().map(|&cell| candidates(cell)).collect();
            for (live, taken) in live.iter_mut().zip(fitting(&word)) {
                *live &= !taken;
            }
        }
        live
    }

    fn live_in(&self, view: &View<'_>) -> Vec<u64> {
        let allowed: Vec<Values> = self.cells.iter().map(|&cell| view.candidates(cell)).collect();
        self.live(&allowed, &|cell| view.candidates(cell))
    }

    /// The words that are still possible, in the list's order, each with its rank. One may come twice.
    pub(crate) fn words_left(&self, view: &View<'_>) -> impl Iterator<Item = (Vec<u32>, u8)> + use<'_> {
        let columns = self.shelf.columns();
        let length = self.cells.len();
        let blocks = self.live_in(view).into_iter().enumerate();
        let rows = blocks.flat_map(|(block, live)| bits(live).map(move |lane| block * BLOCK + lane));
        rows.map(move |row| {
            let letters = (0..length).map(|index| columns.column(index)[row].into());
            (letters.collect(), columns.column(length)[row])
        })
    }

    pub(crate) fn count_left(&self, view: &View<'_>) -> usize {
        count_live(&self.live_in(view))
    }

    /// Whether a filled rival spells a word that would fit here.
    pub(crate) fn is_rivalled(&self, view: &View<'_>) -> bool {
        let allowed: Vec<Values> = self.cells.iter().map(|&cell| view.candidates(cell)).collect();
        self.taken(&allowed, &|cell| view.candidates(cell)).next().is_some()
    }

    pub(crate) fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let live = self.live_in(view);
        Conflict::unless(live.iter().any(|&live| live != 0))?;
        let open = self.cells.iter().enumerate().filter(|&(_, &cell)| view.candidates(cell).is_open());
        let supported: Vec<_> = open.map(|(column, &cell)| (cell, self.shelf.letters_of(&live, column))).collect();
        supported.into_iter().try_for_each(|(cell, letters)| view.keep(cell, letters))
    }

    /// Why no word is left: the letters that rule out most, and the rivals that have taken the rest.
    pub(crate) fn reason(&self, supposing: Supposing<'_, '_>) -> Option<Reason> {
        let candidates = &|cell| supposing.candidates(cell);
        let allowed = loosened(&self.cells, supposing, &|column, allowed| {
            let mut others = allowed.to_vec();
            others[column] = Values::ALL;
            self.shelf.letters_of(&self.live(&others, candidates), column)
        })?;
        let taken = self.taken(&allowed, candidates).flatten().map(|&cell| (cell, candidates(cell)));
        Some(supposing.reason_within(self.cells.iter().copied().zip(allowed.iter().copied()).chain(taken)))
    }
}
