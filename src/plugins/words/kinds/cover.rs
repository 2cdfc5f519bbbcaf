//! Word cover: the listed words cover every cell exactly once. Each way to trace a word is an option of an exact cover.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Map;

use super::report::{draw_word, puzzle_picture, set_found, set_picture};
use super::{Game, Keys, with_warnings};
use crate::Error;
use crate::constraints::{Comparison, Count, ExactCover};
use crate::definition::{Board, Context, Kind, Outcome, Task, schema_of};
use crate::engine::{Cell, Driver, End, Limits, Model};
use crate::picture::Picture;
use crate::plugins::words::fold::letter_count;
use crate::plugins::words::walk::Walk;
use crate::plugins::words::{Finder, Found, Letters};

/// The most cells in all the placements together.
const MOST_PLACED_CELLS: usize = 1 << 23;

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct WordCover(pub Keys);

impl Kind for WordCover {
    const NAME: &'static str = "word-cover";
    const ABOUT: &'static str = "The listed words cover every cell exactly once";
    const EXAMPLE: &'static str = include_str!("../../../../puzzles/word-cover/birds.toml");

    fn board(&self, context: &Context) -> Result<Board, Error> {
        let (letters, finder) =
            (self.0.letters(Game::PLAIN)?.into_owned(), self.0.listed_finder(Game::PLAIN, context)?);
        let copies = copies(&finder, &letters);
        let placements = if copies.is_ok() { placements(&finder, &letters, context.limits())? } else { Vec::new() };
        let mut model = Model::new(placements.len(), 0..=1)?;
        match copies {
            Ok(copies) => post_rules(&mut model, &letters, &copies, &placements),
            Err(mismatch) => _ = model.post(Count::literals([], Comparison::Equal, 1)).label(mismatch),
        }
        present(letters, placements, model)
            .read_moves(&Map::from_iter([("chosen".into(), self.0.chosen.clone().into())]))
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let outcome = self.board(context)?.answer(task, context)?;
        Ok(self.0.given_list(context)?.iter().fold(outcome, with_warnings))
    }

    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        let (letters, list) = (self.0.letters(Game::PLAIN)?, self.0.given_list(context)?);
        let mut picture = set_picture(&letters, list.as_ref(), self.0.moves(Game::PLAIN, context)?);
        if !self.0.chosen.is_empty() {
            self.board(context)?.draw_entries(&mut picture);
        }
        Ok(picture)
    }

    fn schema() -> Option<String> {
        schema_of::<Keys>()
    }
}

/// The items are the cells and then the words. A word that is placed twice is counted, so its copies have no order.
fn post_rules(model: &mut Model, letters: &Letters, copies: &IndexMap<&str, usize>, placements: &[Found]) {
    let cells: Vec<Cell> = letters.grid().cells().collect();
    let mut options: IndexMap<&str, Vec<_>> = copies.keys().map(|&word| (word, Vec::new())).collect();
    model.cells().zip(placements).for_each(|(option, found)| options[found.word()].push((option.is(1), found)));
    let (single, counted): (Vec<_>, Vec<_>) =
        options.iter().partition(|&(word, ways)| copies[word] == 1 && !ways.is_empty());
    let mut cover = ExactCover::new(cells.len() + single.len());
    let items = |found: &Found| found.path.iter().filter_map(|cell| cells.binary_search(cell).ok()).collect::<Vec<_>>();
    for (word_item, (_, ways)) in (cells.len()..).zip(single) {
        ways.iter().for_each(|&(chosen, found)| cover.option(chosen, items(found).into_iter().chain([word_item])));
    }
    for (word, ways) in counted {
        ways.iter().for_each(|&(chosen, found)| cover.option(chosen, items(found)));
        let chosen = ways.iter().map(|&(chosen, _)| chosen);
        model.post(Count::literals(chosen, Comparison::Equal, copies[word])).label(format!("tracing \"{word}\""));
    }
    model.post(cover).label("the cover of the cells");
}

/// How often each word is placed. A repeat in the list may be meant or a slip, and at most one of the two readings has
/// as many letters as the board. If neither has, the error labels that rule.
fn copies<'a>(finder: &'a Finder, letters: &Letters) -> Result<IndexMap<&'a str, usize>, String> {
    let (list, mut copies) = (&finder.list, IndexMap::new());
    for entry in 0..list.entries().len() {
        *copies.entry(list.spelling(list.first_entry(entry))).or_insert(0) += 1;
    }
    let length = |text: &str| letter_count(&list.fold(text));
    copies.retain(|word, _| length(word) >= finder.min_length);
    let room: usize = letters.tiles().iter().map(length).sum();
    let listed: usize = copies.iter().map(|(word, copies)| length(word) * copies).sum();
    if listed != room {
        copies.values_mut().for_each(|copies| *copies = 1);
        if copies.keys().map(|word| length(word)).sum::<usize>() != room {
            return Err(format!("fitting the words' {listed} letters to the board's {room}"));
        }
    }
    Ok(copies)
}

/// One path for each set of cells that a word can take, since other orders over the same cells are the same solution.
fn placements(finder: &Finder, letters: &Letters, limits: &Limits) -> Result<Vec<Found>, Error> {
    let terrain = finder.terrain(letters);
    let mut paths = Driver::within(Walk::new(finder, &terrain), &limits.clone().solutions(u64::MAX));
    let (mut hits, mut seen, mut size) = (Vec::new(), HashSet::new(), 0);
    for hit in paths.by_ref().filter(|hit| finder.is_long_enough(hit.node)) {
        let mut cells = hit.path.clone();
        cells.sort_unstable();
        if seen.insert((hit.node, cells)) {
            size += hit.path.len();
            hits.push(hit);
        }
        if size > MOST_PLACED_CELLS {
            return Err(Error::limit(format!(
                "the words' placements take more than the limit of {MOST_PLACED_CELLS} cells"
            )));
        }
    }
    paths.end().filter(|&end| end != End::Exhausted).map_or(Ok(()), |end| Err(end.into_error()))?;
    finder.sort(&mut hits, |hit| hit.node);
    Ok(finder.describe(hits))
}

fn present(letters: Letters, placements: Vec<Found>, model: Model) -> Board {
    let board = Board::indirect(Some(letters.grid().clone()), model);
    let blank = puzzle_picture(&letters, None);
    let shared = Arc::new((letters, placements));
    let [drawn, reported, located] = [(); 3].map(|()| Arc::clone(&shared));
    board
        .symbols(["not traced", "traced"])
        .draw_clues(move |picture| picture.clone_from(&blank))
        .draw_values(move |picture, filling| {
            chosen(&drawn.1, |cell| filling.value(cell)).for_each(|found| draw_word(picture, found))
        })
        .report(move |outcome, solution| {
            let (letters, placements) = &*reported;
            let found: Vec<Found> = chosen(placements, |cell| Some(solution[cell])).cloned().collect();
            set_found(outcome, letters.grid(), &found);
            outcome.set_line(found.iter().map(|found| found.with_path(letters.grid())).collect::<Vec<_>>().join(", "));
        })
        .locate_cells(move |cell| located.1[cell.index()].path.clone())
        .name_cells(move |cell| shared.1[cell.index()].with_path(shared.0.grid()))
}

fn chosen(placements: &[Found], value: impl Fn(Cell) -> Option<u32>) -> impl Iterator<Item = &Found> {
    placements.iter().enumerate().filter(move |&(index, _)| value(Cell::new(index)) == Some(1)).map(|(_, found)| found)
}
