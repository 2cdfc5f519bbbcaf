//! Word cover: the listed words cover every cell exactly once. Each way to trace a word is an option of an exact cover.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::choosing;
use super::keys::{Game, Keys};
use super::missing::Missing;
use super::printing::{Clues, board_picture, draw_word, state_moves};
use super::report::{add_list_warning, set_found};
use super::traced::Claim;
use crate::Error;
use crate::constraints::{Comparison, Count, ExactCover};
use crate::definition::{
    AnswerPart, Board, Context, Face, Kind, Moves, Options, Outcome, Status, Symbol, Task, Work, schema_of,
};
use crate::engine::{Cell, Driver, End, Limits, Model};
use crate::picture::Picture;
use crate::plugins::words::walk::Walk;
use crate::plugins::words::{Finder, Found, Letters};
use crate::read::decode;
use crate::read::fold::letter_count;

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
        let (cover, model) = self.cover(context)?;
        let moves = Moves { chosen: Some(cover.as_placed(&self.0.chosen)), ..Moves::default() };
        let blank = board_picture(&cover.letters);
        let symbols = vec![Symbol::absence("0", "traced"), Symbol::new("1", "traced", Face::Blank)];
        let board = Board::of_options(Some(cover.letters.grid().clone()), model, cover, symbols);
        board.draw_clues(move |picture| picture.clone_from(&blank)).with_moves(&moves, context.limits())
    }

    fn answer(&self, task: Task, context: &Context) -> Result<Outcome, Error> {
        let mut outcome = self.board(context)?.answer(task, context)?;
        if outcome.status() == Status::None {
            let finder = self.0.finder(Game::PLAIN, context)?;
            advise_other_moves(&finder, &*self.0.letters(Game::PLAIN)?, context.limits(), &mut outcome);
        }
        if let Some(list) = self.0.given_list(context)? {
            add_list_warning(&mut outcome, &list);
        }
        Ok(outcome)
    }

    fn picture(&self, context: &Context) -> Result<Picture, Error> {
        let letters = self.0.letters(Game::PLAIN)?;
        let list = self.0.given_list(context)?;
        let mut picture = board_picture(&letters);
        state_moves(self.0.moves(Game::PLAIN, context)?, None, &letters, context.limits(), &mut picture);
        if let Some(list) = &list {
            Clues::new(&self.0.clues, list)?.list(list, &[], &mut picture);
        }
        if let Some(count) = self.0.word_count(context)? {
            picture.caption(format_args!("The number of words is {count}."));
        }
        if !self.0.chosen.is_empty() {
            let board = self.board(context)?;
            board.draw_filling(&mut picture, &board.played_filling());
        }
        Ok(picture)
    }

    fn schema() -> Option<String> {
        schema_of::<Keys>()
    }
}

impl WordCover {
    /// The options, and the model that has a cell for each.
    fn cover(&self, context: &Context) -> Result<(Cover, Model), Error> {
        let letters = self.0.letters(Game::PLAIN)?.into_owned();
        let mut finder = self.0.finder(Game::PLAIN, context)?;
        let word_count = self.0.word_count(context)?;
        let is_long = !finder.list.is_short();
        let could_fit = !is_long || finder.list.entries().len() <= letters.tiles().joined().len();
        if word_count.is_none() && could_fit {
            match copies(&finder, &letters) {
                Ok(copies) => {
                    let placements = placements(&finder, &letters, context.limits())?;
                    let mut model = Model::new(placements.len(), 0..=1)?;
                    post_rules(&mut model, &letters, &copies, &placements);
                    return Ok((Cover { finder, letters, placements }, model));
                }
                Err(mismatch) if !is_long => {
                    // A rule that nothing obeys, whose label gives the reason.
                    let mut model = Model::new(0, 0..=1)?;
                    model.post(Count::literals([], Comparison::Equal, 1)).label(mismatch);
                    return Ok((Cover { finder, letters, placements: Vec::new() }, model));
                }
                // A long list that does not fit the board is a dictionary.
                Err(_) => {}
            }
        }
        if is_long && !self.0.has_min_length(context)? {
            finder.min_length = choosing::SHORTEST_WORD;
        }
        choosing::check_size(&letters)?;
        let placements = placements(&finder, &letters, context.limits())?;
        let (placements, model) = choosing::choose(&letters, placements, word_count, context.limits())?;
        Ok((Cover { finder, letters, placements }, model))
    }
}

/// Says which other moves would find the words that have no place at all.
fn advise_other_moves(finder: &Finder, letters: &Letters, limits: &Limits, outcome: &mut Outcome) {
    let finds = finder.search(letters, limits);
    let found: Vec<u32> = finds.hits.iter().map(|hit| hit.node).collect();
    if finds.end == End::Exhausted
        && finder.list.is_short()
        && let Some(advice) = Missing::besides(finder, &found).try_other_moves(letters, limits, outcome)
    {
        let message = outcome.message().map_or(advice.clone(), |reason| format!("{reason}; {advice}"));
        outcome.set_message(message);
    }
}

/// The items are the cells and then the words. A word that is placed twice is counted, so its copies have no order.
fn post_rules(model: &mut Model, letters: &Letters, copies: &IndexMap<&str, usize>, placements: &[Found]) {
    let cells: Vec<Cell> = letters.grid().cells().collect();
    let mut options: IndexMap<&str, Vec<_>> = copies.keys().map(|&word| (word, Vec::new())).collect();
    for (option, found) in model.cells().zip(placements) {
        options[found.word()].push((option.is(1), found));
    }
    let (single, counted): (Vec<_>, Vec<_>) =
        options.iter().partition(|&(word, ways)| copies[word] == 1 && !ways.is_empty());
    let mut cover = ExactCover::new(cells.len() + single.len());
    let items = |found: &Found| found.path.iter().filter_map(|cell| cells.binary_search(cell).ok()).collect::<Vec<_>>();
    for (word_item, (_, ways)) in (cells.len()..).zip(single) {
        for &(chosen, found) in ways.iter() {
            cover.option(chosen, items(found).into_iter().chain([word_item]));
        }
    }
    for (word, ways) in counted {
        for &(chosen, found) in ways.iter() {
            cover.option(chosen, items(found));
        }
        let chosen = ways.iter().map(|&(chosen, _)| chosen);
        model.post(Count::literals(chosen, Comparison::Equal, copies[word])).label(format!("tracing \"{word}\""));
    }
    model.post(cover).label("the cover of the cells");
}

/// How often each word is placed. A repeat in the list may be meant or a slip, and at most one of the two readings has
/// as many letters as the board. If neither has, the error labels that rule. Words with the same letters, such as "were"
/// and "we're", are no repeat, and count as copies of the first.
fn copies<'a>(finder: &'a Finder, letters: &Letters) -> Result<IndexMap<&'a str, usize>, String> {
    let list = &finder.list;
    let mut copies = IndexMap::new();
    for entry in 0..list.entries().len() {
        *copies.entry(list.spelling(list.first_entry(entry))).or_insert(0) += 1;
    }
    let length = |text: &str| letter_count(&list.fold(text));
    copies.retain(|word, _| length(word) >= finder.min_length);
    let room: usize = letters.tiles().iter().map(length).sum();
    let listed: usize = copies.iter().map(|(word, copies)| length(word) * copies).sum();
    if listed != room {
        for (word, copies) in copies.iter_mut() {
            *copies = list.words_like(word).count();
        }
        if copies.iter().map(|(word, copies)| length(word) * copies).sum::<usize>() != room {
            return Err(format!("fitting the words' {listed} letters to the board's {room}"));
        }
    }
    Ok(copies)
}

/// One path for each set of cells that a word can take, since other orders over the same cells are the same solution.
fn placements(finder: &Finder, letters: &Letters, limits: &Limits) -> Result<Vec<Found>, Error> {
    let terrain = finder.terrain(letters);
    let mut paths = Driver::within(Walk::new(finder, &terrain), &limits.clone().solutions(u64::MAX));
    let mut hits = Vec::new();
    let mut seen = HashSet::new();
    let mut size = 0;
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
    if let Some(end) = paths.end().filter(|&end| end != End::Exhausted) {
        return Err(end.into_error());
    }
    finder.sort(&mut hits, |hit| hit.node);
    Ok(finder.describe(hits))
}

/// The options of the cover.
struct Cover {
    finder: Finder,
    letters: Letters,
    /// One for each cell of the model.
    placements: Vec<Found>,
}

impl Cover {
    /// The word on each placement. Words with the same letters take theirs in turn.
    fn words_on(&self, chosen: &[Cell]) -> Vec<Found> {
        let mut placed: HashMap<&str, usize> = HashMap::new();
        let mut words = Vec::new();
        for option in chosen {
            let found = &self.placements[option.index()];
            let earlier = placed.entry(found.word()).or_insert(0);
            let word = self.finder.list.words_like(found.word()).nth(*earlier).unwrap_or(found.word());
            words.push(Found { word: word.to_owned(), path: found.path.clone() });
            *earlier += 1;
        }
        words
    }

    /// A word may run over the same cells in several orders, and so may its anagrams. A path that spells a word is
    /// written as that word's placement.
    fn as_placed(&self, chosen: &[String]) -> Vec<String> {
        if chosen.is_empty() {
            return Vec::new();
        }
        let grid = self.letters.grid();
        let cells = self.cells_by_key();
        let placed = |names: &String| {
            let cell = cells.get(&self.key(&grid.parse_cells(names).ok()?))?;
            Some(grid.names(&self.placements[cell.index()].path))
        };
        chosen.iter().map(|names| placed(names).unwrap_or_else(|| names.clone())).collect()
    }

    /// What two paths share if they are one placement: their letters in order, and their cells in any.
    fn key(&self, path: &[Cell]) -> (String, Vec<Cell>) {
        let letters: String = path.iter().map(|&cell| self.letters.tile(cell)).collect();
        let mut cells = path.to_vec();
        cells.sort_unstable();
        (self.finder.list.fold(&letters), cells)
    }

    fn cells_by_key(&self) -> HashMap<(String, Vec<Cell>), Cell> {
        self.placements.iter().map(|found| self.key(&found.path)).zip((0..).map(Cell::new)).collect()
    }

    /// The line is "cat r1c1 r1c2 r2c2, dog r2c1 ...", in which a word may have spaces or commas of its own.
    fn claims_of_line(&self, line: &str) -> Vec<Claim> {
        let mut claims: Vec<Claim> = Vec::new();
        for token in line.split_whitespace() {
            let name = token.trim_end_matches(',');
            match claims.last_mut() {
                Some(claim) if self.letters.grid().parse_cell(name).is_ok() => claim.path.push(name.to_owned()),
                Some(claim) if claim.path.is_empty() => claim.word = format!("{} {token}", claim.word),
                _ => claims.push(Claim { word: token.to_owned(), path: Vec::new() }),
            }
        }
        claims
    }
}

impl Options for Cover {
    fn name(&self, option: Cell) -> String {
        self.placements[option.index()].with_path(self.letters.grid())
    }

    fn squares(&self, option: Cell) -> &[Cell] {
        &self.placements[option.index()].path
    }

    fn draw(&self, chosen: &[Cell], picture: &mut Picture) {
        for found in self.words_on(chosen) {
            draw_word(picture, &found);
        }
    }

    fn report(&self, chosen: &[Cell], outcome: &mut Outcome) {
        let grid = self.letters.grid();
        let found = self.words_on(chosen);
        set_found(outcome, grid, &found);
        outcome.set_line(Vec::from_iter(found.iter().map(|found| found.with_path(grid))).join(", "));
    }

    fn read(&self, part: &AnswerPart<'_>, _: &Limits) -> Result<Work, Error> {
        let claims: Vec<Claim> = match part {
            AnswerPart::Tables(list) => decode(list)?,
            AnswerPart::Text(line) => self.claims_of_line(line),
            _ => return Err(part.misfit()),
        };
        let cells = self.cells_by_key();
        let terrain = self.finder.terrain(&self.letters);
        let mut chosen = IndexSet::new();
        for claim in claims {
            let found = claim.verified(&self.finder, &terrain)?;
            if !cells.get(&self.key(&found.path)).is_some_and(|&cell| chosen.insert(cell)) {
                return Err(Error::input(format!("\"{}\" cannot be placed there, or is listed twice", found.word())));
            }
        }
        Ok(Work::of(chosen.into_iter().map(|cell| (cell, 1))))
    }
}
